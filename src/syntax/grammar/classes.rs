//! Classes, objects, enum entries and constructors.

use super::declarations::{self, Scope};
use super::expressions::{expression, value_arguments};
use super::modifiers::{self, Site};
use super::{braced, functions, statements, types};
use crate::syntax::SyntaxKind::*;
use crate::syntax::parser::Parser;
use crate::syntax::trivia::Binding;

/// `class A<T>(val a: T) : B() where T : C { }`
pub(super) fn class(p: &mut Parser, is_enum: bool) {
    p.bump();
    p.expect(IDENTIFIER);
    let is_generic = header(p);
    types::type_constraints(p, is_generic);
    if p.at(LBRACE) {
        body(p, is_enum);
    }
}

/// `object A : B() { }`
pub(super) fn object(p: &mut Parser, is_companion: bool) {
    p.bump();
    if !p.eat(IDENTIFIER) && !is_companion {
        p.expected("a name");
    }
    header(p);
    types::type_constraints(p, false);
    if p.at(LBRACE) {
        body(p, false);
    }
}

/// `object : A() { }`
pub(super) fn object_literal(p: &mut Parser) {
    let start = p.mark();
    p.bump();
    if p.at(IDENTIFIER) {
        p.error("an object expression cannot have a name");
        p.leaf(ERROR);
    }
    header(p);
    body(p, false);
    p.close(start, OBJECT_DECLARATION);
    p.close(start, OBJECT_LITERAL);
}

/// What stands between the name and `where`. Says whether that has type parameters.
fn header(p: &mut Parser) -> bool {
    let is_generic = types::type_parameters(p);
    primary_constructor(p);
    if p.eat(COLON) {
        p.node(SUPER_TYPE_LIST, |p| {
            supertype(p);
            while p.eat(COMMA) {
                supertype(p);
            }
        });
    }
    is_generic
}

/// `private constructor(a: A)`. Modifiers that lead to anything else belong to the next declaration.
fn primary_constructor(p: &mut Parser) {
    let after_modifiers = modifiers::skip(p, Site::Declaration);
    let is_constructor = match p.token(after_modifiers).word {
        LPAR | CONSTRUCTOR_KEYWORD => true,
        LBRACE | COLON => after_modifiers > p.position(),
        _ => false,
    };
    if is_constructor {
        p.node(PRIMARY_CONSTRUCTOR, |p| {
            modifiers::list(p, Site::Declaration);
            p.eat(CONSTRUCTOR_KEYWORD);
            functions::parameters(p, true);
        });
    }
}

/// `A`, `A(1)`, `A by a`
fn supertype(p: &mut Parser) {
    let start = p.mark();
    types::type_reference(p);
    if p.eat(BY_KEYWORD) {
        p.without_trailing_lambdas(expression);
        p.close(start, DELEGATED_SUPER_TYPE_ENTRY);
    } else if p.at(LPAR) {
        p.close(start, CONSTRUCTOR_CALLEE);
        value_arguments(p);
        p.close(start, SUPER_TYPE_CALL_ENTRY);
    } else {
        p.close(start, SUPER_TYPE_ENTRY);
    }
}

fn body(p: &mut Parser, is_enum: bool) {
    let start = p.mark();
    braced(p, |p| {
        if is_enum {
            enum_entries(p);
        }
        while !matches!(p.current(), RBRACE | EOF) {
            if !p.eat(SEMICOLON) {
                declarations::member(p, Scope::Class);
            }
        }
    });
    p.close(start, CLASS_BODY);
}

/// `A, B(1) { };` Each entry owns the separators after it.
fn enum_entries(p: &mut Parser) {
    while at_enum_entry(p) {
        let start = p.mark();
        enum_entry(p);
        let (has_comma, is_last) = (p.eat(COMMA), p.eat(SEMICOLON));
        p.close_binding(start, ENUM_ENTRY, Binding::Declaration);
        if is_last {
            return;
        }
        if !has_comma && !p.at(RBRACE) {
            p.expected("`,`, `;` or `}` after an enum entry");
        }
    }
    if !p.at(RBRACE) && !p.eat(SEMICOLON) {
        p.expected("`;` before the members of an enum class");
    }
}

fn at_enum_entry(p: &mut Parser) -> bool {
    let name = modifiers::skip(p, Site::EnumEntry);
    p.kind_at(name) == IDENTIFIER && !matches!(p.token(name).word, INIT_KEYWORD | CONSTRUCTOR_KEYWORD)
}

fn enum_entry(p: &mut Parser) {
    modifiers::list(p, Site::EnumEntry);
    p.expect(IDENTIFIER);
    if p.at(LPAR) {
        // The arguments go to a supertype whose name is not written.
        let start = p.mark();
        for kind in [ENUM_ENTRY_SUPERCLASS_REFERENCE_EXPRESSION, USER_TYPE, TYPE_REFERENCE, CONSTRUCTOR_CALLEE] {
            p.close(start, kind);
        }
        value_arguments(p);
        p.close(start, SUPER_TYPE_CALL_ENTRY);
        p.close(start, INITIALIZER_LIST);
    }
    if p.at(LBRACE) {
        body(p, false);
    }
}

/// `constructor(a: A) : this(a, 1) { }`
pub(super) fn secondary_constructor(p: &mut Parser) {
    p.eat(CONSTRUCTOR_KEYWORD);
    functions::parameters(p, true);
    if p.eat(COLON) {
        p.node(CONSTRUCTOR_DELEGATION_CALL, |p| {
            if matches!(p.current(), THIS_KEYWORD | SUPER_KEYWORD) {
                p.leaf(CONSTRUCTOR_DELEGATION_REFERENCE);
                value_arguments(p);
            } else {
                p.expected("`this` or `super`");
            }
        });
    } else {
        let start = p.mark();
        p.close_binding(start, CONSTRUCTOR_DELEGATION_REFERENCE, Binding::Placeholder);
        p.close_binding(start, CONSTRUCTOR_DELEGATION_CALL, Binding::Placeholder);
    }
    if p.at(LBRACE) {
        statements::block(p);
    }
}
