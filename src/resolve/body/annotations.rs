//! The arguments of annotations, and which part of a property an annotation belongs to.

use super::Expect;
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::calls::{Candidate, Use};

impl Resolver<'_> {
    pub(super) fn resolve_annotations(&mut self, annotations: List<ExprId>) {
        annotations.ids().for_each(|annotation| self.resolve_annotation(self[annotation]));
    }

    pub(super) fn resolve_type_parameter_annotations(&mut self, parameters: List<TypeParameterDeclaration>) {
        parameters.ids().for_each(|parameter| self.resolve_annotations(self[parameter].annotations));
    }

    fn resolve_annotation(&mut self, annotation: ExprId) {
        let m = self.module;
        // Several declarations may share one annotation.
        let (ExprKind::Annotation { ty, arguments, .. }, Type::UNKNOWN) = (self[annotation].kind, self.ty(annotation))
        else {
            return;
        };
        let class = m.class_of(self.resolve_type(ty));
        self[ty].ty = m.with_attributes(self[ty].ty, |attributes| attributes.abbreviation = None);
        let constructors = class.map_or(&[][..], |class| m.constructors(class));
        let was_in_annotation = std::mem::replace(&mut self.body.in_annotation, true);
        self.resolve_arguments(arguments);
        let site = self.site(
            annotation,
            Use::Call(CallForm::Regular),
            Access::new(None, Name::INIT, self[ty].span),
            arguments,
        );
        if class.is_some_and(|class| m.kind_of(class) == Some(ClassKind::Annotation)) {
            let choice = self.choose_among(&site, constructors.iter().copied().map(Candidate::plain));
            self.commit(&site, choice, Expect::Anything);
        } else {
            class.into_iter().for_each(|class| {
                self.error(
                    "NOT_AN_ANNOTATION_CLASS",
                    site.name_span,
                    format!("`{}` is not an annotation class", m.readable_class(class)),
                )
            });
            self.abandon(&site);
        }
        self.body.in_annotation = was_in_annotation;
        self[annotation]
            .kind
            .arguments()
            .unwrap_or_default()
            .ids()
            .for_each(|argument| self.turn_into_array_literal(self[argument]));
    }

    /// As an argument, an array literal waits for the type of its parameter.
    pub(in crate::resolve) fn resolve_array_literal(&mut self, expr: ExprId, elements: List<ExprId>, expect: Expect) {
        if self.body.in_annotation && expect == Expect::Argument {
            return;
        }
        let array = expect.ty().filter(|&ty| self.body.in_annotation && self.module.array_element_type(ty).is_some());
        let element = array.and_then(|array| self.module.array_element_type(array));
        elements
            .ids()
            .for_each(|item| self.resolve_as(self[item], element.unwrap_or(Type::UNKNOWN), "ARGUMENT_TYPE_MISMATCH"));
        self[expr].ty = array.unwrap_or(Type::ERROR);
        if array.is_none() && expect.ty() != Some(Type::ERROR) {
            self.error(
                "UNSUPPORTED",
                self.span(expr),
                "`[...]` makes an array only in an annotation: use `listOf` or `arrayOf`",
            );
        }
    }

    /// In an annotation, `arrayOf(..)` and its kin are constants.
    pub(super) fn turn_into_array_literal(&mut self, expr: ExprId) {
        let m = self.module;
        match self[expr].kind {
            ExprKind::Vararg(elements) => {
                elements.ids().for_each(|element| self.turn_into_array_literal(self[element]))
            }
            ExprKind::Spread(array) => self.turn_into_array_literal(array),
            ExprKind::Call(Call { callee: Access { target: Target::Resolved(resolution), .. }, arguments, .. }) => {
                let callee = &m[self[resolution].callable];
                if callee.package == Name::KOTLIN
                    && callee.owner.is_none()
                    && m.array_element_type(self.ty(expr)).is_some()
                {
                    let elements = self[arguments].first().and_then(|&all| {
                        if let ExprKind::Vararg(elements) = self[all].kind { Some(elements) } else { None }
                    });
                    self[expr].kind = ExprKind::ArrayLiteral(elements.unwrap_or_default());
                } else {
                    arguments.ids().for_each(|argument| self.turn_into_array_literal(self[argument]));
                }
            }
            _ => {}
        }
    }

    /// The places that an annotation with no use-site target may go to.
    fn free_targets(&mut self, annotation: ExprId) -> Option<Targets> {
        let ExprKind::Annotation { use_site: None, ty, .. } = self[annotation].kind else { return None };
        let class = self.module.class_of(self.resolve_type(ty))?;
        self.module.class(class)?.markers.get()?.targets.or(Some(Targets::all()))
    }

    fn keep_annotations(
        &mut self,
        annotations: List<ExprId>,
        is_kept: impl Fn(Option<Targets>) -> bool,
    ) -> Vec<ExprId> {
        let all = self[annotations].to_vec();
        all.into_iter().filter(|&annotation| is_kept(self.free_targets(annotation))).collect()
    }

    /// An annotation goes to the first that it may of the parameter, the property and the field.
    pub(super) fn place_annotations(&mut self, property: VariableId) {
        let Variable { header, field_annotations, kind: VariableKind::Property, .. } = self[property] else { return };
        if header.annotations.is_empty() {
            return;
        }
        let taken =
            if header.origin.sugar == Sugar::ConstructorProperty { Targets::PARAMETER } else { Targets::empty() };
        let is_for_field = |targets: Targets| targets & (taken | Targets::PROPERTY | Targets::FIELD) == Targets::FIELD;
        let own = self.keep_annotations(header.annotations, |targets| {
            targets.is_none_or(|targets| !targets.intersects(taken) && !is_for_field(targets))
        });
        let mut for_field = self[field_annotations].to_vec();
        for_field.extend(self.keep_annotations(header.annotations, |targets| targets.is_some_and(is_for_field)));
        self[property].header.annotations = self.file.tree.add_list(own);
        self[property].field_annotations = self.file.tree.add_list(for_field);
    }

    pub(super) fn place_parameter_annotations(&mut self, constructor: FunctionId, owner: ClassId) {
        for parameter in self[constructor].parameters.ids() {
            let (parameter, is_primary) = (self[parameter], self[constructor].kind == FunctionKind::PrimaryConstructor);
            let Header { annotations, name, .. } = self[parameter].header;
            if is_primary && !annotations.is_empty() && self.is_constructor_property(owner, name) {
                let own = self.keep_annotations(annotations, |targets| {
                    targets.is_none_or(|targets| targets.contains(Targets::PARAMETER))
                });
                self[parameter].header.annotations = self.file.tree.add_list(own);
            }
        }
    }
}
