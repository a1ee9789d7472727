//! `=`, `+=` and `++`. The last two are rewritten here, since their form depends on what resolves.

use smallvec::SmallVec;

use super::{Expect, Expected};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::calls::{Candidate, Choice, Use, Value};
use crate::resolve::infer::Reason;

type Statements = SmallVec<[ExprId; 4]>;

impl Resolver<'_> {
    pub(super) fn resolve_assignment(&mut self, target: ExprId, value: ExprId) {
        match self[target].kind {
            ExprKind::Access(access) => {
                self.resolve_receiver(access);
                self.resolve_access(target, Expect::Anything);
            }
            _ => self.resolve_expr(target, Expect::Anything),
        }
        self.resolve_expr(value, self.expect_assigned(target));
        self.finish_assignment(target, value);
    }

    fn expect_assigned(&self, target: ExprId) -> Expect {
        Expect::Type(Expected { is_exact: false, ..Expected::new(self.ty(target)) })
    }

    fn finish_assignment(&mut self, target: ExprId, value: ExprId) {
        self.check_type(value, self.ty(target), "ASSIGNMENT_TYPE_MISMATCH");
        self.check_assignable(target);
        self.note_assignment(target, self.ty(value));
    }

    fn is_mutable(&self, target: ExprId) -> bool {
        match self[self.without_smart_cast(target)].kind {
            ExprKind::Access(Access {
                target: Target::Variable(variable) | Target::BackingField(variable, _), ..
            }) => self[variable].header.status.is(Modifiers::MUTABLE),
            ExprKind::Access(Access { target: Target::Resolved(resolution), .. }) => {
                self.module[self[resolution].callable].is(Modifiers::MUTABLE)
            }
            _ => false,
        }
    }

    /// A `val` without a value may still be initialized. Whether that happens exactly once is checked afterwards.
    fn check_assignable(&mut self, target: ExprId) {
        let m = self.module;
        let ExprKind::Access(access) = self[target].kind else { return };
        let resolution = self[target].kind.resolution().map(|resolution| self[resolution]);
        let variable = match (access.target, resolution.map(|resolution| &m[resolution.callable].provenance)) {
            (Target::Error, _) => return,
            (Target::Variable(variable), _) => Some(self[variable]),
            (_, Some(&Provenance::Source(Declared { file, declaration: Declaration::Variable(property) })))
                if file == self.file.id =>
            {
                Some(self[property])
            }
            _ => None,
        };
        let awaits_value = variable.is_some_and(|variable| {
            variable.kind != VariableKind::Parameter && variable.initializer.is_none() && variable.delegate.is_none()
        });
        if !self.is_mutable(target) && !awaits_value {
            self.error(
                "VAL_REASSIGNMENT",
                access.name_span,
                format!("`{}` is a `val`, so it cannot be assigned to", m.text(access.name)),
            );
        } else if let Some((resolution, visibility)) =
            resolution.and_then(|resolution| Some((resolution, m[resolution.callable].setter_visibility?)))
        {
            let candidate = Candidate {
                dispatch: resolution.dispatch_receiver.map(Value::Expr),
                ..Candidate::plain(resolution.callable)
            };
            if !self.can_see(candidate, visibility) {
                self.error(
                    "INVISIBLE_SETTER",
                    access.name_span,
                    format!("the setter of `{}` is not visible from here", m.text(access.name)),
                );
            }
        }
    }

    fn operator_call(&mut self, receiver: ExprId, name: Name, arguments: &[ExprId], origin: Origin) -> ExprId {
        let call = Call {
            callee: Access::new(Some(receiver), name, origin.span),
            arguments: self.file.tree.add_list(arguments.iter().copied()),
            form: CallForm::Operator,
        };
        self.file.tree.add_expr(ExprKind::Call(call), origin)
    }

    /// Whether an operator call would resolve, with a result that fits `result` if that is given.
    fn would_resolve(&mut self, call: ExprId, result: Option<Type>) -> bool {
        let ExprKind::Call(Call { callee, arguments, form }) = self[call].kind else { return false };
        let site = self.site(call, Use::Call(form), callee, arguments);
        let snapshot = self.body.infer.snapshot();
        let resolves = match self.choose_like_before(&site) {
            Choice::Callee(mut call, None) => result.is_none_or(|result| {
                self.prepare_callee(&site, &mut call);
                self.body.infer.system.require_subtype(self.module, call.result, result, Reason::ExpectedType)
            }),
            _ => false,
        };
        self.body.infer.roll_back(snapshot);
        resolves
    }

    /// Resolves `a += b` as `a.plusAssign(b)`, in place of `expr`.
    fn become_call(&mut self, expr: ExprId, call: ExprId) {
        self[expr].kind = self[call].kind;
        self.resolve_call(expr, Expect::Anything);
    }

    pub(super) fn resolve_augmented_assignment(
        &mut self,
        expr: ExprId,
        operator: ArithmeticOperator,
        target: ExprId,
        value: ExprId,
    ) {
        let (origin, (binary, in_place)) = (self[expr].origin, operator.function_names());
        let written = self[target].kind;
        self.resolve_expr(target, Expect::Anything);
        self.resolve_expr(value, Expect::Argument);
        let assign = self.operator_call(target, in_place, &[value], origin);
        let (ExprKind::Access(access), false) = (written, self.ty(target) == Type::ERROR) else {
            return self.become_call(expr, assign);
        };
        if self.would_resolve(assign, None) {
            let combine = self.operator_call(target, binary, &[value], origin);
            if self.is_mutable(target) && self.would_resolve(combine, Some(self.ty(self.without_smart_cast(target)))) {
                let [in_place, binary] = [in_place, binary].map(|name| self.module.text(name));
                let message = format!(
                    "both `{in_place}` and `{binary}` fit here: make the variable a `val`, or its type read-only"
                );
                self.error("ASSIGN_OPERATOR_AMBIGUITY", origin.span, message);
            }
            return self.become_call(expr, assign);
        }
        let mut statements = Statements::new();
        let holder = self.hold_receiver(access, origin.sugar, &mut statements);
        let old = if holder.is_some() { self.place(access, holder, origin, true) } else { target };
        let combine = self.operator_call(old, binary, &[value], origin);
        statements.push(self.assign_result_of(combine, access, holder, origin));
        self[expr].kind = if let [only] = statements[..] {
            self[only].kind
        } else {
            ExprKind::Block(self.file.tree.add_list(statements))
        };
        self[expr].ty = Type::UNIT;
    }

    /// Puts a resolved receiver in a variable, so that it is evaluated once. `this` and qualifiers need none.
    fn hold_receiver(&mut self, access: Access, sugar: Sugar, statements: &mut Statements) -> Option<VariableId> {
        let needs_variable = |&receiver: &ExprId| {
            !matches!(self[receiver].kind, ExprKind::This { .. } | ExprKind::Super { .. } | ExprKind::Qualifier { .. })
        };
        let (variable, declaration) =
            self.declare_temporary(Name::RECEIVER, access.receiver.filter(needs_variable)?, sugar);
        statements.push(declaration);
        Some(variable)
    }

    /// One more use of a variable that is both read and written.
    fn place(&mut self, access: Access, holder: Option<VariableId>, origin: Origin, is_read: bool) -> ExprId {
        let receiver = match holder {
            Some(holder) => Some(self.read_temporary(holder)),
            None => access.receiver.map(|receiver| self.move_aside(receiver)),
        };
        let span = access.receiver.map_or(access.name_span, |receiver| self.span(receiver).cover(access.name_span));
        let expr = self.file.tree.add_expr(ExprKind::Access(Access { receiver, ..access }), Origin { span, ..origin });
        self.resolve_access(expr, Expect::Anything);
        if is_read {
            self.apply_smart_cast(expr);
        }
        self.finish_expr(expr);
        expr
    }

    /// Makes the assignment of an operator call, which is resolved on the way.
    fn assign_result_of(
        &mut self,
        value: ExprId,
        access: Access,
        holder: Option<VariableId>,
        origin: Origin,
    ) -> ExprId {
        let target = self.place(access, holder, origin, false);
        self.resolve_call(value, self.expect_assigned(target));
        self.finish_expr(value);
        self.finish_assignment(target, value);
        self.add_typed(ExprKind::Assignment { target, value }, origin, Type::UNIT)
    }

    pub(super) fn resolve_increment(&mut self, expr: ExprId, operator: Name, is_prefix: bool, target: ExprId) {
        let origin = self[expr].origin;
        let ExprKind::Access(access) = self[target].kind else {
            self.resolve_expr(target, Expect::Anything);
            self[expr].ty = Type::ERROR;
            return;
        };
        self.resolve_receiver(access);
        let mut statements = Statements::new();
        let holder = self.hold_receiver(access, origin.sugar, &mut statements);
        let mut old = self.place(access, holder, origin, true);
        let kept = (!is_prefix).then(|| {
            let (variable, declaration) = self.declare_temporary(Name::UNARY, old, origin.sugar);
            statements.push(declaration);
            old = self.read_temporary(variable);
            variable
        });
        let new = self.operator_call(old, operator, &[], origin);
        statements.push(self.assign_result_of(new, access, holder, origin));
        let result = match kept {
            Some(kept) => self.read_temporary(kept),
            None => self.place(access, holder, origin, true),
        };
        statements.push(result);
        self[expr].kind = ExprKind::Block(self.file.tree.add_list(statements));
        self[expr].ty = self.ty(result);
    }

    pub(super) fn resolve_indexed_augmented_assignment(
        &mut self,
        expr: ExprId,
        operator: ArithmeticOperator,
        get: ExprId,
        value: ExprId,
    ) {
        let (origin, (binary, in_place)) = (self[expr].origin, operator.function_names());
        self.resolve_expr(get, Expect::Anything);
        self.resolve_expr(value, Expect::Argument);
        let assign = self.operator_call(get, in_place, &[value], origin);
        let ExprKind::Call(Call { callee: Access { receiver: Some(array), .. }, arguments, .. }) = self[get].kind
        else {
            return self.become_call(expr, assign);
        };
        if self.ty(get) == Type::ERROR || self.would_resolve(assign, None) {
            return self.become_call(expr, assign);
        }
        let indices = self[arguments].iter().flat_map(|argument| {
            if let ExprKind::Vararg(elements) = self[*argument].kind {
                &self[elements]
            } else {
                std::slice::from_ref(argument)
            }
        });
        let names = (0..).map(|number| self.module.name(&format!("<index_{number}>")));
        let operands: SmallVec<[(Name, ExprId); 4]> =
            [(Name::ARRAY, array)].into_iter().chain(names.zip(indices.copied())).collect();
        let (variables, mut statements): (SmallVec<[VariableId; 4]>, Statements) =
            operands.into_iter().map(|(name, operand)| self.declare_temporary(name, operand, origin.sugar)).unzip();
        let element_call = |this: &mut Self, name, value: Option<ExprId>| {
            let operands: Statements =
                variables.iter().map(|&variable| this.read_temporary(variable)).chain(value).collect();
            let call = this.operator_call(operands[0], name, &operands[1..], origin);
            this.resolve_call(call, Expect::Anything);
            call
        };
        let old = element_call(self, Name::GET, None);
        let combine = self.operator_call(old, binary, &[value], origin);
        self.resolve_call(combine, Expect::Argument);
        statements.push(element_call(self, Name::SET, Some(combine)));
        self[expr].kind = ExprKind::Block(self.file.tree.add_list(statements));
        self[expr].ty = Type::UNIT;
    }
}
