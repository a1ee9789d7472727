//! Reads the `contract { }` of a function in source.

use crate::fir::*;
use crate::resolve::Resolver;

impl Resolver<'_> {
    /// Callers need contracts, so the functions that have one are resolved before any other body.
    pub(in crate::resolve) fn resolve_contracts(&mut self) {
        self.for_each_member(self.file.tree.top_level(), None, &mut |this, declaration, _| {
            if matches!(declaration, Declaration::Function(function) if this[function].contract.is_some()) {
                this.resolve_on_demand(this.declared(declaration), Default::default());
            }
        });
    }

    pub(super) fn read_contract(&mut self, function: FunctionId) {
        let Function { contract: Some(contract), symbol, .. } = self[function] else { return };
        let callee = self[contract].kind.resolution().map(|resolution| &self.module[self[resolution].callable]);
        if callee.is_some_and(|callee| self.module.text(callee.package) != "kotlin/contracts") {
            return self.unsupported(
                self.span(contract),
                "a call of another function named `contract` at the start of a body",
            );
        }
        let effects = self
            .contract_statements(contract)
            .and_then(|statements| self[statements].iter().map(|&effect| self.read_effect(function, effect)).collect());
        match symbol.zip(effects) {
            Some((symbol, effects)) => drop(self.module[symbol].contract.set(effects)),
            None if callee.is_some() => self.unsupported(self.span(contract), "this kind of contract"),
            None => {}
        }
    }

    fn contract_statements(&self, contract: ExprId) -> Option<List<ExprId>> {
        let ExprKind::Function { function, .. } = self[*self[self[contract].kind.arguments()?].first()?].kind else {
            return None;
        };
        if let ExprKind::Block(statements) = self[self[function].body?].kind { Some(statements) } else { None }
    }

    fn read_effect(&self, function: FunctionId, effect: ExprId) -> Option<Effect> {
        let ExprKind::Call(Call { callee, arguments, .. }) = self[effect].kind else { return None };
        let name_of = |expr: ExprId| self[expr].kind.access().map(|access| self.module.text(access.name));
        let returns = |value| Some(Effect::Returns { value, implies: None });
        match (self.module.text(callee.name), &self[arguments]) {
            ("callsInPlace", &[lambda, ref kind @ ..]) => {
                let kind = match kind.first().and_then(|&kind| name_of(kind)) {
                    Some("EXACTLY_ONCE") => InvocationKind::ExactlyOnce,
                    Some("AT_MOST_ONCE") => InvocationKind::AtMostOnce,
                    Some("AT_LEAST_ONCE") => InvocationKind::AtLeastOnce,
                    _ => InvocationKind::Unknown,
                };
                Some(Effect::CallsInPlace { subject: self.read_subject(function, lambda)?, kind })
            }
            ("returns", []) => returns(Returned::Anything),
            ("returnsNotNull", []) => returns(Returned::NotNull),
            ("returns", &[value]) => match self[value].kind {
                ExprKind::Literal(Literal::Null) => returns(Returned::Null),
                ExprKind::Literal(Literal::Boolean(value)) => {
                    returns(if value { Returned::True } else { Returned::False })
                }
                _ => None,
            },
            ("implies", &[condition]) => match self.read_effect(function, callee.receiver?)? {
                Effect::Returns { value, .. } => {
                    Some(Effect::Returns { value, implies: Some(self.read_condition(function, condition)?) })
                }
                Effect::CallsInPlace { .. } => None,
            },
            _ => None,
        }
    }

    fn read_condition(&self, function: FunctionId, condition: ExprId) -> Option<Condition> {
        let negated_if =
            |is_negated, condition| Some(if is_negated { Condition::Not(Box::new(condition)) } else { condition });
        match self[condition].kind {
            ExprKind::Literal(Literal::Boolean(value)) => Some(Condition::Constant(value)),
            ExprKind::Logic { operator, left, right } => {
                let both = Box::new([self.read_condition(function, left)?, self.read_condition(function, right)?]);
                Some(if operator == LogicOperator::And { Condition::And(both) } else { Condition::Or(both) })
            }
            ExprKind::Equality { operator, left, right }
                if matches!(self[right].kind, ExprKind::Literal(Literal::Null)) =>
            {
                negated_if(
                    operator == EqualityOperator::NotEqual,
                    Condition::IsNull(self.read_subject(function, left)?),
                )
            }
            ExprKind::TypeOperation { operator, operand, ty } => negated_if(
                operator == TypeOperator::IsNot,
                Condition::IsInstance(self.read_subject(function, operand)?, self[ty].ty),
            ),
            ExprKind::Call(_) => negated_if(true, self.read_condition(function, self.negated_operand(condition)?)?),
            _ => Some(Condition::IsTrue(self.read_subject(function, condition)?)),
        }
    }

    fn read_subject(&self, function: FunctionId, value: ExprId) -> Option<Subject> {
        match self[self.without_smart_cast(value)].kind {
            ExprKind::This { .. } => Some(Subject::Receiver),
            ExprKind::Access(Access { target: Target::Variable(variable), .. }) => self[self[function].parameters]
                .iter()
                .position(|&parameter| parameter == variable)
                .map(Subject::Parameter),
            _ => None,
        }
    }
}
