//! What every object has, and data classes, enums, exceptions and classes as values.

use super::{Returned, first_argument, intrinsics, references};
use crate::eval::code::Native;
use crate::eval::heap::{Data, Units};
use crate::eval::link::layout::{CAUSE, ENUM_NAME, ENUM_ORDINAL, MESSAGE, SUPPRESSED, UNKNOWN_MESSAGE};
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::{Tag, Value};
use crate::fir::{ClassId, ClassKind, Modifiers, Name};

pub fn find(receiver: &str, name: &str, parameters: &[&str]) -> Option<Native> {
    Some(match (receiver, name, parameters) {
        ("Any", "init", []) => first_argument,
        ("Any", "toString", []) => default_text,
        ("Any", "equals", [_]) => |m, a| match m.heap.plainly_equal(a[0], a[1]) {
            Some(is_equal) => Ok(is_equal.into()),
            None => Ok((a[0].is_same(a[1]) || references::are_equal(m, a[0], a[1])?).into()),
        },
        ("Any", "hashCode", []) => default_hash,
        ("Any?", "toString", []) => intrinsics::concatenate,
        ("Any?", "hashCode", []) => |m, a| Ok(m.hash_code(a[0])?.into()),
        ("Any?", "javaClass", []) | ("Any", "getClass", []) => {
            |m, a| Ok(Value { tag: Tag::JavaClass, ..intrinsics::class_of(m, a)? })
        }
        ("System", "identityHashCode", _) => |_, a| Ok(identity_hash(a[0]).into()),

        ("Enum", "name" | "toString", []) => |m, a| m.field(a[0], ENUM_NAME),
        ("Enum", "ordinal", []) => |m, a| m.field(a[0], ENUM_ORDINAL),
        ("Enum", "compareTo", [_]) => {
            |m, a| Ok((m.field(a[0], ENUM_ORDINAL)?.int() - m.field(a[1], ENUM_ORDINAL)?.int()).into())
        }

        ("Throwable", "init", [] | ["String" | "Any"] | ["String", "Throwable", ..] | ["Throwable"]) => {
            construct_throwable
        }
        ("Throwable", "message" | "getMessage", []) => |m, a| match m.field(a[0], MESSAGE)? {
            message if !message.is_same(UNKNOWN_MESSAGE) => Ok(message),
            _ if m.natives.is_reporting => Ok(Value::NULL),
            _ => Err(m.unsupported("the message of a `NullPointerException` that the JVM itself throws")),
        },
        ("Throwable", "cause" | "getCause", []) => |m, a| m.field(a[0], CAUSE),
        ("Throwable", "initCause", [_]) => |m, a| m.set_field(a[0], CAUSE, a[1]).map(|()| a[0]),
        ("Throwable", "fillInStackTrace", []) => first_argument,

        ("KCallable", "name", []) => |m, a| match *m.heap.data(a[0]) {
            Data::Closure(body) => Ok(m.new_str(m.module.text(m.compiled.bodies[body as usize].name))),
            _ => Err(m.misfit(a[0])),
        },
        ("KClass", "java", []) => |_, a| Ok(a[0].to_java_class()),
        ("KClass", "javaObjectType", []) => |_, a| Ok(Value::new(Tag::JavaClass, a[0].bits)),
        ("Class", "kotlin", []) => |_, a| Ok(Value::new(Tag::Class, a[0].int().into())),
        ("KClass", "simpleName", []) => |m, a| name_of(m, a[0], |m, class| m.simple_name(class).into()),
        ("KClass", "qualifiedName", []) => |m, a| name_of(m, a[0], |m, class| m.qualified_name(class, '.')),
        ("Class", "getName" | "getTypeName", []) => |m, a| java_name(m, a[0], Machine::jvm_name),
        ("Class", "getCanonicalName", []) => |m, a| java_name(m, a[0], |m, class| m.jvm_name(class).replace('$', ".")),
        ("Class", "getSimpleName", []) => {
            |m, a| java_name(m, a[0], |m, class| m.jvm_name(class).rsplit(['.', '$']).next().unwrap_or_default().into())
        }
        ("Class", "getEnumConstants", []) => intrinsics::enum_values,
        ("Class", "isInterface", []) => {
            |m, a| Ok((m.module.kind_of(m.denoted_class(a[0])?) == Some(ClassKind::Interface)).into())
        }
        ("KClass" | "Class", "isInstance", [_]) => {
            |m, a| intrinsics::is_of_type(m, &[a[1], Value { identity: 0, ..a[0] }])
        }
        _ => return None,
    })
}

pub fn top_level(name: &str) -> Option<Native> {
    Some(match name {
        "enumValues" => intrinsics::enum_values,
        "enumEntries" => intrinsics::enum_entries,
        "enumValueOf" => intrinsics::enum_value_of,
        "arrayOf" => first_argument,
        _ => return None,
    })
}

pub fn external(name: &str) -> Option<Native> {
    Some(match name {
        "unsupported" => intrinsics::refuse,
        "jvmNameOf" => |m, a| {
            let name = m.class_name_of(a[0])?;
            Ok(m.new_str(&name))
        },
        "exceptionText" => |m, a| {
            let text = m.exception_text(a[0])?;
            Ok(m.new_str(&text))
        },
        "setMessage" => |m, a| m.set_field(a[0], MESSAGE, a[1]).map(Value::from),
        "newInstance" => |m, a| {
            let class = m.denoted_class(a[0])?;
            let (fields, object) = (m.elements(a[1])?, m.instantiate(class)?);
            fields
                .into_iter()
                .enumerate()
                .try_for_each(|(slot, value)| m.set_field(object, slot, value))
                .map(|()| object)
        },
        "suppressedOf" => |m, a| m.field(a[0], SUPPRESSED),
        "setSuppressed" => |m, a| m.set_field(a[0], SUPPRESSED, a[1]).map(Value::from),
        "newCoroutine" => |m, a| Ok(m.heap.add(ClassId::ANY, a.into(), Data::Coroutine(Box::default()))),
        _ => return None,
    })
}

fn name_of(m: &mut Machine, class: Value, name: fn(&Machine, ClassId) -> String) -> Returned {
    let class = m.denoted_class(class)?;
    let class = m.element_class(class).map_or(class, |_| ClassId::ARRAY);
    Ok(if m.module.class_name(class).name == Name::ANONYMOUS { Value::NULL } else { m.new_str(&name(m, class)) })
}

/// The JVM numbers local classes and names arrays by their elements, neither of which a class value tells.
fn java_name<'p>(m: &mut Machine<'p>, class: Value, name: fn(&Machine<'p>, ClassId) -> String) -> Returned {
    let (is_primitive, class) = (class.is_primitive_class(), m.denoted_class(class)?);
    if is_primitive {
        return Ok(m.new_str(&m.simple_name(class).to_lowercase()));
    }
    let is_array = m.is_array(class) || m.element_class(class).is_some();
    if m.module.class_name(class).is_local || is_array || m.module.function_class_shape(class).is_some() {
        return Err(m.unsupported("the JVM's name for a local class, a lambda or an array"));
    }
    Ok(m.new_str(&name(m, class)))
}

/// Looks like one of the JVM's, which differ from run to run.
pub fn identity_hash(value: Value) -> i32 {
    if value.is_null() { 0 } else { ((value.bits as u32 + 1).wrapping_mul(0x9E37_79B1) >> 1) as i32 }
}

fn default_hash(m: &mut Machine, a: &[Value]) -> Returned {
    if let Some(hash) = references::hash_code(m, a[0]) {
        return Ok(hash.into());
    }
    let is_plain = a[0].tag != Tag::Object || m.heap.string(a[0]).is_some();
    Ok(if is_plain { m.hash_code(a[0])? } else { identity_hash(a[0]) }.into())
}

fn default_text(m: &mut Machine, a: &[Value]) -> Returned {
    let text = match a[0].tag {
        Tag::Object if let Some(text) = references::text(m, a[0]) => text,
        Tag::Object => format!("{}@{:x}", m.class_name_of(a[0])?, m.hash_code(a[0])?),
        Tag::Class | Tag::JavaClass => {
            let class = m.denoted_class(a[0])?;
            let is_interface = m.module.kind_of(class) == Some(ClassKind::Interface);
            let note = if a[0].tag == Tag::Class { " (Kotlin reflection is not available)" } else { "" };
            match a[0].is_primitive_class() {
                true => format!("{}{note}", m.simple_name(class).to_lowercase()),
                false => format!("{} {}{note}", if is_interface { "interface" } else { "class" }, m.jvm_name(class)),
            }
        }
        _ => return intrinsics::concatenate(m, a),
    };
    Ok(m.new_str(&text))
}

fn construct_throwable(m: &mut Machine, a: &[Value]) -> Returned {
    let (message, cause) = match a[1..] {
        [] => return Ok(a[0]),
        [only] if only.is_null() => return Ok(a[0]),
        [only] if m.is_instance(only, ClassId::THROWABLE) && m.field(only, MESSAGE)?.is_same(UNKNOWN_MESSAGE) => {
            (UNKNOWN_MESSAGE, only)
        }
        [only] => (
            intrinsics::concatenate(m, &[only])?,
            if m.is_instance(only, ClassId::THROWABLE) { only } else { Value::NULL },
        ),
        [message, cause, ..] => (message, cause),
    };
    m.set_field(a[0], MESSAGE, message)?;
    m.set_field(a[0], CAUSE, cause)?;
    Ok(a[0])
}

pub fn data_member(name: &str, parameters: usize) -> Option<Native> {
    Some(match (name, parameters) {
        ("toString", 0) => data_text,
        ("equals", 1) => data_equals,
        ("hashCode", 0) => data_hash,
        _ => return None,
    })
}

fn data_text(m: &mut Machine, a: &[Value]) -> Returned {
    let class = m.class_of(a[0])?;
    let (layout, mut units) = (m.layout(class)?, m.simple_name(class).encode_utf16().collect::<Units>());
    for (index, &(name, slot)) in layout.constructor_properties.iter().enumerate() {
        units.extend(format!("{}{}=", if index == 0 { "(" } else { ", " }, m.module.text(name)).encode_utf16());
        let value = m.field(a[0], slot)?;
        let is_data = m.module.class(class).is_some_and(|class| class.status.is(Modifiers::DATA));
        match m.heap.data(value) {
            Data::Array(_) if is_data => super::arrays::append_contents(m, value, &mut units)?,
            _ => m.append_text(value, &mut units)?,
        }
    }
    units.extend((!layout.constructor_properties.is_empty()).then_some(u16::from(b')')));
    Ok(m.new_string(units))
}

fn data_equals(m: &mut Machine, a: &[Value]) -> Returned {
    let class = m.class_of(a[0])?;
    if a[0].is_same(a[1]) || m.heap.get(a[1]).is_none_or(|other| other.class != class) {
        return Ok(a[0].is_same(a[1]).into());
    }
    for &(_, slot) in &m.layout(class)?.constructor_properties {
        let (own, other) = (m.field(a[0], slot)?, m.field(a[1], slot)?);
        if !m.equals(own, other)? {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

fn data_hash(m: &mut Machine, a: &[Value]) -> Returned {
    let class = m.class_of(a[0])?;
    let layout = m.layout(class)?;
    if layout.constructor_properties.is_empty() {
        let name: Vec<u16> = m.qualified_name(class, '.').encode_utf16().collect();
        return Ok(crate::eval::jvm::text::hash_code(&name).into());
    }
    let add = |hash: i32, &(_, slot): &(Name, usize)| -> Result<i32, Stop> {
        let value = m.field(a[0], slot)?;
        let own = if let Data::Array(_) = m.heap.data(value) {
            super::arrays::hash_contents(m, value)?
        } else {
            m.hash_code(value)?
        };
        Ok(hash.wrapping_mul(31).wrapping_add(own))
    };
    layout.constructor_properties.iter().try_fold(0, add).map(Value::from)
}
