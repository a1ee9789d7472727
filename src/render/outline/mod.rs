//! One plain tree for every stage. The tree, JSON and SVG formats, filters and diffs are all made from it.

mod declarations;
mod expressions;
mod fir;
mod json;
mod select;
mod svg;
mod syntax;
mod text;

use std::ops::Range;
use std::sync::Arc;

pub use fir::FirKind;
pub use json::SCHEMA_VERSION;
pub use select::{Filter, Place};
use smol_str::SmolStr;

use super::text::Part;
use crate::fir::Sugar;
use crate::source::Span;

/// Nodes in the order of a walk from the top. The first is the file.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    /// A [`FirKind`] or the name of a [`crate::syntax::SyntaxKind`].
    pub kind: &'static str,
    /// A name, an operator or a literal, on one line. It may be empty.
    pub label: SmolStr,
    /// What it is to its parent, such as `receiver`. It may be empty.
    pub role: &'static str,
    /// For an argument of a resolved call, the name of its parameter.
    pub parameter: SmolStr,
    pub span: Span,
    pub ty: Option<Arc<TypeNames>>,
    pub symbol: Option<Arc<Symbol>>,
    pub origin: Sugar,
    pub depth: u32,
    /// The index after its last descendant.
    pub end: u32,
    /// Its part of the compiler's text.
    pub(super) anchor: Anchor,
}

#[derive(Debug)]
pub struct TypeNames {
    /// As a programmer writes it: `List<Int>`.
    pub short: String,
    /// As the compiler prints it: `kotlin/collections/List<kotlin/Int>`. A type that is not resolved has none.
    pub qualified: Option<String>,
}

#[derive(Debug)]
pub struct Symbol {
    /// As the compiler prints it: `kotlin/Int.plus`.
    pub name: String,
    /// It tells overloads apart. A local variable has none.
    pub signature: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Anchor {
    #[default]
    Nowhere,
    /// Counted from 0.
    Lines(Range<u32>),
    Fir(Part),
}

impl Node {
    /// What it stands for, in an outline of FIR.
    pub fn part(&self) -> Option<Part> {
        if let Anchor::Fir(part) = self.anchor { Some(part) } else { None }
    }
}

impl Outline {
    /// The indices of the nodes directly below one.
    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let end = self.nodes[index].end as usize;
        let within = move |child: usize| (child < end).then_some(child);
        std::iter::successors(within(index + 1), move |&child| within(self.nodes[child].end as usize))
    }

    /// A node and its descendants.
    pub fn subtree(&self, index: usize) -> &[Node] {
        &self.nodes[index..self.nodes[index].end as usize]
    }

    /// Adds a node, whose descendants follow until [`Self::close`].
    fn open(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    fn close(&mut self, index: usize) {
        self.nodes[index].end = self.nodes.len() as u32;
    }
}
