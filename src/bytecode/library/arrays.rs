//! `java.util.Arrays` and `System.arraycopy`.

use std::ops::Range;

use super::numbers::total_order;
use super::{Call, DONE, UNKNOWN};
use crate::bytecode::file::signature::Speller;
use crate::bytecode::machine::Machine;
use crate::bytecode::value::{Kind, Result, Stop, Value};
use crate::fir::utf16;

const OUT_OF_BOUNDS: &str = "java/lang/ArrayIndexOutOfBoundsException";

impl Machine<'_> {
    /// The letter of an array's elements.
    pub(super) fn element_letter(&self, value: Value) -> Option<u8> {
        self.class_name(self.peek(value)?.class).strip_prefix('[')?.bytes().next()
    }

    pub(super) fn copy_elements(&mut self, source: Value, from: i32, target: Value, to: i32, count: i32) -> Result {
        let lengths = [self.object(source)?.values.len(), self.object(target)?.values.len()];
        let letter = |array| self.element_letter(array).map(|it| if it == b'[' { b'L' } else { it });
        let letter = letter(source).filter(|&it| Some(it) == letter(target)).ok_or(Stop::Unknown)?;
        if from < 0 || to < 0 || count < 0 {
            return UNKNOWN;
        }
        let [from, to, count] = [from, to, count].map(|it| it as usize);
        for (side, start, length) in [("source", from, lengths[0]), ("destination", to, lengths[1])] {
            if start + count > length {
                let element = Speller(&char::from(letter).to_string()).next(0).unwrap_or("object array".into());
                let message =
                    format!("arraycopy: last {side} index {} out of bounds for {element}[{length}]", start + count);
                return Err(self.throw(OUT_OF_BOUNDS, &message));
            }
        }
        self.spend(count)?;
        let copied = self.object(source)?.values[from..][..count].to_vec();
        for (offset, &value) in copied.iter().enumerate() {
            *self.slot(target, to + offset)? = self.storable(target, value)?;
        }
        DONE
    }

    /// The range that the arguments from `index` on give, or else the whole array.
    pub(super) fn part(&mut self, call: &Call, index: usize) -> Result<Range<usize>> {
        let length = self.object(call[0])?.values.len();
        let (start, end) = (call.int_or(index, 0), call.int_or(index + 1, length as i32));
        if start > end {
            return Err(
                self.throw("java/lang/IllegalArgumentException", &format!("fromIndex({start}) > toIndex({end})"))
            );
        }
        match [start, end].into_iter().find(|&it| it as usize > length) {
            Some(outside) => Err(self.throw(OUT_OF_BOUNDS, &format!("Array index out of range: {outside}"))),
            None => self.spend((end - start) as usize).and(Ok(start as usize..end as usize)),
        }
    }

    pub(super) fn order(&mut self, a: Value, b: Value, comparator: Value) -> Result<i32> {
        match comparator {
            Value::Object(_) => {
                self.send("compare", "(Ljava/lang/Object;Ljava/lang/Object;)I", &[comparator, a, b])?.int()
            }
            _ if a.is(Kind::Reference) => self.send("compareTo", "(Ljava/lang/Object;)I", &[a, b])?.int(),
            _ => Ok(total_order(a, b) as i32),
        }
    }

    /// A stable merge sort. Rust's own would panic on a comparator that contradicts itself.
    pub(super) fn sorted(&mut self, values: &[Value], comparator: Value) -> Result<Vec<Value>> {
        if values.len() < 2 {
            return Ok(values.to_vec());
        }
        self.spend(values.len())?;
        let (left, right) = values.split_at(values.len() / 2);
        let (left, mut right) =
            (self.sorted(left, comparator)?, self.sorted(right, comparator)?.into_iter().peekable());
        let mut merged = Vec::with_capacity(values.len());
        for value in left {
            while let Some(&next) = right.peek()
                && self.order(next, value, comparator)? < 0
            {
                merged.extend(right.next());
            }
            merged.push(value);
        }
        merged.extend(right);
        Ok(merged)
    }

    /// `[a, b]`, for an array or a list.
    pub(super) fn bracketed(&mut self, sequence: Value, is_deep: bool) -> Result<Vec<u16>> {
        let (letter, mut pieces) = (self.element_letter(sequence).unwrap_or(b'L'), Vec::new());
        self.reserve(self.peek(sequence).map_or(0, |it| size_of_val(&*it.values) * 4))?;
        for value in self.stored(sequence)?.clone() {
            pieces.push(match self.element_letter(value) {
                Some(_) if is_deep => self.nested(|machine| machine.bracketed(value, true))?,
                _ => self.show(value, letter)?,
            });
        }
        Ok([vec![b'['.into()], self.joined(&pieces, &utf16::decode(", "))?, vec![b']'.into()]].concat())
    }

    pub(super) fn resized(&mut self, array: Value, start: usize, length: i32) -> Result {
        let class = self.object(array)?.class;
        let copy = self.new_array(&self.class_name(class).clone(), &[length])?;
        let count = (self.object(array)?.values.len() - start).min(length as usize);
        self.copy_elements(array, start as i32, copy, 0, count as i32).and(Ok(copy))
    }

    pub(super) fn arrays_function(&mut self, call: &Call) -> Result {
        let array = call[0];
        match call.key() {
            ("toString" | "deepToString", "[") if array == Value::Null => self.string_from("null"),
            ("toString" | "deepToString", "[") => {
                self.bracketed(array, call.name != "toString").and_then(|text| self.string(text))
            }
            ("equals", "[[") if call.arguments.contains(&Value::Null) => Ok((array == call[1]).into()),
            ("equals", "[[") => {
                let (ours, theirs) = (self.elements(array)?, self.elements(call[1])?);
                self.all_equal(&ours, &theirs).map(Value::from)
            }
            ("hashCode", "[") if array != Value::Null => {
                self.elements(array).and_then(|values| self.hash_all(1, &values))
            }
            ("asList", "[") => self.make(super::sequences::VIEW, vec![array]),
            ("copyOf", "[I") => self.resized(array, 0, call[1].int()?),
            ("copyOfRange", "[II")
                if (0..=self.object(array)?.values.len() as i32).contains(&call[1].int()?)
                    && call[1].int()? <= call[2].int()? =>
            {
                self.resized(array, call[1].int()? as usize, call[2].int()? - call[1].int()?)
            }
            ("fill", shape) => {
                let (part, value) =
                    (self.part(call, if shape.len() == 2 { 2 } else { 1 })?, call[shape.len().saturating_sub(1)]);
                let value = self.storable(array, value)?;
                self.object(array)?.values[part].fill(value);
                DONE
            }
            ("sort", "[" | "[II" | "[L") => {
                let part = self.part(call, 1)?;
                let values = self.object(array)?.values[part.clone()].to_vec();
                let sorted = self.sorted(&values, call[1])?;
                self.object(array)?.values.get_mut(part).ok_or(Stop::Unknown)?.copy_from_slice(&sorted);
                DONE
            }
            ("binarySearch", shape) if shape.len() == 2 => {
                let (mut low, mut high) = (0, self.object(array)?.values.len());
                while low < high {
                    let middle = (low + high - 1) / 2;
                    let value = *self.slot(array, middle)?;
                    match self.order(value, call[1], Value::Null)? {
                        0 => return Ok(middle.into()),
                        ..0 => low = middle + 1,
                        _ => high = middle,
                    }
                }
                Ok(Value::Int(-1 - low as i32))
            }
            _ => UNKNOWN,
        }
    }
}
