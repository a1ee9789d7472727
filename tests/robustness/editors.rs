use super::{COMMANDS, Project, Run};

const PROGRAM: &str = r#"/** é */ fun main() {
    val größe = -7.mod(3) // 変
    println("""a
b""" + größe)
    val sum = größe
    + 2
    for (i in 1..sum) println(i)
}
"#;

const BROKEN: &str = "val é: Int = \"\"\nfun main() {\n    println(\"変\" + missing)\n}\n";

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect()
}

/// `parens` and `desugar` keep the line ends of what they copy.
fn with_line_feeds(run: Run) -> Run {
    Run { out: run.out.replace("\r\n", "\n").replace('\r', "\n"), ..run }
}

#[test]
fn line_ends_and_encodings_make_no_difference() {
    for text in [PROGRAM, BROKEN] {
        let variants = [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{FEFF}{text}").into_bytes(),
            utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ];
        for command in COMMANDS {
            let clean = Project::with(text).run(command);
            for (index, bytes) in variants.iter().enumerate() {
                assert_eq!(with_line_feeds(Project::with(bytes).run(command)), clean, "{command}, variant {index}");
            }
        }
    }
}

#[test]
fn tabs_and_a_missing_last_line_end_make_no_difference() {
    let (clean, saved) = (Project::with(PROGRAM), Project::with(PROGRAM.replace("    ", "\t").trim_end()));
    for command in ["dump", "dump --stage raw", "dump --format tree", "run", "diff --stages raw,resolved"] {
        assert_eq!(saved.run(command), clean.run(command), "{command}");
    }
    // A tab is one column, and is drawn as four spaces.
    assert_eq!(saved.run("check").out.replace(":2:14", ":2:17").replace(":6:2", ":6:5"), clean.run("check").out);
}

#[test]
fn a_path_may_hold_any_letters() {
    let project = Project::with(PROGRAM);
    project.write("Größe 変.kt", PROGRAM);
    for command in COMMANDS {
        let (clean, named) = (project.run(command), Run::of(project.command(command).arg("Größe 変.kt")));
        assert_eq!((named.code, named.out.lines().count()), (clean.code, clean.out.lines().count()), "{command}");
    }
    let findings = Run::of(project.command("check").arg("Größe 変.kt")).out;
    assert_eq!(findings.replace("Größe 変.kt", "a.kt"), project.run("check").out);
}
