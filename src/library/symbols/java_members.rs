//! Java methods, constructors and fields.

use super::Converter;
use super::nullability::{self, Nullability, Pattern};
use crate::classfile::model::{self, Annotation, Flags, Head};
use crate::fir::*;

impl Converter<'_> {
    pub fn java_callable(&mut self, class: &model::Class, member: &model::Callable) -> Callable {
        let has = |annotation| member.status.annotation(annotation).is_some();
        self.null_marked = has("org/jspecify/annotations/NullMarked")
            || class.status.has(Flags::NULL_MARKED) && !has("org/jspecify/annotations/NullUnmarked");
        let mut symbol = Callable { provenance: Provenance::Java, ..self.untyped_callable(member) };
        symbol.type_parameters = self.declare_type_parameters(&member.type_parameters, true).into();

        let is_static = member.status.has(Flags::STATIC);
        let is_element = class.kind == model::ClassKind::Annotation && !is_static;
        let mut predefined = nullability::predefined(&class.name, &member.name, member.parameters.len());
        let parameters = member.parameters.iter().enumerate().map(|(index, parameter)| {
            let is_vararg = parameter.flags.contains(Flags::VARARG);
            let pattern = pattern(&parameter.annotations, &parameter.ty, is_vararg).or(predefined.next());
            let ty = match is_element {
                true => {
                    self.rigid_java_type(&parameter.ty, if is_vararg { Variance::Out } else { Variance::Invariant })
                }
                false => self.java_type(&parameter.ty, pattern.unwrap_or_default()),
            };
            self.parameter(index, parameter, ty)
        });
        symbol.parameters = parameters.collect();

        let Some(returns) = &member.returns else { return symbol };
        let is_constant = member.kind == model::CallableKind::Field
            && is_static
            && member.constant.is_some()
            && !member.status.has(Flags::MUTABLE);
        let return_type = if is_element {
            symbol.kind = CallableKind::Property;
            self.rigid_java_type(returns, Variance::Invariant)
        } else if is_constant {
            self.rigid_java_type(returns, Variance::Invariant)
        } else {
            let known = pattern(&member.status.annotations, returns, false);
            self.java_type(returns, known.or(predefined.next()).unwrap_or_default())
        };
        symbol.return_type = return_type.into();
        symbol.constant = member.constant.as_ref().filter(|_| is_constant).and_then(|it| self.literal(it, return_type));
        let keeps_type = matches!(member.name.as_str(), "inc" | "dec") && self.is_subclass(returns, &class.name);
        let is_operator =
            symbol.kind == CallableKind::Function && !is_static && has_operator_shape(member, returns, keeps_type);
        if let Some(status) = symbol.status.get_mut() {
            status.modifiers.set(Modifiers::OPERATOR, is_operator);
            if symbol.kind == CallableKind::Field {
                status.modality = Modality::Final;
            }
        }
        symbol
    }

    /// Whether the class of a type is `class` or inherits from it.
    fn is_subclass(&self, ty: &model::Type, class: &str) -> bool {
        let mut reached: indexmap::IndexSet<model::Text> = ty.class_name().into_iter().map(Into::into).collect();
        let mut next = 0;
        while let Some(name) = reached.get_index(next) {
            next += 1;
            if let Some(record) = self.library.record(name) {
                reached.extend(record.class().supertypes.iter().filter_map(|it| it.class_name().map(Into::into)));
            }
        }
        reached.contains(class)
    }
}

/// What a declaration's annotations say about its type. The array of a vararg cannot be made nullable.
fn pattern(annotations: &[Annotation], ty: &model::Type, is_vararg: bool) -> Option<Pattern> {
    // An annotation that also applies to types is, before an array type, about the elements.
    let is_on_type = |it: &&Annotation| innermost_element(ty).annotations().contains(it);
    match nullability::from_annotations(ty.annotations().iter().chain(annotations.iter().filter(|it| !is_on_type(it))))?
    {
        Nullability::Nullable if is_vararg => Some(Pattern::UNKNOWN),
        Nullability::Nullable => Some(Pattern::NULLABLE),
        _ => Some(Pattern::NOT_NULL),
    }
}

fn innermost_element(ty: &model::Type) -> &model::Type {
    match (&ty.head, ty.arguments.first()) {
        (Head::Array, Some(model::Argument::Type(_, element))) => innermost_element(element),
        _ => ty,
    }
}

/// Java has no `operator` modifier, so any method that could carry it counts as having it.
fn has_operator_shape(method: &model::Callable, returns: &model::Type, keeps_type: bool) -> bool {
    let count = method.parameters.len();
    let has_vararg = method.parameters.last().is_some_and(|last| last.flags.contains(Flags::VARARG));
    let takes = |wanted| count == wanted && !has_vararg;
    let gives = |letter, boxed| returns.head == Head::Primitive(letter) || returns.class_name() == Some(boxed);
    let takes_property = || {
        let class = method.parameters[1].ty.class_name();
        matches!(class, Some("kotlin/reflect/KProperty" | "kotlin/reflect/KCallable" | "java/lang/Object"))
    };
    match method.name.as_str() {
        "invoke" | "equals" => true,
        "get" => count >= 1,
        "set" => count >= 2 && !has_vararg,
        "getValue" | "provideDelegate" => takes(2) && takes_property(),
        "setValue" => takes(3) && takes_property(),
        "inc" | "dec" => takes(0) && keeps_type,
        "contains" => takes(1) && gives(b'Z', "java/lang/Boolean"),
        "hasNext" => takes(0) && gives(b'Z', "java/lang/Boolean"),
        "compareTo" => takes(1) && gives(b'I', "java/lang/Integer"),

        "iterator" | "next" | "unaryPlus" | "unaryMinus" | "not" => takes(0),
        "plus" | "minus" | "times" | "div" | "rem" | "rangeTo" | "rangeUntil" => takes(1),
        "plusAssign" | "minusAssign" | "timesAssign" | "divAssign" | "remAssign" => {
            takes(1) && gives(b'V', "kotlin/Unit")
        }
        name => takes(0) && name.strip_prefix("component").is_some_and(|number| number.parse::<u32>().is_ok()),
    }
}
