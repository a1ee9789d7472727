//! Runs the commands in the `console` blocks of README.md and docs/, and checks the output shown below each.
//!
//! A command is a line that starts with `$ `; it goes on while a quote is open. The commands of a page run in order,
//! through `sh`, in a copy of `fixtures/`. Standard error shows with standard output, and `echo $?` works. A line `...`
//! stands for any lines. A picture that a command writes to docs/pictures/ must equal the committed one.
//! `UPDATE_DOCS=1 cargo test --test docs` rewrites what differs.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

/// These install, build or measure.
const NOT_RUN: [&str; 3] = ["cargo ", "git ", "hyperfine "];
const PICTURES: &str = "docs/pictures";

fn files_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    ignore::Walk::new(folder).flatten().map(ignore::DirEntry::into_path).filter(|path| path.is_file())
}

struct Shell {
    folder: TempDir,
    status: i32,
}

impl Shell {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        for file in files_below(Path::new("fixtures")) {
            let copy = folder.path().join(&file);
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
        fs::create_dir_all(folder.path().join(PICTURES)).unwrap();
        Self { folder, status: 0 }
    }

    fn run(&mut self, command: &str) -> String {
        let binaries = Path::new(env!("CARGO_BIN_EXE_firlens")).parent().unwrap();
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; (exit {}); {command}", self.status)])
            .env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()))
            .env_remove("CLICOLOR_FORCE")
            .current_dir(self.folder.path())
            .output()
            .unwrap();
        self.status = output.status.code().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }
}

fn trimmed_lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

fn matches(shown: &[&str], actual: &[&str]) -> bool {
    match shown.split_first() {
        None => actual.is_empty(),
        Some((line, rest)) if line.trim() == "..." => {
            (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..]))
        }
        Some((line, rest)) => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

/// The page with the true output wherever it shows another, and how many commands ran.
fn corrected(page: &str, shell: &mut Shell) -> (String, usize) {
    let (mut lines, mut text, mut is_in_block, mut commands) = (page.lines().peekable(), String::new(), false, 0);
    while let Some(line) = lines.next() {
        text.extend([line, "\n"]);
        is_in_block = if line.starts_with("```") { line == "```console" } else { is_in_block };
        let Some(mut command) = line.strip_prefix("$ ").filter(|_| is_in_block).map(str::to_owned) else { continue };
        while command.matches('\'').count() % 2 == 1 {
            let next = lines.next().expect("a quote is never closed");
            command.extend(["\n", next]);
            text.extend([next, "\n"]);
        }
        if NOT_RUN.iter().any(|program| command.starts_with(program)) {
            continue;
        }
        let shown = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("$ ") && !line.starts_with("```")));
        let (shown, actual) = (shown.flat_map(|line| [line, "\n"]).collect::<String>(), shell.run(&command));
        match trimmed_lines(&actual) {
            actual if matches(&trimmed_lines(&shown), &actual) => text += &shown,
            actual => text.extend(actual.into_iter().flat_map(|line| [line, "\n"])),
        }
        commands += 1;
    }
    (text, commands)
}

#[test]
fn every_command_in_the_docs_prints_what_they_show() {
    let pages = files_below(Path::new("docs")).chain(files_below(Path::new("README.md")));
    let (mut commands, mut differences) = (0, String::new());
    let mut expect = |path: &Path, content: String| {
        let committed = fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
        if committed != content && env::var_os("UPDATE_DOCS").is_some() {
            fs::write(path, content).unwrap();
        } else {
            differences +=
                &firlens::internals::render::diff::unified((&path.to_string_lossy(), &committed), ("actual", &content));
        }
    };
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        if !text.contains("```console") {
            continue;
        }
        let mut shell = Shell::new();
        let (text, count) = corrected(&text, &mut shell);
        commands += count;
        expect(&page, text);
        for picture in files_below(&shell.folder.path().join(PICTURES)) {
            expect(picture.strip_prefix(shell.folder.path()).unwrap(), fs::read_to_string(&picture).unwrap());
        }
    }
    assert!(commands > 0, "no page has a command");
    assert!(differences.is_empty(), "the docs are out of date; UPDATE_DOCS=1 rewrites them\n{differences}");
}
