//! Resolves bodies: walks declarations and expressions, and hands each name to overload resolution.

mod annotations;
mod assignments;
mod constructors;
mod contracts;
mod control;
mod declarations;
mod delegates;
mod expressions;
mod integers;
mod names;
mod operators;
mod variables;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::flow::{Flow, Subjects, Writes};
use super::infer::Inference;
use crate::fir::*;

/// What the place of an expression asks of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expect {
    /// Its value is not used.
    Statement,
    Anything,
    /// Like `Anything`, but a class or a package will do too.
    Receiver,
    /// The call around it has a say in its type, so it may stay open.
    Argument,
    /// Like `Argument`, but it need not have a value, as at the end of a lambda.
    Loose,
    Type(Expected),
    /// It is the operand of `as`.
    Cast(Type),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Expected {
    pub ty: Type,
    /// False for a branch, which is completed together with its `when`.
    pub completes: bool,
    /// It need not have a value, and `Unit` is only a hint.
    pub is_lenient: bool,
    /// A `when` takes this very type. Not so in an assignment, which would lose its smart cast.
    pub is_exact: bool,
}

impl Expected {
    pub fn new(ty: Type) -> Self {
        Self { ty, completes: true, is_lenient: false, is_exact: true }
    }

    pub fn lenient(ty: Type) -> Self {
        Self { is_lenient: true, ..Self::new(ty) }
    }
}

impl Expect {
    pub fn of_type(ty: Type) -> Self {
        if ty == Type::UNKNOWN { Self::Anything } else { Self::Type(Expected::new(ty)) }
    }

    pub fn ty(self) -> Option<Type> {
        if let Self::Type(expected) = self { Some(expected.ty) } else { None }
    }

    pub fn completes(self) -> bool {
        !matches!(self, Self::Argument | Self::Loose | Self::Type(Expected { completes: false, .. }))
    }

    pub fn needs_value(self) -> bool {
        !matches!(self, Self::Statement | Self::Loose | Self::Type(Expected { is_lenient: true, .. }))
    }

    /// What a `when` or a `try` in this place asks of its branches.
    pub fn for_branch(self) -> Self {
        match self {
            Self::Type(expected) => Self::Type(Expected { completes: false, ..expected }),
            _ if self.needs_value() => Self::Argument,
            _ => Self::Loose,
        }
    }

    /// For an operator whose own type matters even where its value is not used.
    pub fn as_value(self) -> Self {
        if matches!(self, Self::Statement | Self::Receiver) { Self::Anything } else { self }
    }
}

/// A lambda whose body is being resolved.
pub(super) struct OpenLambda {
    pub function: FunctionId,
    pub expected: Option<Type>,
    pub results: SmallVec<[ExprId; 2]>,
    pub has_bare_return: bool,
    /// A `return` from it can be reached.
    pub can_return: bool,
}

struct OpenLoop {
    expr: ExprId,
    /// Each with where it stands.
    breaks: Vec<(Flow, u32)>,
    continues: Vec<Flow>,
}

/// The state of the walk through one declaration that is not local.
#[derive(Default)]
pub(super) struct BodyState {
    pub infer: Inference,
    pub flow: Flow,
    pub subjects: Subjects,
    pub writes: Writes,
    pub lambdas: Vec<OpenLambda>,
    loops: Vec<OpenLoop>,
    /// Where the innermost block ends.
    block_end: u32,
    /// Here `[a, b]` is an array.
    in_annotation: bool,
    /// Calls such as `1 + 2`, which can still become a `Long`.
    integer_operators: FxHashSet<ExprId>,
    /// Inside the lambdas of a call that failed, names are unresolved for want of a receiver, not by mistake.
    pub in_failed_call: u32,
}
