//! `firlens check`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::{fs, io};

use parking_lot::Mutex;
use serde_json::Value;

use super::batch::{self, Reporter};
use super::colour::Palette;
use super::files::write_atomically;
use super::input::{Input, Inputs, Module};
use super::program::{Libraries, Resolution};
use super::{Status, fail, output};
use crate::explain::formats::{self, Totals};
use crate::explain::{self, Checked, Finding, RULES, Rule, UnknownRule, text};
use crate::render::diff;
use crate::source::Source;

const EXAMPLES: &str = "\
Examples:
  firlens check src
  firlens check --rules all --format sarif . > firlens.sarif
  firlens check --rules else-if-postfix --diff src
  firlens check --rules else-if-postfix --fix src";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    /// The rules to use: names, `default` or `all`; `firlens rules` lists them
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = Selection::parse)]
    rules: Vec<Selection>,

    #[arg(long, value_enum, default_value_t = Format::Human, help = "How to print the findings")]
    format: Format,

    /// Rewrite the files to do what they read as; this changes behaviour, so it needs --rules with names
    #[arg(long, conflicts_with = "format")]
    fix: bool,

    /// Print what --fix would change, and write nothing
    #[arg(long, conflicts_with = "format")]
    diff: bool,

    /// Take every file alone, where the default is one module of all the .kt files
    #[arg(long)]
    each: bool,

    #[command(flatten)]
    libraries: Libraries,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Human,
    Json,
    Sarif,
}

#[derive(Clone, Copy)]
enum Selection {
    All,
    Default,
    Named(&'static Rule),
}

impl Selection {
    fn parse(name: &str) -> Result<Self, UnknownRule> {
        match name.trim() {
            "all" => Ok(Self::All),
            "default" => Ok(Self::Default),
            name => Rule::named(name).map(Self::Named),
        }
    }

    fn holds(self, rule: &Rule) -> bool {
        match self {
            Self::All => true,
            Self::Default => rule.is_default,
            Self::Named(named) => named == rule,
        }
    }
}

/// What the modules of a run add up to.
#[derive(Default)]
struct Tally {
    totals: Totals,
    /// The findings of each file, for the formats that are one document.
    results: BTreeMap<PathBuf, Vec<Value>>,
    fixed: usize,
    fixed_files: usize,
}

struct Run<'a> {
    arguments: &'a Arguments,
    rules: Vec<&'static Rule>,
    resolution: Resolution,
    tally: Mutex<Tally>,
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    let selections = if arguments.rules.is_empty() { &[Selection::Default][..] } else { &arguments.rules };
    let writes = arguments.fix && !arguments.diff;
    if writes && !selections.iter().all(|selection| matches!(selection, Selection::Named(_))) {
        return fail(
            "--fix changes what the code does, so name each rule to apply with --rules; --diff shows the changes first",
        );
    }
    let (inputs, status) = arguments.inputs.find();
    if writes && !inputs.iter().all(Input::is_file) {
        return fail("--fix needs files to write to; for standard input or -e, use --diff");
    }
    let resolution = match Resolution::new(&arguments.libraries, jobs) {
        Ok(resolution) => resolution.without_checks(),
        Err(cause) => return fail(cause),
    };
    let rules = RULES.iter().copied().filter(|rule| selections.iter().any(|it| it.holds(rule))).collect();
    let run = Run { arguments, rules, resolution, tally: Mutex::default() };
    let modules = if arguments.each { Module::for_each_file(&inputs) } else { Module::as_compiled(&inputs) };
    let status = status.max(batch::run(&modules, jobs, |module, reporter| run.module(module, reporter)));
    status.max(run.finish(jobs))
}

impl Run<'_> {
    fn module(&self, module: &Module, reporter: &mut Reporter) {
        let Some(resolved) = self.resolution.resolve(module, reporter) else { return };
        let check = explain::checker(&resolved.program, &resolved.sources, &self.rules);
        for (file, checked) in resolved.map_files(resolved.all_files(), reporter, &check) {
            self.file(resolved.inputs[file], &resolved.sources[file], &checked, reporter);
        }
        drop(check);
        resolved.finish();
    }

    fn file(&self, input: &Input, source: &Source, checked: &Checked, reporter: &mut Reporter) {
        let Arguments { format, fix, diff, .. } = *self.arguments;
        reporter.diagnostics(source, &checked.obstacles);
        let fixed = if fix || diff { self.fix(input, source, &checked.findings, reporter) } else { 0 };
        if diff && fixed > 0 || checked.findings.len() > fixed {
            reporter.raise(Status::SourceErrors);
        }
        reporter.palette = Palette::Prose;
        let mut results = Vec::new();
        for finding in checked.findings.iter().filter(|finding| !diff && (fixed == 0 || finding.fix.is_none())) {
            match format {
                Format::Human => _ = reporter.write_str(&text::finding(source, finding)),
                Format::Json => results.push(formats::json_finding(source, finding)),
                Format::Sarif => results.push(formats::sarif_result(source, finding)),
            }
        }
        let tally = &mut *self.tally.lock();
        tally.results.insert(input.path.clone(), results);
        tally.fixed += fixed;
        tally.fixed_files += usize::from(fixed > 0);
        tally.totals.files += usize::from(checked.obstacles.is_empty());
        tally.totals.findings += checked.findings.len();
        tally.totals.references += checked.references;
        tally.totals.unresolved += checked.unresolved;
    }

    /// Writes or shows the fixes of a file, and says how many there were.
    fn fix(&self, input: &Input, source: &Source, findings: &[Finding], reporter: &mut Reporter) -> usize {
        if findings.iter().all(|finding| finding.fix.is_none()) {
            return 0;
        }
        let fixes = findings.iter().filter_map(|finding| finding.fix.as_ref());
        let outcome = explain::apply(source, fixes).map_err(io::Error::other).and_then(|fixed| {
            if self.arguments.diff {
                reporter.palette = Palette::Diff;
                _ = reporter
                    .write_str(&diff::unified((source.name(), source.text()), (source.name(), fixed.source.text())));
            } else {
                save(input, source, &fixed.source)?;
            }
            Ok(fixed.applied)
        });
        outcome.map_err(|cause| reporter.fail(format_args!("cannot fix {input}: {cause}"))).unwrap_or(0)
    }

    fn finish(self, jobs: Option<NonZeroUsize>) -> Status {
        let Tally { totals, results, fixed, fixed_files } = self.tally.into_inner();
        let Arguments { format, fix, diff, .. } = *self.arguments;
        let results = results.into_values().flatten().collect();
        let document = match format {
            Format::Human => None,
            Format::Json => Some(formats::json_document(results, totals)),
            Format::Sarif => Some(formats::sarif_document(results)),
        };
        let print =
            |document: String| batch::run(&["the findings"], jobs, |_, reporter| _ = reporter.write_str(&document));
        let status = document.map(print).unwrap_or_default();
        if (fix || diff) && totals.findings > 0 {
            let (verb, files) = (if diff { "Would fix" } else { "Fixed" }, text::counted(fixed_files, "file"));
            output::write_error(&format!(
                "{verb} {fixed} of {} in {files}.\n",
                text::counted(totals.findings, "surprise")
            ));
            output::write_error(&text::skipped(totals.references, totals.unresolved).unwrap_or_default());
        } else if totals.files > 0 {
            output::write_error(&text::summary(totals));
        }
        status
    }
}

/// Writes only over the very text that was checked.
fn save(input: &Input, checked: &Source, fixed: &Source) -> io::Result<()> {
    let path = &input.path;
    let bytes = fs::read(path)?;
    if explain::encode_like(&bytes, checked.text()) != bytes {
        return Err(io::Error::other("it has changed since it was read"));
    }
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    write_atomically(path, explain::encode_like(&bytes, fixed.text()))
}
