//! How Kotlin spells names, literals, modifiers and types as written.

use std::borrow::Cow;
use std::fmt::Write;

use super::decimal::{double_text, float_text};
use super::printable;
use crate::fir::*;
use crate::syntax;

/// In the order of the coding conventions.
const MODIFIERS: [(Modifiers, &str); 19] = [
    (Modifiers::EXPECT, "expect "),
    (Modifiers::ACTUAL, "actual "),
    (Modifiers::CONST, "const "),
    (Modifiers::EXTERNAL, "external "),
    (Modifiers::OVERRIDE, "override "),
    (Modifiers::LATEINIT, "lateinit "),
    (Modifiers::TAILREC, "tailrec "),
    (Modifiers::CROSSINLINE, "crossinline "),
    (Modifiers::NOINLINE, "noinline "),
    (Modifiers::VARARG, "vararg "),
    (Modifiers::SUSPEND, "suspend "),
    (Modifiers::INNER, "inner "),
    (Modifiers::FUN, "fun "),
    (Modifiers::COMPANION, "companion "),
    (Modifiers::INLINE, "inline "),
    (Modifiers::VALUE, "value "),
    (Modifiers::INFIX, "infix "),
    (Modifiers::OPERATOR, "operator "),
    (Modifiers::DATA, "data "),
];

/// With backticks if it needs them.
pub fn name(text: &str) -> Cow<'_, str> {
    if syntax::is_plain_name(text) { text.into() } else { format!("`{text}`").into() }
}

/// Each word with a space after it. `public` and `final` go without saying.
pub fn status(status: Status) -> String {
    let visibility = match status.visibility {
        Visibility::Private | Visibility::PrivateToThis => "private ",
        Visibility::Protected => "protected ",
        Visibility::Internal => "internal ",
        _ => "",
    };
    let modality = match status.modality {
        Modality::Final if status.is(Modifiers::OVERRIDE) => "final ",
        Modality::Open if !status.is(Modifiers::OVERRIDE) => "open ",
        Modality::Sealed => "sealed ",
        Modality::Abstract => "abstract ",
        _ => "",
    };
    let modifiers = MODIFIERS.iter().filter(|(modifier, _)| status.is(*modifier)).map(|&(_, word)| word);
    [visibility, modality].into_iter().chain(modifiers).collect()
}

pub fn class_keyword(kind: ClassKind) -> &'static str {
    match kind {
        ClassKind::Class => "class",
        ClassKind::Interface => "interface",
        ClassKind::Enum => "enum class",
        ClassKind::Annotation => "annotation class",
        ClassKind::TypeAlias => "typealias",
        ClassKind::Object | ClassKind::AnonymousObject | ClassKind::EnumEntry => "object",
    }
}

pub fn variance(variance: Variance) -> &'static str {
    match variance {
        Variance::Invariant => "",
        Variance::In => "in ",
        Variance::Out => "out ",
        Variance::Star => "*",
    }
}

pub fn literal(store: &Store, literal: Literal) -> String {
    match literal {
        Literal::Null => "null".into(),
        Literal::Boolean(value) => value.to_string(),
        Literal::Char(unit) => format!("'{}'", escaped([unit], '\'')),
        Literal::Integer(IntegerKind::Long, value) => format!("{value}L"),
        Literal::Integer(IntegerKind::ULong, value) => format!("{}uL", value.cast_unsigned()),
        Literal::Integer(
            IntegerKind::OpenUnsigned | IntegerKind::UByte | IntegerKind::UShort | IntegerKind::UInt,
            value,
        ) => format!("{}u", value.cast_unsigned()),
        Literal::Integer(_, value) => value.to_string(),
        Literal::Float(value) => float_text(value) + "f",
        Literal::Double(value) => double_text(value),
        Literal::String(text) => format!("\"{}\"", string_content(store, text)),
    }
}

/// What stands between the quotes.
pub fn string_content(store: &Store, text: Name) -> String {
    escaped(utf16::decode(store.text(text)), '"')
}

fn escaped(units: impl IntoIterator<Item = u16>, quote: char) -> String {
    let mut text = String::new();
    for decoded in char::decode_utf16(units) {
        match decoded {
            Ok('\n') => text.push_str("\\n"),
            Ok('\r') => text.push_str("\\r"),
            Ok('\t') => text.push_str("\\t"),
            Ok(c) if c == quote || c == '\\' || c == '$' && quote == '"' => text.extend(['\\', c]),
            Ok(c) if printable(c) == c && c != '\u{FEFF}' => text.push(c),
            Ok(c) => _ = write!(text, "\\u{:04X}", u32::from(c)),
            Err(lone) => _ = write!(text, "\\u{:04X}", lone.unpaired_surrogate()),
        }
    }
    text
}

/// Spells types as they were written, whatever their layout was.
pub struct WrittenTypes<'a> {
    pub tree: &'a Tree,
    pub store: &'a Store,
    /// Spells an annotation, with a space after it.
    pub annotation: &'a dyn Fn(ExprId) -> String,
}

impl WrittenTypes<'_> {
    pub fn type_ref(&self, id: TypeRefId) -> String {
        let (tree, type_ref) = (self.tree, &self.tree[id]);
        let annotations: String = tree[type_ref.annotations].iter().map(|&it| (self.annotation)(it)).collect();
        let text = match type_ref.kind {
            TypeRefKind::Named(segments) => {
                let segment = |it: &TypeSegment| format!("{}{}", self.name(it.name), self.type_arguments(it.arguments));
                tree[segments].iter().map(segment).collect::<Vec<_>>().join(".")
            }
            TypeRefKind::Function { is_suspend, context_parameters, receiver, parameters, result } => {
                let mut text = if is_suspend { "suspend " } else { "" }.to_owned();
                if !context_parameters.is_empty() {
                    _ = write!(text, "context({}) ", commas(&tree[context_parameters], |&it| self.type_ref(it)));
                }
                text.extend(receiver.map(|receiver| self.receiver(receiver)));
                let parameters = commas(&tree[parameters], |parameter| match parameter.name {
                    Some(name) => format!("{}: {}", self.name(name), self.type_ref(parameter.ty)),
                    None => self.type_ref(parameter.ty),
                });
                format!("{text}({parameters}) -> {}", self.type_ref(result))
            }
            TypeRefKind::Intersection(left, right) => format!("{} & {}", self.type_ref(left), self.type_ref(right)),
            TypeRefKind::Dynamic => "dynamic".into(),
            TypeRefKind::Implicit | TypeRefKind::Error(_) => "_".into(),
        };
        match type_ref.nullable {
            true if is_loose(type_ref) => format!("{annotations}({text})?"),
            true => format!("{annotations}{text}?"),
            false => annotations + &text,
        }
    }

    /// The type and the dot after it.
    pub fn receiver(&self, id: TypeRefId) -> String {
        let needs_brackets = is_loose(&self.tree[id]) && !self.tree[id].nullable;
        if needs_brackets { format!("({}).", self.type_ref(id)) } else { self.type_ref(id) + "." }
    }

    /// `<A, B>`, or nothing for no arguments.
    pub fn type_arguments(&self, arguments: List<TypeArgument>) -> String {
        angled(&self.tree[arguments], |&argument| match argument {
            TypeArgument::Star => "*".into(),
            TypeArgument::Placeholder => "_".into(),
            TypeArgument::Type(projection, ty) => format!("{}{}", variance(projection), self.type_ref(ty)),
        })
    }

    fn name(&self, id: Name) -> Cow<'_, str> {
        name(self.store.text(id))
    }
}

fn is_loose(type_ref: &TypeRef) -> bool {
    matches!(type_ref.kind, TypeRefKind::Function { .. } | TypeRefKind::Intersection(..))
}

pub fn commas<T>(items: &[T], text: impl FnMut(&T) -> String) -> String {
    items.iter().map(text).collect::<Vec<_>>().join(", ")
}

/// `<A, B>`, or nothing for no items.
pub fn angled<T>(items: &[T], text: impl FnMut(&T) -> String) -> String {
    if items.is_empty() { String::new() } else { format!("<{}>", commas(items, text)) }
}
