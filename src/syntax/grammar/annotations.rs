//! Annotations and their use-site targets.

use super::expressions::value_arguments;
use super::types;
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::parser::Parser;

/// What an annotation stands before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    /// A `(` after it may be the start of the type.
    Type,
    Other,
}

/// Before a package directive every annotation belongs to the file; without one, only those that say so.
pub(super) fn file_annotations(p: &mut Parser, has_package: bool) {
    let (start, first) = (p.mark(), p.position());
    while p.at(AT) && (has_package || p.token(p.position() + 1).word == FILE_KEYWORD && p.nth(2) == COLON) {
        if p.nth(2) != COLON {
            p.error("an annotation before `package` needs the target `file:`");
        }
        annotation(p, Subject::Other);
    }
    if p.position() > first {
        p.close(start, FILE_ANNOTATION_LIST);
    }
}

/// `@A @B`. Says whether there were any.
pub(super) fn annotations(p: &mut Parser) -> bool {
    let found = p.at(AT);
    while p.at(AT) {
        annotation(p, Subject::Other);
    }
    found
}

/// `@A(1)`, `@get:A`, `@[A B]`
pub(super) fn annotation(p: &mut Parser, subject: Subject) {
    let start = p.mark();
    p.bump();
    if !p.is_glued(0) || !matches!(p.current(), IDENTIFIER | LBRACKET) {
        p.error_since(start, "expected the name of an annotation directly after `@`");
        return p.close(start, ERROR);
    }
    if is_target(p.word()) {
        p.node(ANNOTATION_TARGET, |p| p.bump_as(p.word()));
        p.expect(COLON);
    } else if p.at(IDENTIFIER) && p.nth(1) == COLON {
        p.skip_unexpected("a use-site target such as `get` or `field`");
        p.bump();
    }
    if p.at(LBRACKET) {
        p.ignoring_newlines(group);
        p.close(start, ANNOTATION);
    } else {
        call(p, subject);
        p.close(start, ANNOTATION_ENTRY);
    }
}

/// `[A B(1)]`
fn group(p: &mut Parser) {
    let opening = p.position();
    p.bump();
    if !p.at(IDENTIFIER) {
        p.expected("an annotation");
    }
    while p.at(IDENTIFIER) {
        p.node(ANNOTATION_ENTRY, |p| call(p, Subject::Other));
    }
    p.expect_closing(RBRACKET, opening);
}

/// `a.A<T>(1)`
fn call(p: &mut Parser, subject: Subject) {
    p.nested(|p| {
        p.node(CONSTRUCTOR_CALLEE, |p| p.node(TYPE_REFERENCE, types::user_type));
        if p.at(LT) {
            types::type_arguments(p);
        }
        if !opens_arguments(p, p.position()) {
            return;
        }
        if subject == Subject::Other || p.is_glued(0) {
            value_arguments(p);
        } else if p.kind_at(p.after_brackets(p.position())) != ARROW {
            p.attempt(value_arguments);
        }
    });
}

/// `(val` starts a constructor's parameters or a destructuring declaration.
fn opens_arguments(p: &Parser, at: usize) -> bool {
    p.kind_at(at) == LPAR && !matches!(p.kind_at(at + 1), VAL_KEYWORD | VAR_KEYWORD)
}

fn is_target(word: SyntaxKind) -> bool {
    matches!(
        word,
        ALL_KEYWORD
            | FILE_KEYWORD
            | FIELD_KEYWORD
            | PROPERTY_KEYWORD
            | GET_KEYWORD
            | SET_KEYWORD
            | RECEIVER_KEYWORD
            | PARAM_KEYWORD
            | SETPARAM_KEYWORD
            | DELEGATE_KEYWORD
    )
}

/// The index after the annotations at the cursor.
pub(super) fn skip_all(p: &mut Parser) -> usize {
    let mut at = p.position();
    while p.kind_at(at) == AT {
        at = skip(p, at);
    }
    at
}

/// The index after the annotation whose `@` is at `start`.
pub(super) fn skip(p: &mut Parser, start: usize) -> usize {
    p.spend(1);
    let mut at = start + 1;
    if p.kind_at(at) == IDENTIFIER && p.kind_at(at + 1) == COLON {
        at += 2;
    }
    if p.kind_at(at) == LBRACKET {
        return p.after_brackets(at);
    }
    while p.kind_at(at) == IDENTIFIER {
        p.spend(1);
        at += 1;
        while p.kind_at(at) == LT {
            at = types::skip_type_arguments(p, at);
        }
        if p.kind_at(at) != DOT || p.kind_at(at + 1) != IDENTIFIER {
            break;
        }
        at += 1;
    }
    if opens_arguments(p, at) { p.after_brackets(at) } else { at }
}
