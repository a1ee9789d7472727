//! The trees and the rewritten sources, linked to the editor's text.

use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{Offsets, Session, json};
use crate::diagnostic::Severity;
use crate::fir::FileId;
use crate::render::grouping::Grouped;
use crate::render::highlight::{Highlight, highlights};
use crate::render::kotlin::{self, Desugaring, ResolvedFile};
use crate::render::listing::Listing;
use crate::render::view::Subject;
use crate::syntax::SYNTAX;

/// A larger picture is too small to read when it is fitted to a pane.
const MAX_DRAWN_NODES: usize = 40;

#[derive(Serialize)]
struct Text<'a> {
    text: &'a str,
    /// Three numbers each: from, to, and the index of a class in `protocol.ts`.
    colours: Vec<u32>,
    /// Four numbers each: from and to in the text, then in the source.
    links: Vec<u32>,
}

#[wasm_bindgen]
impl Session {
    /// The text of a pane, or why there is none.
    pub fn listing(&self, pane: &str) -> String {
        let Some(Listing { text, links }) = self.linked_text(pane) else { return self.refusal() };
        let offsets = Offsets::new(&text);
        let colours = highlights(&text)
            .flat_map(|(highlight, at)| [offsets.units(at.start), offsets.units(at.end), class_of(highlight)]);
        let links = links.iter().flat_map(|link| {
            let [from, to] = self.offsets.range(link.span);
            [offsets.units(link.text.start), offsets.units(link.text.end), from, to]
        });
        json(&Text { text: &text, colours: colours.collect(), links: links.collect() })
    }

    /// The resolved tree around a selection, with the source range of each box.
    pub fn picture(&self, from: u32, to: u32) -> String {
        let Some(subject) = self.subject("picture") else { return self.refusal() };
        let (outline, [from, to]) = (subject.outline(&self.source), [from, to].map(|at| self.offsets.bytes(at)));
        let holds = |&index: &usize| outline.nodes[index].span.start <= from && to <= outline.nodes[index].span.end;
        let path: Vec<_> = std::iter::successors(Some(0), |&index| outline.children(index).find(holds)).collect();
        let is_small = |&index: &usize| outline.subtree(index).len() <= MAX_DRAWN_NODES;
        // Where all that holds the selection is large, the nearest small part of it stands in.
        let distance = |&index: &usize| outline.nodes[index].span.start.abs_diff(from);
        let below = |&index: &usize| outline.children(index).min_by_key(distance);
        let inner = std::iter::successors(path.last().copied(), below);
        let root = path.iter().copied().chain(inner).find(is_small).unwrap_or_default();
        let ranges: Vec<_> = outline.subtree(root).iter().map(|node| self.offsets.range(node.span)).collect();
        json(&json!({ "svg": outline.svg(&[root]), "root": root, "ranges": ranges }))
    }
}

impl Session {
    /// The stage that a pane shows, unless its tree would be a guess.
    pub(super) fn subject(&self, pane: &str) -> Option<Subject<'_>> {
        let parse = || Some(self.parse()).filter(|parse| !parse.is_refused());
        Some(match pane {
            "tokens" => Subject::Tokens(parse()?),
            "cst" | "parens" => Subject::Cst(parse()?),
            "raw" => Subject::Raw(self.raw().0.exact_tree()?, &self.raw().1),
            _ => Subject::Resolved(self.program().files[0].exact_tree()?, &self.program().module),
        })
    }

    pub(super) fn linked_text(&self, pane: &str) -> Option<Listing> {
        let (source, subject) = (&self.source, self.subject(pane)?);
        Some(match (pane, subject) {
            ("parens", Subject::Cst(parse)) => Grouped::file(source, parse).into_listing(),
            ("desugared", Subject::Resolved(tree, _)) => {
                if self.program().files[0].diagnostics.iter().any(|it| it.code == SYNTAX) {
                    return None;
                }
                let file = ResolvedFile { source, tree, id: FileId(0), module: &self.program().module };
                Listing { text: kotlin::print(file, Desugaring::ALL), links: Vec::new() }
            }
            ("outline", _) => subject.outline(source).tree(&[0]),
            _ => subject.whole_listing(source),
        })
    }

    /// Why a pane is empty.
    pub(super) fn refusal(&self) -> String {
        let diagnostics = self.program().files[0].diagnostics.iter().filter(|it| it.severity > Severity::Warning);
        let worst = diagnostics.min_by_key(|it| std::cmp::Reverse(it.severity));
        let cause = worst.map(|it| format!("Line {}: {}", self.source.line_of(it.span.start), it.message));
        json(&json!({ "refusal": cause.unwrap_or_default() }))
    }
}

fn class_of(highlight: Highlight) -> u32 {
    match highlight {
        Highlight::Keyword => 0,
        Highlight::Literal => 1,
        Highlight::Capitalized => 2,
        Highlight::Resolved => 3,
        Highlight::Unresolved => 4,
        Highlight::Faint | Highlight::Name => 5,
    }
}
