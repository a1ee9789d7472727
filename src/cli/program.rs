//! What the commands that resolve have in common: libraries, reading a module, and reporting on it.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Status;
use super::batch::{self, Reporter};
use super::input::{Input, Module};
use crate::analysis::Program;
use crate::diagnostic::Diagnostic;
use crate::library::{Library, ReadError};
use crate::resolve::{Checks, MISSING_LIBRARY};
use crate::source::Source;
use crate::workers::Workers;

#[derive(clap::Args)]
pub struct Libraries {
    /// Jars and class folders to resolve against, separated as for kotlinc; may be repeated
    #[arg(long, visible_alias = "cp", value_name = "PATHS")]
    classpath: Vec<OsString>,

    /// A JDK to resolve against, in place of the built-in java.base of JDK 17
    #[arg(long, value_name = "DIR")]
    jdk: Option<PathBuf>,
}

/// Resolves the modules of one run.
pub struct Resolution {
    library: Arc<Library>,
    checks: Checks,
    jobs: Option<NonZeroUsize>,
}

/// A module, with the inputs that could be read.
pub struct Resolved<'a> {
    pub inputs: Vec<&'a Input>,
    pub sources: Vec<Source>,
    pub program: Program,
    pub workers: Workers,
    missing_packages: Mutex<HashSet<String>>,
}

impl Resolution {
    pub fn new(libraries: &Libraries, jobs: Option<NonZeroUsize>) -> Result<Self, ReadError> {
        let class_path: Vec<PathBuf> =
            libraries.classpath.iter().flat_map(env::split_paths).filter(|path| !path.as_os_str().is_empty()).collect();
        Ok(Self { library: Arc::new(Library::open(&class_path, libraries.jdk.as_deref())?), checks: Checks::Run, jobs })
    }

    /// For a command that reports no errors but those of syntax.
    pub fn without_checks(self) -> Self {
        Self { checks: Checks::Skip, ..self }
    }

    pub fn library(&self) -> Arc<Library> {
        self.library.clone()
    }

    /// What is wrong with a library, if reading one has failed so far.
    pub fn damage(&self) -> Option<impl Display> {
        self.library.error()
    }

    /// Gives nothing if a library turns out to be damaged.
    pub fn resolve<'a>(&self, module: &Module<'a>, reporter: &mut Reporter) -> Option<Resolved<'a>> {
        let workers = Workers::new(batch::thread_count(module.0.len(), self.jobs));
        let read = module.0.iter().zip(workers.map(&module.0, |input| input.read()));
        let (inputs, sources): (_, Vec<_>) = read
            .filter_map(|(&input, source)| Some((input, source.map_err(|cause| reporter.fail(cause)).ok()?)))
            .unzip();
        let program = Program::resolve_with(&sources, self.library.clone(), self.checks, &workers);
        if let Some(damage) = self.damage() {
            reporter.fail(damage);
            return None;
        }
        Some(Resolved { inputs, sources, program, workers, missing_packages: Mutex::default() })
    }
}

impl Resolved<'_> {
    /// Reports a file's diagnostics, but each missing package only once in the module.
    pub fn report(&self, source: &Source, diagnostics: &[Diagnostic], reporter: &mut Reporter) {
        let is_news = |diagnostic: &&Diagnostic| {
            diagnostic.code != MISSING_LIBRARY || self.missing_packages.lock().insert(diagnostic.message.clone())
        };
        reporter.diagnostics(source, &diagnostics.iter().filter(is_news).cloned().collect::<Vec<_>>());
        reporter.raise(Status::of_file(diagnostics));
    }
}
