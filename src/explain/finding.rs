//! One surprise in one file, as plain data.

use super::context::Node;
use super::fix::{Edit, Fix};
use super::rule::Rule;
use crate::diagnostic::Label;
use crate::fir::ExprId;
use crate::source::Span;

/// Its prose marks code with backticks, and all of it is made from the user's code.
#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: &'static Rule,
    pub span: Span,
    pub message: String,
    /// What to write under `span`.
    pub label: String,
    /// Other places in the same file that play a part.
    pub related: Vec<Label>,
    /// What a reader takes the code to mean.
    pub reads_as: String,
    /// What the compiler makes of it.
    pub actually: String,
    /// Makes the code do what it reads as, where that is mechanical.
    pub fix: Option<Fix>,
    /// The nodes whose FIR proves it.
    pub(super) evidence: Vec<Node>,
    /// The expressions whose lines of the boxing view show what the JVM makes of it.
    pub(super) boxing: Vec<ExprId>,
}

impl Rule {
    pub(super) fn finding(&'static self, span: Span, message: impl Into<String>) -> Finding {
        Finding {
            rule: self,
            span,
            message: message.into(),
            label: String::new(),
            related: Vec::new(),
            reads_as: String::new(),
            actually: String::new(),
            fix: None,
            evidence: Vec::new(),
            boxing: Vec::new(),
        }
    }
}

impl Finding {
    pub(super) fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub(super) fn related(mut self, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        self.related.extend(span.into().map(|span| Label { span, message: message.into() }));
        self
    }

    pub(super) fn contrast(self, reads_as: impl Into<String>, actually: impl Into<String>) -> Self {
        Self { reads_as: reads_as.into(), actually: actually.into(), ..self }
    }

    pub(super) fn proved_by(mut self, node: impl Into<Node>) -> Self {
        self.evidence.push(node.into());
        self
    }

    pub(super) fn shown_boxed(self, exprs: impl IntoIterator<Item = ExprId>) -> Self {
        Self { boxing: exprs.into_iter().collect(), ..self }
    }

    pub(super) fn fixed_by(self, title: impl Into<String>, edits: impl Into<Option<Vec<Edit>>>) -> Self {
        Self { fix: edits.into().map(|edits| Fix { title: title.into(), edits }), ..self }
    }
}
