//! The text of `explain`.

use similar::{ChangeTag, DiffTag, TextDiff};
use unicode_width::UnicodeWidthStr;

use super::{Page, counted};
use crate::explain::context::shortened;
use crate::explain::{Explanation, Output};
use crate::source::Source;

/// The most characters of a line of FIR or of a diff.
pub(super) const LINE_WIDTH: usize = 180;
/// The most characters and lines of each output.
const COLUMN_WIDTH: usize = 40;
const MAX_ROWS: usize = 8;

pub const NO_SURPRISE: &str =
    "No surprise found. `firlens explain FILE --at LINE[:COLUMN]` shows how any code groups and resolves.\n";

pub fn explanation(source: &Source, explanation: &Explanation) -> String {
    let Explanation { finding, fir, boxing, fixed, as_written, as_it_reads } = explanation;
    let mut page = Page::default();
    page.title(finding);
    page.excerpt(source, finding, 1);
    page.prose("Reads as", &finding.reads_as);
    page.prose(finding.rule.family.verb(), &finding.actually);
    page.prose("Why", finding.rule.why);
    page.gap();
    page.lines("FIR", fir.iter().map(|line| shortened(line, LINE_WIDTH)));
    page.gap();
    if !boxing.is_empty() {
        page.lines("Boxing view", boxing.iter().map(|line| shortened(line, LINE_WIDTH)));
        page.gap();
    }
    match finding.fix.as_ref().zip(fixed.as_ref()) {
        Some((fix, fixed)) => {
            page.prose("Fix", &format!("{}:", fix.title));
            page.lines("", changed_lines(source.text(), fixed));
        }
        None => page.prose("Fix", finding.rule.fix),
    }
    page.gap();
    match (as_written, as_it_reads) {
        (Some(written), Some(fixed)) if written == fixed => {
            let note = written.ending.as_ref().map(|ending| format!(" ({ending})")).unwrap_or_default();
            page.prose("Output", &format!("The same with and without the fix, in this run{note}."));
        }
        (Some(written), Some(fixed)) => page.lines("Output", side_by_side(&lines_of(written), &lines_of(fixed))),
        (Some(written), None) => {
            page.lines("Output", window(lines_of(written).iter().map(|it| shortened(it, LINE_WIDTH)).collect(), 0))
        }
        (None, _) => {}
    }
    page.gap();
    page.0
}

/// The lines that a fix removes and adds, with `…` between distant changes.
fn changed_lines(before: &str, after: &str) -> Vec<String> {
    let diff = TextDiff::from_lines(before, after);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(0) {
        lines.extend((!lines.is_empty()).then(|| "  …".to_owned()));
        for change in group.iter().flat_map(|operation| diff.iter_changes(operation)) {
            let sign = if change.tag() == ChangeTag::Delete { '-' } else { '+' };
            lines.push(shortened(&format!("{sign} {}", change.value().trim_end()), LINE_WIDTH));
        }
    }
    lines
}

fn lines_of(output: &Output) -> Vec<String> {
    let ending = output.ending.iter().map(|ending| format!("({ending})"));
    output.text.lines().map(|line| line.replace('\t', "    ")).chain(ending).collect()
}

/// Lines that both runs print stand beside each other, and the others are marked.
fn side_by_side(written: &[String], fixed: &[String]) -> Vec<String> {
    /// Comparing lines takes quadratic time at worst, so a long output is cut a little after its first difference.
    const MAX_COMPARED: usize = 500;
    let common = written.iter().zip(fixed).take_while(|(a, b)| a == b).count();
    let [left, right] = [written, fixed].map(|lines| &lines[..lines.len().min(common + MAX_COMPARED)]);
    let mut rows: Vec<(String, String, bool)> = Vec::new();
    for operation in similar::capture_diff_slices(similar::Algorithm::Myers, left, right) {
        let (tag, old, new) = operation.as_tag_tuple();
        let cell =
            |lines: &[String], index: usize| lines.get(index).map(|it| shortened(it, COLUMN_WIDTH)).unwrap_or_default();
        let row = |index| (cell(&left[old.clone()], index), cell(&right[new.clone()], index), tag != DiffTag::Equal);
        rows.extend((0..old.len().max(new.len())).map(row));
    }
    let heading = ("as written".to_owned(), "as it reads".to_owned(), false);
    let start = common.saturating_sub(MAX_ROWS / 2);
    let width =
        rows.iter().skip(start).take(MAX_ROWS).chain([&heading]).map(|row| row.0.width()).max().unwrap_or_default();
    let draw = |(left, right, differs): &(String, String, bool)| {
        format!("{left}{} {} {right}", " ".repeat(width.saturating_sub(left.width())), if *differs { '≠' } else { '│' })
    };
    let rule = format!("{}─┼─{}", "─".repeat(width), "─".repeat(heading.1.len()));
    [draw(&heading), rule].into_iter().chain(window(rows.iter().map(draw).collect(), start)).collect()
}

/// A few rows from `start` on, and a note for those that are left out.
fn window(mut rows: Vec<String>, start: usize) -> Vec<String> {
    if rows.len() > start + MAX_ROWS {
        rows.splice(start + MAX_ROWS.., ["…".to_owned()]);
    }
    if start > 0 {
        rows.splice(..start, [format!("… {} alike", counted(start, "line"))]);
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_are_aligned_and_differences_marked() {
        let lines = |text: &str| text.lines().map(String::from).collect::<Vec<_>>();
        let rows = side_by_side(&lines("b\nc"), &lines("a\nb\nc"));
        assert_eq!(rows[2..], ["           ≠ a", "b          │ b", "c          │ c"]);
        let long = "x\n".repeat(20);
        let rows = side_by_side(&lines(&format!("{long}1")), &lines(&format!("{long}2")));
        assert_eq!((rows[2].as_str(), rows[7].as_str()), ("… 16 lines alike", "1          ≠ 2"));
    }
}
