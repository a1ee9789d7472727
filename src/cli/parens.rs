//! `firlens parens`

use std::fmt::Write;
use std::num::NonZeroUsize;

use super::Status;
use super::batch::{self, Reporter};
use super::colour::Palette;
use super::input::{Input, Inputs};
use crate::analysis;
use crate::render::grouping::{self, Grouped};
use crate::syntax::view::Node;

const EXAMPLES: &str = "\
Examples:
  firlens parens Main.kt
  firlens parens --steps -e 'a ?: b + c * 2'
  firlens parens --table";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_group("Inputs", |group| group.arg("table")))]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    /// List the parser's decisions first, each with its reason
    #[arg(long)]
    steps: bool,

    /// Print the precedence table
    #[arg(long, conflicts_with_all = ["paths", "code", "steps"])]
    table: bool,
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    if arguments.table {
        return batch::run(&["--table"], jobs, |_, reporter| _ = reporter.write_str(&grouping::precedence_table()));
    }
    let (inputs, status) = arguments.inputs.find();
    status.max(batch::run(&inputs, jobs, |input, reporter| show(arguments, input, inputs.len() > 1, reporter)))
}

fn show(arguments: &Arguments, input: &Input, is_one_of_many: bool, reporter: &mut Reporter) {
    let source = match input.read() {
        Ok(source) => source,
        Err(cause) => return reporter.fail(cause),
    };
    let parse = analysis::parse(&source);
    reporter.diagnostics(&source, &parse.diagnostics);
    if parse.is_refused() {
        return;
    }
    if is_one_of_many {
        _ = writeln!(reporter, "// {input}");
    }
    if arguments.steps {
        let steps = grouping::steps(&source, Node::root(&parse.green));
        let text =
            if steps.is_empty() { "Nothing here needs a decision.\n" } else { &grouping::write_steps(&source, &steps) };
        _ = writeln!(reporter, "{text}");
    }
    reporter.palette = Palette::Code;
    let mut text = Grouped::file(&source, &parse).text;
    if !text.ends_with(['\n', '\r']) {
        text.push('\n');
    }
    _ = reporter.write_str(&text);
}
