//! From paths, `-` and `-e` to source files.

use std::collections::HashSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Status, fail};
use crate::source::Source;
use crate::syntax::MAX_SOURCE_BYTES;

const STANDARD_INPUT_NAME: &str = "stdin.kt";

/// The arguments that name Kotlin code, the same for every command.
#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub struct Inputs {
    /// Kotlin files, folders of them, or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Statements to read as a script, in place of a file
    #[arg(short = 'e', long = "code", value_name = "CODE", allow_hyphen_values = true)]
    code: Vec<String>,
}

/// A file that has not been read yet.
pub struct Input {
    /// As the user would write it.
    pub path: PathBuf,
    /// The part below the folder that was named, or else the file's name.
    pub relative: PathBuf,
    origin: Origin,
}

enum Origin {
    /// With its canonical path, if listing its folder has told that.
    File(Option<PathBuf>),
    StandardInput,
    Code(String),
}

impl Inputs {
    pub fn of_paths(paths: Vec<PathBuf>) -> Self {
        Self { paths, code: Vec::new() }
    }

    /// Lists the files in a fixed order. A folder that cannot be listed is reported, and the rest goes on.
    pub fn find(&self) -> (Vec<Input>, Status) {
        let (mut found, mut status) = (Vec::new(), Status::Fine);
        for path in &self.paths {
            if path == Path::new("-") {
                found.push(Input::named(STANDARD_INPUT_NAME.into(), Origin::StandardInput));
            } else if path.is_dir() {
                status = status.max(walk(path, &mut found));
            } else {
                found.push(Input::named(path.clone(), Origin::File(None)));
            }
        }
        for (index, code) in self.code.iter().enumerate() {
            let name = if index == 0 { "code.kts".to_owned() } else { format!("code{}.kts", index + 1) };
            found.push(Input::named(name.into(), Origin::Code(code.clone())));
        }
        (found, status)
    }
}

/// All below a folder that .gitignore allows, in a fixed order.
pub fn entries(folder: &Path) -> ignore::Walk {
    ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .git_ignore(true)
        .parents(true)
        .require_git(false)
        .filter_entry(|entry| entry.file_name() != ".git")
        .sort_by_file_name(Ord::cmp)
        .build()
}

fn walk(folder: &Path, found: &mut Vec<Input>) -> Status {
    let (before, mut status) = (found.len(), Status::Fine);
    let canonical = folder.canonicalize().ok();
    let is_file = |entry: &ignore::DirEntry| entry.file_type().is_some_and(|it| it.is_file()) || entry.path().is_file();
    for entry in entries(folder) {
        match entry {
            Ok(entry) if entry.path().extension().is_some_and(|it| it == "kt" || it == "kts") && is_file(&entry) => {
                let relative = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_owned();
                let identity = canonical.as_ref().filter(|_| !entry.path_is_symlink()).map(|it| it.join(&relative));
                found.push(Input { path: entry.into_path(), relative, origin: Origin::File(identity) });
            }
            Ok(_) => {}
            Err(error) => status = fail(error),
        }
    }
    if found.len() == before && status == Status::Fine {
        return fail(format_args!("{} holds no .kt or .kts file that .gitignore allows", folder.display()));
    }
    status
}

impl Input {
    fn named(path: PathBuf, origin: Origin) -> Self {
        Self { relative: path.file_name().map_or_else(|| path.clone(), PathBuf::from), path, origin }
    }

    /// Whether it is a file, as opposed to standard input or an argument.
    pub fn is_file(&self) -> bool {
        matches!(self.origin, Origin::File(_))
    }

    /// The same for every path to one file.
    pub fn identity(&self) -> Option<PathBuf> {
        let Origin::File(known) = &self.origin else { return None };
        known.clone().or_else(|| self.path.canonicalize().ok())
    }

    pub fn is_script(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension == "kts")
    }

    /// The error is a complete sentence about this file.
    pub fn read(&self) -> Result<Source, String> {
        let bytes = match &self.origin {
            Origin::Code(code) => return Ok(Source::new(self.to_string(), code)),
            Origin::StandardInput => read_within_limit(io::stdin(), 0),
            Origin::File(_) => File::open(&self.path).and_then(|file| read_within_limit(&file, file.metadata()?.len())),
        };
        bytes
            .map(|bytes| Source::decode(self.to_string(), &bytes))
            .map_err(|error| format!("cannot read {self}: {error}"))
    }
}

impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.path.display().fmt(formatter)
    }
}

fn read_within_limit(reader: impl Read, expected_length: u64) -> io::Result<Vec<u8>> {
    let enough = MAX_SOURCE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(expected_length.min(enough) as usize + 1);
    if reader.take(enough).read_to_end(&mut bytes)? > MAX_SOURCE_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20)));
    }
    Ok(bytes)
}

/// Files that are worked on together.
pub struct Module<'a>(pub Vec<&'a Input>);

impl<'a> Module<'a> {
    pub fn for_each_file(inputs: &'a [Input]) -> Vec<Self> {
        inputs.iter().map(|input| Self(vec![input])).collect()
    }

    /// As for kotlinc: the `.kt` files are one module, which comes first, and each script stands alone.
    /// A file that several paths lead to counts once.
    pub fn as_compiled(inputs: &'a [Input]) -> Vec<Self> {
        let mut seen = HashSet::new();
        let is_new = |input: &&Input| input.identity().is_none_or(|identity| seen.insert(identity));
        let (scripts, files): (Vec<_>, Vec<_>) = inputs.iter().filter(is_new).partition(|input| input.is_script());
        let module = (!files.is_empty()).then_some(Self(files));
        module.into_iter().chain(scripts.into_iter().map(|script| Self(vec![script]))).collect()
    }
}

impl fmt::Display for Module<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0[..] {
            [only] => only.fmt(formatter),
            _ => write!(formatter, "a module of {} files", self.0.len()),
        }
    }
}
