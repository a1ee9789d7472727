//! Constructors, their delegation, and the code that sees their parameters.

use super::Expect;
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::calls::{Candidate, Use, Value};
use crate::resolve::scopes::{Local, ScopeKind};

impl Resolver<'_> {
    /// Brings the primary constructor's parameters into scope. In initializers, those that are properties stay out.
    pub(super) fn enter_constructor_parameters(&mut self, owner: Option<ClassId>, with_properties: bool) {
        self.enter(ScopeKind::Block);
        let Some((owner, constructor)) = owner.and_then(|owner| Some((owner, self.primary_constructor(owner)?))) else {
            return;
        };
        for parameter in self[constructor].parameters.ids() {
            let parameter = self[parameter];
            let name = self[parameter].header.name;
            if with_properties || !self.is_constructor_property(owner, name) {
                self.bind(name, Local::Variable(parameter));
            }
        }
    }

    pub(super) fn is_constructor_property(&self, owner: ClassId, name: Name) -> bool {
        self.module.declared_members(owner, name).iter().any(|&member| match self.module[member].provenance {
            Provenance::Source(Declared { declaration: Declaration::Variable(property), .. }) => {
                self[property].header.origin.sugar == Sugar::ConstructorProperty
            }
            _ => false,
        })
    }

    fn primary_constructor(&self, class: ClassId) -> Option<FunctionId> {
        match *self[self[self.file.classes.get(&class)?.declaration].members].first()? {
            Declaration::Function(function) if self[function].kind == FunctionKind::PrimaryConstructor => {
                Some(function)
            }
            _ => None,
        }
    }

    /// The `d` of `class C : I by d`.
    pub(super) fn resolve_delegate_field(&mut self, field: VariableId) {
        let Variable { owner: Some(owner), initializer: Some(delegate), ty, .. } = self[field] else { return };
        self.scope = self.class_scopes(owner).header;
        self.enter_constructor_parameters(Some(owner), true);
        self.resolve_as(delegate, self[ty].ty, "TYPE_MISMATCH");
    }

    pub(super) fn resolve_constructor(&mut self, constructor: FunctionId, owner: ClassId) {
        let scopes = self.class_scopes(owner);
        self.scope = scopes.header;
        self.place_parameter_annotations(constructor, owner);
        let Function { header, parameters, delegation, body, .. } = self[constructor];
        self.resolve_annotations(header.annotations);
        self.body.in_annotation = self.module.kind_of(owner) == Some(ClassKind::Annotation);
        self.enter_function(constructor);
        if std::mem::take(&mut self.body.in_annotation) {
            for parameter in parameters.ids() {
                self[self[parameter]].initializer.into_iter().for_each(|default| self.turn_into_array_literal(default));
            }
        }
        if let Some(delegation) = delegation {
            self.resolve_delegation(delegation, owner);
        }
        if let Some(body) = body {
            self.scope = scopes.members;
            self.enter(ScopeKind::Function(constructor));
            for parameter in parameters.ids() {
                self.bind(self[self[parameter]].header.name, Local::Variable(self[parameter]));
            }
            self.resolve_expr(body, Expect::Statement);
        }
    }

    fn resolve_delegation(&mut self, call: ExprId, owner: ClassId) {
        let m = self.module;
        let ExprKind::DelegatedConstructorCall { ty: written, arguments, .. } = self[call].kind else { return };
        if self.resolve_type(written) == Type::UNKNOWN {
            self[written].ty = m.superclass_type(owner).unwrap_or(Type::ANY);
        }
        let ty = self[written].ty;
        self.resolve_arguments(arguments);
        let mut site =
            self.site(call, Use::Call(CallForm::Regular), Access::new(None, Name::INIT, self.span(call)), arguments);
        match m.class_of(ty) {
            Some(ClassId::ANY | ClassId::ENUM) if arguments.is_empty() => {}
            Some(class) if m.kind_of(class) == Some(ClassKind::Interface) => {
                self.error("NO_CONSTRUCTOR", self.span(call), "an interface has no constructor: drop the parentheses");
                self.abandon(&site);
            }
            Some(class) => {
                site.type_arguments = m
                    .arguments(ty)
                    .iter()
                    .take(m.class(class).map_or(0, |class| class.own_type_parameters))
                    .copied()
                    .collect();
                let outer = m.class_name(class).outer.filter(|_| m.is_inner(class));
                let holder = outer.and_then(|outer| {
                    self.implicit_receivers().find_map(|it| Some((it, m.supertype_as(it.ty, outer)?)))
                });
                // Seen as the outer class, since the holder's own may have an inner class of the same name.
                let constructors = holder.map_or_else(
                    || m.constructors(class).into(),
                    |(_, outer)| m.type_members(outer, m.class_name(class).name),
                );
                let dispatch = holder.map(|(holder, _)| Value::Implicit(holder.receiver, holder.ty));
                let choice = self.choose_among(
                    &site,
                    constructors.into_iter().map(|callable| Candidate { dispatch, ..Candidate::plain(callable) }),
                );
                self.commit(&site, choice, Expect::Anything);
            }
            None => self.abandon(&site),
        }
        self[call].ty = Type::UNIT;
    }
}
