//! Every command on generated code, on files as editors save them, and on a system that gets in the way.

mod editors;
mod generated;
#[cfg(unix)]
mod system;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// Each reads the file `a.kt`.
const COMMANDS: [&str; 23] = [
    "dump --stage tokens",
    "dump --stage cst",
    "dump --stage cst --format json",
    "dump --stage raw",
    "dump",
    "dump --source",
    "dump --format tree",
    "dump --format json",
    "dump --format svg",
    "explain",
    "explain --at 2",
    "check --rules all",
    "check --rules all --format json",
    "check --rules all --format sarif",
    "run",
    "run --trace",
    "parens",
    "parens --steps",
    "desugar",
    "generics",
    "generics --compare",
    "diff --stages raw,resolved",
    "snapshot --update",
];

struct Project(TempDir);

#[derive(Debug, PartialEq)]
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code(), out, err }
    }
}

impl Project {
    fn with(content: impl AsRef<[u8]>) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("a.kt", content);
        project
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_firlens"));
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE").args(arguments.split(' '));
        command
    }

    fn run(&self, command: &str) -> Run {
        Run::of(self.command(command).arg("a.kt"))
    }
}
