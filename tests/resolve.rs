//! Resolution of whole modules, against libraries, and of input that is generated or broken.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use assert_cmd::Command;
use firlens::internals::analysis::Program;
use firlens::internals::diagnostic::Severity;
use firlens::internals::library::Library;
use firlens::internals::render::text;
use firlens::internals::source::Source;
use firlens::internals::workers::{STACK_SIZE, Workers};
use tempfile::TempDir;

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(path)
}

/// The exit code, standard output and standard error of `firlens dump` in a folder that holds `files`.
fn dump(files: &[(&str, &[u8])], arguments: &[&str]) -> (i32, String, String) {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, content)| fs::write(folder.path().join(name), content).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_firlens"));
    let output = command.current_dir(&folder).arg("dump").args(arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

/// The dump of one file, and the severity of its worst diagnostic.
fn resolve(code: String) -> (String, Option<Severity>) {
    let work = move || {
        let program =
            Program::resolve(&[Source::new("a.kt", code)], Arc::new(Library::embedded()), &Workers::default());
        let (file, mut dump) = (&program.files[0], String::new());
        file.exact_tree().into_iter().for_each(|tree| text::file(tree, &program.module, &mut dump));
        (dump, file.diagnostics.iter().map(|diagnostic| diagnostic.severity).max())
    };
    std::thread::Builder::new().stack_size(STACK_SIZE).spawn(work).unwrap().join().unwrap()
}

fn joined(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

#[test]
fn a_program_resolves_against_a_jar_as_in_kotlinc() {
    let (jar, client) = (fixture("library/sample.jar"), fixture("class_path/client.kt"));
    let (code, out, err) = dump(&[], &["--classpath", jar.to_str().unwrap(), client.to_str().unwrap()]);
    assert_eq!((code, err.as_str()), (0, ""));
    insta::with_settings!({ snapshot_path => "../snapshots/class_path", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("client.kt", out);
    });
}

#[test]
fn a_damaged_jar_is_named() {
    let jar = fs::read(fixture("library/sample.jar")).unwrap();
    let (code, out, err) = dump(&[("cut.jar", &jar[..jar.len() / 2])], &["--classpath", "cut.jar", "-e", "1"]);
    assert!(code == 2 && out.is_empty() && err.lines().count() == 1 && err.contains("cut.jar"), "{code} {err}");
}

#[test]
fn a_missing_package_is_named_once_and_the_rest_is_resolved() {
    let user = |name: &str| {
        format!(
            "import org.gone.Thing\nimport org.gone.make\nfun {name}(thing: Thing) {{ make().size + thing.size; println(1) }}"
        )
    };
    let (code, out, err) = dump(&[("a.kt", user("a").as_bytes()), ("b.kt", user("b").as_bytes())], &["."]);
    assert_eq!(
        (code, err.matches("package `org.gone`").count(), err.matches("--classpath").count()),
        (3, 1, 1),
        "{err}"
    );
    assert_eq!((out.matches("R|kotlin/io/println|(Int(1))").count(), err.matches("UNRESOLVED").count()), (2, 0));

    let (code, _, err) = dump(&[], &["-e", "java.sql.Date(0)"]);
    assert!(code == 3 && err.contains("`java.sql`") && err.contains("--jdk"), "{err}");
}

#[test]
fn files_are_one_module_unless_taken_each_alone() {
    let files: [(&str, &[u8]); 3] =
        [("a.kt", b"val a = b + 1"), ("b.kt", b"val b = c().size"), ("c.kt", b"fun c() = listOf(a::class)\nval d = 1")];
    assert!(dump(&files, &["."]).2.contains("TYPECHECKER_HAS_RUN_INTO_RECURSIVE_PROBLEM"));

    let files = [files[0], files[1], ("c.kt", b"fun c() = listOf(1L)")];
    let (code, out, _) = dump(&files, &["--jobs", "1", "."]);
    assert!(code == 0 && out.contains("val a: R|kotlin/Int| = R|/b|.R|kotlin/Int.plus|(Int(1))"), "{out}");
    assert_eq!(dump(&files, &["--jobs", "3", "."]).1, out);
    assert_eq!(dump(&files, &["--each", "."]).0, 1);
}

#[test]
fn generated_code_resolves() {
    let diamond = |i| {
        format!(
            "interface B{i} : A{i} {{ override fun f(x: Int) }}\ninterface C{i} : A{i} {{ override fun f(x: Int) }}\ninterface A{} : B{i}, C{i}",
            i + 1
        )
    };
    for (code, expected) in [
        (format!("val a: Long = {}", joined(5000, " + ", |_| "1".into())), ".R|kotlin/Int.toLong|()"),
        (format!("fun f(x: Int) = {} else 0L", joined(500, " else ", |i| format!("if (x == {i}) {i}"))), "Long(499)"),
        (
            format!("val a = listOf(1){}", ".map { it + 1 }".repeat(2000)),
            "val a: R|kotlin/collections/List<kotlin/Int>|",
        ),
        (
            format!("val a = mapOf({})", joined(300, ", ", |i| format!("\"{i}\" to {i}"))),
            "Map<kotlin/String, kotlin/Int>|",
        ),
        (format!("fun f(l: List<Int>) = {}it{}", "l.sumOf { ".repeat(40), " }".repeat(40)), "): R|kotlin/Int| {"),
        (
            format!("interface A0 {{ fun f(x: Int = 1) }}\n{}\nfun g(a: A40) = a.f()", joined(40, "\n", diamond)),
            ".f|()",
        ),
    ] {
        let (dump, severity) = resolve(code);
        assert!(severity.is_none() && dump.contains(expected), "{severity:?} for {expected}");
    }
}

#[test]
fn a_type_that_doubles_without_end_is_refused() {
    let code = format!("val a0 = 1\n{}", joined(40, "\n", |i| format!("val a{} = a{i} to a{i}", i + 1)));
    assert_eq!(resolve(code), (String::new(), Some(Severity::Limit)));
}

#[test]
fn any_edit_resolves_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut paths: Vec<_> = fs::read_dir(fixture("resolve")).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let pieces: Vec<&str> = text.split_inclusive(|letter: char| !letter.is_alphanumeric()).collect();
        for _ in 0..8 {
            let mut edited = pieces.clone();
            for _ in 0..pieces.len() / 40 {
                edited[random.usize(..pieces.len())] = pieces[random.usize(..pieces.len())];
            }
            assert!(resolve(edited.concat()).0.starts_with("FILE: a.kt"), "{}", path.display());
        }
    }
}

#[test]
fn an_empty_intersection_is_refused_and_a_possible_one_is_not() {
    let worst =
        |ty| resolve(format!("interface I\nopen class O\nfun <T : I> make(): T = TODO()\nval a: {ty} = make()")).1;
    assert_eq!(worst("String"), Some(Severity::Unsupported));
    assert_eq!(worst("O"), None);
}
