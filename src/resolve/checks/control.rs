//! Jumps, the branches of `when`, and `catch`.

use super::{Checker, Frame};
use crate::diagnostic::Diagnostic;
use crate::fir::*;

impl Checker<'_> {
    /// Whether code in a frame runs as a part of the code around that frame.
    pub(super) fn is_inlined(&self, frame: Frame) -> bool {
        match frame {
            Frame::Function { function, .. } => self.tree[function].inlining == Inlining::Inline,
            Frame::Class(class) => self.module.kind_of(class) == Some(ClassKind::AnonymousObject),
            Frame::Loop(_) => true,
        }
    }

    /// The frames between here and the one that is wanted, if there is one.
    fn frames_within(&self, is_wanted: impl Fn(&Frame) -> bool) -> &[Frame] {
        self.frames.iter().rposition(is_wanted).map_or(&[], |index| &self.frames[index + 1..])
    }

    pub(super) fn check_return(&mut self, expr: ExprId, target: Option<FunctionId>) {
        let (tree, span) = (self.tree, self.span(expr));
        let is_target = |frame: &Frame| matches!(*frame, Frame::Function { function, .. } if Some(function) == target);
        let crossed = if target.is_some() { self.frames_within(is_target) } else { &self.frames };
        if !crossed.iter().all(|&frame| self.is_inlined(frame)) {
            let message = "this `return` would leave a function around a lambda that is not inlined";
            let help = "to leave only the lambda, write `return@label`, with the name of the function that takes it";
            return self.report(Diagnostic::error("RETURN_NOT_ALLOWED", span, message).with_help(help));
        }
        let Some(Function { kind, return_type, body, .. }) = target.map(|target| tree[target]) else { return };
        if kind == FunctionKind::Named
            && crossed.is_empty()
            && matches!(tree[return_type].kind, TypeRefKind::Implicit)
            && body.is_some_and(|body| tree[body].origin.sugar != Sugar::None)
        {
            let message = "a function with `=` can use `return` only if its return type is written";
            self.error("RETURN_IN_FUNCTION_WITH_EXPRESSION_BODY_AND_IMPLICIT_TYPE", span, message);
        }
    }

    pub(super) fn check_jump(&mut self, expr: ExprId, target: ExprId) {
        let is_cut_off =
            !self.frames_within(|&frame| frame == Frame::Loop(target)).iter().all(|&it| self.is_inlined(it));
        let message = "this jump would leave a function or a lambda that is not inlined";
        self.error_if(is_cut_off, "BREAK_OR_CONTINUE_JUMPS_ACROSS_FUNCTION_BOUNDARY", self.span(expr), message);
    }

    pub(super) fn check_branches(&mut self, subject: Option<VariableId>, branches: &[Branch]) {
        if let Some(Variable { header, .. }) = subject.map(|subject| self.tree[subject]) {
            let (is_var, message) = (header.status.is(Modifiers::MUTABLE), "the subject of `when` has to be a `val`");
            self.error_if(is_var, "ILLEGAL_DECLARATION_IN_WHEN_SUBJECT", header.name_span, message);
        }
        for (index, branch) in branches.iter().enumerate() {
            match branch.condition {
                Some(condition) => self.check_branch_condition(condition, subject.is_some()),
                None if index + 1 < branches.len() => {
                    self.error("ELSE_MISPLACED_IN_WHEN", self.span(branch.result), "`else` has to be the last branch");
                }
                None => {}
            }
        }
    }

    fn check_branch_condition(&mut self, condition: ExprId, has_subject: bool) {
        let tree = self.tree;
        let Expr { kind, origin: Origin { span, sugar: Sugar::WhenCondition }, .. } = tree[condition] else { return };
        match kind {
            ExprKind::Logic { operator: LogicOperator::Or, .. } if !has_subject => {
                let message = "in a `when` without a subject, join conditions with `||`";
                self.error("COMMA_IN_WHEN_CONDITION_WITHOUT_ARGUMENT", span, message);
            }
            ExprKind::Logic { left, right, .. } => {
                [left, right].into_iter().for_each(|part| self.check_branch_condition(part, has_subject));
            }
            // With parentheses around it, the value is shorter than the condition.
            ExprKind::Equality { right, .. } if self.span(right) == span => {
                let is_test = tree[right].origin.sugar == Sugar::In
                    || matches!(
                        tree[right].kind,
                        ExprKind::Comparison { .. }
                            | ExprKind::Equality { .. }
                            | ExprKind::Logic { .. }
                            | ExprKind::TypeOperation { operator: TypeOperator::Is | TypeOperator::IsNot, .. }
                    );
                let message =
                    "this is not a test: its result is compared with the subject. Drop the subject, or add parentheses";
                self.error_if(is_test, "CONFUSING_BRANCH_CONDITION_ERROR", span, message);
            }
            _ => {}
        }
    }

    pub(super) fn check_catch(&mut self, catch: &Catch) {
        let (m, TypeRef { ty, span, .. }) = (self.module, self.tree[self.tree[catch.parameter].ty]);
        match m[ty].kind {
            TypeKind::Parameter(parameter) if !m[parameter].is_reified => {
                self.error(
                    "TYPE_PARAMETER_IN_CATCH_CLAUSE",
                    span,
                    "a type parameter is erased, so it cannot be caught",
                );
            }
            TypeKind::Class(class) if !m.is_subtype(ty, Type::THROWABLE) && self.has_known_ancestors(class) => {
                self.error("THROWABLE_TYPE_MISMATCH", span, format!("`{}` is not a `Throwable`", m.readable(ty)));
            }
            _ => {}
        }
    }
}
