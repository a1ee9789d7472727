//! The declarations that source code can use without declaring them: the standard library, the JDK and a class path.
//!
//! [`Library`] finds their signatures and, as a [`SymbolProvider`](crate::fir::SymbolProvider), turns them into
//! symbols. One library can serve any number of stores and threads.

mod builtins;
mod class_path;
mod index;
#[cfg(not(target_family = "wasm"))]
mod open;
mod record;
mod symbols;

use std::sync::{Arc, OnceLock};

use parking_lot::RwLock;
use rustc_hash::FxHashMap;

pub use crate::classfile::ReadError;
pub use index::{IndexSources, build_index};
#[cfg(not(target_family = "wasm"))]
pub use open::{jdk_archives, open_root};
pub use symbols::java_classes::{java_to_kotlin, mutable_counterpart};

use crate::classfile::Root;
use crate::classfile::model::{Text, split_class_name};
use class_path::ClassPath;
use index::{Entry, Index, Kind};
use record::Record;

pub struct Library {
    index: Index,
    class_path: ClassPath,
    /// Whether the class path holds a JDK, which replaces the embedded `java.base`.
    has_own_jdk: bool,
    records: RwLock<FxHashMap<Text, Arc<Record>>>,
    embedded_names: OnceLock<Vec<&'static str>>,
}

impl Library {
    /// kotlin-stdlib, kotlin-script-runtime and `java.base`. Reads nothing until asked.
    pub fn embedded() -> Library {
        Library::new(Vec::new(), None)
    }

    /// Copies of kotlin-stdlib on the class path are left out: the embedded one matches the language version.
    pub fn new(mut class_path: Vec<Root>, jdk: Option<Vec<Root>>) -> Library {
        class_path.retain(|root| !root.is_standard_library());
        let has_own_jdk = jdk.is_some();
        let roots = jdk.into_iter().flatten().chain(class_path).collect();
        Library {
            index: Index::embedded(),
            class_path: ClassPath::new(roots),
            has_own_jdk,
            records: RwLock::default(),
            embedded_names: OnceLock::new(),
        }
    }

    /// The first file on the class path that proved unreadable. What it declares was treated as absent,
    /// so results obtained since are not to be trusted.
    pub fn error(&self) -> Option<&ReadError> {
        self.class_path.error()
    }

    /// What the embedded index was made from.
    pub fn provenance(&self) -> &'static str {
        self.index.provenance()
    }

    /// The simple name of every top-level class, type alias and callable, in no useful order and with repeats.
    pub fn top_level_names(&self) -> impl Iterator<Item = &str> {
        let is_top_level = |key: &&str| !key.contains('.') && self.declarations(key).next().is_some();
        let embedded = self.embedded_names.get_or_init(|| self.index.keys().filter(is_top_level).collect());
        let given = self.class_path.packages_by_name().keys().map(Text::as_str).filter(|name| !name.contains('$'));
        embedded.iter().copied().chain(given)
    }

    fn entries(&self, key: &str) -> impl Iterator<Item = Entry<'static>> {
        self.index.entries(key).filter(|entry| !(entry.from_jdk && self.has_own_jdk))
    }

    fn declarations(&self, key: &str) -> impl Iterator<Item = Entry<'static>> {
        self.entries(key).filter(|entry| matches!(entry.kind, Kind::Class | Kind::Callables))
    }

    fn payload(&self, kind: Kind, package: &str, key: &str) -> Option<&'static [u8]> {
        let entry = self.entries(key).find(|entry| entry.kind == kind && entry.package == package)?;
        Some(self.index.payload(&entry))
    }

    /// The class or type alias of a name such as `java/util/Map.Entry`.
    fn record(&self, name: &str) -> Option<Arc<Record>> {
        if let Some(record) = self.records.read().get(name) {
            return Some(record.clone());
        }
        let (package, key) = split_class_name(name);
        let record = builtins::synthetic_class(name)
            .map(Record::of_class)
            .or_else(|| Record::decode(self.payload(Kind::Class, package, key)?))
            .or_else(|| self.class_path.record(name))?;
        Some(self.records.write().entry(name.into()).or_insert_with(|| Arc::new(record)).clone())
    }
}

/// `java/util/zip`, `java/util`, `java`.
fn with_parents(package: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(package), |package| Some(package.rsplit_once('/')?.0))
}
