//! `String`, `StringBuilder` and `format`.

use super::classes::{STRING, box_class};
use super::numbers::{is_whitespace, primitive_text};
use super::{Call, DONE, UNKNOWN};
use crate::bytecode::machine::{Machine, Object};
use crate::bytecode::value::{Result, Stop, Value};
use crate::eval::jvm::format::{self, Argument, Part};
use crate::eval::jvm::text::{compare, hash_code, map_text, with_case};
use crate::fir::utf16;

const OUT_OF_BOUNDS: &str = "java/lang/StringIndexOutOfBoundsException";

pub fn folded(units: &[u16]) -> Vec<u16> {
    units.iter().map(|&unit| with_case(with_case(unit.into(), true), false) as u16).collect()
}

pub fn trimmed(units: &[u16], start: bool, end: bool, is_blank: impl Fn(u32) -> bool) -> &[u16] {
    let units = &units[units.iter().take_while(|&&it| start && is_blank(it.into())).count()..];
    &units[..units.len() - units.iter().rev().take_while(|&&it| end && is_blank(it.into())).count()]
}

/// Keeps each surrogate pair in order.
pub fn reversed(units: &[u16]) -> Vec<u16> {
    units.chunk_by(|high, low| high >> 10 == 0x36 && low >> 10 == 0x37).rev().flatten().copied().collect()
}

pub fn position(found: Option<&usize>) -> Value {
    found.map_or(Value::Int(-1), |&at| at.into())
}

impl Machine<'_> {
    pub fn string(&mut self, text: Vec<u16>) -> Result {
        let class = self.class(STRING)?;
        self.allocate(Object { class, text, ..Object::default() })
    }

    pub fn string_from(&mut self, text: &str) -> Result {
        self.string(utf16::decode(text))
    }

    pub fn intern(&mut self, string: Value) -> Result {
        let key = (self.class(STRING)?, self.units(string)?);
        Ok(*self.shared.entry(key).or_insert(string))
    }

    /// The text of a `CharSequence`, a `char[]` or a character. The copy is charged to the budgets.
    pub(super) fn units(&mut self, value: Value) -> Result<Vec<u16>> {
        if let Value::Int(code) = value {
            return Ok(char::from_u32(code as u32).map_or(vec![code as u16], |it| it.encode_utf16(&mut [0; 2]).into()));
        }
        let class = self.object(value)?.class;
        let units = match &**self.class_name(class) {
            "[C" => self.object(value)?.values.iter().map(|it| Ok(it.int()? as u16)).collect::<Result<_>>()?,
            STRING | "java/lang/StringBuilder" | "java/lang/StringBuffer" => self.object(value)?.text.clone(),
            _ => return Err(Stop::Unknown),
        };
        self.reserve(size_of_val(&*units)).and(Ok(units))
    }

    /// `String.valueOf` for a parameter of this letter.
    pub fn show(&mut self, value: Value, letter: u8) -> Result<Vec<u16>> {
        let string = match value {
            _ if box_class(letter).is_some() => return primitive_text(value, letter),
            Value::Null => value,
            _ if self.is_instance(value, STRING) => value,
            _ => self.send("toString", "()Ljava/lang/String;", &[value])?,
        };
        if string == Value::Null { Ok(utf16::decode("null")) } else { self.units(string) }
    }

    /// The same, for a method that has an overload for `char[]`.
    pub(super) fn show_last(&mut self, call: &Call) -> Result<Vec<u16>> {
        let value = call.arguments.last().copied().unwrap_or(Value::Empty);
        if call.last_letter() == b'[' { self.units(value) } else { self.show(value, call.last_letter()) }
    }

    /// Every place where `part` starts.
    pub(super) fn occurrences(&mut self, text: &[u16], part: &[u16]) -> Result<Vec<usize>> {
        self.spend(text.len().saturating_mul(1 + part.len() / 16))?;
        Ok((0..=text.len()).filter(|&at| text[at..].starts_with(part)).collect())
    }

    pub(super) fn pieces<'t>(&mut self, text: &'t [u16], separator: &[u16]) -> Result<Vec<&'t [u16]>> {
        self.reserve(text.len() * size_of::<usize>())?;
        let (mut pieces, mut start) = (Vec::new(), 0);
        for at in self.occurrences(text, separator)? {
            if at >= start {
                pieces.push(&text[start..at]);
                start = at + separator.len();
            }
        }
        pieces.push(&text[start..]);
        Ok(pieces)
    }

    pub(super) fn strings(&mut self, pieces: &[&[u16]]) -> Result<Vec<Value>> {
        pieces.iter().map(|piece| self.string(piece.to_vec())).collect()
    }

    pub(super) fn joined(&mut self, pieces: &[impl std::borrow::Borrow<[u16]>], separator: &[u16]) -> Result<Vec<u16>> {
        self.reserve(pieces.len().saturating_mul(size_of_val(separator)))?;
        Ok(pieces.join(separator))
    }

    /// A method that changes nothing gives back the same string.
    fn changed(&mut self, string: Value, text: Vec<u16>) -> Result {
        if self.object(string)?.text == text && self.is_instance(string, STRING) {
            Ok(string)
        } else {
            self.string(text)
        }
    }

    fn unit_index(&mut self, this: Value, index: Value) -> Result<usize> {
        let (index, length) = (index.int()?, self.object(this)?.text.len());
        usize::try_from(index).ok().filter(|&it| it < length).ok_or_else(|| match self.is_instance(this, STRING) {
            true => self.throw(OUT_OF_BOUNDS, &format!("String index out of range: {index}")),
            false => self.throw(OUT_OF_BOUNDS, &format!("index {index}, length {length}")),
        })
    }

    /// Builders come here too, for the methods that only read.
    pub(super) fn string_method(&mut self, call: &Call) -> Result {
        let (this, length) = (call[0], self.object(call[0])?.text.len());
        match call.key() {
            ("length", "") => Ok(length.into()),
            ("isEmpty", "") => Ok((length == 0).into()),
            ("charAt", "I") => {
                self.unit_index(this, call[1]).and_then(|at| Ok(Value::Int(self.object(this)?.text[at].into())))
            }
            ("substring" | "subSequence", "I" | "II") => {
                let word = if self.is_instance(this, STRING) { "begin" } else { "start" };
                let span = self.span(word, call[1].int()?, call.int_or(2, length as i32), length)?;
                let part = self.object(this)?.text[span].to_vec();
                self.changed(this, part)
            }
            ("<init>", "") => DONE,
            ("<init>", "s" | "L" | "[" | "[II") => {
                self.object(this)?.text = self.counted_units(call, 1)?;
                DONE
            }
            ("intern", "") => self.intern(this),
            ("equals", "L") if !self.is_instance(call[1], STRING) => Ok(false.into()),
            ("equalsIgnoreCase", "s") if call[1] == Value::Null => Ok(false.into()),
            _ => self.units(this).and_then(|text| self.whole_text_method(&text, call)),
        }
    }

    /// The argument at `index`, narrowed by an offset and a count if they follow.
    fn counted_units(&mut self, call: &Call, index: usize) -> Result<Vec<u16>> {
        let units = self.units(call[index])?;
        let (offset, count) = (call.int_or(index + 1, 0), call.int_or(index + 2, units.len() as i32));
        let part = units.get(offset as usize..).and_then(|rest| rest.get(..count as usize)).map(<[u16]>::to_vec);
        part.ok_or_else(|| {
            self.throw(OUT_OF_BOUNDS, &format!("offset {offset}, count {count}, length {}", units.len()))
        })
    }

    fn whole_text_method(&mut self, text: &[u16], call: &Call) -> Result {
        let changed = match call.key() {
            ("hashCode", "") => return Ok(Value::Int(hash_code(text))),
            ("isBlank", "") => return Ok(trimmed(text, true, true, is_whitespace).is_empty().into()),
            ("toCharArray", "") => return self.make("[C", text.iter().map(|&unit| Value::Int(unit.into())).collect()),
            ("toString", "") => text.to_vec(),
            ("toUpperCase", "" | "L") => map_text(text, str::to_uppercase),
            ("toLowerCase", "" | "L") => map_text(text, str::to_lowercase),
            ("trim", "") => trimmed(text, true, true, |code| code <= 0x20).to_vec(),
            ("strip", "") => trimmed(text, true, true, is_whitespace).to_vec(),
            ("formatted", "[") => self.format(call[0], call[1])?,
            ("repeat", "I") => {
                let Ok(count) = usize::try_from(call[1].int()?) else {
                    return Err(self.throw(
                        "java/lang/IllegalArgumentException",
                        &format!("count is negative: {}", call[1].int()?),
                    ));
                };
                self.reserve(size_of_val(text).saturating_mul(count)).map(|()| text.repeat(count))?
            }
            (_, "s" | "L" | "I" | "sI" | "II" | "ss" | "CC") => return self.two_text_method(text, call),
            _ => return UNKNOWN,
        };
        self.changed(call[0], changed)
    }

    pub(super) fn two_text_method(&mut self, text: &[u16], call: &Call) -> Result {
        let other = self.units(call[1])?;
        Ok(match call.name {
            "equals" | "contentEquals" => (text == other).into(),
            "equalsIgnoreCase" => (folded(text) == folded(&other)).into(),
            "compareTo" => Value::Int(compare(text, &other)),
            "compareToIgnoreCase" => Value::Int(compare(&folded(text), &folded(&other))),
            "startsWith" => text.get(call.int_or(2, 0) as usize..).is_some_and(|it| it.starts_with(&other)).into(),
            "endsWith" => text.ends_with(&other).into(),
            "contains" => (!self.occurrences(text, &other)?.is_empty()).into(),
            "indexOf" => {
                let start = (call.int_or(2, 0).max(0) as usize).min(text.len());
                position(self.occurrences(text, &other)?.iter().find(|&&at| at >= start))
            }
            "lastIndexOf" => {
                position(self.occurrences(text, &other)?.iter().rfind(|&&at| at as i32 <= call.int_or(2, i32::MAX)))
            }
            "concat" => self.changed(call[0], [text, &other].concat())?,
            "replace" => {
                let (pieces, replacement) = (self.pieces(text, &other)?, self.units(call[2])?);
                self.joined(&pieces, &replacement).and_then(|text| self.changed(call[0], text))?
            }
            "split" if call.shape == "s" => self.split(text, &other)?,
            _ => return UNKNOWN,
        })
    }

    /// Takes only the patterns that stand for one fixed text.
    fn split(&mut self, text: &[u16], pattern: &[u16]) -> Result {
        let is_special = |unit: &u16| ".$|()[{^?*+\\".encode_utf16().any(|it| it == *unit);
        let separator = match pattern {
            [0x5C, escaped] if is_special(escaped) => &pattern[1..],
            _ if pattern.iter().any(is_special) => return UNKNOWN,
            _ => pattern,
        };
        let mut pieces = self.pieces(text, separator)?;
        if separator.is_empty() {
            pieces.remove(0);
        }
        while !text.is_empty() && pieces.pop_if(|piece| piece.is_empty()).is_some() {}
        self.strings(&pieces).and_then(|strings| self.make("[Ljava/lang/String;", strings))
    }

    pub(super) fn string_function(&mut self, call: &Call) -> Result {
        let text = match call.key() {
            ("valueOf" | "copyValueOf", "[" | "[II") => self.counted_units(call, 0)?,
            ("valueOf", "L") if self.is_instance(call[0], STRING) => return Ok(call[0]),
            ("valueOf", _) => self.show_last(call)?,
            ("format", "s[" | "Ls[") => self.format(call[call.shape.len() - 2], call[call.shape.len() - 1])?,
            ("join", "s[" | "sL") => {
                let pieces =
                    self.elements(call[1])?.into_iter().map(|it| self.show(it, b'L')).collect::<Result<Vec<_>>>()?;
                self.units(call[0]).and_then(|separator| self.joined(&pieces, &separator))?
            }
            _ => return UNKNOWN,
        };
        self.string(text)
    }

    pub(super) fn builder_method(&mut self, call: &Call) -> Result {
        let (this, length) = (call[0], self.object(call[0])?.text.len());
        let (span, inserted) = match call.key() {
            ("<init>", "I") => (0..0, Vec::new()),
            ("append", shape) if shape.len() == 1 => (length..length, self.show_last(call)?),
            ("insert", shape) if shape.len() == 2 => match call[1].int()? {
                at if at as usize <= length => (at as usize..at as usize, self.show_last(call)?),
                at => return Err(self.throw(OUT_OF_BOUNDS, &format!("offset {at}, length {length}"))),
            },
            ("reverse", "") => (0..length, reversed(&self.units(this)?)),
            ("setCharAt", "IC") => (self.unit_index(this, call[1]).map(|at| at..at + 1)?, self.units(call[2])?),
            ("deleteCharAt", "I") => (self.unit_index(this, call[1]).map(|at| at..at + 1)?, Vec::new()),
            ("delete", "II") | ("replace", "IIs") => {
                let span = self.span("start", call[1].int()?, call[2].int()?.min(length as i32), length)?;
                (span, if call.name == "delete" { Vec::new() } else { self.units(call[3])? })
            }
            ("setLength", "I") if let Ok(wanted) = usize::try_from(call[1].int()?) => {
                self.reserve(wanted.saturating_sub(length) * 2)?;
                (wanted.min(length)..length, vec![0; wanted.saturating_sub(length)])
            }
            ("equals" | "hashCode", _) => return UNKNOWN,
            _ => return self.string_method(call),
        };
        self.spend((length - span.start) / 32)?;
        self.reserve(size_of_val(&*inserted))?;
        // An argument's `toString` may have shortened the builder.
        let text = &mut self.object(this)?.text;
        text.splice(span.start.min(text.len())..span.end.min(text.len()), inserted);
        if call.member.shape.result == b'V' { DONE } else { Ok(this) }
    }

    /// A format that the JDK would reject is refused.
    pub(super) fn format(&mut self, template: Value, arguments: Value) -> Result<Vec<u16>> {
        let (template, arguments, mut text) = (self.units(template)?, self.elements(arguments)?, Vec::new());
        for part in format::parse(&template).map_err(|_| Stop::Unknown)? {
            let field = match part {
                Part::Field(field) => field,
                Part::Text(units) => {
                    text.extend(units);
                    continue;
                }
            };
            let value =
                *field.argument.map_or(Some(&Value::Null), |index| arguments.get(index)).ok_or(Stop::Unknown)?;
            let argument = match self.unboxed(value) {
                (Value::Null, _) => Argument::Null,
                (Value::Int(truth), b'Z') => Argument::Boolean(truth != 0),
                (Value::Int(unit), b'C') => Argument::Char(unit as u16),
                (Value::Int(number), b'B') => Argument::Integer(number.into(), 8),
                (Value::Int(number), b'S') => Argument::Integer(number.into(), 16),
                (Value::Int(number), _) => Argument::Integer(number.into(), 32),
                (Value::Long(number), _) => Argument::Integer(number, 64),
                (other, _) => other.double().map_or(Argument::Other, Argument::Floating),
            };
            self.reserve(field.padding().saturating_mul(2))?;
            self.spend(field.padding())?;
            let shown = if matches!(field.conversion, 's' | 'S') { self.show(value, b'L')? } else { Vec::new() };
            text.extend(field.format(&argument, shown).map_err(|_| Stop::Unknown)?);
        }
        Ok(text)
    }
}
