//! Copies of members with type arguments put in.

use std::sync::OnceLock;

use super::Callables;
use crate::fir::*;
use crate::resolve::Module;
use crate::resolve::types::Approximation;

impl Module {
    /// A member of the class of `ty`, as `owner` has it. It stays the same symbol if the arguments do not touch it.
    pub(crate) fn seen_from(&self, member: CallableId, ty: Type, owner: ClassId, seen_in: Option<Type>) -> CallableId {
        let symbol = &self[member];
        let Some(class) = self.class_of(ty) else { return member };
        let mut substitution = Substitution::default();
        for (&parameter, argument) in self.type_parameters_of(class).iter().zip(self.arguments(ty)) {
            if self[argument.ty].kind != TypeKind::Parameter(parameter) || self[argument.ty].nullable {
                substitution.push(parameter, argument.ty);
            }
        }
        if substitution.is_empty() {
            return member;
        }
        let telling_type = match symbol.kind {
            CallableKind::Field => symbol.return_type.get().copied(),
            _ => symbol.seen_in.or(symbol.owner.map(|owner| self.own_type(owner))),
        };
        if telling_type.is_some_and(|ty| substitution.apply(self, ty) == ty) {
            return member;
        }
        let mut copy = self.substituted(member, substitution);
        if copy.kind != CallableKind::Constructor {
            copy.owner = Some(owner);
        }
        copy.seen_in = Some(seen_in.unwrap_or_else(|| self.own_type(owner)));
        self.add_callable(copy)
    }

    /// Captures projections, except where the parameter is covariant anyway and its bound says it all.
    pub(super) fn captured_for_members(&self, ty: Type, class: ClassId) -> Type {
        let captured = self.capture(ty, false);
        let argument = |(argument, &parameter): (&Projection, &TypeParameterId)| match self[argument.ty].kind {
            TypeKind::Captured(_)
                if self[parameter].variance == Variance::Out && !self.arguments(ty).contains(argument) =>
            {
                self.approximate_up(argument.ty, Approximation::Bound).into()
            }
            _ => *argument,
        };
        self.with_arguments(
            captured,
            &self.arguments(captured).iter().zip(self.type_parameters_of(class)).map(argument).collect::<Projections>(),
        )
    }

    /// A copy of a callable, with new type parameters if the substitution changes their bounds.
    pub(crate) fn substituted(&self, callable: CallableId, mut substitution: Substitution) -> Callable {
        let mut copy = self[callable].clone();
        let bounds_change = |&parameter: &TypeParameterId| {
            self[parameter].bounds().iter().any(|&bound| substitution.apply(self, bound) != bound)
        };
        if copy.type_parameters.iter().any(bounds_change) {
            copy.type_parameters = self.fresh_type_parameters(&copy.type_parameters, &mut substitution);
        }
        self.map_signature(&mut copy, |ty| substitution.apply(self, ty));
        copy.pending_substitution = copy.return_type.get().is_none().then(|| Box::new(substitution));
        copy.provenance = Provenance::Substitution(callable);
        copy
    }

    pub(crate) fn map_signature(&self, callable: &mut Callable, change: impl Fn(Type) -> Type) {
        callable.receiver = callable.receiver.map(&change);
        callable.context_parameters.iter_mut().for_each(|ty| *ty = change(*ty));
        for parameter in &mut callable.parameters {
            parameter.ty = change(parameter.ty);
            parameter.vararg = parameter.vararg.map(&change);
        }
        if let Some(ty) = callable.return_type.get_mut() {
            *ty = change(*ty);
        }
    }

    fn fresh_type_parameters(
        &self,
        old: &[TypeParameterId],
        substitution: &mut Substitution,
    ) -> Box<[TypeParameterId]> {
        let copy = |&parameter: &TypeParameterId| {
            self.add_type_parameter(TypeParameter { bounds: OnceLock::new(), ..self[parameter] })
        };
        let new: Box<[TypeParameterId]> = old.iter().map(copy).collect();
        old.iter().zip(&new).for_each(|(&old, &new)| substitution.push(old, self.parameter_type(new)));
        for (&old, &new) in old.iter().zip(&new) {
            self[new]
                .bounds
                .get_or_init(|| self[old].bounds().iter().map(|&bound| substitution.apply(self, bound)).collect());
        }
        new
    }

    /// The compiler substitutes type parameters for themselves in the scopes of local and nested classes, which shows.
    pub(crate) fn constructor_as_found(
        &self,
        constructor: CallableId,
        class: ClassId,
        is_in_generic_class: bool,
    ) -> CallableId {
        let has_generic_bound = |&parameter: &TypeParameterId| {
            self[parameter].bounds().iter().any(|&bound| self.contains(bound, Contents::PARAMETER))
        };
        let name = self.class_name(class);
        let is_copied = (name.is_local && name.outer.is_none() || self.is_inner(class) && is_in_generic_class)
            && !self.type_parameters_of(class).is_empty()
            || is_in_generic_class && self[constructor].type_parameters.iter().any(has_generic_bound);
        if is_copied && self[constructor].kind == CallableKind::Constructor {
            self.add_callable(self.substituted(constructor, Substitution::default()))
        } else {
            constructor
        }
    }

    /// The constructors of the class that an alias expands to, taking the alias's type parameters.
    pub(super) fn alias_constructors(&self, alias: ClassId) -> Callables {
        let Some((symbol, &expansion)) =
            self.class(alias).and_then(|symbol| Some((symbol, symbol.supertypes().first()?)))
        else {
            return Callables::new();
        };
        let abbreviation = self.own_type(alias);
        let constructors = self.class_of(expansion).map_or(&[][..], |class| self.constructors(class));
        let through_alias = |&constructor: &CallableId| {
            let mut copy = self[constructor].clone();
            let substitution = Substitution::new(&copy.type_parameters, self.arguments(expansion).iter().copied());
            self.map_signature(&mut copy, |ty| substitution.apply(self, ty));
            copy.type_parameters = symbol.type_parameters.clone();
            let result = self.with_attributes(self.marked_nullable(expansion, false), |attributes| {
                attributes.abbreviation = Some(abbreviation)
            });
            copy.return_type = result.into();
            if copy.kind == CallableKind::Constructor {
                copy.provenance = Provenance::AliasConstructor(constructor);
            } else {
                let name = self.class_name(alias);
                (copy.package, copy.owner, copy.name) = (name.package, name.outer, name.name);
            }
            self.add_callable(copy)
        };
        constructors.iter().map(through_alias).collect()
    }
}
