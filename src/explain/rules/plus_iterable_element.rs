use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "plus-iterable-element",
    family: Family::Resolution,
    is_default: true,
    summary: "`collection + x` appends the contents of `x` when `x` is itself iterable.",
    why: "`plus` has one overload for an element and one for an `Iterable` of elements. When both apply, the \
        second is more specific and wins. The element type silently widens, often to `Any`, to make room for the \
        contents.",
    reports: "`+`, `-`, `+=` or `-=` that takes its operand apart, although the operand has the type of one element of \
        the collection.",
    fix: "Use `plusElement`, or `add` on a mutable collection.",
    example: example!("plus-iterable-element"),
    check: Check::Expression(&[On::Call], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let replacement = match cx.call(expr)?.callee.name {
        Name::PLUS => "plusElement",
        Name::MINUS => "minusElement",
        Name::PLUS_ASSIGN => "add",
        Name::MINUS_ASSIGN => "remove",
        _ => return None,
    };
    let (m, call) = (cx.m, cx.resolved(expr)?);
    let (receiver, &[argument], [parameter]) =
        (call.resolution.extension_receiver?, call.arguments, &*call.symbol.parameters)
    else {
        return None;
    };
    if !cx.is_standard(call.symbol) || m.text(parameter.name) != "elements" {
        return None;
    }
    let (element, operand) = (cx.element_type(cx.ty(receiver))?, cx.ty(argument));
    let part =
        cx.element_type(operand).filter(|&part| cx.is_known(part) && cx.is_known(element) && !m.is_nothing(part))?;
    let is_row = cx.element_type(element).is_some_and(|cell| m.is_subtype(part, cell)) && !m.is_subtype(part, element);
    let is_container =
        m.class_of(operand).is_some_and(|class| m.text(m.class_name(class).package).starts_with("kotlin"))
            || cx.is_a(operand, "kotlin/collections/Collection");
    if !is_row && (is_container || !m.is_subtype(operand, element)) {
        return None;
    }
    let fix = match cx.binary(expr) {
        Some(binary) => Some(cx.as_method_call(&binary, replacement)),
        None if cx.sugar(expr) == Sugar::None => Some(vec![Edit::replace(call.access.name_span, replacement)]),
        None => None,
    };
    let value = cx.quoted(argument);
    Some(
        RULE.finding(cx.span(argument), format!("`{value}` is taken apart, not treated as one element"))
            .labelled(format!("each `{}` in it counts on its own", m.readable(part)))
            .related(call.access.receiver.map(|it| cx.span(it)), format!("holds `{}`", m.readable(element)))
            .contrast(
                format!("`{}.{replacement}({value})`", cx.quoted(receiver)),
                format!("`{}`", m.readable_signature(call.resolution.callable)),
            )
            .proved_by(expr)
            .fixed_by(format!("Use `{replacement}`"), fix),
    )
}
