//! A trace as text: each source line as it runs, and below it what its expressions came to.

use std::fmt::Write;

use crate::eval::{Event, Step, Trace};
use crate::source::Source;

const MAX_CODE_CHARS: usize = 48;
const MAX_LINE_CHARS: usize = 160;
const MAX_INDENT: usize = 20;

/// `output` is what the program printed, which is shown where it came.
pub fn text(trace: &Trace, sources: &[Source], output: &str) -> String {
    let (mut out, mut printed, mut heading) = (String::new(), 0, None);
    let width = sources.iter().map(|source| source.line_count().to_string().len()).max().unwrap_or(1);
    let print =
        |out: &mut String, text: &str| text.lines().for_each(|line| _ = writeln!(out, "{:>width$} > {line}", ""));
    for step in &trace.steps {
        print(&mut out, output.get(printed..step.output_length).unwrap_or_default());
        printed = step.output_length;
        let (source, indent) = (&sources[step.place.file.0 as usize], "  ".repeat(step.depth.min(MAX_INDENT)));
        let line = source.position(step.place.span.start).line;
        let here = (step.place.file, line, step.depth);
        let before = heading.replace(here);
        if sources.len() > 1 && before.is_none_or(|before| before.0 != here.0) {
            _ = writeln!(out, "{}:", source.name());
        }
        if before != Some(here) {
            let code = source.line_span(line).map_or("", |span| source.slice(span));
            _ = writeln!(out, "{line:>width$} | {indent}{}", shortened(code, MAX_LINE_CHARS));
        }
        _ = writeln!(out, "{:>width$} : {indent}    {}", "", describe(step, source));
    }
    if trace.is_cut_short {
        _ = writeln!(out, "{:>width$} : the trace stops here, after {} steps", "", trace.steps.len());
    }
    print(&mut out, output.get(printed..).unwrap_or_default());
    out
}

/// One step, on one line.
pub fn describe(step: &Step, source: &Source) -> String {
    let (code, value) = (shortened(source.slice(step.place.span), MAX_CODE_CHARS), &step.value);
    match &step.event {
        Event::Value => format!("{code} → {value}"),
        Event::Called(signature) => format!("{code} → {value}    by {signature}"),
        Event::Discarded => format!("{code} → {value}    thrown away"),
        Event::Assigned(name) => format!("{name} = {value}"),
        Event::Branch => format!("takes {code}"),
        Event::Returned => format!("returns {value}"),
        Event::Thrown => format!("throws {value}"),
    }
}

/// On one line, and cut off after so many characters.
fn shortened(code: &str, limit: usize) -> String {
    let words = code.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let mut text: String = words.take(limit + 1).collect();
    if text.chars().count() > limit {
        text.pop();
        text.push('…');
    }
    text
}
