use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "positional-destructuring",
    family: Family::Desugaring,
    is_default: true,
    summary: "Destructuring fills variables by position, whatever they are called.",
    why: "`val (a, b) = p` is `val a = p.component1()` and `val b = p.component2()`. A data class numbers its \
        components in the order of its constructor, and the names on the left play no part.",
    reports: "A variable named after one property of a data class that receives another. For `Pair`, `Map.Entry` and \
        other library classes, only two names that are swapped.",
    fix: "Match the order of the declaration, or read the properties by name.",
    example: example!("positional-destructuring"),
    check: Check::Declaration(check),
};

fn check(cx: &Context, declaration: Declaration) -> Option<Finding> {
    let Declaration::Variable(first) = declaration else { return None };
    let component =
        cx[first].initializer.filter(|&it| cx.sugar(it) == Sugar::Destructuring && cx.name(it) == "component1")?;
    let (m, whole) = (cx.m, cx.call(component)?.callee.receiver?);
    let class = cx.class(whole)?;
    let properties = property_names(cx, class)?;
    let is_entry = |&id: &VariableId| {
        cx[id].initializer.and_then(|it| cx.call(it)?.callee.receiver).is_some_and(|it| cx.place(it) == cx.place(whole))
    };
    let all = cx.tree.all::<Variable>();
    let entries: Vec<VariableId> =
        (first.index()..).map_while(|index| all.get(index).filter(is_entry)).take(properties.len()).collect();
    let wanted: Vec<Option<usize>> =
        entries.iter().map(|&it| properties.iter().position(|&name| name == cx[it].header.name)).collect();
    let misplaced: Vec<usize> =
        (0..entries.len()).filter(|&index| wanted[index].is_some_and(|it| it != index)).collect();
    if misplaced.len() < if m.class(class)?.source.is_some() { 1 } else { 2 } {
        return None;
    }
    let name_of = |index: usize| m.text(cx[entries[index]].header.name);
    let each = |describe: &dyn Fn(usize) -> String| {
        format!("`{}`", misplaced.iter().map(|&it| describe(it)).collect::<Vec<_>>().join("; "))
    };
    let receives = |index: usize| format!("receives `{}`", m.text(properties[index]));
    let message = format!("`{}` {} of `{}`", name_of(misplaced[0]), receives(misplaced[0]), m.readable_class(class));
    let mut finding = RULE
        .finding(cx[entries[misplaced[0]]].header.name_span, message)
        .labelled(receives(misplaced[0]))
        .contrast(
            each(&|index| format!("{0} = it.{0}", name_of(index))),
            each(&|index| format!("{} = it.component{}()", name_of(index), index + 1)),
        )
        .fixed_by("Follow the order of the declaration", reorder(cx, &entries, &wanted));
    for &index in &misplaced[1..] {
        finding = finding.related(cx[entries[index]].header.name_span, receives(index));
    }
    Some(misplaced.iter().fold(finding, |finding, &index| finding.proved_by(Declaration::Variable(entries[index]))))
}

fn property_names(cx: &Context, class: ClassId) -> Option<Vec<Name>> {
    let m = cx.m;
    if m.inherits(class, m.class_named("kotlin/collections/Map.Entry")) {
        return Some(vec![m.name("key"), Name::VALUE]);
    }
    let primary =
        m.constructors(class).first().filter(|_| m.class(class).is_some_and(|it| it.status.is(Modifiers::DATA)))?;
    Some(m[*primary].parameters.iter().map(|parameter| parameter.name).collect())
}

/// Moves each variable to the place of its property, with `_` in the gaps. Other names must be able to stay put.
fn reorder(cx: &Context, entries: &[VariableId], wanted: &[Option<usize>]) -> Option<Vec<Edit>> {
    let span_of = |entry: &VariableId| cx[*entry].header.origin.span;
    let mut slots = vec!["_"; entries.len().max(wanted.iter().flatten().max()? + 1)];
    for (index, entry) in entries.iter().enumerate() {
        let (text, slot) = (cx.source.slice(span_of(entry)), &mut slots[wanted[index].unwrap_or(index)]);
        if text != "_" && std::mem::replace(slot, text) != "_" {
            return None;
        }
    }
    let mut edits: Vec<Edit> =
        entries.iter().zip(&slots).map(|(entry, text)| Edit::replace(span_of(entry), *text)).collect();
    edits.last_mut()?.text.extend(slots[entries.len()..].iter().flat_map(|text| [", ", text]));
    Some(edits)
}
