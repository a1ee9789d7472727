use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "plus-assign-copies",
    family: Family::Desugaring,
    is_default: true,
    summary: "`+=` on a `var` of a read-only type makes a new collection, which other references do not see.",
    why: "`a += b` is `a.plusAssign(b)` if there is such a function, and `a = a + b` if not. `List`, `Set`, `Map` \
        and arrays have only `plus`, so the variable is bound to a copy, even when the object behind it is \
        mutable.",
    reports: "`+=` or `-=` that copies a collection which another variable of the file also holds and still uses. A \
        variable that is the only reference is left alone.",
    fix: "Declare a `val` of a mutable type, or write `x = x + y` to show the copy.",
    example: example!("plus-assign-copies"),
    check: Check::Expression(&[On::Assignment], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let (ExprKind::Assignment { target, value }, Sugar::AugmentedAssignment) = (cx[expr].kind, cx.sugar(expr)) else {
        return None;
    };
    let call = cx.resolved(value).filter(|call| call.symbol.package == Name::KOTLIN_COLLECTIONS)?;
    let (place, span) = (cx.place(target)?, cx.span(expr));
    let (other, link) = other_reference(cx, place, span)?;
    let (name, operand, operator) = (cx.quoted(target), cx.quoted(*call.arguments.first()?), cx.name(value));
    Some(
        RULE.finding(span, format!("this changes a copy, so `{other}` does not see it"))
            .labelled(format!("binds `{name}` to a new `{}`", cx.type_name(value)))
            .related(cx.span(link), format!("from here, `{name}` and `{other}` are one object"))
            .contrast(
                format!("`{name}.{operator}Assign({operand})`, in place"),
                format!("`{name} = {name}.{operator}({operand})`"),
            )
            .proved_by(expr)
            .fixed_by(format!("Make `{name}` a `val` of a mutable type"), make_mutable(cx, place)),
    )
}

/// The name of another variable that holds the same object, and the read that shared it.
fn other_reference<'a>(cx: &Context<'a>, place: Place, update: Span) -> Option<(&'a str, ExprId)> {
    let is_parameter = |place| cx.variable(place).is_some_and(|it| cx[it].kind == VariableKind::Parameter);
    let is_watched = |other: Place| other != place && cx.is_used_after(other, update.end);
    let is_watched_source = |&read: &ExprId| {
        cx.place(read)
            .is_some_and(|other| is_watched(other) || other != place && is_mutable(cx, read) && !is_parameter(other))
    };
    let through_parameter = |&read: &ExprId| {
        let arguments = cx.place(read).filter(|&it| is_parameter(it)).map_or(&[][..], |it| cx.values_of(it));
        let is_shared = |argument: &ExprId| {
            cx.place(*argument).is_some_and(|it| {
                it != place
                    && cx.is_used_after(it, cx.span(*argument).end)
                    && (is_mutable(cx, *argument) || matches!(place, Place::Property(_)))
            })
        };
        arguments.iter().copied().find(is_shared).or(Some(read).filter(is_watched_source))
    };
    let source = cx.values_of(place).iter().find_map(through_parameter).map(|read| (cx.text(read), read));
    source.or_else(|| {
        cx.copies_of(place).iter().find_map(|&(other, read)| {
            let variable = &cx[cx.variable(other)?];
            let is_earlier = cx.span(read).end <= update.start;
            let is_seen = if is_earlier {
                is_watched(other)
            } else {
                matches!(place, Place::Property(_)) && cx.is_used_after(other, cx.span(read).end)
            };
            let is_named = variable.kind != VariableKind::Parameter && variable.header.origin.sugar == Sugar::None;
            let is_stored = cx.copies_of(other).iter().any(|(it, _)| matches!(it, Place::Property(_)))
                && is_earlier
                && is_parameter(other);
            (is_named && is_seen || is_stored).then(|| (cx.m.text(variable.header.name), read))
        })
    })
}

fn is_mutable(cx: &Context, value: ExprId) -> bool {
    ["kotlin/collections/MutableCollection", "kotlin/collections/MutableMap"]
        .iter()
        .any(|class| cx.is_a(cx.ty(value), class))
}

/// Only for a local variable with a written type, which starts as a mutable collection and is never replaced.
fn make_mutable(cx: &Context, place: Place) -> Option<Vec<Edit>> {
    let variable = cx.variable(place).map(|it| &cx[it]).filter(|it| it.kind == VariableKind::Local)?;
    let (initializer, ty) = (variable.initializer?, cx[variable.ty].span);
    let keyword = cx.text_before(variable.header.name_span.start).trim_end().strip_suffix("var")?.len() as u32;
    let is_read_only =
        ["List<", "Set<", "Map<", "Collection<"].iter().any(|name| cx.source.slice(ty).starts_with(name));
    let is_kept =
        cx.values_of(place).iter().all(|&value| value == initializer || cx.sugar(value) == Sugar::AugmentedAssignment);
    let has_same_elements = cx.element_type(cx.ty(initializer)) == cx.element_type(cx[variable.ty].ty);
    (is_read_only && is_kept && has_same_elements && is_mutable(cx, initializer))
        .then(|| vec![Edit::replace(Span::new(keyword, keyword + 3), "val"), Edit::insert(ty.start, "Mutable")])
}
