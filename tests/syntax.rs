//! The parser on code that is broken, random or huge.

use std::fmt::Write;
use std::path::Path;

use firlens::internals::analysis::{self, Stage};
use firlens::internals::diagnostic::Severity;
use firlens::internals::source::Source;
use firlens::internals::syntax::{MAX_DEPTH, MAX_SOURCE_BYTES, SyntaxKind, parse};
use firlens::internals::workers::STACK_SIZE;

fn fixtures(folder: &str) -> Vec<Source> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(folder);
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap()).collect();
    files.sort_by_key(|file| file.file_name());
    files
        .iter()
        .map(|file| Source::decode(file.file_name().to_string_lossy(), &std::fs::read(file.path()).unwrap()))
        .collect()
}

/// These snapshots are ours: kotlinc's trees for broken code are not a goal.
#[test]
fn recovers_and_reports_every_error() {
    for source in fixtures("recovery") {
        let parse = parse(&source);
        let mut text = format!("{}\n", source.text());
        for diagnostic in &parse.diagnostics {
            let at = source.position(diagnostic.span.start);
            writeln!(text, "{}:{} {}", at.line, at.column, diagnostic.message).unwrap();
        }
        for skipped in parse.root().descendants().filter(|node| node.kind() == SyntaxKind::ERROR) {
            writeln!(text, "skipped {:?}", skipped.text()).unwrap();
        }
        insta::with_settings!({
            snapshot_path => "../snapshots/recovery",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(source.file_name(), text) });
    }
}

/// kotlinc 2.3.20 reports a syntax error in each line of `rejected.txt`, taken as a file.
#[test]
fn rejects_what_kotlinc_rejects() {
    for line in include_str!("../fixtures/rejected.txt").lines() {
        let diagnostics = parse(&Source::new("a.kt", line.replace("\\n", "\n"))).diagnostics;
        assert!(diagnostics.iter().any(|it| it.severity == Severity::Error), "accepted: {line}");
    }
}

/// The tree keeps all the text, every diagnostic points into it, and no stage panics.
fn assert_survives(text: &str) {
    for name in ["a.kt", "a.kts"] {
        let source = Source::new(name, text);
        assert_eq!(parse(&source).root().to_string(), text);
        for stage in [Stage::Tokens, Stage::Cst, Stage::Raw] {
            let result = std::panic::catch_unwind(|| analysis::dump(&source, stage, &mut String::new()).unwrap());
            for diagnostic in result.unwrap_or_else(|_| panic!("{stage:?} panics on {name}: {text:?}")) {
                assert!(text.get(diagnostic.span.range()).is_some(), "{diagnostic:?} is outside {text:?}");
            }
        }
    }
}

#[test]
fn any_sequence_of_tokens_round_trips() {
    let keywords = SyntaxKind::ALL.iter().filter(|kind| kind.is_hard_keyword() || kind.is_soft_keyword());
    let keywords: Vec<_> = keywords.map(|kind| format!(" {} ", kind.name())).collect();
    let others = "( ) [ ] { } < > . , : :: ; ? ! !in = -> @ * & + .. a 1 1. ' \" \"\"\" $ ${ \\ ` ``` /* /** */ // #! \
                  @param é 𝐀 € \u{FEFF} \0 \t \n \r \r\n";
    let others: Vec<_> = others.split(' ').chain([" "]).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..4000 {
        let length = random.usize(..24);
        let mut piece = || match random.u8(..4) {
            0 => keywords[random.usize(..keywords.len())].as_str(),
            _ => others[random.usize(..others.len())],
        };
        assert_survives(&(0..length).map(|_| piece()).collect::<String>());
    }
}

#[test]
fn any_edit_of_real_code_round_trips() {
    let mut random = fastrand::Rng::with_seed(2);
    for source in fixtures("syntax") {
        let text = source.text();
        for _ in 0..40 {
            let [cut, from] = [(); 2].map(|()| text.floor_char_boundary(random.usize(..=text.len())));
            let [resume, to] = [cut, from].map(|start| text.floor_char_boundary(start + random.usize(..12)));
            assert_survives(&[&text[..cut], &text[from..to], &text[resume..]].concat());
            assert_survives(&text[..cut]);
        }
    }
}

/// The gravest diagnostic for `val a = <open × count>1<close × count>`.
fn nested(open: &str, close: &str, count: usize) -> Option<Severity> {
    verdict(format!("val a = {}1{}", open.repeat(count), close.repeat(count)))
}

fn verdict(text: String) -> Option<Severity> {
    let work = move || {
        let source = Source::new("a.kt", text);
        let parse = parse(&source);
        assert_eq!(usize::from(parse.green.text_len()), source.text().len());
        parse.diagnostics.iter().map(|diagnostic| diagnostic.severity).max()
    };
    std::thread::Builder::new().stack_size(STACK_SIZE).spawn(work).unwrap().join().unwrap()
}

/// Each shape with a count that generated code reaches.
const SHAPES: [(&str, &str, usize); 11] = [
    ("1 + ", "", 5000),
    ("if (a) 1 else ", "", 500),
    ("", ".f()", 2000),
    ("(", ")", 1000),
    ("f(", ")", 1000),
    ("f { ", " }", 1000),
    ("\"${", "}\"", 1000),
    ("object { val a = ", " }", 1000),
    ("-", "", 1000),
    ("x<", "", 3000),
    ("f(x<y, ", ")", 1000),
];

#[test]
fn generated_code_parses() {
    for (open, close, count) in SHAPES {
        assert_eq!(nested(open, close, count), None, "{open}1{close}");
    }
    assert_eq!(verdict(format!("val a = \"{}\"", "x".repeat(4 << 20))), None);
}

#[test]
fn input_past_a_limit_is_refused() {
    for (open, close, _) in SHAPES {
        assert_eq!(nested(open, close, 3 * MAX_DEPTH), Some(Severity::Limit), "{open}1{close}");
    }
    let texts = [
        format!("val a: {}", "(".repeat(2 * MAX_DEPTH)),
        "class A {".repeat(2 * MAX_DEPTH),
        format!("/** [{}a] */", "a.".repeat(MAX_DEPTH)),
        format!("val a: {}C", "@A (b as ".repeat(60)),
        " ".repeat(MAX_SOURCE_BYTES + 1),
    ];
    for (index, text) in texts.into_iter().enumerate() {
        assert_eq!(verdict(text), Some(Severity::Limit), "text {index}");
    }
}
