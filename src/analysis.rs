//! Puts the stages together. Nothing here does I/O.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use crate::diagnostic::{Diagnostic, Severity};
use crate::fir::{NoLibrary, Store, Tree};
use crate::generics::{Divergence, Rewriting, Strategy};
use crate::library::Library;
use crate::lower::lower;
use crate::render::view::{Subject, View};
use crate::resolve::record::Recorder;
use crate::resolve::{self, Checks, MISSING_LIBRARY, Module};
use crate::source::Source;
use crate::syntax::{self, Parse};
use crate::workers::Workers;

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
/// use firlens::internals::analysis::{Stage, dump};
/// use firlens::internals::source::Source;
///
/// let mut text = String::new();
/// let diagnostics = dump(&Source::new("a.kt", "val a = 1"), Stage::Cst, &mut text)?;
/// assert!(diagnostics.is_empty() && text.contains("INTEGER_CONSTANT"));
/// # Ok::<(), std::fmt::Error>(())
/// ```
pub fn dump(source: &Source, stage: Stage, out: &mut dyn fmt::Write) -> Result<Vec<Diagnostic>, fmt::Error> {
    Dumper::new(stage, View::default()).dump(source, out)
}

/// Dumps many files, each taken alone. For a while they share the names that they have in common.
pub struct Dumper {
    stage: Stage,
    view: View,
    has_shown: AtomicBool,
    /// With the bytes of source that it has served.
    store: Mutex<(Arc<Store>, usize)>,
    library: Arc<Library>,
}

impl Dumper {
    pub fn new(stage: Stage, view: View) -> Self {
        Self {
            stage,
            view,
            has_shown: AtomicBool::new(false),
            store: Mutex::new((Arc::new(Store::new(Arc::new(NoLibrary))), 0)),
            library: Arc::new(Library::embedded()),
        }
    }

    /// Resolves against `library`, in place of the embedded one.
    #[must_use]
    pub fn with_library(self, library: Arc<Library>) -> Self {
        Self { library, ..self }
    }

    /// As [`dump`].
    pub fn dump(&self, source: &Source, out: &mut dyn fmt::Write) -> Result<Vec<Diagnostic>, fmt::Error> {
        let (written, diagnostics) = self.inspect(source, |subject| match self.view.is_default() {
            true => subject.write_text(source, out),
            false => self.render(source, subject).map_or(Ok(()), |text| out.write_str(&text)),
        });
        written.unwrap_or(Ok(())).map(|()| diagnostics)
    }

    /// Takes a file to the stage and lets `look` at it, unless the tree would be a guess.
    pub fn inspect<T>(&self, source: &Source, look: impl FnOnce(Subject) -> T) -> (Option<T>, Vec<Diagnostic>) {
        match self.stage {
            Stage::Tokens | Stage::Cst => {
                let parse = parse(source);
                let subject = if self.stage == Stage::Tokens { Subject::Tokens(&parse) } else { Subject::Cst(&parse) };
                ((!parse.is_refused()).then(|| look(subject)), parse.diagnostics)
            }
            Stage::Raw => {
                let store = self.store_for(source);
                let file = File::lower(source, &store);
                (file.exact_tree().map(|tree| look(Subject::Raw(tree, &store))), file.diagnostics)
            }
            Stage::Resolved => {
                let mut program =
                    Program::resolve(std::slice::from_ref(source), self.library.clone(), &Workers::default());
                let file = program.files.remove(0);
                (file.exact_tree().map(|tree| look(Subject::Resolved(tree, &program.module))), file.diagnostics)
            }
        }
    }

    /// A store only grows, so it is replaced now and then.
    fn store_for(&self, source: &Source) -> Arc<Store> {
        const MAX_SERVED_BYTES: usize = 512 << 10;
        let (store, served) = &mut *self.store.lock();
        if *served > MAX_SERVED_BYTES {
            (*store, *served) = (Arc::new(Store::new(Arc::new(NoLibrary))), 0);
        }
        *served += source.text().len();
        store.clone()
    }

    /// The dump, unless no node passes the filter.
    pub fn render(&self, source: &Source, subject: Subject) -> Option<String> {
        self.view.render(source, subject).inspect(|_| self.has_shown.store(true, Ordering::Relaxed))
    }

    /// Whether there is a filter that no node so far has passed.
    pub fn has_found_nothing(&self) -> bool {
        !self.view.filter.is_whole() && !self.has_shown.load(Ordering::Relaxed)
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
        Self::resolve_with(sources, library, Checks::Run, workers)
    }

    pub fn resolve_with(sources: &[Source], library: Arc<Library>, checks: Checks, workers: &Workers) -> Self {
        Self::resolve_all(sources, library, checks, None, workers)
    }

    /// Also records why, for [`Module::record`].
    pub fn resolve_recording(sources: &[Source], library: Arc<Library>, recorder: Recorder) -> Self {
        Self::resolve_all(sources, library, Checks::Run, Some(recorder), &Workers::default())
    }

    /// Whether no file has a diagnostic worse than a warning.
    pub fn is_valid(&self) -> bool {
        self.files.iter().flat_map(|file| &file.diagnostics).all(|it| it.severity <= Severity::Warning)
    }

    pub fn rewritten(&self, strategy: Strategy) -> Result<Rewriting<'_>, Divergence> {
        Rewriting::new(strategy, &self.module, self.files.iter().map(|file| &file.tree).collect())
    }

    fn resolve_all(
        sources: &[Source],
        library: Arc<Library>,
        checks: Checks,
        recorder: Option<Recorder>,
        workers: &Workers,
    ) -> Self {
        let store = Store::new(library);
        let lowered = workers.map(sources, |source| {
            /// Resolution adds about this many nodes to each hundred.
            const GROWTH: usize = 20;
            let mut file = File::lower(source, &store);
            file.tree.trim(GROWTH);
            file
        });
        let (trees, earlier): (Vec<_>, Vec<_>) = lowered.into_iter().map(|file| (file.tree, file.diagnostics)).unzip();
        let (module, resolved) = resolve::resolve(store, trees, checks, recorder, workers);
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
