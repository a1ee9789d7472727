use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "eager-boolean-infix",
    family: Family::Evaluation,
    is_default: true,
    summary: "`and` and `or` always evaluate their right side.",
    why: "They are ordinary functions of `Boolean`, and the argument of a function is evaluated before the call. \
        Only `&&` and `||` skip the right side once the answer is known.",
    reports: "`and` or `or` whose right side calls something, changes something or can throw. Plain values on the \
        right, and `changed = changed or step()`, are left alone.",
    fix: "Use `&&` or `||`.",
    example: example!("eager-boolean-infix"),
    check: Check::Expression(&[On::Call], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let (name, lazy, settled) = match cx.name(expr) {
        "and" => ("and", "&&", false),
        "or" => ("or", "||", true),
        _ => return None,
    };
    let call = cx.resolved(expr).filter(|call| call.symbol.owner == Some(ClassId::BOOLEAN))?;
    let (left, right) = (call.access.receiver?, *call.arguments.first()?);
    let accumulates = cx.parent().is_some_and(
        |it| matches!(cx[it].kind, ExprKind::Assignment { target, .. } if cx.text(target) == cx.text(left)),
    );
    cx.find(right, &|part| has_effect(cx, part)).filter(|_| !accumulates)?;
    let fix = cx.binary(expr).map(|binary| {
        let span = cx.span(expr);
        let is_bare_operand =
            cx.parent().and_then(|it| cx.binary(it)).is_some_and(|it| it.left_span == span || it.right_span == span);
        let parentheses = if is_bare_operand { Edit::parenthesize(span.start, span.end) } else { Vec::new() };
        parentheses.into_iter().chain([Edit::replace(binary.operator, lazy)]).collect()
    });
    let (a, b) = (cx.quoted(left), cx.quoted(right));
    Some(
        RULE.finding(call.access.name_span, format!("`{b}` runs even when `{a}` is {settled}"))
            .labelled("a call, with no short circuit")
            .related(cx.span(right), "always evaluated")
            .contrast(format!("`{a} {lazy} {b}`"), format!("`val right = {b}; ({a}).{name}(right)`"))
            .proved_by(expr)
            .fixed_by(format!("Use `{lazy}`"), fix),
    )
}

fn has_effect(cx: &Context, expr: ExprId) -> bool {
    match cx[expr].kind {
        ExprKind::Assignment { .. }
        | ExprKind::NotNull(_)
        | ExprKind::Throw(_)
        | ExprKind::TypeOperation { operator: TypeOperator::As, .. } => true,
        ExprKind::Access(_) => cx.resolved(expr).is_some_and(|it| cx.project.body_of(it.resolution.callable).is_some()),
        ExprKind::Call(call) => cx.resolved(expr).is_none_or(|it| {
            let divides = matches!(call.callee.name, Name::DIV | Name::REM)
                && it.arguments.iter().any(|&it| cx.literal(it).is_none());
            let name = cx.name(expr);
            let is_test = name.starts_with("is")
                || matches!(name, "contains" | "rangeTo" | "until" | "startsWith" | "endsWith" | "compareTo");
            divides || !(it.symbol.owner.is_some_and(ClassId::is_primitive) || is_test && cx.is_standard(it.symbol))
        }),
        _ => false,
    }
}
