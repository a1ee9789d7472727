//! Objects, and the mark-and-sweep collector that frees them. Objects refer to each other by index, so neither a
//! cycle nor a long chain troubles it.

use std::collections::VecDeque;
use std::ops::Range;

use num_bigint::BigInt;

use super::machine::Coroutine;
use super::table::Table;
use super::value::{Tag, Value};
use crate::fir::ClassId;

pub const VALUE_BYTES: usize = size_of::<Value>();
const FIRST_COLLECTION_BYTES: usize = 4 << 20;

/// A short text lies in its object, which saves an allocation and a cache miss.
pub type Units = smallvec::SmallVec<[u16; 12]>;

pub struct Object {
    pub class: ClassId,
    /// For a closure, what it captures.
    pub fields: Box<[Value]>,
    pub data: Data,
}

/// The state that primitives keep in an object.
#[derive(Default)]
pub enum Data {
    #[default]
    None,
    Free,
    /// A `String` or a `StringBuilder`.
    Text(Units),
    Array(Array),
    List(Box<List>),
    Table(Box<Table>),
    /// Its fields are the first element, the last and the step.
    Progression,
    /// An iterator over the object's first field.
    Cursor(Box<Cursor>),
    /// Holds the index of its body.
    Closure(u32),
    Big(Box<BigInt>),
    Coroutine(Box<Coroutine>),
}

#[derive(Clone)]
pub enum Array {
    /// With the class of its elements.
    Values(Box<[Value]>, ClassId),
    Packed(Box<[u8]>, Tag),
}

#[derive(Default)]
pub struct List {
    pub items: VecDeque<Value>,
    pub changes: u32,
    pub access: Access,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    ReadOnly,
    FixedSize,
    #[default]
    Growable,
}

#[derive(Default)]
pub struct Cursor {
    pub position: usize,
    /// Where the element last returned is.
    pub last: Option<usize>,
    /// The changes that the source had when this last looked.
    pub changes: u32,
    /// For a table, its entries in the order of iteration.
    pub order: Vec<u32>,
    pub view: View,
}

#[derive(Clone, Copy, Default)]
pub enum View {
    #[default]
    Keys,
    Values,
    Entries,
}

impl Array {
    pub fn len(&self) -> usize {
        match self {
            Self::Values(values, _) => values.len(),
            Self::Packed(bytes, tag) => bytes.len() >> tag.width().trailing_zeros(),
        }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        let (bytes, tag) = match self {
            Self::Values(values, _) => return values.get(index).copied(),
            Self::Packed(bytes, tag) => (bytes, *tag),
        };
        Some(match tag {
            Tag::Int => i32::from_le_bytes(*bytes.as_chunks().0.get(index)?).into(),
            Tag::Long | Tag::Double | Tag::ULong => {
                Value::new(tag, i64::from_le_bytes(*bytes.as_chunks().0.get(index)?))
            }
            Tag::Boolean | Tag::UByte => Value::new(tag, (*bytes.get(index)?).into()),
            Tag::Byte => Value::new(tag, (*bytes.get(index)? as i8).into()),
            Tag::Float => f32::from_le_bytes(*bytes.as_chunks().0.get(index)?).into(),
            Tag::UInt => Value::new(tag, u32::from_le_bytes(*bytes.as_chunks().0.get(index)?).into()),
            _ => Value::wrapped(tag, u16::from_le_bytes(*bytes.as_chunks().0.get(index)?).into()),
        })
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: Value) -> Option<()> {
        match self {
            Self::Values(values, _) => *values.get_mut(index)? = value,
            Self::Packed(bytes, tag) => match tag {
                Tag::Int | Tag::UInt => *bytes.as_chunks_mut().0.get_mut(index)? = value.int().to_le_bytes(),
                Tag::Long | Tag::Double | Tag::ULong => {
                    *bytes.as_chunks_mut().0.get_mut(index)? = value.bits.to_le_bytes()
                }
                Tag::Boolean | Tag::Byte | Tag::UByte => *bytes.get_mut(index)? = value.bits as u8,
                Tag::Float => *bytes.as_chunks_mut().0.get_mut(index)? = (value.double() as f32).to_le_bytes(),
                _ => *bytes.as_chunks_mut().0.get_mut(index)? = value.unit().to_le_bytes(),
            },
        }
        Some(())
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    pub fn element_bytes(&self) -> usize {
        if let Self::Packed(_, tag) = self { tag.width() } else { VALUE_BYTES }
    }

    /// An array of this kind, full of zeros or nulls.
    pub fn blank(&self, length: usize) -> Self {
        match *self {
            Self::Values(_, element) => Self::Values(vec![Value::NULL; length].into(), element),
            Self::Packed(_, tag) => Self::Packed(vec![0; length * tag.width()].into(), tag),
        }
    }

    /// Both ranges must be in bounds.
    pub fn copy_from(&mut self, at: usize, source: &Self, range: Range<usize>) {
        match (self, source) {
            (Self::Packed(to, tag), Self::Packed(from, other)) if tag == other => {
                let from = &from[range.start * tag.width()..range.end * tag.width()];
                to[at * tag.width()..][..from.len()].copy_from_slice(from);
            }
            (to, _) => {
                for (index, value) in (at..).zip(range.filter_map(|index| source.get(index))) {
                    to.set(index, value);
                }
            }
        }
    }
}

impl Object {
    /// The allocator's own overhead is counted too.
    fn bytes(&self) -> usize {
        let data = match &self.data {
            Data::None | Data::Free | Data::Progression | Data::Closure(_) => 0,
            Data::Text(units) if units.spilled() => units.capacity() * 2 + 8,
            Data::Text(_) => 0,
            Data::Array(array) => array.len() * array.element_bytes(),
            Data::List(list) => size_of::<List>() + list.items.capacity() * VALUE_BYTES,
            Data::Table(table) => table.bytes(),
            Data::Cursor(cursor) => size_of::<Cursor>() + cursor.order.len() * 4,
            Data::Big(number) => size_of::<BigInt>() + number.bits() as usize / 8 + 8,
            Data::Coroutine(coroutine) => size_of::<Coroutine>() + coroutine.registers.len() * VALUE_BYTES,
        };
        size_of::<Self>() + 8 + self.fields.len() * VALUE_BYTES + data
    }

    /// The element of an array, a list or a string.
    #[inline(always)]
    pub fn element(&self, index: usize) -> Option<Value> {
        match &self.data {
            Data::Array(array) => array.get(index),
            Data::Text(units) => units.get(index).map(|&unit| unit.into()),
            Data::List(list) => list.items.get(index).copied(),
            Data::Progression => self.progression_element(index),
            _ => None,
        }
    }

    fn progression_element(&self, index: usize) -> Option<Value> {
        let [first, last, step] = *self.fields else { return None };
        let bits = i64::try_from(i128::from(first.bits) + i128::from(step.bits) * index as i128).ok()?;
        (if step.bits > 0 { bits <= last.bits } else { bits >= last.bits }).then_some(Value::new(first.tag, bits))
    }

    #[inline]
    pub fn length(&self) -> Option<usize> {
        match &self.data {
            Data::Array(array) => Some(array.len()),
            Data::Text(units) => Some(units.len()),
            Data::List(list) => Some(list.items.len()),
            Data::Table(table) => Some(table.len()),
            _ => None,
        }
    }

    /// Counts the changes that invalidate an iterator.
    #[inline]
    pub fn changes(&self) -> u32 {
        match &self.data {
            Data::List(list) => list.changes,
            Data::Table(table) => table.changes,
            _ => 0,
        }
    }
}

pub struct Heap {
    objects: Vec<Object>,
    free: Vec<u32>,
    /// As many as the budget has room for.
    max_objects: usize,
    /// What survived the last collection, and all that was allocated since.
    pub bytes: usize,
    pub next_collection: usize,
}

impl Heap {
    pub fn new(budget: usize) -> Self {
        Self {
            objects: Vec::new(),
            max_objects: budget / size_of::<Object>(),
            free: Vec::new(),
            bytes: 0,
            next_collection: FIRST_COLLECTION_BYTES.min(budget),
        }
    }

    /// Never collects, so values outside the roots are safe across it.
    pub fn add(&mut self, class: ClassId, fields: Box<[Value]>, data: Data) -> Value {
        let object = Object { class, fields, data };
        self.bytes += object.bytes();
        let index = match self.free.pop() {
            Some(index) => {
                self.objects[index as usize] = object;
                index as usize
            }
            None => {
                // Growing in few large steps saves copies, and pages that are never touched cost nothing.
                let length = self.objects.len();
                if length == self.objects.capacity() {
                    self.objects
                        .reserve_exact((length * 7).min(self.max_objects.saturating_sub(length)).max(length / 8 + 64));
                }
                self.objects.push(object);
                self.objects.len() - 1
            }
        };
        Value::new(Tag::Object, index as i64)
    }

    #[inline(always)]
    pub fn get(&self, value: Value) -> Option<&Object> {
        if value.tag == Tag::Object { self.objects.get(value.index()) } else { None }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, value: Value) -> Option<&mut Object> {
        if value.tag == Tag::Object { self.objects.get_mut(value.index()) } else { None }
    }

    #[inline(always)]
    pub fn data(&self, value: Value) -> &Data {
        self.get(value).map_or(&Data::None, |object| &object.data)
    }

    /// The text of a `String`, and not of a builder.
    #[inline]
    pub fn string(&self, value: Value) -> Option<&[u16]> {
        match self.get(value)? {
            Object { class: ClassId::STRING, data: Data::Text(units), .. } => Some(units),
            _ => None,
        }
    }

    /// `equals`, where that needs no call.
    #[inline]
    pub fn plainly_equal(&self, a: Value, b: Value) -> Option<bool> {
        if a.tag == Tag::Object { Some(Some(self.string(a)?) == self.string(b)) } else { Some(a.is_same(b)) }
    }

    /// A root may be a stale register, which at worst keeps a stranger alive.
    pub fn collect(&mut self, roots: impl Iterator<Item = Value>) {
        let mut marker = Marker { is_marked: vec![false; self.objects.len()], pending: Vec::new() };
        marker.mark(roots);
        while let Some(index) = marker.pending.pop() {
            let object = &self.objects[index as usize];
            marker.mark(object.fields.iter().copied());
            match &object.data {
                Data::Array(Array::Values(values, _)) => marker.mark(values.iter().copied()),
                Data::List(list) => marker.mark(list.items.iter().copied()),
                Data::Table(table) => marker.mark(table.contents()),
                Data::Coroutine(coroutine) => marker.mark(coroutine.registers.iter().copied()),
                _ => {}
            }
        }
        self.bytes = 0;
        self.free.clear();
        for (index, object) in self.objects.iter_mut().enumerate().rev() {
            if marker.is_marked[index] && !matches!(object.data, Data::Free) {
                self.bytes += object.bytes();
            } else {
                (object.fields, object.data) = (Box::default(), Data::Free);
                self.free.push(index as u32);
            }
        }
        self.next_collection = self.bytes.saturating_add(self.bytes / 2).max(FIRST_COLLECTION_BYTES);
    }

    /// Every slot, free ones too: the work that a collection does.
    pub fn slots(&self) -> usize {
        self.objects.len()
    }
}

struct Marker {
    is_marked: Vec<bool>,
    pending: Vec<u32>,
}

impl Marker {
    fn mark(&mut self, values: impl Iterator<Item = Value>) {
        for value in values.filter(|value| value.tag == Tag::Object) {
            if !std::mem::replace(&mut self.is_marked[value.index()], true) {
                self.pending.push(value.index() as u32);
            }
        }
    }
}
