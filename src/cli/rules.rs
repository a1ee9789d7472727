//! `firlens rules`

use std::fmt::Write;
use std::num::NonZeroUsize;

use super::colour::Palette;
use super::{Status, batch};
use crate::explain::{Rule, text};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  firlens rules\n  firlens rules else-if-postfix")]
pub struct Arguments {
    /// The rule to teach [default: list them all]
    #[arg(value_name = "NAME", value_parser = Rule::named)]
    rule: Option<&'static Rule>,
}

pub fn run(arguments: &Arguments, jobs: Option<NonZeroUsize>) -> Status {
    batch::run(&["rules"], jobs, |_, reporter| {
        reporter.palette = Palette::Prose;
        _ = reporter.write_str(&arguments.rule.map_or_else(text::rule_list, text::rule));
    })
}
