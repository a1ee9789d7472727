//! Kotlin's built-in classes that are JDK classes at run time, and the JDK members that they gain from that.

use super::Callables;
use crate::fir::*;
use crate::resolve::Module;

/// For each built-in, its JDK class and the methods of that class which Kotlin lets through.
/// A mutable collection also has those of its read-only counterpart.
const MAPPED: [(&str, &str, &[&str]); 23] = [
    ("Any", "java/lang/Object", &[]),
    ("String", "java/lang/String", &["chars", "codePoints"]),
    ("Number", "java/lang/Number", &[]),
    ("Comparable", "java/lang/Comparable", &[]),
    ("Enum", "java/lang/Enum", &["describeConstable"]),
    ("CharSequence", "java/lang/CharSequence", &["chars", "codePoints"]),
    (
        "Throwable",
        "java/lang/Throwable",
        &[
            "addSuppressed",
            "fillInStackTrace",
            "getLocalizedMessage",
            "getStackTrace",
            "getSuppressed",
            "initCause",
            "printStackTrace",
            "setStackTrace",
        ],
    ),
    ("Iterator", "java/util/Iterator", &["forEachRemaining"]),
    ("MutableIterator", "java/util/Iterator", &[]),
    ("ListIterator", "java/util/ListIterator", &[]),
    ("MutableListIterator", "java/util/ListIterator", &[]),
    ("Iterable", "java/lang/Iterable", &["forEach", "spliterator"]),
    ("MutableIterable", "java/lang/Iterable", &[]),
    ("Collection", "java/util/Collection", &["parallelStream", "spliterator", "stream", "toArray"]),
    ("MutableCollection", "java/util/Collection", &["removeIf"]),
    ("List", "java/util/List", &["spliterator"]),
    ("MutableList", "java/util/List", &["replaceAll", "sort"]),
    ("Set", "java/util/Set", &["spliterator"]),
    ("MutableSet", "java/util/Set", &[]),
    ("Map", "java/util/Map", &["forEach"]),
    (
        "MutableMap",
        "java/util/Map",
        &["compute", "computeIfAbsent", "computeIfPresent", "merge", "putIfAbsent", "replace", "replaceAll"],
    ),
    ("Entry", "java/util/Map.Entry", &[]),
    ("MutableEntry", "java/util/Map.Entry", &[]),
];

impl Module {
    fn mapping(&self, class: ClassId) -> Option<&'static (&'static str, &'static str, &'static [&'static str])> {
        let name = self.class_name(class);
        if !matches!(name.package, Name::KOTLIN | Name::KOTLIN_COLLECTIONS) {
            return None;
        }
        let simple_name = self.text(name.name);
        MAPPED.iter().find(|entry| entry.0 == simple_name)
    }

    pub(crate) fn java_counterpart(&self, class: ClassId) -> Option<ClassId> {
        Some(self.class_named(self.mapping(class)?.1))
    }

    /// `None` unless the class is one of the collection interfaces that come in two kinds.
    pub(super) fn is_read_only_collection(&self, class: ClassId) -> Option<bool> {
        let entry = self.mapping(class).filter(|_| self.class_name(class).package == Name::KOTLIN_COLLECTIONS)?;
        Some(!entry.0.starts_with("Mutable"))
    }

    pub(super) fn add_jdk_members(
        &self,
        class: ClassId,
        name: Name,
        inherited: &[CallableId],
        members: &mut Callables,
    ) {
        let Some(&(_, java_class, _)) = self.mapping(class).filter(|entry| entry.2.contains(&self.text(name))) else {
            return;
        };
        let java_class = self.class_named(java_class);
        for &method in self.declared_members(java_class, name).iter().filter(|&&method| self.is_offered(method)) {
            let method = self.add_callable(self.adopted(method, java_class, class));
            let bases: Callables =
                inherited.iter().copied().filter(|&base| self.java_overrides(method, base)).collect();
            members.push(self.enhanced(method, &bases));
        }
    }

    /// Of `toArray`, Kotlin offers only the overload that takes a function; `sort` is left to its extension.
    fn is_offered(&self, method: CallableId) -> bool {
        let symbol = &self[method];
        let takes_function =
            || symbol.parameters.first().is_some_and(|parameter| self.array_element_type(parameter.ty).is_none());
        !symbol.is_variable()
            && !symbol.is(Modifiers::STATIC)
            && !symbol.status().is_private()
            && self.text(symbol.name) != "sort"
            && (self.text(symbol.name) != "toArray" || takes_function())
    }

    /// `Throwable` gains the constructor that controls suppression and stack traces.
    pub(super) fn add_jdk_constructors(&self, class: ClassId, constructors: &mut Callables) {
        let Some(java_class) = self.java_counterpart(class).filter(|_| class == ClassId::THROWABLE) else { return };
        for &constructor in self.declared_members(java_class, Name::INIT) {
            if !constructors.iter().any(|&own| self[own].parameters.len() == self[constructor].parameters.len()) {
                let adopted = Callable {
                    return_type: self.own_type(class).into(),
                    ..self.adopted(constructor, java_class, class)
                };
                constructors.push(self.add_callable(adopted));
            }
        }
    }

    /// A member of a JDK class as a member of the built-in.
    fn adopted(&self, method: CallableId, java_class: ClassId, class: ClassId) -> Callable {
        let arguments = self.type_parameters_of(class).iter().map(|&parameter| self.parameter_type(parameter));
        let copy = self.substituted(method, Substitution::new(self.type_parameters_of(java_class), arguments));
        Callable {
            owner: Some(class),
            package: self.class_name(class).package,
            provenance: Provenance::Enhanced(method),
            ..copy
        }
    }
}
