//! Builds green nodes directly. rowan's own builder hashes every node, which is quadratic on long chains.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::ptr;

use rowan::{GreenNode, GreenToken, NodeOrToken};
use rustc_hash::FxBuildHasher;

use super::MAX_DEPTH;
use super::SyntaxKind::{self, *};

const SLOTS: usize = 2048;
/// Longer text seldom comes again.
const MAX_SHARED_BYTES: usize = 32;

/// The tree would be deeper than [`MAX_DEPTH`].
pub(super) struct TooDeep;

/// What was built last in each slot. Green trees have no positions, so equal parts can be one allocation.
struct Recent {
    fixed: [Option<GreenToken>; KDOC as usize],
    tokens: [Option<GreenToken>; SLOTS],
    /// Nodes with one child, which are half of all.
    nodes: [Option<GreenNode>; SLOTS],
}

thread_local! {
    /// Files repeat each other's names, so it is kept from one to the next.
    static RECENT: Cell<Option<Box<Recent>>> = const { Cell::new(None) };
}

pub(super) struct GreenBuilder {
    children: Vec<NodeOrToken<GreenNode, GreenToken>>,
    /// For each open node, where its children start.
    open_nodes: Vec<usize>,
    recent: Box<Recent>,
}

impl GreenBuilder {
    pub fn new() -> Self {
        let empty =
            || Box::new(Recent { fixed: [const { None }; _], tokens: [const { None }; _], nodes: [const { None }; _] });
        Self {
            children: Vec::with_capacity(64),
            open_nodes: Vec::with_capacity(64),
            recent: RECENT.take().unwrap_or_else(empty),
        }
    }

    /// For a keyword, an operator or a single space, whose text follows from its kind.
    #[inline]
    pub fn fixed_token<'a>(&mut self, kind: SyntaxKind, text: impl FnOnce() -> &'a str) {
        let token = self.recent.fixed[kind as usize].get_or_insert_with(|| GreenToken::new(kind.into(), text()));
        self.children.push(token.clone().into());
    }

    pub fn token(&mut self, kind: SyntaxKind, text: &str) {
        let create = || GreenToken::new(kind.into(), text);
        let token = if text.len() <= MAX_SHARED_BYTES {
            match &mut self.recent.tokens[FxBuildHasher.hash_one(text.as_bytes()) as usize % SLOTS] {
                Some(token) if token.kind() == kind.into() && token.text() == text => token.clone(),
                slot => slot.insert(create()).clone(),
            }
        } else {
            create()
        };
        self.children.push(token.into());
    }

    pub fn open(&mut self) -> Result<(), TooDeep> {
        self.open_nodes.push(self.children.len());
        if self.open_nodes.len() > MAX_DEPTH { Err(TooDeep) } else { Ok(()) }
    }

    pub fn close(&mut self, kind: SyntaxKind) {
        let first = self.open_nodes.pop().expect("a node is open");
        match &mut self.children[first..] {
            [only] if usize::from(only.text_len()) <= MAX_SHARED_BYTES => {
                let child = address(match &*only {
                    NodeOrToken::Node(node) => NodeOrToken::Node(node),
                    NodeOrToken::Token(token) => NodeOrToken::Token(token),
                });
                *only = match &mut self.recent.nodes[FxBuildHasher.hash_one((child, kind)) as usize % SLOTS] {
                    Some(node) if node.kind() == kind.into() && node.children().next().map(address) == Some(child) => {
                        node.clone()
                    }
                    slot => slot.insert(GreenNode::new(kind.into(), [only.clone()])).clone(),
                }
                .into();
            }
            _ => {
                let node = GreenNode::new(kind.into(), self.children.drain(first..));
                self.children.push(node.into());
            }
        }
    }

    /// Makes the root of everything built.
    pub fn finish(self) -> GreenNode {
        RECENT.set(Some(self.recent));
        GreenNode::new(FILE.into(), self.children)
    }
}

fn address(element: NodeOrToken<&rowan::GreenNodeData, &rowan::GreenTokenData>) -> usize {
    match element {
        NodeOrToken::Node(node) => ptr::from_ref(node).addr(),
        NodeOrToken::Token(token) => ptr::from_ref(token).addr(),
    }
}
