//! Which members a class or a type has, its own and inherited ones.

mod enhancement;
mod java;
mod mapped;
mod overrides;
mod sam;
mod substitute;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Module;
use crate::fir::*;

pub(crate) type Callables = SmallVec<[CallableId; 4]>;

/// The answers about members that a module remembers.
#[derive(Default)]
pub(super) struct MemberTables {
    of_class: Memo<(ClassId, Name), Callables>,
    of_type: Memo<(Type, Name), Callables>,
    inherited: Memo<(ClassId, Name), Callables>,
    statics: Memo<(ClassId, Name), Callables>,
    constructors: Memo<ClassId, Callables>,
    synthetic_properties: Memo<(Type, Name), Callables>,
    names: Memo<ClassId, Vec<Name>>,
    declared_names: Memo<ClassId, Vec<Name>>,
    overridden: Memo<CallableId, Callables>,
    single_abstract_method: Memo<ClassId, Option<CallableId>>,
}

impl Module {
    /// The callables of that name written in the class itself.
    pub(crate) fn declared_members(&self, class: ClassId, name: Name) -> &[CallableId] {
        match self.class(class) {
            Some(symbol) if symbol.source.is_some() => {
                symbol.members.get().and_then(|members| members.get(&name)).map_or(&[], Vec::as_slice)
            }
            Some(_) => self.library_members(class, name),
            None => &[],
        }
    }

    /// The names of all members, inherited ones too.
    pub(crate) fn member_names(&self, class: ClassId) -> &[Name] {
        self.members.names.get_or(class, || self.names_declared_in(self.ancestors(class).iter().map(|it| it.0)))
    }

    /// The names that some classes declare, in alphabetical order. Constructors and enum entries are left out.
    pub(crate) fn names_declared_in(&self, classes: impl Iterator<Item = ClassId>) -> Vec<Name> {
        let declared = |class| {
            let symbol = self.class(class);
            let mut names = match symbol.and_then(|symbol| symbol.members.get()) {
                Some(members) => members.keys().copied().collect(),
                None => self.library().member_names(self, class),
            };
            let entries: FxHashSet<_> = symbol.iter().flat_map(|symbol| &symbol.enum_entries).collect();
            names.retain(|name| *name != Name::INIT && !entries.contains(name));
            names
        };
        let mut names: Vec<Name> =
            classes.flat_map(|class| self.members.declared_names.get_or(class, || declared(class))).copied().collect();
        names.sort_unstable_by_key(|&name| self.text(name));
        names.dedup();
        names
    }

    /// The instance members of a class, in terms of its own type parameters.
    pub(crate) fn class_members(&self, class: ClassId, name: Name) -> &[CallableId] {
        self.members.of_class.get_or((class, name), || {
            let Some(symbol) = self.class(class) else { return Callables::new() };
            let inherited = self.inherited_members(class, name);
            let declared = self.declared_members(class, name).iter().copied();
            let mut own: Callables = declared.filter(|&member| !self[member].is(Modifiers::STATIC)).collect();
            if symbol.is_java {
                own = self.java_members(class, name, &own, inherited);
            } else if symbol.source.is_none() {
                self.add_jdk_members(class, name, inherited, &mut own);
            }
            if let Some(inner) = self.nested_classifier(class, name).filter(|&nested| self.is_inner(nested)) {
                own.extend(self.constructors(inner).iter().map(|&constructor| {
                    self.constructor_as_found(constructor, inner, !symbol.type_parameters.is_empty())
                }));
            }
            let rest: Callables =
                inherited.iter().copied().filter(|&base| !own.iter().any(|&member| self.hides(member, base))).collect();
            own.extend(
                self.merge_overloads(&rest, Some(class))
                    .into_iter()
                    .map(|member| self.generated_override(class, member).unwrap_or(member)),
            );
            own
        })
    }

    /// What the direct supertypes offer under a name, before anything is overridden or merged.
    pub(crate) fn inherited_members(&self, class: ClassId, name: Name) -> &[CallableId] {
        self.members.inherited.get_or((class, name), || {
            let mut inherited = Callables::new();
            for &supertype in self.class(class).map_or(&[][..], Class::supertypes) {
                let Some(superclass) = self.class_of(supertype) else { continue };
                for &member in self.class_members(superclass, name) {
                    let is_private = self[member].status().is_private();
                    let seen = if is_private { member } else { self.seen_from(member, supertype, class, None) };
                    if !inherited.contains(&seen) {
                        inherited.push(seen);
                    }
                }
            }
            inherited
        })
    }

    /// The members of a value of this type, with its type arguments put in.
    pub(crate) fn type_members(&self, ty: Type, name: Name) -> Callables {
        match self[ty].kind {
            TypeKind::Class(class) => {
                let members = self.class_members(class, name);
                if members.is_empty() || self[ty].arguments.is_empty() {
                    return Callables::from_slice(members);
                }
                let ty = self.marked_nullable(ty, false);
                let substitute = || {
                    let captured = self.captured_for_members(ty, class);
                    members.iter().map(|&member| self.seen_from(member, captured, class, Some(captured))).collect()
                };
                self.members.of_type.get_or((ty, name), substitute).clone()
            }
            TypeKind::Flexible { lower, .. } => self.type_members(lower, name),
            _ => {
                let all: Callables =
                    self.class_bounds(ty).into_iter().flat_map(|bound| self.type_members(bound, name)).collect();
                self.merge_overloads(&all, None)
            }
        }
    }

    /// Enum entries and Java's statics. Java classes inherit theirs.
    pub(crate) fn static_members(&self, class: ClassId, name: Name) -> &[CallableId] {
        let Some(symbol) = self.class(class).filter(|symbol| symbol.is_java || symbol.kind == ClassKind::Enum) else {
            return &[];
        };
        self.members.statics.get_or((class, name), || {
            let declared = self.declared_members(class, name).iter().copied();
            let mut all: Callables = declared.filter(|&member| self[member].is(Modifiers::STATIC)).collect();
            for superclass in symbol.supertypes().iter().filter_map(|&supertype| self.class_of(supertype)) {
                let is_interface = self.kind_of(superclass) == Some(ClassKind::Interface);
                for &member in self.static_members(superclass, name) {
                    let is_inherited = symbol.is_java && (self[member].is_variable() || !is_interface);
                    if is_inherited && !all.iter().any(|&own| self.has_same_signature(own, member)) {
                        all.push(member);
                    }
                }
            }
            all
        })
    }

    /// What `Name(..)` can call: constructors, also through a type alias, or the conversion of a lambda.
    pub(crate) fn constructors(&self, class: ClassId) -> &[CallableId] {
        self.members.constructors.get_or(class, || match self.kind_of(class) {
            Some(ClassKind::TypeAlias) => self.alias_constructors(class),
            Some(ClassKind::Interface) => self.sam_constructor(class).into_iter().collect(),
            _ => {
                let mut all = Callables::from_slice(self.declared_members(class, Name::INIT));
                self.add_jdk_constructors(class, &mut all);
                all
            }
        })
    }

    /// The class `name` directly inside `outer`.
    pub(crate) fn nested_classifier(&self, outer: ClassId, name: Name) -> Option<ClassId> {
        self.class(outer)?
            .nested
            .contains(&name)
            .then(|| self.nested_class(outer, name))
            .filter(|&nested| self.class(nested).is_some())
    }

    pub(crate) fn is_inner(&self, class: ClassId) -> bool {
        self.class(class).is_some_and(|class| class.status.is(Modifiers::INNER))
    }

    /// The declaration behind a member that was copied for a subclass or for type arguments.
    pub(crate) fn original(&self, callable: CallableId) -> CallableId {
        match &self[callable].provenance {
            Provenance::Substitution(base) | Provenance::AliasConstructor(base) => self.original(*base),
            Provenance::Intersection(bases) => self.original(bases[0]),
            _ => callable,
        }
    }

    pub(crate) fn is_from_java(&self, callable: CallableId) -> bool {
        matches!(self[self.original(callable)].provenance, Provenance::Java | Provenance::Enhanced(_))
    }

    /// Whether a receiver or a parameter has a type that did not resolve, and so accepts anything.
    pub(crate) fn has_unknown_inputs(&self, callable: CallableId) -> bool {
        let symbol = &self[callable];
        symbol
            .parameters
            .iter()
            .map(|parameter| parameter.ty)
            .chain(symbol.receiver)
            .any(|ty| self.contains(ty, Contents::ERROR))
    }

    pub(crate) fn has_annotation(&self, callable: CallableId, annotation: ClassId) -> bool {
        self[callable].markers.annotations.contains(&annotation)
    }
}
