use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "remove-element-not-index",
    family: Family::Resolution,
    is_default: true,
    summary: "`remove(i)` on a list of `Int` removes the element equal to `i`, not the one at position `i`.",
    why: "Kotlin renames Java's `remove(int index)` to `removeAt`. That leaves `remove(element)` as the only \
        candidate, and in a list that can hold an `Int` it accepts an index without complaint.",
    reports: "`remove` on a list with an argument that looks like a position: a small literal, a name such as `i` or \
        `index`, or a value made from `indexOf`, `indices` or `size`. Write `remove(element = 0)` to show that \
        an element is meant.",
    fix: "Use `removeAt(i)`.",
    example: example!("remove-element-not-index"),
    check: Check::Expression(&[On::Call], check),
};

/// A literal from here on is more likely a value than a position.
const LARGE: f64 = 10.0;

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let call = Some(expr).filter(|&expr| cx.name(expr) == "remove").and_then(|expr| cx.resolved(expr))?;
    let (&[argument], list) = (call.arguments, call.receiver()?) else { return None };
    let is_named = cx.source.slice(Span::new(call.access.name_span.end, cx.span(argument).start)).contains('=');
    let is_by_element =
        cx.class(expr) == Some(ClassId::BOOLEAN) && cx.project.declared(call.resolution.callable).is_none();
    if cx.class(argument) != Some(ClassId::INT)
        || !cx.is_a(cx.ty(list), "kotlin/collections/MutableList")
        || !is_by_element
        || is_named
    {
        return None;
    }
    let is_position = match cx.number(argument) {
        Some(number) => (0.0..LARGE).contains(&number),
        None => {
            looks_like_index(cx, argument) || cx.origins(argument).iter().any(|&origin| looks_like_index(cx, origin))
        }
    };
    let (value, fix) = (cx.quoted(argument), vec![Edit::replace(call.access.name_span, "removeAt")]);
    is_position.then(|| {
        RULE.finding(
            Span::new(call.access.name_span.start, cx.span(expr).end),
            format!("this removes the element equal to `{value}`, not the one at that position"),
        )
        .labelled("searches by value")
        .contrast(cx.sketch(expr, &fix), format!("`{}`", cx.m.readable_signature(call.resolution.callable)))
        .proved_by(expr)
        .fixed_by("Remove by position", fix)
    })
}

fn looks_like_index(cx: &Context, expr: ExprId) -> bool {
    let expr = cx.written(expr);
    if let Some(binary) = cx.binary(expr) {
        return looks_like_index(cx, binary.left) || looks_like_index(cx, binary.right);
    }
    let name = cx.name(expr).to_lowercase();
    let iterated = cx.call(expr).filter(|_| cx.sugar(expr) == Sugar::For).and_then(|call| call.callee.receiver);
    iterated.is_some_and(|iterator| {
        cx.origins(iterator)
            .iter()
            .any(|&range| ["indices", "size", "lastIndex"].iter().any(|it| cx.text(range).contains(it)))
    }) || matches!(&*name, "i" | "j" | "at" | "pos" | "size" | "slot" | "offset")
        || ["index", "idx", "position"].iter().any(|word| name.contains(word))
}
