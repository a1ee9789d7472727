//! Strings, string builders and characters.

use std::ops::Range;

use super::{Returned, element, first_argument, intrinsics, is_empty, lists, size};
use crate::eval::code::Native;
use crate::eval::heap::{Array, Data, Object, Units, VALUE_BYTES, Variety};
use crate::eval::jvm::format::{self, Argument, Part};
use crate::eval::jvm::text;
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::{Tag, Value};
use crate::fir::ClassId;

const OUT_OF_BOUNDS: &str = "java/lang/StringIndexOutOfBoundsException";

pub fn find(receiver: &str, name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (receiver, name, parameters) {
        (_, "length" | "size", []) => size,
        (_, "isEmpty", []) => is_empty,
        (_, "get", [_]) => element,
        (_, "iterator", []) => lists::cursor,
        (_, "substring" | "subSequence", ["Int"] | ["Int", "Int"]) => substring,
        (_, "compareTo", [_]) => compare_to,
        ("String", "toString", []) => |m, a| if a[0].is_null() { intrinsics::concatenate(m, a) } else { Ok(a[0]) },
        ("String", "plus", [_]) => intrinsics::concatenate,
        ("String", "toCharArray", []) => |m, a| {
            m.length(a[0]).and_then(|length| m.reserve(length * 2))?;
            let bytes: Vec<[u8; 2]> = m.text(a[0])?.iter().map(|unit| unit.to_le_bytes()).collect();
            let bytes = bytes.into_flattened().into();
            Ok(m.heap.add(m.linker.known.char_array, Box::default(), Data::Array(Array::Packed(bytes, Tag::Char))))
        },
        ("String", "intern", []) => intrinsics::intern,
        ("String", "uppercase" | "toUpperCase", [] | ["Locale"]) => |m, a| with_case(m, a[0], true),
        ("String", "lowercase" | "toLowerCase", [] | ["Locale"]) => |m, a| with_case(m, a[0], false),
        (_, "init", [] | ["Int"]) => first_argument,
        ("StringBuilder", "init", [_]) | ("StringBuilder", "append", [_])
            if !parameters[0].ends_with("Array") || parameters[0] == "CharArray" =>
        {
            if parameters[0] == "CharArray" {
                append_chars
            } else {
                append
            }
        }
        ("StringBuilder", "toString", []) => |m, a| substring(m, &[a[0], 0.into()]),
        ("StringBuilder", "setCharAt" | "set", [_, _]) => |m, a| {
            element(m, a)?;
            m.text_mut(a[0])?[a[1].index()] = a[2].unit();
            Ok(Value::UNIT)
        },
        ("StringBuilder", "replace", ["Int", "Int", _]) => replace,
        ("StringBuilder", "reverse", []) => |m, a| {
            let units = m.text_mut(a[0])?;
            units.reverse();
            let mut index = 1;
            while index < units.len() {
                let is_split_pair = units[index - 1] & 0xFC00 == 0xDC00 && units[index] & 0xFC00 == 0xD800;
                units.swap(index - usize::from(is_split_pair), index);
                index += 1 + usize::from(is_split_pair);
            }
            m.charge(index);
            Ok(a[0])
        },
        _ => return None,
    })
}

pub fn external(name: &str) -> Option<Native> {
    Some(match name {
        "findText" => find_text,
        "splitAt" => split_at,
        "replaceText" => replace_text,
        "hasTextAt" => |m, a| {
            let part = Units::from_slice(m.text(a[1])?);
            m.charge(part.len());
            Ok(m.text(a[0])?.get(a[2].index()..).is_some_and(|rest| rest.starts_with(&part)).into())
        },
        "repeatText" => |m, a| {
            let length = m.text(a[0])?.len();
            m.reserve(length.saturating_mul(a[1].index()).saturating_mul(2))?;
            let units = m.text(a[0])?.repeat(a[1].index());
            Ok(m.new_string(units))
        },
        "formatText" => format_text,
        "categoryOf" => |m, a| {
            let global = m.string_global(m.module.name(text::category(a[0].bits as u32)));
            Ok(m.globals[global as usize])
        },
        "isLetterCode" => |_, a| Ok(text::category(a[0].bits as u32).starts_with('L').into()),
        "isUpperCode" => |_, a| Ok(char::from_u32(a[0].bits as u32).is_some_and(char::is_uppercase).into()),
        "isLowerCode" => |_, a| Ok(char::from_u32(a[0].bits as u32).is_some_and(char::is_lowercase).into()),
        "withCase" => |_, a| Ok((text::with_case(a[0].bits as u32, a[1].is_true()) as i32).into()),
        "digitOf" => |_, a| Ok(text::digit(a[0].bits as u32, a[1].bits as u32).map_or(-1, |digit| digit as i32).into()),
        "encodeUtf8" => |m, a| {
            let text: String = crate::fir::utf16::printable(m.text(a[0])?.iter().copied()).collect();
            let bytes = Array::Packed(text.into_bytes().into(), Tag::Byte);
            Ok(m.heap.add(m.library_class("kotlin/ByteArray"), Box::default(), Data::Array(bytes)))
        },
        "decodeUtf8" => |m, a| {
            let bytes: Vec<u8> = m.array(a[0])?.values().map(|byte| byte.bits as u8).collect();
            Ok(m.new_str(&String::from_utf8_lossy(&bytes)))
        },
        _ => return None,
    })
}

fn compare_to(m: &mut Machine, a: &[Value]) -> Returned {
    match (m.heap.data(a[0]), m.heap.data(a[1])) {
        (Data::Text(left), Data::Text(right)) => {
            let (order, length) = (text::compare(left, right), left.len().min(right.len()));
            m.charge(length);
            Ok(order.into())
        }
        _ => Err(m.bad_cast(a[1], ClassId::STRING)),
    }
}

fn with_case(m: &mut Machine, text: Value, is_upper: bool) -> Returned {
    let units = m.text(text)?;
    let in_ascii = |&unit: &u16| text::with_case(unit.into(), is_upper) as u16;
    let change = if is_upper { str::to_uppercase } else { str::to_lowercase };
    let units = if units.iter().all(|&unit| unit < 128) {
        units.iter().map(in_ascii).collect()
    } else {
        Units::from(text::map_text(units, change))
    };
    Ok(if *m.text(text)? == units { text } else { m.new_string(units) })
}

fn checked_range(m: &mut Machine, text: Value, start: i64, end: i64) -> Result<Range<usize>, Stop> {
    let length = m.length(text)?;
    if start < 0 || start > end || end > length as i64 {
        let first = if m.heap.string(text).is_some() { "begin" } else { "start" };
        return Err(m.throw(OUT_OF_BOUNDS, format_args!("{first} {start}, end {end}, length {length}")));
    }
    Ok(start as usize..end as usize)
}

fn substring(m: &mut Machine, a: &[Value]) -> Returned {
    let length = m.length(a[0])? as i64;
    let range = checked_range(m, a[0], a[1].bits, a.get(2).map_or(length, |end| end.bits))?;
    let units = Units::from_slice(&m.text(a[0])?[range]);
    Ok(m.new_string(units))
}

/// Puts `units` in the place of a range of a builder.
fn splice(m: &mut Machine, builder: Value, range: Range<usize>, units: &[u16]) -> Returned {
    let text = m.text(builder)?;
    let (length, capacity) = (text.len(), text.capacity());
    if length + units.len() > capacity {
        let growth = capacity.max(units.len()) * 2;
        m.reserve(growth)?;
        m.heap.bytes += growth;
    }
    m.charge(units.len() + (length - range.end) / 8);
    let text = m.text_mut(builder)?;
    if !range.is_empty() {
        text.drain(range.clone());
    }
    text.insert_from_slice(range.start, units);
    Ok(builder)
}

fn append_units(m: &mut Machine, builder: Value, units: &[u16]) -> Returned {
    let end = m.length(builder)?;
    splice(m, builder, end..end, units)
}

fn append(m: &mut Machine, a: &[Value]) -> Returned {
    if a[1].tag == Tag::Char {
        return append_units(m, a[0], &[a[1].unit()]);
    }
    let units = m.text_of(a[1])?;
    append_units(m, a[0], &units)
}

fn append_chars(m: &mut Machine, a: &[Value]) -> Returned {
    let units: Vec<u16> = m.array(a[1])?.values().map(Value::unit).collect();
    append_units(m, a[0], &units)
}

fn replace(m: &mut Machine, a: &[Value]) -> Returned {
    let (units, length) = (m.text(a[3])?.clone(), m.length(a[0])? as i64);
    let range = checked_range(m, a[0], a[1].bits, a[2].bits.min(length))?;
    splice(m, a[0], range, &units)
}

/// Takes a text, what to find in it, and an index to start at that is not negative.
fn find_text(m: &mut Machine, a: &[Value]) -> Returned {
    let (needle, from) = (Units::from_slice(m.text(a[1])?), a[2].index());
    let text = m.text(a[0])?;
    let last = text.len().checked_sub(needle.len());
    let found = last
        .and_then(|last| (from.min(text.len())..=last).find(|&at| text[at..].iter().zip(&needle).all(|(a, b)| a == b)));
    let searched = found.unwrap_or(text.len()).saturating_sub(from);
    m.charge(searched * (1 + needle.len() / 16));
    Ok(found.map_or(-1, |index| index as i32).into())
}

/// Takes a text, a part that is not empty, and what to put in its place wherever it is.
fn replace_text(m: &mut Machine, a: &[Value]) -> Returned {
    let (new, step, mut out, mut start) = (m.text(a[2])?.clone(), m.length(a[1])?, Units::new(), 0);
    while let Ok(found) = usize::try_from(find_text(m, &[a[0], a[1], start.into()])?.bits) {
        out.extend_from_slice(&m.text(a[0])?[start..found]);
        out.extend_from_slice(&new);
        m.reserve_part(out.len() * 2)?;
        start = found + step;
    }
    out.extend_from_slice(&m.text(a[0])?[start..]);
    Ok(if start == 0 { a[0] } else { m.new_string(out) })
}

/// Takes a text and the one character to split it at.
fn split_at(m: &mut Machine, a: &[Value]) -> Returned {
    const BYTES_OF_A_PART: usize = size_of::<Object>() + VALUE_BYTES;
    let is_delimiter = |unit: &u16| *unit == a[1].unit();
    let units = m.text(a[0])?.to_vec();
    m.reserve(units.split(is_delimiter).count().saturating_mul(BYTES_OF_A_PART).saturating_add(units.len() * 2))?;
    let parts = units.split(is_delimiter).map(|part| m.new_string(Units::from_slice(part))).collect();
    Ok(m.list_of(parts, Variety::Own))
}

fn format_argument(m: &mut Machine, value: Value) -> Result<Argument, Stop> {
    Ok(match (value.tag, m.heap.data(value)) {
        (Tag::Null, _) => Argument::Null,
        (Tag::Boolean, _) => Argument::Boolean(value.is_true()),
        (Tag::Char, _) => Argument::Char(value.unit()),
        (Tag::Byte | Tag::Short | Tag::Int | Tag::Long, _) => {
            Argument::Integer(value.bits, value.tag.width() as u32 * 8)
        }
        (Tag::Float | Tag::Double, _) => Argument::Floating(value.double()),
        (_, Data::Big(number)) => Argument::Big((**number).clone()),
        (Tag::Object, Data::None | Data::Tuple { .. }) => {
            match m.is_instance(value, m.library_class("java/math/BigDecimal")) {
                true => Argument::Decimal(String::from_utf16_lossy(&m.text_of(value)?)),
                false => Argument::Other,
            }
        }
        _ => Argument::Other,
    })
}

/// Takes a format and an array of arguments.
fn format_text(m: &mut Machine, a: &[Value]) -> Returned {
    let fail = |m: &mut Machine, error| match error {
        format::Error::Invalid(class, message) => m.throw(&format!("java/util/{class}"), message),
        _ => m.unsupported("dates, hash codes and hexadecimal floats in a format"),
    };
    let (pattern, mut out) = (m.text(a[0])?.clone(), Vec::new());
    for part in format::parse(&pattern).map_err(|error| fail(m, error))? {
        let field = match part {
            Part::Text(units) => {
                out.extend_from_slice(units);
                continue;
            }
            Part::Field(field) => field,
        };
        let value = match field.argument {
            Some(index) => m.array(a[1])?.get(index),
            None => Some(Value::NULL),
        };
        let missing =
            || format::Error::Invalid("MissingFormatArgumentException", format!("Format specifier '{}'", field.text));
        let value = value.ok_or_else(|| fail(m, missing()))?;
        m.reserve((out.len() + field.padding()).saturating_mul(2))?;
        let text = if field.conversion.eq_ignore_ascii_case(&'s') { m.text_of(value)?.into_vec() } else { Vec::new() };
        match field.format(&format_argument(m, value)?, text) {
            Ok(units) => out.extend(units),
            Err(format::Error::Mismatch) => {
                let message = format!("{} != {}", field.conversion, m.class_name_of(value)?);
                return Err(m.throw("java/util/IllegalFormatConversionException", message));
            }
            Err(error) => return Err(fail(m, error)),
        }
    }
    Ok(m.new_string(out))
}
