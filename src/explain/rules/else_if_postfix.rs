use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "else-if-postfix",
    family: Family::Syntax,
    is_default: true,
    summary: "A call after an `else if` chain applies to the last `if` only.",
    why: "Kotlin has no `else if`: the `else` branch is simply another `if` expression. That inner `if` ends at \
        the last brace, takes the call as its suffix, and the two together are the `else` branch of the outer \
        `if`. The earlier branches never reach the call.",
    reports: "Any call, property, index or operator straight after the last brace of a chain. A plain `if` and `else` \
        is left alone, since there the suffix does apply to both branches.",
    fix: "Parenthesise the whole chain, or use `when`.",
    example: example!("else-if-postfix"),
    check: Check::Expression(&[On::When], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let branch = cx.last_else(expr)?;
    let inner = cx.span(cx.leftmost(branch).find(|&part| cx.as_if(part).is_some())?);
    let (whole, first) = (cx.span(expr), cx.as_if(expr)?);
    let suffix = Span::new(cx.next_token(inner.end), whole.end);
    let fix = Edit::parenthesize(whole.start, inner.end);
    let grouping = Edit::parenthesize(inner.start, whole.end);
    Some(
        RULE.finding(suffix, format!("`{}` applies only to the last `if` of this chain", cx.quote(suffix)))
            .labelled(format!("skipped when `{}`", cx.quoted(first.condition)))
            .related(Span::new(inner.start, inner.start + 2), "its receiver starts at this `if`")
            .related(Span::new(whole.start, whole.start + 2), "the chain starts here")
            .contrast(cx.sketch(expr, &fix), cx.sketch(expr, &grouping))
            .proved_by(expr)
            .fixed_by("Parenthesise the whole chain", fix),
    )
}
