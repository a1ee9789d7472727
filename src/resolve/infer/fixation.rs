//! Which type variable to fix next.

use smallvec::SmallVec;

use super::system::{Constraint, Reason, System};
use crate::fir::*;
use crate::resolve::Module;
use crate::resolve::types::BoundKind;

/// How safe it is to fix a variable now; the greatest goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Readiness {
    /// Nothing but declared bounds is known.
    Unconstrained,
    /// Bounded only by itself, as in `T : Comparable<T>`.
    SelfBounded,
    /// Has a constraint with another variable inside.
    Entangled,
    EntangledButKnown,
    EntangledButEqual,
    /// Known only to be above `Nothing`.
    Trivial,
    /// A lambda has yet to say what it returns.
    AwaitsLambda,
    FromDeclaredBound,
    FromAbove,
    FromBelow,
    Reified,
}

#[derive(Default)]
pub(super) struct VariableSet(SmallVec<[u64; 2]>);

impl VariableSet {
    pub fn contains(&self, variable: u32) -> bool {
        self.0.get(variable as usize / 64).is_some_and(|word| word >> (variable % 64) & 1 == 1)
    }

    fn insert(&mut self, variable: u32) -> bool {
        let is_new = !self.contains(variable);
        let word = variable as usize / 64;
        if self.0.len() <= word {
            self.0.resize(word + 1, 0);
        }
        self.0[word] |= 1 << (variable % 64);
        is_new
    }
}

impl Constraint {
    fn is_informative(&self) -> bool {
        self.is_proper() && self.history.reason != Reason::DeclaredBound && !self.history.only_nullability
    }
}

impl System {
    /// The open variables in `types`, and all that are tied to them by constraints or follow from them by `links`.
    pub(super) fn related(
        &self,
        m: &Module,
        types: impl IntoIterator<Item = Type>,
        links: &[(Type, Type)],
    ) -> VariableSet {
        let mut set = VariableSet::default();
        let mut pending = SmallVec::<[u32; 8]>::new();
        let add_all =
            |ty, pending: &mut SmallVec<[u32; 8]>| m.any_variable(ty, |variable| (pending.push(variable), false).1);
        for ty in types {
            add_all(ty, &mut pending);
        }
        while let Some(variable) = pending.pop() {
            if !self.is_open(variable) || !set.insert(variable) {
                continue;
            }
            pending.extend_from_slice(&self.variables[variable as usize].users);
            for constraint in self.constraints(variable) {
                add_all(constraint.ty, &mut pending);
            }
            for &(_, output) in links.iter().filter(|link| m.any_variable(link.0, |input| input == variable)) {
                add_all(output, &mut pending);
            }
        }
        set
    }

    pub(super) fn readiness(&self, m: &Module, variable: u32, awaiting: &VariableSet) -> Readiness {
        let (mut is_entangled, mut is_self_bounded) = (false, false);
        let mut informative = SmallVec::<[&Constraint; 4]>::new();
        for constraint in self.constraints(variable) {
            if constraint.is_informative() {
                informative.push(constraint);
            } else if !constraint.is_proper() && !m.arguments(constraint.ty).is_empty() {
                is_entangled |= m.any_variable(constraint.ty, |other| other != variable);
                is_self_bounded |= constraint.history.reason == Reason::DeclaredBound
                    && m.any_variable(constraint.ty, |other| other == variable);
            }
        }
        let informative = || informative.iter();
        let without_literals =
            || informative().filter(|constraint| !m.contains(constraint.ty, Contents::INTEGER_LITERAL));
        let is_bottom =
            |constraint: &&Constraint| constraint.kind == BoundKind::Lower && m.is_nothing_like(constraint.ty);
        match () {
            _ if informative().next().is_none() => {
                if is_self_bounded {
                    Readiness::SelfBounded
                } else {
                    Readiness::Unconstrained
                }
            }
            _ if is_entangled && without_literals().any(|constraint| constraint.kind == BoundKind::Equal) => {
                Readiness::EntangledButEqual
            }
            _ if is_entangled && without_literals().next().is_some() => Readiness::EntangledButKnown,
            _ if is_entangled => Readiness::Entangled,
            _ if informative().all(is_bottom) => Readiness::Trivial,
            _ if awaiting.contains(variable) => Readiness::AwaitsLambda,
            _ if informative().all(|constraint| constraint.history.via_declared_bound) => Readiness::FromDeclaredBound,
            _ if self.is_reified(m, variable) => Readiness::Reified,
            _ if informative().any(|constraint| constraint.kind == BoundKind::Lower && !is_bottom(constraint)) => {
                Readiness::FromBelow
            }
            _ => Readiness::FromAbove,
        }
    }

    pub(super) fn is_reified(&self, m: &Module, variable: u32) -> bool {
        self.variables[variable as usize].parameter.is_some_and(|parameter| m[parameter].is_reified)
    }

    /// The readiest of `variables`; among equals, the first.
    pub(super) fn readiest(
        &self,
        m: &Module,
        variables: impl Iterator<Item = u32> + Clone,
        awaiting: &VariableSet,
    ) -> Option<(u32, Readiness)> {
        let mut best: Option<(u32, Readiness)> = None;
        let unbeatable = if variables.clone().any(|variable| self.is_reified(m, variable)) {
            Readiness::Reified
        } else {
            Readiness::FromBelow
        };
        for variable in variables.filter(|&variable| self.is_open(variable)) {
            let readiness = self.readiness(m, variable, awaiting);
            if best.is_none_or(|best| readiness > best.1) {
                best = Some((variable, readiness));
            }
            if readiness == unbeatable {
                break;
            }
        }
        best
    }

    /// Whether nothing that a call around it could add would change the variables in `ty`, or those tied to them.
    /// `awaited` are the types that lambdas have yet to become.
    pub(super) fn is_settled(
        &self,
        m: &Module,
        ty: Type,
        variance: Variance,
        awaited: &[Type],
        seen: &mut VariableSet,
    ) -> bool {
        if !m.contains(ty, Contents::VARIABLE) {
            return true;
        }
        let TypeKind::Variable(variable) = m.head(ty) else {
            let parameters = m.class_of(ty).map_or(&[][..], |class| m.type_parameters_of(class));
            return m.arguments(ty).iter().enumerate().all(|(index, argument)| {
                let declared = parameters.get(index).map_or(Variance::Out, |&parameter| m[parameter].variance);
                let position = match (
                    variance,
                    if argument.variance == Variance::Invariant { declared } else { argument.variance },
                ) {
                    (Variance::Invariant, _) | (_, Variance::Invariant) => Variance::Invariant,
                    (outer, inner) => {
                        if outer == inner {
                            Variance::Out
                        } else {
                            Variance::In
                        }
                    }
                };
                self.is_settled(m, argument.ty, position, awaited, seen)
            });
        };
        let is_decisive = |constraint: &&Constraint| {
            constraint.is_proper()
                && (constraint.kind == BoundKind::Equal
                    || constraint.kind == BoundKind::Lower && variance == Variance::Out)
        };
        let decisive = || self.constraints(variable).filter(is_decisive).map(|constraint| constraint.ty);
        let is_literal = |ty| matches!(m.head(ty), TypeKind::IntegerLiteral(_));
        let is_final = decisive().any(|ty| !is_literal(ty) && !m.is_nothing_like(ty))
            || decisive().next().is_some() && !decisive().any(is_literal);
        let is_new = seen.insert(variable);
        is_final
            && !awaited.iter().any(|&lambda| m.head(lambda) == TypeKind::Variable(variable))
            && (!is_new
                || self
                    .constraints(variable)
                    .all(|constraint| self.is_settled(m, constraint.ty, Variance::Out, awaited, seen)))
    }
}
