//! The parts of the JDK and of kotlin-stdlib that small programs use, written in Rust.
//!
//! Each family matches on a method's name and the [`Shape`](super::file::signature::Shape) of its parameters, and gives
//! [`Stop::Unknown`] for the rest.

mod arrays;
pub mod classes;
mod errors;
mod kotlin_text;
mod numbers;
mod objects;
mod ranges;
mod sequences;
mod text;

use std::ops::Index;

use smallvec::SmallVec;

use super::file::Member;
use super::file::signature::dotted;
use super::machine::{ClassId, Machine, unsupported};
use super::value::{Result, Stop, Value};

const UNKNOWN: Result = Err(Stop::Unknown);
const DONE: Result = Ok(Value::Empty);

/// Indexing gives an argument, the receiver first. One that is missing or left to its default is [`Value::Empty`].
struct Call<'a> {
    name: &'a str,
    shape: &'a str,
    member: &'a Member,
    arguments: SmallVec<[Value; 8]>,
}

impl Index<usize> for Call<'_> {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        self.arguments.get(index).unwrap_or(&Value::Empty)
    }
}

impl<'a> Call<'a> {
    fn new(member: &'a Member, arguments: &[Value]) -> Self {
        let mut call =
            Self { name: &member.name, shape: &member.shape.parameters, member, arguments: arguments.into() };
        // Kotlin's `name$default` ends with a mask of the arguments left out, where an extension's receiver has no bit.
        if let (Some(name), Some(shape), [.., Value::Int(mask), _]) =
            (call.name.strip_suffix("$default"), call.shape.strip_suffix("IL"), arguments)
        {
            (call.name, call.shape) = (name, shape);
            call.arguments.truncate(shape.len());
            let given = call.arguments.iter_mut().skip(1).zip(0..32);
            given.filter(|(_, bit)| mask >> bit & 1 == 1).for_each(|(argument, _)| *argument = Value::Empty);
        }
        call
    }

    fn key(&self) -> (&'a str, &'a str) {
        (self.name, self.shape)
    }

    fn int_or(&self, index: usize, default: i32) -> i32 {
        self[index].int().unwrap_or(default)
    }

    /// The letter of the last parameter.
    fn last_letter(&self) -> u8 {
        self.shape.bytes().last().unwrap_or(b'V')
    }
}

impl Machine<'_> {
    /// `class` is the nearest library class of the receiver, or the class that a static call names.
    pub fn library_method(
        &mut self,
        class: ClassId,
        has_receiver: bool,
        member: &Member,
        arguments: &[Value],
    ) -> Result {
        let (name, call) = (self.class_name(class).clone(), Call::new(member, arguments));
        let result = match has_receiver {
            true => match self.instance_method(&name, class, &call) {
                Err(Stop::Unknown) if self.inherits_from_object(class) => self.object_method(&name, &call),
                result => result,
            },
            false => self.static_method(&name, &call),
        };
        result.map_err(|stop| match stop {
            Stop::Unknown => {
                unsupported(format!("the method {}.{}{}", dotted(&member.class), member.name, member.descriptor))
            }
            stop => stop,
        })
    }

    /// The others have their own `equals` and `toString`, or stand for several of the library's classes.
    fn inherits_from_object(&self, class: ClassId) -> bool {
        ![classes::ITERABLE, classes::FUNCTION_REFERENCE, "kotlin/reflect/KClass", "kotlin/Lazy"]
            .iter()
            .any(|it| self.is_a(class, it))
    }

    fn instance_method(&mut self, name: &str, class: ClassId, call: &Call) -> Result {
        match name {
            classes::STRING => self.string_method(call),
            "java/lang/StringBuilder" | "java/lang/StringBuffer" => self.builder_method(call),
            "java/io/PrintStream" => self.print_method(call),
            "java/lang/Enum" => self.enum_method(call),
            classes::FUNCTION_REFERENCE if call.name == "<init>" => DONE,
            "kotlin/Lazy" if call.name == "getValue" => self.lazy_value(call[0]),
            "kotlin/Pair" | "kotlin/Triple" => self.tuple_method(call),
            "java/lang/Class" | "kotlin/reflect/KClass" => self.class_method(call),
            _ if let Some(letter) = classes::box_letter(name) => self.box_method(letter, call),
            _ if self.is_a(class, classes::THROWABLE) => self.throwable_method(call),
            _ if self.is_a(class, classes::LIST) => self.list_method(name, call),
            _ if self.is_a(class, classes::ITERATOR) => self.iterator_method(call),
            _ if let Some(letter) = ranges::letter(name) => self.range_method(letter, call),
            _ => UNKNOWN,
        }
    }

    fn static_method(&mut self, name: &str, call: &Call) -> Result {
        match name {
            classes::STRING => self.string_function(call),
            "java/lang/Math" | "kotlin/math/MathKt" => self.math_function(call),
            "java/lang/System" => self.system_function(call),
            "java/lang/Enum" | "java/util/Objects" | "kotlin/jvm/internal/Intrinsics" => self.object_function(call),
            "java/util/Collections" if call.name == "sort" => self.sort_list(call[0], call[1]),
            classes::LIST if call.key() == ("of", "[") => self.elements(call[0]).and_then(|all| self.make(name, all)),
            classes::LIST if call.name == "of" => self.make(name, call.arguments.to_vec()),
            "kotlin/LazyKt" if call.key() == ("lazy", "L") => self.make("kotlin/Lazy", vec![call[0], Value::Empty]),
            "kotlin/TuplesKt" if call.name == "to" => self.make("kotlin/Pair", call.arguments.to_vec()),
            "kotlin/jvm/internal/Reflection" if call.name == "getOrCreateKotlinClass" => {
                self.slot(call[0], 0).copied().and_then(|class| self.singleton("kotlin/reflect/KClass", class))
            }
            "java/util/Arrays" => self.arrays_function(call),
            "kotlin/text/StringsKt" | "kotlin/text/CharsKt" => self.kotlin_text_function(call),
            "kotlin/ranges/RangesKt" | "kotlin/internal/ProgressionUtilKt" => self.range_function(call),
            "kotlin/collections/ArraysKt" | "kotlin/collections/CollectionsKt" | "kotlin/enums/EnumEntriesKt" => {
                self.sequence_function(call)
            }
            "kotlin/jvm/internal/ArrayIteratorKt" | "kotlin/jvm/internal/ArrayIteratorsKt" => self.iterator(call[0]),
            _ if let Some(letter) = classes::box_letter(name) => self.box_function(letter, call),
            _ => UNKNOWN,
        }
    }

    pub fn library_field(&mut self, field: &Member) -> Result {
        match (&*field.class, &*field.name) {
            ("java/lang/System", "out" | "err") => {
                self.singleton("java/io/PrintStream", (&*field.name == "err").into())
            }
            ("java/lang/Boolean", "TRUE" | "FALSE") => self.boxed((&*field.name == "TRUE").into(), b'Z'),
            ("kotlin/_Assertions", "ENABLED") => Ok(false.into()),
            // All of these format numbers and change case alike.
            ("java/util/Locale", "ROOT" | "US" | "ENGLISH")
            | ("kotlin/Unit" | "kotlin/jvm/internal/StringCompanionObject", "INSTANCE") => {
                self.singleton(&field.class, Value::Int(0))
            }
            (class, name) => Err(unsupported(format!("the field {}.{name}", dotted(class)))),
        }
    }

    /// The one object of a class that holds a small number.
    fn singleton(&mut self, class: &str, value: Value) -> Result {
        let number = value.long()?;
        let key = (self.class(class)?, vec![number as u16, (number >> 16) as u16]);
        if let Some(&object) = self.shared.get(&key) {
            return Ok(object);
        }
        let object = self.make(class, vec![value])?;
        self.shared.insert(key, object);
        Ok(object)
    }
}
