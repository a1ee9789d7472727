//! Types, type arguments, type parameters and receivers.

use super::modifiers::{self, Site};
use super::{Items, annotations, functions, list, reference};
use crate::syntax::SyntaxKind::*;
use crate::syntax::parser::Parser;
use crate::syntax::trivia::Binding;

pub(super) fn type_reference(p: &mut Parser) {
    p.node(TYPE_REFERENCE, |p| type_contents(p, true));
}

/// A type after `is` or `as`, or a receiver, which can be `A & B` only inside parentheses.
pub(super) fn operand_type(p: &mut Parser) {
    p.node(TYPE_REFERENCE, |p| type_contents(p, false));
}

/// `: T`, if it is there.
pub(super) fn type_annotation(p: &mut Parser) -> bool {
    let found = p.eat(COLON);
    if found {
        type_reference(p);
    }
    found
}

/// `suspend context(A) B?.(C) -> D`
fn type_contents(p: &mut Parser, allows_intersection: bool) {
    p.nested(|p| {
        modifiers::list(p, Site::Type);
        let start = p.mark();
        let has_context = p.at(CONTEXT_KEYWORD) && p.nth(1) == LPAR;
        if has_context {
            modifiers::context_parameters(p, Site::Type);
        }
        let element = p.mark();
        match p.current() {
            LPAR if p.kind_at(p.after_brackets(p.position())) == ARROW => {
                function_signature(p);
                return p.close(start, FUNCTION_TYPE);
            }
            LPAR => {
                let opening = p.position();
                p.bump();
                type_contents(p, true);
                p.expect_closing(RPAR, opening);
            }
            IDENTIFIER if at_dynamic(p) => p.node(DYNAMIC_TYPE, |p| p.bump_as(DYNAMIC_KEYWORD)),
            IDENTIFIER => user_type(p),
            _ => return p.expected("a type"),
        }
        while p.at(QUEST) && p.operator() != ELVIS {
            p.bump();
            p.close(element, NULLABLE_TYPE);
        }
        if at_dot_in_type(p, 0) {
            p.close(element, TYPE_REFERENCE);
            p.close(element, FUNCTION_TYPE_RECEIVER);
            p.bump();
            function_signature(p);
            return p.close(start, FUNCTION_TYPE);
        }
        if allows_intersection && p.at(AND) {
            p.close(element, TYPE_REFERENCE);
            p.bump();
            type_reference(p);
            p.close(element, INTERSECTION_TYPE);
        }
        if has_context {
            p.error_since(start, "only a function type can have a context");
        }
    });
}

fn at_dot_in_type(p: &Parser, ahead: usize) -> bool {
    p.nth(ahead) == DOT && p.receiver_dot != Some(p.position() + ahead)
}

fn at_dynamic(p: &Parser) -> bool {
    p.at(DYNAMIC_KEYWORD) && p.nth(1) != LT && !(at_dot_in_type(p, 1) && p.nth(2) == IDENTIFIER)
}

/// `a.B<C>.D`
pub(super) fn user_type(p: &mut Parser) {
    let start = p.mark();
    loop {
        reference(p);
        if p.at(LT) {
            type_arguments(p);
        }
        p.close(start, USER_TYPE);
        if p.operator() == EXCL {
            p.error("a `!` after a type reads as a platform type, which cannot be written");
            p.leaf(ERROR);
        }
        if !at_dot_in_type(p, 0) || p.nth(1) == LPAR {
            break;
        }
        p.bump();
    }
}

/// `(A, name: B) -> C`
fn function_signature(p: &mut Parser) {
    if !p.at(LPAR) {
        return p.expected("the parameters of a function type");
    }
    p.node(VALUE_PARAMETER_LIST, |p| {
        list(p, RPAR, Items::Any, |p| {
            if functions::at_named_parameter(p) {
                return functions::parameter(p, true);
            }
            let start = p.mark();
            modifiers::list(p, Site::UnnamedParameter);
            type_reference(p);
            p.close_binding(start, VALUE_PARAMETER, Binding::Variable);
        });
    });
    if p.expect(ARROW) {
        type_reference(p);
    }
}

/// `<in A, *>`
pub(super) fn type_arguments(p: &mut Parser) {
    let (start, opening, errors) = (p.mark(), p.position(), p.errors.len());
    list(p, GT, Items::AtLeastOne, |p| {
        p.node(TYPE_PROJECTION, |p| {
            modifiers::list(p, Site::TypeArgument);
            if !p.eat(MUL) {
                type_reference(p);
            }
        });
    });
    p.close(start, TYPE_ARGUMENT_LIST);
    p.tokens[opening].is_comparison = p.errors.len() > errors;
}

/// In an expression, a `<` opens type arguments whenever it can.
pub(super) fn try_type_arguments(p: &mut Parser) -> bool {
    p.at(LT) && !p.token(p.position()).is_comparison && p.attempt(type_arguments)
}

/// The index after the `>` that closes the `<` at `opening`, or of the first token that cannot be inside them.
pub(super) fn skip_type_arguments(p: &mut Parser, opening: usize) -> usize {
    let (mut at, mut depth) = (opening + 1, 1);
    while depth > 0 {
        match p.kind_at(at) {
            LT => depth += 1,
            GT => depth -= 1,
            IDENTIFIER | IN_KEYWORD | LPAR | LBRACKET | DOT | COMMA | COLON | QUEST | MUL | AND | AT | ARROW => {}
            _ => break,
        }
        at = p.after_brackets(at);
    }
    p.spend(at - opening);
    at
}

/// `<reified T : A, out U>`, if it is there.
pub(super) fn type_parameters(p: &mut Parser) -> bool {
    let found = p.at(LT);
    if found {
        p.node(TYPE_PARAMETER_LIST, |p| list(p, GT, Items::AtLeastOne, type_parameter));
    }
    found
}

fn type_parameter(p: &mut Parser) {
    if p.at(WHERE_KEYWORD) {
        p.expected("a type parameter");
    }
    p.node(TYPE_PARAMETER, |p| {
        modifiers::list(p, Site::TypeParameter);
        p.expect(IDENTIFIER);
        type_annotation(p);
    });
}

/// `where T : A, T : B`, if it is there.
pub(super) fn type_constraints(p: &mut Parser, is_allowed: bool) {
    if !p.at(WHERE_KEYWORD) {
        return;
    }
    if !is_allowed {
        p.error("`where` needs a class, function or property with type parameters");
    }
    p.eat(WHERE_KEYWORD);
    p.node(TYPE_CONSTRAINT_LIST, |p| {
        type_constraint(p);
        while p.eat(COMMA) {
            type_constraint(p);
        }
    });
}

fn type_constraint(p: &mut Parser) {
    p.node(TYPE_CONSTRAINT, |p| {
        annotations::annotations(p);
        reference(p);
        if p.expect(COLON) {
            type_reference(p);
        }
    });
}

/// The `A.B.` of `fun A.B.name`, if it is there.
pub(super) fn receiver(p: &mut Parser) -> bool {
    let start = annotations::skip_all(p);
    let Some(dot) = receiver_dot(p, start) else { return false };
    let outer = p.receiver_dot.replace(dot);
    operand_type(p);
    p.receiver_dot = outer;
    p.expect(DOT);
    true
}

/// The last dot before the declared name, or before the parameters of an anonymous function.
pub(super) fn receiver_dot(p: &mut Parser, start: usize) -> Option<usize> {
    let (mut at, mut last_dot) = (start, None);
    loop {
        match p.kind_at(at) {
            LPAR if at == start => at = p.after_brackets(at),
            IDENTIFIER if p.token(at).word != BY_KEYWORD => at += 1,
            _ => return last_dot,
        }
        if p.kind_at(at) == LT {
            at = skip_type_arguments(p, at);
        }
        while p.kind_at(at) == QUEST {
            at += 1;
        }
        if p.kind_at(at) != DOT {
            return last_dot;
        }
        last_dot = Some(at);
        at += 1;
    }
}
