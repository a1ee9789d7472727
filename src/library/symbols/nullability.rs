//! What annotations, and the compiler's own knowledge of the JDK, say about null in Java types.

use crate::classfile::model::Annotation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nullability {
    /// Stays flexible, whatever annotations say.
    Unknown,
    Nullable,
    /// Not flexible, but a type variable may still stand for a nullable type.
    Rigid,
    NotNull,
}

/// The packages whose annotations kotlinc enforces by default; others cause only warnings.
const ENFORCED: [&str; 15] = [
    "org/jetbrains/annotations",
    "org/jspecify/annotations",
    "org/jspecify/nullness",
    "androidx/annotation",
    "android/support/annotation",
    "android/annotation",
    "com/android/annotations",
    "org/eclipse/jdt/annotation",
    "org/checkerframework/checker/nullness/qual",
    "org/checkerframework/checker/nullness/compatqual",
    "javax/annotation",
    "edu/umd/cs/findbugs/annotations",
    "io/reactivex/annotations",
    "io/reactivex/rxjava3/annotations",
    "lombok",
];

pub fn from_annotations<'a>(annotations: impl IntoIterator<Item = &'a Annotation>) -> Option<Nullability> {
    annotations.into_iter().find_map(|annotation| {
        let (_, name) = annotation.class.rsplit_once('/').filter(|(package, _)| ENFORCED.contains(package))?;
        let when = annotation.argument("when").and_then(|value| value.enum_entry());
        match (name, when) {
            ("Nonnull", Some("UNKNOWN")) => None,
            ("Nonnull", Some("MAYBE" | "NEVER")) => Some(Nullability::Nullable),
            ("NotNull" | "NonNull" | "Nonnull" | "NonNullDecl", _) => Some(Nullability::NotNull),
            ("Nullable" | "CheckForNull" | "PossiblyNull" | "NullableDecl", _) => Some(Nullability::Nullable),
            _ => None,
        }
    })
}

/// The nullability of a type and then of its arguments: `_` unknown, `?` nullable, `=` rigid, `!` not null.
#[derive(Clone, Copy, Default)]
pub struct Pattern(&'static [u8]);

impl Pattern {
    pub const UNKNOWN: Pattern = Pattern(b"_");
    pub const NULLABLE: Pattern = Pattern(b"?");
    pub const NOT_NULL: Pattern = Pattern(b"!");

    pub fn head(self) -> Option<Nullability> {
        Some(match self.0.first()? {
            b'_' => Nullability::Unknown,
            b'?' => Nullability::Nullable,
            b'=' => Nullability::Rigid,
            _ => Nullability::NotNull,
        })
    }

    pub fn argument(self, index: usize) -> Pattern {
        Pattern(self.0.get(index + 1..index + 2).unwrap_or_default())
    }
}

/// The patterns that kotlinc has built in for a JDK method: one for each parameter, then the result's if it has one.
pub fn predefined(class: &str, method: &str, parameters: usize) -> impl Iterator<Item = Pattern> {
    let patterns = match (class.strip_prefix("java/").unwrap_or_default(), method, parameters) {
        ("lang/Iterable", "spliterator", 0)
        | ("util/Iterator", "forEachRemaining", 1)
        | ("util/Collection", "stream" | "parallelStream", 0)
        | ("util/Collection", "removeIf", 1)
        | ("util/List", "replaceAll", 1) => "==",
        ("util/List" | "util/LinkedList" | "util/LinkedHashSet", "addFirst" | "addLast", 1)
        | ("util/List" | "util/LinkedList" | "util/LinkedHashSet", "removeFirst" | "removeLast", 0)
        | ("util/LinkedHashSet", "getFirst" | "getLast", 0) => "=",
        ("util/Map", "forEach", 1) => "===",
        ("util/Map", "putIfAbsent" | "replace", 2) | ("util/LinkedHashMap", "putFirst" | "putLast", 2) => "= = ?",
        ("util/Map", "replace", 3) => "= = =",
        ("util/Map", "replaceAll", 1) => "====",
        ("util/Map", "compute", 2) => "= ==?? ?",
        ("util/Map", "computeIfAbsent", 2) => "= === =",
        ("util/Map", "computeIfPresent", 2) => "= ==!? ?",
        ("util/Map", "merge", 3) => "= ! =!!? ?",
        ("util/Optional", "empty", 0) | ("util/Optional", "ifPresent", 1) => "=!",
        ("util/Optional", "of", 1) => "! =!",
        ("util/Optional", "ofNullable", 1) => "? =!",
        ("util/Optional", "get", 0) => "!",
        ("lang/ref/Reference", "get", 0) => "?",
        ("util/function/Predicate", "test", 1)
        | ("util/function/Consumer", "accept", 1)
        | ("util/function/Supplier", "get", 0) => "=",
        ("util/function/BiPredicate", "test", 2)
        | ("util/function/BiConsumer", "accept", 2)
        | ("util/function/Function", "apply", 1) => "= =",
        ("util/function/BiFunction", "apply", 2) => "= = =",
        _ => "",
    };
    patterns.split(' ').map(|pattern| Pattern(pattern.as_bytes()))
}
