//! Type inference: the constraint system, and the calls, lambdas and references that wait in it.
//!
//! One system serves a whole body. A candidate is tried by adding to it and rolling back, and a call that is an
//! argument simply leaves its variables there for the call around it.

mod completion;
mod fixation;
mod lambda_bodies;
mod lambda_shapes;
mod result_type;
mod synthetic;
mod system;
mod write_back;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) use system::{Reason, System};

use super::calls::Candidate;
use super::flow::Flow;
use super::scopes::ScopeId;
use crate::fir::*;

/// A call whose callee is chosen but whose types may not be known yet.
#[derive(Clone)]
pub(super) struct OpenCall {
    pub expr: ExprId,
    /// `None` for `when`, `try`, `?:`, `!!` and a lone lambda, which are inferred as if they were calls.
    pub candidate: Option<Candidate>,
    pub variables: std::ops::Range<u32>,
    /// One for each type parameter: a variable, or the type that was written.
    pub type_arguments: SmallVec<[Type; 3]>,
    pub arguments: SmallVec<[Argument; 3]>,
    pub waiting: Nodes,
    pub result: Type,
}

impl OpenCall {
    pub fn new(expr: ExprId, candidate: Option<Candidate>, first_variable: u32) -> Self {
        Self {
            expr,
            candidate,
            variables: first_variable..first_variable,
            type_arguments: SmallVec::new(),
            arguments: SmallVec::new(),
            waiting: Nodes::new(),
            result: Type::UNKNOWN,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Argument {
    pub expr: ExprId,
    pub parameter: u32,
    pub expected: Type,
    /// The interface that the argument converts to; `expected` is then its function type.
    pub converts_to: Option<Type>,
}

/// Something inside an open call that is open too.
#[derive(Clone, Copy)]
pub(super) enum Node {
    Call(u32),
    Atom(u32),
}

pub(super) type Nodes = SmallVec<[Node; 3]>;

/// A lambda or a callable reference, which can be resolved only once enough is known about what is expected of it.
#[derive(Clone)]
pub(super) struct Atom {
    pub expr: ExprId,
    pub expected: Option<Type>,
    pub kind: AtomKind,
    pub is_analyzed: bool,
    /// The variables made for it.
    pub variables: SmallVec<[u32; 2]>,
    pub waiting: Nodes,
}

#[derive(Clone)]
pub(super) enum AtomKind {
    /// A lambda that is expected to be a type variable, so that its shape is still unknown.
    Shapeless,
    Lambda(LambdaShape),
    /// Once its callee is chosen, that waits in it as a call.
    Reference,
}

#[derive(Clone)]
pub(super) struct LambdaShape {
    pub is_suspend: bool,
    pub receiver: Option<Type>,
    pub parameters: SmallVec<[Type; 3]>,
    pub result: Type,
    /// The expressions that it returns, once analyzed.
    pub results: SmallVec<[ExprId; 2]>,
    pub returns_unit: bool,
}

/// Where a lambda or a reference stands, for when it is resolved later.
#[derive(Clone)]
pub(super) struct Place {
    pub scope: ScopeId,
    pub flow: Flow,
}

#[derive(Default)]
pub(super) struct Inference {
    pub system: System,
    pub calls: Vec<OpenCall>,
    pub atoms: Vec<Atom>,
    pub open_calls: FxHashMap<ExprId, u32>,
    pub places: FxHashMap<ExprId, Place>,
    /// While a builder lambda is analyzed: the variables before it, and the calls in it that had to stay open.
    pub builder: Option<Builder>,
    /// What got a type with variables in it inside a builder lambda.
    pub unsettled_expressions: Vec<ExprId>,
    pub unsettled_types: Vec<TypeRefId>,
}

pub(super) struct Builder {
    pub outer_variables: u32,
    pub deferred: Nodes,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Snapshot {
    system: system::Mark,
    atoms: usize,
    calls: usize,
}

impl Inference {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { system: self.system.mark(), atoms: self.atoms.len(), calls: self.calls.len() }
    }

    pub fn roll_back(&mut self, snapshot: Snapshot) {
        self.system.roll_back(snapshot.system);
        self.atoms.truncate(snapshot.atoms);
        self.calls.truncate(snapshot.calls);
    }

    pub fn add_atom(&mut self, expr: ExprId, expected: Option<Type>, kind: AtomKind) -> u32 {
        self.atoms.push(Atom {
            expr,
            expected,
            kind,
            is_analyzed: false,
            variables: SmallVec::new(),
            waiting: Nodes::new(),
        });
        self.atoms.len() as u32 - 1
    }

    /// Empty again, but with its buffers.
    pub fn cleared(mut self) -> Self {
        self.roll_back(Snapshot::default());
        self.open_calls.clear();
        self.places.clear();
        self
    }
}
