//! Exit codes, and which one wins when several apply.

use std::process::ExitCode;

use crate::diagnostic::{Diagnostic, Severity};
use crate::syntax::SYNTAX;

/// Ordered by how much of the answer is missing. A run ends with the greatest status of its files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Fine,
    SourceErrors,
    Unsupported,
    /// Usage, I/O or a stated limit.
    Failed,
    Panicked,
}

impl Status {
    /// `Unsupported` promises valid Kotlin, so it never describes a file with a syntax error.
    pub fn of_file(diagnostics: &[Diagnostic]) -> Self {
        match diagnostics.iter().map(|diagnostic| diagnostic.severity).max() {
            None | Some(Severity::Warning) => Self::Fine,
            Some(Severity::Limit) => Self::Failed,
            Some(Severity::Unsupported) if diagnostics.iter().all(|it| it.code != SYNTAX) => Self::Unsupported,
            Some(Severity::Unsupported | Severity::Error) => Self::SourceErrors,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Fine => 0,
            Status::SourceErrors => 1,
            Status::Failed => 2,
            Status::Unsupported => 3,
            Status::Panicked => 70,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Span;

    #[test]
    fn only_a_syntax_error_outranks_a_refusal() {
        let error = |code| Diagnostic::error(code, Span::default(), "");
        let unsupported = Diagnostic::unsupported(Span::default(), "this");
        assert_eq!(Status::of_file(&[error(SYNTAX), unsupported.clone()]), Status::SourceErrors);
        assert_eq!(Status::of_file(&[error("UNRESOLVED_REFERENCE"), unsupported]), Status::Unsupported);
    }
}
