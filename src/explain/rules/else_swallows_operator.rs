use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "else-swallows-operator",
    family: Family::Syntax,
    is_default: true,
    summary: "The `else` branch of an `if` used as an operand takes in the rest of the expression.",
    why: "A branch without braces is a whole expression, and it reaches as far to the right as it can. Every \
        operator after `else` belongs to that branch, so it is dropped when the condition is true.",
    reports: "An `if` after an operator whose `else` goes on with an operator that binds no tighter. Also any `if` \
        whose `else` starts with a neutral value such as `0 +`, or adds a further `if` to a literal.",
    fix: "Parenthesise the `if` expression.",
    example: example!("else-swallows-operator"),
    check: Check::Expression(&[On::When], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let branch = cx.binary(cx.last_else(expr)?)?;
    let outer = cx.parent().and_then(|parent| cx.binary(parent)).filter(|outer| outer.right_span == cx.span(expr));
    let continues_outer = |inner: &Binary| {
        outer.is_some_and(|outer| {
            let is_arithmetic = |binary: &Binary| binary.precedence >= Precedence::Additive;
            let is_logic = |binary: &Binary| binary.precedence <= Precedence::Conjunction;
            inner.precedence == outer.precedence && inner.precedence != Precedence::Elvis
                || inner.precedence < outer.precedence && (is_arithmetic(&outer) || is_logic(inner))
        })
    };
    let adds_if = |inner: &Binary| {
        cx.literal(inner.left).is_some() && cx.as_if(inner.right).is_some() && inner.precedence == Precedence::Additive
    };
    let swallowed = cx
        .chain(branch)
        .filter(|inner| continues_outer(inner) || starts_neutral(cx, inner) || adds_if(inner))
        .last()?;
    let (whole, shown) = (cx.span(expr), outer.map_or(expr, |outer| outer.expr));
    let tail = Span::new(swallowed.operator.start, whole.end);
    let fix = Edit::parenthesize(whole.start, swallowed.left_span.end);
    let grouping = Edit::parenthesize(swallowed.left_span.start, whole.end);
    Some(
        RULE.finding(tail, format!("`{}` belongs to the `else` branch", cx.quote(tail)))
            .labelled(format!("dropped when `{}`", cx.quoted(cx.as_if(expr)?.condition)))
            .contrast(cx.sketch(shown, &fix), cx.sketch(shown, &grouping))
            .proved_by(shown)
            .fixed_by("Parenthesise the `if`", fix),
    )
}

/// `0 + x`, `1 * x` or `"" + x`, which make sense only if the literal was meant to stand alone.
pub(super) fn starts_neutral(cx: &Context, binary: &Binary) -> bool {
    match cx.operator(binary) {
        "+" => {
            cx.number(binary.left) == Some(0.0)
                || cx.text(binary.left) == "\"\"" && cx.class(binary.right) == Some(ClassId::STRING)
        }
        "*" => cx.number(binary.left) == Some(1.0) && cx.class(binary.left) == cx.class(binary.right),
        _ => false,
    }
}
