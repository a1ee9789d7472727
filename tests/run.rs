//! Programs against what the JVM printed for them, and the limits and the trace of a run.

use std::path::Path;
use std::sync::Arc;

use assert_cmd::Command;
use firlens::internals::analysis::Program;
use firlens::internals::eval::{self, Budget, Budgets, Event, Options, Outcome, Run, Tracing};
use firlens::internals::library::Library;
use firlens::internals::source::Source;
use firlens::internals::workers::Workers;

fn resolve(source: &Source) -> Program {
    Program::resolve(std::slice::from_ref(source), Arc::new(Library::embedded()), &Workers::default())
}

fn run_script(code: &str, input: &str, options: &Options) -> Run {
    eval::run(&resolve(&Source::new("test.kts", code)), input, options)
}

fn run_within(code: &str, budgets: Budgets) -> Run {
    run_script(code, "", &Options { budgets, ..Options::default() })
}

fn firlens(arguments: &[&str], input: &str) -> (Option<i32>, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_firlens")).arg("run").args(arguments).write_stdin(input).output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// Each program has the JVM's output beside it. Tracing must not change that.
#[test]
fn programs_print_what_the_jvm_printed() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures");
    for folder in ["run", "surprises"] {
        let paths = ignore::Walk::new(fixtures.join(folder)).map(|entry| entry.unwrap().into_path());
        let files: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "kt" || it == "kts")).collect();
        assert!(!files.is_empty());
        for file in files {
            let expected = std::fs::read_to_string(file.with_extension("out")).unwrap();
            let program = resolve(&Source::decode(file.to_string_lossy(), &std::fs::read(&file).unwrap()));
            for tracing in [None, Some(Tracing::default())] {
                let run = eval::run(&program, "", &Options { tracing, ..Options::default() });
                assert!(
                    matches!(run.outcome, Outcome::Finished | Outcome::Uncaught { .. }),
                    "{file:?}: {:?}",
                    run.outcome
                );
                assert_eq!(run.output, expected, "{file:?}");
            }
        }
    }
}

#[test]
fn input_is_shared_by_every_reader() {
    let code = "val scanner = java.util.Scanner(System.`in`)
        println(listOf(readln(), scanner.nextInt() + scanner.nextInt(), System.`in`.bufferedReader().readLines(), readLine()))";
    assert_eq!(run_script(code, "é\r\n1\n 2\nx\ny", &Options::default()).output, "[é, 3, [x, y], null]\n");
}

#[test]
fn seeded_generators_give_the_numbers_of_the_jvm() {
    let code = "val k = kotlin.random.Random(42); val j = java.util.Random(42)
        println(listOf(k.nextInt(), k.nextInt(10), k.nextLong(1000), k.nextDouble(), (1..5).shuffled(k), j.nextInt(10), j.nextGaussian()))";
    assert_eq!(
        run_script(code, "", &Options::default()).output,
        "[972016666, 0, 190, 0.27072817312675046, [3, 1, 5, 4, 2], 0, 0.27686040089698144]\n"
    );
}

#[test]
fn the_step_budget_ends_a_runaway_whatever_it_catches() {
    let runaways = [
        "try { while (true) {} } catch (e: Throwable) { println(e) } finally { println(0) }",
        "fun f() { try { f() } catch (e: StackOverflowError) { f() } }; f()",
        "generateSequence(0) { it }.last()",
        "sequence { while (true) yield(1) }.count()",
        "3.toBigInteger().pow(20_000_000)",
    ];
    for code in runaways {
        let run = run_within(&format!("print(1)\n{code}"), Budgets { steps: 100_000, ..Budgets::SMALL });
        assert!(matches!(run.outcome, Outcome::OverBudget { budget: Budget::Steps, .. }), "{code}: {:?}", run.outcome);
        assert_eq!(run.output, "1");
    }
}

#[test]
fn the_memory_budget_bounds_every_kind_of_growth() {
    let hoarders = [
        "LongArray(Int.MAX_VALUE)",
        "\"ab\".repeat(Int.MAX_VALUE)",
        "\"%2000000000d\".format(1)",
        "1.toBigInteger().shiftLeft(Int.MAX_VALUE)",
        "var s = \"a\"; while (true) s += s",
        "val s = StringBuilder(\"a\"); while (true) s.append(s)",
        "val list = mutableListOf(1); while (true) list.add(1)",
        "val map = HashMap<Int, Int>(); while (true) map[map.size] = 1",
        "var chain: Any = 1; while (true) chain = arrayOf(chain)",
        "while (true) println(\"line\".repeat(1000))",
    ];
    for code in hoarders {
        let run = run_within(code, Budgets { memory: 1 << 20, ..Budgets::default() });
        assert!(matches!(run.outcome, Outcome::OverBudget { budget: Budget::Memory, .. }), "{code}: {:?}", run.outcome);
    }
}

#[test]
fn cycles_and_long_chains_are_collected() {
    let code = "class Node(var next: Node?)
        val kept = sequence { val own = listOf(\"kept\" + 1); yield(\"\"); yieldAll(own) }.iterator().also { it.next() }
        repeat(8) { val last = Node(null); var head = last; repeat(20_000) { head = Node(head) }; last.next = head }
        print(kept.next())";
    let run = run_within(code, Budgets { memory: 4 << 20, ..Budgets::default() });
    assert_eq!((run.output.as_str(), run.outcome), ("kept1", Outcome::Finished));
}

#[test]
fn recursion_through_primitives_overflows_as_any_other() {
    let code = "data class Link(var next: Any?)
        val link = Link(null).apply { next = this }
        for (use in listOf({ link.toString() }, { link.hashCode() }, { setOf(link) })) println(runCatching(use))";
    assert_eq!(run_within(code, Budgets::SMALL).output, "Failure(java.lang.StackOverflowError)\n".repeat(3));
}

#[test]
fn the_jvms_message_for_unboxing_null_is_refused() {
    let code = "fun <T> none(): T = null as T\ntry { none<Int>() + 1 } catch (e: NullPointerException) { println(1); println(e.message) }";
    let run = run_script(code, "", &Options::default());
    assert!(run.output == "1\n" && matches!(run.outcome, Outcome::Unsupported { .. }), "{run:?}");
}

#[test]
fn a_missing_function_cannot_be_caught() {
    let run = run_within("print(1); try { java.io.File(\"a\") } catch (e: Throwable) { print(2) }", Budgets::SMALL);
    assert!(
        matches!(&run.outcome, Outcome::Unsupported { what, .. } if what.contains("File(String")),
        "{:?}",
        run.outcome
    );
    assert_eq!(run.output, "1");
}

#[test]
fn what_only_the_bytecode_could_tell_is_refused_when_it_is_read() {
    let setup = "open class Base { open val name = \"\"; val size = name.length }
        class Derived : Base() { override val name = \"a\" }
        val e = runCatching { Derived() }.exceptionOrNull()!!";
    for reading in ["e.message", "\"$e\"", "RuntimeException(e).message", "e.stackTraceToString()"] {
        let run = run_within(&format!("{setup}\nprint(e is NullPointerException)\n{reading}"), Budgets::SMALL);
        assert!(matches!(run.outcome, Outcome::Unsupported { .. }), "{reading}: {:?}", run.outcome);
        assert_eq!(run.output, "true");
    }
    let run = run_within(&format!("{setup}\ne.printStackTrace()\nthrow RuntimeException(e)"), Budgets::SMALL);
    assert!(
        matches!(&run.outcome, Outcome::Uncaught { text, .. } if text.ends_with("java.lang.NullPointerException")),
        "{:?}",
        run.outcome
    );
}

#[test]
fn a_trace_has_places_depths_and_a_limit() {
    let code = "fun f(n: Int) = n * 2\nprint(f(3))\nf(4)";
    let trace = |tracing| run_script(code, "", &Options { tracing: Some(tracing), ..Options::default() }).trace;
    let steps = trace(Tracing::default()).steps;
    let find = |event: Event| {
        steps
            .iter()
            .find(|step| step.event == event)
            .map(|it| (&code[it.place.span.range()], &*it.value, it.depth, it.output_length))
    };
    assert_eq!(find(Event::Called("Int.times(Int)".into())), Some(("n * 2", "6", 1, 0)));
    assert_eq!(find(Event::Assigned("n".into())), Some(("n", "3", 1, 0)));
    let short = trace(Tracing { max_steps: 2, ..Tracing::default() });
    assert_eq!((&short.steps[..], short.is_cut_short), (&steps[..2], true));
}

#[test]
fn the_command_shows_a_trace() {
    let file = "fixtures/surprises/else-if-postfix/surprise.kt";
    let views = [&[][..], &["--function", "main"], &["--line", "3"]]
        .map(|flags| firlens(&[&["--trace", file], flags].concat(), "").1);
    insta::with_settings!({ snapshot_path => "../snapshots/run", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!("trace", views.join("\n"));
    });
}

#[test]
fn the_command_has_an_exit_code_for_each_outcome() {
    let cases: [(&[&str], i32, &str, &str); 8] = [
        (&["-e", "print(readln() + args[0])", "--", "b"], 0, "ab", ""),
        (&["-e", "print(1); error(\"no\\u001b\")"], 1, "1", "IllegalStateException: no␛\n\tat code.kts:1:11"),
        (&["-e", "print(1); nothing()"], 1, "", "UNRESOLVED_REFERENCE"),
        (&["-e", "print(1); while (true) {}", "--max-steps", "99"], 2, "1", "--max-steps"),
        (&["-e", "IntArray(1 shl 20)", "--max-memory", "1"], 2, "", "--max-memory"),
        (&["-e", "1", "--trace", "--line", "9"], 2, "", "has no line 9"),
        (&["-e", "1", "--trace", "--function", "f"], 2, "", "no function is named `f`"),
        (&["-e", "print(1); ProcessBuilder()"], 3, "1", "ProcessBuilder("),
    ];
    for (arguments, code, output, message) in cases {
        let (status, stdout, stderr) = firlens(arguments, "a\n");
        assert_eq!((status, stdout.as_str()), (Some(code), output), "{arguments:?}: {stderr}");
        assert!(stderr.contains(message), "{arguments:?}: {stderr}");
    }
    assert_eq!(firlens(&["-"], "fun other() {}").0, Some(2));
}
