//! The Java classes that Kotlin sees as classes of its own.

use smol_str::format_smolstr;

use crate::classfile::model::Text;

/// The Kotlin class that stands for a Java class in signatures; for a collection, the read-only one.
pub fn java_to_kotlin(java: &str) -> Option<Text> {
    if let Some(name) = java.strip_prefix("kotlin/jvm/") {
        let function = name.strip_prefix("functions/Function").filter(|arity| arity.parse::<u8>().is_ok());
        let companion = name.strip_prefix("internal/").and_then(|name| name.strip_suffix("CompanionObject"));
        let function = function.map(|arity| format_smolstr!("kotlin/Function{arity}"));
        return function.or(companion.map(|owner| format_smolstr!("kotlin/{owner}.Companion")));
    }
    Some(Text::new_static(match java.strip_prefix("java/")? {
        "lang/Object" => "kotlin/Any",
        "lang/String" => "kotlin/String",
        "lang/CharSequence" => "kotlin/CharSequence",
        "lang/Throwable" => "kotlin/Throwable",
        "lang/Cloneable" => "kotlin/Cloneable",
        "lang/Number" => "kotlin/Number",
        "lang/Comparable" => "kotlin/Comparable",
        "lang/Enum" => "kotlin/Enum",
        "lang/annotation/Annotation" => "kotlin/Annotation",
        "lang/Boolean" => "kotlin/Boolean",
        "lang/Character" => "kotlin/Char",
        "lang/Byte" => "kotlin/Byte",
        "lang/Short" => "kotlin/Short",
        "lang/Integer" => "kotlin/Int",
        "lang/Long" => "kotlin/Long",
        "lang/Float" => "kotlin/Float",
        "lang/Double" => "kotlin/Double",
        "lang/Iterable" => "kotlin/collections/Iterable",
        "util/Iterator" => "kotlin/collections/Iterator",
        "util/ListIterator" => "kotlin/collections/ListIterator",
        "util/Collection" => "kotlin/collections/Collection",
        "util/List" => "kotlin/collections/List",
        "util/Set" => "kotlin/collections/Set",
        "util/Map" => "kotlin/collections/Map",
        "util/Map.Entry" => "kotlin/collections/Map.Entry",
        _ => return None,
    }))
}

/// `kotlin/collections/MutableList` for `kotlin/collections/List`, and so on.
pub fn mutable_counterpart(read_only: &str) -> Option<&'static str> {
    Some(match read_only.strip_prefix("kotlin/collections/")? {
        "Iterable" => "kotlin/collections/MutableIterable",
        "Iterator" => "kotlin/collections/MutableIterator",
        "ListIterator" => "kotlin/collections/MutableListIterator",
        "Collection" => "kotlin/collections/MutableCollection",
        "List" => "kotlin/collections/MutableList",
        "Set" => "kotlin/collections/MutableSet",
        "Map" => "kotlin/collections/MutableMap",
        "Map.Entry" => "kotlin/collections/MutableMap.MutableEntry",
        _ => return None,
    })
}
