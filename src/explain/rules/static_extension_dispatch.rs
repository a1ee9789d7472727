use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "static-extension-dispatch",
    family: Family::Polymorphism,
    is_default: true,
    summary: "An extension is chosen by the declared type of its receiver, not by the class of the object.",
    why: "An extension is a static function whose first argument is the receiver. The compiler picks one from the \
        types that it knows, and nothing is looked up at run time, so an extension for a subclass overrides \
        nothing.",
    reports: "A use of an extension of the module that has a twin for a subclass, unless the receiver is known not to \
        be of that subclass or the extension itself hands over to its twin.",
    fix: "Make it an open member, or branch on the type with `when`.",
    example: example!("static-extension-dispatch"),
    check: Check::Expression(&[On::Call, On::Access], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let (m, call) = (cx.m, cx.resolved(expr)?);
    let (receiver, chosen) = (call.resolution.extension_receiver?, m.original(call.resolution.callable));
    let twins =
        Some(cx.project.extensions(call.symbol.name)).filter(|twins| twins.len() > 1 && twins.contains(&chosen))?;
    let declared = m.class_of(*m.class_bounds(cx.ty(receiver)).first()?)?;
    if matches!(cx[cx.written(receiver)].kind, ExprKind::TypeOperation { .. })
        || twins.iter().any(|&twin| cx.is_inside(twin))
        || is_dispatched(cx, receiver)
    {
        return None;
    }
    let (twin, subclass) = twins.iter().find_map(|&twin| {
        let subclass = m.class_of(m[twin].receiver?).filter(|&it| it != declared && m.inherits(it, declared))?;
        let is_alike = m[twin].markers.deprecation.is_none()
            && m[twin].is_variable() == call.symbol.is_variable()
            && m[twin].parameters.iter().map(|it| m.class_of(it.ty)).eq(call
                .symbol
                .parameters
                .iter()
                .map(|it| m.class_of(it.ty)));
        (is_alike
            && cx.is_in_scope(twin)
            && may_be(cx, receiver, subclass)
            && !hands_over(cx, chosen, twin)
            && !have_one_body(cx, chosen, twin))
        .then_some((twin, subclass))
    })?;
    let (name, [declared, subclass]) = (cx.name(expr), [declared, subclass].map(|class| m.readable_class(class)));
    let chosen_name = format!("{}.{name}", m.readable(call.symbol.receiver?));
    Some(
        RULE.finding(call.access.name_span, format!("this is `{chosen_name}`, even if the object is a `{subclass}`"))
            .labelled(format!("chosen for the declared type `{declared}`"))
            .related(cx.name_span_of(twin), "not an override")
            .contrast(
                format!("`{}` for a `{subclass}`", m.readable_signature(twin)),
                format!("always `{}`", m.readable_signature(chosen)),
            )
            .proved_by(expr)
            .fixed_by("Let the variable keep the type of its value", drop_declared_type(cx, receiver, twin)),
    )
}

/// False if every value that arrives here is known to be of another class. An interface or a library class takes
/// evidence, since overloads for those are mostly refinements.
fn may_be(cx: &Context, receiver: ExprId, subclass: ClassId) -> bool {
    let is_own_class =
        cx.m.class(subclass).is_some_and(|class| class.source.is_some() && class.kind != ClassKind::Interface);
    cx.origins(receiver).iter().any(|&origin| {
        let is_exact = cx.resolved(origin).is_some_and(|it| it.symbol.kind == CallableKind::Constructor);
        let is_instance = |value| cx.class(value).is_some_and(|class| cx.m.inherits(class, subclass));
        let may_hold_one =
            is_own_class || cx.class(receiver).is_some_and(|class| class == ClassId::ANY || class == ClassId::NUMBER);
        is_instance(origin)
            || !is_exact && may_hold_one && cx.class(origin).is_none_or(|class| cx.m.inherits(subclass, class))
    })
}

/// `this` in a member that a subclass can override, and so call its own extension.
fn is_dispatched(cx: &Context, receiver: ExprId) -> bool {
    let is_overridable =
        |member| cx.tree.symbol(member).is_some_and(|it| cx.m[it].status().modality != Modality::Final);
    matches!(cx[receiver].kind, ExprKind::This { target: Some(Receiver::Class(_)), .. })
        && cx.ancestors().any(|node| matches!(node, Node::Declaration(member) if is_overridable(member)))
}

fn have_one_body(cx: &Context, chosen: CallableId, twin: CallableId) -> bool {
    let body =
        |callable| cx.project.body_of(callable).filter(|(file, _)| *file == cx.file).map(|(_, body)| cx.text(body));
    body(chosen).is_some_and(|text| Some(text) == body(twin))
}

fn hands_over(cx: &Context, chosen: CallableId, twin: CallableId) -> bool {
    cx.project.find_use(chosen, &mut Default::default(), |it| it == chosen, |used| used.callable == twin).is_some()
}

fn drop_declared_type(cx: &Context, receiver: ExprId, twin: CallableId) -> Option<Vec<Edit>> {
    let variable = &cx[cx.variable(cx.place(receiver)?)?];
    let is_constant = variable.kind == VariableKind::Local && !variable.header.status.is(Modifiers::MUTABLE);
    let is_written = !matches!(cx[variable.ty].kind, TypeRefKind::Implicit);
    (is_constant && is_written && cx.accepts(cx.m[twin].receiver?, cx.ty(variable.initializer?)))
        .then(|| vec![Edit::delete(variable.header.name_span.end, cx[variable.ty].span.end)])
}
