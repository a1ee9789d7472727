//! The `.snap` files that users keep beside their sources. Every later release must read what this one writes.

use crate::analysis::Stage;
use crate::render::printable;

pub const FORMAT_VERSION: u32 = 1;

const FIRST_WORDS: &str = "firlens snapshot ";
const HEADER_END: &str = "\n---\n";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it does not start with a snapshot's header")]
    NoHeader,
    #[error("it has format version {0}, and this firlens reads up to {FORMAT_VERSION}; update firlens")]
    TooNew(u32),
}

/// A dump in the form in which it is stored and compared.
#[derive(Debug, PartialEq, Eq)]
pub struct Snapshot(String);

impl Snapshot {
    /// Control characters in strings get visible stand-ins, so that no tool takes them for line ends.
    pub fn of_dump(dump: &str) -> Self {
        let mut text = String::with_capacity(dump.len() + 1);
        for line in dump.trim_end().split('\n') {
            // Without an early exit, this check is vectorized.
            match line.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~')) {
                true => text.push_str(line),
                false => text.extend(line.chars().map(printable)),
            }
            text.push('\n');
        }
        Self(text)
    }

    /// Accepts any line ends, a byte order mark, and header lines that it does not know.
    pub fn read(file: &[u8]) -> Result<Self, Unreadable> {
        let text = encoding_rs::UTF_8.decode(file).0;
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text };
        let version = text.strip_prefix(FIRST_WORDS).and_then(|rest| rest.lines().next()?.parse().ok());
        match (version, text.split_once(HEADER_END)) {
            (Some(version), _) if version > FORMAT_VERSION => Err(Unreadable::TooNew(version)),
            (Some(_), Some((_, dump))) => Ok(Self::of_dump(dump)),
            _ => Err(Unreadable::NoHeader),
        }
    }

    pub fn file_content(&self, stage: Stage) -> String {
        format!("{FIRST_WORDS}{FORMAT_VERSION}\nstage: {}{HEADER_END}{}", stage.name(), self.0)
    }

    pub fn dump(&self) -> &str {
        &self.0
    }
}
