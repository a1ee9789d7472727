//! `while` and `do`, and `for` as a `while` over an iterator.

use super::Lowering;
use super::build::made;
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts};

impl Lowering<'_> {
    /// A jump in the condition belongs to this loop only if it is a `do`.
    pub(super) fn while_loop(&mut self, node: Node) -> ExprId {
        let (label, is_do_while) = (self.own_label(node), node.kind == DO_WHILE);

        let outside = (!is_do_while).then(|| self.loop_condition(node));
        self.within_loop(label, is_do_while, Origin::written(node.span), |this| {
            let body = this.body(node.expression_in(BODY), node.span);
            (outside.unwrap_or_else(|| this.loop_condition(node)), body)
        })
    }

    fn loop_condition(&mut self, node: Node) -> ExprId {
        let reason = if node.kind == DO_WHILE { "No condition in do-while loop" } else { "No condition in while loop" };
        let is_nested = self.jumps_in_condition.is_some();
        self.jumps_in_condition.get_or_insert(0);
        let condition = self.required(node.expression_in(CONDITION), node.span, reason);
        self.jumps_in_condition.take_if(|_| !is_nested);
        condition
    }

    pub(super) fn for_loop(&mut self, node: Node) -> ExprId {
        let (label, origin) = (self.own_label(node), made(node.span, Sugar::For));
        let range = self.required(node.expression_in(LOOP_RANGE), node.span, "No range in for loop");
        let at_range = self.tree[range].origin.with(Sugar::For);
        let statements = self.collect(|this| {
            let iterator = this.operator_call(range, (Name::ITERATOR, at_range.span), &[], at_range);
            let iterator = this.declare_temporary(Name::ITERATOR_VARIABLE, iterator, at_range);
            let step = |this: &mut Self, name| {
                let receiver = this.read(iterator, at_range);
                this.operator_call(receiver, (name, at_range.span), &[], at_range)
            };
            let repetition = this.within_loop(label, false, origin, |this| {
                let has_next = step(this, Name::HAS_NEXT);
                let statements = this.collect(|this| {
                    if let Some(variable) = node.child(VALUE_PARAMETER) {
                        let next = step(this, Name::NEXT);
                        this.declare_loop_variable(variable, next);
                    }
                    let body = this.body(node.expression_in(BODY), node.span);
                    this.pending.push(body);
                });
                (has_next, this.add(ExprKind::Block(statements), origin))
            });
            this.pending.push(repetition);
        });
        self.add(ExprKind::Block(statements), origin)
    }

    fn declare_loop_variable(&mut self, node: Node, next: ExprId) {
        let parts = Parts::of(node);
        let modifiers = self.modifiers(parts.modifiers);
        self.forbid_keyword(&parts, "VAL_OR_VAR_ON_LOOP_PARAMETER");
        let (header, ty) = (self.local_header(&parts, &modifiers), self.written_or_inferred_type(&parts));
        let variable =
            self.declare(Variable { initializer: Some(next), ..Variable::new(header, VariableKind::Local, ty) });
        if let Some(entries) = parts.name.filter(|name| name.kind == DESTRUCTURING_DECLARATION) {
            self.declare_entries(entries, variable);
        }
    }

    /// Adds the loop first, so that jumps can point at it. `lower` gives its condition and its body.
    fn within_loop(
        &mut self,
        label: Option<Name>,
        is_do_while: bool,
        origin: Origin,
        lower: impl FnOnce(&mut Self) -> (ExprId, ExprId),
    ) -> ExprId {
        let id = self.add(ExprKind::Unit, origin);
        self.loops.push((id, label));
        let (condition, body) = lower(self);
        self.loops.pop();
        self.tree[id].kind = ExprKind::Loop { label, condition, body, is_do_while };
        id
    }
}
