//! Modifier lists: keywords, annotations and context parameters, in any order.

use super::annotations::{self, Subject};
use super::{Items, bracketed, expressions, functions, types};
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::parser::Parser;

/// Where a modifier list stands, which decides whether a soft keyword is a modifier or the name being declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    Declaration,
    /// Here `context(a)` is a call.
    Statement,
    EnumEntry,
    Parameter,
    SetterParameter,
    TypeParameter,
    DestructuredName,
    LoopVariable,
    WhenSubject,
    Type,
    TypeArgument,
    UnnamedParameter,
}

impl Site {
    fn takes_keyword(self, word: SyntaxKind, next: SyntaxKind) -> bool {
        let is_allowed = match self {
            Self::WhenSubject => false,
            Self::Type => word == SUSPEND_KEYWORD,
            Self::TypeArgument => matches!(word, IN_KEYWORD | OUT_KEYWORD),
            Self::UnnamedParameter => matches!(word, OUT_KEYWORD | VARARG_KEYWORD),
            _ => word != FUN_KEYWORD || next == INTERFACE_KEYWORD,
        };
        let is_name = match self {
            Self::EnumEntry => matches!(next, COMMA | SEMICOLON | RBRACE),
            Self::Parameter | Self::UnnamedParameter | Self::DestructuredName => {
                matches!(next, COMMA | COLON | EQ | RPAR)
            }
            Self::SetterParameter => matches!(next, COMMA | COLON | RPAR),
            Self::TypeParameter | Self::TypeArgument => matches!(next, COMMA | COLON | GT),
            Self::LoopVariable => matches!(next, IN_KEYWORD | COLON | RPAR),
            _ => false,
        };
        is_allowed && !is_name && next != EOF
    }

    fn takes_annotations(self) -> bool {
        !matches!(self, Self::TypeArgument | Self::UnnamedParameter)
    }

    fn takes_context(self) -> bool {
        self.takes_annotations() && self != Self::Type
    }
}

/// The modifiers that change how the rest of a declaration reads.
#[derive(Clone, Copy, Default)]
pub(super) struct Modifiers {
    pub is_enum: bool,
    pub is_companion: bool,
}

enum Modifier {
    Keyword,
    Annotation,
    Context,
}

fn modifier_at(p: &Parser, at: usize, site: Site) -> Option<Modifier> {
    match p.token(at).word {
        AT if site.takes_annotations() => Some(Modifier::Annotation),
        CONTEXT_KEYWORD if site.takes_context() && p.kind_at(at + 1) == LPAR => {
            (site != Site::Statement || declares_parameter(p, at + 1)).then_some(Modifier::Context)
        }
        _ if p.receiver_dot == Some(at + 1) => None,
        word if word.is_modifier() && site.takes_keyword(word, p.kind_at(at + 1)) => Some(Modifier::Keyword),
        _ => None,
    }
}

/// Whether the first item in the parentheses at `opening` has a `:`, which no argument has.
fn declares_parameter(p: &Parser, opening: usize) -> bool {
    let mut at = opening + 1;
    loop {
        match p.kind_at(at) {
            IDENTIFIER if p.kind_at(at + 1) == COLON => return true,
            IDENTIFIER | AT | DOT | VAL_KEYWORD | VAR_KEYWORD => at += 1,
            LPAR | LBRACKET if p.after_brackets(at) > at + 1 => at = p.after_brackets(at),
            _ => return false,
        }
    }
}

/// `@A private context(a: A) inline`. Makes no node if there are none.
pub(super) fn list(p: &mut Parser, site: Site) -> Modifiers {
    let (start, first) = (p.mark(), p.position());
    let mut found = Modifiers::default();
    while let Some(modifier) = modifier_at(p, p.position(), site) {
        match modifier {
            Modifier::Keyword => {
                found.is_enum |= p.at(ENUM_KEYWORD);
                found.is_companion |= p.at(COMPANION_KEYWORD);
                p.bump_as(p.word());
            }
            Modifier::Annotation => {
                annotations::annotation(p, if site == Site::Type { Subject::Type } else { Subject::Other });
            }
            Modifier::Context => context_parameters(p, site),
        }
    }
    if p.position() > first {
        p.close(start, MODIFIER_LIST);
    }
    found
}

/// The index after what [`list`] would take.
pub(super) fn skip(p: &mut Parser, site: Site) -> usize {
    let mut at = p.position();
    while let Some(modifier) = modifier_at(p, at, site) {
        p.spend(1);
        at = match modifier {
            Modifier::Keyword => at + 1,
            Modifier::Annotation => annotations::skip(p, at),
            Modifier::Context => p.after_brackets(at + 1),
        };
    }
    at
}

/// `context(a: A, b: B)`, `context(A, label@B)`
pub(super) fn context_parameters(p: &mut Parser, site: Site) {
    let start = p.mark();
    p.eat(CONTEXT_KEYWORD);
    p.nested(|p| {
        bracketed(p, RPAR, Items::AtLeastOne, |p| {
            if functions::at_named_parameter(p) {
                return functions::parameter(p, true);
            }
            p.node(CONTEXT_RECEIVER, |p| {
                if site != Site::Type && expressions::is_label(p, p.position()) {
                    expressions::label(p);
                }
                types::type_reference(p);
            });
        });
    });
    p.close(start, CONTEXT_PARAMETER_LIST);
}
