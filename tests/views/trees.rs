use firlens::internals::analysis::{Dumper, Stage};
use firlens::internals::render::view::View;
use firlens::internals::source::Source;
use serde_json::{Value, json};

use super::*;

const STAGES: [&str; 4] = ["tokens", "cst", "raw", "resolved"];

#[test]
fn source_lines_stand_beside_the_very_same_dump() {
    for stage in STAGES {
        let beside = output(&["dump", "--stage", stage, "--source", "fixtures/desugar/declarations.kt"]);
        let right =
            beside.lines().map(|line| line.split_once(" │").unwrap().1).map(|it| it.strip_prefix(' ').unwrap_or(it));
        let plain = output(&["dump", "--stage", stage, "fixtures/desugar/declarations.kt"]);
        assert!(right.eq(plain.lines()), "at stage {stage}");
    }
}

#[test]
fn links_lead_from_the_text_to_the_source() {
    let source = Source::new("a.kt", "fun f(é: Int) = é + 12");
    let (listing, _) =
        Dumper::new(Stage::Raw, View::default()).inspect(&source, |it| it.listing(&source, &it.outline(&source), &[0]));
    let listing = listing.unwrap();
    let links: Vec<_> =
        listing.links.iter().map(|it| (&listing.text[it.text.clone()], source.slice(it.span))).collect();
    for link in [("é: Int", "é: Int"), ("é#.plus#(IntegerLiteral(12))", "é + 12"), ("IntegerLiteral(12)", "12")] {
        assert!(links.contains(&link), "{link:?} is not in {links:?}");
    }
}

#[test]
fn filters_narrow_a_dump() {
    let narrowed = |filter: &[&str]| output(&[&["dump", "--stage", "raw", PUZZLE], filter].concat());
    assert_eq!(narrowed(&["--at", "15"]), "report#(IntegerLiteral(15))\n");
    assert_eq!(narrowed(&["--at", "6:26"]), "IntegerLiteral(22)\n");
    assert_eq!(narrowed(&["--at", "6:26", "--kind", "CALL"]), "celsius#.compareTo#(IntegerLiteral(22))\n");
    assert_eq!(narrowed(&["--kind", "literal", "--function", "main"]).lines().count(), 3);
    assert_eq!(output(&["dump", "--stage", "tokens", "--kind", "if", PUZZLE]), "4:5 if 'if'\n6:12 if 'if'\n");
    for (filter, cause) in [
        (["--at", "99"], "no code at 99"),
        (["--at", "4:99"], "no code at 4:99"),
        (["--at", "0"], "from 1"),
        (["--kind", "lamda"], "the nearest is `Lambda`"),
        (["--kind", "try"], "no node of kind try"),
    ] {
        let run = run(&[&["dump", PUZZLE], &filter[..]].concat());
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
}

#[test]
fn json_has_the_documented_fields() {
    let text = output(&["dump", "--format", "json", "--kind", "call", "-e", "val é = 1\r\nval b = \"é\"; -é"]);
    let span = |column, end_column| json!({"line": 2, "column": column, "end_line": 2, "end_column": end_column});
    let operand = json!({
        "kind": "Access", "label": "é", "role": "receiver", "type": "Int", "qualified_type": "kotlin/Int",
        "symbol": "/é", "signature": "val é: Int", "span": span(15, 16), "children": [],
    });
    let call = json!({
        "kind": "Call", "label": "unaryMinus", "type": "Int", "qualified_type": "kotlin/Int", "origin": "operator",
        "symbol": "kotlin/Int.unaryMinus", "signature": "fun unaryMinus(): Int", "span": span(14, 16), "children": [operand],
    });
    let expected =
        json!({"schema": "firlens-tree", "version": 1, "path": "code.kts", "stage": "resolved", "nodes": [call]});
    assert_eq!(serde_json::from_str::<Value>(&text).unwrap(), expected);
}

#[test]
fn boxes_in_a_picture_neither_overlap_nor_leave_it() {
    for (stage, file) in
        [("resolved", PUZZLE), ("tokens", PUZZLE), ("cst", PUZZLE), ("resolved", "fixtures/desugar/control.kt")]
    {
        let svg = output(&["dump", "--format", "svg", "--stage", stage, file]);
        let number = |tag: &str, name: &str| -> i64 {
            tag.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap().parse().unwrap()
        };
        let boxes: Vec<_> =
            svg.split("</title>").skip(1).map(|tag| ["x", "y", "width", "height"].map(|it| number(tag, it))).collect();
        assert_eq!(boxes.len(), output(&["dump", "--format", "tree", "--stage", stage, file]).lines().count());
        for (index, &[x, y, width, height]) in boxes.iter().enumerate() {
            assert!(x > 0 && y > 0 && x + width < number(&svg, "width") && y + height < number(&svg, "height"));
            let is_apart = |&[x2, y2, width2, height2]: &[i64; 4]| {
                x + width < x2 || x2 + width2 < x || y + height < y2 || y2 + height2 < y
            };
            assert!(boxes[..index].iter().all(is_apart), "box {index} of {file} at stage {stage}");
        }
    }
}

#[test]
fn source_text_stays_text() {
    let code = "val s = \"<script>&\u{1B}[2J\u{FFFF}\"";
    for stage in STAGES {
        let svg = output(&["dump", "--format", "svg", "--stage", stage, "-e", code]);
        assert!(
            svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script") && !svg.contains(['\u{1B}', '\u{FFFF}'])
        );
        let coloured = output(&["dump", "--color", "always", "--stage", stage, "-e", code]);
        assert!(coloured.contains("\u{1B}[0m") && !coloured.contains("\u{1B}[2J"), "{coloured:?}");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_no_format() {
    let clean = fs::read_to_string("fixtures/desugar/control.kt").unwrap();
    let saved = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let [clean, saved] = [clean, saved].map(|text| folder_with(&[("a.kt", &text)]));
    let formats = ["--format=tree", "--format=json", "--format=svg", "--source"];
    let dumps =
        ["cst", "resolved"].into_iter().flat_map(|stage| formats.map(|it| vec!["dump", "--stage", stage, it, "a.kt"]));
    for arguments in dumps.chain([vec!["desugar", "a.kt"]]) {
        assert!(run_in(clean.path(), &arguments).out == run_in(saved.path(), &arguments).out, "{arguments:?}");
    }
}
