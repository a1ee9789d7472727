//! A finding with its proof and its consequence.

use std::sync::Arc;

use super::context::Node;
use super::{Finding, RULES, apply, boxing, check};
use crate::analysis::Program;
use crate::diagnostic::Diagnostic;
use crate::eval::{self, Budgets, Options, Outcome};
use crate::fir::{FileId, Tree};
use crate::generics::Strategy;
use crate::library::Library;
use crate::render::kotlin::ResolvedFile;
use crate::render::text::{self, Part};
use crate::resolve::Module;
use crate::source::Source;
use crate::workers::Workers;

/// The most lines of FIR that stand for one node.
const MAX_FIR_LINES: usize = 12;
/// Each fix that is tried and each boxing view takes the whole file, so one full of findings gets only this many.
const MAX_COMPARISONS: usize = 20;

/// All that there is to say about the surprises of a file.
#[derive(Debug)]
pub struct Report {
    pub explanations: Vec<Explanation>,
    pub diagnostics: Vec<Diagnostic>,
    /// False if a syntax error or a limit kept the rules from looking.
    pub is_checked: bool,
}

#[derive(Debug)]
pub struct Explanation {
    pub finding: Finding,
    /// The lines of the resolved dump that prove it. `…` stands for nested lines that are left out.
    pub fir: Vec<String>,
    /// The lines of `generics --strategy boxing` that show it, for a surprise that lies below FIR.
    pub boxing: Vec<String>,
    /// The whole file with the fix applied.
    pub fixed: Option<String>,
    /// What the program prints, if it has a `main` or is a script.
    pub as_written: Option<Output>,
    /// What it prints with the fix.
    pub as_it_reads: Option<Output>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub text: String,
    /// Why the run ended, unless the program simply finished.
    pub ending: Option<String>,
}

impl Output {
    pub(super) fn new(text: String, outcome: &Outcome) -> Self {
        let ending = match outcome {
            Outcome::Finished | Outcome::Exited(0) | Outcome::NoEntryPoint | Outcome::Rejected => None,
            Outcome::Exited(code) => Some(format!("exits with code {code}")),
            Outcome::Uncaught { text, .. } => Some(format!("throws {}", text.lines().next().unwrap_or_default())),
            Outcome::OverBudget { budget, .. } => Some(format!("stopped at the {budget} budget")),
            Outcome::OutputRefused => Some("printed more than can be kept".into()),
            Outcome::Unsupported { what, .. } => Some(format!("firlens cannot yet run {what}")),
        };
        Self { text, ending }
    }
}

/// Explains one file, taken alone, with every rule.
pub fn explain(source: &Source, library: &Arc<Library>) -> Report {
    let resolve =
        |source: &Source| Program::resolve(std::slice::from_ref(source), library.clone(), &Workers::default());
    let mut program = resolve(source);
    let checked = check(&program, std::slice::from_ref(source), RULES, &Workers::default()).remove(0);
    let as_written = if checked.findings.is_empty() { None } else { run(&program) };
    let needs_boxing = program.is_valid() && checked.findings.iter().any(|finding| !finding.boxing.is_empty());
    let rewriting = needs_boxing.then(|| program.rewritten(Strategy::Boxing).ok()).flatten();
    let mut views = 0..MAX_COMPARISONS;
    let explanations = checked.findings.into_iter().enumerate().map(|(index, finding)| {
        let is_compared = index < MAX_COMPARISONS;
        let fix = finding.fix.as_ref().filter(|_| is_compared);
        let fixed = fix.and_then(|fix| apply(source, [fix]).ok()).map(|fixed| fixed.source);
        let as_written = as_written.as_ref().filter(|_| is_compared).cloned();
        let as_it_reads = fixed.as_ref().filter(|_| as_written.is_some()).and_then(|fixed| run(&resolve(fixed)));
        let (tree, module) = (&program.files[0].tree, &program.module);
        let fir = finding.evidence.iter().flat_map(|&node| fir_lines(tree, module, node)).collect();
        let fixed = fixed.map(|fixed| fixed.text().to_owned());
        let file = ResolvedFile { source, tree, id: FileId(0), module };
        let rewriting = rewriting.as_ref().filter(|_| !finding.boxing.is_empty() && views.next().is_some());
        let boxing = rewriting.map(|rewriting| boxing::lines(file, rewriting, &finding.boxing)).unwrap_or_default();
        Explanation { finding, fir, boxing, fixed, as_written, as_it_reads }
    });
    let explanations = explanations.collect();
    Report { explanations, diagnostics: program.files.remove(0).diagnostics, is_checked: checked.obstacles.is_empty() }
}

/// Runs a program within a small budget, with empty input.
fn run(program: &Program) -> Option<Output> {
    let run = eval::run(program, "", &Options { budgets: Budgets::SMALL, ..Options::default() });
    let has_run = !matches!(run.outcome, Outcome::NoEntryPoint | Outcome::Rejected);
    has_run.then(|| Output::new(run.output, &run.outcome))
}

/// The dump of a node, with its deepest levels folded until it is short.
pub(super) fn fir_lines(tree: &Tree, module: &Module, node: Node) -> Vec<String> {
    let part = match node {
        Node::Expr(expr) => Part::Expr(expr),
        Node::Declaration(declaration) => Part::Declaration(declaration),
    };
    let dump = text::listing(tree, module, &[part]).text;
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_default_accessor =
        |line: &str| (line.contains(" get(): R|") || line.contains(" set(value: R|")) && line.ends_with('|');
    let lines: Vec<&str> = dump.lines().filter(|line| !line.trim().is_empty() && !is_default_accessor(line)).collect();
    let folded = |depth: usize| {
        let mut shown: Vec<String> = Vec::new();
        for line in &lines {
            let is_hidden = indent(line) / 4 > depth;
            match shown.last_mut() {
                Some(last) if is_hidden && last.ends_with('…') => {}
                Some(last) if is_hidden => last.push_str(" …"),
                Some(last) if last.ends_with(" …") && line.trim() == "}" => last.push_str(" }"),
                Some(last) if last.ends_with('}') && line.trim_start().starts_with(')') => last.push_str(line.trim()),
                _ => shown.push((*line).into()),
            }
        }
        shown
    };
    let mut shown = (2..=4).rev().map(folded).find(|shown| shown.len() <= MAX_FIR_LINES).unwrap_or_else(|| folded(1));
    if shown.len() > MAX_FIR_LINES {
        shown.splice(MAX_FIR_LINES / 2..shown.len() + 1 - MAX_FIR_LINES / 2, ["    …".into()]);
    }
    shown
}
