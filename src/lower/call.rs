//! Names, calls, `invoke`, indexing, safe calls and references.

use super::Lowering;
use super::build::made;
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Operation, items};

const NO_RECEIVER: &str = "Incorrect receiver expression";
pub(super) const NO_ARGUMENT: &str = "Argument is absent";

impl Lowering<'_> {
    pub(super) fn access(&mut self, receiver: Option<ExprId>, name: Node, span: Span) -> ExprId {
        self.written(ExprKind::Access(Access::new(receiver, self.name(name), name.span)), span)
    }

    /// `a.b` and `a?.b`.
    pub(super) fn qualified(&mut self, node: Node) -> ExprId {
        let Operation { left, right, .. } = Operation::of(node);
        let receiver = self.required(left, node.span, NO_RECEIVER);
        if node.kind == DOT_QUALIFIED_EXPRESSION {
            return self.selector(receiver, right, node.span);
        }
        let subject = self.add(ExprKind::SafeCallSubject(receiver), self.tree[receiver].origin.with(Sugar::SafeCall));
        let selector = self.selector(subject, right, node.span);
        self.add(ExprKind::SafeCall { receiver, selector }, made(node.span, Sugar::SafeCall))
    }

    fn selector(&mut self, receiver: ExprId, selector: Option<Node>, span: Span) -> ExprId {
        match selector {
            Some(name) if name.kind == REFERENCE_EXPRESSION => self.access(Some(receiver), name, span),
            Some(call) if call.kind == CALL_EXPRESSION => self.call(Some(receiver), call, span),
            Some(other) => {
                self.report("ILLEGAL_SELECTOR", other.span, "only a name or a call can follow a dot");
                self.error_node("The expression cannot be a selector (occur after a dot)", span)
            }
            None => self.missing_expression(span),
        }
    }

    /// Applies an operator to `operand`, lowered from `written`. A safe call takes the operator inside, so that
    /// `a?.b[i]` is `a?.{ b[i] }`. Parentheses stop that.
    pub(super) fn inside_safe_call(
        &mut self,
        operand: ExprId,
        written: Option<Node>,
        apply: impl FnOnce(&mut Self, ExprId) -> ExprId,
    ) -> ExprId {
        let is_enclosed =
            written.is_some_and(|node| matches!(node.kind, PARENTHESIZED | ANNOTATED_EXPRESSION | LABELED_EXPRESSION));
        match self.tree[operand].kind {
            ExprKind::SafeCall { receiver, selector } if !is_enclosed => {
                let selector = apply(self, selector);
                self.tree[operand].kind = ExprKind::SafeCall { receiver, selector };
                self.tree[operand].origin.span = self.tree[selector].origin.span;
                operand
            }
            _ => apply(self, operand),
        }
    }

    pub(super) fn call(&mut self, receiver: Option<ExprId>, node: Node, span: Span) -> ExprId {
        let (mut callee, mut type_arguments, mut list, mut lambda) = (None, List::EMPTY, None, None);
        for child in node.children() {
            match child.kind {
                VALUE_ARGUMENT_LIST => list = Some(child),
                LAMBDA_ARGUMENT => lambda = Some(child),
                TYPE_ARGUMENT_LIST => type_arguments = self.type_arguments(child, true),
                _ if child.is_expression() => callee = Some(child),
                _ => {}
            }
        }
        let trailing = lambda.map(|_| node);
        let Some(name) = callee.filter(|callee| callee.kind == REFERENCE_EXPRESSION) else {
            let value = self.callee_value(callee, span);
            let arguments = self.call_arguments(Name::INVOKE, receiver, list, trailing);
            return self.inside_safe_call(value, callee, |this, value| {
                let name_span = list.or(lambda).map_or(span, |arguments| arguments.span);
                let callee = Access { type_arguments, ..Access::new(Some(value), Name::INVOKE, name_span) };
                this.add(ExprKind::Call(Call { callee, arguments, form: CallForm::Invoke }), made(span, Sugar::Invoke))
            });
        };
        let callee = Access { type_arguments, ..Access::new(receiver, self.name(name), name.span) };
        match (list, lambda) {
            (None, None) => self.written(ExprKind::Access(callee), span),
            (None, Some(lambda))
                if self.text(name) == "suspend"
                    && receiver.is_none()
                    && type_arguments.is_empty()
                    && node.children_of(LAMBDA_ARGUMENT).count() == 1 =>
            {
                self.suspend_lambda(lambda, node)
            }
            _ => {
                let arguments = self.call_arguments(callee.name, None, list, trailing);
                self.written(ExprKind::Call(Call { callee, arguments, form: CallForm::Regular }), span)
            }
        }
    }

    fn callee_value(&mut self, callee: Option<Node>, call: Span) -> ExprId {
        if let Some(callee) = callee.filter(|callee| callee.kind == SUPER_EXPRESSION) {
            self.report("SUPER_IS_NOT_AN_EXPRESSION", callee.span, "`super` can only stand before a dot");
        }
        self.required(callee, call, "Incorrect invoke receiver")
    }

    /// `first` is the receiver of `a.(f)()`, which becomes an argument. `trailing` holds the trailing lambdas.
    fn call_arguments(
        &mut self,
        callee: Name,
        first: Option<ExprId>,
        list: Option<Node>,
        trailing: Option<Node>,
    ) -> List<ExprId> {
        self.with_callee(Some(callee), |this| {
            this.collect(|this| {
                this.pending.extend(first);
                this.push_arguments(list);
                for argument in items(trailing, LAMBDA_ARGUMENT) {
                    let lambda = this.expression_in(argument, NO_ARGUMENT);
                    if let ExprKind::Function { is_trailing, .. } = &mut this.tree[lambda].kind {
                        *is_trailing = true;
                    }
                    this.pending.push(lambda);
                }
            })
        })
    }

    /// The arguments in parentheses of an annotation or of a constructor's delegation.
    pub(super) fn arguments_in(&mut self, call: Node) -> List<ExprId> {
        self.collect(|this| this.push_arguments(call.child(VALUE_ARGUMENT_LIST)))
    }

    fn push_arguments(&mut self, list: Option<Node>) {
        for argument in items(list, VALUE_ARGUMENT) {
            let (mut name, mut is_spread, mut value) = (None, false, None);
            for child in argument.children() {
                match child.kind {
                    VALUE_ARGUMENT_NAME => name = Some(self.name(child)),
                    MUL => is_spread = true,
                    _ if child.is_expression() => value = Some(child),
                    _ => {}
                }
            }
            let value = self.required(value, argument.span, NO_ARGUMENT);
            let argument = match name {
                Some(name) => self.written(ExprKind::NamedArgument { name, is_spread, value }, argument.span),
                None if is_spread => self.written(ExprKind::Spread(value), argument.span),
                None => value,
            };
            self.pending.push(argument);
        }
    }

    /// `a[i]` is `a.get(i)`.
    pub(super) fn index(&mut self, node: Node) -> ExprId {
        let (array, indices) = (node.expression(), node.child(INDICES).unwrap_or(node));
        let receiver = self.required(array, node.span, "No array expression");
        let arguments = self
            .collect_each(indices.expressions(), |this, index| this.expression(index, "Incorrect index expression"));
        self.inside_safe_call(receiver, array, |this, receiver| {
            let callee = Access::new(Some(receiver), Name::GET, indices.span);
            this.add(
                ExprKind::Call(Call { callee, arguments, form: CallForm::Operator }),
                made(node.span, Sugar::Index),
            )
        })
    }

    pub(super) fn callable_reference(&mut self, node: Node) -> ExprId {
        let Operation { left, right: Some(name), .. } = Operation::of(node) else {
            return self.missing_expression(node.span);
        };
        let access =
            Access::new(left.map(|receiver| self.expression(receiver, NO_RECEIVER)), self.name(name), name.span);
        self.written(ExprKind::CallableReference { access, has_question_mark: node.has(QUEST) }, node.span)
    }

    pub(super) fn class_literal(&mut self, node: Node) -> ExprId {
        let reason = "No receiver in class literal";
        let operand = match node.expression() {
            Some(operand) => self.expression(operand, reason),
            None => {
                self.report(
                    "UNSUPPORTED_CLASS_LITERALS_WITH_EMPTY_LHS",
                    node.span,
                    "`::class` needs a type or a value before it",
                );
                self.error_node(reason, node.span)
            }
        };
        self.written(ExprKind::GetClass(operand), node.span)
    }
}
