//! Types from Kotlin metadata.

use super::Converter;
use super::classes::variance;
use super::status::string_argument;
use crate::classfile::model::{self, Annotation, Argument, Head, TypeFlags, Value};
use crate::fir::*;

impl Converter<'_> {
    pub fn kotlin_type(&self, ty: &model::Type) -> Type {
        let store = self.store;
        let mut converted = self.unmarked_type(ty);
        if ty.flags.contains(TypeFlags::NULLABLE) {
            converted = store.marked_nullable(converted, true);
        }
        if let Some(details) = &ty.details {
            let annotate =
                |attributes: &mut _| details.annotations.iter().for_each(|it| self.add_annotation(it, attributes));
            let abbreviation =
                details.abbreviation.as_ref().map(|alias| store.with_attributes(self.kotlin_type(alias), annotate));
            converted = store.with_attributes(converted, |attributes| {
                attributes.abbreviation = abbreviation;
                annotate(attributes);
            });
        }
        if ty.flags.contains(TypeFlags::DEFINITELY_NOT_NULL) {
            converted = store.simple_type(TypeKind::DefinitelyNotNull(converted));
        }
        match ty.details.as_ref().and_then(|details| details.upper_bound.as_ref()) {
            Some(upper) => {
                store.flexible_or_raw_type(converted, self.kotlin_type(upper), ty.flags.contains(TypeFlags::RAW))
            }
            None => converted,
        }
    }

    fn unmarked_type(&self, ty: &model::Type) -> Type {
        let (Head::Class(name) | Head::Alias(name)) = &ty.head else { return self.parameter_type(&ty.head) };
        let arguments: Projections = ty.arguments.iter().map(|argument| self.kotlin_argument(argument)).collect();
        let class = self.store.class_named(name);
        let suspending = ty.flags.contains(TypeFlags::SUSPEND).then(|| self.suspend_type(class, &arguments));
        suspending.flatten().unwrap_or_else(|| self.store.class_type(class, &arguments))
    }

    fn kotlin_argument(&self, argument: &Argument) -> Projection {
        match argument {
            Argument::Star => Projection::STAR,
            Argument::Type(projection, ty) => Projection { variance: variance(*projection), ty: self.kotlin_type(ty) },
        }
    }

    /// Metadata writes `suspend (A) -> R` as `Function2<A, Continuation<R>, Any?>`.
    fn suspend_type(&self, class: ClassId, arguments: &[Projection]) -> Option<Type> {
        let (family, _) = self.store.function_class_shape(class).filter(|(family, _)| !family.is_suspend())?;
        let [parameters @ .., continuation, _] = arguments else { return None };
        let result = self.store.arguments(continuation.ty).first()?;
        let class = self.store.function_class(FunctionFamily::new(family.is_reflect(), true), parameters.len());
        Some(self.store.class_type(class, &parameters.iter().chain([result]).copied().collect::<Projections>()))
    }

    fn add_annotation(&self, annotation: &Annotation, attributes: &mut Attributes) {
        match annotation.class.as_str() {
            "kotlin/ExtensionFunctionType" => attributes.marks |= Marks::EXTENSION_FUNCTION,
            "kotlin/UnsafeVariance" => attributes.marks |= Marks::UNSAFE_VARIANCE,
            "kotlin/internal/NoInfer" => attributes.marks |= Marks::NO_INFER,
            "kotlin/internal/Exact" => attributes.marks |= Marks::EXACT,
            "kotlin/jvm/internal/EnhancedNullability" => attributes.marks |= Marks::ENHANCED_NULLABILITY,
            "kotlin/ParameterName" => {
                attributes.parameter_name = string_argument(annotation, "name").map(|name| self.store.name(name));
            }
            "kotlin/ContextFunctionTypeParams" => {
                if let Some(&Value::Int(count)) = annotation.argument("count") {
                    attributes.context_parameters = count as u8;
                }
            }
            other => {
                let class = self.store.class_named(other);
                attributes.annotations.extend(Some(class).filter(|class| !attributes.annotations.contains(class)));
            }
        }
    }
}
