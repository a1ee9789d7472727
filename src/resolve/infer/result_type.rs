//! Which type a variable is fixed to.

use smallvec::SmallVec;

use super::system::{Constraint, Reason, System};
use crate::fir::*;
use crate::resolve::Module;
use crate::resolve::types::{Approximation, BoundKind};

type Types = SmallVec<[Type; 4]>;

impl System {
    pub(super) fn result_type(&mut self, m: &Module, variable: u32) -> Type {
        let equal = self.equal_type(m, variable);
        if let Some(equal) = equal.filter(|&equal| !m.contains(equal, Contents::INTEGER_LITERAL)) {
            return equal;
        }
        let (below, above) = (self.type_from_below(m, variable), self.type_from_above(m, variable));
        let below = below.map(|below| match m[m.lower_bound(below)].kind {
            TypeKind::IntegerLiteral(types) => {
                let chosen = m.integer_type(types, above);
                m.map_bounds(below, |bound| m.marked_nullable(chosen, m[bound].nullable))
            }
            _ => self.approximated_if_possible(m, variable, below, m.approximate_up(below, Approximation::Bound)),
        });
        let above = above.map(|above| {
            self.approximated_if_possible(m, variable, above, m.approximate_down(above, Approximation::Bound))
        });
        let above = above.map(|above| self.as_flexible_as_its_neighbours(m, variable, above));
        let chosen = match (below, above) {
            (Some(below), Some(above)) if !self.suits(m, variable, below) && self.suits(m, variable, above) => {
                Some(above)
            }
            _ => below.or(above),
        };
        match (equal, chosen) {
            (Some(equal), Some(chosen)) if m.is_nothing_like(chosen) || !m.is_subtype(chosen, equal) => equal,
            _ => chosen.or(equal).unwrap_or(Type::NULLABLE_ANY),
        }
    }

    /// Whether no class can be below all the upper bounds. kotlinc only warns, but it leaves an error in the tree.
    pub(super) fn has_disjoint_bounds(&self, m: &Module, variable: u32) -> bool {
        let uppers = || self.proper(variable, BoundKind::Upper).map(|constraint| constraint.ty);
        uppers().any(|a| uppers().any(|b| m.are_disjoint(a, b)))
    }

    fn proper(&self, variable: u32, kind: BoundKind) -> impl Iterator<Item = &Constraint> {
        self.constraints(variable).filter(move |constraint| constraint.kind == kind && constraint.is_proper())
    }

    /// Of several equal types, the one that stands for all: not a literal's, and not flexible if another is exact.
    fn equal_type(&self, m: &Module, variable: u32) -> Option<Type> {
        let types = self.proper(variable, BoundKind::Equal).map(|constraint| constraint.ty);
        types.min_by_key(|&ty| matches!(m.head(ty), TypeKind::IntegerLiteral(_)))
    }

    fn type_from_below(&self, m: &Module, variable: u32) -> Option<Type> {
        self.proper(variable, BoundKind::Lower).next()?;
        let mut types: Types = self
            .constraints(variable)
            .filter(|constraint| constraint.kind == BoundKind::Lower)
            .map(|constraint| constraint.ty)
            .collect();
        types.sort_by_key(|&ty| m.contains(ty, Contents::INTEGER_LITERAL));
        let joined = m.common_supertype(&types);
        if !m.contains(joined, Contents::VARIABLE) {
            return Some(joined);
        }
        types.retain(|ty| !m.contains(*ty, Contents::VARIABLE));
        Some(m.common_supertype(&types))
    }

    fn type_from_above(&self, m: &Module, variable: u32) -> Option<Type> {
        let uppers = || self.constraints(variable).filter(|constraint| constraint.kind == BoundKind::Upper);
        let mut types: Types =
            uppers().filter(|constraint| constraint.is_proper()).map(|constraint| constraint.ty).collect();
        if types.is_empty() {
            let is_recursive = |constraint: &&Constraint| m.any_variable(constraint.ty, |other| other == variable);
            types.extend(
                uppers().filter(is_recursive).filter_map(|constraint| Some(m.star_type(m.class_of(constraint.ty)?))),
            );
        }
        let meet = (!types.is_empty()).then(|| m.intersect(&types))?;
        let excludes_null = uppers().any(|constraint| !constraint.is_proper() && !m.can_be_null(constraint.ty));
        Some(if excludes_null { m.definitely_not_null(meet) } else { meet })
    }

    /// A captured type is kept only where its approximation would contradict the constraints.
    fn approximated_if_possible(&mut self, m: &Module, variable: u32, exact: Type, approximated: Type) -> Type {
        let own = self.variables[variable as usize].ty;
        let is_fine = approximated == exact
            || self.would_hold(|system| system.require_equal(m, own, approximated, Reason::Argument));
        if is_fine { approximated } else { exact }
    }

    fn as_flexible_as_its_neighbours(&self, m: &Module, variable: u32, ty: Type) -> Type {
        let is_flexible_variable = |constraint: &Constraint| {
            m.is_flexible(constraint.ty) && matches!(m.head(constraint.ty), TypeKind::Variable(_))
        };
        if !m.is_flexible(ty) && self.constraints(variable).any(is_flexible_variable) {
            m.made_flexible(m.definitely_not_null(ty))
        } else {
            ty
        }
    }

    fn suits(&self, m: &Module, variable: u32, ty: Type) -> bool {
        let uppers = || self.proper(variable, BoundKind::Upper);
        let is_declared = |constraint: &Constraint| {
            constraint.history.reason == Reason::DeclaredBound || constraint.history.via_declared_bound
        };
        uppers().all(|upper| m.is_subtype(ty, upper.ty))
            && self.proper(variable, BoundKind::Lower).all(|lower| m.is_subtype(lower.ty, ty))
            && (!m.is_nothing_like(ty)
                || !self.is_reified(m, variable) && (!m.can_be_null(ty) || uppers().all(is_declared)))
    }
}
