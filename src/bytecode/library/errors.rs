//! Exceptions, with the messages of JDK 17.

use std::fmt::Write;
use std::ops::Range;

use super::classes::THROWABLE;
use super::{Call, DONE, UNKNOWN};
use crate::bytecode::file::signature::dotted;
use crate::bytecode::machine::{ClassId, Machine};
use crate::bytecode::value::{Result, Stop, Value, WRONG_TYPE};
use crate::eval::Stream;
use crate::fir::utf16;

const MESSAGE: usize = 0;
const CAUSE: usize = 1;

/// The JVM keeps this many frames.
const MAX_FRAMES: usize = 1024;
/// A chain of causes may be a circle.
const MAX_CAUSES: usize = 32;

impl Machine<'_> {
    pub fn throw(&mut self, class: &str, message: &str) -> Stop {
        self.string_from(message).map_or_else(|stop| stop, |message| self.throw_with(class, message, Value::Null))
    }

    pub fn throw_plain(&mut self, class: &str) -> Stop {
        self.throw_with(class, Value::Null, Value::Null)
    }

    pub fn throw_with(&mut self, class: &str, message: Value, cause: Value) -> Stop {
        match self.make(class, vec![message, cause]).and_then(|it| self.record_frames(it).map(|()| it)) {
            Ok(Value::Object(exception)) => Stop::Thrown(exception),
            Ok(_) => WRONG_TYPE,
            Err(stop) => stop,
        }
    }

    /// Leaves out the exception's own constructors.
    fn record_frames(&mut self, exception: Value) -> Result<()> {
        let class = self.object(exception)?.class;
        let frames = self
            .frames
            .iter()
            .rev()
            .skip_while(|it| &*it.member().name == "<init>" && self.is_a(class, &it.member().class));
        let frames: Box<[_]> = frames.take(MAX_FRAMES).cloned().collect();
        self.reserve(size_of_val(&*frames))?;
        self.object(exception)?.frames = frames;
        Ok(())
    }

    pub fn index(&mut self, exception: &str, index: i32, length: usize) -> Result<usize> {
        let found = usize::try_from(index).ok().filter(|&it| it < length);
        found.ok_or_else(|| self.throw(exception, &format!("Index {index} out of bounds for length {length}")))
    }

    /// A span of a text. `word` is what the message calls its start.
    pub(super) fn span(&mut self, word: &str, start: i32, end: i32, length: usize) -> Result<Range<usize>> {
        if 0 <= start && start <= end && end as usize <= length {
            return Ok(start as usize..end as usize);
        }
        Err(self
            .throw("java/lang/StringIndexOutOfBoundsException", &format!("{word} {start}, end {end}, length {length}")))
    }

    pub fn failed_cast(&mut self, actual: ClassId, wanted: ClassId) -> Stop {
        let [actual, wanted] = [actual, wanted].map(|class| dotted(self.class_name(class)));
        let home = |class: &str| match class.trim_start_matches('[') {
            element
                if element.starts_with("java.")
                    || class.starts_with('[') && (element.len() == 1 || element.starts_with("Ljava.")) =>
            {
                "module java.base of loader 'bootstrap'"
            }
            _ => "unnamed module of loader 'app'",
        };
        let homes = match (home(&actual), home(&wanted)) {
            (first, second) if first == second => format!("{actual} and {wanted} are in {first}"),
            (first, second) => format!("{actual} is in {first}; {wanted} is in {second}"),
        };
        self.throw(
            "java/lang/ClassCastException",
            &format!("class {actual} cannot be cast to class {wanted} ({homes})"),
        )
    }

    pub fn stack_trace(&mut self, mut exception: Value) -> Result<String> {
        let (mut text, mut enclosing) = (String::new(), Vec::new());
        for _ in 0..MAX_CAUSES {
            text.extend(utf16::printable(self.show(exception, b'L')?).chain(['\n']));
            let mut places = Vec::new();
            for frame in self.object(exception)?.frames.clone() {
                places.push(frame.place());
                self.reserve(places.last().map_or(0, String::len))?;
            }
            let common = places.iter().rev().zip(enclosing.iter().rev()).take_while(|(a, b)| a == b).count();
            places[..places.len() - common].iter().for_each(|place| _ = writeln!(text, "\tat {place}"));
            if common > 0 {
                _ = writeln!(text, "\t... {common} more");
            }
            (exception, enclosing) = (*self.slot(exception, CAUSE)?, places);
            if exception == Value::Null {
                break;
            }
            text += "Caused by: ";
        }
        Ok(text)
    }

    pub(super) fn throwable_method(&mut self, call: &Call) -> Result {
        const GET_TEXT: &str = "()Ljava/lang/String;";
        let this = call[0];
        match call.key() {
            ("<init>", "" | "s" | "L" | "sL") => {
                let has_cause =
                    call.member.descriptor.ends_with("Throwable;)V") || self.is_instance(call[1], THROWABLE);
                *self.slot(this, CAUSE)? = if has_cause { call[call.shape.len()] } else { Value::Null };
                *self.slot(this, MESSAGE)? = match call[1] {
                    Value::Empty => Value::Null,
                    message @ Value::Object(_) if call.shape == "L" => self.send("toString", GET_TEXT, &[message])?,
                    message => message,
                };
                self.record_frames(this).and(DONE)
            }
            ("<init>", "sIL") if self.is_instance(this, "kotlin/NotImplementedError") => {
                *self.slot(this, MESSAGE)? = self.string_from("An operation is not implemented.")?;
                self.record_frames(this).and(DONE)
            }
            ("getMessage", "") => self.slot(this, MESSAGE).copied(),
            ("getLocalizedMessage", "") => self.send("getMessage", GET_TEXT, &[this]),
            ("getCause", "") => self.slot(this, CAUSE).copied(),
            ("initCause", "L") => self.slot(this, CAUSE).map(|cause| *cause = call[1]).and(Ok(this)),
            ("toString", "") => {
                let class = self.object(this)?.class;
                let mut text = utf16::decode(&dotted(self.class_name(class)));
                let message = self.send("getLocalizedMessage", GET_TEXT, &[this])?;
                if message != Value::Null {
                    text.extend(": ".encode_utf16().chain(self.units(message)?));
                }
                self.string(text)
            }
            ("printStackTrace", "") => {
                let text = self.stack_trace(this)?;
                self.print(Stream::Errors, &utf16::decode(&text)).and(DONE)
            }
            _ => UNKNOWN,
        }
    }
}
