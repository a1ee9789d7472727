//! Kotlin's progressions of `Int`, `Long` and `Char`. Each holds its first element, its last and its step, as longs.

use super::numbers::{extreme, primitive_text};
use super::{Call, DONE, UNKNOWN};
use crate::bytecode::machine::{Machine, compare};
use crate::bytecode::value::{Kind, Result, Stop, Value};

const ELEMENTS: [(u8, &str); 3] = [(b'I', "Int"), (b'J', "Long"), (b'C', "Char")];

/// The letter of the elements, if the class is a progression or a range.
pub fn letter(class: &str) -> Option<u8> {
    let name = class.strip_prefix("kotlin/ranges/")?;
    let element = name.strip_suffix("Range").or(name.strip_suffix("Progression"))?;
    ELEMENTS.iter().find(|it| it.1 == element).map(|it| it.0)
}

pub fn element_name(letter: u8) -> &'static str {
    ELEMENTS.iter().find(|it| it.0 == letter).map_or("", |it| it.1)
}

#[derive(Clone, Copy, PartialEq)]
pub struct Progression {
    pub letter: u8,
    first: i128,
    last: i128,
    step: i128,
}

impl Progression {
    /// The last element is the last one that the steps reach.
    fn new(letter: u8, first: i128, end: i128, step: i128) -> Self {
        let bounded = Self { letter, first, last: end, step };
        if bounded.len() == 0 { bounded } else { Self { last: first + (bounded.len() - 1) * step, ..bounded } }
    }

    pub fn len(self) -> i128 {
        if self.step == 0 { 0 } else { (num_integer::div_floor(self.last - self.first, self.step) + 1).max(0) }
    }

    pub fn nth(self, index: i128) -> Result {
        self.value(self.first + index * self.step)
    }

    fn value(self, number: i128) -> Result {
        Value::Long(number as i64).convert(Kind::of(self.letter))
    }

    fn values(self) -> Vec<Value> {
        [self.first, self.last, self.step].map(|it| Value::Long(it as i64)).into()
    }
}

impl Machine<'_> {
    pub(super) fn progression(&self, value: Value) -> Option<Progression> {
        let object = self.peek(value)?;
        let [Value::Long(first), Value::Long(last), Value::Long(step)] = object.values[..] else { return None };
        let letter = letter(self.class_name(object.class))?;
        Some(Progression { letter, first: first.into(), last: last.into(), step: step.into() })
    }

    pub(super) fn indices(&mut self, length: usize) -> Result {
        self.make("kotlin/ranges/IntRange", Progression::new(b'I', 0, length as i128 - 1, 1).values())
    }

    pub(super) fn range_method(&mut self, letter: u8, call: &Call) -> Result {
        if let ("<init>", "II" | "JJ" | "CC") = call.key() {
            self.object(call[0])?.values =
                Progression::new(letter, call[1].long()?.into(), call[2].long()?.into(), 1).values();
            return DONE;
        }
        let range = self.progression(call[0]).ok_or(Stop::Unknown)?;
        let is_range = self.is_instance(call[0], "kotlin/ranges/ClosedRange");
        match call.key() {
            ("getFirst", "") => range.value(range.first),
            ("getLast", "") => range.value(range.last),
            ("getStep", "") => Value::Long(range.step as i64).convert(Kind::of(call.member.shape.result)),
            ("getStart", "") => self.boxed(range.value(range.first)?, letter),
            ("getEndInclusive", "") => self.boxed(range.value(range.last)?, letter),
            ("isEmpty", "") => Ok((range.len() == 0).into()),
            ("contains", _) => Ok((range.first..=range.last).contains(&self.unboxed(call[1]).0.long()?.into()).into()),
            ("iterator", "") => self.iterator(call[0]),
            ("toString", "") => {
                let link = if range.step > 0 { ".." } else { " downTo " };
                let mut text = primitive_text(range.value(range.first)?, letter)?;
                text.extend(link.encode_utf16().chain(primitive_text(range.value(range.last)?, letter)?));
                text.extend(format!(" step {}", range.step.abs()).encode_utf16().filter(|_| !is_range));
                self.string(text)
            }
            _ => UNKNOWN,
        }
    }

    pub(super) fn range_function(&mut self, call: &Call) -> Result {
        let number = |index: usize| call[index].long().map(i128::from);
        let range = match (call.key(), self.progression(call[0])) {
            (("coerceAtLeast" | "coerceAtMost", "II" | "JJ" | "DD" | "FF"), _) => {
                let is_beyond = compare(call[0], call[1])
                    .is_some_and(|it| it.is_ne() && it.is_lt() == (call.name == "coerceAtLeast"));
                return Ok(call[usize::from(is_beyond)]);
            }
            (("coerceIn", "III" | "JJJ" | "DDD" | "FFF"), _)
                if compare(call[1], call[2]).is_some_and(|it| it.is_le()) =>
            {
                return Ok(extreme(extreme(call[0], call[1], true), call[2], false));
            }
            (("getProgressionLastElement", _), _) => {
                let range = Progression::new(call.last_letter(), number(0)?, number(1)?, number(2)?);
                return range.value(range.last);
            }
            (("until" | "downTo", _), _) => {
                let letter = if call.shape.contains('J') {
                    b'J'
                } else if call.shape == "CC" {
                    b'C'
                } else {
                    b'I'
                };
                let (end, step) = if call.name == "until" { (number(1)? - 1, 1) } else { (number(1)?, -1) };
                let range = Progression::new(letter, number(0)?, end, step);
                if range.value(end)?.long()? as i128 == end { range } else { Progression::new(letter, 1, 0, 1) }
            }
            (("step", _), Some(_)) if number(1)? <= 0 => {
                let message = format!("Step must be positive, was: {}.", number(1)?);
                return Err(self.throw("java/lang/IllegalArgumentException", &message));
            }
            (("step", _), Some(it)) => Progression::new(it.letter, it.first, it.last, number(1)? * it.step.signum()),
            (("reversed", _), Some(it)) => Progression::new(it.letter, it.last, it.first, -it.step),
            _ => return UNKNOWN,
        };
        let sort = if call.name == "until" { "Range" } else { "Progression" };
        self.make(&format!("kotlin/ranges/{}{sort}", element_name(range.letter)), range.values())
    }
}
