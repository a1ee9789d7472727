//! Replacing types that cannot be written, or must not escape, by the nearest that can.

use crate::fir::*;
use crate::resolve::Module;

/// Captured types can be bounded by themselves; deeper than this they become `*`.
const MAX_CAPTURE_DEPTH: u8 = 3;

/// What to get rid of.
#[derive(Clone, Copy)]
pub(in crate::resolve) enum Approximation {
    /// Types captured for one subtype check.
    Temporaries,
    /// Literal types only; an expression may keep a captured type.
    Expression,
    /// Captured and literal types, in a bound that a variable is about to be fixed to.
    Bound,
    /// The same, and intersections in `in` positions, as in a type argument or a local variable.
    Local,
    /// Intersections too, and anonymous objects unless the declaration is private.
    Declaration { keeps_anonymous: bool },
    /// One type variable, of which one bound is known.
    Variable { variable: u32, lower: Type, upper: Type },
}

impl Approximation {
    fn targets(self) -> Contents {
        match self {
            Self::Temporaries => Contents::CAPTURED,
            Self::Expression => Contents::INTEGER_LITERAL | Contents::INTERSECTION,
            Self::Bound => Contents::CAPTURED | Contents::INTEGER_LITERAL,
            Self::Local => Contents::CAPTURED | Contents::INTEGER_LITERAL | Contents::INTERSECTION,
            Self::Declaration { .. } => Self::Local.targets() | Contents::LOCAL_CLASS,
            Self::Variable { .. } => Contents::VARIABLE,
        }
    }
}

struct Approximator<'m> {
    module: &'m Module,
    what: Approximation,
    open_captures: Vec<CapturedId>,
}

impl Module {
    #[inline]
    pub(in crate::resolve) fn approximate_up(&self, ty: Type, what: Approximation) -> Type {
        if !self.contains(ty, what.targets()) {
            return ty;
        }
        Approximator { module: self, what, open_captures: Vec::new() }.approximate(ty, true)
    }

    pub(in crate::resolve) fn approximate_down(&self, ty: Type, what: Approximation) -> Type {
        Approximator { module: self, what, open_captures: Vec::new() }.approximate(ty, false)
    }
}

impl Approximator<'_> {
    fn approximate(&mut self, ty: Type, up: bool) -> Type {
        let m = self.module;
        let data = &m[ty];
        if !data.contents.intersects(self.what.targets()) {
            return ty;
        }
        let replaced = match (data.kind, self.what) {
            (TypeKind::Flexible { .. }, _) => {
                let (lower, upper) = (self.approximate(m.lower_bound(ty), up), self.approximate(m.upper_bound(ty), up));
                return if (lower, upper) == (m.lower_bound(ty), m.upper_bound(ty)) {
                    ty
                } else {
                    m.flexible_type(lower, upper)
                };
            }
            (TypeKind::DefinitelyNotNull(original), _) => m.definitely_not_null(self.approximate(original, up)),
            (TypeKind::Variable(own), Approximation::Variable { variable, lower, upper }) if own == variable => {
                if up {
                    upper
                } else {
                    lower
                }
            }
            (TypeKind::Captured(captured), _) if self.replaces(captured) => self.approximate_captured(captured, up),
            (
                TypeKind::IntegerLiteral(types),
                Approximation::Expression
                | Approximation::Bound
                | Approximation::Local
                | Approximation::Declaration { .. },
            ) => m.integer_type(types, None),
            (TypeKind::Intersection, _) => return self.approximate_intersection(ty, up),
            (TypeKind::Class(class), Approximation::Declaration { keeps_anonymous: false })
                if m.kind_of(class) == Some(ClassKind::AnonymousObject) =>
            {
                let supertype =
                    m.class(class).and_then(|class| class.supertypes().first().copied()).unwrap_or(Type::ANY);
                if up {
                    self.approximate(Substitution::of_class_type(m, ty).apply(m, supertype), true)
                } else {
                    Type::NOTHING
                }
            }
            (TypeKind::Class(class), _) => self.approximate_arguments(ty, class, up),
            _ => ty,
        };
        if data.nullable { m.marked_nullable(replaced, true) } else { replaced }
    }

    fn replaces(&self, captured: CapturedId) -> bool {
        match self.what {
            Approximation::Temporaries => self.module[captured].is_temporary,
            Approximation::Bound | Approximation::Local | Approximation::Declaration { .. } => true,
            Approximation::Expression | Approximation::Variable { .. } => false,
        }
    }

    fn approximate_captured(&mut self, captured: CapturedId, up: bool) -> Type {
        let m = self.module;
        let bound = match up {
            true if self.open_captures.len() > usize::from(MAX_CAPTURE_DEPTH) => return Type::NULLABLE_ANY,
            true => m.intersect(&m.upper_bounds(m.simple_type(TypeKind::Captured(captured)))),
            false => m.captured_lower_bound(captured).unwrap_or(Type::NOTHING),
        };
        self.open_captures.push(captured);
        let approximated = self.approximate(bound, up);
        self.open_captures.pop();
        approximated
    }

    fn approximate_intersection(&mut self, ty: Type, up: bool) -> Type {
        let m = self.module;
        let parts: Vec<Type> = m[ty].arguments.iter().map(|part| self.approximate(part.ty, up)).collect();
        match self.what {
            Approximation::Declaration { .. } if up => self.approximate_declared_intersection(&parts),
            Approximation::Declaration { .. } => Type::NOTHING,
            _ if parts.iter().eq(m[ty].arguments.iter().map(|part| &part.ty)) => ty,
            _ => m.intersect(&parts),
        }
    }

    fn approximate_declared_intersection(&self, parts: &[Type]) -> Type {
        let m = self.module;
        let joined = m.common_supertype(parts);
        if matches!(m.head(joined), TypeKind::Intersection) {
            m.marked_nullable(Type::ANY, m.can_be_null(joined))
        } else {
            joined
        }
    }

    fn approximate_arguments(&mut self, ty: Type, class: ClassId, up: bool) -> Type {
        let m = self.module;
        let mut arguments = Projections::new();
        for (&argument, &parameter) in m[ty].arguments.iter().zip(m.type_parameters_of(class)) {
            match self.approximate_argument(argument, parameter, up) {
                Some(approximated) => arguments.push(approximated),
                None => return Type::NOTHING,
            }
        }
        if arguments[..] == m[ty].arguments[..] {
            return ty;
        }
        m.with_attributes(m.with_arguments(ty, &arguments), |attributes| attributes.abbreviation = None)
    }

    /// The compiler gives up on an intersection only if a number is part of it.
    fn is_empty_intersection(&self, ty: Type) -> bool {
        let m = self.module;
        let is_number =
            |class: ClassId| class.is_unsigned() || class.is_primitive() && m.inherits(class, ClassId::NUMBER);
        m.head(ty) == TypeKind::Intersection
            && m.arguments(ty).iter().any(|part| {
                matches!(m.head(part.ty), TypeKind::IntegerLiteral(_))
                    || m.class_of(part.ty).is_some_and(is_number) && !m.is_marked_nullable(part.ty)
            })
    }

    /// `None` if no argument makes a subtype.
    fn approximate_argument(
        &mut self,
        argument: Projection,
        parameter: TypeParameterId,
        up: bool,
    ) -> Option<Projection> {
        let m = self.module;
        if !m.contains(argument.ty, self.what.targets()) {
            return Some(argument);
        }
        let captured = if let TypeKind::Captured(captured) = m.head(argument.ty) { Some(captured) } else { None };
        let captured = captured.filter(|&captured| self.replaces(captured));
        let variance = if argument.variance == Variance::Invariant { m[parameter].variance } else { argument.variance };
        let was_star =
            captured.is_some_and(|captured| m[captured].projection.is_star() && m[captured].parameter == parameter);
        if up
            && (captured.is_some_and(|captured| self.open_captures.contains(&captured))
                || was_star && variance != Variance::In)
        {
            return Some(Projection::STAR);
        }
        if variance != Variance::Invariant {
            let drops_intersection = !matches!(
                self.what,
                Approximation::Temporaries | Approximation::Bound | Approximation::Variable { .. }
            );
            if up && variance == Variance::In && drops_intersection && self.is_empty_intersection(argument.ty) {
                return Some(Projection::STAR);
            }
            let ty = self.approximate(argument.ty, up == (variance == Variance::Out));
            let is_vacuous = up
                && variance == Variance::In
                && m.is_nothing(ty)
                && ty != argument.ty
                && self.what.targets() != Contents::VARIABLE;
            return Some(if is_vacuous { Projection::STAR } else { Projection { ty, ..argument } });
        }
        let (upper, lower) = (self.approximate(argument.ty, true), self.approximate(argument.ty, false));
        match () {
            _ if upper == lower || upper == argument.ty => Some(upper.into()),
            _ if !up => None,
            _ if !m.is_nothing_like(lower) && captured.is_some() => {
                Some(Projection { variance: Variance::In, ty: lower })
            }
            _ => Some(Projection { variance: Variance::Out, ty: upper }),
        }
    }
}
