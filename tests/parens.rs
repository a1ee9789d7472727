//! Brackets show the grouping and never change it.

use firlens::internals::analysis::{self, Stage};
use firlens::internals::render::grouping::{self, Grouped, Reason};
use firlens::internals::source::Source;
use firlens::internals::syntax::SyntaxKind::PARENTHESIZED;
use firlens::internals::syntax::view::Node;

fn parens(code: &str) -> String {
    let source = Source::new("a.kts", code);
    Grouped::file(&source, &analysis::parse(&source)).text
}

#[test]
fn operands_are_wrapped_and_whole_expressions_are_not() {
    for (code, expected) in [
        ("a ?: b + c * 2", "a ?: (b + (c * 2))"),
        ("-7.abs()", "-(7.abs())"),
        ("(a + b) * c - d", "((a + b) * c) - d"),
        ("a /* x */ *\r\n b + c // y", "(a /* x */ *\r\n b) + c // y"),
        ("kotlin.math.abs(a - b - c)", "kotlin.math.abs((a - b) - c)"),
        ("a.b = c + d; a.b *= c + d; ++a.b", "a.b = c + d; a.b *= (c + d); ++a.b"),
        ("1 + if (a) b else c + d", "1 + (if (a) b else (c + d))"),
        ("if (a) {} else if (b) {} else {}.let {}", "if (a) {} else (if (b) {} else {}).let {}"),
        ("if (a) if (b) c() else d()", "if (a) (if (b) c() else d())"),
        ("if (a) if (b) c = 1 else d()", "if (a) if (b) c = 1 else d()"),
        ("a ?: return b + c", "a ?: return (b + c)"),
        ("f(a < b, c > -d, e + f * g)", "f(a < b, c > -d, e + (f * g))"),
        ("class A\na * b + c", "class A\na * b + c"),
    ] {
        assert_eq!(parens(code), expected);
        assert_eq!(parens(expected), expected);
    }
}

#[test]
fn each_step_has_its_reason() {
    use Reason::*;
    let reasons = |code: &str| {
        let source = Source::new("a.kts", code);
        let steps = grouping::steps(&source, Node::root(&analysis::parse(&source).green));
        steps.iter().map(|step| step.reason).collect::<Vec<_>>()
    };
    assert_eq!(reasons("a - b - c * d"), [Associativity, TighterLevel, LastOperator]);
    assert_eq!(reasons("val a = 1\n+ 2"), [LineEndFinishes]);
    assert_eq!(reasons("a\n?: b"), [LineEndIgnored]);
    assert_eq!(reasons("if (a) b else c + d"), [OpenEnd]);
    assert_eq!(reasons("if (a) if (b) c else d"), [NearestIf]);
    assert_eq!(reasons("if (a) {} else {}.let {}"), [BracesEndIf]);
}

fn expression(random: &mut fastrand::Rng, depth: u32) -> String {
    const ATOMS: &[&str] = &["a", "b", "1", "2.5", "\"s\"", "null", "this", "::f", "{ it }"];
    const FORMS: &[&str] = &[
        "# + #",
        "# - #",
        "# * #",
        "# .. #",
        "# shl #",
        "# ?: #",
        "# in #",
        "# !is T",
        "# as T",
        "# as? T?",
        "# < #",
        "# > #",
        "# == #",
        "# && #",
        "# || #",
        "- #",
        "!#",
        "++ #",
        "#--",
        "#!!",
        "#.p",
        "#?.p",
        "#.f(#)",
        "#[#]",
        "f(#, #)",
        "(#)",
        "if (#) # else #",
        "if (#) { # } else { # }",
        "if (#) #",
        "return #",
        "throw #",
        "l@ #",
        "@A #",
        "#\n?: #",
        "#\n+ #",
        "# + // c\n#",
        "\"${#}\"",
        "when { # -> #\n# -> # }",
        "run { #\n# }",
        "run { a += # }",
    ];
    if depth == 0 {
        return ATOMS[random.usize(..ATOMS.len())].to_owned();
    }
    let mut text = String::new();
    for c in FORMS[random.usize(..FORMS.len())].chars() {
        let inner = random.u32(..depth);
        if c == '#' { text += &expression(random, inner) } else { text.push(c) }
    }
    text
}

fn shape(source: &Source, node: Node, out: &mut String) {
    match node.expression() {
        Some(inner) if node.kind == PARENTHESIZED => shape(source, inner, out),
        _ if node.children().next().is_none() => out.extend([source.slice(node.span), " "]),
        _ => {
            out.extend([node.kind.name(), "["]);
            node.children().for_each(|child| shape(source, child, out));
            out.push(']');
        }
    }
}

#[test]
fn brackets_never_change_the_tree() {
    let trees = |code: &str| {
        let source = Source::new("a.kts", code);
        let (parse, mut syntax, mut fir) = (analysis::parse(&source), String::new(), String::new());
        shape(&source, Node::root(&parse.green), &mut syntax);
        let is_valid = analysis::dump(&source, Stage::Raw, &mut fir).unwrap().is_empty();
        is_valid.then_some((syntax, fir))
    };
    let (mut random, mut changed) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..2000 {
        let code = format!("fun f() {{ {} }}", expression(&mut random, 5));
        let Some(before) = trees(&code) else { continue };
        let grouped = parens(&code);
        changed += usize::from(grouped != code);
        assert_eq!(trees(&grouped), Some(before), "\n{code}\n{grouped}");
    }
    assert!(changed > 500, "only {changed} cases got brackets");
}
