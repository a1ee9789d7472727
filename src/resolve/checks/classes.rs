//! What each kind of class may be and may hold.

use super::{Checker, Place};
use crate::fir::*;
use crate::syntax::SyntaxKind::*;

impl<'a> Checker<'a> {
    pub(super) fn check_class(&mut self, class: &ClassDeclaration, place: Place) {
        let status = class.header.status;
        self.check_class_place(class, place);
        self.check_constructors(class);
        let mut companions = self.tree[class.members].iter().filter_map(|&member| self.tree.header(member));
        if companions.any(|header| header.status.is(Modifiers::COMPANION))
            && let Some(second) = companions.find(|header| header.status.is(Modifiers::COMPANION))
        {
            self.error("MANY_COMPANION_OBJECTS", second.name_span, "a class can have only one companion object");
        }
        for parameter in &self.tree[class.type_parameters] {
            let (span, is_reified) = (parameter.span, self.module[parameter.symbol].is_reified);
            let message = "only the type parameters of an inline function can be reified";
            self.error_if(is_reified, "REIFIED_TYPE_PARAMETER_NO_INLINE", span, message);
            let message = "an enum class cannot be generic";
            self.error_if(class.kind == ClassKind::Enum, "TYPE_PARAMETERS_IN_ENUM", span, message);
            let message = "an object has one instance, so it cannot be generic";
            self.error_if(class.kind == ClassKind::Object, "TYPE_PARAMETERS_IN_OBJECT", span, message);
        }
        match class.kind {
            ClassKind::Class if status.is(Modifiers::DATA) => self.check_data_class(class),
            ClassKind::Class if status.is(Modifiers::VALUE | Modifiers::INLINE) => self.check_value_class(class),
            ClassKind::Interface if status.is(Modifiers::FUN) => self.check_fun_interface(class),
            ClassKind::Annotation => self.check_annotation_class(class),
            _ => {}
        }
    }

    fn check_class_place(&mut self, class: &ClassDeclaration, place: Place) {
        let (status, span) = (class.header.status, class.header.name_span);
        match (place, class.kind) {
            (Place::Block, ClassKind::Object) => {
                self.error("LOCAL_OBJECT_NOT_ALLOWED", span, "a named object cannot be local: use `val x = object { }`")
            }
            (Place::Block, ClassKind::Interface) => {
                self.error("LOCAL_INTERFACE_NOT_ALLOWED", span, "an interface cannot be local")
            }
            (Place::Block, ClassKind::Annotation) => {
                self.error("LOCAL_ANNOTATION_CLASS_ERROR", span, "an annotation class cannot be local")
            }
            (Place::Class(outer), _) if !status.is(Modifiers::INNER | Modifiers::COMPANION) => {
                let has_instance =
                    outer.header.status.is(Modifiers::INNER) || self.module.class_name(outer.id).is_local;
                let message = "an inner or local class can hold only `inner` classes";
                self.error_if(has_instance, "NESTED_CLASS_NOT_ALLOWED", span, message);
            }
            _ => {}
        }
    }

    pub(super) fn constructors_among(
        &self,
        members: &'a [Declaration],
    ) -> impl Iterator<Item = &'a Function> + use<'a> {
        let tree = self.tree;
        members.iter().filter_map(move |&member| match member {
            Declaration::Function(function) if tree[function].header.name == Name::INIT => Some(&tree[function]),
            _ => None,
        })
    }

    fn primary_constructor(&self, class: &ClassDeclaration) -> Option<&'a Function> {
        let first = self.constructors_among(&self.tree[class.members]).next();
        first.filter(|constructor| constructor.kind == FunctionKind::PrimaryConstructor)
    }

    /// The property that a parameter of the primary constructor declares.
    pub(super) fn property_for(&self, class: &ClassDeclaration, parameter: &Variable) -> Option<&'a Variable> {
        let members = self.module.declared_members(class.id, parameter.header.name).iter();
        let mut properties = members.filter_map(|&member| Some(&self.tree[self.property_of(member)?]));
        properties.find(|property| property.header.origin.sugar == Sugar::ConstructorProperty)
    }

    fn check_constructors(&mut self, class: &ClassDeclaration) {
        let has_primary = self.primary_constructor(class).is_some();
        for constructor in self.constructors_among(&self.tree[class.members]) {
            let Header { origin: Origin { span, sugar: Sugar::None }, status, .. } = constructor.header else {
                continue;
            };
            match class.kind {
                ClassKind::Interface => self.error("CONSTRUCTOR_IN_INTERFACE", span, "an interface has no constructor"),
                ClassKind::Object | ClassKind::AnonymousObject => {
                    self.error("CONSTRUCTOR_IN_OBJECT", span, "an object has no constructor: use an `init` block")
                }
                ClassKind::Enum if !status.is_private() => {
                    self.error("NON_PRIVATE_CONSTRUCTOR_IN_ENUM", span, "an enum class has only private constructors")
                }
                _ if constructor.kind == FunctionKind::PrimaryConstructor => {}
                _ => self.check_delegation(constructor, has_primary, class.members.len()),
            }
        }
    }

    fn check_delegation(&mut self, constructor: &Function, has_primary: bool, most_steps: usize) {
        let (m, tree) = (self.module, self.tree);
        let Some(call) = constructor.delegation else { return };
        if matches!(tree[call].kind, ExprKind::DelegatedConstructorCall { is_this: false, .. }) {
            let message = "a secondary constructor has to call the primary one: add `: this(...)`";
            let span = constructor.header.origin.span;
            return self.error_if(has_primary, "PRIMARY_CONSTRUCTOR_DELEGATION_CALL_EXPECTED", span, message);
        }
        let called = |from: &&Function| {
            let callee = tree[tree[from.delegation?].kind.resolution()?].callable;
            match m[m.original(callee)].provenance {
                Provenance::Source(Declared { file, declaration: Declaration::Function(to) }) if file == self.file => {
                    Some(&tree[to])
                }
                _ => None,
            }
        };
        let mut chain = std::iter::successors(called(&constructor), called).take(most_steps);
        let is_cyclic = chain.any(|other| other.symbol == constructor.symbol);
        let message = "this chain of constructor calls comes back to where it starts";
        self.error_if(is_cyclic, "CYCLIC_CONSTRUCTOR_DELEGATION_CALL", self.span(call), message);
    }

    fn primary_parameters(&self, class: &ClassDeclaration) -> impl Iterator<Item = &'a Variable> + use<'a> {
        let (tree, parameters) = (self.tree, self.primary_constructor(class).map(|constructor| constructor.parameters));
        tree[parameters.unwrap_or_default()].iter().map(move |&parameter| &tree[parameter])
    }

    fn check_data_class(&mut self, class: &ClassDeclaration) {
        let message = "a data class needs a property in its primary constructor; for none, use a `data object`";
        let is_empty = self.primary_parameters(class).next().is_none();
        self.error_if(is_empty, "DATA_CLASS_WITHOUT_PARAMETERS", class.header.name_span, message);
        for parameter in self.primary_parameters(class) {
            let (span, is_plain) = (parameter.header.name_span, self.property_for(class, parameter).is_none());
            let message = "each parameter of a data class has to be a `val` or a `var`";
            self.error_if(is_plain, "DATA_CLASS_NOT_PROPERTY_PARAMETER", span, message);
            let message = "a data class cannot have a `vararg` parameter";
            self.error_if(parameter.header.status.is(Modifiers::VARARG), "DATA_CLASS_VARARG_PARAMETER", span, message);
        }
    }

    fn check_value_class(&mut self, class: &ClassDeclaration) {
        let (m, header) = (self.module, &class.header);
        let is_unmarked =
            header.status.is(Modifiers::VALUE) && !self.is_annotated(header, m.class_named("kotlin/jvm/JvmInline"));
        let (span, message) =
            (self.modifier_span(header, VALUE_KEYWORD), "on the JVM a value class needs `@JvmInline`");
        self.error_if(is_unmarked, "VALUE_CLASS_WITHOUT_JVM_INLINE_ANNOTATION", span, message);
        let message = "a value class cannot be extended";
        self.error_if(header.status.modality != Modality::Final, "VALUE_CLASS_NOT_FINAL", span, message);
        let [parameter] = self.primary_parameters(class).collect::<Vec<_>>()[..] else {
            let is_written = |constructor: &Function| constructor.header.origin.sugar == Sugar::None;
            let code = match self.primary_constructor(class).is_some_and(is_written) {
                true => "INLINE_CLASS_CONSTRUCTOR_WRONG_PARAMETERS_SIZE",
                false => "ABSENCE_OF_PRIMARY_CONSTRUCTOR_FOR_VALUE_CLASS",
            };
            return self.error(code, header.name_span, "a value class wraps exactly one value");
        };
        if self.property_for(class, parameter).is_none_or(|property| property.header.status.is(Modifiers::MUTABLE)) {
            let (span, message) = (parameter.header.name_span, "what a value class wraps has to be a `val`");
            self.error("VALUE_CLASS_CONSTRUCTOR_NOT_FINAL_READ_ONLY_PARAMETER", span, message);
        }
    }

    fn check_fun_interface(&mut self, class: &ClassDeclaration) {
        let m = self.module;
        let members = m.member_names(class.id).iter().flat_map(|&name| m.class_members(class.id, name));
        let count = members.filter(|&&member| self.needs_implementation(member)).count();
        if count != 1 && self.has_known_ancestors(class.id) {
            let message = format!("a `fun interface` needs exactly one abstract function, and this has {count}");
            self.error("FUN_INTERFACE_WRONG_COUNT_OF_ABSTRACT_MEMBERS", class.header.name_span, message);
        }
    }

    fn check_annotation_class(&mut self, class: &ClassDeclaration) {
        let (m, tree) = (self.module, self.tree);
        for parameter in self.primary_parameters(class) {
            let (span, TypeRef { ty, span: type_span, .. }) = (parameter.header.name_span, tree[parameter.ty]);
            let message = "each parameter of an annotation has to be a `val`";
            match self.property_for(class, parameter).map(|property| property.header.status.is(Modifiers::MUTABLE)) {
                None => self.error("MISSING_VAL_ON_ANNOTATION_PARAMETER", span, message),
                Some(is_var) => self.error_if(is_var, "VAR_ANNOTATION_PARAMETER", span, message),
            }
            let is_storable = m.class_of(m.array_element_type(ty).unwrap_or(ty)).is_none_or(|class| {
                class.is_primitive()
                    || class.is_unsigned()
                    || matches!(class, ClassId::STRING | ClassId::KCLASS)
                    || matches!(m.kind_of(class), None | Some(ClassKind::Enum | ClassKind::Annotation))
            });
            let message = "an annotation cannot hold `null`";
            self.error_if(m[ty].nullable, "NULLABLE_TYPE_OF_ANNOTATION_MEMBER", type_span, message);
            let message =
                "an annotation holds only primitives, strings, classes, enums, annotations and arrays of them";
            self.error_if(!is_storable, "INVALID_TYPE_OF_ANNOTATION_MEMBER", type_span, message);
        }
        for &member in tree[class.members].iter().filter(|member| !matches!(member, Declaration::Class(_))) {
            if let Some(header) = tree.header(member)
                && header.origin.sugar == Sugar::None
                && header.name != Name::INIT
            {
                self.error("ANNOTATION_CLASS_MEMBER", header.name_span, "an annotation class cannot have members");
            }
        }
    }
}
