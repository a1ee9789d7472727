//! Java's regular expressions, translated for `fancy_regex`.

use std::rc::Rc;

use fancy_regex::Regex;
use rustc_hash::FxHashMap;

use super::Returned;
use crate::eval::code::Native;
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::Value;
use crate::fir::ClassId;

/// Compiled patterns lie outside the memory budget, so only a few are kept.
const MAX_CACHED: usize = 32;

#[derive(Default)]
pub struct Cache(FxHashMap<Vec<u16>, Rc<Regex>>);

pub fn external(name: &str) -> Option<Native> {
    Some(match name {
        "searchRegex" => search,
        "groupNumber" => |m, a| {
            let (regex, name) = (compiled(m, a[0])?, m.utf8(a[1])?);
            Ok(regex.capture_names().position(|other| other == Some(&name)).map_or(-1, |number| number as i32).into())
        },
        _ => return None,
    })
}

fn compiled(m: &mut Machine, pattern: Value) -> Result<Rc<Regex>, Stop> {
    const COST_OF_COMPILING: usize = 100_000;
    let units = m.text(pattern)?.to_vec();
    if let Some(regex) = m.natives.regexes.0.get(&units) {
        return Ok(regex.clone());
    }
    m.charge(COST_OF_COMPILING);
    let pattern = String::from_utf16_lossy(&units);
    let regex = Regex::new(&translate(&pattern))
        .map_err(|_| m.unsupported(format_args!("the regular expression `{pattern}`")))?;
    if m.natives.regexes.0.len() == MAX_CACHED {
        m.natives.regexes.0.clear();
    }
    Ok(m.natives.regexes.0.entry(units).or_insert(Rc::new(regex)).clone())
}

/// Takes a pattern, a text and an index. Gives null, or the start and the end of each group, -1 where it took no part.
fn search(m: &mut Machine, a: &[Value]) -> Returned {
    let (regex, text) = (compiled(m, a[0])?, m.utf8(a[1])?);
    m.charge(text.len());
    let mut units = 0;
    let start = text.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units - character.len_utf16() >= a[2].index()
    });
    let found = regex.captures_from_pos(&text, start.map_or(text.len(), |start| start.0));
    let Some(groups) = found.map_err(|_| m.unsupported("a regular expression that backtracks this much"))? else {
        return Ok(Value::NULL);
    };
    let index = |offset: usize| Value::from(text[..offset].encode_utf16().count());
    let bounds =
        groups.iter().flat_map(|group| group.map_or([(-1).into(); 2], |it| [index(it.start()), index(it.end())]));
    Ok(m.array_of(ClassId::INT, bounds.collect()))
}

/// Java's shorthand classes are ASCII only, its `$` also matches before a last line end, and it has `\Q`
/// and `\p{Alpha}`.
fn translate(pattern: &str) -> String {
    let flags =
        pattern.match_indices("(?").flat_map(|(at, _)| pattern[at + 2..].chars().take_while(char::is_ascii_alphabetic));
    let flags: String = flags.collect();
    let (mut out, mut rest, mut class_depth) = (String::new(), pattern, 0usize);
    while let Some(character) = rest.chars().next() {
        rest = &rest[character.len_utf8()..];
        match character {
            '\\' => rest = translate_escape(rest, &mut out),
            '[' => {
                class_depth += 1;
                out.push('[');
            }
            ']' if class_depth > 0 && !out.ends_with('[') && !out.ends_with("[^") => {
                class_depth -= 1;
                out.push(']');
            }
            '~' => out.push_str(r"\x7E"),
            '$' if class_depth == 0 && !flags.contains('m') => out.push_str(r"(?=(?:\r?\n)?\z)"),
            '.' if class_depth == 0 && !flags.contains('s') => out.push_str(r"[^\n\r\x{85}\x{2028}\x{2029}]"),
            _ => out.push(character),
        }
    }
    out
}

/// Takes and gives what follows the backslash.
fn translate_escape<'a>(rest: &'a str, out: &mut String) -> &'a str {
    let literal = |character: char| format!(r"\x{{{:X}}}", u32::from(character));
    let Some(character) = rest.chars().next() else {
        out.push('\\');
        return rest;
    };
    let (rest, negation) = (&rest[character.len_utf8()..], if character.is_ascii_uppercase() { "^" } else { "" });
    match character {
        'd' | 'D' => *out += &format!("[{negation}0-9]"),
        'w' | 'W' => *out += &format!("[{negation}0-9A-Za-z_]"),
        's' | 'S' => *out += &format!(r"[{negation}\x20\t\n\x0B\f\r]"),
        'h' | 'H' => *out += &format!(r"[{negation}\t\p{{Zs}}]"),
        'R' => out.push_str(r"(?:\r\n|[\n\x0B\f\r\x{85}\x{2028}\x{2029}])"),
        'Q' => {
            let (quoted, rest) = rest.split_once(r"\E").unwrap_or((rest, ""));
            out.extend(quoted.chars().map(literal));
            return rest;
        }
        'p' | 'P' if let Some((name, rest)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) => {
            *out += &match name {
                "Alpha" | "Alnum" | "Digit" | "Lower" | "Upper" | "Punct" | "Space" | "Blank" | "Cntrl" | "Graph"
                | "Print" | "XDigit" | "ASCII" => format!("[{negation}[:{}:]]", name.to_lowercase()),
                _ => format!(r"\{character}{{{}}}", name.strip_prefix("Is").unwrap_or(name)),
            };
            return rest;
        }
        _ if character.is_ascii_alphanumeric() => out.extend(['\\', character]),
        _ => *out += &literal(character),
    }
    rest
}
