//! Calls that were written as operators.

use super::layout::{Level, Printed, at_least};
use super::{Desugaring, Doc, Printer};
use crate::fir::*;
use crate::syntax::Precedence;

const BINARY: [(Name, &str, Precedence); 7] = [
    (Name::PLUS, "+", Precedence::Additive),
    (Name::MINUS, "-", Precedence::Additive),
    (Name::TIMES, "*", Precedence::Multiplicative),
    (Name::DIV, "/", Precedence::Multiplicative),
    (Name::REM, "%", Precedence::Multiplicative),
    (Name::RANGE_TO, "..", Precedence::Range),
    (Name::RANGE_UNTIL, "..<", Precedence::Range),
];

const PREFIX: [(Name, &str); 3] = [(Name::UNARY_PLUS, "+"), (Name::UNARY_MINUS, "-"), (Name::NOT, "!")];

impl<'a> Printer<'a> {
    /// Whether the operator is to be printed as `a.name(b)`, which must find the same function.
    pub(super) fn expands_call(&self, call: Call) -> bool {
        let (m, Some(receiver)) = (self.module, call.callee.receiver) else { return false };
        let is_hidden_by_member = || {
            let modifier = if call.form == CallForm::Infix { Modifiers::INFIX } else { Modifiers::OPERATOR };
            self.resolution(call.callee).is_some_and(|resolution| resolution.extension_receiver.is_some())
                && m.type_members(self.tree[receiver].ty, call.callee.name)
                    .iter()
                    .any(|&member| !m[member].is(modifier))
        };
        let is_in_safe_call =
            || matches!(call.callee.name, Name::GET | Name::SET | Name::INVOKE) && self.starts_from_safe_call(receiver);
        self.expands(Desugaring::Operators) && !is_hidden_by_member() && !is_in_safe_call()
    }

    /// The source form of a call, unless it is to be printed as a call.
    pub(super) fn operator(&mut self, id: ExprId, call: Call) -> Option<Printed<'a>> {
        let (tree, origin) = (self.tree, self.tree[id].origin);
        let (receiver, name, arguments) = (call.callee.receiver?, call.callee.name, &tree[call.arguments]);
        if call.form == CallForm::Regular {
            let is_implied = origin.sugar == Sugar::Conversion && !self.expands(Desugaring::Operators);
            return is_implied.then(|| self.printed(receiver));
        }
        let is_signed_number =
            name != Name::NOT && arguments.is_empty() && matches!(tree[receiver].kind, ExprKind::Literal(_));
        let is_expanded = self.expands_call(call) && !is_signed_number;
        match (call.form, origin.sugar, arguments) {
            (CallForm::Invoke, ..) => Some((self.invocation(id, call, is_expanded)?, Level::Postfix)),
            _ if is_expanded => None,
            (CallForm::Infix, _, &[right]) => {
                let (left, outer) = (self.printed(receiver), self.callee.replace(name));
                let right = self.printed(right);
                self.callee = outer;
                Some(self.binary(left, self.spelled(name), Precedence::InfixCall, right))
            }
            (_, Sugar::In, _) => {
                let (element, operator, collection) = self.membership(id)?;
                Some(self.infix(element, operator, Precedence::NamedCheck, collection))
            }
            (_, Sugar::Index, _) => Some((self.indexed(receiver, arguments), Level::Postfix)),
            (_, Sugar::AugmentedAssignment | Sugar::IndexedAssignment, _) => {
                Some((self.update_in_place(id), Level::Open))
            }
            (_, Sugar::Operator, &[right]) => {
                let &(_, operator, precedence) = BINARY.iter().find(|entry| entry.0 == name)?;
                if precedence != Precedence::Range {
                    return Some(self.infix(receiver, operator, precedence, right));
                }
                let from = at_least(Level::Binary(precedence), self.printed(receiver));
                let to = at_least(Level::Binary(Precedence::Additive), self.printed(right));
                Some((from + operator + to, Level::Binary(precedence)))
            }
            (_, Sugar::Operator, []) => {
                let &(_, operator) = PREFIX.iter().find(|entry| entry.0 == name)?;
                Some((self.text(operator) + self.receiver(receiver), Level::Prefix))
            }
            _ => None,
        }
    }

    /// The element, `in` or `!in`, and the collection.
    pub(super) fn membership(&self, id: ExprId) -> Option<(ExprId, &'static str, ExprId)> {
        let ExprKind::Call(Call { callee, arguments, .. }) = self.tree[id].kind else { return None };
        match self.tree[arguments] {
            [] => self.membership(callee.receiver?).map(|(element, _, collection)| (element, "!in", collection)),
            [element, ..] => Some((element, "in", callee.receiver?)),
        }
    }

    /// `array[indices]`
    pub(super) fn indexed(&mut self, array: ExprId, indices: &[ExprId]) -> Doc<'a> {
        let (tree, array) = (self.tree, self.receiver(array));
        let indices = indices.iter().flat_map(|index| match tree[*index].kind {
            ExprKind::Vararg(elements) => &tree[elements],
            _ => std::slice::from_ref(index),
        });
        let indices: Vec<_> = indices.map(|&index| self.expression(index)).collect();
        array + self.commas(indices).brackets()
    }

    pub(super) fn comparison(&mut self, operator: ComparisonOperator, id: ExprId) -> Printed<'a> {
        let (tree, m) = (self.tree, self.module);
        // `compareTo` puts NaN last and -0.0 before 0.0, where `<` follows IEEE 754.
        let is_floating = |&operand: &ExprId| {
            let bounds = m.class_bounds(tree[operand].ty);
            bounds.iter().any(|&bound| matches!(m.class_of(bound), Some(ClassId::FLOAT | ClassId::DOUBLE)))
        };
        if let ExprKind::Call(call) = tree[id].kind
            && let (Some(left), &[right]) = (call.callee.receiver, &tree[call.arguments])
            && (!self.expands_call(call) || [left, right].iter().any(is_floating))
        {
            return self.infix(left, operator.text(), Precedence::Comparison, right);
        }
        (self.expression(id) + " " + operator.text() + " 0", Level::Binary(Precedence::Comparison))
    }
}
