//! Calls of functions and constructors, and uses of properties.

use super::captures::{Key, callee_key};
use super::{Compiler, Operand, Statics};
use crate::eval::code::{Link, Member, Op, Register, Role, Target as Callee};
use crate::eval::natives::intrinsics;
use crate::eval::value::Value;
use crate::fir::*;

/// A call, apart from how it was written.
pub(super) struct CallPlan {
    pub expr: Option<ExprId>,
    /// The expression that says which type a constructor makes.
    pub maker: Option<ExprId>,
    /// The declaration itself, and no copy of it.
    pub callable: CallableId,
    pub role: Role,
    pub dispatch: Option<Operand>,
    pub extension: Option<Operand>,
    /// In the order of evaluation, each with the index of its parameter.
    pub arguments: Vec<(usize, Operand)>,
    pub type_arguments: List<Type>,
}

impl CallPlan {
    pub fn bare(callable: CallableId) -> Self {
        let (role, type_arguments) = (Role::Use, List::EMPTY);
        Self {
            expr: None,
            maker: None,
            callable,
            role,
            dispatch: None,
            extension: None,
            arguments: Vec::new(),
            type_arguments,
        }
    }
}

impl Compiler<'_, '_> {
    pub(super) fn call_of(&self, expr: ExprId) -> Option<CallPlan> {
        let (tree, resolution) = (self.tree, self.resolution(expr)?);
        let arguments = tree[resolution.parameters].iter().zip(&tree[tree[expr].kind.arguments().unwrap_or_default()]);
        Some(CallPlan {
            expr: Some(expr),
            maker: Some(expr),
            dispatch: resolution.dispatch_receiver.map(Operand::Expr),
            extension: resolution.extension_receiver.map(Operand::Expr),
            arguments: arguments.map(|(&index, &argument)| (index as usize, Operand::Expr(argument))).collect(),
            type_arguments: resolution.type_arguments,
            ..CallPlan::bare(self.module.original(resolution.callable))
        })
    }

    pub(super) fn call(&mut self, call: &CallPlan, to: Register) {
        let (m, symbol) = (self.module, &self.module[call.callable]);
        let source = self.machine.source_of(call.callable);
        match (&symbol.provenance, symbol.owner) {
            _ if !symbol.context_parameters.is_empty() => self.refuse("context parameters"),
            _ if let Some(constant) = symbol.constant => self.literal(constant, to),
            (&Provenance::Accessors { getter, setter }, _) => {
                let accessor = setter.filter(|_| call.role == Role::Set).unwrap_or(getter);
                let arguments = call.arguments.clone();
                self.call(&CallPlan { callable: m.original(accessor), role: Role::Use, arguments, ..*call }, to);
            }
            (&Provenance::SamConstructor(class), _) if let [(_, function)] = call.arguments[..] => {
                self.convert_to_interface(function, class, to)
            }
            (_, Some(class)) if symbol.is(Modifiers::STATIC) && self.enum_member(class, call, to).is_some() => {}
            _ if source.is_none() && self.intrinsic(call, to).is_some() => {}
            (_, Some(class)) if symbol.kind == CallableKind::Constructor => {
                let object = self.allocate(self.machine.linker.canonical(class));
                self.give_type(object, class, call.maker);
                self.construct(call, object, to);
            }
            _ if let Some(Declared { file, declaration: Declaration::Variable(property) }) = source
                && self.is_direct(call, file, property) =>
            {
                self.use_field(call, file, property, to)
            }
            _ => self.invoke(call, to),
        }
    }

    /// Whether a use of a property goes straight to its field, or to its constant.
    fn is_direct(&self, call: &CallPlan, file: FileId, id: VariableId) -> bool {
        let (tree, status) = (self.machine.tree(file), self.module[call.callable].status());
        let accessor = if call.role == Role::Set { tree[id].setter } else { tree[id].getter };
        let is_initialization = call.role == Role::Set && self.is_initialization(&tree[id]);
        let is_final = status.modality == Modality::Final || status.is_private();
        is_initialization || is_final && accessor.is_none_or(|accessor| tree[accessor].body.is_none())
    }

    /// A `val` is assigned to only for its first value.
    fn is_initialization(&self, property: &Variable) -> bool {
        !property.header.status.is(Modifiers::MUTABLE)
    }

    fn use_field(&mut self, call: &CallPlan, file: FileId, id: VariableId, to: Register) {
        let property = &self.machine.tree(file)[id];
        match (property.initializer.filter(|_| property.header.status.is(Modifiers::CONST)), &call.arguments[..]) {
            (Some(constant), _) => self.in_file(file, |this| this.emit(constant, Some(to))),
            (_, &[(_, value)]) => {
                let (storage, value) = (self.storage(file, id, call.dispatch), self.operand(value, None));
                self.write(storage, value);
            }
            _ => self.read_stored(file, id, call.dispatch, to),
        }
    }

    /// Compiles an expression of another file that has no variables.
    fn in_file(&mut self, file: FileId, work: impl FnOnce(&mut Self)) {
        let home = std::mem::replace(&mut self.file, file);
        self.tree = self.machine.tree(file);
        work(self);
        (self.file, self.tree) = (home, self.machine.tree(home));
    }

    fn invoke(&mut self, call: &CallPlan, to: Register) {
        let (m, symbol) = (self.module, &self.module[call.callable]);
        let (member, source) =
            (Member { callable: call.callable, role: call.role }, self.machine.source_of(call.callable));
        let owner = symbol.owner.filter(|&owner| !symbol.is(Modifiers::STATIC) && !self.machine.is_wrapper(owner));
        let closure = callee_key(m, call.callable).map(|key| self.lookup(key));
        if let Some(source) = source.filter(|_| owner.is_none() && closure.is_none()) {
            self.ensure_initialized(Statics::File(source.file));
        }
        let first = self.next_register;
        match (closure, call.dispatch.zip(owner)) {
            (Some(closure), _) => self.pass(Operand::Register(closure), Type::UNKNOWN),
            (_, Some((receiver, owner))) => self.pass(receiver, m.own_type(owner)),
            _ => {}
        }
        let uses_defaults = self.pass_arguments(call);
        let is_open = symbol.status().modality != Modality::Final && !symbol.status().is_private();
        let link = match call.dispatch {
            _ if closure.is_some() => return self.call_from(first, Link::Fixed, Callee::Closure(Role::Use), to),
            _ if owner.is_none() => Link::Static(member),
            Some(Operand::Expr(receiver)) if let ExprKind::Super { .. } = self.tree[receiver].kind => {
                Link::In(self.class_of(receiver), member)
            }
            _ if uses_defaults
                && let Some(base) = self.declarer_of_defaults(call.callable)
                && (is_open || base != call.callable) =>
            {
                Link::Defaults(base)
            }
            _ if source.is_some() && !is_open => Link::Static(member),
            _ => Link::Virtual(member),
        };
        self.call_from(first, link, Callee::Unlinked, to);
    }

    /// The function in source that gives this one its default values.
    fn declarer_of_defaults(&self, function: CallableId) -> Option<CallableId> {
        let m = self.module;
        let declares =
            self.machine.source_of(function).is_some() && m[function].parameters.iter().any(|it| it.has_default);
        let inherited = || m.overridden(function).iter().find_map(|&base| self.declarer_of_defaults(m.original(base)));
        inherited().or(declares.then_some(function))
    }

    /// Puts the extension receiver, the arguments and the reified types in the next registers. Tells whether any
    /// parameter is left to its default.
    fn pass_arguments(&mut self, call: &CallPlan) -> bool {
        let (m, symbol) = (self.module, &self.module[call.callable]);
        call.extension.zip(symbol.receiver).into_iter().for_each(|(receiver, ty)| self.pass(receiver, ty));
        let first = self.registers(symbol.parameters.len().max(call.arguments.len()));
        for &(index, argument) in &call.arguments {
            let expected = symbol.parameters.get(index).map_or(Type::UNKNOWN, |parameter| parameter.ty);
            self.place_in(argument, expected, first + index as u32);
        }
        let mut uses_defaults = false;
        for (index, parameter) in symbol.parameters.iter().enumerate() {
            match call.arguments.iter().any(|argument| argument.0 == index) {
                true => {}
                false if parameter.vararg.is_some() && !m.has_default_value(call.callable, index) => {
                    let arguments = self.tree[call.type_arguments].iter().copied();
                    let ty = Substitution::new(&symbol.type_parameters, arguments).apply(m, parameter.ty);
                    self.scoped(|this| this.array(ty, &[], first + index as u32))
                }
                false => {
                    uses_defaults = true;
                    self.load(Value::MISSING, first + index as u32);
                }
            }
        }
        self.pass_type_arguments(call);
        uses_defaults
    }

    /// A new register with an object whose constructor has not run.
    pub(super) fn allocate(&mut self, class: ClassId) -> Register {
        self.ensure_class_initialized(class);
        let to = self.temporary();
        self.push(Op::New { to, class });
        to
    }

    /// Runs a constructor on `object`, which first gets its outer instance or what its class captures.
    pub(super) fn construct(&mut self, call: &CallPlan, object: Register, to: Register) {
        let m = self.module;
        let Some(class) = m[call.callable].owner else { return };
        let is_delegation_to_this = self.class == Some(class) && object == 0;
        let surroundings = match (callee_key(m, call.callable), m.class_name(class).outer) {
            _ if is_delegation_to_this => None,
            (Some(key), _) => {
                self.locals.get(&key).copied().or_else(|| (!self.is_anonymous(class)).then(|| self.lookup(key)))
            }
            (_, Some(outer)) if m.is_inner(class) => Some(match call.dispatch.or(call.extension) {
                Some(receiver) => self.operand(receiver, None),
                None => self.lookup(Key::This(Receiver::Class(outer))),
            }),
            _ => None,
        };
        if let Some((from, layout)) = surroundings.zip(self.machine.layout(self.machine.linker.canonical(class)).ok()) {
            self.push(Op::SetField { object, slot: layout.surroundings, from });
        }
        let first = self.next_register;
        self.pass(Operand::Register(object), Type::UNKNOWN);
        self.pass_arguments(call);
        self.call_from(first, Link::Static(Member { callable: call.callable, role: Role::Use }), Callee::Unlinked, to);
    }

    fn is_anonymous(&self, class: ClassId) -> bool {
        matches!(self.module.kind_of(class), Some(ClassKind::AnonymousObject | ClassKind::EnumEntry))
    }

    /// A call of the constructor that needs no arguments.
    pub(super) fn plain_constructor(&self, class: ClassId) -> Option<CallPlan> {
        let m = self.module;
        let is_plain = |&it: &CallableId| m[it].parameters.iter().all(|it| it.has_default || it.vararg.is_some());
        let constructors = m.declared_members(class, Name::INIT).iter().copied().filter(is_plain);
        constructors.min_by_key(|&constructor| m[constructor].parameters.len()).map(CallPlan::bare)
    }

    pub(super) fn anonymous_object(&mut self, class: ClassDeclarationId, to: Register) {
        let (id, captured) = (self.tree[class].id, self.temporary());
        self.capture_for_class(class, captured);
        self.locals.insert(Key::Class(id), captured);
        let object = self.allocate(id);
        self.give_type(object, id, None);
        match self.plain_constructor(id) {
            Some(call) => self.construct(&call, object, to),
            None => self.refuse("this object"),
        }
    }

    pub(super) fn convert_to_interface(&mut self, function: Operand, interface: ClassId, to: Register) {
        let (function, interface) = (self.operand(function, None), self.class_constant(interface));
        self.native(intrinsics::as_interface, &[function, interface], to);
    }

    /// Starts the function again with new arguments.
    pub(super) fn tail_call(&mut self, expr: ExprId) {
        let Some(call) = self.call_of(expr) else { return };
        let first = self.next_register;
        let kept = u32::from(self.class.is_some() || callee_key(self.module, call.callable).is_some());
        self.pass_arguments(&call);
        (first..self.next_register).zip(kept..).for_each(|(from, to)| self.copy(to, from));
        self.push(Op::Repeat(self.restart));
    }
}
