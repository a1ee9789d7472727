//! Source text with its grouping made visible by brackets. It needs syntax only.

mod steps;
mod table;

pub use steps::{Reason, Step, steps, write_steps};
pub use table::precedence_table;

use super::listing::{Link, Listing};
use crate::source::{Source, Span};
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Operation};
use crate::syntax::{self, Parse, Precedence};

/// A piece of source text with brackets added.
pub struct Grouped {
    pub text: String,
    /// Where the piece starts in the source.
    start: u32,
    /// The source offsets at which a `(` and a `)` were added, each in order.
    opened: Vec<u32>,
    closed: Vec<u32>,
}

impl Grouped {
    /// The whole file. It parses as the original does, brackets aside.
    pub fn file(source: &Source, parse: &Parse) -> Self {
        let root = Node::root(&parse.green);
        let mut groups = groups(root);
        loop {
            let grouped = Self::new(source, root.span, &groups);
            if groups.is_empty() || parse.diagnostics.iter().any(|it| it.code == syntax::SYNTAX) {
                return grouped;
            }
            // A bracket can be read as something else: `f(a < b, c > (-d))` calls `a` with two type arguments.
            let again = syntax::parse(&Source::new(source.name(), grouped.text.as_str()));
            if again.is_refused() {
                return grouped;
            }
            let (mut starts, before) = (Vec::new(), groups.len());
            bracket_starts(Node::root(&again.green), &mut starts);
            let mut depth_at_start = (u32::MAX, 0);
            groups.retain(|group| {
                depth_at_start = (group.start, if depth_at_start.0 == group.start { depth_at_start.1 + 1 } else { 0 });
                starts.binary_search(&(grouped.before_opening(group.start) + depth_at_start.1)).is_ok()
            });
            if groups.len() == before {
                return grouped;
            }
        }
    }

    /// One expression or statement, to be shown.
    pub fn node(source: &Source, node: Node) -> Self {
        Self::new(source, node.span, &groups(node))
    }

    /// The text of `piece` with brackets around each of `groups`, which lie in it and do not cross.
    pub fn new(source: &Source, piece: Span, groups: &[Span]) -> Self {
        let (mut opened, mut closed): (Vec<_>, Vec<_>) = groups.iter().map(|group| (group.start, group.end)).unzip();
        opened.sort_unstable();
        closed.sort_unstable();
        let mut text = String::with_capacity(piece.len() as usize + 2 * groups.len());
        let (mut openings, mut copied) = (opened.iter().peekable(), piece.start);
        let mut add = |offset: u32, bracket: &str| {
            text.extend([source.slice(Span::new(copied, offset)), bracket]);
            copied = offset;
        };
        for &end in &closed {
            while let Some(&start) = openings.next_if(|&&start| start < end) {
                add(start, "(");
            }
            add(end, ")");
        }
        add(piece.end, "");
        Self { text, start: piece.start, opened, closed }
    }

    /// The text, with each added pair of brackets linked to what it holds.
    pub fn into_listing(self) -> Listing {
        let openings = self.opened.iter().map(|&at| (at, true));
        let mut brackets: Vec<_> = self.closed.iter().map(|&at| (at, false)).chain(openings).collect();
        brackets.sort_unstable();
        let (mut links, mut open) = (Vec::new(), Vec::new());
        for (added, (offset, is_opening)) in brackets.into_iter().enumerate() {
            let at = (offset - self.start) as usize + added;
            if is_opening {
                open.push(links.len());
                links.push(Link { text: at..at, span: Span::empty(offset) });
            } else if let Some(index) = open.pop() {
                (links[index].text.end, links[index].span.end) = (at + 1, offset);
            }
        }
        Listing { text: self.text, links }
    }

    /// Where the text at a source offset is, leaving out the brackets that open there.
    fn before_opening(&self, offset: u32) -> u32 {
        let added = self.opened.partition_point(|&at| at < offset) + self.closed.partition_point(|&at| at <= offset);
        offset - self.start + added as u32
    }
}

fn bracket_starts(node: Node, starts: &mut Vec<u32>) {
    if node.kind == PARENTHESIZED {
        starts.push(node.span.start);
    }
    node.children().for_each(|child| bracket_starts(child, starts));
}

/// The innermost expression below `root` that holds all of `span`.
pub fn expression_at(root: Node<'_>, span: Span) -> Option<Node<'_>> {
    let holds = |node: &Node| node.span.cover(span) == node.span;
    std::iter::successors(Some(root), |node| node.children().find(holds)).filter(|node| node.is_expression()).last()
}

/// What gets brackets below `node`, by start and with the outermost first.
pub fn groups(node: Node) -> Vec<Span> {
    fn collect(node: Node, found: &mut Vec<Span>) {
        found.extend(wrapped_operands(node).into_iter().flatten().map(|operand| operand.span));
        node.children().for_each(|child| collect(child, found));
    }
    let mut found = Vec::new();
    collect(node, &mut found);
    found.sort_unstable_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    found
}

fn wrapped_operands(node: Node) -> [Option<Node>; 2] {
    match node.kind {
        BINARY_EXPRESSION | BINARY_WITH_TYPE | IS_EXPRESSION | PREFIX_EXPRESSION => {
            let Operation { left, operator, right } = Operation::of(node);
            // The target of an assignment cannot have brackets, and what `=` assigns is a whole expression.
            let operands = match operator.kind {
                EQ | PLUSPLUS | MINUSMINUS => [None, None],
                _ if is_assignment(node) => [None, right],
                _ => [left, right],
            };
            operands.map(|operand| match operand? {
                jump if is_jump(jump) && jump.span.end == node.span.end => {
                    jump.expression().filter(|&value| is_binary(value))
                }
                operand => needs_brackets(operand).then_some(operand),
            })
        }
        IF => {
            let inner = node.expression_in(THEN).filter(|&branch| branch.kind == IF && can_be_value(branch));
            [inner, node.expression_in(ELSE).filter(|&branch| is_binary(branch))]
        }
        // A chain of suffixes reads from left to right, and may start with a package, which cannot have brackets.
        _ if is_suffixed(node) => [node.children().next().filter(|receiver| receiver.kind == IF), None],
        _ => [None, None],
    }
}

fn needs_brackets(operand: Node) -> bool {
    match operand.kind {
        LABELED_EXPRESSION | ANNOTATED_EXPRESSION => operand.expression().is_some_and(needs_brackets),
        _ => is_operation(operand) || is_jump(operand) || operand.kind == IF,
    }
}

fn is_jump(node: Node) -> bool {
    matches!(node.kind, RETURN | THROW)
}

fn is_assignment(node: Node) -> bool {
    node.kind == BINARY_EXPRESSION && Precedence::of(Operation::of(node).operator.kind) == Some(Precedence::Assignment)
}

fn is_binary(node: Node) -> bool {
    matches!(node.kind, BINARY_EXPRESSION | BINARY_WITH_TYPE | IS_EXPRESSION) && !is_assignment(node)
}

fn is_operation(node: Node) -> bool {
    is_binary(node)
        || matches!(
            node.kind,
            PREFIX_EXPRESSION | POSTFIX_EXPRESSION | DOT_QUALIFIED_EXPRESSION | SAFE_ACCESS_EXPRESSION
        )
}

fn is_suffixed(node: Node) -> bool {
    matches!(
        node.kind,
        POSTFIX_EXPRESSION
            | DOT_QUALIFIED_EXPRESSION
            | SAFE_ACCESS_EXPRESSION
            | CALL_EXPRESSION
            | ARRAY_ACCESS_EXPRESSION
            | CALLABLE_REFERENCE_EXPRESSION
            | CLASS_LITERAL_EXPRESSION
    )
}

/// Brackets make a value of a statement, and then every path through it needs one.
fn can_be_value(node: Node) -> bool {
    match node.kind {
        IF => [THEN, ELSE].into_iter().all(|branch| node.expression_in(branch).is_some_and(can_be_value)),
        WHEN => {
            let has_value = |entry: Node| entry.expression().is_some_and(can_be_value);
            node.children_of(WHEN_ENTRY).last().is_some_and(|last| last.has(ELSE_KEYWORD))
                && node.children_of(WHEN_ENTRY).all(has_value)
        }
        BLOCK => node.expressions().last().filter(|last| matches!(last.kind, IF | WHEN)).is_none_or(can_be_value),
        LABELED_EXPRESSION | ANNOTATED_EXPRESSION => node.expression().is_some_and(can_be_value),
        FOR | WHILE | DO_WHILE => false,
        _ => !is_assignment(node),
    }
}
