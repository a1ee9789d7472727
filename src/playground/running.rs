//! A run of the program, with its trace for the stepper.

use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{Offsets, Session, json};
use crate::eval::{self, Budgets, Options, Outcome, Place, Step, Tracing};
use crate::render::trace;

/// A few seconds of work, in what a phone's browser grants a worker.
const BUDGETS: Budgets = Budgets { steps: 100_000_000, memory: 128 << 20, ..Budgets::SMALL };
/// The page shows no more bytes of each stream.
const MAX_OUTPUT: usize = 100_000;

#[wasm_bindgen]
impl Session {
    pub fn run(&self, input: &str, is_traced: bool) -> String {
        let options = Options { budgets: BUDGETS, tracing: is_traced.then(Tracing::default), ..Options::default() };
        let run = eval::run(self.program(), input, &options);
        if run.outcome == Outcome::Rejected {
            return self.refusal();
        }
        let [output, errors] = [&run.output, &run.errors].map(|text| &text[..text.floor_char_boundary(MAX_OUTPUT)]);
        let offsets = Offsets::new(output);
        let step = |step: &Step| {
            json!({
                "range": self.offsets.range(step.place.span),
                "value": step.value,
                "text": trace::describe(step, &self.source),
                "printed": offsets.units(step.output_length.min(output.len())),
            })
        };
        json(&json!({
            "output": output,
            "errors": errors,
            "isOutputCut": run.output.len().max(run.errors.len()) > MAX_OUTPUT,
            "ending": self.ending(&run.outcome),
            "steps": run.trace.steps.iter().map(step).collect::<Vec<_>>(),
            "isTraceCut": is_traced && run.trace.is_cut_short,
        }))
    }
}

impl Session {
    fn ending(&self, outcome: &Outcome) -> Option<String> {
        let on_line = |place: Option<&Place>| {
            place.map(|place| format!(" on line {}", self.source.line_of(place.span.start))).unwrap_or_default()
        };
        Some(match outcome {
            Outcome::Finished | Outcome::Exited(0) | Outcome::Rejected | Outcome::OutputRefused => return None,
            Outcome::Exited(status) => format!("The program exited with status {status}."),
            Outcome::Uncaught { text, stack } => format!("Uncaught exception{}: {text}", on_line(stack.first())),
            Outcome::OverBudget { budget, place } => {
                format!("Stopped{}: the program ran past its {budget} budget.", on_line(place.as_ref()))
            }
            Outcome::Unsupported { what, place } => {
                format!("Stopped{}: firlens cannot yet handle {what}.", on_line(place.as_ref()))
            }
            Outcome::NoEntryPoint => "There is nothing to run. Add `fun main()`, or make the file a script.".into(),
        })
    }
}
