//! What a simple name means at the top level of a file: its imports, its package and the default imports.

use smallvec::SmallVec;

use super::{Module, Resolver};
use crate::fir::*;

const DEFAULT_IMPORTS: [&str; 9] = [
    "kotlin",
    "kotlin/annotation",
    "kotlin/collections",
    "kotlin/ranges",
    "kotlin/sequences",
    "kotlin/text",
    "kotlin/io",
    "kotlin/comparisons",
    "kotlin/jvm",
];

/// These count as imported by name, so `import java.util.*` does not replace Kotlin's `List` by Java's.
const BUILT_IN_CLASSES: &str = "Annotation AnnotationRetention AnnotationTarget Any Array Boolean BooleanArray
    BooleanIterator Byte ByteArray ByteIterator Char CharArray CharIterator CharProgression CharRange CharSequence
    Cloneable ClosedRange Collection Comparable Deprecated DeprecatedSinceKotlin DeprecationLevel Double DoubleArray
    DoubleIterator DslMarker Enum ExperimentalStdlibApi ExtensionFunctionType Float FloatArray FloatIterator Function
    Int IntArray IntIterator IntProgression IntRange Iterable Iterator List ListIterator Long LongArray LongIterator
    LongProgression LongRange Map MustBeDocumented MutableCollection MutableIterable MutableIterator MutableList
    MutableListIterator MutableMap MutableSet Nothing Number OpenEndRange OptIn ParameterName PublishedApi Repeatable
    ReplaceWith RequiresOptIn Retention Set Short ShortArray ShortIterator SinceKotlin String Suppress Target
    Throwable Unit UnsafeVariance";

/// A package, or a class in it.
#[derive(Clone, Copy)]
pub(super) struct Container {
    pub package: Name,
    pub class: Option<ClassId>,
}

#[derive(Default)]
pub(super) struct Imports {
    pub package: Name,
    /// The name in this file, where it is from, and its name there.
    named: Vec<(Name, Container, Name)>,
    stars: Vec<Container>,
    /// The names imported from libraries that were not given; `None` for a `*`.
    missing: Vec<Option<Name>>,
}

/// What one kind of import offers under a name.
#[derive(Default)]
pub(super) struct ImportLevel {
    pub classes: SmallVec<[ClassId; 1]>,
    /// Each with the object or the class that it has to be qualified with, if any.
    pub callables: Vec<(CallableId, Option<ClassId>)>,
}

#[derive(Default)]
pub(super) struct ImportTables {
    library_packages: Memo<Name, Vec<Name>>,
    classes: Memo<(Option<FileId>, Name), Vec<ImportLevel>>,
    everything: Memo<(Option<FileId>, Name), Vec<ImportLevel>>,
}

impl Module {
    pub(super) fn resolve_imports(&self, tree: &Tree) -> Imports {
        let mut imports = Imports { package: tree.package, ..Imports::default() };
        for import in &tree.imports {
            let (path, name) = import_parts(import);
            match (self.container(path), name) {
                (Some(container), Some(name)) => imports.named.push((import.alias.unwrap_or(name), container, name)),
                (Some(container), None) => imports.stars.push(container),
                (None, _) => imports.missing.push(import.alias.or(name)),
            }
        }
        imports
    }

    /// The package or the class that a dotted path names.
    pub(super) fn container(&self, path: &[Name]) -> Option<Container> {
        let packages = path.iter().scan(Name::EMPTY, |package, &part| {
            *package = self.subpackage(*package, part);
            Some(*package)
        });
        let packages: SmallVec<[Name; 8]> = [Name::EMPTY].into_iter().chain(packages).collect();
        packages.iter().enumerate().rev().find_map(|(length, &package)| {
            let start = Container { package, class: None };
            let found = path[length..].iter().try_fold(start, |container, &name| {
                Some(Container { package, class: Some(self.class_in(container, name)?) })
            });
            found.filter(|found| found.class.is_some() || package == Name::EMPTY || self.has_package(package))
        })
    }

    fn library_packages(&self, name: Name) -> &[Name] {
        self.import_tables.library_packages.get_or(name, || self.library().packages_declaring(self, name))
    }

    pub(super) fn class_in(&self, container: Container, name: Name) -> Option<ClassId> {
        match container.class {
            Some(outer) => self.nested_classifier(self.expanded_class(outer).unwrap_or(outer), name),
            None => self
                .is_declared_in(container.package, name)
                .then(|| self.top_level_class(container.package, name))
                .filter(|&class| self.class(class).is_some()),
        }
    }

    fn is_declared_in(&self, package: Name, name: Name) -> bool {
        self.declaring_packages.get(&name).is_some_and(|packages| packages.contains(&package))
            || self.library_packages(name).contains(&package)
    }

    /// Adds what a container declares under a name. Callables are known only once headers are resolved.
    pub(super) fn collect_from(&self, container: Container, name: Name, with_callables: bool, level: &mut ImportLevel) {
        level.classes.extend(self.class_in(container, name).filter(|class| !level.classes.contains(class)));
        let mut add = |callables: &[CallableId], object| {
            let known = level.callables.len();
            for &callable in callables {
                if !level.callables[..known].contains(&(callable, object)) {
                    level.callables.push((callable, object));
                }
            }
        };
        match container.class.and_then(|class| self.expanded_class(class)) {
            _ if !with_callables => {}
            Some(class) if self.kind_of(class) == Some(ClassKind::Object) => {
                add(self.class_members(class, name), Some(class))
            }
            Some(class) => {
                for member in self.static_members(class, name).chunks(1) {
                    add(member, (self[member[0]].kind != CallableKind::EnumEntry).then_some(class));
                }
            }
            None => {
                let own = self.top_level_callables.get(&(container.package, name)).map_or(&[][..], Vec::as_slice);
                add(own, None);
                if self.library_packages(name).contains(&container.package) {
                    add(self.library_top_level(container.package, name), None);
                }
            }
        }
    }

    /// The one class that a simple name means at the top level of a file.
    pub(crate) fn imported_class(&self, file: FileId, name: Name) -> Option<ClassId> {
        if let [only] = self.import_levels(file, name, false).first()?.classes[..] { Some(only) } else { None }
    }

    /// The levels that have anything under a name, the one with the highest priority first.
    pub(super) fn import_levels(&self, file: FileId, name: Name, with_callables: bool) -> &[ImportLevel] {
        let table = if with_callables { &self.import_tables.everything } else { &self.import_tables.classes };
        // Most names mean the same in every file.
        let imports = &self.imports[file.0 as usize];
        let declares = |package| self.is_declared_in(package, name);
        let is_special = declares(imports.package)
            || imports.named.iter().any(|import| import.0 == name || import.2 == name)
            || imports.stars.iter().any(|star| star.class.is_some() || declares(star.package));
        table.get_or((is_special.then_some(file), name), || {
            let whole = |package| Container { package, class: None };
            let is_renamed = |container: &Container| {
                let renames = |&(alias, from, original): &(Name, Container, Name)| {
                    original == name
                        && alias != name
                        && (from.package, from.class) == (container.package, container.class)
                };
                imports.named.iter().any(renames)
            };
            let mut levels = Vec::new();
            let mut add_level = |sources: &mut dyn Iterator<Item = (Container, Name)>| {
                let mut level = ImportLevel::default();
                sources.for_each(|(container, name)| self.collect_from(container, name, with_callables, &mut level));
                if !level.classes.is_empty() || !level.callables.is_empty() {
                    levels.push(level);
                }
            };
            add_level(&mut imports.named.iter().filter(|import| import.0 == name).map(|import| (import.1, import.2)));
            let mut add_packages = |containers: &mut dyn Iterator<Item = Container>| {
                add_level(
                    &mut containers.filter(|container| !is_renamed(container)).map(|container| (container, name)),
                );
            };
            let declaring = self.library_packages(name).iter().copied();
            add_packages(&mut [whole(imports.package)].into_iter());
            let is_built_in = !imports.stars.is_empty()
                && BUILT_IN_CLASSES.split_ascii_whitespace().any(|class| class == self.text(name));
            let mut stars = imports.stars.iter().copied();
            if !is_built_in {
                add_packages(&mut stars);
            }
            add_packages(
                &mut declaring.clone().filter(|&package| DEFAULT_IMPORTS.contains(&self.text(package))).map(whole),
            );
            // Nor do the constructors of `java.lang.String` join those of Kotlin's.
            let is_taken = || self.class(self.top_level_class(Name::KOTLIN, name)).is_some();
            add_packages(&mut stars);
            add_packages(&mut declaring.filter(|&package| package == Name::JAVA_LANG && !is_taken()).map(whole));
            levels
        })
    }
}

/// The path of the container, and the imported name unless it is `*`.
fn import_parts(import: &Import) -> (&[Name], Option<Name>) {
    match import.path.split_last() {
        Some((&name, path)) if !import.is_star => (path, Some(name)),
        _ => (&import.path, None),
    }
}

impl Resolver<'_> {
    /// Whether a name that resolves to nothing may well come from a library that was not given.
    pub(super) fn may_be_from_missing_library(&self, name: Name) -> bool {
        self.module.imports[self.file.id.0 as usize]
            .missing
            .iter()
            .any(|missing| missing.is_none_or(|missing| missing == name))
    }

    pub(super) fn check_imports(&mut self) {
        let m = self.module;
        for import in self.file.tree.imports.clone() {
            let (path, name) = import_parts(&import);
            let Some(container) = m.container(path) else {
                self.report_unresolved_path(path, "UNRESOLVED_IMPORT", import.span);
                continue;
            };
            let Some(name) = name else { continue };
            let mut level = ImportLevel::default();
            m.collect_from(container, name, true, &mut level);
            if level.classes.is_empty() && level.callables.is_empty() {
                self.report_unresolved_path(&import.path, "UNRESOLVED_IMPORT", import.span);
            }
        }
    }
}
