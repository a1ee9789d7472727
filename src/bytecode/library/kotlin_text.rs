//! The functions of `kotlin.text` that kotlinc does not inline.

use super::numbers::{is_whitespace, parse};
use super::text::{folded, reversed, trimmed};
use super::{Call, UNKNOWN};
use crate::bytecode::machine::Machine;
use crate::bytecode::value::{Result, Value};
use crate::eval::jvm::text::{category, digit};

fn is_blank(code: u32) -> bool {
    is_whitespace(code) || category(code).starts_with('Z')
}

fn without_indent(text: &[u16]) -> Vec<u16> {
    let newline = u16::from(b'\n');
    let indent = |line: &[u16]| line.iter().position(|&unit| !is_blank(unit.into()));
    let lines: Vec<_> = text.split(|&unit| unit == newline).collect();
    let common = lines.iter().filter_map(|line| indent(line)).min().unwrap_or(0);
    let kept =
        lines.iter().enumerate().filter(|&(at, line)| (1..lines.len() - 1).contains(&at) || indent(line).is_some());
    kept.map(|(_, line)| &line[common.min(line.len())..]).collect::<Vec<_>>().join(&newline)
}

impl Machine<'_> {
    pub(super) fn kotlin_text_function(&mut self, call: &Call) -> Result {
        match call.key() {
            ("checkRadix", "I") if (2..=36).contains(&call[0].int()?) => return Ok(call[0]),
            ("isWhitespace", "C") => return Ok(is_blank(call[0].int()? as u32).into()),
            ("digitToInt", "C") if let Some(value) = digit(call[0].int()? as u32, 10) => {
                return Ok(Value::Int(value as i32));
            }
            ("clear", "L") => return self.object(call[0]).map(|builder| builder.text.clear()).and(Ok(call[0])),
            ("equals", "ssZ") if call.arguments.contains(&Value::Null) => return Ok((call[0] == call[1]).into()),
            _ if !call.shape.starts_with('s') => return UNKNOWN,
            _ => {}
        }
        let text = self.units(call[0])?;
        let (length, count) = (text.len(), usize::try_from(call.int_or(1, -1)).ok());
        let changed = match (call.key(), count) {
            (("isBlank", "s"), _) => return Ok(text.iter().all(|&unit| is_blank(unit.into())).into()),
            (("getLastIndex", "s"), _) => return Ok(Value::Int(length as i32 - 1)),
            (("getIndices", "s"), _) => return self.indices(length),
            (("first" | "last", "s"), _) => {
                let unit = if call.name == "first" { text.first() } else { text.last() };
                return unit
                    .map(|&unit| Value::Int(unit.into()))
                    .ok_or_else(|| self.throw("java/util/NoSuchElementException", "Char sequence is empty."));
            }
            (("toIntOrNull" | "toLongOrNull" | "toDoubleOrNull", "s"), _) => {
                let letter = if call.name == "toLongOrNull" { b'J' } else { call.name.as_bytes()[2] };
                return parse(&text, letter, 10).map_or(Ok(Value::Null), |number| self.boxed(number, letter));
            }
            (("toList", "s"), _) => {
                let characters =
                    text.iter().map(|&unit| self.boxed(Value::Int(unit.into()), b'C')).collect::<Result<_>>()?;
                return self.list(characters);
            }
            (("lines", "s"), _) if !text.contains(&b'\r'.into()) => {
                let lines = self.pieces(&text, &[b'\n'.into()])?;
                return self.strings(&lines).and_then(|strings| self.list(strings));
            }
            (("reversed", "s"), _) => reversed(&text),
            (("trim" | "trimStart" | "trimEnd", "s"), _) => {
                trimmed(&text, call.name != "trimEnd", call.name != "trimStart", is_blank).to_vec()
            }
            (("repeat", "sI"), Some(_)) => {
                return self.string_method(&Call { shape: "I", arguments: call.arguments.clone(), ..*call });
            }
            (("take", "sI"), Some(count)) => text[..count.min(length)].to_vec(),
            (("drop", "sI"), Some(count)) => text[count.min(length)..].to_vec(),
            (("takeLast", "sI"), Some(count)) => text[length.saturating_sub(count)..].to_vec(),
            (("dropLast", "sI"), Some(count)) => text[..length.saturating_sub(count)].to_vec(),
            (("padStart" | "padEnd", "sIC"), Some(count)) => {
                self.reserve(count * 2)?;
                let padding = vec![call.int_or(2, 0x20) as u16; count.saturating_sub(length)];
                if call.name == "padStart" { [padding, text] } else { [text, padding] }.concat()
            }
            (("trimIndent", "s"), _) if !text.contains(&b'\r'.into()) => without_indent(&text),
            (("substring" | "slice", "sL"), _) if self.is_instance(call[1], "kotlin/ranges/IntRange") => {
                let (first, last) = (self.slot(call[1], 0)?.long()? as i32, self.slot(call[1], 1)?.long()? as i32);
                let is_empty = call.name == "slice" && first > last;
                text[if is_empty { 0..0 } else { self.span("begin", first, last.wrapping_add(1), length)? }].to_vec()
            }
            (("substringBefore" | "substringAfter" | "substringBeforeLast" | "substringAfterLast", _), _) => {
                let delimiter = self.units(call[1])?;
                let found = self.occurrences(&text, &delimiter)?;
                match if call.name.ends_with("Last") { found.last() } else { found.first() } {
                    Some(&at) if call.name.contains("Before") => text[..at].to_vec(),
                    Some(&at) => text[at + delimiter.len()..].to_vec(),
                    None => return Ok(call[if call[2] == Value::Empty { 0 } else { 2 }]),
                }
            }
            (("removePrefix", "ss"), _) => text.strip_prefix(&*self.units(call[1])?).unwrap_or(&text).to_vec(),
            (("removeSuffix", "ss"), _) => text.strip_suffix(&*self.units(call[1])?).unwrap_or(&text).to_vec(),
            (("split", "s[ZI"), _) if call.int_or(2, 0) == 0 && call.int_or(3, 0) == 0 => {
                let [separator] = self.object(call[1])?.values[..] else { return UNKNOWN };
                let pieces = self.units(separator).and_then(|separator| self.pieces(&text, &separator))?;
                return self.strings(&pieces).and_then(|strings| self.list(strings));
            }
            _ => return self.search(&text, call),
        };
        self.string(changed)
    }

    /// These are the JDK's methods with one more parameter, `ignoreCase`.
    fn search(&mut self, text: &[u16], call: &Call) -> Result {
        let Some(shape) = call.shape.strip_suffix('Z').filter(|it| matches!(it.get(..2), Some("ss" | "sC"))) else {
            return UNKNOWN;
        };
        let mut plain = Call { arguments: call.arguments.iter().copied().take(shape.len()).collect(), ..*call };
        match (call.int_or(shape.len(), 0), &mut plain.arguments[..]) {
            (0, _) => self.two_text_method(text, &plain),
            (_, [_, other, ..]) if call.name != "replace" => {
                *other = self.units(*other).and_then(|units| self.string(folded(&units)))?;
                self.two_text_method(&folded(text), &plain)
            }
            _ => UNKNOWN,
        }
    }
}
