//! What firlens has to say about a file, as plain data.

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    Warning,
    /// The source is not valid Kotlin.
    Error,
    /// Kotlin that firlens cannot yet handle exactly.
    Unsupported,
    /// The input is past a stated limit.
    Limit,
}

/// A further place that explains a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// kotlinc's name for the diagnostic, where it has one.
    pub code: &'static str,
    pub message: String,
    pub span: Span,
    pub labels: Vec<Label>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message.into())
    }

    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, span, message.into())
    }

    /// `what` names the construct, such as "a delegated property".
    pub fn unsupported(span: Span, what: impl std::fmt::Display) -> Self {
        Self::new(Severity::Unsupported, "UNSUPPORTED_BY_FIRLENS", span, format!("firlens cannot yet handle {what}"))
    }

    pub fn limit(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Limit, "LIMIT_EXCEEDED", span, message.into())
    }

    #[must_use]
    pub fn with_label(mut self, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    fn new(severity: Severity, code: &'static str, span: Span, message: String) -> Self {
        Self { severity, code, message, span, labels: Vec::new(), help: None }
    }
}
