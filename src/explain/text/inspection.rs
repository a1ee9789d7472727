//! The text of `explain --at`.

use super::explanation::LINE_WIDTH;
use super::{Page, counted};
use crate::diagnostic::Label;
use crate::explain::context::shortened;
use crate::explain::{CallSite, Fate, Inspection};
use crate::render::excerpt;
use crate::source::{Source, Span};

/// The most losers that are listed for one call: when it is the only call, and when it is one of several.
const MAX_LOSERS: [usize; 2] = [12, 3];

pub fn inspection(source: &Source, inspection: &Inspection) -> String {
    let Inspection { span, grouping, decisions, desugarings, ty, calls, smart_casts, fir, findings, .. } = inspection;
    let last_line = source.line_span(source.line_of(span.end)).unwrap_or_default();
    let end = (last_line.start > span.start).then(|| Label {
        span: Span::new(source.text().floor_char_boundary(span.end as usize - 1) as u32, span.end),
        message: "to here".into(),
    });
    let start = Label { span: *span, message: if end.is_some() { "from here".into() } else { String::new() } };
    let mut page = Page(excerpt::labelled(source, &[start].into_iter().chain(end).collect::<Vec<_>>(), 0));
    page.prose("Type", &ty.as_ref().map_or_else(|| "unknown, since it did not resolve".into(), |ty| format!("`{ty}`")));
    page.list("Groups as", grouping.iter().map(|text| format!("`{text}`")).chain(decisions.iter().cloned()));
    page.list("Desugaring", desugarings);
    page.list("Smart casts", smart_casts);
    for call in calls {
        page.gap();
        call_site(&mut page, source, call, MAX_LOSERS[usize::from(calls.len() > 1)]);
    }
    page.gap();
    page.lines("FIR", fir.iter().map(|line| shortened(line, LINE_WIDTH)));
    if !findings.is_empty() {
        page.gap();
    }
    findings.iter().for_each(|finding| page.title(finding));
    page.0
}

fn call_site(page: &mut Page, source: &Source, call: &CallSite, max_losers: usize) {
    let place = source.position(call.span.start);
    let receiver = call
        .implicit_receiver
        .as_ref()
        .map(|ty| format!(", on the implicit `this` of type `{ty}`"))
        .unwrap_or_default();
    page.prose("Resolving", &format!("`{}` at {}:{}{receiver}", call.name, place.line, place.column));
    let related = call.candidates.iter().filter(|(_, fate)| *fate != Fate::WrongReceiver).count();
    let shown = if related == 0 { max_losers } else { related.min(max_losers + 1) };
    for (signature, fate) in call.candidates.iter().take(shown) {
        page.lines("", [format!("{} {signature}", if *fate == Fate::Chosen { '✓' } else { '✗' })]);
        page.lines("", verdict(call, fate).map(|reason| format!("    {reason}")));
    }
    let (more, unrelated) = (related.saturating_sub(shown), call.candidates.len().saturating_sub(shown.max(related)));
    let hint = if max_losers < MAX_LOSERS[0] {
        format!(" (`--at {}:{}` lists more)", place.line, place.column)
    } else {
        String::new()
    };
    page.lines("", (more > 0).then(|| format!("✗ {}{hint}", counted(more, "further overload"))));
    page.lines("", (unrelated > 0).then(|| format!("✗ {} for other receivers", counted(unrelated, "extension"))));
}

/// What there is to add about a candidate of `call`.
pub fn verdict(call: &CallSite, fate: &Fate) -> Option<String> {
    match fate {
        Fate::Chosen => type_arguments(call),
        Fate::LessSpecific => Some("applies too, but is less specific".into()),
        Fate::Farther => Some("applies too, but members and nearer scopes are tried first".into()),
        Fate::Ambiguous => Some("applies, but is no better than another".into()),
        Fate::Rejected(reason) => Some(reason.clone()),
        Fate::WrongReceiver => Some("is for another type of receiver".into()),
    }
}

fn type_arguments(call: &CallSite) -> Option<String> {
    let arguments: Vec<String> = call.type_arguments.iter().map(|(name, ty)| format!("`{name} = {ty}`")).collect();
    let how = if call.are_type_arguments_written { "as written" } else { "inferred" };
    (!arguments.is_empty()).then(|| format!("with {}, {how}", arguments.join(", ")))
}

impl Page {
    fn list(&mut self, heading: &str, items: impl IntoIterator<Item = impl AsRef<str>>) {
        for (index, item) in items.into_iter().enumerate() {
            self.prose(if index == 0 { heading } else { "" }, item.as_ref());
        }
    }
}
