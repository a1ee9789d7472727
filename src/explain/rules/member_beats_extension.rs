use super::prelude::*;
use crate::explain::suppress::suppresses;

pub(super) static RULE: Rule = Rule {
    name: "member-beats-extension",
    family: Family::Resolution,
    is_default: true,
    summary: "A member always wins over an extension of the same name.",
    why: "Resolution looks at the members of the receiver first, and stops as soon as one of them accepts the \
        arguments. Extensions are never compared with it, even if one fits better or is declared closer.",
    reports: "A call or a property that resolves to a member, while an extension of the module for the same type would \
        also accept it. An extension for a supertype without that member, or for a nullable type, is left alone.",
    fix: "Rename the extension.",
    example: example!("member-beats-extension"),
    check: Check::Expression(&[On::Call, On::Access], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let (m, call) = (cx.m, cx.resolved(expr).filter(|call| call.symbol.receiver.is_none())?);
    let receiver = cx.ty(call.resolution.dispatch_receiver?);
    let member = call.resolution.callable;
    let extension = cx.project.extensions(call.symbol.name).iter().copied().find(|&extension| {
        let has_member =
            |ty: Type| m.type_members(ty, call.symbol.name).iter().any(|&it| cx.project.implements(member, it));
        m[extension].receiver.is_some_and(|ty| cx.accepts(ty, receiver) && !m.is_marked_nullable(ty) && has_member(ty))
            && m[extension].is_variable() == call.symbol.is_variable()
            && takes_arguments(cx, &m[extension], expr)
            && cx.is_in_scope(extension)
            && !cx.is_inside(extension)
            && !is_deliberate(cx, extension)
    })?;
    let (name, class) = (cx.name(expr), m.readable_class(call.symbol.owner?));
    Some(
        RULE.finding(call.access.name_span, format!("this is the member `{class}.{name}`, not the extension"))
            .labelled("resolves to the member")
            .related(cx.name_span_of(member), "the member, which is tried first")
            .related(cx.name_span_of(extension), "never considered")
            .contrast(
                format!("the extension `{}`", m.readable_signature(extension)),
                format!("`{}` in `{class}`", m.readable_signature(member)),
            )
            .proved_by(expr),
    )
}

fn takes_arguments(cx: &Context, extension: &Callable, call: ExprId) -> bool {
    let mut parameters = extension.parameters.iter().peekable();
    let all_fit = cx.flat_arguments(call).all(|argument| {
        let parameter = parameters.next_if(|it| it.vararg.is_none()).or_else(|| parameters.peek().copied());
        parameter.is_some_and(|it| cx.accepts(it.vararg.unwrap_or(it.ty), cx.ty(argument)))
    });
    // With no argument at all, nothing shows that an overload for other types was meant.
    let is_meant = extension.parameters.is_empty()
        || cx.flat_arguments(call).next().is_some()
        || cx.resolved(call).is_some_and(|member| member.symbol.parameters.is_empty());
    all_fit && is_meant && parameters.all(|parameter| parameter.has_default || parameter.vararg.is_some())
}

/// Multiplatform code declares extensions that stand in for members on other platforms.
fn is_deliberate(cx: &Context, extension: CallableId) -> bool {
    let is_suppressed = cx.project.declared(extension).is_some_and(|Declared { file, declaration }| {
        let tree = cx.project.tree(file);
        let annotations = tree.header(declaration).map_or(List::EMPTY, |header| header.annotations);
        [RULE.name, "EXTENSION_SHADOWED_BY_MEMBER"].iter().any(|name| suppresses(cx.m, tree, annotations, name))
    });
    is_suppressed
        || cx.m[extension].is(Modifiers::EXPECT | Modifiers::ACTUAL)
        || cx.m[extension].markers.deprecation.is_some()
}
