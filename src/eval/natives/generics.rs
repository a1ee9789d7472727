//! Types as values, for the strategies that keep type arguments, and the counts that compare the strategies.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Returned;
use crate::eval::heap::Data;
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::{Tag, Value};
use crate::eval::{Check, Costs};
use crate::fir::{Substitution, Type};
use crate::generics::{self, Rewriting};

/// Types are kept outside the heap, so they need a limit of their own. Only polymorphic recursion comes near it.
const MAX_TYPES: usize = 5_000;
const MAX_CHECKS: usize = 1 << 20;

#[derive(Default)]
pub struct Generics<'p> {
    /// Absent if the program could not tell a box from a number, or a checked type from an erased one.
    pub rewriting: Option<&'p Rewriting<'p>>,
    /// Present if the rewriting is run for its own sake, and so in full.
    pub costs: Option<Costs>,
    types: IndexSet<Type, FxBuildHasher>,
}

impl<'p> Generics<'p> {
    pub fn new(rewriting: Option<&'p Rewriting<'p>>, costs: Option<Costs>) -> Self {
        Self { rewriting, costs, ..Self::default() }
    }

    /// Equal types are equal values.
    pub fn value_of(&mut self, ty: Type) -> Value {
        self.types.insert_full(ty).0.into()
    }

    fn denoted(&self, value: Value) -> Type {
        self.types.get_index(value.index()).copied().unwrap_or(Type::NULLABLE_ANY)
    }
}

impl Machine<'_> {
    fn type_value(&mut self, ty: Type) -> Returned {
        match self.generics.types.len() > MAX_TYPES && !self.generics.types.contains(&ty) {
            true => Err(self.unsupported(format_args!("more than {MAX_TYPES} types at run time"))),
            false => Ok(self.generics.value_of(ty)),
        }
    }

    /// An instance of a generic class has its type in its last field. A converted lambda has none.
    fn type_of(&mut self, value: Value) -> Result<Option<Type>, Stop> {
        let class = self.class_of(value)?;
        Ok(match self.heap.get(value).filter(|object| !matches!(object.data, Data::Closure(_))) {
            _ if self.module.type_parameters_of(class).is_empty() => Some(self.module.own_type(class)),
            object => object.and_then(|object| object.fields.last()).map(|&ty| self.generics.denoted(ty)),
        })
    }

    fn has_type(&mut self, value: Value, ty: Type) -> Result<bool, Stop> {
        let (m, class) = (self.module, self.erasure(ty));
        if value.is_null() {
            return Ok(m.can_be_null(ty));
        }
        let is_erased = self.generics.rewriting.is_none_or(|it| it.instance_parameters(class).is_empty());
        Ok(self.is_instance(value, class)
            && (is_erased || self.type_of(value)?.is_none_or(|own| m.is_subtype(own, ty))))
    }
}

/// Takes a type, and a type for each of its [`generics::parameters_in`].
pub fn substitute(m: &mut Machine, a: &[Value]) -> Returned {
    let open = m.generics.denoted(a[0]);
    let arguments = a[1..].iter().map(|&argument| m.generics.denoted(argument));
    let ty = Substitution::new(&generics::parameters_in(m.module, open), arguments).apply(m.module, open);
    m.type_value(ty)
}

/// Takes an instance, a class that it extends, and the index of one of that class's type parameters.
pub fn type_argument(m: &mut Machine, a: &[Value]) -> Returned {
    let (own, class) = (m.class_of(a[0])?, m.denoted_class(a[1])?);
    let ty = m.type_of(a[0])?.unwrap_or_else(|| generics::erased_instance(m.module, own));
    let argument = generics::seen_as(m.module, ty, class).and_then(|ty| m.module.arguments(ty).get(a[2].index()));
    m.type_value(argument.map_or(Type::NULLABLE_ANY, |argument| argument.ty))
}

/// What a reified parameter of the library takes.
pub fn class_of_type(m: &mut Machine, a: &[Value]) -> Returned {
    let ty = m.generics.denoted(a[0]);
    Ok(Value { identity: m.module.can_be_null(ty).into(), ..m.class_value(m.runtime_class(ty)) })
}

pub fn has_type(m: &mut Machine, a: &[Value]) -> Returned {
    Ok(m.has_type(a[0], m.generics.denoted(a[1]))?.into())
}

/// Takes a value that does not have a type, and that type.
pub fn fail_cast(m: &mut Machine, a: &[Value]) -> Returned {
    let (module, ty) = (m.module, m.generics.denoted(a[1]));
    let wanted = module.readable(ty);
    if a[0].is_null() {
        let message = format_args!("null cannot be cast to non-null type {wanted}");
        return Err(m.throw("java/lang/NullPointerException", message));
    }
    let own = if m.is_instance(a[0], m.erasure(ty)) { m.type_of(a[0])? } else { None };
    Err(match own {
        Some(own) => {
            m.throw("java/lang/ClassCastException", format_args!("{} cannot be cast to {wanted}", module.readable(own)))
        }
        None => m.bad_cast(a[0], m.erasure(ty)),
    })
}

fn count(m: &mut Machine, add: impl FnOnce(&mut Costs)) -> Returned {
    m.generics.costs.as_mut().map(add);
    Ok(Value::UNIT)
}

pub fn count_box(m: &mut Machine, a: &[Value]) -> Returned {
    let is_cached = a[0].tag != Tag::Object && a[0].is_identical(Value { identity: 0, ..a[0] });
    count(m, |costs| {
        costs.boxings += 1;
        costs.boxes_allocated += u64::from(!is_cached);
    })
}

pub fn count_cast(m: &mut Machine, _: &[Value]) -> Returned {
    count(m, |costs| costs.casts += 1)
}

pub fn count_types(m: &mut Machine, a: &[Value]) -> Returned {
    count(m, |costs| costs.types_passed += a[0].index() as u64)
}

/// Takes the outcome of a `===`, an `is` or an `as`.
pub fn note_check(m: &mut Machine, a: &[Value]) -> Returned {
    let check = m.places().next().map(|place| Check { place, holds: a[0].bits != 0 });
    count(m, |costs| costs.checks.extend(check.filter(|_| costs.checks.len() < MAX_CHECKS)))
}
