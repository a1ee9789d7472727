//! Classes, objects and type aliases, with their supertypes and the fields behind `by`.

use smallvec::SmallVec;

use super::build::{LOCAL, made, made_header};
use super::{Container, Lowering};
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts, items};

const CLASS_MODIFIERS: Modifiers = Modifiers::EXPECT
    .union(Modifiers::ACTUAL)
    .union(Modifiers::EXTERNAL)
    .union(Modifiers::INNER)
    .union(Modifiers::COMPANION)
    .union(Modifiers::DATA)
    .union(Modifiers::INLINE)
    .union(Modifiers::VALUE)
    .union(Modifiers::FUN);

/// A class whose members are being collected.
pub(super) struct OpenClass<'n> {
    pub declaration: ClassDeclaration,
    pub members: Vec<Declaration>,
    pub supertypes: SmallVec<[TypeRefId; 4]>,
    /// The type that `super(..)` constructs, where it is known before resolution.
    pub superclass: Option<TypeRefId>,
    /// The supertype that is written with arguments.
    pub super_call: Option<Node<'n>>,
}

impl Lowering<'_> {
    pub(super) fn class(&mut self, node: Node, container: Container) -> ClassDeclarationId {
        let parts = Parts::of(node);
        let modifiers = self.modifiers(parts.modifiers);
        let mut header = self.header(&parts, &modifiers, CLASS_MODIFIERS);
        let kind = match node.kind {
            OBJECT_DECLARATION => ClassKind::Object,
            TYPEALIAS => ClassKind::TypeAlias,
            _ if parts.keyword == Some(INTERFACE_KEYWORD) => ClassKind::Interface,
            _ => modifiers.class_kind,
        };
        if kind != ClassKind::Object {
            header.status.modifiers.remove(Modifiers::COMPANION);
        }
        if header.status.is(Modifiers::COMPANION) && parts.name.is_none() {
            header.name = Name::COMPANION;
            header.name_span = node.child(OBJECT_KEYWORD).map_or(node.span, |keyword| keyword.span);
        }
        let id = match container {
            Container::File => self.store.top_level_class(self.tree.package, header.name),
            Container::Class(outer) => self.store.nested_class(outer, header.name),
            Container::Block => self.store.local_class(self.tree.package, header.name),
        };
        let is_local = self.store.class_name(id).is_local;
        header.status.visibility = match header.status.visibility {
            _ if is_local => Visibility::Local,
            Visibility::Unknown => Visibility::Public,
            written => written,
        };
        if kind == ClassKind::TypeAlias {
            header.status.modality = Modality::Final;
        }
        let captures = is_local || header.status.is(Modifiers::INNER);
        let out_of_reach = (!captures).then(|| std::mem::take(&mut self.type_parameters));
        let class = self.scoped(|this| {
            this.is_in_expect = header.status.is(Modifiers::EXPECT);
            let mut class = this.open_class(header, kind, id, &parts);
            class.declaration.context_parameters = this.context_parameters(&modifiers);
            this.close_class(class, &parts)
        });
        if let Some(outer) = out_of_reach {
            self.type_parameters = outer;
        }
        class
    }

    pub(super) fn object_literal(&mut self, node: Node) -> ExprId {
        let parts = Parts::of(node.child(OBJECT_DECLARATION).unwrap_or(node));
        let class = self.scoped(|this| {
            let class = this.open_anonymous_class(ClassKind::AnonymousObject, Origin::written(node.span), &parts);
            this.close_class(class, &parts)
        });
        self.written(ExprKind::Object(class), node.span)
    }

    pub(super) fn open_anonymous_class<'n>(&mut self, kind: ClassKind, origin: Origin, parts: &Parts) -> OpenClass<'n> {
        let id = self.store.local_class(self.tree.package, Name::ANONYMOUS);
        self.open_class(made_header(Name::ANONYMOUS, origin, LOCAL), kind, id, parts)
    }

    fn open_class<'n>(&mut self, header: Header, kind: ClassKind, id: ClassId, parts: &Parts) -> OpenClass<'n> {
        let type_parameters = self.declare_type_parameters(parts);
        let in_reach: SmallVec<[_; 4]> = self.type_parameters.iter().rev().copied().collect();
        let self_type = self.store.self_type(id, &in_reach);
        let (context_parameters, supertypes, members) = Default::default();
        let declaration =
            ClassDeclaration { header, kind, id, self_type, type_parameters, context_parameters, supertypes, members };
        OpenClass { declaration, members: Vec::new(), supertypes: SmallVec::new(), superclass: None, super_call: None }
    }

    pub(super) fn close_class<'n>(&mut self, mut class: OpenClass<'n>, parts: &Parts<'n>) -> ClassDeclarationId {
        match class.declaration.kind {
            ClassKind::TypeAlias => class.supertypes.push(self.required_type(parts.ty, parts.span)),
            ClassKind::EnumEntry => self.members(&mut class, parts),
            _ => {
                self.supertypes(&mut class, parts.delegation);
                self.members(&mut class, parts);
            }
        }
        let (supertypes, members) = (self.tree.add_list(class.supertypes), self.tree.add_list(class.members));
        self.tree.add(ClassDeclaration { supertypes, members, ..class.declaration })
    }

    fn supertypes<'n>(&mut self, class: &mut OpenClass<'n>, list: Option<Node<'n>>) {
        for entry in list.into_iter().flat_map(Node::children) {
            let ty = match entry.kind {
                SUPER_TYPE_CALL_ENTRY => self.constructed_type(entry),
                SUPER_TYPE_ENTRY | DELEGATED_SUPER_TYPE_ENTRY => {
                    self.required_type(entry.child(TYPE_REFERENCE), entry.span)
                }
                _ => continue,
            };
            class.supertypes.push(ty);
            match entry.kind {
                SUPER_TYPE_CALL_ENTRY if class.super_call.is_some() => {
                    self.report("MANY_CLASSES_IN_SUPERTYPE_LIST", entry.span, "a class can extend only one class");
                }
                SUPER_TYPE_CALL_ENTRY => (class.superclass, class.super_call) = (Some(ty), Some(entry)),
                DELEGATED_SUPER_TYPE_ENTRY => self.add_delegate_field(class, entry, ty),
                _ => {}
            }
        }
        let ClassDeclaration { kind, id, self_type, header, .. } = class.declaration;
        let implied = match kind {
            ClassKind::Enum => self.store.class_type(ClassId::ENUM, &[self_type.into()]),
            ClassKind::Annotation => Type::ANNOTATION,
            _ if id == ClassId::ANY => return,
            _ if class.supertypes.is_empty() => Type::ANY,
            _ => return,
        };
        let implied = self.known_type(implied, header.name_span);
        class.supertypes.extend((id != ClassId::NOTHING).then_some(implied));
        class.superclass =
            Some(if kind == ClassKind::Annotation { self.known_type(Type::ANY, header.name_span) } else { implied });
    }

    fn add_delegate_field(&mut self, class: &mut OpenClass, entry: Node, ty: TypeRefId) {
        let name = self.store.name(&format!("$$delegate_{}", class.members.len()));
        let status = Status { visibility: Visibility::Private, ..LOCAL };
        let header = made_header(name, made(entry.span, Sugar::ClassDelegation), status);
        let (owner, initializer) =
            (Some(class.declaration.id), Some(self.expression_in(entry, "Should have delegate")));
        let field = Variable { owner, initializer, ..Variable::new(header, VariableKind::DelegateField, ty) };
        class.members.push(Declaration::Variable(self.tree.add(field)));
    }

    fn members(&mut self, class: &mut OpenClass, parts: &Parts) {
        let properties = self.add_primary_constructor(class, parts);
        let container = Container::Class(class.declaration.id);
        let is_enum = class.declaration.kind == ClassKind::Enum;
        let needs_arguments = is_enum && !has_constructor_without_parameters(parts);
        for member in parts.body.into_iter().flat_map(Node::children) {
            let member = match member.kind {
                ENUM_ENTRY => Some(Declaration::Variable(self.enum_entry(member, &class.declaration, needs_arguments))),
                SECONDARY_CONSTRUCTOR => Some(Declaration::Function(self.secondary_constructor(member, class))),
                CLASS_INITIALIZER => Some(self.initializer(member)),
                _ => self.declaration(member, container),
            };
            class.members.extend(member);
        }
        if class.declaration.header.status.is(Modifiers::DATA) && parts.parameters.is_some() {
            self.add_data_members(class, &properties);
        }
        if is_enum {
            self.add_enum_members(class);
        }
    }

    fn initializer(&mut self, node: Node) -> Declaration {
        let parts = Parts::of(node);
        let annotations = self.modifiers(parts.modifiers).annotations;
        let block = self.body(parts.body, node.span);
        self.annotate(block, annotations);
        Declaration::Initializer(block)
    }
}

fn has_constructor_without_parameters(class: &Parts) -> bool {
    let takes_nothing =
        |constructor: Node| items(constructor.child(VALUE_PARAMETER_LIST), VALUE_PARAMETER).next().is_none();
    let mut secondary = items(class.body, SECONDARY_CONSTRUCTOR).peekable();
    class.parameters.map_or_else(|| secondary.peek().is_none() || secondary.any(takes_nothing), takes_nothing)
}
