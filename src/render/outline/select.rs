//! Narrows an outline to the nodes at a place, of some kinds, or in the functions of a name.

use std::str::FromStr;

use super::{FirKind, Node, Outline};
use crate::fir::Sugar;
use crate::source::{Source, Span};
use crate::syntax::SyntaxKind;

/// `LINE` or `LINE:COLUMN`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u32,
    pub column: Option<u32>,
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.parse().ok().filter(|&it| it > 0).ok_or("expected LINE or LINE:COLUMN, from 1");
        let (line, column) = text.split_once(':').map_or((text, None), |(line, column)| (line, Some(column)));
        Ok(Self { line: number(line)?, column: column.map(number).transpose()? })
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}", self.line)?;
        self.column.map_or(Ok(()), |column| write!(formatter, ":{column}"))
    }
}

impl Place {
    /// The character, or the line without the white space at its ends. `None` if the file has no such place.
    pub fn span(self, source: &Source) -> Option<Span> {
        let line = source.line_span(self.line)?;
        let text = source.slice(line);
        let (start, length) = match self.column {
            Some(column) => text.char_indices().nth(column as usize - 1).map(|(at, c)| (at, c.len_utf8()))?,
            None => (text.len() - text.trim_start().len(), text.trim().len()),
        };
        Some(Span::new(line.start + start as u32, line.start + (start + length) as u32))
    }
}

/// The default lets the whole file through.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub function: Option<String>,
    pub at: Option<Place>,
    /// As in [`Node::kind`]. None at all means any.
    pub kinds: Vec<&'static str>,
}

impl Filter {
    pub fn is_whole(&self) -> bool {
        self.function.is_none() && self.at.is_none() && self.kinds.is_empty()
    }

    /// The kind that a user means, whatever its case, `_` and `-`. The error is the most similar one.
    pub fn kind_named(name: &str, is_fir: bool) -> Result<&'static str, &'static str> {
        let plain = |name: &str| name.replace(['_', '-'], "").to_lowercase();
        let syntax: Vec<_> = SyntaxKind::ALL.iter().map(|kind| kind.name()).collect();
        let kinds = if is_fir { <FirKind as strum::VariantNames>::VARIANTS } else { &syntax };
        // The node `WHEN` comes after the keyword `when`, and is meant unless only the keyword is there.
        let distance = |kind: &&&str| strsim::levenshtein(&plain(kind), &plain(name));
        let nearest = kinds.iter().rev().min_by_key(distance).unwrap_or(&"");
        if distance(&nearest) == 0 { Ok(nearest) } else { Err(nearest) }
    }
}

impl Outline {
    /// The indices of the outermost nodes that pass.
    pub fn select(&self, source: &Source, filter: &Filter) -> Vec<usize> {
        let mut roots = vec![0];
        if let Some(name) = &filter.function {
            let is_named = |label: &str| label.strip_suffix(name).is_some_and(|it| it.is_empty() || it.ends_with(' '));
            roots =
                self.outermost(&roots, |node| node.kind == <&str>::from(FirKind::Function) && is_named(&node.label));
        }
        // Among tokens there is only the keyword.
        let has_kind = |node: &Node| {
            let is_wanted = |&kind: &&str| kind == node.kind || self.is_flat() && kind.eq_ignore_ascii_case(node.kind);
            filter.kinds.is_empty() || filter.kinds.iter().any(is_wanted)
        };
        let Some(place) = filter.at else { return self.outermost(&roots, has_kind) };
        let Some(span) = place.span(source) else { return Vec::new() };
        let is_candidate = |node: &Node| has_kind(node) && (!filter.kinds.is_empty() || !node.is_wrapper());
        if place.column.is_none() {
            let starting = self.outermost(&roots, |node| span.contains(node.span.start) && is_candidate(node));
            if !starting.is_empty() {
                return starting;
            }
        }
        let around = roots.iter().flat_map(|&root| (root..).zip(self.subtree(root)));
        let around = around.filter(|(_, node)| node.span.contains(span.start) && is_candidate(node));
        let smallest = around.min_by_key(|(_, node)| (node.span.len(), node.origin != Sugar::None));
        smallest.map(|(index, _)| index).into_iter().collect()
    }

    fn is_flat(&self) -> bool {
        self.nodes.last().is_some_and(|last| last.depth == 1 && matches!(last.anchor, super::Anchor::Lines(_)))
    }

    fn outermost(&self, roots: &[usize], passes: impl Fn(&Node) -> bool) -> Vec<usize> {
        let mut found = Vec::new();
        for &root in roots {
            let mut index = root;
            while index < self.nodes[root].end as usize {
                let is_found = passes(&self.nodes[index]);
                found.extend(is_found.then_some(index));
                index = if is_found { self.nodes[index].end as usize } else { index + 1 };
            }
        }
        found
    }
}

impl Node {
    /// It starts where its first statement does, and nobody who points there means it.
    fn is_wrapper(&self) -> bool {
        self.depth == 0
            || [SyntaxKind::SCRIPT, SyntaxKind::BLOCK].iter().any(|kind| kind.name() == self.kind)
            || matches!(self.origin, Sugar::Script | Sugar::ImplicitReturn | Sugar::ImplicitBlock)
    }
}
