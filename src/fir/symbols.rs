//! What resolution knows of a declaration, be it from source or from a library.
//!
//! A `OnceLock` field is one that a later phase fills for source declarations. Libraries fill it at once.

use std::sync::OnceLock;

use super::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct CallableId(pub(super) u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct TypeParameterId(pub(super) u32);

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    Enum,
    /// The body of an enum entry.
    EnumEntry,
    Annotation,
    Object,
    AnonymousObject,
    TypeAlias,
}

/// A class or a type alias.
#[derive(Debug, Default)]
pub struct Class {
    pub kind: ClassKind,
    pub status: Status,
    /// Its own parameters, then those that an inner or local class takes from around it.
    pub type_parameters: Box<[TypeParameterId]>,
    pub own_type_parameters: usize,
    /// Direct supertypes, with `Any` if there is no other. For a type alias, the one type that it expands to in full.
    pub supertypes: OnceLock<Box<[Type]>>,
    pub companion: Option<ClassId>,
    /// Simple names of the classes directly inside, the companion among them.
    pub nested: Box<[Name]>,
    pub enum_entries: Box<[Name]>,
    pub sealed_subclasses: OnceLock<Box<[ClassId]>>,
    pub markers: OnceLock<Markers>,
    pub is_java: bool,
    /// The callables that a source class declares. A library is asked for its own.
    pub members: OnceLock<rustc_hash::FxHashMap<Name, Vec<CallableId>>>,
    /// The interfaces that it implements with `by`.
    pub delegated_supertypes: OnceLock<Box<[ClassId]>>,
    pub source: Option<Declared>,
}

impl Class {
    pub fn supertypes(&self) -> &[Type] {
        self.supertypes.get().map_or(&[], |supertypes| supertypes)
    }
}

#[derive(Debug, Default)]
pub struct TypeParameter {
    pub name: Name,
    pub variance: Variance,
    pub is_reified: bool,
    pub bounds: OnceLock<Box<[Type]>>,
    /// Has `@OnlyInputTypes`.
    pub only_input_types: bool,
    pub is_java: bool,
}

impl TypeParameter {
    /// Never empty: `Any?` stands for no bound, and for bounds not resolved yet.
    pub fn bounds(&self) -> &[Type] {
        self.bounds.get().filter(|bounds| !bounds.is_empty()).map_or(&[Type::NULLABLE_ANY], |bounds| bounds)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum CallableKind {
    #[default]
    Function,
    Constructor,
    Property,
    /// A Java field.
    Field,
    EnumEntry,
}

/// Where a callable comes from.
#[derive(Clone, Debug, Default)]
pub enum Provenance {
    Source(Declared),
    /// Kotlin metadata or a built-in.
    #[default]
    Library,
    Java,
    /// A member of a generic class, seen with type arguments.
    Substitution(CallableId),
    /// Members with one signature, inherited from several supertypes. The first is the most specific.
    Intersection(Box<[CallableId]>),
    /// A member that `by` forwards.
    Delegated(CallableId),
    /// The override of a member of `Any` that a data class or a value class gets.
    Generated(CallableId),
    /// A Java method, sharpened or renamed by what it overrides.
    Enhanced(CallableId),
    /// Java accessors seen as a property.
    Accessors {
        getter: CallableId,
        setter: Option<CallableId>,
    },
    /// `Runnable { }`.
    SamConstructor(ClassId),
    /// A constructor called through a type alias.
    AliasConstructor(CallableId),
}

/// A function, constructor, property, field or enum entry. Local variables and parameters need no symbol.
#[derive(Clone, Debug, Default)]
pub struct Callable {
    pub kind: CallableKind,
    /// [`Name::INIT`] for a constructor.
    pub name: Name,
    pub package: Name,
    pub owner: Option<ClassId>,
    /// Static members, enum entries among them, have [`Modifiers::STATIC`].
    pub status: OnceLock<Status>,
    /// `None` when the setter is as visible as the property.
    pub setter_visibility: Option<Visibility>,
    /// For a constructor: the own parameters of its class, then any that a Java constructor declares.
    pub type_parameters: Box<[TypeParameterId]>,
    pub context_parameters: Box<[Type]>,
    pub receiver: Option<Type>,
    pub parameters: Box<[Parameter]>,
    /// Unset while it is implicit and not inferred yet. For a constructor, the self type of its class.
    pub return_type: OnceLock<Type>,
    pub contract: OnceLock<Box<[Effect]>>,
    pub markers: Markers,
    /// The value of a library's `const val` or constant field.
    pub constant: Option<Literal>,
    /// A property with a getter of its own or a delegate, which rules out smart casts.
    pub is_computed: bool,
    pub provenance: Provenance,
    /// For a member seen with type arguments: the type that it is seen in.
    pub seen_in: Option<Type>,
    /// Turns the return type of the original into this one's, once that is inferred.
    pub pending_substitution: Option<Box<Substitution>>,
}

impl Callable {
    pub fn status(&self) -> Status {
        self.status.get().copied().unwrap_or_default()
    }

    pub fn is(&self, modifier: Modifiers) -> bool {
        self.status().is(modifier)
    }

    pub fn is_variable(&self) -> bool {
        !matches!(self.kind, CallableKind::Function | CallableKind::Constructor)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Name,
    /// The type inside the function: an array for a `vararg`.
    pub ty: Type,
    /// The element type of a `vararg`.
    pub vararg: Option<Type>,
    pub has_default: bool,
    /// `CROSSINLINE` or `NOINLINE`.
    pub modifiers: Modifiers,
}

impl Parameter {
    pub fn new(name: Name, ty: Type) -> Self {
        Self { name, ty, vararg: None, has_default: false, modifiers: Modifiers::empty() }
    }
}

/// The annotations of a declaration, as far as they steer resolution.
#[derive(Clone, Debug, Default)]
pub struct Markers {
    pub annotations: Box<[ClassId]>,
    /// As it applies in Kotlin 2.3, after `@DeprecatedSinceKotlin` and `@SinceKotlin`.
    pub deprecation: Option<Deprecation>,
    /// What the `@Target` of an annotation class allows.
    pub targets: Option<Targets>,
    /// An annotation class with `@RequiresOptIn` at the level of an error.
    pub demands_opt_in: bool,
}

bitflags::bitflags! {
    /// The declarations that an annotation may stand on.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Targets: u16 {
        const PARAMETER = 1;
        const PROPERTY = 1 << 1;
        const FIELD = 1 << 2;
        const CLASS = 1 << 3;
        const ANNOTATION_CLASS = 1 << 4;
        const TYPEALIAS = 1 << 5;
        const FUNCTION = 1 << 6;
        const CONSTRUCTOR = 1 << 7;
        const LOCAL_VARIABLE = 1 << 8;
    }
}

impl Targets {
    /// From the name of an `AnnotationTarget`, or of one of Java's `ElementType`s.
    pub fn named(entry: &str) -> Self {
        Self::from_name(entry.trim_start_matches("VALUE_")).unwrap_or(Self::empty())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Deprecation {
    pub level: DeprecationLevel,
    pub message: Name,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum DeprecationLevel {
    Warning,
    Error,
    Hidden,
}

/// One clause of a contract.
#[derive(Clone, Debug)]
pub enum Effect {
    CallsInPlace { subject: Subject, kind: InvocationKind },
    Returns { value: Returned, implies: Option<Condition> },
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum InvocationKind {
    AtMostOnce,
    AtLeastOnce,
    ExactlyOnce,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Returned {
    Anything,
    True,
    False,
    Null,
    NotNull,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Subject {
    Receiver,
    Parameter(usize),
}

#[derive(Clone, Debug)]
pub enum Condition {
    Constant(bool),
    IsTrue(Subject),
    IsNull(Subject),
    IsInstance(Subject, Type),
    Not(Box<Condition>),
    And(Box<[Condition; 2]>),
    Or(Box<[Condition; 2]>),
}
