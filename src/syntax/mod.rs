//! Kotlin text to a lossless concrete syntax tree, shaped exactly like kotlinc's PSI.
//!
//! Tokens keep the text as written, so a line end inside a raw string may be LF, CRLF or CR.

mod kind;

pub use kind::SyntaxKind;
use rowan::GreenNode;

use crate::diagnostic::Diagnostic;
use crate::source::Source;

/// The [`rowan::Language`] of Kotlin trees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kotlin {}

impl rowan::Language for Kotlin {
    type Kind = SyntaxKind;

    fn kind_from_raw(raw: rowan::SyntaxKind) -> SyntaxKind {
        raw.into()
    }

    fn kind_to_raw(kind: SyntaxKind) -> rowan::SyntaxKind {
        kind.into()
    }
}

pub type SyntaxNode = rowan::SyntaxNode<Kotlin>;
pub type SyntaxToken = rowan::SyntaxToken<Kotlin>;
pub type SyntaxElement = rowan::SyntaxElement<Kotlin>;

/// A file's tree and syntax errors. It can be sent between threads.
#[derive(Clone, Debug)]
pub struct Parse {
    /// A `FILE` node whose text is the whole source.
    pub green: GreenNode,
    pub diagnostics: Vec<Diagnostic>,
}

impl Parse {
    pub fn root(&self) -> SyntaxNode {
        SyntaxNode::new_root(self.green.clone())
    }
}

/// Parses any text, valid or not.
pub fn parse(source: &Source) -> Parse {
    let text = rowan::GreenToken::new(SyntaxKind::BAD_CHARACTER.into(), source.text());
    let diagnostics = vec![Diagnostic::unsupported(Default::default(), "parsing")];
    Parse { green: GreenNode::new(SyntaxKind::FILE.into(), [text.into()]), diagnostics }
}
