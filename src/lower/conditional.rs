//! `if` and `when`, which both become a `when`, and `try`.

use smallvec::{SmallVec, smallvec};

use super::build::made;
use super::function::Typing;
use super::{Container, Lowering};
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Operation, items};

const NO_CONDITION: &str = "No expression in condition with expression";

impl Lowering<'_> {
    /// `else if` is an `if` inside the `else` branch.
    pub(super) fn if_else(&mut self, node: Node) -> ExprId {
        let (mut condition, mut then, mut otherwise) = (None, None, None);
        for child in node.children() {
            match child.kind {
                CONDITION => condition = child.expression(),
                THEN => then = child.expression(),
                ELSE => otherwise = child.expression(),
                _ => {}
            }
        }
        let condition = Some(self.required(condition, node.span, "If statement should have condition"));
        let then = Branch { condition, result: self.body(then, node.span), has_guard: false };
        let otherwise =
            otherwise.map(|branch| Branch { condition: None, result: self.body(Some(branch), node.span), ..then });
        let branches = self.tree.add_list(std::iter::once(then).chain(otherwise));
        self.add(ExprKind::When { subject: None, branches, is_exhaustive: false }, made(node.span, Sugar::If))
    }

    pub(super) fn when(&mut self, node: Node) -> ExprId {
        let subject = node.expression().map(|subject| self.when_subject(subject));
        let branches: SmallVec<[_; 8]> =
            node.children_of(WHEN_ENTRY).map(|entry| self.branch(entry, subject)).collect();
        let branches = self.tree.add_list(branches);
        self.written(ExprKind::When { subject, branches, is_exhaustive: false }, node.span)
    }

    fn when_subject(&mut self, subject: Node) -> VariableId {
        if subject.kind == PROPERTY {
            return self.property(subject, Container::Block);
        }
        let value = if subject.kind == DESTRUCTURING_DECLARATION {
            self.report(
                "ILLEGAL_DECLARATION_IN_WHEN_SUBJECT",
                subject.span,
                "the subject of `when` cannot be destructured",
            );
            self.error_node("Illegal declaration in when subject", subject.span)
        } else {
            self.expression(subject, "Incorrect when subject expression")
        };
        let variable = self.temporary(Name::WHEN_SUBJECT, value, made(subject.span, Sugar::WhenSubject));
        self.tree.add(variable)
    }

    fn branch(&mut self, entry: Node, subject: Option<VariableId>) -> Branch {
        let (mut conditions, mut guard, mut result): (SmallVec<[_; 4]>, _, _) = (smallvec![], None, None);
        for child in entry.children() {
            match child.kind {
                WHEN_CONDITION_WITH_EXPRESSION | WHEN_CONDITION_IN_RANGE | WHEN_CONDITION_IS_PATTERN => {
                    conditions.push(self.when_condition(child, subject));
                }
                WHEN_ENTRY_GUARD => guard = Some(self.expression_in(child, "No expression in guard")),
                _ if child.is_expression() => result = Some(child),
                _ => {}
            }
        }
        let condition = match (self.any_of(&conditions), guard) {
            (Some(condition), Some(guard)) => Some(self.join_conditions(condition, LogicOperator::And, guard)),
            (condition, guard) => condition.or(guard),
        };
        let mut body = self.body(result, entry.span);
        // Here an annotated block counts as a single statement, except in scripts.
        if let Some(result) = result.filter(|result| result.kind == ANNOTATED_EXPRESSION && result.has(BLOCK))
            && !self.source.is_script()
        {
            body = self.implicit_block(body, result.span);
        }
        Branch { condition, result: body, has_guard: guard.is_some() }
    }

    /// A balanced tree of `||`, so that a long list of conditions stays shallow.
    fn any_of(&mut self, conditions: &[ExprId]) -> Option<ExprId> {
        if conditions.len() < 2 {
            return conditions.first().copied();
        }
        let (left, right) = conditions.split_at(conditions.len().div_ceil(2));
        let (left, right) = (self.any_of(left)?, self.any_of(right)?);
        Some(self.join_conditions(left, LogicOperator::Or, right))
    }

    fn join_conditions(&mut self, left: ExprId, operator: LogicOperator, right: ExprId) -> ExprId {
        let span = self.tree[left].origin.span.cover(self.tree[right].origin.span);
        self.add(ExprKind::Logic { operator, left, right }, made(span, Sugar::WhenCondition))
    }

    fn when_condition(&mut self, condition: Node, subject: Option<VariableId>) -> ExprId {
        let Some(subject) = subject else {
            if condition.kind == WHEN_CONDITION_WITH_EXPRESSION {
                return self.expression_in(condition, NO_CONDITION);
            }
            self.report("EXPECTED_CONDITION", condition.span, "this test needs a `when` with a subject");
            return self.error_node(NO_CONDITION, condition.span);
        };
        let left =
            self.add(ExprKind::WhenSubject(subject), made(Span::empty(condition.span.start), Sugar::WhenSubject));
        let kind = match condition.kind {
            WHEN_CONDITION_IN_RANGE => {
                let Operation { operator, right, .. } = Operation::of(condition);
                let range = self.required(right, condition.span, "No range in condition with range");
                return self.membership(left, operator, range, condition.span);
            }
            WHEN_CONDITION_IS_PATTERN => ExprKind::TypeOperation {
                operator: if condition.has(NOT_IS) { TypeOperator::IsNot } else { TypeOperator::Is },
                operand: left,
                ty: self.required_type(condition.child(TYPE_REFERENCE), condition.span),
            },
            _ => ExprKind::Equality {
                operator: EqualityOperator::Equal,
                left,
                right: self.expression_in(condition, NO_CONDITION),
            },
        };
        self.add(kind, made(condition.span, Sugar::WhenCondition))
    }

    pub(super) fn try_catch(&mut self, node: Node) -> ExprId {
        let body = self.body(node.child(BLOCK), node.span);
        let catches = node.children_of(CATCH).filter_map(|clause| {
            let parameter = items(clause.child(VALUE_PARAMETER_LIST), VALUE_PARAMETER).next()?;
            let parameter = self.parameter(parameter, Typing::RequiredMaybeUnused);
            Some(Catch { parameter, body: self.body(clause.child(BLOCK), clause.span) })
        });
        let catches: SmallVec<[_; 4]> = catches.collect();
        let catches = self.tree.add_list(catches);
        let finally = node.child(FINALLY).map(|clause| self.body(clause.child(BLOCK), clause.span));
        self.written(ExprKind::Try { body, catches, finally }, node.span)
    }
}
