//! Who may use what.

use super::{Candidate, Value};
use crate::fir::*;
use crate::resolve::Resolver;

impl Resolver<'_> {
    pub(in crate::resolve) fn can_see_class(&self, class: ClassId) -> bool {
        let m = self.module;
        let (Some(symbol), name) = (m.class(class), m.class_name(class)) else { return false };
        let is_hidden = symbol
            .markers
            .get()
            .and_then(|markers| markers.deprecation)
            .is_some_and(|deprecation| deprecation.level == DeprecationLevel::Hidden);
        !is_hidden
            && self.is_within(
                symbol.status.visibility,
                name.package,
                name.outer,
                symbol.source.map(|source| source.file),
            )
    }

    /// `visibility` is the candidate's own, or that of its setter.
    pub(in crate::resolve) fn can_see(&self, candidate: Candidate, visibility: Visibility) -> bool {
        if visibility == Visibility::Public {
            return true;
        }
        let m = self.module;
        let symbol = &m[m.original(candidate.callable)];
        let file = match &symbol.provenance {
            Provenance::Source(source) => Some(source.file),
            _ => symbol.owner.and_then(|owner| m.class(owner)?.source).map(|source| source.file),
        };
        let is_protected = matches!(visibility, Visibility::Protected | Visibility::ProtectedAndPackage)
            && symbol.package != self.file.tree.package
            || visibility == Visibility::Protected;
        let receiver_suits = |value: Value| match symbol.owner {
            Some(owner) if is_protected => self.may_use_protected_on(value, owner),
            _ => true,
        };
        self.is_within(visibility, symbol.package, symbol.owner, file)
            && candidate.dispatch.filter(|_| symbol.kind != CallableKind::Constructor).is_none_or(receiver_suits)
    }

    fn is_within(&self, visibility: Visibility, package: Name, owner: Option<ClassId>, file: Option<FileId>) -> bool {
        let m = self.module;
        // What a companion has counts as its class's.
        let holder = owner.map(|owner| {
            m.class_name(owner)
                .outer
                .filter(|_| m.class(owner).is_some_and(|class| class.status.is(Modifiers::COMPANION)))
                .unwrap_or(owner)
        });
        let in_subclass = || {
            self.enclosing_classes().any(|class| {
                [owner, holder].into_iter().flatten().any(|owner| {
                    m.inherits(class, owner)
                        || m.class(class)
                            .and_then(|class| class.companion)
                            .is_some_and(|companion| m.inherits(companion, owner))
                })
            })
        };
        match visibility {
            Visibility::Unknown | Visibility::Public | Visibility::Local => true,
            Visibility::Internal => file.is_some(),
            Visibility::Private | Visibility::PrivateToThis => match holder {
                Some(holder) => self.enclosing_classes().any(|class| class == holder),
                None => file == Some(self.file.id),
            },
            Visibility::Package => package == self.file.tree.package,
            Visibility::Protected => in_subclass(),
            Visibility::ProtectedAndPackage => package == self.file.tree.package || in_subclass(),
        }
    }

    /// A subclass may use a protected member only on its own instances.
    fn may_use_protected_on(&self, receiver: Value, owner: ClassId) -> bool {
        let m = self.module;
        let is_super = matches!(receiver, Value::Expr(expr) if matches!(self[expr].kind, ExprKind::Super { .. }));
        let is_object = m.kind_of(owner) == Some(ClassKind::Object)
            || m.class_of(self.value_type(receiver)).and_then(|class| m.kind_of(class)) == Some(ClassKind::Object);
        is_super
            || is_object
            || self
                .enclosing_classes()
                .any(|class| m.inherits(class, owner) && m.supertype_as(self.value_type(receiver), class).is_some())
    }
}
