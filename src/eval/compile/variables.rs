//! Local variables, `this`, and the fields behind properties.

use super::captures::Key;
use super::{Compiler, Operand};
use crate::eval::code::{Op, Register, Role};
use crate::eval::link::layout::zero;
use crate::eval::natives::intrinsics;
use crate::eval::value::{Tag, Value};
use crate::fir::*;

/// Where a value is kept.
#[derive(Clone, Copy)]
pub(super) enum Storage {
    Register(Register),
    Field(Register, u32),
    Global(u32),
}

impl Compiler<'_, '_> {
    pub(super) fn read(&mut self, storage: Storage, to: Register) {
        match storage {
            Storage::Register(from) => self.copy(to, from),
            Storage::Field(object, slot) => self.push(Op::GetField { to, object, slot }),
            Storage::Global(global) => self.push(Op::GetGlobal { to, global }),
        }
    }

    pub(super) fn write(&mut self, storage: Storage, from: Register) {
        match storage {
            Storage::Register(to) => self.copy(to, from),
            Storage::Field(object, slot) => self.push(Op::SetField { object, slot, from }),
            Storage::Global(global) => self.push(Op::SetGlobal { global, from }),
        }
    }

    fn field(&mut self, object: Register, slot: u32) -> Register {
        let to = self.temporary();
        self.push(Op::GetField { to, object, slot });
        to
    }

    /// A register that holds what a key stands for; for a variable in a cell, the cell.
    pub(super) fn lookup(&mut self, key: Key) -> Register {
        if let Some(&register) = self.locals.get(&key) {
            return register;
        }
        if let Some(slot) = self.captured.iter().position(|&other| other == key) {
            return self.field(0, slot as u32);
        }
        let (m, mut object, mut next) = (self.module, 0, self.class);
        while let Some(class) = next {
            if key == Key::This(Receiver::Class(class)) {
                return object;
            }
            let Ok(layout) = self.machine.layout(class) else { break };
            object = self.field(object, layout.surroundings);
            next = m.class_name(class).outer.filter(|_| m.is_inner(class));
            let declaration = m.class(class).and_then(|class| class.source).map(|source| source.declaration);
            let captured = declaration.map(|declaration| self.captures.taken_by(declaration)).unwrap_or_default();
            if let Some(slot) = captured.iter().position(|&other| other == key) {
                return self.field(object, slot as u32);
            } else if key == Key::Class(class) {
                return object;
            }
        }
        self.refuse("this use of an outer scope");
        self.temporary()
    }

    /// A variable that changes after a closure has captured it lives in an object of its own.
    fn is_in_cell(&self, id: VariableId) -> bool {
        let variable = &self.tree[id];
        let is_late =
            variable.kind == VariableKind::Local && variable.initializer.is_none() && variable.delegate.is_none();
        (is_late || variable.header.status.is(Modifiers::MUTABLE) && variable.kind == VariableKind::Local)
            && self.captures.is_captured(Key::Variable(id))
    }

    /// The register of a variable that can be used as it is.
    pub(super) fn plain_register(&self, id: VariableId) -> Option<Register> {
        let is_plain = self.tree[id].delegate.is_none() && !self.tree[id].header.status.is(Modifiers::LATEINIT);
        self.locals.get(&Key::Variable(id)).copied().filter(|_| is_plain && !self.is_in_cell(id))
    }

    /// Where a variable or a property of any file keeps its value, or its delegate.
    pub(super) fn storage(&mut self, file: FileId, id: VariableId, holder: Option<Operand>) -> Storage {
        let variable = &self.machine.tree(file)[id];
        match (variable.kind, variable.owner, holder) {
            (VariableKind::Local | VariableKind::Parameter, ..) if !self.machine.has_global(file, id) => {
                let register = self.lookup(Key::Variable(id));
                if self.is_in_cell(id) { Storage::Field(register, 0) } else { Storage::Register(register) }
            }
            (_, Some(owner), Some(holder)) => {
                let object = self.operand(holder, Some(self.module.own_type(owner)));
                let layout = self.machine.layout(self.machine.linker.canonical(owner)).ok();
                Storage::Field(object, layout.and_then(|layout| layout.slots.get(&id).copied()).unwrap_or(u32::MAX))
            }
            _ => {
                self.ensure_initialized(super::Statics::File(file));
                Storage::Global(self.machine.variable_global(file, id))
            }
        }
    }

    pub(super) fn declare_variable(&mut self, id: VariableId) {
        let (variable, register) = (&self.tree[id], self.temporary());
        match (variable.initializer, variable.delegate) {
            (Some(value), _) => {
                self.emit_as(value, self.tree[variable.ty].ty, register);
                self.trace_assignment(
                    value,
                    variable.header.name_span.cover(self.tree[value].origin.span),
                    variable.header.name,
                    register,
                );
            }
            (_, Some(delegate)) => self.emit(delegate, Some(register)),
            _ => self.load(zero(self.module, self.tree, variable), register),
        }
        self.bind_variable(id, register);
    }

    pub(super) fn bind_variable(&mut self, id: VariableId, register: Register) {
        if self.is_in_cell(id) {
            self.native(intrinsics::record, &[register], register);
        }
        self.locals.insert(Key::Variable(id), register);
    }

    pub(super) fn read_variable(&mut self, id: VariableId, holder: Option<ExprId>, to: Register) {
        let variable = &self.tree[id];
        match variable.getter.filter(|_| variable.kind == VariableKind::Local) {
            Some(getter) => self.forward_to_delegate(getter, Some(to)),
            None => self.read_stored(self.file, id, holder.map(Operand::Expr), to),
        }
    }

    /// Reads past any getter, but checks a `lateinit`.
    pub(super) fn read_stored(&mut self, file: FileId, id: VariableId, holder: Option<Operand>, to: Register) {
        let (storage, header) = (self.storage(file, id, holder), self.machine.tree(file)[id].header);
        if !header.status.is(Modifiers::LATEINIT) {
            return self.read(storage, to);
        }
        let (value, is_set) = (self.temporary(), self.label());
        self.read(storage, value);
        self.jump_if_tag(value, Tag::Null, false, is_set);
        let name = self.string_constant(header.name);
        self.native(intrinsics::not_initialized, &[name], name);
        self.bind(is_set);
        self.copy(to, value);
    }

    /// Does what an accessor of a local delegated property does.
    fn forward_to_delegate(&mut self, accessor: FunctionId, to: Option<Register>) {
        let tree = self.tree;
        tree[accessor].body.into_iter().for_each(|body| {
            tree.for_each_child(body, |statement| tree.for_each_child(statement, |call| self.emit(call, to)))
        });
    }

    pub(super) fn assign(&mut self, expr: ExprId, target: ExprId, value: ExprId) {
        let (tree, target) = (self.tree, self.without_smart_cast(target));
        let ExprKind::Access(access) = tree[target].kind else { return self.refuse("this assignment") };
        let (id, holder) = match access.target {
            Target::Variable(id) => (id, access.receiver),
            Target::BackingField(id, holder) => (id, holder),
            _ => return self.assign_property(expr, target, value),
        };
        let register = self.plain_register(id).unwrap_or_else(|| self.temporary());
        self.emit_as(value, tree[tree[id].ty].ty, register);
        self.trace_assignment(expr, tree[expr].origin.span, access.name, register);
        match tree[id].setter.filter(|_| tree[id].kind == VariableKind::Local) {
            Some(setter) => {
                self.locals.extend(tree[tree[setter].parameters].iter().map(|&value| (Key::Variable(value), register)));
                self.forward_to_delegate(setter, None);
            }
            None => {
                let storage = self.storage(self.file, id, holder.map(Operand::Expr));
                self.write(storage, register);
            }
        }
    }

    fn assign_property(&mut self, expr: ExprId, target: ExprId, value: ExprId) {
        let Some(mut call) = self.call_of(target) else { return self.refuse("this assignment") };
        for receiver in [&mut call.dispatch, &mut call.extension].into_iter().flatten() {
            if let Operand::Expr(expr) = *receiver
                && !matches!(self.tree[expr].kind, ExprKind::Super { .. })
            {
                *receiver = Operand::Register(self.operand_before(expr, None, &[value]));
            }
        }
        let register = self.operand(Operand::Expr(value), self.module[call.callable].return_type.get().copied());
        self.trace_assignment(expr, self.tree[expr].origin.span, self.module[call.callable].name, register);
        (call.role, call.arguments) = (Role::Set, vec![(0, Operand::Register(register))]);
        let result = self.temporary();
        self.call(&call, result);
    }

    pub(super) fn this(&mut self, receiver: Option<Receiver>, to: Register) {
        match receiver {
            Some(Receiver::Class(class))
                if self.class != Some(class) && self.module.kind_of(class) == Some(ClassKind::Object) =>
            {
                self.instance(class, to)
            }
            Some(Receiver::Script) | None => self.load(Value::UNIT, to),
            Some(receiver) => {
                let from = self.lookup(Key::This(receiver));
                self.copy(to, from);
            }
        }
    }

    pub(super) fn without_smart_cast(&self, expr: ExprId) -> ExprId {
        if let ExprKind::SmartCast { value, .. } = self.tree[expr].kind { value } else { expr }
    }
}
