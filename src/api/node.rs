//! Nodes of FIR, and the ways to walk them.

use super::File;
use crate::diagnostic::Diagnostic;
use crate::fir::Declaration;
use crate::render::outline::{self, FirKind, Outline};
use crate::render::text::{self, Part};
use crate::source::Span;
use crate::workers::with_deep_stack;

/// Is shown each node, from the top down.
pub trait Visitor {
    /// Says whether to visit the children too.
    fn enter(&mut self, node: Node) -> bool;

    /// Follows the children of each node that was entered with `true`.
    fn leave(&mut self, _node: Node) {}
}

/// A check of one function at a time, like the compiler's `FirFunctionChecker`. See [`File::check`].
pub trait FunctionChecker {
    fn check(&mut self, function: Node, reports: &mut Vec<Diagnostic>);
}

/// A node of FIR, with the facts that `dump --format json` gives.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    file: File<'a>,
    outline: &'a Outline,
    index: usize,
}

impl<'a> Node<'a> {
    pub(super) fn root(file: File<'a>, outline: &'a Outline) -> Self {
        Self { file, outline, index: 0 }
    }

    pub fn kind(self) -> FirKind {
        self.facts().kind.parse().expect("an outline of FIR has only kinds of FIR")
    }

    /// A name, an operator or a literal. It may be empty.
    pub fn label(self) -> &'a str {
        &self.facts().label
    }

    /// What it is to its parent, such as `receiver`. It may be empty.
    pub fn role(self) -> &'static str {
        self.facts().role
    }

    pub fn file(self) -> File<'a> {
        self.file
    }

    /// The source text that it was made from.
    pub fn span(self) -> Span {
        self.facts().span
    }

    /// The desugaring that made it, such as `if`; `none` if it stands as written.
    pub fn origin(self) -> &'static str {
        self.facts().origin.into()
    }

    /// Its type as a programmer writes it: `List<Int>`.
    pub fn type_name(self) -> Option<&'a str> {
        Some(&self.facts().ty.as_ref()?.short)
    }

    /// Its resolved type as the compiler prints it: `kotlin/collections/List<kotlin/Int>`.
    pub fn qualified_type_name(self) -> Option<&'a str> {
        self.facts().ty.as_ref()?.qualified.as_deref()
    }

    /// What it resolved to, as the compiler prints it: `kotlin/Int.plus`.
    pub fn symbol(self) -> Option<&'a str> {
        Some(&self.facts().symbol.as_ref()?.name)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.outline.children(self.index).map(move |index| Self { index, ..self })
    }

    /// Itself and every node below it, from the top down.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.end()).map(move |index| Self { index, ..self })
    }

    pub fn accept(self, visitor: &mut impl Visitor) {
        let (mut entered, mut index) = (Vec::new(), self.index);
        while index < self.end() {
            let node = Self { index, ..self };
            if visitor.enter(node) {
                entered.push(node);
                index += 1;
            } else {
                index = node.end();
            }
            while let Some(finished) = entered.pop_if(|open| open.end() <= index) {
                visitor.leave(finished);
            }
        }
    }

    /// Its part of the compiler's text.
    pub fn dump(self) -> String {
        self.render(self.facts().part().as_slice())
    }

    /// The compiler's text for the body of a function, a constructor or an accessor.
    pub fn dump_body(self) -> Option<String> {
        let Part::Declaration(Declaration::Function(function)) = self.facts().part()? else { return None };
        Some(self.render(&[Part::Expr(self.file.fir().0[function].body?)]))
    }

    /// As `dump --format tree` shows it.
    pub fn outline(self) -> String {
        with_deep_stack(|| self.outline.tree(&[self.index]).text)
    }

    fn render(self, parts: &[Part]) -> String {
        let (tree, store) = self.file.fir();
        with_deep_stack(|| text::listing(tree, store, parts).text)
    }

    fn end(self) -> usize {
        self.facts().end as usize
    }

    fn facts(self) -> &'a outline::Node {
        &self.outline.nodes[self.index]
    }
}
