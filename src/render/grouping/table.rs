//! The parser's precedence table, for people.

use crate::syntax::{PRECEDENCE_TABLE, PREFIX_OPERATORS, continues_after_line_end};

const POSTFIX_OPERATORS: &str = ".  ?.  ::  ++  --  !!  call()  index[]";

/// A line for each level, from the tightest to the loosest.
pub fn precedence_table() -> String {
    let spelled = |operators: &[(_, &'static str)]| operators.iter().map(|it| it.1).collect::<Vec<_>>().join("  ");
    let unary = [("postfix", "left", POSTFIX_OPERATORS.to_owned()), ("prefix", "right", spelled(PREFIX_OPERATORS))];
    let binary = PRECEDENCE_TABLE.iter().map(|level| (level.name, "left", spelled(level.operators)));
    let mut text = format!("{:<7}{:<16}{:<8}{}\n", "level", "name", "groups", "operators");
    for (number, (name, side, operators)) in (1..).zip(unary.into_iter().chain(binary)) {
        text += &format!("{number:<7}{name:<16}{side:<8}{operators}\n");
    }
    let operators = PRECEDENCE_TABLE.iter().flat_map(|level| level.operators);
    let continuing: Vec<_> = operators.copied().filter(|&(kind, _)| continues_after_line_end(kind)).collect();
    text + &format!(
        "\nLevel 1 binds tightest. A line end finishes the statement, unless the next line starts with one of\n  .  ?.  {}\n",
        spelled(&continuing)
    )
}
