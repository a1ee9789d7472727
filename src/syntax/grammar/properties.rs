//! Properties, their accessors and backing fields, and destructuring.

use super::declarations::Scope;
use super::expressions::expression;
use super::modifiers::{self, Site};
use super::{Items, functions, list, parenthesized, reference, types};
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::parser::Parser;
use crate::syntax::trivia::Binding;

/// `val <T> A.name: T by a`, `val (a, b) = c`, `(val a, var b) = c`. Gives the kind of node that it makes.
pub(super) fn property(p: &mut Parser, scope: Scope) -> SyntaxKind {
    let start = p.mark();
    let has_keyword = p.eat(VAL_KEYWORD) || p.eat(VAR_KEYWORD);
    let is_generic = types::type_parameters(p);
    let has_receiver = has_keyword && types::receiver(p);
    let name_is_on_next_line = has_keyword && p.on_new_line();
    let is_destructuring = matches!(p.current(), LPAR | LBRACKET);
    if is_destructuring {
        destructured_names(p, if has_keyword { Keywords::None } else { Keywords::ValOrVar });
        if matches!(scope, Scope::File | Scope::Class) {
            p.error_since(start, "only local variables can be destructured");
        } else if has_receiver {
            p.error_since(start, "a destructuring declaration cannot have a receiver");
        } else if p.at(COLON) {
            p.error("a destructuring declaration cannot have a type; give one to each name");
        }
    } else if !p.eat(IDENTIFIER) {
        p.expected("the name of a property");
    }
    let has_type = types::type_annotation(p);
    types::type_constraints(p, is_generic);
    let has_value = delegate(p) || functions::default_value(p);
    if name_is_on_next_line && !(has_value || has_type || has_receiver) {
        p.error_since(start, "expected the name of a property on the line of its keyword");
    } else if scope != Scope::Local {
        accessors(p);
    }
    if is_destructuring { DESTRUCTURING_DECLARATION } else { PROPERTY }
}

/// `by a`, if it is there.
fn delegate(p: &mut Parser) -> bool {
    let start = p.mark();
    let found = p.eat(BY_KEYWORD);
    if found {
        expression(p);
        p.close(start, PROPERTY_DELEGATE);
    }
    found
}

/// A getter, a setter and a backing field, each at most once and in any order.
fn accessors(p: &mut Parser) {
    if p.eat(SEMICOLON) && p.token(p.position()).starts_line {
        return;
    }
    let mut unseen = [GET_KEYWORD, SET_KEYWORD, FIELD_KEYWORD].map(Some);
    loop {
        let after_modifiers = modifiers::skip(p, Site::Declaration);
        let word = p.token(after_modifiers).word;
        let Some(keyword) = unseen.iter_mut().find_map(|slot| slot.take_if(|keyword| *keyword == word)) else { break };
        let start = p.mark();
        modifiers::list(p, Site::Declaration);
        p.eat(keyword);
        if keyword == FIELD_KEYWORD {
            backing_field(p);
            p.close_binding(start, BACKING_FIELD, Binding::Declaration);
        } else {
            accessor(p, keyword == SET_KEYWORD);
            p.close_binding(start, PROPERTY_ACCESSOR, Binding::Declaration);
        }
    }
    if p.at_statement_end() {
        p.eat(SEMICOLON);
    } else if p.kind_at(p.position().saturating_sub(1)) != SEMICOLON {
        p.expected("an accessor, `;` or a new line after the property");
    }
}

/// What follows `field`: `: A = a`
fn backing_field(p: &mut Parser) {
    types::type_annotation(p);
    if functions::default_value(p) {
        p.eat(SEMICOLON);
    }
}

/// What follows `get` or `set`: nothing, or `(value) { }`
fn accessor(p: &mut Parser, is_setter: bool) {
    if !p.at(LPAR) {
        let another_follows =
            p.word().is_modifier() || matches!(p.word(), AT | GET_KEYWORD | SET_KEYWORD | FIELD_KEYWORD);
        if !another_follows && !p.at_statement_end() {
            p.expect(LPAR);
        }
        return;
    }
    p.node(VALUE_PARAMETER_LIST, |p| {
        parenthesized(p, |p| {
            if is_setter {
                setter_parameter(p)
            }
        })
    });
    types::type_annotation(p);
    functions::contract(p);
    if !functions::body(p) {
        p.expected("the body of the accessor");
    }
}

fn setter_parameter(p: &mut Parser) {
    p.node(VALUE_PARAMETER, |p| {
        modifiers::list(p, Site::SetterParameter);
        p.expect(IDENTIFIER);
        types::type_annotation(p);
    });
    p.eat(COMMA);
}

/// What stands before each destructured name.
#[derive(Clone, Copy)]
enum Keywords {
    None,
    Val,
    ValOrVar,
}

/// The `(a, b)` of a lambda or a `for` loop.
pub(super) fn destructured_parameter(p: &mut Parser) {
    let keywords = if p.nth(1) == VAL_KEYWORD { Keywords::Val } else { Keywords::None };
    p.node(DESTRUCTURING_DECLARATION, |p| destructured_names(p, keywords));
}

/// `(a: A, b = name)`, `[a, b]`, `(val a, var b)`
fn destructured_names(p: &mut Parser, keywords: Keywords) {
    let closing = if p.at(LPAR) { RPAR } else { RBRACKET };
    list(p, closing, Items::AtLeastOne, |p| {
        let start = p.mark();
        match keywords {
            Keywords::None => _ = modifiers::list(p, Site::DestructuredName),
            Keywords::ValOrVar if p.at(VAR_KEYWORD) => p.bump(),
            Keywords::Val | Keywords::ValOrVar => _ = p.expect(VAL_KEYWORD),
        }
        p.expect(IDENTIFIER);
        types::type_annotation(p);
        if closing == RPAR && p.eat(EQ) {
            reference(p);
        }
        p.close(start, DESTRUCTURING_DECLARATION_ENTRY);
    });
}
