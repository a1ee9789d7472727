//! Resolves supertypes and type aliases, each when it is first needed.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::diagnostic::{Diagnostic, Severity};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::source::Span;

/// Each class lists all that it inherits from, which is quadratic in the length of a chain.
const MAX_ANCESTORS: usize = 500;

impl Resolver<'_> {
    pub(in crate::resolve) fn resolve_supertypes(&mut self) {
        self.for_classes_in(self.file.tree.top_level(), |this, class| {
            this.for_nest(class, |this, class| this.ensure_supertypes(this[class].id, this[class].header.name_span));
        });
    }

    pub(in crate::resolve) fn ensure_alias_expanded(&mut self, class: ClassId, span: Span) {
        let Some(alias) = self.module.class(class).filter(|class| class.kind == ClassKind::TypeAlias) else { return };
        self.ensure_supertypes(class, span);
        if alias.supertypes.get().is_none() {
            self.error(
                "RECURSIVE_TYPEALIAS_EXPANSION",
                span,
                format!("`{}` expands to itself", self.module.readable_class(class)),
            );
        }
    }

    pub(super) fn ensure_supertypes(&mut self, class: ClassId, span: Span) {
        let Some(symbol) = self.module.class(class).filter(|class| class.supertypes.get().is_none()) else { return };
        let Some(source) = symbol.source else { return };
        self.detour(source.file, span, |this| {
            let Some(state) = this.file.classes.get_mut(&class).filter(|state| !state.supertypes_started) else {
                return;
            };
            state.supertypes_started = true;
            let declaration = state.declaration;
            this.scope = this.scope_of_class_header(class);
            let supertypes = this[declaration]
                .supertypes
                .ids()
                .map(|written| this.resolve_supertype(class, this[written]))
                .collect();
            symbol.supertypes.get_or_init(|| supertypes);
        });
    }

    fn resolve_supertype(&mut self, class: ClassId, written: TypeRefId) -> Type {
        let m = self.module;
        let (ty, span) = (self.resolve_type(written), self[written].span);
        if m.kind_of(class) == Some(ClassKind::TypeAlias) || ty == Type::ERROR {
            self[written].ty = m.map_nested(ty, &|part| m.unexpanded(part));
            return self[written].ty;
        }
        let TypeKind::Class(superclass) = m[ty].kind else {
            self.error("SUPERTYPE_NOT_A_CLASS_OR_INTERFACE", span, "only a class or an interface can be a supertype");
            return Type::ERROR;
        };
        self.ensure_supertypes(superclass, span);
        if self.file.diagnostics.last().is_some_and(|last| last.severity == Severity::Limit) {
            return Type::ERROR;
        }
        let ancestors = self.known_ancestors(superclass);
        if ancestors.len() > MAX_ANCESTORS {
            self.report(Diagnostic::limit(span, format!("this class has more than {MAX_ANCESTORS} supertypes")));
            return Type::ERROR;
        }
        if ancestors.contains(&class) {
            self.error(
                "CYCLIC_INHERITANCE_HIERARCHY",
                span,
                format!("`{}` would inherit from itself", m.readable_class(class)),
            );
            return Type::ERROR;
        }
        ty
    }

    /// Follows only the supertypes known so far, so the last class of a cycle is the one that finds it.
    fn known_ancestors(&self, start: ClassId) -> IndexSet<ClassId, FxBuildHasher> {
        let m = self.module;
        let mut reached = IndexSet::from_iter([start]);
        let mut next = 0;
        while let Some(&class) = reached.get_index(next) {
            next += 1;
            let supertypes = m.class(class).filter(|class| class.source.is_some()).map_or(&[][..], Class::supertypes);
            reached.extend(supertypes.iter().filter_map(|&supertype| m.class_of(supertype)));
        }
        reached
    }
}
