//! The operators that are not calls: `?.`, `?:`, `!!`, `&&`, `||`, `is` and `as`.

use std::mem;

use super::{Expect, Expected};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::flow::{Flow, Outcome};
use crate::resolve::type_refs::Classifier;

impl Resolver<'_> {
    pub(super) fn resolve_safe_call(&mut self, receiver: ExprId, selector: ExprId, expect: Expect) -> Type {
        self.resolve_expr(receiver, Expect::Anything);
        self.fix_for_receiver(receiver);
        let skipped = self.body.flow.clone();
        self.assume(receiver, Outcome::NotNull);
        self.resolve_expr(selector, expect.as_value());
        self.join_into_flow(skipped);
        let is_update = self[selector].kind.is_statement() || self[selector].origin.sugar == Sugar::AugmentedAssignment;
        if is_update { Type::UNIT } else { self.module.with_nullability(self.ty(selector), true) }
    }

    pub(super) fn resolve_not_null(&mut self, expr: ExprId, operand: ExprId, expect: Expect) {
        self.resolve_expr(operand, Expect::Argument);
        self.join_branches(expr, Some(operand), &[], expect.as_value());
        self.assume(operand, Outcome::NotNull);
    }

    pub(super) fn resolve_elvis(&mut self, expr: ExprId, left: ExprId, right: ExprId, expect: Expect) {
        let m = self.module;
        let (for_left, for_right) = match expect {
            Expect::Type(expected) => {
                (Expect::Type(Expected { ty: m.marked_nullable(expected.ty, true), ..expected }), expect)
            }
            _ => (Expect::Argument, expect),
        };
        self.resolve_expr(left, for_left.for_branch());
        let if_present = self.flow_if(left, Outcome::NotNull);
        self.assume(left, Outcome::Null);
        self.resolve_expr(right, for_right.for_branch());
        self.join_into_flow(if_present);
        self.join_branches(expr, Some(left), &[right], expect.as_value());
        // A flexible type on the left must not bring back the null that the right side rules out.
        let (result, fallback) = (self.ty(expr), self.ty(right));
        if m.is_flexible(result) && !m.contains(result, Contents::VARIABLE) && !m.can_be_null(fallback) {
            self[expr].ty = m.definitely_not_null(result);
        }
    }

    pub(super) fn resolve_type_operation(
        &mut self,
        operator: TypeOperator,
        operand: ExprId,
        written: TypeRefId,
    ) -> Type {
        let m = self.module;
        let takes_hint = operator == TypeOperator::As
            && matches!(self[operand].kind, ExprKind::Call(_))
            && !self.lacks_type_arguments(written);
        let expect = if takes_hint { Expect::Cast(self.resolve_type(written)) } else { Expect::Anything };
        self.resolve_expr(operand, expect);
        let ty = self.resolve_type_of_operand(written, Some(self.ty(operand)));
        match operator {
            TypeOperator::Is | TypeOperator::IsNot => Type::BOOLEAN,
            TypeOperator::SafeAs => m.marked_nullable(ty, true),
            TypeOperator::As => {
                self.assume_type(operand, ty);
                ty
            }
        }
    }

    /// Whether a type may need the type of the operand to be complete.
    fn lacks_type_arguments(&mut self, written: TypeRefId) -> bool {
        let TypeRefKind::Named(segments) = self[written].kind else { return false };
        match self[segments] {
            [TypeSegment { name, arguments }] if arguments.is_empty() => {
                matches!(self.find_classifier(name, self[written].span), Some(Classifier::Class(class)) if !self.module.type_parameters_of(class).is_empty())
            }
            ref all => all.iter().all(|segment| segment.arguments.is_empty()),
        }
    }

    /// Resolves a Boolean expression. Gives the flow if it is true and the flow if it is false.
    pub(super) fn resolve_condition(&mut self, expr: ExprId) -> (Flow, Flow) {
        match self[expr].kind {
            ExprKind::Logic { operator, left, right } => {
                self[expr].ty = Type::BOOLEAN;
                let in_order = |(if_true, if_false)| {
                    if operator == LogicOperator::And { (if_true, if_false) } else { (if_false, if_true) }
                };
                let (goes_on, stops) = in_order(self.resolve_condition(left));
                self.body.flow = goes_on;
                let (ends, also_stops) = in_order(self.resolve_condition(right));
                in_order((ends, self.join_flows([stops, also_stops])))
            }
            ExprKind::Call(Call {
                callee: Access { name: Name::NOT, receiver: Some(operand), .. },
                form: CallForm::Operator,
                ..
            }) if matches!(self[operand].kind, ExprKind::Logic { .. }) => {
                let (if_true, if_false) = self.resolve_condition(operand);
                self.resolve_call(expr, Expect::Anything);
                (if_false, if_true)
            }
            _ => {
                self.resolve_as(expr, Type::BOOLEAN, "CONDITION_TYPE_MISMATCH");
                let if_true = self.flow_if(expr, Outcome::True);
                self.assume(expr, Outcome::False);
                (if_true, mem::take(&mut self.body.flow))
            }
        }
    }
}
