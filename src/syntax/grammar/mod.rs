//! Kotlin's grammar, one function for each production.
//!
//! Where kotlinc departs from the language specification, this follows kotlinc. Choices are made by looking ahead
//! over paired brackets; only type arguments and annotated function types are tried and taken back.

mod annotations;
mod atoms;
mod classes;
mod control;
mod declarations;
mod expressions;
mod functions;
mod modifiers;
mod properties;
mod statements;
mod types;

use super::SyntaxKind::{self, *};
use super::parser::Parser;
use super::trivia::Binding;
use declarations::Scope;
use modifiers::Site;

pub(super) fn file(p: &mut Parser) {
    header(p);
    while !p.at(EOF) {
        if p.at(IMPORT_KEYWORD) {
            p.error("imports must come before all declarations");
            imports(p);
        } else if !p.eat(SEMICOLON) {
            declarations::member(p, Scope::File);
        }
    }
}

pub(super) fn script(p: &mut Parser) {
    header(p);
    let start = p.mark();
    statements::statements(p, Scope::Script);
    while !p.at(EOF) {
        p.skip_unexpected("a statement");
        statements::statements(p, Scope::Script);
    }
    p.close_binding(start, BLOCK, Binding::Script);
    p.close_binding(start, SCRIPT, Binding::Script);
}

/// `@file:A package a.b import c.d`
fn header(p: &mut Parser) {
    let after_modifiers = modifiers::skip(p, Site::Declaration);
    let has_package = p.kind_at(after_modifiers) == PACKAGE_KEYWORD;
    annotations::file_annotations(p, has_package);
    let start = p.mark();
    if has_package {
        modifiers::list(p, Site::Declaration);
        p.eat(PACKAGE_KEYWORD);
        dotted_name(p, false);
        p.eat(SEMICOLON);
        p.close(start, PACKAGE_DIRECTIVE);
    } else {
        p.close_binding(start, PACKAGE_DIRECTIVE, Binding::Placeholder);
    }
    imports(p);
}

fn imports(p: &mut Parser) {
    let start = p.mark();
    let binding = if p.at(IMPORT_KEYWORD) { Binding::Nothing } else { Binding::Placeholder };
    while p.at(IMPORT_KEYWORD) {
        import(p);
    }
    p.close_binding(start, IMPORT_LIST, binding);
}

/// `import a.b as c`, `import a.*`
fn import(p: &mut Parser) {
    let start = p.mark();
    p.eat(IMPORT_KEYWORD);
    dotted_name(p, true);
    let imports_all = p.eat(DOT) && p.eat(MUL);
    if p.at(AS_KEYWORD) {
        if imports_all {
            p.error("an import with `*` cannot be renamed");
        }
        p.node(IMPORT_ALIAS, |p| {
            p.bump();
            if at_name_on_this_line(p) {
                p.bump();
            }
        });
    }
    p.eat(SEMICOLON);
    p.close_binding(start, IMPORT_DIRECTIVE, Binding::Import);
}

/// `a.b.c`
fn dotted_name(p: &mut Parser, may_end_in_star: bool) {
    let start = p.mark();
    if at_name_on_this_line(p) {
        p.leaf(REFERENCE_EXPRESSION);
    }
    while p.at(DOT) && !(may_end_in_star && p.nth(1) == MUL) {
        p.bump();
        if at_name_on_this_line(p) {
            p.leaf(REFERENCE_EXPRESSION);
        }
        p.close(start, DOT_QUALIFIED_EXPRESSION);
    }
}

/// Reports an error if not.
fn at_name_on_this_line(p: &mut Parser) -> bool {
    let found = p.at(IDENTIFIER) && !p.on_new_line();
    if !found {
        p.expected("a name on this line");
    }
    found
}

/// A name that refers to something.
fn reference(p: &mut Parser) {
    if p.at(IDENTIFIER) { p.leaf(REFERENCE_EXPRESSION) } else { p.expected("a name") }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Items {
    Any,
    AtLeastOne,
}

/// From the opening bracket at the cursor to `closing`: items between commas, with an optional last comma.
fn bracketed(p: &mut Parser, closing: SyntaxKind, items: Items, mut item: impl FnMut(&mut Parser)) {
    let opening = p.position();
    p.bump();
    if items == Items::AtLeastOne || !p.at(closing) {
        item(p);
        while p.eat(COMMA) && !p.at(closing) {
            item(p);
        }
    }
    p.expect_closing(closing, opening);
}

/// The same, for brackets inside which line ends mean nothing.
fn list(p: &mut Parser, closing: SyntaxKind, items: Items, item: impl FnMut(&mut Parser)) {
    p.ignoring_newlines(|p| bracketed(p, closing, items, item));
}

/// `( contents )`, where line ends mean nothing.
fn parenthesized(p: &mut Parser, contents: impl FnOnce(&mut Parser)) {
    let opening = p.position();
    if p.expect(LPAR) {
        p.ignoring_newlines(contents);
        p.expect_closing(RPAR, opening);
    } else if !p.at(LBRACE) && !p.at_statement_end() {
        // Other languages write `if a { }`, and one error says enough about that.
        p.without_trailing_lambdas(contents);
        p.eat(RPAR);
    }
}

/// `{ contents }`, where line ends matter again.
fn braced(p: &mut Parser, contents: impl FnOnce(&mut Parser)) {
    let opening = p.position();
    if p.expect(LBRACE) {
        p.nested(|p| p.with_newlines(contents));
        p.expect_closing(RBRACE, opening);
    }
}
