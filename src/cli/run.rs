//! `firlens run`

use std::fmt::Write as _;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Read};
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::SystemTime;

use super::batch::{self, Reporter};
use super::input::{Inputs, Module};
use super::program::{Libraries, Resolution, Resolved};

use super::{Status, fail, output};
use crate::diagnostic::Diagnostic;
use crate::eval::{self, Budget, Budgets, Host, Options, Outcome, Place, Stream, Tracing};
use crate::fir::{FileId, Function, Variable};
use crate::render::{self, printable};

const EXAMPLES: &str = "\
Examples:
  firlens run Main.kt
  firlens run -e 'println(listOf(3, 1, 2).sorted())'
  firlens run --trace --function describe Main.kt
  firlens run Main.kt -- first second";

/// Output is handed on in pieces of about this size, unless someone is watching.
const BUFFER_BYTES: usize = 32 << 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    /// Show each value, branch and call beside the source, in place of the plain output
    #[arg(long)]
    trace: bool,

    /// Trace only the functions of this name
    #[arg(long, value_name = "NAME", requires = "trace")]
    function: Option<String>,

    /// Trace only this line of the first file
    #[arg(long, value_name = "N", requires = "trace")]
    line: Option<NonZeroU32>,

    /// How many steps of a trace to show
    #[arg(long, value_name = "N", requires = "trace", default_value_t = Tracing::default().max_steps)]
    max_trace: usize,

    #[command(flatten)]
    libraries: Libraries,

    #[command(flatten)]
    running: Running,
}

/// The arguments of every command that runs a program.
#[derive(clap::Args)]
pub(super) struct Running {
    /// How many steps the program may take: calls and rounds of loops, or instructions of a class file
    #[arg(long, value_name = "N", default_value_t = Budgets::default().steps)]
    max_steps: u64,

    /// How much memory the program may hold
    #[arg(long, value_name = "MIB", default_value_t = Budgets::default().memory >> 20)]
    max_memory: usize,

    /// The depth of calls at which the program gets a StackOverflowError
    #[arg(long, value_name = "N", default_value_t = Budgets::default().depth)]
    max_depth: usize,

    /// What the program gets as `args`
    #[arg(last = true, value_name = "ARGUMENT")]
    arguments: Vec<String>,
}

impl Running {
    pub fn options(&self) -> Options {
        let (steps, memory, depth) = (self.max_steps, self.max_memory.saturating_mul(1 << 20), self.max_depth);
        let budgets = Budgets { steps, memory, depth, ..Budgets::default() };
        Options { budgets, arguments: self.arguments.clone(), tracing: None }
    }
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    with_program(&arguments.inputs, &arguments.libraries, jobs, |resolved, reporter| {
        run_program(arguments, resolved, reporter)
    })
}

/// Resolves the inputs as one program and reports its diagnostics. `work` gets it only if it is valid.
pub(super) fn with_program(
    inputs: &Inputs,
    libraries: &Libraries,
    jobs: Option<NonZeroUsize>,
    work: impl Fn(&Resolved, &mut Reporter) + Sync,
) -> Status {
    let (inputs, status) = inputs.find();
    let modules = Module::as_compiled(&inputs);
    match (modules.len(), Resolution::new(libraries, jobs)) {
        _ if status != Status::Fine => status,
        (1, Ok(resolution)) => batch::run(&modules, jobs, |module, reporter| {
            let Some(resolved) = resolution.resolve_whole(module, reporter) else { return };
            for (source, file) in resolved.sources.iter().zip(&resolved.program.files) {
                resolved.report(source, &file.diagnostics, reporter);
            }
            if resolved.program.is_valid() {
                work(&resolved, reporter);
            }
        }),
        (_, Ok(_)) => fail("a program is one script, or .kt files"),
        (_, Err(cause)) => fail(cause),
    }
}

fn run_program(arguments: &Arguments, resolved: &Resolved, reporter: &mut Reporter) {
    let tracing = match arguments.trace.then(|| tracing(arguments, resolved)).transpose() {
        Ok(tracing) => tracing,
        Err(cause) => return reporter.fail(cause),
    };
    let options = Options { tracing, ..arguments.running.options() };
    let mut console = Console::new(reporter);
    if arguments.trace {
        (console.patience, console.is_tracing) = (options.budgets.memory, true);
    }
    let (outcome, trace) = eval::run_with(&resolved.program, &mut console, &options);
    if arguments.trace {
        console.pending = render::trace::text(&trace, &resolved.sources, &console.pending);
    }
    console.flush();
    let outcome = if arguments.trace { outcome.over_memory_if_refused() } else { outcome };
    report(outcome, &options.budgets, resolved, reporter);
}

fn tracing(arguments: &Arguments, resolved: &Resolved) -> Result<Tracing, String> {
    let program = &resolved.program;
    let declares = |name: &str| {
        program.files.iter().map(|file| &file.tree).any(|tree| {
            let functions = tree[tree.all::<Function>()].iter().map(|function| function.header.name);
            let properties =
                tree[tree.all::<Variable>()].iter().filter(|it| it.getter.is_some()).map(|it| it.header.name);
            functions.chain(properties).any(|other| program.module.text(other) == name)
        })
    };
    if let Some(name) = arguments.function.as_deref().filter(|name| !declares(name)) {
        return Err(format!("no function is named `{name}`"));
    }
    let source = &resolved.sources[0];
    let line = |line: NonZeroU32| {
        source
            .line_span(line.get())
            .map(|span| (FileId(0), span))
            .ok_or_else(|| format!("{} has no line {line}", source.name()))
    };
    Ok(Tracing {
        function: arguments.function.clone(),
        within: arguments.line.map(line).transpose()?,
        max_steps: arguments.max_trace,
    })
}

pub(super) fn report(outcome: Outcome, budgets: &Budgets, resolved: &Resolved, reporter: &mut Reporter) {
    let source = |place: Option<Place>| &resolved.sources[place.map_or(0, |place| place.file.0 as usize)];
    let span = |place: Option<Place>| place.map(|place| place.span).unwrap_or_default();
    match outcome {
        Outcome::Finished | Outcome::Exited(0) | Outcome::Rejected | Outcome::OutputRefused => {}
        Outcome::Exited(code) => report_exit(code, reporter),
        Outcome::Uncaught { text, stack } => {
            let mut message = text + "\n";
            for place in stack {
                let (source, position) = (source(Some(place)), source(Some(place)).position(place.span.start));
                let name: String = source.name().chars().map(printable).collect();
                _ = writeln!(message, "\tat {name}:{}:{}", position.line, position.column);
            }
            report_uncaught(&message, reporter);
        }
        Outcome::OverBudget { budget, place } => {
            let (message, help) = over_budget(budget, budgets);
            reporter.diagnostics(source(place), &[Diagnostic::limit(span(place), message).with_help(help)]);
        }
        Outcome::Unsupported { what, place } => {
            reporter.diagnostics(source(place), &[Diagnostic::unsupported(span(place), what)])
        }
        Outcome::NoEntryPoint => reporter.fail("there is nothing to run: no script, and no `fun main()`"),
    }
}

/// What has happened, and what to do about it.
pub(super) fn over_budget(budget: Budget, budgets: &Budgets) -> (String, String) {
    let (amount, flag) = match budget {
        Budget::Steps => (budgets.steps.to_string(), "--max-steps"),
        Budget::Memory => (format!("{} MiB", budgets.memory >> 20), "--max-memory"),
    };
    (format!("the program ran past its {budget} budget of {amount}"), format!("raise it with {flag}"))
}

pub(super) fn report_exit(code: i32, reporter: &mut Reporter) {
    output::write_error(&format!("the program exited with status {code}\n"));
    reporter.raise(Status::SourceErrors);
}

pub(super) fn report_uncaught(stack_trace: &str, reporter: &mut Reporter) {
    write_program_error(&format!("Exception in thread \"main\" {stack_trace}"));
    reporter.raise(Status::SourceErrors);
}

fn write_program_error(text: &str) {
    output::write_error(&text.chars().map(|c| if c == '\n' { c } else { printable(c) }).collect::<String>());
}

pub(super) struct Console<'r, 'a> {
    reporter: &'r mut Reporter<'a>,
    pending: String,
    /// How many bytes of output may wait.
    patience: usize,
    /// The output is kept, to be shown among the steps.
    is_tracing: bool,
}

impl<'r, 'a> Console<'r, 'a> {
    pub fn new(reporter: &'r mut Reporter<'a>) -> Self {
        let patience = if io::stdout().is_terminal() { 0 } else { BUFFER_BYTES };
        Self { reporter, pending: String::new(), patience, is_tracing: false }
    }

    pub fn flush(&mut self) -> bool {
        let is_open = self.reporter.write_str(&self.pending).is_ok();
        self.pending.clear();
        is_open && io::Write::flush(&mut io::stdout()).is_ok()
    }
}

impl Host for Console<'_, '_> {
    fn write(&mut self, stream: Stream, text: &str) -> bool {
        if stream == Stream::Output {
            self.pending.push_str(text);
            return self.pending.len() <= self.patience || !self.is_tracing && self.flush();
        }
        let is_open = self.is_tracing || self.flush();
        write_program_error(text);
        is_open
    }

    fn read_line(&mut self, limit: usize) -> Option<String> {
        if !self.is_tracing {
            self.flush();
        }
        let mut line = Vec::new();
        io::stdin().lock().take(limit as u64).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        Some(String::from_utf8_lossy(&line).into_owned())
    }

    fn now(&mut self) -> i64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_nanos() as i64)
    }

    fn seed(&mut self) -> u64 {
        RandomState::new().hash_one(())
    }
}
