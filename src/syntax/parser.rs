//! The cursor that the grammar drives.
//!
//! A node is recorded when it closes, as a range of tokens. So a [`Mark`] is a plain position that can start any
//! number of nodes, and going back is truncation.

use super::SyntaxKind::{self, *};
use super::errors::{Complaint, SyntaxError};
use super::lexer::Lexeme;
use super::trivia::Binding;
use super::{Excess, MAX_DEPTH};

/// A lexeme that is not trivia.
#[derive(Clone, Copy)]
pub(super) struct Token {
    /// `IDENTIFIER` for a soft keyword.
    pub kind: SyntaxKind,
    /// The same as `kind`, except that a soft keyword has its keyword kind.
    pub word: SyntaxKind,
    pub starts_line: bool,
    /// No trivia separates it from the token before.
    pub is_glued: bool,
    /// Set on a `<` that is known to open no valid type arguments, so that `a<b<c<...` stays linear.
    pub is_comparison: bool,
    pub lexeme: u32,
    /// For an opening bracket, the index of its closing one. Otherwise, and if it has none, its own index.
    pub partner: u32,
}

/// A closed node. The list of them is in post-order.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub kind: SyntaxKind,
    pub binding: Binding,
    pub first_token: u32,
    pub end_token: u32,
    /// Where its descendants start in the list.
    pub first_node: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    token: u32,
    node: u32,
}

/// What the nearest enclosing brackets allow.
#[derive(Clone, Copy)]
struct Mode {
    newlines_matter: bool,
    trailing_lambdas: bool,
}

/// Looking ahead and going back may cost this many steps for each token, which bounds the time on any input.
const STEPS_PER_TOKEN: usize = 64;
const STEPS_FOR_ANY_FILE: usize = 1 << 24;

/// A huge file may be refused early, so room is made ahead for only so many tokens or nodes.
const MAX_RESERVED: usize = 1 << 20;

pub(super) struct Parser<'a> {
    lexemes: &'a mut [Lexeme],
    pub tokens: Vec<Token>,
    pub nodes: Vec<Node>,
    pub errors: Vec<SyntaxError>,
    /// The limit that stopped the parse, and the token where it did.
    pub excess: Option<(Excess, usize)>,
    /// The dot that ends the receiver type being read, which the type must leave alone.
    pub receiver_dot: Option<usize>,
    position: usize,
    mode: Mode,
    depth: usize,
    steps_left: usize,
}

impl<'a> Parser<'a> {
    /// The parser leaves each lexeme with the kind that it has in the tree.
    pub fn new(lexemes: &'a mut [Lexeme]) -> Result<Self, (Excess, u32)> {
        let tokens = significant_tokens(lexemes)?;
        Ok(Self {
            lexemes,
            nodes: Vec::with_capacity((tokens.len() + tokens.len() / 4).min(MAX_RESERVED)),
            errors: Vec::new(),
            excess: None,
            receiver_dot: None,
            position: 0,
            mode: Mode { newlines_matter: true, trailing_lambdas: true },
            depth: 0,
            steps_left: STEPS_FOR_ANY_FILE + STEPS_PER_TOKEN * tokens.len(),
            tokens,
        })
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// The token at `index`, or the end of the file.
    pub fn token(&self, index: usize) -> &Token {
        &self.tokens[index.min(self.tokens.len() - 1)]
    }

    pub fn kind_at(&self, index: usize) -> SyntaxKind {
        self.token(index).kind
    }

    /// The index after the brackets that open at `index`.
    pub fn after_brackets(&self, index: usize) -> usize {
        self.token(index).partner as usize + 1
    }

    pub fn current(&self) -> SyntaxKind {
        self.tokens[self.position].kind
    }

    /// The current token, with a soft keyword seen as a keyword.
    pub fn word(&self) -> SyntaxKind {
        self.tokens[self.position].word
    }

    pub fn nth(&self, ahead: usize) -> SyntaxKind {
        self.kind_at(self.position + ahead)
    }

    /// A soft keyword is at once its keyword kind and an `IDENTIFIER`.
    pub fn at(&self, kind: SyntaxKind) -> bool {
        kind == if kind.is_soft_keyword() { self.word() } else { self.current() }
    }

    pub fn is_glued(&self, ahead: usize) -> bool {
        self.token(self.position + ahead).is_glued
    }

    /// The current token, with `?.`, `?:` and `!!` seen as one.
    pub fn operator(&self) -> SyntaxKind {
        match self.current() {
            first @ (QUEST | EXCL) if self.is_glued(1) => match (first, self.nth(1)) {
                (QUEST, DOT) => SAFE_ACCESS,
                (QUEST, COLON) => ELVIS,
                (EXCL, EXCL) => EXCLEXCL,
                _ => first,
            },
            kind => kind,
        }
    }

    /// Whether a line end that matters comes before the token at `index`.
    pub fn is_on_new_line(&self, index: usize) -> bool {
        self.mode.newlines_matter && self.token(index).starts_line
    }

    pub fn on_new_line(&self) -> bool {
        self.mode.newlines_matter && self.tokens[self.position].starts_line
    }

    pub fn at_statement_end(&self) -> bool {
        self.on_new_line() || matches!(self.current(), SEMICOLON | RBRACE | EOF)
    }

    pub fn allows_trailing_lambda(&self) -> bool {
        self.mode.trailing_lambdas
    }

    /// Takes the current token. A soft keyword is taken as a name.
    pub fn bump(&mut self) {
        self.position += usize::from(self.position + 1 < self.tokens.len());
    }

    /// Takes the current token as `kind`, which is its `word` or its `operator`.
    pub fn bump_as(&mut self, kind: SyntaxKind) {
        self.lexemes[self.tokens[self.position].lexeme as usize].kind = kind;
        self.bump();
        if is_joined(kind) {
            self.bump();
        }
    }

    pub fn eat(&mut self, kind: SyntaxKind) -> bool {
        let found = self.at(kind);
        if found {
            if kind.is_soft_keyword() { self.bump_as(kind) } else { self.bump() }
        }
        found
    }

    pub fn mark(&self) -> Mark {
        Mark { token: self.position as u32, node: self.nodes.len() as u32 }
    }

    /// Makes a node of everything since `start`.
    pub fn close(&mut self, start: Mark, kind: SyntaxKind) {
        self.close_binding(start, kind, Binding::Nothing);
    }

    /// Makes a node that also takes in some of the trivia around it.
    pub fn close_binding(&mut self, start: Mark, kind: SyntaxKind, binding: Binding) {
        let end_token = self.position as u32;
        self.nodes.push(Node { kind, binding, first_token: start.token, end_token, first_node: start.node });
    }

    /// Makes a node of what `contents` takes.
    pub fn node(&mut self, kind: SyntaxKind, contents: impl FnOnce(&mut Self)) {
        let start = self.mark();
        contents(self);
        self.close(start, kind);
    }

    /// Makes a node of the current token.
    pub fn leaf(&mut self, kind: SyntaxKind) {
        self.node(kind, Self::bump);
    }

    /// Runs `contents` as inside braces, where a line end can finish an expression.
    pub fn with_newlines<T>(&mut self, contents: impl FnOnce(&mut Self) -> T) -> T {
        self.with_mode(Mode { newlines_matter: true, trailing_lambdas: true }, contents)
    }

    /// Runs `contents` as inside parentheses, where line ends mean nothing.
    pub fn ignoring_newlines<T>(&mut self, contents: impl FnOnce(&mut Self) -> T) -> T {
        self.with_mode(Mode { newlines_matter: false, trailing_lambdas: true }, contents)
    }

    /// Runs `contents` where a `{` opens the class body.
    pub fn without_trailing_lambdas(&mut self, contents: impl FnOnce(&mut Self)) {
        self.with_mode(Mode { trailing_lambdas: false, ..self.mode }, contents);
    }

    fn with_mode<T>(&mut self, mode: Mode, contents: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mode, mode);
        let result = contents(self);
        self.mode = outer;
        result
    }

    /// Every cycle in the grammar passes through here, which bounds the recursion.
    pub fn nested(&mut self, contents: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH {
            return self.give_up(Excess::Depth);
        }
        self.depth += 1;
        contents(self);
        self.depth -= 1;
    }

    /// Counts one more link of a chain, so that an endless one is refused before it is read to its end.
    pub fn count_link(&mut self, links: &mut usize) {
        *links += 1;
        if *links > MAX_DEPTH {
            self.give_up(Excess::Depth);
        }
    }

    /// Keeps what `contents` reads if that has no error, and otherwise goes back.
    pub fn attempt(&mut self, contents: impl FnOnce(&mut Self)) -> bool {
        let (start, errors) = (self.mark(), self.errors.len());
        contents(self);
        if self.errors.len() == errors || self.excess.is_some() {
            return true;
        }
        let taken = start.token as usize..self.position;
        for token in &self.tokens[taken.clone()] {
            self.lexemes[token.lexeme as usize].kind = token.kind;
        }
        self.position = taken.start;
        self.nodes.truncate(start.node as usize);
        self.errors.truncate(errors);
        self.spend(taken.len());
        false
    }

    /// Accounts for tokens that were looked at and will be read again.
    pub fn spend(&mut self, steps: usize) {
        match self.steps_left.checked_sub(steps) {
            Some(left) => self.steps_left = left,
            None => self.give_up(Excess::Ambiguity),
        }
    }

    /// Jumps to the end of the file, where every loop of the grammar stops.
    #[cold]
    fn give_up(&mut self, excess: Excess) {
        self.excess.get_or_insert((excess, self.position));
        self.position = self.tokens.len() - 1;
    }

    pub fn expect(&mut self, kind: SyntaxKind) -> bool {
        let found = self.eat(kind);
        if !found {
            self.report(self.position, Complaint::MissingToken(kind));
        }
        found
    }

    /// Takes the partner of the bracket at `opening`, skipping whatever is left before it.
    pub fn expect_closing(&mut self, kind: SyntaxKind, opening: usize) {
        if self.eat(kind) {
            return;
        }
        self.report(self.position, Complaint::Unclosed { closing: kind, opening });
        let partner = self.token(opening).partner as usize;
        if partner > self.position {
            self.node(ERROR, |p| p.position = partner);
            self.bump();
        }
    }

    /// Reports that `what` is missing here.
    pub fn expected(&mut self, what: &'static str) {
        self.report(self.position, Complaint::Missing(what));
    }

    /// Reports the tokens since `start`, or the current one if there are none.
    pub fn error_since(&mut self, start: Mark, message: &'static str) {
        let first = start.token as usize;
        self.report(first, Complaint::Invalid { message, last: self.position.max(first + 1) - 1 });
    }

    pub fn error(&mut self, message: &'static str) {
        self.error_since(self.mark(), message);
    }

    /// Reports that the current token is not `what`, and skips it and the rest of its statement.
    pub fn skip_statement(&mut self, what: &'static str) {
        self.report(self.position, Complaint::Unexpected(what));
        self.node(ERROR, |p| {
            p.skip_token();
            while !p.at_statement_end() && !matches!(p.current(), FUN_KEYWORD | CLASS_KEYWORD | VAL_KEYWORD) {
                p.skip_token();
            }
        });
    }

    /// Reports that the current token is not `what`, and skips it.
    pub fn skip_unexpected(&mut self, what: &'static str) {
        self.report(self.position, Complaint::Unexpected(what));
        self.node(ERROR, Self::skip_token);
    }

    /// An opening bracket is skipped together with all that it encloses.
    fn skip_token(&mut self) {
        self.position = self.tokens[self.position].partner as usize;
        self.bump();
    }

    /// A second complaint about one place only echoes the first.
    #[cold]
    fn report(&mut self, token: usize, complaint: Complaint) {
        if self.errors.last().is_none_or(|last| last.token != token) {
            self.errors.push(SyntaxError { token, complaint });
        }
    }
}

/// Whether a token of this kind is made of two lexemes.
pub(super) fn is_joined(kind: SyntaxKind) -> bool {
    matches!(kind, SAFE_ACCESS | ELVIS | EXCLEXCL)
}

/// Drops trivia, pairs brackets, and turns each soft keyword into a name until the grammar says otherwise.
fn significant_tokens(lexemes: &mut [Lexeme]) -> Result<Vec<Token>, (Excess, u32)> {
    let mut tokens: Vec<Token> = Vec::with_capacity(lexemes.len().min(MAX_RESERVED));
    let mut open_brackets: Vec<usize> = Vec::new();
    let (mut starts_line, mut is_glued) = (false, true);
    for (index, lexeme) in lexemes.iter_mut().enumerate() {
        let word = lexeme.kind;
        if word.is_trivia() {
            starts_line |= lexeme.breaks_line;
            is_glued = false;
            continue;
        }
        match word {
            LPAR | LBRACKET | LBRACE | LONG_TEMPLATE_ENTRY_START => {
                open_brackets.push(tokens.len());
                if open_brackets.len() > MAX_DEPTH {
                    return Err((Excess::Depth, lexeme.start));
                }
            }
            RPAR => close_bracket(&mut tokens, &mut open_brackets, LPAR),
            RBRACKET => close_bracket(&mut tokens, &mut open_brackets, LBRACKET),
            RBRACE => close_bracket(&mut tokens, &mut open_brackets, LBRACE),
            LONG_TEMPLATE_ENTRY_END => close_bracket(&mut tokens, &mut open_brackets, LONG_TEMPLATE_ENTRY_START),
            EOF => starts_line = true,
            _ if word.is_soft_keyword() => lexeme.kind = IDENTIFIER,
            _ => {}
        }
        let (kind, lexeme, partner) = (lexeme.kind, index as u32, tokens.len() as u32);
        tokens.push(Token { kind, word, starts_line, is_glued, is_comparison: false, lexeme, partner });
        (starts_line, is_glued) = (false, true);
    }
    Ok(tokens)
}

/// Pairs the token about to be pushed. Braces are trusted most: a closing one abandons the brackets open inside it.
fn close_bracket(tokens: &mut [Token], open_brackets: &mut Vec<usize>, opening: SyntaxKind) {
    if !matches!(opening, LPAR | LBRACKET) {
        while open_brackets.pop_if(|open| matches!(tokens[*open].kind, LPAR | LBRACKET)).is_some() {}
    }
    if let Some(open) = open_brackets.pop_if(|open| tokens[*open].kind == opening) {
        tokens[open].partner = tokens.len() as u32;
    }
}
