use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "leading-operator-newline",
    family: Family::Syntax,
    is_default: true,
    summary: "A line that starts with `+` or `-` is a new statement, not the rest of the line above.",
    why: "A line break ends a statement as soon as the statement is complete. `+` and `-` are also prefix \
        operators, so the next line is valid on its own: its value is computed and thrown away. `.`, `?:`, `&&` \
        and `||` do carry on from the line above.",
    reports: "A statement that starts with a sign, if it is indented under the one before or its number goes unused. A \
        negative result at the end of a block, and builders with their own unary `+`, are left alone.",
    fix: "Put the operator at the end of the line above, or wrap the whole expression in parentheses.",
    example: example!("leading-operator-newline"),
    check: Check::Statements(check),
};

fn check(cx: &Context, statements: &[Statement]) -> Vec<Finding> {
    let (mut findings, mut index) = (Vec::new(), 0);
    while let Some(head) = statements.get(index) {
        let is_last = |offset: usize| index + offset + 2 == statements.len();
        let rest = statements[index + 1..].iter().enumerate();
        let count = rest.take_while(|&(offset, next)| seems_to_continue(cx, head, next, is_last(offset))).count();
        findings.extend(report(cx, &statements[index..=index + count]));
        index += count + 1;
    }
    findings
}

fn seems_to_continue(cx: &Context, head: &Statement, next: &Statement, is_last: bool) -> bool {
    let (text, Some(before), Some(expr)) = (cx.text_from(next.start), head.last, next.last) else { return false };
    if !text.starts_with(['+', '-'])
        || text.starts_with("++")
        || text.starts_with("--")
        || cx.own_indent(next.start).is_none()
    {
        return false;
    }
    let operand = match cx[before].kind {
        ExprKind::Assignment { value, .. } | ExprKind::Return { value, .. } => value,
        _ => before,
    };
    let has_no_value = cx.m.is_unit(cx.ty(operand))
        && cx.sugar(operand) != Sugar::IndexedAssignment
        && cx.sugar(operand) != Sugar::AugmentedAssignment;
    if has_no_value || cx.sugar(before) == Sugar::Destructuring || text_has_semicolon(cx, before) {
        return false;
    }
    let is_number = cx.class(expr).is_some_and(ClassId::is_primitive);
    let is_bare_operand = head.start == cx.span(before).start
        && operand == before
        && cx.call(before).is_none_or(|call| call.form == CallForm::Operator)
        && cx.sugar(before) != Sugar::Increment;
    let is_unreachable = matches!(cx[before].kind, ExprKind::Return { .. });
    cx.is_indented_under(next.start, head.start)
        || is_number && (!is_last || text.starts_with('+') || is_bare_operand || is_unreachable)
}

fn text_has_semicolon(cx: &Context, before: ExprId) -> bool {
    cx.text_from(cx.next_token(cx.after_parentheses(cx.span(before).end))).starts_with(';')
}

/// Reports a statement and the lines that were meant to carry it on.
fn report(cx: &Context, statements: &[Statement]) -> Option<Finding> {
    let [head, first, ..] = statements else { return None };
    let span_of = |it: &Statement| Some(Span::new(it.start, cx.after_parentheses(cx.span(it.last?).end)));
    let (mut fix, mut pieces) = (Vec::new(), vec![cx.quote(span_of(head)?)]);
    for pair in statements.windows(2) {
        let (before, line) = (span_of(&pair[0])?, span_of(&pair[1])?);
        let (sign, rest) = cx.text_from(line.start).split_at(1);
        let spaces = rest.len() - rest.trim_start_matches(' ').len();
        fix.extend([
            Edit::insert(before.end, format!(" {sign}")),
            Edit::delete(line.start, line.start + 1 + spaces as u32),
        ]);
        pieces.push(cx.quote(line));
    }
    let finding = RULE
        .finding(span_of(first)?, format!("`{}` is a statement of its own", pieces[1]))
        .labelled("not part of the line above")
        .related(span_of(head)?, "this statement ends with its line")
        .contrast(format!("`{}`", pieces.join(" ")), format!("`{}`", pieces.join("; ")))
        .fixed_by("Move the operator to the end of the line above", fix);
    Some(statements.iter().fold(finding, |finding, statement| finding.proved_by(statement.node)))
}
