//! Finds the JVM members behind Kotlin declarations, because they carry the annotations and constants.

use super::names::Names;
use super::proto::JvmSignature;
use crate::classfile::Result;
use crate::classfile::jvm::{Attributes, ClassFile, Member};
use crate::classfile::model::{Annotation, Callable, Type};

#[derive(Default)]
pub struct JvmMembers<'a> {
    pub own: Option<&'a ClassFile>,
    pub default_impls: Option<&'a ClassFile>,
    /// A companion's outer class, or a part's facade.
    pub field_holder: Option<&'a ClassFile>,
}

impl<'a> JvmMembers<'a> {
    /// The method of a signature, whose missing parts follow from the declaration.
    pub fn method(&self, signature: Option<&JvmSignature>, of: &Callable, names: &Names) -> Result<Option<&'a Member>> {
        let name = signature.and_then(|it| it.name).map_or_else(|| Ok(of.name.clone()), |name| names.string(name))?;
        let descriptor = match signature.and_then(|it| it.descriptor) {
            Some(descriptor) => names.string(descriptor)?,
            None => default_descriptor(of).into(),
        };
        let mut methods = self.own.into_iter().chain(self.default_impls).flat_map(|file| &file.methods);
        Ok(methods.find(|method| method.name == name && method.descriptor == descriptor))
    }

    pub fn field(&self, name: &str) -> Option<&'a Member> {
        self.own.into_iter().chain(self.field_holder).flat_map(|file| &file.fields).find(|field| field.name == name)
    }
}

/// The annotations that the source had, without those the compiler adds for Java and for itself.
pub fn written_annotations(attributes: &Attributes) -> impl Iterator<Item = Annotation> {
    const ADDED: [&str; 5] = [
        super::ANNOTATION,
        "kotlin/jvm/internal/SourceDebugExtension",
        "org/jetbrains/annotations/NotNull",
        "org/jetbrains/annotations/Nullable",
        "java/lang/annotation/Documented",
    ];
    attributes.annotations.iter().filter(|annotation| !ADDED.contains(&annotation.class.as_str())).cloned()
}

/// Metadata leaves a descriptor out when mapping each class name on its own gives the right one.
fn default_descriptor(callable: &Callable) -> String {
    let parameters = callable.receiver.iter().chain(callable.parameters.iter().map(|it| &it.ty));
    let parameters: String = parameters.map(type_descriptor).collect();
    format!("({parameters}){}", callable.returns.as_ref().map_or_else(|| "V".into(), type_descriptor))
}

fn type_descriptor(ty: &Type) -> String {
    let name = ty.class_name().unwrap_or_default();
    let class = |name: &str| format!("L{};", name.replace('.', "$"));
    let Some(builtin) = name.strip_prefix("kotlin/") else { return class(name) };
    let primitive = |name| crate::classfile::PRIMITIVES.iter().find(|it| it.1 == name).map(|it| char::from(it.0));
    let has_arity =
        |prefix| builtin.strip_prefix(prefix).and_then(|it| it.parse::<u8>().ok()).is_some_and(|it| it <= 22);
    if let Some(letter) = primitive(builtin) {
        return letter.into();
    }
    if let Some(letter) = builtin.strip_suffix("Array").and_then(primitive) {
        return format!("[{letter}");
    }
    if let Some(owner) = builtin.strip_suffix(".Companion")
        && (primitive(owner).is_some_and(|letter| letter != 'Z') || matches!(owner, "String" | "Enum"))
    {
        return class(&format!("kotlin/jvm/internal/{owner}CompanionObject"));
    }
    let read_only = builtin.strip_prefix("collections/").map(|name| name.replace("Mutable", ""));
    class(&match (builtin, read_only.as_deref()) {
        ("Any", _) => "java/lang/Object".into(),
        ("Nothing", _) => "java/lang/Void".into(),
        ("Annotation", _) => "java/lang/annotation/Annotation".into(),
        ("String" | "CharSequence" | "Throwable" | "Cloneable" | "Number" | "Comparable" | "Enum", _) => {
            format!("java/lang/{builtin}")
        }
        (_, Some("Iterable")) => "java/lang/Iterable".into(),
        (_, Some(name @ ("Iterator" | "Collection" | "List" | "Set" | "Map" | "Map.Entry" | "ListIterator"))) => {
            format!("java/util/{name}")
        }
        _ if has_arity("Function") => format!("kotlin/jvm/functions/{builtin}"),
        _ if has_arity("reflect/KFunction") => "kotlin/reflect/KFunction".into(),
        _ => name.into(),
    })
}
