//! The public face of the library. Nothing here does I/O.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::diagnostic::{Diagnostic, Severity};
use crate::fir::{NoLibrary, Store, Tree};
use crate::library::Library;
use crate::lower::lower;
use crate::render::text;
use crate::resolve::{self, MISSING_LIBRARY, Module};
use crate::source::Source;
use crate::syntax::{self, Parse};
use crate::workers::Workers;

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
        match self.stage {
            Stage::Tokens | Stage::Cst => {
                let parse = parse(source);
                match self.stage {
                    _ if parse.is_refused() => {}
                    Stage::Tokens => syntax::dump_tokens(source, &parse, out)?,
                    _ => syntax::dump_cst(source, &parse, out)?,
                }
                Ok(parse.diagnostics)
            }
            Stage::Raw => self.write(File::lower(source, &self.store), &self.store, out),
            Stage::Resolved => {
                let mut program =
                    Program::resolve(std::slice::from_ref(source), Arc::new(Library::embedded()), &Workers::default());
                self.write(program.files.remove(0), &program.module, out)
            }
        }
    }

    fn write(&self, file: File, store: &Store, out: &mut dyn fmt::Write) -> Result<Vec<Diagnostic>, fmt::Error> {
        self.text_of(&file, store).map_or(Ok(()), |text| out.write_str(&text))?;
        Ok(file.diagnostics)
    }

    /// The function that was asked for, if no file so far declares it.
    pub fn missing_function(&self) -> Option<&str> {
        self.function.as_deref().filter(|_| !self.has_found_function.load(Ordering::Relaxed))
    }

    /// The dump of a file's FIR, unless there is nothing to show.
    pub fn text_of(&self, file: &File, store: &Store) -> Option<String> {
        let tree = file.exact_tree()?;
        let Some(name) = &self.function else {
            let mut text = String::with_capacity(TYPICAL_DUMP_BYTES);
            text::file(tree, store, &mut text);
            return Some(text);
        };
        let text = Some(text::functions_named(tree, store, name)).filter(|text| !text.is_empty())?;
        self.has_found_function.store(true, Ordering::Relaxed);
        Some(text)
    }
}

/// The FIR of one file, and all that there is to say about it.
pub struct File {
    pub tree: Tree,
    pub diagnostics: Vec<Diagnostic>,
}

impl File {
    /// Parses and lowers a file. One that is past a limit gets an empty tree.
    pub fn lower(source: &Source, store: &Store) -> Self {
        let mut parse = parse(source);
        if parse.is_refused() {
            return Self { tree: Tree::default(), diagnostics: parse.diagnostics };
        }
        let (tree, diagnostics) = lower(source, &parse, store);
        if let Some(limit) = diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Limit) {
            return Self { tree: Tree::default(), diagnostics: vec![limit.clone()] };
        }
        parse.diagnostics.extend(diagnostics);
        parse.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        Self { tree, diagnostics: parse.diagnostics }
    }

    /// The tree, unless it would be a guess. Errors and missing libraries only leave marked holes in it.
    pub fn exact_tree(&self) -> Option<&Tree> {
        let is_refusal = |diagnostic: &Diagnostic| {
            diagnostic.severity >= Severity::Unsupported && diagnostic.code != MISSING_LIBRARY
        };
        (!self.diagnostics.iter().any(is_refusal)).then_some(&self.tree)
    }
}

/// Files resolved together, as one module.
pub struct Program {
    pub module: Module,
    /// In the order of their sources.
    pub files: Vec<File>,
}

impl Program {
    pub fn resolve(sources: &[Source], library: Arc<Library>, workers: &Workers) -> Self {
        let store = Store::new(library);
        let lowered = workers.map(sources, |source| File::lower(source, &store));
        let (trees, earlier): (Vec<_>, Vec<_>) = lowered.into_iter().map(|file| (file.tree, file.diagnostics)).unzip();
        let (module, resolved) = resolve::resolve(store, trees, workers);
        let files = resolved.into_iter().zip(earlier).map(|((tree, later), mut diagnostics)| {
            // What resolution makes of broken syntax would only bury the cause.
            if diagnostics.iter().all(|diagnostic| diagnostic.code != syntax::SYNTAX) {
                diagnostics.extend(later);
                diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
            }
            File { tree, diagnostics }
        });
        Self { module, files: files.collect() }
    }
}
