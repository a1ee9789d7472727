//! Follows code in the order in which it runs, with one bit for each variable. Each node is visited once.

use std::mem;

use indexmap::IndexSet;
use num_bigint::BigInt;
use rustc_hash::FxBuildHasher;

use crate::fir::*;
use crate::resolve::checks::Checker;
use crate::source::Span;

pub(super) type Variables = IndexSet<VariableId, FxBuildHasher>;

/// A set of variables. In two's complement, -1 holds them all.
type Bits = BigInt;

#[derive(Clone, Default)]
pub(super) struct State {
    /// Assigned on every path to here.
    surely: Bits,
    /// Assigned on some path.
    maybe: Bits,
}

impl State {
    pub fn unreached() -> Self {
        Self { surely: Bits::from(-1), maybe: Bits::ZERO }
    }

    pub fn complete() -> Self {
        Self { surely: Bits::from(-1), maybe: Bits::from(-1) }
    }

    pub fn has(&self, index: usize) -> bool {
        self.surely.bit(index as u64)
    }

    pub fn join(&mut self, other: &Self) {
        self.surely &= &other.surely;
        self.maybe |= &other.maybe;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Break(ExprId),
    Continue(ExprId),
    Return(Option<CallableId>, FunctionId),
}

pub(super) struct Walk<'c, 'a> {
    checker: &'c mut Checker<'a>,
    tracked: &'c Variables,
    are_properties: bool,
    /// False for top-level properties, which only an initializer can give a value.
    pub may_assign: bool,
    pub state: State,
    /// The jumps that have not arrived yet, one for each target, of the innermost `try` or deferred code.
    exits: Vec<(Exit, State)>,
    /// Each assignment so far, by the index of its variable.
    assignments: Vec<(usize, Span)>,
    /// Inside code that may run at any later time.
    is_deferred: bool,
    /// Inside a call that did not resolve, so that nothing is known of how it runs its lambdas.
    is_in_failed_call: bool,
}

impl<'c, 'a> Walk<'c, 'a> {
    pub fn new(checker: &'c mut Checker<'a>, tracked: &'c Variables, are_properties: bool) -> Self {
        Self {
            checker,
            tracked,
            are_properties,
            may_assign: true,
            state: State::default(),
            exits: Vec::new(),
            assignments: Vec::new(),
            is_deferred: false,
            is_in_failed_call: false,
        }
    }

    pub fn has_all(&self) -> bool {
        (0..self.tracked.len()).rev().all(|index| self.state.has(index))
    }

    /// Runs what a member adds to the construction of its class.
    pub fn initializer(&mut self, member: Declaration) {
        match member {
            Declaration::Initializer(block) => self.expr(block),
            Declaration::Variable(id) => {
                let Variable { initializer, delegate, .. } = self.checker.tree[id];
                initializer.or(delegate).into_iter().for_each(|value| self.expr(value));
                if let Some(index) = self.index_of(id).filter(|_| initializer.or(delegate).is_some()) {
                    self.state.surely.set_bit(index as u64, true);
                }
            }
            _ => {}
        }
    }

    pub fn constructor(&mut self, constructor: &Function) {
        constructor.body.into_iter().for_each(|body| self.expr(body));
        self.arrive(|exit| matches!(exit, Exit::Return(symbol, _) if symbol == constructor.symbol));
    }

    fn index_of(&self, variable: VariableId) -> Option<usize> {
        self.tracked.get_index_of(&variable)
    }

    /// The tracked variable that an access is to. A property of another instance is not one.
    fn accessed(&self, access: &Access) -> Option<usize> {
        let tree = self.checker.tree;
        match access.target {
            Target::Variable(variable) if !self.are_properties => self.index_of(variable),
            Target::Resolved(resolution) if self.are_properties => {
                let property = self.checker.property_of(tree[resolution].callable)?;
                let receiver =
                    tree[resolution].dispatch_receiver.map(|it| tree[self.checker.without_smart_cast(it)].kind);
                let is_own = tree[property].owner.is_none_or(|owner| {
                    matches!(receiver, Some(ExprKind::This { target: Some(Receiver::Class(class)), .. }) if class == owner)
                });
                self.index_of(property).filter(|_| is_own)
            }
            _ => None,
        }
    }

    fn error(&mut self, code: &'static str, index: usize, span: Span, problem: &str) {
        if !self.is_in_failed_call {
            let name = self.checker.module.text(self.checker.tree[self.tracked[index]].header.name);
            self.checker.error(code, span, format!("`{name}` {problem}"));
        }
    }

    /// A `val` with an initializer is not among these: resolution reports any assignment to it.
    fn is_assigned_once(&self, index: usize) -> bool {
        let variable = &self.checker.tree[self.tracked[index]];
        !variable.header.status.is(Modifiers::MUTABLE) && variable.initializer.or(variable.delegate).is_none()
    }

    fn has_written_getter(&self, index: usize) -> bool {
        let tree = self.checker.tree;
        tree[self.tracked[index]].getter.is_some_and(|getter| tree[getter].header.origin.sugar == Sugar::None)
    }

    fn read(&mut self, access: &Access) {
        if let Some(index) = self.accessed(access)
            && !self.state.has(index)
            && !(self.are_properties && self.is_deferred)
            && !self.has_written_getter(index)
        {
            self.error("UNINITIALIZED_VARIABLE", index, access.name_span, "may have no value yet when it is read here");
        }
    }

    fn assign(&mut self, target: ExprId, access: &Access) {
        let Some(index) = self.accessed(access).filter(|_| self.may_assign) else { return };
        let span = access.name_span;
        if self.is_assigned_once(index) {
            self.checker.judged_assignments.extend(self.are_properties.then_some(target));
            if self.is_deferred {
                let code = if self.are_properties {
                    "CAPTURED_MEMBER_VAL_INITIALIZATION"
                } else {
                    "CAPTURED_VAL_INITIALIZATION"
                };
                return self.error(code, index, span, "is a `val`, and this code may run any number of times");
            } else if self.state.maybe.bit(index as u64) {
                self.error("VAL_REASSIGNMENT", index, span, "is a `val`, and may have its value already");
            }
        }
        self.assignments.push((index, span));
        self.state.surely.set_bit(index as u64, true);
        self.state.maybe.set_bit(index as u64, true);
    }

    fn leave(&mut self, exit: Exit) {
        self.add_exit(exit, self.state.clone());
    }

    fn add_exit(&mut self, exit: Exit, state: State) {
        match self.exits.iter_mut().find(|other| other.0 == exit) {
            Some((_, other)) => other.join(&state),
            None => self.exits.push((exit, state)),
        }
    }

    fn arrive(&mut self, is_here: impl Fn(Exit) -> bool) {
        let arrived = self.exits.extract_if(.., |&mut (exit, _)| is_here(exit));
        arrived.for_each(|(_, other)| self.state.join(&other));
    }

    fn optional(&mut self, expr: ExprId) {
        let skipped = self.state.clone();
        self.expr(expr);
        self.state.join(&skipped);
    }

    fn deferred(&mut self, declaration: Declaration) {
        let (tree, state, exits) = (self.checker.tree, self.state.clone(), mem::take(&mut self.exits));
        let was_deferred = mem::replace(&mut self.is_deferred, true);
        tree.for_each_body(declaration, &mut |body| {
            self.expr(body);
            self.state.clone_from(&state);
        });
        self.exits = exits;
        self.is_deferred = was_deferred;
    }

    /// Goes back to the start of the code that made the assignments from `first` on.
    fn repeat(&mut self, first: usize) {
        for position in first..self.assignments.len() {
            let (index, span) = self.assignments[position];
            if self.state.maybe.bit(index as u64) && self.is_assigned_once(index) {
                self.error("VAL_REASSIGNMENT", index, span, "is a `val`, and this assignment may run more than once");
            }
        }
    }

    fn assigned_since(&self, first: usize) -> Bits {
        let mut all = Bits::ZERO;
        self.assignments[first..].iter().for_each(|&(index, _)| all.set_bit(index as u64, true));
        all
    }

    pub fn expr(&mut self, expr: ExprId) {
        let (m, tree) = (self.checker.module, self.checker.tree);
        match tree[expr].kind {
            ExprKind::Literal(_) => return,
            ExprKind::Access(access) => {
                access.receiver.into_iter().for_each(|receiver| self.expr(receiver));
                self.read(&access);
            }
            ExprKind::Assignment { target, value } => {
                let access = tree[target].kind.access();
                access.and_then(|access| access.receiver).into_iter().chain([value]).for_each(|part| self.expr(part));
                access.iter().for_each(|access| self.assign(target, access));
            }
            ExprKind::Call(Call { callee: Access { target: Target::Error, .. }, .. }) => {
                let was_in_failed_call = mem::replace(&mut self.is_in_failed_call, true);
                tree.for_each_child(expr, |child| self.expr(child));
                self.is_in_failed_call = was_in_failed_call;
                self.state = State::unreached();
            }
            ExprKind::SafeCall { receiver: left, selector: right }
            | ExprKind::Elvis { left, right }
            | ExprKind::Logic { left, right, .. } => {
                self.expr(left);
                self.optional(right);
            }
            ExprKind::When { subject, branches, is_exhaustive } => {
                subject.and_then(|subject| tree[subject].initializer).into_iter().for_each(|value| self.expr(value));
                self.branches(&tree[branches], is_exhaustive);
            }
            ExprKind::Loop { condition, body, is_do_while, .. } => self.repetition(expr, condition, body, is_do_while),
            ExprKind::Try { body, catches, finally } => self.attempt(body, &tree[catches], finally),
            ExprKind::Jump { is_break: true, target: Some(target) } => self.leave(Exit::Break(target)),
            ExprKind::Jump { target: Some(target), .. } => self.leave(Exit::Continue(target)),
            ExprKind::Return { target: Some(target), value, .. } => {
                self.expr(value);
                self.leave(Exit::Return(tree[target].symbol, target));
                self.state = State::unreached();
            }
            ExprKind::Function { function, .. } => self.lambda(function),
            ExprKind::Object(class) if !self.are_properties => self.object(&tree[class]),
            ExprKind::Object(class) => self.deferred(Declaration::Class(class)),
            ExprKind::Declaration(variable @ Declaration::Variable(_)) => self.initializer(variable),
            ExprKind::Declaration(other) => self.deferred(other),
            ExprKind::SmartCast { value, .. } => return self.expr(value),
            _ => tree.for_each_child(expr, |child| self.expr(child)),
        }
        if m.is_nothing(tree[expr].ty) {
            self.state = State::unreached();
        }
    }

    fn branches(&mut self, branches: &[Branch], is_exhaustive: bool) {
        let mut end = State::unreached();
        for branch in branches {
            branch.condition.into_iter().for_each(|condition| self.expr(condition));
            let skipped = self.state.clone();
            self.expr(branch.result);
            end.join(&mem::replace(&mut self.state, skipped));
        }
        if !is_exhaustive {
            end.join(&self.state);
        }
        self.state = end;
    }

    fn repetition(&mut self, expr: ExprId, condition: ExprId, body: ExprId, is_do_while: bool) {
        let (first, mut finished) = (self.assignments.len(), State::unreached());
        for part in if is_do_while { [body, condition] } else { [condition, body] } {
            self.expr(part);
            match self.checker.tree[part].kind {
                _ if part == body => self.arrive(|exit| exit == Exit::Continue(expr)),
                ExprKind::Literal(Literal::Boolean(true)) => {}
                ExprKind::Literal(Literal::Boolean(false)) => {
                    finished = mem::replace(&mut self.state, State::unreached())
                }
                _ => finished.clone_from(&self.state),
            }
        }
        self.repeat(first);
        self.state.maybe |= finished.maybe;
        self.state.surely = finished.surely;
        self.arrive(|exit| exit == Exit::Break(expr));
    }

    fn attempt(&mut self, body: ExprId, catches: &[Catch], finally: Option<ExprId>) {
        let (before, first, outer_exits) = (self.state.clone(), self.assignments.len(), mem::take(&mut self.exits));
        let interrupted =
            |this: &Self| State { surely: before.surely.clone(), maybe: this.assigned_since(first) | &before.maybe };
        self.expr(body);
        let (mut end, thrown) = (self.state.clone(), interrupted(self));
        for catch in catches {
            self.state.clone_from(&thrown);
            self.expr(catch.body);
            end.join(&self.state);
        }
        if let Some(finally) = finally {
            let first_in_finally = self.assignments.len();
            self.state = interrupted(self);
            self.expr(finally);
            let surely = &self.state.surely;
            self.exits.iter_mut().for_each(|(_, state)| state.surely |= surely);
            end = State { surely: end.surely | surely, maybe: end.maybe | self.assigned_since(first_in_finally) };
        }
        mem::replace(&mut self.exits, outer_exits).into_iter().for_each(|(exit, state)| self.add_exit(exit, state));
        self.state = end;
    }

    fn lambda(&mut self, function: FunctionId) {
        let Function { invocation: Some(kind), body: Some(body), .. } = self.checker.tree[function] else {
            return self.deferred(Declaration::Function(function));
        };
        let (skipped, first) = (self.state.clone(), self.assignments.len());
        self.expr(body);
        self.arrive(|exit| matches!(exit, Exit::Return(_, target) if target == function));
        if matches!(kind, InvocationKind::AtLeastOnce | InvocationKind::Unknown) {
            self.repeat(first);
        }
        if matches!(kind, InvocationKind::AtMostOnce | InvocationKind::Unknown) {
            self.state.join(&skipped);
        }
    }

    /// An anonymous object is initialized on the spot, before any of its functions can run.
    fn object(&mut self, class: &ClassDeclaration) {
        let members = &self.checker.tree[class.members];
        members.iter().for_each(|&member| self.initializer(member));
        for &member in members.iter().filter(|it| matches!(it, Declaration::Function(_) | Declaration::Class(_))) {
            self.deferred(member);
        }
    }
}
