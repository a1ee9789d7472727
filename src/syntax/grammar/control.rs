//! `if`, `when`, `try` and loops.

use super::declarations::Scope;
use super::expressions::expression;
use super::modifiers::{self, Site};
use super::statements::{block, control_body};
use super::{braced, functions, parenthesized, properties, types};
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::parser::Parser;
use crate::syntax::trivia::Binding;

/// `if (a) b; else c`
pub(super) fn if_expression(p: &mut Parser) {
    let start = p.mark();
    p.bump();
    condition(p);
    p.node(THEN, |p| {
        if !matches!(p.current(), ELSE_KEYWORD | SEMICOLON) {
            control_body(p);
        }
        if p.nth(1) == ELSE_KEYWORD {
            p.eat(SEMICOLON);
        }
    });
    // `else ->` is the next entry of an enclosing `when`.
    if p.at(ELSE_KEYWORD) && p.nth(1) != ARROW {
        p.bump();
        optional_body(p, ELSE);
    }
    p.close(start, IF);
}

fn condition(p: &mut Parser) {
    parenthesized(p, |p| p.node(CONDITION, expression));
}

/// A body that is empty before a `;`.
fn optional_body(p: &mut Parser, kind: SyntaxKind) {
    p.node(kind, |p| {
        if !p.at(SEMICOLON) {
            control_body(p);
        }
    });
}

/// `while (a) b`
pub(super) fn while_loop(p: &mut Parser) {
    p.node(WHILE, |p| {
        p.bump();
        condition(p);
        optional_body(p, BODY);
    });
}

/// `do a while (b)`
pub(super) fn do_while_loop(p: &mut Parser) {
    p.node(DO_WHILE, |p| {
        p.bump();
        if !p.at(WHILE_KEYWORD) {
            optional_body(p, BODY);
        }
        if p.expect(WHILE_KEYWORD) {
            condition(p);
        }
    });
}

/// `for (a: A in b) c`
pub(super) fn for_loop(p: &mut Parser) {
    let start = p.mark();
    p.bump();
    parenthesized(p, |p| {
        p.node(VALUE_PARAMETER, loop_variable);
        if p.expect(IN_KEYWORD) {
            p.node(LOOP_RANGE, expression);
        }
    });
    optional_body(p, BODY);
    p.close(start, FOR);
}

fn loop_variable(p: &mut Parser) {
    if !p.at(IN_KEYWORD) {
        modifiers::list(p, Site::LoopVariable);
    }
    if matches!(p.current(), VAL_KEYWORD | VAR_KEYWORD) {
        p.bump();
    }
    if matches!(p.current(), LPAR | LBRACKET) {
        properties::destructured_parameter(p);
    } else {
        p.expect(IDENTIFIER);
        types::type_annotation(p);
    }
}

/// `try { } catch (e: E) { } finally { }`
pub(super) fn try_expression(p: &mut Parser) {
    let start = p.mark();
    p.bump();
    block(p);
    if !p.at(CATCH_KEYWORD) && !p.at(FINALLY_KEYWORD) {
        p.expected("`catch` or `finally`");
    }
    while p.at(CATCH_KEYWORD) {
        p.node(CATCH, catch_clause);
    }
    let clause = p.mark();
    if p.eat(FINALLY_KEYWORD) {
        block(p);
        p.close(clause, FINALLY);
    }
    p.close(start, TRY);
}

fn catch_clause(p: &mut Parser) {
    p.eat(CATCH_KEYWORD);
    p.node(VALUE_PARAMETER_LIST, |p| {
        parenthesized(p, |p| {
            functions::parameter(p, true);
            p.eat(COMMA);
        });
    });
    block(p);
}

/// `when (val a = b) { c -> d }`
pub(super) fn when_expression(p: &mut Parser) {
    let start = p.mark();
    p.bump();
    if p.at(LPAR) {
        parenthesized(p, when_subject);
    }
    braced(p, |p| {
        while !matches!(p.current(), RBRACE | EOF) {
            let first = p.position();
            p.node(WHEN_ENTRY, when_entry);
            if p.position() == first {
                p.skip_statement("a condition");
            }
            p.eat(SEMICOLON);
        }
    });
    p.close(start, WHEN);
}

fn when_subject(p: &mut Parser) {
    let start = p.mark();
    modifiers::list(p, Site::WhenSubject);
    if matches!(p.current(), VAL_KEYWORD | VAR_KEYWORD) {
        let kind = properties::property(p, Scope::Local);
        p.close_binding(start, kind, Binding::Variable);
    } else {
        expression(p);
    }
}

/// `a, is B if c -> d`
fn when_entry(p: &mut Parser) {
    if !p.eat(ELSE_KEYWORD) {
        p.ignoring_newlines(|p| {
            when_condition(p);
            while p.eat(COMMA) && !p.at(ARROW) {
                when_condition(p);
            }
        });
    }
    let guard = p.mark();
    if p.at(ANDAND) {
        p.error("a guard starts with `if`, not `&&`");
    }
    if p.eat(IF_KEYWORD) || p.eat(ANDAND) {
        expression(p);
        p.close(guard, WHEN_ENTRY_GUARD);
    }
    if p.expect(ARROW) || !p.at_statement_end() {
        control_body(p);
    }
}

fn when_condition(p: &mut Parser) {
    match p.current() {
        IN_KEYWORD | NOT_IN => p.node(WHEN_CONDITION_IN_RANGE, |p| {
            p.leaf(OPERATION_REFERENCE);
            expression(p);
        }),
        IS_KEYWORD | NOT_IS => p.node(WHEN_CONDITION_IS_PATTERN, |p| {
            p.bump();
            types::type_reference(p);
        }),
        _ => p.node(WHEN_CONDITION_WITH_EXPRESSION, expression),
    }
}
