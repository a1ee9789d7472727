//! Type variables and their constraints. Every new constraint is played against the others at once, so a
//! contradiction shows as soon as there is one.

use smallvec::SmallVec;

use crate::fir::*;
use crate::resolve::Module;
use crate::resolve::types::{Approximation, Bound, BoundKind, Subtyping};

/// The work allowed for one statement, in constraints looked at: about a second's worth.
const MAX_STEPS: usize = 500_000_000;

/// What deriving a constraint costs, compared with looking at one.
const STEPS_TO_DERIVE: usize = 200;

/// Why a constraint was added.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::resolve) enum Reason {
    DeclaredBound,
    Argument,
    ExpectedType,
    Fixation,
    /// It is an earlier constraint with a fixed variable put in.
    Restated,
}

#[derive(Clone, Debug)]
pub(super) struct Constraint {
    pub kind: BoundKind,
    pub ty: Type,
    pub history: History,
    /// Tells at a glance whether two constraints have the same type.
    essence: Type,
    /// One bit for each variable in the type, by its number modulo 64.
    variables: u64,
    /// An equality has since taken its place, or it was restated when a variable in it was fixed.
    superseded: bool,
}

impl Constraint {
    pub fn is_proper(&self) -> bool {
        self.variables == 0
    }

    fn mentions(&self, m: &Module, variable: u32) -> bool {
        self.variables >> (variable % 64) & 1 == 1 && m.any_variable(self.ty, |mentioned| mentioned == variable)
    }
}

#[derive(Clone, Debug)]
pub(super) struct History {
    pub reason: Reason,
    /// It follows from a declared bound and something else.
    pub via_declared_bound: bool,
    /// All it says is that `null` must fit.
    pub only_nullability: bool,
    /// The variables that were substituted on the way to it, which are never substituted again.
    through: SmallVec<[u32; 2]>,
}

impl History {
    fn new(reason: Reason) -> Self {
        Self { reason, via_declared_bound: false, only_nullability: false, through: SmallVec::new() }
    }

    fn merged(reason: Reason, a: &Self, b: &Self) -> Self {
        let mut through = a.through.clone();
        through.extend(b.through.iter().copied().filter(|variable| !a.through.contains(variable)));
        Self { through, ..Self::new(reason) }
    }
}

#[derive(Clone, Debug)]
pub(in crate::resolve) struct Variable {
    pub ty: Type,
    pub parameter: Option<TypeParameterId>,
    /// The declared result of the callee that `parameter` belongs to.
    pub callee_result: Option<Type>,
    pub fixed: Option<Type>,
    constraints: SmallVec<[Constraint; 4]>,
    /// The variables whose constraints mention this one.
    pub(super) users: SmallVec<[u32; 4]>,
}

impl Variable {
    /// Whether the callee's result takes values of this type in, so that a narrower type would not do as well.
    fn is_consumed_by_result(&self, m: &Module) -> bool {
        let (Some(result), Some(parameter)) = (self.callee_result, self.parameter) else { return false };
        m.any_part(result, Contents::PARAMETER, &mut |part| {
            let declared = m.class_of(part).map_or(&[][..], |class| m.type_parameters_of(class));
            m.arguments(part).iter().zip(declared).any(|(argument, &declared)| {
                m.head(argument.ty) == TypeKind::Parameter(parameter)
                    && argument.variance != Variance::Out
                    && m[declared].variance != Variance::Out
            })
        })
    }
}

enum Change {
    Constrained(u32),
    Superseded(u32, usize),
    Used(u32),
    Fixed(u32),
}

#[derive(Clone, Copy, Default)]
pub(in crate::resolve) struct Mark {
    variables: usize,
    changes: usize,
    nesting: u16,
}

#[derive(Default)]
pub(in crate::resolve) struct System {
    pub variables: Vec<Variable>,
    changes: Vec<Change>,
    queue: Vec<(Bound, History)>,
    /// The types of the variables, by number; interning each anew would cost more.
    variable_types: Vec<Type>,
    /// The deepest type that was asked about. Consequences can grow without end, so those much deeper are dropped.
    nesting: u16,
    steps: usize,
}

impl System {
    pub fn mark(&self) -> Mark {
        Mark { variables: self.variables.len(), changes: self.changes.len(), nesting: self.nesting }
    }

    pub fn roll_back(&mut self, mark: Mark) {
        for change in self.changes.drain(mark.changes..).rev() {
            match change {
                Change::Constrained(variable) => drop(self.variables[variable as usize].constraints.pop()),
                Change::Superseded(variable, index) => {
                    self.variables[variable as usize].constraints[index].superseded = false
                }
                Change::Used(variable) => drop(self.variables[variable as usize].users.pop()),
                Change::Fixed(variable) => self.variables[variable as usize].fixed = None,
            }
        }
        self.variables.truncate(mark.variables);
        self.nesting = mark.nesting;
        if self.variables.is_empty() && !self.is_overwhelmed() {
            self.steps = 0;
        }
    }

    /// From here on, constraints are ignored and answers mean nothing.
    pub fn is_overwhelmed(&self) -> bool {
        self.steps > MAX_STEPS
    }

    pub fn next_variable(&self) -> u32 {
        self.variables.len() as u32
    }

    pub fn add_variable(&mut self, m: &Module, parameter: Option<TypeParameterId>) -> Type {
        let number = self.variables.len();
        if number == self.variable_types.len() {
            self.variable_types.push(m.simple_type(TypeKind::Variable(number as u32)));
        }
        let ty = self.variable_types[number];
        self.variables.push(Variable {
            ty,
            parameter,
            callee_result: None,
            fixed: None,
            constraints: SmallVec::new(),
            users: SmallVec::new(),
        });
        ty
    }

    pub fn is_open(&self, variable: u32) -> bool {
        self.variables.get(variable as usize).is_some_and(|variable| variable.fixed.is_none())
    }

    pub(super) fn constraints(&self, variable: u32) -> impl Iterator<Item = &Constraint> + Clone {
        self.variables[variable as usize].constraints.iter().filter(|constraint| !constraint.superseded)
    }

    /// Puts in the variables fixed so far.
    pub fn substitute(&self, m: &Module, ty: Type) -> Type {
        m.replace(ty, Contents::VARIABLE, &mut |kind| match kind {
            TypeKind::Variable(variable) => {
                Some(self.substitute(m, self.variables.get(variable as usize)?.fixed?).into())
            }
            _ => None,
        })
    }

    /// Returns false on a contradiction.
    pub fn require_subtype(&mut self, m: &Module, sub: Type, sup: Type, reason: Reason) -> bool {
        if !(m[sub].contents | m[sup].contents).contains(Contents::VARIABLE) {
            return m.is_subtype(sub, sup);
        }
        let (sub, sup) = (self.substitute(m, sub), self.substitute(m, sup));
        self.nesting = self.nesting.max(m[sub].nesting).max(m[sup].nesting);
        let holds = self.enqueue_subtype(m, sub, sup, &History::new(reason));
        self.propagate(m) && holds
    }

    pub fn require_equal(&mut self, m: &Module, a: Type, b: Type, reason: Reason) -> bool {
        match m[a].kind {
            TypeKind::Variable(variable) if self.is_open(variable) && !m[a].nullable => {
                self.nesting = self.nesting.max(m[b].nesting);
                self.queue.push((
                    Bound { variable, kind: BoundKind::Equal, ty: self.substitute(m, b), ignores_null: false },
                    History::new(reason),
                ));
                self.propagate(m)
            }
            _ => self.require_subtype(m, a, b, reason) && self.require_subtype(m, b, a, reason),
        }
    }

    /// Keeps what `add` does only if it succeeds.
    pub fn if_compatible(&mut self, add: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.mark();
        let holds = add(self);
        if !holds {
            self.roll_back(mark);
        }
        holds
    }

    /// Whether `add` would succeed.
    pub fn would_hold(&mut self, add: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.mark();
        let holds = add(self);
        self.roll_back(mark);
        holds
    }

    pub fn fix(&mut self, m: &Module, variable: u32, ty: Type) -> bool {
        let holds = self.require_equal(m, self.variables[variable as usize].ty, ty, Reason::Fixation);
        self.variables[variable as usize].fixed = Some(ty);
        self.changes.push(Change::Fixed(variable));
        for user in self.variables[variable as usize].users.clone() {
            for (index, old) in self.variables[user as usize].constraints.iter_mut().enumerate() {
                if !old.superseded && old.mentions(m, variable) {
                    old.superseded = true;
                    self.changes.push(Change::Superseded(user, index));
                }
            }
        }
        holds
    }

    fn enqueue_subtype(&mut self, m: &Module, sub: Type, sup: Type, history: &History) -> bool {
        let mut subtyping = Subtyping::new(m);
        let holds = subtyping.is_subtype(sub, sup);
        let mut bounds = subtyping.bounds.into_iter().peekable();
        while let Some(mut bound) = bounds.next() {
            let is_converse =
                |other: &Bound| other.variable == bound.variable && other.kind != bound.kind && other.ty == bound.ty;
            if bounds.next_if(is_converse).is_some() {
                bound.kind = BoundKind::Equal;
            }
            self.queue.push((bound, history.clone()));
        }
        holds
    }

    fn propagate(&mut self, m: &Module) -> bool {
        let mut holds = true;
        let mut next = 0;
        while let Some((bound, history)) = self.queue.get(next).filter(|_| !self.is_overwhelmed()).cloned() {
            next += 1;
            self.steps += STEPS_TO_DERIVE;
            if let Some(constraint) = self.record(m, bound, history) {
                holds &= self.play_against_own(m, bound.variable, &constraint);
                self.play_into_users(m, bound.variable, &constraint);
            }
        }
        self.queue.clear();
        holds
    }

    /// Stores a bound, unless it says nothing new.
    fn record(
        &mut self,
        m: &Module,
        Bound { variable, mut kind, mut ty, ignores_null }: Bound,
        history: History,
    ) -> Option<Constraint> {
        let is_trivial =
            m.head(ty) == TypeKind::Variable(variable) && (kind != BoundKind::Lower || !m.is_marked_nullable(ty));
        let is_too_deep =
            !history.through.is_empty() && history.reason != Reason::Restated && m[ty].nesting > self.nesting + 1;
        if is_trivial || is_too_deep || !self.is_open(variable) {
            return None;
        }
        ty = m.without_marks(ty, Marks::UNEXPANDED);
        if ignores_null
            && m.can_be_null(ty)
            && (m.contains(ty, Contents::VARIABLE | Contents::CAPTURED)
                || !self.variables[variable as usize].is_consumed_by_result(m))
        {
            ty = m.definitely_not_null(ty);
        }
        if m.contains(ty, Contents::CAPTURED) {
            ty = match kind {
                BoundKind::Lower => m.approximate_up(ty, Approximation::Temporaries),
                BoundKind::Upper => m.approximate_down(ty, Approximation::Temporaries),
                BoundKind::Equal => ty,
            };
        }
        let (essence, constraints) = (m.essence(ty), &mut self.variables[variable as usize].constraints);
        self.steps += constraints.len();
        for (index, old) in
            constraints.iter_mut().enumerate().filter(|(_, old)| old.essence == essence && !old.superseded)
        {
            // Fixing has to reach the other variables even if the equality is no news.
            let is_stronger = old.history.reason == Reason::DeclaredBound && history.reason != Reason::DeclaredBound
                || old.history.only_nullability && !history.only_nullability
                || kind == BoundKind::Equal
                    && history.reason == Reason::Fixation
                    && old.history.reason != Reason::Fixation;
            if (old.kind == kind || old.kind == BoundKind::Equal) && !is_stronger {
                return None;
            }
            if old.kind != kind && old.history.only_nullability == history.only_nullability {
                kind = BoundKind::Equal;
                old.superseded = true;
                self.changes.push(Change::Superseded(variable, index));
            }
        }
        let mut variables = 0;
        m.any_variable(ty, |mentioned| {
            variables |= 1 << (mentioned % 64);
            if let Some(used) =
                self.variables.get_mut(mentioned as usize).filter(|used| !used.users.contains(&variable))
            {
                used.users.push(variable);
                self.changes.push(Change::Used(mentioned));
            }
            false
        });
        let constraint = Constraint { kind, ty, history, essence, variables, superseded: false };
        self.variables[variable as usize].constraints.push(constraint.clone());
        self.changes.push(Change::Constrained(variable));
        Some(constraint)
    }

    /// From `A <: T` and `T <: B` follows `A <: B`.
    fn play_against_own(&mut self, m: &Module, variable: u32, new: &Constraint) -> bool {
        let mut holds = true;
        for index in 0..self.variables[variable as usize].constraints.len() - 1 {
            let old = &self.variables[variable as usize].constraints[index];
            if old.kind == new.kind && old.kind != BoundKind::Equal || old.ty == new.ty || old.superseded {
                continue;
            }
            let (kind, ty) = (old.kind, old.ty);
            let mut history = History::merged(new.history.reason, &new.history, &old.history);
            let (old_is_declared, old_only_nullability) =
                (old.history.reason == Reason::DeclaredBound, old.history.only_nullability);
            if kind != BoundKind::Upper && new.kind != BoundKind::Lower {
                history.only_nullability = old_only_nullability;
                holds &= self.enqueue_subtype(m, ty, new.ty, &history);
            }
            if kind != BoundKind::Lower && new.kind != BoundKind::Upper {
                history.only_nullability = new.history.only_nullability;
                history.via_declared_bound = old_is_declared && !matches!(m.head(ty), TypeKind::Variable(_));
                holds &= self.enqueue_subtype(m, new.ty, ty, &history);
            }
        }
        holds
    }

    /// From `A <: T` and `List<T> <: U` follows `List<A> <: U`.
    fn play_into_users(&mut self, m: &Module, variable: u32, new: &Constraint) {
        for position in 0..self.variables[variable as usize].users.len() {
            let user = self.variables[variable as usize].users[position];
            if !self.is_open(user) {
                continue;
            }
            let is_fresh =
                |old: &&Constraint| new.history.reason == Reason::Fixation || !old.history.through.contains(&variable);
            let mut derived = SmallVec::<[(Bound, History); 4]>::new();
            for old in self.constraints(user).filter(|old| old.mentions(m, variable)).filter(is_fresh) {
                let kinds: &[BoundKind] = match (old.kind, new.kind) {
                    (BoundKind::Equal, BoundKind::Lower | BoundKind::Upper) => &[BoundKind::Upper, BoundKind::Lower],
                    _ => std::slice::from_ref(&old.kind),
                };
                derived.extend(kinds.iter().filter_map(|&kind| derive(m, variable, new, user, old, kind)));
            }
            self.queue.extend(derived);
            self.steps += self.variables[user as usize].constraints.len();
        }
    }
}

/// The bound of `user` that comes from putting what `new` says about `variable` into `old`, if it is worth having.
fn derive(
    m: &Module,
    variable: u32,
    new: &Constraint,
    user: u32,
    old: &Constraint,
    kind: BoundKind,
) -> Option<(Bound, History)> {
    let (lower, upper) = match new.kind {
        BoundKind::Lower => (new.ty, Type::NULLABLE_ANY),
        BoundKind::Upper => (Type::NOTHING, new.ty),
        BoundKind::Equal => (new.ty, new.ty),
    };
    let ty = match (new.kind, kind) {
        (BoundKind::Equal, _) => m.replace(old.ty, Contents::VARIABLE, &mut |leaf| {
            (leaf == TypeKind::Variable(variable)).then_some(new.ty.into())
        }),
        (_, BoundKind::Lower) => m.approximate_down(old.ty, Approximation::Variable { variable, lower, upper }),
        _ => m.approximate_up(old.ty, Approximation::Variable { variable, lower, upper }),
    };
    let is_trivial = match kind {
        BoundKind::Lower => m.is_nothing(m.lower_bound(ty)),
        BoundKind::Upper => m.same_type(ty, Type::NULLABLE_ANY),
        BoundKind::Equal => false,
    };
    let adds_null =
        m.is_nothing_like(ty) && m.can_be_null(ty) && new.kind == BoundKind::Upper && !m.can_be_null(new.ty);
    let is_recursive =
        !matches!(m.head(ty), TypeKind::Variable(_)) && m.any_variable(ty, |mentioned| mentioned == user);
    let is_informative = new.kind == BoundKind::Equal
        || adds_null
        || holds_unprojected(m, ty, m.head(new.ty)) && !gains_nothing(m, ty, old.ty, new.ty);
    if is_trivial || !is_informative || is_recursive && new.kind != BoundKind::Equal {
        return None;
    }
    let reason = match (old.history.reason, new.history.reason) {
        (Reason::DeclaredBound, Reason::DeclaredBound) => Reason::DeclaredBound,
        (_, Reason::Fixation) => Reason::Restated,
        _ => Reason::Argument,
    };
    let mut history = History::merged(reason, &new.history, &old.history);
    history.through.push(variable);
    history.via_declared_bound = old.history.reason == Reason::DeclaredBound || old.history.via_declared_bound;
    history.only_nullability = adds_null || new.history.only_nullability && m.same_type(new.ty, Type::NULLABLE_NOTHING);
    Some((Bound { variable: user, kind, ty, ignores_null: false }, history))
}

/// Whether a type is, or has as a plain argument, a type with this head.
fn holds_unprojected(m: &Module, ty: Type, head: TypeKind) -> bool {
    m.head(ty) == head
        || m.arguments(ty)
            .iter()
            .any(|argument| argument.variance == Variance::Invariant && holds_unprojected(m, argument.ty, head))
}

/// Whether `derived` has a `Nothing` that only stands for what is unknown.
fn gains_nothing(m: &Module, derived: Type, old: Type, new: Type) -> bool {
    fn has_nothing(m: &Module, ty: Type) -> bool {
        m.is_nothing_like(ty) || m.arguments(ty).iter().any(|argument| has_nothing(m, argument.ty))
    }
    has_nothing(m, derived) && !m.is_marked_nullable(derived) && !has_nothing(m, old) && !has_nothing(m, new)
}

impl Module {
    /// Whether `found` holds for a type variable inside the type.
    pub(super) fn any_variable(&self, ty: Type, mut found: impl FnMut(u32) -> bool) -> bool {
        self.any_part(
            ty,
            Contents::VARIABLE,
            &mut |part| matches!(self[part].kind, TypeKind::Variable(variable) if found(variable)),
        )
    }
}
