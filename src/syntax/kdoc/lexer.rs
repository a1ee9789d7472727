//! Splits a documentation comment, line by line, into tags, links, prose and Markdown code.

use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::lexer::line_end;
use crate::syntax::names::{backticked_end, java_name_end};
use crate::syntax::strings::run_of;

/// Tags whose first word names a declaration.
const TAGS_WITH_SUBJECT: [&str; 6] = ["@param", "@property", "@throws", "@exception", "@see", "@sample"];

/// A link is one piece here, of kind `KDOC_MARKDOWN_LINK`.
pub(super) fn lex(text: &str) -> Vec<(SyntaxKind, &str)> {
    let mut lexer = Lexer {
        text,
        at: 0,
        pieces: Vec::with_capacity(text.len() / 8),
        can_extend: false,
        in_fence: false,
        in_paragraph: false,
    };
    lexer.take(KDOC_START, 3);
    lexer.line_content();
    while lexer.at < text.len() {
        lexer.line();
    }
    lexer.pieces
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    pieces: Vec<(SyntaxKind, &'a str)>,
    /// Whether more text of the same kind joins the last piece.
    can_extend: bool,
    in_fence: bool,
    /// Indented text continues a paragraph; anywhere else it is code.
    in_paragraph: bool,
}

impl Lexer<'_> {
    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn at_line_end(&self) -> bool {
        matches!(self.rest(), [] | [b'\n' | b'\r', ..])
    }

    fn take(&mut self, kind: SyntaxKind, length: usize) {
        if length == 0 {
            return;
        }
        let end = self.at + length;
        match self.pieces.last_mut() {
            Some((last, piece)) if self.can_extend && *last == kind => *piece = &self.text[self.at - piece.len()..end],
            _ => self.pieces.push((kind, &self.text[self.at..end])),
        }
        self.can_extend = matches!(kind, KDOC_TEXT | KDOC_CODE_BLOCK_TEXT | WHITE_SPACE);
        self.at = end;
    }

    fn take_to(&mut self, kind: SyntaxKind, end: usize) {
        self.take(kind, end - self.at);
    }

    /// From one line end to the next.
    fn line(&mut self) {
        self.take(WHITE_SPACE, if self.rest().starts_with(b"\r\n") { 2 } else { 1 });
        self.take(WHITE_SPACE, blanks(self.rest()));
        let stars = run_of(b'*', self.text, self.at);
        let has_margin = stars > 0 && self.rest().get(stars) != Some(&b'/');
        if has_margin {
            self.take(KDOC_LEADING_ASTERISK, stars);
        }
        if self.in_fence {
            self.fenced_line();
        } else if has_margin || self.at_line_end() {
            self.line_content();
        } else {
            self.prose();
        }
    }

    /// What follows the `/**` or a line's leading asterisks.
    fn line_content(&mut self) {
        let indent = &self.rest()[..blanks(self.rest())];
        if !self.in_paragraph && matches!(indent, [_, _, _, _, ..] | [b'\t', ..] | [.., b'\t']) {
            return self.code();
        }
        self.take(KDOC_TEXT, indent.len());
        if self.at_line_end() {
            self.in_paragraph = false;
        } else if self.rest()[0] == b'@'
            && let Some(end) = java_name_end(self.text, self.at + 1)
        {
            self.tag(end);
        }
        self.prose();
    }

    fn tag(&mut self, name_end: usize) {
        let name = &self.text[self.at..name_end];
        self.in_paragraph = true;
        self.take_to(KDOC_TAG_NAME, name_end);
        self.take(WHITE_SPACE, blanks(self.rest()));
        if TAGS_WITH_SUBJECT.iter().any(|tag| tag.eq_ignore_ascii_case(name))
            && let Some(end) = link_end(self.text, self.at).or_else(|| qualified_name_end(self.text, self.at))
        {
            self.take_to(KDOC_MARKDOWN_LINK, end);
            self.take(WHITE_SPACE, blanks(self.rest()));
        }
        // Any other first character of the description is plain text, even a parenthesis or a backtick.
        if let Some(end) = link_end(self.text, self.at) {
            self.take_to(KDOC_MARKDOWN_LINK, end);
        } else if !self.at_line_end() && self.rest()[0] != b'*' {
            self.take_to(KDOC_TEXT, self.text.ceil_char_boundary(self.at + 1));
        }
    }

    fn prose(&mut self) {
        while !self.at_line_end() {
            match self.rest() {
                [b'*', ..] => {
                    self.in_paragraph |= self.stars(KDOC_TEXT);
                    continue;
                }
                rest if starts_with_fence(rest) => {
                    (self.in_fence, self.in_paragraph) = (true, false);
                    return self.take_to(KDOC_TEXT, line_end(self.text, self.at));
                }
                [b'(', ..] => self.take(KDOC_LPAR, 1),
                [b')', ..] => self.take(KDOC_RPAR, 1),
                [b'\\', b'[' | b']', ..] => self.take(KDOC_MARKDOWN_ESCAPED_CHAR, 2),
                // A name in brackets that goes on with `(` or `[` is a web link.
                [b'[', ..] => match link_end(self.text, self.at) {
                    Some(end) if !matches!(self.text.as_bytes().get(end), None | Some(b'(' | b'[')) => {
                        self.take_to(KDOC_MARKDOWN_LINK, end);
                    }
                    _ => self.take(KDOC_TEXT, 1),
                },
                rest => {
                    let length = rest[1..].iter().position(|&byte| IS_MARKUP[usize::from(byte)]);
                    let length = length.map_or(rest.len(), |length| length + 1);
                    let is_blank = blanks(rest) >= length;
                    self.take(KDOC_TEXT, length);
                    if is_blank {
                        continue;
                    }
                }
            }
            self.in_paragraph = true;
        }
    }

    fn fenced_line(&mut self) {
        let indent = blanks(self.rest());
        let content = &self.rest()[indent..];
        let closes =
            starts_with_fence(content) && matches!(content.get(3 + blanks(&content[3..])), Some(b'\n' | b'\r'));
        if !closes {
            return self.code();
        }
        self.in_fence = false;
        self.take(KDOC_TEXT, indent + 3);
        self.can_extend = indent == 0;
        self.take(KDOC_TEXT, blanks(self.rest()));
    }

    fn code(&mut self) {
        while !self.at_line_end() {
            match memchr::memchr3(b'*', b'\n', b'\r', self.rest()) {
                Some(0) => _ = self.stars(KDOC_CODE_BLOCK_TEXT),
                length => self.take(KDOC_CODE_BLOCK_TEXT, length.unwrap_or(self.rest().len())),
            }
        }
    }

    /// Takes a run of asterisks as `kind` and says so, unless it ends this comment or a nested one.
    fn stars(&mut self, kind: SyntaxKind) -> bool {
        let stars = run_of(b'*', self.text, self.at);
        match self.rest()[stars..] {
            [b'/'] => self.take(KDOC_END, stars + 1),
            [b'/', ..] => self.take(KDOC_TEXT, stars + 1),
            _ => {
                self.take(kind, stars);
                return true;
            }
        }
        false
    }
}

/// The bytes at which a run of plain prose stops.
static IS_MARKUP: [bool; 256] = {
    let mut table = [false; 256];
    let mut markup: &[u8] = b"*()[\\`~\n\r";
    while let [byte, rest @ ..] = markup {
        table[*byte as usize] = true;
        markup = rest;
    }
    table
};

fn blanks(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\x0C')).count()
}

fn starts_with_fence(bytes: &[u8]) -> bool {
    bytes.starts_with(b"```") || bytes.starts_with(b"~~~")
}

/// `[a.b]`
fn link_end(text: &str, start: usize) -> Option<usize> {
    let end = text[start..].starts_with('[').then(|| qualified_name_end(text, start + 1))??;
    text[end..].starts_with(']').then_some(end + 1)
}

/// A name may be missing after any dot.
fn qualified_name_end(text: &str, start: usize) -> Option<usize> {
    let name_end =
        |at: usize| if text[at..].starts_with('`') { backticked_end(text, at) } else { java_name_end(text, at) };
    let mut end = name_end(start)?;
    while text[end..].starts_with('.') {
        end = name_end(end + 1).unwrap_or(end + 1);
    }
    Some(end)
}
