//! The signatures of a class that has no Kotlin metadata.

use noak::AccessFlags as Access;

use super::Result;
use super::annotations::Target;
use super::generic_signature::{Formal, parse_class, parse_method, parse_type};
use super::jvm::{Attributes, ClassFile, Member};
use super::model::*;

pub fn read_class(file: &ClassFile) -> Result<Class> {
    let nested = file.nesting.classes.get(&file.name);
    let access = nested.map_or(file.access, |nested| nested.access);
    let attributes = &file.attributes;
    let kind = [
        (Access::ANNOTATION, ClassKind::Annotation),
        (Access::INTERFACE, ClassKind::Interface),
        (Access::ENUM, ClassKind::Enum),
    ]
    .into_iter()
    .find_map(|(flag, kind)| access.contains(flag).then_some(kind))
    .unwrap_or_default();

    let mut status = status(access, attributes);
    let inner = nested.is_some() && kind == ClassKind::Class && !access.contains(Access::STATIC);
    status.flags.set(Flags::INNER, inner);
    status.flags.set(Flags::RECORD, attributes.record_components.is_some());
    if !attributes.permitted_subclasses.is_empty() {
        status.modality = Modality::Sealed;
    }

    let (formals, mut supertypes) = match &attributes.signature {
        Some(signature) => parse_class(signature, &file.nesting)?,
        None => (Vec::new(), file.supertypes.iter().map(|name| Type::class(&file.nesting.class_name(name))).collect()),
    };
    for (index, supertype) in supertypes.iter_mut().enumerate() {
        annotate(supertype, Target::Supertype(index), attributes);
    }

    let is_written = |member: &&Member| !member.access.contains(Access::SYNTHETIC) && !member.attributes.synthetic;
    let fields = file.fields.iter().filter(is_written).map(|it| field(it, file));
    let methods = file.methods.iter().filter(is_written);
    let methods = methods.filter(|it| it.name != "<clinit>" && !it.access.contains(Access::BRIDGE));
    let own_nested = file.nesting.order.iter().filter_map(|name| file.nesting.classes.get(name));
    let own_nested = own_nested.filter(|it| it.outer == file.name && !it.access.contains(Access::SYNTHETIC));
    Ok(Class {
        name: file.nesting.class_name(&file.name),
        kind,
        status,
        type_parameters: type_parameters(formals, attributes),
        supertypes,
        nested: own_nested.map(|nested| nested.name.clone()).collect(),
        sealed_subclasses: attributes.permitted_subclasses.clone(),
        components: attributes.record_components.clone().unwrap_or_default(),
        members: fields.chain(methods.map(|it| method(it, file, kind, inner))).collect::<Result<_>>()?,
        ..Class::default()
    })
}

fn status(access: Access, attributes: &Attributes) -> Status {
    let visibility = [
        (Access::PUBLIC, Visibility::Public),
        (Access::PROTECTED, Visibility::Protected),
        (Access::PRIVATE, Visibility::Private),
    ]
    .into_iter()
    .find_map(|(flag, visibility)| access.contains(flag).then_some(visibility));
    let modality = match (access.contains(Access::ABSTRACT), access.contains(Access::FINAL)) {
        (true, _) => Modality::Abstract,
        (_, true) => Modality::Final,
        _ => Modality::Open,
    };
    let mut flags = Flags::JAVA;
    flags.set(Flags::STATIC, access.contains(Access::STATIC));
    flags.set(Flags::JAVA_DEPRECATED, attributes.deprecated);
    Status {
        visibility: visibility.unwrap_or(Visibility::Package),
        modality,
        flags,
        annotations: attributes.annotations.clone(),
        requirements: Vec::new(),
    }
}

fn annotate(ty: &mut Type, target: Target, attributes: &Attributes) {
    attributes.type_annotations.iter().filter(|it| it.target == target).for_each(|it| it.attach(ty));
}

fn type_parameters(formals: Vec<Formal>, attributes: &Attributes) -> Vec<TypeParameter> {
    let annotated = formals.into_iter().enumerate().map(|(index, Formal { mut parameter, has_class_bound })| {
        for (position, bound) in parameter.bounds.iter_mut().enumerate() {
            annotate(bound, Target::Bound(index, position + usize::from(!has_class_bound)), attributes);
        }
        parameter
    });
    annotated.collect()
}

fn field(member: &Member, file: &ClassFile) -> Result<Callable> {
    let attributes = &member.attributes;
    let mut field =
        Callable { name: member.name.clone(), status: status(member.access, attributes), ..Default::default() };
    if member.access.contains(Access::ENUM) {
        return Ok(Callable { kind: CallableKind::EnumEntry, ..field });
    }
    let mut ty = parse_type(attributes.signature.as_ref().unwrap_or(&member.descriptor), &file.nesting)?;
    annotate(&mut ty, Target::Result, attributes);
    field.status.flags.set(Flags::MUTABLE, !member.access.contains(Access::FINAL));
    Ok(Callable { kind: CallableKind::Field, returns: Some(ty), constant: member.constant(), ..field })
}

fn method(member: &Member, file: &ClassFile, owner: ClassKind, inner: bool) -> Result<Callable> {
    let attributes = &member.attributes;
    let is_constructor = member.name == "<init>";
    let mut signature = parse_method(attributes.signature.as_ref().unwrap_or(&member.descriptor), &file.nesting)?;
    if is_constructor && attributes.signature.is_none() {
        // A descriptor also lists the outer instance, or an enum entry's name and ordinal.
        let implicit = if owner == ClassKind::Enum { 2 } else { usize::from(inner) };
        signature.parameters.drain(..implicit.min(signature.parameters.len()));
    }
    annotate(&mut signature.returns, Target::Result, attributes);

    let count = signature.parameters.len();
    let parameters = signature.parameters.into_iter().enumerate().map(|(index, mut ty)| {
        annotate(&mut ty, Target::Parameter(index), attributes);
        let is_vararg = member.access.contains(Access::VARARGS) && index + 1 == count && ty.head == Head::Array;
        Parameter {
            name: from_end(&attributes.parameter_names, count - index),
            ty,
            flags: if is_vararg { Flags::VARARG } else { Flags::empty() },
            annotations: from_end(&attributes.parameter_annotations, count - index),
        }
    });
    let mut status = status(member.access, attributes);
    status.flags.set(Flags::EXTERNAL, member.access.contains(Access::NATIVE));
    Ok(Callable {
        name: member.name.clone(),
        kind: if is_constructor { CallableKind::Constructor } else { CallableKind::Function },
        status,
        parameters: parameters.collect(),
        type_parameters: type_parameters(signature.formals, attributes),
        returns: (!is_constructor).then_some(signature.returns),
        constant: member.constant(),
        descriptor: member.descriptor.clone(),
        ..Callable::default()
    })
}

/// Lists about parameters may or may not include the implicit leading ones, so they are aligned at the end.
fn from_end<T: Clone + Default>(items: &[T], distance: usize) -> T {
    items.len().checked_sub(distance).and_then(|index| items.get(index)).cloned().unwrap_or_default()
}
