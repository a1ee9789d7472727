//! Lists class files as `javap -c` does, and runs small programs made of them. Nothing here does I/O.
//!
//! `file` decodes a class, `machine` interprets it, and `library` stands in for the JDK and for kotlin-stdlib.
//! There is no verifier: each instruction checks its operands as it runs.

mod file;
mod library;
mod listing;
mod machine;
mod value;

pub use file::ClassFile;
pub use listing::write_listing;

use crate::eval::{Budget, Budgets, Host};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A step is an instruction, or about as much work inside a library method.
    pub budgets: Budgets,
    pub arguments: Vec<String>,
    /// How many instructions to show among the output, if any.
    pub trace: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// `main` returned, which counts as 0, or the program called `System.exit`.
    Exited(i32),
    /// The exception as `printStackTrace` shows it.
    Uncaught(String),
    OverBudget(Budget),
    /// Names an instruction or a library member, and its place. The output so far is right.
    Unsupported(String),
    /// A class is missing or malformed, or there is no `main`.
    Invalid(String),
    /// The host took no more output.
    OutputRefused,
}

/// Gives the bytes of a class such as `shapes/Circle`, or says why not. No part of the name leads out of a folder.
pub type Loader<'a> = dyn Fn(&str) -> Result<Vec<u8>, String> + 'a;

/// Runs the `main` of a class.
pub fn run(main: ClassFile, loader: &Loader, host: &mut dyn Host, options: &Options) -> Outcome {
    machine::Machine::new(loader, host, options).run_main(main)
}
