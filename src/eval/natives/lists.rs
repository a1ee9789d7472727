//! The storage of lists and deques, and the iterator over any primitive storage.

use super::{Returned, element, first_argument, is_empty, size, tables};
use crate::eval::code::Native;
use crate::eval::heap::{Cursor, Data, List, VALUE_BYTES, Variety};
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::Value;

pub fn find(name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (name, parameters) {
        ("init", [] | ["Int"]) => first_argument,
        ("size", []) => size,
        ("isEmpty", []) => is_empty,
        ("get", [_]) => element,
        ("set", [_, _]) => |m, a| {
            if m.list(a[0])?.variety != Variety::FixedSize {
                m.permit_change(a[0])?;
            }
            let old = element(m, a)?;
            m.list_mut(a[0])?.items[a[1].index()] = a[2];
            Ok(old)
        },
        ("add", [_]) => append,
        ("add", [_, _]) => insert,
        ("removeAt", [_]) => remove_at,
        ("clear", []) => |m, a| {
            if m.permit_clearing(a[0])? {
                changed(m, a[0])?.items.clear();
            }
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
            Ok(m.list_of(values, Variety::Own))
        },
        _ => return None,
    })
}

/// The list, about to change its size.
fn changed<'m>(m: &'m mut Machine, list: Value) -> Result<&'m mut List, Stop> {
    m.permit_change(list)?;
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
    m.permit_change(a[0])?;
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
    m.permit_change(a[0])?;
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
        Data::Table(_) => position != Cursor::END,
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
    let Cursor { position, view, .. } = *m.cursor_mut(a[0])?;
    let (value, next) = match m.heap.data(source) {
        Data::Table(table) => {
            let next = table.after(position as u32).map_or(Cursor::END, |next| next as usize);
            (tables::view_of(m, source, position as u32, view), next)
        }
        _ => (m.object_mut(source)?.element(position), position + 1),
    };
    let value = value.ok_or_else(|| m.throw_bare("java/util/NoSuchElementException"))?;
    m.cursor_mut(a[0])?.step(next);
    Ok(value)
}

fn remove_last_returned(m: &mut Machine, a: &[Value]) -> Returned {
    let source = unchanged_source(m, a[0])?;
    if m.object_mut(source)?.variety() == Variety::FixedSize {
        return Err(m.throw("java/lang/UnsupportedOperationException", "remove"));
    }
    m.permit_change(source)?;
    let Some(last) = m.cursor_mut(a[0])?.last.take() else {
        return Err(m.throw_bare("java/lang/IllegalStateException"));
    };
    if let Data::Table(_) = m.heap.data(source) {
        m.table_mut(source)?.remove(last as u32, true);
    } else {
        remove_at(m, &[source, last.into()])?;
        m.cursor_mut(a[0])?.position = last;
    }
    m.cursor_mut(a[0])?.changes = m.object_mut(source)?.changes();
    Ok(Value::UNIT)
}
