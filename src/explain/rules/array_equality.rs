use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "array-equality",
    family: Family::Polymorphism,
    is_default: true,
    summary: "`==` on arrays compares identity, not content.",
    why: "Arrays keep the `equals` of `Any`, unlike lists. The same holds wherever `equals` is called for you: in \
        the generated `equals` of a data class, and in `contains` and `indexOf`.",
    reports: "`==`, `!=` or `equals` between arrays or between data classes that hold one and have no `equals` of \
        their own, and a search for an array in a collection.",
    fix: "Use `contentEquals`, or a `List`.",
    example: example!("array-equality"),
    check: Check::Expression(&[On::Equality, On::Call], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let (left, right) = match cx[expr].kind {
        ExprKind::Equality { operator: EqualityOperator::Equal | EqualityOperator::NotEqual, left, right } => {
            (left, right)
        }
        ExprKind::Call(call) if call.callee.name == Name::EQUALS => {
            (call.callee.receiver?, *cx[call.arguments].first()?)
        }
        ExprKind::Call(_) if matches!(cx.name(expr), "contains" | "indexOf") => return search(cx, expr),
        _ => return None,
    };
    let class = cx.class(left).filter(|&class| cx.class(right) == Some(class) && !class.is_primitive())?;
    if let Some(element) = cx.m.array_element_type(cx.ty(left)) {
        let (a, b) = (cx.quoted(left), cx.quoted(right));
        let method = if cx.is_array(element) { "contentDeepEquals" } else { "contentEquals" };
        return Some(
            RULE.finding(cx.span(expr), "arrays are compared by identity, not by content")
                .labelled(format!("equal only if both are the very same `{}`", cx.type_name(left)))
                .contrast(format!("`{a}.{method}({b})`"), format!("`{a} === {b}`"))
                .proved_by(expr)
                .fixed_by("Compare the contents", compare_contents(cx, expr, method)),
        );
    }
    let property = array_property(cx, class)?;
    let (a, b, name) = (cx.quoted(left), cx.quoted(right), cx.m.text(cx.m[property].name));
    Some(
        RULE.finding(
            cx.span(expr),
            format!("`{}` compares its array `{name}` by identity", cx.m.readable_class(class)),
        )
        .labelled(format!("equal only if both hold the very same `{name}`"))
        .related(cx.name_span_of(property), "an array in a data class")
        .contrast(format!("`{a}.{name}.contentEquals({b}.{name})`"), format!("`{a}.{name} === {b}.{name}`"))
        .proved_by(expr),
    )
}

fn compare_contents(cx: &Context, expr: ExprId, method: &str) -> Option<Vec<Edit>> {
    if let Some(call) = cx.call(expr) {
        return Some(vec![Edit::replace(call.callee.name_span, method)]);
    }
    let comparison = cx.binary(expr)?;
    let negation = (cx.operator(&comparison) == "!=").then(|| Edit::insert(cx.span(expr).start, "!"));
    Some(negation.into_iter().chain(cx.as_method_call(&comparison, method)).collect())
}

/// An array that the generated `equals` of a data class compares.
fn array_property(cx: &Context, class: ClassId) -> Option<CallableId> {
    let m = cx.m;
    m.class(class).filter(|it| {
        it.status.is(Modifiers::DATA) && it.source.is_some() && m.declared_members(class, Name::EQUALS).is_empty()
    })?;
    let array = m[*m.constructors(class).first()?].parameters.iter().find(|parameter| cx.is_array(parameter.ty))?;
    m.declared_members(class, array.name).iter().copied().find(|&member| m[member].is_variable())
}

fn search(cx: &Context, expr: ExprId) -> Option<Finding> {
    let call = cx.resolved(expr)?;
    let (collection, &[array]) = (call.receiver()?, call.arguments) else { return None };
    cx.element_type(cx.ty(collection)).filter(|&element| cx.is_array(element) && cx.is_array(cx.ty(array)))?;
    let (all, one) = (cx.quoted(collection), cx.quoted(array));
    Some(
        RULE.finding(cx.span(expr), format!("`{one}` is looked for by identity, not by content"))
            .labelled("finds only this very array")
            .contrast(
                format!("a search of `{all}` for `it.contentEquals({one})`"),
                format!("a search for `it === {one}`"),
            )
            .proved_by(expr),
    )
}
