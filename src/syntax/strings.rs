//! The lexemes inside string templates. What a `$` means depends on the string's prefix, so this is no regular language.

use super::SyntaxKind::{self, *};
use super::lexer::Lexemes;
use super::names::identifier_end;

/// A string that is waiting for the `}` of one of its `${...}` entries.
#[derive(Clone, Copy)]
pub(super) struct Template {
    is_raw: bool,
    /// How many dollars start an entry.
    dollars: usize,
    pub open_braces: u32,
}

/// Reads from a string's prefix or opening quote to where code goes on, and gives that offset.
pub(super) fn open(text: &str, start: usize, waiting: &mut Vec<Template>, out: &mut Lexemes) -> usize {
    let dollars = run_of(b'$', text, start);
    if dollars > 0 {
        out.push(INTERPOLATION_PREFIX, start);
    }
    let quote = start + dollars;
    let is_raw = text[quote..].starts_with("\"\"\"");
    out.push(OPEN_QUOTE, quote);
    let template = Template { is_raw, dollars: dollars.max(1), open_braces: 0 };
    resume(text, quote + if is_raw { 3 } else { 1 }, template, waiting, out)
}

/// Reads string content up to the closing quote, or up to a `${`, which puts the string on `waiting`.
pub(super) fn resume(
    text: &str,
    mut at: usize,
    template: Template,
    waiting: &mut Vec<Template>,
    out: &mut Lexemes,
) -> usize {
    let bytes = text.as_bytes();
    while let Some(&byte) = bytes.get(at) {
        let (kind, length) = match (byte, template.is_raw) {
            (b'"', false) => (CLOSING_QUOTE, 1),
            (b'"', true) => match run_of(b'"', text, at) {
                ..3 => (REGULAR_STRING_PART, 1),
                3 => (CLOSING_QUOTE, 3),
                quotes => (REGULAR_STRING_PART, quotes - 3),
            },
            (b'\n' | b'\r', false) => (DANGLING_NEWLINE, 0),
            (b'\r', true) if bytes.get(at + 1) == Some(&b'\n') => (REGULAR_STRING_PART, 2),
            (b'\n' | b'\r' | b'\\', true) => (REGULAR_STRING_PART, 1),
            (b'\\', false) => escape(&text[at..]),
            (b'$', _) => dollars(text, at, template.dollars),
            _ => {
                let special = bytes[at..].iter().position(|byte| matches!(byte, b'"' | b'\\' | b'$' | b'\n' | b'\r'));
                (REGULAR_STRING_PART, special.unwrap_or(bytes.len() - at))
            }
        };
        out.push(kind, at);
        at += length;
        match kind {
            CLOSING_QUOTE | DANGLING_NEWLINE => break,
            LONG_TEMPLATE_ENTRY_START => {
                waiting.push(template);
                break;
            }
            SHORT_TEMPLATE_ENTRY_START => {
                let end = identifier_end(text, at).unwrap_or(at);
                let keyword = SyntaxKind::keyword(&bytes[at..end]);
                out.push(keyword.unwrap_or(IDENTIFIER), at);
                at = end;
            }
            _ => {}
        }
    }
    at
}

fn escape(rest: &str) -> (SyntaxKind, usize) {
    let is_unicode = || rest.as_bytes().get(2..6).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    match rest[1..].chars().next() {
        Some('u') if is_unicode() => (ESCAPE_SEQUENCE, 6),
        None | Some('\n' | '\r') => (BAD_CHARACTER, 1),
        Some(escaped) => (ESCAPE_SEQUENCE, 1 + escaped.len_utf8()),
    }
}

/// The last `needed` dollars of a run start an entry if a name or a `{` follows. The others are text.
fn dollars(text: &str, start: usize, needed: usize) -> (SyntaxKind, usize) {
    let count = run_of(b'$', text, start);
    let is_long = text[start + count..].starts_with('{');
    if count < needed || !(is_long || identifier_end(text, start + count).is_some()) {
        (REGULAR_STRING_PART, count)
    } else if count > needed {
        (REGULAR_STRING_PART, count - needed)
    } else if is_long {
        (LONG_TEMPLATE_ENTRY_START, count + 1)
    } else {
        (SHORT_TEMPLATE_ENTRY_START, count)
    }
}

/// How often `byte` repeats from `start`.
pub(super) fn run_of(byte: u8, text: &str, start: usize) -> usize {
    text.as_bytes()[start..].iter().take_while(|&&found| found == byte).count()
}
