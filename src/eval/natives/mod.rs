//! The primitives: the part of the library that is written in Rust.
//!
//! A primitive gets its receiver, if it has one, and then its arguments. It calls back only for `toString`, `equals`
//! and `hashCode`; whatever takes a function is in `runtime`.

mod arrays;
mod big_integers;
mod console;
pub mod generics;
pub mod intrinsics;
mod lists;
mod math;
mod numbers;
mod objects;
mod ranges;
mod references;
mod regex;
pub mod shortcuts;
mod tables;
mod text;
mod varieties;

pub use objects::data_member;

use super::code::Native;
use super::machine::{Machine, Stop};
use super::value::Value;

type Returned = Result<Value, Stop>;

#[derive(Default)]
pub struct NativeState {
    /// The first half of a surrogate pair that was printed last.
    high_surrogate: Option<u16>,
    /// What is left of a line of input, last unit first.
    unread: Vec<u16>,
    is_output_closed: bool,
    random: Option<u64>,
    range_classes: rustc_hash::FxHashMap<(u8, &'static str), crate::fir::ClassId>,
    regexes: regex::Cache,
    empty_collections: rustc_hash::FxHashMap<(crate::fir::ClassId, super::heap::Variety), Value>,
    /// While an exception is described for standard error, where an unknown message is left out.
    pub is_reporting: bool,
}

/// The primitive for a callable of the library, from the simple names of its receiver and parameter classes.
pub fn find(receiver: &str, name: &str, parameters: &[&str]) -> Option<Native> {
    match receiver {
        "" => console::find(name, parameters)
            .or_else(|| math::find(name, parameters))
            .or_else(|| objects::top_level(name)),
        "Math" | "StrictMath" => math::find(name, parameters),
        "Number" | "Boolean" => numbers::find(name, parameters).or_else(|| ranges::of_number(name, parameters)),
        "IntProgression" | "IntRange" | "LongRange" | "CharRange" => ranges::find(name, parameters),
        "String" | "StringBuilder" => text::find(receiver, name, parameters),
        "Array" => arrays::find(name, parameters),
        "ArrayList" => lists::find(name, parameters),
        "MutableListIterator" => lists::of_cursor(name, parameters),
        "HashMap" | "HashSet" | "MutableEntry" => tables::find(receiver, name, parameters),
        "BigInteger" => big_integers::find(name, parameters),
        _ => objects::find(receiver, name, parameters),
    }
}

/// The primitive behind an `external fun` in `runtime/primitives.kt`.
pub fn external(name: &str) -> Option<Native> {
    [
        arrays::external,
        lists::external,
        tables::external,
        text::external,
        numbers::external,
        console::external,
        regex::external,
        objects::external,
        varieties::external,
    ]
    .into_iter()
    .find_map(|find| find(name))
}

/// For a constructor that has nothing to do, and for a conversion that changes nothing.
pub fn first_argument(_: &mut Machine, arguments: &[Value]) -> Returned {
    Ok(arguments[0])
}

fn size(m: &mut Machine, a: &[Value]) -> Returned {
    Ok(m.length(a[0])?.into())
}

fn is_empty(m: &mut Machine, a: &[Value]) -> Returned {
    Ok((m.length(a[0])? == 0).into())
}

fn element(m: &mut Machine, a: &[Value]) -> Returned {
    m.heap.get(a[0]).and_then(|object| object.element(a[1].index())).ok_or_else(|| m.bad_index(a[0], a[1]))
}
