//! Kotlin strings in Rust strings.
//!
//! A Kotlin string may hold half of a surrogate pair, which a `str` cannot. Such a unit is written as [`ESCAPE`] and a
//! private-use character, and [`ESCAPE`] itself is doubled. All other text stands for itself.

/// A noncharacter, so real text hardly ever needs escaping.
pub const ESCAPE: char = '\u{FFFF}';

/// Moves the surrogates into the private use area.
const SHIFT: u32 = 0x800;

pub fn encode(units: impl IntoIterator<Item = u16>) -> String {
    let mut text = String::new();
    for decoded in char::decode_utf16(units) {
        match decoded {
            Ok(ESCAPE) => text.extend([ESCAPE, ESCAPE]),
            Ok(character) => text.push(character),
            Err(lone) => {
                text.push(ESCAPE);
                text.extend(char::from_u32(u32::from(lone.unpaired_surrogate()) + SHIFT));
            }
        }
    }
    text
}

pub fn decode(text: &str) -> Vec<u16> {
    let mut units = Vec::with_capacity(text.len());
    let mut encoded = text.encode_utf16();
    while let Some(unit) = encoded.next() {
        let escaped = if unit == ESCAPE as u16 { encoded.next() } else { None };
        units.push(
            escaped.filter(|&escaped| escaped != unit).map_or(unit, |escaped| escaped.wrapping_sub(SHIFT as u16)),
        );
    }
    units
}

/// The text as the JVM prints it, with `?` for half of a pair.
pub fn printable(units: impl IntoIterator<Item = u16>) -> impl Iterator<Item = char> {
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or('?'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_units_survive() {
        let units = [0x61, 0xD83D, 0xFFFF, 0xE000, 0xDE00, 0xD83D, 0xDE00, 0xDFFF];
        assert_eq!(decode(&encode(units)), units);
        assert_eq!(encode([0x61, 0xD83D, 0xDE00]), "a😀");
    }
}
