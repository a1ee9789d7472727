//! Source lines with labelled spans, as text for a terminal.
//!
//! miette sees only excerpts: it would print a whole long line, panic far along one, and pass control characters on.

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError, MietteSpanContents, SourceCode,
    SourceSpan, SpanContents,
};

use super::printable;
use crate::diagnostic::{Diagnostic, Label, Severity};
use crate::source::{Position, Source, Span};

/// How many bytes of a line are shown before and after the start of a label.
const REACH_BEFORE: usize = 80;
const REACH_AFTER: usize = 100;

/// Labels that are no more lines apart than this share one excerpt.
const MAX_GAP: u32 = 6;

pub fn printable_text(text: &str) -> String {
    text.chars().map(printable).collect()
}

pub fn diagnostic(source: &Source, diagnostic: &Diagnostic, theme: GraphicalTheme) -> String {
    let mut excerpts = Excerpts::new(source);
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

    draw(shown, excerpts, theme) + "\n"
}

/// The lines around some labels, with `context` more on each side, in a frame and without colour.
///
/// The first label gives the place that the frame names.
pub fn labelled(source: &Source, labels: &[Label], context: u32) -> String {
    let mut excerpts = Excerpts::new(source);
    let mut lines: Vec<u32> = labels.iter().map(|label| source.line_of(label.span.start)).collect();
    lines.sort_unstable();
    for near in lines.chunk_by(|a, b| b - a <= MAX_GAP) {
        excerpts.add_lines(source, near[0], near[near.len() - 1], context);
    }
    let mut ordered: Vec<(usize, &Label)> = labels.iter().enumerate().collect();
    ordered.sort_by_key(|(_, label)| label.span);
    let spans = ordered.into_iter().map(|(index, label)| {
        let message = Some(printable_text(&label.message)).filter(|message| !message.is_empty());
        let make = if index == 0 { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
        make(message, excerpts.add(source, label.span))
    });
    let text = draw(MietteDiagnostic::new("").with_labels(spans), excerpts, GraphicalTheme::unicode_nocolor());
    text.lines().skip_while(|line| !line.contains('╭')).flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn draw(shown: MietteDiagnostic, excerpts: Excerpts, theme: GraphicalTheme) -> String {
    let plain = format!("{}: {}\n", excerpts.name, shown.message);
    let report = miette::Report::new(shown).with_source_code(excerpts);
    let handler = GraphicalReportHandler::new_themed(theme).with_links(false).with_wrap_lines(false);
    let mut text = String::new();
    handler.render_report(&mut text, report.as_ref()).map_or(plain, |()| text)
}

/// The parts of lines that a diagnostic points into, one after another.
struct Excerpts {
    name: String,
    text: String,
    windows: Vec<Window>,
}

/// A part of one line, or some short lines. Its excerpt has one character for each of its own, and then a space.
struct Window {
    in_source: Span,
    position: Position,
    in_excerpts: std::ops::Range<usize>,
}

impl Excerpts {
    fn new(source: &Source) -> Self {
        Self { name: printable_text(source.name()), text: String::new(), windows: Vec::new() }
    }

    /// Makes one window of whole lines, unless one of them is long. Blank lines are no use as context.
    fn add_lines(&mut self, source: &Source, first: u32, last: u32, context: u32) {
        let is_shown =
            |&(number, line): &(u32, Span)| (first..=last).contains(&number) || !source.slice(line).trim().is_empty();
        let numbers = first.saturating_sub(context)..=last + context;
        let lines: Vec<_> =
            numbers.filter_map(|number| Some((number, source.line_span(number)?))).filter(is_shown).collect();
        let is_short = lines.iter().all(|(_, line)| line.len() as usize <= REACH_BEFORE + REACH_AFTER);
        let Some(in_source) = lines.iter().map(|line| line.1).reduce(Span::cover).filter(|_| is_short) else { return };
        let start = self.text.len();
        let text = source.slice(in_source).replace("\r\n", " \n").replace('\r', "\n");
        self.text.extend(text.chars().map(|c| if c == '\n' { c } else { printable(c) }).chain([' ']));
        self.windows.push(Window {
            in_source,
            position: source.position(in_source.start),
            in_excerpts: start..self.text.len(),
        });
    }

    /// Gives the place in the excerpts of the start of `span`, up to the end of its line or its window.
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
        let end = text.floor_char_boundary(span.end.min(window.in_source.end).min(line.end) as usize).max(start);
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
    fn read_span(
        &self,
        span: &SourceSpan,
        context: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'_> + '_>, MietteError> {
        let (start, end) = (span.offset(), span.offset() + span.len());
        let holds_span = |window: &&Window| window.in_excerpts.contains(&start) && end <= window.in_excerpts.end;
        let Window { position, in_excerpts, .. } =
            self.windows.iter().find(holds_span).ok_or(MietteError::OutOfBounds)?;
        let (before, data) = (&self.text[in_excerpts.start..start], &self.text[in_excerpts.clone()]);
        let column = position.column as usize - 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        // miette asks without context for the place that the frame names.
        let line = position.line as usize - 1 + if context == 0 { before.matches('\n').count() } else { 0 };
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            data.as_bytes(),
            in_excerpts.clone().into(),
            line,
            column,
            data.lines().count(),
        )))
    }
}
