//! Descriptors and generic signatures.

use smol_str::SmolStr;

use crate::bytecode::value::Kind;

const MAX_DEPTH: usize = 255;

/// A descriptor with one letter for each type: its first, or `s` for `String` and `CharSequence`.
#[derive(Clone)]
pub struct Shape {
    pub parameters: SmolStr,
    /// A method's result, or the type of a field.
    pub result: u8,
    /// How much of the operand stack the parameters take.
    pub words: usize,
}

impl Shape {
    pub fn of(descriptor: &str) -> Option<Self> {
        let (mut rest, result) =
            descriptor.strip_prefix('(').map_or(Some(("", descriptor)), |it| it.split_once(')'))?;
        let mut parameters = String::new();
        while !rest.is_empty() {
            parameters.push(letter(&mut rest).filter(|_| parameters.len() < MAX_DEPTH)?.into());
        }
        rest = result;
        let result = if result == "V" { b'V' } else { letter(&mut rest).filter(|_| rest.is_empty())? };
        let words = parameters.bytes().map(|it| Kind::of(it).words()).sum();
        Some(Self { parameters: parameters.into(), result, words })
    }

    pub fn result_words(&self) -> usize {
        if self.result == b'V' { 0 } else { Kind::of(self.result).words() }
    }
}

fn letter(rest: &mut &str) -> Option<u8> {
    let (whole, element) = (*rest, rest.trim_start_matches('['));
    *rest = match element.strip_prefix('L') {
        Some(class) => class.split_once(';')?.1,
        None => element.strip_prefix(['B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z'])?,
    };
    let is_text = whole.starts_with("Ljava/lang/String;") || whole.starts_with("Ljava/lang/CharSequence;");
    if is_text { Some(b's') } else { whole.bytes().next() }
}

pub fn dotted(class: &str) -> String {
    class.replace('/', ".")
}

/// Spells the types of a descriptor or a signature as Java does, from left to right.
pub struct Speller<'a>(pub &'a str);

impl Speller<'_> {
    fn eat(&mut self, mark: char) -> bool {
        self.0.strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    fn name(&mut self) -> Option<String> {
        let (name, rest) = self.0.split_at(self.0.find([';', '<', '.', ':'])?);
        self.0 = rest;
        Some(dotted(name))
    }

    /// `<T, U extends Bound>`, or nothing.
    pub fn type_parameters(&mut self) -> Option<String> {
        if !self.eat('<') {
            return Some(String::new());
        }
        let mut parameters = Vec::new();
        while !self.eat('>') {
            let (name, mut bounds) = (self.name().filter(|_| self.0.starts_with(':'))?, Vec::new());
            while self.eat(':') {
                if !self.0.starts_with(':') {
                    bounds.extend(Some(self.next(0)?).filter(|it| it != "java.lang.Object"));
                }
            }
            parameters.push(if bounds.is_empty() { name } else { format!("{name} extends {}", bounds.join(" & ")) });
        }
        Some(format!("<{}>", parameters.join(", ")))
    }

    pub fn parameters(&mut self) -> Option<Vec<String>> {
        self.eat('(').then(|| self.until(')', 0))?
    }

    fn until(&mut self, end: char, depth: usize) -> Option<Vec<String>> {
        std::iter::from_fn(|| (!self.eat(end)).then(|| self.next(depth))).collect()
    }

    pub fn next(&mut self, depth: usize) -> Option<String> {
        let (letter, rest) = self.0.split_at_checked(1).filter(|_| depth <= MAX_DEPTH)?;
        self.0 = rest;
        let word = match letter {
            "[" => return Some(self.next(depth + 1)? + "[]"),
            "+" => return Some(format!("? extends {}", self.next(depth + 1)?)),
            "-" => return Some(format!("? super {}", self.next(depth + 1)?)),
            "L" | "T" => return self.class(depth),
            "*" => "?",
            "B" => "byte",
            "C" => "char",
            "D" => "double",
            "F" => "float",
            "I" => "int",
            "J" => "long",
            "S" => "short",
            "V" => "void",
            "Z" => "boolean",
            _ => return None,
        };
        Some(word.into())
    }

    fn class(&mut self, depth: usize) -> Option<String> {
        let mut text = self.name()?;
        while !self.eat(';') {
            text += &if self.eat('<') {
                format!("<{}>", self.until('>', depth + 1)?.join(", "))
            } else {
                format!(".{}", self.eat('.').then(|| self.name())??)
            };
        }
        Some(text)
    }
}
