//! What can be wrong with a call even though it resolves.

use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::resolve::Resolver;

impl Resolver<'_> {
    pub(in crate::resolve) fn check_callee(&mut self, expr: ExprId, resolution: Id<Resolution>) {
        let m = self.module;
        let symbol = &m[self[resolution].callable];
        let span = self[expr].kind.access().map_or(self.span(expr), |access| access.name_span);
        if let Some(deprecation) =
            symbol.markers.deprecation.filter(|deprecation| deprecation.level == DeprecationLevel::Error)
        {
            let message = format!(
                "`{}` is deprecated and may no longer be used",
                m.readable_signature(self[resolution].callable)
            );
            self.report(Diagnostic::error("DEPRECATION_ERROR", span, message).with_help(m.text(deprecation.message)));
        }
        let constructed = symbol
            .owner
            .filter(|_| symbol.kind == CallableKind::Constructor && matches!(self[expr].kind, ExprKind::Call(_)));
        if let Some((class, status)) = constructed.and_then(|class| Some((class, m.class(class)?.status))) {
            match (status.modality, m.kind_of(class)) {
                (_, Some(ClassKind::Annotation)) => {}
                (_, Some(ClassKind::Enum)) => {
                    self.error("ENUM_CLASS_CONSTRUCTOR_CALL", span, "only its entries can construct an enum class")
                }
                (Modality::Sealed, _) => {
                    self.error("SEALED_CLASS_CONSTRUCTOR_CALL", span, "a sealed class cannot be instantiated")
                }
                (Modality::Abstract, _) => self.error(
                    "CREATING_AN_INSTANCE_OF_ABSTRACT_CLASS",
                    span,
                    "an abstract class cannot be instantiated",
                ),
                _ => {}
            }
        }
        for (&parameter, argument) in symbol.type_parameters.iter().zip(self[resolution].type_arguments.ids()) {
            let is_reified = m[parameter].is_reified || constructed == Some(ClassId::ARRAY);
            if is_reified
                && let TypeKind::Parameter(erased) = m.head(self[argument])
                && !m[erased].is_reified
            {
                self.error(
                    "TYPE_PARAMETER_AS_REIFIED",
                    span,
                    format!(
                        "`{}` is erased at run time, so it cannot be passed as a reified type",
                        m.text(m[erased].name)
                    ),
                );
            }
        }
    }
}
