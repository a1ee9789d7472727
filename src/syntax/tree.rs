//! Weaves the parser's nodes and the lexemes, trivia included, into a green tree.

use rowan::GreenNode;

use super::SyntaxKind::*;
use super::green::{GreenBuilder, TooDeep};
use super::kdoc;
use super::lexer::Lexeme;
use super::parser::{Node, Token, is_joined};
use super::trivia::{Binding, Run};

/// Fails with the offset at which the tree gets too deep.
pub(super) fn build(text: &str, lexemes: &[Lexeme], tokens: &[Token], nodes: &[Node]) -> Result<GreenNode, u32> {
    let mut weaver = Weaver { text, lexemes, tokens, next: 0, builder: GreenBuilder::new() };
    match weaver.weave(nodes) {
        Ok(()) => Ok(weaver.builder.finish()),
        Err(TooDeep) => Err(lexemes[weaver.next].start),
    }
}

struct Weaver<'a> {
    text: &'a str,
    lexemes: &'a [Lexeme],
    tokens: &'a [Token],
    /// The first lexeme that is not yet in the tree.
    next: usize,
    builder: GreenBuilder,
}

impl<'a> Weaver<'a> {
    fn weave(&mut self, nodes: &[Node]) -> Result<(), TooDeep> {
        // The nodes that open between two closings form a list, from the outermost inward.
        const NONE: u32 = u32::MAX;
        let mut outermost = vec![NONE; nodes.len()];
        let inner: Vec<u32> = (0..)
            .zip(nodes)
            .map(|(index, node)| std::mem::replace(&mut outermost[node.first_node as usize], index))
            .collect();

        if self.lexemes[0].kind == BYTE_ORDER_MARK {
            self.add_lexemes(1)?;
        }
        for (closing, mut opening) in nodes.iter().zip(outermost) {
            while opening != NONE {
                self.open(&nodes[opening as usize])?;
                opening = inner[opening as usize];
            }
            self.close(closing)?;
        }
        self.add_lexemes(self.lexemes.len() - 1)
    }

    fn open(&mut self, node: &Node) -> Result<(), TooDeep> {
        let edge = if node.binding == Binding::Nothing {
            self.tokens[node.first_token as usize].lexeme as usize
        } else {
            let start = self.free_trivia_start(node.first_token);
            start + self.run(start, node.first_token).left_before(node.binding)
        };
        self.add_lexemes(edge)?;
        self.builder.open()
    }

    fn close(&mut self, node: &Node) -> Result<(), TooDeep> {
        let mut edge = self.free_trivia_start(node.end_token);
        if node.binding != Binding::Nothing {
            edge += self.run(edge, node.end_token).taken_after(node.binding);
        }
        self.add_lexemes(edge)?;
        self.builder.close(node.kind);
        Ok(())
    }

    /// Where the trivia before `token` starts, leaving out what an earlier edge has claimed.
    fn free_trivia_start(&self, token: u32) -> usize {
        let after_previous = token.checked_sub(1).map_or(0, |previous| self.tokens[previous as usize].lexeme + 1);
        self.next.max(after_previous as usize)
    }

    fn run(&self, start: usize, token: u32) -> Run<'a> {
        Run { text: self.text, lexemes: &self.lexemes[start..=self.tokens[token as usize].lexeme as usize] }
    }

    /// Most nodes start or end where the last one did.
    #[inline]
    fn add_lexemes(&mut self, end: usize) -> Result<(), TooDeep> {
        if self.next < end { self.add_some_lexemes(end) } else { Ok(()) }
    }

    #[inline(never)]
    fn add_some_lexemes(&mut self, end: usize) -> Result<(), TooDeep> {
        let (text, lexemes, mut next) = (self.text, self.lexemes, self.next);
        while next < end {
            let Lexeme { kind, start, .. } = lexemes[next];
            next += 1 + usize::from(is_joined(kind));
            let range = start as usize..lexemes[next].start as usize;
            if kind.has_fixed_text() || text.as_bytes()[range.clone()] == *b" " && kind == WHITE_SPACE {
                self.builder.fixed_token(kind, || &text[range]);
            } else if kind == KDOC {
                self.next = next;
                kdoc::build(&text[range], &mut self.builder)?;
            } else {
                self.builder.token(kind, &text[range]);
            }
        }
        self.next = next;
        Ok(())
    }
}
