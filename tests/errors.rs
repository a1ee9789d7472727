//! The errors in each fixture against kotlinc's. Only `fixtures/oracle/regenerate` writes `snapshots/errors/`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use firlens::internals::analysis::Program;
use firlens::internals::diagnostic::Diagnostic;
use firlens::internals::library::Library;
use firlens::internals::resolve::Checks;
use firlens::internals::source::Source;
use firlens::internals::workers::Workers;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn diagnostics(sources: &[Source], checks: Checks) -> Vec<Diagnostic> {
    let program = Program::resolve_with(sources, Arc::new(Library::embedded()), checks, &Workers::default());
    program.files.into_iter().flat_map(|file| file.diagnostics).collect()
}

fn codes(texts: &[&str], checks: Checks) -> Vec<&'static str> {
    let sources: Vec<_> =
        texts.iter().enumerate().map(|(index, &text)| Source::new(format!("{index}.kt"), text)).collect();
    diagnostics(&sources, checks).iter().map(|diagnostic| diagnostic.code).collect()
}

/// The line and the name of each error in kotlinc's `LINE:COLUMN SEVERITY NAME` lines.
fn kotlinc_errors(file_name: &str) -> BTreeSet<(usize, String)> {
    let answer = std::fs::read_to_string(root().join(format!("snapshots/errors/{file_name}.snap"))).unwrap();
    let errors = answer.lines().filter_map(|line| line.split_once(" ERROR "));
    errors.map(|(place, name)| (place.split(':').next().unwrap().parse().unwrap(), name.to_owned())).collect()
}

#[test]
fn errors_have_the_names_and_lines_of_kotlinc() {
    let entries = std::fs::read_dir(root().join("fixtures/errors")).unwrap();
    let files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    let mut differences = Vec::new();
    for file in files {
        let source = Source::decode(file.to_string_lossy(), &std::fs::read(&file).unwrap());
        let line_of = |diagnostic: &Diagnostic| source.text()[..diagnostic.span.start as usize].split('\n').count();
        let found = diagnostics(std::slice::from_ref(&source), Checks::Run);
        let ours: BTreeSet<_> = found.iter().map(|it| (line_of(it), it.code.to_owned())).collect();
        let (name, theirs) = (source.file_name(), kotlinc_errors(source.file_name()));
        differences.extend(ours.difference(&theirs).map(|(line, code)| format!("{name}:{line} false {code}")));
        differences.extend(theirs.difference(&ours).map(|(line, code)| format!("{name}:{line} missed {code}")));
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn declarations_conflict_across_files() {
    assert_eq!(codes(&["fun f() {}", "fun f() {}"], Checks::Run), ["CONFLICTING_OVERLOADS"; 2]);
    assert_eq!(codes(&["val a = 1", "val a = 2"], Checks::Run), ["REDECLARATION"; 2]);
    for apart in ["private fun f() {}", "fun main() {}"] {
        assert!(codes(&[apart, apart], Checks::Run).is_empty(), "{apart}");
    }
}

#[test]
fn checks_can_be_skipped() {
    let text = ["class A : Runnable\nval a = unknown"];
    assert_eq!(codes(&text, Checks::Run), ["ABSTRACT_MEMBER_NOT_IMPLEMENTED", "UNRESOLVED_REFERENCE"]);
    assert_eq!(codes(&text, Checks::Skip), ["UNRESOLVED_REFERENCE"]);
}

#[test]
fn a_missing_library_causes_no_errors() {
    let text = "import org.acme.*
        class A : Base() { override fun f(a: Thing) {} }
        fun g() { val a: Int; atomically { a = 1; return }; println(a) }";
    assert_eq!(codes(&[text], Checks::Run), [firlens::internals::resolve::MISSING_LIBRARY]);
}

#[test]
fn messages() {
    let programs = [
        "fun f() = printn(1)",
        "fun f() = listOf(1).fitler { true }",
        "fun f() = Scanner(System.`in`)",
        "fun f() = 1 % \"a\"",
        "fun f(a: Long) = a == 1",
        "fun f(a: List<Int>) { a[0] = 1 }",
        "class A(var a: String?) { fun f() = a != null && a.length > 0 }",
        "class A : Iterator<Int>",
        "class A { override fun equals(other: A) = true }",
        "fun f(a: Boolean): Int { val b: Int; if (a) b = 1; return b }",
        "fun f() { Thread { return } }",
    ];
    let mut text = String::new();
    for program in programs {
        for Diagnostic { code, message, help, .. } in diagnostics(&[Source::new("a.kt", program)], Checks::Run) {
            text += &format!("{program}\n{code}: {message}\nhelp: {}\n\n", help.as_deref().unwrap_or("-"));
        }
    }
    insta::with_settings!({
        snapshot_path => "../snapshots/messages",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!("errors", text) });
}
