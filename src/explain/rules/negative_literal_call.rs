use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "negative-literal-call",
    family: Family::Syntax,
    is_default: true,
    summary: "`-7.f()` calls `f` on 7 and negates the result.",
    why: "The minus sign is a prefix operator and no part of the literal. Calls and property accesses bind tighter \
        than any prefix.",
    reports: "A minus before a number with a call or a property after it. Conversions and units, such as `-1.toLong()` \
        and `-5.seconds`, come out the same either way and are left alone.",
    fix: "Write `(-7).f()`.",
    example: example!("negative-literal-call"),
    check: Check::Expression(&[On::Call], check),
};

/// Beside the conversions: functions for which `f(-x)` is `-f(x)`.
const SYMMETRIC: [&str; 9] = ["times", "div", "rem", "sign", "unaryMinus", "unaryPlus", "dp", "sp", "px"];

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let call =
        cx.call(expr).filter(|call| call.callee.name == Name::UNARY_MINUS && cx.sugar(expr) == Sugar::Operator)?;
    let (whole, operand) = (cx.span(expr), cx.written(call.callee.receiver?));
    let literal =
        cx.leftmost(operand).last().filter(|&first| cx.number(first).is_some() && cx.span(operand).end == whole.end)?;
    let changes_result = |step: ExprId| {
        let step = if let ExprKind::SafeCall { selector, .. } = cx[step].kind { selector } else { step };
        let is_conversion = cx.name(step).strip_prefix("to").is_some_and(|rest| rest.starts_with(char::is_uppercase));
        let is_unit =
            cx.class(step).is_none_or(|class| !class.is_primitive()) && cx.flat_arguments(step).next().is_none();
        cx.resolved(step).is_some() && !is_conversion && !is_unit && !SYMMETRIC.contains(&cx.name(step))
    };
    let step = cx.leftmost(operand).filter(|&step| changes_result(step)).last()?;
    let (number, name) = (cx.text(literal), cx.quote(Span::new(cx.span(literal).end, cx.span(step).end)));
    let fix = Edit::parenthesize(whole.start, cx.span(literal).end);
    let grouping = Edit::parenthesize(cx.span(operand).start, whole.end);
    Some(
        RULE.finding(whole, format!("`{name}` applies to {number}, not to -{number}"))
            .labelled("the minus comes last")
            .contrast(cx.sketch(expr, &fix), cx.sketch(expr, &grouping))
            .proved_by(expr)
            .fixed_by("Parenthesise the negative number", fix),
    )
}
