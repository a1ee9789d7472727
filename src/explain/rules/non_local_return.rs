use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "non-local-return",
    family: Family::Desugaring,
    is_default: false,
    summary: "A bare `return` in a lambda leaves the function around it.",
    why: "`return` always leaves the nearest function declared with `fun`. A lambda passed to an inline function \
        such as `forEach` is pasted into its caller, so the later elements and the code after the call are \
        skipped as well.",
    reports: "A bare `return` in a lambda that may run many times, and one without a value part-way through `let` and \
        its kin. Early exits such as `x?.let { return it }` and `?: run { return }` are left alone.",
    fix: "Write `return@label` to leave only the lambda.",
    example: example!("non-local-return"),
    check: Check::Expression(&[On::Return], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let ExprKind::Return { target: Some(target), value, .. } = cx[expr].kind else { return None };
    let innermost = cx.functions().next().filter(|&function| function != target)?;
    if cx.sugar(expr) != Sugar::None || cx.text(expr).starts_with("return@") {
        return None;
    }
    let runs_once = |lambda: FunctionId| {
        matches!(cx[lambda].invocation, Some(InvocationKind::ExactlyOnce | InvocationKind::AtMostOnce))
    };
    let (has_value, is_conditional) =
        (cx.sugar(value) != Sugar::ImplicitUnit, cx.enclosing().any(|it| !matches!(cx[it].kind, ExprKind::Block(_))));
    let repeated = cx
        .functions()
        .take_while(|&it| it != target)
        .find(|&it| !runs_once(it) && (it != innermost || is_conditional || is_loop(cx, it)));
    let lambda = repeated.or((!has_value && is_conditional).then_some(innermost))?;
    let (call, label) = (cx.resolved(cx.call_taking(lambda)?)?, cx.m.text(cx[lambda].label?));
    let callee = cx.m.text(call.access.name);
    let left = match cx[target].kind {
        FunctionKind::Named => format!("`{}`", cx.m.text(cx[target].header.name)),
        _ => "the function around it".into(),
    };
    let fix = vec![Edit::insert(cx.span(expr).start + "return".len() as u32, format!("@{label}"))];
    let is_shadowed = cx.functions().take_while(|&it| it != lambda).any(|it| cx[it].label == cx[lambda].label);
    let fits = cx.m.is_subtype(cx.ty(value), cx[cx[lambda].return_type].ty) && !is_shadowed;
    Some(
        RULE.finding(cx.span(expr), format!("this `return` leaves {left}, not just the lambda of `{callee}`"))
            .labelled(format!("ends {left}"))
            .related(call.access.name_span, "inlined, so the jump passes through it")
            .contrast(
                cx.sketch(expr, &fix),
                format!("a return from {left}, past the rest of `{callee}` and all that follows it"),
            )
            .proved_by(expr)
            .fixed_by("Return from the lambda only", fits.then_some(fix)),
    )
}

/// Whether a lambda around the node at hand is the body of `forEach`, `repeat` or their kin.
pub(super) fn is_loop(cx: &Context, lambda: FunctionId) -> bool {
    let name = cx.call_taking(lambda).map_or("", |call| cx.name(call));
    name.starts_with("forEach") || name.starts_with("onEach") || name == "repeat"
}
