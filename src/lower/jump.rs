//! `break`, `continue`, `return` and `throw`, each bound to what it leaves.

use super::Lowering;
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::Node;

/// A dump repeats a loop's condition at each jump, so jumps inside conditions can make it grow exponentially.
pub const MAX_JUMPS_IN_CONDITION: usize = 8;

impl Lowering<'_> {
    pub(super) fn jump(&mut self, node: Node) -> ExprId {
        let label = self.label_in(node);
        let target = self.loops.iter().rfind(|(_, own)| label.is_none() || *own == label).map(|&(target, _)| target);
        match (target, label) {
            (Some(_), _) => {}
            (None, Some(label)) if !self.loops.is_empty() => {
                let message = format!("no loop around this has the label `{}`", self.store.text(label));
                self.report("NOT_A_LOOP_LABEL", node.span, message);
            }
            _ => self.report(
                "BREAK_OR_CONTINUE_OUTSIDE_A_LOOP",
                node.span,
                "`break` and `continue` work only inside a loop",
            ),
        }
        self.count_jump(node.span);
        self.written(ExprKind::Jump { is_break: node.kind == BREAK, target }, node.span)
    }

    fn count_jump(&mut self, span: Span) {
        let Some(jumps) = &mut self.jumps_in_condition else { return };
        *jumps += 1;
        if *jumps == MAX_JUMPS_IN_CONDITION + 1 {
            let message =
                format!("the condition of a loop holds more than the limit of {MAX_JUMPS_IN_CONDITION} jumps");
            self.diagnostics.push(Diagnostic::limit(span, message));
        }
    }

    /// Without a label, `return` passes through lambdas.
    pub(super) fn return_from(&mut self, node: Node) -> ExprId {
        let written_label = self.label_in(node);
        let target = self.functions.iter().copied().rfind(|&function| {
            let Function { kind, label, header, .. } = &self.tree[function];
            match written_label {
                Some(_) => written_label == label.or((*kind == FunctionKind::Named).then_some(header.name)),
                None => !matches!(kind, FunctionKind::Lambda { .. }),
            }
        });
        match (target, written_label) {
            (Some(_), _) => {}
            (None, Some(_)) if self.loops.iter().any(|&(_, label)| label == written_label) => {
                self.report("NOT_A_FUNCTION_LABEL", node.span, "this label names a loop, which `break` leaves");
            }
            (None, Some(label)) => {
                let message = format!("no function around this has the label `{}`", self.store.text(label));
                self.report("UNRESOLVED_LABEL", node.child(LABEL_QUALIFIER).unwrap_or(node).span, message);
            }
            // A lambda in a script may return from it, if resolution finds that the lambda is inlined.
            (None, None) if self.source.is_script() && !self.functions.is_empty() => {}
            (None, None) => self.report("RETURN_NOT_ALLOWED", node.span, "there is no function here to return from"),
        }
        let label = written_label.or_else(|| self.tree[target?].label);
        let value = match node.expression() {
            Some(value) => self.expression(value, "Incorrect return expression"),
            None => self.unit(node.span),
        };
        self.written(ExprKind::Return { label, target, value }, node.span)
    }

    pub(super) fn throw(&mut self, node: Node) -> ExprId {
        let exception = self.expression_in(node, "Nothing to throw");
        self.written(ExprKind::Throw(exception), node.span)
    }
}
