//! Text to a flat list of lexemes. logos reads code; `strings` reads the inside of string templates.
//!
//! `?.`, `?:` and `!!` stay two lexemes each, because only the parser knows when they are one operator.

use logos::Logos;

use super::SyntaxKind::{self, *};
use super::names::{identifier_end, name_tail_end};
use super::strings::{self, Template};

#[derive(Clone, Copy, Debug)]
pub(super) struct Lexeme {
    pub kind: SyntaxKind,
    /// Set on white space that holds a line end.
    pub breaks_line: bool,
    pub start: u32,
}

/// Where the list of lexemes grows. Each one ends where the next starts.
pub(super) struct Lexemes(Vec<Lexeme>);

impl Lexemes {
    pub fn push(&mut self, kind: SyntaxKind, start: usize) {
        self.0.push(Lexeme { kind, breaks_line: false, start: start as u32 });
    }
}

#[derive(Logos, Clone, Copy)]
enum Piece {
    #[regex(r"[ \t\f]+", |_| WHITE_SPACE)]
    #[regex(r"([0-9][0-9_]*|0[xX][0-9a-fA-F_]*|0[bB][0-9_]*)[uU]?[lL]?", |_| INTEGER_LITERAL)]
    #[regex(r"([0-9][0-9_]*)?\.[0-9][0-9_]*([eE][+-]?[0-9_]*)?[fF]?", |_| FLOAT_LITERAL)]
    #[regex(r"[0-9][0-9_]*([eE][+-]?[0-9_]*[fF]?|[fF])", |_| FLOAT_LITERAL)]
    #[regex(r"'([^\\'\r\n]|\\[^\r\n])*['\\]?", |_| CHARACTER_LITERAL)]
    #[token("[", |_| LBRACKET)]
    #[token("]", |_| RBRACKET)]
    #[token("(", |_| LPAR)]
    #[token(")", |_| RPAR)]
    #[token(".", |_| DOT)]
    #[token("..", |_| RANGE)]
    #[token("..<", |_| RANGE_UNTIL)]
    #[token("...", |_| RESERVED)]
    #[token("+", |_| PLUS)]
    #[token("++", |_| PLUSPLUS)]
    #[token("+=", |_| PLUSEQ)]
    #[token("-", |_| MINUS)]
    #[token("--", |_| MINUSMINUS)]
    #[token("-=", |_| MINUSEQ)]
    #[token("->", |_| ARROW)]
    #[token("*", |_| MUL)]
    #[token("*=", |_| MULTEQ)]
    #[token("/", |_| DIV)]
    #[token("/=", |_| DIVEQ)]
    #[token("%", |_| PERC)]
    #[token("%=", |_| PERCEQ)]
    #[token("<", |_| LT)]
    #[token("<=", |_| LTEQ)]
    #[token(">", |_| GT)]
    #[token(">=", |_| GTEQ)]
    #[token("=", |_| EQ)]
    #[token("==", |_| EQEQ)]
    #[token("===", |_| EQEQEQ)]
    #[token("=>", |_| DOUBLE_ARROW)]
    #[token("!=", |_| EXCLEQ)]
    #[token("!==", |_| EXCLEQEQEQ)]
    #[token("&", |_| AND)]
    #[token("&&", |_| ANDAND)]
    #[token("||", |_| OROR)]
    #[token("?", |_| QUEST)]
    #[token(":", |_| COLON)]
    #[token("::", |_| COLONCOLON)]
    #[token(";", |_| SEMICOLON)]
    #[token(";;", |_| DOUBLE_SEMICOLON)]
    #[token(",", |_| COMMA)]
    #[token("#", |_| HASH)]
    #[token("@", |_| AT)]
    Complete(SyntaxKind),
    #[regex(r"[ \t\f]*[\r\n][ \t\f\r\n]*")]
    LineEnds,
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[token("!")]
    Bang,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("//")]
    LineComment,
    #[token("/*")]
    BlockComment,
    #[token("\"")]
    Quote,
    #[regex(r"\$+")]
    Dollars,
}

/// Splits all of `text`. The last lexeme is an empty `EOF`, and soft keywords have their keyword kinds.
pub(super) fn lex(text: &str) -> Vec<Lexeme> {
    let mut out = Lexemes(Vec::with_capacity(text.len() / 4 + 4));
    let mut templates: Vec<Template> = Vec::new();
    let mut lexer = Piece::lexer(text);
    lexer.bump(lex_file_start(text, &mut out));
    while let Some(piece) = lexer.next() {
        let std::ops::Range { start, end } = lexer.span();
        let (kind, true_end) = match piece {
            Ok(Piece::Complete(kind)) => {
                out.push(kind, start);
                continue;
            }
            Ok(Piece::LineEnds) => {
                out.0.push(Lexeme { kind: WHITE_SPACE, breaks_line: true, start: start as u32 });
                continue;
            }
            Ok(Piece::Word) => word(text, start, end),
            Ok(Piece::Bang) => negated_keyword(text, end),
            Ok(Piece::LineComment) => (EOL_COMMENT, line_end(text, end)),
            Ok(Piece::BlockComment) => block_comment(text, start),
            Ok(Piece::OpenBrace) => {
                if let Some(template) = templates.last_mut() {
                    template.open_braces += 1;
                }
                (LBRACE, end)
            }
            Ok(Piece::CloseBrace) => {
                if let Some(template) = templates.pop_if(|template| template.open_braces == 0) {
                    out.push(LONG_TEMPLATE_ENTRY_END, start);
                    lexer.bump(strings::resume(text, end, template, &mut templates, &mut out) - end);
                    continue;
                }
                if let Some(template) = templates.last_mut() {
                    template.open_braces -= 1;
                }
                (RBRACE, end)
            }
            Ok(Piece::Dollars) if !text[end..].starts_with('"') => match identifier_end(text, end) {
                Some(name_end) if end == start + 1 => (FIELD_IDENTIFIER, name_end),
                _ => (BAD_CHARACTER, end),
            },
            Ok(Piece::Quote | Piece::Dollars) => {
                lexer.bump(strings::open(text, start, &mut templates, &mut out) - end);
                continue;
            }
            Err(()) => identifier_end(text, start).map_or((BAD_CHARACTER, end), |name_end| (IDENTIFIER, name_end)),
        };
        out.push(kind, start);
        lexer.bump(true_end - end);
    }
    out.push(EOF, text.len());
    out.0
}

/// A byte order mark and a shebang line, which count only here. Gives the offset after them.
fn lex_file_start(text: &str, out: &mut Lexemes) -> usize {
    let start = text.len() - text.strip_prefix('\u{FEFF}').unwrap_or(text).len();
    if start > 0 {
        out.push(BYTE_ORDER_MARK, 0);
    }
    let end = line_end(text, start);
    // kotlinc rejects a shebang that has no line end.
    if !text[start..].starts_with("#!") || end == text.len() {
        return start;
    }
    out.push(SHEBANG_COMMENT, start);
    end
}

/// Finishes a name whose ASCII start is `start..ascii_end`.
fn word(text: &str, start: usize, ascii_end: usize) -> (SyntaxKind, usize) {
    let next = text.as_bytes().get(ascii_end).copied().unwrap_or(0);
    let end = if next.is_ascii() { ascii_end } else { name_tail_end(text, ascii_end) };
    match SyntaxKind::keyword(&text.as_bytes()[start..end]) {
        Some(AS_KEYWORD) if next == b'?' => (AS_SAFE, end + 1),
        keyword => (keyword.unwrap_or(IDENTIFIER), end),
    }
}

/// `!in` and `!is`, unless a longer name follows the `!`.
fn negated_keyword(text: &str, after_bang: usize) -> (SyntaxKind, usize) {
    match &text[after_bang..name_tail_end(text, after_bang)] {
        "in" => (NOT_IN, after_bang + 2),
        "is" => (NOT_IS, after_bang + 2),
        _ => (EXCL, after_bang),
    }
}

/// Block comments nest. One that is never closed runs to the end of the text.
fn block_comment(text: &str, start: usize) -> (SyntaxKind, usize) {
    let bytes = text.as_bytes();
    let is_doc = bytes[start..].starts_with(b"/**") && !bytes[start..].starts_with(b"/**/");
    let kind = if is_doc { KDOC } else { BLOCK_COMMENT };
    let mut unread = start + if is_doc { 3 } else { 2 };
    let mut depth = 1;
    while let Some(slash) = memchr::memchr(b'/', &bytes[unread..]).map(|found| unread + found) {
        if slash > unread && bytes[slash - 1] == b'*' {
            depth -= 1;
            if depth == 0 {
                return (kind, slash + 1);
            }
        } else if bytes.get(slash + 1) == Some(&b'*') {
            depth += 1;
            unread = slash + 2;
            continue;
        }
        unread = slash + 1;
    }
    (kind, text.len())
}

pub(super) fn line_end(text: &str, from: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[from..]).map_or(text.len(), |found| from + found)
}
