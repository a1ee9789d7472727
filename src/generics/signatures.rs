//! How a callee holds what it is given and what it returns.

use super::{Rewriting, Strategy, is_unboxed};
use crate::fir::*;

impl Rewriting<'_> {
    /// The type of the place that a callee declares as `declared`, at a call that makes it `actual`.
    pub(super) fn held_by(&self, callee: CallableId, declared: Type, actual: Type) -> Type {
        let m = self.module;
        match m[callee].owner {
            // An array knows the class of its elements, but holds only references.
            Some(ClassId::ARRAY) if m.class_of(declared).is_none() => m.marked_nullable(actual, true),
            // The library gives an array the class of the one that it is made from.
            _ if self.source_of(callee).is_none() && m.class_of(declared) == Some(ClassId::ARRAY) => actual,
            _ if self.is_expanded(callee) || self.is_inlined_away(callee, declared) => actual,
            _ => declared,
        }
    }

    /// The library is compiled already, so it stays erased. Function types are part of the language.
    pub(super) fn is_expanded(&self, callee: CallableId) -> bool {
        let is_invoke = || self.module[callee].owner.is_some_and(|it| self.module.function_class_shape(it).is_some());
        self.strategy == Strategy::Expansion && (self.source_of(callee).is_some() || is_invoke())
    }

    /// A value that an inline function such as `let` only hands on, and puts in no container, needs no box.
    fn is_inlined_away(&self, callee: CallableId, declared: Type) -> bool {
        let (m, symbol) = (self.module, &self.module[callee]);
        let TypeKind::Parameter(parameter) = m.head(declared) else { return false };
        let is_container = &mut |part| {
            m.function_family(part).is_none()
                && m.arguments(part).iter().any(|argument| m.head(argument.ty) == TypeKind::Parameter(parameter))
        };
        let inputs = symbol.parameters.iter().map(|it| it.ty).chain(symbol.receiver);
        let mut signature = inputs.chain(symbol.return_type.get().copied());
        symbol.is(Modifiers::INLINE)
            && self.source_of(callee).is_none()
            && !signature.any(|ty| m.any_part(ty, Contents::PARAMETER, is_container))
    }

    /// An override returns a box if what it overrides returns a reference.
    pub(super) fn result_of(&self, callee: CallableId, actual: Type) -> Type {
        let (m, symbol) = (self.module, &self.module[callee]);
        let held = self.held_by(callee, symbol.return_type.get().copied().unwrap_or(actual), actual);
        let returns_reference = |base| {
            let base = m.original(base);
            let declared = m[base].return_type.get().copied().unwrap_or(actual);
            !is_unboxed(m, declared) && (m.class_of(declared).is_some() || !self.is_expanded(base))
        };
        let is_override = symbol.kind == CallableKind::Function && symbol.is(Modifiers::OVERRIDE);
        let is_boxed = is_override
            && is_unboxed(m, held)
            && self.source_of(callee).is_some()
            && m.any_overridden(callee, &returns_reference);
        if is_boxed { m.marked_nullable(held, true) } else { held }
    }
}
