//! Hash maps and hash sets, and the entries of a map.

use smallvec::SmallVec;

use super::{Returned, first_argument, is_empty, lists, size};
use crate::eval::code::Native;
use crate::eval::heap::{Cursor, Data, View};
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::Value;

/// The fields of an entry.
const MAP: usize = 0;
const KEY: usize = 1;
const VALUE: usize = 2;

pub fn find(receiver: &str, name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (receiver, name, parameters) {
        ("MutableEntry", "key", []) => |m, a| m.field(a[0], KEY),
        ("MutableEntry", "value", []) => |m, a| m.field(a[0], VALUE),
        ("MutableEntry", "setValue", [_]) => set_entry_value,
        ("MutableEntry", ..) => return None,
        (_, "init", []) => first_argument,
        (_, "init", ["Int"]) => |m, a| {
            m.table_mut(a[0])?.set_capacity(a[1].index());
            Ok(a[0])
        },
        (_, "size", []) => size,
        (_, "isEmpty", []) => is_empty,
        (_, "clear", []) => |m, a| {
            m.table_mut(a[0])?.clear();
            Ok(Value::UNIT)
        },
        ("HashMap", "containsKey", [_]) | ("HashSet", "contains", [_]) => {
            |m, a| Ok(locate(m, a[0], a[1])?.1.is_some().into())
        }
        ("HashMap", "get", [_]) => |m, a| value_or(m, &[a[0], a[1], Value::NULL]),
        ("HashMap", "getOrDefault", [_, _]) => value_or,
        ("HashMap", "put", [_, _]) => |m, a| Ok(put(m, a, false)?.unwrap_or(Value::NULL)),
        ("HashMap", "remove", [_]) => |m, a| Ok(remove(m, a)?.unwrap_or(Value::NULL)),
        ("HashSet", "add", [_]) => |m, a| Ok(put(m, &[a[0], a[1], Value::UNIT], false)?.is_none().into()),
        ("HashSet", "remove", [_]) => |m, a| Ok(remove(m, a)?.is_some().into()),
        ("HashSet", "iterator", []) => |m, a| cursor(m, a[0], View::Keys),
        _ => return None,
    })
}

pub fn external(name: &str) -> Option<Native> {
    Some(match name {
        "keyCursor" => |m, a| cursor(m, a[0], View::Keys),
        "valueCursor" => |m, a| cursor(m, a[0], View::Values),
        "entryCursor" => |m, a| cursor(m, a[0], View::Entries),
        "putAtHead" => |m, a| put(m, a, true).map(|_| Value::UNIT),
        "hasTable" => |m, a| Ok(matches!(m.heap.data(a[0]), Data::Table(_)).into()),
        "setCapacity" => find("HashMap", "init", &["Int"])?,
        "expectEntries" => |m, a| {
            m.table_mut(a[0])?.expect(a[1].index());
            Ok(Value::UNIT)
        },
        _ => return None,
    })
}

/// The hash code of a key, and the position of its entry.
fn locate(m: &mut Machine, table: Value, key: Value) -> Result<(i32, Option<u32>), Stop> {
    let hash = m.hash_code(key)?;
    let mut candidates = SmallVec::<[(u32, Value); 2]>::new();
    m.table(table)?.candidates(hash).for_each(|candidate| candidates.push(candidate));
    m.charge(candidates.len());
    for (position, other) in candidates {
        if key.is_same(other) || m.equals(key, other)? {
            return Ok((hash, Some(position)));
        }
    }
    Ok((hash, None))
}

fn value_or(m: &mut Machine, a: &[Value]) -> Returned {
    let Some(position) = locate(m, a[0], a[1])?.1 else { return Ok(a[2]) };
    Ok(m.table(a[0])?.entry(position).map_or(a[2], |entry| entry.value))
}

/// Gives the value that the key had.
fn put(m: &mut Machine, a: &[Value], is_prepended: bool) -> Result<Option<Value>, Stop> {
    let (hash, position) = locate(m, a[0], a[1])?;
    let table = m.table_mut(a[0])?;
    if let Some(entry) = position.and_then(|position| table.entry_mut(position)) {
        return Ok(Some(std::mem::replace(&mut entry.value, a[2])));
    }
    let growth = table.growth();
    m.reserve(growth)?;
    m.heap.bytes += growth;
    m.table_mut(a[0])?.insert(hash, a[1], a[2], is_prepended);
    Ok(None)
}

fn remove(m: &mut Machine, a: &[Value]) -> Result<Option<Value>, Stop> {
    let Some(position) = locate(m, a[0], a[1])?.1 else { return Ok(None) };
    Ok(m.table_mut(a[0])?.remove(position).map(|entry| entry.value))
}

fn cursor(m: &mut Machine, table: Value, view: View) -> Returned {
    let order = m.table(table)?.order();
    m.charge(order.len() * 4);
    lists::new_cursor(m, table, Cursor { order, view, ..Cursor::default() })
}

pub fn view_of(m: &mut Machine, table: Value, position: u32, view: View) -> Option<Value> {
    let entry = *m.table(table).ok()?.entry(position)?;
    Some(match view {
        View::Keys => entry.key,
        View::Values => entry.value,
        View::Entries => m.heap.add(m.linker.known.map_entry, Box::new([table, entry.key, entry.value]), Data::None),
    })
}

fn set_entry_value(m: &mut Machine, a: &[Value]) -> Returned {
    let (map, key, old) = (m.field(a[0], MAP)?, m.field(a[0], KEY)?, m.field(a[0], VALUE)?);
    if locate(m, map, key)?.1.is_some() {
        put(m, &[map, key, a[1]], false)?;
    }
    m.set_field(a[0], VALUE, a[1]).map(|()| old)
}
