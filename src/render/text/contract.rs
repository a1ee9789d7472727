//! Contracts: the call as written, or the effects that resolution read from it.

use super::Renderer;
use crate::fir::*;

impl Renderer<'_> {
    pub(super) fn contract(&mut self, function: &Function) {
        let Some(written) = function.contract else { return };
        let effects = function.symbol.and_then(|symbol| self.store[symbol].contract.get());
        self.indented(|this| {
            if let Some(effects) = effects {
                this.put("[R|Contract description]");
                this.out.end_line();
                this.put(" <");
                this.indented(|this| effects.iter().for_each(|effect| this.effect(function, effect)));
            } else {
                this.put("[Contract description] <");
                this.indented(|this| this.written_contract(written));
            }
            this.put(">");
        });
    }

    fn written_contract(&mut self, contract: ExprId) {
        let ExprKind::ArrayLiteral(effects) = self.tree[contract].kind else { return self.expression(contract) };
        for (index, &effect) in self.tree[effects].iter().enumerate() {
            self.expression(effect);
            self.put_if(index + 1 < effects.len(), ",");
            self.out.end_line();
        }
    }

    fn effect(&mut self, function: &Function, effect: &Effect) {
        match effect {
            Effect::CallsInPlace { subject, kind } => {
                self.put("CallsInPlace(");
                self.subject(function, *subject);
                self.put(", ");
                self.put(invocation_text(*kind));
                self.put(")");
            }
            Effect::Returns { value, implies } => {
                self.put(match value {
                    Returned::Anything => "Returns(WILDCARD)",
                    Returned::True => "Returns(TRUE)",
                    Returned::False => "Returns(FALSE)",
                    Returned::Null => "Returns(NULL)",
                    Returned::NotNull => "Returns(NOT_NULL)",
                });
                if let Some(condition) = implies {
                    self.put(" -> ");
                    self.condition(function, condition, false);
                }
            }
        }
        self.out.end_line();
    }

    fn condition(&mut self, function: &Function, condition: &Condition, is_operand: bool) {
        match condition {
            Condition::Constant(value) => self.put(if *value { "TRUE" } else { "FALSE" }),
            Condition::IsTrue(subject) => self.subject(function, *subject),
            Condition::IsNull(subject) => self.test(function, *subject, " == null", None),
            Condition::IsInstance(subject, ty) => self.test(function, *subject, " is ", Some(*ty)),
            Condition::Not(negated) => match **negated {
                Condition::IsNull(subject) => self.test(function, subject, " != null", None),
                Condition::IsInstance(subject, ty) => self.test(function, subject, " !is ", Some(ty)),
                _ => {
                    self.put(if is_operand { "(!" } else { "!" });
                    self.condition(function, negated, false);
                    self.put_if(is_operand, ")");
                }
            },
            Condition::And(operands) | Condition::Or(operands) => {
                let operator = if matches!(condition, Condition::And(_)) { " && " } else { " || " };
                self.separated(operands.iter(), operator, |this, operand| this.condition(function, operand, true));
            }
        }
    }

    fn test(&mut self, function: &Function, subject: Subject, operator: &str, ty: Option<Type>) {
        self.subject(function, subject);
        self.put(operator);
        if let Some(ty) = ty {
            self.ty(ty);
        }
    }

    fn subject(&mut self, function: &Function, subject: Subject) {
        let tree = self.tree;
        match subject {
            Subject::Receiver => self.put("this"),
            Subject::Parameter(index) => {
                let parameter = tree[function.parameters].iter().chain(&tree[function.context_parameters]).nth(index);
                self.name(parameter.map_or(Name::EMPTY, |&parameter| tree[parameter].header.name));
            }
        }
    }
}

pub(super) fn invocation_text(kind: InvocationKind) -> &'static str {
    match kind {
        InvocationKind::AtMostOnce => "AT_MOST_ONCE",
        InvocationKind::AtLeastOnce => "AT_LEAST_ONCE",
        InvocationKind::ExactlyOnce => "EXACTLY_ONCE",
        InvocationKind::Unknown => "UNKNOWN",
    }
}
