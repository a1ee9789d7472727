//! Enum entries, and `values`, `valueOf` and `entries`.

use super::Lowering;
use super::build::{LOCAL, made, made_header};
use super::class::OpenClass;
use crate::fir::*;
use crate::syntax::SyntaxKind::*;
use crate::syntax::view::{Node, Parts};

impl Lowering<'_> {
    /// An entry is an object of its own unless it is a bare name and a constructor takes no arguments.
    pub(super) fn enum_entry(&mut self, node: Node, class: &ClassDeclaration, needs_arguments: bool) -> VariableId {
        let parts = Parts::of(node);
        let modifiers = self.modifiers(parts.modifiers);
        let header = Header { status: self.static_status(), ..self.header(&parts, &modifiers, Modifiers::empty()) };
        let ty = self.known_type(class.self_type, header.name_span);
        let is_bare = parts.delegation.is_none() && parts.body.is_none() && header.annotations.is_empty();
        let initializer = (needs_arguments || !is_bare).then(|| {
            let origin = made(node.span, Sugar::EnumMember);
            let mut object = self.open_anonymous_class(ClassKind::EnumEntry, origin, &parts);
            object.supertypes.push(ty);
            object.superclass = Some(ty);
            object.super_call = parts.delegation.and_then(|list| list.child(SUPER_TYPE_CALL_ENTRY));
            let object = self.close_class(object, &parts);
            self.add(ExprKind::Object(object), origin)
        });
        self.tree.add(Variable {
            owner: Some(class.id),
            initializer,
            ..Variable::new(header, VariableKind::EnumEntry, ty)
        })
    }

    pub(super) fn add_enum_members(&mut self, class: &mut OpenClass) {
        let ClassDeclaration { header, id, self_type, .. } = class.declaration;
        let (store, origin) = (self.store, made(header.name_span, Sugar::EnumMember));

        let array = store.class_type(ClassId::ARRAY, &[self_type.into()]);
        class.members.push(self.static_function(Name::VALUES, List::EMPTY, array, origin));

        let string = self.known_type(Type::STRING, origin.span);
        let value =
            self.tree.add(Variable::new(made_header(Name::VALUE, origin, LOCAL), VariableKind::Parameter, string));
        let parameters = self.tree.add_list([value]);
        class.members.push(self.static_function(Name::VALUE_OF, parameters, self_type, origin));

        let ty = self.known_type(store.class_type(ClassId::ENUM_ENTRIES, &[self_type.into()]), origin.span);
        let entries =
            Variable::new(made_header(Name::ENTRIES, origin, self.static_status()), VariableKind::Property, ty);
        let entries = self.tree.add(Variable { owner: Some(id), ..entries });
        self.add_default_accessors(entries, List::EMPTY, Modifiers::empty());
        class.members.push(Declaration::Variable(entries));
    }

    fn static_function(
        &mut self,
        name: Name,
        parameters: List<VariableId>,
        result: Type,
        origin: Origin,
    ) -> Declaration {
        let (result, body) = (self.known_type(result, origin.span), Some(self.block_of(&[], origin)));
        let function = Function::new(made_header(name, origin, self.static_status()), FunctionKind::Named, result);
        Declaration::Function(self.tree.add(Function { parameters, body, ..function }))
    }

    fn static_status(&self) -> Status {
        Status::public_final(Modifiers::STATIC | self.inherited_expect())
    }
}
