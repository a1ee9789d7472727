//! Runs a resolved program and prints what the JVM would. Nothing here does I/O.
//!
//! `compile` turns a function into register code when it is first called, and `machine` runs that code with frames
//! of its own. `link` binds each library callee to a Rust primitive in `natives` or to Kotlin in `runtime`.
//!
//! ```
//! use std::sync::Arc;
//! use firlens::internals::{analysis::Program, eval, library::Library, source::Source, workers::Workers};
//!
//! let source = Source::new("a.kts", "println(readln().toInt() * 2)");
//! let program = Program::resolve(&[source], Arc::new(Library::embedded()), &Workers::default());
//! let run = eval::run(&program, "21\n", &eval::Options::default());
//! assert_eq!((run.output.as_str(), run.outcome), ("42\n", eval::Outcome::Finished));
//! ```

mod budget;
mod code;
mod compile;
mod heap;
mod host;
pub mod jvm;
mod link;
mod machine;
mod natives;
mod table;
mod trace;
mod value;

pub use budget::{Budget, Budgets};
pub use host::{Host, Recorder, Stream};
pub use trace::{Event, Step, Trace, Tracing};

use std::cell::OnceCell;

use append_only_vec::AppendOnlyVec;

use crate::analysis::Program;
use crate::fir::{ExprId, FileId};
use crate::generics::{Rewriting, Strategy};
use crate::source::Span;
use natives::generics::Generics;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub budgets: Budgets,
    /// What `main` or the script gets as `args`.
    pub arguments: Vec<String>,
    pub tracing: Option<Tracing>,
}

/// An expression of the program. The file is an index into [`Program::files`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: FileId,
    pub expr: ExprId,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Finished,
    /// The program called `exitProcess`.
    Exited(i32),
    /// `text` is the exception's `toString()` with its causes; `stack` starts where it was thrown.
    Uncaught {
        text: String,
        stack: Vec<Place>,
    },
    OverBudget {
        budget: Budget,
        place: Option<Place>,
    },
    /// `what` names a function or a construct. The output so far is right.
    Unsupported {
        what: String,
        place: Option<Place>,
    },
    /// There is neither a script nor a `main`.
    NoEntryPoint,
    /// A file has a diagnostic worse than a warning, so nothing ran.
    Rejected,
    /// The host took no more output.
    OutputRefused,
}

impl Outcome {
    /// For a host that keeps the output, and refuses more only when it is full.
    pub fn over_memory_if_refused(self) -> Self {
        if self == Self::OutputRefused { Self::OverBudget { budget: Budget::Memory, place: None } } else { self }
    }
}

#[derive(Clone, Debug)]
pub struct Run {
    pub output: String,
    /// What the program wrote to `System.err`.
    pub errors: String,
    pub outcome: Outcome,
    /// Empty unless [`Options::tracing`] is set.
    pub trace: Trace,
}

/// What a rewritten program has spent on being generic. The library's own code is not counted.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    pub boxings: u64,
    /// The boxings that the JVM's cache of small values does not serve.
    pub boxes_allocated: u64,
    /// Unboxings and inserted casts.
    pub casts: u64,
    pub types_passed: u64,
    /// The first million or so.
    pub checks: Vec<Check>,
}

/// How a `===`, an `is` or an `as` came out, or whether a new `Array<T>` got the class of `T`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Check {
    pub place: Place,
    pub holds: bool,
}

/// Runs a program on `input`. Its clock and random numbers are the same each time.
///
/// Its output may take as many bytes as the memory budget has.
pub fn run(program: &Program, input: &str, options: &Options) -> Run {
    let mut host = host::Recorder::new(input, options.budgets.memory);
    let (outcome, trace) = run_with(program, &mut host, options);
    Run { output: host.output, errors: host.errors, outcome: outcome.over_memory_if_refused(), trace }
}

/// Runs a program that talks to `host` as it goes.
pub fn run_with(program: &Program, host: &mut dyn Host, options: &Options) -> (Outcome, Trace) {
    if !program.is_valid() {
        return (Outcome::Rejected, Trace::default());
    }
    let (runtime_trees, boxing) = (AppendOnlyVec::new(), OnceCell::new());
    let mut machine = machine::Machine::new(program, &runtime_trees, host, options);
    if machine.compiled.observations.are_any() {
        machine.generics =
            Generics::new(boxing.get_or_init(|| program.rewritten(Strategy::Boxing)).as_ref().ok(), None);
    }
    (machine.run_program(), machine.tracer.trace)
}

/// Runs a rewriting of a valid program, with every coercion that it has.
pub fn run_rewritten(
    program: &Program,
    rewriting: &Rewriting,
    host: &mut dyn Host,
    options: &Options,
) -> (Outcome, Costs) {
    let runtime_trees = AppendOnlyVec::new();
    let mut machine = machine::Machine::new(program, &runtime_trees, host, options);
    machine.generics = Generics::new(Some(rewriting), Some(Costs::default()));
    (machine.run_program(), machine.generics.costs.unwrap_or_default())
}

/// Whether there is anything to run: a script or a `main`.
pub fn has_entry_point(program: &Program) -> bool {
    machine::EntryPoint::of(program).is_some()
}
