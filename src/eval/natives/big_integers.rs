//! `java.math.BigInteger`.

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::{Returned, numbers};
use crate::eval::code::Native;
use crate::eval::heap::Data;
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::{Tag, Value};

const ARITHMETIC: &str = "java/lang/ArithmeticException";

pub fn find(name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (name, parameters) {
        ("add" | "plus", ["BigInteger"]) => |m, a| binary(m, a, Cost::Linear, |a, b| Ok(a + b)),
        ("subtract" | "minus", ["BigInteger"]) => |m, a| binary(m, a, Cost::Linear, |a, b| Ok(a - b)),
        ("multiply" | "times", ["BigInteger"]) => |m, a| binary(m, a, Cost::Product, |a, b| Ok(a * b)),
        ("divide" | "div", [_]) => |m, a| binary(m, a, Cost::Product, |a, b| Ok(a / divisor(b)?)),
        ("remainder" | "rem", [_]) => |m, a| binary(m, a, Cost::Product, |a, b| Ok(a % divisor(b)?)),
        ("mod", [_]) => |m, a| binary(m, a, Cost::Product, |a, b| Ok(a.mod_floor(modulus(b)?))),
        ("modInverse", [_]) => |m, a| binary(m, a, Cost::Product, inverse),
        ("gcd", [_]) => |m, a| binary(m, a, Cost::Product, |a, b| Ok(a.gcd(b))),
        ("and", [_]) => |m, a| binary(m, a, Cost::Linear, |a, b| Ok(a & b)),
        ("or", [_]) => |m, a| binary(m, a, Cost::Linear, |a, b| Ok(a | b)),
        ("xor", [_]) => |m, a| binary(m, a, Cost::Linear, |a, b| Ok(a ^ b)),
        ("negate" | "unaryMinus", []) => |m, a| binary(m, &[a[0], a[0]], Cost::Linear, |a, _| Ok(-a)),
        ("abs", []) => |m, a| binary(m, &[a[0], a[0]], Cost::Linear, |a, _| Ok(a.abs())),
        ("not" | "inv", []) => |m, a| binary(m, &[a[0], a[0]], Cost::Linear, |a, _| Ok(!a)),
        ("sqrt", []) => |m, a| {
            binary(m, &[a[0], a[0]], Cost::Product, |a, _| {
                if a.is_negative() { Err("Negative BigInteger") } else { Ok(a.sqrt()) }
            })
        },
        ("shiftLeft" | "shl", [_]) => |m, a| shift(m, a[0], a[1].bits),
        ("shiftRight" | "shr", [_]) => |m, a| shift(m, a[0], -a[1].bits),
        ("pow", [_]) => power,
        ("isProbablePrime", [_]) => is_probable_prime,
        ("modPow", [_, _]) => modular_power,
        ("compareTo", [_]) => |m, a| {
            let (a, b) = both(m, a)?;
            Ok((a.cmp(b) as i32).into())
        },
        ("equals", [_]) => {
            |m, a| Ok(matches!((m.heap.data(a[0]), m.heap.data(a[1])), (Data::Big(a), Data::Big(b)) if a == b).into())
        }
        ("hashCode", []) => |m, a| {
            let number = m.big(a[0])?;
            let hash =
                number.iter_u32_digits().rev().fold(0i32, |hash, word| hash.wrapping_mul(31).wrapping_add(word as i32));
            Ok(hash.wrapping_mul(signum(number)).into())
        },
        ("toString", [] | [_]) => |m, a| {
            let bits = m.big(a[0])?.bits();
            afford(m, bits.saturating_mul(16), (bits / 64).pow(2))?;
            let text = m
                .big(a[0])?
                .to_str_radix(a.get(1).map(|it| it.bits as u32).filter(|it| (2..=36).contains(it)).unwrap_or(10));
            Ok(m.new_str(&text))
        },
        ("signum", []) => |m, a| Ok(signum(m.big(a[0])?).into()),
        ("testBit", [_]) => |m, a| Ok(m.big(a[0])?.bit(a[1].bits as u64).into()),
        ("bitLength", []) => |m, a| Ok((magnitude_bits(m.big(a[0])?).bits() as i32).into()),
        ("bitCount", []) => |m, a| Ok((magnitude_bits(m.big(a[0])?).magnitude().count_ones() as i32).into()),
        ("getLowestSetBit", []) => |m, a| Ok(m.big(a[0])?.trailing_zeros().map_or(-1, |bit| bit as i32).into()),
        ("toLong", []) => |m, a| low_bits(m, a[0], Tag::Long),
        ("toInt", []) => |m, a| low_bits(m, a[0], Tag::Int),
        ("toShort", []) => |m, a| low_bits(m, a[0], Tag::Short),
        ("toByte", []) => |m, a| low_bits(m, a[0], Tag::Byte),
        ("toDouble", []) => |m, a| Ok(m.big(a[0])?.to_f64().unwrap_or(f64::NAN).into()),
        ("toFloat", []) => |m, a| Ok(m.big(a[0])?.to_f32().unwrap_or(f32::NAN).into()),
        ("valueOf", [_]) => |m, a| Ok(new(m, a[0].bits.into())),
        ("ZERO", []) => |m, _| Ok(new(m, 0.into())),
        ("ONE", []) => |m, _| Ok(new(m, 1.into())),
        ("TWO", []) => |m, _| Ok(new(m, 2.into())),
        ("TEN", []) => |m, _| Ok(new(m, 10.into())),
        ("init", ["String"] | ["String", "Int"]) => {
            |m, a| match parse(m, &[a[1], a.get(2).copied().unwrap_or(10.into())])? {
                number if number.is_null() => {
                    let message = match m.utf8(a[1])? {
                        text if text.is_empty() => "Zero length BigInteger".into(),
                        text => format!("For input string: \"{text}\""),
                    };
                    Err(m.throw("java/lang/NumberFormatException", message))
                }
                number => Ok(number),
            }
        }
        _ => return None,
    })
}

enum Cost {
    Linear,
    Product,
}

pub fn new(m: &mut Machine, number: BigInt) -> Value {
    m.heap.add(m.linker.known.big_integer, Box::default(), Data::Big(Box::new(number)))
}

/// Takes a text and a radix. Gives null if the text is no number.
pub fn parse(m: &mut Machine, a: &[Value]) -> Returned {
    let (text, radix) = (m.utf8(a[0])?, numbers::radix(m, a[1])?);
    afford(m, text.len() as u64 * 8, (text.len() as u64 / 16).pow(2))?;
    let number = BigInt::parse_bytes(text.as_bytes(), radix).filter(|_| !text.contains('_'));
    Ok(number.map_or(Value::NULL, |number| new(m, number)))
}

/// Refuses beforehand an operation that the budgets could not pay for.
fn afford(m: &mut Machine, result_bits: u64, word_operations: u64) -> Result<(), Stop> {
    m.charge(usize::try_from(word_operations / 16).unwrap_or(usize::MAX));
    m.reserve(usize::try_from(result_bits / 8).unwrap_or(usize::MAX))?;
    m.check_steps()
}

fn both<'m>(m: &'m mut Machine, a: &[Value]) -> Result<(&'m BigInt, &'m BigInt), Stop> {
    m.big(a[0])?;
    m.big(a[1])?;
    let (Data::Big(a), Data::Big(b)) = (m.heap.data(a[0]), m.heap.data(a[1])) else { unreachable!() };
    Ok((a, b))
}

fn binary(
    m: &mut Machine,
    a: &[Value],
    cost: Cost,
    apply: fn(&BigInt, &BigInt) -> Result<BigInt, &'static str>,
) -> Returned {
    let (left, right) = both(m, a).map(|(a, b)| (a.bits(), b.bits()))?;
    afford(m, left + right, if let Cost::Product = cost { left / 64 * (right / 64) } else { 0 })?;
    match both(m, a).map(|(a, b)| apply(a, b))? {
        Ok(number) => Ok(new(m, number)),
        Err(message) => Err(m.throw(ARITHMETIC, message)),
    }
}

fn divisor(number: &BigInt) -> Result<&BigInt, &'static str> {
    if number.is_zero() { Err("BigInteger divide by zero") } else { Ok(number) }
}

fn modulus(number: &BigInt) -> Result<&BigInt, &'static str> {
    if number.is_positive() { Ok(number) } else { Err("BigInteger: modulus not positive") }
}

fn inverse(number: &BigInt, m: &BigInt) -> Result<BigInt, &'static str> {
    number.modinv(modulus(m)?).ok_or("BigInteger not invertible.")
}

fn signum(number: &BigInt) -> i32 {
    i32::from(number.sign() == Sign::Plus) - i32::from(number.sign() == Sign::Minus)
}

/// The bits that differ from the sign bit.
fn magnitude_bits(number: &BigInt) -> BigInt {
    if number.is_negative() { !number } else { number.clone() }
}

fn low_bits(m: &mut Machine, value: Value, tag: Tag) -> Returned {
    let number = m.big(value)?;
    let low = number.iter_u64_digits().next().unwrap_or(0) as i64;
    Ok(Value::wrapped(tag, low.wrapping_mul(signum(number).into())))
}

fn shift(m: &mut Machine, value: Value, left: i64) -> Returned {
    let bits = m.big(value)?.bits();
    afford(m, bits.saturating_add_signed(left), 0)?;
    let number = if left < 0 { m.big(value)? >> -left } else { m.big(value)? << left };
    Ok(new(m, number))
}

fn power(m: &mut Machine, a: &[Value]) -> Returned {
    let Ok(exponent) = u32::try_from(a[1].bits) else { return Err(m.throw(ARITHMETIC, "Negative exponent")) };
    let bits = m.big(a[0])?.bits().saturating_sub(1).saturating_mul(exponent.into());
    afford(m, bits.saturating_mul(2), (bits / 128).saturating_pow(2))?;
    let number = m.big(a[0])?.pow(exponent);
    Ok(new(m, number))
}

fn modular_power(m: &mut Machine, a: &[Value]) -> Returned {
    let (base, exponent, divisor) = (m.big(a[0])?.clone(), m.big(a[1])?.clone(), m.big(a[2])?.clone());
    afford(m, divisor.bits(), (divisor.bits() / 64 + 1).pow(2).saturating_mul(exponent.bits()))?;
    let base = modulus(&divisor).and_then(|_| if exponent.is_negative() { inverse(&base, &divisor) } else { Ok(base) });
    match base {
        Ok(base) => Ok(new(m, base.modpow(&exponent.abs(), &divisor))),
        Err(message) => Err(m.throw(ARITHMETIC, message)),
    }
}

/// Miller-Rabin with these bases is exact below 3.3e24.
fn is_probable_prime(m: &mut Machine, a: &[Value]) -> Returned {
    const BASES: [u32; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
    let number = m.big(a[0])?.abs();
    if a[1].bits <= 0 || number.bits() < 2 {
        return Ok((a[1].bits <= 0).into());
    }
    if let Some(base) = BASES.into_iter().find(|&base| (&number % base).is_zero()) {
        return Ok((number == base.into()).into());
    }
    afford(m, number.bits(), (number.bits() / 64 + 8).saturating_pow(2).saturating_mul(number.bits()))?;
    let below: BigInt = &number - 1;
    let twos = below.trailing_zeros().unwrap_or(0);
    let passes = |base: u32| {
        let first = BigInt::from(base).modpow(&(&below >> twos), &number);
        let squares = std::iter::successors(Some(first.clone()), |power| Some(power * power % &number));
        first == 1.into() || squares.take(twos as usize).any(|power| power == below)
    };
    Ok(BASES.into_iter().all(passes).into())
}
