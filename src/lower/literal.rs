//! The values of numbers and characters.

use std::borrow::Cow;

use super::Lowering;
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::Node;

/// Why a literal has no value.
pub(super) struct Flaw {
    code: &'static str,
    /// How the compiler's error node starts.
    reason: &'static str,
    message: &'static str,
}

impl Flaw {
    const fn integer(code: &'static str, message: &'static str) -> Self {
        Self { code, reason: "Incorrect integer", message }
    }

    const fn character(code: &'static str, message: &'static str) -> Self {
        Self { code, reason: "Incorrect character", message }
    }
}

const UNDERSCORE: Flaw = Flaw {
    code: "ILLEGAL_UNDERSCORE",
    reason: "Incorrect constant expression",
    message: "an underscore can only stand between digits",
};
const BAD_FLOAT: Flaw =
    Flaw { code: "FLOAT_LITERAL_OUT_OF_RANGE", reason: "Incorrect double", message: "this is not a number" };
const OUT_OF_RANGE: Flaw = Flaw::integer("INT_LITERAL_OUT_OF_RANGE", "no integer type holds this value");
const LEADING_ZERO: Flaw = Flaw::integer("INT_LITERAL_WITH_LEADING_ZEROS", "an integer cannot start with a zero");
const LOWERCASE_LONG: Flaw = Flaw::integer("WRONG_LONG_SUFFIX", "the suffix of a `Long` is a capital `L`");
const BAD_ESCAPE: Flaw = Flaw::character("ILLEGAL_ESCAPE", "this is not an escape that Kotlin knows");
const NO_CHARACTER: Flaw = Flaw::character("EMPTY_CHARACTER_LITERAL", "a character literal cannot be empty");
const MANY_CHARACTERS: Flaw =
    Flaw::character("TOO_MANY_CHARACTERS_IN_CHARACTER_LITERAL", "a character literal holds one UTF-16 code unit");
const UNCLOSED_CHARACTER: Flaw = Flaw::character("INCORRECT_CHARACTER_LITERAL", "this character literal is not closed");

impl Lowering<'_> {
    pub(super) fn literal(&mut self, node: Node) -> ExprId {
        let text = self.text(node);
        let value = match node.kind {
            INTEGER_CONSTANT => integer(text),
            FLOAT_CONSTANT => float(text),
            CHARACTER_CONSTANT => character(text).map(Literal::Char),
            BOOLEAN_CONSTANT => Ok(Literal::Boolean(text == "true")),
            _ => Ok(Literal::Null),
        };
        match value {
            Ok(literal) => self.written(ExprKind::Literal(literal), node.span),
            Err(flaw) => self.flawed_literal(node, &flaw),
        }
    }

    pub(super) fn flawed_literal(&mut self, node: Node, flaw: &Flaw) -> ExprId {
        self.report(flaw.code, node.span, flaw.message);
        self.error_node(&format!("{}: {}", flaw.reason, self.text(node)), node.span)
    }
}

fn integer(text: &str) -> Result<Literal, Flaw> {
    let (rest, is_long) = text.strip_suffix(['L', 'l']).map_or((text, false), |rest| (rest, true));
    let (rest, is_unsigned) = rest.strip_suffix(['u', 'U']).map_or((rest, false), |rest| (rest, true));
    let (digits, radix) = match rest.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&rest[2..], 16),
        [b'0', b'b' | b'B', ..] => (&rest[2..], 2),
        _ => (rest, 10),
    };
    let digits = without_underscores(digits, radix)?;
    if radix == 10 && digits.len() > 1 && digits.starts_with('0') {
        return Err(LEADING_ZERO);
    }
    let value = u64::from_str_radix(&digits, radix).ok().filter(|&value| is_unsigned || i64::try_from(value).is_ok());
    let kind = match (is_unsigned, is_long) {
        (false, false) => IntegerKind::Open,
        (false, true) => IntegerKind::Long,
        (true, false) => IntegerKind::OpenUnsigned,
        (true, true) => IntegerKind::ULong,
    };
    let value = value.ok_or(OUT_OF_RANGE)?.cast_signed();
    if text.ends_with('l') { Err(LOWERCASE_LONG) } else { Ok(Literal::Integer(kind, value)) }
}

fn float(text: &str) -> Result<Literal, Flaw> {
    let text = without_underscores(text, 10)?;
    let value = match text.strip_suffix(['f', 'F']) {
        Some(digits) => digits.parse().map(Literal::Float),
        None => text.parse().map(Literal::Double),
    };
    value.or(Err(BAD_FLOAT))
}

fn without_underscores(text: &str, radix: u32) -> Result<Cow<'_, str>, Flaw> {
    if !text.bytes().any(|byte| byte == b'_') {
        return Ok(text.into());
    }
    let mut runs = text.split(|character: char| character != '_' && !character.is_digit(radix));
    if runs.any(|run| run.starts_with('_') || run.ends_with('_')) {
        Err(UNDERSCORE)
    } else {
        Ok(text.replace('_', "").into())
    }
}

fn character(text: &str) -> Result<u16, Flaw> {
    let inner = text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).ok_or(UNCLOSED_CHARACTER)?;
    let mut units = inner.encode_utf16();
    match (units.next(), units.next()) {
        _ if inner.starts_with('\\') => escape(inner),
        (Some(unit), None) => Ok(unit),
        (None, _) => Err(NO_CHARACTER),
        _ => Err(MANY_CHARACTERS),
    }
}

/// The code unit that a backslash and what follows it stand for.
pub(super) fn escape(text: &str) -> Result<u16, Flaw> {
    match *text.as_bytes() {
        [_, b't'] => Ok(9),
        [_, b'b'] => Ok(8),
        [_, b'n'] => Ok(10),
        [_, b'r'] => Ok(13),
        [_, itself @ (b'\'' | b'"' | b'\\' | b'$')] => Ok(itself.into()),
        [_, b'u', first, _, _, _] if first != b'+' => u16::from_str_radix(&text[2..], 16).or(Err(BAD_ESCAPE)),
        _ => Err(BAD_ESCAPE),
    }
}
