//! `firlens bytecode` against what the real `java` and `javap` printed; `fixtures/bytecode/regenerate` asks them again.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::cargo::cargo_bin_cmd;
use firlens::internals::bytecode::{self, ClassFile, Options, Outcome};
use firlens::internals::eval::{Budgets, Recorder};
use tempfile::TempDir;

const FOLDERS: [&str; 4] = ["kotlin", "java8", "java11", "java17"];

fn fixture(path: &str) -> PathBuf {
    Path::new("fixtures/bytecode").join(path)
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == extension);
    paths.sort();
    assert!(paths.len() >= 5, "{folder} lacks fixtures");
    paths
}

/// Each class that has a `main`, with the file of what `java` printed.
fn programs() -> impl Iterator<Item = (PathBuf, PathBuf)> {
    FOLDERS.into_iter().flat_map(|folder| {
        files(&format!("expected/{folder}"), "out").into_iter().map(move |expected| {
            (fixture("classes").join(folder).join(expected.file_name().unwrap()).with_extension("class"), expected)
        })
    })
}

/// The exit code, standard output and standard error.
fn firlens(class: &Path, flags: &[&str]) -> (i32, String, String) {
    let output = cargo_bin_cmd!("firlens").arg("bytecode").arg(class).args(flags).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// Runs the command on a copy of a class, alone in its folder, with some of its bytes replaced by as many others.
fn patched(class: &str, old: &[u8], new: &[u8], flags: &[&str]) -> (i32, String, String) {
    let (mut bytes, folder) = (fs::read(fixture("classes").join(class)).unwrap(), TempDir::new().unwrap());
    let at = memchr::memmem::find(&bytes, old).unwrap();
    bytes[at..][..old.len()].copy_from_slice(new);
    fs::write(folder.path().join("Patched.class"), bytes).unwrap();
    firlens(&folder.path().join("Patched.class"), flags)
}

#[track_caller]
fn assert_ends(ended: (i32, String, String), code: i32, message: &str) {
    assert!(ended.0 == code && ended.2.contains(message), "{ended:?}");
}

#[test]
fn programs_print_what_java_prints() {
    for (class, expected) in programs() {
        assert_eq!(firlens(&class, &["--run"]), (0, fs::read_to_string(expected).unwrap(), String::new()), "{class:?}");
    }
}

#[test]
fn listings_are_those_of_javap_with_source_lines() {
    for folder in FOLDERS {
        let mut listing = String::new();
        for class in files(&format!("classes/{folder}"), "class") {
            bytecode::write_listing(&mut listing, &ClassFile::parse(&fs::read(class).unwrap()).unwrap()).unwrap();
        }
        assert!(listing.contains("      // line 3\n"));
        let listing: String =
            listing.split_inclusive('\n').filter(|line| !line.starts_with("      // line ")).collect();
        let expected = fs::read_to_string(fixture("expected").join(folder).join("javap.txt")).unwrap();
        assert_eq!(firlens::internals::render::diff::unified(("javap", &expected), ("firlens", &listing)), "");
    }
}

#[test]
fn what_is_outside_the_machine_is_named() {
    let method = patched("java8/Hello.class", b"println", b"printlx", &["--run"]);
    assert_ends(method, 3, "the method java.io.PrintStream.printlx(Ljava/lang/String;)V, at Hello.main(Hello.java:3)");
    assert_ends(patched("java8/Hello.class", &[0xB2, 0], &[0xA8, 0], &["--run"]), 3, "the instruction jsr");
}

#[test]
fn an_uncaught_exception_has_the_stack_trace_of_the_jvm() {
    // `bipush 17` and `bipush -5` are the operands of every sum in the program.
    let ended = patched("java8/Arithmetic.class", &[0x10, 0xFB], &[0x10, 0], &["--run"]);
    assert_ends(ended, 1, "java.lang.ArithmeticException: / by zero\n\tat Arithmetic.main(Arithmetic.java:4)\n");
}

#[test]
fn budgets_end_a_program() {
    assert_ends(
        firlens(&fixture("classes/java8/FizzBuzz.class"), &["--run", "--max-steps=99"]),
        2,
        "step budget of 99",
    );
    assert_ends(firlens(&fixture("classes/java8/Hello.class"), &["--run", "--max-memory=0"]), 2, "memory budget");
}

#[test]
fn bad_files_get_a_cause() {
    assert_ends(firlens(&fixture("java/Hello.java"), &[]), 2, "not a valid class file");
    assert_ends(firlens(&fixture("Missing.class"), &[]), 2, "cannot read");
    assert_ends(firlens(&fixture("classes/kotlin/Pixel.class"), &["--run"]), 2, "has no `static void main");
    assert_ends(patched("java17/Shapes.class", b"start", b"start", &["--run"]), 2, "Shapes$Square.class");
    let bytes = fs::read(fixture("classes/kotlin/BoxesKt.class")).unwrap();
    assert!((0..bytes.len()).all(|length| ClassFile::parse(&bytes[..length]).is_err()));
}

#[test]
fn class_names_stay_inside_the_folder() {
    for name in [b"../Shapes/one", b"/Shapes/other", b"..\\Shapes\\one", b"C:Shapes/more"] {
        assert_ends(patched("java17/Shapes.class", b"Shapes$Square", name, &["--run"]), 2, "not a valid class name");
    }
}

#[test]
fn control_characters_are_shown_as_text() {
    for (old, new) in
        [(&b"World"[..], &b"\x1B[31m"[..]), (b"Hello.java", b"Hello\x1B[31m"), (b"println", b"pr\x1B[31m")]
    {
        for flags in [&[][..], &["--trace"]] {
            let (_, output, errors) = patched("java8/Hello.class", old, new, flags);
            assert!(output.contains("[31m") && !(output + &errors).contains('\x1B'));
        }
    }
}

#[test]
fn mutated_classes_neither_panic_nor_outlive_their_budget() {
    let (mut random, mut listed, mut finished) = (fastrand::Rng::with_seed(7), 0, 0);
    let budgets = Budgets { steps: 50_000, memory: 4 << 20, depth: 200, native_depth: 100 };
    for (path, _) in programs() {
        let original = fs::read(&path).unwrap();
        let load = |name: &str| fs::read(path.with_file_name(format!("{name}.class"))).map_err(|it| it.to_string());
        for round in 0..150 {
            let mut bytes = original.clone();
            for _ in 0..random.usize(1..4) {
                // Every other round keeps to the end of the file, where the code is.
                let at = random.usize(round % 2 * bytes.len() * 2 / 3..bytes.len());
                bytes[at] = [random.u8(..), bytes[at].wrapping_add(1), bytes[at - at.min(1)]][random.usize(..3)];
            }
            let Ok(file) = ClassFile::parse(&bytes) else { continue };
            bytecode::write_listing(&mut String::new(), &file).unwrap();
            // Each byte of output costs a step, so a host with this much room never has to refuse.
            let mut host = Recorder::new("", budgets.steps as usize);
            let options = Options { budgets, trace: (round % 3 == 0).then_some(50), ..Options::default() };
            let outcome = bytecode::run(file, &load, &mut host, &options);
            assert_ne!(outcome, Outcome::OutputRefused);
            (listed, finished) = (listed + 1, finished + usize::from(outcome == Outcome::Exited(0)));
        }
    }
    assert!(finished > 100 && listed - finished > 100, "{finished} of {listed} mutants ran to their end");
}
