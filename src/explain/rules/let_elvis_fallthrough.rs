use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "let-elvis-fallthrough",
    family: Family::Desugaring,
    is_default: true,
    summary: "`x?.let { ... } ?: other` runs both sides when the lambda ends in null.",
    why: "`?:` does not test `x`. It tests the result of `let`, which is the last expression of the lambda. If \
        that can be null, as the result of `put` or of a safe call can, the right side runs after the left.",
    reports: "`?.let` or `?.run` with a nullable result before `?:`, where the two stand in for `if` and `else`: the \
        value is unused, or both sides act. A fallback for a value, as in `key?.let { map[it] } ?: 0`, is left \
        alone.",
    fix: "Write `if (x != null) ... else ...`, or use `?.also`, which gives back `x`.",
    example: example!("let-elvis-fallthrough"),
    check: Check::Expression(&[On::Elvis], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let ExprKind::Elvis { left, right } = cx[expr].kind else { return None };
    let ExprKind::SafeCall { receiver, selector } = cx[cx.written(left)].kind else { return None };
    let call =
        cx.resolved(selector).filter(|call| cx.is_standard(call.symbol) && cx.m.is_marked_nullable(cx.ty(selector)))?;
    let (name, keeper) = match cx.name(selector) {
        "let" => ("let", "also"),
        "run" => ("run", "apply"),
        _ => return None,
    };
    let ExprKind::Function { function, .. } = cx[*call.arguments.first()?].kind else { return None };
    let statements = cx.statements(cx[function].body?.into());
    let (last, earlier) = statements.split_last()?;
    let is_unused = cx.is_discarded(expr) || cx.m.is_unit(cx.ty(right));
    let acts = earlier.iter().any(|statement| matches!(statement.node, Node::Expr(_)));
    let is_jump = cx.m.is_nothing(cx.ty(right));
    if !(is_unused && (acts || !is_jump) || acts && cx.call(right).is_some() && !is_jump) {
        return None;
    }
    let (result, subject, other) = (last.last?, cx.quoted(receiver), cx.quoted(right));
    let is_mechanical = cx.is_discarded(expr) && !cx.text(selector).contains(&format!("@{name}"));
    Some(
        RULE.finding(
            Span::new(cx.binary(expr)?.operator.start, cx.span(expr).end),
            format!("the right side of `?:` can run even when `{subject}` is not null"),
        )
        .labelled("runs whenever the lambda gives null")
        .related(cx.span(result), format!("the result of `{name}`, of type `{}`", cx.type_name(selector)))
        .contrast(
            format!("`if ({subject} != null) {{…}} else {other}`"),
            format!("`if ({subject} == null || {subject}.{name} {{…}} == null) {other}`"),
        )
        .proved_by(expr)
        .fixed_by(
            format!("Use `{keeper}`, which gives back `{subject}`"),
            is_mechanical.then(|| vec![Edit::replace(call.access.name_span, keeper)]),
        ),
    )
}
