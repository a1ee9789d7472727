//! Signatures as plain data, shared by Kotlin and Java declarations.
//!
//! A class name is written `java/util/Map.Entry`: slashes in the package, dots between nested classes.
//! Java types are kept as Java wrote them; `library` turns them into what Kotlin sees.

use serde::{Deserialize, Serialize};
pub use smol_str::SmolStr as Text;

/// Splits `java/util/Map.Entry` into `java/util` and `Map.Entry`.
pub fn split_class_name(name: &str) -> (&str, &str) {
    name.rsplit_once('/').unwrap_or(("", name))
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub name: Text,
    pub kind: ClassKind,
    pub status: Status,
    pub type_parameters: Vec<TypeParameter>,
    pub supertypes: Vec<Type>,
    /// Simple names of the nested classes and type aliases.
    pub nested: Vec<Text>,
    pub companion: Option<Text>,
    pub sealed_subclasses: Vec<Text>,
    /// The underlying property of a value class, or the components of a Java record.
    pub components: Vec<Text>,
    /// In the order of the class file or metadata. Like `aliases`, the index stores them apart from the class.
    #[serde(skip)]
    pub members: Vec<Callable>,
    #[serde(skip)]
    pub aliases: Vec<TypeAlias>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    Enum,
    EnumEntry,
    Annotation,
    Object,
    Companion,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TypeAlias {
    pub name: Text,
    pub status: Status,
    pub type_parameters: Vec<TypeParameter>,
    pub underlying: Type,
    pub expanded: Type,
}

/// The top-level declarations of one Kotlin package.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Package {
    pub callables: Vec<Callable>,
    pub aliases: Vec<TypeAlias>,
    /// Classes that have no class file, from `.kotlin_builtins`.
    pub builtin_classes: Vec<Class>,
}

/// What every declaration has: modifiers and annotations.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub visibility: Visibility,
    pub modality: Modality,
    pub flags: Flags,
    pub annotations: Vec<Annotation>,
    pub requirements: Vec<VersionRequirement>,
}

impl Status {
    pub fn has(&self, flags: Flags) -> bool {
        self.flags.contains(flags)
    }

    pub fn annotation(&self, class: &str) -> Option<&Annotation> {
        self.annotations.iter().find(|annotation| annotation.class == class)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    #[default]
    Public,
    Protected,
    Internal,
    Package,
    Private,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Modality {
    #[default]
    Final,
    Open,
    Abstract,
    Sealed,
}

bitflags::bitflags! {
    /// The commonest come first, because the index stores them as a variable-length integer.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Flags: u32 {
        const JAVA = 1;
        const STATIC = 1 << 1;
        const INLINE = 1 << 2;
        const OPERATOR = 1 << 3;
        const INFIX = 1 << 4;
        /// A `var`, or a Java field that is not final.
        const MUTABLE = 1 << 5;
        const HAS_DEFAULT = 1 << 6;
        const VARARG = 1 << 7;
        const NOINLINE = 1 << 8;
        const CROSSINLINE = 1 << 9;
        const CONST = 1 << 10;
        const SUSPEND = 1 << 11;
        const TAILREC = 1 << 12;
        const EXTERNAL = 1 << 13;
        const LATEINIT = 1 << 14;
        const DELEGATED = 1 << 15;
        const SECONDARY = 1 << 16;
        const INNER = 1 << 17;
        const DATA = 1 << 18;
        const VALUE = 1 << 19;
        const FUN = 1 << 20;
        const EXPECT = 1 << 21;
        const RECORD = 1 << 22;
        /// The class file's `Deprecated` attribute, which a Javadoc tag alone also sets.
        const JAVA_DEPRECATED = 1 << 23;
        const UNSTABLE_PARAMETER_NAMES = 1 << 24;
        /// An accessor that is written out in the source.
        const CUSTOM_ACCESSOR = 1 << 25;
        /// A member the compiler wrote, such as `copy`.
        const SYNTHESIZED = 1 << 26;
        /// A Java class under JSpecify's `@NullMarked`, its own or that of an outer class or its package.
        const NULL_MARKED = 1 << 27;
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CallableKind {
    #[default]
    Function,
    Constructor,
    Property,
    Field,
    EnumEntry,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Callable {
    /// `<init>` for a constructor.
    pub name: Text,
    pub kind: CallableKind,
    pub status: Status,
    pub type_parameters: Vec<TypeParameter>,
    pub context_parameters: Vec<Parameter>,
    pub receiver: Option<Type>,
    pub parameters: Vec<Parameter>,
    /// Absent for constructors and enum entries.
    pub returns: Option<Type>,
    pub contract: Vec<Effect>,
    /// The value of a constant, or the default of a Java annotation's element.
    pub constant: Option<Box<Value>>,
    pub getter: Option<Box<Status>>,
    pub setter: Option<Box<Status>>,
    /// The JVM descriptor of a Java method or constructor; otherwise empty.
    pub descriptor: Text,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Parameter {
    /// Empty where a Java class file has no `MethodParameters`.
    pub name: Text,
    /// For a vararg, the array type.
    pub ty: Type,
    pub flags: Flags,
    /// Kept for Java only, where they carry nullability.
    pub annotations: Vec<Annotation>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TypeParameter {
    pub name: Text,
    /// What [`Head::Parameter`] refers to; unused in Java.
    pub id: u32,
    pub variance: Variance,
    pub reified: bool,
    pub bounds: Vec<Type>,
    pub annotations: Vec<Annotation>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variance {
    #[default]
    Invariant,
    In,
    Out,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Type {
    pub head: Head,
    /// The class's own arguments, then those of its outer classes.
    pub arguments: Vec<Argument>,
    pub flags: TypeFlags,
    pub details: Option<Box<TypeDetails>>,
}

impl Type {
    pub fn new(head: Head, arguments: Vec<Argument>) -> Type {
        Type { head, arguments, flags: TypeFlags::empty(), details: None }
    }

    pub fn class(name: &str) -> Type {
        Type::new(Head::Class(name.into()), Vec::new())
    }

    pub fn class_name(&self) -> Option<&str> {
        if let Head::Class(name) = &self.head { Some(name) } else { None }
    }

    pub fn annotations(&self) -> &[Annotation] {
        self.details.as_ref().map_or(&[], |details| &details.annotations)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Head {
    Class(Text),
    /// A Kotlin type parameter, by [`TypeParameter::id`].
    Parameter(u32),
    Alias(Text),
    /// A Java type variable, by name.
    Variable(Text),
    /// A Java primitive or `void`, by its descriptor letter.
    Primitive(u8),
    /// A Java array, whose element type is the only argument.
    Array,
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
    pub struct TypeFlags: u8 {
        const NULLABLE = 1;
        /// A suspend function type, stored as the JVM's function type with a `Continuation` parameter.
        const SUSPEND = 1 << 1;
        const DEFINITELY_NOT_NULL = 1 << 2;
        const RAW = 1 << 3;
    }
}

/// The parts that few types have.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct TypeDetails {
    pub annotations: Vec<Annotation>,
    /// The type alias that the source named.
    pub abbreviation: Option<Type>,
    /// Makes the type flexible, with the rest of it as the lower bound.
    pub upper_bound: Option<Type>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Argument {
    Star,
    Type(Variance, Type),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Annotation {
    pub class: Text,
    pub arguments: Vec<(Text, Value)>,
}

impl Annotation {
    pub fn argument(&self, name: &str) -> Option<&Value> {
        self.arguments.iter().find(|(key, _)| key == name).map(|(_, value)| value)
    }
}

/// A constant or an annotation's argument. Unsigned numbers are stored as the signed ones of the same bits.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Boolean(bool),
    Char(u16),
    Byte(i8),
    Short(i16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(Text),
    Enum { class: Text, entry: Text },
    Class(Type),
    Annotation(Annotation),
    Array(Vec<Value>),
}

impl Value {
    pub fn enum_entry(&self) -> Option<&str> {
        if let Value::Enum { entry, .. } = self { Some(entry) } else { None }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VersionRequirement {
    pub subject: VersionSubject,
    pub version: [u8; 3],
    pub level: DeprecationLevel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum VersionSubject {
    Language,
    Compiler,
    Api,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeprecationLevel {
    Warning,
    Error,
    Hidden,
}

/// A value that a contract speaks of: 0 is the receiver, then come the value and context parameters.
pub type Subject = u32;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// `returns(outcome) implies condition`
    Returns(Outcome, Option<Condition>),
    /// `callsInPlace(subject, kind)`
    CallsInPlace(Subject, Invocations),
    /// `condition implies returns(outcome)`
    Implies(Condition, Outcome),
    /// `condition holdsIn subject`
    HoldsIn(Condition, Subject),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Any,
    True,
    False,
    Null,
    NotNull,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Invocations {
    AtMostOnce,
    ExactlyOnce,
    AtLeastOnce,
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Constant(bool),
    IsTrue(Subject),
    IsNull(Subject),
    IsInstance(Subject, Type),
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
}
