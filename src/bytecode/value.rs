//! What a local variable, a field or a word of the operand stack holds.

use super::Outcome;

/// Why an instruction did not complete.
pub enum Stop {
    Thrown(Reference),
    /// The code breaks a rule that a verifier would have checked.
    Malformed(&'static str),
    /// The library has no such member.
    Unknown,
    End(Box<Outcome>),
}

impl From<Outcome> for Stop {
    fn from(outcome: Outcome) -> Self {
        Self::End(Box::new(outcome))
    }
}

pub type Result<T = Value> = std::result::Result<T, Stop>;

pub const WRONG_TYPE: Stop = Stop::Malformed("an operand has the wrong type");

/// An index into the heap.
pub type Reference = usize;

/// In the order that the opcodes of one family have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Int,
    Long,
    Float,
    Double,
    Reference,
    Byte,
    Char,
    Short,
}

impl Kind {
    /// From the first letter of a descriptor.
    pub fn of(letter: u8) -> Self {
        match letter {
            b'I' => Self::Int,
            b'J' => Self::Long,
            b'F' => Self::Float,
            b'D' => Self::Double,
            b'B' | b'Z' => Self::Byte,
            b'C' => Self::Char,
            b'S' => Self::Short,
            _ => Self::Reference,
        }
    }

    pub fn words(self) -> usize {
        if matches!(self, Self::Long | Self::Double) { 2 } else { 1 }
    }

    pub fn zero(self) -> Value {
        Value::Int(0).convert(self).unwrap_or(Value::Null)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Null,
    Object(Reference),
    /// An unset variable, the second word of a long or a double, or the result of a `void` method.
    Empty,
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Int(value.into())
    }
}

impl From<usize> for Value {
    fn from(value: usize) -> Self {
        Self::Int(value as i32)
    }
}

impl Value {
    pub fn is(self, kind: Kind) -> bool {
        match self {
            Self::Int(_) => matches!(kind, Kind::Int | Kind::Byte | Kind::Char | Kind::Short),
            Self::Long(_) => kind == Kind::Long,
            Self::Float(_) => kind == Kind::Float,
            Self::Double(_) => kind == Kind::Double,
            Self::Null | Self::Object(_) => kind == Kind::Reference,
            Self::Empty => false,
        }
    }

    pub fn is_wide(self) -> bool {
        matches!(self, Self::Long(_) | Self::Double(_))
    }

    pub fn int(self) -> Result<i32> {
        if let Self::Int(value) = self { Ok(value) } else { Err(WRONG_TYPE) }
    }

    /// An int or a long.
    pub fn long(self) -> Result<i64> {
        if let Self::Long(value) = self { Ok(value) } else { self.int().map(i64::from) }
    }

    /// Any number.
    pub fn double(self) -> Result<f64> {
        match self {
            Self::Float(value) => Ok(value.into()),
            Self::Double(value) => Ok(value),
            _ => Ok(self.long()? as f64),
        }
    }

    /// Rust's `as` saturates and truncates just as the JVM does.
    pub fn convert(self, kind: Kind) -> Result {
        macro_rules! cast {
            ($value:expr) => {
                match kind {
                    Kind::Int => Self::Int($value as i32),
                    Kind::Long => Self::Long($value as i64),
                    Kind::Float => Self::Float($value as f32),
                    Kind::Double => Self::Double($value as f64),
                    Kind::Byte => Self::Int(($value as i32 as i8).into()),
                    Kind::Char => Self::Int(($value as i32 as u16).into()),
                    Kind::Short => Self::Int(($value as i32 as i16).into()),
                    Kind::Reference => return Err(WRONG_TYPE),
                }
            };
        }
        Ok(if let Ok(value) = self.long() { cast!(value) } else { cast!(self.double()?) })
    }
}
