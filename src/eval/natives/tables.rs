//! Hash maps and hash sets, and the entries of a map.

use std::cmp::Ordering;

use smallvec::SmallVec;

use super::{Returned, first_argument, is_empty, lists, shortcuts, size};
use crate::eval::code::{Member, Native, Role};
use crate::eval::heap::{Cursor, Data, Variety, View};
use crate::eval::machine::{Machine, Stop};
use crate::eval::table::{Entry, Placement, Table, spread};
use crate::eval::value::Value;
use crate::fir::{ClassId, Name};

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
            if a[1].bits < 0 {
                let message = format!("Illegal initial capacity: {}", a[1].bits);
                return Err(m.throw("java/lang/IllegalArgumentException", message));
            }
            m.table_mut(a[0])?.set_capacity(a[1].index());
            Ok(a[0])
        },
        (_, "size", []) => size,
        (_, "isEmpty", []) => is_empty,
        (_, "clear", []) => |m, a| {
            if m.permit_clearing(a[0])? {
                m.table(a[0]).map(Table::buckets).map(|buckets| m.charge(buckets / 8))?;
                m.table_mut(a[0])?.clear();
            }
            Ok(Value::UNIT)
        },
        ("HashMap", "containsKey", [_]) | ("HashSet", "contains", [_]) => {
            |m, a| Ok(locate(m, a[0], a[1])?.1.is_some().into())
        }
        ("HashMap", "get", [_]) => |m, a| value_or(m, &[a[0], a[1], Value::NULL]),
        ("HashMap", "getOrDefault", [_, _]) => value_or,
        ("HashMap", "put", [_, _]) => |m, a| Ok(put(m, a, Placement::Last)?.unwrap_or(Value::NULL)),
        ("HashMap", "remove", [_]) => |m, a| Ok(remove(m, a)?.unwrap_or(Value::NULL)),
        ("HashSet", "add", [_]) => |m, a| Ok(put(m, &[a[0], a[1], Value::UNIT], Placement::Last)?.is_none().into()),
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
        "putAtHead" => |m, a| put(m, a, Placement::First).map(|_| Value::UNIT),
        "hasTable" => |m, a| Ok(matches!(m.heap.data(a[0]), Data::Table(_)).into()),
        "growIfFull" => |m, a| {
            if let Data::Table(table) = &mut m.object_mut(a[0])?.data {
                table.grow_if_full();
            }
            Ok(Value::UNIT)
        },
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
    if let Some(found) = shortcuts::locate(&m.heap, &[table, key]) {
        return Ok((hash, found));
    }
    if let Some(root) = m.table(table)?.root(hash) {
        return Ok((hash, search_tree(m, table, root, hash, key)?));
    }
    let mut candidates = SmallVec::<[(u32, Value); 2]>::new();
    m.table(table)?.candidates(hash).for_each(|(position, entry)| candidates.push((position, entry.key)));
    for (position, other) in candidates {
        if key.is_same(other) || m.equals(key, other)? {
            return Ok((hash, Some(position)));
        }
    }
    Ok((hash, None))
}

fn changed_by_key(m: &Machine) -> Stop {
    m.unsupported("a key that changes its own hash table")
}

fn entry_at(m: &mut Machine, table: Value, position: u32) -> Result<Entry, Stop> {
    m.table(table)?.entry(position).copied().ok_or_else(|| changed_by_key(m))
}

fn search_tree(m: &mut Machine, table: Value, root: u32, hash: i32, key: Value) -> Result<Option<u32>, Stop> {
    let mut pending = SmallVec::<[u32; 8]>::from_slice(&[root]);
    while let Some(position) = pending.pop() {
        m.charge(8);
        let other = entry_at(m, table, position)?;
        let side = match spread(hash).cmp(&spread(other.hash)) {
            Ordering::Equal if key.is_same(other.key) || m.equals(key, other.key)? => return Ok(Some(position)),
            Ordering::Equal => natural_order(m, key, other.key)?,
            side => side,
        };
        pending.extend(m.table(table)?.children(position, side));
    }
    Ok(None)
}

/// The JVM asks two keys for their order only if they have one class, which is itself `Comparable` to itself.
fn natural_order(m: &mut Machine, a: Value, b: Value) -> Result<Ordering, Stop> {
    if a.is_null() || b.is_null() || m.class_of(a)? != m.class_of(b)? {
        return Ok(Ordering::Equal);
    }
    if a.tag.scalar_class().is_some() {
        return Ok(super::numbers::order(a, b));
    }
    let (module, class) = (m.module, m.class_of(a)?);
    if !m.is_subclass(class, ClassId::COMPARABLE) {
        return Ok(Ordering::Equal);
    }
    let is_to_itself = |&ty: &_| {
        module.class_of(ty) == Some(ClassId::COMPARABLE)
            && module.arguments(ty).first().is_some_and(|argument| module.class_of(argument.ty) == Some(class))
    };
    if !module.class(class).is_some_and(|class| class.supertypes().iter().any(is_to_itself)) {
        return Ok(Ordering::Equal);
    }
    let callable = module.class_members(ClassId::COMPARABLE, Name::COMPARE_TO)[0];
    Ok(m.call_virtual(Member { callable, role: Role::Use }, &[a, b])?.bits.cmp(&0))
}

/// The side of `other` that a key goes on in a tree. Where the JVM goes by identity hash codes, any side is right.
fn side_in_tree(m: &mut Machine, hash: i32, key: Value, other: Entry) -> Result<Ordering, Stop> {
    if hash != other.hash {
        return Ok(spread(hash).cmp(&spread(other.hash)));
    }
    Ok(match natural_order(m, key, other.key)? {
        Ordering::Equal if key.is_null() => Ordering::Less,
        Ordering::Equal if !other.key.is_null() && m.class_of(key)? != m.class_of(other.key)? => {
            m.class_name_of(key)?.cmp(&m.class_name_of(other.key)?).then(Ordering::Greater)
        }
        order => order.then(Ordering::Greater),
    })
}

/// Adds an entry for a key that has none.
fn insert(m: &mut Machine, a: &[Value], hash: i32, wanted: Placement) -> Result<(), Stop> {
    let (table, key) = (a[0], a[1]);
    let (changes, mut next, mut placement) = (m.table(table)?.changes, m.table(table)?.root(hash), wanted);
    while let Some(parent) = next {
        let side = entry_at(m, table, parent).and_then(|other| side_in_tree(m, hash, key, other))?;
        (placement, next) = (Placement::Below(parent, side), m.table(table)?.child(parent, side));
    }
    if m.table(table)?.changes != changes {
        return Err(changed_by_key(m));
    }
    let entry = Entry::new(key, a[2], hash, m.heap.fingerprint(key));
    if let Some(mut crowd) = m.table_mut(table)?.insert(entry, placement) {
        for count in 1..crowd.len() {
            let entry = entry_at(m, table, crowd[count])?;
            for at in (0..count).rev() {
                let other = entry_at(m, table, crowd[at])?;
                if side_in_tree(m, entry.hash, entry.key, other)?.is_gt() {
                    break;
                }
                crowd.swap(at, at + 1);
            }
        }
        if m.table(table)?.changes != changes.wrapping_add(1) {
            return Err(changed_by_key(m));
        }
        m.table_mut(table)?.make_tree(&crowd);
    }
    let table = m.table_mut(table)?;
    if let Placement::Last = wanted {
        table.grow_if_full();
    }
    table.compact();
    Ok(())
}

fn value_or(m: &mut Machine, a: &[Value]) -> Returned {
    let Some(position) = locate(m, a[0], a[1])?.1 else { return Ok(a[2]) };
    Ok(m.table(a[0])?.entry(position).map_or(a[2], |entry| entry.value))
}

/// Gives the value that the key had.
fn put(m: &mut Machine, a: &[Value], placement: Placement) -> Result<Option<Value>, Stop> {
    m.permit_change(a[0])?;
    let (hash, position) = locate(m, a[0], a[1])?;
    let table = m.table_mut(a[0])?;
    if let Some(entry) = position.and_then(|position| table.entry_mut(position)) {
        return Ok(Some(std::mem::replace(&mut entry.value, a[2])));
    }
    let growth = table.growth();
    m.reserve(growth)?;
    m.heap.bytes += growth;
    insert(m, a, hash, placement).map(|()| None)
}

fn remove(m: &mut Machine, a: &[Value]) -> Result<Option<Value>, Stop> {
    let position = locate(m, a[0], a[1])?.1;
    if position.is_some() || m.table(a[0])?.variety == Variety::Built {
        m.permit_change(a[0])?;
    }
    let Some(position) = position else { return Ok(None) };
    Ok(m.table_mut(a[0])?.remove(position, false).map(|entry| entry.value))
}

fn cursor(m: &mut Machine, table: Value, view: View) -> Returned {
    let (first, spare) =
        m.table(table).map(|table| (table.first(), table.buckets().saturating_sub(table.len() * 4)))?;
    m.charge(spare / 64);
    let position = first.map_or(Cursor::END, |first| first as usize);
    lists::new_cursor(m, table, Cursor { position, view, ..Cursor::default() })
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
    m.permit_change(map)?;
    if locate(m, map, key)?.1.is_some() {
        put(m, &[map, key, a[1]], Placement::Last)?;
    }
    m.set_field(a[0], VALUE, a[1]).map(|()| old)
}
