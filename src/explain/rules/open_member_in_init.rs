use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "open-member-in-init",
    family: Family::Polymorphism,
    is_default: true,
    summary: "An open member used during construction runs before the subclass has set its fields.",
    why: "The base class is initialised first, but the object already has its final class, so the call goes to the \
        override. The fields of the subclass still hold 0, false or null, even those whose type is not nullable.",
    reports: "An initialiser or a constructor that reaches an open member, when a subclass in the module overrides \
        that member with stored state. Overrides that read no field of their own are left alone.",
    fix: "Pass the value to the constructor of the base class, or compute it lazily.",
    example: example!("open-member-in-init"),
    check: Check::Members(check),
};

fn check(cx: &Context, owner: Option<ClassId>, members: &[Declaration]) -> Vec<Finding> {
    let Some(class) = owner.filter(|&class| !cx.project.subclasses(class).is_empty()) else { return Vec::new() };
    let mut uses = Vec::new();
    for &member in members {
        let constructor_body = match member {
            Declaration::Function(it) if cx[it].kind == FunctionKind::SecondaryConstructor => cx[it].body,
            _ => None,
        };
        if let Some(code) = initializer_code(cx.tree, member).or(constructor_body) {
            cx.project.direct_uses(cx.file, code, &mut uses);
        }
    }
    uses.into_iter().filter_map(|used| check_use(cx, class, used)).collect()
}

fn check_use(cx: &Context, class: ClassId, used: Use) -> Option<Finding> {
    let m = cx.m;
    let is_member = |it: CallableId| m[it].owner.is_some_and(|owner| m.inherits(class, owner));
    let too_early =
        |member: CallableId| Some(member).filter(|&it| is_member(it)).and_then(|it| unset_state(cx, class, it));
    let (replacement, field) = too_early(used.callable).or_else(|| {
        too_early(
            cx.project
                .find_use(used.callable, &mut Default::default(), is_member, |it| too_early(it.callable).is_some())?
                .callable,
        )
    })?;
    let (name, subclass) = (m.text(m[field].name), m.readable_class(m[field].owner?));
    let blank = blank_value(cx, field);
    let finding = RULE
        .finding(
            cx.span(used.expr),
            format!("`{}` is used before `{subclass}` has set its `{name}`", cx.quoted(used.expr)),
        )
        .labelled(format!("reaches `{subclass}.{}` while `{name}` is still {blank}", m.text(m[replacement].name)))
        .related(cx.name_span_of(field), format!("set only after `{}` is initialised", m.readable_class(class)))
        .contrast(
            format!("`{name}` has the value that `{subclass}` gives it"),
            format!("first `{}`, which sees {blank}; then the initialisers of `{subclass}`", m.readable_class(class)),
        )
        .proved_by(used.expr);
    Some(cx.declared_here(field).into_iter().fold(finding, Finding::proved_by))
}

/// An override of `member` in a subclass, and the field of that subclass which it depends on.
fn unset_state(cx: &Context, class: ClassId, member: CallableId) -> Option<(CallableId, CallableId)> {
    let (m, project) = (cx.m, cx.project);
    if m[member].status().modality == Modality::Final {
        return None;
    }
    let is_later = |it: CallableId| m[it].owner.is_some_and(|owner| owner != class && m.inherits(owner, class));
    project.subclasses(class).iter().find_map(|&subclass| {
        let replacement = project.override_in(subclass, member)?;
        let read = || {
            project.find_use(replacement, &mut Default::default(), is_later, |it| {
                is_later(it.callable) && project.is_stored(it.callable)
            })
        };
        Some((replacement, if project.is_stored(replacement) { replacement } else { read()?.callable }))
    })
}

/// What the field of a property holds before it is set.
pub(super) fn blank_value(cx: &Context, property: CallableId) -> &'static str {
    match cx.m[property].return_type.get().copied() {
        _ if cx.m[property].is_computed => "unset",
        Some(Type::BOOLEAN) => "false",
        Some(Type::DOUBLE | Type::FLOAT) => "0.0",
        Some(Type::INT | Type::LONG | Type::SHORT | Type::BYTE | Type::CHAR | Type::UINT | Type::ULONG) => "0",
        _ => "null",
    }
}
