//! A file: its package, imports, annotations and declarations.

use super::{Container, Lowering};
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::Node;

impl Lowering<'_> {
    pub(super) fn file(&mut self, file: Node) {
        self.tree.name = self.source.file_name().to_owned();
        let package = file.child(PACKAGE_DIRECTIVE).map(|directive| self.path(directive)).unwrap_or_default();
        self.tree.package = package.into_iter().fold(Name::EMPTY, |outer, part| self.store.subpackage(outer, part));
        let mut declarations = Vec::new();
        for child in file.children() {
            match child.kind {
                FILE_ANNOTATION_LIST => self.tree.annotations = self.annotations(child),
                IMPORT_LIST => child.children_of(IMPORT_DIRECTIVE).for_each(|directive| self.import(directive)),
                SCRIPT => declarations.push(self.script(child)),
                _ => declarations.extend(self.declaration(child, Container::File)),
            }
        }
        self.tree.declarations = self.tree.add_list(declarations);
    }

    fn import(&mut self, directive: Node) {
        let (mut is_star, mut alias) = (false, None);
        for child in directive.children() {
            is_star |= child.kind == MUL;
            if child.kind == IMPORT_ALIAS {
                alias = child.child(IDENTIFIER).map(|name| self.name(name));
            }
        }
        self.tree.imports.push(Import { path: self.path(directive), is_star, alias, span: directive.span });
    }

    /// The parts of the dotted name in `node`.
    fn path(&self, node: Node) -> Vec<Name> {
        let mut path = Vec::new();
        for part in node.expressions() {
            match part.kind {
                REFERENCE_EXPRESSION => path.push(self.name(part)),
                _ => path = self.path(part),
            }
        }
        path
    }

    /// A named declaration; `None` for any other node.
    pub(super) fn declaration(&mut self, node: Node, container: Container) -> Option<Declaration> {
        Some(match node.kind {
            CLASS | OBJECT_DECLARATION | TYPEALIAS => Declaration::Class(self.class(node, container)),
            FUN => Declaration::Function(self.named_function(node, container)),
            PROPERTY => Declaration::Variable(self.property(node, container)),
            DESTRUCTURING_DECLARATION => {
                self.report_missing(node.span, "a name: only local values can be destructured");
                return None;
            }
            _ => return None,
        })
    }
}
