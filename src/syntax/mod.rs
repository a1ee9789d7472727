//! Kotlin text to a lossless concrete syntax tree, shaped exactly like kotlinc's PSI.
//!
//! Tokens keep the text as written, so a line end inside a raw string may be LF, CRLF or CR.

mod dump;
mod errors;
mod grammar;
mod green;
mod kdoc;
mod kind;
mod lexer;
mod names;
mod parser;
mod precedence;
mod strings;
mod tree;
mod trivia;
pub mod view;

pub(crate) use dump::push_escaped;
pub use dump::{dump_cst, dump_tokens};
pub use errors::SYNTAX;
pub use kind::SyntaxKind;
pub(crate) use names::{is_plain_name, is_reserved_or_modifier};
pub use precedence::{Level, PRECEDENCE_TABLE, PREFIX_OPERATORS, Precedence, continues_after_line_end};
use rowan::{GreenNode, GreenToken};

use crate::diagnostic::{Diagnostic, Severity};
use crate::source::{Source, Span};

/// The most text that one file may hold.
pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// The deepest that a tree may be. Each operator or call of a chain counts as a level, and so does each bracket.
pub const MAX_DEPTH: usize = 10_000;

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

    /// Whether the file is past a limit, so that the tree says nothing about it.
    pub fn is_refused(&self) -> bool {
        self.diagnostics.first().is_some_and(|first| first.severity == Severity::Limit)
    }
}

/// A limit that a file is past.
#[derive(Clone, Copy)]
enum Excess {
    Size,
    Depth,
    Ambiguity,
}

/// Parses any text, valid or not. A file past a limit gets one diagnostic and a tree of one token.
///
/// Building, walking and dropping a tree all recurse: see [`STACK_SIZE`](crate::workers::STACK_SIZE).
pub fn parse(source: &Source) -> Parse {
    parse_within_limits(source).unwrap_or_else(|(excess, offset)| {
        let message = match excess {
            Excess::Size => format!("the file is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20),
            Excess::Depth => format!("the code nests deeper than the limit of {MAX_DEPTH} levels"),
            Excess::Ambiguity => "the code needs more looking ahead than the limit for a file of its size".to_owned(),
        };
        let text = GreenToken::new(SyntaxKind::BAD_CHARACTER.into(), source.text());
        let green = GreenNode::new(SyntaxKind::FILE.into(), [text.into()]);
        Parse { green, diagnostics: vec![Diagnostic::limit(Span::empty(offset), message)] }
    })
}

fn parse_within_limits(source: &Source) -> Result<Parse, (Excess, u32)> {
    let text = source.text();
    if text.len() > MAX_SOURCE_BYTES {
        return Err((Excess::Size, 0));
    }
    let mut lexemes = lexer::lex(text);
    let mut parser = parser::Parser::new(&mut lexemes)?;
    if source.is_script() {
        grammar::script(&mut parser)
    } else {
        grammar::file(&mut parser)
    }
    let parser::Parser { tokens, nodes, errors, excess, .. } = parser;

    let describer = errors::Describer { text, lexemes: &lexemes, tokens: &tokens };
    if let Some((excess, token)) = excess {
        return Err((excess, describer.span(token).start));
    }
    let green = tree::build(text, &lexemes, &tokens, &nodes).map_err(|offset| (Excess::Depth, offset))?;
    Ok(Parse { green, diagnostics: describer.diagnostics(&errors, source.is_script()) })
}
