use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "boxed-identity",
    family: Family::Polymorphism,
    is_default: true,
    summary: "`===` on boxed numbers is true for small values and false for large ones.",
    why: "A number held as `Int?`, `Any` or a type parameter is an object, and `===` compares references. The JVM \
        shares one box for each whole number from -128 to 127 and makes a new one for any other, so tests with \
        small numbers pass.",
    reports: "`===` or `!==` between numbers or characters of which at least one is boxed. Other objects, and \
        comparisons with `null`, are left alone.",
    fix: "Use `==`.",
    example: example!("boxed-identity"),
    check: Check::Expression(&[On::Equality], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let ExprKind::Equality { operator: EqualityOperator::Identical | EqualityOperator::NotIdentical, .. } =
        cx[expr].kind
    else {
        return None;
    };
    let comparison = cx.binary(expr)?;
    let is_number = |value| {
        cx.class(value)
            .is_some_and(|class| class.is_primitive() && class != ClassId::BOOLEAN || class == ClassId::NUMBER)
    };
    let holds_number = |value| {
        is_number(value) || cx.is_known(cx.ty(value)) && cx.origins(value).iter().any(|&origin| is_number(origin))
    };
    let operands = [comparison.left, comparison.right];
    let boxed = operands
        .into_iter()
        .find(|&value| cx.m.can_be_null(cx.ty(value)) || !cx.class(value).is_some_and(ClassId::is_primitive))?;
    if operands.iter().any(|&value| cx.literal(value) == Some(Literal::Null)) || !operands.into_iter().all(holds_number)
    {
        return None;
    }
    let operator = cx.operator(&comparison);
    let fix = vec![Edit::replace(comparison.operator, operator.get(..2)?)];
    Some(
        RULE.finding(comparison.operator, format!("`{operator}` compares boxes here, not numbers"))
            .labelled("equal numbers may be in different boxes")
            .related(cx.span(boxed), format!("boxed, since its type is `{}`", cx.type_name(boxed)))
            .contrast(
                cx.sketch(expr, &fix),
                "a comparison of two references; only whole numbers from -128 to 127 share a box",
            )
            .proved_by(expr)
            .shown_boxed(operands.into_iter().flat_map(|value| cx.origins(value)).chain([expr]))
            .fixed_by("Compare the values", fix),
    )
}
