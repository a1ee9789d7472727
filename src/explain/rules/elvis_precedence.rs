use super::else_swallows_operator::starts_neutral;
use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "elvis-precedence",
    family: Family::Syntax,
    is_default: true,
    summary: "`a ?: b + c` adds `c` only when `a` is null.",
    why: "`?:` binds more loosely than arithmetic, ranges and infix calls. The whole of `b + c` is the default, so \
        the operation is skipped whenever `a` has a value. In the same way, `\"text\" + a ?: b` tests the sum, \
        which is never null.",
    reports: "An operation without parentheses on either side of `?:`, where one of its operands could have been meant \
        alone. Defaults such as `60 * 1000`, `size - 1` and `\"no \" + name` are left alone.",
    fix: "Write `(a ?: b) + c`, or `a ?: (b + c)` if that is what is meant.",
    example: example!("elvis-precedence"),
    check: Check::Expression(&[On::Elvis], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let elvis = cx.binary(expr)?;
    operation_in_default(cx, &elvis).or_else(|| operation_before(cx, &elvis))
}

fn operation_in_default(cx: &Context, elvis: &Binary) -> Option<Finding> {
    let default = cx.bare_right(elvis)?;
    let first = cx.chain(default).last()?;
    if !starts_neutral(cx, &first) && is_whole_default(cx, elvis, &default, &first) {
        return None;
    }
    let whole = cx.span(elvis.expr);
    let (tail, value) = (Span::new(first.operator.start, whole.end), cx.quote(elvis.left_span));
    let fix = Edit::parenthesize(whole.start, first.left_span.end);
    let grouping = Edit::parenthesize(elvis.right_span.start, whole.end);
    Some(
        RULE.finding(
            Span::new(elvis.operator.start, whole.end),
            format!("`{}` happens only when `{value}` is null", cx.quote(tail)),
        )
        .labelled("all of this is the default")
        .contrast(cx.sketch(elvis.expr, &fix), cx.sketch(elvis.expr, &grouping))
        .proved_by(elvis.expr)
        .fixed_by("Supply the default first", fix),
    )
}

/// Whether the operation reads as one value, so that its first operand was not meant as the default.
fn is_whole_default(cx: &Context, elvis: &Binary, default: &Binary, first: &Binary) -> bool {
    let m = cx.m;
    let (value, operand) = (m.definitely_not_null(cx.ty(elvis.left)), cx.ty(first.left));
    if !cx.is_known(value) || !cx.is_known(operand) {
        return true;
    }
    let is_numeric = |ty| m.is_subtype(ty, Type::NUMBER);
    let fits = m.is_subtype(operand, value)
        || m.is_subtype(value, operand)
        || is_numeric(value) && cx.number(first.left).is_some();
    let is_constant = cx.chain(*default).all(|step| cx.number(step.right).is_some())
        && cx.number(first.left).is_some_and(|it| it != 0.0);
    let is_prefix = matches!(cx.literal(first.left), Some(Literal::String(text)) if m.text(text).ends_with(|c: char| " :=/_-#".contains(c)) && m.text(text).len() > 1);
    let is_last_index = matches!(cx.name(first.left), "size" | "length") && cx.operator(first) == "-";
    !fits
        || is_constant && first.precedence != Precedence::Additive
        || is_prefix
        || is_last_index
        || first.left_span != cx.span(first.left)
}

fn operation_before(cx: &Context, elvis: &Binary) -> Option<Finding> {
    let operation = cx.bare_left(elvis).filter(|operation| operation.precedence > Precedence::Elvis)?;
    let result = cx.ty(operation.expr);
    if !cx.m.is_marked_nullable(cx.ty(operation.right)) || !cx.is_known(result) || cx.m.can_be_null(result) {
        return None;
    }
    let whole = cx.span(elvis.expr);
    let (tail, value) = (Span::new(elvis.operator.start, whole.end), cx.quoted(operation.right));
    let fix = Edit::parenthesize(operation.right_span.start, whole.end);
    let grouping = Edit::parenthesize(whole.start, elvis.left_span.end);
    Some(
        RULE.finding(
            tail,
            format!("`{}` tests the result of `{}`, not `{value}`", cx.quote(tail), cx.operator(&operation)),
        )
        .labelled("never used")
        .related(elvis.left_span, format!("a `{}`, even when `{value}` is null", cx.m.readable(result)))
        .contrast(cx.sketch(elvis.expr, &fix), cx.sketch(elvis.expr, &grouping))
        .proved_by(elvis.expr)
        .fixed_by("Supply the default first", fix),
    )
}
