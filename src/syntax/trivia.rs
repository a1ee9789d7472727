//! Which node owns the white space and comments between two tokens.

use super::SyntaxKind::*;
use super::lexer::Lexeme;

/// What a node takes in of the trivia around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binding {
    Nothing,
    /// Its documentation, or else the comments directly above it; and comments that end its last line.
    Declaration,
    /// Its documentation, and comments that end its last line.
    Variable,
    /// Comments that end its last line.
    Import,
    /// All comments on both sides.
    LambdaBody,
    /// All trivia on both sides.
    Script,
    /// It is empty and stands before the trivia, which stays free for the next declaration. Only a shebang comes first.
    Placeholder,
}

/// A run of trivia, with the lexeme after it, which tells where the run ends.
pub(super) struct Run<'a> {
    pub text: &'a str,
    pub lexemes: &'a [Lexeme],
}

impl Run<'_> {
    fn trivia(&self) -> &[Lexeme] {
        &self.lexemes[..self.lexemes.len() - 1]
    }

    /// How many lexemes of the run stay outside a node that starts after it.
    pub fn left_before(&self, binding: Binding) -> usize {
        let trivia = self.trivia();
        let documentation = || trivia.iter().rposition(|lexeme| lexeme.kind == KDOC);
        match binding {
            Binding::Nothing | Binding::Import => trivia.len(),
            Binding::Declaration => documentation().unwrap_or_else(|| self.start_of_comments_above()),
            Binding::Variable => documentation().unwrap_or(trivia.len()),
            Binding::LambdaBody => usize::from(trivia.first().is_some_and(|first| first.kind == WHITE_SPACE)),
            Binding::Script => 0,
            Binding::Placeholder => match trivia {
                [first, ..] if first.kind == SHEBANG_COMMENT => trivia.len().min(2),
                _ => 0,
            },
        }
    }

    /// How many lexemes of the run go into a node that ends before it.
    pub fn taken_after(&self, binding: Binding) -> usize {
        let trivia = self.trivia();
        match binding {
            Binding::Nothing | Binding::Placeholder => 0,
            Binding::Declaration | Binding::Variable | Binding::Import => {
                let on_line = trivia.iter().take_while(|lexeme| !lexeme.breaks_line && lexeme.kind != KDOC).count();
                trivia[..on_line].iter().rposition(|lexeme| lexeme.kind != WHITE_SPACE).map_or(0, |last| last + 1)
            }
            Binding::LambdaBody => trivia.len() - usize::from(trivia.last().is_some_and(|it| it.kind == WHITE_SPACE)),
            Binding::Script => trivia.len(),
        }
    }

    /// The first comment that starts a line and has no blank line after it.
    fn start_of_comments_above(&self) -> usize {
        let trivia = self.trivia();
        let mut start = trivia.len();
        for (index, lexeme) in trivia.iter().enumerate().rev() {
            if lexeme.kind != WHITE_SPACE {
                if index == 0 || trivia[index - 1].breaks_line {
                    start = index;
                }
            } else if index == 0 || self.has_blank_line(index) {
                break;
            }
        }
        start
    }

    fn has_blank_line(&self, index: usize) -> bool {
        let space = &self.text[self.lexemes[index].start as usize..self.lexemes[index + 1].start as usize];
        space.matches(['\n', '\r']).count() - space.matches("\r\n").count() > 1
    }
}
