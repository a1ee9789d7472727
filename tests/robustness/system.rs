use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use super::{Project, Run};

const SURPRISE: &str = "private val a = -7.mod(3)\n";
const FIX: &str = "check --fix --rules negative-literal-call";

impl Project {
    /// Each file with its text, by name.
    fn contents(&self) -> Vec<(String, String)> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        let mut files: Vec<_> =
            entries.map(|it| (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).unwrap())).collect();
        files.sort();
        files
    }

    fn run_after(&self, preparation: &str, command: &str) -> Run {
        let script = format!("{preparation}; exec \"$0\" {command} a.kt");
        Run::of(Command::new("sh").current_dir(&self.0).args(["-c", &script, env!("CARGO_BIN_EXE_firlens")]))
    }
}

#[test]
fn links_that_loop_or_lead_to_one_file_do_no_harm() {
    let project = Project::with("fun main() = println(1)");
    for (target, link) in [(".", "here"), ("self.kt", "self.kt"), ("gone", "Gone.class"), ("a.kt", "same.kt")] {
        symlink(target, project.0.path().join(link)).unwrap();
    }
    assert_eq!(project.run("run --classpath . . here/a.kt"), Run { code: Some(0), out: "1\n".into(), err: "".into() });
}

#[test]
fn a_write_that_fails_changes_nothing() {
    let project = Project::with(format!("{SURPRISE}val b = \"{}\"\n", "x".repeat(5000)));
    project.write("a.kt.resolved.snap", "old");
    let before = project.contents();
    for command in [FIX, "snapshot --update", "dump --out ."] {
        let run = project.run_after("ulimit -f 1", command);
        assert!(run.code == Some(2) && run.err.contains("File too large"), "{command}: {run:?}");
        assert_eq!(project.contents(), before, "{command}");
    }
}

#[test]
fn an_interrupt_leaves_only_whole_files() {
    let project = Project::with(SURPRISE);
    (0..300).for_each(|number| project.write(&format!("{number}.kt"), SURPRISE));
    let mut child = project.command("snapshot --update --stage cst,raw .").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next();
    Run::of(Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]));
    let status = child.wait().unwrap();
    assert!(status.signal() == Some(15) || status.success(), "{status}");
    assert!(project.contents().iter().all(|(name, _)| name.contains(".kt")));
    assert!(!project.run("snapshot --stage cst,raw .").out.contains("different"));
}

#[test]
fn a_snapshot_is_written_through_a_link() {
    let project = Project::with(SURPRISE);
    project.write("kept", "old");
    symlink("kept", project.0.path().join("a.kt.raw.snap")).unwrap();
    project.run("snapshot --update --stage raw");
    assert!(fs::read_to_string(project.0.path().join("kept")).unwrap().contains("FILE: a.kt"));
}

#[test]
fn a_module_that_lacks_a_file_updates_no_snapshot() {
    let project = Project::with("val a = b");
    project.write("b.kt", format!("val b = 1{}", " ".repeat(17 << 20)));
    assert_eq!((project.run("snapshot --update --module .").code, project.contents().len()), (Some(2), 2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_memory_cap_is_a_limit_like_any_other() {
    let run =
        Project::with(format!("val a = listOf({})", "1,".repeat(8_000_000))).run_after("ulimit -v 500000", "dump");
    assert!(run.code == Some(2) && run.err.contains("out of memory"), "{run:?}");
}
