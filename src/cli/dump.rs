//! `firlens dump`

use std::collections::HashMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::batch::{self, Reporter};
use super::input::{Input, Inputs, Module};
use super::program::{Libraries, Resolution};
use super::{Status, fail};
use crate::analysis::{Dumper, Stage};

const EXAMPLES: &str = "\
Examples:
  firlens dump Main.kt
  firlens dump --stage raw -e 'for (i in 1..3) println(i)'
  firlens dump --stage cst --out dumps src";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    /// Which tree to print
    #[arg(long, value_enum, default_value_t = Stage::Resolved)]
    stage: Stage,

    /// Print only the functions of this name, members and local ones too
    #[arg(long, value_name = "NAME")]
    function: Option<String>,

    /// Take every file alone, where the default is one module of all the .kt files
    #[arg(long)]
    each: bool,

    #[command(flatten)]
    libraries: Libraries,

    /// Write each dump to DIR/<path below PATH>.<stage>.txt
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    if arguments.function.is_some() && arguments.stage < Stage::Raw {
        return fail("--function needs --stage raw or --stage resolved");
    }
    let (inputs, status) = arguments.inputs.find();
    if arguments.out.is_some()
        && let Some((first, second)) = same_destination(&inputs)
    {
        return fail(format_args!("{first} and {second} would be dumped to one file; name a folder that holds both"));
    }
    let is_alone = arguments.each || arguments.stage < Stage::Resolved;
    let modules = if is_alone { Module::for_each_file(&inputs) } else { Module::as_compiled(&inputs) };
    let dumper = Dumper::new(arguments.stage, arguments.function.clone());
    let status = status.max(if arguments.stage < Stage::Resolved {
        batch::run(&modules, jobs, |module, reporter| dump_file(arguments, &dumper, module.0[0], reporter))
    } else {
        match Resolution::new(&arguments.libraries, jobs) {
            Ok(resolution) => batch::run(&modules, jobs, |module, reporter| {
                dump_module(arguments, &dumper, &resolution, module, reporter)
            }),
            Err(cause) => return fail(cause),
        }
    });
    match dumper.missing_function() {
        // A file that was not dumped may well declare it.
        Some(name) if status <= Status::SourceErrors => fail(format_args!("no function is named `{name}`")),
        _ => status,
    }
}

fn same_destination(inputs: &[Input]) -> Option<(&Input, &Input)> {
    let mut seen = HashMap::new();
    inputs.iter().find_map(|input| Some((seen.insert(&input.relative, input)?, input)))
}

fn dump_file(arguments: &Arguments, dumper: &Dumper, input: &Input, reporter: &mut Reporter) {
    let source = match input.read() {
        Ok(source) => source,
        Err(cause) => return reporter.fail(cause),
    };
    if let Some(diagnostics) = write_dump(arguments, input, reporter, |out| dumper.dump(&source, out)) {
        reporter.diagnostics(&source, &diagnostics);
    }
}

fn dump_module(
    arguments: &Arguments,
    dumper: &Dumper,
    resolution: &Resolution,
    module: &Module,
    reporter: &mut Reporter,
) {
    /// Bounds the text that waits to be written.
    const FILES_AT_ONCE: usize = 256;
    let Some(resolved) = resolution.resolve(module, reporter) else { return };
    let mut origins = resolved.inputs.iter().zip(&resolved.sources);
    for files in resolved.program.files.chunks(FILES_AT_ONCE) {
        let texts = resolved.workers.map(files, |file| dumper.text_of(file, &resolved.program.module));
        for ((file, text), (input, source)) in files.iter().zip(texts).zip(&mut origins) {
            if write_dump(arguments, input, reporter, |out| text.map_or(Ok(()), |text| out.write_str(&text))).is_some()
            {
                resolved.report(source, &file.diagnostics, reporter);
            }
        }
    }
}

/// Sends what `dump` writes to the place where the dump of `input` belongs. Gives nothing if that cannot be written.
fn write_dump<T>(
    arguments: &Arguments,
    input: &Input,
    reporter: &mut Reporter,
    dump: impl FnOnce(&mut dyn fmt::Write) -> Result<T, fmt::Error>,
) -> Option<T> {
    let Some(folder) = &arguments.out else { return dump(reporter).ok() };
    let path = folder.join(&input.relative).with_added_extension(arguments.stage.name()).with_added_extension("txt");
    let mut file = DumpFile { path: &path, file: None, error: None };
    let result = dump(&mut file).ok();
    if let Err(error) = file.finish() {
        reporter.fail(format_args!("cannot write {}: {error}", path.display()));
    }
    result
}

/// A file that exists only if there is a dump to put in it.
struct DumpFile<'a> {
    path: &'a Path,
    file: Option<File>,
    error: Option<io::Error>,
}

impl DumpFile<'_> {
    fn append(&mut self, text: &str) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            unopened => {
                self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
                unopened.insert(File::create(self.path)?)
            }
        };
        file.write_all(text.as_bytes())
    }

    /// An earlier run's dump must not pass for this one's.
    fn finish(self) -> io::Result<()> {
        match self.error {
            Some(error) => Err(error),
            None if self.file.is_none() && self.path.exists() => fs::remove_file(self.path),
            None => Ok(()),
        }
    }
}

impl fmt::Write for DumpFile<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.error = self.append(text).err();
        if self.error.is_some() { Err(fmt::Error) } else { Ok(()) }
    }
}
