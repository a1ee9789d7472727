//! The members of numbers, characters and booleans, for whichever of those they are given.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::{Returned, first_argument};
use crate::eval::code::Native;
use crate::eval::jvm::{decimal, text};
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::{Tag, Value};

pub fn find(name: &str, parameters: &[&str]) -> Option<Native> {
    macro_rules! convert {
        ($tag:ident) => {
            |m, a| Ok(scalar(m, a[0])?.convert(Tag::$tag))
        };
    }
    Some(match (name, parameters) {
        ("plus", [_]) => plus,
        ("minus", [_]) => |m, a| arithmetic(m, a, |a, b| Some(a - b), |a, b| a - b),
        ("times", [_]) => |m, a| arithmetic(m, a, |a, b| Some(a.wrapping_mul(b)), |a, b| a * b),
        ("div", [_]) => |m, a| arithmetic(m, a, i128::checked_div, |a, b| a / b),
        ("rem", [_]) => |m, a| arithmetic(m, a, i128::checked_rem, |a, b| a % b),
        ("floorDiv", [_]) => floor_divide,
        ("mod", [_]) => |m, a| {
            Ok(floor_modulo(m, a)?.convert(if a[0].tag.is_floating() {
                promoted(a[0].tag, a[1].tag)
            } else {
                a[1].tag
            }))
        },
        ("inc", []) => |m, a| Ok(plus(m, &[a[0], 1.into()])?.convert(a[0].tag)),
        ("dec", []) => |m, a| Ok(plus(m, &[a[0], (-1).into()])?.convert(a[0].tag)),
        ("unaryPlus", []) => |_, a| Ok(a[0].convert(promoted(a[0].tag, Tag::Int))),
        ("compareTo", [_]) => compare_to,
        ("and", [_]) => |m, a| Ok(Value::new(scalar(m, a[0])?.tag, a[0].bits & a[1].bits)),
        ("or", [_]) => |m, a| Ok(Value::new(scalar(m, a[0])?.tag, a[0].bits | a[1].bits)),
        ("xor", [_]) => |m, a| Ok(Value::new(scalar(m, a[0])?.tag, a[0].bits ^ a[1].bits)),
        ("inv", []) => |m, a| Ok(Value::wrapped(scalar(m, a[0])?.tag, !a[0].bits)),
        ("shl", [_]) => |_, a| Ok(Value::wrapped(a[0].tag, a[0].bits << distance(a))),
        ("shr", [_]) => |_, a| Ok(Value::wrapped(a[0].tag, (exact(a[0]) >> distance(a)) as i64)),
        ("ushr", [_]) => |_, a| Ok(Value::wrapped(a[0].tag, (raw(a[0]) >> distance(a)) as i64)),
        ("rotateLeft", [_]) => |_, a| Ok(rotate(a[0], distance(a))),
        ("rotateRight", [_]) => |_, a| Ok(rotate(a[0], width(a[0]) - distance(a))),
        ("countOneBits", []) => |_, a| Ok((raw(a[0]).count_ones() as i32).into()),
        ("countLeadingZeroBits", []) => |_, a| Ok(((raw(a[0]).leading_zeros() + width(a[0]) - 64) as i32).into()),
        ("countTrailingZeroBits", []) => |_, a| Ok((raw(a[0]).trailing_zeros().min(width(a[0])) as i32).into()),
        ("takeHighestOneBit", []) => {
            |_, a| Ok(Value::wrapped(a[0].tag, raw(a[0]).checked_ilog2().map_or(0, |bit| 1 << bit)))
        }
        ("takeLowestOneBit", []) => |_, a| Ok(Value::wrapped(a[0].tag, a[0].bits & a[0].bits.wrapping_neg())),
        ("toString", ["Int"]) => |m, a| {
            let radix = radix(m, a[1])?;
            let number = BigInt::from(exact(scalar(m, a[0])?));
            Ok(m.new_str(&number.to_str_radix(radix)))
        },
        ("toByte", []) => convert!(Byte),
        ("toShort", []) => convert!(Short),
        ("toInt", []) => convert!(Int),
        ("toLong", []) => convert!(Long),
        ("toFloat", []) => convert!(Float),
        ("toDouble", []) => convert!(Double),
        ("toChar", []) => convert!(Char),
        ("toBits" | "toRawBits", []) => |_, a| {
            Ok(if a[0].tag == Tag::Float {
                decimal::float_bits(a[0].double() as f32).into()
            } else {
                decimal::double_bits(a[0].double()).into()
            })
        },
        ("pow", [_]) => |m, a| super::math::power(m, &[a[0], a[1].convert(a[0].tag)]),
        ("absoluteValue", []) => super::math::absolute,
        ("isNaN", []) => |_, a| Ok(a[0].double().is_nan().into()),
        ("isInfinite", []) => |_, a| Ok(a[0].double().is_infinite().into()),
        ("isFinite", []) => |_, a| Ok(a[0].double().is_finite().into()),
        ("nextUp", []) => super::math::find("nextUp", &[""])?,
        ("nextDown", []) => super::math::find("nextDown", &[""])?,
        ("ulp", []) => super::math::find("ulp", &[""])?,
        ("withSign", [_]) => {
            |_, a| Ok(Value::rounded(a[0].tag, a[0].double().copysign(a[1].convert(Tag::Double).double())))
        }
        _ => return None,
    })
}

pub fn external(name: &str) -> Option<Native> {
    Some(match name {
        "addNumbers" => plus,
        "sameValue" => first_argument,
        "numberAs" => |m, a| {
            let tag = Tag::of_scalar(m.denoted_class(a[1])?);
            tag.map(|tag| a[0].convert(tag)).ok_or_else(|| m.misfit(a[1]))
        },
        "floatingFromBits" => |_, a| {
            Ok(if a[0].tag == Tag::Int {
                f32::from_bits(a[0].bits as u32).into()
            } else {
                Value::new(Tag::Double, a[0].bits)
            })
        },
        "parseNumber" => parse,
        "parseBigInteger" => super::big_integers::parse,
        "bigIntegerOf" => |m, a| Ok(super::big_integers::new(m, exact(a[0]).into())),
        "progressionOf" => super::ranges::progression,
        _ => return None,
    })
}

fn scalar(m: &mut Machine, value: Value) -> Returned {
    if value.tag.scalar_class().is_some() { Ok(value) } else { Err(m.misfit(value)) }
}

pub fn exact(value: Value) -> i128 {
    if value.tag == Tag::ULong { (value.bits as u64).into() } else { value.bits.into() }
}

fn width(value: Value) -> u32 {
    value.tag.width() as u32 * 8
}

fn raw(value: Value) -> u64 {
    value.bits as u64 & u64::MAX >> (64 - width(value))
}

fn distance(a: &[Value]) -> u32 {
    a[1].bits as u32 & (width(a[0]) - 1)
}

fn rotate(value: Value, left: u32) -> Value {
    let shifted = u128::from(raw(value)) << left;
    Value::wrapped(value.tag, (shifted | shifted >> width(value)) as i64)
}

/// The type of a sum.
pub fn promoted(a: Tag, b: Tag) -> Tag {
    let widest = [Tag::Double, Tag::Float, Tag::ULong, Tag::Long].into_iter().find(|&tag| a == tag || b == tag);
    widest.unwrap_or(if a.is_unsigned() { Tag::UInt } else { Tag::Int })
}

/// `integer` gives `None` for a division by zero.
fn arithmetic(
    m: &mut Machine,
    a: &[Value],
    integer: fn(i128, i128) -> Option<i128>,
    floating: fn(f64, f64) -> f64,
) -> Returned {
    let tag = promoted(scalar(m, a[0])?.tag, scalar(m, a[1])?.tag);
    if tag.is_floating() {
        return Ok(Value::rounded(tag, floating(a[0].convert(tag).double(), a[1].convert(tag).double())));
    }
    integer(exact(a[0]), exact(a[1]))
        .map(|result| Value::wrapped(tag, result as i64))
        .ok_or_else(|| m.division_by_zero())
}

fn plus(m: &mut Machine, a: &[Value]) -> Returned {
    arithmetic(m, a, |a, b| Some(a + b), |a, b| a + b)
}

pub fn floor_divide(m: &mut Machine, a: &[Value]) -> Returned {
    arithmetic(m, a, |a, b| (b != 0).then(|| num_integer::div_floor(a, b)), |a, b| (a / b).floor())
}

pub fn floor_modulo(m: &mut Machine, a: &[Value]) -> Returned {
    let floating = |a: f64, b: f64| if a % b != 0.0 && (a % b < 0.0) != (b < 0.0) { a % b + b } else { a % b };
    arithmetic(m, a, |a, b| (b != 0).then(|| num_integer::mod_floor(a, b)), floating)
}

/// The total order of scalars, in which NaN is greatest and -0.0 is below 0.0.
pub fn order(a: Value, b: Value) -> Ordering {
    let tag = if a.tag == b.tag { a.tag } else { promoted(a.tag, b.tag) };
    let canonical = |value: Value| f64::from_bits(decimal::double_bits(value.convert(tag).double()) as u64);
    if tag.is_floating() { canonical(a).total_cmp(&canonical(b)) } else { exact(a).cmp(&exact(b)) }
}

fn compare_to(m: &mut Machine, a: &[Value]) -> Returned {
    match a[1].tag.scalar_class() {
        Some(_) => Ok((order(scalar(m, a[0])?, a[1]) as i32).into()),
        None => {
            let class = m.class_of(a[0])?;
            Err(m.bad_cast(a[1], class))
        }
    }
}

pub fn radix(m: &mut Machine, radix: Value) -> Result<u32, Stop> {
    match radix.bits {
        2..=36 => Ok(radix.bits as u32),
        other => Err(
            m.throw("java/lang/IllegalArgumentException", format_args!("radix {other} was not in valid range 2..36"))
        ),
    }
}

/// Takes a text, a radix and a class. Gives null if the text is no number of that class.
fn parse(m: &mut Machine, a: &[Value]) -> Returned {
    let (radix, tag) = (radix(m, a[1])?, Tag::of_scalar(m.denoted_class(a[2])?));
    let number = match tag {
        Some(Tag::Float) => {
            decimal::float_syntax(&m.utf8(a[0])?).and_then(|text| text.parse::<f32>().ok()).map(Value::from)
        }
        Some(Tag::Double) => {
            decimal::float_syntax(&m.utf8(a[0])?).and_then(|text| text.parse::<f64>().ok()).map(Value::from)
        }
        Some(tag) => text::parse_integer(m.text(a[0])?, radix)
            .and_then(|number| Some(Value::wrapped(tag, number as i64)).filter(|&value| exact(value) == number)),
        None => return Err(m.misfit(a[2])),
    };
    Ok(number.unwrap_or(Value::NULL))
}
