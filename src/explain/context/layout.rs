//! The text around nodes: gaps, lines and indentation, and code quoted in messages.

use smallvec::SmallVec;

use super::{Context, Node};
use crate::explain::fix::{Edit, edited};
use crate::fir::*;
use crate::source::Span;

/// The most characters of code that a message quotes.
const QUOTE_WIDTH: usize = 40;
/// The same for a line that holds nothing else.
const SKETCH_WIDTH: usize = 84;

/// A statement of a block or of a script.
#[derive(Clone, Copy)]
pub(in crate::explain) struct Statement {
    pub node: Node,
    pub start: u32,
    /// The expression that it ends with: itself, or the value that it declares.
    pub last: Option<ExprId>,
}

impl<'a> Context<'a> {
    pub fn text(&self, expr: ExprId) -> &'a str {
        self.source.slice(self.span(expr))
    }

    pub fn text_from(&self, offset: u32) -> &'a str {
        &self.source.text()[offset as usize..]
    }

    pub fn text_before(&self, offset: u32) -> &'a str {
        &self.source.text()[..offset as usize]
    }

    /// The start of the first token at or after `offset`.
    pub fn next_token(&self, offset: u32) -> u32 {
        let mut rest = self.text_from(offset).trim_start();
        while let Some(after) = after_comment(rest) {
            rest = after.trim_start();
        }
        (self.source.text().len() - rest.len()) as u32
    }

    /// The end of the last token between two offsets, where no string literal stands.
    pub fn last_token_end(&self, mut from: u32, to: u32) -> u32 {
        loop {
            let next = self.next_token(from);
            match self.text_from(next).chars().next() {
                Some(c) if next < to => from = next + c.len_utf8() as u32,
                _ => return from,
            }
        }
    }

    /// The end of any closing parentheses that follow `offset`.
    pub fn after_parentheses(&self, mut offset: u32) -> u32 {
        while self.text_from(self.next_token(offset)).starts_with(')') {
            offset = self.next_token(offset) + 1;
        }
        offset
    }

    /// The indentation before `offset`, if nothing else stands before it on its line.
    pub fn own_indent(&self, offset: u32) -> Option<&'a str> {
        let before = self.text_before(offset);
        let code = before.trim_end_matches([' ', '\t']);
        (code.is_empty() || code.ends_with(['\n', '\r'])).then(|| &before[code.len()..])
    }

    pub fn line_at(&self, offset: u32) -> Span {
        self.source.line_span(self.source.line_of(offset)).unwrap_or_default()
    }

    /// The indentation of the line that holds `offset`.
    pub fn line_indent(&self, offset: u32) -> &'a str {
        let line = self.source.slice(self.line_at(offset));
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// Whether `offset` starts a line that is indented further than the line of `other`.
    pub fn is_indented_under(&self, offset: u32, other: u32) -> bool {
        self.own_indent(offset)
            .is_some_and(|indent| indent.strip_prefix(self.line_indent(other)).is_some_and(|deeper| !deeper.is_empty()))
    }

    /// The line end that the file uses.
    pub fn newline(&self) -> &'a str {
        let first = self.line_at(0).end;
        self.source.line_span(2).map_or("\n", |second| self.source.slice(Span::new(first, second.start)))
    }

    pub fn statements(&self, holder: Node) -> SmallVec<[Statement; 8]> {
        let of_declaration = |declaration| {
            let last = if let Declaration::Variable(it) = declaration { self[it].initializer } else { None };
            let start = self.tree.header(declaration).map_or(0, |header| header.origin.span.start);
            Statement { node: Node::Declaration(declaration), start, last }
        };
        let of_expr = |&expr: &ExprId| match self[expr].kind {
            ExprKind::Declaration(declaration) => of_declaration(declaration),
            ExprKind::Return { value, .. } if self.sugar(expr) == Sugar::ImplicitReturn => {
                Statement { node: expr.into(), start: self.span(expr).start, last: Some(value) }
            }
            _ => Statement { node: expr.into(), start: self.span(expr).start, last: Some(expr) },
        };
        let in_block = |block: ExprId| if let ExprKind::Block(list) = self[block].kind { &self[list] } else { &[][..] };
        match holder {
            Node::Expr(block) => in_block(block).iter().map(of_expr).collect(),
            Node::Declaration(_) => (self[self.tree.top_level()].iter())
                .filter_map(|&declaration| match declaration {
                    Declaration::Initializer(block) => in_block(block).first().map(of_expr),
                    _ => Some(of_declaration(declaration)),
                })
                .collect(),
        }
    }

    /// Code for a message: on one line, and cut short if it is long.
    pub fn quote(&self, span: Span) -> String {
        shortened(&one_line(self.source.slice(span)), QUOTE_WIDTH)
    }

    pub fn quoted(&self, expr: ExprId) -> String {
        self.quote(self.span(expr))
    }

    /// An expression after some edits, on one line and in backticks. A long one loses the insides of its braces.
    pub fn sketch(&self, expr: ExprId, edits: &[Edit]) -> String {
        let mut text = one_line(&edited(self.source, self.span(expr), edits));
        if text.chars().count() > SKETCH_WIDTH {
            let mut folds = Vec::new();
            self.fold_braces(expr, edits, &mut folds);
            text = one_line(&edited(self.source, self.span(expr), edits.iter().chain(&folds)));
        }
        format!("`{}`", shortened(&text, SKETCH_WIDTH * 2))
    }

    fn fold_braces(&self, expr: ExprId, edits: &[Edit], folds: &mut Vec<Edit>) {
        let span = self.span(expr);
        let is_braced = matches!(self[expr].kind, ExprKind::Block(_) | ExprKind::Function { .. })
            && self.text(expr).starts_with('{');
        if is_braced && !edits.iter().any(|edit| span.start < edit.span.start && edit.span.start < span.end) {
            folds.push(Edit::replace(span, "{…}"));
        } else {
            self.tree.for_each_child(expr, |child| self.fold_braces(child, edits, folds));
        }
    }
}

/// What follows the comment that `text` starts with. Block comments nest.
fn after_comment(text: &str) -> Option<&str> {
    if text.starts_with("//") {
        return Some(text.trim_start_matches(|c| c != '\n' && c != '\r'));
    }
    let (mut rest, mut depth) = (text.strip_prefix("/*")?, 1);
    while depth > 0 && !rest.is_empty() {
        let change = i32::from(rest.starts_with("/*")) - i32::from(rest.starts_with("*/"));
        depth += change;
        rest = &rest[if change == 0 { rest.ceil_char_boundary(1) } else { 2 }..];
    }
    Some(rest)
}

pub(in crate::explain) fn one_line(code: &str) -> String {
    let mut joined = String::new();
    for line in code.split(['\n', '\r']) {
        let uncommented = line.split_once("//").map(|(code, _)| code).filter(|code| !code.contains('"'));
        let line = uncommented.unwrap_or(line).trim();
        if !joined.is_empty() && !line.is_empty() && !line.starts_with(['.', ')']) && !joined.ends_with('(') {
            joined.push(' ');
        }
        joined.push_str(line);
    }
    joined
}

/// Leaves out the middle of a long text.
pub(in crate::explain) fn shortened(text: &str, width: usize) -> String {
    let length = text.chars().count();
    if length <= width {
        return text.into();
    }
    let (head, tail) = (width * 2 / 3, width / 3 - 1);
    text.chars().take(head).chain(['…']).chain(text.chars().skip(length - tail)).collect()
}
