//! Arrays of every kind.

use super::{Returned, element, intrinsics, is_empty, lists, numbers, size};
use crate::eval::code::Native;
use crate::eval::heap::{Array, Data, Units};
use crate::eval::jvm::text;
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::{Tag, Value};

pub fn find(name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (name, parameters) {
        ("size", []) => size,
        ("isEmpty", []) => is_empty,
        ("get", [_]) => element,
        ("set", [_, _]) => |m, a| {
            let old = element(m, a)?;
            m.store_element(a[0], a[1], a[2]).map(|()| old)
        },
        ("iterator", []) => lists::cursor,
        ("clone" | "copyOf", []) => |m, a| {
            let length = m.length(a[0])?;
            resized(m, &[a[0], length.into()])
        },
        ("copyOf", [_]) => resized,
        ("contentToString", []) => |m, a| {
            let mut units = Units::new();
            if a[0].is_null() {
                m.append_text(a[0], &mut units)?
            } else {
                append_contents(m, a[0], &mut units)?
            }
            Ok(m.new_string(units))
        },
        ("contentHashCode", []) => |m, a| Ok(if a[0].is_null() { 0 } else { hash_contents(m, a[0])? }.into()),
        _ => return None,
    })
}

pub fn external(name: &str) -> Option<Native> {
    Some(match name {
        "newArray" => intrinsics::blank_array,
        "isArray" => |m, a| Ok(matches!(m.heap.data(a[0]), Data::Array(_)).into()),
        "elementClassOf" => |m, a| {
            let class = match *m.array(a[0])? {
                Array::Values(_, element) => Some(element),
                Array::Packed(_, tag) => tag.scalar_class(),
            };
            Ok(class.map_or(Value::NULL, |class| m.class_value(class)))
        },
        "blankLike" => blank_like,
        "copyElements" => copy_elements,
        "sortPlainly" => sort_plainly,
        _ => return None,
    })
}

fn blank_like(m: &mut Machine, a: &[Value]) -> Returned {
    let (class, kind) = (m.class_of(a[0])?, m.array(a[0])?.blank(0));
    m.new_array(class, &kind, a[1])
}

fn resized(m: &mut Machine, a: &[Value]) -> Returned {
    let (length, copy) = (m.length(a[0])?.min(a[1].index()), blank_like(m, a)?);
    copy_elements(m, &[a[0], 0.into(), copy, 0.into(), length.into()])?;
    Ok(copy)
}

/// As `System.arraycopy`.
fn copy_elements(m: &mut Machine, a: &[Value]) -> Returned {
    let (source, from, destination, to, count) = (a[0], a[1].bits, a[2], a[3].bits, a[4].bits);
    let kinds = [m.array(source)?.blank(0), m.array(destination)?.blank(0)];
    let [source_kind, destination_kind] = kinds.each_ref().map(kind_name);
    if source_kind != destination_kind {
        let message = format!("arraycopy: type mismatch: can not copy {source_kind}[] into {destination_kind}[]");
        return Err(m.throw("java/lang/ArrayStoreException", message));
    }
    for (what, array, start) in [("source", source, from), ("destination", destination, to)] {
        let length = m.array(array)?.len();
        let kind = source_kind;
        let message = match () {
            () if start < 0 => format!("{what} index {start} out of bounds for {kind}[{length}]"),
            () if count < 0 => format!("length {count} is negative"),
            () if start + count > length as i64 => {
                format!("last {what} index {} out of bounds for {kind}[{length}]", start + count)
            }
            () => continue,
        };
        return Err(m.throw("java/lang/ArrayIndexOutOfBoundsException", format_args!("arraycopy: {message}")));
    }
    m.charge(count as usize);
    let mut part = m.array(source)?.blank(count as usize);
    part.copy_from(0, m.array(source)?, from as usize..(from + count) as usize);
    let [Array::Values(_, own), Array::Values(_, wanted)] = kinds else {
        m.array_mut(destination)?.copy_from(to as usize, &part, 0..part.len());
        return Ok(Value::UNIT);
    };
    let misfit =
        if m.is_subclass(own, wanted) { None } else { part.values().position(|it| !m.admits(destination, it)) };
    m.array_mut(destination)?.copy_from(to as usize, &part, 0..misfit.unwrap_or(part.len()));
    let (from, to) = match misfit {
        None => return Ok(Value::UNIT),
        Some(_) => (m.jvm_name(own), m.jvm_name(wanted)),
    };
    let message = match m.is_subclass(wanted, own) {
        true => format!(
            "element type mismatch: can not cast one of the elements of {from}[] \
             to the type of the destination array, {to}"
        ),
        false => format!("type mismatch: can not copy {from}[] into {to}[]"),
    };
    Err(m.throw("java/lang/ArrayStoreException", format_args!("arraycopy: {message}")))
}

fn kind_name(array: &Array) -> &'static str {
    let Array::Packed(_, tag) = array else { return "object array" };
    match tag {
        Tag::Boolean => "boolean",
        Tag::Char => "char",
        Tag::Byte | Tag::UByte => "byte",
        Tag::Short | Tag::UShort => "short",
        Tag::Int | Tag::UInt => "int",
        Tag::Float => "float",
        Tag::Double => "double",
        _ => "long",
    }
}

/// Sorts a list in its natural order if it has only strings, or only scalars of one kind. Tells whether it did.
fn sort_plainly(m: &mut Machine, a: &[Value]) -> Returned {
    let mut values = m.elements(a[0])?;
    m.charge(values.len() * 16);
    if values.iter().all(|value| value.tag == values[0].tag && value.tag.scalar_class().is_some()) {
        values.sort_by(|&a, &b| numbers::order(a, b));
    } else if values.iter().all(|&value| m.heap.string(value).is_some()) {
        values.sort_by(|&a, &b| {
            text::compare(m.heap.string(a).unwrap_or_default(), m.heap.string(b).unwrap_or_default()).cmp(&0)
        });
    } else {
        return Ok(false.into());
    }
    m.list_mut(a[0])?.items = values.into();
    Ok(true.into())
}

pub fn append_contents(m: &mut Machine, array: Value, out: &mut Units) -> Result<(), Stop> {
    out.push(b'['.into());
    for index in 0..m.length(array)? {
        out.extend(if index == 0 { "" } else { ", " }.encode_utf16());
        let value = element(m, &[array, index.into()])?;
        m.append_text(value, out)?;
        m.reserve_part(out.len() * 2)?;
    }
    out.push(b']'.into());
    Ok(())
}

pub fn hash_contents(m: &mut Machine, array: Value) -> Result<i32, Stop> {
    let length = m.length(array)?;
    m.charge(length);
    (0..length).try_fold(1i32, |hash, index| {
        let value = element(m, &[array, index.into()])?;
        Ok(hash.wrapping_mul(31).wrapping_add(m.hash_code(value)?))
    })
}
