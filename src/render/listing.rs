//! Text whose pieces know the source that they stand for.

use std::fmt::Write;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::source::{Source, Span};

/// The most columns that source lines get beside a dump.
const SOURCE_COLUMNS: usize = 56;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// Byte offsets into the text.
    pub text: Range<usize>,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub text: String,
    /// By start, and an outer one before those inside it.
    pub links: Vec<Link>,
}

impl Listing {
    /// Adds a line that stands for `span`. `write` appends its text, without the line end.
    pub(super) fn add_line(&mut self, span: Span, write: impl FnOnce(&mut String)) {
        let start = self.text.len();
        write(&mut self.text);
        self.links.push(Link { text: start..self.text.len(), span });
        self.text.push('\n');
    }

    /// Each line, with the span of the first node that starts on it.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Option<Span>)> {
        let (mut links, mut end) = (&self.links[..], 0);
        self.text.split_terminator('\n').map(move |line| {
            end += line.len() + 1;
            let here = links.split_off(..links.iter().take_while(|link| link.text.start < end).count());
            (line, here.and_then(|here| here.first()).map(|link| link.span))
        })
    }

    /// Two columns: the source on the left, each of its lines beside the first line of text that comes from it.
    pub fn beside_source(&self, source: &Source) -> String {
        let mut is_shown = vec![false; source.line_count() as usize + 1];
        let rows = self.lines().map(|(text, span)| {
            let number = span.map(|span| source.line_of(span.start));
            let number = number.filter(|&number| !std::mem::replace(&mut is_shown[number as usize], true));
            (number.and_then(|number| Some((number, clipped(source.slice(source.line_span(number)?))))), text)
        });
        let rows: Vec<_> = rows.collect();
        let width = rows.iter().filter_map(|(left, _)| Some(left.as_ref()?.1.1)).max().unwrap_or(0);
        let digits = source.line_count().ilog10() as usize + 1;
        let blank = " ".repeat(digits + 1 + width);
        let mut out = String::with_capacity(self.text.len() + rows.len() * (blank.len() + 6));
        for (left, text) in rows {
            match left {
                Some((number, (code, used))) => _ = write!(out, "{number:>digits$} {code}{}", &blank[..width - used]),
                None => out.push_str(&blank),
            }
            out.extend([if text.is_empty() { " │" } else { " │ " }, text, "\n"]);
        }
        out
    }
}

/// The line with its tabs expanded, and how many columns it takes.
fn clipped(line: &str) -> (String, usize) {
    let expanded = line.trim_start_matches('\u{FEFF}').trim_end().chars().flat_map(|c| match c {
        '\t' => std::iter::repeat_n(' ', 4),
        _ => std::iter::repeat_n(c, 1),
    });
    clip(expanded, SOURCE_COLUMNS)
}

/// Printable text of at most `columns`, with `…` in place of the rest; and how many columns it takes.
pub(super) fn clip(text: impl Iterator<Item = char>, columns: usize) -> (String, usize) {
    let (mut kept, mut used) = (String::new(), 0);
    for c in text.map(super::printable) {
        let width = c.width().unwrap_or(1);
        if used + width >= columns {
            return (kept + "…", used + 1);
        }
        kept.push(c);
        used += width;
    }
    (kept, used)
}
