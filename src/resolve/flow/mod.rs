//! Data flow: what is known about stable values at each point of a body, for smart casts and exhaustiveness.
//!
//! There is no graph. A [`Flow`] is carried along as the body is resolved, copied at branches and joined after them.

mod exhaustiveness;
mod outcomes;
mod subjects;
mod writes;

use std::rc::Rc;

use smallvec::SmallVec;

pub(super) use outcomes::Outcome;
use subjects::SubjectId;
pub(super) use subjects::Subjects;
pub(super) use writes::{Mentions, Writes};

use super::Resolver;
use super::record::SmartCast;
use super::scopes::ImplicitReceiver;
use crate::fir::*;

#[derive(Clone, Copy, PartialEq, Debug)]
enum Claim {
    Is(Type),
    IsNot(Type),
    IsNotEntry(CallableId),
    IsNotBoolean(bool),
    /// It holds the same value as another subject.
    Aliases(SubjectId),
}

#[derive(Clone, Copy, PartialEq, Debug)]
struct Fact {
    subject: SubjectId,
    claim: Claim,
    /// It holds only once a variable turns out a certain way, as after `val isText = x is String`.
    given: Option<(SubjectId, Outcome)>,
}

type Facts = SmallVec<[Fact; 4]>;

#[derive(Clone, Default)]
pub(super) struct Flow {
    facts: Option<Rc<Vec<Fact>>>,
    /// No execution gets here.
    pub is_dead: bool,
}

impl Flow {
    fn facts(&self) -> &[Fact] {
        self.facts.as_ref().map_or(&[], |facts| facts)
    }

    fn add(&mut self, fact: Fact) {
        if !self.facts().contains(&fact) {
            Rc::make_mut(self.facts.get_or_insert_default()).push(fact);
        }
    }

    fn remove(&mut self, is_stale: impl Fn(&Fact) -> bool) {
        if let Some(facts) = self.facts.as_mut().filter(|facts| facts.iter().any(&is_stale)) {
            Rc::make_mut(facts).retain(|fact| !is_stale(fact));
        }
    }

    fn claims(&self, subject: SubjectId) -> impl Iterator<Item = Claim> {
        self.facts().iter().filter(move |fact| fact.subject == subject && fact.given.is_none()).map(|fact| fact.claim)
    }

    /// The subject that facts about this one are recorded for.
    fn unaliased(&self, subject: SubjectId) -> SubjectId {
        self.claims(subject)
            .find_map(|claim| if let Claim::Aliases(other) = claim { Some(other) } else { None })
            .unwrap_or(subject)
    }

    /// What is known through an alias is restated for the alias itself, which may be about to change.
    pub fn with_aliases_spelled_out(&self) -> Self {
        let mut flow = self.clone();
        for alias in self.facts().iter().filter(|fact| matches!(fact.claim, Claim::Aliases(_))) {
            self.claims(self.unaliased(alias.subject)).for_each(|claim| flow.add(Fact { claim, ..*alias }));
        }
        flow
    }

    pub fn dead(&self) -> Self {
        Self { is_dead: true, ..self.clone() }
    }
}

impl Resolver<'_> {
    /// The type of a subject, narrowed by all that is known of it.
    fn narrowed(&self, flow: &Flow, subject: SubjectId, declared: Type) -> Type {
        let m = self.module;
        let known = flow.claims(subject).filter_map(|claim| if let Claim::Is(ty) = claim { Some(ty) } else { None });
        let mut types: SmallVec<[Type; 4]> = known.chain([declared]).collect();
        if types.len() == 1 {
            return declared;
        }
        if types.contains(&Type::NULLABLE_NOTHING) && types.iter().all(|&ty| m.can_be_null(ty)) {
            return Type::NULLABLE_NOTHING;
        }
        types.retain(|ty| *ty != Type::NULLABLE_NOTHING);
        let narrowed = m.intersect(&types);
        if m.same_type(narrowed, declared) { declared } else { narrowed }
    }

    pub(super) fn narrowed_receiver_type(&self, receiver: ImplicitReceiver) -> Type {
        let flow = &self.body.flow;
        let subject = if flow.facts().is_empty() { None } else { self.known_receiver_subject(receiver.receiver) };
        subject.map_or(receiver.ty, |subject| self.narrowed(flow, subject, receiver.ty))
    }

    pub(super) fn smart_casts_in_force(&self) -> Vec<SmartCast> {
        let cast_of = |fact: &Fact| {
            let declared = self.body.subjects.declared_type(fact.subject);
            let narrowed = self.narrowed(&self.body.flow, fact.subject, declared);
            let subject = self.readable_subject(fact.subject).filter(|_| narrowed != declared)?;
            Some(SmartCast { subject, declared, narrowed })
        };
        self.body.flow.facts().iter().filter_map(cast_of).collect()
    }

    /// Wraps a variable that has just been read in a smart cast, if it has a narrower type here.
    pub(super) fn apply_smart_cast(&mut self, expr: ExprId) {
        if self.body.flow.facts().is_empty() {
            return;
        }
        let Some(subject) = self.subject_of(expr, false) else { return };
        let narrowed = self.narrowed(&self.body.flow, subject, self.ty(expr));
        if narrowed == self.ty(expr) {
            return;
        }
        if self.body.subjects.may_change(subject) || !self.is_stable_here(expr) {
            let span = self.span(expr);
            self.body.subjects.refused_casts.push((span, narrowed));
        } else {
            let value = self.move_aside(expr);
            self[expr].kind = ExprKind::SmartCast { value, is_stable: true };
            self[expr].ty = narrowed;
        }
    }

    pub(super) fn without_smart_cast(&self, expr: ExprId) -> ExprId {
        if let ExprKind::SmartCast { value, .. } = self[expr].kind { value } else { expr }
    }

    /// A smart cast to `Nothing?` says that a value is null, but takes no members away.
    pub(super) fn type_as_receiver(&self, expr: ExprId) -> Type {
        self.ty(if self.module.is_nothing_like(self.ty(expr)) { self.without_smart_cast(expr) } else { expr })
    }

    /// What holds after any of several paths.
    pub(super) fn join_flows(&self, flows: impl IntoIterator<Item = Flow>) -> Flow {
        flows.into_iter().reduce(|a, b| self.join_two(a, b)).unwrap_or_else(|| self.body.flow.dead())
    }

    fn join_two(&self, mut a: Flow, b: Flow) -> Flow {
        if b.is_dead != a.is_dead {
            return if a.is_dead { b } else { a };
        }
        if a.facts().is_empty() || std::ptr::eq(a.facts(), b.facts()) {
            return a;
        }
        let m = self.module;
        // The paths share what was known before they parted, in the same order.
        let shared = a.facts().iter().zip(b.facts()).take_while(|(a, b)| a == b).count();
        let lost: Facts =
            a.facts()[shared..].iter().filter(|fact| !b.facts()[shared..].contains(fact)).copied().collect();
        let mut widened = Facts::new();
        for fact in lost.iter().filter(|fact| fact.given.is_none() && matches!(fact.claim, Claim::Is(_))) {
            let declared = self.body.subjects.declared_type(fact.subject);
            let types = [&a, &b].map(|flow| self.narrowed(flow, fact.subject, declared));
            if !types.contains(&declared) {
                let joined = m.common_supertype(&types);
                let is_news = !m.is_subtype(declared, joined) || m.is_flexible(declared) && !m.can_be_null(joined);
                widened.extend(is_news.then_some(Fact { claim: Claim::Is(joined), ..*fact }));
            }
        }
        a.remove(|fact| lost.contains(fact));
        widened.into_iter().for_each(|fact| a.add(fact));
        a
    }

    /// Joins another path into the current one.
    pub(super) fn join_into_flow(&mut self, other: Flow) {
        let current = std::mem::take(&mut self.body.flow);
        self.body.flow = self.join_two(other, current);
    }

    /// Adds what holds at the end of code that is known to have run.
    pub(super) fn adopt_facts(&mut self, end: &Flow) {
        let shared = end.facts().iter().zip(self.body.flow.facts()).take_while(|(a, b)| a == b).count();
        end.facts()[shared..].iter().for_each(|&fact| self.body.flow.add(fact));
    }
}
