//! Assignments to local variables, which end what is known about them or make them unstable.

use rustc_hash::FxHashMap;

use super::subjects::Path;
use super::{Claim, Fact, Flow};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::scopes::ScopeKind;
use crate::source::Span;

const FEW_FACTS: usize = 32;

/// Where each simple name occurs in a file. Code not resolved yet can only be judged by name.
#[derive(Default)]
pub(in crate::resolve) struct Mentions {
    /// Where each assignment ends.
    assignments: FxHashMap<Name, Vec<u32>>,
    last_use: FxHashMap<Name, u32>,
}

impl Mentions {
    fn of(tree: &Tree) -> Self {
        let mut mentions = Self::default();
        for expr in &tree[tree.all::<Expr>()] {
            if let ExprKind::Assignment { target, .. }
            | ExprKind::AugmentedAssignment { target, .. }
            | ExprKind::Increment { target, .. } = expr.kind
                && let ExprKind::Access(Access { receiver: None, name, .. }) = tree[target].kind
            {
                mentions.assignments.entry(name).or_default().push(expr.origin.span.end.saturating_sub(1));
            } else if let Some(Access { name, name_span, .. }) = expr.kind.access() {
                let last = mentions.last_use.entry(name).or_default();
                *last = name_span.start.max(*last);
            }
        }
        mentions.assignments.values_mut().for_each(|offsets| offsets.sort_unstable());
        mentions
    }

    fn is_assigned_within(&self, name: Name, span: Span) -> bool {
        let offsets = self.assignments.get(&name).map_or(&[][..], Vec::as_slice);
        offsets.get(offsets.partition_point(|&offset| offset < span.start)).is_some_and(|&offset| offset < span.end)
    }
}

#[derive(Default)]
pub(in crate::resolve) struct Writes {
    /// For each local `var`, where its block ends.
    pub ends: FxHashMap<VariableId, u32>,
    /// Variables that are written by a function which may run at any time, with that function.
    escaped: Vec<(VariableId, Span)>,
    facts_worth_keeping: usize,
}

impl Resolver<'_> {
    fn is_assigned_within(&self, variable: VariableId, span: Span) -> bool {
        let header = &self[variable].header;
        header.status.is(Modifiers::MUTABLE) && self.mentions().is_assigned_within(header.name, span)
    }

    /// Forgets the variables that some code assigns to, because it may have run any number of times.
    pub(in crate::resolve) fn forget_assigned_within(&mut self, span: Span) {
        self.forget(|this, variable| this.is_assigned_within(variable, span));
    }

    pub(in crate::resolve) fn forget_variable(&mut self, variable: VariableId) {
        if self.body.subjects.find(Path::Local(variable)).is_some() {
            self.forget(|_, other| other == variable);
        }
    }

    /// Keeps a long function linear: once facts pile up, drops those of variables not named from `offset` on.
    pub(in crate::resolve) fn forget_unused_from(&mut self, offset: u32) {
        if self.body.flow.facts().len() > self.body.writes.facts_worth_keeping * 2 + FEW_FACTS {
            self.forget(|this, variable| {
                let header = &this[variable].header;
                header.origin.sugar != Sugar::WhenSubject
                    && this.mentions().last_use.get(&header.name).is_none_or(|&last| last < offset)
            });
            self.body.writes.facts_worth_keeping = self.body.flow.facts().len();
        }
    }

    fn mentions(&self) -> &Mentions {
        self.file.mentions.get_or_init(|| Mentions::of(&self.file.tree))
    }

    fn forget(&mut self, has_changed: impl Fn(&Self, VariableId) -> bool) {
        let mut flow = std::mem::take(&mut self.body.flow);
        let changed =
            |subject| self.body.subjects.root_variable(subject).is_some_and(|variable| has_changed(self, variable));
        let is_stale_alias = |fact: &Fact| matches!(fact.claim, Claim::Aliases(other) if changed(other));
        // A copy of a variable keeps what was known of it.
        let copies = flow.facts().iter().filter(|fact| is_stale_alias(fact) && !changed(fact.subject));
        let kept: Vec<Fact> = copies
            .flat_map(|copy| flow.claims(flow.unaliased(copy.subject)).map(|claim| Fact { claim, ..*copy }))
            .collect();
        flow.remove(|fact| {
            changed(fact.subject) || fact.given.is_some_and(|(given, _)| changed(given)) || is_stale_alias(fact)
        });
        kept.into_iter().for_each(|fact| flow.add(fact));
        self.body.flow = flow;
    }

    pub(in crate::resolve) fn note_assignment(&mut self, target: ExprId, value: Type) {
        let m = self.module;
        if let ExprKind::Access(Access { target: Target::Variable(variable), .. }) = self[target].kind {
            self.forget_variable(variable);
            if let Some(function) = self
                .escaping_function_around(variable)
                .filter(|&function| !self.body.writes.escaped.contains(&(variable, function)))
            {
                self.body.writes.escaped.push((variable, function));
            }
        }
        if !m.same_type(value, self.ty(target))
            && !m.contains(value, Contents::ERROR | Contents::VARIABLE)
            && let Some(subject) = self.subject_of(target, true)
        {
            self.body.flow.add(Fact { subject, claim: Claim::Is(value), given: None });
        }
    }

    /// The outermost function or class around here that captures the variable and is not run on the spot.
    fn escaping_function_around(&self, variable: VariableId) -> Option<Span> {
        let declared_at = self[variable].header.origin.span.start;
        let spans = self.scopes_around().filter_map(|(kind, _)| match kind {
            ScopeKind::Function(function) if self[function].invocation.is_none() => {
                Some(self[function].header.origin.span)
            }
            ScopeKind::Class(class) => Some(self[self.file.classes.get(&class)?.declaration].header.origin.span),
            _ => None,
        });
        spans.take_while(|span| span.start > declared_at).last()
    }

    /// False for a local `var` that may be assigned to while the code here runs.
    pub(super) fn is_stable_here(&self, expr: ExprId) -> bool {
        let Some(access) = self[self.without_smart_cast(expr)].kind.access() else { return true };
        let variable = match access.target {
            Target::Variable(variable) if self[variable].header.status.is(Modifiers::MUTABLE) => variable,
            Target::Resolved(resolution) => {
                return self[resolution].dispatch_receiver.is_none_or(|receiver| self.is_stable_here(receiver));
            }
            _ => return true,
        };
        let around = self.escaping_function_around(variable);
        let is_written_elsewhere =
            self.body.writes.escaped.iter().any(|&(written, function)| written == variable && Some(function) != around);
        let rest_of_block = around
            .zip(self.body.writes.ends.get(&variable))
            .map(|(function, &end)| Span::new(function.end.min(end), end));
        !is_written_elsewhere && !rest_of_block.is_some_and(|rest| self.is_assigned_within(variable, rest))
    }

    /// What held on every way into a round of a loop still holds at an exit, for variables not assigned on the way there.
    pub(in crate::resolve) fn restore_at_exit(&self, exit: &mut Flow, entering: &Flow, way_to_exit: Span) {
        for fact in entering.facts().iter().filter(|fact| fact.given.is_none() && matches!(fact.claim, Claim::Is(_))) {
            if self
                .body
                .subjects
                .root_variable(fact.subject)
                .is_some_and(|variable| !self.is_assigned_within(variable, way_to_exit))
            {
                exit.add(*fact);
            }
        }
    }

    /// Carries the effects of a lambda's body over to the code after its call. Its smart casts stay behind.
    pub(in crate::resolve) fn leave_lambda(&mut self, function: FunctionId, ends: bool) {
        self.forget_assigned_within(self[function].header.origin.span);
        if matches!(self[function].invocation, Some(InvocationKind::ExactlyOnce | InvocationKind::AtLeastOnce)) {
            self.body.flow.is_dead |= !ends;
        }
    }
}
