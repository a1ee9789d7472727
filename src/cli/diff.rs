//! `firlens diff`

use std::fmt::Write;
use std::num::NonZeroUsize;

use super::batch::{self, Reporter};
use super::colour::Palette;
use super::input::{Input, Inputs};
use super::output::write_error;
use super::program::{Libraries, Resolution};
use super::{Status, fail};
use crate::analysis::{Dumper, Stage};
use crate::diagnostic::Diagnostic;
use crate::render::diff::unified;
use crate::render::view::View;
use crate::source::Source;

const EXAMPLES: &str = "\
Exits 1 if A and B differ.

Examples:
  firlens diff Old.kt New.kt
  firlens diff -e 'a ?: b + c' -e '(a ?: b) + c'
  firlens diff --stages raw,resolved Main.kt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    // It comes first, since `inputs` takes its values out of the matches.
    #[command(flatten)]
    order: Order,

    #[command(flatten)]
    inputs: Inputs,

    /// Which trees to compare [default: resolved, or raw if names are left undeclared]
    #[arg(long, value_enum)]
    stage: Option<Stage>,

    /// Compare two stages of one file, such as raw,resolved
    #[arg(long, value_enum, value_name = "OLD,NEW", value_delimiter = ',', conflicts_with = "stage")]
    stages: Vec<Stage>,

    /// How to show the difference [default: tree for two files, text for two stages]
    #[arg(long, value_enum)]
    format: Option<Format>,

    #[command(flatten)]
    libraries: Libraries,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The compiler's own text
    Text,
    /// An outline, which is never ambiguous
    Tree,
}

/// How the inputs stood on the command line, which their two lists do not tell.
struct Order {
    is_code_first: bool,
}

impl clap::FromArgMatches for Order {
    fn from_arg_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let places = matches.index_of("code").zip(matches.index_of("paths"));
        Ok(Self { is_code_first: places.is_some_and(|(code, path)| code < path) })
    }

    fn update_from_arg_matches(&mut self, matches: &clap::ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|order| *self = order)
    }
}

impl clap::Args for Order {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

/// One of the two things compared.
struct Side {
    tree: String,
    /// Without the lines that name the file.
    text: Option<String>,
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    let (mut inputs, status) = arguments.inputs.find();
    match (inputs.len(), arguments.stages.len()) {
        _ if status != Status::Fine => return status,
        (2, 0) if arguments.order.is_code_first => inputs.reverse(),
        (2, 0) | (1, 2) => {}
        (count, 0) => return fail(format_args!("diff compares two files or snippets, but got {count}")),
        _ => return fail("--stages takes two stages and one file, as in `--stages raw,resolved Main.kt`"),
    }
    let resolution = match Resolution::new(&arguments.libraries, jobs) {
        Ok(resolution) => resolution,
        Err(cause) => return fail(cause),
    };
    batch::run(&inputs[..1], jobs, |_, reporter| match inputs.iter().map(Input::read).collect::<Result<Vec<_>, _>>() {
        Ok(sources) => Comparison { arguments, resolution: &resolution }.run(&sources, reporter),
        Err(cause) => reporter.fail(cause),
    })
}

struct Comparison<'a> {
    arguments: &'a Arguments,
    resolution: &'a Resolution,
}

impl Comparison<'_> {
    fn run(&self, sources: &[Source], reporter: &mut Reporter) {
        let Arguments { stage, ref stages, .. } = *self.arguments;
        let (old, new) = (&sources[0], &sources[sources.len() - 1]);
        let mut stages = <[Stage; 2]>::try_from(&stages[..]).unwrap_or([stage.unwrap_or(Stage::Resolved); 2]);
        let mut sides = [self.side(old, stages[0]), self.side(new, stages[1])];
        let is_unresolved = |it: &Diagnostic| it.code == "UNRESOLVED_REFERENCE";
        if stage.is_none() && sources.len() == 2 && sides.iter().flat_map(|side| &side.1).any(is_unresolved) {
            write_error("note: some names are not declared, so this compares raw FIR\n");
            stages = [Stage::Raw; 2];
            sides = [old, new].map(|source| self.side(source, Stage::Raw));
        }
        if let Some(damage) = self.resolution.damage() {
            return reporter.fail(damage);
        }
        // The later stage of a file repeats what the earlier one has to say.
        let reported = if sources.len() == 2 {
            0..=1
        } else if stages[0] > stages[1] {
            0..=0
        } else {
            1..=1
        };
        reported.for_each(|index| reporter.diagnostics([old, new][index], &sides[index].1));
        let [(Some(before), _), (Some(after), _)] = sides else { return };
        if before.tree == after.tree {
            return;
        }
        let [old, new] =
            [(old, stages[0]), (new, stages[1])].map(|(it, stage)| format!("{} ({})", it.name(), stage.name()));
        let (before, after) = match (before.text, after.text) {
            (Some(before), Some(after)) if before != after => (before, after),
            _ => (before.tree, after.tree),
        };
        reporter.palette = Palette::Diff;
        _ = reporter.write_str(&unified((&old, &before), (&new, &after)));
        if sources.len() == 2 {
            reporter.raise(Status::SourceErrors);
        }
    }

    fn side(&self, source: &Source, stage: Stage) -> (Option<Side>, Vec<Diagnostic>) {
        let Arguments { format, ref stages, .. } = *self.arguments;
        let wants_text = format.map_or(!stages.is_empty(), |format| format == Format::Text);
        Dumper::new(stage, View::default()).with_library(self.resolution.library()).inspect(source, |subject| Side {
            tree: subject.outline(source).comparable(),
            text: wants_text.then(|| subject.nameless_text(source)),
        })
    }
}
