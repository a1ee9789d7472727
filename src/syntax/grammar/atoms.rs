//! Expressions that no operator splits: names, literals, strings and jumps.

use super::declarations::{self, Scope};
use super::expressions::{self, expression};
use super::{Items, classes, control, list, parenthesized, statements, types};
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::parser::Parser;

/// The rule that reads an atom which starts with `first`.
fn rule(first: SyntaxKind) -> Option<fn(&mut Parser)> {
    Some(match first {
        IDENTIFIER => name,
        INTEGER_LITERAL => |p| p.leaf(INTEGER_CONSTANT),
        FLOAT_LITERAL => |p| p.leaf(FLOAT_CONSTANT),
        CHARACTER_LITERAL => |p| p.leaf(CHARACTER_CONSTANT),
        TRUE_KEYWORD | FALSE_KEYWORD => |p| p.leaf(BOOLEAN_CONSTANT),
        NULL_KEYWORD => |p| p.leaf(NULL),
        OPEN_QUOTE | INTERPOLATION_PREFIX => string,
        LPAR => |p| p.node(PARENTHESIZED, |p| parenthesized(p, expression)),
        LBRACKET => |p| p.node(COLLECTION_LITERAL_EXPRESSION, |p| list(p, RBRACKET, Items::Any, expression)),
        LBRACE => statements::lambda,
        FUN_KEYWORD => declaration,
        OBJECT_KEYWORD => classes::object_literal,
        THIS_KEYWORD => this_expression,
        SUPER_KEYWORD => super_expression,
        IF_KEYWORD => control::if_expression,
        WHEN_KEYWORD => control::when_expression,
        TRY_KEYWORD => control::try_expression,
        FOR_KEYWORD => control::for_loop,
        WHILE_KEYWORD => control::while_loop,
        DO_KEYWORD => control::do_while_loop,
        THROW_KEYWORD => throw_expression,
        RETURN_KEYWORD => return_expression,
        BREAK_KEYWORD => |p| p.node(BREAK, keyword_and_label),
        CONTINUE_KEYWORD => |p| p.node(CONTINUE, keyword_and_label),
        _ => return None,
    })
}

pub(super) fn starts_atom(first: SyntaxKind) -> bool {
    rule(first).is_some()
}

pub(super) fn atom(p: &mut Parser) {
    match p.current() {
        CLASS_KEYWORD | INTERFACE_KEYWORD | TYPEALIAS_KEYWORD | VAL_KEYWORD | VAR_KEYWORD => declaration(p),
        first => match rule(first) {
            Some(rule) => rule(p),
            None => p.expected("an expression"),
        },
    }
}

/// A name, or the start of `context(a: A) fun() { }`.
fn name(p: &mut Parser) {
    if p.at(CONTEXT_KEYWORD) && declarations::at_anonymous_function(p) {
        declarations::try_local(p, Scope::Local);
    } else {
        p.leaf(REFERENCE_EXPRESSION);
    }
}

/// Any declaration parses as an operand. But a named one on a new line more likely follows an unfinished expression.
fn declaration(p: &mut Parser) {
    if p.on_new_line() && !declarations::at_anonymous_function(p) || !declarations::try_local(p, Scope::Local) {
        p.expected("an expression");
    }
}

/// `this@label`
fn this_expression(p: &mut Parser) {
    p.node(THIS_EXPRESSION, |p| {
        p.leaf(REFERENCE_EXPRESSION);
        label_reference(p);
    });
}

/// `super<A>@label`
fn super_expression(p: &mut Parser) {
    let start = p.mark();
    p.leaf(REFERENCE_EXPRESSION);
    if p.at(LT) {
        p.attempt(|p| {
            p.bump();
            p.ignoring_newlines(types::type_reference);
            p.expect(GT);
        });
    }
    label_reference(p);
    p.close(start, SUPER_EXPRESSION);
}

/// `throw a`
fn throw_expression(p: &mut Parser) {
    p.node(THROW, |p| {
        p.bump();
        expression(p);
    });
}

/// `return@label a`
fn return_expression(p: &mut Parser) {
    p.node(RETURN, |p| {
        keyword_and_label(p);
        if expressions::at_expression(p) && !p.on_new_line() {
            expression(p);
        }
    });
}

fn keyword_and_label(p: &mut Parser) {
    p.bump();
    label_reference(p);
}

/// `@label`, if it is there.
fn label_reference(p: &mut Parser) {
    if !p.at(AT) || p.on_new_line() {
        return;
    }
    if !p.is_glued(0) {
        p.error("there must be no space before the `@` of a label");
    }
    if p.nth(1) == IDENTIFIER && p.is_glued(1) {
        expressions::label(p);
    } else {
        p.error("expected the name of a label directly after `@`");
        p.leaf(ERROR);
    }
}

/// `$$"text \n $$name $${a + b}"`
fn string(p: &mut Parser) {
    let start = p.mark();
    if p.at(INTERPOLATION_PREFIX) {
        p.leaf(STRING_INTERPOLATION_PREFIX);
    }
    let opening = p.position();
    p.bump();
    loop {
        match p.current() {
            REGULAR_STRING_PART => p.leaf(LITERAL_STRING_TEMPLATE_ENTRY),
            ESCAPE_SEQUENCE => p.leaf(ESCAPE_STRING_TEMPLATE_ENTRY),
            SHORT_TEMPLATE_ENTRY_START => p.node(SHORT_STRING_TEMPLATE_ENTRY, short_entry),
            LONG_TEMPLATE_ENTRY_START => p.node(LONG_STRING_TEMPLATE_ENTRY, long_entry),
            BAD_CHARACTER => p.skip_unexpected("an escape sequence"),
            _ => break,
        }
    }
    let is_closed = p.at(CLOSING_QUOTE);
    p.expect_closing(CLOSING_QUOTE, opening);
    if !is_closed && p.at(DANGLING_NEWLINE) {
        p.leaf(ERROR);
    }
    p.close(start, STRING_TEMPLATE);
}

/// `$name`, `$this`
fn short_entry(p: &mut Parser) {
    p.bump();
    match p.current() {
        IDENTIFIER => p.leaf(REFERENCE_EXPRESSION),
        THIS_KEYWORD => this_expression(p),
        _ => p.skip_unexpected("a name that is not a keyword"),
    }
}

/// `${a}`
fn long_entry(p: &mut Parser) {
    let opening = p.position();
    p.bump();
    expression(p);
    p.expect_closing(LONG_TEMPLATE_ENTRY_END, opening);
}
