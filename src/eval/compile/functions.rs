//! Whole functions, constructors and accessors, and the members that the compiler generates.

use super::calls::CallPlan;
use super::captures::Key;
use super::{Compiler, Operand};
use crate::eval::code::{Entry, Link, Member, Op, Register, Role, Target as Callee};
use crate::eval::link::layout::zero;
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::Tag;
use crate::fir::*;

impl<'p> Machine<'p> {
    /// A compiler whose register 0 is `this`, if the callable has one.
    fn compiler_for(&mut self, callable: CallableId, file: FileId) -> Compiler<'_, 'p> {
        let symbol = &self.module[callable];
        let owner = symbol.owner.filter(|&owner| !self.is_wrapper(owner));
        let mut compiler = Compiler::new(self, file);
        compiler.name = symbol.name;
        owner.into_iter().for_each(|owner| compiler.enter_class(owner));
        compiler
    }

    pub fn compile_member(&mut self, member: Member) -> Result<Callee, Stop> {
        let (symbol, source) = (&self.module[member.callable], self.source_of(member.callable));
        let Some(Declared { file, declaration }) = source else { return Ok(Callee::Unlinked) };
        let tree = self.tree(file);
        let (function, property) = match declaration {
            Declaration::Variable(id) => {
                (if member.role == Role::Set { tree[id].setter } else { tree[id].getter }, Some(id))
            }
            Declaration::Function(id) => (Some(id), None),
            _ => (None, None),
        };
        if symbol.is(Modifiers::EXTERNAL) {
            let name = self.module.text(symbol.name);
            let switch = match name {
                "resumeCoroutine" => Some(Op::Resume { first: 0 }),
                "suspendCoroutine" => Some(Op::Suspend { coroutine: 0 }),
                _ => None,
            };
            if let Some(switch) = switch.filter(|_| !self.is_users(file)) {
                let pc = self.code.next_pc();
                [switch, Op::Return(0)].into_iter().for_each(|op| self.code.push(op, None));
                return Ok(Callee::Code(Entry { pc, size: 3 }));
            }
            let native = crate::eval::natives::external(name).filter(|_| !self.is_users(file));
            return native
                .map(Callee::Native)
                .ok_or_else(|| self.unsupported(format_args!("the external function `{name}`")));
        }
        let function = function.filter(|&function| property.is_none() || tree[function].body.is_some());
        if let Some(owner) = symbol.owner.filter(|_| member.role == Role::Use && !symbol.is(Modifiers::LATEINIT)) {
            let layout = self.layout(self.linker.canonical(owner))?;
            let is_generated = function.is_some_and(|function| tree[function].header.origin.sugar == Sugar::DataMember);
            let component = self.module.text(symbol.name).strip_prefix("component").filter(|_| is_generated);
            let slot = match component.and_then(|number| number.parse::<usize>().ok()) {
                Some(number) => layout.constructor_properties.get(number - 1).map(|property| property.1 as u32),
                None => {
                    property.filter(|_| function.is_none()).and_then(|property| layout.slots.get(&property).copied())
                }
            };
            if let Some(slot) = slot {
                return Ok(Callee::Field(slot));
            }
        }
        let mut compiler = self.compiler_for(member.callable, file);
        match (function, property) {
            (Some(function), _) => compiler.function_body(function, property),
            (None, Some(property)) => compiler.default_accessor(property, member.role),
            (None, None) => compiler.refuse("this declaration"),
        }
        Ok(Callee::Code(compiler.finish()))
    }

    pub fn compile_defaults(&mut self, callable: CallableId) -> Callee {
        let Some(Declared { file, declaration: Declaration::Function(function) }) = self.source_of(callable) else {
            return Callee::Unlinked;
        };
        let mut compiler = self.compiler_for(callable, file);
        compiler.parameters(function, None);
        let inputs = compiler.next_register;
        compiler.for_each_clone(Some(callable), |compiler| {
            compiler.defaults(function);
            compiler.next_register = inputs;
            compiler.call_again(Link::Virtual(Member { callable, role: Role::Use }));
        });
        Callee::Code(compiler.finish())
    }

    /// The member that `by` adds to a class.
    pub fn compile_forwarder(&mut self, class: ClassId, member: Member) -> Result<Option<Callee>, Stop> {
        let (m, member) = (self.module, Member { callable: self.module.original(member.callable), ..member });
        let (Some((file, declaration)), symbol) = (self.declaration_of(class)?, &m[member.callable]) else {
            return Ok(None);
        };
        let (tree, layout) = (self.tree(file), self.layout(class)?);
        let slot = tree[tree[declaration].members].iter().find_map(|&declaration| match declaration {
            Declaration::Variable(field) if tree[field].kind == VariableKind::DelegateField => layout
                .slots
                .get(&field)
                .filter(|_| symbol.owner.is_some_and(|it| m.inherits(self.erasure(tree[tree[field].ty].ty), it))),
            _ => None,
        });
        let Some(&slot) = slot else { return Ok(None) };
        let mut compiler = Compiler::new(self, file);
        compiler.registers(
            1 + usize::from(symbol.receiver.is_some())
                + symbol.parameters.len()
                + usize::from(member.role == Role::Set)
                + symbol.type_parameters.iter().filter(|&&parameter| compiler.is_hidden(parameter)).count(),
        );
        compiler.push(Op::GetField { to: 0, object: 0, slot });
        compiler.call_again(Link::Virtual(member));
        Ok(Some(Callee::Code(compiler.finish())))
    }
}

impl Compiler<'_, '_> {
    fn enter_class(&mut self, class: ClassId) {
        let this = self.temporary();
        self.class = Some(class);
        self.locals.insert(Key::This(Receiver::Class(class)), this);
    }

    /// Passes all registers on to another function, and returns its result.
    fn call_again(&mut self, link: Link) {
        self.call_from(0, link, Callee::Unlinked, 0);
        self.push(Op::Return(0));
    }

    /// Takes the registers that the arguments come in.
    fn parameters(&mut self, id: FunctionId, property: Option<VariableId>) {
        let (tree, function) = (self.tree, &self.tree[id]);
        let (receiver, has_receiver, type_parameters) = match property {
            Some(it) => (Receiver::Property(it), tree[it].receiver.is_some(), tree[it].type_parameters),
            None => (Receiver::Function(id), function.receiver.is_some(), function.type_parameters),
        };
        let reified =
            tree[type_parameters].iter().filter(|it| self.is_hidden(it.symbol)).map(|it| Key::Reified(it.symbol));
        let parameters = tree[function.parameters].iter().map(|&parameter| Key::Variable(parameter));
        for key in
            has_receiver.then_some(Key::This(receiver)).into_iter().chain(parameters).chain(reified).collect::<Vec<_>>()
        {
            let register = self.temporary();
            self.locals.insert(key, register);
        }
    }

    fn defaults(&mut self, id: FunctionId) {
        let (tree, function) = (self.tree, &self.tree[id]);
        for &parameter in &tree[function.parameters] {
            let (variable, register) = (&tree[parameter], self.locals[&Key::Variable(parameter)]);
            if let Some(default) = variable.initializer {
                let is_given = self.label();
                self.jump_if_tag(register, Tag::Missing, false, is_given);
                self.emit_as(default, tree[variable.ty].ty, register);
                self.bind(is_given);
            }
            if let Some(body) = function.body {
                self.trace_assignment(body, variable.header.name_span, variable.header.name, register);
            }
        }
    }

    pub(super) fn function_body(&mut self, id: FunctionId, property: Option<VariableId>) {
        self.function = Some(id);
        self.parameters(id, property);
        let symbol = property.map_or(self.tree[id].symbol, |property| self.tree[property].symbol);
        self.for_each_clone(symbol, |this| this.statements_of(id));
    }

    fn statements_of(&mut self, id: FunctionId) {
        let function = &self.tree[id];
        self.defaults(id);
        if function.header.status.is(Modifiers::TAILREC) {
            function
                .body
                .into_iter()
                .for_each(|body| self.find_tail_calls(body, self.tree[function.return_type].ty == Type::UNIT));
        }
        let (token, start) = (self.token(Key::Return(id)), self.pc());
        let is_constructor =
            matches!(function.kind, FunctionKind::PrimaryConstructor | FunctionKind::SecondaryConstructor);
        if is_constructor {
            self.start_construction(function);
        }
        let result = match function.body {
            None if function.header.name == Name::COPY => self.copy_of_data(function),
            body => {
                body.into_iter().for_each(|body| self.emit(body, None));
                if is_constructor { 0 } else { self.constant(()) }
            }
        };
        self.push(Op::Return(result));
        if let Some(token) = token {
            let value = self.land(start, token);
            self.push(Op::Return(value));
        }
    }

    fn find_tail_calls(&mut self, expr: ExprId, is_last: bool) {
        let tree = self.tree;
        match tree[expr].kind {
            ExprKind::Return { target, value, .. } => self.find_tail_calls(value, target == self.function),
            ExprKind::Try { .. } | ExprKind::Function { .. } | ExprKind::Object(_) => {}
            ExprKind::Declaration(Declaration::Function(_) | Declaration::Class(_)) => {}
            ExprKind::Call(_) if is_last && self.is_self_call(expr) => _ = self.tail_calls.insert(expr),
            kind => tree.for_each_child(expr, |child| {
                let gives_result = match kind {
                    ExprKind::Block(statements) => tree[statements].last() == Some(&child),
                    ExprKind::When { branches, .. } => tree[branches].iter().any(|branch| branch.result == child),
                    ExprKind::Elvis { right, .. } | ExprKind::Logic { right, .. } => right == child,
                    _ => false,
                };
                self.find_tail_calls(child, is_last && gives_result);
            }),
        }
    }

    fn is_self_call(&self, expr: ExprId) -> bool {
        self.resolution(expr).is_some_and(|resolution| {
            Some(self.module.original(resolution.callable))
                == self.function.and_then(|function| self.tree[function].symbol)
                && resolution
                    .dispatch_receiver
                    .is_none_or(|receiver| matches!(self.tree[receiver].kind, ExprKind::This { .. }))
        })
    }

    /// Calls the next constructor, and after that of the superclass runs the initializers.
    fn start_construction(&mut self, constructor: &Function) {
        let (m, tree) = (self.module, self.tree);
        if let Some((expr, call)) = constructor.delegation.and_then(|expr| Some((expr, self.call_of(expr)?)))
            && !matches!(m[call.callable].owner, Some(ClassId::ANY | ClassId::ENUM))
        {
            self.at(expr, |this| {
                this.scoped(|this| {
                    let unused = this.temporary();
                    this.construct(&call, 0, unused);
                })
            });
        }
        // An object can be reached from the moment that its superclass's constructor has returned.
        if let Some(object) = self.class.filter(|&class| m.kind_of(class) == Some(ClassKind::Object)) {
            let global = self.machine.instance_global(object);
            self.push(Op::SetGlobal { global, from: 0 });
        }
        let is_to_this =
            |expr: ExprId| matches!(tree[expr].kind, ExprKind::DelegatedConstructorCall { is_this: true, .. });
        let source = self
            .class
            .and_then(|class| m.class(class)?.source)
            .filter(|_| !constructor.delegation.is_some_and(is_to_this));
        if let Some(Declared { declaration: Declaration::Class(class), .. }) = source {
            // The JVM stores a constructor's properties before it runs any other initializer.
            let is_parameter = |member: &&Declaration| {
                tree.header(**member).is_some_and(|it| it.origin.sugar == Sugar::ConstructorProperty)
            };
            let members = &tree[tree[class].members];
            for &member in members.iter().filter(is_parameter).chain(members.iter().filter(|it| !is_parameter(it))) {
                self.initialize(member, Some(Operand::Register(0)));
            }
        }
    }

    /// Runs an `init` block, or gives a property its first value.
    pub(super) fn initialize(&mut self, declaration: Declaration, holder: Option<Operand>) {
        let tree = self.tree;
        match declaration {
            Declaration::Initializer(block) => self.emit(block, None),
            Declaration::Variable(id) if !tree[id].header.status.is(Modifiers::STATIC | Modifiers::CONST) => {
                let variable = &tree[id];
                let explicit = variable.field.and_then(|field| tree[field].initializer);
                let Some(value) = variable.initializer.or(explicit).or(variable.delegate) else { return };
                if holder.is_some() && self.is_zero(value, variable) {
                    return;
                }
                self.scoped(|this| {
                    let register =
                        this.operand(Operand::Expr(value), variable.initializer.map(|_| tree[variable.ty].ty));
                    if variable.header.origin.sugar == Sugar::None && variable.delegate.is_none() {
                        this.trace_assignment(
                            value,
                            variable.header.name_span.cover(tree[value].origin.span),
                            variable.header.name,
                            register,
                        );
                    }
                    let storage = this.storage(this.file, id, holder);
                    this.write(storage, register);
                });
            }
            _ => {}
        }
    }

    /// The compiler drops such an initializer, so what a superclass has stored in the field stays.
    fn is_zero(&self, value: ExprId, variable: &Variable) -> bool {
        let is_scalar = !zero(self.module, self.tree, variable).is_null();
        match self.tree[value].kind {
            ExprKind::Literal(Literal::Null) => true,
            ExprKind::Literal(Literal::Boolean(false) | Literal::Char(0) | Literal::Integer(_, 0)) => is_scalar,
            _ => false,
        }
    }

    fn default_accessor(&mut self, property: VariableId, role: Role) {
        let (holder, value) = (self.class.map(|_| Operand::Register(0)), self.temporary());
        if role == Role::Set {
            let storage = self.storage(self.file, property, holder);
            self.write(storage, value);
        } else {
            self.read_stored(self.file, property, holder, value);
        }
        self.push(Op::Return(value));
    }

    fn copy_of_data(&mut self, copy: &Function) -> Register {
        let (m, tree, result) = (self.module, self.tree, self.temporary());
        let is_primary = |&it: &CallableId| match self.machine.source_of(it) {
            Some(Declared { declaration: Declaration::Function(it), .. }) => {
                tree[it].kind == FunctionKind::PrimaryConstructor
            }
            _ => false,
        };
        let primary =
            self.class.and_then(|class| m.declared_members(class, Name::INIT).iter().copied().find(is_primary));
        let arguments = (0..copy.parameters.len()).map(|index| (index, Operand::Register(index as u32 + 1))).collect();
        match primary {
            Some(primary) => self.call(&CallPlan { arguments, ..CallPlan::bare(primary) }, result),
            None => self.refuse("`copy` without a primary constructor"),
        }
        result
    }
}
