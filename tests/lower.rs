//! Lowering beyond what a dump shows: errors, origins, targets, and code that is broken or huge.

use std::path::Path;
use std::sync::Arc;

use assert_cmd::Command;
use firlens::internals::analysis::{self, Stage};
use firlens::internals::diagnostic::{Diagnostic, Severity};
use firlens::internals::fir::*;
use firlens::internals::lower::{MAX_JUMPS_IN_CONDITION, lower};
use firlens::internals::render::text;
use firlens::internals::source::Source;
use firlens::internals::syntax::parse;
use firlens::internals::workers::STACK_SIZE;

struct Lowered {
    source: Source,
    store: Store,
    tree: Tree,
    diagnostics: Vec<Diagnostic>,
}

impl Lowered {
    fn new(name: &str, text: &str) -> Self {
        let (source, store) = (Source::new(name, text), Store::new(Arc::new(NoLibrary)));
        let (tree, diagnostics) = lower(&source, &parse(&source), &store);
        Self { source, store, tree, diagnostics }
    }

    fn expressions(&self) -> &[Expr] {
        &self.tree[self.tree.all::<Expr>()]
    }
}

/// kotlinc 2.3.20 gives each of these files an error of that name at that column.
const ERRORS: &[(&str, &str, u32)] = &[
    ("val a = 9223372036854775808", "INT_LITERAL_OUT_OF_RANGE", 9),
    ("val a = 01", "INT_LITERAL_WITH_LEADING_ZEROS", 9),
    ("val a = 1_", "ILLEGAL_UNDERSCORE", 9),
    (r"val a = '\q'", "ILLEGAL_ESCAPE", 9),
    (r#"val a = "\q""#, "ILLEGAL_ESCAPE", 10),
    ("val a = ''", "EMPTY_CHARACTER_LITERAL", 9),
    ("val a = 'ab'", "TOO_MANY_CHARACTERS_IN_CHARACTER_LITERAL", 9),
    ("val a = return", "RETURN_NOT_ALLOWED", 9),
    ("val a = ::class", "UNSUPPORTED_CLASS_LITERALS_WITH_EMPTY_LHS", 9),
    ("val a by lazy { 1 }; get() = 2", "ACCESSOR_FOR_DELEGATED_PROPERTY", 22),
    ("fun f() { break@a }", "BREAK_OR_CONTINUE_OUTSIDE_A_LOOP", 11),
    ("fun f() { while (true) break@a }", "NOT_A_LOOP_LABEL", 24),
    ("fun f() { return@a }", "UNRESOLVED_LABEL", 17),
    ("fun f() { a@ while (true) return@a }", "NOT_A_FUNCTION_LABEL", 27),
    ("fun f() { a@ b@ while (true) {} }", "MULTIPLE_LABELS_ARE_FORBIDDEN", 11),
    ("fun f() { f() = 1 }", "VARIABLE_EXPECTED", 11),
    ("fun f() { f()++ }", "VARIABLE_EXPECTED", 11),
    ("fun f() { val a = while (true) {} }", "EXPRESSION_EXPECTED", 19),
    ("fun f() { val a = for (i in 1..2) {} }", "EXPRESSION_EXPECTED", 19),
    ("fun f() { var b = 1; if (b = 2) {} }", "ASSIGNMENT_IN_EXPRESSION_CONTEXT", 26),
    ("fun f() { val a = fun g() {} }", "ANONYMOUS_FUNCTION_WITH_NAME", 23),
    ("fun f() { val (a, b) }", "INITIALIZER_REQUIRED_FOR_DESTRUCTURING_DECLARATION", 11),
    ("fun f(a) {}", "VALUE_PARAMETER_WITHOUT_EXPLICIT_TYPE", 7),
    ("fun () {}", "FUNCTION_DECLARATION_WITH_NO_NAME", 1),
    ("fun f() = when { is Int -> 1; else -> 2 }", "EXPECTED_CONDITION", 18),
    (r#"fun f() = "a"."b""#, "ILLEGAL_SELECTOR", 15),
    ("class A { fun f() = super() }", "SUPER_IS_NOT_AN_EXPRESSION", 21),
    ("open class A; open class B; class C : A(), B()", "MANY_CLASSES_IN_SUPERTYPE_LIST", 44),
    ("open class A; class C : A() { constructor() }", "SUPERTYPE_INITIALIZED_WITHOUT_PRIMARY_CONSTRUCTOR", 25),
    ("interface I : Any()", "SUPERTYPE_INITIALIZED_IN_INTERFACE", 15),
];

#[test]
fn errors_have_kotlincs_names_and_places() {
    for &(text, code, column) in ERRORS {
        let Lowered { source, diagnostics, .. } = Lowered::new("a.kt", text);
        let found: Vec<_> = diagnostics.iter().map(|it| (it.code, source.position(it.span.start).column)).collect();
        assert_eq!(found, [(code, column)], "{text}");
    }
}

#[test]
fn calls_point_back_at_their_sugar() {
    let lowered = Lowered::new("a.kt", "fun f() { for (i in r) m[i] = -g(i) }");
    let calls = lowered.expressions().iter().filter_map(|expression| {
        let ExprKind::Call(Call { callee, .. }) = expression.kind else { return None };
        let [name, whole] = [callee.name_span, expression.origin.span].map(|span| lowered.source.slice(span));
        Some((lowered.store.text(callee.name), name, whole, expression.origin.sugar))
    });
    let expected = [
        ("iterator", "r", "r", Sugar::For),
        ("hasNext", "r", "r", Sugar::For),
        ("next", "r", "r", Sugar::For),
        ("set", "[i]", "m[i] = -g(i)", Sugar::IndexedAssignment),
        ("g", "g", "g(i)", Sugar::None),
        ("unaryMinus", "-", "-g(i)", Sugar::Operator),
    ];
    assert_eq!(calls.collect::<Vec<_>>(), expected);
}

#[test]
fn a_return_leaves_the_innermost_function_that_it_can_name() {
    let lowered = Lowered::new("a.kt", "fun f() { f { return; return@f; g(fun() { return; return@f }) } }");
    let targets = lowered.expressions().iter().filter_map(|expression| match expression.kind {
        ExprKind::Return { target, .. } => Some(lowered.tree[target?].kind),
        _ => None,
    });
    let lambda = FunctionKind::Lambda { has_arrow: false };
    assert_eq!(targets.collect::<Vec<_>>(), [FunctionKind::Named, lambda, FunctionKind::Anonymous, lambda]);
}

#[test]
fn half_a_surrogate_pair_survives() {
    let lowered = Lowered::new("a.kt", r#"val a = "x\uD83D\uFFFF""#);
    let ExprKind::Literal(Literal::String(text)) = lowered.expressions()[0].kind else { panic!("not a string") };
    assert_eq!(utf16::decode(lowered.store.text(text)), [0x78, 0xD83D, 0xFFFF]);
}

#[test]
fn any_edit_lowers_and_prints_with_every_origin_in_the_file() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/lower");
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let mut random = fastrand::Rng::with_seed(3);
    for original in files.iter().map(|file| std::fs::read_to_string(file).unwrap()) {
        let pieces: Vec<_> = original.split_inclusive(|it: char| !it.is_alphanumeric()).collect();
        for round in 0..100 {
            let mut edited = pieces.clone();
            for _ in 0..random.usize(1..6) {
                let other = pieces[random.usize(..pieces.len())];
                edited[random.usize(..pieces.len())] = if random.bool() { other } else { "" };
            }
            let edited = edited.concat();
            let lowered = Lowered::new(["a.kt", "a.kts"][round % 2], &edited);
            let mut dump = String::new();
            text::file(&lowered.tree, &lowered.store, &mut dump);
            assert!(dump.starts_with("FILE: a.kt") && dump.ends_with('\n'), "{edited}");
            assert!(lowered.expressions().iter().all(|it| edited.get(it.origin.span.range()).is_some()), "{edited}");
        }
    }
}

/// The raw dump of `val a = <open × count>1<close × count>`, and its gravest diagnostic.
fn nested(open: &str, close: &str, count: usize) -> (String, Option<Severity>) {
    let source = Source::new("a.kt", format!("val a = {}1{}", open.repeat(count), close.repeat(count)));
    let work = move || {
        let mut dump = String::new();
        let diagnostics = analysis::dump(&source, Stage::Raw, &mut dump).unwrap();
        (dump, diagnostics.iter().map(|diagnostic| diagnostic.severity).max())
    };
    std::thread::Builder::new().stack_size(STACK_SIZE).spawn(work).unwrap().join().unwrap()
}

#[test]
fn generated_code_lowers() {
    let shapes = [
        ("1 + ", "", 9000, ".plus#("),
        ("", "?.f()", 9000, "?.{ "),
        ("", ".f()", 9000, ".f#()"),
        ("if (a) 1 else ", "", 500, "when ()"),
        ("f { ", " }", 1000, "<L>"),
        ("object { val a = ", " }", 500, "object : "),
    ];
    for (open, close, count, mark) in shapes {
        let (dump, severity) = nested(open, close, count);
        assert_eq!((dump.matches(mark).count(), severity), (count, None), "{open}1{close}");
    }
}

#[test]
fn conditions_that_would_print_without_end_are_refused() {
    let conditions = |count| nested("f { while (", ") break }", count);
    assert_eq!(conditions(MAX_JUMPS_IN_CONDITION + 1).1, None);
    assert_eq!(conditions(100), (String::new(), Some(Severity::Limit)));
}

#[test]
fn function_picks_members_and_local_functions() {
    let dump = |name: &str| {
        let code = "class A { fun f() = 1 }\nfun g() { fun f() {} }";
        let arguments = ["dump", "--stage", "raw", "--function", name, "-e", code];
        Command::new(env!("CARGO_BIN_EXE_firlens")).args(arguments).assert()
    };
    let member = "public? final? fun f(): <implicit> {\n    ^f IntegerLiteral(1)\n}\n";
    dump("f").success().stdout(format!("{member}local final? fun f(): R|kotlin/Unit| {{\n}}\n"));
    dump("h").code(2).stdout("").stderr("error: no function is named `h`\n");
}
