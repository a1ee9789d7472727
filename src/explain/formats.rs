//! Findings for programs: JSON and SARIF 2.1.0. Lines and columns count from 1, and an end is exclusive.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Finding, RULES, Rule};
use crate::source::{Source, Span};

const SARIF_SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// What a run of `check` has looked at.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Totals {
    pub files: usize,
    pub findings: usize,
    /// As in [`super::Checked`].
    pub references: usize,
    pub unresolved: usize,
}

/// One element of `findings` in [`json_document`].
pub fn json_finding(source: &Source, finding: &Finding) -> Value {
    let placed = |span: Span, mut object: Value| {
        let (start, end) = (source.position(span.start), source.position(span.end));
        for (key, number) in
            [("line", start.line), ("column", start.column), ("end_line", end.line), ("end_column", end.column)]
        {
            object[key] = number.into();
        }
        object
    };
    let related: Value = finding.related.iter().map(|it| placed(it.span, json!({ "message": it.message }))).collect();
    let fix = finding.fix.as_ref().map(|fix| {
        let edits: Value = fix.edits.iter().map(|edit| placed(edit.span, json!({ "text": edit.text }))).collect();
        json!({ "title": fix.title, "edits": edits })
    });
    let object = json!({
        "rule": finding.rule.name,
        "path": source.name(),
        "message": finding.message,
        "reads_as": finding.reads_as,
        "actually": finding.actually,
        "related": related,
        "fix": fix,
    });
    placed(finding.span, object)
}

pub fn json_document(findings: Vec<Value>, totals: Totals) -> String {
    let summary = json!({ "files": totals.files, "references": totals.references, "unresolved": totals.unresolved });
    format!("{:#}\n", json!({ "findings": findings, "summary": summary }))
}

/// One of the results of [`sarif_document`].
pub fn sarif_result(source: &Source, finding: &Finding) -> Value {
    let path = source.name().replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    let artifact =
        json!({ "uri": format!("{scheme}{}", utf8_percent_encode(path.trim_start_matches("./"), ESCAPED_IN_PATHS)) });
    let region = |span: Span| {
        let (start, end) = (source.position(span.start), source.position(span.end));
        json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column })
    };
    let location = |span| json!({ "artifactLocation": artifact, "region": region(span) });
    let related = (finding.related.iter().enumerate()).map(
        |(id, it)| json!({ "id": id, "physicalLocation": location(it.span), "message": sarif_message(&it.message) }),
    );
    let fixes = finding.fix.iter().map(|fix| {
        let replacements: Value = (fix.edits.iter())
            .map(|edit| json!({ "deletedRegion": region(edit.span), "insertedContent": { "text": edit.text } }))
            .collect();
        let change = json!({ "artifactLocation": artifact, "replacements": replacements });
        json!({ "description": sarif_message(&fix.title), "artifactChanges": [change] })
    });
    json!({
        "ruleId": finding.rule.name,
        "ruleIndex": RULES.iter().position(|&rule| rule == finding.rule),
        "level": "warning",
        "message": sarif_message(&finding.message),
        "locations": [{ "physicalLocation": location(finding.span) }],
        "relatedLocations": related.collect::<Value>(),
        "fixes": fixes.collect::<Value>(),
    })
}

/// SARIF reads `[text](target)` in a message as a link, and `{0}` as a placeholder.
fn sarif_message(text: &str) -> Value {
    json!({ "text": text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}") })
}

pub fn sarif_document(results: Vec<Value>) -> String {
    let describe = |rule: &&Rule| {
        json!({
            "id": rule.name,
            "shortDescription": { "text": rule.summary },
            "fullDescription": { "text": rule.why },
            "help": { "text": rule.fix, "markdown": super::manual::section(rule) },
            "defaultConfiguration": { "enabled": rule.is_default, "level": "warning" },
            "properties": { "tags": [rule.family.name()] },
        })
    };
    let rules: Value = RULES.iter().map(describe).collect();
    let driver = json!({ "name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION"), "rules": rules });
    let run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": results });
    format!("{:#}\n", json!({ "$schema": SARIF_SCHEMA, "version": "2.1.0", "runs": [run] }))
}
