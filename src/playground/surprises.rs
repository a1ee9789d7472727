//! What is underlined, and the explanations of the findings.

use std::slice;

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::{LIBRARY, Session, json};
use crate::diagnostic::{Diagnostic, Severity};
use crate::explain::{self, Edit, Explanation, Finding, Output, RULES};
use crate::workers::Workers;

#[wasm_bindgen]
impl Session {
    /// The diagnostics, then the findings of every rule.
    pub fn problems(&self) -> String {
        let checked = explain::check(self.program(), slice::from_ref(&self.source), RULES, &Workers::default());
        let diagnostics = self.program().files[0].diagnostics.iter().map(|it| self.diagnostic(it));
        json(&diagnostics.chain(checked[0].findings.iter().map(|it| self.finding(it))).collect::<Vec<_>>())
    }

    /// It runs the program, as written and with each fix.
    pub fn explanations(&self) -> String {
        let report = explain::explain(&self.source, &LIBRARY);
        let explanations: Vec<_> = report.explanations.iter().map(|it| self.explanation(it)).collect();
        let diagnostics: Vec<_> = report.diagnostics.iter().map(|it| self.diagnostic(it)).collect();
        json(&json!({ "explanations": explanations, "diagnostics": diagnostics, "isChecked": report.is_checked }))
    }
}

impl Session {
    fn diagnostic(&self, diagnostic: &Diagnostic) -> Value {
        json!({
            "severity": if diagnostic.severity == Severity::Warning { "warning" } else { "error" },
            "name": diagnostic.code,
            "range": self.offsets.range(diagnostic.span),
            "line": self.source.line_of(diagnostic.span.start),
            "message": diagnostic.message,
            "help": diagnostic.help,
            "fix": null,
        })
    }

    fn finding(&self, finding: &Finding) -> Value {
        let edit = |edit: &Edit| json!({ "range": self.offsets.range(edit.span), "text": edit.text });
        let fix = finding.fix.as_ref().filter(|&fix| explain::apply(&self.source, [fix]).is_ok());
        json!({
            "severity": "surprise",
            "name": finding.rule.name,
            "range": self.offsets.range(finding.span),
            "line": self.source.line_of(finding.span.start),
            "message": finding.message,
            "help": finding.label,
            "fix": fix.map(|fix| json!({ "title": fix.title, "edits": Value::from_iter(fix.edits.iter().map(edit)) })),
        })
    }

    fn explanation(&self, explanation: &Explanation) -> Value {
        let Explanation { finding, fir, as_written, as_it_reads, .. } = explanation;
        let output = |output: &Output| json!({ "text": output.text, "ending": output.ending });
        json!({
            "finding": self.finding(finding),
            "readsAs": finding.reads_as,
            "verb": finding.rule.family.verb(),
            "actually": finding.actually,
            "why": finding.rule.why,
            "advice": finding.rule.fix,
            "fir": fir.join("\n"),
            "asWritten": as_written.as_ref().map(output),
            "asItReads": as_it_reads.as_ref().map(output),
        })
    }
}
