//! `equals` and `hashCode` where they need no call: for scalars, strings, and data classes that hold only those.

use super::{Data, Heap, Object, SHORT_STRING};
use crate::eval::jvm::text;
use crate::eval::value::{Tag, Value};
use crate::fir::ClassId;

impl Heap {
    /// The hash code of a `String`, unless that takes a pass over more than `limit` units.
    #[inline(always)]
    pub fn string_hash(&self, value: Value, limit: usize) -> Option<i32> {
        let (units, hash) = (self.string(value)?, &self.get(value)?.hash);
        if hash.get() == 0 {
            hash.set((units.len() <= limit).then(|| text::hash_code(units))?);
        }
        Some(hash.get())
    }

    /// `equals`, where that needs no call.
    #[inline]
    pub fn plainly_equal(&self, a: Value, b: Value) -> Option<bool> {
        if a.tag == Tag::Object { self.objects_plainly_equal(a, b) } else { Some(a.is_same(b)) }
    }

    fn objects_plainly_equal(&self, a: Value, b: Value) -> Option<bool> {
        let own = self.get(a)?;
        let Data::Tuple { .. } = own.data else { return self.leaves_equal(a, b) };
        let Some(other) = self.get(b).filter(|other| other.class == own.class) else { return Some(false) };
        for (&a, &b) in own.fields.iter().zip(&other.fields) {
            if !self.leaves_equal(a, b)? {
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(always)]
    fn leaves_equal(&self, a: Value, b: Value) -> Option<bool> {
        if a.tag != Tag::Object {
            return Some(a.is_same(b));
        }
        let (own, other) = (self.string(a)?, self.string(b));
        let is_short = own.len() <= SHORT_STRING;
        Some(
            a.is_same(b)
                || other.is_some_and(|other| {
                    own.len() == other.len()
                        && if is_short { own.iter().zip(other).all(|(a, b)| a == b) } else { own == other }
                }),
        )
    }

    /// A number that only equal values share, for a short ASCII string or a pair of small `Int`s; otherwise 0.
    #[inline(always)]
    pub fn fingerprint(&self, value: Value) -> u64 {
        const INT_BITS: u32 = 16;
        let small = |it: &Value| i16::try_from(it.bits).ok().filter(|_| it.tag == Tag::Int).map(|it| it as u16 as u64);
        match self.get(value) {
            Some(Object { class: ClassId::STRING, data: Data::Text(units), .. }) if units.len() <= 8 => {
                let (packed, all) =
                    units.iter().fold((1, 0), |(packed, all), &unit| (packed << 7 | u64::from(unit), all | unit));
                if all < 128 { packed } else { 0 }
            }
            Some(Object { data: Data::Tuple { constant_class: Some(number) }, fields, .. })
                if let [a, b] = &fields[..]
                    && let (Some(a), Some(b)) = (small(a), small(b)) =>
            {
                1 << 63 | u64::from(*number) << (2 * INT_BITS) | a << INT_BITS | b
            }
            _ => 0,
        }
    }

    /// `hashCode`, where that needs no call and no pass over more than `limit` units of a string.
    #[inline(always)]
    pub fn plain_hash(&self, value: Value, limit: usize) -> Option<i32> {
        let leaf = |it: Value| if it.tag == Tag::Object { self.string_hash(it, limit) } else { Some(it.scalar_hash()) };
        match self.get(value) {
            Some(Object { data: Data::Tuple { .. }, fields, .. }) => {
                fields.iter().try_fold(0i32, |hash, &field| Some(hash.wrapping_mul(31).wrapping_add(leaf(field)?)))
            }
            _ => leaf(value),
        }
    }
}
