//! Properties and local variables.

use super::modifiers::ModifierList;
use super::{Container, Lowering};
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts};

const PROPERTY_MODIFIERS: Modifiers = Modifiers::EXPECT
    .union(Modifiers::ACTUAL)
    .union(Modifiers::EXTERNAL)
    .union(Modifiers::OVERRIDE)
    .union(Modifiers::CONST)
    .union(Modifiers::LATEINIT)
    .union(Modifiers::MUTABLE);

const NO_INITIALIZER: &str = "Should have initializer";

impl Lowering<'_> {
    pub(super) fn property(&mut self, node: Node, container: Container) -> VariableId {
        let parts = Parts::of(node);
        let modifiers = self.modifiers(parts.modifiers);
        let ty = self.written_or_inferred_type(&parts);
        let mut property = match container {
            Container::Block => Variable::new(self.local_header(&parts, &modifiers), VariableKind::Local, ty),
            _ => self.bare_property(&parts, &modifiers, ty),
        };
        property.owner = container.owner();
        self.scoped(|this| {
            property.type_parameters = this.declare_type_parameters(&parts);
            property.context_parameters = this.context_parameters(&modifiers);
            property.receiver = parts.receiver.map(|receiver| this.type_ref(receiver));
            property.initializer = this.with_callee(None, |this| this.value_of(&parts, NO_INITIALIZER));
            property.delegate =
                parts.delegation.map(|delegate| this.expression_in(delegate, "Incorrect delegate expression"));
            let id = this.tree.add(property);
            if container != Container::Block {
                if parts.has_accessors {
                    this.tree[id].field = node.child(BACKING_FIELD).map(|field| this.backing_field(field, id));
                    this.add_written_accessors(id, node, &modifiers);
                }
                this.add_default_accessors(id, modifiers.annotations, modifiers.status.modifiers);
            } else if property.delegate.is_some() {
                this.add_default_accessors(id, List::EMPTY, Modifiers::empty());
            }
            if property.delegate.is_some() {
                this.forward_to_delegate(id);
            }
            id
        })
    }

    /// A property with the annotations that stay on it or go to its field, and no accessors yet.
    pub(super) fn bare_property(&mut self, parts: &Parts, modifiers: &ModifierList, ty: TypeRefId) -> Variable {
        let mut header = self.header(parts, modifiers, PROPERTY_MODIFIERS);
        header.annotations = self.targeted(modifiers.annotations, |use_site| match use_site {
            Some(UseSite::Field | UseSite::Delegate | UseSite::Getter) => false,
            Some(UseSite::Setter | UseSite::SetterParameter) => !parts.is_mutable(),
            _ => true,
        });
        let field_annotations = self
            .targeted(modifiers.annotations, |use_site| matches!(use_site, Some(UseSite::Field | UseSite::Delegate)));
        Variable { field_annotations, ..Variable::new(header, VariableKind::Property, ty) }
    }

    fn backing_field(&mut self, node: Node, property: VariableId) -> VariableId {
        let parts = Parts::of(node);
        let modifiers = self.modifiers(parts.modifiers);
        let mut header = Header { name: Name::FIELD, ..self.header(&parts, &modifiers, Modifiers::LATEINIT) };
        header.status.visibility = Visibility::Private;
        header.annotations = self.joined(header.annotations, self.tree[property].field_annotations);
        self.tree[property].field_annotations = header.annotations;
        let (ty, initializer) = (self.written_or_inferred_type(&parts), self.value_of(&parts, NO_INITIALIZER));
        self.tree.add(Variable {
            owner: self.tree[property].owner,
            initializer,
            ..Variable::new(header, VariableKind::Property, ty)
        })
    }
}
