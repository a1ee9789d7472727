//! The command line: arguments, files, threads and the terminal. Each command is one file.

mod batch;
mod bytecode;
mod check;
mod colour;
mod desugar;
mod diff;
mod dump;
mod explain;
mod files;
mod generics;
mod input;
mod manual;
mod output;
mod parens;
mod program;
mod report;
mod rules;
mod run;
mod snapshot;
mod status;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::panics;
use status::Status;

const EXIT_CODES: &str = "\
Exit codes:
   0  fine
   1  errors in the source, or findings of `check`
   2  usage, I/O or a stated limit
   3  valid Kotlin that firlens cannot yet handle exactly
  70  a bug in firlens";

/// See what the Kotlin compiler makes of code, in milliseconds and with no JVM
#[derive(Parser)]
#[command(name = "firlens", version, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// How many threads to use [default: one for each core]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    color: colorchoice_clap::Color,
}

#[derive(Subcommand)]
enum Command {
    /// Print the tree that the compiler builds, in the compiler's own text
    Dump(dump::Arguments),
    /// Explain a file's surprises, or whatever stands at one place
    Explain(explain::Arguments),
    /// Find surprises across a project
    Check(check::Arguments),
    /// List the rules of `check` and `explain`, or teach one
    Rules(rules::Arguments),
    /// Run a program by evaluating its resolved tree
    Run(run::Arguments),
    /// Show how generic code is compiled: by boxing, by expansion or by passing types
    Generics(generics::Arguments),
    /// List a class file as javap does, or run it
    Bytecode(bytecode::Arguments),
    /// Print the code with brackets that show how it groups
    Parens(parens::Arguments),
    /// Print the code as Kotlin with its sugar written out
    Desugar(desugar::Arguments),
    /// Compare the trees of two files or snippets, or two stages of one
    Diff(diff::Arguments),
    /// Compare dumps with the .snap files stored beside their sources
    Snapshot(snapshot::Arguments),
    /// Print a shell's completion script
    Completions(manual::Completions),
    /// Write the man pages
    Man(manual::Man),
}

pub fn main() -> ExitCode {
    let Arguments { command, jobs, color } = Arguments::parse();
    color.write_global();
    panics::keep_quiet();
    let status = panics::catch(|| match command {
        Command::Dump(arguments) => dump::run(&arguments, jobs),
        Command::Explain(arguments) => explain::run(&arguments, jobs),
        Command::Check(arguments) => check::run(&arguments, jobs),
        Command::Rules(arguments) => rules::run(&arguments, jobs),
        Command::Run(arguments) => run::run(&arguments, jobs),
        Command::Generics(arguments) => generics::run(&arguments, jobs),
        Command::Bytecode(arguments) => bytecode::run(&arguments, jobs),
        Command::Parens(arguments) => parens::run(&arguments, jobs),
        Command::Desugar(arguments) => desugar::run(&arguments, jobs),
        Command::Diff(arguments) => diff::run(&arguments, jobs),
        Command::Snapshot(arguments) => snapshot::run(&arguments, jobs),
        Command::Completions(arguments) => manual::completions(&arguments),
        Command::Man(arguments) => manual::man(&arguments),
    });
    status.unwrap_or_else(|panic| fail(report::bug("this command", &panic)).max(Status::Panicked)).into()
}

/// Says on one line why something could not be done.
fn fail(cause: impl std::fmt::Display) -> Status {
    output::write_error(&report::one_line(cause));
    Status::Failed
}
