//! Strings of UTF-16 units, and the classes of characters.

use unicode_general_category::{GeneralCategory, get_general_category};

#[inline]
pub fn hash_code(units: &[u16]) -> i32 {
    units.iter().fold(0i32, |hash, &unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

/// The difference of the first units that differ, or else of the lengths.
pub fn compare(a: &[u16], b: &[u16]) -> i32 {
    let difference = a.iter().zip(b).find(|(a, b)| a != b).map(|(&a, &b)| i32::from(a) - i32::from(b));
    difference.unwrap_or(a.len() as i32 - b.len() as i32)
}

/// Changes each run of whole characters, and keeps half of a surrogate pair as it is.
pub fn map_text(units: &[u16], change: fn(&str) -> String) -> Vec<u16> {
    let (mut changed, mut run) = (Vec::with_capacity(units.len()), String::with_capacity(units.len()));
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(character) => run.push(character),
            Err(lone) => {
                changed.extend(change(&std::mem::take(&mut run)).encode_utf16().chain([lone.unpaired_surrogate()]))
            }
        }
    }
    changed.extend(change(&run).encode_utf16());
    changed
}

/// The case of one code point, where that is one code point too.
pub fn with_case(code: u32, is_upper: bool) -> u32 {
    const DOTTED_CAPITAL_I: u32 = 0x130;
    if let Ok(ascii @ ..128) = u8::try_from(code) {
        return if is_upper { ascii.to_ascii_uppercase() } else { ascii.to_ascii_lowercase() }.into();
    }
    let Some(character) = char::from_u32(code) else { return code };
    let (mut upper, mut lower) = (character.to_uppercase(), character.to_lowercase());
    let single = if is_upper {
        (upper.len() == 1).then(|| upper.next())
    } else {
        (lower.len() == 1 || code == DOTTED_CAPITAL_I).then(|| lower.next())
    };
    single.flatten().map_or(code, u32::from)
}

/// The two letters of a code point's general category, such as `Lu`.
pub fn category(code: u32) -> &'static str {
    char::from_u32(code).map_or(GeneralCategory::Surrogate, get_general_category).abbreviation()
}

/// `Character.digit`.
pub fn digit(code: u32, radix: u32) -> Option<u32> {
    let value = match char::from_u32(code)? {
        character if character.is_ascii() => character.to_digit(36)?,
        // Decimal digits come in runs of ten, from zero.
        _ if category(code) == "Nd" => (0..code).rev().take_while(|&other| category(other) == "Nd").count() as u32 % 10,
        _ => return None,
    };
    (value < radix).then_some(value)
}

/// An integer with an optional sign, as `Long.parseLong` takes it.
pub fn parse_integer(units: &[u16], radix: u32) -> Option<i128> {
    let (sign, digits) = match units {
        [0x2D, rest @ ..] => (-1, rest),
        [0x2B, rest @ ..] => (1, rest),
        _ => (1, units),
    };
    let add = |sum: i128, &unit: &u16| sum.checked_mul(radix.into())?.checked_add(digit(unit.into(), radix)?.into());
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty()).map(|number| sign * number)
}
