//! Modifiers, annotations and deprecation.

use crate::classfile::model::{self, Annotation, Flags, Value, VersionSubject};
use crate::fir::*;

/// The version of the compiler that firlens follows; its language and API version are the first two parts.
const COMPILER_VERSION: [u8; 3] = [2, 3, 20];
const API_VERSION: [u8; 3] = [COMPILER_VERSION[0], COMPILER_VERSION[1], 0];

const MODIFIERS: [(Flags, Modifiers); 17] = [
    (Flags::STATIC, Modifiers::STATIC),
    (Flags::INLINE, Modifiers::INLINE),
    (Flags::OPERATOR, Modifiers::OPERATOR),
    (Flags::INFIX, Modifiers::INFIX),
    (Flags::MUTABLE, Modifiers::MUTABLE),
    (Flags::NOINLINE, Modifiers::NOINLINE),
    (Flags::CROSSINLINE, Modifiers::CROSSINLINE),
    (Flags::CONST, Modifiers::CONST),
    (Flags::SUSPEND, Modifiers::SUSPEND),
    (Flags::TAILREC, Modifiers::TAILREC),
    (Flags::EXTERNAL, Modifiers::EXTERNAL),
    (Flags::LATEINIT, Modifiers::LATEINIT),
    (Flags::INNER, Modifiers::INNER),
    (Flags::DATA, Modifiers::DATA),
    (Flags::VALUE, Modifiers::VALUE),
    (Flags::FUN, Modifiers::FUN),
    (Flags::EXPECT, Modifiers::EXPECT),
];

pub fn modifiers(flags: Flags) -> Modifiers {
    MODIFIERS.iter().filter(|(flag, _)| flags.contains(*flag)).map(|&(_, modifier)| modifier).collect()
}

pub fn status(status: &model::Status) -> Status {
    Status {
        visibility: match status.visibility {
            model::Visibility::Public => Visibility::Public,
            model::Visibility::Protected if status.has(Flags::JAVA) => Visibility::ProtectedAndPackage,
            model::Visibility::Protected => Visibility::Protected,
            model::Visibility::Internal => Visibility::Internal,
            model::Visibility::Package => Visibility::Package,
            model::Visibility::Private => Visibility::Private,
        },
        modality: match status.modality {
            model::Modality::Final => Modality::Final,
            model::Modality::Open => Modality::Open,
            model::Modality::Abstract => Modality::Abstract,
            model::Modality::Sealed => Modality::Sealed,
        },
        modifiers: modifiers(status.flags),
    }
}

pub fn markers(store: &Store, status: &model::Status) -> Markers {
    let annotations = status.annotations.iter().map(|annotation| store.class_named(&annotation.class));
    let demands_opt_in = status
        .annotation("kotlin/RequiresOptIn")
        .is_some_and(|requirement| requirement.argument("level").and_then(Value::enum_entry) != Some("WARNING"));
    Markers {
        annotations: annotations.collect(),
        deprecation: deprecation(store, status),
        targets: targets(status),
        demands_opt_in,
    }
}

fn targets(status: &model::Status) -> Option<Targets> {
    let target = status.annotation("kotlin/annotation/Target").or(status.annotation("java/lang/annotation/Target"));
    let entries = match target.and_then(|target| target.arguments.first()) {
        Some((_, model::Value::Array(entries))) => entries.as_slice(),
        Some((_, entry)) => std::slice::from_ref(entry),
        // A Java annotation never applies to a property.
        None => return status.has(Flags::JAVA).then_some(Targets::PARAMETER | Targets::FIELD),
    };
    Some(entries.iter().filter_map(model::Value::enum_entry).map(Targets::named).collect())
}

/// The strictest of what `@Deprecated`, `@SinceKotlin`, version requirements and Java say.
pub fn deprecation(store: &Store, status: &model::Status) -> Option<Deprecation> {
    let because = |level, message: &str| Deprecation { level, message: store.name(message) };
    let declared = status.annotation("kotlin/Deprecated").and_then(|deprecated| {
        let level = declared_level(deprecated, status.annotation("kotlin/DeprecatedSinceKotlin"))?;
        Some(because(level, string_argument(deprecated, "message").unwrap_or_default()))
    });
    let in_java = status.has(Flags::JAVA_DEPRECATED) || status.annotation("java/lang/Deprecated").is_some();
    let in_java = in_java.then(|| because(DeprecationLevel::Warning, "Deprecated in Java"));
    let too_new = status
        .annotation("kotlin/SinceKotlin")
        .and_then(|since| version_argument(since, "version"))
        .filter(|since| *since > API_VERSION && status.annotation("kotlin/WasExperimental").is_none())
        .map(|_| because(DeprecationLevel::Hidden, "Available only in a later version of Kotlin"));
    let unmet = status.requirements.iter().filter(|requirement| {
        requirement.version
            > if requirement.subject == VersionSubject::Compiler { COMPILER_VERSION } else { API_VERSION }
    });
    let unmet = unmet.map(|requirement| {
        let level = match requirement.level {
            model::DeprecationLevel::Warning => DeprecationLevel::Warning,
            model::DeprecationLevel::Error => DeprecationLevel::Error,
            model::DeprecationLevel::Hidden => DeprecationLevel::Hidden,
        };
        because(level, "Requires a later version of Kotlin")
    });
    in_java.into_iter().chain(too_new).chain(unmet).chain(declared).max_by_key(|deprecation| deprecation.level)
}

fn declared_level(deprecated: &Annotation, since: Option<&Annotation>) -> Option<DeprecationLevel> {
    const LEVELS: [(DeprecationLevel, &str, &str); 3] = [
        (DeprecationLevel::Hidden, "HIDDEN", "hiddenSince"),
        (DeprecationLevel::Error, "ERROR", "errorSince"),
        (DeprecationLevel::Warning, "WARNING", "warningSince"),
    ];
    let written = deprecated.argument("level").and_then(Value::enum_entry).unwrap_or("WARNING");
    let applies = |name, argument| match since {
        Some(since) => version_argument(since, argument).is_some_and(|version| version <= API_VERSION),
        None => name == written,
    };
    LEVELS.into_iter().find(|&(_, name, argument)| applies(name, argument)).map(|(level, ..)| level)
}

pub fn string_argument<'a>(annotation: &'a Annotation, name: &str) -> Option<&'a str> {
    if let Value::String(text) = annotation.argument(name)? { Some(text) } else { None }
}

fn version_argument(annotation: &Annotation, name: &str) -> Option<[u8; 3]> {
    let mut parts = string_argument(annotation, name)?.split('.').map(|part| part.parse().ok());
    Some([parts.next()??, parts.next()??, parts.next().flatten().unwrap_or(0)])
}
