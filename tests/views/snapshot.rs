use super::*;

fn snapshot(folder: &TempDir, arguments: &[&str]) -> Run {
    run_in(folder.path(), &[&["snapshot"], arguments].concat())
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// Never regenerate fixtures/snapshot: users have files like these.
#[test]
fn files_of_version_1_pass_with_any_line_ends() {
    let names = ["Version1.kt", "Version1.kt.raw.snap", "Version1.kt.resolved.snap"];
    for (start, line_end) in [("", "\n"), ("\u{FEFF}", "\r\n"), ("", "\r")] {
        let saved = |name| {
            start.to_owned()
                + &fs::read_to_string(Path::new("fixtures/snapshot").join(name)).unwrap().replace('\n', line_end)
        };
        let contents = names.map(saved);
        let folder = folder_with(&[0, 1, 2].map(|index| (names[index], &*contents[index])));
        let run = snapshot(&folder, &["--stage", "raw,resolved", "."]);
        assert_eq!((run.code, &*run.err), (0, "snapshots: 2 matching\n"));
    }
}

#[test]
fn only_update_writes_and_removes() {
    let folder = folder_with(&[("a.kt", "val a = 1"), ("b.kt", "val b = 1"), ("other.kt.raw.snap", "not ours")]);
    let count = || fs::read_dir(folder.path()).unwrap().count();
    assert_eq!((snapshot(&folder, &["a.kt"]).out.as_str(), count()), ("missing: a.kt.resolved.snap\n", 3));
    assert_eq!((snapshot(&folder, &["--update", folder.path().to_str().unwrap()]).code, count()), (0, 5));
    assert!(read(&folder, "a.kt.resolved.snap").starts_with("firlens snapshot 1\nstage: resolved\n---\nFILE: a.kt\n"));

    fs::write(folder.path().join("a.kt"), "val a = 2").unwrap();
    fs::remove_file(folder.path().join("b.kt")).unwrap();
    let run = snapshot(&folder, &["."]);
    assert_eq!((run.code, count()), (1, 4));
    assert!(run.out.contains("= Int(1)\n+") && run.out.ends_with("b.kt.resolved.snap\n"), "{run:?}");
    assert!(run.err.starts_with("snapshots: 1 different, 1 orphaned"), "{run:?}");
    assert_eq!((snapshot(&folder, &["--update", "."]).code, count()), (0, 3));
    assert_eq!(snapshot(&folder, &["."]).code, 0);
}

#[test]
fn a_snapshot_does_not_depend_on_the_other_arguments() {
    let folder = folder_with(&[("a.kt", "val a = maxOf(1, 2)"), ("b.kt", "fun maxOf(a: Int, b: Int) = \"own\"")]);
    snapshot(&folder, &["--update", "."]);
    assert!(read(&folder, "a.kt.resolved.snap").contains("kotlin/comparisons/maxOf"));
    assert_eq!(snapshot(&folder, &["a.kt"]).code, 0);
    snapshot(&folder, &["--update", "--module", ".", "a.kt"]);
    assert!(read(&folder, "a.kt.resolved.snap").contains("R|/maxOf|"));
    assert_eq!(snapshot(&folder, &["--module", ".", "."]).code, 0);
    assert_eq!(snapshot(&folder, &["--module", ".", "absent.kt"]).code, 2);
}

#[test]
fn a_file_from_a_later_release_is_left_alone() {
    let later = "firlens snapshot 2\n---\nsomething new\n";
    let folder = folder_with(&[("a.kt", "val a = 1"), ("a.kt.resolved.snap", later)]);
    let run = snapshot(&folder, &["--update", "."]);
    assert!(run.code == 2 && run.err.contains("format version 2"), "{run:?}");
    assert_eq!(read(&folder, "a.kt.resolved.snap"), later);
}
