//! `equals`, `hashCode` and `toString` of callable references, and of functions made into `fun` interfaces.

use super::objects::identity_hash;
use crate::eval::code::Referent;
use crate::eval::heap::Data;
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::Value;
use crate::fir::Name;

enum Function {
    Reference(Name, Referent),
    /// An instance of a `fun` interface that is written in Kotlin, with the function that it was made from.
    Converted(Value),
}

fn function(m: &Machine, value: Value) -> Option<Function> {
    let object = m.heap.get(value)?;
    let Data::Closure(body) = object.data else { return None };
    let body = &m.compiled.bodies[body as usize];
    if object.class == body.shape().0 {
        return Some(Function::Reference(body.name, body.referent?));
    }
    let is_kotlins = m.module.class(object.class)?.source.is_some();
    object.fields.last().copied().filter(|_| is_kotlins).map(Function::Converted)
}

pub fn are_equal(m: &mut Machine, a: Value, b: Value) -> Result<bool, Stop> {
    match (function(m, a), function(m, b)) {
        (Some(Function::Converted(own)), Some(Function::Converted(other))) => {
            Ok(m.class_of(a)? == m.class_of(b)? && m.equals(own, other)?)
        }
        (Some(Function::Reference(_, own)), Some(Function::Reference(_, other))) if own == other => Ok(!own.is_bound
            || {
                let (own, other) = (m.field(a, 0)?, m.field(b, 0)?);
                m.equals(own, other)?
            }),
        _ => Ok(false),
    }
}

/// The JVM's is made from an identity hash code.
pub fn hash_code(m: &Machine, value: Value) -> Option<i32> {
    Some(match function(m, value)? {
        Function::Reference(name, _) => {
            crate::eval::jvm::text::hash_code(&m.module.text(name).encode_utf16().collect::<Vec<_>>())
        }
        Function::Converted(function) => hash_code(m, function).unwrap_or_else(|| identity_hash(function)),
    })
}

pub fn text(m: &Machine, value: Value) -> Option<String> {
    const NOTE: &str = "(Kotlin reflection is not available)";
    let Function::Reference(name, Referent { callable, .. }) = function(m, value)? else { return None };
    Some(match &m.module[callable] {
        symbol if symbol.name == Name::INIT => format!("constructor {NOTE}"),
        symbol => {
            format!("{} {} {NOTE}", if symbol.is_variable() { "property" } else { "function" }, m.module.text(name))
        }
    })
}
