//! Which member overrides which, and what a class gets when several supertypes offer the same one.

use super::Callables;
use crate::fir::*;
use crate::resolve::Module;
use crate::resolve::types::retain_unless;

impl Module {
    /// Whether two members of one name would override or clash with each other.
    pub(crate) fn has_same_signature(&self, a: CallableId, b: CallableId) -> bool {
        let (left, right) = (&self[a], &self[b]);
        if left.is_variable() != right.is_variable()
            || left.name != right.name
            || left.parameters.len() != right.parameters.len()
            || left.receiver.is_some() != right.receiver.is_some()
            || (left.kind == CallableKind::Field) != (right.kind == CallableKind::Field)
        {
            return false;
        }
        let inputs = |callable: &'_ Callable| {
            callable
                .receiver
                .into_iter()
                .chain(callable.parameters.iter().map(|parameter| parameter.ty))
                .collect::<smallvec::SmallVec<[Type; 4]>>()
        };
        let mut pairs = inputs(left).into_iter().zip(inputs(right));
        if self.is_from_java(a) && self.is_from_java(b) {
            return pairs.all(|(a, b)| self.has_same_erasure(a, b));
        }
        let renaming =
            Substitution::new(&right.type_parameters, left.type_parameters.iter().map(|&own| self.parameter_type(own)));
        let same_bounds = |(&own, &other): (&TypeParameterId, &TypeParameterId)| {
            self[own].bounds().iter().all(|&bound| {
                self[other].bounds().iter().any(|&other| self.is_equivalent(bound, renaming.apply(self, other)))
            })
        };
        left.type_parameters.len() == right.type_parameters.len()
            && pairs.all(|(a, b)| self.is_equivalent(a, renaming.apply(self, b)))
            && left.type_parameters.iter().zip(&right.type_parameters).all(same_bounds)
    }

    /// Whether a class that declares `member` no longer offers `base`.
    pub(super) fn hides(&self, member: CallableId, base: CallableId) -> bool {
        if self[base].kind == CallableKind::Field {
            return self[member].is_variable()
                && self[member].receiver.is_none()
                && !self[member].status().is_private();
        }
        self.has_same_signature(member, base) || self.is_from_java(member) && self.java_overrides(member, base)
    }

    /// The members of direct supertypes that a member overrides.
    pub(crate) fn overridden(&self, member: CallableId) -> &[CallableId] {
        self.members.overridden.get_or(member, || {
            let symbol = &self[member];
            match (&symbol.provenance, symbol.owner) {
                (Provenance::Substitution(base) | Provenance::Delegated(base) | Provenance::Generated(base), _) => {
                    [*base].into_iter().collect()
                }
                (Provenance::Intersection(bases), _) => Callables::from_slice(bases),
                (_, Some(owner)) if symbol.kind != CallableKind::Constructor && !symbol.is(Modifiers::STATIC) => {
                    let inherited = self.inherited_members(owner, symbol.name).iter().copied();
                    inherited.filter(|&base| !self[base].status().is_private() && self.hides(member, base)).collect()
                }
                _ => Callables::new(),
            }
        })
    }

    /// Whether `found` holds for the member or for anything that it overrides.
    pub(crate) fn any_overridden(&self, member: CallableId, found: &impl Fn(CallableId) -> bool) -> bool {
        let mut reached = Callables::from_slice(&[member]);
        let mut next = 0;
        while let Some(&member) = reached.get(next) {
            if found(member) {
                return true;
            }
            next += 1;
            for &base in self.overridden(member) {
                if !reached.contains(&base) {
                    reached.push(base);
                }
            }
        }
        false
    }

    pub(crate) fn has_default_value(&self, function: CallableId, index: usize) -> bool {
        self.any_overridden(function, &|member| {
            self[member].parameters.get(index).is_some_and(|parameter| parameter.has_default)
        })
    }

    /// Leaves one member for each signature. `heir` is the class that inherits them all, if there is one.
    pub(super) fn merge_overloads(&self, members: &[CallableId], heir: Option<ClassId>) -> Callables {
        let mut rest = Callables::from_slice(members);
        let mut merged = Callables::new();
        while let Some(&first) = rest.first() {
            let is_alike = |member: CallableId| {
                member == first
                    || self[member].kind == self[first].kind && (self.hides(member, first) || self.hides(first, member))
            };
            let group: Callables = rest.iter().copied().filter(|&member| is_alike(member)).collect();
            rest.retain(|member| !group.contains(member));
            let delegated = heir.and_then(|heir| self.delegated_member(heir, &group));
            merged.push(delegated.unwrap_or_else(|| {
                // A Kotlin class keeps even a member that another of the group overrides, and may name that one.
                let keeps_all = heir.and_then(|heir| self.class(heir)).is_some_and(|heir| !heir.is_java);
                let is_repeat = |member: CallableId, other| {
                    self[member].status().is_private()
                        || self.original(member) == self.original(other) && !self.is_better_base(member, other)
                };
                let bases = without_redundant(&group, |member, other| {
                    is_repeat(member, other) || !keeps_all && self.is_subsumed(member, other)
                });
                let member = self.intersection_override(bases, heir);
                self.enhanced_by_siblings(member, &group, heir)
            }));
        }
        merged
    }

    fn is_subsumed(&self, member: CallableId, other: CallableId) -> bool {
        let base = self.original(member);
        self.any_overridden(other, &|candidate| candidate == base)
    }

    fn intersection_override(&self, mut group: Callables, heir: Option<ClassId>) -> CallableId {
        let best = (1..group.len())
            .fold(0, |best, index| if self.is_better_base(group[index], group[best]) { index } else { best });
        let (Some(heir), 2..) = (heir, group.len()) else { return group[best] };
        group[..=best].rotate_right(1);
        let mut member = self[group[0]].clone();
        let mut status =
            Status { modality: self[self.implementation_among(&group)].status().modality, ..member.status() };
        for &other in &group {
            status.modifiers |= self[other].status().modifiers & (Modifiers::OPERATOR | Modifiers::INFIX);
        }
        member.status = status.into();
        member.pending_substitution = None;
        member.owner = Some(heir);
        member.seen_in = Some(self.own_type(heir));
        member.provenance = Provenance::Intersection(group.into_boxed_slice());
        self.add_callable(member)
    }

    /// Of several inherited members with one signature, the one whose code runs, or else an abstract one.
    pub(crate) fn implementation_among(&self, bases: &[CallableId]) -> CallableId {
        let nearest = self.not_overridden(bases);
        nearest.iter().copied().find(|&base| self[base].status().modality != Modality::Abstract).unwrap_or(nearest[0])
    }

    /// Those of several inherited members that none of the others overrides.
    pub(crate) fn not_overridden(&self, bases: &[CallableId]) -> Callables {
        without_redundant(bases, |member, other| self.is_subsumed(member, other))
    }

    /// A narrower result is better, and so is a `var` than a `val`.
    fn is_better_base(&self, member: CallableId, other: CallableId) -> bool {
        let (Some(&own), Some(&others)) = (self[member].return_type.get(), self[other].return_type.get()) else {
            return false;
        };
        self[member].is(Modifiers::MUTABLE) && !self[other].is(Modifiers::MUTABLE)
            || self.is_subtype(own, others)
                && (!self.is_subtype(others, own) || self.is_flexible(others) && !self.is_flexible(own))
    }

    /// The `equals`, `hashCode` or `toString` that a data class or a value class gets.
    pub(super) fn generated_override(&self, class: ClassId, base: CallableId) -> Option<CallableId> {
        let is_generated = self.class(class).is_some_and(|class| {
            class.source.is_some() && class.status.is(Modifiers::DATA | Modifiers::VALUE | Modifiers::INLINE)
        }) && self[base].status().modality != Modality::Final
            && self.any_overridden(base, &|member| self[member].owner == Some(ClassId::ANY));
        is_generated.then(|| self.implemented_by(class, base, Provenance::Generated(base)))
    }

    fn implemented_by(&self, class: ClassId, base: CallableId, provenance: Provenance) -> CallableId {
        let status = Status { modality: Modality::Open, ..self[base].status() }.into();
        let package = self.class_name(class).package;
        self.add_callable(Callable {
            owner: Some(class),
            package,
            provenance,
            status,
            seen_in: None,
            pending_substitution: None,
            ..self[base].clone()
        })
    }

    /// The member that `by` makes for a signature that a delegated interface has.
    fn delegated_member(&self, class: ClassId, group: &[CallableId]) -> Option<CallableId> {
        let delegated = self.class(class)?.delegated_supertypes.get()?;
        let base = group.iter().copied().find(|&member| {
            let declaring = self[self.original(member)].owner;
            let is_forwarded = |&interface: &ClassId| {
                declaring.is_some_and(|declaring| declaring != ClassId::ANY && self.inherits(interface, declaring))
            };
            let is_java_default = self.is_from_java(member) && self[member].status().modality != Modality::Abstract;
            delegated.iter().any(is_forwarded)
                && !is_java_default
                && !self.has_annotation(member, ClassId::PLATFORM_DEPENDENT)
        })?;
        Some(self.implemented_by(class, base, Provenance::Delegated(base)))
    }
}

/// Of two members that make each other redundant, the first stays.
fn without_redundant(members: &[CallableId], is_redundant: impl Fn(CallableId, CallableId) -> bool) -> Callables {
    let mut kept: Callables = members.iter().rev().copied().collect();
    retain_unless(&mut kept, is_redundant);
    kept.reverse();
    kept
}
