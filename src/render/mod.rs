//! FIR as text for people and programs.

pub mod decimal;
pub mod diff;
pub mod excerpt;
pub mod grouping;
pub mod highlight;
pub mod kotlin;
pub mod listing;
pub mod outline;
pub mod spelling;
pub mod text;
pub mod trace;
pub mod view;

/// Stands in for a character that a terminal would obey, not show, or that XML cannot hold.
pub fn printable(c: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match c {
        '\t' => c,
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\u{7F}'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}'..='\u{FFFF}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => c,
    }
}
