use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "delegation-bypasses-override",
    family: Family::Desugaring,
    is_default: true,
    summary: "Members forwarded with `by` do not see the overrides of the delegating class.",
    why: "`class C : I by d` makes a member for each one of `I` that simply calls it on `d`. From there on `this` \
        is the delegate, which knows nothing of `C` and calls its own versions.",
    reports: "An override that a forwarded member uses, in the interface or in a class of the module that may be the \
        delegate. Also `add` or `put` overridden on a collection without `addAll` or `putAll`.",
    fix: "Override the dependent members too, or inherit instead of delegating.",
    example: example!("delegation-bypasses-override"),
    check: Check::Members(check),
};

/// Library members that are expected to go through another.
const BULK_FORMS: [(&str, &str); 2] = [("add", "addAll"), ("put", "putAll")];

fn check(cx: &Context, owner: Option<ClassId>, members: &[Declaration]) -> Vec<Finding> {
    let fields = members.iter().filter_map(|&member| match member {
        Declaration::Variable(field) if cx[field].kind == VariableKind::DelegateField => Some(field),
        _ => None,
    });
    fields.flat_map(|field| members.iter().filter_map(move |&member| check_member(cx, owner?, field, member))).collect()
}

fn check_member(cx: &Context, class: ClassId, field: VariableId, member: Declaration) -> Option<Finding> {
    let (m, header) = (cx.m, cx.tree.header(member).filter(|header| header.status.is(Modifiers::OVERRIDE))?);
    let (own, interface, delegate) =
        (cx.tree.symbol(member)?, m.class_of(cx[cx[field].ty].ty)?, cx[field].initializer?);
    let mut forwarded: Vec<CallableId> = (m
        .member_names(interface)
        .iter()
        .flat_map(|&name| m.class_members(class, name)))
    .filter_map(|&it| if let Provenance::Delegated(base) = m[it].provenance { Some(m.original(base)) } else { None })
    .collect();
    forwarded.sort_by_key(|&base| m.text(m[base].name));
    let is_overridden = |used: Use| m.overridden(own).iter().any(|&base| cx.project.implements(used.callable, base));
    let delegates = possible_delegates(cx, class, delegate);
    let (base, used) = forwarded.iter().find_map(|&base| {
        let is_bulk_form =
            cx.is_standard(&m[base]) && BULK_FORMS.contains(&(m.text(header.name), m.text(m[base].name)));
        let mut bodies = delegates.iter().filter_map(|&it| cx.project.override_in(it, base)).chain([base]);
        let used = bodies.find_map(|body| {
            cx.project.find_use(body, &mut Default::default(), |it| m[it].owner.is_some(), is_overridden)
        });
        (is_bulk_form || used.is_some()).then_some((base, used.filter(|used| used.file == cx.file)))
    })?;
    let (name, caller, target) = (m.text(header.name), m.text(m[base].name), cx.quoted(delegate));
    let finding = RULE
        .finding(header.name_span, format!("`{caller}` is forwarded to `{target}`, and never uses this `{name}`"))
        .labelled(format!("not seen by `{caller}`"))
        .related(cx[field].header.origin.span, format!("forwards `{caller}`"))
        .related(used.map(|used| cx.span(used.expr)), format!("here `this` is `{target}`"))
        .contrast(
            format!("`{caller}` uses `{}.{name}`", m.readable_class(class)),
            format!("`{caller}` is `{target}.{caller}`, which knows only `{target}.{name}`"),
        )
        .proved_by(Declaration::Variable(field))
        .fixed_by(format!("Override `{caller}` too"), inherit_default(cx, base, interface, header));
    Some(used.iter().fold(finding, |finding, used| finding.proved_by(used.expr)))
}

/// The classes of the module whose code may run as the delegate.
fn possible_delegates(cx: &Context, class: ClassId, delegate: ExprId) -> Vec<ClassId> {
    let Some(declared) = cx.class(delegate) else { return Vec::new() };
    let is_library = cx.m.class(declared).is_none_or(|it| it.source.is_none());
    let subclasses = if is_library { &[] } else { cx.project.subclasses(declared) };
    let ancestors = cx.m.ancestors(declared).iter().map(|ancestor| ancestor.0);
    ancestors.chain(subclasses.iter().copied()).filter(|&other| !cx.m.inherits(other, class)).collect()
}

/// Adds an override that runs the interface's own body on this object, where that is simple to write.
fn inherit_default(cx: &Context, base: CallableId, interface: ClassId, after: &Header) -> Option<Vec<Edit>> {
    let (m, symbol) = (cx.m, &cx.m[base]);
    let is_plain = symbol.type_parameters.is_empty()
        && m.type_parameters_of(interface).is_empty()
        && symbol.receiver.is_none()
        && !symbol.is(Modifiers::SUSPEND | Modifiers::MUTABLE)
        && symbol.parameters.iter().all(|it| !it.has_default && it.vararg.is_none());
    cx.project.body_of(base).filter(|&(file, _)| file == cx.file && is_plain)?;
    let names: Vec<&str> = symbol.parameters.iter().map(|parameter| m.text(parameter.name)).collect();
    let (getter, arguments) =
        if symbol.is_variable() { (" get()", String::new()) } else { ("", format!("({})", names.join(", "))) };
    let (indent, signature) = (cx.own_indent(after.origin.span.start)?, m.readable_signature(base));
    let line = format!(
        "override {signature}{getter} = super<{}>.{}{arguments}",
        m.readable_class(interface),
        m.text(symbol.name)
    );
    Some(vec![Edit::insert(after.origin.span.end, format!("{}{indent}{line}", cx.newline()))])
}
