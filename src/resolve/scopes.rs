//! Lexical scopes. They form a tree that outlives the walk, because a lambda is resolved after its place is left.

use rustc_hash::FxHashMap;

use super::Resolver;
use crate::fir::*;

#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub(super) struct ScopeId(u32);

#[derive(Clone, Copy)]
pub(super) enum ScopeKind {
    /// Holds local declarations.
    Block,
    /// The parameters of a function or a lambda.
    Function(FunctionId),
    TypeParameters(List<TypeParameterDeclaration>),
    /// The nested classes and static members of a class. `is_generic` is never set for a superclass.
    Statics {
        class: ClassId,
        is_generic: bool,
    },
    Receiver(ImplicitReceiver),
    /// Marks the code inside a class.
    Class(ClassId),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ImplicitReceiver {
    pub receiver: Receiver,
    pub ty: Type,
    pub label: Option<Name>,
}

#[derive(Clone, Copy)]
struct Scope {
    kind: ScopeKind,
    parent: ScopeId,
    /// The nearest scope further out that is not a block.
    outer: ScopeId,
    depth: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Local {
    Variable(VariableId),
    Function(CallableId),
    Class(ClassId),
    /// `field` in an accessor of this property.
    BackingField(VariableId),
}

#[derive(Clone, Copy)]
struct Binding {
    local: Local,
    scope: ScopeId,
    /// The previous binding of the same name.
    shadowed: Option<u32>,
}

/// The root, which holds nothing, has the id 0 and no entry.
#[derive(Default)]
pub(super) struct Scopes {
    scopes: Vec<Scope>,
    bindings: Vec<Binding>,
    latest: FxHashMap<Name, u32>,
}

impl Scopes {
    fn get(&self, scope: ScopeId) -> Option<&Scope> {
        self.scopes.get((scope.0 as usize).wrapping_sub(1))
    }

    pub fn depth(&self, scope: ScopeId) -> u32 {
        self.get(scope).map_or(0, |scope| scope.depth)
    }

    pub fn add(&mut self, parent: ScopeId, kind: ScopeKind) -> ScopeId {
        let outer = match self.get(parent) {
            Some(Scope { kind: ScopeKind::Block, outer, .. }) => *outer,
            _ => parent,
        };
        self.scopes.push(Scope { kind, parent, outer, depth: self.depth(parent) + 1 });
        ScopeId(self.scopes.len() as u32)
    }

    /// The scopes around a place, innermost first, with their depths. Blocks further out are skipped.
    pub fn around(&self, scope: ScopeId) -> impl Iterator<Item = (ScopeKind, u32)> {
        std::iter::successors(self.get(scope), |scope| self.get(scope.outer)).map(|scope| (scope.kind, scope.depth))
    }

    fn encloses(&self, outer: ScopeId, mut inner: ScopeId) -> bool {
        // A scope is always newer than those around it.
        while let Some(scope) = self.get(inner).filter(|_| inner.0 > outer.0) {
            inner = scope.parent;
        }
        inner == outer
    }

    /// The local declarations of a name that are visible in `scope`, newest first, with the depth of each.
    pub fn locals(&self, scope: ScopeId, name: Name) -> impl Iterator<Item = (Local, u32)> {
        let binding = |index: u32| &self.bindings[index as usize];
        std::iter::successors(self.latest.get(&name).copied().map(binding), move |newer| newer.shadowed.map(binding))
            .filter(move |binding| self.encloses(binding.scope, scope))
            .map(|binding| (binding.local, self.depth(binding.scope)))
    }

    pub fn local_names(&self) -> impl Iterator<Item = Name> {
        self.latest.keys().copied()
    }

    /// Keeps lookups short. Only valid between declarations that are not local.
    pub fn forget_locals(&mut self) {
        self.bindings.clear();
        self.latest.clear();
    }
}

impl Resolver<'_> {
    pub(super) fn enter(&mut self, kind: ScopeKind) {
        self.scope = self.file.scopes.add(self.scope, kind);
    }

    pub(super) fn enter_type_parameters(&mut self, parameters: List<TypeParameterDeclaration>) {
        if !parameters.is_empty() {
            self.enter(ScopeKind::TypeParameters(parameters));
        }
    }

    /// Runs `work`, and leaves the scopes that it has entered.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scope;
        let result = work(self);
        self.scope = scope;
        result
    }

    pub(super) fn bind(&mut self, name: Name, local: Local) {
        let scopes = &mut self.file.scopes;
        let shadowed = scopes.latest.insert(name, scopes.bindings.len() as u32);
        scopes.bindings.push(Binding { local, scope: self.scope, shadowed });
    }

    pub(super) fn scopes_around(&self) -> impl Iterator<Item = (ScopeKind, u32)> {
        self.file.scopes.around(self.scope)
    }

    pub(super) fn locals(&self, name: Name) -> impl Iterator<Item = (Local, u32)> {
        self.file.scopes.locals(self.scope, name)
    }

    pub(super) fn implicit_receivers(&self) -> impl Iterator<Item = ImplicitReceiver> {
        self.scopes_around()
            .filter_map(|(kind, _)| if let ScopeKind::Receiver(receiver) = kind { Some(receiver) } else { None })
    }

    pub(super) fn enclosing_classes(&self) -> impl Iterator<Item = ClassId> {
        self.scopes_around().filter_map(|(kind, _)| if let ScopeKind::Class(class) = kind { Some(class) } else { None })
    }
}
