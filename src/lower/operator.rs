//! Unary and binary operators, most of which become calls.

use smallvec::{SmallVec, smallvec};

use super::Lowering;
use super::build::made;
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::{self, *};
use crate::syntax::view::{Node, Operation};

const NO_LEFT: &str = "No left operand";
pub(super) const NO_RIGHT: &str = "No right operand";

impl Lowering<'_> {
    pub(super) fn binary(&mut self, node: Node) -> ExprId {
        let operation = Operation::of(node);
        match operation.operator.kind {
            EQ | PLUSEQ | MINUSEQ | MULTEQ | DIVEQ | PERCEQ => self.assignment(operation, node.span),
            IDENTIFIER => self.infix_call(operation, node.span),
            PLUS => self.with_callee(None, |this| this.sum(operation, node.span)),
            _ => {
                let [left, right] = self.operands(None, operation, node.span);
                self.apply_binary(left, operation.operator, right, node.span)
            }
        }
    }

    fn operands(&mut self, callee: Option<Name>, operation: Operation, span: Span) -> [ExprId; 2] {
        self.with_callee(callee, |this| {
            [this.required(operation.left, span, NO_LEFT), this.required(operation.right, span, NO_RIGHT)]
        })
    }

    fn infix_call(&mut self, operation: Operation, span: Span) -> ExprId {
        let name = self.name(operation.operator);
        let [left, right] = self.operands(Some(name), operation, span);
        let (callee, arguments) = (Access::new(Some(left), name, operation.operator.span), self.tree.add_list([right]));
        self.written(ExprKind::Call(Call { callee, arguments, form: CallForm::Infix }), span)
    }

    /// A chain of `+`. String literals at its start are joined into one template.
    fn sum(&mut self, last: Operation, span: Span) -> ExprId {
        let mut additions: SmallVec<[_; 2]> = smallvec![(last, span)];
        let mut first = last.left;
        while let Some(inner) = first.filter(|left| left.kind == BINARY_EXPRESSION)
            && let addition = Operation::of(inner)
            && addition.operator.kind == PLUS
        {
            additions.push((addition, inner.span));
            first = addition.left;
        }
        let is_string = |operand: Option<Node>| operand.is_some_and(|operand| operand.kind == STRING_TEMPLATE);
        let joined =
            additions.iter().rev().take_while(|(addition, _)| is_string(first) && is_string(addition.right)).count();
        let (calls, joined) = additions.split_at(additions.len() - joined);
        let start = match joined.first() {
            Some(&(_, span)) => {
                let strings = first.into_iter().chain(joined.iter().rev().filter_map(|(addition, _)| addition.right));
                let parts = self.collect_each(strings, Self::template);
                self.add(ExprKind::Template(parts), made(span, Sugar::Template))
            }
            None => self.required(first, span, NO_LEFT),
        };
        calls.iter().rev().fold(start, |left, &(addition, span)| {
            let right = self.required(addition.right, span, NO_RIGHT);
            self.apply_binary(left, addition.operator, right, span)
        })
    }

    fn apply_binary(&mut self, left: ExprId, operator: Node, right: ExprId, span: Span) -> ExprId {
        let equality = |operator| ExprKind::Equality { operator, left, right };
        let kind = match operator.kind {
            ELVIS => ExprKind::Elvis { left, right },
            ANDAND => ExprKind::Logic { operator: LogicOperator::And, left, right },
            OROR => ExprKind::Logic { operator: LogicOperator::Or, left, right },
            EQEQ => equality(EqualityOperator::Equal),
            EXCLEQ => equality(EqualityOperator::NotEqual),
            EQEQEQ => equality(EqualityOperator::Identical),
            EXCLEQEQEQ => equality(EqualityOperator::NotIdentical),
            IN_KEYWORD | NOT_IN => return self.membership(left, operator, right, span),
            LT | GT | LTEQ | GTEQ => return self.comparison(left, operator, right, span),
            kind => {
                let name = match (kind, arithmetic_operator(kind)) {
                    (_, Some(arithmetic)) => arithmetic.function_names().0,
                    (RANGE, _) => Name::RANGE_TO,
                    (RANGE_UNTIL, _) => Name::RANGE_UNTIL,
                    _ => return self.missing_expression(span),
                };
                return self.operator_call(left, (name, operator.span), &[right], made(span, Sugar::Operator));
            }
        };
        self.written(kind, span)
    }

    fn comparison(&mut self, left: ExprId, operator: Node, right: ExprId, span: Span) -> ExprId {
        let origin = made(span, Sugar::Comparison);
        let call = self.operator_call(left, (Name::COMPARE_TO, operator.span), &[right], origin);
        let operator = match operator.kind {
            LT => ComparisonOperator::Less,
            GT => ComparisonOperator::Greater,
            LTEQ => ComparisonOperator::LessOrEqual,
            _ => ComparisonOperator::GreaterOrEqual,
        };
        self.add(ExprKind::Comparison { operator, call }, origin)
    }

    /// `a in b` is `b.contains(a)`, and `!in` adds `.not()`.
    pub(super) fn membership(&mut self, element: ExprId, operator: Node, collection: ExprId, span: Span) -> ExprId {
        let origin = made(span, Sugar::In);
        let contains = self.operator_call(collection, (Name::CONTAINS, operator.span), &[element], origin);
        if operator.kind == NOT_IN {
            self.operator_call(contains, (Name::NOT, operator.span), &[], origin)
        } else {
            contains
        }
    }

    pub(super) fn type_operation(&mut self, node: Node) -> ExprId {
        let Operation { left, operator, right } = Operation::of(node);
        let (operand, ty) = (self.required(left, node.span, NO_LEFT), self.required_type(right, node.span));
        let operator = match operator.kind {
            IS_KEYWORD => TypeOperator::Is,
            NOT_IS => TypeOperator::IsNot,
            AS_SAFE => TypeOperator::SafeAs,
            _ => TypeOperator::As,
        };
        self.written(ExprKind::TypeOperation { operator, operand, ty }, node.span)
    }

    pub(super) fn unary(&mut self, node: Node) -> ExprId {
        let Operation { left, operator, right } = Operation::of(node);
        if matches!(operator.kind, PLUSPLUS | MINUSMINUS) {
            return self.increment(left.or(right), operator, node);
        }
        let operand = self.required(left.or(right), node.span, "No operand");
        let name = match (operator.kind, self.tree[operand].kind) {
            (EXCLEXCL, _) => return self.written(ExprKind::NotNull(operand), node.span),
            (sign @ (PLUS | MINUS), ExprKind::Literal(Literal::Integer(IntegerKind::Open, value))) => {
                let value = if sign == MINUS { value.wrapping_neg() } else { value };
                return self.written(ExprKind::Literal(Literal::Integer(IntegerKind::Open, value)), node.span);
            }
            (PLUS, _) => Name::UNARY_PLUS,
            (MINUS, _) => Name::UNARY_MINUS,
            _ => Name::NOT,
        };
        self.operator_call(operand, (name, operator.span), &[], made(node.span, Sugar::Operator))
    }
}

/// The operator of `a + b` or of `a += b`.
pub(super) fn arithmetic_operator(token: SyntaxKind) -> Option<ArithmeticOperator> {
    Some(match token {
        PLUS | PLUSEQ => ArithmeticOperator::Plus,
        MINUS | MINUSEQ => ArithmeticOperator::Minus,
        MUL | MULTEQ => ArithmeticOperator::Times,
        DIV | DIVEQ => ArithmeticOperator::Div,
        PERC | PERCEQ => ArithmeticOperator::Rem,
        _ => return None,
    })
}
