//! The index of the standard library and `java.base`: a hash table that is searched where it lies.
//!
//! The bytes are a little-endian `u32` for the start of each bucket and one for the end of the last, the buckets,
//! then the payloads. A bucket is a run of keys, each followed by the bytes of its [`Entry`]s.

mod build;

use serde::{Deserialize, Serialize};

pub use build::{IndexSources, build_index};

use super::record::sequence;

const BUCKETS: usize = 4096;

/// No declaration or package has this key.
const PROVENANCE: &str = ";";

#[derive(Clone, Copy)]
pub struct Index(&'static [u8]);

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// A class or type alias, keyed as `Map.Entry`. The payload is a record.
    Class,
    /// The top-level callables of a name. The payload is a run of [`TopLevel`].
    Callables,
    /// A package or a parent of one, keyed as `java/util`.
    Package,
    /// A package exported by a JDK module that the index does not hold.
    MissingPackage,
    Provenance,
}

#[derive(Serialize, Deserialize)]
pub struct Entry<'a> {
    pub kind: Kind,
    pub package: &'a str,
    /// Whether it gives way to a JDK that the user names.
    pub from_jdk: bool,
    /// Counted from the first payload.
    start: usize,
    size: usize,
}

/// A callable that can be passed over without decoding it.
#[derive(Serialize, Deserialize)]
pub struct TopLevel<'a> {
    /// The class that it extends, if it is a function and its receiver is a class.
    pub receiver: Option<&'a str>,
    pub encoded: &'a [u8],
}

/// FNV-1a, which gives the same result on every platform.
fn bucket_of(key: &str) -> usize {
    key.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) as usize
        % BUCKETS
}

impl Index {
    pub const fn embedded() -> Index {
        static BYTES: &[u8] = include_bytes!("signatures.bin");
        Index(BYTES)
    }

    fn bucket_start(self, bucket: usize) -> usize {
        u32::from_le_bytes(self.0.as_chunks().0[bucket]) as usize
    }

    pub fn entries(self, key: &str) -> impl Iterator<Item = Entry<'static>> + use<> {
        let bucket = bucket_of(key);
        let mut keys = sequence::<(&[u8], &[u8])>(&self.0[self.bucket_start(bucket)..self.bucket_start(bucket + 1)]);
        sequence(keys.find(|(other, _)| *other == key.as_bytes()).map_or(&[], |(_, entries)| entries))
    }

    pub fn payload(self, entry: &Entry) -> &'static [u8] {
        &self.0[self.bucket_start(BUCKETS) + entry.start..][..entry.size]
    }

    pub fn provenance(self) -> &'static str {
        self.entries(PROVENANCE).find_map(|entry| str::from_utf8(self.payload(&entry)).ok()).unwrap_or_default()
    }

    /// Every key, in no useful order.
    pub fn keys(self) -> impl Iterator<Item = &'static str> {
        sequence::<(&str, &[u8])>(&self.0[self.bucket_start(0)..self.bucket_start(BUCKETS)]).map(|(key, _)| key)
    }
}
