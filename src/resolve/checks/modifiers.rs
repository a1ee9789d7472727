//! Which modifiers a declaration can have, and which go together.

use super::{Checker, Place};
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::{self, *};

/// No two of one group go together.
const EXCLUSIVE: [&[SyntaxKind]; 11] = [
    &[PUBLIC_KEYWORD, PROTECTED_KEYWORD, INTERNAL_KEYWORD, PRIVATE_KEYWORD],
    &[FINAL_KEYWORD, OPEN_KEYWORD],
    &[FINAL_KEYWORD, ABSTRACT_KEYWORD],
    &[FINAL_KEYWORD, SEALED_KEYWORD],
    &[DATA_KEYWORD, OPEN_KEYWORD],
    &[DATA_KEYWORD, ABSTRACT_KEYWORD],
    &[DATA_KEYWORD, SEALED_KEYWORD, INNER_KEYWORD],
    &[DATA_KEYWORD, VALUE_KEYWORD],
    &[OPEN_KEYWORD, SEALED_KEYWORD],
    &[PRIVATE_KEYWORD, OVERRIDE_KEYWORD],
    &[CROSSINLINE_KEYWORD, NOINLINE_KEYWORD],
];

fn are_incompatible(a: SyntaxKind, b: SyntaxKind, is_class: bool) -> bool {
    let is_private_and_open = |a, b| a == PRIVATE_KEYWORD && matches!(b, OPEN_KEYWORD | ABSTRACT_KEYWORD);
    a != b && EXCLUSIVE.iter().any(|group| group.contains(&a) && group.contains(&b))
        || !is_class && (is_private_and_open(a, b) || is_private_and_open(b, a))
}

fn suits_class(keyword: SyntaxKind, kind: ClassKind, is_local: bool) -> bool {
    match keyword {
        PUBLIC_KEYWORD | PROTECTED_KEYWORD | INTERNAL_KEYWORD | PRIVATE_KEYWORD => !is_local,
        ENUM_KEYWORD => kind == ClassKind::Enum && !is_local,
        ANNOTATION_KEYWORD => kind == ClassKind::Annotation,
        OPEN_KEYWORD | ABSTRACT_KEYWORD => matches!(kind, ClassKind::Class | ClassKind::Interface),
        SEALED_KEYWORD => matches!(kind, ClassKind::Class | ClassKind::Interface) && !is_local,
        FINAL_KEYWORD => !matches!(kind, ClassKind::Interface | ClassKind::TypeAlias),
        DATA_KEYWORD => matches!(kind, ClassKind::Class | ClassKind::Object),
        INNER_KEYWORD | VALUE_KEYWORD | INLINE_KEYWORD => kind == ClassKind::Class,
        COMPANION_KEYWORD => kind == ClassKind::Object,
        FUN_KEYWORD => kind == ClassKind::Interface,
        _ => matches!(keyword, EXTERNAL_KEYWORD | EXPECT_KEYWORD | ACTUAL_KEYWORD),
    }
}

/// For the modifiers that functions and properties share.
fn suits_callable(keyword: SyntaxKind, place: Place) -> bool {
    match keyword {
        PUBLIC_KEYWORD | INTERNAL_KEYWORD | PRIVATE_KEYWORD | EXTERNAL_KEYWORD => !matches!(place, Place::Block),
        PROTECTED_KEYWORD | OPEN_KEYWORD | ABSTRACT_KEYWORD | FINAL_KEYWORD | OVERRIDE_KEYWORD => {
            place.class().is_some()
        }
        _ => matches!(keyword, INLINE_KEYWORD | EXPECT_KEYWORD | ACTUAL_KEYWORD),
    }
}

impl Checker<'_> {
    pub(super) fn check_modifiers(&mut self, declaration: Declaration, place: Place) {
        let tree = self.tree;
        let written = tree.header(declaration).map_or(&[][..], |header| &tree[header.written]);
        for (index, &WrittenModifier { keyword, span }) in written.iter().enumerate() {
            let (word, is_class) = (keyword.name(), matches!(declaration, Declaration::Class(_)));
            if written[..index].iter().any(|earlier| earlier.keyword == keyword) {
                return self.error("REPEATED_MODIFIER", span, format!("`{word}` is written twice"));
            }
            if let Some(other) = written.iter().find(|other| are_incompatible(keyword, other.keyword, is_class)) {
                let message = format!("`{word}` does not go together with `{}`", other.keyword.name());
                self.error("INCOMPATIBLE_MODIFIERS", span, message);
            } else if !self.suits(keyword, declaration, place) {
                let message = format!("`{word}` does not apply to {}", self.describe(declaration, place));
                self.error("WRONG_MODIFIER_TARGET", span, message);
            } else if let Some(container) = self.forbidding_container(keyword, is_class, place) {
                let message = format!("`{word}` cannot be used {container}");
                self.error("WRONG_MODIFIER_CONTAINING_DECLARATION", span, message);
            } else if matches!(keyword, EXPECT_KEYWORD | ACTUAL_KEYWORD) {
                let message = format!("`{word}` needs a multiplatform project, and this is compiled for the JVM alone");
                self.error("NOT_A_MULTIPLATFORM_COMPILATION", span, message);
            }
        }
    }

    /// For a parameter that declares no property.
    pub(super) fn check_parameter_modifiers(&mut self, parameter: &Variable) {
        for &WrittenModifier { keyword, span } in &self.tree[parameter.header.written] {
            if !matches!(keyword, VARARG_KEYWORD | CROSSINLINE_KEYWORD | NOINLINE_KEYWORD) {
                let message = format!("`{}` does not apply to a parameter that is no property", keyword.name());
                self.error("WRONG_MODIFIER_TARGET", span, message);
            }
        }
    }

    /// Where a modifier is written, or else the name.
    pub(super) fn modifier_span(&self, header: &Header, keyword: SyntaxKind) -> Span {
        self.written_modifier(header, keyword).unwrap_or(header.name_span)
    }

    pub(super) fn written_modifier(&self, header: &Header, keyword: SyntaxKind) -> Option<Span> {
        self.tree[header.written].iter().find(|written| written.keyword == keyword).map(|written| written.span)
    }

    fn suits(&self, keyword: SyntaxKind, declaration: Declaration, place: Place) -> bool {
        let tree = self.tree;
        match declaration {
            Declaration::Class(class) => suits_class(keyword, tree[class].kind, matches!(place, Place::Block)),
            Declaration::Function(function) if tree[function].kind == FunctionKind::Named => {
                matches!(keyword, OPERATOR_KEYWORD | INFIX_KEYWORD | TAILREC_KEYWORD | SUSPEND_KEYWORD)
                    || suits_callable(keyword, place)
            }
            Declaration::Function(_) => EXCLUSIVE[0].contains(&keyword) || keyword == ACTUAL_KEYWORD,
            Declaration::Variable(variable) => match (keyword, &tree[variable].header) {
                (LATEINIT_KEYWORD, _) => true,
                (CONST_KEYWORD, header) => !header.status.is(Modifiers::MUTABLE) && !matches!(place, Place::Block),
                (VARARG_KEYWORD, header) => header.origin.sugar == Sugar::ConstructorProperty,
                _ => suits_callable(keyword, place),
            },
            Declaration::Initializer(_) | Declaration::Script(_) => true,
        }
    }

    fn forbidding_container(&self, keyword: SyntaxKind, is_class: bool, place: Place) -> Option<&'static str> {
        let container = place.class().map(|class| (class.kind, class.header.status.is(Modifiers::COMPANION)));
        match (keyword, container) {
            (INNER_KEYWORD | PROTECTED_KEYWORD | COMPANION_KEYWORD, None) if !self.is_script() => {
                Some("outside a class")
            }
            (PROTECTED_KEYWORD | INTERNAL_KEYWORD | INNER_KEYWORD, Some((ClassKind::Interface, _))) => {
                Some("in an interface")
            }
            (FINAL_KEYWORD, Some((ClassKind::Interface, _))) if !is_class => Some("in an interface"),
            (PROTECTED_KEYWORD | COMPANION_KEYWORD, Some((ClassKind::Object, false))) => Some("in an object"),
            _ => None,
        }
    }

    pub(super) fn describe(&self, declaration: Declaration, place: Place) -> String {
        let noun = match declaration {
            Declaration::Class(class) => match self.tree[class].kind {
                ClassKind::Interface => "interface",
                ClassKind::Enum => "enum class",
                ClassKind::Annotation => "annotation class",
                ClassKind::Object => "object",
                ClassKind::TypeAlias => "type alias",
                _ => "class",
            },
            Declaration::Function(function) if self.tree[function].kind == FunctionKind::Named => "function",
            Declaration::Function(_) => return "a constructor".into(),
            Declaration::Variable(variable) if self.tree[variable].header.status.is(Modifiers::MUTABLE) => "`var`",
            _ => "`val`",
        };
        match place {
            Place::File => format!("a top-level {noun}"),
            Place::Class(_) => format!("a member {noun}"),
            Place::Block => format!("a local {noun}"),
        }
    }
}
