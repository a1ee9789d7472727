//! The algebra of types: subtyping, joins, meets and approximation. Nothing here touches a tree.

mod approximate;
mod common_supertype;
mod hierarchy;
mod integers;
mod intersect;
mod readable;
mod subtyping;

pub(super) use approximate::Approximation;
pub(super) use intersect::retain_unless;
pub(super) use subtyping::{Bound, BoundKind, Subtyping};

use super::Module;
use crate::fir::*;

impl Module {
    /// Structural equality, whatever the attributes.
    pub(crate) fn same_type(&self, a: Type, b: Type) -> bool {
        if a == b {
            return true;
        }
        let (left, right) = (&self[a], &self[b]);
        if !(left.contents | right.contents).contains(Contents::ATTRIBUTES) || left.nullable != right.nullable {
            return false;
        }
        match (left.kind, right.kind) {
            (
                TypeKind::Flexible { lower, upper, .. },
                TypeKind::Flexible { lower: other_lower, upper: other_upper, .. },
            ) => self.same_type(lower, other_lower) && self.same_type(upper, other_upper),
            (TypeKind::DefinitelyNotNull(a), TypeKind::DefinitelyNotNull(b)) => self.same_type(a, b),
            (kind, other) => {
                kind == other
                    && left.arguments.len() == right.arguments.len()
                    && left
                        .arguments
                        .iter()
                        .zip(&right.arguments)
                        .all(|(a, b)| a.variance == b.variance && self.same_type(a.ty, b.ty))
            }
        }
    }

    /// What a type is made from, seen through flexibility and `& Any`.
    pub(crate) fn head(&self, ty: Type) -> TypeKind {
        match self[ty].kind {
            TypeKind::Flexible { lower: inner, .. } | TypeKind::DefinitelyNotNull(inner) => self.head(inner),
            kind => kind,
        }
    }

    /// Whether `found` holds for the type or for any type inside it.
    pub(crate) fn any_part(&self, ty: Type, holding: Contents, found: &mut impl FnMut(Type) -> bool) -> bool {
        let data = &self[ty];
        data.contents.intersects(holding)
            && (found(ty)
                || match data.kind {
                    TypeKind::Flexible { lower: inner, .. } | TypeKind::DefinitelyNotNull(inner) => {
                        self.any_part(inner, holding, found)
                    }
                    TypeKind::Captured(captured) => self.any_part(self[captured].projection.ty, holding, found),
                    _ => data.arguments.iter().any(|argument| self.any_part(argument.ty, holding, found)),
                })
    }

    /// `Nothing`, `Nothing?` or `Nothing!`.
    pub(crate) fn is_nothing_like(&self, ty: Type) -> bool {
        self.class_of(ty) == Some(ClassId::NOTHING)
    }

    pub(crate) fn is_nothing(&self, ty: Type) -> bool {
        self.is_exactly(ty, ClassId::NOTHING)
    }

    /// The type of a class, neither nullable nor flexible.
    pub(crate) fn is_exactly(&self, ty: Type, class: ClassId) -> bool {
        let data = &self[ty];
        data.kind == TypeKind::Class(class) && !data.nullable
    }

    /// `Unit` or `Unit!`.
    pub(crate) fn is_unit(&self, ty: Type) -> bool {
        self.is_exactly(self.lower_bound(ty), ClassId::UNIT)
    }

    pub(crate) fn is_flexible(&self, ty: Type) -> bool {
        matches!(self[ty].kind, TypeKind::Flexible { .. })
    }

    /// Marked with `?`, in both bounds if it has two.
    pub(crate) fn is_marked_nullable(&self, ty: Type) -> bool {
        self[self.lower_bound(ty)].nullable
    }

    /// Whether the compiler insists on a null check: flexible types pass.
    pub(crate) fn needs_null_check(&self, ty: Type) -> bool {
        !self.is_subtype(ty, Type::ANY)
    }

    /// `T!` for `T`.
    pub(crate) fn made_flexible(&self, ty: Type) -> Type {
        self.flexible_type(ty, self.marked_nullable(ty, true))
    }

    pub(crate) fn without_marks(&self, ty: Type, marks: Marks) -> Type {
        if !self.contains(ty, Contents::ATTRIBUTES) {
            return ty;
        }
        self.with_attributes(ty, |attributes| attributes.marks.remove(marks))
    }

    pub(crate) fn without_parameter_name(&self, ty: Type) -> Type {
        if self.attributes(ty).parameter_name.is_none() {
            ty
        } else {
            self.with_attributes(ty, |attributes| attributes.parameter_name = None)
        }
    }

    /// The type without the attributes that the compiler ignores when it compares types for equality.
    pub(crate) fn essence(&self, ty: Type) -> Type {
        let bare = |part| {
            self.with_attributes(part, |attributes| {
                attributes.abbreviation = None;
                attributes.marks.remove(Marks::UNEXPANDED | Marks::NO_INFER | Marks::UNSAFE_VARIANCE);
            })
        };
        if self.contains(ty, Contents::ATTRIBUTES) { bare(self.map_nested(ty, &bare)) } else { ty }
    }

    /// Changes every type among the arguments, at any depth.
    pub(crate) fn map_nested(&self, ty: Type, change: &impl Fn(Type) -> Type) -> Type {
        if !self.contains(ty, Contents::ATTRIBUTES) {
            return ty;
        }
        self.map_bounds(ty, |bound| {
            let changed =
                |argument: &Projection| Projection { ty: change(self.map_nested(argument.ty, change)), ..*argument };
            self.with_arguments(bound, &self[bound].arguments.iter().map(changed).collect::<Projections>())
        })
    }

    pub(crate) fn unexpanded(&self, ty: Type) -> Type {
        if self.attributes(ty).abbreviation.is_some() { self.with_mark(ty, Marks::UNEXPANDED) } else { ty }
    }

    /// The type of a class with `*` for every argument.
    pub(crate) fn star_type(&self, class: ClassId) -> Type {
        let count = self.class(class).map_or(0, |class| class.type_parameters.len());
        self.class_type(class, &Projections::from_elem(Projection::STAR, count))
    }

    pub(crate) fn own_type(&self, class: ClassId) -> Type {
        self.self_type(class, self.type_parameters_of(class))
    }

    pub(crate) fn type_parameters_of(&self, class: ClassId) -> &[TypeParameterId] {
        self.class(class).map_or(&[], |class| &class.type_parameters)
    }

    pub(crate) fn kind_of(&self, class: ClassId) -> Option<ClassKind> {
        Some(self.class(class)?.kind)
    }
}
