//! Between the library's UTF-8 bytes and the editor's UTF-16 units.

use crate::source::Span;

/// The end of each character outside ASCII, in bytes and in units.
pub struct Offsets(Vec<(u32, u32)>);

impl Offsets {
    pub fn new(text: &str) -> Self {
        let mut saved = 0;
        let ends = text.char_indices().filter(|(_, c)| !c.is_ascii()).map(|(at, c)| {
            saved += c.len_utf8() - c.len_utf16();
            ((at + c.len_utf8()) as u32, (at + c.len_utf8() - saved) as u32)
        });
        Self(ends.collect())
    }

    pub fn units(&self, bytes: usize) -> u32 {
        let bytes = bytes as u32;
        let before = self.0[..self.0.partition_point(|end| end.0 <= bytes)].last();
        before.map_or(bytes, |end| end.1 + (bytes - end.0))
    }

    pub fn bytes(&self, units: u32) -> u32 {
        let before = self.0[..self.0.partition_point(|end| end.1 <= units)].last();
        before.map_or(units, |end| end.0 + (units - end.1))
    }

    pub fn range(&self, span: Span) -> [u32; 2] {
        [span.start, span.end].map(|offset| self.units(offset as usize))
    }
}
