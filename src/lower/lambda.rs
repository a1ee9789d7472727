//! Lambdas and anonymous functions, which take a label from the call that they are passed to.

use super::Lowering;
use super::build::{LOCAL, made, made_header};
use super::call::NO_ARGUMENT;
use super::function::Typing;
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts, items};

impl Lowering<'_> {
    pub(super) fn lambda(&mut self, node: Node) -> ExprId {
        let (mut parameters, mut has_arrow, mut block) = (None, false, None);
        for child in node.child(FUNCTION_LITERAL).unwrap_or(node).children() {
            match child.kind {
                VALUE_PARAMETER_LIST => parameters = Some(child),
                ARROW => has_arrow = true,
                BLOCK => block = Some(child),
                _ => {}
            }
        }
        let result = self.inferred_type(node.span);
        let mut function = self.unnamed_function(node, FunctionKind::Lambda { has_arrow }, result);
        function.receiver = Some(self.inferred_type(node.span));
        let function = self.within_function(function, |this, id| {
            this.tree[id].parameters = this.parameters(parameters, Typing::Inferred);
            let body = this.lambda_body(id, block, node);
            this.tree[id].body = Some(this.after_destructuring(id, parameters, body));
        });
        self.written(ExprKind::Function { function, is_trailing: false }, node.span)
    }

    /// An empty lambda returns `Unit`.
    fn lambda_body(&mut self, function: FunctionId, block: Option<Node>, lambda: Node) -> ExprId {
        if block.and_then(Node::expression).is_some() {
            return self.body(block, lambda.span);
        }
        let unit = self.unit(lambda.span);
        self.returning_body(function, unit)
    }

    /// The entries of destructured parameters come first, and the body moves into a block of its own.
    fn after_destructuring(&mut self, function: FunctionId, parameters: Option<Node>, body: ExprId) -> ExprId {
        let start = self.pending.len();
        for (node, parameter) in items(parameters, VALUE_PARAMETER).zip(self.tree[function].parameters.ids()) {
            if let Some(entries) = node.child(DESTRUCTURING_DECLARATION) {
                self.declare_entries(entries, self.tree[parameter]);
            }
        }
        if self.pending.len() == start {
            return body;
        }
        let statements = self.tree.add_list(self.pending.drain(start..).chain([body]));
        self.add(ExprKind::Block(statements), made(self.tree[function].header.origin.span, Sugar::Destructuring))
    }

    pub(super) fn anonymous_function(&mut self, node: Node) -> ExprId {
        let parts = Parts::of(node);
        let result = self.result_type(&parts);
        let mut function = self.unnamed_function(node, FunctionKind::Anonymous, result);
        let modifiers = self.modifiers(parts.modifiers);
        function.header.annotations = modifiers.annotations;
        function.header.status.modifiers = modifiers.status.modifiers & Modifiers::SUSPEND;
        let function = self.complete_function(function, &parts, &modifiers);
        self.written(ExprKind::Function { function, is_trailing: false }, node.span)
    }

    fn unnamed_function(&self, node: Node, kind: FunctionKind, result: TypeRefId) -> Function {
        let label = self.own_label(node);
        let function = Function::new(made_header(Name::ANONYMOUS, Origin::written(node.span), LOCAL), kind, result);
        Function { label: label.or(self.callee), is_label_written: label.is_some(), ..function }
    }

    /// `suspend { }` is no call, but a lambda with a modifier.
    pub(super) fn suspend_lambda(&mut self, argument: Node, call: Node) -> ExprId {
        let lambda = self.expression_in(argument, NO_ARGUMENT);
        if let ExprKind::Function { function, .. } = self.tree[lambda].kind {
            self.tree[function].header.status.modifiers |= Modifiers::SUSPEND;
        }
        self.tree[lambda].origin.span = call.span;
        lambda
    }
}
