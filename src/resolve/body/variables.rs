//! Properties and local variables.

use super::Expect;
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::scopes::{ImplicitReceiver, Local, ScopeKind};

impl Resolver<'_> {
    pub(super) fn resolve_property(&mut self, property: VariableId) {
        self.place_annotations(property);
        let Variable {
            header,
            owner,
            type_parameters,
            receiver,
            initializer,
            delegate,
            getter,
            setter,
            field_annotations,
            ..
        } = self[property];
        self.enter_type_parameters(type_parameters);
        self.resolve_annotations(header.annotations);
        self.resolve_annotations(field_annotations);
        self.resolve_type_parameter_annotations(type_parameters);
        self.scoped(|this| {
            if this[property].kind == VariableKind::EnumEntry {
                this.scope = owner.map_or(this.scope, |owner| this.class_scopes(owner).header);
            } else if header.origin.sugar != Sugar::ConstructorProperty && initializer.or(delegate).is_some() {
                this.enter_constructor_parameters(owner, false);
            }
            this.resolve_value_of(property);
        });
        if let Some(receiver) = receiver {
            self.enter(ScopeKind::Receiver(ImplicitReceiver {
                receiver: Receiver::Property(property),
                ty: self[receiver].ty,
                label: Some(header.name),
            }));
        }
        for accessor in [getter, setter].into_iter().flatten() {
            self.publish_type(property);
            self.settle_accessor_status(accessor, property);
            if delegate.is_none() {
                self.scoped(|this| this.resolve_accessor(accessor, property));
            } else {
                self.resolve_annotations(self[accessor].header.annotations);
            }
        }
        self.require_type(property);
        self.publish_type(property);
    }

    fn publish_type(&self, property: VariableId) {
        let ty = self[self[property].ty].ty;
        if let Some(symbol) = self[property].symbol.filter(|_| ty != Type::UNKNOWN) {
            self.module[symbol].return_type.get_or_init(|| ty);
        }
    }

    fn require_type(&mut self, variable: VariableId) {
        let Variable { ty, header, .. } = self[variable];
        if self[ty].ty == Type::UNKNOWN {
            self.error("VARIABLE_WITH_NO_TYPE_NO_INITIALIZER", header.name_span, "a variable needs a type or a value");
            self[ty].ty = Type::ERROR;
        }
    }

    fn resolve_accessor(&mut self, accessor: FunctionId, property: VariableId) {
        let Function { parameters, return_type, body, .. } = self[accessor];
        let property_type = self[property].ty;
        for type_ref in self[parameters].first().map(|&parameter| self[parameter].ty).into_iter().chain([return_type]) {
            if self.resolve_type(type_ref) == Type::UNKNOWN {
                self[type_ref].ty = self[property_type].ty;
            }
        }
        if body.is_some() && self[property].receiver.is_none() {
            self.enter(ScopeKind::Block);
            self.bind(Name::FIELD, Local::BackingField(property));
        }
        self.resolve_function(accessor);
        if self[property_type].ty == Type::UNKNOWN {
            self[property_type].ty = self[return_type].ty;
        }
    }

    /// Resolves the initializer or the delegate, and infers the variable's type from it if need be.
    fn resolve_value_of(&mut self, variable: VariableId) {
        let Variable { ty, initializer, delegate, .. } = self[variable];
        let declared = self.resolve_type(ty);
        if let Some(initializer) = initializer {
            // The last statement of a script is its result, but it need not have a value.
            if self[variable].header.origin.sugar == Sugar::Script
                && matches!(self[initializer].kind, ExprKind::When { .. } | ExprKind::Try { .. })
            {
                self.resolve_expr(initializer, Expect::Statement);
            } else {
                let is_component = self[initializer].origin.sugar == Sugar::Destructuring;
                let code =
                    if is_component { "COMPONENT_FUNCTION_RETURN_TYPE_MISMATCH" } else { "INITIALIZER_TYPE_MISMATCH" };
                self.resolve_as(initializer, declared, code);
            }
            if declared == Type::UNKNOWN {
                self.infer_variable_type(variable, self.ty(self.without_smart_cast(initializer)));
            }
        } else if let Some(delegate) = delegate {
            self.resolve_delegate(variable, delegate);
        }
    }

    pub(super) fn infer_variable_type(&mut self, variable: VariableId, value: Type) {
        let Variable { ty, mut header, owner, kind, .. } = self[variable];
        if kind == VariableKind::Local {
            header.status.visibility = Visibility::Local;
        }
        self.set_inferred_type(ty, self.declared_type_from(value, header.status, owner));
    }

    pub(super) fn resolve_local_variable(&mut self, variable: VariableId) {
        let Variable { header, ty, initializer, .. } = self[variable];
        let is_type_written = !matches!(self[ty].kind, TypeRefKind::Implicit);
        self.resolve_annotations(header.annotations);
        self.resolve_value_of(variable);
        self.require_type(variable);
        if !self.module.text(header.name).starts_with('<') {
            self.bind(header.name, Local::Variable(variable));
        }
        if header.status.is(Modifiers::MUTABLE) {
            self.body.writes.ends.insert(variable, self.body.block_end);
        }
        if let Some(initializer) = initializer {
            self.link_variable(variable, initializer, is_type_written);
        }
    }

    /// Declares a variable that holds an expression already resolved. Gives the declaration too.
    pub(super) fn declare_temporary(&mut self, name: Name, value: ExprId, sugar: Sugar) -> (VariableId, ExprId) {
        let origin = self[value].origin.with(sugar);
        let ty = self.file.tree.add(TypeRef::implicit(Type::UNKNOWN, origin.span));
        let header = Header { name, name_span: origin.span, origin, ..Header::default() };
        let variable =
            self.file.tree.add(Variable { initializer: Some(value), ..Variable::new(header, VariableKind::Local, ty) });
        self.infer_variable_type(
            variable,
            self.ty(if name == Name::UNARY { self.without_smart_cast(value) } else { value }),
        );
        self.link_variable(variable, value, false);
        (variable, self.add_typed(ExprKind::Declaration(Declaration::Variable(variable)), origin, Type::UNIT))
    }

    pub(super) fn read_temporary(&mut self, variable: VariableId) -> ExprId {
        let Header { name, origin, .. } = self[variable].header;
        let expr = self.file.tree.add_expr(
            ExprKind::Access(Access { target: Target::Variable(variable), ..Access::new(None, name, origin.span) }),
            origin,
        );
        self.resolve_expr(expr, Expect::Receiver);
        expr
    }
}
