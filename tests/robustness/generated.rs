use super::{COMMANDS, Project};

fn printing(expression: &str) -> Project {
    Project::with(format!("fun main() {{ val a = 1\nprintln({expression})\n}}\n"))
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

fn assert_refused(project: &Project, command: &str, cause: &str) {
    let run = project.run(command);
    assert!(run.code == Some(2) && run.err.contains(cause), "{command}: {:?} {}", run.code, run.err);
}

#[test]
fn every_command_takes_deep_code() {
    for (expression, printed) in [
        (format!("a{}", " + a".repeat(999)), "1000\n"),
        (numbered(200, |i| format!("if (a == {i}) {} else ", i + 1)) + "0", "2\n"),
        (format!("a{}", ".inc()".repeat(500)), "501\n"),
        (format!("{}a{}", "(".repeat(1000), ")".repeat(1000)), "1\n"),
        (format!("{}it{}", "a.let { ".repeat(40), " }".repeat(40)), "1\n"),
    ] {
        let project = printing(&expression);
        assert_eq!(project.run("run").out, printed);
        for command in COMMANDS {
            let run = project.run(command);
            assert_eq!(run.code, Some(0), "{command} on {}: {}", &expression[..20], run.err);
        }
    }
}

#[test]
fn every_command_refuses_what_is_past_a_limit() {
    let brackets = printing(&"(".repeat(20_000));
    let sum = printing(&format!("a{}", " + a".repeat(20_000)));
    let large = Project::with(" ".repeat(17 << 20));
    for command in COMMANDS {
        assert_refused(&brackets, command, "limit of 10000 levels");
        assert_refused(&sum, command, "limit of 10000 levels");
        assert_refused(&large, command, "limit of 16 MiB");
    }
}

#[test]
fn deep_expressions_that_each_wait_for_the_next_are_refused() {
    let chain = numbered(150, |i| format!("val a{i} = a{}{}\n", i + 1, "+1".repeat(2000)));
    assert_refused(&Project::with(chain + "val a150 = 1"), "check", "each depend on the type of the next");
}

#[test]
fn an_endless_hierarchy_is_refused() {
    let chain = |length| numbered(length, |i| format!("interface I{} : I{i}\n", i + 1)) + "interface I0";
    assert_eq!(Project::with(chain(100)).run("dump").code, Some(0));
    assert_refused(&Project::with(chain(600)), "dump", "more than 500 supertypes");
}

#[test]
fn only_the_first_of_many_surprises_are_run_with_their_fix() {
    let out = Project::with(format!("fun main() {{\n{}}}", "println(-7.mod(3))\n".repeat(30))).run("explain").out;
    assert_eq!((out.matches("⚠ negative-literal-call").count(), out.matches("  Output").count()), (30, 20));
}

#[test]
fn unrelated_overloads_change_no_choice() {
    const DECLARATIONS: &str = "
        open class A; class B : A(); interface I; fun interface F { fun go() }; class Both : A(), I
        fun A.e() = 1; fun I.e(n: Int = 0) = 1L; fun <T> T.e(text: String) = 'c'; fun Any?.e() = 1.0";
    const OVERLOADS: &str = "
        fun f(a: A) = 1; fun f(b: B, n: Int = 0) = 1L; fun f(a: F) = 'c'; fun f(vararg all: I) = 1.0
        fun <T> f(list: List<T>, a: A?) = 1f; fun f(n: Long) = true; fun f(n: Int = 0, last: () -> A) = 1u";
    const CALLS: &str = "
        fun calls(a: A, b: B, i: I, both: Both, go: () -> Unit, host: Host, none: Nothing?) {
            val chosen = listOf(f(a), f(b), f(b, 1), f(go), f(i, both), f(), f(listOf(1), b), f(listOf(1), none), f(1))
            val more = listOf(f(n = 1, b = b), f(last = { a }), f(b = b), host.f(b), host.f(go), host.f(i))
            val extensions = listOf(b.e(), i.e(), both.e(1), a.e(\"\"), 1.e(), null.e())
            if (a is B) { val cast = f(a, 2) }
            with(host) { val implicit = f(b) }
            val wrong = f(a, a, a)
        }";
    let dump = |padding: usize| {
        let more = numbered(padding, |i| format!("\nfun f(p: P{i}) {{}}"));
        let classes = numbered(padding, |i| format!("\nclass P{i}; fun P{i}.e() {{}}"));
        let host = format!("\nclass Host {{{OVERLOADS}{more}\n}}");
        Project::with([CALLS, DECLARATIONS, OVERLOADS, &more, &classes, &host].concat())
            .run("dump --format tree --function calls")
    };
    let (few, many) = (dump(0), dump(40));
    assert_eq!(many.out, few.out);
    assert_eq!((few.err.matches("╭─[").count(), many.err.matches("╭─[").count()), (1, 1), "{}", few.err);
}

#[test]
fn a_conflict_is_found_among_many_overloads() {
    let overloads = numbered(40, |i| format!("class P{i}; fun f(n: Int, p: P{i}) {{}}\n"));
    let run = Project::with(overloads + "typealias Q = P7; fun f(m: Int, q: Q) {}").run("dump");
    assert_eq!(run.err.matches("CONFLICTING_OVERLOADS").count(), 2, "{}", run.err);
}

#[test]
fn one_unset_variable_is_found_among_many() {
    let steps = numbered(300, |i| format!("val v{i}: Int\nif (a) v{i} = 1 else if (a) return else v{i} = 2\n"));
    let body = steps.replace("else v250 = 2", "") + &numbered(300, |i| format!("println(v{i})\n"));
    let run = Project::with(format!("fun f(a: Boolean) {{\n{body}}}")).run("dump");
    assert!(run.err.matches("UNINITIALIZED_VARIABLE").count() == 1 && run.err.contains("`v250`"), "{}", run.err);
}
