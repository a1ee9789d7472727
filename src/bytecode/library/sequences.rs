//! Lists, iterators, and the functions that Kotlin has for arrays, ranges and lists alike.

use super::classes::{ITERATOR, LIST};
use super::numbers::extreme;
use super::ranges::element_name;
use super::text::position;
use super::{Call, DONE, UNKNOWN};
use crate::bytecode::file::code::Operator;
use crate::bytecode::machine::Machine;
use crate::bytecode::value::{Kind, Result, Stop, Value, WRONG_TYPE};
use crate::fir::utf16;

const ARRAY_LIST: &str = "java/util/ArrayList";
/// A list whose one value is the array that it shows.
pub const VIEW: &str = "java/util/Arrays$ArrayList";
const NO_SUCH_ELEMENT: &str = "java/util/NoSuchElementException";

impl Machine<'_> {
    pub(super) fn list(&mut self, values: Vec<Value>) -> Result {
        self.make(ARRAY_LIST, values)
    }

    /// Where an array or one of the library's lists keeps its elements.
    pub(super) fn stored(&mut self, mut sequence: Value) -> Result<&mut Vec<Value>> {
        if self.is_instance(sequence, VIEW) {
            sequence = *self.slot(sequence, 0)?;
        }
        let class = self.object(sequence)?.class;
        let is_list = self.is_a(class, LIST) && self.class_file(class).is_none();
        if is_list || self.element_letter(sequence).is_some() {
            Ok(&mut self.object(sequence)?.values)
        } else {
            Err(Stop::Unknown)
        }
    }

    fn length(&mut self, sequence: Value) -> Result<i128> {
        self.progression(sequence).map_or_else(|| Ok(self.stored(sequence)?.len() as i128), |range| Ok(range.len()))
    }

    /// Boxed, if it is primitive.
    fn nth(&mut self, sequence: Value, index: i128) -> Result {
        if let Some(range) = self.progression(sequence) {
            return self.boxed(range.nth(index)?, range.letter);
        }
        let value = *self.stored(sequence)?.get(index as usize).ok_or(WRONG_TYPE)?;
        self.boxed(value, self.element_letter(sequence).unwrap_or(b'L'))
    }

    pub(super) fn elements(&mut self, sequence: Value) -> Result<Vec<Value>> {
        let length = self.length(sequence)?;
        self.reserve(usize::try_from(length * size_of::<Value>() as i128).unwrap_or(usize::MAX))?;
        (0..length).map(|index| self.nth(sequence, index)).collect()
    }

    /// Holds the sequence, the next index, and the length that a list must keep.
    pub(super) fn iterator(&mut self, sequence: Value) -> Result {
        let letter = self.progression(sequence).map(|range| range.letter).or(self.element_letter(sequence));
        let class = match letter.map_or("", element_name) {
            "" => ITERATOR.into(),
            element => format!("kotlin/collections/{element}Iterator"),
        };
        let length = Value::Long(self.length(sequence)? as i64);
        self.make(&class, vec![sequence, Value::Long(0), length])
    }

    pub(super) fn iterator_method(&mut self, call: &Call) -> Result {
        let [sequence, Value::Long(index), Value::Long(expected)] = self.object(call[0])?.values[..] else {
            return UNKNOWN;
        };
        let length = self.length(sequence)?;
        match call.name {
            "hasNext" => Ok((i128::from(index) != length).into()),
            "next" | "nextInt" | "nextLong" | "nextChar" => {
                if length as i64 != expected {
                    return Err(self.throw_plain("java/util/ConcurrentModificationException"));
                } else if i128::from(index) >= length {
                    return Err(self.throw_plain(NO_SUCH_ELEMENT));
                }
                *self.slot(call[0], 1)? = Value::Long(index.wrapping_add(1));
                self.nth(sequence, index.into()).map(|element| self.returned(element, call))
            }
            _ => UNKNOWN,
        }
    }

    /// Unboxes an element if the method's result is primitive.
    fn returned(&self, element: Value, call: &Call) -> Value {
        if Kind::of(call.member.shape.result) == Kind::Reference { element } else { self.unboxed(element).0 }
    }

    fn find(&mut self, sequence: Value, wanted: Value) -> Result<Option<usize>> {
        for (index, element) in self.elements(sequence)?.into_iter().enumerate() {
            if self.equal(wanted, element)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    pub(super) fn sort_list(&mut self, list: Value, comparator: Value) -> Result {
        if !self.is_instance(list, ARRAY_LIST) && !self.is_instance(list, VIEW) {
            return UNKNOWN;
        }
        let values = self.elements(list)?;
        *self.stored(list)? = self.sorted(&values, comparator)?;
        DONE
    }

    pub(super) fn list_method(&mut self, class: &str, call: &Call) -> Result {
        let (this, length) = (call[0], self.stored(call[0])?.len());
        let out_of_bounds = if class == VIEW {
            "java/lang/ArrayIndexOutOfBoundsException"
        } else {
            "java/lang/IndexOutOfBoundsException"
        };
        match call.key() {
            ("size", "") => Ok(length.into()),
            ("isEmpty", "") => Ok((length == 0).into()),
            ("get", "I") => self.index(out_of_bounds, call[1].int()?, length).and_then(|at| self.nth(this, at as i128)),
            ("sort", "L") => self.sort_list(this, call[1]),
            ("set", "IL") if class != LIST => {
                let at = self.index(out_of_bounds, call[1].int()?, length)?;
                Ok(std::mem::replace(&mut self.stored(this)?[at], call[2]))
            }
            ("contains", "L") => Ok(self.find(this, call[1])?.is_some().into()),
            ("indexOf", "L") => Ok(position(self.find(this, call[1])?.as_ref())),
            ("iterator", "") => self.iterator(this),
            ("toString", "") => self.bracketed(this, false).and_then(|text| self.string(text)),
            ("hashCode", "") => self.elements(this).and_then(|values| self.hash_all(1, &values)),
            ("equals", "L") if !self.is_instance(call[1], LIST) => Ok(false.into()),
            ("equals", "L") => {
                let (ours, theirs) = (self.elements(this)?, self.elements(call[1])?);
                self.all_equal(&ours, &theirs).map(Value::from)
            }
            _ if class != ARRAY_LIST => UNKNOWN,
            ("<init>", "" | "I") => DONE,
            ("<init>" | "addAll", "L") => {
                let added = self.elements(call[1])?;
                self.stored(this)?.extend(&added);
                if call.name == "addAll" { Ok((!added.is_empty()).into()) } else { DONE }
            }
            ("add", "L") => {
                self.reserve(size_of::<Value>())?;
                self.stored(this).map(|values| values.push(call[1])).and(Ok(true.into()))
            }
            ("add", "IL") if let Some(at) = usize::try_from(call[1].int()?).ok().filter(|&at| at <= length) => {
                self.reserve(size_of::<Value>())?;
                self.spend((length - at) / 8)?;
                self.stored(this).map(|values| values.insert(at, call[2])).and(DONE)
            }
            ("remove", "L") => {
                let (found, values) = (self.find(this, call[1])?, self.stored(this)?);
                Ok(found.filter(|&at| at < values.len()).map(|at| values.remove(at)).is_some().into())
            }
            ("remove", "I") => {
                let at = self.index(out_of_bounds, call[1].int()?, length)?;
                self.spend((length - at) / 8)?;
                Ok(self.stored(this)?.remove(at))
            }
            ("clear", "") => self.stored(this).map(Vec::clear).and(DONE),
            _ => UNKNOWN,
        }
    }

    pub(super) fn sequence_function(&mut self, call: &Call) -> Result {
        let this = call[0];
        match call.key() {
            ("listOf", "[") | ("asList", "[") if self.element_letter(this).is_some_and(|it| b"L[".contains(&it)) => {
                self.make(VIEW, vec![this])
            }
            ("listOf" | "emptyList", "L" | "") => self.make(LIST, call.arguments.to_vec()),
            ("enumEntries", "[") => {
                self.elements(this).and_then(|values| self.make("kotlin/enums/EnumEntries", values))
            }
            ("collectionSizeOrDefault", "LI") => Ok(call[1]),
            ("copyOfRange", "[II") if call[2].long()? <= self.length(this)? as i64 => self.arrays_function(call),
            ("fill", shape) if shape.starts_with('[') && shape.len() == 4 => {
                let part = self.part(call, 2)?;
                self.object(this).map(|array| array.values[part].fill(call[1])).and(DONE)
            }
            ("contentDeepToString", "[") => self.bracketed(this, true).and_then(|text| self.string(text)),
            ("sort", "[") => self.arrays_function(call),
            ("reverse" | "sortDescending", "[") => {
                if call.name == "sortDescending" {
                    self.arrays_function(&Call { name: "sort", arguments: call.arguments.clone(), ..*call })?;
                }
                self.part(call, 1).and_then(|_| self.stored(this)).map(|values| values.reverse()).and(DONE)
            }
            ("sort", "L") => self.sort_list(this, Value::Null),
            ("sortedArray" | "reversedArray", "[") => {
                let copy = self.length(this).and_then(|length| self.resized(this, 0, length as i32))?;
                let name = if call.name == "sortedArray" { "sort" } else { "reverse" };
                self.sequence_function(&Call { name, arguments: [copy][..].into(), ..*call }).and(Ok(copy))
            }
            // An array and one more element, which is not a collection.
            ("plus", shape)
                if shape.starts_with('[') && shape != "[[" && !call.member.descriptor.contains("Collection") =>
            {
                let length = self.length(this)?;
                let copy = self.resized(this, 0, length as i32 + 1)?;
                self.slot(copy, length as usize).map(|last| *last = call[1]).and(Ok(copy))
            }
            ("getOrNull", _) if (0..self.length(this)?).contains(&call[1].int()?.into()) => {
                self.nth(this, call[1].int()?.into())
            }
            ("getOrNull", _) => Ok(Value::Null),
            ("take" | "drop", _) if let Ok(count) = usize::try_from(call[1].int()?) => {
                let mut taken = self.elements(this)?;
                let rest = taken.split_off(count.min(taken.len()));
                self.list(if call.name == "take" { taken } else { rest })
            }
            ("getLastIndex", _) => Ok(Value::Int(self.length(this)? as i32 - 1)),
            ("getIndices", _) => self.length(this).and_then(|length| self.indices(length as usize)),
            ("first" | "last", "[" | "L") if let length @ 1.. = self.length(this)? => {
                self.nth(this, if call.name == "first" { 0 } else { length - 1 }).map(|it| self.returned(it, call))
            }
            ("contains" | "indexOf", shape) if shape.len() == 2 => {
                let found = self.boxed(call[1], call.last_letter()).and_then(|wanted| self.find(this, wanted))?;
                Ok(if call.name == "contains" { found.is_some().into() } else { position(found.as_ref()) })
            }
            ("joinToString", _) if call.int_or(4, -1) < 0 => self.join(call),
            (_, "[" | "L") => self.elements(this).and_then(|values| self.summarize(values, call)),
            _ => UNKNOWN,
        }
    }

    fn summarize(&mut self, mut values: Vec<Value>, call: &Call) -> Result {
        let mut numbers = values.iter().map(|&it| self.unboxed(it).0).collect::<Vec<_>>().into_iter();
        match call.name {
            "toList" | "toMutableList" | "mutableListOf" | "arrayListOf" => self.list(values),
            "count" => Ok(values.len().into()),
            "sorted" => self.sorted(&values, Value::Null).and_then(|values| self.list(values)),
            "toTypedArray" | "toIntArray" | "toLongArray" | "toDoubleArray" | "toCharArray" => {
                let class = call.member.descriptor.rsplit(')').next().unwrap_or_default();
                self.make(class, if call.name == "toTypedArray" { values } else { numbers.collect() })
            }
            "reversed" | "sortedDescending" => {
                if call.name == "sortedDescending" {
                    values.reverse();
                    values = self.sorted(&values, Value::Null)?;
                }
                values.reverse();
                self.list(values)
            }
            "sum" | "sumOfInt" | "sumOfLong" | "sumOfDouble" => numbers
                .try_fold(Kind::of(call.member.shape.result).zero(), |sum, it| self.binary(Operator::Add, sum, it)),
            "average" | "averageOfInt" | "averageOfDouble" => Ok(Value::Double(
                numbers.try_fold(0.0, |sum, it| it.double().map(|it| sum + it))? / values.len() as f64,
            )),
            "maxOrThrow" | "minOrThrow" | "maxOrNull" | "minOrNull" => {
                let Some(mut best) = values.first().copied() else {
                    return if call.name.ends_with("Null") {
                        Ok(Value::Null)
                    } else {
                        Err(self.throw_plain(NO_SUCH_ELEMENT))
                    };
                };
                let is_greatest = call.name.starts_with("max");
                for value in values {
                    best = match (self.unboxed(best), self.unboxed(value).0) {
                        ((a, letter @ (b'D' | b'F')), b) => self.boxed(extreme(a, b, is_greatest), letter)?,
                        _ if self.order(best, value, Value::Null)?.signum() == if is_greatest { -1 } else { 1 } => {
                            value
                        }
                        _ => best,
                    };
                }
                Ok(self.returned(best, call))
            }
            _ => UNKNOWN,
        }
    }

    fn join(&mut self, call: &Call) -> Result {
        let mut text = |index, default| {
            if call[index] == Value::Empty { Ok(utf16::decode(default)) } else { self.units(call[index]) }
        };
        let (separator, prefix, postfix, mut pieces) = (text(1, ", ")?, text(2, "")?, text(3, "")?, Vec::new());
        for mut element in self.elements(call[0])? {
            if let transform @ Value::Object(_) = call[6] {
                element = self.send("invoke", "(Ljava/lang/Object;)Ljava/lang/Object;", &[transform, element])?;
            }
            pieces.push(self.show(element, b'L')?);
        }
        self.joined(&pieces, &separator).and_then(|text| self.string([prefix, text, postfix].concat()))
    }
}
