//! Functions and their parameters.

use super::expressions::expression;
use super::modifiers::{self, Site};
use super::{Items, bracketed, list, statements, types};
use crate::syntax::SyntaxKind::*;
use crate::syntax::parser::Parser;
use crate::syntax::trivia::Binding;

/// `fun <T> A.name(a: T): B where T : C = a`. The name is optional.
pub(super) fn function(p: &mut Parser) {
    p.bump();
    let mut is_generic = types::type_parameters(p);
    types::receiver(p);
    if !p.eat(IDENTIFIER) && !matches!(p.current(), LPAR | LT) {
        p.expected("the name of a function");
    }
    if is_generic && p.at(LT) {
        p.error("a function has only one list of type parameters");
    }
    is_generic |= types::type_parameters(p);
    parameters(p, false);
    types::type_annotation(p);
    let has_contract = contract(p);
    types::type_constraints(p, is_generic);
    if !has_contract {
        contract(p);
    }
    if !p.eat(SEMICOLON) {
        body(p);
    }
}

/// `{ }` or `= a`, if it is there.
pub(super) fn body(p: &mut Parser) -> bool {
    if p.at(LBRACE) {
        statements::block(p);
        return true;
    }
    let has_value = default_value(p);
    if has_value {
        p.eat(SEMICOLON);
    }
    has_value
}

/// `= a`, if it is there.
pub(super) fn default_value(p: &mut Parser) -> bool {
    let found = p.eat(EQ);
    if found {
        expression(p);
    }
    found
}

/// `contract [returns()]`, if it is there.
pub(super) fn contract(p: &mut Parser) -> bool {
    if !p.eat(CONTRACT_KEYWORD) {
        return false;
    }
    if p.at(LBRACKET) {
        let effects = |p: &mut Parser| bracketed(p, RBRACKET, Items::Any, |p| p.node(CONTRACT_EFFECT, expression));
        p.node(CONTRACT_EFFECT_LIST, |p| p.with_newlines(effects));
    } else {
        p.expect(LBRACKET);
    }
    true
}

/// `(a: A, b: B = c)`
pub(super) fn parameters(p: &mut Parser, need_types: bool) {
    if p.at(LPAR) {
        p.node(VALUE_PARAMETER_LIST, |p| list(p, RPAR, Items::Any, |p| parameter(p, need_types)));
    } else {
        p.expect(LPAR);
    }
}

/// `vararg val a: A = b`
pub(super) fn parameter(p: &mut Parser, needs_type: bool) {
    let start = p.mark();
    modifiers::list(p, Site::Parameter);
    if matches!(p.current(), VAL_KEYWORD | VAR_KEYWORD) {
        p.bump();
    }
    if !p.eat(IDENTIFIER) {
        p.expected("the name of a parameter");
    }
    if !types::type_annotation(p) && needs_type {
        p.expected("`:` and the type of the parameter");
    }
    default_value(p);
    p.close_binding(start, VALUE_PARAMETER, Binding::Variable);
}

/// Tells `name: T` from `T`, where both are allowed.
pub(super) fn at_named_parameter(p: &mut Parser) -> bool {
    let mut name = modifiers::skip(p, Site::Parameter);
    name += usize::from(matches!(p.kind_at(name), VAL_KEYWORD | VAR_KEYWORD));
    p.kind_at(name) == IDENTIFIER && p.kind_at(name + 1) == COLON
}
