//! `componentN` and `copy`.

use super::Lowering;
use super::build::{made, made_header};
use super::class::OpenClass;
use super::constructor::{ConstructorProperty, applies_to_parameter};
use crate::fir::*;

impl Lowering<'_> {
    pub(super) fn add_data_members(&mut self, class: &mut OpenClass, properties: &[ConstructorProperty]) {
        for (index, declared) in properties.iter().enumerate() {
            let Variable { header, ty, .. } = self.tree[declared.property];
            let status = Status { visibility: header.status.visibility, ..Status::public_final(Modifiers::OPERATOR) };
            let header = made_header(self.component_name(index), header.origin.with(Sugar::DataMember), status);
            class.members.push(Declaration::Function(self.tree.add(Function::new(header, FunctionKind::Named, ty))));
        }
        let ClassDeclaration { header, id, self_type, .. } = class.declaration;
        let parameters: Vec<_> = properties.iter().map(|declared| self.copy_parameter(declared, id)).collect();
        let status = Status { modality: Modality::Final, ..Status::default() };
        let result = self.known_type(self_type, header.name_span);
        let header = made_header(Name::COPY, made(header.name_span, Sugar::DataMember), status);
        let copy = Function {
            parameters: self.tree.add_list(parameters),
            ..Function::new(header, FunctionKind::Named, result)
        };
        class.members.push(Declaration::Function(self.tree.add(copy)));
    }

    fn copy_parameter(&mut self, declared: &ConstructorProperty, class: ClassId) -> VariableId {
        let mut parameter = self.tree[declared.parameter];
        let origin = parameter.header.origin.with(Sugar::DataMember);
        let this = self.this_of(Receiver::Class(class), origin);
        let current = self.access_to(Some(this), declared.property, parameter.header.name_span);
        parameter.header.origin = origin;
        parameter.header.annotations = self.copy_annotations(declared);
        parameter.initializer = Some(self.add(ExprKind::Access(current), origin));
        if parameter.header.status.is(Modifiers::VARARG) {
            // Resolution turns the type of each vararg parameter into an array, and must do so once.
            parameter.ty = self.tree.add(self.tree[parameter.ty]);
        }
        self.tree.add(parameter)
    }

    /// Those of the constructor's parameter, lowered afresh and without their use-site targets.
    fn copy_annotations(&mut self, declared: &ConstructorProperty) -> List<ExprId> {
        let reported = self.diagnostics.len();
        let written = self.modifiers(declared.modifiers).annotations;
        self.diagnostics.truncate(reported);
        let annotations = self.targeted(written, applies_to_parameter);
        for element in annotations.ids() {
            let annotation = self.tree[element];
            if let ExprKind::Annotation { use_site, .. } = &mut self.tree[annotation].kind {
                *use_site = None;
            }
        }
        annotations
    }
}
