//! The outlines of tokens and of the concrete syntax tree.

use rowan::{GreenNodeData, NodeOrToken};
use smol_str::SmolStr;

use super::{Anchor, Node, Outline};
use crate::source::{Source, Span};
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::{self, Parse};

impl Outline {
    /// Every token, directly below the file.
    pub fn of_tokens(source: &Source, parse: &Parse) -> Self {
        Builder::build(source, parse, true)
    }

    /// All but white space and empty nodes.
    pub fn of_cst(source: &Source, parse: &Parse) -> Self {
        Builder::build(source, parse, false)
    }
}

struct Builder {
    outline: Outline,
    is_flat: bool,
    offset: u32,
    /// How many lines the compiler's text has so far.
    lines: u32,
}

impl Builder {
    fn build(source: &Source, parse: &Parse, is_flat: bool) -> Outline {
        let mut builder = Self { outline: Outline::default(), is_flat, offset: 0, lines: 1 };
        let (label, span) = (source.file_name().into(), Span::new(0, parse.green.text_len().into()));
        builder.outline.open(Node { kind: FILE.name(), label, span, ..Node::default() });
        builder.children(&parse.green, 1);
        builder.close(0, 0);
        builder.outline
    }

    fn children(&mut self, parent: &GreenNodeData, depth: u32) {
        self.lines += u32::from(parent.children().len() == 0 && !self.is_flat);
        for child in parent.children() {
            let (kind, first_line) = (SyntaxKind::from(child.kind()), self.lines);
            let span = Span::new(self.offset, self.offset + u32::from(child.text_len()));
            let node = |label| Node { kind: kind.name(), label, span, depth, ..Node::default() };
            match child {
                NodeOrToken::Node(inner) if self.is_flat => self.children(inner, depth),
                NodeOrToken::Node(inner) => {
                    self.lines += 1;
                    let index = (!span.is_empty()).then(|| self.outline.open(node(SmolStr::default())));
                    self.children(inner, depth + 1);
                    index.into_iter().for_each(|index| self.close(index, first_line));
                }
                NodeOrToken::Token(_) if kind == BYTE_ORDER_MARK => {}
                NodeOrToken::Token(_) if kind == WHITE_SPACE && !self.is_flat => self.lines += 1,
                NodeOrToken::Token(token) => {
                    self.lines += 1;
                    let index = self.outline.open(node(one_line(token.text())));
                    self.close(index, first_line);
                }
            }
            self.offset = span.end;
        }
    }

    fn close(&mut self, index: usize, first_line: u32) {
        self.outline.close(index);
        self.outline.nodes[index].anchor = Anchor::Lines(first_line..self.lines);
    }
}

fn one_line(text: &str) -> SmolStr {
    if text.bytes().all(|byte| byte > b'\r') {
        return text.into();
    }
    let mut escaped = String::new();
    syntax::push_escaped(&mut escaped, text);
    escaped.into()
}
