//! Binary, prefix and postfix operators, and calls.

use super::declarations::{self, Scope};
use super::{Items, annotations, atoms, list, reference, statements, types};
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::parser::{Mark, Parser};
use crate::syntax::{PREFIX_OPERATORS, Precedence, continues_after_line_end};

pub(super) fn at_expression(p: &Parser) -> bool {
    is_prefix_operator(p.current()) || matches!(p.current(), AT | COLONCOLON) || atoms::starts_atom(p.current())
}

pub(super) fn expression(p: &mut Parser) {
    if at_expression(p) {
        binary(p, None);
    } else {
        p.expected("an expression");
    }
}

/// Reads operators that bind tighter than `outer`. Gives the tightest level that may follow the result: the right
/// side of `is` is a type, so no tighter operator can attach to it.
fn binary(p: &mut Parser, outer: Option<Precedence>) -> Precedence {
    let start = p.mark();
    let (mut tightest, mut links) = (Precedence::Cast, 0);
    prefix(p);
    while let Some(operator) = continuing_operator(p)
        && let Some(level) = Precedence::of(operator).filter(|&level| Some(level) > outer && level <= tightest)
    {
        operation(p, operator);
        let kind = match operator {
            AS_KEYWORD | AS_SAFE => BINARY_WITH_TYPE,
            IS_KEYWORD | NOT_IS => IS_EXPRESSION,
            _ => BINARY_EXPRESSION,
        };
        if kind == BINARY_EXPRESSION {
            tightest = binary(p, Some(level));
        } else {
            types::operand_type(p);
            tightest = level;
        }
        p.close(start, kind);
        p.count_link(&mut links);
    }
    tightest
}

/// The next token, unless a line end before it finishes the expression.
fn continuing_operator(p: &Parser) -> Option<SyntaxKind> {
    let operator = p.operator();
    (continues_after_line_end(operator) || !p.on_new_line()).then_some(operator)
}

fn operation(p: &mut Parser, operator: SyntaxKind) {
    p.node(OPERATION_REFERENCE, |p| p.bump_as(operator));
}

fn is_prefix_operator(kind: SyntaxKind) -> bool {
    PREFIX_OPERATORS.iter().any(|&(operator, _)| operator == kind)
}

/// `-a`, `@A a`, `label@ a`
fn prefix(p: &mut Parser) {
    p.nested(|p| {
        let start = p.mark();
        let kind = if is_prefix_operator(p.current()) {
            p.leaf(OPERATION_REFERENCE);
            PREFIX_EXPRESSION
        } else if is_label(p, p.position()) {
            label(p);
            LABELED_EXPRESSION
        } else if !p.at(AT) {
            return postfix(p);
        } else if declarations::try_local(p, Scope::Local) {
            return;
        } else {
            annotations::annotations(p);
            ANNOTATED_EXPRESSION
        };
        prefix(p);
        p.close(start, kind);
    });
}

/// Whether `name@` starts at `at`.
pub(super) fn is_label(p: &Parser, at: usize) -> bool {
    p.kind_at(at) == IDENTIFIER && p.kind_at(at + 1) == AT && p.token(at + 1).is_glued
}

/// `name@` or `@name`
pub(super) fn label(p: &mut Parser) {
    let start = p.mark();
    p.bump();
    p.bump();
    p.close(start, LABEL);
    p.close(start, LABEL_QUALIFIER);
}

/// `a.b(c)[d]!!::e`
fn postfix(p: &mut Parser) {
    let (start, mut links) = (p.mark(), 0);
    if p.at(COLONCOLON) {
        callable_reference(p, start)
    } else {
        atoms::atom(p)
    }
    while let Some(operator) = continuing_operator(p) {
        match operator {
            DOT | SAFE_ACCESS => {
                p.bump_as(operator);
                selector(p);
                p.close(start, if operator == DOT { DOT_QUALIFIED_EXPRESSION } else { SAFE_ACCESS_EXPRESSION });
            }
            LBRACKET => {
                p.node(INDICES, |p| list(p, RBRACKET, Items::AtLeastOne, expression));
                p.close(start, ARRAY_ACCESS_EXPRESSION);
            }
            PLUSPLUS | MINUSMINUS | EXCLEXCL => {
                operation(p, operator);
                p.close(start, POSTFIX_EXPRESSION);
            }
            COLONCOLON | QUEST if at_callable_reference(p) => callable_reference(p, start),
            _ if call_suffix(p) => p.close(start, CALL_EXPRESSION),
            _ => break,
        }
        p.count_link(&mut links);
    }
}

/// What follows a dot: an atom with at most one call.
fn selector(p: &mut Parser) {
    let start = p.mark();
    atoms::atom(p);
    if !p.on_new_line() && call_suffix(p) {
        p.close(start, CALL_EXPRESSION);
    }
}

/// `<T>(a) { }`, of which any one part is enough. Says whether there was one.
fn call_suffix(p: &mut Parser) -> bool {
    let first = p.position();
    types::try_type_arguments(p);
    if p.at(LPAR) && !p.on_new_line() {
        value_arguments(p);
    }
    // After arguments, even a lambda on a later line belongs to the call.
    while p.allows_trailing_lambda() && statements::at_lambda(p) {
        p.node(LAMBDA_ARGUMENT, |p| statements::annotated(p, statements::lambda));
    }
    p.position() > first
}

/// `(a, name = *b)`
pub(super) fn value_arguments(p: &mut Parser) {
    if p.at(LPAR) {
        p.node(VALUE_ARGUMENT_LIST, |p| list(p, RPAR, Items::Any, value_argument));
    } else {
        p.expect(LPAR);
    }
}

fn value_argument(p: &mut Parser) {
    let start = p.mark();
    if p.at(IDENTIFIER) && p.nth(1) == EQ {
        p.node(VALUE_ARGUMENT_NAME, reference);
        p.bump();
    }
    p.eat(MUL);
    expression(p);
    p.close(start, VALUE_ARGUMENT);
}

/// The receiver of `::` may be a nullable type.
fn at_callable_reference(p: &mut Parser) -> bool {
    let question_marks = (0..).take_while(|&ahead| p.nth(ahead) == QUEST).count();
    p.spend(question_marks);
    p.nth(question_marks) == COLONCOLON
}

/// `?::name`, `::class`
fn callable_reference(p: &mut Parser, start: Mark) {
    while p.eat(QUEST) {}
    p.bump();
    if p.eat(CLASS_KEYWORD) {
        return p.close(start, CLASS_LITERAL_EXPRESSION);
    }
    reference(p);
    let suffix = p.mark();
    if types::try_type_arguments(p) {
        p.error_since(suffix, "a callable reference cannot have type arguments");
        p.close(suffix, ERROR);
    }
    if p.at(LPAR) && !p.on_new_line() {
        p.error("to call a reference, put it in parentheses: `(a::b)(c)`");
        p.node(ERROR, value_arguments);
    }
    p.close(start, CALLABLE_REFERENCE_EXPRESSION);
}
