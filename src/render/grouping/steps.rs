//! The parser's decisions in the order in which it finishes them, each with its reason.

use std::fmt::Write;

use super::{Grouped, is_binary, is_jump, is_operation, is_suffixed, wrapped_operands};
use crate::source::{Source, Span};
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Operation};
use crate::syntax::{Precedence, continues_after_line_end};

/// How many characters of an operand a step shows at each of its ends.
const OPERAND_EDGE: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    TighterLevel,
    Associativity,
    /// No other operator competes for the operands.
    LastOperator,
    /// A branch or a jump takes all that follows it.
    OpenEnd,
    NearestIf,
    BracesEndIf,
    LineEndFinishes,
    LineEndIgnored,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// What was grouped.
    pub span: Span,
    /// Its text on one line, with brackets around its operands and long ones shortened.
    pub group: String,
    pub reason: Reason,
    pub explanation: String,
}

/// The decisions below `node`.
pub fn steps(source: &Source, node: Node) -> Vec<Step> {
    let mut recorder = Recorder { source, steps: Vec::new() };
    recorder.visit(node, None);
    recorder.steps
}

/// Two lines for each step: its number, place and group, and then its reason.
pub fn write_steps(source: &Source, steps: &[Step]) -> String {
    let mut text = String::new();
    let width = steps.len().to_string().len();
    for (number, Step { span, group, explanation, .. }) in (1..).zip(steps) {
        let line = source.line_of(span.start);
        _ = writeln!(text, "{number:>width$}. line {line}: {group}\n{:width$}  {explanation}", "");
    }
    text
}

struct Recorder<'a> {
    source: &'a Source,
    steps: Vec<Step>,
}

impl Recorder<'_> {
    /// `outer` is the nearest expression around `node`, if `node` is an operand or a branch of it.
    fn visit(&mut self, node: Node, outer: Option<Node>) {
        let inner_outer = match node.kind {
            THEN | ELSE => outer,
            IF | RETURN | THROW | BINARY_EXPRESSION => Some(node),
            _ => (is_operation(node) || is_suffixed(node)).then_some(node),
        };
        let mut previous = None;
        for child in node.children() {
            if let Some(previous) = previous.replace(child).filter(|_| node.kind == BLOCK) {
                self.statement_end(previous, child);
            }
            self.visit(child, inner_outer);
        }
        if is_binary(node) {
            self.continued_line(node);
        }
        if node.is_expression()
            && let Some((reason, explanation)) = self.decision(node, outer)
        {
            self.add(node, reason, explanation);
        }
    }

    fn decision(&self, node: Node, outer: Option<Node>) -> Option<(Reason, String)> {
        let is_wrapped_in = |outer| wrapped_operands(outer).iter().flatten().any(|it| it.span == node.span);
        let Some(outer) = outer.filter(|&outer| is_wrapped_in(outer) || is_jump(outer) && is_binary(node)) else {
            let has_groups = wrapped_operands(node).iter().any(Option::is_some);
            return (has_groups
                && matches!(node.kind, BINARY_EXPRESSION | BINARY_WITH_TYPE | IS_EXPRESSION | PREFIX_EXPRESSION))
            .then(|| (Reason::LastOperator, format!("{} is the last operator left", self.operator(node))));
        };
        Some(match (node.kind, outer.kind) {
            (IF, IF) => (Reason::NearestIf, "an `else` belongs to the nearest `if` before it".to_owned()),
            (IF, _) if node.span.start == outer.span.start => {
                let explanation = "the `}` ends the nearest `if`, so what follows applies to that `if` alone";
                (Reason::BracesEndIf, explanation.to_owned())
            }
            _ if !is_operation(node) => {
                (Reason::OpenEnd, format!("all of this is one operand of {}, however long it is", self.operator(outer)))
            }
            (_, IF | RETURN | THROW) => {
                let keyword = if outer.kind == IF { ELSE_KEYWORD } else { outer.first_kind()? }.name();
                (Reason::OpenEnd, format!("`{keyword}` takes all that follows it, {} included", self.operator(node)))
            }
            _ if level(node) == level(outer) => {
                let side = if node.kind == PREFIX_EXPRESSION { "right" } else { "left" };
                let (inner, outer) = (self.operator(node), self.operator(outer));
                (Reason::Associativity, format!("{inner} and {outer} share a level, which groups to the {side}"))
            }
            _ => (Reason::TighterLevel, format!("{} binds tighter than {}", self.operator(node), self.operator(outer))),
        })
    }

    fn continued_line(&mut self, node: Node) {
        let Operation { left: Some(left), operator, .. } = Operation::of(node) else { return };
        if continues_after_line_end(operator.kind) && self.has_line_end(left, operator) {
            let explanation = format!("a line may start with {}, so the expression goes on", self.operator(node));
            self.add(left, Reason::LineEndIgnored, explanation);
        }
    }

    /// Notes a line end without which `next` would have been a part of `previous`.
    fn statement_end(&mut self, previous: Node, next: Node) {
        let is_statement = |node: Node| node.is_expression() || node.kind == SCRIPT_INITIALIZER;
        if !is_statement(previous) || !is_statement(next) {
            return;
        }
        let last = edge(previous, |node| node.children().filter(|child| !child.span.is_empty()).last());
        let first = edge(next, |node| node.children().next());
        if !self.has_line_end(last, first) {
            return;
        }
        let explanation = match first.kind {
            _ if last.kind == RETURN_KEYWORD => "the line end finishes the `return`, which gets no value".to_owned(),
            PLUS | MINUS | PLUSPLUS | MINUSMINUS | LPAR | LBRACKET | COLONCOLON => {
                format!("the line end finishes the statement, so `{}` starts a new one", self.source.slice(first.span))
            }
            _ => return,
        };
        self.add(previous, Reason::LineEndFinishes, explanation);
    }

    fn has_line_end(&self, before: Node, after: Node) -> bool {
        self.source.slice(Span::new(before.span.end, after.span.start)).contains(['\n', '\r'])
    }

    /// Such as "`+` (additive)".
    fn operator(&self, node: Node) -> String {
        format!("`{}` ({})", self.source.slice(Operation::of(node).operator.span), level(node))
    }

    fn add(&mut self, node: Node, reason: Reason, explanation: String) {
        let is_short = node.span.len() as usize <= 4 * OPERAND_EDGE;
        let group = if is_short { Grouped::node(self.source, node).text } else { self.abridged(node) };
        let group = group.split_whitespace().collect::<Vec<_>>().join(" ");
        self.steps.push(Step { span: node.span, group, reason, explanation });
    }

    fn abridged(&self, node: Node) -> String {
        let (mut group, mut copied) = (String::new(), node.span.start);
        for operand in wrapped_operands(node).into_iter().flatten() {
            let before = self.shortened(Span::new(copied, operand.span.start));
            _ = write!(group, "{before}({})", self.shortened(operand.span));
            copied = operand.span.end;
        }
        group + &self.shortened(Span::new(copied, node.span.end))
    }

    fn shortened(&self, span: Span) -> String {
        let text = self.source.slice(span);
        let (head, tail) =
            (text.ceil_char_boundary(OPERAND_EDGE), text.floor_char_boundary(text.len().saturating_sub(OPERAND_EDGE)));
        if head + OPERAND_EDGE < tail { format!("{}…{}", &text[..head], &text[tail..]) } else { text.to_owned() }
    }
}

fn edge<'a>(node: Node<'a>, child: impl Fn(&Node<'a>) -> Option<Node<'a>>) -> Node<'a> {
    std::iter::successors(Some(node), child).last().unwrap_or(node)
}

fn level(node: Node) -> &'static str {
    match node.kind {
        PREFIX_EXPRESSION => "prefix",
        _ if is_suffixed(node) => "postfix",
        _ => Precedence::of(Operation::of(node).operator.kind).map_or("binary", Precedence::name),
    }
}
