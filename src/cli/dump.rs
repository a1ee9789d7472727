//! `firlens dump`

use std::collections::HashMap;
use std::fmt;
use std::fs::{self, File};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::batch::{self, Reporter};
use super::colour::Palette;
use super::input::{Input, Inputs, Module};
use super::program::{Libraries, Resolution};
use super::{Status, fail, files};
use crate::analysis::{Dumper, Program, Stage};
use crate::render::outline::{Filter, Place};
use crate::render::view::{Format, Subject, View};

const EXAMPLES: &str = "\
Examples:
  firlens dump Main.kt
  firlens dump --stage raw -e 'for (i in 1..3) println(i)'
  firlens dump --format tree --source --at 12 Main.kt
  firlens dump --format svg --kind when Main.kt > when.svg
  firlens dump --stage cst --out dumps src";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,

    /// Which tree to print
    #[arg(long, value_enum, default_value_t = Stage::Resolved)]
    stage: Stage,

    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Set source lines beside the lines of the dump
    #[arg(long)]
    source: bool,

    /// Print only what starts on a line, or the smallest node at a column
    #[arg(long, value_name = "LINE[:COLUMN]")]
    at: Option<Place>,

    /// Print only nodes of these kinds, as --format tree names them
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    kind: Vec<String>,

    /// Print only the functions of this name, members and local ones too
    #[arg(long, value_name = "NAME")]
    function: Option<String>,

    /// Take every file alone, where the default is one module of all the .kt files
    #[arg(long)]
    each: bool,

    #[command(flatten)]
    libraries: Libraries,

    /// Write each dump to DIR/<path below PATH>.<stage>.txt, or .tree, .json or .svg
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Arguments {
    fn view(&self) -> Result<View, String> {
        if self.function.is_some() && self.stage < Stage::Raw {
            return Err("--function needs --stage raw or --stage resolved".into());
        }
        if self.source && self.format > Format::Tree {
            return Err("--source needs --format text or --format tree".into());
        }
        let kinds = self.kind.iter().map(|name| {
            Filter::kind_named(name, self.stage >= Stage::Raw).map_err(|nearest| {
                format!("no kind of node at stage {} is named `{name}`; the nearest is `{nearest}`", self.stage.name())
            })
        });
        let filter = Filter { function: self.function.clone(), at: self.at, kinds: kinds.collect::<Result<_, _>>()? };
        Ok(View { format: self.format, filter, with_source: self.source })
    }

    fn nothing_found(&self) -> String {
        match (&self.function, self.at, self.kind.is_empty()) {
            (Some(name), None, true) => format!("no function is named `{name}`"),
            (None, Some(place), true) => format!("there is no code at {place}"),
            (None, None, _) => format!("there is no node of kind {}", self.kind.join(" or ")),
            _ => "no node passes all of the filters".into(),
        }
    }
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    let view = match arguments.view() {
        Ok(view) => view,
        Err(cause) => return fail(cause),
    };
    let (inputs, status) = arguments.inputs.find();
    if arguments.format == Format::Svg && arguments.out.is_none() && inputs.len() > 1 {
        return fail("a picture shows one file; use --out DIR for several");
    }
    if arguments.out.is_some()
        && let Some((first, second)) = same_destination(&inputs)
    {
        return fail(format_args!("{first} and {second} would be dumped to one file; name a folder that holds both"));
    }
    let is_alone = arguments.each || arguments.stage < Stage::Resolved;
    let modules = if is_alone { Module::for_each_file(&inputs) } else { Module::as_compiled(&inputs) };
    let dumper = Dumper::new(arguments.stage, view);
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
    // A file that was not dumped may well hold what was asked for.
    if dumper.has_found_nothing() && status <= Status::SourceErrors { fail(arguments.nothing_found()) } else { status }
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
    let (Program { files, module }, sources) = (&resolved.program, &resolved.sources);
    let render = |file: usize| {
        let tree = files[file].exact_tree().inspect(|tree| tree.warm_up())?;
        dumper.render(&sources[file], Subject::Resolved(tree, module))
    };
    for first in resolved.all_files().step_by(FILES_AT_ONCE) {
        for (file, text) in resolved.map_files(first..files.len().min(first + FILES_AT_ONCE), reporter, render) {
            let write = |out: &mut dyn fmt::Write| text.map_or(Ok(()), |text| out.write_str(&text));
            if write_dump(arguments, resolved.inputs[file], reporter, write).is_some() {
                resolved.report(&sources[file], &files[file].diagnostics, reporter);
            }
        }
    }
    resolved.finish();
}

/// Sends what `dump` writes to the place where the dump of `input` belongs. Gives nothing if that cannot be written.
fn write_dump<T>(
    arguments: &Arguments,
    input: &Input,
    reporter: &mut Reporter,
    dump: impl FnOnce(&mut dyn fmt::Write) -> Result<T, fmt::Error>,
) -> Option<T> {
    let (extension, palette) = match arguments.format {
        Format::Text => ("txt", Palette::Code),
        Format::Tree => ("tree", Palette::Code),
        Format::Json => ("json", Palette::Plain),
        Format::Svg => ("svg", Palette::Plain),
    };
    reporter.palette = palette;
    let Some(folder) = &arguments.out else { return dump(reporter).ok() };
    let path =
        folder.join(&input.relative).with_added_extension(arguments.stage.name()).with_added_extension(extension);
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
                files::defer_signals();
                self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
                unopened.insert(File::create(self.path)?)
            }
        };
        file.write_all(text.as_bytes())
    }

    /// Neither an earlier run's dump nor a part of this one may pass for the whole.
    fn finish(self) -> io::Result<()> {
        match self.error {
            Some(error) => {
                _ = fs::remove_file(self.path);
                Err(error)
            }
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
