//! `Object`, `Class`, `Enum`, `System`, and the null checks of both languages.

use super::classes::{self, CAPTURED, OBJECT};
use super::{Call, DONE, UNKNOWN};
use crate::bytecode::Outcome;
use crate::bytecode::file::code::Dispatch;
use crate::bytecode::file::signature::{Speller, dotted};
use crate::bytecode::machine::{ClassId, Machine, compare, member};
use crate::bytecode::value::{Kind, Result, Stop, Value, WRONG_TYPE};
use crate::eval::Stream;
use crate::fir::utf16;

const NULL_POINTER: &str = "java/lang/NullPointerException";
const NAME: usize = 0;
const ORDINAL: usize = 1;

fn identity_hash(value: Value) -> Value {
    let Value::Object(reference) = value else { return Value::Int(0) };
    Value::Int(((reference as u32 + 1).wrapping_mul(0x9E37_79B9) >> 1) as i32)
}

impl Machine<'_> {
    pub(super) fn object_method(&mut self, library_class: &str, call: &Call) -> Result {
        let (this, class) = (call[0], self.object(call[0])?.class);
        match call.key() {
            ("<init>", "") if matches!(library_class, OBJECT | "java/lang/Record" | "java/lang/Number") => DONE,
            ("<init>", "") if let Some(cell) = library_class.strip_prefix(CAPTURED) => {
                let letter = if cell == "LongRef" { b'J' } else { cell.bytes().next().unwrap_or_default() };
                self.object(this)?.values = vec![Kind::of(letter).zero()];
                DONE
            }
            ("getClass", "") => self.mirror(class),
            ("equals", "L") => Ok((this == call[1]).into()),
            ("hashCode", "") => Ok(identity_hash(this)),
            ("toString", "") if library_class == "kotlin/Unit" => self.string_from("kotlin.Unit"),
            ("toString", "") if library_class != "java/util/Locale" => {
                let hash = self.hash(this)?;
                self.string_from(&format!("{}@{hash:x}", dotted(self.class_name(class))))
            }
            ("clone", "") if self.is_a(class, "java/lang/Cloneable") => {
                let copy = self.object(this)?.clone();
                self.allocate(copy)
            }
            ("clone", "") => Err(self.throw("java/lang/CloneNotSupportedException", &dotted(self.class_name(class)))),
            _ => UNKNOWN,
        }
    }

    pub(super) fn hash(&mut self, value: Value) -> Result<i32> {
        if value == Value::Null { Ok(0) } else { self.send("hashCode", "()I", &[value])?.int() }
    }

    pub fn hash_all(&mut self, start: i32, values: &[Value]) -> Result {
        values.iter().try_fold(start, |sum, &it| Ok(sum.wrapping_mul(31).wrapping_add(self.hash(it)?))).map(Value::Int)
    }

    pub(super) fn equal(&mut self, a: Value, b: Value) -> Result<bool> {
        if a == Value::Null {
            Ok(a == b)
        } else {
            Ok(self.send("equals", "(Ljava/lang/Object;)Z", &[a, b])?.int()? != 0)
        }
    }

    pub fn all_equal(&mut self, ours: &[Value], theirs: &[Value]) -> Result<bool> {
        ours.iter().zip(theirs).try_fold(ours.len() == theirs.len(), |so_far, (&a, &b)| Ok(so_far && self.equal(a, b)?))
    }

    /// The `Class` object of a class.
    pub fn mirror(&mut self, class: ClassId) -> Result {
        self.singleton("java/lang/Class", class.into())
    }

    fn mirrored(&mut self, mirror: Value) -> Result<ClassId> {
        let class = self.slot(mirror, 0)?.int()? as usize;
        if class < self.class_count() { Ok(class) } else { Err(WRONG_TYPE) }
    }

    pub fn simple_name(&self, class: ClassId) -> String {
        let name = self.class_name(class);
        if let Some(inner) = self.class_file(class).and_then(|it| it.inner_name.as_deref()) {
            return inner.into();
        }
        match Speller(name).next(0).filter(|_| name.starts_with('[')) {
            Some(array) => array.rsplit(['.', '$']).next().unwrap_or_default().into(),
            None => name.rsplit('/').next().unwrap_or_default().into(),
        }
    }

    /// Kotlin has names of its own for boxes, arrays and collections, and none for an anonymous class.
    fn keeps_its_name(&self, class: ClassId) -> bool {
        let is_declared = self.class_file(class).is_some() && !self.simple_name(class).is_empty();
        is_declared || self.is_a(class, classes::THROWABLE) || self.is_a(class, classes::STRING)
    }

    /// A `Lazy` holds its initializer, and then its value.
    pub(super) fn lazy_value(&mut self, lazy: Value) -> Result {
        if *self.slot(lazy, 1)? == Value::Empty {
            let initializer = *self.slot(lazy, 0)?;
            *self.slot(lazy, 1)? = self.send("invoke", "()Ljava/lang/Object;", &[initializer])?;
        }
        self.slot(lazy, 1).copied()
    }

    pub(super) fn tuple_method(&mut self, call: &Call) -> Result {
        let (this, parts) = (call[0], self.object(call[0])?.clone());
        match call.name {
            "<init>" => self.object(this).map(|tuple| tuple.values = call.arguments[1..].to_vec()).and(DONE),
            "getFirst" | "component1" => self.slot(this, 0).copied(),
            "getSecond" | "component2" => self.slot(this, 1).copied(),
            "getThird" | "component3" => self.slot(this, 2).copied(),
            "hashCode" => self.hash_all(0, &parts.values),
            "equals" => match self.peek(call[1]).filter(|other| other.class == parts.class).cloned() {
                Some(other) => self.all_equal(&parts.values, &other.values).map(Value::from),
                None => Ok(false.into()),
            },
            "toString" => {
                let pieces = parts.values.iter().map(|&part| self.show(part, b'L')).collect::<Result<Vec<_>>>()?;
                self.string([vec![b'('.into()], pieces.join(&*utf16::decode(", ")), vec![b')'.into()]].concat())
            }
            _ => UNKNOWN,
        }
    }

    pub(super) fn class_method(&mut self, call: &Call) -> Result {
        let (class, is_kotlin) = (self.mirrored(call[0])?, self.is_instance(call[0], "kotlin/reflect/KClass"));
        match call.key() {
            ("getSimpleName", _) if is_kotlin && !self.keeps_its_name(class) => UNKNOWN,
            ("getName", "") => self.string_from(&dotted(self.class_name(class))),
            ("getSimpleName", "") => self.string_from(&self.simple_name(class)),
            ("equals", "L") => Ok((call[0] == call[1]).into()),
            ("toString", "") if !is_kotlin => {
                let is_interface =
                    self.class_file(class).is_some_and(|it| it.access.contains(noak::AccessFlags::INTERFACE));
                let word = if is_interface { "interface" } else { "class" };
                self.string_from(&format!("{word} {}", dotted(self.class_name(class))))
            }
            ("desiredAssertionStatus", "") => Ok(false.into()),
            _ => UNKNOWN,
        }
    }

    pub(super) fn enum_method(&mut self, call: &Call) -> Result {
        match call.key() {
            ("<init>", "sI") => {
                (*self.slot(call[0], NAME)?, *self.slot(call[0], ORDINAL)?) = (call[1], call[2]);
                DONE
            }
            ("name" | "toString", "") => self.slot(call[0], NAME).copied(),
            ("ordinal", "") => self.slot(call[0], ORDINAL).copied(),
            ("compareTo", "L") => {
                Ok(Value::Int(self.slot(call[0], ORDINAL)?.int()?.wrapping_sub(self.slot(call[1], ORDINAL)?.int()?)))
            }
            _ => UNKNOWN,
        }
    }

    fn enum_constant(&mut self, mirror: Value, name: Value) -> Result {
        let class = self.mirrored(mirror).map(|class| self.class_name(class).clone())?;
        let all = self.call_member(Dispatch::Static, &member(&class, "values", &format!("()[L{class};"))?, &[])?;
        for constant in self.elements(all)? {
            let other = *self.slot(constant, NAME)?;
            if self.equal(name, other)? {
                return Ok(constant);
            }
        }
        let message = format!("No enum constant {}.{}", class.replace(['/', '$'], "."), self.text(name)?);
        Err(self.throw("java/lang/IllegalArgumentException", &message))
    }

    pub(super) fn object_function(&mut self, call: &Call) -> Result {
        let is_null = call[0] == Value::Null;
        match call.key() {
            ("checkNotNullParameter", "Ls") if is_null => {
                let method =
                    self.frames.last().map(|it| format!("{}.{}", dotted(&it.member().class), it.member().name));
                let (method, parameter) = (method.unwrap_or_default(), self.text(call[1])?);
                let message =
                    format!("Parameter specified as non-null is null: method {method}, parameter {parameter}");
                Err(self.throw(NULL_POINTER, &message))
            }
            ("checkNotNullExpressionValue", "Ls") if is_null => {
                let message = self.text(call[1])? + " must not be null";
                Err(self.throw(NULL_POINTER, &message))
            }
            ("checkNotNull" | "requireNonNull", "L") if is_null => Err(self.throw_plain(NULL_POINTER)),
            ("checkNotNull" | "requireNonNull", "Ls") if is_null => {
                Err(self.throw_with(NULL_POINTER, call[1], Value::Null))
            }
            ("checkNotNull" | "checkNotNullParameter" | "checkNotNullExpressionValue", _) => DONE,
            ("requireNonNull", "L" | "Ls") => Ok(call[0]),
            ("throwUninitializedPropertyAccessException", "s") => {
                let message = format!("lateinit property {} has not been initialized", self.text(call[0])?);
                Err(self.throw("kotlin/UninitializedPropertyAccessException", &message))
            }
            ("areEqual" | "equals", "LL") if call.member.descriptor.contains("Object") => {
                self.equal(call[0], call[1]).map(Value::from)
            }
            // The overloads for `Double?` and `Float?` compare as primitives do.
            ("areEqual", _) => {
                let (a, b) = (self.unboxed(call[0]).0, self.unboxed(call[1]).0);
                Ok(compare(a, b).is_some_and(|it| it.is_eq()).into())
            }
            ("compare", "II" | "JJ") => Ok(Value::Int(call[0].long()?.cmp(&call[1].long()?) as i32)),
            ("hashCode", "L") => self.hash(call[0]).map(Value::Int),
            ("hash", "[") => self.elements(call[0]).and_then(|values| self.hash_all(1, &values)),
            ("toString", "L") => self.show(call[0], b'L').and_then(|text| self.string(text)),
            ("isNull" | "nonNull", "L") => Ok((is_null == (call.name == "isNull")).into()),
            ("valueOf", "Ls") => self.enum_constant(call[0], call[1]),
            _ => UNKNOWN,
        }
    }

    pub(super) fn system_function(&mut self, call: &Call) -> Result {
        match call.key() {
            ("exit", "I") => Err(Outcome::Exited(call[0].int()?).into()),
            ("nanoTime", "") => Ok(Value::Long(self.host.now())),
            ("currentTimeMillis", "") => Ok(Value::Long(self.host.now() / 1_000_000)),
            ("lineSeparator", "") => self.string_from("\n"),
            ("identityHashCode", "L") => Ok(identity_hash(call[0])),
            ("arraycopy", "LILII") => {
                self.copy_elements(call[0], call[1].int()?, call[2], call[3].int()?, call[4].int()?)
            }
            _ => UNKNOWN,
        }
    }

    pub(super) fn print_method(&mut self, call: &Call) -> Result {
        let stream = if *self.slot(call[0], 0).map_err(|_| Stop::Unknown)? == true.into() {
            Stream::Errors
        } else {
            Stream::Output
        };
        let mut text = match call.key() {
            ("println" | "flush", "") => Vec::new(),
            ("print" | "println", _) => self.show_last(call)?,
            ("printf" | "format", "s[" | "Ls[") => self.format(call[call.shape.len() - 1], call[call.shape.len()])?,
            _ => return UNKNOWN,
        };
        text.extend((call.name == "println").then_some(u16::from(b'\n')));
        self.print(stream, &text)?;
        if call.member.shape.result == b'V' { DONE } else { Ok(call[0]) }
    }

    /// What a box holds, with its letter. Any other value is itself.
    pub(super) fn unboxed(&self, value: Value) -> (Value, u8) {
        let content = self
            .peek(value)
            .and_then(|it| Some((*it.values.first()?, classes::box_letter(self.class_name(it.class))?)));
        content.unwrap_or((value, b'L'))
    }

    pub(super) fn text(&mut self, value: Value) -> Result<String> {
        self.units(value).map(utf16::encode)
    }
}
