//! `=`, `+=` and `++`, on names and on indexed elements.

use smallvec::SmallVec;

use super::Lowering;
use super::build::made;
use super::operator::{NO_RIGHT, arithmetic_operator};
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Operation};

const NOT_ASSIGNABLE: &str = "Incorrect expression in assignment";

impl Lowering<'_> {
    pub(super) fn assignment(&mut self, Operation { left, operator, right }: Operation, span: Span) -> ExprId {
        let (operator, element) = (arithmetic_operator(operator.kind), indexed(left));
        let target = self.required(left, span, NOT_ASSIGNABLE);
        let reason = if operator.is_some() && element.is_some() { NOT_ASSIGNABLE } else { NO_RIGHT };
        let value = self.with_callee(None, |this| this.required(right, span, reason));
        let annotations = self.take_annotations(target);
        if element.is_some() {
            let origin = made(span, Sugar::IndexedAssignment);
            let update = self.inside_safe_call(target, element, |this, get| {
                let update = match operator {
                    Some(operator) => this.add(ExprKind::IndexedAugmentedAssignment { operator, get, value }, origin),
                    None => this.get_to_set(get, value, origin),
                };
                if operator.is_some() {
                    this.annotate(update, annotations);
                }
                update
            });
            if operator.is_none() {
                self.annotate(update, annotations);
            }
            let unit = self.unit(span);
            return self.block_of(&[update, unit], origin);
        }
        let assignment = self.inside_safe_call(target, left, |this, target| match operator {
            Some(operator) => {
                this.annotate(target, annotations);
                this.add(
                    ExprKind::AugmentedAssignment { operator, target, value },
                    made(span, Sugar::AugmentedAssignment),
                )
            }
            None => {
                this.require_variable(target);
                this.written(ExprKind::Assignment { target, value }, span)
            }
        });
        self.annotate(assignment, annotations);
        assignment
    }

    fn require_variable(&mut self, target: ExprId) {
        let Expr { kind, origin, .. } = self.tree[target];
        if !matches!(kind, ExprKind::Access(_) | ExprKind::Error(_)) {
            self.report("VARIABLE_EXPECTED", origin.span, "only a variable or an indexed element can be assigned to");
        }
    }

    fn get_to_set(&mut self, get: ExprId, value: ExprId, origin: Origin) -> ExprId {
        if let ExprKind::Call(mut call) = self.tree[get].kind {
            let value = self.tree.add_list([value]);
            (call.callee.name, call.arguments) = (Name::SET, self.joined(call.arguments, value));
            (self.tree[get].kind, self.tree[get].origin) = (ExprKind::Call(call), origin);
        }
        get
    }

    /// Resolution expands the increment of a name. That of an element is expanded here.
    pub(super) fn increment(&mut self, operand: Option<Node>, token: Node, node: Node) -> ExprId {
        let operator = if token.kind == PLUSPLUS { Name::INC } else { Name::DEC };
        let (is_prefix, origin) = (node.kind == PREFIX_EXPRESSION, made(node.span, Sugar::Increment));
        let (target, element) = (self.required(operand, node.span, ""), indexed(operand));
        self.inside_safe_call(target, element.or(operand), |this, target| match this.tree[target].kind {
            ExprKind::Call(Call { callee: Access { receiver: Some(array), name_span, .. }, arguments, .. })
                if element.is_some() =>
            {
                let statements = this.collect(|this| {
                    let element = this.declare_element(array, arguments, name_span, origin);
                    this.push_element_increment(&element, (operator, token.span), is_prefix);
                });
                this.add(ExprKind::Block(statements), origin)
            }
            _ => {
                this.require_variable(target);
                this.add(ExprKind::Increment { operator, is_prefix, target }, origin)
            }
        })
    }

    fn declare_element(&mut self, array: ExprId, indices: List<ExprId>, brackets: Span, origin: Origin) -> Element {
        let array = self.declare_temporary(Name::ARRAY, array, self.tree[array].origin.with(origin.sugar));
        let indices = indices.ids().enumerate().map(|(number, index)| {
            let (name, index) = (self.store.name(&format!("<index_{number}>")), self.tree[index]);
            self.declare_temporary(name, index, self.tree[index].origin.with(origin.sugar))
        });
        Element { array, indices: indices.collect(), brackets, origin }
    }

    /// The prefix form reads the element again for its value; the postfix form keeps the old one.
    fn push_element_increment(&mut self, element: &Element, operator: (Name, Span), is_prefix: bool) {
        let origin = element.origin;
        let get = self.element_call(element, Name::GET, None);
        let kept = (!is_prefix).then(|| self.declare_temporary(Name::UNARY, get, origin));
        let old = kept.map_or(get, |kept| self.read(kept, origin));
        let new = self.operator_call(old, operator, &[], origin);
        let set = self.element_call(element, Name::SET, Some(new));
        let result = match kept {
            Some(kept) => self.read(kept, origin),
            None => self.element_call(element, Name::GET, None),
        };
        self.pending.extend([set, result]);
    }

    fn element_call(&mut self, element: &Element, name: Name, value: Option<ExprId>) -> ExprId {
        let array = self.read(element.array, element.origin);
        let indices = element.indices.iter().map(|&index| self.read(index, element.origin));
        let arguments: SmallVec<[_; 4]> = indices.chain(value).collect();
        self.operator_call(array, (name, element.brackets), &arguments, element.origin)
    }
}

/// `array[indices]`, with each operand evaluated once into a temporary.
struct Element {
    array: VariableId,
    indices: SmallVec<[VariableId; 2]>,
    brackets: Span,
    origin: Origin,
}

fn indexed(target: Option<Node<'_>>) -> Option<Node<'_>> {
    target.map(Node::unwrapped).filter(|target| target.kind == ARRAY_ACCESS_EXPRESSION)
}
