//! Literals and templates.

use super::layout::{Level, Printed};
use super::{Doc, Printer};
use crate::fir::*;
use crate::render::spelling;
use crate::source::Span;
use crate::syntax::Precedence;

const RAW_QUOTES: &str = "\"\"\"";

impl<'a> Printer<'a> {
    pub(super) fn literal(&self, literal: Literal, span: Span) -> Printed<'a> {
        let written = self.source_text(span);
        let keeps_form = match literal {
            Literal::String(_) => written.starts_with(RAW_QUOTES),
            // With a suffix, the sign would be a call.
            Literal::Integer(IntegerKind::Long, ..0) => written.starts_with('-'),
            Literal::Integer(..) => matches!(written.get(..2), Some("0x" | "0X" | "0b" | "0B")),
            Literal::Float(value) => value.is_infinite(),
            Literal::Double(value) => value.is_infinite(),
            _ => false,
        };
        let text = if keeps_form { written } else { spelling::literal(self.module, literal).into() };
        let level = if text.starts_with('-') { Level::Prefix } else { Level::Postfix };
        (self.text(text), level)
    }

    pub(super) fn template(&mut self, parts: &[ExprId], span: Span) -> Printed<'a> {
        let tree = self.tree;
        // The compiler joins `"a" + "b"` into one template, with no call.
        if let [first, rest @ ..] = parts
            && tree[*first].origin.span.start == span.start
        {
            return rest.iter().fold(self.printed(*first), |left, &part| {
                let right = self.printed(part);
                self.binary(left, "+", Precedence::Additive, right)
            });
        }
        let is_raw = self.source.slice(span).starts_with(RAW_QUOTES);
        let texts: Vec<_> = parts.iter().map(|&part| self.plain_text(part, is_raw)).collect();
        let quotes = if is_raw { RAW_QUOTES } else { "\"" };
        let mut content = String::from(quotes);
        for (index, (&part, text)) in parts.iter().zip(&texts).enumerate() {
            if let Some(text) = text {
                content += text;
                continue;
            }
            let code = on_one_line(&self.expression(part));
            let next = texts.get(index + 1).and_then(|next| next.as_ref()?.chars().next());
            let is_name_part = |c: char| c.is_alphanumeric() || c == '_';
            let is_short = matches!(tree[self.unwrapped(part)].kind, ExprKind::Access(_) | ExprKind::This { .. })
                && code.chars().all(is_name_part)
                && !next.is_some_and(is_name_part);
            content.extend(if is_short { ["$", &code, ""] } else { ["${", &code, "}"] });
        }
        (self.text(content + quotes), Level::Postfix)
    }

    /// What stands between the quotes for a part that needs no `$`.
    fn plain_text(&self, part: ExprId, is_raw: bool) -> Option<String> {
        let Expr { kind: ExprKind::Literal(Literal::String(text)), origin, .. } = self.tree[part] else { return None };
        if !is_raw {
            return Some(spelling::string_content(self.module, text));
        }
        let text = self.module.text(text);
        (self.source_text(origin.span) == text).then(|| text.to_owned())
    }
}

/// As far as it can be: statements still get lines of their own.
fn on_one_line(doc: &Doc) -> String {
    let mut text = String::new();
    _ = doc.render_fmt(usize::MAX, &mut text);
    text
}
