//! Finds the code for a call: the user's own, a Rust primitive, or a piece of our Kotlin.

pub mod layout;
mod library;
mod matching;
mod pieces;

use std::cmp::Reverse;
use std::rc::Rc;

use append_only_vec::AppendOnlyVec;
use rustc_hash::FxHashMap;

use super::code::{Link, Member, Role, Target};
use super::machine::{Machine, Stop};
use super::natives;
use crate::fir::*;
use crate::resolve::Module;
use layout::Layout;

/// What primitives need of the library all the time.
pub struct Known {
    pub to_string: Member,
    pub equals: Member,
    pub hash_code: Member,
    pub array_list: ClassId,
    /// The class of every primitive iterator.
    pub cursor: ClassId,
    pub map_entry: ClassId,
    pub big_integer: ClassId,
    pub char_array: ClassId,
    /// Nested in a class, the name of the class of its arrays.
    pub array_of: Name,
    package: Name,
}

pub struct Linker<'p> {
    pub known: Known,
    arena: &'p AppendOnlyVec<Tree>,
    trees: FxHashMap<FileId, &'p Tree>,
    /// The object that each resolved piece is in.
    pieces: FxHashMap<pieces::Key<'static>, ClassId>,
    /// For each class of ours that stands in for one of the library, that class.
    replaced: FxHashMap<ClassId, ClassId>,
    layouts: FxHashMap<ClassId, Rc<Layout>>,
    targets: FxHashMap<Link, Target>,
}

impl<'p> Linker<'p> {
    pub fn new(module: &Module, arena: &'p AppendOnlyVec<Tree>) -> Self {
        let of_any = |name| Member { callable: module.class_members(ClassId::ANY, name)[0], role: Role::Use };
        let known = Known {
            to_string: of_any(Name::TO_STRING),
            equals: of_any(Name::EQUALS),
            hash_code: of_any(Name::HASH_CODE),
            array_list: module.class_named("java/util/ArrayList"),
            cursor: module.class_named("kotlin/collections/MutableListIterator"),
            map_entry: module.class_named("kotlin/collections/MutableMap.MutableEntry"),
            big_integer: module.class_named("java/math/BigInteger"),
            char_array: module.class_named("kotlin/CharArray"),
            array_of: module.name("[]"),
            package: module.name(pieces::PACKAGE),
        };
        let (trees, pieces, replaced, layouts, targets) = Default::default();
        Self { known, arena, trees, pieces, replaced, layouts, targets }
    }

    pub fn tree(&self, file: FileId) -> &'p Tree {
        self.trees[&file]
    }

    /// The class that instances of this one have: the library's, if this stands in for it.
    pub fn canonical(&self, class: ClassId) -> ClassId {
        self.replaced.get(&class).copied().unwrap_or(class)
    }
}

impl Machine<'_> {
    pub fn link(&mut self, link: Link) -> Result<Target, Stop> {
        if let Some(&target) = self.linker.targets.get(&link) {
            return Ok(target);
        }
        let target = match link {
            Link::Fixed => None,
            Link::Static(member) if self.source_of(member.callable).is_some() => Some(self.compile_member(member)?),
            Link::Static(member) => self.bind_static(member)?,
            Link::Virtual(_) => None,
            Link::In(class, member) => self.dispatch(class, member)?,
            Link::Defaults(function) => Some(self.compile_defaults(function)),
        };
        let target = target.ok_or_else(|| match link {
            Link::In(class, member) if self.module[member.callable].owner != Some(class) => {
                self.unsupported(format_args!("`{}` on a {}", self.signature(member.callable), self.simple_name(class)))
            }
            Link::Static(member) | Link::In(_, member) => {
                self.unsupported(format_args!("`{}`", self.signature(member.callable)))
            }
            _ => self.unsupported("this call"),
        })?;
        self.linker.targets.insert(link, target);
        Ok(target)
    }

    pub fn source_of(&self, callable: CallableId) -> Option<Declared> {
        if let Provenance::Source(declared) = self.module[callable].provenance { Some(declared) } else { None }
    }

    /// Whether this is one of the objects that pieces are wrapped in. Their members take no `this`.
    pub fn is_wrapper(&self, class: ClassId) -> bool {
        let name = self.module.class_name(class);
        name.package == self.linker.known.package && name.outer.is_none() && !name.is_local
    }

    /// The declaration of a class: the user's, or ours for a class of the library.
    pub fn declaration_of(&mut self, class: ClassId) -> Result<Option<(FileId, ClassDeclarationId)>, Stop> {
        let declared = self.stand_in(class)?.unwrap_or(class);
        Ok(match self.module.class(declared).and_then(|class| class.source) {
            Some(Declared { file, declaration: Declaration::Class(class) }) => Some((file, class)),
            _ => None,
        })
    }

    /// The class and its supertypes, each before those that it extends, and classes before interfaces.
    fn linearization(&self, class: ClassId) -> Vec<ClassId> {
        let m = self.module;
        let mut all: Vec<ClassId> = m.ancestors(class).iter().map(|ancestor| ancestor.0).collect();
        let is_late =
            |other| other != class && (other == ClassId::ANY || m.kind_of(other) == Some(ClassKind::Interface));
        all.sort_by_key(|&other| (is_late(other), Reverse(m.ancestors(other).len())));
        all
    }

    /// What an instance of `class` runs for a member.
    fn dispatch(&mut self, class: ClassId, member: Member) -> Result<Option<Target>, Stop> {
        let m = self.module;
        let symbol = &m[member.callable];
        let is_closure = m.kind_of(class) == Some(ClassKind::Interface);
        let is_reference = m.class_name(class).package == Name::KOTLIN_REFLECT && class != ClassId::KCLASS;
        match m.text(symbol.name) {
            "invoke" if is_reference || m.function_class_shape(class).is_some() => {
                return Ok(Some(Target::Closure(Role::Use)));
            }
            "get" if is_reference => return Ok(Some(Target::Closure(Role::Use))),
            "set" if is_reference => return Ok(Some(Target::Closure(Role::Set))),
            _ => {}
        }
        let is_abstract = symbol.status().modality == Modality::Abstract;
        if is_closure && is_abstract && m.sam_function_type(m.own_type(class)).is_some() {
            return Ok(Some(Target::Closure(Role::Use)));
        }
        let overrides = |a: CallableId, b: CallableId| m.any_overridden(a, &|base| m.original(base) == m.original(b));
        for ancestor in self.linearization(class) {
            if m.class(ancestor).is_none_or(|ancestor| ancestor.source.is_none()) {
                match self.bind_member(ancestor, member)? {
                    Some(target) => return Ok(Some(target)),
                    None => continue,
                }
            }
            // A class may meet an interface with a member that it inherits from elsewhere.
            let heirs = m.class_members(class, symbol.name).iter().copied();
            let heirs: Vec<_> = heirs.filter(|&heir| overrides(heir, member.callable)).collect();
            for &own in m.class_members(ancestor, symbol.name) {
                let is_match = heirs.iter().any(|&heir| overrides(heir, own)) || self.implements_by_name(own, member);
                if m[own].owner != Some(ancestor) || m[own].status().modality == Modality::Abstract || !is_match {
                    continue;
                }
                let own_member = Member { callable: own, ..member };
                match m[own].provenance {
                    Provenance::Source(_) => return self.link(Link::Static(own_member)).map(Some),
                    Provenance::Delegated(base) => {
                        return self.compile_forwarder(ancestor, Member { callable: base, ..member });
                    }
                    _ => {}
                }
            }
            if let Some(native) = self.generated_member(ancestor, member) {
                return Ok(Some(native));
            }
        }
        Ok(None)
    }

    /// Our Kotlin calls an array as a list and a sequence as an iterable, so unrelated members meet by name.
    fn implements_by_name(&self, own: CallableId, member: Member) -> bool {
        let (m, wanted) = (self.module, &self.module[member.callable]);
        let is_related = m[own].owner.zip(wanted.owner).is_some_and(|(class, owner)| m.inherits(class, owner));
        !is_related
            && self.source_of(member.callable).is_none_or(|source| !self.is_users(source.file))
            && !m.overridden(own).is_empty()
            && m[own].is_variable() == wanted.is_variable()
            && m[own].parameters.len() == wanted.parameters.len()
    }

    /// The `toString`, `equals` or `hashCode` of a data class or a value class.
    fn generated_member(&self, class: ClassId, member: Member) -> Option<Target> {
        let (m, symbol) = (self.module, &self.module[member.callable]);
        let is_generated = m.class(class)?.status.is(Modifiers::DATA | Modifiers::VALUE | Modifiers::INLINE);
        let native = natives::data_member(m.text(symbol.name), symbol.parameters.len()).filter(|_| is_generated)?;
        Some(Target::Native(native))
    }

    /// `List<T>.get(Int)`, for messages and traces.
    pub fn signature(&self, callable: CallableId) -> String {
        let (m, symbol) = (self.module, &self.module[callable]);
        let holder = match (symbol.receiver, symbol.owner) {
            (Some(receiver), _) => format!("{}.", m.readable(receiver)),
            (None, Some(owner)) => format!("{}.", self.simple_name(owner)),
            (None, None) => String::new(),
        };
        let parameter =
            |it: &Parameter| it.vararg.map_or_else(|| m.readable(it.ty), |ty| format!("vararg {}", m.readable(ty)));
        let parameters = symbol.parameters.iter().map(parameter).collect::<Vec<_>>().join(", ");
        match symbol.kind {
            CallableKind::Constructor => format!("{}({parameters})", holder.trim_end_matches('.')),
            CallableKind::Function => format!("{holder}{}({parameters})", m.text(symbol.name)),
            _ => format!("{holder}{}", m.text(symbol.name)),
        }
    }
}
