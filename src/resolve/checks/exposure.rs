//! A declaration that can be seen from further away than a class in its signature.

use super::{Checker, Place};
use crate::fir::*;
use crate::source::Span;

/// The narrower of two visibilities, as far as exposure goes.
fn narrower(a: Visibility, b: Visibility) -> Visibility {
    match (a, b) {
        (Visibility::Public, other) | (other, Visibility::Public) => other,
        (Visibility::Internal | Visibility::Protected, Visibility::Internal | Visibility::Protected) if a == b => a,
        (Visibility::Internal | Visibility::Protected, Visibility::Internal | Visibility::Protected) => {
            Visibility::Internal
        }
        _ => Visibility::Private,
    }
}

impl Checker<'_> {
    /// The visibility of a class, narrowed by that of the classes around it.
    fn reach_of_class(&self, class: ClassId) -> Visibility {
        let m = self.module;
        let own = m.class(class).filter(|it| it.source.is_some()).map_or(Visibility::Public, |it| it.status.visibility);
        narrower(own, m.class_name(class).outer.map_or(Visibility::Public, |outer| self.reach_of_class(outer)))
    }

    pub(super) fn reach(&self, header: &Header, place: Place) -> Visibility {
        let around = match place {
            Place::File => Visibility::Public,
            Place::Class(class) => self.reach_of_class(class.id),
            Place::Block => Visibility::Private,
        };
        narrower(header.status.visibility, around)
    }

    pub(super) fn check_exposed_signature(&mut self, declaration: Declaration, header: &Header, place: Place) {
        let (tree, reach) = (self.tree, self.reach(header, place));
        let in_sealed = place.class().is_some_and(|class| class.header.status.modality == Modality::Sealed);
        if reach == Visibility::Private || header.origin.sugar != Sugar::None || header.name == Name::INIT && in_sealed
        {
            return;
        }
        let (code, result, receiver, parameters) = match declaration {
            Declaration::Function(id) => {
                ("EXPOSED_FUNCTION_RETURN_TYPE", tree[id].return_type, tree[id].receiver, tree[id].parameters)
            }
            Declaration::Variable(id) => ("EXPOSED_PROPERTY_TYPE", tree[id].ty, tree[id].receiver, List::EMPTY),
            _ => return,
        };
        self.check_exposed(code, reach, tree[result].ty, header.name_span);
        if let Some(receiver) = receiver {
            self.check_exposed("EXPOSED_RECEIVER_TYPE", reach, tree[receiver].ty, tree[receiver].span);
        }
        for parameter in tree[parameters].iter().map(|&parameter| &tree[parameter]) {
            self.check_exposed("EXPOSED_PARAMETER_TYPE", reach, tree[parameter.ty].ty, parameter.header.name_span);
        }
    }

    /// A class may implement an interface that is less visible than itself.
    pub(super) fn check_exposed_supertype(&mut self, class: &ClassDeclaration, supertype: &TypeRef, kind: ClassKind) {
        let code = match (class.kind, kind) {
            (ClassKind::Interface, ClassKind::Interface) => "EXPOSED_SUPER_INTERFACE",
            (_, ClassKind::Class) => "EXPOSED_SUPER_CLASS",
            _ => return,
        };
        self.check_exposed(code, self.reach_of_class(class.id), supertype.ty, supertype.span);
    }

    fn check_exposed(&mut self, code: &'static str, reach: Visibility, ty: Type, span: Span) {
        let m = self.module;
        let Some(class) = m.class_of(ty).filter(|&class| !class.is_primitive() && !m.class_name(class).is_local) else {
            return;
        };
        let word = match (self.reach_of_class(class), reach) {
            (Visibility::Private, Visibility::Public | Visibility::Protected | Visibility::Internal) => "private",
            (Visibility::Internal, Visibility::Public | Visibility::Protected) => "internal",
            (Visibility::Protected, Visibility::Public) => "protected",
            _ => return m.arguments(ty).iter().for_each(|argument| self.check_exposed(code, reach, argument.ty, span)),
        };
        let message =
            format!("this declaration is more visible than the {word} `{}` that it exposes", m.readable_class(class));
        self.error(code, span, message);
    }
}
