//! A dump as a user asks for it: one stage of one file, in some format, narrowed or beside its source.

use super::listing::Listing;
use super::outline::{Anchor, Filter, Outline};
use super::text;
use crate::fir::{Store, Tree};
use crate::source::Source;
use crate::syntax::{self, Parse};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// The compiler's own text
    #[default]
    Text,
    /// A compact outline with types
    Tree,
    /// Kinds, spans, types, symbols and origins; one line for each file
    Json,
    /// A picture of the tree
    Svg,
}

/// One stage of a file.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Tokens(&'a Parse),
    Cst(&'a Parse),
    Raw(&'a Tree, &'a Store),
    Resolved(&'a Tree, &'a Store),
}

impl Subject<'_> {
    pub fn outline(self, source: &Source) -> Outline {
        match self {
            Self::Tokens(parse) => Outline::of_tokens(source, parse),
            Self::Cst(parse) => Outline::of_cst(source, parse),
            Self::Raw(tree, store) | Self::Resolved(tree, store) => Outline::of_fir(source, tree, store),
        }
    }

    /// Writes the compiler's text for the whole file.
    pub fn write_text(self, source: &Source, out: &mut dyn std::fmt::Write) -> std::fmt::Result {
        match self {
            Self::Tokens(parse) => syntax::dump_tokens(source, parse, out),
            Self::Cst(parse) => syntax::dump_cst(source, parse, out),
            Self::Raw(..) | Self::Resolved(..) => out.write_str(&self.text(source)),
        }
    }

    /// The compiler's text for the whole file.
    pub fn text(self, source: &Source) -> String {
        let mut out = String::with_capacity(4 * source.text().len());
        match self {
            Self::Tokens(_) | Self::Cst(_) => _ = self.write_text(source, &mut out),
            Self::Raw(tree, store) | Self::Resolved(tree, store) => text::file(tree, store, &mut out),
        }
        out
    }

    /// The compiler's text without the lines that name the file.
    pub fn nameless_text(self, source: &Source) -> String {
        let is_script = matches!(self, Self::Raw(tree, _) | Self::Resolved(tree, _) if tree.script().is_some());
        let text = self.text(source);
        text.split_inclusive('\n').skip(1 + usize::from(is_script)).collect()
    }

    /// The compiler's text for the subtrees at `roots` of this subject's outline, linked to the source.
    pub fn listing(self, source: &Source, outline: &Outline, roots: &[usize]) -> Listing {
        if let Self::Raw(tree, store) | Self::Resolved(tree, store) = self {
            let parts: Vec<_> = roots.iter().filter_map(|&root| outline.nodes[root].part()).collect();
            return text::listing(tree, store, &parts);
        }
        let (whole, mut listing) = (self.text(source), Listing::default());
        let lines: Vec<_> = whole.split_terminator('\n').collect();
        for &root in roots {
            let Anchor::Lines(range) = outline.nodes[root].anchor.clone() else { continue };
            let first = lines[range.start as usize];
            let indent = first.len() - first.trim_start().len();
            let mut nodes = outline.subtree(root).iter().peekable();
            for number in range {
                let line = &lines[number as usize][indent..];
                let starts_here =
                    nodes.next_if(|node| matches!(&node.anchor, Anchor::Lines(own) if own.start == number));
                match starts_here.filter(|node| node.depth > 0) {
                    Some(node) => listing.add_line(node.span, |text| text.push_str(line)),
                    None => listing.text.extend([line, "\n"]),
                }
            }
        }
        listing
    }

    /// The compiler's text for the whole file, linked to the source.
    pub fn whole_listing(self, source: &Source) -> Listing {
        match self {
            Self::Tokens(_) | Self::Cst(_) => self.listing(source, &self.outline(source), &[0]),
            Self::Raw(tree, store) | Self::Resolved(tree, store) => text::listing(tree, store, &[text::Part::File]),
        }
    }

    fn stage_name(self) -> &'static str {
        match self {
            Self::Tokens(_) => "tokens",
            Self::Cst(_) => "cst",
            Self::Raw(..) => "raw",
            Self::Resolved(..) => "resolved",
        }
    }
}

/// The default is the compiler's text for the whole file.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub format: Format,
    pub filter: Filter,
    /// Sets source lines beside the lines of the formats `text` and `tree`.
    pub with_source: bool,
}

impl View {
    pub fn is_default(&self) -> bool {
        self.format == Format::Text && self.filter.is_whole() && !self.with_source
    }

    /// Gives nothing if no node passes the filter.
    pub fn render(&self, source: &Source, subject: Subject) -> Option<String> {
        if self.is_default() {
            return Some(subject.text(source));
        }
        let outline = subject.outline(source);
        let roots = Some(outline.select(source, &self.filter)).filter(|roots| !roots.is_empty())?;
        let listing = match self.format {
            Format::Text => subject.listing(source, &outline, &roots),
            Format::Tree => outline.tree(&roots),
            Format::Json => return Some(outline.json(&roots, source, subject.stage_name())),
            Format::Svg => return Some(outline.svg(&roots)),
        };
        Some(if self.with_source { listing.beside_source(source) } else { listing.text })
    }
}
