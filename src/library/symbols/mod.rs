//! Turns signatures into the symbols that K2 would make of them.

mod callables;
mod classes;
pub mod java_classes;
mod java_members;
mod java_types;
mod kotlin_types;
mod nullability;
mod status;

use smol_str::{SmolStrBuilder, format_smolstr};

use super::index::{Kind, TopLevel};
use super::record::sequence;
use super::{Library, builtins};
use crate::classfile::model::{self, Text};
use crate::fir::{Callable, CallableId, Class, ClassId, Name, Store, SymbolProvider, TypeParameterId};

impl SymbolProvider for Library {
    fn class(&self, store: &Store, class: ClassId) -> Option<Class> {
        let record = self.record(&class_path(store, class))?;
        Some(Converter::new(self, store).class(class, &record))
    }

    fn top_level_names_where(&self, is_wanted: &dyn Fn(&str) -> bool) -> Vec<&str> {
        self.top_level_names().filter(|name| is_wanted(name)).collect()
    }

    fn members(&self, store: &Store, class: ClassId, name: Name) -> Vec<CallableId> {
        let Some(record) = self.record(&class_path(store, class)) else { return Vec::new() };
        let members = builtins::members(&record, store.text(name));
        if members.is_empty() {
            return Vec::new();
        }
        Converter::new(self, store).members(class, &record, &members)
    }

    fn member_names(&self, store: &Store, class: ClassId) -> Vec<Name> {
        let Some(record) = self.record(&class_path(store, class)) else { return Vec::new() };
        let is_declared = |name: &&str| {
            !matches!(*name, "equals" | "hashCode" | "toString") || !builtins::members(&record, name).is_empty()
        };
        let mut names: Vec<Name> = record.member_names().filter(is_declared).map(|name| store.name(name)).collect();
        for added in builtins::added_member_names(record.class()).iter().map(|name| store.name(name)) {
            if !names.contains(&added) {
                names.push(added);
            }
        }
        names
    }

    fn top_level(&self, store: &Store, package: Name, name: Name) -> Vec<CallableId> {
        let (package_text, name) = (store.text(package), store.text(name));
        let payload = self.payload(Kind::Callables, package_text, name).unwrap_or_default();
        let embedded = sequence(payload).map(|TopLevel { receiver, encoded }| match receiver {
            Some(receiver) => store.defer_extension(store.class_named(receiver), package, encoded),
            None => store.add_callable(self.decode(store, package, encoded)),
        });
        let convert = |callable| store.add_callable(Converter::new(self, store).top_level(package, callable));
        embedded.chain(self.class_path.callables(package_text, name).map(convert)).collect()
    }

    fn decode(&self, store: &Store, package: Name, encoded: &[u8]) -> Callable {
        let callable: model::Callable = sequence(encoded).next().expect("the embedded index is whole");
        Converter::new(self, store).top_level(package, &callable)
    }

    fn packages_declaring(&self, store: &Store, name: Name) -> Vec<Name> {
        let name = store.text(name);
        let embedded = self.declarations(name).map(|entry| entry.package).chain(builtins::synthetic_package(name));
        let given = self.class_path.packages_by_name().get(name).into_iter().flatten();
        let mut packages = Vec::new();
        for package in embedded.map(|package| store.name(package)).chain(given.map(|package| store.name(package))) {
            if !packages.contains(&package) {
                packages.push(package);
            }
        }
        packages
    }

    fn has_package(&self, package: &str) -> bool {
        package.is_empty() || self.payload(Kind::Package, "", package).is_some() || self.class_path.has_package(package)
    }

    fn is_in_missing_jdk_module(&self, package: &str) -> bool {
        self.payload(Kind::MissingPackage, "", package).is_some()
    }
}

/// `kotlin/collections/Map.Entry`
fn class_path(store: &Store, class: ClassId) -> Text {
    let name = store.class_name(class);
    if let Some(outer) = name.outer {
        return format_smolstr!("{}.{}", class_path(store, outer), store.text(name.name));
    }
    let mut path = SmolStrBuilder::new();
    if name.package != Name::EMPTY {
        path.push_str(store.text(name.package));
        path.push('/');
    }
    path.push_str(store.text(name.name));
    path.finish()
}

/// Converts one declaration.
struct Converter<'a> {
    library: &'a Library,
    store: &'a Store,
    /// The type parameters in scope, innermost last.
    scope: Vec<InScope>,
    /// Whether Java types without an annotation are not null, as under JSpecify's `@NullMarked`.
    null_marked: bool,
}

struct InScope {
    name: Text,
    id: u32,
    symbol: TypeParameterId,
}

impl<'a> Converter<'a> {
    fn new(library: &'a Library, store: &'a Store) -> Self {
        Converter { library, store, scope: Vec::new(), null_marked: false }
    }
}
