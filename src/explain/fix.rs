//! Edits to source text, and how they are applied, checked, shown and saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use crate::diagnostic::Severity;
use crate::source::{Source, Span};
use crate::syntax;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub(super) fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub(super) fn insert(offset: u32, text: impl Into<String>) -> Self {
        Self::replace(Span::empty(offset), text)
    }

    pub(super) fn delete(start: u32, end: u32) -> Self {
        Self::replace(Span::new(start, end), "")
    }

    pub(super) fn parenthesize(start: u32, end: u32) -> Vec<Self> {
        vec![Self::insert(start, "("), Self::insert(end, ")")]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// In the imperative, such as "Parenthesise the whole chain".
    pub title: String,
    /// They do not overlap, and apply all together or not at all.
    pub edits: Vec<Edit>,
}

impl Fix {
    fn extent(&self) -> Span {
        self.edits.iter().map(|edit| edit.span).reduce(Span::cover).unwrap_or_default()
    }
}

/// The text of `within` after the edits. Edits that reach outside it, or into an earlier one, are left out.
pub(super) fn edited<'e>(source: &Source, within: Span, edits: impl IntoIterator<Item = &'e Edit>) -> String {
    let mut edits: Vec<&Edit> = edits.into_iter().collect();
    edits.sort_by_key(|edit| edit.span);
    let (mut text, mut copied) = (String::new(), within.start);
    for edit in edits {
        if copied <= edit.span.start && edit.span.end <= within.end {
            text.extend([source.slice(Span::new(copied, edit.span.start)), &edit.text]);
            copied = edit.span.end;
        }
    }
    text + source.slice(Span::new(copied, within.end))
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FixError {
    #[error("it did not decode cleanly, so saving it would change other bytes")]
    Undecodable,
    #[error("the result would not parse")]
    Broken,
}

/// A file after some fixes.
#[derive(Debug)]
pub struct Fixed {
    pub source: Source,
    pub applied: usize,
}

/// Applies fixes and parses the result. A fix that reaches into an earlier one is left for a later round.
pub fn apply<'f>(source: &Source, fixes: impl IntoIterator<Item = &'f Fix>) -> Result<Fixed, FixError> {
    if source.first_undecodable().is_some() {
        return Err(FixError::Undecodable);
    }
    let mut fixes: Vec<&Fix> = fixes.into_iter().collect();
    fixes.sort_by_key(|fix| fix.extent());
    fixes.dedup_by(|later, earlier| later.extent().start <= earlier.extent().end);
    let whole = Span::new(0, source.text().len() as u32);
    let source = Source::new(source.name(), edited(source, whole, fixes.iter().flat_map(|fix| &fix.edits)));
    if syntax::parse(&source).diagnostics.iter().any(|diagnostic| diagnostic.severity > Severity::Warning) {
        return Err(FixError::Broken);
    }
    Ok(Fixed { source, applied: fixes.len() })
}

/// `text` in the encoding of the bytes that it replaces, with their byte order mark.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let mut bytes = original[..mark].to_vec();
    if encoding == UTF_8 {
        bytes.extend(text.as_bytes());
    } else {
        bytes.extend(text.encode_utf16().flat_map(if encoding == UTF_16BE {
            u16::to_be_bytes
        } else {
            u16::to_le_bytes
        }));
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fix(edits: Vec<Edit>) -> Fix {
        Fix { title: String::new(), edits }
    }

    #[test]
    fn a_fix_inside_another_waits() {
        let (outer, inner) = (fix(Edit::parenthesize(8, 13)), fix(Edit::parenthesize(12, 13)));
        let fixed = apply(&Source::new("a.kt", "val a = 1 + 2"), [&inner, &outer]).unwrap();
        assert_eq!((fixed.source.text(), fixed.applied), ("val a = (1 + 2)", 1));
    }

    #[test]
    fn a_result_that_does_not_parse_is_refused() {
        let unbalanced = fix(vec![Edit::insert(8, "(")]);
        assert_eq!(apply(&Source::new("a.kt", "val a = 1"), [&unbalanced]).unwrap_err(), FixError::Broken);
    }
}
