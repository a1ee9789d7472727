//! `firlens bytecode`

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::Status;
use super::batch::{self, Reporter};
use super::run::{Console, Running, over_budget, report_exit, report_uncaught};
use crate::bytecode::{self, ClassFile, Options, Outcome};
use crate::eval;

const EXAMPLES: &str = "\
Examples:
  firlens bytecode MainKt.class
  firlens bytecode --run MainKt.class -- first second
  firlens bytecode --trace MainKt.class";

const MAX_CLASS_MIB: u64 = 16;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A class file. Further classes load from its folder
    class: PathBuf,

    /// Run its `main`, in place of the listing
    #[arg(long)]
    run: bool,

    /// Run it, and show each instruction with the operand stack and the locals
    #[arg(long)]
    trace: bool,

    /// How many instructions of a trace to show
    #[arg(long, value_name = "N", requires = "trace", default_value_t = 10_000)]
    max_trace: usize,

    #[command(flatten)]
    running: Running,
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    batch::run(&[arguments.class.display()], jobs, |path, reporter| {
        let parse = |bytes: Vec<u8>| ClassFile::parse(&bytes).map_err(|damage| format!("{path}: {damage}"));
        match read(&arguments.class).and_then(parse) {
            Ok(file) if arguments.run || arguments.trace => run_class(arguments, file, reporter),
            Ok(file) => _ = bytecode::write_listing(reporter, &file),
            Err(cause) => reporter.fail(cause),
        }
    })
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take((MAX_CLASS_MIB << 20) + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 <= MAX_CLASS_MIB << 20 => Ok(bytes),
        Ok(_) => Err(format!("{}: a class file may have at most {MAX_CLASS_MIB} MiB", path.display())),
        Err(cause) => Err(format!("cannot read {}: {cause}", path.display())),
    }
}

fn run_class(arguments: &Arguments, file: ClassFile, reporter: &mut Reporter) {
    // Classes of the same package lie beside this one. Other packages are found only if the folders spell its package.
    let folder = std::path::absolute(&arguments.class).unwrap_or_default().with_file_name("");
    let package = Path::new(file.name()).parent().unwrap_or(Path::new("")).to_owned();
    let root =
        folder.ancestors().nth(package.iter().count()).filter(|root| root.join(&package) == folder).unwrap_or(&folder);
    let load = |name: &str| {
        let path = PathBuf::from(format!("{name}.class"));
        read(&path.strip_prefix(&package).map_or_else(|_| root.join(&path), |rest| folder.join(rest)))
    };
    let eval::Options { budgets, arguments: program_arguments, .. } = arguments.running.options();
    let options =
        Options { budgets, arguments: program_arguments, trace: arguments.trace.then_some(arguments.max_trace) };
    let mut console = Console::new(reporter);
    let outcome = bytecode::run(file, &load, &mut console, &options);
    console.flush();
    match outcome {
        Outcome::Exited(0) | Outcome::OutputRefused => {}
        Outcome::Exited(code) => report_exit(code, reporter),
        Outcome::Uncaught(text) => report_uncaught(&text, reporter),
        Outcome::OverBudget(budget) => {
            let (message, help) = over_budget(budget, &budgets);
            reporter.fail(format_args!("{message}; {help}"));
        }
        Outcome::Unsupported(what) => {
            super::output::write_error(&super::report::one_line(format_args!("firlens cannot run {what}")));
            reporter.raise(Status::Unsupported);
        }
        Outcome::Invalid(cause) => reporter.fail(cause),
    }
}
