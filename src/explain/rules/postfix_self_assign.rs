use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "postfix-self-assign",
    family: Family::Desugaring,
    is_default: true,
    summary: "`x = x++` leaves `x` as it was.",
    why: "`x++` saves the old value, stores the new one, and gives back the old. The assignment then writes that \
        old value over the increment.",
    reports: "A postfix `++` or `--` in the value assigned to the same variable, property or element.",
    fix: "Write `x++` on its own.",
    example: example!("postfix-self-assign"),
    check: Check::Expression(&[On::Block], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let text = Some(expr).filter(|&expr| cx.sugar(expr) == Sugar::Increment).map(|expr| cx.text(expr))?;
    let operand = text.strip_suffix("++").or_else(|| text.strip_suffix("--"))?;
    let is_operand =
        |&outer: &ExprId| cx.binary(outer).is_some() || matches!(cx[outer].kind, ExprKind::SafeCall { .. });
    let assignment = cx.enclosing().find(|outer| !is_operand(outer))?;
    let (target, value) = match cx[assignment].kind {
        ExprKind::Assignment { target, value } if cx.sugar(assignment) == Sugar::None => (cx.span(target), value),
        ExprKind::Call(call) if call.callee.name == Name::SET && cx.sugar(assignment) == Sugar::IndexedAssignment => {
            (cx.span(call.callee.receiver?).cover(call.callee.name_span), *cx[call.arguments].last()?)
        }
        _ => return None,
    };
    let spelling = |text: &str| text.split_whitespace().collect::<String>();
    let (written, incremented) = (spelling(cx.source.slice(target)), spelling(operand));
    if written != incremented && !is_same_property(cx, assignment, expr) {
        return None;
    }
    let (whole, name) = (cx.span(assignment), cx.quote(target));
    let step = if text.ends_with('+') { "inc" } else { "dec" };
    let is_whole_value = cx.span(value) == cx.span(expr) && cx.span(expr).end == whole.end;
    let new_value = cx.quoted(value).replace(text, "old");
    Some(
        RULE.finding(whole, format!("this assignment undoes `{}`", cx.quoted(expr)))
            .labelled(format!("writes over `{name}` with its old value"))
            .contrast(
                format!("`{name}` changes by one"),
                format!("`val old = {name}; {name} = old.{step}(); {name} = {new_value}`"),
            )
            .proved_by(assignment)
            .fixed_by(
                "Drop the assignment",
                is_whole_value.then(|| vec![Edit::delete(whole.start, cx.span(expr).start)]),
            ),
    )
}

/// `this.x = x++`, or the other way round.
fn is_same_property(cx: &Context, assignment: ExprId, increment: ExprId) -> bool {
    let own_target = |expr: ExprId| {
        let ExprKind::Assignment { target, .. } = cx[expr].kind else { return None };
        let property = cx.resolved(target)?;
        let ExprKind::This { target: receiver, .. } = cx[property.receiver()?].kind else { return None };
        Some((property.resolution.callable, receiver))
    };
    own_target(assignment).is_some_and(|outer| cx.find(increment, &|inner| own_target(inner) == Some(outer)).is_some())
}
