//! `toString`, `equals` and `hashCode` of any value, as primitives need them.

use super::{Machine, Stop};
use crate::eval::code::{Link, Member};
use crate::eval::heap::{Data, Units};
use crate::eval::value::{Tag, Value};

impl Machine<'_> {
    pub fn call_virtual(&mut self, member: Member, arguments: &[Value]) -> Result<Value, Stop> {
        let class = self.class_of(arguments[0])?;
        let target = self.link(Link::In(class, member))?;
        self.call(target, arguments)
    }

    /// Adds the `toString()` of a value to `out`.
    #[inline]
    pub fn append_text(&mut self, value: Value, out: &mut Units) -> Result<(), Stop> {
        match self.heap.string(value) {
            Some(units) if units.len() <= out.inline_size() => units.iter().for_each(|&unit| out.push(unit)),
            _ if matches!(value.tag, Tag::Int | Tag::Long) => {
                itoa::Buffer::new().format(value.bits).bytes().for_each(|digit| out.push(digit.into()))
            }
            _ => return self.append_other(value, out),
        }
        Ok(())
    }

    fn append_other(&mut self, value: Value, out: &mut Units) -> Result<(), Stop> {
        match value.tag {
            Tag::Char => out.push(value.unit()),
            Tag::Object | Tag::Class | Tag::JavaClass => {
                let is_text = matches!(self.heap.data(value), Data::Text(_));
                let text = if is_text { value } else { self.call_virtual(self.linker.known.to_string, &[value])? };
                if text.is_null() {
                    return self.append_text(text, out);
                }
                out.extend_from_slice(self.text(text)?);
                self.reserve_part(out.len() * 2)?;
            }
            _ => out.extend(value.scalar_text().encode_utf16()),
        }
        Ok(())
    }

    pub fn text_of(&mut self, value: Value) -> Result<Units, Stop> {
        let mut units = Units::new();
        self.append_text(value, &mut units)?;
        Ok(units)
    }

    pub fn equals(&mut self, a: Value, b: Value) -> Result<bool, Stop> {
        match self.heap.plainly_equal(a, b) {
            Some(is_equal) => Ok(is_equal),
            None => Ok(self.call_virtual(self.linker.known.equals, &[a, b])?.is_true()),
        }
    }

    pub fn hash_code(&mut self, value: Value) -> Result<i32, Stop> {
        if let Some(hash) = self.heap.plain_hash(value, 0) {
            return Ok(hash);
        }
        match self.heap.string_hash(value, usize::MAX) {
            Some(hash) => self.length(value).map(|length| self.charge(length)).map(|()| hash),
            None => Ok(self.call_virtual(self.linker.known.hash_code, &[value])?.int()),
        }
    }
}
