//! Append-only tables that threads share and that hand out plain references.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use parking_lot::RwLock;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;

/// Values found by hash and numbered in order of arrival.
pub(super) struct Interner<T> {
    shards: [RwLock<HashTable<(u32, u32)>>; SHARDS],
    values: boxcar::Vec<T>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { shards: Default::default(), values: boxcar::Vec::new() }
    }
}

/// Entries keep 32 bits of their hash, so that growing a table never touches the values.
fn spread(short_hash: u32) -> u64 {
    u64::from(short_hash) << 32 | u64::from(short_hash)
}

impl<T> Interner<T> {
    /// The number of the value that `key` stands for. `make` runs outside the lock, so it may intern too.
    pub fn intern(&self, key: impl Hash, is_match: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> u32 {
        let full_hash = FxBuildHasher.hash_one(key);
        let hash = full_hash as u32;
        let shard = &self.shards[(full_hash >> 32) as usize % SHARDS];
        let matches = |&(other, index): &(u32, u32)| other == hash && is_match(self.get(index));
        if let Some(&(_, index)) = shard.read().find(spread(hash), matches) {
            return index;
        }
        let value = make();
        let mut table = shard.write();
        let entry = table.entry(spread(hash), matches, |&(hash, _)| spread(hash));
        entry.or_insert_with(|| (hash, self.values.push(value) as u32)).get().1
    }

    /// Numbers a value that no key finds.
    pub fn push_unique(&self, value: T) -> u32 {
        self.values.push(value) as u32
    }

    #[inline]
    pub fn get(&self, index: u32) -> &T {
        &self.values[index as usize]
    }
}

/// Remembers the result of a computation for each key. When threads race, all of them get the first result.
pub struct Memo<K, V>(Interner<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Interner::default())
    }
}

impl<K: Copy + Eq + Hash, V> Memo<K, V> {
    pub fn get_or(&self, key: K, compute: impl FnOnce() -> V) -> &V {
        &self.0.get(self.0.intern(key, |entry| entry.0 == key, || (key, compute()))).1
    }
}
