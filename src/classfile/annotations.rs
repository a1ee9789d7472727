//! The annotation attributes of a class file.

use noak::reader::attributes::AttributeContent as Content;
use noak::reader::attributes::annotations::{
    self as raw, ElementValue, ElementValuePair, SuperTypeIndex, TargetInfo, TypePathSegmentKind,
};
use noak::reader::cpool::{Index, Utf8};
use noak::reader::{Attribute, DecodeMany};

use super::generic_signature::parse_type;
use super::jvm::{Attributes, Pool, each};
use super::model::{Annotation, Argument, Text, Type, Value};
use super::{Damage, Result, deeper};

pub const ATTRIBUTES: [&[u8]; 7] = [
    b"AnnotationDefault",
    b"RuntimeVisibleAnnotations",
    b"RuntimeInvisibleAnnotations",
    b"RuntimeVisibleParameterAnnotations",
    b"RuntimeInvisibleParameterAnnotations",
    b"RuntimeVisibleTypeAnnotations",
    b"RuntimeInvisibleTypeAnnotations",
];

/// noak recurses into nested values without a limit. Each level needs a tag followed by a count or an index,
/// so the number of such tags bounds the depth before it is called.
const MAX_NESTING_TAGS: usize = 400;

/// An annotation on a type inside a signature.
pub struct TypeAnnotation {
    pub target: Target,
    /// The index of the type argument to enter at each level; an array's element is argument 0.
    path: Vec<u8>,
    annotation: Annotation,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// A field's type or a method's return type.
    Result,
    Parameter(usize),
    /// The superclass is 0 and the interfaces follow.
    Supertype(usize),
    /// A type parameter and its bound: the class bound is 0 and the interfaces follow.
    Bound(usize, usize),
}

impl TypeAnnotation {
    pub fn attach(&self, mut ty: &mut Type) {
        for &index in &self.path {
            let Some(Argument::Type(_, argument)) = ty.arguments.get_mut(usize::from(index)) else { return };
            ty = argument;
        }
        ty.details.get_or_insert_default().annotations.push(self.annotation.clone());
    }
}

pub fn read<'a>(pool: &Pool<'a>, attribute: &Attribute<'a>, found: &mut Attributes) -> Result<()> {
    if attribute.content().iter().filter(|byte| matches!(byte, b'[' | b'@')).count() > MAX_NESTING_TAGS {
        return Err(Damage::Invalid("an annotation holds more than 400 nested values"));
    }
    match attribute.read_content(pool.constants)? {
        Content::AnnotationDefault(it) => found.constant = Some(value(pool, it.value(), 0)?),
        Content::RuntimeVisibleAnnotations(it) => found.annotations.extend(list(pool, it.annotations())?),
        Content::RuntimeInvisibleAnnotations(it) => found.annotations.extend(list(pool, it.annotations())?),
        Content::RuntimeVisibleParameterAnnotations(it) => on_parameters(pool, it.parameters(), found)?,
        Content::RuntimeInvisibleParameterAnnotations(it) => on_parameters(pool, it.parameters(), found)?,
        Content::RuntimeVisibleTypeAnnotations(it) => on_types(pool, it.annotations(), found)?,
        Content::RuntimeInvisibleTypeAnnotations(it) => on_types(pool, it.annotations(), found)?,
        _ => {}
    }
    Ok(())
}

fn list<'a>(pool: &Pool<'a>, annotations: DecodeMany<'a, raw::Annotation<'a>, u16>) -> Result<Vec<Annotation>> {
    each(annotations, |it| annotation(pool, it.type_(), it.pairs(), 0))
}

fn on_parameters<'a>(
    pool: &Pool<'a>,
    parameters: DecodeMany<'a, raw::ParameterAnnotations<'a>, u8>,
    found: &mut Attributes,
) -> Result<()> {
    for (index, annotations) in each(parameters, |it| list(pool, it.annotations()))?.into_iter().enumerate() {
        match found.parameter_annotations.get_mut(index) {
            Some(earlier) => earlier.extend(annotations),
            None => found.parameter_annotations.push(annotations),
        }
    }
    Ok(())
}

fn on_types<'a>(
    pool: &Pool<'a>,
    annotations: DecodeMany<'a, raw::TypeAnnotation<'a>, u16>,
    found: &mut Attributes,
) -> Result<()> {
    for it in annotations {
        let it = it?;
        let target = match *it.target_info() {
            TargetInfo::Empty if it.target_type() != raw::TargetType::MethodReceiver => Target::Result,
            TargetInfo::FormalParameter { formal_parameter_index } => Target::Parameter(formal_parameter_index.into()),
            TargetInfo::SuperType { supertype_index: SuperTypeIndex::Class } => Target::Supertype(0),
            TargetInfo::SuperType { supertype_index: SuperTypeIndex::Interface { index } } => {
                Target::Supertype(usize::from(index) + 1)
            }
            TargetInfo::TypeParameterBound { type_parameter_index, bound_index } => {
                Target::Bound(type_parameter_index.into(), bound_index.into())
            }
            _ => continue,
        };
        let steps = each(it.target_path(), |step| {
            let enters = matches!(step.kind(), TypePathSegmentKind::ArrayElement | TypePathSegmentKind::TypeArgument);
            Ok(enters.then(|| step.type_argument_index()))
        })?;
        let annotation = annotation(pool, it.type_(), it.pairs(), 0)?;
        found.type_annotations.push(TypeAnnotation { target, path: steps.into_iter().flatten().collect(), annotation });
    }
    Ok(())
}

fn annotation<'a>(
    pool: &Pool<'a>,
    descriptor: Index<Utf8<'a>>,
    pairs: DecodeMany<'a, ElementValuePair<'a>, u16>,
    depth: usize,
) -> Result<Annotation> {
    let arguments = each(pairs, |pair| Ok((pool.text(pair.name())?, value(pool, pair.value(), depth)?)))?;
    Ok(Annotation { class: class_name(pool, descriptor)?, arguments })
}

fn class_name<'a>(pool: &Pool<'a>, descriptor: Index<Utf8<'a>>) -> Result<Text> {
    let ty = parse_type(&pool.text(descriptor)?, &pool.nesting)?;
    ty.class_name().map(Text::from).ok_or(Damage::Invalid("an annotation or enum is not a class"))
}

fn value<'a>(pool: &Pool<'a>, element: ElementValue<'a>, depth: usize) -> Result<Value> {
    let (constants, depth) = (pool.constants, deeper(depth)?);
    Ok(match element {
        ElementValue::Boolean(index) => Value::Boolean(constants.get(index)?.value != 0),
        ElementValue::Char(index) => Value::Char(constants.get(index)?.value as u16),
        ElementValue::Byte(index) => Value::Byte(constants.get(index)?.value as i8),
        ElementValue::Short(index) => Value::Short(constants.get(index)?.value as i16),
        ElementValue::Int(index) => Value::Int(constants.get(index)?.value),
        ElementValue::Long(index) => Value::Long(constants.get(index)?.value),
        ElementValue::Float(index) => Value::Float(constants.get(index)?.value),
        ElementValue::Double(index) => Value::Double(constants.get(index)?.value),
        ElementValue::String(index) => Value::String(pool.text(index)?),
        ElementValue::Class(index) => Value::Class(parse_type(&pool.text(index)?, &pool.nesting)?),
        ElementValue::Enum { type_name, const_name } => {
            Value::Enum { class: class_name(pool, type_name)?, entry: pool.text(const_name)? }
        }
        ElementValue::Annotation(it) => Value::Annotation(annotation(pool, it.type_(), it.pairs(), depth)?),
        ElementValue::Array(elements) => Value::Array(each(elements, |element| value(pool, element, depth))?),
    })
}
