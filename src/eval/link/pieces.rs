//! Our own Kotlin, cut into pieces that are parsed and resolved only when a run needs them.
//!
//! Each declaration that starts in the first column is a piece. A public one implements the library's declaration of
//! the same receiver and name. A private one is a helper, and goes along with each piece that mentions it.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::analysis::File;
use crate::fir::FileId;
use crate::resolve::{self, Module};
use crate::source::Source;

macro_rules! sources {
    ($($name:literal)*) => { [$(include_str!(concat!("../runtime/", $name, ".kt"))),*] };
}

const SOURCES: &[&str] = &sources!(
    "primitives" "standard" "numbers" "big_numbers" "random" "ranges" "arrays" "collection_types" "sorting" "sorted"
    "lists" "iterables" "aggregates" "maps" "sequences" "comparisons" "characters" "strings" "regex"
    "console" "writers" "jdk" "wrappers"
);

pub const PACKAGE: &str = "firlens";
const IMPORTS: &str = "import java.math.*\nimport kotlin.math.*";

/// The simple name of a receiver, or "" if there is none; and the name of the declaration.
pub type Key<'a> = (&'a str, &'a str);
/// Takes the place of the receiver in the key of a class.
pub const CLASS: &str = "<class>";
const HELPER: &str = "<private>";

static PIECES: LazyLock<FxHashMap<Key<'static>, SmallVec<[&'static str; 1]>>> = LazyLock::new(|| {
    let mut pieces = FxHashMap::<_, SmallVec<_>>::with_capacity_and_hasher(2048, Default::default());
    for source in SOURCES {
        let starts_piece = |&start: &usize| source.as_bytes().get(start).is_some_and(u8::is_ascii_lowercase);
        let mut starts =
            memchr::memchr_iter(b'\n', source.as_bytes()).map(|end| end + 1).filter(starts_piece).peekable();
        while let Some(start) = starts.next() {
            let piece = &source[start..starts.peek().copied().unwrap_or(source.len())];
            pieces.entry(key_of(piece)).or_default().push(piece);
        }
    }
    pieces
});

fn key_of(piece: &str) -> Key<'_> {
    let (mut names, mut depth, mut start) = (SmallVec::<[&str; 8]>::new(), 0, 0);
    let (mut keyword, bytes) = (None, piece.as_bytes());
    for (index, &byte) in bytes.iter().enumerate() {
        if byte.is_ascii_alphanumeric() || byte == b'_' {
            continue;
        }
        match &piece[start..index] {
            word @ ("fun" | "val" | "var" | "class" | "typealias") if keyword.is_none() => keyword = Some(word),
            word if depth == 0 && keyword.is_some() && !word.is_empty() => names.push(word),
            _ => {}
        }
        start = index + 1;
        match byte {
            b'<' => depth += 1,
            b'>' if bytes[index - 1] != b'-' => depth -= 1,
            b'(' | b':' | b' ' if depth == 0 && !names.is_empty() => break,
            _ => {}
        }
    }
    let name = names.pop().unwrap_or_default();
    match names[..] {
        _ if piece.starts_with("private") => (HELPER, name),
        _ if keyword == Some("class") => (CLASS, name),
        [] => ("", name),
        [.., class, "Companion"] => {
            let start = class.as_ptr() as usize - piece.as_ptr() as usize;
            (&piece[start..][..class.len() + ".Companion".len()], name)
        }
        [parameter] if parameter.len() == 1 => ("Any", name),
        [.., receiver] => (receiver, name),
    }
}

/// The key as the index holds it, if there are pieces under it.
pub fn find(key: Key) -> Option<Key<'static>> {
    let pieces: &FxHashMap<Key, _> = &PIECES;
    pieces.get(&key).map(|pieces| key_of(pieces[0]))
}

/// Resolves the pieces under a key, with their helpers, as the members of one object.
pub fn resolve(module: &Module, key: Key<'static>) -> (FileId, File) {
    static OBJECTS: AtomicUsize = AtomicUsize::new(0);
    let mut parts = PIECES[&key].to_vec();
    let mut next = 0;
    while let Some(&part) = parts.get(next) {
        next += 1;
        for helpers in
            part.split(|c: char| !c.is_alphanumeric() && c != '_').filter_map(|word| PIECES.get(&(HELPER, word)))
        {
            if !parts.contains(&helpers[0]) {
                parts.extend(helpers);
            }
        }
    }
    let number = OBJECTS.fetch_add(1, Ordering::Relaxed);
    let text = format!("package {PACKAGE}\n{IMPORTS}\nobject Piece{number} {{\n{}}}", parts.concat());
    let File { tree, mut diagnostics } = File::lower(&Source::new("runtime.kt", text), module);
    let (id, (tree, later)) = resolve::resolve_addition(module, tree);
    diagnostics.extend(later);
    (id, File { tree, diagnostics })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::analysis::Program;
    use crate::library::Library;
    use crate::workers::Workers;

    #[test]
    fn every_piece_resolves() {
        let program = Program::resolve(&[], Arc::new(Library::embedded()), &Workers::default());
        let complaints = PIECES.keys().flat_map(|&key| {
            let diagnostics = resolve(&program.module, key).1.diagnostics;
            diagnostics.into_iter().map(move |it| format!("{key:?}: {} {}\n", it.code, it.message))
        });
        let complaints: String = complaints.collect();
        assert!(complaints.is_empty(), "{complaints}");
    }

    #[test]
    fn a_key_is_the_receiver_and_the_name() {
        assert_eq!(key_of("fun <T, C : List<(T) -> C>> Map.Entry<T, C>?.first(a: T)"), ("Entry", "first"));
        assert_eq!(key_of("inline fun <reified T> T.let()"), ("Any", "let"));
        assert_eq!(key_of("val String.Companion.ORDER: Int"), ("String.Companion", "ORDER"));
        assert_eq!(key_of("data class Pair<A, B>(val first: A)"), (CLASS, "Pair"));
        assert_eq!(key_of("private class View<T> : List<T>"), (HELPER, "View"));
    }
}
