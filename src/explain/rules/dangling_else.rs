use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "dangling-else",
    family: Family::Syntax,
    is_default: true,
    summary: "An `else` pairs with the nearest `if`, not with the one that it is lined up under.",
    why: "Indentation means nothing to the parser. When one `if` is the body of another without braces, the inner \
        one is still open when `else` arrives, and takes it.",
    reports: "An `else` that starts a line under an outer `if` but belongs to an inner one.",
    fix: "Put braces around the body of the outer `if`.",
    example: example!("dangling-else"),
    check: Check::Expression(&[On::When], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let outer = cx.as_if(expr).filter(|outer| outer.otherwise.is_none())?;
    let (body, start) = (cx.unbraced(outer.then)?, cx.span(expr).start);
    let (inner, keyword) = cx.rightmost(body).find_map(|part| {
        let inner = cx.as_if(part)?;
        let keyword = else_keyword(cx, &inner, cx.span(inner.otherwise?).start)?;
        let is_on_one_line = cx.line_at(start) == cx.line_at(cx.span(part).start);
        let indent = cx.own_indent(keyword)?;
        let is_lined_up = indent == cx.line_indent(start) || indent.len() as u32 == start - cx.line_at(start).start;
        (is_lined_up && (is_on_one_line || indent.len() < cx.line_indent(cx.span(part).start).len()))
            .then_some((part, keyword))
    })?;
    let open = Edit::insert(cx.after_parentheses(cx.span(outer.condition).end), " {");
    let (fix, grouping) =
        (vec![open.clone(), Edit::insert(keyword, "} ")], [open, Edit::insert(cx.span(expr).end, " }")]);
    let heading = |expr, it: &If| Span::new(cx.span(expr).start, cx.after_parentheses(cx.span(it.condition).end));
    let (taker, loser) = (heading(inner, &cx.as_if(inner)?), heading(expr, &outer));
    Some(
        RULE.finding(Span::new(keyword, keyword + 4), format!("this `else` belongs to `{}`", cx.quote(taker)))
            .labelled(format!("lined up under `{}`", cx.quote(loser)))
            .related(taker, "the nearest `if` takes it")
            .contrast(cx.sketch(expr, &fix), cx.sketch(expr, &grouping))
            .proved_by(expr)
            .fixed_by("Put braces around the outer body", fix),
    )
}

/// A semicolon may stand before it.
fn else_keyword(cx: &Context, inner: &If, branch: u32) -> Option<u32> {
    let end = cx.last_token_end(cx.span(inner.then).end, branch);
    cx.text_before(end).strip_suffix("else").map(|before| before.len() as u32)
}
