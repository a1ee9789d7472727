//! Diagnostics as text for a terminal. It always has colour, which `output` removes where it is not wanted.

use std::fmt::Display;

use miette::GraphicalTheme;

use crate::diagnostic::Diagnostic;
use crate::panics::Panic;
use crate::render::excerpt::{self, printable_text};
pub use crate::render::printable;
use crate::source::Source;

/// An error that has no place in a source file.
pub fn one_line(cause: impl Display) -> String {
    let style = *clap::builder::Styles::styled().get_error();
    format!("{style}error:{style:#} {}\n", printable_text(&cause.to_string()))
}

pub fn bug(subject: impl Display, panic: &Panic) -> String {
    format!("firlens has a bug, so please report it with {subject}: {}", panic.details)
}

pub fn render(source: &Source, diagnostic: &Diagnostic) -> String {
    excerpt::diagnostic(source, diagnostic, GraphicalTheme::unicode())
}
