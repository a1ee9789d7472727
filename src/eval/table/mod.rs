//! The storage of hash maps and sets. It has the buckets of `java.util.HashMap`, and so its order of iteration.

mod tree;

use std::cmp::Ordering;

use super::heap::Variety;
use super::value::{Tag, Value};
use tree::Node;

const DEFAULT_BUCKETS: usize = 16;
const MAX_BUCKETS: usize = 1 << 30;
/// A bucket that gets longer than this becomes a tree, or makes a small table grow.
const LONGEST_CHAIN: usize = 8;
const SMALL_TABLE: usize = 64;
/// A part of a tree that is no larger than this becomes a chain again.
const SMALL_TREE: usize = 6;
/// The position that no entry has.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: Value,
    pub value: Value,
    /// Comparing this saves fetching the key from memory.
    pub fingerprint: u64,
    pub hash: i32,
    /// The next in its bucket, even if that is a tree.
    next: u32,
}

impl Entry {
    pub fn new(key: Value, value: Value, hash: i32, fingerprint: u64) -> Self {
        Self { key, value, fingerprint, hash, next: NONE }
    }

    fn is_live(&self) -> bool {
        self.key.tag != Tag::Missing
    }
}

/// Where a new entry goes in its bucket.
#[derive(Clone, Copy)]
pub enum Placement {
    Last,
    /// As `merge` and `compute` have it.
    First,
    /// In a tree: below this entry, and on this side of it.
    Below(u32, Ordering),
}

#[derive(Default)]
pub struct Table {
    /// In order of insertion, with holes where some were removed.
    entries: Vec<Entry>,
    /// The first entry of each bucket. There are none until there is an entry.
    heads: Vec<u32>,
    /// One for each entry, from when the first bucket becomes a tree.
    nodes: Vec<Node>,
    /// How many buckets there will be at first; 0 for the default.
    capacity: u32,
    length: u32,
    /// Only holes come before this.
    oldest: u32,
    is_linked: bool,
    pub variety: Variety,
    pub changes: u32,
}

/// What the JVM takes a bucket from, and orders a tree by.
#[inline(always)]
pub fn spread(hash: i32) -> i32 {
    hash ^ (hash as u32 >> 16) as i32
}

impl Table {
    pub fn new(is_linked: bool) -> Self {
        Self { is_linked, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.length as usize
    }

    pub fn bytes(&self) -> usize {
        let lists = self.entries.capacity() * size_of::<Entry>() + self.nodes.capacity() * size_of::<Node>();
        size_of::<Self>() + lists + self.heads.len() * size_of::<u32>()
    }

    /// About the bytes that one more entry would allocate.
    pub fn growth(&self) -> usize {
        let buckets = if self.heads.is_empty() { self.capacity as usize * size_of::<u32>() } else { 0 };
        if self.entries.len() == self.entries.capacity() { self.bytes() + buckets } else { 0 }
    }

    pub fn contents(&self) -> impl Iterator<Item = Value> {
        self.entries.iter().filter(|entry| entry.is_live()).flat_map(|entry| [entry.key, entry.value])
    }

    #[inline]
    pub fn entry(&self, position: u32) -> Option<&Entry> {
        self.entries.get(position as usize).filter(|entry| entry.is_live())
    }

    #[inline]
    pub fn entry_mut(&mut self, position: u32) -> Option<&mut Entry> {
        self.entries.get_mut(position as usize).filter(|entry| entry.is_live())
    }

    #[inline(always)]
    fn bucket(&self, hash: i32) -> usize {
        spread(hash) as u32 as usize & self.heads.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn head(&self, hash: i32) -> u32 {
        self.heads.get(self.bucket(hash)).copied().unwrap_or(NONE)
    }

    #[inline(always)]
    fn chain(&self, mut next: u32) -> impl Iterator<Item = (u32, &Entry)> {
        std::iter::from_fn(move || {
            let entry = self.entries.get(next as usize)?;
            Some((std::mem::replace(&mut next, entry.next), entry))
        })
    }

    /// The entries with this hash code. Unless [`Self::root`] gives one, they are few steps away.
    #[inline(always)]
    pub fn candidates(&self, hash: i32) -> impl Iterator<Item = (u32, &Entry)> {
        self.chain(self.head(hash)).filter(move |(_, entry)| entry.hash == hash)
    }

    fn members(&self, bucket: usize) -> Vec<u32> {
        self.chain(self.heads[bucket]).map(|(position, _)| position).collect()
    }

    /// As the constructor that takes a capacity.
    pub fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity.min(MAX_BUCKETS).next_power_of_two() as u32;
    }

    /// As `putAll` does before it adds `count` entries.
    pub fn expect(&mut self, count: usize) {
        if count > 0 && self.heads.is_empty() {
            self.set_capacity(((count as f32 / 0.75 + 1.0) as usize).max(self.capacity as usize));
        }
        while self.is_too_small_for(count) {
            self.double();
        }
    }

    fn is_too_small_for(&self, count: usize) -> bool {
        count > self.heads.len() * 3 / 4 && (1..MAX_BUCKETS).contains(&self.heads.len())
    }

    /// `put` does this after it adds an entry; `merge` and `compute` before they look for one.
    pub fn grow_if_full(&mut self) {
        if self.is_too_small_for(self.len()) {
            self.double();
        }
    }

    /// Each bucket is split in two, and its entries keep their order.
    fn double(&mut self) {
        let half = self.heads.len();
        self.heads.resize(half * 2, NONE);
        for low in 0..half {
            let sorted = self.sorted_tree(self.heads[low]);
            let (mut next, mut tails) = (std::mem::replace(&mut self.heads[low], NONE), [NONE; 2]);
            while let Some(entry) = self.entries.get_mut(next as usize) {
                let (hash, position) = (entry.hash, next);
                next = std::mem::replace(&mut entry.next, NONE);
                let bucket = self.bucket(hash);
                *self.link_after(std::mem::replace(&mut tails[usize::from(bucket != low)], position), bucket) =
                    position;
            }
            if !sorted.is_empty() {
                [low, low + half].into_iter().for_each(|bucket| self.rebuild_part(bucket, &sorted));
            }
        }
    }

    /// What leads to the entry after `previous`, or to the first of the bucket.
    fn link_after(&mut self, previous: u32, bucket: usize) -> &mut u32 {
        match self.entries.get_mut(previous as usize) {
            Some(entry) => &mut entry.next,
            None => &mut self.heads[bucket],
        }
    }

    fn link(&mut self, position: u32, previous: u32) {
        let bucket = self.bucket(self.entries[position as usize].hash);
        let next = std::mem::replace(self.link_after(previous, bucket), position);
        self.entries[position as usize].next = next;
        self.note_previous(position, previous);
        self.note_previous(next, position);
    }

    fn unlink(&mut self, position: u32) {
        let Entry { hash, next, .. } = self.entries[position as usize];
        let previous = self.previous_in_tree(position).unwrap_or_else(|| {
            self.chain(self.head(hash)).find(|(_, entry)| entry.next == position).map_or(NONE, |found| found.0)
        });
        *self.link_after(previous, self.bucket(hash)) = next;
        self.note_previous(next, previous);
    }

    /// The key must be new. If its bucket now has to become a tree, gives the bucket's entries for
    /// [`Self::make_tree`].
    pub fn insert(&mut self, entry: Entry, placement: Placement) -> Option<Vec<u32>> {
        if self.heads.is_empty() {
            self.heads = vec![NONE; if self.capacity == 0 { DEFAULT_BUCKETS } else { self.capacity as usize }];
        }
        let (position, hash) = (self.entries.len() as u32, entry.hash);
        self.entries.push(entry);
        self.nodes.extend((!self.nodes.is_empty()).then_some(Node::LOOSE));
        (self.length, self.changes) = (self.length + 1, self.changes.wrapping_add(1));
        if let Placement::Below(parent, side) = placement {
            self.link(position, parent);
            self.add_leaf(position, parent, side);
            self.bring_root_forward(position);
            return None;
        }
        let (count, last) = self.chain(self.head(hash)).fold((0, NONE), |(count, _), (at, _)| (count + 1, at));
        let is_first = matches!(placement, Placement::First);
        self.link(position, if is_first { NONE } else { last });
        if count + usize::from(is_first) < LONGEST_CHAIN {
            return None;
        }
        if self.heads.len() < SMALL_TABLE {
            self.double();
            return None;
        }
        Some(self.members(self.bucket(hash)))
    }

    /// Closes the holes, if they are many. That changes positions, so it is for after an insertion.
    pub fn compact(&mut self) {
        if self.entries.len() <= 2 * self.len() + DEFAULT_BUCKETS.max(self.heads.len() / 4) {
            return;
        }
        let mut count = 0;
        let place = |entry: &Entry| {
            count += u32::from(entry.is_live());
            if entry.is_live() { count - 1 } else { NONE }
        };
        let places: Vec<u32> = self.entries.iter().map(place).collect();
        let renumber = |position: &mut u32| *position = places.get(*position as usize).copied().unwrap_or(NONE);
        let mut stays = places.iter().map(|&place| place != NONE);
        self.nodes.retain(|_| stays.next() == Some(true));
        self.entries.retain(Entry::is_live);
        self.nodes.iter_mut().flat_map(Node::links).for_each(renumber);
        self.entries.iter_mut().map(|entry| &mut entry.next).chain(&mut self.heads).for_each(renumber);
        self.oldest = 0;
    }

    /// An iterator that removes an entry leaves the others of the bucket in their order.
    pub fn remove(&mut self, position: u32, is_iterating: bool) -> Option<Entry> {
        let entry = *self.entry(position)?;
        self.unlink(position);
        self.remove_from_tree(position, is_iterating);
        self.entries[position as usize].key = Value::MISSING;
        (self.length, self.changes) = (self.length - 1, self.changes.wrapping_add(1));
        self.oldest = self.live_from(self.oldest).unwrap_or(self.entries.len() as u32);
        Some(entry)
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.nodes.clear();
        self.heads.fill(NONE);
        (self.length, self.oldest, self.changes) = (0, 0, self.changes.wrapping_add(1));
    }

    pub fn buckets(&self) -> usize {
        self.heads.len()
    }

    fn live_from(&self, start: u32) -> Option<u32> {
        (start..self.entries.len() as u32).find(|&position| self.entries[position as usize].is_live())
    }

    fn head_from(&self, bucket: usize) -> Option<u32> {
        self.heads.get(bucket..)?.iter().copied().find(|&head| head != NONE)
    }

    /// Where iteration starts.
    pub fn first(&self) -> Option<u32> {
        if self.is_linked || self.length == 0 { self.live_from(self.oldest) } else { self.head_from(0) }
    }

    /// Where iteration goes on.
    #[inline]
    pub fn after(&self, position: u32) -> Option<u32> {
        match self.entry(position)? {
            _ if self.is_linked => self.live_from(position + 1),
            &Entry { next: NONE, hash, .. } => self.head_from(self.bucket(hash) + 1),
            entry => Some(entry.next),
        }
    }
}
