//! Ranges and progressions of integers and characters. Their fields are the first element, the last and the step.

use super::{Returned, intrinsics, lists};
use crate::eval::code::Native;
use crate::eval::heap::Data;
use crate::eval::machine::Machine;
use crate::eval::value::{Tag, Value};

pub fn find(name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (name, parameters) {
        ("first" | "start", []) => |m, a| m.field(a[0], 0),
        ("last" | "endInclusive", []) => |m, a| m.field(a[0], 1),
        ("step", []) => |m, a| m.field(a[0], 2),
        ("isEmpty", []) => |m, a| Ok(m.object_mut(a[0])?.element(0).is_none().into()),
        ("iterator", []) => lists::cursor,
        ("contains", [_]) => |m, a| {
            let is_integer = a[1].tag.scalar_class().is_some() && !a[1].tag.is_floating();
            Ok((is_integer && (m.field(a[0], 0)?.bits..=m.field(a[0], 1)?.bits).contains(&a[1].bits)).into())
        },
        ("init", [_, _]) => |m, a| range(m, &a[1..]),
        _ => return None,
    })
}

/// The ways to make one from two numbers.
pub fn of_number(name: &str, parameters: &[&str]) -> Option<Native> {
    let [bound] = parameters else { return None };
    let is_integer = matches!(bound.trim_start_matches('U'), "Byte" | "Short" | "Int" | "Long" | "Char");
    Some(match name {
        _ if !is_integer => return None,
        "rangeTo" => range,
        "downTo" => |m, a| progression(m, &[a[0], a[1], (-1).into()]),
        "until" | "rangeUntil" => |m, a| {
            let tag = element_tag(a);
            let last = Value::wrapped(tag, a[1].bits.wrapping_sub(1));
            if last.bits > a[1].bits {
                range(m, &[Value::new(tag, 1), Value::new(tag, 0)])
            } else {
                range(m, &[a[0], last])
            }
        },
        _ => return None,
    })
}

fn element_tag(a: &[Value]) -> Tag {
    if a[0].tag == Tag::Char { Tag::Char } else { super::numbers::promoted(a[0].tag, a[1].tag) }
}

fn range(m: &mut Machine, a: &[Value]) -> Returned {
    new(m, "Range", &[a[0], a[1], 1.into()])
}

/// Takes the first element, a bound and a step.
pub fn progression(m: &mut Machine, a: &[Value]) -> Returned {
    new(m, "Progression", a)
}

fn new(m: &mut Machine, kind: &'static str, a: &[Value]) -> Returned {
    let tag = element_tag(a);
    if tag == Tag::ULong && (a[0].bits < 0 || a[1].bits < 0) {
        return Err(m.unsupported("a range of ULong that goes past Long.MAX_VALUE"));
    }
    let module = m.module;
    let class = m.natives.range_classes.entry((tag as u8, kind));
    let class = *class.or_insert_with(|| module.class_named(&format!("kotlin/ranges/{tag:?}{kind}")));
    let step = a[2].convert(if tag.width() == 8 { Tag::Long } else { Tag::Int });
    let fields = [a[0].convert(tag), intrinsics::last_of_progression(m, a)?.convert(tag), step];
    Ok(m.heap.add(class, fields.into(), Data::Progression))
}
