use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "when-subject-condition",
    family: Family::Desugaring,
    is_default: true,
    summary: "In `when (subject)`, a Boolean branch is compared with the subject instead of being tested.",
    why: "With a subject, each branch value `v` means `subject == v`. A condition is a value like any other, so \
        its branch is taken when it equals the subject: for a false subject, exactly when the condition fails.",
    reports: "A branch value of type `Boolean` that is not a constant. `when (true)` is left alone.",
    fix: "Drop the subject, or move the condition into a guard.",
    example: example!("when-subject-condition"),
    check: Check::Expression(&[On::When], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let ExprKind::When { subject: Some(subject), branches, .. } = cx[expr].kind else { return None };
    let value = cx[subject].initializer.filter(|&value| cx.literal(value).is_none())?;
    let mut conditions = cx[branches].iter().filter_map(|branch| branch.condition);
    let (comparison, condition) = conditions.clone().find_map(|test| compared_condition(cx, test))?;
    let (name, text) = (cx.quoted(value), cx.quoted(condition));
    let are_all_conditions = conditions.all(|test| compared_condition(cx, test).is_some_and(|(own, _)| own == test));
    let has_else = cx[branches].iter().any(|branch| branch.condition.is_none());
    let is_mechanical =
        are_all_conditions && cx[subject].header.name == Name::WHEN_SUBJECT && (has_else || cx.is_discarded(expr));
    let fix = vec![Edit::delete(cx.span(expr).start + "when".len() as u32, cx.after_parentheses(cx.span(value).end))];
    Some(
        RULE.finding(cx.span(condition), format!("`{text}` is compared with `{name}`, not tested"))
            .labelled(format!("taken when this equals `{name}`"))
            .related(cx.span(value), "the subject")
            .contrast(format!("`if ({text})`"), format!("`if ({name} == ({text}))`"))
            .proved_by(comparison)
            .fixed_by("Drop the subject", is_mechanical.then_some(fix)),
    )
}

/// The first comparison with the subject whose other side is a condition, and that condition.
fn compared_condition(cx: &Context, test: ExprId) -> Option<(ExprId, ExprId)> {
    match (cx[test].kind, cx.sugar(test)) {
        (ExprKind::Logic { left, right, .. }, Sugar::WhenCondition) => {
            compared_condition(cx, left).or_else(|| compared_condition(cx, right))
        }
        (ExprKind::Equality { right, .. }, Sugar::WhenCondition) => {
            let is_constant =
                cx.literal(right).is_some() || cx.resolved(right).is_some_and(|it| it.symbol.is(Modifiers::CONST));
            (cx.m.is_exactly(cx.ty(right), ClassId::BOOLEAN) && !is_constant).then_some((test, right))
        }
        _ => None,
    }
}
