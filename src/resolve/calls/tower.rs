//! The tower: the places where a name can be declared, from the nearest to the farthest.
//!
//! The search ends at the first level that has an applicable candidate.

use smallvec::SmallVec;

use super::{Candidate, Flaw, Site, Use, Value, Verdict};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::imports::{Container, ImportLevel};
use crate::resolve::infer::{OpenCall, Snapshot};
use crate::resolve::members::Callables;
use crate::resolve::overloads::{Input, MIN_INDEXED, Overloads};
use crate::resolve::scopes::{Local, ScopeKind};

/// How far up the tower a level is: its kind and distance, then the same for a level searched from that one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Debug)]
pub(in crate::resolve) struct Rank(u8, u32, u8, u32);

impl Rank {
    /// For extensions with `@HidesMembers`, and for the statics of a qualifier.
    const FIRST: Self = Self(0, 0, 0, 0);
    pub const MEMBER: Self = Self(1, 0, 0, 0);

    pub fn local(distance: u32) -> Self {
        Self(2, distance, 0, 0)
    }

    pub fn outer(distance: u32) -> Self {
        Self(3, distance, 0, 0)
    }

    fn then(self, inner: Self) -> Self {
        Self(self.0, self.1, inner.0, inner.1)
    }
}

/// A candidate that has been tried.
#[derive(Clone)]
pub(in crate::resolve) struct Tried {
    pub candidate: Candidate,
    pub flaw: Option<Flaw>,
    /// For each argument, its parameter and whether it was converted to an interface.
    pub parameters: SmallVec<[(u32, bool); 4]>,
}

#[derive(Default)]
pub(in crate::resolve) struct Search {
    pub verdict: Verdict,
    pub(super) rank: Rank,
    /// The candidates with the best verdict at the nearest level that has one.
    pub found: SmallVec<[Tried; 2]>,
    /// The last candidate tried stays in the system, since it is most often the only one.
    pub(super) applied: Option<(Snapshot, OpenCall)>,
    pub(super) object: Option<ClassId>,
    /// A call passed a variable or an object of its name, which may have an `invoke`.
    pub(super) saw_variable: bool,
    /// A candidate was not public, so the outcome may be another elsewhere.
    pub(super) saw_restricted: bool,
    /// Set to pass over those that plainly cannot apply, which only a failed search has to name.
    pub(super) may_skip: bool,
    pub(super) has_skipped: bool,
    /// Set to gather every applicable candidate instead of stopping at the first level.
    pub(super) everything: Option<Vec<(Rank, Result<Candidate, ClassId>)>>,
}

impl Search {
    fn is_done(&self) -> bool {
        (self.verdict == Verdict::Applicable || self.object.is_some()) && self.everything.is_none()
    }
}

/// What one scope declares under the name.
struct Level<'m> {
    rank: Rank,
    /// The implicit receiver whose members these are.
    receiver: Option<Value>,
    /// The Java class whose statics these are.
    qualifier: Option<Value>,
    callables: Callables,
    imported: &'m [(CallableId, Option<ClassId>)],
    classes: SmallVec<[ClassId; 1]>,
    has_local_variable: bool,
    is_in_generic_class: bool,
}

impl<'m> Level<'m> {
    fn new(rank: Rank) -> Self {
        Self {
            rank,
            receiver: None,
            qualifier: None,
            callables: Callables::new(),
            imported: &[],
            classes: SmallVec::new(),
            has_local_variable: false,
            is_in_generic_class: false,
        }
    }

    fn is_empty(&self) -> bool {
        self.callables.is_empty() && self.imported.is_empty() && self.classes.is_empty() && !self.has_local_variable
    }

    fn imported(rank: Rank, level: &'m ImportLevel) -> Self {
        Self { imported: &level.callables, classes: level.classes.clone(), ..Self::new(rank) }
    }
}

impl<'m> Resolver<'m> {
    pub(super) fn climb_tower(&mut self, site: &Site, search: &mut Search) {
        let Some(receiver) = site.receiver else { return self.climb_without_receiver(site, search) };
        match (self[receiver].kind, site.usage) {
            (ExprKind::Qualifier { package, class, object, .. }, usage) => {
                let mut statics = ImportLevel::default();
                self.module.collect_from(Container { package, class }, site.name, true, &mut statics);
                statics
                    .callables
                    .retain(|&(callable, _)| class.is_none() || self.module[callable].is(Modifiers::STATIC));
                statics.callables.iter_mut().for_each(|(_, qualifier)| *qualifier = None);
                let is_in_generic_class = class.is_some_and(|class| !self.module.type_parameters_of(class).is_empty());
                self.offer_level(
                    site,
                    search,
                    &Level { is_in_generic_class, ..Level::imported(Rank::FIRST, &statics) },
                    None,
                );
                if let Use::Reference { unbound: Some(ty), .. } = usage {
                    self.climb_with_receiver(site, search, Value::Unbound(ty));
                }
                if object.is_some() {
                    self.climb_with_receiver(site, search, Value::Expr(receiver));
                }
            }
            (_, Use::Reference { unbound: Some(ty), .. }) => self.climb_with_receiver(site, search, Value::Unbound(ty)),
            (ExprKind::Super { .. }, _) => self.offer_members(site, search, Rank::MEMBER, Value::Expr(receiver), None),
            _ => self.climb_with_receiver(site, search, Value::Expr(receiver)),
        }
    }

    fn climb_with_receiver(&mut self, site: &Site, search: &mut Search, receiver: Value) {
        if search.is_done() {
            return;
        }
        self.offer_hiding_extensions(site, search, &[receiver]);
        self.offer_members(site, search, Rank::MEMBER, receiver, None);
        if !search.is_done() {
            for level in &self.levels(site.name, false) {
                self.offer_level(site, search, level, Some((receiver, level.rank)));
            }
        }
    }

    fn climb_without_receiver(&mut self, site: &Site, search: &mut Search) {
        let levels = self.levels(site.name, true);
        let receivers: SmallVec<[Value; 4]> = levels.iter().filter_map(|level| level.receiver).collect();
        self.offer_hiding_extensions(site, search, &receivers);
        let filled: SmallVec<[&Level; 4]> = levels.iter().filter(|level| !level.is_empty()).collect();
        for level in &levels {
            if search.is_done() {
                return;
            }
            let Some(receiver) = level.receiver else {
                self.offer_level(site, search, level, None);
                continue;
            };
            self.offer_members(site, search, level.rank.then(Rank::MEMBER), receiver, Some(&level.callables));
            for inner in &filled {
                self.offer_level(site, search, inner, Some((receiver, level.rank.then(inner.rank))));
            }
        }
    }

    /// The scopes that have something under the name, nearest first. Receivers count even if they have not.
    fn levels(&self, name: Name, with_all_receivers: bool) -> SmallVec<[Level<'m>; 4]> {
        let m = self.module;
        let here = self.file.scopes.depth(self.scope);
        let mut levels = SmallVec::<[Level; 4]>::new();
        for (local, depth) in self.locals(name) {
            let rank = Rank::local(here - depth);
            let index = levels
                .iter()
                .position(|level| level.rank == rank)
                .unwrap_or_else(|| (levels.push(Level::new(rank)), levels.len() - 1).1);
            match local {
                Local::Function(function) => levels[index].callables.push(function),
                Local::Class(class) => levels[index].classes.push(class),
                Local::Variable(_) | Local::BackingField(_) => levels[index].has_local_variable = true,
            }
        }
        for (kind, depth) in self.scopes_around() {
            let mut level = Level::new(Rank::outer(here - depth));
            match kind {
                ScopeKind::Receiver(receiver) => {
                    let ty = self.narrowed_receiver_type(receiver);
                    (level.receiver, level.callables) = (
                        Some(Value::Implicit(receiver.receiver, ty)),
                        m.type_members(if m.is_nothing_like(ty) { receiver.ty } else { ty }, name),
                    );
                }
                ScopeKind::Statics { class, is_generic } => {
                    level.is_in_generic_class = is_generic;
                    level.qualifier = m.class(class).is_some_and(|class| class.is_java).then_some(Value::Object(class));
                    level.callables.extend_from_slice(m.static_members(class, name));
                    level.classes.extend(m.nested_classifier(class, name));
                }
                _ => continue,
            }
            if !level.is_empty() || with_all_receivers && level.receiver.is_some() {
                levels.push(level);
            }
        }
        let imported = m.import_levels(self.file.id, name, true).iter().zip(here + 1..);
        levels.extend(imported.map(|(level, distance)| Level::imported(Rank::outer(distance), level)));
        levels
    }

    pub(super) fn offer_members(
        &mut self,
        site: &Site,
        search: &mut Search,
        rank: Rank,
        receiver: Value,
        known: Option<&Callables>,
    ) {
        if search.is_done() {
            return;
        }
        let m = self.module;
        let ty = if let Value::Expr(expr) = receiver { self.type_as_receiver(expr) } else { self.value_type(receiver) };
        let ty = self.as_first_seen(ty);
        let mut members = known.cloned().unwrap_or_else(|| m.type_members(ty, site.name));
        if members.len() >= MIN_INDEXED && known.is_none_or(|known| *known == m.type_members(ty, site.name)) {
            let kept = self.shortlist(site, search, Overloads::Members(ty, site.name), members.iter().copied(), None);
            members = kept.map(|kept| kept.iter().map(|&position| members[position]).collect()).unwrap_or(members);
        }
        let member = |callable| Candidate { dispatch: Some(receiver), ..Candidate::plain(callable) };
        for &callable in members.iter().filter(|&&callable| m[callable].receiver.is_none()) {
            self.offer(site, search, rank, member(callable));
        }
        // An override in the class that a smart cast leads to may be less visible from here than what it overrides.
        if let Value::Expr(expr) = receiver
            && search.verdict == Verdict::Invisible
            && self.without_smart_cast(expr) != expr
        {
            for &callable in m
                .type_members(self.ty(self.without_smart_cast(expr)), site.name)
                .iter()
                .filter(|&&callable| m[callable].receiver.is_none())
            {
                self.offer(site, search, rank, member(callable));
            }
        }
        if site.usage == Use::Variable && !search.is_done() && m.has_java_ancestor(ty) {
            for &property in m.synthetic_properties(ty, site.name) {
                self.offer(site, search, rank, member(property));
            }
        }
    }

    /// The compiler keeps one member scope for all types that differ only in aliases and the like, so members show
    /// those of the first such type.
    pub(super) fn as_first_seen(&mut self, ty: Type) -> Type {
        let m = self.module;
        let ty = m.lower_bound(ty);
        if m[ty].arguments.is_empty() || m.contains(ty, Contents::VARIABLE) {
            return ty;
        }
        *self.file.receiver_types.entry(m.essence(ty)).or_insert(ty)
    }

    pub(super) fn may_hide_members(site: &Site) -> bool {
        matches!(site.name, Name::FOR_EACH | Name::ADD_SUPPRESSED) && matches!(site.usage, Use::Call(_))
    }

    /// The few extensions that win over members.
    fn offer_hiding_extensions(&mut self, site: &Site, search: &mut Search, receivers: &[Value]) {
        let m = self.module;
        if !Self::may_hide_members(site) {
            return;
        }
        // The nearest receiver that has a `forEach` of any kind decides.
        for &receiver in receivers {
            let callables = m.import_levels(self.file.id, site.name, true).iter().flat_map(|level| &level.callables);
            for &(callable, _) in callables.filter(|(callable, _)| m.has_annotation(*callable, ClassId::HIDES_MEMBERS))
            {
                self.offer(
                    site,
                    search,
                    Rank::FIRST,
                    Candidate { extension: Some(receiver), ..Candidate::plain(callable) },
                );
            }
            if search.is_done() {
                return;
            }
        }
    }

    /// Offers a level's extensions for `extension`, at the rank given with it, or else its other callables.
    fn offer_level(&mut self, site: &Site, search: &mut Search, level: &Level, extension: Option<(Value, Rank)>) {
        if search.is_done() {
            return;
        }
        let m = self.module;
        let rank = extension.map_or(level.rank, |(_, rank)| rank);
        search.saw_variable |= level.has_local_variable;
        let (list, all) = (Overloads::Kept(level.imported.as_ptr().addr()), level.imported.iter().map(|it| it.0));
        // The statics of a qualifier are not kept.
        let is_long = level.imported.len() >= MIN_INDEXED && level.rank != Rank::FIRST;
        let kept = is_long.then(|| self.shortlist(site, search, list, all, extension.map(|it| it.0))).flatten();
        let kept = kept.map(|kept| kept.iter().map(|&position| level.imported[position]).collect::<Vec<_>>());
        let imported = kept.as_deref().unwrap_or(level.imported);
        let imported = imported.iter().map(|&(callable, object)| (callable, object.map(Value::Object)));
        for (callable, dispatch) in
            level.callables.iter().map(|&callable| (callable, level.receiver.or(level.qualifier))).chain(imported)
        {
            match (m.deferred_receiver(callable), extension) {
                (Some(_), None) => continue,
                (Some(declared), Some((value, _)))
                    if search.may_skip && m.is_unrelated(self.value_type(value), declared) =>
                {
                    search.has_skipped = true;
                    continue;
                }
                _ => {}
            }
            search.saw_variable |= m[callable].is_variable();
            if m[callable].receiver.is_some() == extension.is_some() {
                self.offer(
                    site,
                    search,
                    rank,
                    Candidate { callable, dispatch, extension: extension.map(|(value, _)| value) },
                );
            }
        }
        for &class in level.classes.iter().filter(|_| extension.is_none()) {
            let is_object = m.object_of(class).is_some();
            search.saw_variable |= is_object;
            if site.usage != Use::Variable {
                for &constructor in m
                    .constructors(class)
                    .iter()
                    .filter(|_| !m.is_inner(class) && m.kind_of(class) != Some(ClassKind::Object))
                {
                    let constructor = m.constructor_as_found(constructor, class, level.is_in_generic_class);
                    self.offer(site, search, rank, Candidate::plain(constructor));
                }
            } else if let Some(everything) = search.everything.as_mut().filter(|_| is_object) {
                everything.push((rank, Err(class)));
            } else if is_object && !search.is_done() && self.can_see_class(class) {
                search.object = Some(class);
            }
        }
    }

    /// The positions of the overloads that are worth trying, unless all have to be.
    fn shortlist(
        &self,
        site: &Site,
        search: &mut Search,
        list: Overloads,
        callables: impl Iterator<Item = CallableId> + Clone,
        extension: Option<Value>,
    ) -> Option<Vec<usize>> {
        let m = self.module;
        // A library takes no class of the source, so an index would not shorten its lists.
        let is_from_source = |callable| {
            m.deferred_receiver(callable).is_none()
                && matches!(m[m.original(callable)].provenance, Provenance::Source(_))
        };
        if !search.may_skip || !matches!(site.usage, Use::Call(_)) || !callables.clone().take(1).any(is_from_source) {
            return None;
        }
        let is_positional = |&&argument: &&ExprId| {
            site.name != Name::SET
                && !matches!(
                    self[argument].kind,
                    ExprKind::NamedArgument { .. } | ExprKind::Spread(_) | ExprKind::Function { .. }
                )
        };
        let arguments = site.arguments.iter().take_while(is_positional).enumerate();
        let given = arguments
            .map(|(index, &argument)| (Input::Parameter(index), self.ty(argument)))
            .chain(extension.map(|value| (Input::Receiver, self.value_type(value))));
        let kept = m.overloads_taking(list, callables, given.filter_map(|(input, ty)| Some((input, m.class_of(ty)?))));
        search.has_skipped |= kept.is_some();
        kept
    }

    pub(super) fn offer(&mut self, site: &Site, search: &mut Search, rank: Rank, candidate: Candidate) {
        let symbol = &self.module[candidate.callable];
        search.saw_variable |= symbol.is_variable();
        let is_wanted = match site.usage {
            Use::Call(_) => !symbol.is_variable(),
            Use::Variable => symbol.is_variable(),
            Use::Reference { .. } => true,
        };
        if !is_wanted
            || symbol.markers.deprecation.is_some_and(|deprecation| deprecation.level == DeprecationLevel::Hidden)
        {
            return;
        }
        let mut tried = Tried { candidate, flaw: self.obvious_flaw(site, candidate), parameters: SmallVec::new() };
        let is_plausible = tried.flaw.is_none();
        if is_plausible {
            search.saw_restricted |= symbol.status().visibility != Visibility::Public;
            self.release(search);
            let snapshot = self.body.infer.snapshot();
            let (call, flaw) = self.apply(site, candidate);
            tried.parameters =
                call.arguments.iter().map(|argument| (argument.parameter, argument.converts_to.is_some())).collect();
            (tried.flaw, search.applied) = (flaw, Some((snapshot, call)));
        }
        if let Some(recorder) = self.recorder_for(site.expr) {
            self.record_attempt(recorder, site, rank, &tried);
        }
        let verdict = tried.flaw.map_or(Verdict::Applicable, Flaw::verdict);
        if let Some(everything) = search.everything.as_mut().filter(|_| verdict >= Verdict::LowPriority) {
            everything.push((rank, Ok(candidate)));
        }
        if verdict > search.verdict {
            (search.verdict, search.rank) = (verdict, rank);
            search.found.clear();
        }
        let is_worth_keeping = verdict > Verdict::WrongReceiver || is_plausible || search.found.len() < 2;
        if (verdict, rank) == (search.verdict, search.rank) && is_worth_keeping {
            search.found.push(tried);
        }
    }

    /// Takes the last candidate tried out of the system.
    pub(super) fn release(&mut self, search: &mut Search) {
        if let Some((snapshot, _)) = search.applied.take() {
            self.body.infer.roll_back(snapshot);
        }
    }
}
