//! Short ways to make the nodes that desugaring needs.

use super::Lowering;
use crate::fir::*;
use crate::source::Span;

pub(super) const LOCAL: Status =
    Status { visibility: Visibility::Local, modality: Modality::Final, modifiers: Modifiers::empty() };

pub(super) fn made(span: Span, sugar: Sugar) -> Origin {
    Origin { span, sugar }
}

/// The header of a declaration that is not written.
pub(super) fn made_header(name: Name, origin: Origin, status: Status) -> Header {
    Header { name, name_span: origin.span, origin, annotations: List::EMPTY, status, written: List::EMPTY }
}

impl Lowering<'_> {
    #[inline]
    pub(super) fn add(&mut self, kind: ExprKind, origin: Origin) -> ExprId {
        self.tree.add_expr(kind, origin)
    }

    #[inline]
    pub(super) fn written(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.add(kind, Origin::written(span))
    }

    /// The list of what `push` adds to `pending`.
    #[inline]
    pub(super) fn collect(&mut self, push: impl FnOnce(&mut Self)) -> List<ExprId> {
        let start = self.pending.len();
        push(self);
        self.tree.add_list(self.pending.drain(start..))
    }

    #[inline]
    pub(super) fn collect_each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut lower: impl FnMut(&mut Self, T) -> ExprId,
    ) -> List<ExprId> {
        self.collect(|this| {
            for item in items {
                let lowered = lower(this, item);
                this.pending.push(lowered);
            }
        })
    }

    pub(super) fn joined(&mut self, first: List<ExprId>, second: List<ExprId>) -> List<ExprId> {
        match (first.is_empty(), second.is_empty()) {
            (_, true) => first,
            (true, _) => second,
            _ => self.collect(|this| this.pending.extend(this.tree[first].iter().chain(&this.tree[second]))),
        }
    }

    pub(super) fn block_of(&mut self, statements: &[ExprId], origin: Origin) -> ExprId {
        let statements = self.tree.add_list(statements.iter().copied());
        self.add(ExprKind::Block(statements), origin)
    }

    pub(super) fn unit(&mut self, span: Span) -> ExprId {
        self.add(ExprKind::Unit, made(span, Sugar::ImplicitUnit))
    }

    /// `receiver.name(arguments)` in place of an operator, which is at `name_span`.
    pub(super) fn operator_call(
        &mut self,
        receiver: ExprId,
        (name, name_span): (Name, Span),
        arguments: &[ExprId],
        origin: Origin,
    ) -> ExprId {
        let arguments = self.tree.add_list(arguments.iter().copied());
        let callee = Access::new(Some(receiver), name, name_span);
        self.add(ExprKind::Call(Call { callee, arguments, form: CallForm::Operator }), origin)
    }

    pub(super) fn access_to(&self, receiver: Option<ExprId>, variable: VariableId, span: Span) -> Access {
        Access { target: Target::Variable(variable), ..Access::new(receiver, self.tree[variable].header.name, span) }
    }

    pub(super) fn read(&mut self, variable: VariableId, origin: Origin) -> ExprId {
        self.add(ExprKind::Access(self.access_to(None, variable, origin.span)), origin)
    }

    pub(super) fn this_of(&mut self, receiver: Receiver, origin: Origin) -> ExprId {
        self.add(ExprKind::This { label: None, target: Some(receiver) }, origin)
    }

    pub(super) fn inferred_type(&mut self, span: Span) -> TypeRefId {
        self.known_type(Type::UNKNOWN, span)
    }

    pub(super) fn known_type(&mut self, ty: Type, span: Span) -> TypeRefId {
        self.tree.add(TypeRef::implicit(ty, span))
    }

    /// Adds a local variable's declaration to `pending`.
    pub(super) fn declare(&mut self, variable: Variable) -> VariableId {
        let id = self.tree.add(variable);
        let statement = self.add(ExprKind::Declaration(Declaration::Variable(id)), variable.header.origin);
        self.pending.push(statement);
        id
    }

    pub(super) fn temporary(&mut self, name: Name, value: ExprId, origin: Origin) -> Variable {
        let ty = self.inferred_type(origin.span);
        Variable {
            initializer: Some(value),
            ..Variable::new(made_header(name, origin, LOCAL), VariableKind::Local, ty)
        }
    }

    pub(super) fn declare_temporary(&mut self, name: Name, value: ExprId, origin: Origin) -> VariableId {
        let variable = self.temporary(name, value, origin);
        self.declare(variable)
    }

    /// A body that returns `value` from `function`.
    pub(super) fn returning_body(&mut self, function: FunctionId, value: ExprId) -> ExprId {
        let origin = self.tree[value].origin.with(Sugar::ImplicitReturn);
        let label = self.tree[function].label;
        let statement = self.add(ExprKind::Return { label, target: Some(function), value }, origin);
        self.block_of(&[statement], origin.with(Sugar::ImplicitBlock))
    }

    /// An error node. `reason` is the compiler's wording, which the dump shows.
    pub(super) fn error_node(&mut self, reason: &str, span: Span) -> ExprId {
        self.written(ExprKind::Error(self.store.name(reason)), span)
    }

    pub(super) fn missing_expression(&mut self, span: Span) -> ExprId {
        self.report_missing(span, "an expression");
        self.error_node("Incomplete code", span)
    }
}
