//! `when`, `try`, and the jumps that may have to pass a `finally` or leave a lambda.

use super::captures::Key;
use super::{Compiler, Label, Operand};
use crate::eval::Event;
use crate::eval::code::{Handler, Op, Register};
use crate::eval::natives::intrinsics;
use crate::eval::value::{Tag, Value};
use crate::fir::*;

/// What the code at hand is inside of.
#[derive(Clone, Copy)]
pub(super) enum Enclosure {
    Loop {
        expr: ExprId,
        next: Label,
        end: Label,
    },
    /// The block is a subroutine that ends by jumping to where `resume` says. `kept` outlives it.
    Finally {
        start: Label,
        resume: Register,
        kept: Register,
    },
}

impl Compiler<'_, '_> {
    fn emit_result(&mut self, expr: ExprId, ty: Type, to: Option<Register>) {
        match to {
            Some(to) => self.emit_as(expr, ty, to),
            None => self.emit(expr, None),
        }
    }

    pub(super) fn when(
        &mut self,
        expr: ExprId,
        subject: Option<VariableId>,
        branches: List<Branch>,
        to: Option<Register>,
    ) {
        let (tree, end) = (self.tree, self.label());
        subject.into_iter().for_each(|subject| self.declare_variable(subject));
        for (index, branch) in tree[branches].iter().enumerate() {
            let next = self.label();
            branch.condition.into_iter().for_each(|condition| self.branch(condition, false, next));
            self.trace(branch.result, tree[branch.result].origin.span, Event::Branch, 0);
            self.emit_result(branch.result, tree[expr].ty, to);
            if index + 1 < branches.len() || branch.condition.is_some() && to.is_some() {
                self.jump(end);
            }
            self.bind(next);
        }
        if let Some(to) = to.filter(|_| tree[branches].last().is_none_or(|last| last.condition.is_some())) {
            match tree[expr].kind {
                ExprKind::When { is_exhaustive: true, .. } => self.native(intrinsics::no_branch, &[], to),
                _ => self.load(Value::UNIT, to),
            }
        }
        self.bind(end);
    }

    /// What the ops from `start` to `end` throw goes on here, in `register`.
    pub(super) fn handle(&mut self, (start, end): (u32, u32), register: Register) {
        let target = self.pc();
        self.machine.code.handlers.push(Handler { start, end, target, register });
    }

    pub(super) fn try_catch(
        &mut self,
        body: ExprId,
        catches: List<Catch>,
        finally: Option<ExprId>,
        to: Option<Register>,
    ) {
        let tree = self.tree;
        let (result, exception, resume, kept) =
            (self.temporary(), self.temporary(), self.temporary(), self.temporary());
        let (result_if_used, start, end, subroutine) = (to.map(|_| result), self.pc(), self.label(), self.label());
        self.enclosures.extend(finally.map(|_| Enclosure::Finally { start: subroutine, resume, kept }));
        self.emit(body, result_if_used);
        self.jump(end);
        if !catches.is_empty() {
            self.handle((start, self.pc()), exception);
            for catch in &tree[catches] {
                let (next, class) = (self.label(), self.machine.erasure(tree[tree[catch.parameter].ty].ty));
                self.push(Op::Is { to: result, from: exception, class });
                self.push(Op::JumpIf { condition: result, is: false, target: next.0 });
                self.locals.insert(Key::Variable(catch.parameter), exception);
                self.trace(catch.body, tree[catch.body].origin.span, Event::Branch, 0);
                self.emit(catch.body, result_if_used);
                self.jump(end);
                self.bind(next);
            }
            self.push(Op::Throw(exception));
        }
        if let Some(finally) = finally {
            self.enclosures.pop();
            self.handle((start, self.pc()), exception);
            self.run_finally(subroutine, resume);
            self.push(Op::Throw(exception));
            self.bind(subroutine);
            self.emit(finally, None);
            self.push(Op::JumpTo(resume));
        }
        self.bind(end);
        finally.into_iter().for_each(|_| self.run_finally(subroutine, resume));
        to.into_iter().for_each(|to| self.copy(to, result));
    }

    fn run_finally(&mut self, start: Label, resume: Register) {
        self.push(Op::Scalar { to: resume, tag: Tag::Int, bits: self.pc() as i32 + 2 });
        self.jump(start);
    }

    /// Runs each `finally` among the enclosures from `outermost` on.
    fn leave_enclosures(&mut self, outermost: usize) {
        for index in (outermost..self.enclosures.len()).rev() {
            if let Enclosure::Finally { start, resume, .. } = self.enclosures[index] {
                self.run_finally(start, resume);
            }
        }
    }

    pub(super) fn leave_loop(&mut self, target: ExprId, is_break: bool) {
        let found = self.enclosures.iter().enumerate().find_map(|(index, enclosure)| match *enclosure {
            Enclosure::Loop { expr, next, end } if expr == target => Some((index, if is_break { end } else { next })),
            _ => None,
        });
        match found {
            Some((index, label)) => {
                self.leave_enclosures(index);
                self.jump(label);
            }
            None => {
                let (token, is_break) = (self.lookup(Key::Loop(target)), self.constant(is_break));
                self.native(intrinsics::leap, &[token, is_break], is_break);
            }
        }
    }

    pub(super) fn return_from(&mut self, expr: ExprId, target: FunctionId, value: ExprId) {
        let function = &self.tree[target];
        let ty = self.tree[function.return_type].ty;
        let is_constructor =
            matches!(function.kind, FunctionKind::PrimaryConstructor | FunctionKind::SecondaryConstructor);
        let mut result = if ty == Type::UNIT || is_constructor {
            self.emit(value, None);
            if is_constructor { 0 } else { self.constant(()) }
        } else {
            let result = self.operand(Operand::Expr(value), Some(ty));
            self.trace(expr, self.tree[expr].origin.span, Event::Returned, result);
            result
        };
        if self.function != Some(target) {
            let (token, unused) = (self.lookup(Key::Return(target)), self.temporary());
            return self.native(intrinsics::leap, &[token, result], unused);
        }
        if let Some(&Enclosure::Finally { kept, .. }) =
            self.enclosures.iter().find(|it| matches!(it, Enclosure::Finally { .. }))
        {
            self.copy(kept, result);
            self.leave_enclosures(0);
            result = kept;
        }
        self.push(Op::Return(result));
    }

    pub(super) fn throw(&mut self, expr: ExprId, exception: ExprId) {
        let exception = self.operand(Operand::Expr(exception), None);
        self.trace(expr, self.tree[expr].origin.span, Event::Thrown, exception);
        self.push(Op::Throw(exception));
    }

    /// Makes the token for `key`, if any lambda jumps by it.
    pub(super) fn token(&mut self, key: Key) -> Option<Register> {
        let token = self.captures.is_captured(key).then(|| self.temporary())?;
        self.push(Op::Token(token));
        self.locals.insert(key, token);
        Some(token)
    }

    /// Catches the jumps by `token` out of the ops since `start`. The result holds the value that they carry.
    pub(super) fn land(&mut self, start: u32, token: Register) -> Register {
        let value = self.temporary();
        self.handle((start, self.pc()), value);
        self.native(intrinsics::land, &[value, token], value);
        value
    }
}
