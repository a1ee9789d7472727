//! The shapes of lists, blocks and operands.

use std::borrow::Cow;

use pretty::DocAllocator;

use super::{Doc, Printer};
use crate::fir::Name;
use crate::render::spelling;
use crate::source::Span;
use crate::syntax::Precedence;

pub(super) const INDENT: isize = 4;

/// How tightly a printed expression holds together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// It may take in what follows it, as `return a` and `if (a) b else c` do.
    Open,
    Binary(Precedence),
    Prefix,
    Postfix,
}

pub(super) type Printed<'a> = (Doc<'a>, Level);

/// In brackets unless it holds together at `level`.
pub(super) fn at_least<'a>(level: Level, (doc, own): Printed<'a>) -> Doc<'a> {
    if own < level { doc.parens() } else { doc }
}

impl<'a> Printer<'a> {
    pub(super) fn text(&self, text: impl Into<Cow<'a, str>>) -> Doc<'a> {
        self.arena.text(text)
    }

    pub(super) fn nothing(&self) -> Doc<'a> {
        self.arena.nil()
    }

    pub(super) fn spelled(&self, name: Name) -> Cow<'a, str> {
        if name == Name::UNUSED { "_".into() } else { spelling::name(self.module.text(name)) }
    }

    pub(super) fn name(&self, name: Name) -> Doc<'a> {
        self.text(self.spelled(name))
    }

    /// `@label`, if there is one.
    pub(super) fn at_label(&self, label: Option<Name>) -> Doc<'a> {
        label.map_or_else(|| self.nothing(), |label| self.text("@") + self.name(label))
    }

    /// `label@ `, if there is one.
    pub(super) fn label_at(&self, label: Option<Name>) -> Doc<'a> {
        label.map_or_else(|| self.nothing(), |label| self.name(label) + "@ ")
    }

    pub(super) fn source_text(&self, span: Span) -> Cow<'a, str> {
        let text = self.source.slice(span);
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
    }

    /// Items with commas between brackets: on one line, or else each on its own.
    pub(super) fn list(&self, open: &'static str, items: Vec<Doc<'a>>, close: &'static str) -> Doc<'a> {
        if items.is_empty() {
            return self.text(open) + close;
        }
        let items = self.arena.intersperse(items, self.text(",") + self.arena.line());
        (self.text(open) + (self.arena.line_() + items).nest(INDENT) + self.arena.line_() + close).group()
    }

    pub(super) fn commas(&self, items: impl IntoIterator<Item = Doc<'a>>) -> Doc<'a> {
        self.arena.intersperse(items, ", ")
    }

    pub(super) fn lines(&self, lines: impl IntoIterator<Item = Doc<'a>>) -> Doc<'a> {
        self.arena.intersperse(lines, self.arena.hardline())
    }

    /// Runs of lines with an empty line between them.
    pub(super) fn sections(&self, sections: Vec<Vec<Doc<'a>>>) -> Doc<'a> {
        // A line end as text is not followed by indentation.
        let gap = self.text("\n") + self.arena.hardline();
        self.arena.intersperse(sections.into_iter().map(|lines| self.lines(lines)), gap)
    }

    pub(super) fn braced(&self, lines: Vec<Doc<'a>>) -> Doc<'a> {
        if lines.is_empty() {
            return self.text("{}");
        }
        self.text("{") + (self.arena.hardline() + self.lines(lines)).nest(INDENT) + self.arena.hardline() + "}"
    }

    /// A line may end after the operator, and never before it.
    pub(super) fn binary(
        &self,
        left: Printed<'a>,
        operator: impl Into<Cow<'a, str>>,
        precedence: Precedence,
        (right, right_level): Printed<'a>,
    ) -> Printed<'a> {
        let level = Level::Binary(precedence);
        let start = at_least(level, left) + " " + self.text(operator);
        match right_level {
            Level::Open => (start + " " + right, Level::Open),
            _ => {
                let right = if right_level <= level { right.parens() } else { right };
                (start + (self.arena.line() + right).nest(INDENT).group(), level)
            }
        }
    }
}
