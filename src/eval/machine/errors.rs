//! The exceptions that the JVM itself throws, and the ways in which a run ends early.

use std::fmt::Display;

use super::{Machine, Stop};
use crate::eval::heap::{Data, Variety};
use crate::eval::link::layout::{CAUSE, MESSAGE, UNKNOWN_MESSAGE};
use crate::eval::value::Value;
use crate::eval::{Budget, Outcome};
use crate::fir::ClassId;

impl Machine<'_> {
    pub(super) fn over_budget(&self, budget: Budget) -> Stop {
        Stop::Halt(Box::new(Outcome::OverBudget { budget, place: self.places().next() }))
    }

    pub fn unsupported(&self, what: impl Display) -> Stop {
        Stop::Halt(Box::new(Outcome::Unsupported { what: what.to_string(), place: self.places().next() }))
    }

    pub fn exception(&mut self, class: &str, message: Value, cause: Value) -> Result<Value, Stop> {
        let exception = self.instantiate(self.library_class(class))?;
        self.set_field(exception, MESSAGE, message)?;
        self.set_field(exception, CAUSE, cause)?;
        Ok(exception)
    }

    #[cold]
    pub fn throw(&mut self, class: &str, message: impl Display) -> Stop {
        let message = self.new_str(&message.to_string());
        self.exception(class, message, Value::NULL).map_or_else(|stop| stop, Stop::Thrown)
    }

    #[cold]
    pub fn throw_bare(&mut self, class: &str) -> Stop {
        self.exception(class, Value::NULL, Value::NULL).map_or_else(|stop| stop, Stop::Thrown)
    }

    pub fn stack_overflow(&mut self) -> Stop {
        self.throw_bare("java/lang/StackOverflowError")
    }

    pub fn division_by_zero(&mut self) -> Stop {
        self.throw("java/lang/ArithmeticException", "/ by zero")
    }

    /// For a value that is not what its static type promised.
    #[cold]
    pub fn misfit(&mut self, value: Value) -> Stop {
        match (!value.is_null()).then(|| self.known_class_name(value)) {
            None => self
                .exception("java/lang/NullPointerException", UNKNOWN_MESSAGE, Value::NULL)
                .map_or_else(|stop| stop, Stop::Thrown),
            Some(class) => self.unsupported(format_args!("this use of an instance of {class}")),
        }
    }

    fn known_class_name(&self, value: Value) -> String {
        super::objects::class_of(&self.heap, value).map_or_else(|| format!("{:?}", value.tag), |it| self.jvm_name(it))
    }

    #[cold]
    pub fn bad_index(&mut self, indexed: Value, index: Value) -> Stop {
        let (index, length) = match self.length(indexed) {
            Ok(length) => (index.bits, length),
            Err(stop) => return stop,
        };
        let out_of_bounds = format!("Index {index} out of bounds for length {length}");
        let (class, message) = match self.heap.data(indexed) {
            Data::Text(_) if self.heap.string(indexed).is_some() => {
                ("StringIndexOutOfBoundsException", format!("String index out of range: {index}"))
            }
            Data::Text(_) => ("StringIndexOutOfBoundsException", format!("index {index},length {length}")),
            Data::List(list) => match list.variety {
                Variety::Own => ("IndexOutOfBoundsException", out_of_bounds),
                Variety::FixedSize => ("ArrayIndexOutOfBoundsException", out_of_bounds),
                Variety::Empty => {
                    ("IndexOutOfBoundsException", format!("Empty list doesn't contain element at index {index}."))
                }
                Variety::JavaEmpty => ("IndexOutOfBoundsException", format!("Index: {index}")),
                Variety::Built | Variety::EnumEntries => {
                    ("IndexOutOfBoundsException", format!("index: {index}, size: {length}"))
                }
                Variety::Singleton | Variety::Copies => {
                    ("IndexOutOfBoundsException", format!("Index: {index}, Size: {length}"))
                }
            },
            _ => ("ArrayIndexOutOfBoundsException", out_of_bounds),
        };
        self.throw(&format!("java/lang/{class}"), message)
    }

    #[cold]
    pub fn bad_cast(&mut self, value: Value, to: ClassId) -> Stop {
        let (from, to) = match self.class_name_of(value) {
            Ok(from) => (from, self.jvm_name(to)),
            Err(stop) => return stop,
        };
        let home = |name: &str| {
            let element = name.trim_start_matches('[');
            let is_jdk = name.starts_with("java.")
                || element.len() < name.len() && (element.starts_with("Ljava.") || element.len() == 1);
            if is_jdk { "module java.base of loader 'bootstrap'" } else { "unnamed module of loader 'app'" }
        };
        let homes = if home(&from) == home(&to) {
            format!("{from} and {to} are in {}", home(&to))
        } else {
            format!("{from} is in {}; {to} is in {}", home(&from), home(&to))
        };
        self.throw("java/lang/ClassCastException", format_args!("class {from} cannot be cast to class {to} ({homes})"))
    }
}
