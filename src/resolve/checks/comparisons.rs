//! `==` between types that have no value in common, and `is` with a type that is erased.

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::fir::*;

impl Checker<'_> {
    pub(super) fn check_equality(&mut self, expr: ExprId, operator: EqualityOperator, left: ExprId, right: ExprId) {
        let (m, tree) = (self.module, self.tree);
        let [a, b] = [left, right].map(|operand| tree[self.without_smart_cast(operand)].ty);
        if a == b {
            return;
        }
        let (Some(first), Some(second)) = (m.class_of(a), m.class_of(b)) else { return };
        let classes = [first, second];
        if classes.contains(&ClassId::NOTHING) || m.inherits(first, second) || m.inherits(second, first) {
            return;
        }
        let count = |kind| classes.iter().filter(|&&class| m.kind_of(class) == Some(kind)).count();
        let has = |modifiers| classes.iter().any(|&it| m.class(it).is_some_and(|class| class.status.is(modifiers)));
        let lacks_identity =
            classes.iter().any(|class| class.is_primitive()) || has(Modifiers::VALUE | Modifiers::INLINE);
        let (enums, interfaces) = (count(ClassKind::Enum), count(ClassKind::Interface));
        let is_open = |&class: &ClassId| m.class(class).is_some_and(|it| it.status.modality != Modality::Final);
        let is_identity = matches!(operator, EqualityOperator::Identical | EqualityOperator::NotIdentical);
        let is_built_in = lacks_identity || enums > 0 || classes.contains(&ClassId::STRING);
        let code = match () {
            _ if !classes.iter().all(|&class| self.has_known_ancestors(class)) => return,
            _ if is_identity && lacks_identity => "FORBIDDEN_IDENTITY_EQUALS",
            _ if enums == 2 || enums == 1 && classes.iter().any(is_open) => "INCOMPATIBLE_ENUM_COMPARISON_ERROR",
            _ if is_built_in && tree[expr].origin.sugar == Sugar::WhenCondition => "INCOMPATIBLE_TYPES",
            _ if is_built_in || is_identity && interfaces == 0 => "EQUALITY_NOT_APPLICABLE",
            _ => return,
        };
        let message = format!("no `{}` is equal to any `{}`", m.readable(a), m.readable(b));
        let is_number = |class: &ClassId| class.is_unsigned() || m.inherits(*class, ClassId::NUMBER);
        let help = match () {
            _ if classes.iter().all(is_number) => Some(format!(
                "Kotlin never converts numbers by itself: call `.to{}()` on the right side",
                m.readable_class(first)
            )),
            _ if classes.contains(&ClassId::CHAR) && classes.contains(&ClassId::STRING) => {
                Some("'a' is a `Char`, and \"a\" is a `String`".into())
            }
            _ => None,
        };
        self.report(Diagnostic { help, ..Diagnostic::error(code, self.span(expr), message) });
    }

    pub(super) fn check_instance_test(&mut self, operand: ExprId, written: &TypeRef) {
        let (m, actual) = (self.module, self.tree[operand].ty);
        let (help, is_erased) = match m[written.ty].kind {
            _ if !self.is_known(actual) || !self.is_known(written.ty) => return,
            TypeKind::Parameter(parameter) => {
                ("make the function `inline` and its type parameter `reified`", !m[parameter].is_reified)
            }
            TypeKind::Class(class) if !m.arguments(written.ty).iter().all(|argument| argument.is_star()) => {
                let known = self.known_instance(actual, class);
                ("test with `*` for each type argument", known.is_some_and(|known| !m.is_subtype(known, written.ty)))
            }
            _ => return,
        };
        if is_erased && !m.is_subtype(m.definitely_not_null(actual), written.ty) {
            let message =
                format!("`{}` cannot be tested for: type arguments are erased at run time", m.readable(written.ty));
            self.report(Diagnostic::error("CANNOT_CHECK_FOR_ERASED", written.span, message).with_help(help));
        }
    }

    /// The type that a value of type `actual` has if it is an instance of `class`, where that is simple to tell.
    fn known_instance(&self, actual: Type, class: ClassId) -> Option<Type> {
        let m = self.module;
        let parameters = m.type_parameters_of(class);
        if parameters.len() != m.class(class)?.own_type_parameters {
            return None;
        }
        let mut arguments: Projections = parameters.iter().map(|_| Projection::STAR).collect();
        for bound in m.class_bounds(actual).into_iter().filter(|&bound| !m.arguments(bound).is_empty()) {
            let general = m.supertype_as(m.own_type(class), m.class_of(bound)?)?;
            for (formal, &known) in m.arguments(general).iter().zip(m.arguments(bound)) {
                match parameters.iter().position(|&parameter| m.head(formal.ty) == TypeKind::Parameter(parameter)) {
                    Some(index) if arguments[index].is_star() => arguments[index] = known,
                    _ if m.contains(formal.ty, Contents::PARAMETER) => return None,
                    _ => {}
                }
            }
        }
        Some(m.class_type(class, &arguments))
    }
}
