//! Scripts: each statement becomes an `init` block, and a last expression becomes the property `$$result`.

use super::build::{LOCAL, made, made_header};
use super::{Container, Lowering};
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::Node;

const TEMPLATE: &str = "kotlin/script/templates/standard/ScriptTemplateWithArgs";

impl Lowering<'_> {
    pub(super) fn script(&mut self, script: Node) -> Declaration {
        let (store, origin) = (self.store, made(script.span, Sugar::Script));
        let receiver = self.known_type(store.class_type(store.class_named(TEMPLATE), &[]), script.span);
        let strings = self.known_type(store.class_type(ClassId::ARRAY, &[Type::STRING.into()]), script.span);
        let args = self.tree.add(Variable::new(made_header(Name::ARGS, origin, LOCAL), VariableKind::Local, strings));
        let parameters = self.tree.add_list([args]);

        let mut declarations = Vec::new();
        let children = script.child(BLOCK).into_iter().flat_map(Node::children);
        let mut children =
            children.filter(|child| child.kind == SCRIPT_INITIALIZER || child.is_expression()).peekable();
        while let Some(child) = children.next() {
            match child.kind {
                SCRIPT_INITIALIZER => declarations.push(self.script_statement(child, children.peek().is_none())),
                DESTRUCTURING_DECLARATION => self.script_destructuring(child, &mut declarations),
                _ => declarations.extend(self.declaration(child, Container::File)),
            }
        }
        let declarations = self.tree.add_list(declarations);
        Declaration::Script(self.tree.add(Script { origin, receiver, parameters, declarations }))
    }

    fn script_statement(&mut self, node: Node, is_last: bool) -> Declaration {
        let origin = made(node.span, Sugar::Script);
        let statement = self.statement_in(node);
        if !is_last || self.is_only_statement(statement) {
            return Declaration::Initializer(self.block_of(&[statement], origin));
        }
        let result = self.temporary(self.store.name("$$result"), statement, origin);
        // These nodes have a type from the start.
        self.tree[result.ty].ty = match self.tree[statement].kind {
            ExprKind::Template(_) => Type::STRING,
            ExprKind::Equality { .. } | ExprKind::Comparison { .. } => Type::BOOLEAN,
            ExprKind::Throw(_) | ExprKind::Return { .. } | ExprKind::Jump { .. } => Type::NOTHING,
            _ => Type::UNKNOWN,
        };
        let result = self.tree.add(result);
        self.make_script_property(result)
    }

    /// The container stays local, and the entries become properties.
    fn script_destructuring(&mut self, node: Node, declarations: &mut Vec<Declaration>) {
        let statements = self.collect(|this| this.destructuring_declaration(node));
        for (index, statement) in statements.ids().enumerate() {
            if let ExprKind::Declaration(container @ Declaration::Variable(entry)) =
                self.tree[self.tree[statement]].kind
            {
                declarations.push(if index == 0 { container } else { self.make_script_property(entry) });
            }
        }
    }

    fn make_script_property(&mut self, id: VariableId) -> Declaration {
        let variable = &mut self.tree[id];
        variable.kind = VariableKind::Property;
        variable.header.status = Status::public_final(variable.header.status.modifiers);
        self.add_default_accessors(id, List::EMPTY, Modifiers::empty());
        Declaration::Variable(id)
    }
}
