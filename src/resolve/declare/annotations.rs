//! What has to be known about annotations before any body is resolved.

use crate::fir::*;
use crate::resolve::Resolver;

impl Resolver<'_> {
    pub(super) fn resolve_markers(&mut self, annotations: List<ExprId>) -> Markers {
        let (mut deprecation, mut targets, mut demands_opt_in) = (None, None, false);
        let resolve = |annotation: Id<ExprId>| {
            let ExprKind::Annotation { ty, arguments, .. } = self[self[annotation]].kind else { return None };
            let class = self.module.class_of(self.resolve_type(ty))?;
            if class == ClassId::DEPRECATED {
                deprecation = Some(self.read_deprecation(arguments));
            } else if class == ClassId::TARGET {
                targets = Some(self.read_targets(arguments));
            } else if class == ClassId::REQUIRES_OPT_IN {
                let level =
                    self[arguments].iter().find_map(|&argument| self[self.innermost_value(argument)].kind.access());
                demands_opt_in = level.is_none_or(|level| self.module.text(level.name) == "ERROR");
            }
            Some(class)
        };
        let annotations = annotations.ids().filter_map(resolve).collect();
        Markers { annotations, deprecation, targets, demands_opt_in }
    }

    fn read_targets(&self, arguments: List<ExprId>) -> Targets {
        let read = |&argument: &ExprId| match self[self.innermost_value(argument)].kind {
            ExprKind::Access(entry) => Targets::named(self.module.text(entry.name)),
            ExprKind::ArrayLiteral(arguments) | ExprKind::Call(Call { arguments, .. }) => self.read_targets(arguments),
            _ => Targets::empty(),
        };
        self[arguments].iter().map(read).collect()
    }

    /// Like the compiler, this goes by the spelling of the level: overload resolution needs it too early for more.
    fn read_deprecation(&self, arguments: List<ExprId>) -> Deprecation {
        let mut deprecation = Deprecation { level: DeprecationLevel::Warning, message: Name::EMPTY };
        for &argument in &self[arguments] {
            let value = if let ExprKind::NamedArgument { value, .. } = self[argument].kind { value } else { argument };
            match self[value].kind {
                ExprKind::Literal(Literal::String(message)) => deprecation.message = message,
                ExprKind::Access(access) if self.module.text(access.name) == "ERROR" => {
                    deprecation.level = DeprecationLevel::Error
                }
                ExprKind::Access(access) if self.module.text(access.name) == "HIDDEN" => {
                    deprecation.level = DeprecationLevel::Hidden
                }
                _ => {}
            }
        }
        deprecation
    }
}
