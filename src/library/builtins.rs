//! Classes, supertypes and members that the compiler knows although no file declares them.

use smol_str::format_smolstr;

use super::record::Record;
use crate::classfile::PRIMITIVES;
use crate::classfile::model::*;

/// Each family's package and name, and the family that a reflective one extends.
const FUNCTION_FAMILIES: [(&str, &str, Option<&str>); 4] = [
    ("kotlin", "Function", None),
    ("kotlin/coroutines", "SuspendFunction", None),
    ("kotlin/reflect", "KFunction", Some("kotlin/Function")),
    ("kotlin/reflect", "KSuspendFunction", Some("kotlin/coroutines/SuspendFunction")),
];

fn function_family(name: &str) -> Option<(&'static str, Option<&'static str>, u8)> {
    FUNCTION_FAMILIES.into_iter().find_map(|(package, prefix, plain)| {
        let digits = name.strip_prefix(prefix)?;
        Some((package, plain, digits.parse().ok().filter(|arity: &u8| arity.to_string() == digits)?))
    })
}

/// The package of the synthetic class with this simple name.
pub fn synthetic_package(name: &str) -> Option<&'static str> {
    Some(function_family(name)?.0)
}

/// `Function2` and its kin.
pub fn synthetic_class(name: &str) -> Option<Class> {
    let (package, simple_name) = split_class_name(name);
    let (_, plain, arity) = function_family(simple_name).filter(|family| family.0 == package)?;
    let result = u32::from(arity);
    let type_parameters = (0..=result).map(|id| match id == result {
        true => TypeParameter { name: "R".into(), id, variance: Variance::Out, ..TypeParameter::default() },
        false => {
            TypeParameter { name: format_smolstr!("P{}", id + 1), id, variance: Variance::In, ..Default::default() }
        }
    });
    let supertypes = match plain {
        None => vec![generic("kotlin/Function", [variable(result)])],
        Some(plain) => vec![
            generic("kotlin/reflect/KFunction", [variable(result)]),
            generic(&format!("{plain}{arity}"), (0..=result).map(variable)),
        ],
    };
    let parameters = (0..result).map(|id| parameter(&format!("p{}", id + 1), variable(id))).collect();
    let mut invoke = function("invoke", Flags::OPERATOR, parameters, variable(result));
    invoke.status.modality = Modality::Abstract;
    invoke.status.flags.set(Flags::SUSPEND, simple_name.contains("Suspend"));
    Some(Class {
        name: name.into(),
        kind: ClassKind::Interface,
        status: Status { modality: Modality::Abstract, ..Status::default() },
        type_parameters: type_parameters.collect(),
        supertypes,
        members: Vec::from_iter(plain.is_none().then_some(invoke)),
        ..Class::default()
    })
}

fn is_primitive(name: &str) -> bool {
    name != "Unit" && PRIMITIVES.iter().any(|primitive| primitive.1 == name)
}

fn is_array(class: &Class) -> bool {
    let element = class.name.strip_prefix("kotlin/").and_then(|name| name.strip_suffix("Array"));
    element.is_some_and(|element| element.is_empty() || is_primitive(element))
}

/// The interfaces that a built-in class has because its counterpart on the JVM has them.
pub fn added_supertypes(class: &Class) -> &'static [&'static str] {
    let name = class.name.strip_prefix("kotlin/").unwrap_or_default();
    if is_array(class) {
        &["kotlin/Cloneable", "java/io/Serializable"]
    } else if is_primitive(name)
        || matches!(name, "String" | "Number" | "Enum" | "Throwable")
        || name.starts_with("concurrent/atomics/Atomic")
    {
        &["java/io/Serializable"]
    } else {
        &[]
    }
}

pub fn added_member_names(class: &Class) -> &'static [&'static str] {
    match class.kind {
        ClassKind::Enum => &["values", "valueOf", "entries"],
        ClassKind::Annotation if class.status.has(Flags::JAVA) => &["<init>"],
        _ if is_array(class) => &["clone"],
        _ => &[],
    }
}

/// A Java interface that repeats a method of `Object` does not declare it, as far as Kotlin is concerned.
fn repeats_object_method(class: &Class, member: &Callable) -> bool {
    class.kind == ClassKind::Interface
        && matches!(
            (member.name.as_str(), member.descriptor.as_str()),
            ("equals", "(Ljava/lang/Object;)Z") | ("hashCode", "()I") | ("toString", "()Ljava/lang/String;")
        )
}

/// The interface that a Java class implements with its own type parameters, where Java's would be flexible.
/// This is why an `ArrayList<String>` does not accept `null`.
pub fn purely_implemented(class: &Class) -> Option<Text> {
    if let Some(Value::String(name)) =
        class.status.annotation("kotlin/jvm/PurelyImplements").and_then(|it| it.argument("value"))
    {
        return name.starts_with("kotlin.").then(|| name.replace('.', "/").into());
    }
    Some(Text::new_static(match class.name.strip_prefix("java/util/")? {
        "ArrayList" | "LinkedList" => "kotlin/collections/MutableList",
        "HashSet" | "TreeSet" | "LinkedHashSet" => "kotlin/collections/MutableSet",
        "HashMap"
        | "TreeMap"
        | "LinkedHashMap"
        | "concurrent/ConcurrentHashMap"
        | "concurrent/ConcurrentSkipListMap" => "kotlin/collections/MutableMap",
        "function/UnaryOperator" => "java/util/function/Function",
        "function/BinaryOperator" => "java/util/function/BiFunction",
        _ => return None,
    }))
}

/// The members of one name, with those that the compiler adds.
pub fn members(record: &Record, name: &str) -> Vec<Callable> {
    let class = record.class();
    let mut members = record.members(name);
    members.retain(|member| !repeats_object_method(class, member));
    if class.name == "kotlin/Enum" && name == "<init>" {
        // An enum class passes no arguments to its superclass.
        members.iter_mut().flat_map(|it| &mut it.parameters).for_each(|it| it.flags |= Flags::HAS_DEFAULT);
    }
    if !added_member_names(class).contains(&name) {
        return members;
    }
    let this = generic(&class.name, class.type_parameters.iter().map(|it| variable(it.id)));
    let added = match name {
        "clone" => function(name, Flags::empty(), Vec::new(), this),
        "values" => function(name, Flags::STATIC, Vec::new(), generic("kotlin/Array", [this])),
        "valueOf" => function(name, Flags::STATIC, vec![parameter("value", Type::class("kotlin/String"))], this),
        "entries" => {
            let entries = generic("kotlin/enums/EnumEntries", [this]);
            Callable { kind: CallableKind::Property, ..function(name, Flags::STATIC, Vec::new(), entries) }
        }
        _ => annotation_constructor(record),
    };
    // A Java enum's own `values` and `valueOf` would have platform types.
    let class_names = |it: &Callable| it.parameters.iter().map(|it| it.ty.class_name().map(simple)).collect::<Vec<_>>();
    members.retain(|member| member.kind != added.kind || class_names(member) != class_names(&added));
    members.push(added);
    members
}

fn simple(name: &str) -> Text {
    split_class_name(name).1.into()
}

/// Takes each element of a Java annotation as a parameter, with `value` first.
fn annotation_constructor(record: &Record) -> Callable {
    let elements = record.all_members().filter(|it| it.kind == CallableKind::Function && !it.status.has(Flags::STATIC));
    let mut parameters: Vec<_> = elements
        .filter_map(|element| {
            let mut parameter = parameter(&element.name, element.returns?);
            parameter.flags.set(Flags::HAS_DEFAULT, element.constant.is_some());
            parameter.flags.set(Flags::VARARG, element.name == "value" && parameter.ty.head == Head::Array);
            Some(parameter)
        })
        .collect();
    parameters.sort_by_key(|parameter| parameter.name != "value");
    let status = Status { flags: Flags::JAVA, ..Status::default() };
    Callable { name: "<init>".into(), kind: CallableKind::Constructor, status, parameters, ..Callable::default() }
}

fn variable(id: u32) -> Type {
    Type::new(Head::Parameter(id), Vec::new())
}

fn generic(class: &str, arguments: impl IntoIterator<Item = Type>) -> Type {
    let arguments = arguments.into_iter().map(|ty| Argument::Type(Variance::Invariant, ty));
    Type::new(Head::Class(class.into()), arguments.collect())
}

fn parameter(name: &str, ty: Type) -> Parameter {
    Parameter { name: name.into(), ty, flags: Flags::empty(), annotations: Vec::new() }
}

fn function(name: &str, flags: Flags, parameters: Vec<Parameter>, returns: Type) -> Callable {
    let status = Status { flags, ..Status::default() };
    Callable { name: name.into(), status, parameters, returns: Some(returns), ..Callable::default() }
}
