//! The one table of binary operators. All of them group to the left, assignment included.

use super::SyntaxKind::{self, *};

/// How tightly a binary operator binds. A greater level binds tighter; prefix and postfix operators beat them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Precedence {
    Assignment,
    Disjunction,
    Conjunction,
    Equality,
    Comparison,
    NamedCheck,
    Elvis,
    InfixCall,
    Range,
    Additive,
    Multiplicative,
    Cast,
}

/// One row of [`PRECEDENCE_TABLE`].
#[derive(Clone, Copy, Debug)]
pub struct Level {
    pub precedence: Precedence,
    pub name: &'static str,
    /// Each operator's token and spelling.
    pub operators: &'static [(SyntaxKind, &'static str)],
}

const fn level(precedence: Precedence, name: &'static str, operators: &'static [(SyntaxKind, &'static str)]) -> Level {
    Level { precedence, name, operators }
}

/// From the tightest level to the loosest.
pub const PRECEDENCE_TABLE: &[Level] = &[
    level(Precedence::Cast, "cast", &[(AS_KEYWORD, "as"), (AS_SAFE, "as?")]),
    level(Precedence::Multiplicative, "multiplicative", &[(MUL, "*"), (DIV, "/"), (PERC, "%")]),
    level(Precedence::Additive, "additive", &[(PLUS, "+"), (MINUS, "-")]),
    level(Precedence::Range, "range", &[(RANGE, ".."), (RANGE_UNTIL, "..<")]),
    level(Precedence::InfixCall, "infix call", &[(IDENTIFIER, "name")]),
    level(Precedence::Elvis, "elvis", &[(ELVIS, "?:")]),
    level(
        Precedence::NamedCheck,
        "named check",
        &[(IN_KEYWORD, "in"), (NOT_IN, "!in"), (IS_KEYWORD, "is"), (NOT_IS, "!is")],
    ),
    level(Precedence::Comparison, "comparison", &[(LT, "<"), (GT, ">"), (LTEQ, "<="), (GTEQ, ">=")]),
    level(Precedence::Equality, "equality", &[(EQEQ, "=="), (EXCLEQ, "!="), (EQEQEQ, "==="), (EXCLEQEQEQ, "!==")]),
    level(Precedence::Conjunction, "conjunction", &[(ANDAND, "&&")]),
    level(Precedence::Disjunction, "disjunction", &[(OROR, "||")]),
    level(
        Precedence::Assignment,
        "assignment",
        &[(EQ, "="), (PLUSEQ, "+="), (MINUSEQ, "-="), (MULTEQ, "*="), (DIVEQ, "/="), (PERCEQ, "%=")],
    ),
];

/// Each prefix operator's token and spelling.
pub const PREFIX_OPERATORS: &[(SyntaxKind, &str)] =
    &[(MINUS, "-"), (PLUS, "+"), (PLUSPLUS, "++"), (MINUSMINUS, "--"), (EXCL, "!")];

/// Whether `operator` at the start of a line continues the expression above it.
pub fn continues_after_line_end(operator: SyntaxKind) -> bool {
    matches!(operator, DOT | SAFE_ACCESS | ELVIS | ANDAND | OROR | AS_KEYWORD | AS_SAFE)
}

impl Precedence {
    pub fn name(self) -> &'static str {
        PRECEDENCE_TABLE[Self::Cast as usize - self as usize].name
    }

    /// The level of `operator` between two operands.
    pub fn of(operator: SyntaxKind) -> Option<Self> {
        static BY_KIND: [Option<Precedence>; SyntaxKind::ALL.len()] = {
            let mut by_kind = [None; SyntaxKind::ALL.len()];
            let mut levels = PRECEDENCE_TABLE;
            while let [level, looser @ ..] = levels {
                let mut operators = level.operators;
                while let [(kind, _), rest @ ..] = operators {
                    by_kind[*kind as usize] = Some(level.precedence);
                    operators = rest;
                }
                levels = looser;
            }
            by_kind
        };
        BY_KIND[operator as usize]
    }
}
