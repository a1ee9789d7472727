//! Builds green nodes directly. rowan's own builder hashes every node, which is quadratic on long chains.

use rowan::{GreenNode, GreenToken, NodeOrToken};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::MAX_DEPTH;
use super::SyntaxKind::{self, *};

/// The tree would be deeper than [`MAX_DEPTH`].
pub(super) struct TooDeep;

pub(super) struct GreenBuilder<'a> {
    children: Vec<NodeOrToken<GreenNode, GreenToken>>,
    /// For each open node, where its children start.
    open_nodes: Vec<usize>,
    /// The latest token of each kind, which is the only one for a keyword or an operator.
    latest: Vec<Option<GreenToken>>,
    names: FxHashMap<&'a str, GreenToken>,
    spaces: FxHashMap<&'a str, GreenToken>,
}

impl<'a> GreenBuilder<'a> {
    pub fn new(lexemes: usize) -> Self {
        Self {
            children: Vec::with_capacity(64),
            open_nodes: Vec::with_capacity(64),
            latest: vec![None; KDOC as usize],
            names: FxHashMap::with_capacity_and_hasher((lexemes / 16).min(1024), FxBuildHasher),
            spaces: FxHashMap::default(),
        }
    }

    pub fn token(&mut self, kind: SyntaxKind, text: &'a str) {
        let create = || GreenToken::new(kind.into(), text);
        let token = match kind {
            IDENTIFIER => self.names.entry(text).or_insert_with(create),
            WHITE_SPACE if text != " " => self.spaces.entry(text).or_insert_with(create),
            _ => match &mut self.latest[kind as usize] {
                Some(latest) if kind.has_fixed_text() || latest.text() == text => latest,
                slot => slot.insert(create()),
            },
        };
        self.children.push(token.clone().into());
    }

    pub fn open(&mut self) -> Result<(), TooDeep> {
        self.open_nodes.push(self.children.len());
        if self.open_nodes.len() > MAX_DEPTH { Err(TooDeep) } else { Ok(()) }
    }

    pub fn close(&mut self, kind: SyntaxKind) {
        let first = self.open_nodes.pop().expect("a node is open");
        let node = GreenNode::new(kind.into(), self.children.drain(first..));
        self.children.push(node.into());
    }

    /// Makes the root of everything built.
    pub fn finish(self) -> GreenNode {
        GreenNode::new(FILE.into(), self.children)
    }
}
