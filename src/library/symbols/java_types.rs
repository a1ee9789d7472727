//! Java types as Kotlin sees them: flexible, mapped, or raw.

use super::Converter;
use super::classes::{refers_to, variance};
use super::java_classes::{java_to_kotlin, mutable_counterpart};
use super::nullability::{self, Nullability, Pattern};
use crate::classfile::PRIMITIVES;
use crate::classfile::model::{self, Argument, Flags, Head, Text};
use crate::fir::*;

impl Converter<'_> {
    /// The type, flexible unless `pattern`, its own annotations or `@NullMarked` say otherwise.
    pub fn java_type(&self, ty: &model::Type, pattern: Pattern) -> Type {
        let store = self.store;
        let (lower, upper, is_raw) = match &ty.head {
            Head::Primitive(letter) => return self.primitive(*letter),
            Head::Class(name) => self.class_bounds(name, &ty.arguments, pattern),
            Head::Array => {
                let element = self.java_argument(ty.arguments.first(), pattern.argument(0)).ty;
                (self.array(ty, element, Variance::Invariant), self.array(ty, element, Variance::Out), false)
            }
            head => (self.parameter_type(head), self.parameter_type(head), false),
        };
        let annotated = || nullability::from_annotations(ty.annotations());
        let known = pattern.head().or_else(annotated).or(self.null_marked.then_some(Nullability::Rigid));
        let known = known.filter(|known| *known != Nullability::Unknown);
        let is_unmodifiable =
            ty.annotations().iter().any(|it| it.class.starts_with("org/jetbrains/annotations/Unmodifiable"));
        let bound = |bound: Type, is_upper: bool| {
            let mut bound = store.marked_nullable(bound, known.map_or(is_upper, |it| it == Nullability::Nullable));
            if known
                .is_some_and(|known| lower == upper || known != Nullability::Nullable && (is_upper || !is_unmodifiable))
            {
                bound = store.with_mark(bound, Marks::ENHANCED_NULLABILITY);
            }
            if ty.details.is_some() {
                let classes = || ty.annotations().iter().map(|annotation| store.class_named(&annotation.class));
                bound = store.with_attributes(bound, |attributes| attributes.annotations.extend(classes()));
            }
            if known == Some(Nullability::NotNull) { store.definitely_not_null(bound) } else { bound }
        };
        store.flexible_or_raw_type(bound(lower, false), bound(upper, true), is_raw)
    }

    pub fn java_bound(&self, ty: &model::Type) -> Type {
        self.java_type(ty, Pattern::default())
    }

    pub fn java_supertype(&self, ty: &model::Type) -> Type {
        let Head::Class(name) = &ty.head else { return Type::ANY };
        self.class_bounds(name, &ty.arguments, Pattern::default()).0
    }

    /// The type of an annotation's element or a constant, which is never flexible, and where `Class` means `KClass`.
    pub fn rigid_java_type(&self, ty: &model::Type, array_variance: Variance) -> Type {
        match (&ty.head, ty.arguments.first()) {
            (Head::Array, Some(Argument::Type(_, element))) => {
                self.array(ty, self.rigid_java_type(element, Variance::Invariant), array_variance)
            }
            (Head::Class(name), argument) if name == "java/lang/Class" => {
                self.store.class_type(ClassId::KCLASS, &[self.java_argument(argument, Pattern::default())])
            }
            (Head::Primitive(letter), _) => self.primitive(*letter),
            _ => self.java_supertype(ty),
        }
    }

    fn primitive(&self, letter: u8) -> Type {
        let name = PRIMITIVES.iter().find(|primitive| primitive.0 == letter).map_or("Unit", |primitive| primitive.1);
        self.store.class_type(self.store.top_level_class(Name::KOTLIN, self.store.name(name)), &[])
    }

    fn array(&self, array: &model::Type, element: Type, variance: Variance) -> Type {
        let of_primitives =
            matches!(array.arguments[..], [Argument::Type(_, model::Type { head: Head::Primitive(_), .. })]);
        let primitive_array = of_primitives.then(|| self.store.primitive_array_type(element)).flatten();
        primitive_array
            .unwrap_or_else(|| self.store.class_type(ClassId::ARRAY, &[Projection { variance, ty: element }]))
    }

    fn java_argument(&self, argument: Option<&Argument>, pattern: Pattern) -> Projection {
        let Some(Argument::Type(wildcard, ty)) = argument else { return Projection::STAR };
        Projection { variance: variance(*wildcard), ty: self.java_type(ty, pattern) }
    }

    /// The lower and upper bound, both without `?`, and whether the type is raw.
    fn class_bounds(&self, java_name: &Text, arguments: &[Argument], pattern: Pattern) -> (Type, Type, bool) {
        let store = self.store;
        let (mutable, read_only) = mapped_names(java_name);
        if arguments.is_empty() {
            let erased = self.erased_parameters(&mutable);
            let lower = store.class_type(store.class_named(&mutable), &erased);
            let stars: Projections = erased.iter().map(|_| Projection::STAR).collect();
            let upper = if stars.is_empty() { lower } else { store.class_type(store.class_named(&read_only), &stars) };
            return (lower, upper, !stars.is_empty());
        }
        let converted = arguments.iter().enumerate().map(|(n, it)| self.java_argument(Some(it), pattern.argument(n)));
        let converted: Projections = converted.collect();
        let lower = self.projected(&mutable, &converted);
        // Nothing can be read from a `List<? super T>`, so it is only ever a mutable one.
        let is_write_only = store.arguments(lower).last().is_some_and(|last| last.variance == Variance::In);
        let upper = if mutable == read_only || is_write_only { lower } else { self.projected(&read_only, &converted) };
        (lower, upper, false)
    }

    /// A wildcard against the declared variance of its parameter says nothing, so it becomes a star.
    fn projected(&self, class: &str, arguments: &[Projection]) -> Type {
        let mut arguments = Projections::from_slice(arguments);
        let has_wildcard = arguments.iter().any(|it| matches!(it.variance, Variance::In | Variance::Out));
        if let Some(record) = has_wildcard.then(|| self.library.record(class)).flatten() {
            for (argument, parameter) in arguments.iter_mut().zip(&record.class().type_parameters) {
                let pair = (argument.variance, variance(parameter.variance));
                if matches!(pair, (Variance::In, Variance::Out) | (Variance::Out, Variance::In)) {
                    *argument = Projection::STAR;
                }
            }
        }
        self.store.class_type(self.store.class_named(class), &arguments)
    }

    /// The arguments of a raw type: the first bound of each parameter, with stars for that bound's own arguments.
    fn erased_parameters(&self, class: &str) -> Projections {
        let chain = std::iter::successors(self.library.record(class), |inner| {
            inner.class().status.has(Flags::INNER).then(|| self.outer_record(inner.class()))?
        });
        let chain: smallvec::SmallVec<[_; 2]> = chain.collect();
        let parameters = || chain.iter().flat_map(|record| &record.class().type_parameters);
        let is_java = chain.first().is_some_and(|record| record.class().status.has(Flags::JAVA));
        let erase = |parameter: &model::TypeParameter| {
            let bounds = std::iter::successors(parameter.bounds.first(), |bound| {
                parameters().find(|other| refers_to(&bound.head, other.id, &other.name))?.bounds.first()
            });
            let class_bound = bounds.take(parameters().count()).find(|bound| bound.class_name().is_some());
            class_bound.map_or(Type::NULLABLE_ANY, |bound| self.erased_bound(bound, is_java)).into()
        };
        parameters().map(erase).collect()
    }

    fn erased_bound(&self, bound: &model::Type, is_java: bool) -> Type {
        let (store, name) = (self.store, Text::from(bound.class_name().unwrap_or_default()));
        let (lower, upper) = if is_java { mapped_names(&name) } else { (name.clone(), name) };
        let declared = self.library.record(&lower).map_or(0, |record| record.class().type_parameters.len());
        let stars = Projections::from_elem(Projection::STAR, declared.max(bound.arguments.len()));
        let erased =
            |name: &str, nullable| store.marked_nullable(store.class_type(store.class_named(name), &stars), nullable);
        let nullable = bound.flags.contains(model::TypeFlags::NULLABLE);
        store.flexible_type(erased(&lower, nullable), erased(&upper, nullable || is_java))
    }
}

/// The classes of the lower and the upper bound, which differ for collections.
fn mapped_names(java_name: &Text) -> (Text, Text) {
    let Some(read_only) = java_to_kotlin(java_name) else { return (java_name.clone(), java_name.clone()) };
    (mutable_counterpart(&read_only).map_or_else(|| read_only.clone(), Text::new_static), read_only)
}
