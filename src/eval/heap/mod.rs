//! Objects, and the mark-and-sweep collector that frees them. Objects refer to each other by index, so neither a
//! cycle nor a long chain troubles it.

mod plain;

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;

use num_bigint::BigInt;

use super::machine::Coroutine;
use super::table::Table;
use super::value::{Tag, Value};
use crate::fir::ClassId;

pub const VALUE_BYTES: usize = size_of::<Value>();
const OBJECT_BYTES: usize = size_of::<Object>() + 8;
const FIRST_COLLECTION_BYTES: usize = 2 << 20;

/// A short text lies in its object, which saves an allocation and a cache miss.
pub type Units = smallvec::SmallVec<[u16; SHORT_STRING]>;
pub const SHORT_STRING: usize = 12;

pub struct Object {
    pub class: ClassId,
    /// The hash code of a `String`, or 0 until that is needed.
    pub hash: Cell<i32>,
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
    /// An instance of a data class whose `equals` and `hashCode` go by all its fields.
    Tuple {
        /// If no field can change, a number that only this class has.
        constant_class: Option<u32>,
    },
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
    pub variety: Variety,
}

/// Which class a list, a set or a map would have on the JVM. All but the first refuse changes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Variety {
    /// The class of its object.
    #[default]
    Own,
    /// From `Arrays.asList`. Its elements can be replaced.
    FixedSize,
    Singleton,
    /// Kotlin's, which does not even implement the mutable interface.
    Empty,
    JavaEmpty,
    /// From `buildList` and its kin.
    Built,
    EnumEntries,
    Copies,
}

#[derive(Default)]
pub struct Cursor {
    /// For a table, that of the next entry, or [`Cursor::END`].
    pub position: usize,
    /// Where the element last returned is.
    pub last: Option<usize>,
    /// The changes that the source had when this last looked.
    pub changes: u32,
    pub view: View,
}

impl Cursor {
    pub const END: usize = u32::MAX as usize;

    /// Steps past the element at `position`, to `next`.
    #[inline]
    pub fn step(&mut self, next: usize) {
        self.last = Some(std::mem::replace(&mut self.position, next));
    }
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
            Self::Values(values, _) => return values.get(index).map(Value::by_field),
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
    #[inline(always)]
    fn bytes(&self) -> usize {
        let data = match &self.data {
            Data::None | Data::Free | Data::Tuple { .. } | Data::Progression | Data::Closure(_) => 0,
            Data::Text(units) if units.spilled() => units.capacity() * 2 + 8,
            Data::Text(_) => 0,
            Data::Array(array) => array.len() * array.element_bytes(),
            Data::List(list) => size_of::<List>() + list.items.capacity() * VALUE_BYTES,
            Data::Table(table) => table.bytes(),
            Data::Cursor(_) => size_of::<Cursor>(),
            Data::Big(number) => size_of::<BigInt>() + number.bits() as usize / 8 + 8,
            Data::Coroutine(coroutine) => size_of::<Coroutine>() + coroutine.registers.len() * VALUE_BYTES,
        };
        OBJECT_BYTES + self.fields.len() * VALUE_BYTES + data
    }

    /// The element of an array, a list or a string.
    #[inline(always)]
    pub fn element(&self, index: usize) -> Option<Value> {
        match &self.data {
            Data::Array(array) => array.get(index),
            Data::Text(units) => units.get(index).map(|&unit| unit.into()),
            Data::List(list) => list.items.get(index).map(Value::by_field),
            Data::Progression => self.progression_element(index).as_ref().map(Value::by_field),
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

    pub fn variety(&self) -> Variety {
        match &self.data {
            Data::List(list) => list.variety,
            Data::Table(table) => table.variety,
            _ => Variety::Own,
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
    /// For each slot, whether it is free or a short string. The collector need not fetch those from memory.
    is_leaf: Vec<bool>,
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
            is_leaf: Vec::new(),
            free: Vec::new(),
            bytes: 0,
            next_collection: FIRST_COLLECTION_BYTES.min(budget),
        }
    }

    /// Never collects, so values outside the roots are safe across it.
    #[inline(always)]
    pub fn add(&mut self, class: ClassId, fields: Box<[Value]>, data: Data) -> Value {
        let object = Object { class, hash: Cell::new(0), fields, data };
        self.bytes += object.bytes();
        let index = self.free.pop().map_or_else(|| self.new_slot(), |index| index as usize);
        self.is_leaf[index] = class == ClassId::STRING && matches!(&object.data, Data::Text(units) if !units.spilled());
        // A free slot owns nothing, so there is nothing to drop.
        std::mem::forget(std::mem::replace(&mut self.objects[index], object));
        Value::new(Tag::Object, index as i64)
    }

    /// A short `String`, unless it is time to collect.
    #[inline(always)]
    pub fn add_short_string(&mut self, units: [u16; SHORT_STRING], length: usize) -> Option<Value> {
        if self.bytes >= self.next_collection {
            return None;
        }
        Some(self.add(ClassId::STRING, Box::default(), Data::Text(Units::from_buf_and_len(units, length))))
    }

    fn new_slot(&mut self) -> usize {
        const SMALL_HEAP: usize = 1 << 15;
        let length = self.objects.len();
        if length == self.objects.capacity() {
            // Growing in few large steps saves copies, and where memory is virtual, untouched pages cost nothing.
            let factor = if length >= SMALL_HEAP && cfg!(target_pointer_width = "64") { 255 } else { 7 };
            let wanted = (length * factor).min(self.max_objects.saturating_sub(length));
            if wanted <= length / 8 || self.objects.try_reserve_exact(wanted).is_err() {
                self.objects.reserve_exact(length / 8 + 64);
            }
        }
        self.objects.push(Object { class: ClassId::ANY, hash: Cell::new(0), fields: Box::default(), data: Data::Free });
        self.is_leaf.push(true);
        length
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
    #[inline(always)]
    pub fn string(&self, value: Value) -> Option<&[u16]> {
        match self.get(value)? {
            Object { class: ClassId::STRING, data: Data::Text(units), .. } => Some(units),
            _ => None,
        }
    }

    /// A root may be a stale register, which at worst keeps a stranger alive.
    pub fn collect(&mut self, roots: impl Iterator<Item = Value>) {
        let mut marker = Marker { is_marked: vec![false; self.objects.len()], pending: Vec::new() };
        marker.mark(roots);
        let mut bytes = 0;
        while let Some(index) = marker.pending.pop() {
            if self.is_leaf[index as usize] {
                bytes += OBJECT_BYTES;
                continue;
            }
            let object = &self.objects[index as usize];
            bytes += object.bytes();
            marker.mark(object.fields.iter().copied());
            match &object.data {
                Data::Array(Array::Values(values, _)) => marker.mark(values.iter().copied()),
                Data::List(list) => marker.mark(list.items.iter().copied()),
                Data::Table(table) => marker.mark(table.contents()),
                Data::Coroutine(coroutine) => marker.mark(coroutine.registers.iter().copied()),
                _ => {}
            }
        }
        self.bytes = bytes;
        self.free.clear();
        for index in (0..self.objects.len()).rev().filter(|&index| !marker.is_marked[index]) {
            if !std::mem::replace(&mut self.is_leaf[index], true) {
                (self.objects[index].fields, self.objects[index].data) = (Box::default(), Data::Free);
            }
            self.free.push(index as u32);
        }
        self.next_collection = self.bytes.saturating_mul(2).max(FIRST_COLLECTION_BYTES);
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
