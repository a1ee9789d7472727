//! The storage of hash maps and sets, which can list its entries in the order of `java.util.HashMap`.

use hashbrown::HashTable;

use super::value::Value;

const DEFAULT_BUCKETS: usize = 16;
const MAX_BUCKETS: usize = 1 << 30;
/// A small table grows rather than let a bucket get longer than this.
const LONGEST_CHAIN: usize = 8;
const SMALL_TABLE: usize = 64;

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: Value,
    pub value: Value,
    hash: i32,
    /// `merge` and `compute` put a new entry at the head of its bucket.
    is_prepended: bool,
}

#[derive(Default)]
pub struct Table {
    /// In order of insertion.
    entries: Vec<Option<Entry>>,
    index: HashTable<u32>,
    is_linked: bool,
    /// As many as the JVM's table would have; 0 until that is settled.
    buckets: usize,
    pub changes: u32,
}

fn scatter(hash: i32) -> u64 {
    let product = u64::from(hash as u32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ (product >> 32)
}

impl Table {
    pub fn new(is_linked: bool) -> Self {
        Self { is_linked, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.entries.capacity() * size_of::<Entry>() + self.index.allocation_size()
    }

    /// The bytes that one more entry would allocate.
    pub fn growth(&self) -> usize {
        if self.entries.len() == self.entries.capacity() { self.bytes() } else { 0 }
    }

    pub fn contents(&self) -> impl Iterator<Item = Value> {
        self.entries.iter().flatten().flat_map(|entry| [entry.key, entry.value])
    }

    #[inline]
    pub fn entry(&self, position: u32) -> Option<&Entry> {
        self.entries.get(position as usize)?.as_ref()
    }

    pub fn entry_mut(&mut self, position: u32) -> Option<&mut Entry> {
        self.entries.get_mut(position as usize)?.as_mut()
    }

    /// The position and the key of each entry with this hash code.
    pub fn candidates(&self, hash: i32) -> impl Iterator<Item = (u32, Value)> {
        self.index.iter_hash(scatter(hash)).filter_map(move |&position| {
            self.entry(position).filter(|entry| entry.hash == hash).map(|entry| (position, entry.key))
        })
    }

    /// The position and the value of the entry with this hash code whose key matches.
    #[inline(always)]
    pub fn find(&self, hash: i32, is_match: impl Fn(Value) -> bool) -> Option<(u32, Value)> {
        let matches =
            |&position: &u32| self.entry(position).is_some_and(|entry| entry.hash == hash && is_match(entry.key));
        let position = *self.index.find(scatter(hash), matches)?;
        Some((position, self.entry(position)?.value))
    }

    /// As the constructor that takes a capacity.
    pub fn set_capacity(&mut self, capacity: usize) {
        self.buckets = capacity.min(MAX_BUCKETS).next_power_of_two();
    }

    /// As `putAll` does before it adds `count` entries.
    pub fn expect(&mut self, count: usize) {
        if count > 0 && self.changes == 0 {
            self.set_capacity(((count as f32 / 0.75 + 1.0) as usize).max(self.buckets));
        }
        self.grow_to_hold(count);
    }

    fn grow_to_hold(&mut self, count: usize) {
        while count > self.buckets * 3 / 4 && self.buckets < MAX_BUCKETS {
            self.buckets = if self.buckets == 0 { DEFAULT_BUCKETS } else { self.buckets * 2 };
        }
    }

    fn bucket(&self, hash: i32) -> usize {
        (hash as u32 ^ (hash as u32 >> 16)) as usize & (self.buckets - 1)
    }

    /// The key must be new.
    pub fn insert(&mut self, hash: i32, key: Value, value: Value, is_prepended: bool) {
        if self.entries.len() > 2 * self.len() + DEFAULT_BUCKETS {
            self.compact();
        }
        self.entries.push(Some(Entry { key, value, hash, is_prepended }));
        self.add_to_index(hash, self.entries.len() - 1);
        self.changes = self.changes.wrapping_add(1);
        // The methods that prepend grow the table one call late.
        self.grow_to_hold((self.len() - usize::from(is_prepended)).max(1));
        if !self.is_linked && self.buckets < SMALL_TABLE && self.len() > LONGEST_CHAIN {
            let chain = self.entries.iter().flatten().filter(|entry| self.bucket(entry.hash) == self.bucket(hash));
            self.buckets <<= u32::from(chain.count() > LONGEST_CHAIN);
        }
    }

    fn add_to_index(&mut self, hash: i32, position: usize) {
        let rehash = |&other: &u32| scatter(self.entries[other as usize].map_or(0, |entry| entry.hash));
        self.index.insert_unique(scatter(hash), position as u32, rehash);
    }

    fn compact(&mut self) {
        self.entries.retain(Option::is_some);
        self.index.clear();
        for position in 0..self.entries.len() {
            self.add_to_index(self.entries[position].map_or(0, |entry| entry.hash), position);
        }
    }

    pub fn remove(&mut self, position: u32) -> Option<Entry> {
        let entry = self.entries.get_mut(position as usize)?.take()?;
        self.index.find_entry(scatter(entry.hash), |&other| other == position).ok()?.remove();
        self.changes = self.changes.wrapping_add(1);
        Some(entry)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.index.clear();
        self.changes = self.changes.wrapping_add(1);
    }

    /// The positions of the entries, in the order of iteration.
    pub fn order(&self) -> Vec<u32> {
        let mut order: Vec<u32> = (0..self.entries.len() as u32).filter(|&at| self.entry(at).is_some()).collect();
        if !self.is_linked {
            order.sort_unstable_by_key(|&position| {
                let rank = |entry: &Entry| if entry.is_prepended { -1 - position as i64 } else { position as i64 };
                self.entry(position).map(|entry| (self.bucket(entry.hash), rank(entry)))
            });
        }
        order
    }
}
