//! The parts of this module's text that deserve a colour.

use std::ops::Range;

use super::{MARGIN, MARK};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Emphasis {
    Title,
    Heading,
    /// An underline in an excerpt, and its message.
    Label,
    /// Code in backticks.
    Code,
    /// The line numbers and the border of an excerpt.
    Frame,
    Removed,
    Added,
}

/// The ranges come in order, and none spans lines.
pub fn emphases(text: &str) -> impl Iterator<Item = (Emphasis, Range<usize>)> {
    let lines = text.split('\n').scan(0, |start, line| Some((std::mem::replace(start, *start + line.len() + 1), line)));
    lines.flat_map(|(start, line)| {
        in_line(line).into_iter().map(move |(emphasis, range)| (emphasis, start + range.start..start + range.end))
    })
}

fn in_line(line: &str) -> Vec<(Emphasis, Range<usize>)> {
    let content = line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
    let (gutter, whole) = (line.len() - content.len(), line.len());
    let (heading, body) = line.split_at_checked(MARGIN).unwrap_or((line, ""));
    match content.chars().next().filter(|_| gutter < MARGIN) {
        Some(border @ '│') => vec![(Emphasis::Frame, 0..gutter + border.len_utf8())],
        Some(border @ '·') => {
            let end = gutter + border.len_utf8();
            vec![(Emphasis::Frame, 0..end), (Emphasis::Label, end..whole)]
        }
        Some('╭' | '╰') => vec![(Emphasis::Frame, 0..whole)],
        _ if line.starts_with(MARK) => with_code(line, Emphasis::Title, line.find(':').unwrap_or(0)),
        None if body.starts_with("- ") => vec![(Emphasis::Removed, MARGIN..whole)],
        None if body.starts_with("+ ") => vec![(Emphasis::Added, MARGIN..whole)],
        Some(first) if gutter == 2 && first.is_uppercase() => with_code(line, Emphasis::Heading, heading.len()),
        _ => with_code(line, Emphasis::Heading, 0),
    }
}

/// The start of a line up to `end`, and the code in the rest.
fn with_code(line: &str, emphasis: Emphasis, end: usize) -> Vec<(Emphasis, Range<usize>)> {
    let ticks: Vec<usize> = line.match_indices('`').map(|(offset, _)| offset).filter(|&offset| offset >= end).collect();
    let code = ticks.chunks_exact(2).map(|pair| (Emphasis::Code, pair[0]..pair[1] + 1));
    (end > 0).then_some((emphasis, 0..end)).into_iter().chain(code).collect()
}
