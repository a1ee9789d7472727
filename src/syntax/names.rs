//! Which characters make a name.

use logos::Logos;

use super::SyntaxKind;

/// kotlinc's lexer knows Unicode 12.1, so a later letter is a syntax error.
#[derive(Logos, Clone, Copy, PartialEq, Eq)]
enum Class {
    #[regex(r"[\p{L}&&\p{Age=12.1}]")]
    Letter,
    #[regex(r"[\p{Nd}&&\p{Age=12.1}]")]
    Digit,
    #[regex(r"[\p{Sc}\p{Pc}\p{Nl}&&\p{Age=12.1}]")]
    LetterOnlyInJava,
}

fn class(c: char) -> Option<Class> {
    match c {
        'a'..='z' | 'A'..='Z' | '_' => Some(Class::Letter),
        '0'..='9' => Some(Class::Digit),
        '$' => Some(Class::LetterOnlyInJava),
        _ if c.is_ascii() => None,
        _ => Class::lexer(c.encode_utf8(&mut [0; 4])).next()?.ok(),
    }
}

/// The end of the plain or backticked name at `start`, if there is one.
pub(super) fn identifier_end(text: &str, start: usize) -> Option<usize> {
    match text[start..].chars().next()? {
        '`' => backticked_end(text, start),
        first => (class(first) == Some(Class::Letter)).then(|| name_tail_end(text, start)),
    }
}

pub(super) fn backticked_end(text: &str, start: usize) -> Option<usize> {
    let inside = &text.as_bytes()[start + 1..];
    let length = memchr::memchr3(b'`', b'\n', b'\r', inside)?;
    (length > 0 && inside[length] == b'`').then_some(start + length + 2)
}

/// The end of the letters and digits that start at `from`.
pub(super) fn name_tail_end(text: &str, from: usize) -> usize {
    let length = text[from..].find(|c| !matches!(class(c), Some(Class::Letter | Class::Digit)));
    length.map_or(text.len(), |length| from + length)
}

/// Names in documentation follow Java's rules, which also allow currency signs.
pub(super) fn java_name_end(text: &str, start: usize) -> Option<usize> {
    let is_letter = |c| matches!(class(c), Some(Class::Letter | Class::LetterOnlyInJava));
    let rest = &text[start..];
    let length = rest.find(|c: char| !is_letter(c) && !c.is_ascii_digit()).unwrap_or(rest.len());
    rest.starts_with(is_letter).then_some(start + length)
}

/// Whether a name can be written without backticks.
pub(crate) fn is_plain_name(text: &str) -> bool {
    !text.starts_with('`')
        && identifier_end(text, 0) == Some(text.len())
        && !SyntaxKind::keyword(text.as_bytes()).is_some_and(SyntaxKind::is_hard_keyword)
}

/// Whether a word is a keyword more often than it is a name.
pub(crate) fn is_reserved_or_modifier(word: &str) -> bool {
    use SyntaxKind::*;
    SyntaxKind::keyword(word.as_bytes()).is_some_and(|kind| match kind {
        VALUE_KEYWORD | OUT_KEYWORD => false,
        IMPORT_KEYWORD | BY_KEYWORD | CONSTRUCTOR_KEYWORD | INIT_KEYWORD | CATCH_KEYWORD | FINALLY_KEYWORD => true,
        _ => kind.is_hard_keyword() || kind.is_modifier(),
    })
}
