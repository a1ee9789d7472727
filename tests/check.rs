//! `check`, `explain` and `rules` on the command line.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

const SURPRISE: &str = "// é\r\nval a = -7.mod(3) /* kept */\r\n";
const FIXED: &str = "// é\r\nval a = (-7).mod(3) /* kept */\r\n";
const FIX: [&str; 5] = ["check", "--fix", "--rules", "negative-literal-call", "."];

struct Project(TempDir);

impl Project {
    fn new<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, content)| fs::write(folder.path().join(name), content).unwrap());
        Self(folder)
    }

    /// The exit code, standard output and standard error.
    fn run(&self, arguments: &[&str]) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_firlens"));
        let output = command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").args(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, err)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn findings_are_placed_in_json_and_sarif() {
    let project = Project::new(&[("a b.kt", SURPRISE)]);
    let document =
        |format| serde_json::from_str::<Value>(&project.run(&["check", "--format", format, "a b.kt"]).1).unwrap();
    let finding = &document("json")["findings"][0];
    let fields = ["rule", "path", "line", "column", "end_line", "end_column"].map(|key| finding[key].clone());
    assert_eq!(json!(fields), json!(["negative-literal-call", "a b.kt", 2, 9, 2, 18]));

    let run = &document("sarif")["runs"][0];
    let result = &run["results"][0];
    assert_eq!(run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"], result["ruleId"]);
    let region = json!({ "startLine": 2, "startColumn": 9, "endLine": 2, "endColumn": 18 });
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({ "artifactLocation": { "uri": "a%20b.kt" }, "region": region })
    );
}

#[test]
fn resolution_errors_are_counted_and_syntax_errors_reported() {
    let project = Project::new(&[
        ("common.kt", "import android.view.View\nexpect fun name(): String\nfun f(v: View) = v.width + name().length"),
        ("js.kt", "actual fun name() = \"js\""),
        ("jvm.kt", "actual fun name() = \"jvm\""),
        ("build.gradle.kts", "plugins { kotlin(\"jvm\") }"),
    ]);
    let (code, out, err) = project.run(&["check", "."]);
    assert_eq!((code, out.as_str(), err.lines().count()), (0, "", 2), "{err}");
    assert!(err.starts_with("No surprises in 4 files.\nSkipped "), "{err}");
    let (code, _, err) = project.run(&["check", "-e", "val = ("]);
    assert!(code == 1 && err.contains("SYNTAX"), "{err}");
}

#[test]
fn some_rules_are_off_unless_asked_for() {
    let project = Project::new(&[("a.kt", "fun f(xs: List<Int>) { xs.forEach { if (it < 0) return } }")]);
    assert_eq!(project.run(&["check", "."]).0, 0);
    assert_eq!(project.run(&["check", "--rules", "all", "."]).0, 1);
    assert!(project.run(&["explain", "a.kt"]).1.contains("non-local-return"));
    let (code, _, err) = project.run(&["check", "--rules", "nonlocal-return", "."]);
    assert!(code == 2 && err.contains("the nearest is `non-local-return`"), "{err}");
    assert!(project.run(&["rules", "non-local-return"]).1.contains("Off by default"));
    assert!(project.run(&["explain", "-e", "println(1)"]).1.contains("--at"));
}

#[test]
fn a_fix_needs_named_rules_and_a_diff_writes_nothing() {
    let project = Project::new(&[("a.kt", SURPRISE)]);
    assert_eq!(project.run(&["check", "--fix", "."]).0, 2);
    assert_eq!(project.run(&["check", "--fix", "--rules", "all", "."]).0, 2);
    assert_eq!(project.run(&["check", "--fix", "--rules", "dangling-else", "."]).0, 0);
    let (code, out, _) = project.run(&[&FIX[..], &["--diff"]].concat());
    assert!(code == 1 && out.contains("+val a = (-7).mod(3)"), "{out}");
    assert_eq!(project.read("a.kt"), SURPRISE.as_bytes());
}

#[test]
fn a_fix_keeps_every_other_byte() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let project = Project::new(&[("a.kt", encode(SURPRISE))]);
        assert_eq!((project.run(&FIX).0, project.read("a.kt")), (0, encode(FIXED)));
    }
    let latin = b"// \xE9\nval a = -7.mod(3)\n";
    let project = Project::new(&[("a.kt", latin)]);
    assert_eq!((project.run(&FIX).0, project.read("a.kt")), (2, latin.to_vec()));
}

#[cfg(unix)]
#[test]
fn a_fix_keeps_modes_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = Project::new(&[("target.txt", SURPRISE)]);
    let (target, link) = (project.0.path().join("target.txt"), project.0.path().join("a.kt"));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o751)).unwrap();
    symlink(&target, &link).unwrap();
    assert_eq!((project.run(&FIX).0, project.read("target.txt")), (0, FIXED.into()));
    assert!(link.is_symlink() && fs::metadata(target).unwrap().permissions().mode() & 0o777 == 0o751);
}

#[test]
fn control_characters_stay_text() {
    let code = "println(\"\u{1B}[2J\" + -7.mod(3))";
    for command in ["check", "explain"] {
        let out = Project::new::<&str>(&[]).run(&[command, "-e", code]).1;
        assert!(out.contains('␛') && !out.contains('\u{1B}'), "{out}");
    }
}
