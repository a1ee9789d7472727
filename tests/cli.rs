//! The command line as people use it: files as editors save them, folders, pipes and mistakes.

use std::fs;
use std::process::Stdio;

use assert_cmd::Command;
use tempfile::TempDir;

const PROGRAM: &str = "/** é */\nfun main() {\n    println(\"\"\"a\nb\"\"\") // c\n}\n";

/// A folder to run in.
struct Project(TempDir);

#[derive(Debug, PartialEq)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Project {
    fn new<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, content) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        Self(folder)
    }

    fn command(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_firlens"));
        command
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .args(["dump", "--stage", "cst"])
            .args(arguments);
        command
    }

    fn dump(&self, arguments: &[&str]) -> Run {
        self.dump_with_input(arguments, "")
    }

    fn dump_with_input(&self, arguments: &[&str], input: &str) -> Run {
        let output = Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), out, err }
    }
}

impl Run {
    fn files(&self) -> Vec<&str> {
        self.out.lines().filter_map(|line| line.strip_prefix("KtFile: ")).collect()
    }

    fn assert_fails_with(&self, cause: &str) {
        assert!(self.code == 2 && self.err.lines().count() == 1 && self.err.contains(cause), "{self:?}");
    }
}

fn dump_bytes(bytes: impl AsRef<[u8]>) -> Run {
    Project::new(&[("a.kt", bytes)]).dump(&["a.kt"])
}

#[test]
fn a_file_as_editors_save_it_gives_the_clean_dump() {
    let clean = dump_bytes(PROGRAM);
    assert_eq!((clean.code, clean.err.as_str(), clean.files()), (0, "", vec!["a.kt"]));
    let with_mark = format!("\u{FEFF}{PROGRAM}");
    assert_eq!(dump_bytes(PROGRAM.replace('\n', "\r\n")), clean);
    assert_eq!(dump_bytes(PROGRAM.replace('\n', "\r")), clean);
    assert_eq!(dump_bytes(&with_mark), clean);
    assert_eq!(dump_bytes(with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
    assert_eq!(dump_bytes(with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), clean);
}

#[test]
fn bytes_that_are_not_utf8_are_replaced_with_a_warning() {
    let run = dump_bytes(b"// caf\xE9\n");
    assert_eq!((run.code, &run.out), (0, &dump_bytes("// caf\u{FFFD}\n").out));
    assert!(run.err.contains("not valid UTF-8") && run.err.contains("a.kt:1:7"), "{}", run.err);
}

#[test]
fn a_broken_file_gets_a_tree_and_diagnostics() {
    let text = "fun f() {\n\tval 変 = g(1,\n        2\n}\nval a =";
    let run = dump_bytes(text);
    assert_eq!((run.code, run.files()), (1, vec!["a.kt"]));
    assert_eq!(dump_bytes(text.replace('\n', "\r")), run);
    insta::with_settings!({ snapshot_path => "../snapshots/cli", prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("diagnostics", run.err);
    });
}

#[test]
fn an_error_far_along_a_line_shows_only_its_surroundings() {
    let run = dump_bytes(format!("val a = \"{}\" )", "x".repeat(200_000)));
    assert!(run.code == 1 && run.err.contains("a.kt:1:200012") && run.err.len() < 1000, "{}", run.err);
}

#[test]
fn escape_codes_come_only_from_colour() {
    let project = Project::new(&[("a.kt", "val a = 1 '\x1B[2J' // \x07")]);
    assert!(!project.dump(&["a.kt"]).err.contains(['\x1B', '\x07']));
    let coloured = project.dump(&["--color", "always", "a.kt"]).err;
    assert!(coloured.contains('\x1B') && !coloured.contains("\x1B[2J"), "{coloured:?}");
}

#[test]
fn what_cannot_be_read_gets_one_line_and_the_rest_goes_on() {
    let project = Project::new(&[("a.kt", PROGRAM), ("docs/a.md", ""), ("big.kt", &" ".repeat(17 << 20))]);
    for (path, cause) in
        [("gone.kt", "cannot read gone.kt"), ("docs", "docs holds no .kt"), ("big.kt", "limit of 16 MiB")]
    {
        let run = project.dump(&[path, "a.kt"]);
        run.assert_fails_with(cause);
        assert_eq!(run.files(), ["a.kt"]);
    }
}

#[test]
fn code_past_the_depth_limit_is_refused() {
    let run = dump_bytes(format!("val a = {}", "(".repeat(20_000)));
    assert!(run.code == 2 && run.out.is_empty() && run.err.contains("limit of 10000 levels"), "{run:?}");
}

#[test]
fn a_folder_means_its_kotlin_files_that_git_does_not_ignore() {
    let names = ["b.kts", "a/é.kt", ".hidden/c.kt", "build/d.kt", "a/e.java"];
    let project = Project::new(&[&names.map(|name| (name, PROGRAM))[..], &[(".gitignore", "build/")]].concat());
    assert_eq!(project.dump(&["."]).files(), ["c.kt", "é.kt", "b.kts"]);
    assert_eq!(project.dump(&["build/d.kt"]).files(), ["d.kt"]);
}

#[test]
fn output_order_does_not_depend_on_threads() {
    let names: Vec<_> = (10..50).map(|number| format!("{number}.kt")).collect();
    let content = |index: usize| PROGRAM.repeat(1 + index % 7 * 40) + if index.is_multiple_of(3) { ")" } else { "" };
    let files: Vec<_> = names.iter().enumerate().map(|(index, name)| (name.as_str(), content(index))).collect();
    let project = Project::new(&files);
    let alone = project.dump(&["--jobs", "1", "."]);
    assert_eq!((alone.code, alone.files()), (1, names.iter().map(String::as_str).collect()));
    assert!(project.dump(&["--jobs", "5", "."]) == alone);
}

#[test]
fn code_comes_from_standard_input_and_from_arguments() {
    let run = Project::new::<&str>(&[]).dump_with_input(&["-", "-e", "-1", "-e", "f()"], PROGRAM);
    assert_eq!((run.code, run.files()), (0, vec!["stdin.kt", "code.kts", "code2.kts"]));
    assert!(run.out.contains("PREFIX_EXPRESSION"));
}

#[test]
fn out_mirrors_the_folder() {
    let project = Project::new(&[("src/a/x.kt", PROGRAM), ("src/b/x.kt", "val b = 1")]);
    assert_eq!(project.dump(&["--out", "dumps", "src"]), Run { code: 0, out: String::new(), err: String::new() });
    let dump = project.0.path().join("dumps/b/x.kt.cst.txt");
    assert_eq!(fs::read_to_string(&dump).unwrap(), project.dump(&["src/b/x.kt"]).out);

    project.dump(&["--out", "dumps", "src/a", "src/b"]).assert_fails_with("one file");
    project.dump(&["--out", "src/a/x.kt", "src/b"]).assert_fails_with("cannot write");

    fs::write(project.0.path().join("src/b/x.kt"), format!("val a = {}", "(".repeat(20_000))).unwrap();
    assert_eq!(project.dump(&["--out", "dumps", "src"]).code, 2);
    assert!(!dump.exists(), "a refused file keeps no dump from before");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Project::new(&[("a.kt", PROGRAM.repeat(1000)), ("b.kt", PROGRAM.repeat(1000))]);
    let mut child = project.command(&["."]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn usage_errors_exit_2() {
    let project = Project::new(&[("a.kt", PROGRAM)]);
    for arguments in [&[][..], &["--jobs", "0", "a.kt"], &["--colour", "a.kt"]] {
        assert_eq!(project.dump(arguments).code, 2, "{arguments:?}");
    }
}
