//! The boxes, `Character` and `Math`.

use std::cmp::Ordering;

use super::classes::box_class;
use super::{Call, DONE, UNKNOWN};
use crate::bytecode::file::code::Operator;
use crate::bytecode::machine::{Machine, compare};
use crate::bytecode::value::{Kind, Result, Stop, Value};
use crate::eval::jvm::decimal::{double_bits, double_text, float_bits, float_syntax, float_text};
use crate::eval::jvm::text::{category, digit, parse_integer, with_case};

pub fn primitive_text(value: Value, letter: u8) -> Result<Vec<u16>> {
    let text = match (value, letter) {
        (Value::Int(unit), b'C') => return Ok(vec![unit as u16]),
        (Value::Int(truth), b'Z') => (truth != 0).to_string(),
        (Value::Float(value), _) => float_text(value),
        (Value::Double(value), _) => double_text(value),
        _ => value.long()?.to_string(),
    };
    Ok(text.encode_utf16().collect())
}

/// The order of `compareTo`, where -0.0 is less than 0.0 and NaN is greatest.
pub fn total_order(a: Value, b: Value) -> Ordering {
    let key = |value: Value| f64::from_bits(double_bits(value.double().unwrap_or_default()) as u64);
    compare(a, b).filter(|it| it.is_ne()).unwrap_or_else(|| key(a).total_cmp(&key(b)))
}

/// NaN wins either way.
pub fn extreme(a: Value, b: Value, is_greatest: bool) -> Value {
    let is_nan = |value| compare(value, value).is_none();
    if is_nan(b) || !is_nan(a) && total_order(b, a).is_gt() == is_greatest { b } else { a }
}

pub fn is_whitespace(code: u32) -> bool {
    matches!(code, 9..=13 | 28..=31) || category(code).starts_with('Z') && !matches!(code, 0xA0 | 0x2007 | 0x202F)
}

/// `None` unless the text is a number that fits the type.
pub fn parse(units: &[u16], letter: u8, radix: i32) -> Option<Value> {
    let text = String::from_utf16_lossy(units);
    match letter {
        b'Z' => Some(text.eq_ignore_ascii_case("true").into()),
        b'D' => float_syntax(&text)?.parse().ok().map(Value::Double),
        b'F' => float_syntax(&text)?.parse().ok().map(Value::Float),
        _ => {
            let number = i64::try_from(parse_integer(units, radix as u32)?).ok()?;
            Value::Long(number).convert(Kind::of(letter)).ok().filter(|it| it.long().ok() == Some(number))
        }
    }
}

fn hash(value: Value, letter: u8) -> Result {
    let fold = |bits: i64| (bits ^ bits >> 32) as i32;
    Ok(Value::Int(match value {
        Value::Int(truth) if letter == b'Z' => [1237, 1231][usize::from(truth != 0)],
        Value::Long(value) => fold(value),
        Value::Double(value) => fold(double_bits(value)),
        Value::Float(value) => float_bits(value),
        _ => value.int()?,
    }))
}

fn compared(a: Value, b: Value, letter: u8) -> Result {
    Ok(Value::Int(if b"BCS".contains(&letter) { a.int()?.wrapping_sub(b.int()?) } else { total_order(a, b) as i32 }))
}

impl Machine<'_> {
    /// Small values share their boxes, which is why `===` tells 127 from 128. A reference stays as it is.
    pub fn boxed(&mut self, value: Value, letter: u8) -> Result {
        match box_class(letter) {
            Some(class) if matches!(value.long(), Ok(-128..=127)) => self.singleton(class, value),
            Some(class) => self.make(class, vec![value]),
            None => Ok(value),
        }
    }

    pub(super) fn box_method(&mut self, letter: u8, call: &Call) -> Result {
        if call.name == "<init>" && call.shape.as_bytes() == [letter] {
            self.object(call[0])?.values = vec![call[1]];
            return DONE;
        }
        let (value, (other, other_letter)) = (self.unboxed(call[0]).0, self.unboxed(call[1]));
        match call.key() {
            (name, "") if name.ends_with("Value") => value.convert(Kind::of(call.member.shape.result)),
            ("toString", "") => self.string(primitive_text(value, letter)?),
            ("hashCode", "") => hash(value, letter),
            ("equals", "L") => Ok((letter == other_letter && total_order(value, other).is_eq()).into()),
            ("compareTo", "L") => {
                let class = self.object(call[0])?.class;
                self.cast(call[1], class).and_then(|it| self.object(it))?;
                compared(value, other, letter)
            }
            ("isNaN", "") => Ok(value.double()?.is_nan().into()),
            _ => UNKNOWN,
        }
    }

    pub(super) fn box_function(&mut self, letter: u8, call: &Call) -> Result {
        let (value, width) = (call[0], if letter == b'J' { 64 } else { 32 });
        let bits = value.long().unwrap_or_default() as u64 & u64::MAX >> (64 - width);
        let integer = |bits: u64| Value::Long(bits as i64).convert(Kind::of(letter));
        match call.key() {
            (_, "s" | "sI") if value == Value::Null => UNKNOWN,
            ("toString", "I") if letter == b'C' => self.units(value).and_then(|text| self.string(text)),
            ("valueOf", "s" | "sI") => self.parse_number(letter, call).and_then(|it| self.boxed(it, letter)),
            (name, "s" | "sI") if name.starts_with("parse") && !name.contains("Unsigned") => {
                self.parse_number(letter, call)
            }
            ("valueOf", _) => self.boxed(value, letter),
            ("toString", "II" | "JI") => {
                let radix = Some(call[1].int()?).filter(|it| (2..=36).contains(it)).unwrap_or(10);
                self.string_from(&num_bigint::BigInt::from(value.long()?).to_str_radix(radix as u32))
            }
            ("toString", _) => self.string(primitive_text(value, letter)?),
            ("hashCode", _) => hash(value, letter),
            ("compare", _) => compared(value, call[1], letter),
            ("max" | "min", _) => self.math_function(call),
            ("sum", _) => self.binary(Operator::Add, value, call[1]),
            ("signum", _) => Ok(Value::Int(value.long()?.signum() as i32)),
            ("toBinaryString", "I" | "J") => self.string_from(&format!("{bits:b}")),
            ("toOctalString", "I" | "J") => self.string_from(&format!("{bits:o}")),
            ("toHexString", "I" | "J") => self.string_from(&format!("{bits:x}")),
            ("highestOneBit", _) => integer(bits.checked_ilog2().map_or(0, |place| 1 << place)),
            ("lowestOneBit", _) => integer(bits & bits.wrapping_neg()),
            ("reverse", "I" | "J") => integer(bits.reverse_bits() >> (64 - width)),
            ("rotateLeft" | "rotateRight", _) => {
                let distance =
                    call[1].int()?.wrapping_mul(if call.name == "rotateLeft" { 1 } else { -1 }) as u32 % width;
                integer(bits << distance | bits >> ((width - distance) % width))
            }
            ("bitCount", _) => Ok(Value::Int(bits.count_ones() as i32)),
            ("numberOfLeadingZeros", _) => Ok(Value::Int((bits.leading_zeros() + width - 64) as i32)),
            ("numberOfTrailingZeros", _) => Ok(Value::Int(bits.trailing_zeros().min(width) as i32)),
            ("isNaN", _) => Ok(value.double()?.is_nan().into()),
            ("isInfinite", _) => Ok(value.double()?.is_infinite().into()),
            ("isFinite", _) => Ok(value.double()?.is_finite().into()),
            ("doubleToLongBits", _) => Ok(Value::Long(double_bits(value.double()?))),
            ("floatToIntBits", _) => Ok(Value::Int(float_bits(value.double()? as f32))),
            ("longBitsToDouble", _) => Ok(Value::Double(f64::from_bits(value.long()? as u64))),
            ("intBitsToFloat", _) => Ok(Value::Float(f32::from_bits(bits as u32))),
            _ if letter == b'C' => character_function(call),
            _ => UNKNOWN,
        }
    }

    fn parse_number(&mut self, letter: u8, call: &Call) -> Result {
        let (units, radix) = (self.units(call[0])?, call.int_or(1, 10));
        parse(&units, letter, radix).ok_or_else(|| {
            let (text, is_floating) = (String::from_utf16_lossy(&units), b"DF".contains(&letter));
            let message = match radix {
                _ if is_floating && text.trim().is_empty() => "empty String".into(),
                _ if is_floating => format!("For input string: \"{}\"", text.trim()),
                _ if parse(&units, b'I', radix).is_some() => {
                    format!("Value out of range. Value:\"{text}\" Radix:{radix}")
                }
                10 => format!("For input string: \"{text}\""),
                _ => format!("For input string: \"{text}\" under radix {radix}"),
            };
            self.throw("java/lang/NumberFormatException", &message)
        })
    }

    pub(super) fn math_function(&mut self, call: &Call) -> Result {
        let kind = Kind::of(call.member.shape.result);
        match call.name {
            "max" | "min" => return Ok(extreme(call[0], call[1], call.name == "max")),
            "roundToInt" | "roundToLong" if call[0].double()?.is_nan() => {
                return Err(self.throw("java/lang/IllegalArgumentException", "Cannot round NaN value."));
            }
            _ => {}
        }
        let Ok(a) = call[0].long().map(i128::from) else { return Value::Double(floating(call)?).convert(kind) };
        let b = i128::from(call[1].long().unwrap_or_default());
        let exact = match call.name {
            "floorDiv" | "floorMod" if b == 0 => return self.binary(Operator::Divide, call[0], call[1]),
            "floorDiv" => num_integer::div_floor(a, b),
            "floorMod" => num_integer::mod_floor(a, b),
            "abs" => a.abs(),
            "getSign" => a.signum(),
            "addExact" => a + b,
            "subtractExact" => a - b,
            "multiplyExact" => a * b,
            "negateExact" => -a,
            "toIntExact" => a,
            _ => return UNKNOWN,
        };
        let result = Value::Long(exact as i64).convert(kind)?;
        if call.name.ends_with("Exact") && i128::from(result.long()?) != exact {
            let message = if kind == Kind::Long { "long overflow" } else { "integer overflow" };
            return Err(self.throw("java/lang/ArithmeticException", message));
        }
        Ok(result)
    }
}

fn floating(call: &Call) -> Result<f64> {
    let (x, y) = (call[0].double().map_err(|_| Stop::Unknown)?, call[1].double().unwrap_or_default());
    Ok(match call.name {
        "round" | "roundToInt" | "roundToLong" => x.floor() + f64::from(x - x.floor() >= 0.5),
        "pow" if x.abs() == 1.0 && !y.is_finite() => f64::NAN,
        "pow" => x.powf(y),
        "abs" => x.abs(),
        "signum" if x == 0.0 => x,
        "signum" => x.signum(),
        "sqrt" => x.sqrt(),
        "cbrt" => libm::cbrt(x),
        "floor" => x.floor(),
        "ceil" => x.ceil(),
        "rint" => x.round_ties_even(),
        "truncate" => x.trunc(),
        "exp" => x.exp(),
        "log" if call.shape == "D" => x.ln(),
        "log10" => x.log10(),
        "log2" => x.ln() / std::f64::consts::LN_2,
        "sin" => x.sin(),
        "cos" => x.cos(),
        "tan" => x.tan(),
        "asin" => libm::asin(x),
        "acos" => libm::acos(x),
        "atan" => libm::atan(x),
        "atan2" => libm::atan2(x, y),
        "hypot" => libm::hypot(x, y),
        "toRadians" => x.to_radians(),
        "toDegrees" => x.to_degrees(),
        _ => return Err(Stop::Unknown),
    })
}

fn character_function(call: &Call) -> Result {
    let Value::Int(code) = call[0] else { return UNKNOWN };
    let (code, radix) = (code as u32, call.int_or(1, 36) as u32);
    let has = |test: fn(char) -> bool| char::from_u32(code).is_some_and(test).into();
    Ok(match call.name {
        "isDigit" => (category(code) == "Nd").into(),
        "isLetter" => category(code).starts_with('L').into(),
        "isLetterOrDigit" => (category(code).starts_with('L') || category(code) == "Nd").into(),
        "isAlphabetic" => has(char::is_alphabetic),
        "isUpperCase" => has(char::is_uppercase),
        "isLowerCase" => has(char::is_lowercase),
        "isWhitespace" => is_whitespace(code).into(),
        "toUpperCase" | "toLowerCase" => Value::Int(with_case(code, call.name == "toUpperCase") as i32),
        "getNumericValue" if code > 0x7F => return UNKNOWN,
        "digit" | "getNumericValue" => Value::Int(digit(code, radix).map_or(-1, u32::cast_signed)),
        "forDigit" if (2..=36).contains(&radix) => Value::Int(char::from_digit(code, radix).map_or(0, |it| it as i32)),
        _ => return UNKNOWN,
    })
}
