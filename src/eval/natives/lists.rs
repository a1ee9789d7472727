//! The storage of lists and deques, and the iterator over any primitive storage.

use super::{Returned, element, first_argument, is_empty, size, tables};
use crate::eval::code::Native;
use crate::eval::heap::{Access, Cursor, Data, List, VALUE_BYTES};
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::Value;

pub fn find(name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (name, parameters) {
        ("init", [] | ["Int"]) => first_argument,
        ("size", []) => size,
        ("isEmpty", []) => is_empty,
        ("get", [_]) => element,
        ("set", [_, _]) => |m, a| {
            permit(m, a[0], Access::FixedSize)?;
            let old = element(m, a)?;
            m.list_mut(a[0])?.items[a[1].index()] = a[2];
            Ok(old)
        },
        ("add", [_]) => append,
        ("add", [_, _]) => insert,
        ("removeAt", [_]) => remove_at,
        ("clear", []) => |m, a| {
            changed(m, a[0])?.items.clear();
            Ok(Value::UNIT)
        },
        ("indexOf", [_]) => |m, a| Ok(position(m, a)?.map_or(-1, |index| index as i32).into()),
        ("contains", [_]) => |m, a| Ok(position(m, a)?.is_some().into()),
        ("iterator", []) => cursor,
        ("ensureCapacity" | "trimToSize", _) => |_, _| Ok(Value::UNIT),
        _ => return None,
    })
}

pub fn of_cursor(name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (name, parameters) {
        ("hasNext", []) => has_next,
        ("next", []) => next,
        ("remove", []) => remove_last_returned,
        _ => return None,
    })
}

pub fn external(name: &str) -> Option<Native> {
    Some(match name {
        "appendItem" => append,
        "cursorOver" => cursor,
        "hasStorage" => |m, a| Ok(matches!(m.heap.data(a[0]), Data::Array(_) | Data::List(_)).into()),
        "copyOfStorage" => |m, a| {
            let values = m.elements(a[0])?;
            Ok(m.list_of(values, Access::Growable))
        },
        "fixedSize" => |m, a| restrict(m, a[0], Access::FixedSize),
        "readOnly" => |m, a| restrict(m, a[0], Access::ReadOnly),
        _ => return None,
    })
}

fn restrict(m: &mut Machine, list: Value, access: Access) -> Returned {
    m.list_mut(list)?.access = access;
    Ok(list)
}

fn permit(m: &mut Machine, list: Value, needed: Access) -> Result<(), Stop> {
    if m.list(list)?.access < needed { Err(m.throw_bare("java/lang/UnsupportedOperationException")) } else { Ok(()) }
}

/// The list, about to change its size.
fn changed<'m>(m: &'m mut Machine, list: Value) -> Result<&'m mut List, Stop> {
    permit(m, list, Access::Growable)?;
    let list = m.list_mut(list)?;
    list.changes = list.changes.wrapping_add(1);
    Ok(list)
}

fn make_room(m: &mut Machine, list: Value) -> Result<(), Stop> {
    let items = &m.list(list)?.items;
    if items.len() == items.capacity() {
        let growth = items.len().max(4) * VALUE_BYTES;
        m.reserve(growth)?;
        m.heap.bytes += growth;
    }
    Ok(())
}

fn append(m: &mut Machine, a: &[Value]) -> Returned {
    make_room(m, a[0])?;
    changed(m, a[0])?.items.push_back(a[1]);
    Ok(true.into())
}

fn insert(m: &mut Machine, a: &[Value]) -> Returned {
    let (index, length) = (a[1].index(), m.length(a[0])?);
    if index > length {
        return Err(
            m.throw("java/lang/IndexOutOfBoundsException", format_args!("Index: {}, Size: {length}", a[1].bits))
        );
    }
    make_room(m, a[0])?;
    m.charge(index.min(length - index) / 8);
    changed(m, a[0])?.items.insert(index, a[2]);
    Ok(Value::UNIT)
}

fn remove_at(m: &mut Machine, a: &[Value]) -> Returned {
    permit(m, a[0], Access::Growable)?;
    let (old, length) = (element(m, a)?, m.length(a[0])?);
    m.charge(a[1].index().min(length - a[1].index()) / 8);
    changed(m, a[0])?.items.remove(a[1].index());
    Ok(old)
}

fn position(m: &mut Machine, a: &[Value]) -> Result<Option<usize>, Stop> {
    let mut index = 0;
    while let Some(&item) = m.list(a[0])?.items.get(index) {
        if m.equals(a[1], item)? {
            m.charge(index);
            return Ok(Some(index));
        }
        index += 1;
    }
    m.charge(index);
    Ok(None)
}

pub fn cursor(m: &mut Machine, a: &[Value]) -> Returned {
    new_cursor(m, a[0], Cursor::default())
}

pub fn new_cursor(m: &mut Machine, source: Value, cursor: Cursor) -> Returned {
    let cursor = Cursor { changes: m.object_mut(source)?.changes(), ..cursor };
    Ok(m.heap.add(m.linker.known.cursor, Box::new([source]), Data::Cursor(Box::new(cursor))))
}

fn has_next(m: &mut Machine, a: &[Value]) -> Returned {
    let source = m.field(a[0], 0)?;
    let position = m.cursor_mut(a[0])?.position;
    let has_next = match m.heap.data(source) {
        Data::Table(_) => position != m.cursor_mut(a[0])?.order.len(),
        Data::Progression => m.object_mut(source)?.element(position).is_some(),
        _ => position != m.length(source)?,
    };
    Ok(has_next.into())
}

/// The source of a cursor, unless it has changed behind the cursor's back.
fn unchanged_source(m: &mut Machine, cursor: Value) -> Returned {
    let source = m.field(cursor, 0)?;
    if m.object_mut(source)?.changes() != m.cursor_mut(cursor)?.changes {
        return Err(m.throw_bare("java/util/ConcurrentModificationException"));
    }
    Ok(source)
}

fn next(m: &mut Machine, a: &[Value]) -> Returned {
    let source = unchanged_source(m, a[0])?;
    let cursor = m.cursor_mut(a[0])?;
    let (position, view, entry) = (cursor.position, cursor.view, cursor.order.get(cursor.position).copied());
    let value = match entry {
        Some(entry) => tables::view_of(m, source, entry, view),
        None => m.object_mut(source)?.element(position),
    };
    let value = value.ok_or_else(|| m.throw_bare("java/util/NoSuchElementException"))?;
    let cursor = m.cursor_mut(a[0])?;
    (cursor.last, cursor.position) = (Some(position), position + 1);
    Ok(value)
}

fn remove_last_returned(m: &mut Machine, a: &[Value]) -> Returned {
    let Some(last) = m.cursor_mut(a[0])?.last.take() else {
        return Err(m.throw_bare("java/lang/IllegalStateException"));
    };
    let source = unchanged_source(m, a[0])?;
    match m.cursor_mut(a[0])?.order.get(last).copied() {
        Some(entry) => _ = m.table_mut(source)?.remove(entry),
        None => {
            remove_at(m, &[source, last.into()])?;
            m.cursor_mut(a[0])?.position = last;
        }
    }
    m.cursor_mut(a[0])?.changes = m.object_mut(source)?.changes();
    Ok(Value::UNIT)
}
