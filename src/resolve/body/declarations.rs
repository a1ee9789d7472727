//! The bodies of classes and functions, and the order in which declarations are resolved.

use std::mem;

use super::{BodyState, Expect};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::scopes::{ImplicitReceiver, Local, ScopeKind};
use crate::resolve::types::Approximation;
use crate::source::Span;

impl Resolver<'_> {
    /// Resolves the declarations whose types other files may need, so that bodies can then go in parallel.
    pub(in crate::resolve) fn resolve_implicit_types(&mut self) {
        self.for_each_member(self.file.tree.top_level(), None, &mut |this, declaration, owner| {
            if this.file.tree.symbol(declaration).is_some_and(|symbol| this.module[symbol].return_type.get().is_none())
            {
                this.resolve_outermost(declaration, owner);
            }
        });
    }

    pub(in crate::resolve) fn resolve_bodies(&mut self) {
        self.check_imports();
        self.resolve_annotations(self.file.tree.annotations);
        self.for_each_member(self.file.tree.top_level(), None, &mut Self::resolve_outermost);
    }

    /// Visits declarations and, after each class, its members.
    pub(super) fn for_each_member(
        &mut self,
        declarations: List<Declaration>,
        owner: Option<ClassId>,
        visit: &mut dyn FnMut(&mut Self, Declaration, Option<ClassId>),
    ) {
        for declaration in declarations.ids() {
            match self[declaration] {
                Declaration::Class(class) if self.is_declared(class) => {
                    visit(self, Declaration::Class(class), owner);
                    self.for_each_member(self[class].members, Some(self[class].id), visit);
                }
                Declaration::Class(_) => {}
                other => visit(self, other, owner),
            }
        }
    }

    fn resolve_outermost(&mut self, declaration: Declaration, owner: Option<ClassId>) {
        self.resolve_member(declaration, owner);
        self.file.scopes.forget_locals();
        self.body = BodyState { infer: mem::take(&mut self.body.infer).cleared(), ..BodyState::default() };
    }

    /// Resolves a declaration in the middle of another, which needs its type.
    pub(in crate::resolve) fn resolve_on_demand(&mut self, declared: Declared, span: Span) {
        self.detour(declared.file, span, |this| {
            let owner = this.file.tree.symbol(declared.declaration).and_then(|symbol| this.module[symbol].owner);
            if owner.is_some_and(|owner| this.module.class_name(owner).is_local) {
                let infer = mem::take(&mut this.body.infer);
                this.resolve_member(declared.declaration, owner);
                this.body.infer = infer;
            } else {
                let body = mem::take(&mut this.body);
                this.resolve_member(declared.declaration, owner);
                this.body = body;
            }
        });
    }

    fn resolve_member(&mut self, declaration: Declaration, owner: Option<ClassId>) {
        if !self.file.started.insert(declaration) {
            return;
        }
        let flow = self.body.flow.clone();
        self.scoped(|this| {
            this.scope = owner.map_or(this.file.top_scope, |owner| this.class_scopes(owner).members);
            match declaration {
                Declaration::Class(class) => {
                    this.scope = this.class_scopes(this[class].id).header;
                    this.resolve_annotations(this[class].header.annotations);
                    this.resolve_type_parameter_annotations(this[class].type_parameters);
                }
                Declaration::Function(function) if this[function].kind == FunctionKind::Named => {
                    this.resolve_function(function)
                }
                Declaration::Function(constructor) => {
                    owner.into_iter().for_each(|owner| this.resolve_constructor(constructor, owner))
                }
                Declaration::Variable(variable) => match this[variable].kind {
                    VariableKind::Local => this.resolve_local_variable(variable),
                    VariableKind::DelegateField => this.resolve_delegate_field(variable),
                    _ => this.resolve_property(variable),
                },
                Declaration::Initializer(block) => {
                    this.enter_constructor_parameters(owner, false);
                    this.resolve_expr(block, Expect::Statement);
                }
                Declaration::Script(_) => {}
            }
        });
        self.body.flow = flow;
    }

    pub(super) fn resolve_local_class(&mut self, class: ClassDeclarationId) {
        self.forget_assigned_within(self[class].header.origin.span);
        self.declare_local_class(class);
        self.resolve_member(Declaration::Class(class), None);
        self.for_each_member(self[class].members, Some(self[class].id), &mut Self::resolve_member);
    }

    pub(super) fn resolve_local_function(&mut self, function: FunctionId) {
        let symbol = self.resolve_function_header(function, None);
        self.bind(self[function].header.name, Local::Function(symbol));
        self.file.started.insert(Declaration::Function(function));
        self.forget_assigned_within(self[function].header.origin.span);
        let flow = self.body.flow.clone();
        self.scoped(|this| this.resolve_function(function));
        self.body.flow = flow;
    }

    /// Brings a function's receiver and parameters into scope.
    pub(in crate::resolve) fn enter_function(&mut self, function: FunctionId) {
        let Function { header, kind, label, receiver, parameters, invocation, .. } = self[function];
        if let Some(receiver) = receiver {
            let label = if kind == FunctionKind::Named { Some(header.name) } else { label };
            self.enter(ScopeKind::Receiver(ImplicitReceiver {
                receiver: Receiver::Function(function),
                ty: self[receiver].ty,
                label,
            }));
        }
        self.enter(ScopeKind::Function(function));
        if !matches!(invocation, Some(InvocationKind::ExactlyOnce | InvocationKind::AtMostOnce)) {
            self.forget_assigned_within(header.origin.span);
        }
        for parameter in parameters.ids() {
            let parameter = self[parameter];
            self.resolve_annotations(self[parameter].header.annotations);
            self.bind(self[parameter].header.name, Local::Variable(parameter));
        }
        for parameter in parameters.ids() {
            let parameter = self[parameter];
            if let Some(default) = self[parameter].initializer {
                let flow = self.body.flow.clone();
                self.resolve_as(default, self[self[parameter].ty].ty, "INITIALIZER_TYPE_MISMATCH");
                self.body.flow = flow;
            }
        }
    }

    pub(super) fn resolve_function(&mut self, function: FunctionId) {
        let Function { header, type_parameters, return_type, body, symbol, .. } = self[function];
        self.enter_type_parameters(type_parameters);
        self.resolve_annotations(header.annotations);
        self.resolve_type_parameter_annotations(type_parameters);
        self.enter_function(function);
        self.body.flow.is_dead = false;
        if let Some(body) = body {
            self.resolve_expr(body, Expect::Statement);
            self.check_returns(function, body);
            self.read_contract(function);
        }
        if let Some(symbol) = symbol {
            self.module[symbol].return_type.get_or_init(|| self[return_type].ty);
        }
    }

    fn check_returns(&mut self, function: FunctionId, body: ExprId) {
        let (m, result) = (self.module, self[self[function].return_type].ty);
        if !self.body.flow.is_dead
            && !m.is_unit(result)
            && result != Type::ERROR
            && self[function].header.origin.sugar == Sugar::None
            && !self.has_failed_part(body)
        {
            let end = self.span(body).end;
            let message = format!("this function has to return a `{}`, but can reach its end", m.readable(result));
            self.error("NO_RETURN_IN_FUNCTION_WITH_BLOCK_BODY", Span::new(end.saturating_sub(1), end), message);
        }
    }

    /// The type that a declaration gets from its value.
    pub(super) fn declared_type_from(&self, ty: Type, status: Status, owner: Option<ClassId>) -> Type {
        let m = self.module;
        let is_local =
            status.visibility == Visibility::Local || owner.is_some_and(|owner| m.class_name(owner).is_local);
        let what = if is_local {
            Approximation::Local
        } else {
            Approximation::Declaration { keeps_anonymous: status.is_private() }
        };
        let ty = m.map_nested(m.approximate_up(ty, what), &|part| {
            m.without_marks(part, Marks::NO_INFER | Marks::UNSAFE_VARIANCE)
        });
        m.without_marks(ty, Marks::ENHANCED_NULLABILITY | Marks::NO_INFER | Marks::UNSAFE_VARIANCE)
    }
}
