//! The public face of the library. Nothing here does I/O.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::diagnostic::{Diagnostic, Severity};
use crate::fir::{NoLibrary, Store, Tree};
use crate::lower::lower;
use crate::render::text;
use crate::source::{Source, Span};
use crate::syntax::{self, Parse};

/// The stack that a thread needs for every stage to handle a tree as deep as [`syntax::MAX_DEPTH`].
pub const STACK_SIZE: usize = 256 << 20;

const TYPICAL_DUMP_BYTES: usize = 16 << 10;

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
    Dumper::new(stage, None).dump(source, out)
}

/// Dumps many files, each taken alone. They share the names that they have in common.
pub struct Dumper {
    stage: Stage,
    function: Option<String>,
    has_found_function: AtomicBool,
    store: Store,
}

impl Dumper {
    /// With `function`, a dump of FIR shows only the functions of that name.
    pub fn new(stage: Stage, function: Option<String>) -> Self {
        Self { stage, function, has_found_function: AtomicBool::new(false), store: Store::new(Arc::new(NoLibrary)) }
    }

    /// As [`dump`].
    pub fn dump(&self, source: &Source, out: &mut dyn fmt::Write) -> Result<Vec<Diagnostic>, fmt::Error> {
        let mut parse = parse(source);
        if parse.is_refused() {
            return Ok(parse.diagnostics);
        }
        match self.stage {
            Stage::Tokens => syntax::dump_tokens(source, &parse, out)?,
            Stage::Cst => syntax::dump_cst(source, &parse, out)?,
            Stage::Raw => {
                let (tree, diagnostics) = lower(source, &parse, &self.store);
                if let Some(limit) = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Limit) {
                    return Ok(vec![limit.clone()]);
                }
                parse.diagnostics.extend(diagnostics);
                parse.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
                self.write_fir(&tree, &self.store, out)?;
            }
            Stage::Resolved => parse.diagnostics.push(Diagnostic::unsupported(Span::default(), "the resolved stage")),
        }
        Ok(parse.diagnostics)
    }

    /// The function that was asked for, if no file so far declares it.
    pub fn missing_function(&self) -> Option<&str> {
        self.function.as_deref().filter(|_| !self.has_found_function.load(Ordering::Relaxed))
    }

    fn write_fir(&self, tree: &Tree, store: &Store, out: &mut dyn fmt::Write) -> fmt::Result {
        let Some(name) = &self.function else {
            let mut text = String::with_capacity(TYPICAL_DUMP_BYTES);
            text::file(tree, store, &mut text);
            return out.write_str(&text);
        };
        let text = text::functions_named(tree, store, name);
        if text.is_empty() {
            return Ok(());
        }
        self.has_found_function.store(true, Ordering::Relaxed);
        out.write_str(&text)
    }
}
