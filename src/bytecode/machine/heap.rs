//! Objects, and a mark-and-sweep collector.

use super::{ClassId, Frame, Machine};
use crate::bytecode::Outcome;
use crate::bytecode::value::{Kind, Reference, Result, Value, WRONG_TYPE};
use crate::eval::Budget;

/// Less garbage than this is not worth a collection.
const MIN_GARBAGE: usize = 1 << 20;

#[derive(Clone, Default)]
pub struct Object {
    pub class: ClassId,
    /// Its fields, its elements, or what the library keeps in it.
    pub values: Vec<Value>,
    /// The units of a string or a builder.
    pub text: Vec<u16>,
    /// Where an exception was made, innermost first.
    pub frames: Box<[Frame]>,
}

impl Object {
    fn size(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.values) + size_of_val(&*self.text) + size_of_val(&*self.frames)
    }
}

#[derive(Default)]
pub struct Heap {
    objects: Vec<Object>,
    free: Vec<Reference>,
    /// The clock when each object was made, or `None` if it is free.
    births: Vec<Option<u64>>,
    /// Bytes that the last collection kept.
    live: usize,
    /// Bytes taken since then.
    fresh: usize,
    /// Bytes taken in all.
    pub clock: u64,
    /// The clock when native code last called into bytecode. It may hold any older object, so those are roots.
    pub pinned: u64,
}

impl Machine<'_> {
    /// Comes before an allocation. Garbage counts until it is collected, so the heap may reach twice the budget.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        let budget = self.options.budgets.memory;
        self.heap.fresh = self.heap.fresh.saturating_add(bytes);
        if bytes > budget || self.heap.fresh.saturating_add(self.heap.live) / 2 > budget {
            return Err(Outcome::OverBudget(Budget::Memory).into());
        }
        self.heap.clock += bytes as u64;
        self.spend(bytes / 64)
    }

    pub fn allocate(&mut self, object: Object) -> Result {
        self.reserve(object.size())?;
        let reference = self.heap.free.pop().unwrap_or_else(|| {
            self.heap.objects.push(Object::default());
            self.heap.births.push(None);
            self.heap.objects.len() - 1
        });
        (self.heap.objects[reference], self.heap.births[reference]) = (object, Some(self.heap.clock));
        Ok(Value::Object(reference))
    }

    /// Throws if the value is null.
    pub fn object(&mut self, value: Value) -> Result<&mut Object> {
        match value {
            Value::Object(reference) => Ok(&mut self.heap.objects[reference]),
            Value::Null => Err(self.throw_plain("java/lang/NullPointerException")),
            _ => Err(WRONG_TYPE),
        }
    }

    pub fn peek(&self, value: Value) -> Option<&Object> {
        if let Value::Object(reference) = value { self.heap.objects.get(reference) } else { None }
    }

    pub fn slot(&mut self, object: Value, index: usize) -> Result<&mut Value> {
        self.object(object)?.values.get_mut(index).ok_or(WRONG_TYPE)
    }

    pub fn make(&mut self, class: &str, values: Vec<Value>) -> Result {
        let class = self.class(class)?;
        self.allocate(Object { class, values, ..Object::default() })
    }

    /// An array of arrays, as deep as there are lengths.
    pub fn new_array(&mut self, class: &str, lengths: &[i32]) -> Result {
        if let Some(negative) = lengths.iter().find(|length| **length < 0) {
            return Err(self.throw("java/lang/NegativeArraySizeException", &negative.to_string()));
        }
        let (Some((&length, inner)), [b'[', letter, ..]) = (lengths.split_first(), class.as_bytes()) else {
            return Err(WRONG_TYPE);
        };
        let array = self.make(class, Vec::new())?;
        self.reserve((length as usize).saturating_mul(size_of::<Value>()))?;
        self.object(array)?.values = match inner {
            [] => vec![Kind::of(*letter).zero(); length as usize],
            _ => (0..length).map(|_| self.new_array(&class[1..], inner)).collect::<Result<_>>()?,
        };
        Ok(array)
    }

    #[inline]
    pub(super) fn collect_if_due(&mut self) -> Result<()> {
        if self.heap.fresh < MIN_GARBAGE {
            return Ok(());
        }
        let worthwhile = self.heap.live + size_of_val(&*self.stack) + self.heap.objects.len() * 8;
        let unpinned = (self.heap.clock - self.heap.pinned).min(self.heap.fresh as u64) as usize;
        if unpinned < worthwhile.min(self.options.budgets.memory / 2) { Ok(()) } else { self.collect() }
    }

    fn collect(&mut self) -> Result<()> {
        let statics = self.classes.iter().flat_map(|class| &class.statics);
        let mut pending: Vec<_> = self.stack.iter().chain(self.shared.values()).chain(statics).copied().collect();
        let heap = &mut self.heap;
        let pinned = heap.births.iter().enumerate().filter(|(_, birth)| birth.is_some_and(|it| it <= heap.pinned));
        pending.extend(pinned.map(|(reference, _)| Value::Object(reference)));
        let mut is_live = vec![false; heap.objects.len()];
        (heap.live, heap.fresh) = (0, 0);
        while let Some(value) = pending.pop() {
            if let Value::Object(reference) = value
                && !std::mem::replace(&mut is_live[reference], true)
            {
                heap.live += heap.objects[reference].size();
                pending.extend(heap.objects[reference].values.iter().filter(|it| matches!(it, Value::Object(_))));
            }
        }
        heap.free = (0..is_live.len()).rev().filter(|&reference| !is_live[reference]).collect();
        heap.free.iter().for_each(|&reference| (heap.objects[reference], heap.births[reference]) = Default::default());
        if heap.live > self.options.budgets.memory { Err(Outcome::OverBudget(Budget::Memory).into()) } else { Ok(()) }
    }
}
