//! The documentation of the rules as Markdown, which `docs/rules.md` holds.

use std::fmt::Write;

use super::{RULES, Rule};

const INTRODUCTION: &str = "\
# Rules

<!-- Made from src/explain/rules/ by `UPDATE_DOCS=1 cargo test --test explain`. -->

Each rule finds one way in which Kotlin does not do what it reads as. `firlens rules NAME` prints the same text.
A rule that is off by default finds something that is often intended: `check` uses it under `--rules all` or
`--rules NAME`, and `explain` always does. `@Suppress(\"rule-name\")` silences a finding. The commands are described in
[explain.md](explain.md).

The outputs below are those of Kotlin 2.3.20 on the JVM. The grouping into kinds is model-labelled.

| rule | family | default | what happens |
|---|---|---|---|
";

pub fn page() -> String {
    let mut page = INTRODUCTION.to_owned();
    for Rule { name, family, is_default, summary, .. } in RULES {
        let default = if *is_default { "on" } else { "off" };
        _ = writeln!(page, "| [{name}](#{name}) | {} | {default} | {} |", family.name(), summary.replace('|', "\\|"));
    }
    RULES.iter().fold(page, |page, rule| format!("{page}\n## {}\n\n{}", rule.name, section(rule)))
}

/// One rule, without a heading.
pub fn section(rule: &Rule) -> String {
    let Rule { summary, why, reports, fix, example, .. } = rule;
    let (program, output) = (example.program(), example.output);
    format!(
        "{summary}\n\n```kotlin\n{program}```\n\nprints\n\n```text\n{output}```\n\n\
         **Why.** {why}\n\n**Fix.** {fix}\n\n**Reported.** {reports}\n"
    )
}
