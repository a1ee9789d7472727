//! The least type above several others, as the branches of an `if` or the items of a list need.

use smallvec::SmallVec;

use super::Subtyping;
use super::intersect::retain_unless;
use crate::fir::*;
use crate::resolve::Module;

type Types = SmallVec<[Type; 4]>;

impl Module {
    /// Type variables among the inputs give way to whatever the others have in their place.
    pub(crate) fn common_supertype(&self, types: &[Type]) -> Type {
        match *types {
            [] => Type::NOTHING,
            [first, ref rest @ ..] if rest.iter().all(|&ty| ty == first) => first,
            _ => self.with_shared_decorations(
                self.join(types, types.iter().map(|&ty| i32::from(self[ty].nesting)).max().unwrap_or(0)),
                types,
            ),
        }
    }

    /// `budget` is how much deeper arguments may be joined before they turn into `*`.
    fn join(&self, types: &[Type], budget: i32) -> Type {
        if let [only] = *types {
            return only;
        }
        if types.contains(&Type::ERROR) {
            return Type::ERROR;
        }
        let lower = self.join_rigid(types.iter().map(|&ty| self.lower_bound(ty)).collect(), budget);
        if !types.iter().any(|&ty| self.is_flexible(ty)) {
            return lower;
        }
        self.flexible_type(lower, self.join_rigid(types.iter().map(|&ty| self.upper_bound(ty)).collect(), budget))
    }

    fn join_rigid(&self, mut types: Types, budget: i32) -> Type {
        let is_variable = |ty: Type| matches!(self.head(ty), TypeKind::Variable(_));
        let may_be_null = |ty: Type| self[ty].nullable || !is_variable(ty) && self.needs_null_check(ty);
        let (nullable, marked) = (types.iter().any(|&ty| may_be_null(ty)), types.iter().any(|&ty| self[ty].nullable));
        types.iter_mut().filter(|_| marked).for_each(|ty| *ty = self.with_nullability(*ty, false));
        if !types.iter().all(|&ty| is_variable(ty)) {
            types.retain(|ty| !is_variable(*ty));
        }
        let joined = self.join_not_null(types, budget);
        if marked || nullable && !self.needs_null_check(joined) { self.marked_nullable(joined, true) } else { joined }
    }

    fn join_not_null(&self, all: Types, budget: i32) -> Type {
        let mut types = Types::new();
        for &ty in &all {
            if !types.iter().any(|&known| self.same_type(known, ty)) {
                types.push(ty);
            }
        }

        retain_unless(&mut types, |ty, other| {
            let is_literal = matches!(self[other].kind, TypeKind::IntegerLiteral(_));
            let mut subtyping = Subtyping::new(self);
            self.is_nothing(ty) || !is_literal && subtyping.is_subtype(ty, other) && subtyping.bounds.is_empty()
        });
        match types[..] {
            [only] => only,
            _ => self.join_integer_literals(&types).unwrap_or_else(|| self.join_by_heads(&types, budget)),
        }
    }

    /// An alias, a name or an annotation survives a join only if all the inputs have it.
    fn with_shared_decorations(&self, joined: Type, inputs: &[Type]) -> Type {
        if !self.contains(joined, Contents::ATTRIBUTES) {
            return joined;
        }
        self.with_attributes(joined, |kept| {
            for other in inputs.iter().map(|&ty| self.attributes(ty)) {
                kept.abbreviation = kept.abbreviation.filter(|&alias| other.abbreviation == Some(alias));
                kept.parameter_name = kept.parameter_name.filter(|&name| other.parameter_name == Some(name));
                kept.annotations.retain(|annotation| other.annotations.contains(annotation));
            }
        })
    }

    fn join_integer_literals(&self, types: &[Type]) -> Option<Type> {
        let choices =
            |&ty: &Type| if let TypeKind::IntegerLiteral(choices) = self[ty].kind { Some(choices) } else { None };
        let shared =
            types.iter().try_fold(choices(types.first()?)?, |shared, ty| Self::shared_choices(shared, choices(ty)?))?;
        Some(self.simple_type(TypeKind::IntegerLiteral(shared)))
    }

    /// The classes and type parameters that a type is an instance of, nearest first.
    fn heads_above(&self, ty: Type, heads: &mut Vec<TypeKind>) {
        match self[ty].kind {
            TypeKind::Class(class) => heads.extend(self.ancestors(class).iter().map(|known| TypeKind::Class(known.0))),
            kind => {
                heads.extend(matches!(kind, TypeKind::Parameter(_) | TypeKind::Captured(_)).then_some(kind));
                self.upper_bounds(ty).into_iter().for_each(|bound| self.heads_above(bound, heads));
            }
        }
    }

    fn join_by_heads(&self, types: &[Type], budget: i32) -> Type {
        let heads_of = |ty| {
            let mut heads = Vec::new();
            self.heads_above(ty, &mut heads);
            heads
        };
        let mut shared = SmallVec::<[TypeKind; 8]>::new();
        for head in heads_of(types[0]) {
            if !shared.contains(&head) {
                shared.push(head);
            }
        }
        for &ty in &types[1..] {
            let heads = heads_of(ty);
            shared.retain(|head| heads.contains(head));
        }
        retain_unless(&mut shared, |head, other| match (head, other) {
            (TypeKind::Class(above), TypeKind::Class(below)) => self.inherits(below, above),
            (_, TypeKind::Class(_)) => false,
            _ => heads_of(self.simple_type(other)).contains(&head),
        });
        let parts: Types = shared
            .into_iter()
            .map(|head| {
                if let TypeKind::Class(class) = head {
                    self.join_as(types, class, budget)
                } else {
                    self.simple_type(head)
                }
            })
            .collect();
        if parts.is_empty() { Type::ANY } else { self.intersection_of(&parts) }
    }

    fn join_as(&self, types: &[Type], class: ClassId, budget: i32) -> Type {
        let instances: Types = types.iter().flat_map(|&ty| self.supertypes_as(ty, class)).collect();
        let arguments = self.type_parameters_of(class).iter().enumerate().map(|(index, &parameter)| {
            let mut given: Projections = instances
                .iter()
                .filter_map(|&instance| self.arguments(instance).get(index))
                .map(|&argument| self.uncaptured(argument))
                .collect();
            if !given.iter().all(|argument| matches!(self.head(argument.ty), TypeKind::Variable(_))) {
                given.retain(|argument| !matches!(self.head(argument.ty), TypeKind::Variable(_)));
            }
            let recurs = self[parameter].variance != Variance::In && self.leads_back(&given, types);
            if recurs || given.is_empty() || given.iter().any(|argument| argument.is_star()) {
                Projection::STAR
            } else {
                self.join_arguments(self[parameter].variance, &given, budget)
            }
        });
        self.class_type(class, &arguments.collect::<Projections>())
    }

    /// Whether joining these arguments would be joining `types` again, as with `Comparable<A>` and `Comparable<B>`.
    fn leads_back(&self, arguments: &[Projection], types: &[Type]) -> bool {
        let is_unknown =
            |ty: Type| matches!(self.head(ty), TypeKind::Captured(captured) if self[captured].projection.is_star());
        let is_like = |argument: Type, ty: Type| {
            let classes = |ty| self.class_bounds(ty).into_iter().map(|bound| self.class_of(bound));
            self.same_type(ty, self.lower_bound(argument)) || is_unknown(argument) && classes(argument).eq(classes(ty))
        };
        arguments.len() == types.len()
            && arguments.iter().all(|argument| types.iter().any(|&ty| is_like(argument.ty, ty)))
            && types.iter().all(|&ty| arguments.iter().any(|argument| is_like(argument.ty, ty)))
    }

    fn uncaptured(&self, argument: Projection) -> Projection {
        match self[argument.ty].kind {
            TypeKind::Captured(captured) if self[captured].is_temporary => self[captured].projection,
            _ => argument,
        }
    }

    fn join_arguments(&self, declared: Variance, given: &[Projection], budget: i32) -> Projection {
        if budget <= 0 {
            return Projection::STAR;
        }
        let types: Types = given.iter().map(|argument| argument.ty).collect();
        let has = |variance| given.iter().any(|argument| argument.variance == variance);
        if declared == Variance::Invariant && !has(Variance::In) && !has(Variance::Out) {
            let closed = types.iter().filter(|&&ty| !self.contains(ty, Contents::VARIABLE | Contents::INTEGER_LITERAL));
            if let Some(&same) =
                closed.chain(&types).find(|&&ty| types.iter().all(|&other| self.is_equivalent(ty, other)))
            {
                return same.into();
            }
        }
        let use_site = |variance| if declared == Variance::Invariant { variance } else { Variance::Invariant };
        if declared == Variance::In || declared == Variance::Invariant && has(Variance::In) {
            return if has(Variance::Out) {
                Projection::STAR
            } else {
                Projection { variance: use_site(Variance::In), ty: self.intersect(&types) }
            };
        }
        Projection { variance: use_site(Variance::Out), ty: self.join(&types, budget - 1) }
    }
}
