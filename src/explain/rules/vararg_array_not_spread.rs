use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "vararg-array-not-spread",
    family: Family::Resolution,
    is_default: true,
    summary: "An array passed to a `vararg` of `Any` or of a type parameter is one argument.",
    why: "Java spreads an array into a vararg by itself; Kotlin does so only after `*`. For most element types the \
        missing `*` is a type error, but an array is also an `Any`, so here it becomes the only element of a new \
        array.",
    reports: "An array that is the only value for such a `vararg`, and a `vararg` parameter passed on among other \
        values. Rows of a table, and calls whose type is written out, are left alone.",
    fix: "Spread the array with `*`.",
    example: example!("vararg-array-not-spread"),
    check: Check::Expression(&[On::Call], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let (m, call) = (cx.m, cx.resolved(expr)?);
    let (index, values) = call.arguments.iter().enumerate().find_map(|(index, argument)| match cx[*argument].kind {
        ExprKind::Vararg(values) => Some((index, &cx[values])),
        // These have an overload for one element, which stands in for the vararg.
        _ if call.symbol.package == Name::KOTLIN_COLLECTIONS && matches!(cx.name(expr), "listOf" | "setOf") => {
            Some((index, std::slice::from_ref(argument)))
        }
        _ => None,
    })?;
    let is_forwarded = |value| {
        cx.place(value)
            .and_then(|place| cx.variable(place))
            .is_some_and(|it| cx[it].header.status.is(Modifiers::VARARG))
    };
    let array = values.iter().copied().find(|&value| {
        !matches!(cx[value].kind, ExprKind::Spread(_) | ExprKind::NamedArgument { .. })
            && (values.len() == 1 || is_forwarded(value))
            && cx.is_array(cx.ty(value))
    })?;
    let parameter = call.symbol.parameters.get(*cx[call.resolution.parameters].get(index)? as usize)?;
    let element = parameter.vararg.unwrap_or(parameter.ty);
    let is_generic = matches!(m.head(element), TypeKind::Parameter(_));
    if m.class_of(element) != Some(ClassId::ANY)
        && (!is_generic || !is_forwarded(array) && is_table(cx, expr, array) || !call.access.type_arguments.is_empty())
    {
        return None;
    }
    let (span, name, value) = (cx.span(array), cx.name(expr), cx.quoted(array));
    let mut fix = vec![Edit::insert(span.start, "*")];
    if cx.class(array) != Some(ClassId::ARRAY) {
        fix.extend(cx.append(array, span, ".toTypedArray()"));
    }
    let is_mechanical = cx.takes_suffix(array) && !m.is_marked_nullable(cx.ty(array));
    Some(
        RULE.finding(span, format!("`{name}` receives the array `{value}` as one argument"))
            .labelled(format!("one `{}`, not its elements", cx.type_name(array)))
            .contrast(
                cx.sketch(expr, &fix),
                format!(
                    "`{}`, with the whole array as one `{}`",
                    m.readable_signature(call.resolution.callable),
                    m.readable(element)
                ),
            )
            .proved_by(expr)
            .fixed_by("Spread the array", is_mechanical.then_some(fix)),
    )
}

/// Whether a collection of arrays is plainly what is wanted.
fn is_table(cx: &Context, call: ExprId, array: ExprId) -> bool {
    let has_written_type = match cx.ancestors().next() {
        Some(Node::Declaration(Declaration::Variable(it))) => !matches!(cx[cx[it].ty].kind, TypeRefKind::Implicit),
        Some(Node::Expr(parent)) => match cx[parent].kind {
            ExprKind::Return { target: Some(it), .. } => !matches!(cx[cx[it].return_type].kind, TypeRefKind::Implicit),
            ExprKind::Assignment { .. } => true,
            _ => false,
        },
        _ => false,
    };
    let is_fresh_row = cx.call(array).is_some() && cx.name(array).to_lowercase().contains("array");
    has_written_type || is_fresh_row && (cx.name(call) == "arrayOf" || cx.class(array) != Some(ClassId::ARRAY))
}
