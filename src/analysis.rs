//! The public face of the library. Nothing here does I/O.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};
use crate::syntax::{self, Parse};

/// The stack that a thread needs for every stage to handle a tree as deep as [`syntax::MAX_DEPTH`].
pub const STACK_SIZE: usize = 256 << 20;

/// How far a file has come through the compiler's frontend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Stage {
    /// Each token with its place
    Tokens,
    /// The concrete syntax tree, which kotlinc calls PSI
    Cst,
    /// FIR after desugaring and before any name is resolved
    Raw,
    /// FIR with every name, call and type resolved
    Resolved,
}

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tokens => "tokens",
            Self::Cst => "cst",
            Self::Raw => "raw",
            Self::Resolved => "resolved",
        }
    }
}

/// Parses a file. The diagnostics also cover its decoding.
pub fn parse(source: &Source) -> Parse {
    let mut parse = syntax::parse(source);
    if let Some(span) = source.first_undecodable().filter(|_| !parse.is_refused()) {
        let warning = Diagnostic::warning("INVALID_ENCODING", span, "the file is not valid UTF-8")
            .with_help("as in kotlinc, each malformed sequence reads as U+FFFD; save the file as UTF-8");
        parse.diagnostics.insert(0, warning);
    }
    parse
}

/// Writes the compiler's text for one file taken alone, and gives the diagnostics. It fails only if `out` does.
///
/// A file with errors gets its best tree. One that is past a limit or unsupported gets none.
///
/// ```
/// use firlens::analysis::{Stage, dump};
/// use firlens::source::Source;
///
/// let mut text = String::new();
/// let diagnostics = dump(&Source::new("a.kt", "val a = 1"), Stage::Cst, &mut text)?;
/// assert!(diagnostics.is_empty() && text.contains("INTEGER_CONSTANT"));
/// # Ok::<(), std::fmt::Error>(())
/// ```
pub fn dump(source: &Source, stage: Stage, out: &mut dyn fmt::Write) -> Result<Vec<Diagnostic>, fmt::Error> {
    let mut parse = parse(source);
    if parse.is_refused() {
        return Ok(parse.diagnostics);
    }
    match stage {
        Stage::Tokens => syntax::dump_tokens(source, &parse, out)?,
        Stage::Cst => syntax::dump_cst(source, &parse, out)?,
        Stage::Raw | Stage::Resolved => {
            parse.diagnostics.push(Diagnostic::unsupported(Span::default(), format!("the {} stage", stage.name())));
        }
    }
    Ok(parse.diagnostics)
}
