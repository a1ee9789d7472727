//! "Why this?" for any place in a file, whether or not a rule has something to say about it.

use std::sync::Arc;

use super::context::{Context, Project, one_line, shortened};
use super::explanation::fir_lines;
use super::{Finding, RULES, check};
use crate::analysis::{self, Program};
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::library::Library;
use crate::render::grouping::{self, Grouped};
use crate::resolve::record::{Fate, Record, Recorder};
use crate::source::{Source, Span};
use crate::syntax::view::Node;
use crate::workers::Workers;

/// The most characters of code with its grouping.
const GROUPING_WIDTH: usize = 160;

/// Its prose marks code with backticks.
#[derive(Debug)]
pub struct Inspection {
    /// The expression that stands at the place.
    pub span: Span,
    /// Its text with brackets that show how it groups, unless it needs none.
    pub grouping: Option<String>,
    /// Why the parser grouped it so.
    pub decisions: Vec<String>,
    pub desugarings: Vec<String>,
    /// `None` if it did not resolve.
    pub ty: Option<String>,
    pub calls: Vec<CallSite>,
    pub smart_casts: Vec<String>,
    pub fir: Vec<String>,
    /// The findings that start on the line.
    pub findings: Vec<Finding>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct CallSite {
    pub name: String,
    pub span: Span,
    /// The signature of each, with the closest first.
    pub candidates: Vec<(String, Fate)>,
    /// Each type parameter with its argument.
    pub type_arguments: Vec<(String, String)>,
    pub are_type_arguments_written: bool,
    /// The type of a receiver that is not written.
    pub implicit_receiver: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum InspectionError {
    #[error("there is no line {line}: the file ends on line {last}")]
    NoSuchLine { line: u32, last: u32 },
    #[error("there is no column {column}: line {line} ends at column {last}")]
    NoSuchColumn { line: u32, column: u32, last: u32 },
    #[error("no expression stands on line {0}")]
    NoExpression(u32),
    #[error("the file does not parse")]
    Unparsed(Vec<Diagnostic>),
}

/// With a column, the innermost expression there. Without, the largest on the line, and every call in it on that line.
pub fn inspect(
    source: &Source,
    library: &Arc<Library>,
    line: u32,
    column: Option<u32>,
) -> Result<Inspection, InspectionError> {
    let last = source.line_of(source.text().trim_end().len() as u32);
    let whole_line =
        source.line_span(line).filter(|_| line <= last).ok_or(InspectionError::NoSuchLine { line, last })?;
    let offset_of = |column: u32| {
        let mut starts = source.slice(whole_line).char_indices().map(|(offset, _)| whole_line.start + offset as u32);
        let last = source.position(whole_line.end).column - 1;
        starts.nth(column.wrapping_sub(1) as usize).ok_or(InspectionError::NoSuchColumn { line, column, last })
    };
    let offset = column.map(offset_of).transpose()?;

    let (sources, workers) = (std::slice::from_ref(source), Workers::default());
    let program = Program::resolve_recording(sources, library.clone(), Recorder::new(FileId(0), whole_line));
    let checked = check(&program, sources, RULES, &workers).remove(0);
    if !checked.obstacles.is_empty() {
        return Err(InspectionError::Unparsed(checked.obstacles));
    }
    let (project, record) = (Project::new(&program), program.module.record());
    let cx = Context::new(&project, FileId(0), source);
    let mut all = Vec::new();
    for &declaration in &cx[cx.tree.declarations] {
        cx.tree.for_each_body(declaration, &mut |body| collect(&cx, body, whole_line, &mut all));
    }
    let expr = select(&cx, &all, whole_line, offset).ok_or(InspectionError::NoExpression(line))?;
    let span = cx.span(expr);
    // A column asks about one operation, which may have become several nodes.
    let is_part = |&part: &ExprId| match offset {
        Some(_) => {
            cx.span(part) == span
                || cx.sugar(part) == cx.sugar(expr)
                    && cx.sugar(part) == Sugar::For
                    && span.contains(cx.span(part).start)
        }
        None => span.cover(cx.span(part)) == span && is_anchored(&cx, part, whole_line),
    };
    let parts: Vec<ExprId> = all.into_iter().filter(is_part).collect();
    let mut calls: Vec<CallSite> = parts.iter().filter_map(|&part| call_site(&cx, &record, part)).collect();
    calls.sort_by_key(|call| call.span.start);
    calls.dedup_by(|a, b| (a.span, &a.name) == (b.span, &b.name));
    let mut desugarings: Vec<String> = Vec::new();
    for text in parts.iter().filter_map(|&part| desugaring(&cx, part)) {
        desugarings.extend((!desugarings.contains(&text)).then_some(text));
    }
    let (grouping, decisions) = grouping(source, span, whole_line);
    let ty = if let ExprKind::Declaration(Declaration::Variable(it)) = cx[expr].kind {
        cx[cx[it].ty].ty
    } else {
        cx.ty(expr)
    };
    Ok(Inspection {
        span,
        grouping,
        decisions,
        desugarings,
        ty: cx.is_known(ty).then(|| cx.m.readable(ty)),
        calls,
        smart_casts: smart_casts(&cx, &record, span),
        fir: fir_lines(cx.tree, cx.m, expr.into()),
        findings: checked.findings.into_iter().filter(|finding| whole_line.contains(finding.span.start)).collect(),
        diagnostics: program.files[0]
            .diagnostics
            .iter()
            .filter(|it| whole_line.contains(it.span.start))
            .cloned()
            .collect(),
    })
}

/// The expressions that touch a line, each before those inside it.
fn collect(cx: &Context, expr: ExprId, line: Span, found: &mut Vec<ExprId>) {
    let is_frame = matches!(cx[expr].kind, ExprKind::Block(_)) && matches!(cx.sugar(expr), Sugar::None | Sugar::Script)
        || matches!(
            cx[expr].kind,
            ExprKind::Vararg(_)
                | ExprKind::SafeCallSubject(_)
                | ExprKind::Declaration(Declaration::Function(_) | Declaration::Class(_))
        )
        || matches!(
            cx.sugar(expr),
            Sugar::ImplicitBlock
                | Sugar::ImplicitReturn
                | Sugar::ImplicitUnit
                | Sugar::ImplicitConstructor
                | Sugar::DataMember
                | Sugar::ConstructorProperty
        );
    if !is_frame && cx.span(expr).start < line.end && line.start < cx.span(expr).end {
        found.push(expr);
    }
    cx.tree.for_each_child(expr, |child| collect(cx, child, line, found));
}

/// Whether an expression starts on a line or has its name there.
fn is_anchored(cx: &Context, expr: ExprId, line: Span) -> bool {
    line.contains(cx[expr].kind.access().map_or(cx.span(expr), |access| access.name_span).start)
}

fn select(cx: &Context, all: &[ExprId], line: Span, offset: Option<u32>) -> Option<ExprId> {
    let is_on_line = |expr: ExprId| is_anchored(cx, expr, line) || line.contains(cx.span(expr).start);
    let largest =
        all.iter().copied().filter(|&it| is_on_line(it)).min_by_key(|&it| std::cmp::Reverse(cx.span(it).len()));
    let around =
        |offset| all.iter().copied().filter(|&it| cx.span(it).contains(offset)).min_by_key(|&it| cx.span(it).len());
    let first_token = cx.next_token(line.start);
    offset
        .and_then(|offset| around(offset.max(first_token)))
        .or(largest)
        .or_else(|| around(first_token).filter(|_| first_token < line.end))
}

fn grouping(source: &Source, span: Span, line: Span) -> (Option<String>, Vec<String>) {
    let parse = analysis::parse(source);
    let Some(node) = grouping::expression_at(Node::root(&parse.green), span) else { return (None, Vec::new()) };
    let grouped = Some(Grouped::node(source, node).text).filter(|text| text != source.slice(node.span));
    let is_here =
        |step: &grouping::Step| line.contains(step.span.start) || line.contains(step.span.end.saturating_sub(1));
    let steps = grouping::steps(source, node)
        .into_iter()
        .filter(|step| step.reason != grouping::Reason::LastOperator && is_here(step));
    (grouped.map(|text| shortened(&one_line(&text), GROUPING_WIDTH)), steps.map(|step| step.explanation).collect())
}

fn desugaring(cx: &Context, expr: ExprId) -> Option<String> {
    let (code, name) = (cx.quoted(expr), cx.name(expr));
    Some(match cx.sugar(expr) {
        Sugar::If => "`if` becomes a `when` without a subject".into(),
        Sugar::WhenSubject | Sugar::WhenCondition => {
            "each branch of `when` tests its subject, which is evaluated once".into()
        }
        Sugar::For => "`for` becomes a `while` loop over `iterator()`, with `hasNext()` and `next()`".into(),
        Sugar::Operator | Sugar::Index | Sugar::Invoke if !name.is_empty() => format!("`{code}` is a call of `{name}`"),
        _ if cx.call(expr).is_some_and(|call| call.form == CallForm::Invoke) => {
            format!("`{code}` is a call of `invoke`")
        }
        Sugar::Comparison => format!("`{code}` compares the result of `compareTo` with zero"),
        Sugar::In => format!("`{code}` calls `contains` on the right side"),
        Sugar::Increment if matches!(name, "inc" | "dec") => {
            format!("`{code}` stores the result of `{name}()`; the postfix form gives the old value")
        }
        Sugar::AugmentedAssignment | Sugar::IndexedAssignment if name.ends_with("Assign") => {
            format!("`{code}` changes the object with `{name}`")
        }
        Sugar::IndexedAssignment if name == "set" => format!("`{code}` is a call of `set`"),
        Sugar::AugmentedAssignment if cx.call(expr).is_some() => format!("`{code}` assigns the result of `{name}`"),
        Sugar::SafeCall => format!("`{code}` evaluates its receiver once, and is null if that is"),
        Sugar::Destructuring => "destructuring calls `component1()`, `component2()` and so on, by position".into(),
        Sugar::Template => format!("`{code}` joins its parts, each as `toString()` gives it"),
        Sugar::DelegatedProperty => "the accessors call `getValue` and `setValue` on the delegate".into(),
        Sugar::Conversion if !name.is_empty() => {
            format!("`{code}` is computed first, and then converted with `{name}()`")
        }
        Sugar::Conversion => format!("`{code}` is converted to a `{}`", cx.type_name(expr)),
        _ => {
            let is_vararg = |&argument: &ExprId| matches!(cx[argument].kind, ExprKind::Vararg(_));
            cx[cx.call(expr)?.arguments]
                .iter()
                .any(is_vararg)
                .then(|| format!("the `vararg` arguments of `{name}` are gathered in a new array"))?
        }
    })
}

fn call_site(cx: &Context, record: &Record, expr: ExprId) -> Option<CallSite> {
    let (m, access) = (cx.m, cx[expr].kind.access()?);
    let resolution = cx[expr].kind.resolution().map(|resolution| cx[resolution]);
    let describe = |callable: CallableId| {
        let symbol = &m[callable];
        let home =
            symbol.owner.map_or_else(|| m.text(symbol.package).replace('/', "."), |owner| m.readable_class(owner));
        match cx.name_span_of(callable) {
            Some(span) if symbol.owner.is_none() => {
                format!("`{}` on line {}", m.readable_signature(callable), cx.source.line_of(span.start))
            }
            _ => format!("`{}` in `{home}`", m.readable_signature(callable)),
        }
    };
    let candidates = record.candidates(m, access, resolution.map(|it| it.callable));
    let type_arguments =
        resolution.iter().flat_map(|it| m[it.callable].type_parameters.iter().zip(&cx[it.type_arguments]));
    let receiver = resolution.and_then(|it| it.extension_receiver.or(it.dispatch_receiver));
    (!candidates.is_empty()).then(|| CallSite {
        name: m.text(access.name).into(),
        span: access.name_span,
        candidates: candidates.into_iter().map(|(callable, fate)| (describe(callable), fate)).collect(),
        type_arguments: type_arguments
            .map(|(&parameter, &ty)| (m.text(m[parameter].name).into(), m.readable(ty)))
            .collect(),
        are_type_arguments_written: !access.type_arguments.is_empty(),
        implicit_receiver: receiver.filter(|&it| cx.sugar(it) == Sugar::ImplicitReceiver).map(|it| cx.type_name(it)),
    })
}

fn smart_casts(cx: &Context, record: &Record, span: Span) -> Vec<String> {
    let mut lines = Vec::new();
    for cast in record.smart_casts.iter().filter(|(place, _)| span.cover(*place) == span).flat_map(|(_, casts)| casts) {
        let [declared, narrowed] = [cast.declared, cast.narrowed].map(|ty| cx.m.readable(ty));
        let line = format!("`{}` is `{narrowed}`, though declared as `{declared}`", cast.subject);
        lines.extend((!lines.contains(&line)).then_some(line));
    }
    lines
}
