//! Diagnostics as text for a terminal. It always has colour, which `output` removes where it is not wanted.
//!
//! miette sees only excerpts: it would print a whole long line, panic far along one, and pass control characters on.

use std::fmt::Display;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError, MietteSpanContents, SourceCode,
    SourceSpan, SpanContents,
};

use crate::diagnostic::{Diagnostic, Severity};
pub use crate::render::printable;
use crate::source::{Position, Source, Span};

/// How many bytes of a line are shown before and after the start of a label.
const REACH_BEFORE: usize = 80;
const REACH_AFTER: usize = 100;

fn printable_text(text: &str) -> String {
    text.chars().map(printable).collect()
}

/// An error that has no place in a source file.
pub fn one_line(cause: impl Display) -> String {
    let style = *clap::builder::Styles::styled().get_error();
    format!("{style}error:{style:#} {}\n", printable_text(&cause.to_string()))
}

pub fn render(source: &Source, diagnostic: &Diagnostic) -> String {
    let mut excerpts = Excerpts { name: printable_text(source.name()), text: String::new(), windows: Vec::new() };
    let secondary = diagnostic.labels.iter().map(|label| (label.span, Some(printable_text(&label.message))));
    let mut places: Vec<_> = secondary.chain([(diagnostic.span, None)]).collect();
    places.sort();
    let labels = places.into_iter().map(|(span, message)| match message {
        Some(_) => LabeledSpan::new_with_span(message, excerpts.add(source, span)),
        None => LabeledSpan::new_primary_with_span(None, excerpts.add(source, span)),
    });
    let is_warning = diagnostic.severity == Severity::Warning;
    let mut shown = MietteDiagnostic::new(printable_text(&diagnostic.message))
        .with_code(diagnostic.code)
        .with_severity(if is_warning { miette::Severity::Warning } else { miette::Severity::Error })
        .with_labels(labels);
    shown.help = diagnostic.help.as_deref().map(|help| help.lines().map(printable_text).collect::<Vec<_>>().join("\n"));

    let report = miette::Report::new(shown).with_source_code(excerpts);
    let handler =
        GraphicalReportHandler::new_themed(GraphicalTheme::unicode()).with_links(false).with_wrap_lines(false);
    let mut text = String::new();
    match handler.render_report(&mut text, report.as_ref()) {
        Ok(()) => text + "\n",
        Err(_) => one_line(format_args!("{}: {}", source.name(), diagnostic.message)),
    }
}

/// The parts of lines that a diagnostic points into, one after another.
struct Excerpts {
    name: String,
    text: String,
    windows: Vec<Window>,
}

/// A part of one line. Its excerpt has one character for each of its own, and then a space.
struct Window {
    in_source: Span,
    position: Position,
    in_excerpts: std::ops::Range<usize>,
}

impl Excerpts {
    /// Gives the place in the excerpts of the start of `span`, up to the end of its window.
    fn add(&mut self, source: &Source, span: Span) -> SourceSpan {
        let text = source.text();
        let line = source.line_span(source.line_of(span.start)).unwrap_or_default();
        let start = text.floor_char_boundary(span.start.min(line.end) as usize);
        let holds_start = |window: &Window| (window.in_source.start..=window.in_source.end).contains(&(start as u32));
        let index = self.windows.iter().position(holds_start).unwrap_or_else(|| self.add_window(source, line, start));

        let window = &self.windows[index];
        let excerpt = &self.text[window.in_excerpts.clone()];
        let in_excerpt = |offset: usize| {
            let before = text[window.in_source.start as usize..offset].chars().count();
            excerpt.chars().take(before).map(char::len_utf8).sum::<usize>()
        };
        let end = text.floor_char_boundary(span.end.min(window.in_source.end) as usize).max(start);
        let (from, to) = (in_excerpt(start), in_excerpt(end));
        (window.in_excerpts.start + from..window.in_excerpts.start + to.max(excerpt.ceil_char_boundary(from + 1)))
            .into()
    }

    fn add_window(&mut self, source: &Source, line: Span, around: usize) -> usize {
        let text = source.text();
        let start = text.floor_char_boundary(around.saturating_sub(REACH_BEFORE)).max(line.start as usize);
        let end = text.ceil_char_boundary(around + REACH_AFTER).min(line.end as usize);
        let in_source = Span::new(start as u32, end as u32);
        let first = self.text.len();
        self.text.extend(source.slice(in_source).char_indices().map(|(offset, c)| {
            let is_cut = offset == 0 && in_source.start > line.start;
            if is_cut { '…' } else { printable(c) }
        }));
        self.text.push(if in_source.end < line.end { '…' } else { ' ' });
        let position = source.position(in_source.start);
        self.windows.push(Window { in_source, position, in_excerpts: first..self.text.len() });
        self.windows.len() - 1
    }
}

impl SourceCode for Excerpts {
    /// Fails for a span across windows, which makes miette draw them apart.
    fn read_span(&self, span: &SourceSpan, _: usize, _: usize) -> Result<Box<dyn SpanContents<'_> + '_>, MietteError> {
        let (start, end) = (span.offset(), span.offset() + span.len());
        let holds_span = |window: &&Window| window.in_excerpts.contains(&start) && end <= window.in_excerpts.end;
        let Window { position, in_excerpts, .. } =
            self.windows.iter().find(holds_span).ok_or(MietteError::OutOfBounds)?;
        let column = position.column as usize - 1 + self.text[in_excerpts.start..start].chars().count();
        let (data, line) = (self.text[in_excerpts.clone()].as_bytes(), position.line as usize - 1);
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            data,
            in_excerpts.clone().into(),
            line,
            column,
            1,
        )))
    }
}
