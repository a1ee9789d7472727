use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "return-newline",
    family: Family::Syntax,
    is_default: true,
    summary: "`return` ends at the line break, and the expression under it is a separate statement.",
    why: "The value of a `return` has to start on the same line. In a function that returns `Unit`, a bare \
        `return` is complete, so the compiler accepts it and the next line is not evaluated on the way out.",
    reports: "A bare `return` or `return@label` with a statement indented under it.",
    fix: "Start the expression on the line of the `return`.",
    example: example!("return-newline"),
    check: Check::Statements(check),
};

fn check(cx: &Context, statements: &[Statement]) -> Vec<Finding> {
    statements.windows(2).filter_map(|pair| check_pair(cx, &pair[0], &pair[1])).collect()
}

fn check_pair(cx: &Context, first: &Statement, next: &Statement) -> Option<Finding> {
    let (last, value) = (first.last?, next.last?);
    let before_label = cx.text(last).trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    if !cx.text(last).ends_with("return") && !before_label.ends_with("return@") {
        return None;
    }
    let jump = cx.span(cx.rightmost(last).find(
        |&part| matches!(cx[part].kind, ExprKind::Return { value, .. } if cx.sugar(value) == Sugar::ImplicitUnit),
    )?);
    let line = cx.span(value);
    if !cx.is_indented_under(next.start, jump.start)
        || cx.next_token(jump.end) != line.start
        || cx[value].kind.is_statement()
    {
        return None;
    }
    let (keyword, operand) = (cx.source.slice(jump), cx.quote(line));
    let gap = Span::new(jump.end, line.start);
    let fix = match cx.source.slice(gap).trim() {
        "" => vec![Edit::replace(gap, " ")],
        _ => vec![Edit::insert(jump.end, " ("), Edit::insert(line.end, ")")],
    };
    Some(
        RULE.finding(jump, format!("`{keyword}` leaves without evaluating `{operand}`"))
            .labelled("complete at the end of its line")
            .related(line, "a separate statement")
            .contrast(format!("`{keyword} {operand}`"), format!("`{keyword}; {operand}`"))
            .proved_by(first.node)
            .proved_by(next.node)
            .fixed_by("Start the value on the line of `return`", cx.m.is_unit(cx.ty(value)).then_some(fix)),
    )
}
