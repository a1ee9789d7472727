//! What a register holds.

use super::jvm::decimal;
use crate::fir::{ClassId, IntegerKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Null,
    /// An argument that was left out for its default.
    Missing,
    Unit,
    Boolean,
    Char,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    UByte,
    UShort,
    UInt,
    ULong,
    /// A `KClass`, or a reified type.
    Class,
    JavaClass,
    Object,
}

const SCALARS: [(Tag, ClassId); 12] = [
    (Tag::Boolean, ClassId::BOOLEAN),
    (Tag::Char, ClassId::CHAR),
    (Tag::Byte, ClassId::BYTE),
    (Tag::Short, ClassId::SHORT),
    (Tag::Int, ClassId::INT),
    (Tag::Long, ClassId::LONG),
    (Tag::Float, ClassId::FLOAT),
    (Tag::Double, ClassId::DOUBLE),
    (Tag::UByte, ClassId::UBYTE),
    (Tag::UShort, ClassId::USHORT),
    (Tag::UInt, ClassId::UINT),
    (Tag::ULong, ClassId::ULONG),
];

impl Tag {
    pub fn of_scalar(class: ClassId) -> Option<Self> {
        SCALARS.iter().find(|scalar| scalar.1 == class).map(|scalar| scalar.0)
    }

    pub fn scalar_class(self) -> Option<ClassId> {
        SCALARS.get((self as usize).wrapping_sub(Self::Boolean as usize)).map(|scalar| scalar.1)
    }

    pub fn of_literal(kind: IntegerKind, value: i64) -> Self {
        match kind {
            IntegerKind::Byte => Self::Byte,
            IntegerKind::Short => Self::Short,
            IntegerKind::Open if i32::try_from(value).is_ok() => Self::Int,
            IntegerKind::Int => Self::Int,
            IntegerKind::Open | IntegerKind::Long => Self::Long,
            IntegerKind::UByte => Self::UByte,
            IntegerKind::UShort => Self::UShort,
            IntegerKind::OpenUnsigned if u32::try_from(value).is_ok() => Self::UInt,
            IntegerKind::UInt => Self::UInt,
            IntegerKind::OpenUnsigned | IntegerKind::ULong => Self::ULong,
        }
    }

    pub fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Self::UByte | Self::UShort | Self::UInt | Self::ULong)
    }

    /// The bytes that a scalar takes in an array.
    pub fn width(self) -> usize {
        match self {
            Self::Boolean | Self::Byte | Self::UByte => 1,
            Self::Char | Self::Short | Self::UShort => 2,
            Self::Int | Self::Float | Self::UInt => 4,
            _ => 8,
        }
    }
}

/// Integers of every width are held as `i64`, and a `Float` as the `f64` that equals it.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub tag: Tag,
    /// Tells the boxes of one number apart; 0 if nobody can be asking. For a `KClass`, one of the marks.
    pub identity: u32,
    pub bits: i64,
}

impl Value {
    pub const NULL: Self = Self::new(Tag::Null, 0);
    pub const MISSING: Self = Self::new(Tag::Missing, 0);
    pub const UNIT: Self = Self::new(Tag::Unit, 0);

    /// Marks a reified type that takes null.
    pub const NULLABLE: u32 = 1;
    /// Marks the `KClass` of `int` rather than of `Integer`. The two are equal, but their Java classes are not.
    const PRIMITIVE: u32 = 2;

    pub fn as_primitive(self) -> Self {
        Self { identity: Self::PRIMITIVE, ..self }
    }

    pub fn to_java_class(self) -> Self {
        Self::new(Tag::JavaClass, self.bits | i64::from(self.identity & Self::PRIMITIVE) << 32)
    }

    pub fn is_primitive_class(self) -> bool {
        self.to_java_class().bits >> 32 != 0
    }

    pub const fn new(tag: Tag, bits: i64) -> Self {
        Self { tag, identity: 0, bits }
    }

    /// Wraps `number` into the range of an integer type.
    #[inline]
    pub fn wrapped(tag: Tag, number: i64) -> Self {
        let bits = match tag {
            Tag::Int => number as i32 as i64,
            Tag::Byte => number as i8 as i64,
            Tag::Short => number as i16 as i64,
            Tag::UByte => number as u8 as i64,
            Tag::Char | Tag::UShort => number as u16 as i64,
            Tag::UInt => number as u32 as i64,
            _ => number,
        };
        Self::new(tag, bits)
    }

    /// Rounds `number` to a `Float` or keeps it a `Double`.
    pub fn rounded(tag: Tag, number: f64) -> Self {
        if tag == Tag::Float { (number as f32).into() } else { number.into() }
    }

    /// A copy. Reading a value whole just after it was written by field would stall the processor.
    #[inline(always)]
    pub fn by_field(&self) -> Self {
        // Without the rotation, rustc would turn this back into one wide copy.
        Self { tag: self.tag, identity: self.identity, bits: self.bits.rotate_left(0) }
    }

    pub fn is_null(self) -> bool {
        self.tag == Tag::Null
    }

    pub fn is_true(self) -> bool {
        self.bits != 0
    }

    pub fn int(self) -> i32 {
        self.bits as i32
    }

    pub fn unit(self) -> u16 {
        self.bits as u16
    }

    pub fn double(self) -> f64 {
        f64::from_bits(self.bits as u64)
    }

    /// Negative numbers become indices that nothing has.
    pub fn index(self) -> usize {
        self.bits as usize
    }

    /// `toInt()` and its kin.
    #[inline]
    pub fn convert(self, to: Tag) -> Self {
        match (self.tag, to) {
            (Tag::Float | Tag::Double, Tag::Float | Tag::Double) => Self::rounded(to, self.double()),
            (Tag::Float | Tag::Double, Tag::Long) => (self.double() as i64).into(),
            (Tag::Float | Tag::Double, Tag::ULong) => Self::new(to, self.double() as u64 as i64),
            (Tag::Float | Tag::Double, Tag::UInt) => Self::new(to, (self.double() as u32).into()),
            (Tag::Float | Tag::Double, _) => Self::wrapped(to, (self.double() as i32).into()),
            (Tag::ULong, Tag::Float | Tag::Double) => Self::rounded(to, self.bits as u64 as f64),
            (_, Tag::Float) => (self.bits as f32).into(),
            (_, Tag::Double) => (self.bits as f64).into(),
            _ => Self::wrapped(to, self.bits),
        }
    }

    /// The text of a value that is not an object or a class.
    pub fn scalar_text(self) -> String {
        match self.tag {
            Tag::Null | Tag::Missing => "null".into(),
            Tag::Unit => "kotlin.Unit".into(),
            Tag::Boolean => self.is_true().to_string(),
            Tag::Char => String::from_utf16_lossy(&[self.unit()]),
            Tag::Float => decimal::float_text(self.double() as f32),
            Tag::Double => decimal::double_text(self.double()),
            Tag::ULong => (self.bits as u64).to_string(),
            _ => self.bits.to_string(),
        }
    }

    /// The `hashCode()` of a value that is not an object.
    #[inline(always)]
    pub fn scalar_hash(self) -> i32 {
        let fold = |bits: i64| (bits ^ (bits as u64 >> 32) as i64) as i32;
        match self.tag {
            Tag::Int | Tag::Char => self.int(),
            Tag::Boolean if self.is_true() => 1231,
            Tag::Boolean => 1237,
            Tag::Float => decimal::float_bits(self.double() as f32),
            Tag::Double => fold(decimal::double_bits(self.double())),
            Tag::Long | Tag::ULong => fold(self.bits),
            Tag::UByte => self.convert(Tag::Byte).int(),
            Tag::UShort => self.convert(Tag::Short).int(),
            _ => self.int(),
        }
    }

    /// The same object, or the same scalar as `equals` sees it.
    #[inline]
    pub fn is_same(self, other: Self) -> bool {
        self.tag == other.tag
            && (self.bits == other.bits || self.tag.is_floating() && self.double().is_nan() && other.double().is_nan())
    }

    /// `===` on boxes. The JVM keeps one box for each small integer.
    pub fn is_identical(self, other: Self) -> bool {
        let is_shared = match self.tag {
            Tag::Char | Tag::Byte | Tag::Short | Tag::Int | Tag::Long => (-128..128).contains(&self.bits),
            tag => !tag.is_floating() && !tag.is_unsigned(),
        };
        self.is_same(other) && (is_shared || self.identity != 0 && self.identity == other.identity)
    }
}

macro_rules! conversions {
    ($($from:ty => $tag:ident, |$value:ident| $bits:expr;)*) => {$(
        impl From<$from> for Value {
            #[inline]
            fn from($value: $from) -> Self {
                Self::new(Tag::$tag, $bits)
            }
        }
    )*};
}

conversions! {
    bool => Boolean, |value| value.into();
    u16 => Char, |value| value.into();
    i32 => Int, |value| value.into();
    usize => Int, |value| value as i64;
    i64 => Long, |value| value;
    f32 => Float, |value| f64::from(value).to_bits() as i64;
    f64 => Double, |value| value.to_bits() as i64;
    () => Unit, |_value| 0;
}
