//! Supertypes of classes and of types, and the capture of projections.

use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};

use crate::fir::*;
use crate::resolve::Module;

pub(in crate::resolve) type Types = SmallVec<[Type; 2]>;

impl Module {
    /// The class and all its supertypes, breadth first, in terms of its own type parameters.
    pub(crate) fn ancestors(&self, class: ClassId) -> &[(ClassId, Type)] {
        self.ancestors.get_or(class, || {
            let mut all = vec![(class, self.own_type(class))];
            let mut next = 0;
            while let Some(&(current, ty)) = all.get(next) {
                next += 1;
                let substitution = Substitution::of_class_type(self, ty);
                for &supertype in self.class(current).map_or(&[][..], Class::supertypes) {
                    let Some(superclass) = self.class_of(supertype) else { continue };
                    let supertype = substitution.apply(self, self.lower_bound(supertype));
                    match all.iter().position(|known| known.0 == superclass) {
                        None => all.push((superclass, supertype)),
                        // Where Java and Kotlin both lead to a class, Kotlin's exact arguments win.
                        Some(known)
                            if self.contains(all[known].1, Contents::FLEXIBLE)
                                && !self.contains(supertype, Contents::FLEXIBLE) =>
                        {
                            all[known].1 = supertype;
                            next = next.min(known);
                        }
                        Some(_) => {}
                    }
                }
            }
            all
        })
    }

    pub(crate) fn inherits(&self, class: ClassId, ancestor: ClassId) -> bool {
        class == ancestor || self.ancestors(class).iter().any(|known| known.0 == ancestor)
    }

    /// Whether the class of a type is enough to tell that it is no subtype of `class`.
    pub(crate) fn is_unrelated(&self, ty: Type, class: ClassId) -> bool {
        class != ClassId::ANY
            && self.class_of(ty).is_some_and(|own| own != ClassId::NOTHING && !self.inherits(own, class))
    }

    /// Whether the classes of two types can have no subclass in common.
    pub(crate) fn are_disjoint(&self, a: Type, b: Type) -> bool {
        let (a, b) = match (self.class_of(a), self.class_of(b)) {
            (Some(a), Some(b)) => (a, b),
            (None, _) => return self.upper_bounds(a).iter().any(|&bound| self.are_disjoint(bound, b)),
            (_, None) => return self.are_disjoint(b, a),
        };
        let is_final = |class| self.class(class).is_some_and(|class| class.status.modality == Modality::Final);
        let is_class = |class| self.kind_of(class).is_some_and(|kind| kind != ClassKind::Interface);
        let is_below = |sub, sup| sub == ClassId::NOTHING || self.inherits(sub, sup);
        !is_below(a, b) && !is_below(b, a) && (is_final(a) || is_final(b) || is_class(a) && is_class(b))
    }

    /// The direct supertypes of a type that is not a class type.
    pub(crate) fn upper_bounds(&self, ty: Type) -> Types {
        match self[ty].kind {
            TypeKind::Flexible { lower: inner, .. } | TypeKind::DefinitelyNotNull(inner) => smallvec![inner],
            TypeKind::Parameter(parameter) => Types::from_slice(self[parameter].bounds()),
            TypeKind::Captured(captured) => self[captured].supertypes.get().cloned().unwrap_or_default(),
            TypeKind::Intersection => self[ty].arguments.iter().map(|part| part.ty).collect(),
            TypeKind::IntegerLiteral(types) => {
                let comparable = self.class_type(ClassId::COMPARABLE, &[self.marked_nullable(ty, false).into()]);
                if types.contains(IntegerTypes::UNSIGNED) {
                    smallvec![comparable]
                } else {
                    smallvec![Type::NUMBER, comparable]
                }
            }
            _ => Types::new(),
        }
    }

    /// The class types whose members a value of this type has.
    pub(crate) fn class_bounds(&self, ty: Type) -> Types {
        match self[ty].kind {
            TypeKind::Class(_) => smallvec![ty],
            TypeKind::IntegerLiteral(types) => smallvec![self.integer_type(types, None)],
            _ => self.upper_bounds(ty).into_iter().flat_map(|bound| self.class_bounds(bound)).collect(),
        }
    }

    /// The supertypes of `ty` that are instances of `class`.
    pub(crate) fn supertypes_as(&self, ty: Type, class: ClassId) -> Types {
        let TypeKind::Class(own) = self[ty].kind else {
            return self.upper_bounds(ty).into_iter().flat_map(|bound| self.supertypes_as(bound, class)).collect();
        };
        if own == class {
            return smallvec![ty];
        }
        let Some(&(_, supertype)) = self.ancestors(own).iter().find(|known| known.0 == class) else {
            return Types::new();
        };
        if !self.contains(supertype, Contents::PARAMETER) {
            return smallvec![supertype];
        }
        smallvec![Substitution::of_class_type(self, self.capture(ty, true)).apply(self, supertype)]
    }

    pub(crate) fn supertype_as(&self, ty: Type, class: ClassId) -> Option<Type> {
        self.supertypes_as(ty, class).first().copied()
    }

    /// Replaces each projection among the arguments by a new type that stands for it.
    pub(crate) fn capture(&self, ty: Type, is_temporary: bool) -> Type {
        let data = &self[ty];
        let class = match data.kind {
            TypeKind::Class(class)
                if data.arguments.iter().any(|argument| argument.variance != Variance::Invariant) =>
            {
                class
            }
            TypeKind::Flexible { lower, upper, is_raw: false } if self.arguments(lower) == self.arguments(upper) => {
                let captured = self.capture(lower, is_temporary);
                return if captured == lower {
                    ty
                } else {
                    self.flexible_type(captured, self.with_arguments(upper, self.arguments(captured)))
                };
            }
            _ => return ty,
        };
        let parameters = self.type_parameters_of(class);
        let capture_one = |(&projection, &parameter): (&Projection, &TypeParameterId)| match projection.variance {
            Variance::Invariant => projection,
            _ => {
                let captured = Captured { projection, parameter, is_temporary, supertypes: OnceLock::new() };
                self.simple_type(TypeKind::Captured(self.add_captured(captured))).into()
            }
        };
        let arguments: Projections = data.arguments.iter().zip(parameters).map(capture_one).collect();
        let substitution = Substitution::new(parameters, arguments.iter().copied());
        for (old, new) in data.arguments.iter().zip(&arguments) {
            if let TypeKind::Captured(captured) = self[new.ty].kind
                && old.variance != Variance::Invariant
            {
                let declared =
                    self[self[captured].parameter].bounds().iter().map(|&bound| substitution.apply(self, bound));
                let written = (old.variance == Variance::Out).then_some(old.ty);
                let is_vacuous = |&bound: &Type| {
                    written.is_some() && self.class_of(bound) == Some(ClassId::ANY) && self.can_be_null(bound)
                };
                let supertypes = declared.filter(|bound| !is_vacuous(bound)).chain(written).collect();
                self[captured].supertypes.get_or_init(|| supertypes);
            }
        }
        self.with_arguments(ty, &arguments)
    }

    /// The type that a captured `in` projection is known to be above.
    pub(crate) fn captured_lower_bound(&self, captured: CapturedId) -> Option<Type> {
        let projection = self[captured].projection;
        (projection.variance == Variance::In).then_some(projection.ty)
    }

    /// The function type that a value of this type can be called as.
    pub(crate) fn function_supertype(&self, ty: Type) -> Option<Type> {
        self.class_bounds(ty).into_iter().find_map(|bound| {
            let ancestors = self.ancestors(self.class_of(bound)?);
            let is_callable = |class| self.function_class_shape(class).is_some_and(|(family, _)| !family.is_reflect());
            self.supertype_as(bound, ancestors.iter().find(|known| is_callable(known.0))?.0)
        })
    }
}
