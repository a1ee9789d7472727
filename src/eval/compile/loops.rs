//! Loops, and the ranges that need no object.

use super::captures::Key;
use super::control::Enclosure;
use super::{Compiler, Label, Operand};
use crate::eval::code::{Binary, Link, Member, Op, Register, Role, Target};
use crate::eval::natives::intrinsics;
use crate::eval::value::Tag;
use crate::fir::*;

/// `a..b`, `a until b`, `a downTo b` or `x.indices`, perhaps with a `step`.
#[derive(Clone, Copy)]
struct Progression {
    bounds: Bounds,
    is_inclusive: bool,
    is_descending: bool,
    step: Option<ExprId>,
    tag: Tag,
}

#[derive(Clone, Copy)]
enum Bounds {
    Between(ExprId, ExprId),
    Indices(ExprId),
}

impl Compiler<'_, '_> {
    pub(super) fn while_loop(&mut self, expr: ExprId) {
        let ExprKind::Loop { condition, body, is_do_while, .. } = self.tree[expr].kind else { return };
        let (token, start, end) = (self.token(Key::Loop(expr)), self.pc(), self.label());
        if !is_do_while {
            self.branch(condition, false, end);
        }
        // The condition of a `do` sees the variables of its body.
        let statements = if let ExprKind::Block(list) = self.tree[body].kind { &self.tree[list] } else { &[body][..] };
        self.loop_body(expr, statements, token, end, is_do_while.then_some(condition));
        self.push(Op::Repeat(start));
        self.bind(end);
    }

    fn loop_body(
        &mut self,
        expr: ExprId,
        statements: &[ExprId],
        token: Option<Register>,
        end: Label,
        condition: Option<ExprId>,
    ) {
        let (start, next) = (self.pc(), self.label());
        self.enclosures.push(Enclosure::Loop { expr, next, end });
        statements.iter().for_each(|&statement| self.emit(statement, None));
        if let Some(token) = token {
            self.jump(next);
            let is_break = self.land(start, token);
            self.push(Op::JumpIf { condition: is_break, is: true, target: end.0 });
        }
        self.bind(next);
        condition.into_iter().for_each(|condition| self.branch(condition, false, end));
        self.enclosures.pop();
    }

    /// Gives `None`, and no code, unless the statements are what a `for` is lowered to.
    pub(super) fn for_loop(&mut self, statements: List<ExprId>) -> Option<()> {
        let tree = self.tree;
        let declared = |statement: ExprId| match tree[statement].kind {
            ExprKind::Declaration(Declaration::Variable(variable)) => Some((variable, tree[variable].initializer?)),
            _ => None,
        };
        let &[setup, expr] = &tree[statements] else { return None };
        let ExprKind::Loop { condition: has_next, body, .. } = tree[expr].kind else { return None };
        let ExprKind::Block(body) = tree[body].kind else { return None };
        let (&first, body) = tree[body].split_first()?;
        let ((iterator, source), (variable, next)) = (declared(setup)?, declared(first)?);
        let range = self.resolution(source)?.dispatch_receiver.and_then(|range| self.progression(range));
        let (token, end, element) = (self.token(Key::Loop(expr)), self.label(), self.temporary());
        let again = if let Some(range) = range {
            self.start_counting(range, element, end);
            Op::Count { counter: element, target: self.pc() }
        } else if let Some(indexed) =
            self.indexed_source(source).filter(|_| !self.needs_coercion(next, tree[tree[variable].ty].ty))
        {
            let (a, index, last, step) = (self.temporary(), self.constant(0), self.temporary(), self.constant(1));
            self.emit(indexed, Some(a));
            self.push(Op::Length { to: last, from: a });
            self.jump_if_ordered(index, last, true, false, end);
            self.push(Op::SubtractInt(Binary { to: last, a: last, b: step }));
            let target = self.pc();
            self.push(Op::GetElement(Binary { to: element, a, b: index }));
            Op::Count { counter: index, target }
        } else {
            self.declare_variable(iterator);
            let (start, has_element) = (self.pc(), self.label());
            let ty = tree[tree[variable].ty].ty;
            if !self.needs_coercion(next, ty) {
                let iterator = self.lookup(Key::Variable(iterator));
                self.push(Op::Advance { to: element, iterator, target: has_element.0 });
            }
            self.branch(has_next, false, end);
            self.emit_as(next, ty, element);
            self.bind(has_element);
            Op::Repeat(start)
        };
        self.locals.insert(Key::Variable(variable), element);
        self.trace_assignment(first, tree[variable].header.name_span, tree[variable].header.name, element);
        self.loop_body(expr, body, token, end, None);
        self.push(again);
        self.bind(end);
        Some(())
    }

    /// The array or the string that a call of the library's `iterator` goes through.
    fn indexed_source(&self, call: ExprId) -> Option<ExprId> {
        let resolution =
            self.resolution(call).filter(|it| self.machine.source_of(self.module.original(it.callable)).is_none())?;
        let source = resolution.dispatch_receiver.or(resolution.extension_receiver)?;
        (self.class_of(source) == ClassId::STRING || self.machine.is_array(self.class_of(source))).then_some(source)
    }

    fn progression(&self, expr: ExprId) -> Option<Progression> {
        let (m, resolution) = (self.module, self.resolution(expr)?);
        let symbol = &m[resolution.callable];
        let tag = match self.machine.simple_name(self.class_of(expr)) {
            _ if self.machine.source_of(m.original(resolution.callable)).is_some() => return None,
            "IntRange" | "IntProgression" => Tag::Int,
            "LongRange" | "LongProgression" => Tag::Long,
            "CharRange" | "CharProgression" => Tag::Char,
            _ => return None,
        };
        let receiver = resolution.extension_receiver.or(resolution.dispatch_receiver)?;
        let argument = self.tree[expr].kind.arguments().and_then(|arguments| self.tree[arguments].first().copied());
        let up = |bounds, is_inclusive| Progression { bounds, is_inclusive, is_descending: false, step: None, tag };
        match (m.text(symbol.name), argument) {
            ("rangeTo", Some(end)) => Some(up(Bounds::Between(receiver, end), true)),
            ("until" | "rangeUntil", Some(end)) => Some(up(Bounds::Between(receiver, end), false)),
            ("downTo", Some(end)) => {
                Some(Progression { is_descending: true, ..up(Bounds::Between(receiver, end), true) })
            }
            ("indices", None) => Some(up(Bounds::Indices(receiver), false)),
            ("step", Some(_)) => {
                self.progression(receiver).filter(|it| it.step.is_none()).map(|it| Progression { step: argument, ..it })
            }
            _ => None,
        }
    }

    fn bounds(&mut self, range: Progression, first: Register, last: Register) {
        match range.bounds {
            Bounds::Between(start, end) => {
                for (bound, to) in [(start, first), (end, last)] {
                    self.emit_as(bound, self.module.class_type(self.class_of(bound), &[]), to);
                }
                self.push(Op::Convert { to: first, from: first, tag: range.tag });
            }
            Bounds::Indices(indexed) => {
                let (m, class) = (self.module, self.class_of(indexed));
                self.load(0.into(), first);
                self.emit(indexed, Some(last));
                let is_text = m.supertype_as(self.tree[indexed].ty, ClassId::CHAR_SEQUENCE).is_some();
                let (owner, size) =
                    if is_text { ("kotlin/CharSequence", "length") } else { ("kotlin/collections/Collection", "size") };
                if class == ClassId::STRING || self.machine.is_array(class) {
                    self.push(Op::Length { to: last, from: last });
                } else {
                    let callable = m.class_members(m.class_named(owner), m.name(size))[0];
                    self.call_with(
                        &[last],
                        Link::Virtual(Member { callable, role: Role::Use }),
                        Target::Unlinked,
                        last,
                    );
                }
            }
        }
    }

    /// Fills `counter`, which is the last register taken, and two more as [`Op::Count`] needs them.
    fn start_counting(&mut self, range: Progression, counter: Register, end: Label) {
        let (last, step) = (self.temporary(), self.temporary());
        self.bounds(range, counter, last);
        let direction = if range.is_descending { -1 } else { 1 };
        self.scoped(|this| {
            match range.step {
                Some(expr) => {
                    this.emit(expr, Some(step));
                    let direction = this.constant(direction);
                    this.native(intrinsics::signed_step, &[step, direction], step);
                }
                None => this.load(direction.into(), step),
            }
            let (low, high) = if range.is_descending { (last, counter) } else { (counter, last) };
            this.jump_if_ordered(low, high, !range.is_inclusive, false, end);
            if !range.is_inclusive {
                let one = this.constant(1);
                this.push(Op::SubtractLong(Binary { to: last, a: last, b: one }));
            }
            if range.step.is_some() {
                this.native(intrinsics::last_of_progression, &[counter, last, step], last);
            }
        });
    }

    fn range_test_parts(&self, expr: ExprId) -> Option<(Progression, ExprId)> {
        let ExprKind::Call(Call { callee: Access { name: Name::CONTAINS, .. }, arguments, .. }) = self.tree[expr].kind
        else {
            return None;
        };
        let range = self.progression(self.resolution(expr)?.dispatch_receiver?)?;
        let element = *self.tree[arguments].first()?;
        (self.unboxed(self.tree[element].ty) == Some(range.tag)).then_some((range, element))
    }

    pub(super) fn is_range_test(&self, expr: ExprId) -> bool {
        self.range_test_parts(expr).is_some()
    }

    pub(super) fn range_test(&mut self, expr: ExprId, wanted: bool, target: Label) -> Option<()> {
        let (range, element) = self.range_test_parts(expr)?;
        let (first, last, past) = (self.temporary(), self.temporary(), self.label());
        self.bounds(range, first, last);
        let element = self.operand(Operand::Expr(element), None);
        self.jump_if_ordered(first, element, false, false, if wanted { past } else { target });
        self.jump_if_ordered(element, last, !range.is_inclusive, wanted, target);
        self.bind(past);
        Some(())
    }
}
