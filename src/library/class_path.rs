//! The jars, folders and JDK modules given at run time. The first root that has a class provides it.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::record::Record;
use super::with_parents;
use crate::classfile::model::{Callable, Package, Text, split_class_name};
use crate::classfile::{ReadError, Root};

#[derive(Default)]
pub struct ClassPath {
    roots: Vec<Root>,
    packages: FxHashMap<Text, PackageSlot>,
    /// The packages and their parents.
    prefixes: FxHashSet<Text>,
    packages_by_name: OnceLock<FxHashMap<Text, Vec<Text>>>,
    error: OnceLock<ReadError>,
}

#[derive(Default)]
struct PackageSlot {
    roots: Vec<usize>,
    top_level: OnceLock<Package>,
}

impl ClassPath {
    pub fn new(roots: Vec<Root>) -> ClassPath {
        let mut packages = FxHashMap::<Text, PackageSlot>::default();
        for (index, root) in roots.iter().enumerate() {
            root.packages().for_each(|package| packages.entry(package.into()).or_default().roots.push(index));
        }
        let prefixes = packages.keys().flat_map(|package| with_parents(package)).map(Text::from).collect();
        ClassPath { roots, packages, prefixes, ..ClassPath::default() }
    }

    pub fn error(&self) -> Option<&ReadError> {
        self.error.get()
    }

    /// What cannot be read counts as absent, and the first such fault is kept.
    fn or_absent<T: Default>(&self, result: Result<T, ReadError>) -> T {
        result.unwrap_or_else(|error| {
            self.error.get_or_init(|| error);
            T::default()
        })
    }

    pub fn has_package(&self, package: &str) -> bool {
        self.prefixes.contains(package)
    }

    pub fn record(&self, name: &str) -> Option<Record> {
        let package = split_class_name(name).0;
        let roots = &self.packages.get(package)?.roots;
        let class = |name| roots.iter().find_map(|&root| self.or_absent(self.roots[root].class(name)));
        class(name).map(Record::of_class).or_else(|| {
            let outer = name.rsplit_once('.').and_then(|(outer, _)| class(outer));
            let aliases = outer.as_ref().map_or(&self.top_level(package)?.aliases, |outer| &outer.aliases);
            aliases.iter().find(|alias| alias.name == name).map(Record::of_alias)
        })
    }

    pub fn callables(&self, package: &str, name: &str) -> impl Iterator<Item = &Callable> {
        self.top_level(package).into_iter().flat_map(|it| &it.callables).filter(move |it| it.name == name)
    }

    fn top_level(&self, name: &str) -> Option<&Package> {
        let slot = self.packages.get(name)?;
        Some(slot.top_level.get_or_init(|| {
            let mut all = Package::default();
            for &root in &slot.roots {
                let mut package = self.or_absent(self.roots[root].package(name));
                // The same jar may be given twice.
                package.callables.retain(|callable| !all.callables.contains(callable));
                all.callables.extend(package.callables);
                all.aliases.extend(package.aliases);
            }
            all
        }))
    }

    /// For each simple name, the packages that declare it at the top level. Reads no class but Kotlin's facades.
    pub fn packages_by_name(&self) -> &FxHashMap<Text, Vec<Text>> {
        self.packages_by_name.get_or_init(|| {
            let files = self.roots.iter().flat_map(Root::paths).filter_map(|path| path.strip_suffix(".class"));
            let mut names: Vec<_> = files.map(split_class_name).collect();
            let mut packages: Vec<_> = self.packages.keys().collect();
            packages.sort_unstable();
            for (name, package) in packages.into_iter().filter_map(|name| Some((name, self.top_level(name)?))) {
                names.extend(package.callables.iter().map(|callable| (name.as_str(), callable.name.as_str())));
                names.extend(package.aliases.iter().map(|alias| split_class_name(&alias.name)));
            }
            let mut by_name = FxHashMap::<Text, Vec<Text>>::default();
            for (package, name) in names {
                let Some((package, _)) = self.packages.get_key_value(package) else { continue };
                let found = by_name.entry(name.into()).or_default();
                if let Err(place) = found.binary_search(package) {
                    found.insert(place, package.clone());
                }
            }
            by_name
        })
    }
}
