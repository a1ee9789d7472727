use super::prelude::*;
use crate::explain::suppress::suppresses;

pub(super) static RULE: Rule = Rule {
    name: "erased-cast",
    family: Family::Polymorphism,
    is_default: false,
    summary: "A cast checks the class only, never its type arguments.",
    why: "Type arguments are erased: at run time a `List<String>` is just a `List`, and a type parameter is just \
        its bound. So `as?` gives a value where null was expected, and the `ClassCastException` comes later, \
        wherever an element is used.",
    reports: "`as` or `as?` to a type parameter that is not reified, or to a type with arguments that do not follow \
        from the operand. `@Suppress(\"UNCHECKED_CAST\")` silences it for `as`, but not for `as?`, which \
        promises a check.",
    fix: "Cast to a star projection and check the elements, or use a reified type parameter.",
    example: example!("erased-cast"),
    check: Check::Expression(&[On::TypeOperation], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let ExprKind::TypeOperation { operator: operator @ (TypeOperator::As | TypeOperator::SafeAs), operand, ty } =
        cx[expr].kind
    else {
        return None;
    };
    let m = cx.m;
    let (from, to) = (m.definitely_not_null(cx.ty(operand)), m.marked_nullable(cx[ty].ty, false));
    if !cx.is_known(from)
        || !cx.is_known(to)
        || m.is_subtype(from, to)
        || operator == TypeOperator::As && is_acknowledged(cx, expr)
    {
        return None;
    }
    let checked = match m.head(to) {
        TypeKind::Parameter(parameter) if !m[parameter].is_reified => m[parameter].bounds()[0],
        TypeKind::Class(class) if class != ClassId::ARRAY && has_unchecked_arguments(cx, from, to, class) => {
            m.star_type(class)
        }
        _ => return None,
    };
    let (value, [to, checked]) = (cx.quoted(operand), [to, checked].map(|ty| m.readable(ty)));
    let keyword = cx.next_token(cx.after_parentheses(cx.span(operand).end));
    Some(
        RULE.finding(
            Span::new(keyword, cx.span(expr).end),
            format!("this cast to `{to}` succeeds for any `{checked}`"),
        )
        .labelled(format!("only `{checked}` is checked"))
        .contrast(
            format!("a check that `{value}` is a `{to}`"),
            format!("a check that `{value}` is a `{checked}`; the rest is taken on trust"),
        )
        .proved_by(expr)
        .shown_boxed([expr]),
    )
}

/// The arguments of `List<T>` follow from a `Collection<T>`, and those of `List<Any?>` from anything.
fn has_unchecked_arguments(cx: &Context, from: Type, to: Type, class: ClassId) -> bool {
    let m = cx.m;
    let known_as = m.class_bounds(from).iter().filter_map(|&bound| m.class_of(bound)).find_map(|known| {
        m.supertype_as(m.own_type(class), known)
            .filter(|_| m.supertype_as(to, known).is_some_and(|it| m.is_subtype(from, it)))
    });
    let follows = |parameter: TypeParameterId| {
        known_as.is_some_and(|it| {
            m.any_part(it, Contents::PARAMETER, &mut |part| m[part].kind == TypeKind::Parameter(parameter))
        })
    };
    let own = m.class(class).map_or(0, |class| class.own_type_parameters);
    let mut arguments = m.type_parameters_of(class).iter().zip(m.arguments(to)).take(own);
    !m.is_subtype(m.star_type(class), to)
        && arguments.any(|(&parameter, argument)| !argument.is_star() && !follows(parameter))
}

fn is_acknowledged(cx: &Context, cast: ExprId) -> bool {
    let annotations = cx.path.iter().copied().chain([cast.into()]).filter_map(|node| match node {
        Node::Expr(expr) => cx.tree.expression_annotations.get(&expr).copied(),
        Node::Declaration(declaration) => cx.tree.header(declaration).map(|header| header.annotations),
    });
    annotations.chain([cx.tree.annotations]).any(|annotations| suppresses(cx.m, cx.tree, annotations, "UNCHECKED_CAST"))
}
