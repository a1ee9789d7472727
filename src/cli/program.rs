//! What the commands that resolve have in common: libraries, reading a module, and reporting on it.

use std::collections::HashSet;
use std::env;
use std::ffi::OsString;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;

use super::Status;
use super::batch::{self, Reporter};
use super::input::{Input, Module};
use crate::analysis::Program;
use crate::diagnostic::Diagnostic;
use crate::library::{Library, ReadError};
use crate::panics;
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

/// A module, with the inputs that could be read and resolved.
pub struct Resolved<'a> {
    pub inputs: Vec<&'a Input>,
    pub sources: Vec<Source>,
    pub program: Program,
    workers: Workers,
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
        let (mut inputs, mut sources): (Vec<_>, Vec<_>) = read
            .filter_map(|(&input, source)| Some((input, source.map_err(|cause| reporter.fail(cause)).ok()?)))
            .unzip();
        let program = without_culprits(&mut inputs, &mut sources, reporter, |sources| {
            Program::resolve_with(sources, self.library.clone(), self.checks, &workers)
        })?;
        if let Some(damage) = self.damage() {
            reporter.fail(damage);
            return None;
        }
        Some(Resolved { inputs, sources, program, workers, missing_packages: Mutex::default() })
    }

    /// Also gives nothing if a file had to be left out, for a command whose result would then be wrong.
    pub fn resolve_whole<'a>(&self, module: &Module<'a>, reporter: &mut Reporter) -> Option<Resolved<'a>> {
        self.resolve(module, reporter).filter(|resolved| resolved.inputs.len() == module.0.len())
    }
}

/// Tries `work` again without each file that makes it panic.
fn without_culprits<T>(
    inputs: &mut Vec<impl Display>,
    sources: &mut Vec<Source>,
    reporter: &mut Reporter,
    work: impl Fn(&[Source]) -> T,
) -> Option<T> {
    loop {
        let panic = match panics::catch(|| work(sources)) {
            Ok(result) => return Some(result),
            Err(panic) => panic,
        };
        let Some(file) = panic.file.or((inputs.len() == 1).then_some(0)) else {
            reporter.bug(format_args!("these {} files", inputs.len()), &panic);
            return None;
        };
        sources.remove(file);
        reporter.bug(inputs.remove(file), &panic);
    }
}

impl Resolved<'_> {
    /// A run has only one module of several files, and the system frees that faster than dropping it would.
    pub fn finish(self) {
        if self.sources.len() > 1 {
            std::mem::forget(self);
        }
    }

    pub fn all_files(&self) -> Range<usize> {
        0..self.sources.len()
    }

    /// Does `work` on some files in parallel. One that makes it panic is reported and left out.
    pub fn map_files<T: Send>(
        &self,
        files: Range<usize>,
        reporter: &mut Reporter,
        work: impl Fn(usize) -> T + Send + Sync,
    ) -> Vec<(usize, T)> {
        let files: Vec<_> = files.collect();
        let results = self.workers.map(&files, |&file| panics::catch(|| work(file)));
        let finished = |(file, result): (usize, Result<T, _>)| {
            Some((file, result.map_err(|panic| reporter.bug(self.inputs[file], &panic)).ok()?))
        };
        files.into_iter().zip(results).filter_map(finished).collect()
    }

    /// Reports a file's diagnostics, but each missing package only once in the module.
    pub fn report(&self, source: &Source, diagnostics: &[Diagnostic], reporter: &mut Reporter) {
        let is_news = |diagnostic: &&Diagnostic| {
            diagnostic.code != MISSING_LIBRARY || self.missing_packages.lock().insert(diagnostic.message.clone())
        };
        reporter.diagnostics(source, &diagnostics.iter().filter(is_news).cloned().collect::<Vec<_>>());
        reporter.raise(Status::of_file(diagnostics));
    }
}

#[cfg(test)]
mod tests {
    use super::super::batch::tests::messages_of;
    use super::super::input::Inputs;
    use super::*;

    #[test]
    fn a_module_is_resolved_without_the_files_that_panic() {
        let mut names = vec!["a.kt", "b.kt", "c.kt", "d.kt"];
        let mut sources = names.iter().zip(["", "!", "", "!"]).map(|(&name, text)| Source::new(name, text)).collect();
        let work = |sources: &[Source]| Workers::new(2).map(sources, |it| assert_eq!(it.text(), "")).len();
        let messages = messages_of(|reporter| {
            assert_eq!(without_culprits(&mut names, &mut sources, reporter, work), Some(2));
        });
        assert_eq!(names, ["a.kt", "c.kt"]);
        assert!(messages.contains("report it with b.kt") && messages.contains("report it with d.kt"), "{messages}");
    }

    #[test]
    fn a_panic_after_resolution_costs_only_its_file() {
        let paths = ["fine", "surprise"].map(|name| format!("fixtures/surprises/dangling-else/{name}.kt").into());
        let (inputs, _) = Inputs::of_paths(paths.into()).find();
        let resolution = Resolution::new(&Libraries { classpath: Vec::new(), jdk: None }, None).unwrap();
        let messages = messages_of(|reporter| {
            let resolved = resolution.resolve(&Module::as_compiled(&inputs)[0], reporter).unwrap();
            assert_eq!(resolved.map_files(resolved.all_files(), reporter, |file| assert_ne!(file, 0)), [(1, ())]);
        });
        assert!(messages.contains("report it with fixtures/surprises/dangling-else/fine.kt"), "{messages}");
    }
}
