//! The common cases of the busiest primitives, which the inner loop runs without leaving.
//!
//! A shortcut neither collects nor calls. When it gives `None` it has changed nothing, and the primitive runs.

use crate::eval::code::Shortcut;
use crate::eval::heap::{Data, Heap, List, SHORT_STRING, Variety};
use crate::eval::table::{Entry, Table, spread};
use crate::eval::value::{Tag, Value};

/// Work on a longer string has to be charged for.
const SHORT_TEXT: usize = 128;

pub fn find(receiver: &str, name: &str, parameters: &[&str]) -> Option<Shortcut> {
    let is_indexed = matches!(receiver, "ArrayList" | "Array" | "String" | "StringBuilder");
    let has_size = is_indexed || matches!(receiver, "HashMap" | "HashSet");
    Some(match (receiver, name, parameters) {
        (_, "size" | "length", []) if has_size => |heap, a| Some(heap.get(a[0])?.length()?.into()),
        ("String", "toString", []) => |heap, a| heap.string(a[0]).map(|_| a[0]),
        (_, "isEmpty", []) if has_size => |heap, a| Some((heap.get(a[0])?.length()? == 0).into()),
        (_, "get", [_]) if is_indexed => |heap, a| heap.get(a[0])?.element(a[1].index()),
        ("ArrayList", "set", [_, _]) => {
            |heap, a| Some(std::mem::replace(growable(heap, a[0])?.items.get_mut(a[1].index())?, a[2]))
        }
        ("ArrayList", "add", [_]) => |heap, a| {
            let list = growable(heap, a[0]).filter(|list| list.items.len() < list.items.capacity())?;
            list.items.push_back(a[1].by_field());
            list.changes = list.changes.wrapping_add(1);
            Some(true.into())
        },
        ("StringBuilder", "append", ["Char" | "Int" | "Long" | "String" | "CharSequence" | "Any"]) => append,
        ("String", "substring" | "subSequence", ["Int", "Int"]) => |heap, a| {
            let mut text = ShortText::default();
            text.extend(heap.string(a[0])?.get(a[1].index()..a[2].index())?.iter().copied())?;
            heap.add_short_string(text.units, text.length)
        },
        ("String", "uppercase", []) => |heap, a| with_case(heap, a[0], u8::to_ascii_uppercase),
        ("String", "lowercase", []) => |heap, a| with_case(heap, a[0], u8::to_ascii_lowercase),
        ("HashMap", "get", [_]) => |heap, a| value_or(heap, a, &Value::NULL),
        ("HashMap", "getOrDefault", [_, _]) => |heap, a| value_or(heap, a, &a[2]),
        ("HashMap", "containsKey", [_]) | ("HashSet", "contains", [_]) => {
            |heap, a| Some(locate(heap, a)?.is_some().into())
        }
        ("HashMap", "put", [_, _]) => |heap, a| {
            let position = locate(heap, a)??;
            let Data::Table(table) = &mut heap.get_mut(a[0])?.data else { return None };
            let is_own = table.variety == Variety::Own;
            let value = &mut table.entry_mut(position).filter(|_| is_own)?.value;
            let old = value.by_field();
            *value = a[2].by_field();
            Some(old)
        },
        _ => return None,
    })
}

/// A text that fits in its object.
#[derive(Default)]
struct ShortText {
    units: [u16; SHORT_STRING],
    length: usize,
}

impl ShortText {
    #[inline(always)]
    fn extend(&mut self, units: impl Iterator<Item = u16>) -> Option<()> {
        for unit in units {
            *self.units.get_mut(self.length)? = unit;
            self.length += 1;
        }
        Some(())
    }

    #[inline(always)]
    fn push(&mut self, heap: &Heap, part: &Value) -> Option<()> {
        match part.tag {
            Tag::Char => self.extend([part.unit()].into_iter()),
            Tag::Int | Tag::Long => self.extend(itoa::Buffer::new().format(part.bits).bytes().map(u16::from)),
            _ => self.extend(heap.string(part.by_field())?.iter().copied()),
        }
    }
}

pub fn concatenate(heap: &mut Heap, a: &[Value]) -> Option<Value> {
    let mut text = ShortText::default();
    for part in a {
        text.push(heap, part)?;
    }
    heap.add_short_string(text.units, text.length)
}

#[inline(always)]
fn with_case(heap: &mut Heap, string: Value, change: impl Fn(&u8) -> u8) -> Option<Value> {
    let (units, mut text) = (heap.string(string)?, ShortText::default());
    text.extend(units.iter().map(|&unit| change(&(unit as u8)).into()))?;
    let is_changed =
        units.iter().zip(text.units).try_fold(false, |was, (&old, new)| (old < 128).then_some(was || old != new))?;
    if is_changed { heap.add_short_string(text.units, text.length) } else { Some(string) }
}

fn append(heap: &mut Heap, a: &[Value]) -> Option<Value> {
    let mut text = ShortText::default();
    text.push(heap, &a[1])?;
    let Data::Text(units) = &mut heap.get_mut(a[0])?.data else { return None };
    let has_room = units.len() + text.length <= units.capacity();
    has_room.then(|| text.units[..text.length].iter().for_each(|&unit| units.push(unit))).map(|()| a[0].by_field())
}

#[inline(always)]
fn value_or(heap: &Heap, a: &[Value], default: &Value) -> Option<Value> {
    let Data::Table(table) = heap.data(a[0]) else { return None };
    Some(locate(heap, a)?.and_then(|position| table.entry(position)).map_or(default, |entry| &entry.value).by_field())
}

fn growable(heap: &mut Heap, list: Value) -> Option<&mut List> {
    match &mut heap.get_mut(list)?.data {
        Data::List(list) if list.variety == Variety::Own => Some(list),
        _ => None,
    }
}

/// Takes a table and a key. If the key is plain, gives the position of its entry, if it has one.
#[inline(always)]
pub fn locate(heap: &Heap, a: &[Value]) -> Option<Option<u32>> {
    let (Data::Table(table), key) = (heap.data(a[0]), &a[1]) else { return None };
    let hash = if key.tag == Tag::Object { heap.plain_hash(key.by_field(), SHORT_TEXT)? } else { key.scalar_hash() };
    let fingerprint = heap.fingerprint(key.by_field());
    let is_match = |entry: &Entry| match fingerprint {
        0 if key.tag == entry.key.tag && key.bits == entry.key.bits => Some(true),
        0 => heap.plainly_equal(key.by_field(), entry.key.by_field()),
        _ => Some(fingerprint == entry.fingerprint),
    };
    if let Some(root) = table.root(hash) {
        return search_tree(table, root, hash, key.by_field(), is_match);
    }
    for (position, entry) in table.candidates(hash) {
        if is_match(entry)? {
            return Some(Some(position));
        }
    }
    Some(None)
}

/// Gives up if too many keys have the same hash code.
#[inline(never)]
fn search_tree(
    table: &Table,
    root: u32,
    hash: i32,
    key: Value,
    is_match: impl Fn(&Entry) -> Option<bool>,
) -> Option<Option<u32>> {
    const MAX_VISITS: usize = 64;
    let (mut pending, mut count) = ([root; MAX_VISITS + 1], 1);
    for _ in 0..MAX_VISITS {
        let Some(&position) = pending[..count].last() else { return Some(None) };
        let entry = table.entry(position)?;
        let side = spread(hash).cmp(&spread(entry.hash));
        if side.is_eq() && is_match(entry)? {
            return Some(Some(position));
        }
        count -= 1;
        let is_ordered = side.is_eq() && key.tag == entry.key.tag && key.tag.scalar_class().is_some();
        for child in table.children(position, if is_ordered { super::numbers::order(key, entry.key) } else { side }) {
            pending[count] = child;
            count += 1;
        }
    }
    None
}
