//! The arithmetic instructions.

use std::cmp::Ordering;

use super::Machine;
use crate::bytecode::file::code::Operator::{self, *};
use crate::bytecode::value::{Result, Value, WRONG_TYPE};

macro_rules! integer {
    ($operator:expr, $a:expr, $b:expr, $unsigned:ty) => {
        match $operator {
            Add => $a.wrapping_add($b),
            Subtract => $a.wrapping_sub($b),
            Multiply => $a.wrapping_mul($b),
            Divide => $a.wrapping_div($b),
            Remainder => $a.wrapping_rem($b),
            ShiftLeft => $a.wrapping_shl($b as u32),
            ShiftRight => $a.wrapping_shr($b as u32),
            ShiftUnsigned => ($a as $unsigned).wrapping_shr($b as u32).cast_signed(),
            And => $a & $b,
            Or => $a | $b,
            Xor => $a ^ $b,
        }
    };
}

macro_rules! floating {
    ($operator:expr, $a:expr, $b:expr) => {
        match $operator {
            Add => $a + $b,
            Subtract => $a - $b,
            Multiply => $a * $b,
            Divide => $a / $b,
            _ => $a % $b,
        }
    };
}

impl Machine<'_> {
    #[inline]
    pub fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Result {
        Ok(match (left, right) {
            (_, Value::Int(0) | Value::Long(0)) if matches!(operator, Divide | Remainder) => {
                return Err(self.throw("java/lang/ArithmeticException", "/ by zero"));
            }
            (Value::Int(a), Value::Int(b)) => Value::Int(integer!(operator, a, b, u32)),
            (Value::Long(a), _) => Value::Long(integer!(operator, a, right.long()?, u64)),
            (Value::Float(a), Value::Float(b)) => Value::Float(floating!(operator, a, b)),
            (Value::Double(a), Value::Double(b)) => Value::Double(floating!(operator, a, b)),
            _ => return Err(WRONG_TYPE),
        })
    }
}

pub fn negate(value: Value) -> Value {
    match value {
        Value::Int(it) => Value::Int(it.wrapping_neg()),
        Value::Long(it) => Value::Long(it.wrapping_neg()),
        Value::Float(it) => Value::Float(-it),
        Value::Double(it) => Value::Double(-it),
        other => other,
    }
}

/// NaN and distinct references have no order.
#[inline]
pub fn compare(left: Value, right: Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Int(a), Value::Int(b)) => Some(a.cmp(&b)),
        (Value::Long(a), Value::Long(b)) => Some(a.cmp(&b)),
        (Value::Float(a), Value::Float(b)) => a.partial_cmp(&b),
        (Value::Double(a), Value::Double(b)) => a.partial_cmp(&b),
        _ => (left == right).then_some(Ordering::Equal),
    }
}
