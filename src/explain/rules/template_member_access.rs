use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "template-member-access",
    family: Family::Syntax,
    is_default: true,
    summary: "`\"$a.b\"` inserts `a` and then the text `.b`.",
    why: "Without braces, a template takes one name and nothing after it. The whole value is turned into text, and \
        the dot and the member stay as they are written.",
    reports: "`$name` followed by a property or a function call that its type really has, or by an index into an array \
        or a collection. Text such as `\"$file.txt\"` is left alone.",
    fix: "Write `\"${a.b}\"`.",
    example: example!("template-member-access"),
    check: Check::Expression(&[On::Access, On::This], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let name = cx.span(expr);
    if !cx.text_before(name.start).ends_with('$') {
        return None;
    }
    let template = cx.parent().filter(|&parent| matches!(cx[parent].kind, ExprKind::Template(_)))?;
    let narrowed =
        if let Some(&Node::Expr(cast)) = cx.path.last().filter(|&&last| last != template.into()) { cast } else { expr };
    let text = cx.source.slice(Span::new(name.end, cx.span(template).end));
    let (mut rest, mut ty) = (text, cx.ty(narrowed));
    while let Some(step) = member(cx, ty, rest).or_else(|| element(cx, ty, rest)) {
        (rest, ty) = step;
    }
    let suffix = Some(Span::new(name.end, name.end + (text.len() - rest.len()) as u32)).filter(|it| !it.is_empty())?;
    let braced = |end| vec![Edit::insert(name.start, "{"), Edit::insert(end, "}")];
    let suffix_text = cx.source.slice(suffix);
    let is_safe =
        !suffix_text.contains(['$', '\\']) && (!cx.m.needs_null_check(cx.ty(narrowed)) || suffix_text.starts_with('?'));
    Some(
        RULE.finding(suffix, format!("only `{}` is inserted, and `{}` stays as text", cx.text(expr), cx.quote(suffix)))
            .labelled("plain text")
            .related(Span::new(name.start - 1, name.end), format!("the whole `{}`", cx.type_name(narrowed)))
            .contrast(cx.sketch(template, &braced(suffix.end)), cx.sketch(template, &braced(name.end)))
            .proved_by(template)
            .fixed_by("Put the whole expression in braces", is_safe.then(|| braced(suffix.end))),
    )
}

/// If `text` starts with `.name` or `.name(..)` that a `ty` has: the text after that, and its type.
fn member<'t>(cx: &Context, ty: Type, text: &'t str) -> Option<(&'t str, Type)> {
    let m = cx.m;
    let text = text.strip_prefix('?').unwrap_or(text).strip_prefix('.').filter(|_| cx.is_known(ty))?;
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let (name, after_call) = (m.name(&text[..text.len() - rest.len()]), after_brackets(rest, '(', ')'));
    // Text such as "$list.take($count)" describes a call.
    if after_call.is_some_and(|after| rest[..rest.len() - after.len()].contains('$')) {
        return None;
    }
    let ty = m.definitely_not_null(ty);
    let extends = |&it: &CallableId| m[it].receiver.is_some_and(|receiver| cx.accepts(receiver, ty));
    let synthetic = if m.has_java_ancestor(ty) { m.synthetic_properties(ty, name) } else { &[] };
    let found = (m.type_members(ty, name).into_iter().chain(synthetic.iter().copied()))
        .chain(m.visible_callables(cx.file, name).filter(extends))
        .find(|&it| m[it].is_variable() == after_call.is_none())?;
    Some((after_call.unwrap_or(rest), m[found].return_type.get().copied().unwrap_or(Type::ERROR)))
}

fn element<'t>(cx: &Context, ty: Type, text: &'t str) -> Option<(&'t str, Type)> {
    let rest = after_brackets(text, '[', ']').filter(|rest| text.len() - rest.len() > 2)?;
    Some((rest, cx.element_type(ty).filter(|_| cx.is_array(ty) || cx.is_a(ty, "kotlin/collections/List"))?))
}

fn after_brackets(text: &str, open: char, close: char) -> Option<&str> {
    let (inside, rest) = text.strip_prefix(open)?.split_once(close)?;
    (!inside.contains([open, '"', '\n'])).then_some(rest)
}
