//! `when`, `try`, `?:` and `!!`, which are inferred as if they were calls of generic functions.

use smallvec::SmallVec;

use super::{Argument, OpenCall};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::body::Expect;
use crate::resolve::types::Approximation;

impl Resolver<'_> {
    /// Like `fun <K> f(vararg branches: K): K`. `not_null` is one more operand, taken as `K?`.
    pub(in crate::resolve) fn join_branches(
        &mut self,
        expr: ExprId,
        not_null: Option<ExprId>,
        branches: &[ExprId],
        expect: Expect,
    ) {
        let m = self.module;
        let operands = || not_null.iter().chain(branches).copied();
        let is_open = |operand| self.ty(operand) == Type::UNKNOWN || m.contains(self.ty(operand), Contents::VARIABLE);
        let mut call = OpenCall::new(expr, None, self.body.infer.system.next_variable());
        if !operands().any(is_open) {
            let types: SmallVec<[Type; 4]> = not_null
                .map(|operand| m.definitely_not_null(m.with_nullability(self.ty(operand), false)))
                .into_iter()
                .chain(branches.iter().map(|&branch| self.ty(branch)))
                .collect();
            let has_literals = types.iter().any(|&ty| m.contains(ty, Contents::INTEGER_LITERAL));
            self[expr].ty = self.join_closed(&call, &types, if has_literals { expect.as_value() } else { expect });
            if has_literals && (expect.completes() || !m.contains(self.ty(expr), Contents::INTEGER_LITERAL)) {
                self.settle_branches(expr, expect.ty());
            }
            return;
        }
        let variable = self.body.infer.system.add_variable(m, None);
        call.variables.end += 1;
        call.result = if branches.is_empty() { m.definitely_not_null(variable) } else { variable };
        for operand in operands() {
            let expected = m.marked_nullable(variable, Some(operand) == not_null);

            call.arguments.push(Argument { expr: operand, parameter: 0, expected, converts_to: None });
            if let Err(flaw) = self.constrain_argument(operand, expected, &mut call.waiting) {
                self.report_argument_flaw(flaw, "ARGUMENT_TYPE_MISMATCH");
            }
        }
        self.resolve_references_now(&call.waiting);
        self.complete(call, expect);
    }

    /// With no variables in play, the result needs no constraint system.
    fn join_closed(&self, call: &OpenCall, types: &[Type], expect: Expect) -> Type {
        let m = self.module;
        match expect {
            Expect::Statement => {
                if types.iter().all(|&ty| m.is_nothing(ty)) {
                    Type::NOTHING
                } else {
                    Type::UNIT
                }
            }
            Expect::Type(expected)
                if expected.completes
                    && expected.is_exact
                    && self.is_inferred_as_expected(call, expected.ty)
                    && types.iter().all(|&ty| m.is_subtype(ty, expected.ty)) =>
            {
                expected.ty
            }
            _ => {
                let mut captured: SmallVec<[Type; 4]> = types.iter().map(|&ty| m.capture(ty, false)).collect();
                captured.sort_by_key(|&ty| m.contains(ty, Contents::INTEGER_LITERAL));
                let joined = m.common_supertype(&captured);
                let joined = if matches!(m.head(joined), TypeKind::IntegerLiteral(_)) {
                    joined
                } else {
                    m.approximate_up(joined, Approximation::Bound)
                };
                expect
                    .ty()
                    .filter(|&expected| {
                        !m.is_subtype(joined, expected) && types.iter().all(|&ty| m.is_subtype(ty, expected))
                    })
                    .unwrap_or(joined)
            }
        }
    }

    /// Gives the literals among the branches the type of the whole, choosing that first if it is still open.
    pub(super) fn settle_branches(&mut self, expr: ExprId, expected: Option<Type>) {
        let m = self.module;
        if let TypeKind::IntegerLiteral(types) = m.head(self.ty(expr)) {
            let chosen = m.integer_type(types, expected);
            self[expr].ty = m.map_bounds(self.ty(expr), |bound| m.marked_nullable(chosen, m[bound].nullable));
        }
        let mut branches = SmallVec::<[ExprId; 4]>::new();
        self.file.tree.for_each_child(expr, |child| branches.push(child));
        for branch in branches {
            if m.contains(self.ty(branch), Contents::INTEGER_LITERAL) {
                self.settle(branch, Some(self.ty(expr)));
            }
        }
    }

    /// Completes a lambda, a reference or an open call that turns out to be no argument.
    pub(in crate::resolve) fn complete_alone(&mut self, expr: ExprId, expected: Option<Type>) {
        let value = self.innermost_value(expr);
        let mut call = OpenCall::new(expr, None, self.body.infer.system.next_variable());
        let checked = match self[value].kind {
            ExprKind::Function { function, .. } if self.ty(value) == Type::UNKNOWN => {
                self[function].inlining = Inlining::NoInline;
                self.constrain_lambda(value, expected, &mut call.waiting)
            }
            _ => self.constrain_argument(expr, expected.unwrap_or(Type::NULLABLE_ANY), &mut call.waiting),
        };
        // A mismatch shows in the type that comes out, and whoever expected another reports it.
        checked.ok();
        self.resolve_references_now(&call.waiting);
        call.arguments.push(Argument {
            expr,
            parameter: 0,
            expected: expected.unwrap_or(Type::NULLABLE_ANY),
            converts_to: None,
        });
        self.complete(call, Expect::Anything);
    }

    /// Completes whatever is still open in an expression that was resolved as an argument.
    pub(in crate::resolve) fn complete_alone_as(&mut self, expr: ExprId, expect: Expect) {
        match self.open_call_in(expr) {
            Some(call) => {
                let call = self.body.infer.calls[call as usize].clone();
                self.body.infer.open_calls.remove(&call.expr);
                self.complete(call, expect);
                self.settle(expr, expect.ty());
            }
            None if self.ty(expr) == Type::UNKNOWN => self.complete_alone(expr, None),
            None => self.settle(expr, None),
        }
    }
}
