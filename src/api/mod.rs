//! What other crates may use.

mod module;
mod node;

pub use module::{File, Module};
pub use node::{FunctionChecker, Node, Visitor};

use crate::analysis::{self, Stage};
use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Source;
use crate::syntax::Parse;
use crate::workers::with_deep_stack;

/// The first reason why a file has no exact dump.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{place}: {}: {}", diagnostic.code, diagnostic.message)]
pub struct Rejection {
    /// `FILE:LINE:COLUMN`
    pub place: String,
    pub diagnostic: Box<Diagnostic>,
}

/// Parses any text, valid or not, into a lossless tree.
pub fn parse(source: &Source) -> Parse {
    with_deep_stack(|| analysis::parse(source))
}

/// The compiler's text for one valid file, taken alone.
///
/// ```
/// use firlens::{Source, Stage, dump};
///
/// assert!(dump(&Source::new("a.kt", "val a = 1 + 2"), Stage::Raw)?.contains(".plus#("));
/// assert!(dump(&Source::new("a.kt", "val a = b"), Stage::Resolved).is_err());
/// # Ok::<(), firlens::Rejection>(())
/// ```
pub fn dump(source: &Source, stage: Stage) -> Result<String, Rejection> {
    let mut text = String::new();
    let diagnostics = with_deep_stack(|| analysis::dump(source, stage, &mut text)).expect("a String takes any text");
    let Some(diagnostic) = diagnostics.into_iter().find(|it| it.severity > Severity::Warning) else { return Ok(text) };
    let at = source.position(diagnostic.span.start);
    Err(Rejection { place: format!("{}:{}:{}", source.name(), at.line, at.column), diagnostic: Box::new(diagnostic) })
}
