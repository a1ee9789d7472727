//! Why a node of a tree is there.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::{LIBRARY, Session, json};
use crate::explain::{self, CallSite, Fate, Inspection};
use crate::fir::Sugar;
use crate::render::listing::Listing;
use crate::render::outline::Outline;
use crate::render::view::Subject;

/// The most overloads that are listed for a call.
const MAX_CANDIDATES: usize = 6;

#[wasm_bindgen]
impl Session {
    /// `index` counts the links of the pane's listing, or for the picture the nodes of the tree.
    pub fn why(&self, pane: &str, index: usize) -> String {
        json(&self.account(pane, index))
    }
}

impl Session {
    fn account(&self, pane: &str, index: usize) -> Option<Value> {
        let subject = self.subject(pane)?;
        let outline = subject.outline(&self.source);
        let index = match pane {
            "picture" | "outline" => index,
            _ => self.node_of_link(subject, &outline, &self.linked_text(pane)?, index)?,
        };
        let node = outline.nodes.get(index)?;
        let mut title = String::new();
        node.describe(&mut title);
        let parent = outline.nodes[..index].iter().rfind(|parent| parent.end as usize > index);
        let reason = match (subject, parent) {
            (Subject::Tokens(_), _) => "The lexer reads this text as one token.".into(),
            (Subject::Cst(_), Some(parent)) => format!("The parser reads this text as a part of `{}`.", parent.kind),
            _ => reason(node.origin).to_owned(),
        };
        let inspection = self.inspect(&outline, index);
        let notes = inspection.iter().flat_map(|it| {
            let grouping = it.grouping.iter().map(|text| format!("groups as `{text}`"));
            grouping.chain([&it.decisions, &it.desugarings, &it.smart_casts].into_iter().flatten().cloned())
        });
        let calls = inspection.iter().flat_map(|it| &it.calls).map(call_site);
        Some(json!({
            "title": title,
            "line": self.source.line_of(node.span.start),
            "reason": reason,
            "notes": Value::from_iter(notes),
            "calls": Value::from_iter(calls),
        }))
    }

    /// Desugaring makes several nodes of one span, and their text tells them apart.
    fn node_of_link(&self, subject: Subject, outline: &Outline, listing: &Listing, index: usize) -> Option<usize> {
        let link = listing.links.get(index)?;
        let around = (0..outline.nodes.len()).filter(|&index| {
            let span = outline.nodes[index].span;
            span.cover(link.span) == span
        });
        let tightest = around.clone().map(|index| outline.nodes[index].span.len()).min()?;
        let candidates: Vec<_> = around.filter(|&index| outline.nodes[index].span.len() == tightest).collect();
        let starts_alike = |&&index: &&usize| {
            let (own, linked) =
                (subject.listing(&self.source, outline, &[index]).text, &listing.text[link.text.clone()]);
            match subject {
                Subject::Tokens(_) | Subject::Cst(_) => own.lines().next() == Some(linked.trim_start()),
                Subject::Raw(..) | Subject::Resolved(..) => own.split_whitespace().eq(linked.split_whitespace()),
            }
        };
        candidates.iter().find(starts_alike).or(candidates.first()).copied()
    }

    /// What `explain --at` says of the expression that a node stands for.
    fn inspect(&self, outline: &Outline, index: usize) -> Option<Inspection> {
        let span = outline.nodes[index].span;
        let parts: Vec<_> = outline.subtree(index).iter().map(|node| node.span).filter(|&it| it != span).collect();
        let own = (span.start..).zip(self.source.slice(span).bytes()).filter(|(_, byte)| !byte.is_ascii_whitespace());
        let own = own.map(|(at, _)| at).find(|&at| !parts.iter().any(|part| part.contains(at)));
        let place = self.source.position(own.unwrap_or(span.start));
        let inspection = explain::inspect(&self.source, &LIBRARY, place.line, Some(place.column)).ok()?;
        (inspection.span.cover(span) == inspection.span).then_some(inspection)
    }
}

fn call_site(call: &CallSite) -> Value {
    let related = call.candidates.iter().filter(|(_, fate)| *fate != Fate::WrongReceiver);
    let candidates = related.clone().take(MAX_CANDIDATES).map(|(signature, fate)| {
        json!({ "signature": signature, "isChosen": *fate == Fate::Chosen, "verdict": explain::text::verdict(call, fate) })
    });
    let more = related.count().saturating_sub(MAX_CANDIDATES);
    json!({ "name": call.name, "candidates": Value::from_iter(candidates), "more": more })
}

fn reason(origin: Sugar) -> &'static str {
    match origin {
        Sugar::None => "It is written in the source as it stands.",
        Sugar::If => "FIR has no `if`: each one becomes a `when`.",
        Sugar::WhenSubject => "The subject of `when` is evaluated once, and each branch refers to that value.",
        Sugar::WhenCondition => "A branch of `when` becomes a test of its subject.",
        Sugar::For => "FIR has no `for`: it becomes a `while` loop over an iterator.",
        Sugar::Operator => "An operator is a call of the function that has its conventional name.",
        Sugar::Comparison => "A comparison calls `compareTo` and compares the result with zero.",
        Sugar::In => "`in` calls `contains` on its right side.",
        Sugar::Increment => "`++` and `--` read the variable, call `inc` or `dec`, and store the result.",
        Sugar::AugmentedAssignment => "`+=` and its kin either change the object or assign the operator's result.",
        Sugar::Index => "Square brackets call `get`.",
        Sugar::IndexedAssignment => "An assignment to square brackets calls `set`.",
        Sugar::SafeCall => "`?.` evaluates its receiver once, and goes on only if that is not null.",
        Sugar::Destructuring => "Destructuring stores the value, then calls `component1()`, `component2()` and so on.",
        Sugar::Template => "A string template joins its parts.",
        Sugar::Invoke => "Calling a value calls its `invoke`.",
        Sugar::ImplicitBlock => "Every branch and body is a block, with or without braces.",
        Sugar::ImplicitReturn => "An expression body, or the last expression of a lambda, is returned.",
        Sugar::ImplicitUnit => "Where no value is written, the value is `Unit`.",
        Sugar::ImplicitReceiver => "The name belongs to a receiver in scope, which the compiler fills in.",
        Sugar::ImplicitParameter => "A lambda that takes one parameter and names none gets `it`.",
        Sugar::ImplicitConstructor => "The compiler supplies a constructor, or its call of the superclass's.",
        Sugar::ConstructorProperty => "`val` or `var` in a constructor declares a property that the parameter sets.",
        Sugar::DefaultAccessor => "A property gets the accessors that it does not declare.",
        Sugar::DelegatedProperty => "`by` keeps the delegate, and the accessors call its `getValue` and `setValue`.",
        Sugar::ClassDelegation => "`by` keeps the delegate in a field, and the interface's members forward to it.",
        Sugar::DataMember => "A data class gets `copy`, and a `componentN` for each property of its constructor.",
        Sugar::EnumMember => "An enum class gets `values`, `valueOf` and `entries`.",
        Sugar::Vararg => "The arguments of a `vararg` parameter are gathered in an array.",
        Sugar::Conversion => "The value is converted to the type that is expected here.",
        Sugar::Script => "A script's statements become the body of a declaration that the compiler adds.",
    }
}
