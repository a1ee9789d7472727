//! The strategies for generics, against what the JVM printed and what kotlinc's bytecode does.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;

const STRATEGIES: [&str; 3] = ["boxing", "expansion", "type-passing"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/generics").join(name)
}

fn generics(arguments: &[&str]) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_firlens"));
    let output = command.current_dir(fixture("")).arg("generics").args(arguments).write_stdin("7\n").output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// The cells of a row of `--compare`.
fn row<'a>(table: &'a str, heading: &str) -> Vec<&'a str> {
    table.lines().find_map(|line| line.strip_prefix(heading)).unwrap().split_whitespace().collect()
}

#[test]
fn each_strategy_prints_what_the_jvm_printed_or_the_table_says_why_not() {
    let mut programs: Vec<_> = fs::read_dir(fixture("")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    programs.sort();
    let programs: Vec<_> = programs.iter().filter_map(|name| name.to_str()?.strip_suffix(".kt")).collect();
    assert!(programs.len() >= 20);
    let mut differences = String::new();
    for name in programs {
        let (file, expected) = (format!("{name}.kt"), fs::read_to_string(fixture(&format!("{name}.out"))).unwrap());
        let (code, table, _) = generics(&["--compare", &file]);
        assert_eq!(code, Some(0), "{name}");
        for (strategy, verdict) in STRATEGIES.into_iter().zip(row(&table, "output, against `run`")) {
            let (_, output, _) = generics(&["--strategy", strategy, "--run", &file]);
            assert_eq!(output == expected, verdict == "same", "{name} under {strategy}");
        }
        differences.extend(table.split_once("\n\n").map(|(_, notes)| format!("{notes}\n")));
    }
    insta::with_settings!({ snapshot_path => "../snapshots/generics", prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!("differences", differences);
    });
}

#[test]
fn the_boxes_shown_are_those_in_kotlincs_bytecode() {
    let (_, view, _) = generics(&["boxes/sites.kt"]);
    for line in fs::read_to_string(fixture("boxes/sites.txt")).unwrap().lines() {
        let (name, steps) = line.split_once(':').unwrap();
        let function = view.split("\n\n").find(|text| text.starts_with(&format!("fun {name}("))).unwrap();
        let unboxings = function.matches("unbox").count();
        let count = |step| steps.split_whitespace().filter(|&other| other == step).count();
        assert_eq!((function.matches("box(").count(), unboxings), (count("box"), count("unbox")), "{function}");
    }
}

#[test]
fn rewritten_programs() {
    for (name, strategy) in
        ["cell", "stack", "inheritance", "reified"].into_iter().flat_map(|it| STRATEGIES.map(|s| (it, s)))
    {
        let (code, view, _) = generics(&["--strategy", strategy, &format!("{name}.kt")]);
        assert_eq!(code, Some(0));
        insta::with_settings!({ snapshot_path => "../snapshots/generics", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(format!("{name}-{strategy}"), view);
        });
    }
}

#[test]
fn costs_are_counted_as_the_program_runs() {
    let code = "fun <T> id(x: T) = x; var sum = 0; for (i in 101..200) sum += id(i); id(\"a\"); println(readln())";
    let (_, table, _) = generics(&["--compare", "-e", code]);
    assert_eq!(row(&table, "values boxed"), ["100", "0", "100"]);
    assert_eq!(row(&table, "boxes allocated"), ["73", "0", "73"]);
    assert_eq!(row(&table, "type arguments passed"), ["0", "0", "101"]);
    assert_eq!(row(&table, "clones"), ["0", "2", "0"]);
    assert_eq!(row(&table, "output, against `run`"), ["same"; 3]);
}

#[test]
fn polymorphic_recursion_is_a_diagnostic_for_expansion_alone() {
    let branching = "fun <T> f(x: T, n: Int): Int = if (n == 0) 0 else f(x to x, n - 1) + f(listOf(x), n - 1); f(1, 2)";
    let growing_class =
        "class N<T>(val x: T) { fun deeper() = N(this) }; var n: N<*> = N(1); repeat(3) { n = n.deeper() }";
    for code in [branching, growing_class] {
        let (status, _, errors) = generics(&["--strategy", "expansion", "-e", code]);
        assert!(status == Some(1) && errors.contains("POLYMORPHIC_RECURSION"), "{errors}");
        assert_eq!(generics(&["--strategy", "type-passing", "--run", "-e", code]).0, Some(0));
    }
    let permuting =
        "fun <A, B, C> f(a: A, b: B, c: C, n: Int): Int = if (n == 0) 0 else f(b, c, a, n - 1); f(1, 'b', 2.0, 5)";
    assert_eq!(row(&generics(&["--compare", "-e", permuting]).1, "clones"), ["0", "3", "0"]);
}

#[test]
fn types_made_without_end_are_refused() {
    let code = "class N<T>(val x: T) { fun deeper() = N(this) }; var n: N<*> = N(1); while (true) n = n.deeper()";
    let (status, _, errors) = generics(&["--strategy", "type-passing", "--run", "-e", code]);
    assert!(status == Some(3) && errors.contains("types at run time"), "{errors}");
}

#[test]
fn an_increment_shows_its_boxes_where_its_value_is_used() {
    let (_, view, _) = generics(&["-e", "class C<T>(var v: T); val c = C(1); val a = 2 * c.v++"]);
    assert!(view.contains("val old: Int = unbox<Int>(receiver.v)") && view.contains("= box(old.inc_Int())"), "{view}");
}

#[test]
fn a_program_with_errors_is_not_rewritten() {
    let (status, view, errors) = generics(&["-e", "val a: Int = missing()"]);
    assert!(status == Some(1) && view.is_empty() && errors.contains("UNRESOLVED_REFERENCE"));
}
