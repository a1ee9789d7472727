//! `break`, `continue`, `return` and `throw`, each bound to what it leaves.

use super::Lowering;
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::Node;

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
        self.written(ExprKind::Jump { is_break: node.kind == BREAK, target }, node.span)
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
            (None, Some(label)) => {
                let message = format!("no function around this has the label `{}`", self.store.text(label));
                self.report("UNRESOLVED_LABEL", node.child(LABEL_QUALIFIER).unwrap_or(node).span, message);
            }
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
