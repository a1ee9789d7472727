//! `firlens generics`

use std::fmt::Write;
use std::num::NonZeroUsize;

use super::Status;
use super::batch::Reporter;
use super::colour::Palette;
use super::input::Inputs;
use super::program::{Libraries, Resolved};
use super::run::{self, Console, Running};
use crate::eval::{self, Host};
use crate::explain::strategies;
use crate::fir::FileId;
use crate::generics::{Divergence, Strategy};
use crate::render::kotlin::{self, ResolvedFile};

const EXAMPLES: &str = "\
Examples:
  firlens generics --strategy boxing Main.kt
  firlens generics --strategy expansion --run Main.kt
  firlens generics --compare Main.kt
  firlens generics --strategy type-passing -e 'fun <T> id(x: T) = x; println(id(1))'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    /// How to compile generic code
    #[arg(long, value_enum, default_value_t = Strategy::Boxing)]
    strategy: Strategy,

    /// Run the rewritten program, in place of printing it
    #[arg(long)]
    run: bool,

    /// Run the program under all three strategies, and print what each costs
    #[arg(long, conflicts_with = "run")]
    compare: bool,

    #[command(flatten)]
    libraries: Libraries,

    #[command(flatten)]
    running: Running,
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    run::with_program(&arguments.inputs, &arguments.libraries, jobs, |resolved, reporter| {
        if arguments.compare { compare(arguments, resolved, reporter) } else { rewrite(arguments, resolved, reporter) }
    })
}

fn rewrite(arguments: &Arguments, resolved: &Resolved, reporter: &mut Reporter) {
    let Resolved { program, sources, .. } = resolved;
    let rewriting = match program.rewritten(arguments.strategy) {
        Ok(rewriting) => rewriting,
        Err(Divergence { file, diagnostic }) => {
            return resolved.report(&sources[file.0 as usize], &[diagnostic], reporter);
        }
    };
    if arguments.run {
        let (options, mut console) = (arguments.running.options(), Console::new(reporter));
        let (outcome, _) = eval::run_rewritten(program, &rewriting, &mut console, &options);
        console.flush();
        return run::report(outcome, &options.budgets, resolved, reporter);
    }
    reporter.palette = Palette::Code;
    for (id, (file, source)) in (0..).map(FileId).zip(program.files.iter().zip(sources)) {
        let heading = if sources.len() > 1 { format!("// {}\n", source.name()) } else { String::new() };
        let file = ResolvedFile { source, tree: &file.tree, id, module: &program.module };
        _ = reporter.write_str(&(heading + &kotlin::print_rewritten(file, &rewriting)));
    }
}

fn compare(arguments: &Arguments, resolved: &Resolved, reporter: &mut Reporter) {
    let (options, mut console) = (arguments.running.options(), Console::new(reporter));
    match strategies::compare(&resolved.program, &options, &mut |limit| console.read_line(limit)) {
        Ok(comparison) => _ = reporter.write_str(&comparison.table(&resolved.program, &resolved.sources)),
        Err(outcome) => run::report(outcome, &options.budgets, resolved, reporter),
    }
}
