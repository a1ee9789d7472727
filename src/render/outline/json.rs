//! An outline as JSON. docs/trees.md has the schema.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Outline;
use crate::fir::Sugar;
use crate::source::{Source, Span};

/// Rises when a field is removed or changes its meaning. New fields and kinds may come without that.
pub const SCHEMA_VERSION: u32 = 1;

impl Outline {
    /// One line: a document with the subtrees at `roots`.
    pub fn json(&self, roots: &[usize], source: &Source, stage: &str) -> String {
        #[derive(serde::Serialize)]
        struct Document<'a> {
            schema: &'static str,
            version: u32,
            path: &'a str,
            stage: &'a str,
            nodes: Vec<Entry<'a>>,
        }
        let places = &Places::new(source);
        let nodes = roots.iter().map(|&index| Entry { outline: self, places, index }).collect();
        let document = Document { schema: "firlens-tree", version: SCHEMA_VERSION, path: source.name(), stage, nodes };
        serde_json::to_string(&document).expect("every key is a string") + "\n"
    }
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    outline: &'a Outline,
    places: &'a Places<'a>,
    index: usize,
}

struct Children<'a>(Entry<'a>);

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let node = &self.outline.nodes[self.index];
        let (ty, symbol) = (node.ty.as_deref(), node.symbol.as_deref());
        let mut map = serializer.serialize_map(None)?;
        for (key, value) in [
            ("kind", Some(node.kind)),
            ("label", Some(&node.label)),
            ("role", Some(node.role)),
            ("parameter", Some(&node.parameter)),
            ("type", ty.map(|ty| ty.short.as_str())),
            ("qualified_type", ty.and_then(|ty| ty.qualified.as_deref())),
            ("symbol", symbol.map(|symbol| symbol.name.as_str())),
            ("signature", symbol.and_then(|symbol| symbol.signature.as_deref())),
            ("origin", (node.origin != Sugar::None).then(|| node.origin.into())),
        ] {
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                map.serialize_entry(key, value)?;
            }
        }
        map.serialize_entry("span", &self.places.range(node.span))?;
        map.serialize_entry("children", &Children(*self))?;
        map.end()
    }
}

impl Serialize for Children<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.outline.children(self.0.index).map(|index| Entry { index, ..self.0 }))
    }
}

#[derive(serde::Serialize)]
struct Range {
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
}

/// Finds a column without counting from the start of its line, which may be megabytes away.
struct Places<'a> {
    source: &'a Source,
    /// The offsets of the bytes that start no character.
    continuations: Vec<u32>,
}

impl<'a> Places<'a> {
    fn new(source: &'a Source) -> Self {
        let text = source.text();
        Self {
            source,
            continuations: (0..text.len() as u32).filter(|&at| !text.is_char_boundary(at as usize)).collect(),
        }
    }

    fn range(&self, span: Span) -> Range {
        let characters_before = |offset: u32| offset - self.continuations.partition_point(|&at| at < offset) as u32;
        let [(line, column), (end_line, end_column)] = [span.start, span.end].map(|offset| {
            let line = self.source.line_of(offset);
            let start = self.source.line_span(line).map_or(0, |line| line.start);
            (line, characters_before(offset) - characters_before(start) + 1)
        });
        Range { line, column, end_line, end_column }
    }
}
