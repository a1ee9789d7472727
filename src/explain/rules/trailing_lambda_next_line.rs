use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "trailing-lambda-next-line",
    family: Family::Syntax,
    is_default: true,
    summary: "A lambda on its own line becomes an argument of the call above it.",
    why: "A trailing lambda may follow its call after any number of line breaks and comments. Kotlin has no bare \
        blocks, so braces at the start of a line are a lambda, and the call before them takes it.",
    reports: "A trailing lambda that starts a line, when the call would be complete without it: the parameter has a \
        default, or an overload takes one argument less. A lambda that the call needs is left alone.",
    fix: "End the call with a semicolon, or give the lambda a name. If it is meant as an argument, start it on the \
        line of the call.",
    example: example!("trailing-lambda-next-line"),
    check: Check::Expression(&[On::Call], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let last = *cx[cx.call(expr)?.arguments].last()?;
    let lambda = cx.written(last);
    let (ExprKind::Function { is_trailing: true, .. }, span) = (cx[lambda].kind, cx.span(lambda)) else { return None };
    cx.own_indent(span.start)?;
    let call = cx.resolved(expr)?;
    let earlier = call.arguments.iter().rev().skip(1).map(|&argument| cx.span(argument).end);
    let end = cx
        .last_token_end(earlier.chain([call.access.name_span.end]).filter(|&end| end <= span.start).max()?, span.start);
    let index = *cx[call.resolution.parameters].last()? as usize;
    let is_optional = cx.m.has_default_value(call.resolution.callable, index) || has_shorter_overload(cx, &call);
    if !cx.text_before(end).ends_with(')') || !is_optional {
        return None;
    }
    let (head, parameter) = (Span::new(cx.span(expr).start, end), cx.m.text(call.symbol.parameters.get(index)?.name));
    let fix = vec![Edit::insert(end, ";")];
    Some(
        RULE.finding(span, format!("this lambda is an argument of the call `{}` above it", cx.quote(head)))
            .labelled(format!("passed as `{parameter}`"))
            .related(head, "this call does not end with its line")
            .contrast(cx.sketch(expr, &fix), cx.sketch(expr, &[]))
            .proved_by(expr)
            .fixed_by("End the call with a semicolon", fix),
    )
}

fn has_shorter_overload(cx: &Context, call: &Resolved) -> bool {
    let (m, symbol) = (cx.m, call.symbol);
    let siblings = match symbol.owner {
        Some(owner) => m.class_members(owner, symbol.name).to_vec(),
        None => m.visible_callables(cx.file, symbol.name).collect(),
    };
    let receiver_class = |symbol: &Callable| symbol.receiver.map(|ty| m.class_of(ty));
    siblings.iter().map(|&sibling| &m[sibling]).any(|sibling| {
        !sibling.is_variable()
            && sibling.parameters.len() + 1 == call.arguments.len()
            && receiver_class(sibling) == receiver_class(symbol)
            && sibling.parameters.iter().zip(&symbol.parameters).all(|(a, b)| m.class_of(a.ty) == m.class_of(b.ty))
    })
}
