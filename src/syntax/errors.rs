//! Syntax errors. They are recorded without text, since a failed attempt throws its errors away.

use super::SyntaxKind::{self, *};
use super::lexer::Lexeme;
use super::parser::Token;
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// kotlinc's name for every syntax error.
pub const SYNTAX: &str = "SYNTAX";

/// A file with more errors than this is most likely not Kotlin.
const MAX_ERRORS: usize = 100;

pub(super) struct SyntaxError {
    pub token: usize,
    pub complaint: Complaint,
}

pub(super) enum Complaint {
    /// Something should have come before the token.
    Missing(&'static str),
    MissingToken(SyntaxKind),
    Unclosed {
        closing: SyntaxKind,
        opening: usize,
    },
    /// The token stands where something else should.
    Unexpected(&'static str),
    /// The tokens up to `last` are understood but not allowed.
    Invalid {
        message: &'static str,
        last: usize,
    },
}

/// Turns token indices back into places and words.
pub(super) struct Describer<'a> {
    pub text: &'a str,
    pub lexemes: &'a [Lexeme],
    pub tokens: &'a [Token],
}

impl Describer<'_> {
    /// The first [`MAX_ERRORS`] errors, in the order of the text.
    pub fn diagnostics(&self, errors: &[SyntaxError], is_script: bool) -> Vec<Diagnostic> {
        let described = errors.iter().take(MAX_ERRORS).map(|error| self.diagnostic(error));
        let mut diagnostics: Vec<_> = described.chain(self.unclosed_comment(is_script)).collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        if errors.len() > MAX_ERRORS
            && let Some(last) = diagnostics.last_mut()
        {
            last.help = Some(format!("{} more syntax errors are not shown", errors.len() - MAX_ERRORS));
        }
        diagnostics
    }

    fn diagnostic(&self, error: &SyntaxError) -> Diagnostic {
        let at = error.token;
        match error.complaint {
            Complaint::Missing(what) => self.expected(what, at, self.gap(at)),
            Complaint::MissingToken(kind) => self.expected(spelling(kind), at, self.gap(at)),
            Complaint::Unclosed { closing, opening } => {
                self.expected(spelling(closing), at, self.gap(at)).with_label(self.span(opening), "opened here")
            }
            Complaint::Unexpected(what) => self.expected(what, at, self.span(at)),
            Complaint::Invalid { message, last } => {
                Diagnostic::error(SYNTAX, self.span(at).cover(self.span(last)), message)
            }
        }
    }

    /// kotlinc accepts an unclosed comment in a script, and one that ends with the `*/` of a nested comment.
    fn unclosed_comment(&self, is_script: bool) -> Option<Diagnostic> {
        let [.., last, _end] = self.lexemes else { return None };
        (matches!(last.kind, BLOCK_COMMENT | KDOC) && !is_script && !self.text.ends_with("*/")).then(|| {
            Diagnostic::error(SYNTAX, Span::new(last.start, last.start + 2), "this comment is never closed")
                .with_help("block comments nest, so each `/*` inside one needs its own `*/`")
        })
    }

    pub fn span(&self, token: usize) -> Span {
        let index = self.tokens[token].lexeme as usize;
        let start = self.lexemes[index].start;
        Span::new(start, self.lexemes.get(index + 1).map_or(start, |next| next.start))
    }

    /// Something missing at the end of a line is shown there, not on the next line.
    fn gap(&self, before: usize) -> Span {
        if self.tokens[before].starts_line && before > 0 {
            Span::empty(self.span(before - 1).end)
        } else {
            self.span(before)
        }
    }

    fn expected(&self, what: &str, token: usize, span: Span) -> Diagnostic {
        const LONGEST_QUOTE: usize = 40;
        let text = &self.text[self.span(token).range()];
        let found = match self.tokens[token].kind {
            EOF => "the end of the file".to_owned(),
            DANGLING_NEWLINE => "the end of the line".to_owned(),
            OPEN_QUOTE | INTERPOLATION_PREFIX => "a string".to_owned(),
            BAD_CHARACTER if !text.starts_with(|c: char| c.is_ascii_graphic()) => {
                format!("the character U+{:04X}", text.chars().next().map_or(0, u32::from))
            }
            _ => format!("`{}`", &text[..text.floor_char_boundary(LONGEST_QUOTE)]),
        };
        Diagnostic::error(SYNTAX, span, format!("expected {what}, found {found}"))
    }
}

fn spelling(kind: SyntaxKind) -> &'static str {
    match kind {
        IDENTIFIER => "a name",
        LPAR => "`(`",
        RPAR => "`)`",
        LBRACKET => "`[`",
        RBRACKET => "`]`",
        LBRACE => "`{`",
        RBRACE | LONG_TEMPLATE_ENTRY_END => "`}`",
        GT => "`>`",
        COLON => "`:`",
        DOT => "`.`",
        EQ => "`=`",
        ARROW => "`->`",
        CLOSING_QUOTE => "a closing quote",
        IN_KEYWORD => "`in`",
        VAL_KEYWORD => "`val`",
        WHILE_KEYWORD => "`while`",
        other => other.name(),
    }
}
