//! Finds what deserves colour in Kotlin, in dumps and in outlines. It looks at words, not at grammar.

use std::ops::Range;

use logos::Logos;

use crate::syntax;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    #[token("lval")]
    #[token("lvar")]
    Keyword,
    #[regex(r#""([^"\\\n]|\\[^\n])*""#)]
    #[regex(r"'([^'\\\n]|\\[^\n]|\\u[0-9a-fA-F]{4})'")]
    #[regex(r"[0-9][0-9a-zA-Z_]*(\.[0-9][0-9a-zA-Z_]*)?")]
    Literal,
    /// A type, or the kind of a node.
    #[regex(r"[A-Z][a-zA-Z0-9_]*")]
    Capitalized,
    #[regex(r"[RQFD]\|[^|\n]*\|")]
    #[regex(r"→ [^ \n]+")]
    Resolved,
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_]*#")]
    Unresolved,
    /// A comment or a guide line.
    #[regex(r"//[^\n]*", allow_greedy = true)]
    #[regex(r"[│├└─]+")]
    Faint,
    #[regex(r"[a-z_][a-zA-Z0-9_]*")]
    Name,
}

/// The ranges come in order, and none spans lines.
pub fn highlights(text: &str) -> impl Iterator<Item = (Highlight, Range<usize>)> {
    Highlight::lexer(text).spanned().filter_map(|(highlight, range)| match highlight.ok()? {
        Highlight::Name => syntax::is_reserved_or_modifier(&text[range.clone()]).then_some((Highlight::Keyword, range)),
        highlight => Some((highlight, range)),
    })
}
