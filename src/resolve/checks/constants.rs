//! Values that have to be known at compile time.

use super::{Checker, Place};
use crate::fir::*;
use crate::syntax::SyntaxKind::CONST_KEYWORD;

fn holds_constants(class: ClassId) -> bool {
    class.is_primitive() || class.is_unsigned() || class == ClassId::STRING
}

impl Checker<'_> {
    pub(super) fn check_const(&mut self, property: &Variable, place: Place) {
        let (m, ty) = (self.module, self.tree[property.ty].ty);
        let at_modifier = self.modifier_span(&property.header, CONST_KEYWORD);
        let is_static = place.class().map_or(!self.is_script(), |class| class.kind == ClassKind::Object);
        let (code, span, message) = match property.initializer {
            _ if !is_static => (
                "CONST_VAL_NOT_TOP_LEVEL_OR_OBJECT",
                at_modifier,
                "a `const val` belongs in an object, or at the top level of a file that is no script",
            ),
            _ if property.delegate.is_some() => ("CONST_VAL_WITH_DELEGATE", at_modifier, "a constant has no delegate"),
            _ if self.body_of(property.getter).is_some() => {
                ("CONST_VAL_WITH_GETTER", at_modifier, "a constant has no getter")
            }
            None => ("CONST_VAL_WITHOUT_INITIALIZER", at_modifier, "a constant needs a value"),
            _ if m[ty].nullable || m.class_of(ty).is_some_and(|class| !holds_constants(class)) => {
                ("TYPE_CANT_BE_USED_FOR_CONST_VAL", at_modifier, "only primitives and strings can be constants")
            }
            Some(value) if !self.is_constant(value) => (
                "CONST_VAL_WITH_NON_CONST_INITIALIZER",
                self.span(value),
                "this value is not known at compile time: drop `const`",
            ),
            _ => return,
        };
        self.error(code, span, message);
    }

    pub(super) fn check_annotation_argument(&mut self, argument: ExprId) {
        let (m, tree) = (self.module, self.tree);
        let Expr { kind, ty, origin } = tree[argument];
        if matches!(kind, ExprKind::Vararg(_) | ExprKind::ArrayLiteral(_) | ExprKind::Spread(_)) {
            tree.for_each_child(argument, |element| self.check_annotation_argument(element));
        } else if m.class_of(ty).is_some_and(holds_constants) && !self.is_constant(argument) {
            let message = "the argument of an annotation has to be known at compile time";
            self.error("ANNOTATION_ARGUMENT_MUST_BE_CONST", origin.span, message);
        }
    }

    /// True as well where that cannot be told.
    fn is_constant(&self, expr: ExprId) -> bool {
        let (m, tree) = (self.module, self.tree);
        let kind = tree[expr].kind;
        match (kind, kind.resolution().map(|resolution| &m[tree[resolution].callable])) {
            _ if !self.is_known(tree[expr].ty) => return true,
            (_, Some(callable)) if callable.is(Modifiers::CONST) || callable.constant.is_some() => return true,
            // The name of a callable reference is a constant too.
            (ExprKind::Access(access), Some(_)) if m.text(access.name) == "name" && access.receiver.is_some() => {
                return true;
            }
            (_, Some(callable)) => {
                let is_built_in = match callable.owner {
                    Some(owner) => holds_constants(owner) || matches!(owner, ClassId::ANY | ClassId::NUMBER),
                    None => matches!(m.text(callable.package), "kotlin" | "kotlin/experimental"),
                };
                if !is_built_in || kind.access().is_none_or(|access| access.receiver.is_none()) {
                    return false;
                }
            }
            (ExprKind::When { .. } | ExprKind::Try { .. } | ExprKind::Elvis { .. } | ExprKind::Access(_), _) => {
                return false;
            }
            _ => {}
        }
        let mut all = true;
        tree.for_each_child(expr, |child| all = all && self.is_constant(child));
        all
    }
}
