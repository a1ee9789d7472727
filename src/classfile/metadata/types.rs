//! Types, type parameters and annotations in Kotlin metadata.

use std::cell::Cell;

use super::names::Names;
use super::proto;
use crate::classfile::model::*;
use crate::classfile::{Damage, Result, deeper};

/// A type table lets a few bytes describe a type of exponential size, so one file may expand to only this many.
const MAX_TYPES: usize = 1 << 18;

/// Reads the declarations of one class or file.
pub struct Reader<'a> {
    pub names: &'a Names,
    table: Option<&'a proto::TypeTable>,
    pub requirements: &'a [proto::Requirement],
    types_read: Cell<usize>,
}

/// The type parameters of the declaration being read, which its types may refer to by name.
pub type Owner<'a> = &'a [proto::TypeParameter];

/// A type given in place or by its index in the table.
pub type Slot<'a> = (&'a Option<Box<proto::Type>>, Option<u32>);

impl<'a> Reader<'a> {
    pub fn new(
        names: &'a Names,
        table: &'a Option<proto::TypeTable>,
        requirements: &'a Option<proto::RequirementTable>,
    ) -> Reader<'a> {
        let requirements = requirements.as_ref().map_or(&[][..], |table| &table.requirement);
        Reader { names, table: table.as_ref(), requirements, types_read: Cell::new(0) }
    }

    pub fn required_type(&self, slot: Slot, owner: Owner) -> Result<Type> {
        self.optional_type(slot, owner)?.ok_or(Damage::Invalid("Kotlin metadata lacks a type"))
    }

    pub fn optional_type(&self, slot: Slot, owner: Owner) -> Result<Option<Type>> {
        self.slot(slot, owner, 0)
    }

    pub fn types(&self, in_place: &[proto::Type], ids: &[u32], owner: Owner) -> Result<Vec<Type>> {
        let in_place = in_place.iter().map(|ty| self.ty(ty, owner, 0));
        in_place.chain(ids.iter().map(|&id| self.required_type((&None, Some(id)), owner))).collect()
    }

    fn slot(&self, slot: Slot, owner: Owner, depth: usize) -> Result<Option<Type>> {
        match slot {
            (Some(ty), _) => self.ty(ty, owner, depth).map(Some),
            (None, None) => Ok(None),
            (None, Some(id)) => {
                let entry = self.table.and_then(|table| table.ty.get(id as usize));
                let mut ty = self.ty(entry.ok_or(Damage::Invalid("Kotlin metadata lacks a type"))?, owner, depth)?;
                let first_nullable = self.table.and_then(|table| u32::try_from(table.first_nullable?).ok());
                if first_nullable.is_some_and(|first| id >= first) {
                    ty.flags |= TypeFlags::NULLABLE;
                }
                Ok(Some(ty))
            }
        }
    }

    fn ty(&self, ty: &proto::Type, owner: Owner, depth: usize) -> Result<Type> {
        let depth = deeper(depth)?;
        if self.types_read.replace(self.types_read.get() + 1) > MAX_TYPES {
            return Err(Damage::Invalid("Kotlin metadata describes too many types"));
        }
        let mut arguments = Vec::new();
        for argument in &ty.argument {
            let argument_type = self.slot((&argument.ty, argument.ty_id), owner, depth)?;
            arguments
                .push(argument_type.map_or(Argument::Star, |ty| Argument::Type(variance(argument.projection), ty)));
        }
        arguments.extend(self.slot((&ty.outer, ty.outer_id), owner, depth)?.into_iter().flat_map(|it| it.arguments));

        let mut flags = TypeFlags::empty();
        flags.set(TypeFlags::NULLABLE, ty.nullable);
        flags.set(TypeFlags::SUSPEND, ty.flags & 1 != 0);
        flags.set(TypeFlags::DEFINITELY_NOT_NULL, ty.flags & 2 != 0);
        flags.set(TypeFlags::RAW, ty.is_raw);
        let details = TypeDetails {
            annotations: self.annotations(&ty.annotation, &ty.builtin_annotation)?,
            abbreviation: self.slot((&ty.abbreviation, ty.abbreviation_id), owner, depth)?,
            upper_bound: self.slot((&ty.upper_bound, ty.upper_bound_id), owner, depth)?,
        };
        let details = (details != TypeDetails::default()).then(|| Box::new(details));
        Ok(Type { head: self.head(ty, owner)?, arguments, flags, details })
    }

    fn head(&self, ty: &proto::Type, owner: Owner) -> Result<Head> {
        if let Some(name) = ty.class_name {
            return Ok(Head::Class(self.names.class(name)?));
        }
        if let Some(name) = ty.alias_name {
            return Ok(Head::Alias(self.names.class(name)?));
        }
        let by_name = || owner.iter().find(|parameter| Some(parameter.name) == ty.parameter_name).map(|it| it.id);
        ty.parameter.or_else(by_name).map(Head::Parameter).ok_or(Damage::Invalid("Kotlin metadata has a nameless type"))
    }

    pub fn type_parameters(&self, owner: Owner) -> Result<Vec<TypeParameter>> {
        let read = |parameter: &proto::TypeParameter| {
            Ok(TypeParameter {
                name: self.names.string(parameter.name)?,
                id: parameter.id,
                variance: variance(parameter.variance),
                reified: parameter.reified,
                bounds: self.types(&parameter.bound, &parameter.bound_id, owner)?,
                annotations: self.annotations(&parameter.annotation, &parameter.builtin_annotation)?,
            })
        };
        owner.iter().map(read).collect()
    }

    /// Builtins keep annotations in a field of their own, and may repeat them in the general one.
    pub fn annotations(&self, general: &[proto::Annotation], builtin: &[proto::Annotation]) -> Result<Vec<Annotation>> {
        if general.is_empty() { builtin } else { general }.iter().map(|it| self.annotation(it)).collect()
    }

    fn annotation(&self, annotation: &proto::Annotation) -> Result<Annotation> {
        let arguments = annotation.argument.iter().filter_map(|it| Some((it.name, it.value.as_ref()?)));
        let arguments = arguments.map(|(name, value)| Ok((self.names.string(name)?, self.value(value)?)));
        Ok(Annotation { class: self.names.class(annotation.id)?, arguments: arguments.collect::<Result<_>>()? })
    }

    pub fn value(&self, value: &proto::Value) -> Result<Value> {
        Ok(match (value.kind, &value.annotation) {
            (0, _) => Value::Byte(value.int as i8),
            (1, _) => Value::Char(value.int as u16),
            (2, _) => Value::Short(value.int as i16),
            (3, _) => Value::Int(value.int as i32),
            (4, _) => Value::Long(value.int),
            (5, _) => Value::Float(value.float),
            (6, _) => Value::Double(value.double),
            (7, _) => Value::Boolean(value.int != 0),
            (8, _) => Value::String(self.names.string(value.string)?),
            (9, _) => {
                let mut ty = Type::class(&self.names.class(value.class)?);
                for depth in 0..value.dimensions as usize {
                    deeper(depth)?;
                    ty = Type::new(Head::Array, vec![Argument::Type(Variance::Invariant, ty)]);
                }
                Value::Class(ty)
            }
            (10, _) => Value::Enum { class: self.names.class(value.class)?, entry: self.names.string(value.entry)? },
            (11, Some(annotation)) => Value::Annotation(self.annotation(annotation)?),
            (12, _) => Value::Array(value.element.iter().map(|it| self.value(it)).collect::<Result<_>>()?),
            _ => return Err(Damage::Invalid("Kotlin metadata has a value of an unknown kind")),
        })
    }
}

fn variance(code: Option<u32>) -> Variance {
    match code {
        Some(0) => Variance::In,
        Some(1) => Variance::Out,
        _ => Variance::Invariant,
    }
}
