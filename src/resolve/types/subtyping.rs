//! Subtyping. The same walk that answers yes or no also turns a question about type variables into their bounds.

use smallvec::SmallVec;

use crate::fir::*;
use crate::resolve::Module;

/// Types can be written that expand for ever. Past this depth the answer is no.
const MAX_DEPTH: u32 = 100;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::resolve) enum BoundKind {
    Lower,
    Upper,
    Equal,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::resolve) struct Bound {
    pub variable: u32,
    pub kind: BoundKind,
    pub ty: Type,
    /// It comes from `ty <: T?`, so it says nothing about null.
    pub ignores_null: bool,
}

pub(in crate::resolve) struct Subtyping<'m> {
    module: &'m Module,
    /// What must hold of the type variables met so far.
    pub bounds: SmallVec<[Bound; 8]>,
    depth: u32,
}

impl Module {
    /// Type variables count as whatever makes it true.
    pub(crate) fn is_subtype(&self, sub: Type, sup: Type) -> bool {
        sub == sup || Subtyping::new(self).is_subtype(sub, sup)
    }

    pub(crate) fn is_equivalent(&self, a: Type, b: Type) -> bool {
        self.is_subtype(a, b) && self.is_subtype(b, a)
    }

    /// Whether a value of a type that is not marked `?` is surely not null.
    fn excludes_null(&self, ty: Type) -> bool {
        let data = &self[self.lower_bound(ty)];
        !data.nullable
            && match data.kind {
                TypeKind::Parameter(_) | TypeKind::Captured(_) | TypeKind::Intersection => {
                    self.upper_bounds(self.lower_bound(ty)).into_iter().any(|bound| self.excludes_null(bound))
                }
                TypeKind::Variable(_) => false,
                _ => true,
            }
    }

    /// Whether `sub` is, or is bounded by, the parameter or captured type `head`.
    fn reaches(&self, sub: Type, head: TypeKind, through_nullable: bool) -> bool {
        let data = &self[sub];
        (through_nullable || !data.nullable)
            && (data.kind == head || {
                let through_nullable = through_nullable || matches!(data.kind, TypeKind::DefinitelyNotNull(_));
                self.upper_bounds(sub).into_iter().any(|bound| self.reaches(bound, head, through_nullable))
            })
    }
}

impl<'m> Subtyping<'m> {
    pub fn new(module: &'m Module) -> Self {
        Self { module, bounds: SmallVec::new(), depth: 0 }
    }

    pub fn is_subtype(&mut self, sub: Type, sup: Type) -> bool {
        if sub == sup {
            return true;
        }
        let m = self.module;
        if (m[sub].contents | m[sup].contents).contains(Contents::VARIABLE)
            && let Some(answer) = self.bound_variables(sub, sup)
        {
            return answer;
        }
        self.depth += 1;
        let answer = self.depth < MAX_DEPTH && self.is_rigid_subtype(m.lower_bound(sub), m.upper_bound(sup));
        self.depth -= 1;
        answer
    }

    /// Runs one of several ways to a yes, forgetting its bounds if it fails.
    fn attempt(&mut self, check: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.bounds.len();
        let holds = check(self);
        if !holds {
            self.bounds.truncate(before);
        }
        holds
    }

    fn is_rigid_subtype(&mut self, sub: Type, sup: Type) -> bool {
        let m = self.module;
        let (below, above) = (&m[sub], &m[sup]);
        match (below.kind, above.kind) {
            (TypeKind::Error | TypeKind::Unknown, _) | (_, TypeKind::Error | TypeKind::Unknown) => true,
            (_, TypeKind::Intersection) => above.arguments.iter().all(|part| self.is_subtype(sub, part.ty)),
            (_, TypeKind::DefinitelyNotNull(original)) => m.excludes_null(sub) && self.is_subtype(sub, original),
            (_, TypeKind::Parameter(_) | TypeKind::Captured(_)) => {
                let null_fits = above.nullable || m.excludes_null(sub);
                let under_lower_bound = |this: &mut Self| match above.kind {
                    TypeKind::Captured(captured) => m.captured_lower_bound(captured).is_some_and(|lower| {
                        this.is_subtype(sub, if above.nullable { m.marked_nullable(lower, true) } else { lower })
                    }),
                    _ => false,
                };
                m.reaches(sub, above.kind, null_fits)
                    || null_fits && self.is_bottom(sub)
                    || self.attempt(under_lower_bound)
            }
            _ if !above.nullable && !m.excludes_null(sub) => false,
            (_, TypeKind::IntegerLiteral(types)) => {
                let fits = |ty| m.integer_choices(ty).is_some_and(|own| Module::shared_choices(own, types).is_some());
                fits(sub) || self.is_bottom(sub) || m.class_bounds(sub).into_iter().any(fits)
            }
            (TypeKind::IntegerLiteral(types), TypeKind::Class(class)) if m.integer_can_be(types, class) => true,
            (_, TypeKind::Class(ClassId::ANY)) | (TypeKind::Class(ClassId::NOTHING), _) => true,
            (TypeKind::Class(own), TypeKind::Class(class)) if above.arguments.is_empty() => m.inherits(own, class),
            (_, TypeKind::Class(class)) => {
                let instances = m.supertypes_as(sub, class);
                instances.iter().any(|&instance| self.attempt(|this| this.arguments_fit(instance, sup, class)))
                    || self.is_bottom(sub)
            }
            _ => false,
        }
    }

    fn is_bottom(&self, ty: Type) -> bool {
        let m = self.module;
        match m[ty].kind {
            TypeKind::Class(class) => class == ClassId::NOTHING,
            _ => m.upper_bounds(ty).into_iter().any(|bound| self.is_bottom(bound)),
        }
    }

    fn arguments_fit(&mut self, sub: Type, sup: Type, class: ClassId) -> bool {
        let m = self.module;
        if m.arguments(sup).iter().all(|argument| argument.is_star()) {
            return true;
        }
        let pairs = m.arguments(m.capture(sub, true)).iter().zip(m.arguments(sup));
        pairs.zip(m.type_parameters_of(class)).all(|((below, above), &parameter)| {
            match (m[parameter].variance, above.variance) {
                (_, Variance::Star) | (Variance::In, Variance::Out) | (Variance::Out, Variance::In) => true,
                (Variance::Out, _) | (_, Variance::Out) => self.is_subtype(below.ty, above.ty),
                (Variance::In, _) | (_, Variance::In) => self.is_subtype(above.ty, below.ty),
                _ => self.is_subtype(below.ty, above.ty) && self.is_subtype(above.ty, below.ty),
            }
        })
    }

    /// Answers the question if either side is a type variable.
    fn bound_variables(&mut self, sub: Type, sup: Type) -> Option<bool> {
        let m = self.module;
        let variable = |ty| if let TypeKind::Variable(variable) = m.head(ty) { Some(variable) } else { None };
        let is_marked = |ty, mark| variable(ty).is_some() && m.has_mark(ty, mark);
        if is_marked(sub, Marks::NO_INFER) || is_marked(sup, Marks::NO_INFER) {
            return Some(true);
        }
        if is_marked(sub, Marks::EXACT) || is_marked(sup, Marks::EXACT) {
            let (sub, sup) = (m.without_marks(sub, Marks::EXACT), m.without_marks(sup, Marks::EXACT));
            return Some(self.is_subtype(sub, sup) && self.is_subtype(sup, sub));
        }
        let mut answer = None;
        if let Some(above) = variable(sup) {
            let needs_not_null = matches!(m[sup].kind, TypeKind::DefinitelyNotNull(_));
            answer = Some(!needs_not_null || self.is_subtype(sub, Type::ANY));
            self.bounds.push(Bound {
                variable: above,
                kind: BoundKind::Lower,
                ty: self.as_lower_bound(sub, sup),
                ignores_null: m.is_marked_nullable(sup),
            });
        }
        let below = match m[m.lower_bound(sub)].kind {
            TypeKind::Captured(captured) if m[captured].projection.variance == Variance::Out => {
                m[captured].projection.ty
            }
            TypeKind::Intersection => return self.bound_intersection(m.lower_bound(sub), sup).or(answer),
            _ => sub,
        };
        let Some(below_variable) = variable(below) else { return answer };
        let bound = match m[below].kind {
            TypeKind::DefinitelyNotNull(_) => m.marked_nullable(sup, true),
            TypeKind::Flexible { .. } if m[sup].nullable => sup,
            TypeKind::Flexible { lower, .. } if matches!(m[lower].kind, TypeKind::DefinitelyNotNull(_)) => {
                m.marked_nullable(sup, true)
            }
            TypeKind::Flexible { .. } => m.made_flexible(sup),
            _ => sup,
        };
        self.bounds.push(Bound { variable: below_variable, kind: BoundKind::Upper, ty: bound, ignores_null: false });
        let null_fits =
            !m.is_marked_nullable(below) || variable(bound).is_some() || self.is_subtype(Type::NULLABLE_NOTHING, bound);
        Some(null_fits && answer.unwrap_or(true))
    }

    /// What `sub <: T?` or `sub <: T!` says about `T`.
    fn as_lower_bound(&self, sub: Type, variable: Type) -> Type {
        let m = self.module;
        if m.is_marked_nullable(variable) {
            m.with_nullability(sub, false)
        } else if !m.is_flexible(variable) || m.is_marked_nullable(sub) {
            sub
        } else if m.is_flexible(sub) {
            m.flexible_type(m.definitely_not_null(m.lower_bound(sub)), sub)
        } else {
            m.made_flexible(sub)
        }
    }

    fn bound_intersection(&mut self, intersection: Type, sup: Type) -> Option<bool> {
        let m = self.module;
        let parts = m[intersection].arguments.iter().map(|part| part.ty);
        let (variables, others): (Vec<_>, Vec<_>) =
            parts.partition(|&part| matches!(m.head(part), TypeKind::Variable(_)));
        (!variables.is_empty()).then(|| {
            others.into_iter().any(|part| self.attempt(|this| this.is_subtype(part, sup)))
                || variables.into_iter().all(|variable| self.is_subtype(variable, sup))
        })
    }
}
