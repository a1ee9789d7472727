//! Lambdas, local functions and callable references. Each is compiled when it is first called.

use std::rc::Rc;

use super::calls::CallPlan;
use super::captures::{Key, callee_key, type_keys};
use super::{Compiler, Operand};
use crate::eval::code::{Entry, Link, Op, Referent, Register, Role, Target as Callee};
use crate::eval::machine::Machine;
use crate::eval::natives::intrinsics;
use crate::fir::*;
use crate::generics::Environment;

/// The code of a closure. A reference to a property has two in a row, to read and to write.
#[derive(Clone)]
pub struct Body {
    pub entry: Option<Entry>,
    /// The name of what a reference refers to, or of the function around a lambda.
    pub name: Name,
    pub referent: Option<Referent>,
    class: ClassId,
    file: FileId,
    environment: Environment,
    source: BodySource,
    captured: Rc<[Key]>,
}

#[derive(Clone, Copy)]
enum BodySource {
    Function(FunctionId),
    Reference(ExprId, Role),
}

impl Body {
    /// The class of its closures, and how many values they hold.
    pub fn shape(&self) -> (ClassId, usize) {
        (self.class, self.captured.len())
    }
}

impl Machine<'_> {
    pub fn compile_body(&mut self, index: u32) -> Entry {
        if let Some(entry) = self.compiled.bodies[index as usize].entry {
            return entry;
        }
        let body = self.compiled.bodies[index as usize].clone();
        let mut compiler = Compiler::new(self, body.file);
        (compiler.captured, compiler.name, compiler.environment) = (body.captured, body.name, body.environment);
        let closure = compiler.temporary();
        match body.source {
            BodySource::Function(function) => {
                compiler.locals.insert(Key::Function(function), closure);
                compiler.function_body(function, None);
            }
            BodySource::Reference(expr, role) => compiler.at(expr, |compiler| compiler.reference_body(expr, role)),
        }
        let entry = compiler.finish();
        self.compiled.bodies[index as usize].entry = Some(entry);
        entry
    }
}

impl Compiler<'_, '_> {
    /// Copies what the keys stand for into consecutive new registers.
    fn gather(&mut self, keys: &[Key]) -> Register {
        let first = self.registers(keys.len());
        for (to, &key) in (first..).zip(keys) {
            self.scoped(|this| {
                let from = this.lookup(key);
                this.copy(to, from);
            });
        }
        first
    }

    fn close(&mut self, sources: &[BodySource], name: Name, class: ClassId, captured: &Rc<[Key]>, to: Register) {
        let (first, body, file) = (self.gather(captured), self.machine.compiled.bodies.len() as u32, self.file);
        let referent = if let BodySource::Reference(expr, _) = sources[0] { self.referent(expr) } else { None };
        let environment = self.environment;
        let bodies = sources.iter().map(|&source| Body {
            entry: None,
            name,
            referent,
            class,
            file,
            environment,
            source,
            captured: captured.clone(),
        });
        self.machine.compiled.bodies.extend(bodies);
        self.push(Op::Close { to, first, body });
    }

    fn referent(&self, expr: ExprId) -> Option<Referent> {
        let (m, types) = (self.module, self.module.arguments(self.tree[expr].ty));
        let resolution = self.resolution(expr);
        let callable = match self.tree[expr].kind.access()?.target {
            Target::Variable(property) => self.tree[property].symbol?,
            _ => m.original(resolution?.callable),
        };
        let receiver = resolution.and_then(|it| it.dispatch_receiver.or(it.extension_receiver));
        let receiver_type = receiver.map(|it| self.tree[it].ty).or(types.first().map(|it| it.ty));
        let is_member = m[callable].owner.is_some() && m[callable].kind != CallableKind::Constructor;
        Some(Referent {
            callable,
            is_bound: receiver.is_some(),
            owner: receiver_type.filter(|_| is_member).map(|ty| self.machine.erasure(ty)),
            arity: types.len(),
            returns_unit: types.last().is_some_and(|result| result.ty == Type::UNIT),
        })
    }

    pub(super) fn close_function(&mut self, id: FunctionId, to: Register) {
        let function = &self.tree[id];
        let arity = function.parameters.len() + usize::from(function.receiver.is_some());
        let class = self.module.function_class(FunctionFamily::Plain, arity);
        let name = if function.kind == FunctionKind::Named { function.header.name } else { self.name };
        self.close(&[BodySource::Function(id)], name, class, &self.captures.taken_by(Declaration::Function(id)), to);
    }

    pub(super) fn capture_for_class(&mut self, class: ClassDeclarationId, to: Register) {
        let first = self.gather(&self.captures.taken_by(Declaration::Class(class)));
        self.call_from(first, Link::Fixed, Callee::Native(intrinsics::record), to);
    }

    pub(super) fn close_reference(&mut self, expr: ExprId, to: Register) {
        let (m, tree, mut captured) = (self.module, self.tree, Vec::new());
        if let Some(resolution) = self.resolution(expr) {
            for receiver in resolution.dispatch_receiver.into_iter().chain(resolution.extension_receiver) {
                let value = self.operand(Operand::Expr(receiver), None);
                self.locals.insert(Key::Value(receiver), value);
                captured.push(Key::Value(receiver));
            }
            captured.extend(callee_key(m, resolution.callable));
            let made = self.rewriting().and_then(|rewriting| rewriting.made_by(tree, expr));
            let types = tree[resolution.type_arguments].iter().copied().chain(made);
            captured.extend(types.flat_map(|ty| type_keys(m, self.rewriting(), ty)));
        }
        let name = tree[expr].kind.access().map_or(Name::EMPTY, |access| access.name);
        let class = m.class_of(tree[expr].ty).unwrap_or_else(|| m.class_named("kotlin/reflect/KProperty"));
        let sources = [Role::Use, Role::Set].map(|role| BodySource::Reference(expr, role));
        self.close(&sources, name, class, &captured.into(), to);
    }

    fn reference_body(&mut self, expr: ExprId, role: Role) {
        let (m, tree) = (self.module, self.tree);
        let call = match tree[expr].kind.access().map(|access| access.target) {
            Some(Target::Variable(property)) => tree[property].symbol.map(CallPlan::bare),
            _ => self.call_of(expr),
        };
        let Some(mut call) = call else { return self.refuse("a reference to a local variable") };
        let (symbol, types) = (&m[call.callable], m.arguments(tree[expr].ty));
        let types = &types[..types.len().saturating_sub(usize::from(role == Role::Use))];
        let mut incoming = (self.registers(types.len())..).zip(types).peekable();
        let has_this = match symbol.owner {
            Some(class) if symbol.kind == CallableKind::Constructor => m.is_inner(class),
            owner => owner.is_some() && !symbol.is(Modifiers::STATIC),
        };
        for (receiver, is_needed) in [(&mut call.dispatch, has_this), (&mut call.extension, symbol.receiver.is_some())]
        {
            *receiver = match *receiver {
                Some(Operand::Expr(bound)) => Some(Operand::Register(self.lookup(Key::Value(bound)))),
                _ => incoming.next_if(|_| is_needed).map(|(register, _)| Operand::Register(register)),
            };
        }
        (call.role, call.expr, call.maker) = (role, None, Some(expr));
        while let Some((register, given)) = incoming.next() {
            let index = call.arguments.len();
            let vararg = symbol
                .parameters
                .get(index)
                .filter(|it| it.vararg.is_some() && m.array_element_type(given.ty).is_none());
            let value = vararg.map_or(register, |parameter| {
                let elements = [register].into_iter().chain(incoming.by_ref().map(|rest| rest.0));
                let array = self.temporary();
                self.array(parameter.ty, &elements.map(Operand::Register).collect::<Vec<_>>(), array);
                array
            });
            call.arguments.push((index, Operand::Register(value)));
        }
        let result = self.temporary();
        self.call(&call, result);
        if m.arguments(tree[expr].ty).last().is_some_and(|result| result.ty == Type::UNIT) {
            self.unit(Some(result));
        }
        self.push(Op::Return(result));
    }
}
