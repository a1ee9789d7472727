//! The tree inside a documentation comment: sections, tags and links. Nothing in one is a syntax error.

mod lexer;

use super::SyntaxKind::{self, *};
use super::green::{GreenBuilder, TooDeep};
use super::names::identifier_end;

type Piece<'a> = (SyntaxKind, &'a str);

/// Tags that document something other than the declaration itself.
const SECTION_TAGS: [&str; 2] = ["@constructor", "@property"];

pub(super) fn build(text: &str, builder: &mut GreenBuilder) -> Result<(), TooDeep> {
    let pieces = lexer::lex(text);
    let mut doc = Doc { pieces: &pieces, builder };
    doc.builder.open()?;
    doc.take()?;
    doc.open()?;
    while let Some((kind, text)) = doc.peek().filter(|&(kind, _)| kind != KDOC_END) {
        if kind != KDOC_TAG_NAME {
            doc.take()?;
            continue;
        }
        if SECTION_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(text)) {
            doc.builder.close(KDOC_SECTION);
            doc.open()?;
        }
        doc.tag()?;
    }
    doc.builder.close(KDOC_SECTION);
    doc.take()?;
    doc.builder.close(KDOC);
    Ok(())
}

/// A cursor that keeps white space out of the edges of nodes.
struct Doc<'a, 'b> {
    pieces: &'b [Piece<'a>],
    builder: &'b mut GreenBuilder,
}

impl<'a> Doc<'a, '_> {
    fn upcoming(&self) -> impl Iterator<Item = Piece<'a>> {
        self.pieces.iter().copied().filter(|&(kind, _)| kind != WHITE_SPACE)
    }

    fn peek(&self) -> Option<Piece<'a>> {
        self.upcoming().next()
    }

    fn take_space(&mut self) {
        if let [(WHITE_SPACE, space), rest @ ..] = self.pieces {
            self.builder.token(WHITE_SPACE, space);
            self.pieces = rest;
        }
    }

    fn open(&mut self) -> Result<(), TooDeep> {
        self.take_space();
        self.builder.open()
    }

    fn take(&mut self) -> Result<(), TooDeep> {
        self.take_space();
        match self.pieces.split_off_first() {
            Some(&(KDOC_MARKDOWN_LINK, text)) => link(text, self.builder)?,
            Some(&(kind, text)) => self.builder.token(kind, text),
            None => {}
        }
        Ok(())
    }

    /// A tag runs up to the line of the next one.
    fn tag(&mut self) -> Result<(), TooDeep> {
        self.open()?;
        self.take()?;
        while !self.at_tag_end() {
            self.take()?;
        }
        self.builder.close(KDOC_TAG);
        Ok(())
    }

    fn at_tag_end(&self) -> bool {
        let mut kinds = self.upcoming().map(|(kind, _)| kind);
        match kinds.next() {
            None | Some(KDOC_END) => true,
            Some(KDOC_LEADING_ASTERISK) => {
                matches!(
                    (kinds.next(), kinds.next()),
                    (Some(KDOC_TAG_NAME), _) | (Some(KDOC_TEXT), Some(KDOC_TAG_NAME))
                )
            }
            _ => false,
        }
    }
}

/// `[a.b]`, or the bare `a.b` after a tag.
fn link(text: &str, builder: &mut GreenBuilder) -> Result<(), TooDeep> {
    builder.open()?;
    let bracketed = text.strip_prefix('[').and_then(|inside| inside.strip_suffix(']'));
    if bracketed.is_some() {
        builder.token(LBRACKET, "[");
    }
    let malformed = qualified_name(bracketed.unwrap_or(text), builder)?;
    if !malformed.is_empty() {
        malformed_name(malformed, builder)?;
    }
    if bracketed.is_some() {
        builder.token(RBRACKET, "]");
    }
    builder.close(KDOC_MARKDOWN_LINK);
    Ok(())
}

/// Builds the longest start of `text` that is a Kotlin name, and gives the rest.
fn qualified_name<'a>(text: &'a str, builder: &mut GreenBuilder) -> Result<&'a str, TooDeep> {
    let after_dot = |&end: &usize| text[end..].starts_with('.').then(|| identifier_end(text, end + 1))?;
    let name_ends = std::iter::successors(identifier_end(text, 0), after_dot);
    for _ in name_ends.clone() {
        builder.open()?;
    }
    let mut start = 0;
    for end in name_ends {
        if start > 0 {
            builder.token(DOT, ".");
            start += 1;
        }
        let name = &text[start..end];
        let keyword = SyntaxKind::keyword(name.as_bytes()).filter(|kind| kind.is_hard_keyword());
        builder.token(keyword.unwrap_or(IDENTIFIER), name);
        builder.close(KDOC_NAME);
        start = end;
    }
    Ok(&text[start..])
}

/// What is left of a link such as `[a.]` or `[a$b]`: an empty `ERROR` where the name stops, and plain tokens.
fn malformed_name(text: &str, builder: &mut GreenBuilder) -> Result<(), TooDeep> {
    let lexemes = super::lexer::lex(text);
    let error_index = usize::from(lexemes[0].kind == DOT);
    for (index, lexeme) in lexemes.iter().enumerate() {
        if index == error_index {
            builder.open()?;
            builder.close(ERROR);
        }
        if let Some(next) = lexemes.get(index + 1) {
            let kind = if lexeme.kind.is_soft_keyword() { IDENTIFIER } else { lexeme.kind };
            builder.token(kind, &text[lexeme.start as usize..next.start as usize]);
        }
    }
    Ok(())
}
