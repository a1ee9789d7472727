//! The phases before bodies: class symbols, supertypes, headers and statuses.
//!
//! A local class goes through the same steps, all at once, where it is declared.

mod annotations;
mod headers;
mod status;
mod supertypes;

use super::Resolver;
use super::scopes::{ImplicitReceiver, ScopeId, ScopeKind};
use crate::fir::*;

/// What a file knows about one of its classes.
#[derive(Clone, Copy)]
pub(super) struct ClassState {
    pub declaration: ClassDeclarationId,
    /// The scope around the outermost class of its nest.
    surroundings: ScopeId,
    scopes: Option<ClassScopes>,
    supertypes_started: bool,
    statuses_started: bool,
}

#[derive(Clone, Copy)]
pub(super) struct ClassScopes {
    /// For nested classes that are not inner.
    statics: ScopeId,
    /// For constructor headers: everything but `this`.
    pub header: ScopeId,
    pub members: ScopeId,
}

impl Resolver<'_> {
    pub(super) fn declare_classes(&mut self) {
        if let Some(script) = self.file.tree.script() {
            let ty = self[script.receiver].ty;
            self.enter(ScopeKind::Receiver(ImplicitReceiver { receiver: Receiver::Script, ty, label: None }));
            self.enter(ScopeKind::Block);
            self.file.top_scope = self.scope;
        }
        self.for_classes_in(self.file.tree.top_level(), Self::declare_class);
    }

    fn for_classes_in(&mut self, declarations: List<Declaration>, mut work: impl FnMut(&mut Self, ClassDeclarationId)) {
        for declaration in declarations.ids() {
            if let Declaration::Class(class) = self[declaration] {
                work(self, class);
            }
        }
    }

    /// Runs `work` on a class and on all classes inside it, outermost first.
    fn for_nest(&mut self, class: ClassDeclarationId, work: fn(&mut Self, ClassDeclarationId)) {
        if self.is_declared(class) {
            work(self, class);
            self.for_classes_in(self[class].members, |this, nested| this.for_nest(nested, work));
        }
    }

    /// False for a class that has lost its name to an earlier one.
    pub(super) fn is_declared(&self, class: ClassDeclarationId) -> bool {
        self.file.classes.get(&self[class].id).is_some_and(|state| state.declaration == class)
    }

    /// Takes a local class, and those in it, through every phase before bodies.
    pub(super) fn declare_local_class(&mut self, class: ClassDeclarationId) {
        self.declare_class(class);
        self.for_nest(class, |this, class| this.ensure_supertypes(this[class].id, this[class].header.name_span));
        self.for_nest(class, Self::resolve_class_header);
        self.for_nest(class, |this, class| this.ensure_statuses(this[class].id));
    }

    fn declare_class(&mut self, class: ClassDeclarationId) {
        let m = self.module;
        self.settle_class_status(class);
        let declaration = self[class];
        let members = || self[declaration.members].iter();
        let classes = || {
            members()
                .filter_map(|&member| if let Declaration::Class(nested) = member { Some(self[nested]) } else { None })
        };
        let entries = members().filter_map(|&member| match member {
            Declaration::Variable(entry) if self[entry].kind == VariableKind::EnumEntry => {
                Some(self[entry].header.name)
            }
            _ => None,
        });
        let parameter = |argument: &Projection| {
            if let TypeKind::Parameter(parameter) = m[argument.ty].kind { Some(parameter) } else { None }
        };
        let symbol = Class {
            kind: declaration.kind,
            status: declaration.header.status,
            type_parameters: m.arguments(declaration.self_type).iter().filter_map(parameter).collect(),
            own_type_parameters: declaration.type_parameters.len(),
            companion: classes().find(|nested| nested.header.status.is(Modifiers::COMPANION)).map(|nested| nested.id),
            nested: classes().map(|nested| nested.header.name).collect(),
            enum_entries: entries.collect(),
            source: Some(self.declared(Declaration::Class(class))),
            ..Class::default()
        };
        if !m.declare_class(declaration.id, symbol) {
            let message = format!("`{}` is declared twice", m.readable_class(declaration.id));
            let code =
                if m.class_name(declaration.id).outer.is_some() { "REDECLARATION" } else { "CLASSIFIER_REDECLARATION" };
            return self.error(code, declaration.header.name_span, message);
        }
        let state = ClassState {
            declaration: class,
            surroundings: self.scope,
            scopes: None,
            supertypes_started: false,
            statuses_started: false,
        };
        self.file.classes.insert(declaration.id, state);
        self.for_classes_in(declaration.members, Self::declare_class);
    }

    /// The scope in which a class's supertypes and the bounds of its type parameters are written.
    fn scope_of_class_header(&mut self, class: ClassId) -> ScopeId {
        let state = self.file.classes[&class];
        let around = match self.module.class_name(class).outer.filter(|outer| self.file.classes.contains_key(outer)) {
            Some(outer) if self.module.is_inner(class) => self.class_scopes(outer).members,
            Some(outer) => self.class_scopes(outer).statics,
            None => state.surroundings,
        };
        self.file.scopes.add(around, ScopeKind::TypeParameters(self[state.declaration].type_parameters))
    }

    pub(super) fn class_scopes(&mut self, class: ClassId) -> ClassScopes {
        let m = self.module;
        let state = self.file.classes[&class];
        if let Some(scopes) = state.scopes {
            return scopes;
        }
        let declaration = self[state.declaration];
        self.ensure_supertypes(class, declaration.header.name_span);
        let home = self.scope;
        self.scope = self.scope_of_class_header(class);
        self.enter(ScopeKind::Class(class));
        let superclasses = std::iter::successors(Some(class), |&class| {
            m.class_of(m.superclass_type(class)?).filter(|&superclass| superclass != ClassId::ANY)
        });
        for visible in superclasses.collect::<Vec<_>>().into_iter().rev() {
            if let Some(companion) = m.class(visible).and_then(|class| class.companion) {
                self.enter(ScopeKind::Statics { class: companion, is_generic: false });
                let label = Some(m.class_name(companion).name);
                self.enter(ScopeKind::Receiver(ImplicitReceiver {
                    receiver: Receiver::Class(companion),
                    ty: m.class_type(companion, &[]),
                    label,
                }));
            }
            if m.class(visible)
                .is_some_and(|class| class.is_java || class.kind == ClassKind::Enum || !class.nested.is_empty())
            {
                self.enter(ScopeKind::Statics {
                    class: visible,
                    is_generic: visible == class && !m.type_parameters_of(visible).is_empty(),
                });
            }
        }
        let mut statics = self.scope;
        self.enter_type_parameters(declaration.type_parameters);
        let header = self.scope;
        self.enter(ScopeKind::Receiver(ImplicitReceiver {
            receiver: Receiver::Class(class),
            ty: declaration.self_type,
            label: Some(declaration.header.name),
        }));
        if declaration.kind == ClassKind::Object {
            statics = self.scope;
        }
        let scopes = ClassScopes { statics, header, members: self.scope };
        self.scope = home;
        // In a cycle of headers the supertypes are not known yet, and these scopes are only provisional.
        if m.class(class).is_some_and(|class| class.supertypes.get().is_some()) {
            self.file.classes.insert(class, ClassState { scopes: Some(scopes), ..self.file.classes[&class] });
        }
        scopes
    }
}
