//! Resolves the written types of declarations and makes their symbols.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::fir::*;
use crate::resolve::Resolver;

impl Resolver<'_> {
    pub(in crate::resolve) fn resolve_headers(&mut self) {
        for declaration in self.file.tree.top_level().ids() {
            self.scope = self.file.top_scope;
            match self[declaration] {
                Declaration::Class(class) => self.for_nest(class, Self::resolve_class_header),
                other => drop(self.resolve_member_header(other, None)),
            }
        }
    }

    pub(super) fn resolve_class_header(&mut self, class: ClassDeclarationId) {
        let m = self.module;
        let (declaration, home) = (self[class], self.scope);
        let Some(symbol) = m.class(declaration.id) else { return };
        let scopes = self.class_scopes(declaration.id);
        self.scope = scopes.header;
        self.resolve_bounds(declaration.type_parameters);
        let markers = self.resolve_markers(declaration.header.annotations);
        symbol.markers.get_or_init(|| markers);
        let mut members = FxHashMap::<Name, Vec<CallableId>>::default();
        let mut delegated = Vec::new();
        for member in declaration.members.ids() {
            self.scope = scopes.members;
            match self[member] {
                Declaration::Variable(field) if self[field].kind == VariableKind::DelegateField => {
                    delegated.extend(m.class_of(self.resolve_type(self[field].ty)));
                }
                member => {
                    if let Some(callable) = self.resolve_member_header(member, Some(declaration.id)) {
                        members.entry(m[callable].name).or_default().push(callable);
                    }
                }
            }
        }
        symbol.members.get_or_init(|| members);
        if !delegated.is_empty() {
            symbol.delegated_supertypes.get_or_init(|| delegated.into());
        }
        self.scope = home;
    }

    fn resolve_member_header(&mut self, declaration: Declaration, owner: Option<ClassId>) -> Option<CallableId> {
        match declaration {
            Declaration::Function(function) => Some(self.resolve_function_header(function, owner)),
            Declaration::Variable(property) if self[property].kind != VariableKind::Local => {
                Some(self.resolve_property_header(property, owner))
            }
            _ => None,
        }
    }

    fn resolve_bounds(&mut self, parameters: List<TypeParameterDeclaration>) {
        let m = self.module;
        for parameter in parameters.ids() {
            let TypeParameterDeclaration { symbol, bounds, span, .. } = self[parameter];
            let mut bounds: Box<[Type]> = bounds.ids().map(|bound| self.resolve_type(self[bound])).collect();
            if bounds.iter().any(|&bound| self.is_bounded_by(bound, symbol)) {
                self.error("CYCLIC_GENERIC_UPPER_BOUND", span, "a type parameter cannot be its own bound");
                bounds.fill(Type::ERROR);
            }
            m[symbol].bounds.get_or_init(|| bounds);
        }
    }

    fn is_bounded_by(&self, ty: Type, parameter: TypeParameterId) -> bool {
        let TypeKind::Parameter(own) = self.module.head(ty) else { return false };
        own == parameter || self.module[own].bounds().iter().any(|&bound| self.is_bounded_by(bound, parameter))
    }

    pub(in crate::resolve) fn resolve_function_header(
        &mut self,
        function: FunctionId,
        owner: Option<ClassId>,
    ) -> CallableId {
        self.settle_function_status(function, owner);
        let declaration = self[function];
        let is_constructor = declaration.kind != FunctionKind::Named;
        let symbol = self.scoped(|this| {
            if !is_constructor {
                this.enter_type_parameters(declaration.type_parameters);
                this.resolve_bounds(declaration.type_parameters);
            }
            Callable {
                kind: if is_constructor { CallableKind::Constructor } else { CallableKind::Function },
                name: if is_constructor { Name::INIT } else { declaration.header.name },
                receiver: declaration.receiver.map(|receiver| this.resolve_type(receiver)),
                parameters: declaration
                    .parameters
                    .ids()
                    .map(|parameter| this.resolve_parameter(this[parameter]))
                    .collect(),
                return_type: this.resolve_result_type(declaration.return_type),
                ..this.callable(
                    Declaration::Function(function),
                    declaration.header,
                    declaration.type_parameters,
                    declaration.context_parameters,
                    owner,
                )
            }
        });
        let symbol = self.module.add_callable(symbol);
        *self[function].symbol.insert(symbol)
    }

    fn resolve_property_header(&mut self, property: VariableId, owner: Option<ClassId>) -> CallableId {
        self.settle_property_status(property, owner);
        let declaration = self[property];
        let has_body = |accessor: Option<FunctionId>| accessor.is_some_and(|accessor| self[accessor].body.is_some());
        let is_computed = has_body(declaration.getter);
        if let Some(field) = declaration.field {
            self.error(
                "UNSUPPORTED_FEATURE",
                self[field].header.origin.span,
                "explicit backing fields are experimental in Kotlin 2.3 and off by default",
            );
        }
        let symbol = self.scoped(|this| {
            this.enter_type_parameters(declaration.type_parameters);
            this.resolve_bounds(declaration.type_parameters);
            if let Some(getter) =
                declaration.getter.filter(|_| matches!(this[declaration.ty].kind, TypeRefKind::Implicit))
            {
                let written = this.resolve_type(this[getter].return_type);
                if written != Type::UNKNOWN {
                    this[declaration.ty].ty = written;
                }
            }
            Callable {
                kind: if declaration.kind == VariableKind::EnumEntry {
                    CallableKind::EnumEntry
                } else {
                    CallableKind::Property
                },
                receiver: declaration.receiver.map(|receiver| this.resolve_type(receiver)),
                return_type: this.resolve_result_type(declaration.ty),
                setter_visibility: declaration
                    .setter
                    .map(|setter| this[setter].header.status.visibility)
                    .filter(|&visibility| visibility != Visibility::Unknown),
                is_computed,
                ..this.callable(
                    Declaration::Variable(property),
                    declaration.header,
                    declaration.type_parameters,
                    declaration.context_parameters,
                    owner,
                )
            }
        });
        let symbol = self.module.add_callable(symbol);
        *self[property].symbol.insert(symbol)
    }

    /// What functions and properties have in common.
    fn callable(
        &mut self,
        declaration: Declaration,
        header: Header,
        type_parameters: List<TypeParameterDeclaration>,
        context_parameters: List<VariableId>,
        owner: Option<ClassId>,
    ) -> Callable {
        if !context_parameters.is_empty() {
            self.report_context_parameters(header.name_span);
        }
        Callable {
            name: header.name,
            package: self.file.tree.package,
            owner,
            // An override has to wait for what it inherits.
            status: if header.status.is(Modifiers::OVERRIDE) && owner.is_some() {
                OnceLock::new()
            } else {
                header.status.into()
            },
            type_parameters: self[type_parameters].iter().map(|parameter| parameter.symbol).collect(),
            markers: self.resolve_markers(header.annotations),
            provenance: Provenance::Source(self.declared(declaration)),
            ..Callable::default()
        }
    }

    fn resolve_result_type(&mut self, written: TypeRefId) -> OnceLock<Type> {
        match self.resolve_type(written) {
            Type::UNKNOWN => OnceLock::new(),
            ty => ty.into(),
        }
    }

    pub(in crate::resolve) fn resolve_parameter(&mut self, parameter: VariableId) -> Parameter {
        let Variable { header, ty: written, initializer, .. } = self[parameter];
        let ty = self.resolve_type(written);
        let vararg = header.status.is(Modifiers::VARARG).then_some(ty);
        if let Some(element) = vararg {
            self[written].ty = self.module.vararg_array_type(element);
        }
        Parameter {
            name: header.name,
            ty: self[written].ty,
            vararg,
            has_default: initializer.is_some(),
            modifiers: header.status.modifiers,
        }
    }
}
