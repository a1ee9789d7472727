//! `firlens explain`

use std::fmt::Write;
use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;

use super::batch::{self, Reporter};
use super::colour::Palette;
use super::input::Inputs;
use super::program::{Libraries, Resolution};
use super::{Status, fail};
use crate::diagnostic::Diagnostic;
use crate::explain::{self, InspectionError, text};
use crate::library::Library;
use crate::source::Source;

const EXAMPLES: &str = "\
Examples:
  firlens explain Main.kt
  firlens explain Main.kt --at 12:9
  firlens explain -e 'println(-7.mod(3))'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    /// Show how the code at this place groups and resolves, whether or not it is a surprise
    #[arg(long, value_name = "LINE[:COLUMN]", value_parser = parse_place)]
    at: Option<(u32, Option<u32>)>,

    #[command(flatten)]
    libraries: Libraries,
}

fn parse_place(text: &str) -> Result<(u32, Option<u32>), &'static str> {
    let number = |text: &str| text.parse().map(NonZeroU32::get).map_err(|_| "write it as 12 or 12:9, counting from 1");
    let (line, column) = text.split_once(':').map_or((text, None), |(line, column)| (line, Some(column)));
    Ok((number(line)?, column.map(number).transpose()?))
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    let (inputs, status) = arguments.inputs.find();
    if arguments.at.is_some() && inputs.len() > 1 {
        return fail("--at needs one file");
    }
    let resolution = match Resolution::new(&arguments.libraries, jobs) {
        Ok(resolution) => resolution,
        Err(cause) => return fail(cause),
    };
    status.max(batch::run(&inputs, jobs, |input, reporter| {
        reporter.palette = Palette::Prose;
        match (input.read(), arguments.at) {
            (Err(cause), _) => reporter.fail(cause),
            (Ok(source), Some(place)) => show_place(&source, &resolution.library(), place, reporter),
            (Ok(source), None) => show_surprises(&source, &resolution.library(), inputs.len() == 1, reporter),
        }
        resolution.damage().into_iter().for_each(|damage| reporter.fail(damage));
    }))
}

fn show_surprises(source: &Source, library: &Arc<Library>, is_alone: bool, reporter: &mut Reporter) {
    let report = explain::explain(source, library);
    for explanation in &report.explanations {
        _ = reporter.write_str(&text::explanation(source, explanation));
    }
    if report.explanations.is_empty() && report.is_checked {
        let name = if is_alone { String::new() } else { format!("{}: ", source.name()) };
        _ = write!(reporter, "{name}{}", text::NO_SURPRISE);
    }
    reporter.diagnostics(source, &worth_showing(report.diagnostics, report.is_checked));
}

/// A file taken out of its project can have any number of errors, which would push the explanations off the screen.
fn worth_showing(mut diagnostics: Vec<Diagnostic>, is_checked: bool) -> Vec<Diagnostic> {
    const MAX_SHOWN: usize = 3;
    if is_checked && diagnostics.len() > MAX_SHOWN {
        let more = format!("{} more are not shown; `firlens dump` lists them all", diagnostics.len() - MAX_SHOWN);
        diagnostics.sort_by_key(|it| std::cmp::Reverse(it.severity));
        diagnostics.truncate(MAX_SHOWN);
        let help = &mut diagnostics[MAX_SHOWN - 1].help;
        *help = Some(help.iter().cloned().chain([more]).collect::<Vec<_>>().join("\n"));
    }
    diagnostics
}

fn show_place(source: &Source, library: &Arc<Library>, (line, column): (u32, Option<u32>), reporter: &mut Reporter) {
    match explain::inspect(source, library, line, column) {
        Ok(inspection) => {
            _ = reporter.write_str(&text::inspection(source, &inspection));
            reporter.diagnostics(source, &inspection.diagnostics);
        }
        Err(InspectionError::Unparsed(diagnostics)) => reporter.diagnostics(source, &diagnostics),
        Err(cause) => reporter.fail(format_args!("{}: {cause}", source.name())),
    }
}
