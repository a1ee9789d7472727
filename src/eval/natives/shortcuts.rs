//! The common cases of the busiest primitives, which the inner loop runs without leaving.
//!
//! A shortcut neither allocates nor calls. When it gives `None` it has changed nothing, and the primitive runs.

use crate::eval::code::Shortcut;
use crate::eval::heap::{Access, Data, Heap, List, Units};
use crate::eval::jvm::text;
use crate::eval::value::{Tag, Value};

/// Work on a longer string has to be charged for.
const SHORT_TEXT: usize = 128;

pub fn find(receiver: &str, name: &str, parameters: &[&str]) -> Option<Shortcut> {
    let is_indexed = matches!(receiver, "ArrayList" | "Array" | "String" | "StringBuilder");
    let has_size = is_indexed || matches!(receiver, "HashMap" | "HashSet");
    Some(match (receiver, name, parameters) {
        (_, "size" | "length", []) if has_size => |heap, a| Some(heap.get(a[0])?.length()?.into()),
        (_, "isEmpty", []) if has_size => |heap, a| Some((heap.get(a[0])?.length()? == 0).into()),
        (_, "get", [_]) if is_indexed => |heap, a| heap.get(a[0])?.element(a[1].index()),
        ("ArrayList", "set", [_, _]) => {
            |heap, a| Some(std::mem::replace(growable(heap, a[0])?.items.get_mut(a[1].index())?, a[2]))
        }
        ("ArrayList", "add", [_]) => |heap, a| {
            let list = growable(heap, a[0]).filter(|list| list.items.len() < list.items.capacity())?;
            list.items.push_back(a[1]);
            list.changes = list.changes.wrapping_add(1);
            Some(true.into())
        },
        ("StringBuilder", "append", ["Char"]) => |heap, a| match &mut heap.get_mut(a[0])?.data {
            Data::Text(units) if units.len() < units.capacity() => {
                units.push(a[1].unit());
                Some(a[0])
            }
            _ => None,
        },
        ("StringBuilder", "append", ["String" | "CharSequence" | "Any"]) => |heap, a| {
            let part = Units::from_slice(heap.string(a[1]).filter(|part| part.len() <= Units::new().inline_size())?);
            match &mut heap.get_mut(a[0])?.data {
                Data::Text(units) if units.len() + part.len() <= units.capacity() => {
                    part.iter().for_each(|&unit| units.push(unit))
                }
                _ => return None,
            }
            Some(a[0])
        },
        ("HashMap", "get", [_]) => |heap, a| Some(locate(heap, a)?.map_or(Value::NULL, |found| found.1)),
        ("HashMap", "containsKey", [_]) | ("HashSet", "contains", [_]) => {
            |heap, a| Some(locate(heap, a)?.is_some().into())
        }
        ("HashMap", "put", [_, _]) => |heap, a| {
            let (position, old) = locate(heap, a)??;
            let Data::Table(table) = &mut heap.get_mut(a[0])?.data else { return None };
            table.entry_mut(position)?.value = a[2];
            Some(old)
        },
        _ => return None,
    })
}

fn growable(heap: &mut Heap, list: Value) -> Option<&mut List> {
    match &mut heap.get_mut(list)?.data {
        Data::List(list) if list.access == Access::Growable => Some(list),
        _ => None,
    }
}

/// Takes a table and a key. If the key is plain, gives the position and the value of its entry, if it has one.
#[inline(always)]
fn locate(heap: &Heap, a: &[Value]) -> Option<Option<(u32, Value)>> {
    let (Data::Table(table), key) = (heap.data(a[0]), a[1]) else { return None };
    if key.tag != Tag::Object {
        return Some(table.find(key.scalar_hash(), |other| key.is_same(other)));
    }
    let units = heap.string(key).filter(|units| units.len() <= SHORT_TEXT)?;
    Some(table.find(text::hash_code(units), |other| {
        key.is_same(other) || heap.string(other).is_some_and(|other| other.iter().eq(units))
    }))
}
