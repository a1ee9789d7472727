//! The dispatch over expressions and statements, with blocks, labels and annotations.

use super::build::made;
use super::{Container, Lowering};
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::Node;

impl Lowering<'_> {
    /// Lowers a node that must have a value. `reason` is what the compiler's error node says here if it has none.
    pub(super) fn expression(&mut self, node: Node, reason: &str) -> ExprId {
        if node.kind == REFERENCE_EXPRESSION {
            return self.access(None, node, node.span);
        }
        let id = self.statement(node);
        let sugar = self.tree[id].origin.sugar;
        if self.is_only_statement(id) || sugar == Sugar::IndexedAssignment {
            self.report_statement_as_value(id, node.span);
            return self.error_node(reason, node.span);
        }
        if sugar == Sugar::For && node.kind != PARENTHESIZED {
            self.report_statement_as_value(id, node.span);
        }
        id
    }

    #[cold]
    fn report_statement_as_value(&mut self, statement: ExprId, span: Span) {
        match self.tree[statement].kind {
            ExprKind::Declaration(Declaration::Function(function)) => {
                let name_span = self.tree[function].header.name_span;
                self.report(
                    "ANONYMOUS_FUNCTION_WITH_NAME",
                    name_span,
                    "a function that is used as a value has no name",
                );
            }
            ExprKind::Assignment { .. } => {
                self.report("ASSIGNMENT_IN_EXPRESSION_CONTEXT", span, "an assignment has no value; `==` compares")
            }
            _ => self.report("EXPRESSION_EXPECTED", span, "this is a statement, and a value is needed here"),
        }
    }

    /// Whether FIR has no way to use this as a value.
    pub(super) fn is_only_statement(&self, id: ExprId) -> bool {
        matches!(
            self.tree[id].kind,
            ExprKind::Assignment { .. }
                | ExprKind::AugmentedAssignment { .. }
                | ExprKind::Loop { .. }
                | ExprKind::Declaration(_)
        )
    }

    /// Lowers an operand that a syntax error inside `parent` may have left out.
    #[inline]
    pub(super) fn required(&mut self, node: Option<Node>, parent: Span, reason: &str) -> ExprId {
        match node {
            Some(node) => self.expression(node, reason),
            None => self.missing_expression(parent),
        }
    }

    pub(super) fn expression_in(&mut self, parent: Node, reason: &str) -> ExprId {
        self.required(parent.expression(), parent.span, reason)
    }

    pub(super) fn statement_in(&mut self, parent: Node) -> ExprId {
        match parent.expression() {
            Some(node) => self.statement(node),
            None => self.missing_expression(parent.span),
        }
    }

    pub(super) fn statement(&mut self, node: Node) -> ExprId {
        match node.kind {
            REFERENCE_EXPRESSION => self.access(None, node, node.span),
            CALL_EXPRESSION => self.call(None, node, node.span),
            DOT_QUALIFIED_EXPRESSION | SAFE_ACCESS_EXPRESSION => self.qualified(node),
            ARRAY_ACCESS_EXPRESSION => self.index(node),
            CALLABLE_REFERENCE_EXPRESSION => self.callable_reference(node),
            CLASS_LITERAL_EXPRESSION => self.class_literal(node),
            THIS_EXPRESSION | SUPER_EXPRESSION => self.this_or_super(node),
            NULL | BOOLEAN_CONSTANT | INTEGER_CONSTANT | FLOAT_CONSTANT | CHARACTER_CONSTANT => self.literal(node),
            STRING_TEMPLATE => self.template(node),
            COLLECTION_LITERAL_EXPRESSION => self.collection_literal(node),
            BINARY_EXPRESSION => self.binary(node),
            BINARY_WITH_TYPE | IS_EXPRESSION => self.type_operation(node),
            PREFIX_EXPRESSION | POSTFIX_EXPRESSION => self.unary(node),
            PARENTHESIZED => self.expression_in(node, "Empty parentheses"),
            LABELED_EXPRESSION => self.labelled(node),
            ANNOTATED_EXPRESSION => self.annotated(node),
            BLOCK => self.block(node),
            IF => self.if_else(node),
            WHEN => self.when(node),
            TRY => self.try_catch(node),
            FOR => self.for_loop(node),
            WHILE | DO_WHILE => self.while_loop(node),
            BREAK | CONTINUE => self.jump(node),
            RETURN => self.return_from(node),
            THROW => self.throw(node),
            LAMBDA_EXPRESSION => self.lambda(node),
            OBJECT_LITERAL => self.object_literal(node),
            FUN if !node.has(IDENTIFIER) => self.anonymous_function(node),
            _ => self.local_declaration(node),
        }
    }

    fn local_declaration(&mut self, node: Node) -> ExprId {
        if node.kind == DESTRUCTURING_DECLARATION {
            let statements = self.collect(|this| this.destructuring_declaration(node));
            return self.add(ExprKind::Block(statements), made(node.span, Sugar::Destructuring));
        }
        match self.declaration(node, Container::Block) {
            Some(declaration) => self.written(ExprKind::Declaration(declaration), node.span),
            None => self.missing_expression(node.span),
        }
    }

    /// A statement that became a block is spliced in, unless it is a `for` or has annotations.
    fn block(&mut self, node: Node) -> ExprId {
        let statements = self.collect(|this| {
            for child in node.expressions() {
                let statement = this.statement(child);
                match this.tree[statement] {
                    Expr { kind: ExprKind::Block(inner), origin, .. }
                        if origin.sugar != Sugar::For && !this.tree.expression_annotations.contains_key(&statement) =>
                    {
                        this.pending.extend_from_slice(&this.tree[inner]);
                    }
                    _ => this.pending.push(statement),
                }
            }
        });
        self.written(ExprKind::Block(statements), node.span)
    }

    /// A branch or a body as a block, whether or not it has braces.
    pub(super) fn body(&mut self, node: Option<Node>, parent: Span) -> ExprId {
        let Some(node) = node else { return self.block_of(&[], made(Span::empty(parent.end), Sugar::ImplicitBlock)) };
        let statement = self.statement(node);
        if node.kind == BLOCK || (node.kind == ANNOTATED_EXPRESSION && node.has(BLOCK)) {
            return statement;
        }
        self.implicit_block(statement, node.span)
    }

    pub(super) fn implicit_block(&mut self, statement: ExprId, span: Span) -> ExprId {
        self.block_of(&[statement], made(span, Sugar::ImplicitBlock))
    }

    pub(super) fn label_in(&self, node: Node) -> Option<Name> {
        Some(self.name(node.child(LABEL_QUALIFIER)?.child(LABEL)?.child(IDENTIFIER)?))
    }

    fn labelled(&mut self, node: Node) -> ExprId {
        if node.has(LABELED_EXPRESSION) {
            self.report("MULTIPLE_LABELS_ARE_FORBIDDEN", node.span, "a statement can have only one label");
            return self.error_node("Multiple labels per statement are forbidden", node.span);
        }
        self.label = self.label_in(node).map(|label| (label, node.unwrapped().span));
        self.statement_in(node)
    }

    fn annotated(&mut self, node: Node) -> ExprId {
        let statement = self.statement_in(node);
        let annotations = self.annotations(node);
        self.annotate(statement, annotations);
        statement
    }

    fn collection_literal(&mut self, node: Node) -> ExprId {
        let elements = self.collect_each(node.expressions(), |this, element| {
            this.expression(element, "Incorrect collection literal argument")
        });
        self.written(ExprKind::ArrayLiteral(elements), node.span)
    }

    fn this_or_super(&mut self, node: Node) -> ExprId {
        let label = self.label_in(node);
        if node.kind == THIS_EXPRESSION {
            return self.written(ExprKind::This { label, target: None }, node.span);
        }
        let ty = match node.child(TYPE_REFERENCE) {
            Some(ty) => self.type_ref(ty),
            None => self.inferred_type(node.span),
        };
        self.written(ExprKind::Super { label, ty, receiver: None }, node.span)
    }
}
