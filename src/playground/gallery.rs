//! The examples of the rules.

use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::explain::{RULES, Rule};

#[wasm_bindgen]
pub fn gallery() -> String {
    let entry = |rule: &&Rule| {
        let Rule { name, family, summary, example, .. } = rule;
        json!({ "name": name, "family": family.name(), "summary": summary, "code": example.program() })
    };
    super::json(&RULES.iter().map(entry).collect::<Vec<_>>())
}
