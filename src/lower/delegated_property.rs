//! `val x by d`: accessors that call `getValue` and `setValue` on the delegate.

use smallvec::{SmallVec, smallvec};

use super::Lowering;
use crate::fir::*;

impl Lowering<'_> {
    /// Gives bodies to the accessors. Their types are left to be inferred, even if the property's is written.
    pub(super) fn forward_to_delegate(&mut self, property: VariableId) {
        let Variable { getter, setter, delegate: Some(delegate), .. } = self.tree[property] else { return };
        let origin = self.tree[delegate].origin.with(Sugar::DelegatedProperty);
        for accessor in [getter, setter].into_iter().flatten() {
            if self.tree[accessor].body.is_some() {
                let span = self.tree[accessor].header.origin.span;
                self.report(
                    "ACCESSOR_FOR_DELEGATED_PROPERTY",
                    span,
                    "a delegated property cannot have its own accessors",
                );
                continue;
            }
            let (mut arguments, ty) = (self.delegate_arguments(property, origin), self.inferred_type(origin.span));
            let name = if let [value] = self.tree[self.tree[accessor].parameters] {
                let parameter = &mut self.tree[value];
                (parameter.header.name, parameter.header.origin, parameter.ty) = (Name::SETTER_PARAMETER, origin, ty);
                arguments.push(self.read(value, origin));
                Name::SET_VALUE
            } else {
                self.tree[accessor].return_type = ty;
                Name::GET_VALUE
            };
            let holder = self.tree[property].owner.map(|owner| self.this_of(Receiver::Class(owner), origin));
            let field = Access { target: Target::Delegate(property), ..self.access_to(holder, property, origin.span) };
            let field = self.add(ExprKind::Access(field), origin);
            let call = self.operator_call(field, (name, origin.span), &arguments, origin);
            self.tree[accessor].body = Some(self.returning_body(accessor, call));
            self.tree[accessor].header.origin.sugar = Sugar::DelegatedProperty;
        }
    }

    /// `thisRef` and `property`.
    fn delegate_arguments(&mut self, property: VariableId, origin: Origin) -> SmallVec<[ExprId; 3]> {
        let this_ref = match (self.tree[property].receiver, self.tree[property].owner) {
            (Some(_), _) => self.this_of(Receiver::Property(property), origin),
            (_, Some(owner)) => self.this_of(Receiver::Class(owner), origin),
            _ => self.add(ExprKind::Literal(Literal::Null), origin),
        };
        let access = self.access_to(None, property, origin.span);
        smallvec![this_ref, self.add(ExprKind::CallableReference { access, has_question_mark: false }, origin)]
    }
}
