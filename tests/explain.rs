//! The rules, their fixes and their explanations, through the library.

use std::fs;
use std::sync::Arc;

use firlens::internals::analysis::Program;
use firlens::internals::diagnostic::Severity;
use firlens::internals::explain::{self, Finding, RULES, Rule, text};
use firlens::internals::library::Library;
use firlens::internals::source::Source;
use firlens::internals::workers::Workers;

fn fixture(path: &str) -> Source {
    let text = fs::read_to_string(format!("{}/fixtures/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    Source::new(path.rsplit('/').next().unwrap(), text)
}

fn library() -> Arc<Library> {
    Arc::new(Library::embedded())
}

fn resolve(sources: &[Source]) -> Program {
    Program::resolve(sources, library(), &Workers::default())
}

fn findings(source: &Source, rules: &[&'static Rule]) -> Vec<Finding> {
    let sources = std::slice::from_ref(source);
    explain::check(&resolve(sources), sources, rules, &Workers::default()).remove(0).findings
}

fn lines(source: &Source, rules: &[&'static Rule]) -> Vec<u32> {
    findings(source, rules).iter().map(|finding| source.line_of(finding.span.start)).collect()
}

fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../snapshots/explain", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn each_sample_has_its_own_surprise_and_no_other() {
    let kinds = fixture("surprises/kinds.tsv");
    let rows: Vec<Vec<&str>> = kinds.text().lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), RULES.len());
    for (row, &rule) in rows.iter().zip(RULES) {
        assert_eq!((rule.name, rule.family.name()), (row[0], row[1]));
        let source = fixture(&format!("surprises/{}/surprise.kt", rule.name));
        let found: Vec<_> =
            findings(&source, RULES).iter().map(|it| (it.rule, source.line_of(it.span.start))).collect();
        assert_eq!(found, [(rule, row[2].parse().unwrap())]);
        assert_eq!(lines(&fixture(&format!("surprises/{}/fine.kt", rule.name)), RULES), [0; 0], "{rule:?}");
    }
}

#[test]
fn each_rule_finds_its_further_shapes_whatever_the_line_ends() {
    for &rule in RULES {
        let source = fixture(&format!("rules/{}.kt", rule.name));
        let marked: Vec<u32> =
            (1..).zip(source.text().lines()).filter(|it| it.1.ends_with("// surprise")).map(|it| it.0).collect();
        assert!(marked.len() >= 3, "{rule:?}");
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(
                lines(&Source::new("a.kt", source.text().replace('\n', line_end)), &[rule]),
                marked,
                "{rule:?} {line_end:?}"
            );
        }
    }
}

#[test]
fn fixes_resolve_and_remove_their_findings() {
    let mut all = String::new();
    for &rule in RULES {
        let source = fixture(&format!("rules/{}.kt", rule.name));
        let before = findings(&source, &[rule]);
        let fixed = explain::apply(&source, before.iter().filter_map(|finding| finding.fix.as_ref())).unwrap();
        let diagnostics = resolve(std::slice::from_ref(&fixed.source)).files.remove(0).diagnostics;
        assert!(diagnostics.iter().all(|it| it.severity == Severity::Warning), "{rule:?}: {diagnostics:?}");
        assert_eq!(findings(&fixed.source, &[rule]).len(), before.len() - fixed.applied, "{rule:?}");
        let changed = fixed.source.text().lines().filter(|line| !source.text().lines().any(|old| old == *line));
        all.extend(changed.map(|line| format!("{}: {}\n", rule.name, line.trim().trim_end_matches(" // surprise"))));
    }
    assert_snapshot("fixes", &all);
}

#[test]
fn each_sample_is_explained() {
    for rule in RULES {
        let source = Source::new("Main.kt", rule.example.program());
        let report = explain::explain(&source, &library());
        let [explanation] = &report.explanations[..] else { panic!("{rule:?}") };
        let output = explanation.as_written.as_ref().unwrap();
        assert_eq!((output.text.as_str(), &output.ending), (rule.example.output, &None), "{rule:?}");
        assert_snapshot(rule.name, &text::explanation(&source, explanation));
    }
}

#[test]
fn the_founding_example_runs_both_ways() {
    let report = explain::explain(&fixture("surprises/else-if-postfix/surprise.kt"), &library());
    let explanation = &report.explanations[0];
    assert_eq!(explanation.as_written.as_ref().unwrap().text, "15 is mild\n30 is hot\n");
    assert_eq!(explanation.as_it_reads.as_ref().unwrap().text, "0 is cold\n15 is mild\n30 is hot\n");
}

#[test]
fn rules_cover_scripts() {
    let script = "val a = 1\n    + 2\nval first = later()\nval second = 2\nfun later() = second\nvar n = 0\nn = n++\nprintln(\"$a.toLong()\")";
    assert_eq!(lines(&Source::new("a.kts", script), RULES), [2, 3, 7, 8]);
}

#[test]
fn suppress_silences_only_its_rule_and_its_place() {
    let text = "@Suppress(\"UNUSED\", \"negative-literal-call\") class A { val a = -1.inc() }\n\
                @Suppress(\"elvis-precedence\") fun b() = -1.inc()\n\
                fun c() {\n@Suppress(\"negative-literal-call\")\nprintln(-1.inc())\nprintln(-1.inc())\n}\n";
    assert_eq!(lines(&Source::new("a.kt", text), RULES), [2, 6]);
    assert_eq!(
        lines(&Source::new("a.kt", format!("@file:Suppress(\"negative-literal-call\")\n{text}")), RULES),
        [0; 0]
    );
}

#[test]
fn rules_look_across_files() {
    let sources = [
        Source::new("a.kt", "open class A { open val n = 1\nval twice = n * 2 }\nfun make() = { 1 }"),
        Source::new("b.kt", "class B : A() { override val n = 2 }\nval one = make()()"),
    ];
    let checked = explain::check(&resolve(&sources), &sources, RULES, &Workers::default());
    let names: Vec<_> = checked.iter().flat_map(|file| &file.findings).map(|finding| finding.rule.name).collect();
    assert_eq!(names, ["open-member-in-init"]);
}

#[test]
fn damaged_programs_never_panic() {
    let mut random = fastrand::Rng::with_seed(4);
    for rule in RULES {
        let original = fixture(&format!("rules/{}.kt", rule.name));
        for _ in 0..6 {
            let mut words: Vec<&str> = original.text().split(' ').collect();
            let index = random.usize(..words.len());
            words[index] = random.choice(["", "é", "/* é */", "\n", "missing"]).unwrap();
            let source = Source::new("a.kt", words.join(" "));
            for explanation in explain::explain(&source, &library()).explanations {
                assert!(text::explanation(&source, &explanation).contains(explanation.finding.rule.name));
            }
        }
    }
}

#[test]
fn any_place_is_explained() {
    let source = Source::new(
        "Main.kt",
        "fun show(x: Any) = 1\nfun show(x: CharSequence) = 2\nfun show(x: Int) = 3\n\nfun f(x: Any?, xs: List<Int>) {\n    \
         if (x is String) show(x)\n    val n = xs.map { it * 2 + 1 }\n    for (i in xs) println(i)\n}\n",
    );
    let at =
        |line, column| explain::inspect(&source, &library(), line, column).map(|it| text::inspection(&source, &it));
    let places = [(6, Some(22)), (7, None), (7, Some(27)), (8, Some(5))];
    assert_snapshot("at", &places.map(|(line, column)| at(line, column).unwrap()).join("\n"));
    assert_eq!(at(4, None).unwrap_err().to_string(), "no expression stands on line 4");
    assert_eq!(at(10, None).unwrap_err().to_string(), "there is no line 10: the file ends on line 9");
    assert_eq!(at(9, Some(2)).unwrap_err().to_string(), "there is no column 2: line 9 ends at column 1");
}

#[test]
fn the_page_of_rules_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/rules.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, explain::manual::page()).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == explain::manual::page(), "run this test with UPDATE_DOCS=1");
}
