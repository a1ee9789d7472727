//! Contracts in Kotlin metadata.

use super::proto;
use super::types::{Owner, Reader};
use crate::classfile::Result;
use crate::classfile::model::{Condition, Effect, Invocations, Outcome};

const RETURNS_CONSTANT: u32 = 0;
const CALLS: u32 = 1;
const RETURNS_NOT_NULL: u32 = 2;

const CONCLUSION: u32 = 0;
const PREMISE: u32 = 1;
const HOLDS_IN: u32 = 2;

impl Reader<'_> {
    /// Effects of kinds that this version of Kotlin does not know are left out.
    pub fn contract(&self, contract: &Option<proto::Contract>, owner: Owner) -> Result<Vec<Effect>> {
        let effects = contract.iter().flat_map(|contract| &contract.effect);
        effects.filter_map(|effect| self.effect(effect, owner).transpose()).collect()
    }

    fn effect(&self, effect: &proto::Effect, owner: Owner) -> Result<Option<Effect>> {
        let condition = effect.condition.as_ref().map(|it| self.condition(it, owner)).transpose()?;
        let argument = effect.argument.first();
        let outcome = match (effect.kind, argument.and_then(|it| it.constant)) {
            (RETURNS_NOT_NULL, _) => Some(Outcome::NotNull),
            (RETURNS_CONSTANT, None) => Some(Outcome::Any),
            (RETURNS_CONSTANT, Some(0)) => Some(Outcome::True),
            (RETURNS_CONSTANT, Some(1)) => Some(Outcome::False),
            (RETURNS_CONSTANT, Some(2)) => Some(Outcome::Null),
            _ => None,
        };
        let invocations = match effect.invocations {
            Some(0) => Invocations::AtMostOnce,
            Some(1) => Invocations::ExactlyOnce,
            Some(2) => Invocations::AtLeastOnce,
            _ => Invocations::Unknown,
        };
        Ok(match (effect.condition_kind, condition, outcome, argument.and_then(|it| it.subject)) {
            (HOLDS_IN, Some(condition), _, Some(subject)) => Some(Effect::HoldsIn(condition, subject)),
            (PREMISE, Some(condition), Some(outcome), _) => Some(Effect::Implies(condition, outcome)),
            (CONCLUSION, condition, Some(outcome), _) => Some(Effect::Returns(outcome, condition)),
            (CONCLUSION, None, _, Some(subject)) if effect.kind == CALLS => {
                Some(Effect::CallsInPlace(subject, invocations))
            }
            _ => None,
        })
    }

    /// The first operand of `&&` or `||` may be stored in the same message as the list of the others.
    fn condition(&self, expression: &proto::Expression, owner: Owner) -> Result<Condition> {
        let instance_of = self.optional_type((&expression.instance_of, expression.instance_of_id), owner)?;
        let (negated, tests_null) = (expression.flags & 1 != 0, expression.flags & 2 != 0);
        let first = match (expression.subject, instance_of) {
            (Some(subject), Some(ty)) => Some(Condition::IsInstance(subject, ty)),
            (Some(subject), None) if tests_null => Some(Condition::IsNull(subject)),
            (Some(subject), None) => Some(Condition::IsTrue(subject)),
            (None, _) => expression.constant.map(|constant| Condition::Constant(constant == 0)),
        };
        let first = first.map(|first| if negated { Condition::Not(Box::new(first)) } else { first });
        let (rest, join): (_, fn(_) -> _) =
            if expression.or.is_empty() { (&expression.and, Condition::And) } else { (&expression.or, Condition::Or) };
        match first {
            Some(only) if rest.is_empty() => Ok(only),
            _ => {
                let operands = first.map(Ok).into_iter().chain(rest.iter().map(|it| self.condition(it, owner)));
                operands.collect::<Result<_>>().map(join)
            }
        }
    }
}
