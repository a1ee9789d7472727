//! String literals. One with interpolations becomes a concatenation of all its entries, each on its own.

use std::borrow::Cow;

use super::Lowering;
use super::build::made;
use super::literal::escape;
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::Node;

impl Lowering<'_> {
    pub(super) fn template(&mut self, node: Node) -> ExprId {
        let (mut content, mut has_escapes, mut is_constant) = (None, false, true);
        for entry in entries(node) {
            content = Some(content.map_or(entry.span, |content: Span| content.cover(entry.span)));
            has_escapes |= entry.kind == ESCAPE_STRING_TEMPLATE_ENTRY;
            is_constant &= match entry.kind {
                ESCAPE_STRING_TEMPLATE_ENTRY => escape(self.text(entry)).is_ok(),
                kind => kind == LITERAL_STRING_TEMPLATE_ENTRY,
            };
        }
        if !is_constant {
            let parts = self.collect_each(entries(node), Self::template_entry);
            return self.add(ExprKind::Template(parts), made(node.span, Sugar::Template));
        }
        if !has_escapes {
            return self.string(&as_written(content.map_or("", |content| self.source.slice(content))), node.span);
        }
        let mut units = Vec::with_capacity(node.span.len() as usize);
        for entry in entries(node) {
            match entry.kind {
                ESCAPE_STRING_TEMPLATE_ENTRY => units.extend(escape(self.text(entry))),
                _ => units.extend(self.text(entry).encode_utf16()),
            }
        }
        self.string(&utf16::encode(units), node.span)
    }

    fn template_entry(&mut self, entry: Node) -> ExprId {
        match entry.kind {
            LITERAL_STRING_TEMPLATE_ENTRY => self.string(&as_written(self.text(entry)), entry.span),
            ESCAPE_STRING_TEMPLATE_ENTRY => match escape(self.text(entry)) {
                Ok(unit) => self.string(&utf16::encode([unit]), entry.span),
                Err(flaw) => self.flawed_literal(entry, &flaw),
            },
            _ => self.expression_in(entry, "Incorrect template argument"),
        }
    }

    fn string(&mut self, text: &str, span: Span) -> ExprId {
        self.written(ExprKind::Literal(Literal::String(self.store.name(text))), span)
    }
}

fn entries(template: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    template.children().filter(|child| {
        matches!(
            child.kind,
            LITERAL_STRING_TEMPLATE_ENTRY
                | ESCAPE_STRING_TEMPLATE_ENTRY
                | SHORT_STRING_TEMPLATE_ENTRY
                | LONG_STRING_TEMPLATE_ENTRY
        )
    })
}

/// The value of text without escapes. Every line end in a raw string is `\n`.
fn as_written(text: &str) -> Cow<'_, str> {
    if text.contains(['\r', utf16::ESCAPE]) {
        utf16::encode(text.replace("\r\n", "\n").replace('\r', "\n").encode_utf16()).into()
    } else {
        text.into()
    }
}
