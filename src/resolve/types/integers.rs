//! The open type of an integer literal.

use crate::fir::*;
use crate::resolve::Module;

/// Each choice with its signed and its unsigned type, the default first.
const CHOICES: [(IntegerTypes, Type, Type); 4] = [
    (IntegerTypes::INT, Type::INT, Type::UINT),
    (IntegerTypes::LONG, Type::LONG, Type::ULONG),
    (IntegerTypes::BYTE, Type::BYTE, Type::UBYTE),
    (IntegerTypes::SHORT, Type::SHORT, Type::USHORT),
];

pub(super) fn possible_types(types: IntegerTypes) -> impl Iterator<Item = Type> {
    let is_unsigned = types.contains(IntegerTypes::UNSIGNED);
    let possible = CHOICES.into_iter().filter(move |choice| types.contains(choice.0));
    possible.map(move |(_, signed, unsigned)| if is_unsigned { unsigned } else { signed })
}

impl Module {
    /// The type of a literal without a size suffix.
    pub(crate) fn open_integer_type(&self, value: i64, is_unsigned: bool) -> Type {
        let (int, short, byte) = if is_unsigned {
            (u32::try_from(value).is_ok(), u16::try_from(value).is_ok(), u8::try_from(value).is_ok())
        } else {
            (i32::try_from(value).is_ok(), i16::try_from(value).is_ok(), i8::try_from(value).is_ok())
        };
        if !int {
            return if is_unsigned { Type::ULONG } else { Type::LONG };
        }
        let mut types = IntegerTypes::INT | IntegerTypes::LONG;
        types.set(IntegerTypes::SHORT, short);
        types.set(IntegerTypes::BYTE, byte);
        types.set(IntegerTypes::UNSIGNED, is_unsigned);
        self.simple_type(TypeKind::IntegerLiteral(types))
    }

    /// The first of the possible types that suits `expected`, or else the default.
    pub(crate) fn integer_type(&self, types: IntegerTypes, expected: Option<Type>) -> Type {
        let suits = |&ty: &Type| expected.is_none_or(|expected| self.is_subtype(ty, expected));
        possible_types(types).find(suits).or_else(|| possible_types(types).next()).unwrap_or(Type::INT)
    }

    pub(crate) fn integer_can_be(&self, types: IntegerTypes, class: ClassId) -> bool {
        possible_types(types).any(|ty| self.class_of(ty) == Some(class))
    }

    /// The choices that a type leaves open, if it is an integer type or a literal's.
    pub(super) fn integer_choices(&self, ty: Type) -> Option<IntegerTypes> {
        match self.head(ty) {
            TypeKind::IntegerLiteral(types) => Some(types),
            kind => CHOICES.into_iter().find_map(|(choice, signed, unsigned)| match kind {
                _ if kind == self[signed].kind => Some(choice),
                _ if kind == self[unsigned].kind => Some(choice | IntegerTypes::UNSIGNED),
                _ => None,
            }),
        }
    }

    /// The choices that two sets share.
    pub(super) fn shared_choices(a: IntegerTypes, b: IntegerTypes) -> Option<IntegerTypes> {
        let same_sign = !(a ^ b).contains(IntegerTypes::UNSIGNED);
        (same_sign && !(a & b).difference(IntegerTypes::UNSIGNED).is_empty()).then_some(a & b)
    }
}
