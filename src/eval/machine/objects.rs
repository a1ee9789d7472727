//! Making objects and getting at what is in them.

use num_bigint::BigInt;

use super::{Coroutine, Machine, Stop};
use crate::eval::heap::{Array, Cursor, Data, Heap, List, Object, Units, VALUE_BYTES, Variety};
use crate::eval::table::Table;
use crate::eval::value::{Tag, Value};
use crate::fir::{ClassId, Name};

/// `None` for null and for classes.
#[inline(always)]
pub(super) fn class_of(heap: &Heap, value: Value) -> Option<ClassId> {
    heap.get(value).map(|object| object.class).or_else(|| value.tag.scalar_class())
}

macro_rules! accessors {
    ($($variant:ident: $ty:ty => $($read:ident)?, $($write:ident)?;)*) => {$(
        $(#[inline]
        pub fn $read(&mut self, value: Value) -> Result<&$ty, Stop> {
            if !matches!(self.heap.data(value), Data::$variant(_)) {
                return Err(self.misfit(value));
            }
            let Data::$variant(data) = self.heap.data(value) else { unreachable!() };
            Ok(data)
        })?

        $(#[inline]
        pub fn $write(&mut self, value: Value) -> Result<&mut $ty, Stop> {
            if !matches!(self.heap.data(value), Data::$variant(_)) {
                return Err(self.misfit(value));
            }
            let Some(Object { data: Data::$variant(data), .. }) = self.heap.get_mut(value) else { unreachable!() };
            Ok(data)
        })?
    )*};
}

impl Machine<'_> {
    accessors! {
        Text: Units => text, text_mut;
        Array: Array => array, array_mut;
        List: List => list, list_mut;
        Table: Table => table, table_mut;
        Cursor: Cursor => , cursor_mut;
        Big: BigInt => big, ;
        Coroutine: Coroutine => , coroutine_mut;
    }

    pub fn object_mut(&mut self, value: Value) -> Result<&mut Object, Stop> {
        if value.tag != Tag::Object {
            return Err(self.misfit(value));
        }
        Ok(self.heap.get_mut(value).expect("a reference leads to an object"))
    }

    pub fn field(&mut self, value: Value, slot: usize) -> Result<Value, Stop> {
        self.heap.get(value).and_then(|object| object.fields.get(slot).copied()).ok_or_else(|| self.misfit(value))
    }

    pub fn set_field(&mut self, object: Value, slot: usize, value: Value) -> Result<(), Stop> {
        self.field(object, slot)?;
        self.object_mut(object)?.fields[slot] = value;
        Ok(())
    }

    pub fn length(&mut self, value: Value) -> Result<usize, Stop> {
        self.heap.get(value).and_then(Object::length).ok_or_else(|| self.misfit(value))
    }

    pub fn library_class(&self, path: &str) -> ClassId {
        self.module.class_named(path)
    }

    #[inline]
    pub fn class_of(&mut self, value: Value) -> Result<ClassId, Stop> {
        match value.tag {
            Tag::Unit => Ok(ClassId::UNIT),
            Tag::Class => Ok(ClassId::KCLASS),
            Tag::JavaClass => Ok(self.library_class("java/lang/Class")),
            _ => class_of(&self.heap, value).ok_or_else(|| self.misfit(value)),
        }
    }

    pub fn class_value(&mut self, class: ClassId) -> Value {
        Value::new(Tag::Class, self.class_values.insert_full(class).0 as i64)
    }

    /// The class that a `KClass` or a `Class` stands for.
    pub fn denoted_class(&mut self, value: Value) -> Result<ClassId, Stop> {
        let index = matches!(value.tag, Tag::Class | Tag::JavaClass).then_some(value.int() as usize);
        index.and_then(|index| self.class_values.get_index(index).copied()).ok_or_else(|| self.misfit(value))
    }

    /// An object whose constructor has not run.
    pub fn instantiate(&mut self, class: ClassId) -> Result<Value, Stop> {
        let layout = self.layout(class)?;
        let data = layout.tuple.map_or_else(layout.blank_data, |constant_class| Data::Tuple { constant_class });
        Ok(self.heap.add(class, layout.blank_fields.clone(), data))
    }

    #[inline]
    pub fn new_string(&mut self, units: impl Into<Units>) -> Value {
        let units = units.into();
        self.charge(units.len());
        self.heap.add(ClassId::STRING, Box::default(), Data::Text(units))
    }

    pub fn new_str(&mut self, text: &str) -> Value {
        self.new_string(text.encode_utf16().collect::<Units>())
    }

    /// The text with U+FFFD for half of a surrogate pair.
    pub fn utf8(&mut self, value: Value) -> Result<String, Stop> {
        Ok(String::from_utf16_lossy(self.text(value)?))
    }

    /// An empty array of the kind that `class` is. `element` matters only for `Array`.
    pub fn array_kind(&self, class: ClassId, element: ClassId) -> Array {
        if class == ClassId::ARRAY {
            return Array::Values(Box::default(), element);
        }
        let name = self.module.text(self.module.class_name(class).name).trim_end_matches("Array");
        match Tag::of_scalar(self.module.top_level_class(Name::KOTLIN, self.module.name(name))) {
            Some(tag) => Array::Packed(Box::default(), tag),
            None => Array::Values(Box::default(), element),
        }
    }

    pub fn new_array(&mut self, class: ClassId, kind: &Array, length: Value) -> Result<Value, Stop> {
        if length.bits < 0 {
            return Err(self.throw("java/lang/NegativeArraySizeException", length.bits));
        }
        self.reserve(length.index().saturating_mul(kind.element_bytes()))?;
        Ok(self.heap.add(class, Box::default(), Data::Array(kind.blank(length.index()))))
    }

    pub fn array_of(&mut self, element: ClassId, values: Vec<Value>) -> Value {
        self.heap.add(ClassId::ARRAY, Box::default(), Data::Array(Array::Values(values.into(), element)))
    }

    pub fn list_of(&mut self, values: Vec<Value>, variety: Variety) -> Value {
        self.charge(values.len());
        let list = List { items: values.into(), changes: 0, variety };
        self.heap.add(self.linker.known.array_list, Box::default(), Data::List(Box::new(list)))
    }

    /// The elements of an array or of a primitive list.
    pub fn elements(&mut self, value: Value) -> Result<Vec<Value>, Stop> {
        let length = self.length(value)?;
        self.reserve(length.saturating_mul(VALUE_BYTES))?;
        let object = self.object_mut(value)?;
        Ok((0..length).filter_map(|index| object.element(index)).collect())
    }
}
