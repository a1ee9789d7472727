//! Source text, spans and the line index.

use std::ops::Range;
use std::sync::OnceLock;

/// A range of byte offsets into the text as written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The empty span at `offset`.
    pub const fn empty(offset: u32) -> Self {
        Self { start: offset, end: offset }
    }

    pub const fn len(self) -> u32 {
        self.end - self.start
    }

    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub const fn contains(self, offset: u32) -> bool {
        self.start <= offset && offset < self.end
    }

    /// The smallest span that holds both.
    pub fn cover(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub const fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<rowan::TextRange> for Span {
    fn from(range: rowan::TextRange) -> Self {
        Self::new(range.start().into(), range.end().into())
    }
}

/// A place as an editor shows it. Both count from 1, and a column is one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// One Kotlin file. The text keeps its line ends, which may be LF, CRLF or CR.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
    is_script: bool,
    first_undecodable: Option<Span>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// `name` is a file name or a path. One that ends in `.kts` makes a script.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let name = name.into();
        let is_script = name.ends_with(".kts");
        Self { name, text: text.into(), is_script, first_undecodable: None, line_starts: OnceLock::new() }
    }

    /// Decodes UTF-8, or what a byte order mark names. Malformed bytes become U+FFFD, as in kotlinc.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Self {
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let first_undecodable = malformed
            .then(|| text.find(char::REPLACEMENT_CHARACTER))
            .flatten()
            .map(|start| Span::new(start as u32, (start + char::REPLACEMENT_CHARACTER.len_utf8()) as u32));
        Self { first_undecodable, ..Self::new(name, text) }
    }

    /// The name or path as given, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The last part of the path, which is all that the compiler's dumps show.
    pub fn file_name(&self) -> &str {
        self.name.rsplit(std::path::is_separator).next().unwrap_or(&self.name)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    pub fn is_script(&self) -> bool {
        self.is_script
    }

    /// The first replacement character, if decoding met malformed bytes.
    pub fn first_undecodable(&self) -> Option<Span> {
        self.first_undecodable
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts().len() as u32
    }

    /// The line, counted from 1, that holds `offset`.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// A line without its line end; `None` if the file has no such line.
    pub fn line_span(&self, line: u32) -> Option<Span> {
        let starts = self.line_starts();
        let start = *starts.get(line.checked_sub(1)? as usize)?;
        let end = starts.get(line as usize).map_or(self.text.len(), |&next| next as usize);
        Some(Span::new(start, start + self.text[start as usize..end].trim_end_matches(['\n', '\r']).len() as u32))
    }

    /// Where `offset` is. One past the end of the text counts as the end.
    pub fn position(&self, offset: u32) -> Position {
        let offset = self.text.floor_char_boundary(offset as usize);
        let line = self.line_of(offset as u32);
        let start = self.line_starts()[line as usize - 1] as usize;
        Position { line, column: self.text[start..offset].chars().count() as u32 + 1 }
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_starts_one_line() {
        let source = Source::new("a.kt", "a\nb\r\nc\rdé!");
        assert_eq!(source.line_count(), 4);
        assert_eq!(source.position(10), Position { line: 4, column: 3 });
        assert_eq!(source.line_span(2).map(|span| source.slice(span)), Some("b"));
        assert_eq!(source.line_span(0), None);
        assert_eq!(source.line_span(5), None);
    }

    #[test]
    fn decoding_honours_a_byte_order_mark_and_notes_malformed_bytes() {
        assert_eq!(Source::decode("a.kt", b"\xEF\xBB\xBFval").text(), "val");
        assert_eq!(Source::decode("a.kt", b"\xFF\xFEv\0").text(), "v");
        assert_eq!(Source::decode("a.kt", b"// \xE9").first_undecodable(), Some(Span::new(3, 6)));
        assert_eq!(Source::decode("a.kt", "// \u{FFFD}".as_bytes()).first_undecodable(), None);
    }
}
