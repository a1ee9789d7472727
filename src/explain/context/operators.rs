//! Binary operators and `if`, read back from the FIR that they became.

use super::Context;
use crate::explain::fix::Edit;
use crate::fir::*;
use crate::source::Span;
use crate::syntax::Precedence;

#[derive(Clone, Copy)]
pub(in crate::explain) struct Binary {
    pub expr: ExprId,
    pub left: ExprId,
    pub right: ExprId,
    pub precedence: Precedence,
    pub operator: Span,
    /// The operands with any parentheses around them.
    pub left_span: Span,
    pub right_span: Span,
}

#[derive(Clone, Copy)]
pub(in crate::explain) struct If {
    pub condition: ExprId,
    /// Both branches are blocks.
    pub then: ExprId,
    pub otherwise: Option<ExprId>,
}

impl<'a> Context<'a> {
    pub fn binary(&self, expr: ExprId) -> Option<Binary> {
        let expr = self.written(expr);
        let operands = |call: &Call| Some((call.callee.receiver?, *self[call.arguments].first()?));
        let ((left, right), precedence) = match (self[expr].kind, self.sugar(expr)) {
            (ExprKind::Call(call), Sugar::None) if call.form == CallForm::Infix => {
                (operands(&call)?, Precedence::InfixCall)
            }
            (ExprKind::Call(call), Sugar::Operator) => (
                operands(&call)?,
                match call.callee.name {
                    Name::PLUS | Name::MINUS => Precedence::Additive,
                    Name::RANGE_TO | Name::RANGE_UNTIL => Precedence::Range,
                    _ => Precedence::Multiplicative,
                },
            ),
            // Lowering joins `"a" + "b"` into one template.
            (ExprKind::Template(parts), _) => match self[parts] {
                [first, second, ..] if self.span(first).start == self.span(expr).start => {
                    ((first, second), Precedence::Additive)
                }
                _ => return None,
            },
            (ExprKind::Elvis { left, right }, _) => ((left, right), Precedence::Elvis),
            (ExprKind::Comparison { call, .. }, _) => (operands(self.call(call)?)?, Precedence::Comparison),
            (ExprKind::Equality { left, right, .. }, Sugar::None) => ((left, right), Precedence::Equality),
            (ExprKind::Logic { left, right, operator }, Sugar::None) => (
                (left, right),
                if operator == LogicOperator::And { Precedence::Conjunction } else { Precedence::Disjunction },
            ),
            _ => return None,
        };
        let (whole, left_end) = (self.span(expr), self.after_parentheses(self.span(left).end));
        let start = self.next_token(left_end);
        let between = self.source.text().get(start as usize..self.span(right).start as usize)?;
        let ends_operator = |(index, c): &(usize, char)| c.is_whitespace() || *c == '(' || *c == '/' && *index > 0;
        let end = start + between.char_indices().find(ends_operator).map_or(between.len(), |(index, _)| index) as u32;
        Some(Binary {
            expr,
            left: self.written(left),
            right: self.written(right),
            precedence,
            operator: Span::new(start, end),
            left_span: Span::new(whole.start, left_end),
            right_span: Span::new(self.next_token(end), whole.end),
        })
    }

    pub fn operator(&self, binary: &Binary) -> &'a str {
        self.source.slice(binary.operator)
    }

    /// The left operand, if it is itself an operation and has no parentheses.
    pub fn bare_left(&self, binary: &Binary) -> Option<Binary> {
        self.binary(binary.left).filter(|_| self.span(binary.left) == binary.left_span)
    }

    pub fn bare_right(&self, binary: &Binary) -> Option<Binary> {
        self.binary(binary.right).filter(|_| self.span(binary.right) == binary.right_span)
    }

    /// An operation, and those without parentheses that it starts with. The last is the first to be written.
    pub fn chain(&self, last: Binary) -> impl Iterator<Item = Binary> {
        std::iter::successors(Some(last), |binary| self.bare_left(binary))
    }

    /// An expression, and then ever smaller ones that start where it does.
    pub fn leftmost(&self, expr: ExprId) -> impl Iterator<Item = ExprId> {
        self.nested(expr, |outer, inner| outer.start == inner.start)
    }

    pub fn rightmost(&self, expr: ExprId) -> impl Iterator<Item = ExprId> {
        self.nested(expr, |outer, inner| outer.end == inner.end)
    }

    fn nested(&self, expr: ExprId, shares_edge: fn(Span, Span) -> bool) -> impl Iterator<Item = ExprId> {
        std::iter::successors(Some(expr), move |&outer| {
            let mut found = None;
            self.tree.for_each_child(outer, |inner| {
                let is_subject = matches!(self[inner].kind, ExprKind::SafeCallSubject(_));
                if !is_subject && !self.span(inner).is_empty() && shares_edge(self.span(outer), self.span(inner)) {
                    found = found.or(Some(inner));
                }
            });
            found
        })
    }

    pub fn as_if(&self, expr: ExprId) -> Option<If> {
        let (ExprKind::When { branches, .. }, Sugar::If) = (self[expr].kind, self.sugar(expr)) else { return None };
        let (then, otherwise) = (self[branches].first()?, self[branches].get(1));
        Some(If { condition: then.condition?, then: then.result, otherwise: otherwise.map(|branch| branch.result) })
    }

    /// The one expression of a branch that has neither braces nor parentheses.
    pub fn unbraced(&self, block: ExprId) -> Option<ExprId> {
        match (self[block].kind, self.sugar(block)) {
            (ExprKind::Block(statements), Sugar::ImplicitBlock) => {
                Some(self.written(*self[statements].first()?)).filter(|&only| self.span(only) == self.span(block))
            }
            _ => None,
        }
    }

    /// For the `if` at hand, unless it follows an `else`: what stands without braces after the chain's last `else`.
    pub fn last_else(&self, expr: ExprId) -> Option<ExprId> {
        let after_else = |expr| self.unbraced(self.as_if(expr)?.otherwise?);
        if self.enclosing().nth(1).and_then(after_else) == Some(expr) {
            return None;
        }
        std::iter::successors(after_else(expr), |&inner| after_else(inner)).find(|&last| self.as_if(last).is_none())
    }

    /// Whether `.name` can follow the expression and apply to all of it.
    pub fn takes_suffix(&self, expr: ExprId) -> bool {
        let expr = self.written(expr);
        match self[expr].kind {
            ExprKind::Call(call) => {
                call.form != CallForm::Infix && matches!(self.sugar(expr), Sugar::None | Sugar::Index | Sugar::Invoke)
            }
            ExprKind::Literal(_) => !self.text(expr).starts_with(['-', '+']),
            ExprKind::Template(_) => self.binary(expr).is_none(),
            ExprKind::Access(_) | ExprKind::This { .. } | ExprKind::NotNull(_) => true,
            _ => false,
        }
    }

    /// Writes `suffix` after an operand, whose `span` takes in any parentheses that it has.
    pub fn append(&self, operand: ExprId, span: Span, suffix: &str) -> Vec<Edit> {
        if self.takes_suffix(operand) || span != self.span(operand) {
            vec![Edit::insert(span.end, suffix)]
        } else {
            vec![Edit::insert(span.start, "("), Edit::insert(span.end, format!("){suffix}"))]
        }
    }

    /// Turns `a op b` into `a.name(b)`.
    pub fn as_method_call(&self, binary: &Binary, name: &str) -> Vec<Edit> {
        let mut edits = self.append(binary.left, binary.left_span, &format!(".{name}"));
        let comment = self.source.slice(Span::new(binary.left_span.end, binary.right_span.start)).contains('/');
        edits.push(match comment {
            true => Edit::replace(binary.operator, "("),
            false => Edit::replace(Span::new(binary.left_span.end, binary.right_span.start), "("),
        });
        edits.push(Edit::insert(binary.right_span.end, ")"));
        edits
    }
}
