//! Properties and local variables: backing fields, accessors and `lateinit`.

use super::{Checker, Place};
use crate::fir::*;
use crate::syntax::SyntaxKind::LATEINIT_KEYWORD;

impl Checker<'_> {
    pub(super) fn check_property(&mut self, id: VariableId, place: Place) {
        let property = &self.tree[id];
        let header = &property.header;
        if header.status.modality == Modality::Abstract {
            self.check_abstract_property(property, place);
        } else if header.origin.sugar == Sugar::None {
            self.check_storage(id, place);
        }
        self.check_accessors(property, place);
        self.check_implicit_nothing("IMPLICIT_NOTHING_PROPERTY_TYPE", header, property.ty);
        self.check_type_parameters(property.type_parameters, true);
        self.check_lateinit(property);
        if header.status.is(Modifiers::CONST) && !header.status.is(Modifiers::MUTABLE) {
            self.check_const(property, place);
        }
        for parameter in self.tree[property.type_parameters].iter().filter(|_| property.receiver.is_none()) {
            let message = "only the receiver of a property can decide its type parameter";
            self.error("INCORRECT_TYPE_PARAMETER_OF_PROPERTY", parameter.span, message);
        }
    }

    pub(super) fn check_local_variable(&mut self, variable: &Variable) {
        self.check_lateinit(variable);
        if let Some(receiver) = variable.receiver {
            self.error("LOCAL_EXTENSION_PROPERTY", self.tree[receiver].span, "an extension property cannot be local");
        }
    }

    pub(super) fn body_of(&self, accessor: Option<FunctionId>) -> Option<ExprId> {
        self.tree[accessor?].body
    }

    pub(super) fn has_backing_field(&self, id: VariableId) -> bool {
        let property = &self.tree[id];
        let needs_field = |accessor: FunctionId| match self.tree[accessor] {
            Function { body: Some(body), .. } => self.may_use_field(body, id),
            Function { header, .. } => !header.status.is(Modifiers::EXTERNAL),
        };
        property.delegate.is_none()
            && property.header.status.modality != Modality::Abstract
            && !property.header.status.is(Modifiers::EXPECT | Modifiers::STATIC)
            && [property.getter, property.setter].into_iter().flatten().any(needs_field)
    }

    fn may_use_field(&self, expr: ExprId, property: VariableId) -> bool {
        let target = self.tree[expr].kind.access().map(|access| access.target);
        let mut found = matches!(target, Some(Target::BackingField(own, _)) if own == property);
        self.tree.for_each_child(expr, |child| found = found || self.may_use_field(child, property));
        found
    }

    fn check_abstract_property(&mut self, property: &Variable, place: Place) {
        let Some(class) = place.class() else { return };
        if !Self::can_have_abstract_members(class) {
            let message = "only an abstract class can have an abstract property";
            return self.error("ABSTRACT_PROPERTY_IN_NON_ABSTRACT_CLASS", property.header.name_span, message);
        }
        let parts = [
            ("ABSTRACT_PROPERTY_WITH_INITIALIZER", property.initializer),
            ("ABSTRACT_DELEGATED_PROPERTY", property.delegate),
            ("ABSTRACT_PROPERTY_WITH_GETTER", self.body_of(property.getter)),
            ("ABSTRACT_PROPERTY_WITH_SETTER", self.body_of(property.setter)),
        ];
        if let Some((code, part)) = parts.into_iter().find_map(|(code, part)| Some((code, part?))) {
            self.error(code, self.span(part), "an abstract property leaves its value to its overrides");
        }
    }

    fn check_storage(&mut self, id: VariableId, place: Place) {
        let property = &self.tree[id];
        let (has_field, in_interface) = (self.has_backing_field(id), place.is_in(ClassKind::Interface));
        let is_wrapper = |class: &ClassDeclaration| class.header.status.is(Modifiers::VALUE | Modifiers::INLINE);
        let span = property.initializer.or(property.delegate).map_or(property.header.name_span, |it| self.span(it));
        const NO_STATE: &str = "an interface holds no state: write a getter instead";
        const NO_FIELD: &str = "an extension has no field to keep a value in: write a getter";
        let (code, message) = match (property.initializer, property.delegate) {
            (Some(_), _) if in_interface => ("PROPERTY_INITIALIZER_IN_INTERFACE", NO_STATE),
            (_, Some(_)) if in_interface => ("DELEGATED_PROPERTY_IN_INTERFACE", NO_STATE),
            _ if in_interface && has_field => ("BACKING_FIELD_IN_INTERFACE", NO_STATE),
            (Some(_), _) if !has_field && property.field.is_none() => {
                ("PROPERTY_INITIALIZER_NO_BACKING_FIELD", "no accessor uses `field`, so this value has no place to go")
            }
            (Some(_), _) if property.receiver.is_some() => ("EXTENSION_PROPERTY_WITH_BACKING_FIELD", NO_FIELD),
            _ if has_field && property.receiver.is_some() => {
                ("EXTENSION_PROPERTY_MUST_HAVE_ACCESSORS_OR_BE_ABSTRACT", NO_FIELD)
            }
            _ if has_field && place.class().is_some_and(is_wrapper) => {
                ("PROPERTY_WITH_BACKING_FIELD_INSIDE_VALUE_CLASS", "a value class holds only the value that it wraps")
            }
            _ => return,
        };
        self.error(code, span, message);
    }

    fn check_accessors(&mut self, property: &Variable, place: Place) {
        let (m, tree, status) = (self.module, self.tree, property.header.status);
        let ty = tree[property.ty].ty;
        let read = property.getter.map(|getter| ("WRONG_GETTER_RETURN_TYPE", tree[getter].return_type));
        let value = property.setter.and_then(|setter| tree[tree[setter].parameters].first());
        for (code, written) in read.into_iter().chain(value.map(|&it| ("WRONG_SETTER_PARAMETER_TYPE", tree[it].ty))) {
            let written = &tree[written];
            if written.ty != ty
                && !matches!(written.kind, TypeRefKind::Implicit)
                && self.is_known(ty)
                && self.is_known(written.ty)
                && !m.is_equivalent(written.ty, ty)
            {
                self.error(
                    code,
                    written.span,
                    format!("an accessor has the type of its property, `{}`", m.readable(ty)),
                );
            }
        }
        let Some(setter) = property.setter.map(|setter| &tree[setter].header) else { return };
        let is_overridable = place.can_override(status);
        let (code, message) = match (setter.status.visibility, status.visibility) {
            _ if !status.is(Modifiers::MUTABLE) => ("VAL_WITH_SETTER", "a `val` has no setter: make it a `var`"),
            (Visibility::Private, Visibility::Public | Visibility::Protected | Visibility::Internal)
                if status.modality == Modality::Abstract =>
            {
                ("PRIVATE_SETTER_FOR_ABSTRACT_PROPERTY", "an abstract property cannot have a private setter")
            }
            (Visibility::Private, Visibility::Public | Visibility::Protected | Visibility::Internal)
                if is_overridable =>
            {
                ("PRIVATE_SETTER_FOR_OPEN_PROPERTY", "an open property cannot have a private setter: make it `final`")
            }
            (Visibility::Public | Visibility::Protected | Visibility::Internal, Visibility::Private) => {
                ("SETTER_VISIBILITY_INCONSISTENT_WITH_PROPERTY_VISIBILITY", "a setter cannot outreach its property")
            }
            _ => return,
        };
        self.error(code, setter.origin.span, message);
    }

    fn check_lateinit(&mut self, variable: &Variable) {
        let (m, status, ty) = (self.module, variable.header.status, self.tree[variable.ty].ty);
        let problem = match () {
            _ if !status.is(Modifiers::LATEINIT) => return,
            _ if !status.is(Modifiers::MUTABLE) => "a `val`: use a `var`, or `by lazy`",
            _ if variable.initializer.or(variable.delegate).is_some() => "a variable that has a value already",
            _ if m.can_be_null(ty) && !m.is_flexible(ty) => "a nullable type, since `null` is what marks it as unset",
            _ if m.class_of(ty).is_some_and(|class| class.is_primitive() || class.is_unsigned()) => {
                "a primitive type, which has no `null` to mark it as unset"
            }
            _ if self.body_of(variable.getter).or(self.body_of(variable.setter)).is_some() => {
                "a property with accessors"
            }
            _ if status.modality == Modality::Abstract => "an abstract property",
            _ => return,
        };
        let span = self.modifier_span(&variable.header, LATEINIT_KEYWORD);
        self.error("INAPPLICABLE_LATEINIT_MODIFIER", span, format!("`lateinit` does not apply to {problem}"));
    }
}
