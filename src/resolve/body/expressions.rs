//! The walk over expressions, and the kinds that need no file of their own.

use super::Expect;
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::calls::Use;
use crate::resolve::infer::Reason;
use crate::resolve::scopes::{Local, ScopeKind};

impl Resolver<'_> {
    pub(in crate::resolve) fn resolve_expr(&mut self, expr: ExprId, expect: Expect) {
        if let Some(recorder) = self.recorder_for(expr) {
            self.record_smart_casts(recorder, expr);
        }
        if let Some(&annotations) = self.file.tree.expression_annotations.get(&expr) {
            self.resolve_annotations(annotations);
        }
        match self.type_of_simple(expr, expect) {
            Some(ty) => self[expr].ty = ty,
            None => self.resolve_in_place(expr, expect),
        }
        self.finish_expr(expr);
    }

    pub(super) fn finish_expr(&mut self, expr: ExprId) {
        let Expr { ty, origin, .. } = self[expr];
        if self.module.is_nothing(ty) {
            self.body.flow.is_dead |= !matches!(self[expr].kind, ExprKind::SmartCast { .. });
        } else if self.within_size_limit(ty, origin.span) != ty {
            self[expr].ty = Type::ERROR;
        }
        if self.body.infer.builder.is_some() {
            let value = self.without_smart_cast(expr);
            self.body.infer.unsettled_expressions.extend([expr, value]);
        }
    }

    /// Resolves the kinds of expression whose type is plain to see, and gives that type.
    fn type_of_simple(&mut self, expr: ExprId, expect: Expect) -> Option<Type> {
        Some(match self[expr].kind {
            ExprKind::Unit => Type::UNIT,
            ExprKind::Error(_) => Type::ERROR,
            ExprKind::Template(parts) => {
                parts.ids().for_each(|part| self.resolve_expr(self[part], Expect::Anything));
                Type::STRING
            }
            ExprKind::NamedArgument { value, .. } | ExprKind::Spread(value) => {
                self.resolve_expr(value, expect);
                self.ty(value)
            }
            ExprKind::Comparison { call, .. } => {
                self.resolve_expr(call, Expect::Anything);
                Type::BOOLEAN
            }
            ExprKind::Equality { left, right, .. } => {
                [left, right].into_iter().for_each(|operand| self.resolve_expr(operand, Expect::Anything));
                Type::BOOLEAN
            }
            ExprKind::Logic { .. } => {
                let (if_true, if_false) = self.resolve_condition(expr);
                self.body.flow = self.join_flows([if_true, if_false]);
                Type::BOOLEAN
            }
            ExprKind::SafeCallSubject(receiver) => self.module.without_marks(
                self.module.definitely_not_null(self.type_as_receiver(receiver)),
                Marks::ENHANCED_NULLABILITY,
            ),
            ExprKind::SafeCall { receiver, selector } => self.resolve_safe_call(receiver, selector, expect),
            ExprKind::TypeOperation { operator, operand, ty } => self.resolve_type_operation(operator, operand, ty),
            ExprKind::GetClass(operand) => self.resolve_class_literal(operand),
            ExprKind::Assignment { target, value } => {
                self.resolve_assignment(target, value);
                Type::UNIT
            }
            ExprKind::Declaration(declaration) => {
                self.resolve_local_declaration(declaration);
                Type::UNIT
            }
            ExprKind::Object(class) => {
                self.resolve_local_class(class);
                self[class].self_type
            }
            ExprKind::Loop { condition, body, is_do_while, .. } => {
                self.resolve_loop(expr, condition, body, is_do_while);
                Type::UNIT
            }
            ExprKind::Jump { is_break, target } => {
                self.note_jump(expr, is_break, target);
                Type::NOTHING
            }
            ExprKind::Return { target, value, .. } => {
                self.resolve_return(target, value);
                Type::NOTHING
            }
            ExprKind::Throw(exception) => {
                self.resolve_as(exception, Type::THROWABLE, "TYPE_MISMATCH");
                Type::NOTHING
            }
            _ => return None,
        })
    }

    fn resolve_in_place(&mut self, expr: ExprId, expect: Expect) {
        match self[expr].kind {
            ExprKind::Literal(literal) => self.resolve_literal(expr, literal, expect),
            ExprKind::Access(access) => {
                self.resolve_receiver(access);
                self.resolve_access(expr, expect);
                self.apply_smart_cast(expr);
            }
            ExprKind::WhenSubject(variable) => {
                self.read_local(expr, Local::Variable(variable));
                self.apply_smart_cast(expr);
            }
            ExprKind::Call(call) => {
                self.resolve_receiver(call.callee);
                self.resolve_arguments(call.arguments);
                self.resolve_call(expr, expect);
            }
            ExprKind::CallableReference { access, .. } => {
                access.receiver.into_iter().for_each(|receiver| self.resolve_expr(receiver, Expect::Receiver));
                self.postpone(expr, expect);
            }
            ExprKind::Function { function, .. } => {
                let Function { header, parameters, receiver, return_type, .. } = self[function];
                self.resolve_annotations(header.annotations);
                for parameter in parameters.ids() {
                    self.resolve_parameter(self[parameter]);
                }
                for type_ref in receiver.into_iter().chain([return_type]) {
                    self.resolve_type(type_ref);
                }
                self.postpone(expr, expect);
            }
            ExprKind::This { .. } => self.resolve_this(expr),
            ExprKind::Super { .. } => {
                self.error("SUPER_IS_NOT_AN_EXPRESSION", self.span(expr), "`super` can only stand before a `.`");
                self[expr].ty = Type::ERROR;
            }
            ExprKind::Block(_) => self.scoped(|this| {
                this.enter(ScopeKind::Block);
                this.resolve_block_here(expr, expect);
            }),
            ExprKind::NotNull(operand) => self.resolve_not_null(expr, operand, expect),
            ExprKind::Elvis { left, right } => self.resolve_elvis(expr, left, right, expect),
            ExprKind::When { subject, branches, .. } => {
                self.scoped(|this| this.resolve_when(expr, subject, branches, expect))
            }
            ExprKind::Try { body, catches, finally } => self.resolve_try(expr, body, catches, finally, expect),
            ExprKind::AugmentedAssignment { operator, target, value } => {
                self.resolve_augmented_assignment(expr, operator, target, value)
            }
            ExprKind::IndexedAugmentedAssignment { operator, get, value } => {
                self.resolve_indexed_augmented_assignment(expr, operator, get, value)
            }
            ExprKind::Increment { operator, is_prefix, target } => {
                self.resolve_increment(expr, operator, is_prefix, target)
            }
            ExprKind::ArrayLiteral(elements) => self.resolve_array_literal(expr, elements, expect),
            _ => {}
        }
    }

    pub(super) fn resolve_arguments(&mut self, arguments: List<ExprId>) {
        arguments.ids().for_each(|argument| self.resolve_expr(self[argument], Expect::Argument));
    }

    /// Resolves a call whose receiver and arguments are resolved.
    pub(super) fn resolve_call(&mut self, expr: ExprId, expect: Expect) {
        let ExprKind::Call(Call { callee, arguments, form }) = self[expr].kind else { return };
        let site = self.site(expr, Use::Call(form), callee, arguments);
        if callee.receiver.is_some_and(|receiver| self.ty(receiver) == Type::ERROR) {
            return self.abandon(&site);
        }
        self.resolve_site(&site, expect);
        self.note_integer_operator(expr, expect);
        self.assume_returned(expr);
    }

    /// Resolves an expression that has to be of a type, unless that is [`Type::UNKNOWN`].
    pub(super) fn resolve_as(&mut self, expr: ExprId, expected: Type, code: &'static str) {
        self.resolve_expr(expr, Expect::of_type(expected));
        self.check_type(expr, expected, code);
    }

    pub(super) fn check_type(&mut self, expr: ExprId, expected: Type, code: &'static str) {
        let (m, actual) = (self.module, self.ty(expr));
        if !self.body.infer.system.require_subtype(m, actual, expected, Reason::ExpectedType)
            && !m.contains(actual, Contents::ERROR)
        {
            let code = if matches!(self[expr].kind, ExprKind::Literal(Literal::Null)) {
                "NULL_FOR_NONNULL_TYPE"
            } else {
                code
            };
            self.report_mismatch(code, self.span(expr), actual, expected);
        }
    }

    /// Resolves the statements of a block in the current scope.
    pub(in crate::resolve) fn resolve_block_here(&mut self, block: ExprId, expect: Expect) {
        let ExprKind::Block(statements) = self[block].kind else { return self.resolve_expr(block, expect) };
        let end = self.span(block).end;
        let outer_end = std::mem::replace(&mut self.body.block_end, end);
        for statement in statements.ids() {
            if Some(statement) == statements.last() && expect != Expect::Statement {
                self.resolve_expr(self[statement], expect);
            } else {
                self.resolve_statement(self[statement]);
            }
        }
        self.body.block_end = outer_end;
        self[block].ty = self[statements].last().map_or(Type::UNIT, |&last| self.ty(last));
    }

    /// Frees a statement's type variables afterwards, unless a `return` in it has left something open.
    fn resolve_statement(&mut self, statement: ExprId) {
        let (snapshot, open_calls) = (self.body.infer.snapshot(), self.body.infer.open_calls.len());
        self.forget_unused_from(self.span(statement).start);
        self.resolve_expr(statement, Expect::Statement);
        if self.body.infer.builder.is_none() && self.body.infer.open_calls.len() == open_calls {
            self.body.infer.roll_back(snapshot);
        }
    }

    fn resolve_local_declaration(&mut self, declaration: Declaration) {
        match declaration {
            Declaration::Variable(variable) => self.resolve_local_variable(variable),
            Declaration::Function(function) => self.resolve_local_function(function),
            Declaration::Class(class) => {
                self.bind(self[class].header.name, Local::Class(self[class].id));
                self.resolve_local_class(class);
            }
            Declaration::Initializer(_) | Declaration::Script(_) => {}
        }
    }
}
