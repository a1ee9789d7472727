use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "outer-receiver-fallback",
    family: Family::Resolution,
    is_default: false,
    summary: "An assignment in a nested receiver block sets a property of an outer receiver.",
    why: "Every receiver of the blocks around a name is in scope. If the innermost has no such property, \
        resolution moves outward without a word, and overwrites the property of the first receiver that has one.",
    reports: "An assignment without a receiver that passes over the receiver of its own block. If it reaches the \
        enclosing class or extension receiver, only when the inner receiver has a `var` of the same type that \
        may have been meant.",
    fix: "Use the right name, qualify it with `this@label`, or mark the receivers with a `@DslMarker` annotation.",
    example: example!("outer-receiver-fallback"),
    check: Check::Expression(&[On::Assignment], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let (ExprKind::Assignment { target, .. }, Sugar::None) = (cx[expr].kind, cx.sugar(expr)) else { return None };
    let (m, property) = (cx.m, cx.resolved(target).filter(|it| it.access.receiver.is_none())?);
    let this = property.receiver()?;
    let ExprKind::This { target: Some(outer), .. } = cx[this].kind else { return None };
    let is_lambda = |function: FunctionId| matches!(cx[function].kind, FunctionKind::Lambda { .. });
    let block = cx.functions().take_while(|&it| is_lambda(it)).find(|&it| cx[it].receiver.is_some())?;
    let inner = Some(cx[cx[block].receiver?].ty)
        .filter(|&ty| outer != Receiver::Function(block) && outer != Receiver::Script && cx.is_known(ty))?;
    let class = m.class_of(inner).filter(|&class| {
        !m.text(m.class_name(class).package).starts_with("java") && !cx.is_a(inner, "kotlin/collections/Collection")
    })?;
    let settable = m
        .member_names(class)
        .iter()
        .flat_map(|&name| m.type_members(inner, name))
        .filter(|&it| m[it].is(Modifiers::MUTABLE));
    let alike = settable
        .clone()
        .filter(|&it| m[it].return_type.get().is_some_and(|&ty| m.class_of(ty) == cx.class(target)))
        .map(|it| m.text(m[it].name))
        .min();
    let is_nested_block = matches!(outer, Receiver::Function(function) if is_lambda(function));
    if alike.is_none() && !(is_nested_block && (m.class(class)?.source.is_some() || settable.count() > 0)) {
        return None;
    }
    let (name, inner_name, outer_name) = (cx.name(target), m.readable(inner), cx.type_name(this));
    let hint = alike.map(|alike| format!(", but has `{alike}`")).unwrap_or_default();
    let opening =
        |lambda: FunctionId| Span::new(cx[lambda].header.origin.span.start, cx[lambda].header.origin.span.start + 1);
    let outer_block = if let (Receiver::Function(function), true) = (outer, is_nested_block) {
        Some(opening(function))
    } else {
        None
    };
    Some(
        RULE.finding(
            cx.span(target),
            format!("this sets `{name}` of the outer `{outer_name}`, not of the `{inner_name}`"),
        )
        .labelled(format!("`{outer_name}.{name}`"))
        .related(opening(block), format!("`{inner_name}` has no `{name}`{hint}"))
        .related(outer_block, format!("here `this` is the `{outer_name}`"))
        .contrast(
            format!("`this.{name}`, on the `{inner_name}`"),
            format!("`{}` in `{outer_name}`", m.readable_signature(property.resolution.callable)),
        )
        .proved_by(expr),
    )
}
