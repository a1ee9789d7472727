//! The greatest type below several others.

use smallvec::SmallVec;

use crate::fir::*;
use crate::resolve::Module;

impl Module {
    pub(crate) fn intersect(&self, types: &[Type]) -> Type {
        let mut parts = SmallVec::<[Type; 4]>::new();
        for &ty in types {
            match self[ty].kind {
                TypeKind::Intersection => parts.extend(self[ty].arguments.iter().map(|part| part.ty)),
                TypeKind::Error => return ty,
                _ => parts.push(ty),
            }
        }
        if let [only] = parts[..] {
            return only;
        }
        if parts.iter().any(|&part| self.is_flexible(part)) {
            let lower: SmallVec<[Type; 4]> = parts.iter().map(|&part| self.lower_bound(part)).collect();
            let upper: SmallVec<[Type; 4]> = parts.iter().map(|&part| self.upper_bound(part)).collect();
            return self.flexible_type(self.intersect(&lower), self.intersect(&upper));
        }
        if parts.iter().any(|&part| !self.can_be_null(part)) {
            parts
                .iter_mut()
                .filter(|part| self.can_be_null(**part))
                .for_each(|part| *part = self.definitely_not_null(*part));
        }
        let is_literal = |ty: Type| matches!(self[ty].kind, TypeKind::IntegerLiteral(_));
        // A literal's type is equivalent to each of its choices, but says less.
        retain_unless(&mut parts, |part, other| {
            self.is_subtype(other, part) && (is_literal(part) || !self.is_subtype(part, other))
        });
        parts.reverse();
        retain_unless(&mut parts, |part, other| self.is_equivalent(part, other));
        parts.reverse();
        self.intersection_of(&parts)
    }

    /// The intersection of types of which none is below another.
    pub(super) fn intersection_of(&self, parts: &[Type]) -> Type {
        match *parts {
            [] => Type::NULLABLE_ANY,
            [only] => only,
            _ => {
                let nullable = parts.iter().all(|&part| self[part].nullable);
                let parts: Projections = parts.iter().map(|&part| part.into()).collect();
                self.intern_type(TypeKind::Intersection, &parts, nullable, AttributesId::NONE)
            }
        }
    }
}

/// Drops, from first to last, each item that one of the remaining others makes redundant.
pub(in crate::resolve) fn retain_unless<A: smallvec::Array<Item: Copy>>(
    items: &mut SmallVec<A>,
    is_redundant: impl Fn(A::Item, A::Item) -> bool,
) {
    let mut index = 0;
    while index < items.len() {
        if (0..items.len()).any(|other| other != index && is_redundant(items[index], items[other])) {
            items.remove(index);
        } else {
            index += 1;
        }
    }
}
