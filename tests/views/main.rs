//! The views made for people: trees, Kotlin without sugar, diffs and snapshots, through the command line.

mod desugar;
mod diff;
mod snapshot;
mod trees;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use tempfile::TempDir;

const PUZZLE: &str = "fixtures/surprises/else-if-postfix/surprise.kt";

#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

fn run_in(folder: &Path, arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_firlens"));
    let output = command.current_dir(folder).env_remove("CLICOLOR_FORCE").args(arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, err }
}

fn run(arguments: &[&str]) -> Run {
    run_in(Path::new("."), arguments)
}

/// The output of a command that must succeed.
fn output(arguments: &[&str]) -> String {
    let run = run(arguments);
    assert_eq!(run.code, 0, "{arguments:?}: {run:?}");
    run.out
}

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, content)| fs::write(folder.path().join(name), content).unwrap());
    folder
}

fn kotlin_files(folder: &str) -> Vec<String> {
    let paths = ignore::Walk::new(folder).map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    let files: Vec<_> = paths.filter(|path| path.ends_with(".kt") || path.ends_with(".kts")).collect();
    assert!(!files.is_empty(), "{folder} holds no Kotlin");
    files
}
