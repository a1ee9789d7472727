//! The names, types and symbols that the files of one module share. It only grows, so `&Store` is enough.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use append_only_vec::AppendOnlyVec;
use smol_str::SmolStr;

use super::memo::Interner;
use super::names::{CLASSES, NAMES};
use super::types::TYPES;
use super::*;

/// Makes symbols for a library's declarations. The store remembers every answer, so each is asked for about once.
///
/// An implementation may intern and add what it likes. While it loads a class it may load the classes around it
/// (for their type parameters), but no other: nothing else guards against cycles.
pub trait SymbolProvider: Send + Sync {
    fn class(&self, store: &Store, class: ClassId) -> Option<Class>;

    /// The callables of that name declared in a class, static ones too, in order. [`Name::INIT`] asks for constructors.
    fn members(&self, store: &Store, class: ClassId, name: Name) -> Vec<CallableId>;

    /// The names for which [`Self::members`] has an answer.
    fn member_names(&self, store: &Store, class: ClassId) -> Vec<Name>;

    /// The top-level functions and properties of that name, in order.
    fn top_level(&self, store: &Store, package: Name, name: Name) -> Vec<CallableId>;

    /// Makes the symbol for what was given to [`Store::defer_extension`].
    fn decode(&self, _: &Store, _package: Name, _encoded: &[u8]) -> Callable {
        Callable::default()
    }

    /// The packages that have a top-level class, type alias or callable of that name.
    fn packages_declaring(&self, store: &Store, name: Name) -> Vec<Name>;

    /// Those top-level names that are wanted, for suggestions.
    fn top_level_names_where(&self, _is_wanted: &dyn Fn(&str) -> bool) -> Vec<&str> {
        Vec::new()
    }

    /// Whether this package, or one below it, exists.
    fn has_package(&self, package: &str) -> bool;

    /// Whether this package belongs to a module of the JDK that is not loaded.
    fn is_in_missing_jdk_module(&self, package: &str) -> bool;
}

/// For the stages that need no library.
pub struct NoLibrary;

impl SymbolProvider for NoLibrary {
    fn class(&self, _: &Store, _: ClassId) -> Option<Class> {
        None
    }

    fn members(&self, _: &Store, _: ClassId, _: Name) -> Vec<CallableId> {
        Vec::new()
    }

    fn member_names(&self, _: &Store, _: ClassId) -> Vec<Name> {
        Vec::new()
    }

    fn top_level(&self, _: &Store, _: Name, _: Name) -> Vec<CallableId> {
        Vec::new()
    }

    fn packages_declaring(&self, _: &Store, _: Name) -> Vec<Name> {
        Vec::new()
    }

    fn has_package(&self, _: &str) -> bool {
        false
    }

    fn is_in_missing_jdk_module(&self, _: &str) -> bool {
        false
    }
}

struct ClassSlot {
    name: ClassName,
    function_shape: Option<(FunctionFamily, u8)>,
    class: OnceLock<Option<Box<Class>>>,
}

/// An extension function of the library. Most are overloads for classes that a program never uses.
struct Deferred {
    receiver: ClassId,
    package: Name,
    encoded: &'static [u8],
    symbol: OnceLock<Box<Callable>>,
}

/// Marks the id of a [`Deferred`].
const DEFERRED: u32 = 1 << 31;

pub struct Store {
    library: Arc<dyn SymbolProvider>,
    names: Interner<SmolStr>,
    classes: Interner<ClassSlot>,
    pub(super) types: Interner<TypeData>,
    pub(super) attributes: Interner<Attributes>,
    captured: AppendOnlyVec<Captured>,
    callables: AppendOnlyVec<Callable>,
    deferred: AppendOnlyVec<Deferred>,
    type_parameters: AppendOnlyVec<TypeParameter>,
    classes_by_path: Memo<Name, ClassId>,
    function_classes: Memo<(u8, usize), ClassId>,
    library_members: Memo<(ClassId, Name), Vec<CallableId>>,
    library_top_level: Memo<(Name, Name), Vec<CallableId>>,
}

impl Store {
    pub fn new(library: Arc<dyn SymbolProvider>) -> Self {
        let store = Self {
            library,
            names: Interner::default(),
            classes: Interner::default(),
            types: Interner::default(),
            attributes: Interner::default(),
            captured: AppendOnlyVec::new(),
            callables: AppendOnlyVec::new(),
            deferred: AppendOnlyVec::new(),
            type_parameters: AppendOnlyVec::new(),
            classes_by_path: Memo::default(),
            function_classes: Memo::default(),
            library_members: Memo::default(),
            library_top_level: Memo::default(),
        };
        store.intern_attributes(Attributes::default());
        for text in NAMES {
            store.name(text);
        }
        for &(package, name) in CLASSES {
            store.top_level_class(package, store.name(name));
        }
        for &(kind, nullable) in TYPES {
            store.intern_type(kind, &[], nullable, AttributesId::NONE);
        }
        store
    }

    pub fn library(&self) -> &dyn SymbolProvider {
        &*self.library
    }

    pub fn name(&self, text: &str) -> Name {
        Name(self.names.intern(text, |other| other == text, || text.into()).0)
    }

    pub fn text(&self, name: Name) -> &str {
        self.names.get(name.0)
    }

    /// The package `part` inside `package`.
    pub fn subpackage(&self, package: Name, part: Name) -> Name {
        if package == Name::EMPTY { part } else { self.name(&format!("{}/{}", self.text(package), self.text(part))) }
    }

    pub fn top_level_class(&self, package: Name, name: Name) -> ClassId {
        self.class_id(ClassName { package, outer: None, name, is_local: false })
    }

    pub fn nested_class(&self, outer: ClassId, name: Name) -> ClassId {
        self.class_id(ClassName { outer: Some(outer), name, ..self.class_name(outer) })
    }

    /// A new id for a class declared in a body, distinct from any other of that name.
    pub fn local_class(&self, package: Name, name: Name) -> ClassId {
        let name = ClassName { package, outer: None, name, is_local: true };
        ClassId(self.classes.push_unique(ClassSlot { name, function_shape: None, class: OnceLock::new() }))
    }

    /// The class written as in a dump: `kotlin/collections/Map.Entry`.
    pub fn class_named(&self, path: &str) -> ClassId {
        *self.classes_by_path.get_or(self.name(path), || {
            let (package, classes) = path.rsplit_once('/').unwrap_or(("", path));
            let mut names = classes.split('.').map(|name| self.name(name));
            let outermost = self.top_level_class(self.name(package), names.next().unwrap_or_default());
            names.fold(outermost, |outer, name| self.nested_class(outer, name))
        })
    }

    fn class_id(&self, name: ClassName) -> ClassId {
        ClassId(
            self.classes
                .intern(
                    name,
                    |slot| slot.name == name,
                    || {
                        let function_shape =
                            FunctionFamily::parse(name.package, self.text(name.name)).filter(|_| name.outer.is_none());
                        ClassSlot { name, function_shape, class: OnceLock::new() }
                    },
                )
                .0,
        )
    }

    pub fn class_name(&self, class: ClassId) -> ClassName {
        self.classes.get(class.0).name
    }

    pub fn function_class(&self, family: FunctionFamily, parameters: usize) -> ClassId {
        *self.function_classes.get_or((family as u8, parameters), || {
            let (package, prefix) = family.package_and_prefix();
            self.top_level_class(package, self.name(&format!("{prefix}{parameters}")))
        })
    }

    /// The family and the number of parameters of `Function2` and its kin.
    pub fn function_class_shape(&self, class: ClassId) -> Option<(FunctionFamily, u8)> {
        self.classes.get(class.0).function_shape
    }

    /// The class of that name, loaded from the library unless source has declared it.
    pub fn class(&self, class: ClassId) -> Option<&Class> {
        let slot = self.classes.get(class.0);
        if slot.name.is_local {
            return slot.class.get()?.as_deref();
        }
        slot.class.get_or_init(|| self.library.class(self, class).map(Box::new)).as_deref()
    }

    /// Returns false if the name was taken.
    pub fn declare_class(&self, id: ClassId, class: Class) -> bool {
        self.classes.get(id.0).class.set(Some(Box::new(class))).is_ok()
    }

    pub fn library_members(&self, class: ClassId, name: Name) -> &[CallableId] {
        self.library_members.get_or((class, name), || self.library.members(self, class, name))
    }

    pub fn library_top_level(&self, package: Name, name: Name) -> &[CallableId] {
        self.library_top_level.get_or((package, name), || self.library.top_level(self, package, name))
    }

    pub fn add_callable(&self, callable: Callable) -> CallableId {
        CallableId(self.callables.push(callable) as u32)
    }

    /// Adds an extension function that is decoded only when its symbol is first looked at.
    pub fn defer_extension(&self, receiver: ClassId, package: Name, encoded: &'static [u8]) -> CallableId {
        CallableId(
            self.deferred.push(Deferred { receiver, package, encoded, symbol: OnceLock::new() }) as u32 | DEFERRED,
        )
    }

    /// The class that a deferred function extends, which is known without its symbol.
    pub fn deferred_receiver(&self, CallableId(id): CallableId) -> Option<ClassId> {
        (id >= DEFERRED).then(|| self.deferred[(id - DEFERRED) as usize].receiver)
    }

    #[inline(never)]
    fn deferred_symbol(&self, id: u32) -> &Callable {
        let Deferred { package, encoded, symbol, .. } = &self.deferred[(id - DEFERRED) as usize];
        symbol.get_or_init(|| Box::new(self.library.decode(self, *package, encoded)))
    }

    pub fn add_type_parameter(&self, parameter: TypeParameter) -> TypeParameterId {
        TypeParameterId(self.type_parameters.push(parameter) as u32)
    }

    pub fn add_captured(&self, captured: Captured) -> CapturedId {
        CapturedId(self.captured.push(captured) as u32)
    }
}

macro_rules! index_by {
    ($($id:ty => $output:ty, |$store:ident, $index:ident| $lookup:expr;)*) => {$(
        impl Index<$id> for Store {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                let ($store, $index) = (self, id.0);
                $lookup
            }
        }
    )*};
}

index_by! {
    Type => TypeData, |store, index| store.types.get(index);
    AttributesId => Attributes, |store, index| store.attributes.get(index);
    CapturedId => Captured, |store, index| &store.captured[index as usize];
    CallableId => Callable, |store, index| {
        if index < DEFERRED { &store.callables[index as usize] } else { store.deferred_symbol(index) }
    };
    TypeParameterId => TypeParameter, |store, index| &store.type_parameters[index as usize];
}
