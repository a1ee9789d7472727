//! Resolves types as written.

use smallvec::SmallVec;

use super::Resolver;
use super::imports::Container;
use super::scopes::{Local, ScopeKind};
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::source::Span;

const MAX_TYPE_SIZE: u32 = 5000;

#[derive(Clone, Copy)]
pub(super) enum Classifier {
    Class(ClassId),
    Parameter(TypeParameterId),
}

impl Resolver<'_> {
    /// An implicit type stays [`Type::UNKNOWN`].
    pub(super) fn resolve_type(&mut self, type_ref: TypeRefId) -> Type {
        self.resolve_type_of_operand(type_ref, None)
    }

    /// After `is` and `as`, type arguments may be left out if the type of the operand implies them.
    pub(super) fn resolve_type_of_operand(&mut self, type_ref: TypeRefId, operand: Option<Type>) -> Type {
        let m = self.module;
        let written = self[type_ref];
        if written.ty != Type::UNKNOWN {
            return written.ty;
        }
        let ty = match written.kind {
            TypeRefKind::Implicit => return Type::UNKNOWN,
            TypeRefKind::Named(segments) => self.resolve_named_type(segments, operand, written.span),
            TypeRefKind::Function { is_suspend, context_parameters, receiver, parameters, result } => {
                if !context_parameters.is_empty() {
                    self.report_context_parameters(written.span);
                }
                let mut inputs: SmallVec<[Type; 4]> =
                    receiver.map(|receiver| self.resolve_type(receiver)).into_iter().collect();
                for parameter in parameters.ids() {
                    let FunctionTypeParameter { name, ty } = self[parameter];
                    let ty = self.resolve_type(ty);
                    inputs.push(if name.is_some() {
                        m.with_attributes(ty, |attributes| attributes.parameter_name = name)
                    } else {
                        ty
                    });
                }
                m.function_type(
                    FunctionFamily::new(false, is_suspend),
                    &inputs,
                    self.resolve_type(result),
                    receiver.is_some(),
                )
            }
            TypeRefKind::Intersection(left, right) => {
                self.resolve_type(right);
                m.definitely_not_null(self.resolve_type(left))
            }
            TypeRefKind::Dynamic => {
                self.error("UNSUPPORTED", written.span, "the JVM has no `dynamic` type");
                Type::ERROR
            }
            TypeRefKind::Error(_) => Type::ERROR,
        };
        let ty = if written.nullable { m.marked_nullable(ty, true) } else { ty };
        let ty = written.annotations.ids().fold(ty, |ty, annotation| self.annotate_type(ty, self[annotation]));
        let ty = self.within_size_limit(ty, written.span);
        self[type_ref].ty = ty;
        ty
    }

    /// A type can double with each line of code, as in `val b = a to a`.
    #[inline]
    pub(super) fn within_size_limit(&mut self, ty: Type, span: Span) -> Type {
        if self.module[ty].size <= MAX_TYPE_SIZE { ty } else { self.refuse_size(span) }
    }

    #[cold]
    fn refuse_size(&mut self, span: Span) -> Type {
        self.report(Diagnostic::limit(span, format!("this type has more than {MAX_TYPE_SIZE} parts")));
        Type::ERROR
    }

    pub(super) fn report_context_parameters(&mut self, span: Span) {
        self.error("UNSUPPORTED_FEATURE", span, "context parameters are experimental in Kotlin 2.3 and off by default");
    }

    fn annotate_type(&mut self, ty: Type, annotation: ExprId) -> Type {
        let m = self.module;
        let ExprKind::Annotation { ty: class, arguments, .. } = self[annotation].kind else { return ty };
        if !arguments.is_empty() {
            self.unsupported(self.span(annotation), "an annotation with arguments on a type");
        }
        match m.class_of(self.resolve_type(class)) {
            Some(ClassId::UNSAFE_VARIANCE) => m.with_mark(ty, Marks::UNSAFE_VARIANCE),
            Some(ClassId::EXTENSION_FUNCTION_TYPE) => m.with_mark(ty, Marks::EXTENSION_FUNCTION),
            Some(class) => m.with_attributes(ty, |attributes| attributes.annotations.push(class)),
            None => ty,
        }
    }

    /// The class or type parameter that a simple name means here.
    pub(super) fn find_classifier(&mut self, name: Name, span: Span) -> Option<Classifier> {
        let m = self.module;
        let local = self
            .locals(name)
            .find_map(|(local, depth)| if let Local::Class(class) = local { Some((class, depth)) } else { None });
        let nearer = self.scopes_around().take_while(|&(_, depth)| local.is_none_or(|local| local.1 < depth));
        let found = nearer.into_iter().find_map(|(kind, _)| match kind {
            ScopeKind::TypeParameters(parameters) => self[parameters]
                .iter()
                .map(|parameter| parameter.symbol)
                .find(|&symbol| m[symbol].name == name)
                .map(Classifier::Parameter),
            ScopeKind::Statics { class, .. } => m.nested_classifier(class, name).map(Classifier::Class),
            _ => None,
        });
        if let Some(found) = found.or(local.map(|local| Classifier::Class(local.0))) {
            return Some(found);
        }
        let visible = |level: &'_ super::imports::ImportLevel| {
            level.classes.iter().copied().filter(|&class| self.can_see_class(class)).collect::<SmallVec<[ClassId; 2]>>()
        };
        let levels = m.import_levels(self.file.id, name, false);
        let classes = levels.iter().map(visible).find(|classes| !classes.is_empty());
        let Some(classes) = classes else {
            let hidden = *levels.first()?.classes.first()?;
            self.error("INVISIBLE_REFERENCE", span, format!("`{}` is not visible from here", m.readable_class(hidden)));
            return Some(Classifier::Class(hidden));
        };
        if classes.iter().any(|&class| m.expanded_class(class) != m.expanded_class(classes[0])) {
            self.error(
                "OVERLOAD_RESOLUTION_AMBIGUITY",
                span,
                format!("several imports offer a class `{}`", m.text(name)),
            );
        }
        Some(Classifier::Class(classes[0]))
    }

    fn resolve_named_type(&mut self, segments: List<TypeSegment>, operand: Option<Type>, span: Span) -> Type {
        let m = self.module;
        let path: SmallVec<[Name; 4]> = self[segments].iter().map(|segment| segment.name).collect();
        let Some((&first, rest)) = path.split_first() else { return Type::ERROR };
        let class = match self.find_classifier(first, span) {
            Some(Classifier::Parameter(parameter)) if rest.is_empty() => return m.parameter_type(parameter),
            Some(Classifier::Class(outermost)) => rest.iter().try_fold(outermost, |outer, &name| {
                m.class_in(Container { package: Name::EMPTY, class: Some(outer) }, name)
            }),
            _ => None,
        };
        let Some(class) = class.or_else(|| m.container(&path).filter(|_| !rest.is_empty())?.class) else {
            if rest.is_empty()
                || self.may_be_from_missing_library(first)
                || m.text(first).starts_with(char::is_uppercase)
            {
                self.report_unresolved_type(
                    if self.may_be_from_missing_library(first) { first } else { path[path.len() - 1] },
                    span,
                );
            } else {
                self.report_unresolved_path(&path, "UNRESOLVED_REFERENCE", span);
            }
            return Type::ERROR;
        };
        self.ensure_alias_expanded(class, span);
        let mut written = Projections::new();
        for segment in segments.ids().rev() {
            written.extend(self.resolve_type_arguments(self[segment].arguments));
        }
        let own = m.class(class).map_or(0, |class| class.own_type_parameters);
        if let Some(operand) = operand.filter(|_| written.is_empty() && own > 0) {
            return self.complete_bare_type(class, operand, span);
        }
        if written.len() < own || written.len() > m.type_parameters_of(class).len() {
            self.error(
                "WRONG_NUMBER_OF_TYPE_ARGUMENTS",
                span,
                format!("`{}` takes {own} type arguments, not {}", m.readable_class(class), written.len()),
            );
            return Type::ERROR;
        }
        self.applied_class(class, written)
    }

    fn report_unresolved_type(&mut self, name: Name, span: Span) {
        if !self.may_be_from_missing_library(name) {
            self.error("UNRESOLVED_REFERENCE", span, format!("unresolved type `{}`", self.module.text(name)));
        }
    }

    /// `_` gives [`Type::UNKNOWN`].
    pub(super) fn resolve_type_arguments(&mut self, arguments: List<TypeArgument>) -> Projections {
        let resolve = |argument| match self[argument] {
            TypeArgument::Star => Projection::STAR,
            TypeArgument::Placeholder => Type::UNKNOWN.into(),
            TypeArgument::Type(variance, ty) => Projection { variance, ty: self.resolve_type(ty) },
        };
        arguments.ids().map(resolve).collect()
    }

    /// The type of a class or alias. Arguments for the classes around it come from the place of use.
    pub(super) fn applied_class(&self, class: ClassId, mut arguments: Projections) -> Type {
        let m = self.module;
        let Some(symbol) = m.class(class) else { return Type::ERROR };
        for &outer in symbol.type_parameters.iter().skip(arguments.len()) {
            arguments.push(self.outer_argument(class, outer).into());
        }
        let ty = m.class_type(class, &arguments);
        if symbol.kind != ClassKind::TypeAlias {
            return ty;
        }
        let expansion = symbol.supertypes().first().map_or(Type::ERROR, |&expansion| {
            Substitution::new(&symbol.type_parameters, arguments).apply(m, expansion)
        });
        m.with_attributes(expansion, |attributes| attributes.abbreviation = Some(ty))
    }

    /// An inner class of a superclass gets the arguments that the subclass passes up.
    fn outer_argument(&self, inner: ClassId, parameter: TypeParameterId) -> Type {
        let m = self.module;
        let own = m.parameter_type(parameter);
        let Some(outer) = m.class_name(inner).outer else { return own };
        let as_outer = |class| {
            std::iter::successors(Some(m.own_type(class)), |&ty| {
                Some(Substitution::of_class_type(m, ty).apply(m, m.superclass_type(m.class_of(ty)?)?))
            })
            .find(|&ty| m.class_of(ty) == Some(outer))
        };
        self.enclosing_classes().find_map(as_outer).map_or(own, |ty| Substitution::of_class_type(m, ty).apply(m, own))
    }

    fn complete_bare_type(&mut self, class: ClassId, operand: Type, span: Span) -> Type {
        let m = self.module;
        let Some(class) = m.expanded_class(class) else { return Type::ERROR };
        let implied = |bound: Type| {
            if let Some(supertype) = m.supertype_as(bound, class) {
                return Some(
                    m.approximate_up(m.marked_nullable(supertype, false), super::types::Approximation::Temporaries),
                );
            }
            let pattern = m.supertype_as(m.own_type(class), m.class_of(bound)?)?;
            let argument = |&parameter: &TypeParameterId| {
                let mut pairs = m.arguments(pattern).iter().zip(m.arguments(bound));
                pairs
                    .find(|(declared, _)| m.head(declared.ty) == TypeKind::Parameter(parameter))
                    .map(|(_, &given)| given)
            };
            Some(
                m.class_type(
                    class,
                    &m.type_parameters_of(class).iter().map(argument).collect::<Option<Projections>>()?,
                ),
            )
        };
        m.class_bounds(operand).into_iter().find_map(implied).unwrap_or_else(|| {
            if !m.contains(operand, Contents::ERROR) {
                self.error(
                    "NO_TYPE_ARGUMENTS_ON_RHS",
                    span,
                    format!("write `{}`: its type arguments cannot be worked out", m.readable(m.star_type(class))),
                );
            }
            m.star_type(class)
        })
    }
}
