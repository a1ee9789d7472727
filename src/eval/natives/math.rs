//! `kotlin.math` and `java.lang.Math`. Where the JDK follows fdlibm, so does `libm`.

use std::f64::consts::LN_2;

use super::{Returned, numbers};
use crate::eval::code::Native;
use crate::eval::machine::Machine;
use crate::eval::value::{Tag, Value};

pub fn find(name: &str, parameters: &[&str]) -> Option<Native> {
    macro_rules! unary {
        ($function:expr) => {
            |_, a| Ok(Value::rounded(a[0].tag, $function(a[0].double())))
        };
    }
    macro_rules! binary {
        ($function:expr) => {
            |_, a| Ok(Value::rounded(a[0].tag, $function(a[0].double(), a[1].double())))
        };
    }
    let is_scalar =
        |name: &&str| matches!(*name, "Int" | "Long" | "Float" | "Double" | "Byte" | "Short" | "UInt" | "ULong");
    Some(match (name, parameters) {
        ("abs", [_]) => absolute,
        ("max" | "maxOf", [_, _] | [_, _, _]) if parameters.iter().all(is_scalar) => |_, a| Ok(extreme(a, true)),
        ("min" | "minOf", [_, _] | [_, _, _]) if parameters.iter().all(is_scalar) => |_, a| Ok(extreme(a, false)),
        ("pow", [_, _]) => power,
        ("floorDiv", [_, _]) => numbers::floor_divide,
        ("floorMod", [_, _]) => |m, a| Ok(numbers::floor_modulo(m, a)?.convert(a[1].tag)),
        ("addExact", [_, _]) => |m, a| checked(m, a[0].tag, numbers::exact(a[0]) + numbers::exact(a[1])),
        ("subtractExact", [_, _]) => |m, a| checked(m, a[0].tag, numbers::exact(a[0]) - numbers::exact(a[1])),
        ("multiplyExact", [_, _]) => |m, a| checked(m, a[0].tag, numbers::exact(a[0]) * numbers::exact(a[1])),
        ("toIntExact", [_]) => |m, a| checked(m, Tag::Int, numbers::exact(a[0])),
        ("sqrt", [_]) => unary!(f64::sqrt),
        ("cbrt", [_]) => unary!(libm::cbrt),
        ("sin", [_]) => unary!(f64::sin),
        ("cos", [_]) => unary!(f64::cos),
        ("tan", [_]) => unary!(f64::tan),
        ("asin", [_]) => unary!(libm::asin),
        ("acos", [_]) => unary!(libm::acos),
        ("atan", [_]) => unary!(libm::atan),
        ("sinh", [_]) => unary!(libm::sinh),
        ("cosh", [_]) => unary!(libm::cosh),
        ("tanh", [_]) => unary!(libm::tanh),
        ("asinh", [_]) => unary!(libm::asinh),
        ("acosh", [_]) => unary!(libm::acosh),
        ("atanh", [_]) => unary!(libm::atanh),
        ("exp", [_]) => unary!(f64::exp),
        ("expm1", [_]) => unary!(libm::expm1),
        ("ln" | "log", [_]) => unary!(f64::ln),
        ("ln1p" | "log1p", [_]) => unary!(libm::log1p),
        ("log10", [_]) => unary!(f64::log10),
        ("log2", [_]) => unary!(|x: f64| x.ln() / LN_2),
        ("log", [_, _]) => {
            binary!(|x: f64, base: f64| if base <= 0.0 || base == 1.0 { f64::NAN } else { x.ln() / base.ln() })
        }
        ("floor", [_]) => unary!(f64::floor),
        ("ceil", [_]) => unary!(f64::ceil),
        ("rint", [_]) => unary!(f64::round_ties_even),
        ("truncate", [_]) => unary!(f64::trunc),
        ("sign" | "signum", [_]) => unary!(|x: f64| if x == 0.0 { x } else { x.signum() }),
        ("toRadians", [_]) => unary!(f64::to_radians),
        ("toDegrees", [_]) => unary!(f64::to_degrees),
        ("atan2", [_, _]) => binary!(libm::atan2),
        ("hypot", [_, _]) => binary!(libm::hypot),
        ("IEEEremainder", [_, _]) => binary!(libm::remainder),
        ("copySign", [_, _]) => binary!(f64::copysign),
        ("nextUp", [_]) => |_, a| Ok(next(a[0], true)),
        ("nextDown", [_]) => |_, a| Ok(next(a[0], false)),
        ("ulp", [_]) => |m, a| {
            let size = absolute(m, a)?;
            let is_last = next(size, true).double().is_infinite();
            Ok(Value::rounded(size.tag, (next(size, !is_last).double() - size.double()).abs()))
        },
        _ => return None,
    })
}

fn next(value: Value, is_up: bool) -> Value {
    match (value.tag, is_up) {
        (Tag::Float, true) => (value.double() as f32).next_up().into(),
        (Tag::Float, false) => (value.double() as f32).next_down().into(),
        (_, true) => value.double().next_up().into(),
        (_, false) => value.double().next_down().into(),
    }
}

pub fn absolute(_: &mut Machine, a: &[Value]) -> Returned {
    let Value { tag, bits, .. } = a[0];
    Ok(if tag.is_floating() {
        Value::rounded(tag, a[0].double().abs())
    } else {
        Value::wrapped(tag, bits.wrapping_abs())
    })
}

/// Unlike C's, the JVM's `pow` has no answer for 1 to the power of NaN or of infinity.
pub fn power(_: &mut Machine, a: &[Value]) -> Returned {
    let (base, exponent) = (a[0].double(), a[1].double());
    Ok(Value::rounded(
        a[0].tag,
        if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { base.powf(exponent) },
    ))
}

/// NaN wins either way.
fn extreme(values: &[Value], is_greatest: bool) -> Value {
    let is_nan = |value: Value| value.tag.is_floating() && value.double().is_nan();
    values[1..].iter().fold(values[0], |best, &value| {
        if is_nan(value) || !is_nan(best) && numbers::order(value, best).is_gt() == is_greatest { value } else { best }
    })
}

fn checked(m: &mut Machine, tag: Tag, result: i128) -> Returned {
    let value = Value::wrapped(tag, result as i64);
    let message = if tag == Tag::Long { "long overflow" } else { "integer overflow" };
    if numbers::exact(value) == result { Ok(value) } else { Err(m.throw("java/lang/ArithmeticException", message)) }
}
