//! Conditions, compiled as jumps.

use super::{Compiler, Label, Operand};
use crate::eval::code::{Binary, Op, Register, Test};
use crate::eval::value::Tag;
use crate::fir::*;

impl Compiler<'_, '_> {
    /// Jumps to `target` if the condition comes out as `wanted`, and otherwise goes on.
    pub(super) fn branch(&mut self, condition: ExprId, wanted: bool, target: Label) {
        self.at(condition, |this| {
            this.scoped(|this| {
                if this.is_traced(condition) || this.test(condition, wanted, target).is_none() {
                    let condition = this.operand(Operand::Expr(condition), Some(Type::BOOLEAN));
                    this.push(Op::JumpIf { condition, is: wanted, target: target.0 });
                }
            })
        });
    }

    pub(super) fn condition_value(&mut self, condition: ExprId, to: Register) {
        let (is_false, end) = (self.label(), self.label());
        if self.test(condition, false, is_false).is_none() {
            self.refuse("this condition");
        }
        self.load(true.into(), to);
        self.jump(end);
        self.bind(is_false);
        self.load(false.into(), to);
        self.bind(end);
    }

    pub(super) fn negate(&mut self, from: Register, to: Register) {
        let yes = self.constant(true);
        self.push(Op::Xor(Binary { to, a: yes, b: from }));
    }

    /// Gives `None`, and no code, for a condition that is no more than a value.
    fn test(&mut self, condition: ExprId, wanted: bool, target: Label) -> Option<()> {
        match self.tree[condition].kind {
            ExprKind::Literal(Literal::Boolean(value)) if value == wanted => self.jump(target),
            ExprKind::Literal(Literal::Boolean(_)) => {}
            ExprKind::Logic { operator, left, right } => {
                let (decisive, past) = (operator == LogicOperator::Or, self.label());
                self.branch(left, decisive, if decisive == wanted { target } else { past });
                self.branch(right, wanted, target);
                self.bind(past);
            }
            ExprKind::Equality { operator, left, right } => self.equality(operator, left, right, wanted, target),
            ExprKind::Comparison { operator, call } => self.comparison(operator, call, wanted, target),
            ExprKind::Call(_) if self.is_range_test(condition) => self.range_test(condition, wanted, target)?,
            ExprKind::Call(Call { callee: Access { name: Name::NOT, .. }, .. }) => {
                let resolution =
                    self.resolution(condition).filter(|it| self.module[it.callable].owner == Some(ClassId::BOOLEAN))?;
                self.branch(resolution.dispatch_receiver?, !wanted, target);
            }
            _ => return None,
        }
        Some(())
    }

    fn equality(&mut self, operator: EqualityOperator, left: ExprId, right: ExprId, wanted: bool, target: Label) {
        let is = wanted == matches!(operator, EqualityOperator::Equal | EqualityOperator::Identical);
        let is_identity = matches!(operator, EqualityOperator::Identical | EqualityOperator::NotIdentical);
        let is_null = |expr: ExprId| matches!(self.tree[expr].kind, ExprKind::Literal(Literal::Null));
        if is_null(left) || is_null(right) {
            let value = self.operand(Operand::Expr(if is_null(left) { right } else { left }), None);
            return self.jump_if_tag(value, Tag::Null, is, target);
        }
        let types =
            [left, right].map(|expr| self.tree[expr].ty).map(|ty| if is_identity { self.settled(ty) } else { ty });
        let are_unboxed = types.iter().all(|&ty| self.unboxed(ty).is_some());
        let expected = |ty| if are_unboxed { Some(ty) } else { is_identity.then_some(Type::NULLABLE_ANY) };
        let mut a = self.operand_before(left, expected(types[0]), &[right]);
        let mut b = self.operand(Operand::Expr(right), expected(types[1]));
        let [left, right] = types.map(|ty| self.scalar_of(ty));
        let are_numbers = left.zip(right).filter(|_| are_unboxed || !is_identity);
        let to = self.temporary();
        match are_numbers {
            Some((left, right)) if left.is_floating() || right.is_floating() => {
                if are_unboxed {
                    (a, b) = (self.promoted(a, left, right), self.promoted(b, right, left));
                }
                self.push(Op::EqualDouble(Binary { to, a, b }));
            }
            _ if are_unboxed && is_identity && self.is_measuring() => self.push(Op::Equals(Binary { to, a, b })),
            _ if are_unboxed => {
                let test = Test { a, b, target: target.0 };
                return self.push(if is { Op::JumpIfSame(test) } else { Op::JumpIfDifferent(test) });
            }
            _ if is_identity => self.push(Op::Identical(Binary { to, a, b })),
            _ => self.push(Op::Equals(Binary { to, a, b })),
        }
        if is_identity {
            self.note_check(to);
        }
        self.push(Op::JumpIf { condition: to, is, target: target.0 });
    }

    /// The scalar that a value of this type is, if it is not null.
    fn scalar_of(&self, ty: Type) -> Option<Tag> {
        self.module.class_bounds(ty).iter().find_map(|&bound| Tag::of_scalar(self.module.class_of(bound)?))
    }

    /// An integer that meets a floating number becomes one.
    pub(super) fn promoted(&mut self, from: Register, own: Tag, other: Tag) -> Register {
        if own.is_floating() || !other.is_floating() {
            return from;
        }
        let to = self.temporary();
        self.push(Op::Convert { to, from, tag: other });
        to
    }

    fn comparison(&mut self, operator: ComparisonOperator, call: ExprId, wanted: bool, target: Label) {
        let (mut a, mut b, is_floating) = match self.call_of(call).and_then(|call| self.scalar_operands(&call)) {
            Some([(a, left), (b, right)]) => (
                self.promoted(a, left, right),
                self.promoted(b, right, left),
                left.is_floating() || right.is_floating(),
            ),
            None => (self.operand(Operand::Expr(call), None), self.constant(0), false),
        };
        if matches!(operator, ComparisonOperator::Greater | ComparisonOperator::GreaterOrEqual) {
            (a, b) = (b, a);
        }
        let is_strict = matches!(operator, ComparisonOperator::Less | ComparisonOperator::Greater);
        if is_floating {
            let operands = Binary { to: self.temporary(), a, b };
            self.push(if is_strict { Op::LessDouble(operands) } else { Op::LessOrEqualDouble(operands) });
            self.push(Op::JumpIf { condition: operands.to, is: wanted, target: target.0 });
        } else {
            self.jump_if_ordered(a, b, is_strict, wanted, target);
        }
    }

    /// Jumps if `a < b`, or `a <= b`, comes out as `wanted`.
    pub(super) fn jump_if_ordered(&mut self, a: Register, b: Register, is_strict: bool, wanted: bool, target: Label) {
        let test = if wanted { Test { a, b, target: target.0 } } else { Test { a: b, b: a, target: target.0 } };
        self.push(if is_strict == wanted { Op::JumpIfLess(test) } else { Op::JumpIfLessOrEqual(test) });
    }
}
