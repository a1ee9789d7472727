//! What all the files of a module share while they are resolved, and afterwards.

use std::ops::Deref;

use append_only_vec::AppendOnlyVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::Answers;
use super::imports::{ImportTables, Imports};
use super::members::MemberTables;
use super::overloads::OverloadIndexes;
use super::record::{Record, Recorder};
use crate::fir::*;

/// A [`Store`], with the indexes and remembered answers of resolution.
pub struct Module {
    store: Store,
    /// The packages of the files, and all packages above them.
    source_packages: FxHashSet<Name>,
    /// For each top-level name in source, the packages that declare it.
    pub(super) declaring_packages: FxHashMap<Name, FxHashSet<Name>>,
    pub(super) top_level_callables: FxHashMap<(Name, Name), Vec<CallableId>>,
    pub(super) imports: AppendOnlyVec<Imports>,
    pub(super) import_tables: ImportTables,
    pub(super) members: MemberTables,
    pub(super) answers: Answers,
    pub(super) overload_indexes: OverloadIndexes,
    pub(super) recorder: Option<Recorder>,
    pub(super) ancestors: Memo<ClassId, Vec<(ClassId, Type)>>,
}

impl Deref for Module {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl Module {
    pub(super) fn new<'t>(store: Store, trees: impl Iterator<Item = &'t Tree>) -> Self {
        let mut source_packages = FxHashSet::default();
        let mut declaring_packages = FxHashMap::<Name, FxHashSet<Name>>::default();
        for tree in trees {
            let package = store.text(tree.package);
            source_packages
                .extend(package.match_indices('/').map(|(end, _)| store.name(&package[..end])).chain([tree.package]));
            for header in tree[tree.top_level()].iter().filter_map(|&declaration| tree.header(declaration)) {
                declaring_packages.entry(header.name).or_default().insert(tree.package);
            }
        }
        Self {
            store,
            source_packages,
            declaring_packages,
            top_level_callables: FxHashMap::default(),
            imports: AppendOnlyVec::new(),
            import_tables: ImportTables::default(),
            members: MemberTables::default(),
            answers: Answers::default(),
            overload_indexes: OverloadIndexes::default(),
            recorder: None,
            ancestors: Memo::default(),
        }
    }

    /// Records the top-level callables and the subclasses of sealed classes, once headers are resolved.
    pub(super) fn index_declarations<'t>(&mut self, trees: impl Iterator<Item = &'t Tree>) {
        let mut subclasses = FxHashMap::<ClassId, Vec<ClassId>>::default();
        for tree in trees {
            for callable in tree[tree.top_level()].iter().filter_map(|&declaration| tree.symbol(declaration)) {
                self.top_level_callables.entry((tree.package, self.store[callable].name)).or_default().push(callable);
            }
            // The compiler finds no subclasses in a script, so any `when` over a sealed class is exhaustive there.
            for class in tree[tree.all::<ClassDeclaration>()]
                .iter()
                .filter(|class| class.kind != ClassKind::TypeAlias && tree.script().is_none())
            {
                let supertypes = self.class(class.id).map_or(&[][..], Class::supertypes);
                for superclass in supertypes.iter().filter_map(|&supertype| self.class_of(supertype)) {
                    subclasses.entry(superclass).or_default().push(class.id);
                }
            }
        }
        for (class, subclasses) in subclasses {
            if let Some(sealed) =
                self.class(class).filter(|class| class.source.is_some() && class.status.modality == Modality::Sealed)
            {
                sealed.sealed_subclasses.get_or_init(|| subclasses.into());
            }
        }
    }

    /// Empty unless resolution was given a recorder.
    pub fn record(&self) -> Record {
        self.recorder.as_ref().map(Recorder::record).unwrap_or_default()
    }

    /// The top-level and imported callables that a file can use under a name.
    pub(crate) fn visible_callables(&self, file: FileId, name: Name) -> impl Iterator<Item = CallableId> {
        self.import_levels(file, name, true).iter().flat_map(|level| &level.callables).map(|&(callable, _)| callable)
    }

    pub(super) fn has_package(&self, package: Name) -> bool {
        self.source_packages.contains(&package) || self.library().has_package(self.text(package))
    }

    /// Whether a file of the module is in this very package.
    pub(super) fn declares_package(&self, package: Name) -> bool {
        self.imports.iter().any(|imports| imports.package == package)
    }

    /// The class that an alias expands to, or the class itself.
    pub(crate) fn expanded_class(&self, class: ClassId) -> Option<ClassId> {
        let symbol = self.class(class)?;
        if symbol.kind == ClassKind::TypeAlias { self.class_of(*symbol.supertypes().first()?) } else { Some(class) }
    }

    /// The object that the name of a class denotes as a value.
    pub(super) fn object_of(&self, class: ClassId) -> Option<ClassId> {
        let class = self.expanded_class(class)?;
        let symbol = self.class(class)?;
        if symbol.kind == ClassKind::Object { Some(class) } else { symbol.companion }
    }

    /// The class that a class extends, as opposed to the interfaces that it implements.
    pub(crate) fn superclass_type(&self, class: ClassId) -> Option<Type> {
        let is_class =
            |&ty: &Type| self.class_of(ty).is_some_and(|class| self.kind_of(class) != Some(ClassKind::Interface));
        self.class(class)?.supertypes().iter().copied().find(is_class)
    }
}
