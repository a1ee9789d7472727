//! Choosing between the kinds of declaration, and between a declaration and an expression.

use super::modifiers::{self, Modifiers, Site};
use super::{annotations, classes, functions, properties, statements, types};
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::parser::Parser;
use crate::syntax::trivia::Binding;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    File,
    Class,
    /// The top level of a script.
    Script,
    Local,
}

/// A declaration in a file or a class body.
pub(super) fn member(p: &mut Parser, scope: Scope) {
    let (start, first) = (p.mark(), p.position());
    let modifiers = modifiers::list(p, Site::Declaration);
    let kind = if starts_declaration(p, p.position()) {
        after_modifiers(p, modifiers, scope)
    } else if scope == Scope::Class && p.eat(INIT_KEYWORD) {
        statements::block(p);
        CLASS_INITIALIZER
    } else if scope == Scope::Class && p.at(CONSTRUCTOR_KEYWORD) {
        classes::secondary_constructor(p);
        SECONDARY_CONSTRUCTOR
    } else if p.position() > first && matches!(p.current(), RBRACE | EOF) {
        return p.expected("a declaration");
    } else {
        return p.skip_statement(if scope == Scope::Class { "a member declaration" } else { "a declaration" });
    };
    p.close_binding(start, kind, Binding::Declaration);
}

/// Reads a declaration among statements, if one is there.
pub(super) fn try_local(p: &mut Parser, scope: Scope) -> bool {
    let keyword = modifiers::skip(p, Site::Statement);
    let is_object_literal = p.kind_at(keyword) == OBJECT_KEYWORD && matches!(p.kind_at(keyword + 1), COLON | LBRACE);
    if !starts_declaration(p, keyword) || is_object_literal {
        return false;
    }
    let start = p.mark();
    let modifiers = modifiers::list(p, Site::Statement);
    let kind = after_modifiers(p, Modifiers { is_companion: false, ..modifiers }, scope);
    // A comment above a local variable is more likely about the statements that follow.
    let is_variable = matches!(kind, PROPERTY | DESTRUCTURING_DECLARATION);
    p.close_binding(start, kind, if is_variable { Binding::Variable } else { Binding::Declaration });
    true
}

/// Whether a function with no name starts at the cursor, modifiers included.
pub(super) fn at_anonymous_function(p: &mut Parser) -> bool {
    let mut at = modifiers::skip(p, Site::Statement);
    if p.kind_at(at) != FUN_KEYWORD {
        return false;
    }
    at += 1;
    if p.kind_at(at) == LT {
        at = types::skip_type_arguments(p, at);
    }
    while p.kind_at(at) == AT {
        at = annotations::skip(p, at);
    }
    let name = types::receiver_dot(p, at).map_or(at, |dot| dot + 1);
    p.kind_at(name) != IDENTIFIER
}

fn starts_declaration(p: &Parser, at: usize) -> bool {
    match p.kind_at(at) {
        LPAR | LBRACKET => matches!(p.kind_at(at + 1), VAL_KEYWORD | VAR_KEYWORD),
        CLASS_KEYWORD | INTERFACE_KEYWORD | OBJECT_KEYWORD | TYPEALIAS_KEYWORD => true,
        kind => matches!(kind, FUN_KEYWORD | VAL_KEYWORD | VAR_KEYWORD),
    }
}

/// Gives the kind of node that the declaration makes.
fn after_modifiers(p: &mut Parser, modifiers: Modifiers, scope: Scope) -> SyntaxKind {
    match p.current() {
        CLASS_KEYWORD | INTERFACE_KEYWORD => {
            classes::class(p, modifiers.is_enum);
            CLASS
        }
        OBJECT_KEYWORD => {
            classes::object(p, modifiers.is_companion && scope == Scope::Class);
            OBJECT_DECLARATION
        }
        FUN_KEYWORD => {
            functions::function(p);
            FUN
        }
        TYPEALIAS_KEYWORD => {
            type_alias(p);
            TYPEALIAS
        }
        _ => properties::property(p, scope),
    }
}

/// `typealias A<T> = B<T>`
fn type_alias(p: &mut Parser) {
    p.bump();
    p.expect(IDENTIFIER);
    types::type_parameters(p);
    types::type_constraints(p, false);
    if p.expect(EQ) {
        types::type_reference(p);
    }
    p.eat(SEMICOLON);
}
