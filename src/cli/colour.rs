//! Colour for results on a terminal.

use std::fmt::Write;

use clap::builder::styling::{AnsiColor, Style};

use crate::explain::text::{Emphasis, emphases};
use crate::render::highlight::{Highlight, highlights};

/// What kind of text a command writes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Palette {
    #[default]
    Plain,
    /// Kotlin, a dump or an outline.
    Code,
    Diff,
    /// Findings, explanations and the documentation of rules.
    Prose,
}

impl Palette {
    /// `text` is whole lines, without control characters.
    pub fn paint(self, text: &str) -> String {
        let (mut painted, mut copied) = (String::with_capacity(2 * text.len()), 0);
        let mut add = |style: Style, range: std::ops::Range<usize>| {
            _ = write!(painted, "{}{style}{}{style:#}", &text[copied..range.start], &text[range.clone()]);
            copied = range.end;
        };
        match self {
            Self::Plain => {}
            Self::Code => highlights(text).for_each(|(highlight, range)| add(code_style(highlight), range)),
            Self::Prose => emphases(text).for_each(|(emphasis, range)| add(prose_style(emphasis), range)),
            Self::Diff => {
                let mut start = 0;
                for line in text.split_terminator('\n') {
                    add(diff_style(line), start..start + line.len());
                    start += line.len() + 1;
                }
            }
        }
        painted + &text[copied..]
    }
}

fn code_style(highlight: Highlight) -> Style {
    match highlight {
        Highlight::Keyword => AnsiColor::Magenta.on_default(),
        Highlight::Literal => AnsiColor::Green.on_default(),
        Highlight::Capitalized => AnsiColor::Blue.on_default(),
        Highlight::Resolved => AnsiColor::Cyan.on_default(),
        Highlight::Unresolved => AnsiColor::Yellow.on_default(),
        Highlight::Faint => Style::new().dimmed(),
        Highlight::Name => Style::new(),
    }
}

fn prose_style(emphasis: Emphasis) -> Style {
    match emphasis {
        Emphasis::Title => AnsiColor::Yellow.on_default().bold(),
        Emphasis::Heading => Style::new().bold(),
        Emphasis::Label => AnsiColor::Magenta.on_default(),
        Emphasis::Code => AnsiColor::Cyan.on_default(),
        Emphasis::Frame => Style::new().dimmed(),
        Emphasis::Removed => AnsiColor::Red.on_default(),
        Emphasis::Added => AnsiColor::Green.on_default(),
    }
}

fn diff_style(line: &str) -> Style {
    match line.as_bytes() {
        [b'-', b'-', b'-', b' ', ..] | [b'+', b'+', b'+', b' ', ..] => Style::new().bold(),
        [b'-', ..] => AnsiColor::Red.on_default(),
        [b'+', ..] => AnsiColor::Green.on_default(),
        [b'@', ..] => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    }
}
