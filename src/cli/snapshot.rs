//! `firlens snapshot`

use std::collections::HashMap;
use std::fmt::Write as _;
use std::fs;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use parking_lot::Mutex;

use super::batch::{self, Reporter};
use super::colour::Palette;
use super::files::write_atomically;
use super::input::{self, Input, Inputs, Module};
use super::output::write_error;
use super::program::{Libraries, Resolution};
use super::{Status, fail};
use crate::analysis::{Dumper, Stage};
use crate::render::diff::unified;
use crate::render::view::{Subject, View};
use crate::snapshot::{Snapshot, Unreadable};

const EXAMPLES: &str = "\
The snapshot of Main.kt at the stage `raw` is Main.kt.raw.snap. Exits 1 if one differs, is missing or is orphaned.

Examples:
  firlens snapshot --update testData
  firlens snapshot --stage raw,resolved testData
  firlens snapshot --module src src/Main.kt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Kotlin files, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Which trees to compare
    #[arg(long, visible_alias = "stages", value_enum, value_delimiter = ',', default_value = "resolved")]
    stage: Vec<Stage>,

    /// Resolve the files as part of all the .kt files in DIR, where the default is each alone
    #[arg(long, value_name = "DIR")]
    module: Option<PathBuf>,

    /// Write the snapshots that differ or are missing, and remove orphaned ones
    #[arg(long, short)]
    update: bool,

    #[command(flatten)]
    libraries: Libraries,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Outcome {
    Matching,
    Different,
    Missing,
    Orphaned,
    Written,
    Removed,
}

struct Run<'a> {
    arguments: &'a Arguments,
    resolution: Resolution,
    outcomes: Mutex<Vec<Outcome>>,
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    if arguments.paths.iter().any(|path| path == Path::new("-")) {
        return fail("a snapshot is kept beside its file, so standard input cannot have one");
    }
    let run = match Resolution::new(&arguments.libraries, jobs) {
        Ok(resolution) => Run { arguments, resolution, outcomes: Mutex::default() },
        Err(cause) => return fail(cause),
    };
    let (inputs, mut status) = Inputs::of_paths(arguments.paths.clone()).find();
    let folder = arguments.module.as_ref().filter(|_| arguments.stage.contains(&Stage::Resolved));
    if let Some(folder) = folder {
        status = status.max(run.check_module(folder, &inputs, jobs));
    }
    let stages = Stage::value_variants().iter().filter(|stage| arguments.stage.contains(stage));
    let dumper = |&stage| (stage, Dumper::new(stage, View::default()).with_library(run.resolution.library()));
    let dumpers: Vec<_> = stages.map(dumper).collect();
    status = status.max(batch::run(&inputs, jobs, |input, reporter| {
        let is_done = folder.is_some() && !input.is_script();
        run.check_alone(input, &dumpers[..dumpers.len() - usize::from(is_done)], !is_done, reporter);
    }));
    status = status.max(batch::run(&["orphaned snapshots"], jobs, |_, reporter| run.check_orphans(reporter)));
    write_error(&run.summary());
    status
}

impl Run<'_> {
    fn check_alone(&self, input: &Input, dumpers: &[(Stage, Dumper)], reports_last: bool, reporter: &mut Reporter) {
        let source = match input.read() {
            Ok(source) => source,
            Err(cause) => return reporter.fail(cause),
        };
        for (index, (stage, dumper)) in dumpers.iter().enumerate() {
            let (dump, diagnostics) = dumper.inspect(&source, |subject| subject.text(&source));
            if let Some(damage) = self.resolution.damage() {
                return reporter.fail(damage);
            }
            dump.into_iter().for_each(|dump| self.compare(input, *stage, &dump, reporter));
            // Each stage repeats the diagnostics of those before it.
            if reports_last && index + 1 == dumpers.len() {
                reporter.diagnostics(&source, &diagnostics);
            }
        }
    }

    fn check_module(&self, folder: &Path, wanted: &[Input], jobs: Option<NonZeroUsize>) -> Status {
        if !folder.is_dir() {
            return fail(format_args!("--module needs a folder, and {} is none", folder.display()));
        }
        let (all, status) = Inputs::of_paths(vec![folder.to_owned()]).find();
        let all: Vec<_> = all.into_iter().filter(|input| !input.is_script()).collect();
        let module = Module::as_compiled(&all).pop().unwrap_or(Module(Vec::new()));
        status.max(batch::run(&[module], jobs, |module, reporter| {
            let Some(resolved) = self.resolution.resolve_whole(module, reporter) else { return };
            let places = resolved.inputs.iter().zip(0..).filter_map(|(it, index)| Some((it.identity()?, index)));
            let places: HashMap<_, usize> = places.collect();
            for input in wanted.iter().filter(|input| !input.is_script()) {
                let Some(path) = input.identity() else { continue };
                let Some(&index) = places.get(&path) else {
                    reporter.fail(format_args!("{input} is not in the module {}", folder.display()));
                    continue;
                };
                let (file, source) = (&resolved.program.files[index], &resolved.sources[index]);
                if let Some(tree) = file.exact_tree() {
                    reporter.guarded(input, |reporter| {
                        let dump = Subject::Resolved(tree, &resolved.program.module).text(source);
                        self.compare(input, Stage::Resolved, &dump, reporter);
                    });
                }
                resolved.report(source, &file.diagnostics, reporter);
            }
        }))
    }

    fn compare(&self, input: &Input, stage: Stage, dump: &str, reporter: &mut Reporter) {
        let path = input.path.with_added_extension(stage.name()).with_added_extension("snap");
        let (new, name) = (Snapshot::of_dump(dump), path.display().to_string());
        let old = match fs::read(&path).map(|bytes| Snapshot::read(&bytes)) {
            Ok(Ok(old)) if old == new => return self.outcomes.lock().push(Outcome::Matching),
            Ok(Err(cause @ Unreadable::TooNew(_))) => {
                return reporter.fail(format_args!("cannot read {name}: {cause}"));
            }
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                return reporter.fail(format_args!("cannot read {name}: {cause}"));
            }
            old => old.ok(),
        };
        match old {
            _ if self.arguments.update => match write_atomically(&path, new.file_content(stage)) {
                Ok(()) => self.note(Outcome::Written, &name, reporter),
                Err(cause) => reporter.fail(format_args!("cannot write {name}: {cause}")),
            },
            None => self.note(Outcome::Missing, &name, reporter),
            Some(Err(cause)) => self.note(Outcome::Different, &format!("{name}: {cause}"), reporter),
            Some(Ok(old)) => {
                self.note(Outcome::Different, &name, reporter);
                _ = reporter.write_str(&unified((&name, old.dump()), (&input.to_string(), new.dump())));
            }
        }
    }

    /// Looks in the folders that were named for snapshots, of any stage, whose source is gone.
    fn check_orphans(&self, reporter: &mut Reporter) {
        let folders = self.arguments.paths.iter().filter(|path| path.is_dir());
        let entries = folders.flat_map(|folder| input::entries(folder)).flatten().map(ignore::DirEntry::into_path);
        for path in entries.filter(|path| source_of(path).is_some_and(|source| !source.exists())) {
            // A file that another program wrote is not ours to report or to remove.
            if !fs::read(&path).is_ok_and(|bytes| Snapshot::read(&bytes).is_ok()) {
                continue;
            }
            let name = path.display().to_string();
            match self.arguments.update.then(|| fs::remove_file(&path)) {
                None => self.note(Outcome::Orphaned, &name, reporter),
                Some(Ok(())) => self.note(Outcome::Removed, &name, reporter),
                Some(Err(cause)) => reporter.fail(format_args!("cannot remove {name}: {cause}")),
            }
        }
    }

    fn note(&self, outcome: Outcome, subject: &str, reporter: &mut Reporter) {
        self.outcomes.lock().push(outcome);
        reporter.palette = Palette::Diff;
        _ = reporter.write_str(&format!("{}: {subject}\n", <&str>::from(outcome)));
        if !self.arguments.update {
            reporter.raise(Status::SourceErrors);
        }
    }

    fn summary(&self) -> String {
        let mut outcomes = self.outcomes.lock();
        outcomes.sort();
        let counts = outcomes.chunk_by(PartialEq::eq).map(|same| format!("{} {}", same.len(), <&str>::from(same[0])));
        let counts = counts.collect::<Vec<_>>().join(", ");
        match outcomes.last() {
            None => String::new(),
            Some(Outcome::Different | Outcome::Missing | Outcome::Orphaned) => {
                format!("snapshots: {counts}; --update accepts the changes\n")
            }
            Some(_) => format!("snapshots: {counts}\n"),
        }
    }
}

/// `A.kt` for `A.kt.raw.snap`.
fn source_of(snapshot: &Path) -> Option<PathBuf> {
    let staged = snapshot.extension().is_some_and(|it| it == "snap").then(|| snapshot.with_extension(""))?;
    Stage::from_str(staged.extension()?.to_str()?, false).ok().map(|_| staged.with_extension(""))
}
