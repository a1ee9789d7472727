//! Statements, blocks and lambdas.

use super::declarations::{self, Scope};
use super::expressions::{self, expression};
use super::{annotations, braced, properties, types};
use crate::syntax::SyntaxKind::*;
use crate::syntax::parser::Parser;
use crate::syntax::trivia::Binding;

/// `{ a; b }`
pub(super) fn block(p: &mut Parser) {
    p.node(BLOCK, |p| braced(p, |p| statements(p, Scope::Local)));
}

/// Up to a `}` or the end of the file.
pub(super) fn statements(p: &mut Parser, scope: Scope) {
    while !matches!(p.current(), RBRACE | EOF) {
        if p.eat(SEMICOLON) {
            continue;
        }
        let first = p.position();
        statement(p, scope);
        if p.position() == first {
            p.skip_statement("a statement");
        } else if scope != Scope::Script && !p.at_statement_end() {
            p.skip_statement("`;` or a new line");
        }
    }
}

/// Takes nothing if no statement starts here.
fn statement(p: &mut Parser, scope: Scope) {
    if declarations::try_local(p, scope) || !expressions::at_expression(p) {
        return;
    }
    let start = p.mark();
    expression_statement(p);
    if scope == Scope::Script {
        p.close_binding(start, SCRIPT_INITIALIZER, Binding::Nothing);
    }
}

/// Annotations on a line of their own cover the whole expression below, and otherwise only its first operand.
fn expression_statement(p: &mut Parser) {
    let after_annotations = annotations::skip_all(p);
    if p.at(AT) && p.is_on_new_line(after_annotations) {
        p.node(ANNOTATED_EXPRESSION, |p| {
            annotations::annotations(p);
            expression(p);
        });
    } else {
        expression(p);
    }
}

/// The body of a branch or a loop. Braces are a block there, unless they declare parameters.
pub(super) fn control_body(p: &mut Parser) {
    if at_lambda(p) {
        annotated(p, |p| if has_parameters(p, p.position() + 1) { lambda(p) } else { block(p) });
    } else {
        expression_statement(p);
    }
}

/// Whether a `{` follows, perhaps after annotations and a label.
pub(super) fn at_lambda(p: &mut Parser) -> bool {
    match p.current() {
        LBRACE => true,
        AT | IDENTIFIER => {
            let at = annotations::skip_all(p);
            p.kind_at(if expressions::is_label(p, at) { at + 2 } else { at }) == LBRACE
        }
        _ => false,
    }
}

/// `@A label@ braces`
pub(super) fn annotated(p: &mut Parser, braces: impl FnOnce(&mut Parser)) {
    let start = p.mark();
    let is_annotated = annotations::annotations(p);
    if expressions::is_label(p, p.position()) {
        p.node(LABELED_EXPRESSION, |p| {
            expressions::label(p);
            braces(p);
        });
    } else {
        braces(p);
    }
    if is_annotated {
        p.close(start, ANNOTATED_EXPRESSION);
    }
}

/// `{ a, (b, c): B -> a }`
pub(super) fn lambda(p: &mut Parser) {
    let start = p.mark();
    braced(p, |p| {
        if has_parameters(p, p.position()) {
            p.node(VALUE_PARAMETER_LIST, lambda_parameters);
            p.expect(ARROW);
        }
        let body = p.mark();
        statements(p, Scope::Local);
        p.close_binding(body, BLOCK, Binding::LambdaBody);
    });
    p.close(start, FUNCTION_LITERAL);
    p.close(start, LAMBDA_EXPRESSION);
}

/// No statement goes on with `,`, `:` or `->`, so the token after the first item decides.
fn has_parameters(p: &Parser, first: usize) -> bool {
    match p.kind_at(first) {
        ARROW => true,
        IDENTIFIER | LPAR | LBRACKET => matches!(p.kind_at(p.after_brackets(first)), COMMA | COLON | ARROW),
        _ => false,
    }
}

fn lambda_parameters(p: &mut Parser) {
    while !p.at(ARROW) {
        p.node(VALUE_PARAMETER, |p| {
            if matches!(p.current(), LPAR | LBRACKET) {
                properties::destructured_parameter(p);
            } else {
                p.expect(IDENTIFIER);
            }
            types::type_annotation(p);
        });
        if !p.eat(COMMA) {
            break;
        }
    }
}
