//! What a rule is: its documentation as plain data, and the function that finds it.

use super::context::{Context, Statement};
use super::finding::Finding;
use super::rules::RULES;
use crate::fir::{ClassId, Declaration, ExprId, ExprKind};

/// One kind of surprise. Its prose marks code with backticks, as Markdown does.
pub struct Rule {
    pub name: &'static str,
    pub family: Family,
    /// False for a kind that is often intended.
    pub is_default: bool,
    /// What happens, in one sentence.
    pub summary: &'static str,
    /// The part of the language that makes it happen.
    pub why: &'static str,
    /// What the rule reports, and which look-alikes it leaves alone.
    pub reports: &'static str,
    pub fix: &'static str,
    pub example: Example,
    pub(super) check: Check,
}

/// The stage of the compiler at which a surprise arises.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Family {
    Syntax,
    Desugaring,
    Resolution,
    Polymorphism,
    Evaluation,
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Desugaring => "desugaring",
            Self::Resolution => "resolution",
            Self::Polymorphism => "polymorphism",
            Self::Evaluation => "evaluation",
        }
    }

    /// The words that lead in to [`Finding::actually`].
    pub fn verb(self) -> &'static str {
        match self {
            Self::Syntax => "Groups as",
            Self::Desugaring => "Expands to",
            Self::Resolution => "Resolves to",
            Self::Polymorphism | Self::Evaluation => "Runs as",
        }
    }
}

/// A program with a `main` that shows the surprise.
pub struct Example {
    pub(super) file: &'static str,
    /// What it prints on the JVM.
    pub output: &'static str,
}

impl Example {
    /// The program, without its `package` line.
    pub fn program(&self) -> &'static str {
        self.file.split_once('\n').map_or(self.file, |(_, rest)| rest.trim_start())
    }
}

/// The sample of a rule, whose output kotlinc has confirmed.
macro_rules! example {
    ($name:literal) => {
        $crate::explain::Example {
            file: include_str!(concat!("../../../fixtures/surprises/", $name, "/surprise.kt")),
            output: include_str!(concat!("../../../fixtures/surprises/", $name, "/surprise.out")),
        }
    };
}
pub(super) use example;

pub(super) type ExpressionCheck = fn(&Context, ExprId) -> Option<Finding>;
pub(super) type DeclarationCheck = fn(&Context, Declaration) -> Option<Finding>;
pub(super) type StatementsCheck = fn(&Context, &[Statement]) -> Vec<Finding>;
pub(super) type MembersCheck = fn(&Context, Option<ClassId>, &[Declaration]) -> Vec<Finding>;

/// When the walk calls a rule.
pub(super) enum Check {
    Expression(&'static [On], ExpressionCheck),
    Declaration(DeclarationCheck),
    /// The statements of a block or of a script, if there are several.
    Statements(StatementsCheck),
    /// The members of a class, or the top-level declarations of a file.
    Members(MembersCheck),
}

/// The kinds of expression that rules watch.
#[derive(Clone, Copy)]
pub(super) enum On {
    Access,
    Assignment,
    Block,
    Call,
    Elvis,
    Equality,
    Return,
    This,
    TypeOperation,
    When,
}

impl On {
    pub const COUNT: usize = Self::When as usize + 1;

    pub fn of(kind: &ExprKind) -> Option<Self> {
        Some(match kind {
            ExprKind::Access(_) => Self::Access,
            ExprKind::Assignment { .. } => Self::Assignment,
            ExprKind::Block(_) => Self::Block,
            ExprKind::Call(_) => Self::Call,
            ExprKind::Elvis { .. } => Self::Elvis,
            ExprKind::Equality { .. } => Self::Equality,
            ExprKind::Return { .. } => Self::Return,
            ExprKind::This { .. } => Self::This,
            ExprKind::TypeOperation { .. } => Self::TypeOperation,
            ExprKind::When { .. } => Self::When,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone, thiserror::Error)]
#[error("no rule is named `{name}`; the nearest is `{nearest}`, and `firlens rules` lists them all")]
pub struct UnknownRule {
    pub name: String,
    pub nearest: &'static str,
}

impl Rule {
    pub fn named(name: &str) -> Result<&'static Self, UnknownRule> {
        RULES.iter().copied().find(|rule| rule.name == name).ok_or_else(|| {
            let distance = |rule: &&&Rule| (!rule.name.contains(name), strsim::levenshtein(rule.name, name));
            UnknownRule { name: name.into(), nearest: RULES.iter().min_by_key(distance).map_or("", |rule| rule.name) }
        })
    }

    /// The rules that `check` uses unless told otherwise.
    pub fn defaults() -> Vec<&'static Self> {
        RULES.iter().copied().filter(|rule| rule.is_default).collect()
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl std::fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}
