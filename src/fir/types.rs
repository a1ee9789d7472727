//! Resolved types. They are interned: equal ids are equal types, attributes included.

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::names::well_known;
use super::{ClassId, Name, TypeParameterId};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Type(pub(super) u32);

const fn plain(class: ClassId) -> (TypeKind, bool) {
    (TypeKind::Class(class), false)
}

well_known! { Type, TYPES: (TypeKind, bool),
    ERROR = (TypeKind::Error, false),
    UNKNOWN = (TypeKind::Unknown, false),
    ANY = plain(ClassId::ANY),
    NULLABLE_ANY = (TypeKind::Class(ClassId::ANY), true),
    NOTHING = plain(ClassId::NOTHING),
    NULLABLE_NOTHING = (TypeKind::Class(ClassId::NOTHING), true),
    UNIT = plain(ClassId::UNIT),
    BOOLEAN = plain(ClassId::BOOLEAN),
    CHAR = plain(ClassId::CHAR),
    BYTE = plain(ClassId::BYTE),
    SHORT = plain(ClassId::SHORT),
    INT = plain(ClassId::INT),
    LONG = plain(ClassId::LONG),
    FLOAT = plain(ClassId::FLOAT),
    DOUBLE = plain(ClassId::DOUBLE),
    UBYTE = plain(ClassId::UBYTE),
    USHORT = plain(ClassId::USHORT),
    UINT = plain(ClassId::UINT),
    ULONG = plain(ClassId::ULONG),
    STRING = plain(ClassId::STRING),
    NUMBER = plain(ClassId::NUMBER),
    THROWABLE = plain(ClassId::THROWABLE),
    ANNOTATION = plain(ClassId::ANNOTATION),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum TypeKind {
    /// A class with its arguments: its own first, then those of the outer classes of an inner class.
    /// It names a type alias only inside [`Attributes::abbreviation`].
    Class(ClassId),
    Parameter(TypeParameterId),
    /// A type from Java, anywhere between two bounds.
    Flexible {
        lower: Type,
        upper: Type,
        is_raw: bool,
    },
    /// `T & Any`.
    DefinitelyNotNull(Type),
    /// The arguments are the components.
    Intersection,
    /// The one unknown type behind a projection.
    Captured(CapturedId),
    /// A type being inferred. The number means something only to the resolver that made it.
    Variable(u32),
    /// An integer literal whose type is still open.
    IntegerLiteral(IntegerTypes),
    /// Resolution failed and has said why.
    Error,
    /// Not resolved yet.
    Unknown,
}

bitflags::bitflags! {
    /// The types that an integer literal fits.
    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
    pub struct IntegerTypes: u8 {
        const INT = 1;
        const LONG = 1 << 1;
        const BYTE = 1 << 2;
        const SHORT = 1 << 3;
        /// The other flags stand for the unsigned types.
        const UNSIGNED = 1 << 4;
    }

    /// What a type holds, at any depth.
    #[derive(Clone, Copy, PartialEq, Eq, Debug)]
    pub struct Contents: u16 {
        const PARAMETER = 1;
        const VARIABLE = 1 << 1;
        const CAPTURED = 1 << 2;
        const INTEGER_LITERAL = 1 << 3;
        const INTERSECTION = 1 << 4;
        const FLEXIBLE = 1 << 5;
        const ERROR = 1 << 6;
        const LOCAL_CLASS = 1 << 7;
        const ATTRIBUTES = 1 << 8;
    }

    #[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
    pub struct Marks: u8 {
        /// The first argument of this function type, after any context parameters, is its receiver.
        const EXTENSION_FUNCTION = 1;
        /// A Java type whose nullability is known from an annotation or an overridden member.
        const ENHANCED_NULLABILITY = 1 << 1;
        const NO_INFER = 1 << 2;
        const EXACT = 1 << 3;
        const UNSAFE_VARIANCE = 1 << 4;
        /// The compiler has not needed to expand this alias yet, so it prints only the abbreviation.
        const UNEXPANDED = 1 << 5;
        /// Its [`Attributes::explicit_argument`] is nullable, which the compiler means to warn about.
        const LOSES_NULLABILITY = 1 << 6;
    }
}

/// What a type carries beside its meaning. Subtyping ignores it, but dumps show it.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct Attributes {
    pub marks: Marks,
    /// How many leading arguments of this function type are context parameters.
    pub context_parameters: u8,
    /// The name of this parameter of a function type.
    pub parameter_name: Option<Name>,
    /// The type alias, with its arguments, that expanded to this type.
    pub abbreviation: Option<Type>,
    /// A type argument as written, before a call to Java made it flexible.
    pub explicit_argument: Option<Type>,
    /// Other annotations on the type.
    pub annotations: Vec<ClassId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct AttributesId(pub(super) u32);

impl AttributesId {
    pub const NONE: Self = Self(0);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub enum Variance {
    #[default]
    Invariant,
    In,
    Out,
    /// `*`; only in a projection.
    Star,
}

/// A type argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Projection {
    pub variance: Variance,
    pub ty: Type,
}

impl Projection {
    pub const STAR: Self = Self { variance: Variance::Star, ty: Type::NULLABLE_ANY };

    pub fn is_star(self) -> bool {
        self.variance == Variance::Star
    }
}

impl From<Type> for Projection {
    fn from(ty: Type) -> Self {
        Self { variance: Variance::Invariant, ty }
    }
}

pub type Projections = SmallVec<[Projection; 4]>;

#[derive(Debug)]
pub struct TypeData {
    pub kind: TypeKind,
    /// Marked with `?`. A flexible type leaves this, and its attributes, to its bounds.
    pub nullable: bool,
    pub attributes: AttributesId,
    pub arguments: SmallVec<[Projection; 2]>,
    pub contents: Contents,
    /// How deeply its arguments nest; 1 if it has none.
    pub nesting: u16,
    /// How many types it takes to write it out.
    pub size: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct CapturedId(pub(super) u32);

#[derive(Debug)]
pub struct Captured {
    pub projection: Projection,
    pub parameter: TypeParameterId,
    /// Made for one subtype check, so it must not outlive that in a constraint.
    pub is_temporary: bool,
    /// Set just after the type is made, since bounds may refer back to it.
    pub supertypes: OnceLock<SmallVec<[Type; 2]>>,
}
