//! What follows from the value that an expression turns out to have.

use super::subjects::Path;
use super::{Claim, Fact, Facts, Flow};
use crate::fir::*;
use crate::resolve::Resolver;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::resolve) enum Outcome {
    True,
    False,
    Null,
    NotNull,
}

impl Outcome {
    fn of(value: bool) -> Self {
        if value { Self::True } else { Self::False }
    }

    fn of_null_check(is_null: bool) -> Self {
        if is_null { Self::Null } else { Self::NotNull }
    }

    fn as_boolean(self) -> Option<bool> {
        matches!(self, Self::True | Self::False).then_some(self == Self::True)
    }

    fn implies(self, other: Self) -> bool {
        self == other || other == Self::NotNull && self != Self::Null
    }
}

impl<'m> Resolver<'m> {
    fn learn(&mut self, gather: impl FnOnce(&mut Self, &mut Facts)) {
        let mut facts = Facts::new();
        gather(self, &mut facts);
        facts.into_iter().for_each(|fact| self.body.flow.add(fact));
    }

    /// The current flow, given the outcome of an expression just resolved.
    pub(in crate::resolve) fn flow_if(&mut self, expr: ExprId, outcome: Outcome) -> Flow {
        let current = self.body.flow.clone();
        self.assume(expr, outcome);
        std::mem::replace(&mut self.body.flow, current)
    }

    pub(in crate::resolve) fn assume(&mut self, expr: ExprId, outcome: Outcome) {
        self.learn(|this, facts| this.gather(expr, outcome, facts));
    }

    pub(in crate::resolve) fn assume_type(&mut self, expr: ExprId, ty: Type) {
        self.learn(|this, facts| this.gather_type(expr, ty, facts));
    }

    /// Applies what a callee's contract promises for a normal return.
    pub(in crate::resolve) fn assume_returned(&mut self, call: ExprId) {
        if !self.effects_of(call).is_empty() {
            self.learn(|this, facts| this.gather_contract(call, None, facts));
        }
    }

    /// Lets a new variable stand for its initializer: as the same value, or as the outcome of a check.
    pub(in crate::resolve) fn link_variable(
        &mut self,
        variable: VariableId,
        initializer: ExprId,
        is_type_written: bool,
    ) {
        let (m, ty) = (self.module, self[self[variable].ty].ty);
        let is_boolean = m.class_of(ty) == Some(ClassId::BOOLEAN);
        let is_final = |class: &Class| class.status.modality == Modality::Final && class.kind != ClassKind::Enum;
        let is_read =
            matches!(self[self.without_smart_cast(initializer)].kind, ExprKind::Access(_) | ExprKind::This { .. });
        if !m.can_be_null(ty) && !is_boolean && m.class_of(ty).and_then(|class| m.class(class)).is_some_and(is_final)
            || is_read && is_type_written
        {
            return;
        }
        if is_read {
            let other = self
                .subject_of(initializer, true)
                .filter(|&other| !self.body.subjects.may_change(other) && self.is_stable_here(initializer));
            let subject = self.body.subjects.add(Path::Local(variable), ty);
            return other
                .into_iter()
                .for_each(|other| self.body.flow.add(Fact { subject, claim: Claim::Aliases(other), given: None }));
        }
        for &outcome in &[Outcome::NotNull, Outcome::True, Outcome::False]
            [..if is_boolean { 3 } else { usize::from(m.can_be_null(ty)) }]
        {
            let mut facts = Facts::new();
            self.gather(initializer, outcome, &mut facts);
            for fact in facts {
                let given = Some((self.body.subjects.add(Path::Local(variable), ty), outcome));
                self.body.flow.add(Fact { given, ..fact });
            }
        }
    }

    fn claim(&mut self, expr: ExprId, claim: Claim, facts: &mut Facts) {
        facts.extend(self.subject_of(expr, true).map(|subject| Fact { subject, claim, given: None }));
    }

    fn gather_type(&mut self, expr: ExprId, ty: Type, facts: &mut Facts) {
        let m = self.module;
        if !m.can_be_null(ty) {
            self.gather(expr, Outcome::NotNull, facts);
        }
        match self[expr].kind {
            ExprKind::SafeCall { selector, .. } if !m.can_be_null(ty) => self.gather_type(selector, ty, facts),
            _ if !m.is_subtype(self.ty(self.without_smart_cast(expr)), ty) => self.claim(expr, Claim::Is(ty), facts),
            _ => {}
        }
    }

    fn gather(&mut self, expr: ExprId, outcome: Outcome, facts: &mut Facts) {
        match (self[expr].kind, outcome.as_boolean()) {
            (ExprKind::SafeCall { receiver, selector }, _) if outcome != Outcome::Null => {
                self.gather(receiver, Outcome::NotNull, facts);
                self.gather(selector, outcome, facts);
            }
            (ExprKind::TypeOperation { operator: TypeOperator::SafeAs, operand, ty }, _)
                if outcome != Outcome::Null =>
            {
                self.gather_type(operand, self.module.definitely_not_null(self[ty].ty), facts);
            }
            (
                ExprKind::TypeOperation { operator: operator @ (TypeOperator::Is | TypeOperator::IsNot), operand, ty },
                Some(is_true),
            ) => {
                self.gather_instance_check(operand, self[ty].ty, is_true == (operator == TypeOperator::Is), facts);
            }
            (ExprKind::Equality { operator, left, right }, Some(is_true)) => {
                let is_equal = is_true == matches!(operator, EqualityOperator::Equal | EqualityOperator::Identical);
                let is_identity = matches!(operator, EqualityOperator::Identical | EqualityOperator::NotIdentical);
                let implies_type = is_identity || is_equal && self.compares_by_identity(self.ty(left));
                self.gather_equality(left, right, is_equal, implies_type, facts);
                self.gather_equality(right, left, is_equal, implies_type, facts);
            }
            (ExprKind::Logic { operator, left, right }, Some(is_true))
                if is_true == (operator == LogicOperator::And) =>
            {
                self.gather(left, outcome, facts);
                self.gather(right, outcome, facts);
            }
            (ExprKind::Elvis { left, right }, Some(is_true)) if matches!(self[right].kind, ExprKind::Literal(Literal::Boolean(other)) if other != is_true) =>
            {
                self.gather(left, outcome, facts);
            }
            (ExprKind::Call(_), is_true) => match self.negated_operand(expr).zip(is_true) {
                Some((operand, is_true)) => self.gather(operand, Outcome::of(!is_true), facts),
                None => self.gather_contract(expr, Some(outcome), facts),
            },
            _ => self.gather_about_subject(expr, outcome, facts),
        }
    }

    fn gather_about_subject(&mut self, expr: ExprId, outcome: Outcome, facts: &mut Facts) {
        let may_be_null = self.module.can_be_null(self.ty(self.without_smart_cast(expr)));
        let Some(subject) = self.subject_of(expr, may_be_null) else { return };
        if may_be_null {
            facts.push(Fact {
                subject,
                claim: Claim::Is(if outcome == Outcome::Null { Type::NULLABLE_NOTHING } else { Type::ANY }),
                given: None,
            });
        }
        let follows =
            |fact: &&Fact| fact.given.is_some_and(|(given, needed)| given == subject && outcome.implies(needed));
        facts.extend(self.body.flow.facts().iter().filter(follows).map(|fact| Fact { given: None, ..*fact }));
    }

    fn gather_instance_check(&mut self, operand: ExprId, ty: Type, is_instance: bool, facts: &mut Facts) {
        if is_instance {
            return self.gather_type(operand, ty, facts);
        }
        self.claim(operand, Claim::IsNot(ty), facts);
        if self.module.is_marked_nullable(ty) {
            self.gather(operand, Outcome::NotNull, facts);
        }
    }

    /// What comparing `value` with `other` says about `value`.
    fn gather_equality(&mut self, value: ExprId, other: ExprId, is_equal: bool, implies_type: bool, facts: &mut Facts) {
        let (m, other_type) = (self.module, self.ty(other));
        let entry = self[other]
            .kind
            .resolution()
            .map(|resolution| self[resolution].callable)
            .filter(|&callable| m[callable].kind == CallableKind::EnumEntry);
        match self[other].kind {
            _ if m.same_type(other_type, Type::NULLABLE_NOTHING) => {
                self.gather(value, Outcome::of_null_check(is_equal), facts)
            }
            ExprKind::Literal(Literal::Boolean(constant)) => {
                self.claim(value, Claim::IsNotBoolean(constant != is_equal), facts);
                if is_equal || m.is_exactly(self.ty(value), ClassId::BOOLEAN) {
                    self.gather(value, Outcome::of(constant == is_equal), facts);
                }
            }
            _ if is_equal && implies_type && !(m.can_be_null(other_type) && m.can_be_null(self.ty(value))) => {
                self.gather_type(value, other_type, facts)
            }
            _ if is_equal && !m.can_be_null(other_type) => self.gather(value, Outcome::NotNull, facts),
            _ if is_equal => {}
            ExprKind::Qualifier { object: Some(_), .. } => self.claim(value, Claim::IsNot(other_type), facts),
            _ => entry.into_iter().for_each(|entry| self.claim(value, Claim::IsNotEntry(entry), facts)),
        }
    }

    /// A final class whose `equals` is that of `Any`, or is known to compare classes too.
    fn compares_by_identity(&self, ty: Type) -> bool {
        let m = self.module;
        let Some((class, symbol)) = m.class_of(ty).and_then(|class| Some((class, m.class(class)?))) else {
            return false;
        };
        let is_plain = || {
            symbol.status.modality == Modality::Final
                && m.class_members(class, Name::EQUALS).iter().all(|&equals| m[equals].owner == Some(ClassId::ANY))
        };
        class == ClassId::STRING || class.is_primitive() || symbol.kind == ClassKind::Enum || is_plain()
    }

    /// The `a` of `!a`.
    pub(in crate::resolve) fn negated_operand(&self, expr: ExprId) -> Option<ExprId> {
        let resolution = self[self[expr].kind.resolution()?];
        let callable = &self.module[resolution.callable];
        resolution.dispatch_receiver.filter(|_| callable.name == Name::NOT && callable.owner == Some(ClassId::BOOLEAN))
    }

    fn effects_of(&self, call: ExprId) -> &'m [Effect] {
        let (m, resolution) = (self.module, self[call].kind.resolution());
        resolution.and_then(|it| m[m.original(self[it].callable)].contract.get()).map_or(&[], |effects| effects)
    }

    fn gather_contract(&mut self, call: ExprId, outcome: Option<Outcome>, facts: &mut Facts) {
        let Some(resolution) = self[call].kind.resolution().map(|resolution| self[resolution]) else { return };
        for effect in self.effects_of(call) {
            let Effect::Returns { value, implies: Some(condition) } = effect else { continue };
            let promised = match value {
                Returned::Anything => None,
                Returned::True => Some(Outcome::True),
                Returned::False => Some(Outcome::False),
                Returned::Null => Some(Outcome::Null),
                Returned::NotNull => Some(Outcome::NotNull),
            };
            if outcome.zip(promised).map_or(outcome == promised, |(outcome, promised)| outcome.implies(promised)) {
                self.gather_condition(call, &resolution, condition, true, facts);
            }
        }
    }

    fn gather_condition(
        &mut self,
        call: ExprId,
        resolution: &Resolution,
        condition: &Condition,
        holds: bool,
        facts: &mut Facts,
    ) {
        let passed = |this: &Self, subject: Subject| match subject {
            Subject::Receiver => resolution.extension_receiver.or(resolution.dispatch_receiver),
            Subject::Parameter(index) => {
                let position = this[resolution.parameters].iter().position(|&parameter| parameter as usize == index)?;
                this[this[call].kind.arguments()?].get(position).copied()
            }
        };
        match condition {
            Condition::Not(negated) => self.gather_condition(call, resolution, negated, !holds, facts),
            Condition::And(both) | Condition::Or(both) if holds == matches!(condition, Condition::And(_)) => {
                both.iter().for_each(|part| self.gather_condition(call, resolution, part, holds, facts));
            }
            Condition::IsTrue(subject) => {
                passed(self, *subject).into_iter().for_each(|value| self.gather(value, Outcome::of(holds), facts))
            }
            Condition::IsNull(subject) => passed(self, *subject)
                .into_iter()
                .for_each(|value| self.gather(value, Outcome::of_null_check(holds), facts)),
            Condition::IsInstance(subject, ty) => {
                let arguments = self[resolution.type_arguments].iter().copied();
                let ty = Substitution::new(&self.module[resolution.callable].type_parameters, arguments)
                    .apply(self.module, *ty);
                passed(self, *subject)
                    .into_iter()
                    .for_each(|value| self.gather_instance_check(value, ty, holds, facts));
            }
            _ => {}
        }
    }
}
