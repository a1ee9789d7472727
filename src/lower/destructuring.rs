//! `val (a, b) = c`: a temporary, and a `componentN` call for each entry.

use super::Lowering;
use super::build::made;
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts};

impl Lowering<'_> {
    /// Adds the declarations to `pending`.
    pub(super) fn destructuring_declaration(&mut self, node: Node) {
        let parts = Parts::of(node);
        let annotations = self.modifiers(parts.modifiers).annotations;
        let reason = "Initializer required for destructuring declaration";
        let value = self.value_of(&parts, reason).unwrap_or_else(|| {
            let message = "a destructuring declaration needs a value";
            self.report("INITIALIZER_REQUIRED_FOR_DESTRUCTURING_DECLARATION", node.span, message);
            self.error_node(reason, node.span)
        });
        let mut container = self.temporary(Name::DESTRUCT, value, made(node.span, Sugar::Destructuring));
        container.header.annotations = annotations;
        let container = self.declare(container);
        self.declare_entries(node, container);
    }

    /// Adds a declaration for each entry to `pending`.
    pub(super) fn declare_entries(&mut self, declaration: Node, container: VariableId) {
        let (is_mutable, is_positional) = (declaration.has(VAR_KEYWORD), declaration.has(LBRACKET));
        if is_positional
            || declaration
                .children_of(DESTRUCTURING_DECLARATION_ENTRY)
                .any(|it| it.has(VAL_KEYWORD) || it.has(VAR_KEYWORD))
        {
            let message = "this form of destructuring is experimental in Kotlin 2.3 and off by default";
            self.report("UNSUPPORTED_FEATURE", declaration.span, message);
        }
        for (index, entry) in declaration.children_of(DESTRUCTURING_DECLARATION_ENTRY).enumerate() {
            let parts = Parts::of(entry);
            let modifiers = self.modifiers(parts.modifiers);
            let mut header = self.local_header(&parts, &modifiers);
            header.status.modifiers.set(Modifiers::MUTABLE, is_mutable || parts.is_mutable());
            let origin = made(entry.span, Sugar::Destructuring);
            let whole = self.read(container, origin);
            // `(val a, val b = c)` takes properties by name.
            let value = match parts.value.or(parts.name).filter(|_| parts.keyword.is_some() && !is_positional) {
                Some(name) => self.add(ExprKind::Access(Access::new(Some(whole), self.name(name), name.span)), origin),
                None => self.operator_call(whole, (self.component_name(index), entry.span), &[], origin),
            };
            let ty = self.written_or_inferred_type(&parts);
            self.declare(Variable { initializer: Some(value), ..Variable::new(header, VariableKind::Local, ty) });
        }
    }

    pub(super) fn component_name(&self, index: usize) -> Name {
        self.store.name(&format!("component{}", index + 1))
    }
}
