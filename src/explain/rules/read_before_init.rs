use rustc_hash::{FxHashMap, FxHashSet};

use super::open_member_in_init::blank_value;
use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "read-before-init",
    family: Family::Evaluation,
    is_default: true,
    summary: "A function called from an initialiser sees later properties as 0 or null.",
    why: "Property initialisers and `init` blocks run from top to bottom. The compiler rejects a direct read of a \
        later property, but does not look inside the functions and getters that an initialiser calls.",
    reports: "An initialiser of a class, an object, a file or a script that reaches a property declared below it, \
        through any number of calls. Constants, and lambdas that may run later, are left alone.",
    fix: "Move the property above its first use.",
    example: example!("read-before-init"),
    check: Check::Members(check),
};

fn check(cx: &Context, owner: Option<ClassId>, members: &[Declaration]) -> Vec<Finding> {
    let mut unset: FxHashMap<CallableId, VariableId> = (members.iter())
        .filter_map(|&member| match member {
            Declaration::Variable(it) if has_stored_value(cx.tree, &cx[it]) => Some((cx[it].symbol?, it)),
            _ => None,
        })
        .collect();
    let is_own = |it: CallableId| cx.declared_here(it).is_some() && (owner.is_none() || cx.m[it].owner == owner);
    // A function that was harmless for one initializer is harmless for the later ones too.
    let (mut findings, mut seen, mut uses) = (Vec::new(), FxHashSet::default(), Vec::new());
    for &member in members {
        let Some(code) = initializer_code(cx.tree, member).filter(|_| !unset.is_empty()) else { continue };
        cx.project.direct_uses(cx.file, code, &mut uses);
        for used in uses.drain(..) {
            let is_unset =
                |read: Use| unset.contains_key(&read.callable) && !is_assigned_before(cx, members, read, used);
            let read = Some(used)
                .filter(|&it| is_unset(it))
                .or_else(|| cx.project.find_use(used.callable, &mut seen, is_own, is_unset));
            findings.extend(read.map(|read| report(cx, member, used, read, unset[&read.callable])));
        }
        cx.tree.symbol(member).and_then(|symbol| unset.remove(&symbol));
    }
    findings
}

/// Whether an `init` block has set the property by then, or the code that reads it has.
fn is_assigned_before(cx: &Context, members: &[Declaration], read: Use, call: Use) -> bool {
    let block_of = |value: ExprId| {
        members.iter().find(|&&member| match member {
            Declaration::Initializer(block) => cx.span(block).contains(cx.span(value).start),
            _ => cx.tree.header(member).is_some_and(|header| {
                header.origin.span.contains(cx.span(value).start) && matches!(member, Declaration::Function(_))
            }),
        })
    };
    cx.values_of(Place::Property(read.callable)).iter().any(|&value| match block_of(value) {
        Some(Declaration::Initializer(_)) => cx.span(value).end <= cx.span(call.expr).start,
        Some(function) => block_of(read.expr) == Some(function) && cx.span(value).end <= cx.span(read.expr).start,
        None => false,
    })
}

fn report(cx: &Context, member: Declaration, call: Use, read: Use, property: VariableId) -> Finding {
    let (name, code, blank) = (cx.name(read.expr), cx.quoted(call.expr), blank_value(cx, read.callable));
    RULE.finding(cx.span(call.expr), format!("`{code}` reads `{name}` before it is initialised"))
        .labelled(format!("runs while `{name}` is still {blank}"))
        .related(cx[property].header.name_span, "initialised later")
        .related((read.expr != call.expr).then(|| cx.span(read.expr)), "read here")
        .contrast(
            format!("`{name}` has its declared value"),
            format!("first `{code}`, which sees {blank}; then the initialiser of `{name}`"),
        )
        .proved_by(member)
        .proved_by(Declaration::Variable(property))
        .fixed_by(format!("Move `{name}` above its first use"), move_above(cx, property, member))
}

/// Only for a property on lines of its own, whose value depends on nothing else in the module.
fn move_above(cx: &Context, property: VariableId, member: Declaration) -> Option<Vec<Edit>> {
    let value = initializer_code(cx.tree, Declaration::Variable(property))?;
    let is_dependent = |part| cx.resolved(part).is_some_and(|it| cx.project.declared(it.resolution.callable).is_some());
    let first = match member {
        Declaration::Initializer(block) => {
            let before = cx.text_before(cx.span(block).start);
            before.trim_end().strip_suffix("init").unwrap_or(before).len() as u32
        }
        _ => cx.tree.header(member)?.origin.span.start,
    };
    let span = cx[property].header.origin.span;
    let (indent, destination) = (cx.own_indent(span.start)?, first - cx.own_indent(first)?.len() as u32);
    let lines =
        Span::new(span.start - indent.len() as u32, cx.source.line_span(cx.source.line_of(span.end) + 1)?.start);
    let stands_alone = cx.source.slice(Span::new(span.end, lines.end)).trim().is_empty();
    (stands_alone && destination < lines.start && cx.find(value, &is_dependent).is_none())
        .then(|| vec![Edit::insert(destination, cx.source.slice(lines)), Edit::delete(lines.start, lines.end)])
}
