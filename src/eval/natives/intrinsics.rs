//! The primitives that compiled code calls for the language's own constructs.

use super::Returned;
use crate::eval::heap::{Data, Units, Variety};
use crate::eval::link::layout::ENUM_NAME;
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::{Tag, Value};
use crate::fir::{ClassId, utf16};

pub fn refuse(m: &mut Machine, a: &[Value]) -> Returned {
    let what = m.utf8(a[0])?;
    Err(m.unsupported(what))
}

/// An object with the arguments as its fields.
pub fn record(m: &mut Machine, a: &[Value]) -> Returned {
    Ok(m.heap.add(ClassId::ANY, a.into(), Data::None))
}

/// Jumps out of a lambda, by throwing a token and a value in something that no `catch` matches.
pub fn leap(m: &mut Machine, a: &[Value]) -> Returned {
    Err(Stop::Thrown(record(m, a)?))
}

pub fn land(m: &mut Machine, a: &[Value]) -> Returned {
    match m.heap.get(a[0]) {
        Some(leap) if leap.class == ClassId::ANY && leap.fields[0].is_same(a[1]) => Ok(leap.fields[1]),
        _ => Err(Stop::Thrown(a[0])),
    }
}

pub fn not_initialized(m: &mut Machine, a: &[Value]) -> Returned {
    let name = m.utf8(a[0])?;
    Err(m.throw(
        "kotlin/UninitializedPropertyAccessException",
        format_args!("lateinit property {name} has not been initialized"),
    ))
}

pub fn null_pointer(m: &mut Machine, a: &[Value]) -> Returned {
    Err(Stop::Thrown(m.exception("java/lang/NullPointerException", a[0], Value::NULL)?))
}

pub fn no_branch(m: &mut Machine, _: &[Value]) -> Returned {
    Err(m.throw_bare("kotlin/NoWhenBranchMatchedException"))
}

pub fn concatenate(m: &mut Machine, a: &[Value]) -> Returned {
    const TYPICAL_PART: usize = 4;
    let length = |&part: &Value| m.heap.string(part).map_or(TYPICAL_PART, <[u16]>::len);
    let length: usize = a.iter().map(length).sum();
    m.reserve(length * 2)?;
    let mut units = Units::with_capacity(length);
    a.iter().try_for_each(|&part| m.append_text(part, &mut units))?;
    Ok(m.new_string(units))
}

pub fn intern(m: &mut Machine, a: &[Value]) -> Returned {
    let text = utf16::encode(m.text(a[0])?.iter().copied());
    let global = m.string_global(m.module.name(&text));
    Ok(m.globals[global as usize])
}

/// Takes the class of the array, that of its elements, and a length.
pub fn blank_array(m: &mut Machine, a: &[Value]) -> Returned {
    let (class, element) = (m.denoted_class(a[0])?, m.denoted_class(a[1])?);
    m.new_array(class, &m.array_kind(class, element), a[2])
}

/// Takes the two classes, and then the elements.
pub fn pack_array(m: &mut Machine, a: &[Value]) -> Returned {
    let packed = blank_array(m, &[a[0], a[1], (a.len() - 2).into()])?;
    let array = m.array_mut(packed)?;
    a[2..].iter().enumerate().for_each(|(index, &value)| _ = array.set(index, value));
    Ok(packed)
}

/// Takes the two classes, and then arrays.
pub fn join_arrays(m: &mut Machine, a: &[Value]) -> Returned {
    let length = a[2..].iter().map(|&part| m.length(part)).sum::<Result<usize, _>>()?;
    let (joined, mut at) = (blank_array(m, &[a[0], a[1], length.into()])?, 0);
    for &part in &a[2..] {
        let part = m.array(part)?.clone();
        m.array_mut(joined)?.copy_from(at, &part, 0..part.len());
        at += part.len();
    }
    Ok(joined)
}

pub fn class_of(m: &mut Machine, a: &[Value]) -> Returned {
    if let Some(name) = m.variety_name(a[0]) {
        let class = m.library_class(&name.replace('.', "/").replace('$', "."));
        return Ok(m.class_value(class));
    }
    let class = m.exact_class_of(a[0])?;
    Ok(m.class_value(class))
}

/// The type of an array of a type.
pub fn array_type(m: &mut Machine, a: &[Value]) -> Returned {
    let element = m.denoted_class(a[0])?;
    Ok(m.class_value(m.array_class(element)))
}

pub fn nullable_type(_: &mut Machine, a: &[Value]) -> Returned {
    Ok(Value { identity: Value::NULLABLE, ..a[0] })
}

fn fits(m: &mut Machine, value: Value, ty: Value) -> Result<bool, Stop> {
    let class = m.denoted_class(ty)?;
    Ok(if value.is_null() { ty.identity == Value::NULLABLE } else { m.is_instance(value, class) })
}

pub fn is_of_type(m: &mut Machine, a: &[Value]) -> Returned {
    Ok(fits(m, a[0], a[1])?.into())
}

pub fn cast_or_null(m: &mut Machine, a: &[Value]) -> Returned {
    Ok(if fits(m, a[0], a[1])? { a[0] } else { Value::NULL })
}

/// Takes a value, a type and the text of that type.
pub fn cast(m: &mut Machine, a: &[Value]) -> Returned {
    if a[0].is_null() && a[1].identity != Value::NULLABLE {
        let ty = m.utf8(a[2])?;
        return Err(
            m.throw("java/lang/NullPointerException", format_args!("null cannot be cast to non-null type {ty}"))
        );
    }
    let class = m.denoted_class(a[1])?;
    if !a[0].is_null() && !m.is_instance(a[0], class) && m.is_jvm_instance(a[0], class) {
        let message = format!("{} cannot be cast to {}", m.class_name_of(a[0])?, m.qualified_name(class, '.'));
        return Err(m.throw("java/lang/ClassCastException", message));
    }
    check_class(m, a)
}

/// `checkcast`, which lets null pass.
pub fn check_class(m: &mut Machine, a: &[Value]) -> Returned {
    let class = m.denoted_class(a[1])?;
    if a[0].is_null() || m.is_jvm_instance(a[0], class) { Ok(a[0]) } else { Err(m.bad_cast(a[0], class)) }
}

/// A generic value is unboxed through `Number`, so any kind of number will do.
pub fn unbox(m: &mut Machine, a: &[Value]) -> Returned {
    let class = m.denoted_class(a[1])?;
    match Tag::of_scalar(class).filter(|_| m.module.inherits(class, ClassId::NUMBER) && !a[0].is_null()) {
        Some(_) if !m.is_instance(a[0], ClassId::NUMBER) => Err(m.bad_cast(a[0], ClassId::NUMBER)),
        Some(_) if a[0].tag == Tag::Object => Err(m.misfit(a[0])),
        Some(tag) => Ok(a[0].convert(tag)),
        None => check_class(m, a),
    }
}

pub fn as_interface(m: &mut Machine, a: &[Value]) -> Returned {
    let interface = m.denoted_class(a[1])?;
    match m.heap.get(a[0]).map(|object| (&object.data, object.fields.clone())) {
        None => Ok(a[0]),
        // The last field is the function itself, which `equals` goes by.
        Some((&Data::Closure(body), captured)) => {
            Ok(m.heap.add(interface, [&captured[..], &a[..1]].concat().into(), Data::Closure(body)))
        }
        Some(_) => Err(m.misfit(a[0])),
    }
}

/// Takes a step as written, and 1 or -1.
pub fn signed_step(m: &mut Machine, a: &[Value]) -> Returned {
    if a[0].bits <= 0 {
        return Err(
            m.throw("java/lang/IllegalArgumentException", format_args!("Step must be positive, was: {}.", a[0].bits))
        );
    }
    Ok(Value::new(a[0].tag, a[0].bits * a[1].bits))
}

/// Takes the first element, the bound and the step.
pub fn last_of_progression(_: &mut Machine, a: &[Value]) -> Returned {
    let (first, bound, step) = (i128::from(a[0].bits), i128::from(a[1].bits), i128::from(a[2].bits));
    let is_empty = (bound - first).signum() != step.signum();
    Ok(if is_empty { a[1] } else { Value::new(a[1].tag, (bound - (bound - first) % step) as i64) })
}

pub fn enum_values(m: &mut Machine, a: &[Value]) -> Returned {
    let class = m.denoted_class(a[0])?;
    let entries = m.enum_entries(class)?;
    Ok(m.array_of(class, entries))
}

pub fn enum_entries(m: &mut Machine, a: &[Value]) -> Returned {
    let class = m.denoted_class(a[0])?;
    let entries = m.enum_entries(class)?;
    Ok(m.list_of(entries, Variety::EnumEntries))
}

/// Takes a name and a class.
pub fn enum_value_of(m: &mut Machine, a: &[Value]) -> Returned {
    let class = m.denoted_class(a[1])?;
    for entry in m.enum_entries(class)? {
        let name = m.field(entry, ENUM_NAME)?;
        if m.equals(name, a[0])? {
            return Ok(entry);
        }
    }
    let message = format!("No enum constant {}.{}", m.qualified_name(class, '.'), m.utf8(a[0])?);
    Err(m.throw("java/lang/IllegalArgumentException", message))
}
