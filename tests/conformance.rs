//! Each fixture's dump against kotlinc's. Only `fixtures/oracle/regenerate` writes these snapshots.

use std::path::Path;

use firlens::internals::analysis::{self, Stage};
use firlens::internals::diagnostic::Severity;
use firlens::internals::source::Source;
use firlens::internals::syntax::SYNTAX;

#[test]
fn syntax() {
    check_folder("syntax", Stage::Cst);
}

#[test]
fn lower() {
    check_folder("lower", Stage::Raw);
}

#[test]
fn resolve() {
    check_folder("resolve", Stage::Resolved);
}

#[test]
fn surprises() {
    check_folder("surprises", Stage::Resolved);
}

/// Checks every Kotlin file below `fixtures/<folder>`, and names all that differ.
fn check_folder(folder: &str, stage: Stage) {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    let entries = ignore::Walk::new(fixtures.join(folder)).map(|entry| entry.unwrap().into_path());
    let files: Vec<_> = entries.filter(|path| path.extension().is_some_and(|it| it == "kt" || it == "kts")).collect();
    assert!(!files.is_empty(), "fixtures/{folder} holds no Kotlin");
    let fails = |file: &&std::path::PathBuf| {
        std::panic::catch_unwind(|| check_file(file, file.strip_prefix(&fixtures).unwrap(), stage)).is_err()
    };
    let failures: Vec<_> = files.iter().filter(fails).collect();
    assert!(failures.is_empty(), "{} of {} differ from kotlinc: {failures:#?}", failures.len(), files.len());
}

fn check_file(file: &Path, relative: &Path, stage: Stage) {
    let source = Source::decode(file.to_string_lossy(), &std::fs::read(file).unwrap());
    let dump = |source: &Source| {
        let mut text = String::new();
        let diagnostics = analysis::dump(source, stage, &mut text).unwrap();
        let refusal = diagnostics.iter().find(|it| it.code == SYNTAX || it.severity >= Severity::Unsupported);
        assert_eq!(refusal, None, "in {}", relative.display());
        text
    };
    let text = dump(&source);
    insta::with_settings!({
        snapshot_path => Path::new("../snapshots").join(relative.parent().unwrap()),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(source.file_name(), text) });

    for line_end in ["\r\n", "\r"] {
        let saved = Source::new(source.name(), format!("\u{FEFF}{}", source.text().replace('\n', line_end)));
        assert!(dump(&saved) == text, "{} differs with a byte order mark and {line_end:?}", relative.display());
    }
}
