//! `firlens desugar`

use std::fmt::Write;
use std::num::NonZeroUsize;

use super::batch::{self, Reporter};
use super::colour::Palette;
use super::input::{Inputs, Module};
use super::program::{Libraries, Resolution};
use super::{Status, fail};
use crate::fir::FileId;
use crate::render::kotlin::{self, Desugaring, ResolvedFile};
use crate::syntax::SYNTAX;

const EXAMPLES: &str = "\
Examples:
  firlens desugar Main.kt
  firlens desugar --only if,for Main.kt
  firlens desugar -e 'for (i in 1..3) println(i * i)'";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    /// Which sugar to write out [default: all]
    #[arg(long, value_enum, value_name = "SUGAR,...", value_delimiter = ',')]
    only: Vec<Desugaring>,

    /// Take every file alone, where the default is one module of all the .kt files
    #[arg(long)]
    each: bool,

    #[command(flatten)]
    libraries: Libraries,
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    let (inputs, status) = arguments.inputs.find();
    let modules = if arguments.each { Module::for_each_file(&inputs) } else { Module::as_compiled(&inputs) };
    let picked = if arguments.only.is_empty() { Desugaring::ALL } else { &arguments.only };
    match Resolution::new(&arguments.libraries, jobs) {
        Ok(resolution) => status.max(batch::run(&modules, jobs, |module, reporter| {
            show(&resolution, module, picked, inputs.len() > 1, reporter)
        })),
        Err(cause) => fail(cause),
    }
}

fn show(resolution: &Resolution, module: &Module, picked: &[Desugaring], names_files: bool, reporter: &mut Reporter) {
    let Some(resolved) = resolution.resolve(module, reporter) else { return };
    let file_at = |index: usize| (&resolved.program.files[index], &resolved.sources[index]);
    let texts = resolved.map_files(resolved.all_files(), reporter, |index| {
        let (id, (file, source)) = (FileId(index as u32), file_at(index));
        let tree = file.exact_tree().filter(|_| file.diagnostics.iter().all(|it| it.code != SYNTAX))?;
        Some(kotlin::print(ResolvedFile { source, tree, id, module: &resolved.program.module }, picked))
    });
    reporter.palette = Palette::Code;
    for (index, text) in texts {
        let (file, source) = file_at(index);
        if let Some(text) = text {
            let heading = if names_files { format!("// {}\n", source.name()) } else { String::new() };
            _ = reporter.write_str(&(heading + &text));
        }
        resolved.report(source, &file.diagnostics, reporter);
    }
}
