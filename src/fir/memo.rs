//! Append-only tables that threads share and that hand out plain references.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};

use append_only_vec::AppendOnlyVec;
use hashbrown::HashTable;
use parking_lot::RwLock;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 16;
const RECENT: usize = 1024;

/// Values found by hash and numbered in order of arrival.
pub(super) struct Interner<T> {
    /// The short hash and the number of what was last found in each slot. Most lookups end here, without a lock.
    recent: Box<[AtomicU64; RECENT]>,
    shards: [RwLock<HashTable<(u32, u32)>>; SHARDS],
    values: AppendOnlyVec<T>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let recent = Box::new([const { AtomicU64::new(0) }; RECENT]);
        Self { recent, shards: Default::default(), values: AppendOnlyVec::new() }
    }
}

/// Entries keep 32 bits of their hash, so that growing a table never touches the values.
fn spread(short_hash: u32) -> u64 {
    u64::from(short_hash) << 32 | u64::from(short_hash)
}

impl<T> Interner<T> {
    /// The value that `key` stands for, with its number. `make` runs outside the lock, so it may intern too.
    #[inline]
    pub fn intern(&self, key: impl Hash, is_match: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> (u32, &T) {
        let hash = FxBuildHasher.hash_one(key);
        let entry = self.recent_slot(hash).load(Ordering::Acquire);
        let recent = (entry != 0 && (entry >> 32) as u32 == hash as u32).then(|| self.get(entry as u32));
        match recent.filter(|value| is_match(value)) {
            Some(value) => (entry as u32, value),
            None => self.find_or_add(hash, &is_match, make),
        }
    }

    fn recent_slot(&self, hash: u64) -> &AtomicU64 {
        &self.recent[(hash >> 40) as usize % RECENT]
    }

    #[inline(never)]
    fn find_or_add(&self, full_hash: u64, is_match: &dyn Fn(&T) -> bool, make: impl FnOnce() -> T) -> (u32, &T) {
        let hash = full_hash as u32;
        let shard = &self.shards[(full_hash >> 32) as usize % SHARDS];
        let matches = |&(other, index): &(u32, u32)| other == hash && is_match(self.get(index));
        let found = shard.read().find(spread(hash), matches).copied();
        let (_, index) = found.unwrap_or_else(|| {
            let value = make();
            let mut table = shard.write();
            let entry = table.entry(spread(hash), matches, |&(hash, _)| spread(hash));
            *entry.or_insert_with(|| (hash, self.values.push(value) as u32)).get()
        });
        self.recent_slot(full_hash).store(u64::from(hash) << 32 | u64::from(index), Ordering::Release);
        (index, self.get(index))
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
        &self.0.intern(key, |entry| entry.0 == key, || (key, compute())).1.1
    }
}
