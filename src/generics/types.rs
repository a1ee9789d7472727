//! Types as a compiled program has them.

use crate::fir::*;
use crate::resolve::Module;

/// The class that a place of this type has on the JVM.
pub fn erasure(module: &Module, ty: Type) -> ClassId {
    module.class_of(ty).or_else(|| module.class_of(*module.class_bounds(ty).first()?)).unwrap_or(ClassId::ANY)
}

/// Whether a place of this type holds a number or the like itself, and no reference to a box.
pub fn is_unboxed(module: &Module, ty: Type) -> bool {
    let TypeKind::Class(class) = module[ty].kind else { return false };
    let is_value = || module.class(class).is_some_and(|class| class.status.is(Modifiers::VALUE | Modifiers::INLINE));
    !module[ty].nullable && (class.is_primitive() || is_value())
}

/// Without aliases, annotations, flexibility and captures. A type parameter that is not `kept` becomes its bound.
pub fn canonical(module: &Module, ty: Type, kept: &impl Fn(TypeParameterId) -> bool) -> Type {
    let data = &module[ty];
    match data.kind {
        TypeKind::Flexible { lower, .. } => canonical(module, lower, kept),
        TypeKind::DefinitelyNotNull(original) => module.definitely_not_null(canonical(module, original, kept)),
        TypeKind::Parameter(parameter) if kept(parameter) => {
            module.intern_type(data.kind, &[], data.nullable, AttributesId::NONE)
        }
        TypeKind::Class(_) | TypeKind::Intersection => {
            let argument = |&argument: &Projection| match module[argument.ty].kind {
                TypeKind::Captured(_) => Projection::STAR,
                _ => Projection { ty: canonical(module, argument.ty, kept), ..argument },
            };
            let arguments: Projections = data.arguments.iter().map(argument).collect();
            module.intern_type(data.kind, &arguments, data.nullable, AttributesId::NONE)
        }
        _ => module.marked_nullable(module.star_type(erasure(module, ty)), module.can_be_null(ty)),
    }
}

/// An instance's type as one of the classes that it extends. If the first is canonical, so is the second.
pub fn seen_as(module: &Module, ty: Type, class: ClassId) -> Option<Type> {
    let &(_, supertype) = module.ancestors(module.class_of(ty)?).iter().find(|ancestor| ancestor.0 == class)?;
    Some(Substitution::of_class_type(module, ty).apply(module, canonical(module, supertype, &|_| true)))
}

/// Whether a value of one type may have the other, as far as variance, projections and `?` could let it.
pub(super) fn may_overlap(module: &Module, a: Type, b: Type) -> bool {
    let (Some(left), Some(right)) = (module.class_of(a), module.class_of(b)) else { return true };
    if left != right {
        let is_below = |sub, sup| sub == ClassId::NOTHING || module.inherits(sub, sup);
        return is_below(left, right) || is_below(right, left);
    }
    a == b || module.arguments(a).iter().zip(module.arguments(b)).all(|(a, b)| may_overlap(module, a.ty, b.ty))
}

/// The type of an instance that has no room for its type arguments, such as a converted lambda.
pub fn erased_instance(module: &Module, class: ClassId) -> Type {
    canonical(module, module.own_type(class), &|_| false)
}

/// Each once, in the order of the text.
pub fn parameters_in(module: &Module, ty: Type) -> Vec<TypeParameterId> {
    let mut found = Vec::new();
    module.any_part(ty, Contents::PARAMETER, &mut |part| {
        match module[part].kind {
            TypeKind::Parameter(parameter) if !found.contains(&parameter) => found.push(parameter),
            _ => {}
        }
        false
    });
    found
}

/// The type parameter that the elements of an array have, unless it is reified. The JVM makes such an array for its bound.
pub fn erased_element(module: &Module, array: Type) -> Option<TypeParameterId> {
    let element = module.arguments(array).first().filter(|_| module.class_of(array) == Some(ClassId::ARRAY))?;
    match module.head(element.ty) {
        TypeKind::Parameter(parameter) if !module[parameter].is_reified => Some(parameter),
        _ => None,
    }
}
