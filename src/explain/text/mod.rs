//! Findings, explanations and rules as plain text for a terminal. [`emphases`] says where colour would help.

mod emphasis;
mod explanation;
mod inspection;

use std::fmt::Write;

pub use emphasis::{Emphasis, emphases};
pub use explanation::{NO_SURPRISE, explanation};
pub use inspection::{inspection, verdict};

use super::formats::Totals;
use super::{Finding, RULES, Rule};
use crate::diagnostic::Label;
use crate::render::excerpt::{self, printable_text};
use crate::source::Source;

const WIDTH: usize = 100;
/// Where the text of a section starts, to the right of its heading.
const MARGIN: usize = 15;
/// Starts the first line of a finding.
const MARK: &str = "⚠ ";

/// Text in two columns: a heading, and what belongs to it.
#[derive(Default)]
struct Page(String);

impl Page {
    fn title(&mut self, finding: &Finding) {
        _ = writeln!(self.0, "{MARK}{}: {}", finding.rule.name, printable_text(&finding.message));
    }

    fn excerpt(&mut self, source: &Source, finding: &Finding, context: u32) {
        let primary = Label { span: finding.span, message: finding.label.clone() };
        let labels: Vec<Label> = [primary].into_iter().chain(finding.related.iter().cloned()).collect();
        self.0 += &excerpt::labelled(source, &labels, context);
    }

    fn lines(&mut self, heading: &str, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        for (index, line) in lines.into_iter().enumerate() {
            let heading = if index == 0 { heading } else { "" };
            let row = format!("  {heading:width$}{}", printable_text(line.as_ref()), width = MARGIN - 2);
            self.0.extend([row.trim_end(), "\n"]);
        }
    }

    /// Wraps prose, but never inside code in backticks.
    fn prose(&mut self, heading: &str, text: &str) {
        let mut is_code = false;
        let words = text.split(|c| {
            is_code ^= c == '`';
            c == ' ' && !is_code
        });
        let mut lines: Vec<String> = Vec::new();
        for word in words {
            match lines.last_mut().filter(|line| MARGIN + line.chars().count() + word.chars().count() < WIDTH) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.into()),
            }
        }
        self.lines(heading, lines);
    }

    fn gap(&mut self) {
        if !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }
}

/// A finding as `check` shows it.
pub fn finding(source: &Source, finding: &Finding) -> String {
    let mut page = Page::default();
    page.title(finding);
    page.excerpt(source, finding, 0);
    page.prose("Fix", finding.rule.fix);
    page.gap();
    page.0
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 {
        ""
    } else if noun.ends_with('x') {
        "es"
    } else {
        "s"
    };
    format!("{count} {noun}{plural}")
}

/// One line on what was skipped, if anything was.
pub fn skipped(references: usize, unresolved: usize) -> Option<String> {
    (unresolved > 0).then(|| {
        let share = (unresolved * 100).div_ceil(references.max(1));
        format!(
            "Skipped {unresolved} of {} ({share}%) that did not resolve; --classpath supplies missing libraries.\n",
            counted(references, "reference")
        )
    })
}

/// The last lines of `check`.
pub fn summary(totals: Totals) -> String {
    let files = counted(totals.files, "file");
    let found = match totals.findings {
        0 => format!("No surprises in {files}.\n"),
        count => format!("{} in {files}. `firlens explain FILE` shows why.\n", counted(count, "surprise")),
    };
    found + &skipped(totals.references, totals.unresolved).unwrap_or_default()
}

/// Every rule on a line of its own, by family.
pub fn rule_list() -> String {
    let width = RULES.iter().map(|rule| rule.name.len()).max().unwrap_or_default();
    let mut text = String::new();
    for family in RULES.chunk_by(|a, b| a.family == b.family) {
        _ = writeln!(text, "{}", family[0].family.name());
        for Rule { name, is_default, summary, .. } in family {
            _ = writeln!(text, "{} {name:width$}  {summary}", if *is_default { "   " } else { "off" });
        }
        text.push('\n');
    }
    text + "Rules marked off find what is often intended: `check --rules all` and `explain` use them too.\n\
            `firlens rules NAME` teaches one.\n"
}

/// The documentation of one rule.
pub fn rule(rule: &Rule) -> String {
    let mut page = Page(format!("{MARK}{}: {}\n\n", rule.name, rule.summary));
    page.lines("Example", rule.example.program().lines());
    page.gap();
    page.lines("Prints", rule.example.output.lines());
    let status = if rule.is_default { "On by default." } else { "Off by default, since it is often intended." };
    let reports = format!("{} {status} `@Suppress(\"{}\")` silences it.", rule.reports, rule.name);
    for (heading, text) in [("Why", rule.why), ("Fix", rule.fix), ("Reported", &reports)] {
        page.gap();
        page.prose(heading, text);
    }
    page.0
}
