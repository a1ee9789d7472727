//! Expressions and statements, by kind.

use super::captures::{Key, reified_parameter};
use super::{Compiler, Operand};
use crate::eval::code::{Link, Op, Register, Target as Callee};
use crate::eval::natives::{generics, intrinsics, shortcuts};
use crate::eval::value::{Tag, Value};
use crate::fir::*;

impl Compiler<'_, '_> {
    /// Code that leaves the value of `expr` in `to`, or drops it.
    pub(super) fn emit(&mut self, expr: ExprId, to: Option<Register>) {
        let kind = self.tree[expr].kind;
        self.at(expr, |this| match kind {
            ExprKind::Declaration(declaration) => {
                this.declare(declaration);
                this.unit(to);
            }
            _ => {
                this.scoped(|this| this.emit_in_scope(expr, to));
                to.into_iter().for_each(|to| this.scoped(|this| this.coerce(expr, to)));
            }
        });
    }

    pub(super) fn unit(&mut self, to: Option<Register>) {
        to.into_iter().for_each(|to| self.load(Value::UNIT, to));
    }

    fn emit_in_scope(&mut self, expr: ExprId, to: Option<Register>) {
        let Expr { kind, ty, origin } = self.tree[expr];
        match kind {
            ExprKind::Block(_) | ExprKind::When { .. } | ExprKind::Try { .. } if to.is_some() && ty == Type::UNIT => {
                self.emit_in_scope(expr, None);
                self.unit(to);
            }
            ExprKind::Block(statements) if origin.sugar == Sugar::For && self.for_loop(statements).is_some() => {
                self.unit(to)
            }
            ExprKind::Block(statements) => match self.tree[statements].split_last() {
                Some((&last, rest)) => {
                    rest.iter().for_each(|&statement| self.emit(statement, None));
                    self.emit(last, to);
                }
                None => self.unit(to),
            },
            ExprKind::When { subject, branches, .. } => self.when(expr, subject, branches, to),
            ExprKind::Try { body, catches, finally } => self.try_catch(body, catches, finally, to),
            ExprKind::Assignment { target, value } => {
                self.assign(expr, target, value);
                self.unit(to);
            }
            ExprKind::Loop { .. } => {
                self.while_loop(expr);
                self.unit(to);
            }
            ExprKind::Jump { is_break, target: Some(target) } => self.leave_loop(target, is_break),
            ExprKind::Return { target: Some(target), value, .. } => self.return_from(expr, target, value),
            ExprKind::Throw(exception) => self.throw(expr, exception),
            ExprKind::SmartCast { value, .. } => self.emit(value, to),
            ExprKind::Unit => self.unit(to),
            _ if to.is_none() && !self.is_traced(expr) && self.register_of(expr).is_some() => {}
            _ => {
                let register = to.unwrap_or_else(|| self.temporary());
                self.value(expr, register);
                self.trace_value(expr, register, to.is_none());
            }
        }
    }

    fn declare(&mut self, declaration: Declaration) {
        match declaration {
            Declaration::Variable(variable) => self.declare_variable(variable),
            Declaration::Function(function) => {
                let register = self.temporary();
                self.scoped(|this| this.close_function(function, register));
                self.locals.insert(Key::Function(function), register);
            }
            Declaration::Class(class) => {
                let register = self.temporary();
                self.scoped(|this| this.capture_for_class(class, register));
                self.locals.insert(Key::Class(self.tree[class].id), register);
            }
            Declaration::Initializer(_) | Declaration::Script(_) => {}
        }
    }

    fn value(&mut self, expr: ExprId, to: Register) {
        let tree = self.tree;
        match tree[expr].kind {
            ExprKind::Literal(literal) => self.literal(literal, to),
            ExprKind::Template(parts) => self.concatenate(expr, &tree[parts], to),
            ExprKind::Access(Access { target: Target::Variable(id), receiver, .. }) => {
                self.read_variable(id, receiver, to)
            }
            ExprKind::WhenSubject(id) => self.read_variable(id, None, to),
            ExprKind::Access(Access { target: Target::BackingField(id, holder), .. })
            | ExprKind::Access(Access { target: Target::Delegate(id), receiver: holder, .. }) => {
                self.read_stored(self.file, id, holder.map(Operand::Expr), to)
            }
            ExprKind::Logic { .. } | ExprKind::Equality { .. } | ExprKind::Comparison { .. } => {
                self.condition_value(expr, to)
            }
            ExprKind::Call(_) if self.is_range_test(expr) => self.condition_value(expr, to),
            ExprKind::Call(_) if self.tail_calls.contains(&expr) => self.tail_call(expr),
            ExprKind::Access(_) | ExprKind::Call(_) => match self.call_of(expr) {
                Some(call) => self.call(&call, to),
                None => self.refuse("a name that did not resolve"),
            },
            ExprKind::CallableReference { .. } => self.close_reference(expr, to),
            ExprKind::GetClass(operand) => self.get_class(operand, to),
            ExprKind::This { target, .. } => self.this(target, to),
            ExprKind::Super { receiver: Some(receiver), .. } => self.emit(receiver, Some(to)),
            ExprKind::SafeCall { receiver, selector } => {
                let (subject, is_null, end) =
                    (self.operand_before(receiver, None, &[selector]), self.label(), self.label());
                self.locals.insert(Key::Value(receiver), subject);
                self.jump_if_tag(subject, Tag::Null, true, is_null);
                self.emit_as(selector, tree[expr].ty, to);
                self.jump(end);
                self.bind(is_null);
                self.load(Value::NULL, to);
                self.bind(end);
            }
            ExprKind::SafeCallSubject(receiver) => {
                let from = self.lookup(Key::Value(receiver));
                self.copy(to, from);
            }
            ExprKind::NotNull(operand) => {
                let value = self.operand(Operand::Expr(operand), None);
                self.check_not_null(value, Value::NULL);
                self.copy(to, value);
            }
            ExprKind::Elvis { left, right } => {
                let (value, is_null, end) = (self.operand(Operand::Expr(left), None), self.label(), self.label());
                self.jump_if_tag(value, Tag::Null, true, is_null);
                self.copy(to, value);
                self.jump(end);
                self.bind(is_null);
                self.emit_as(right, tree[expr].ty, to);
                self.bind(end);
            }
            ExprKind::TypeOperation { operator, operand, ty } => {
                self.type_operation(operator, operand, tree[ty].ty, to)
            }
            ExprKind::Function { function, .. } => self.close_function(function, to),
            ExprKind::Object(class) => self.anonymous_object(class, to),
            ExprKind::Qualifier { object: Some(object), .. } => self.instance(object, to),
            ExprKind::Vararg(elements) | ExprKind::ArrayLiteral(elements) => {
                self.array(tree[expr].ty, &tree[elements].iter().map(|&it| Operand::Expr(it)).collect::<Vec<_>>(), to)
            }
            ExprKind::SamConversion(function) => {
                self.convert_to_interface(Operand::Expr(function), self.class_of(expr), to)
            }
            ExprKind::NamedArgument { value, .. } => self.emit(value, Some(to)),
            _ => self.refuse("this kind of expression"),
        }
    }

    /// The register that already holds the value of an expression.
    fn register_of(&self, expr: ExprId) -> Option<Register> {
        match self.tree[expr].kind {
            _ if self.change_of(expr).is_some() => None,
            ExprKind::Access(Access { target: Target::Variable(id), .. }) | ExprKind::WhenSubject(id) => {
                self.plain_register(id)
            }
            ExprKind::This { target: Some(receiver), .. } => self.locals.get(&Key::This(receiver)).copied(),
            ExprKind::SafeCallSubject(receiver) => self.locals.get(&Key::Value(receiver)).copied(),
            ExprKind::SmartCast { value, .. } => self.register_of(value),
            _ => None,
        }
    }

    /// A register with the value, which is not to be written to.
    pub(super) fn operand(&mut self, operand: Operand, expected: Option<Type>) -> Register {
        match operand {
            Operand::Register(register) => register,
            Operand::Expr(expr) => self.operand_before(expr, expected, &[]),
        }
    }

    /// As [`Self::operand`], for a value that has to outlast `later`.
    pub(super) fn operand_before(&mut self, expr: ExprId, expected: Option<Type>, later: &[ExprId]) -> Register {
        let is_as_is = !self.is_traced(expr) && expected.is_none_or(|expected| !self.needs_coercion(expr, expected));
        match self.register_of(expr).filter(|_| is_as_is) {
            Some(register) if !later.iter().any(|&later| self.may_assign(later)) => register,
            _ => {
                let register = self.temporary();
                self.emit_as(expr, expected.unwrap_or(Type::UNKNOWN), register);
                register
            }
        }
    }

    fn may_assign(&self, expr: ExprId) -> bool {
        let mut found = matches!(self.tree[expr].kind, ExprKind::Assignment { .. });
        if !matches!(self.tree[expr].kind, ExprKind::Function { .. }) {
            self.tree.for_each_child(expr, |child| found = found || self.may_assign(child));
        }
        found
    }

    /// Puts a value in the next register, as an argument.
    pub(super) fn pass(&mut self, operand: Operand, expected: Type) {
        let register = self.temporary();
        self.place_in(operand, expected, register);
    }

    pub(super) fn place_in(&mut self, operand: Operand, expected: Type, to: Register) {
        match operand {
            Operand::Expr(expr) => self.emit_as(expr, expected, to),
            Operand::Register(from) => self.copy(to, from),
        }
    }

    pub(super) fn literal(&mut self, literal: Literal, to: Register) {
        let value = match literal {
            Literal::Null => Value::NULL,
            Literal::Boolean(value) => value.into(),
            Literal::Char(unit) => unit.into(),
            Literal::Integer(kind, number) => Value::wrapped(Tag::of_literal(kind, number), number),
            Literal::Float(number) => number.into(),
            Literal::Double(number) => number.into(),
            Literal::String(text) => {
                let global = self.machine.string_global(text);
                return self.push(Op::GetGlobal { to, global });
            }
        };
        self.load(value, to);
    }

    pub(super) fn string_constant(&mut self, text: Name) -> Register {
        let register = self.temporary();
        self.literal(Literal::String(text), register);
        register
    }

    pub(super) fn concatenate(&mut self, whole: ExprId, parts: &[ExprId], to: Register) {
        let first = self.next_register;
        parts.iter().for_each(|&part| self.pass(Operand::Expr(part), Type::UNKNOWN));
        self.call_from(first, Link::Fixed, Callee::Shortcut(shortcuts::concatenate, intrinsics::concatenate), to);
        self.intern_if_constant(whole, to);
    }

    /// An array of the given type. Any of the elements may be spread.
    pub(super) fn array(&mut self, ty: Type, elements: &[Operand], to: Register) {
        let element_type = self.module.array_element_type(ty).unwrap_or(Type::NULLABLE_ANY);
        let spread = |this: &Self, element| match element {
            Operand::Expr(expr) => {
                if let ExprKind::Spread(array) = this.tree[expr].kind {
                    Some(array)
                } else {
                    None
                }
            }
            Operand::Register(_) => None,
        };
        let has_spread = elements.iter().any(|&element| spread(self, element).is_some());
        let first = self.array_classes(ty);
        for &element in elements {
            match spread(self, element) {
                Some(array) => self.pass(Operand::Expr(array), Type::UNKNOWN),
                None if has_spread => {
                    let single = self.temporary();
                    self.scoped(|this| this.array(ty, &[element], single));
                }
                None => self.pass(element, element_type),
            }
        }
        let native = if has_spread { intrinsics::join_arrays } else { intrinsics::pack_array };
        self.call_from(first, Link::Fixed, Callee::Native(native), to);
    }

    /// Two new registers, with the class of an array and that of its elements.
    pub(super) fn array_classes(&mut self, ty: Type) -> Register {
        let first = self.class_constant(self.machine.erasure(ty));
        let to = self.temporary();
        self.scoped(|this| this.class_of_passed_element(ty, to).unwrap_or_else(|| this.stored_class(ty, to)));
        first
    }

    /// The class of the elements of an array.
    fn stored_class(&mut self, array: Type, to: Register) {
        match self.machine.stored_type(array) {
            Some(element) if self.mentions_reified(element) => self.reify(element, to),
            element => {
                let class = element.map_or(ClassId::ANY, |it| self.machine.stored_class(it));
                let class = self.machine.class_value(class);
                self.load(class, to);
            }
        }
    }

    /// Whether the class for a type is known only at run time.
    fn mentions_reified(&self, ty: Type) -> bool {
        let element = self.machine.stored_type(ty).filter(|_| self.module.class_of(ty) == Some(ClassId::ARRAY));
        reified_parameter(self.module, ty).is_some() || element.is_some_and(|it| self.mentions_reified(it))
    }

    /// A type as a value: a class, and whether it takes null.
    pub(super) fn reify(&mut self, ty: Type, to: Register) {
        let is_nullable = self.module[self.module.upper_bound(ty)].nullable;
        let Some(parameter) = reified_parameter(self.module, ty) else {
            if self.mentions_reified(ty) {
                self.stored_class(ty, to);
                self.native(intrinsics::array_type, &[to], to);
                if is_nullable {
                    self.native(intrinsics::nullable_type, &[to], to);
                }
                return;
            }
            let class = self.machine.class_value(self.machine.runtime_class(ty));
            return self.load(Value { identity: self.module.can_be_null(ty).into(), ..class }, to);
        };
        if self.holder(parameter).is_some() {
            self.load_type(ty, to);
            return self.native(generics::class_of_type, &[to], to);
        }
        self.scoped(|this| {
            let from = this.lookup(Key::Reified(parameter));
            if is_nullable { this.native(intrinsics::nullable_type, &[from], to) } else { this.copy(to, from) }
        });
    }

    fn get_class(&mut self, operand: ExprId, to: Register) {
        let m = self.module;
        match self.tree[operand].kind {
            ExprKind::Qualifier { class: Some(class), .. } => {
                let is_alias = m.kind_of(class) == Some(ClassKind::TypeAlias);
                let expanded = m.class(class).filter(|_| is_alias).and_then(|alias| alias.supertypes().first());
                let class =
                    self.machine.class_value(self.machine.erasure(expanded.copied().unwrap_or(m.own_type(class))));
                let is_primitive = self.machine.denoted_class(class).is_ok_and(ClassId::is_primitive);
                self.load(if is_primitive { class.as_primitive() } else { class }, to);
            }
            _ if self.is_primitive(operand) => {
                self.emit(operand, Some(to));
                let class = self.machine.class_value(self.class_of(operand));
                self.load(class.as_primitive(), to);
            }
            ExprKind::ReifiedParameter(parameter) => self.reify(m.parameter_type(parameter), to),
            _ => {
                let value = self.operand(Operand::Expr(operand), None);
                self.native(intrinsics::class_of, &[value], to);
            }
        }
    }

    fn type_operation(&mut self, operator: TypeOperator, operand: ExprId, ty: Type, to: Register) {
        let (m, value) = (self.module, self.operand(Operand::Expr(operand), None));
        if self.test_type(operator, value, ty, to).is_some() {
            return;
        }
        let is_test = matches!(operator, TypeOperator::Is | TypeOperator::IsNot);
        if is_test && !self.mentions_reified(ty) && !m.can_be_null(ty) {
            self.push(Op::Is { to, from: value, class: self.machine.runtime_class(ty) });
        } else {
            let reified = self.temporary();
            self.reify(ty, reified);
            let native = match operator {
                TypeOperator::Is | TypeOperator::IsNot => intrinsics::is_of_type,
                TypeOperator::SafeAs => intrinsics::cast_or_null,
                TypeOperator::As => intrinsics::cast,
            };
            let written = self.string_constant(m.name(&self.qualified_type(ty)));
            self.native(native, &[value, reified, written], to);
        }
        if operator == TypeOperator::IsNot {
            self.negate(to, to);
        }
    }

    /// A type as the message of a failed cast has it.
    fn qualified_type(&self, ty: Type) -> String {
        let m = self.module;
        let Some(class) = m.class_of(ty) else { return m.readable(ty) };
        let argument = |it: &Projection| if it.is_star() { "*".into() } else { self.qualified_type(it.ty) };
        let arguments: Vec<String> = m.arguments(ty).iter().map(argument).collect();
        let arguments = if arguments.is_empty() { String::new() } else { format!("<{}>", arguments.join(", ")) };
        let mark = if m.is_marked_nullable(ty) { "?" } else { "" };
        format!("{}{arguments}{mark}", self.machine.qualified_name(class, '.'))
    }
}
