//! Constructors, written or implied, their delegation, and the properties that they declare.

use super::Lowering;
use super::build::made;
use super::class::OpenClass;
use super::function::Typing;
use super::modifiers::ModifierList;
use crate::fir::*;
use crate::source::Span;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts, items};

/// A `val` or `var` in a primary constructor.
pub(super) struct ConstructorProperty<'n> {
    pub modifiers: Option<Node<'n>>,
    pub parameter: VariableId,
    pub property: VariableId,
}

impl Lowering<'_> {
    /// Puts the primary constructor, if the class has one, before its members so far, and its properties after them.
    pub(super) fn add_primary_constructor<'n>(
        &mut self,
        class: &mut OpenClass,
        owner: &Parts<'n>,
    ) -> Vec<ConstructorProperty<'n>> {
        let ClassDeclaration { header, kind, id, .. } = class.declaration;
        let is_expect = header.status.is(Modifiers::EXPECT);
        let written = owner.parameters.filter(|node| node.kind == PRIMARY_CONSTRUCTOR);
        if written.is_none() && !self.implies_constructor(class, owner) {
            return Vec::new();
        }
        let parts = written.map_or_else(|| Parts { span: header.name_span, ..Parts::default() }, Parts::of);
        let mut constructor = self.constructor(&parts, FunctionKind::PrimaryConstructor, &class.declaration);
        if written.is_none() {
            constructor.header.origin.sugar = Sugar::ImplicitConstructor;
        }
        if header.status.is(Modifiers::ACTUAL)
            && (kind == ClassKind::Annotation || header.status.is(Modifiers::VALUE | Modifiers::INLINE))
        {
            constructor.header.status.modifiers |= Modifiers::ACTUAL;
        }
        let (mut parameters, mut properties) = (Vec::new(), Vec::new());
        for node in items(parts.parameters, VALUE_PARAMETER) {
            let parts = Parts::of(node);
            let modifiers = self.modifiers(parts.modifiers);
            let annotations = self.targeted(modifiers.annotations, applies_to_parameter);
            let parameter = self.parameter_of(&parts, &ModifierList { annotations, ..modifiers }, Typing::Required);
            parameters.push(parameter);
            if parts.keyword.is_some() {
                let property = self.constructor_property(&parts, &modifiers, parameter, id);
                properties.push(ConstructorProperty { modifiers: parts.modifiers, parameter, property });
            }
        }
        constructor.parameters = self.tree.add_list(parameters);
        if !(is_expect || id == ClassId::ANY) || class.super_call.is_some() {
            let call = class.super_call;
            let arguments = call.map(|call| self.arguments_in(call)).unwrap_or_default();
            let origin = call.map_or(made(parts.span, Sugar::ImplicitConstructor), |call| Origin::written(call.span));
            constructor.delegation = Some(self.super_delegation(class, arguments, origin));
        }
        class.members.insert(0, Declaration::Function(self.tree.add(constructor)));
        class.members.extend(properties.iter().map(|declared| Declaration::Variable(declared.property)));
        properties
    }

    fn implies_constructor(&mut self, class: &OpenClass, owner: &Parts) -> bool {
        let ClassDeclaration { header, kind, .. } = class.declaration;
        let has_secondary = items(owner.body, SECONDARY_CONSTRUCTOR).next().is_some();
        let is_implied = !has_secondary && kind != ClassKind::Interface && !header.status.is(Modifiers::EXPECT);
        match class.super_call {
            Some(call) if kind == ClassKind::Interface => {
                self.report("SUPERTYPE_INITIALIZED_IN_INTERFACE", call.span, "an interface cannot call a constructor");
            }
            Some(call) if !is_implied => {
                let message = "only a class with a primary constructor can pass arguments to its supertype here";
                self.report("SUPERTYPE_INITIALIZED_WITHOUT_PRIMARY_CONSTRUCTOR", call.span, message);
            }
            _ => {}
        }
        is_implied
    }

    pub(super) fn secondary_constructor(&mut self, node: Node, class: &OpenClass) -> FunctionId {
        let parts = Parts::of(node);
        let constructor = self.constructor(&parts, FunctionKind::SecondaryConstructor, &class.declaration);
        self.within_function(constructor, |this, id| {
            this.tree[id].parameters = this.parameters(parts.parameters, Typing::Required);
            this.tree[id].delegation = this.delegation(&parts, class);
            this.fill_body(id, &parts);
        })
    }

    fn delegation(&mut self, constructor: &Parts, class: &OpenClass) -> Option<ExprId> {
        let Some(call) = constructor.delegation.filter(|call| !call.span.is_empty()) else {
            let origin = made(Span::empty(constructor.span.start), Sugar::ImplicitConstructor);
            let has_code = !class.declaration.header.status.is(Modifiers::EXPECT | Modifiers::EXTERNAL);
            return has_code.then(|| self.super_delegation(class, List::EMPTY, origin));
        };
        let (arguments, origin) = (self.arguments_in(call), Origin::written(call.span));
        if !call.child(CONSTRUCTOR_DELEGATION_REFERENCE).is_some_and(|reference| reference.has(THIS_KEYWORD)) {
            return Some(self.super_delegation(class, arguments, origin));
        }
        let ty = self.known_type(class.declaration.self_type, call.span);
        Some(self.add(ExprKind::DelegatedConstructorCall { is_this: true, ty, arguments, resolution: None }, origin))
    }

    fn super_delegation(&mut self, class: &OpenClass, arguments: List<ExprId>, origin: Origin) -> ExprId {
        let ty = class.superclass.unwrap_or_else(|| self.inferred_type(origin.span));
        self.add(ExprKind::DelegatedConstructorCall { is_this: false, ty, arguments, resolution: None }, origin)
    }

    fn constructor(&mut self, parts: &Parts, kind: FunctionKind, class: &ClassDeclaration) -> Function {
        let modifiers = self.modifiers(parts.modifiers);
        let mut header =
            Header { name: Name::INIT, ..self.header(parts, &modifiers, Modifiers::EXPECT | Modifiers::ACTUAL) };
        if header.status.visibility == Visibility::Unknown {
            header.status.visibility = match class.kind {
                ClassKind::Object | ClassKind::AnonymousObject | ClassKind::Enum | ClassKind::EnumEntry => {
                    Visibility::Private
                }
                _ if class.header.status.modality == Modality::Sealed => Visibility::Protected,
                _ => Visibility::Unknown,
            };
        }
        let result = self.known_type(class.self_type, parts.span);
        let context_parameters = self.context_parameters(&modifiers);
        Function { type_parameters: class.type_parameters, context_parameters, ..Function::new(header, kind, result) }
    }

    fn constructor_property(
        &mut self,
        parts: &Parts,
        modifiers: &ModifierList,
        parameter: VariableId,
        owner: ClassId,
    ) -> VariableId {
        let origin = made(parts.span, Sugar::ConstructorProperty);
        let annotations = self.targeted(modifiers.annotations, |use_site| {
            matches!(use_site, None | Some(UseSite::All)) || !applies_to_parameter(use_site)
        });
        let mut property =
            self.bare_property(parts, &ModifierList { annotations, ..*modifiers }, self.tree[parameter].ty);
        property.header.origin = origin;
        property.owner = Some(owner);
        property.initializer = Some(self.read(parameter, origin));
        let property = self.tree.add(property);
        self.add_default_accessors(property, annotations, modifiers.status.modifiers);
        property
    }
}

pub(super) fn applies_to_parameter(use_site: Option<UseSite>) -> bool {
    matches!(use_site, None | Some(UseSite::All | UseSite::ConstructorParameter | UseSite::Receiver | UseSite::File))
}
