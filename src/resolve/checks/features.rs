//! What the grammar allows but the language does not: reserved names, and features that Kotlin 2.3 leaves off.

use super::{Checker, Place};
use crate::fir::*;
use crate::source::Span;

impl Checker<'_> {
    pub(super) fn report_experimental(&mut self, span: Span, feature: &str) {
        self.error("UNSUPPORTED_FEATURE", span, format!("{feature} is experimental in Kotlin 2.3 and off by default"));
    }

    pub(super) fn check_name(&mut self, declaration: Declaration, place: Place) {
        let Some(header) = self.tree.header(declaration).filter(|it| it.origin.sugar == Sugar::None) else { return };
        let (text, span) = (self.module.text(header.name), header.name_span);
        let is_quoted = (span.end - span.start) as usize == text.len() + 2;
        let is_component = |variable: VariableId| {
            self.tree[variable].initializer.is_none_or(|value| self.tree[value].origin.sugar == Sugar::Destructuring)
        };
        match declaration {
            Declaration::Class(class)
                if self.tree[class].kind == ClassKind::TypeAlias && matches!(place, Place::Block) =>
            {
                self.report_experimental(span, "a local type alias");
            }
            Declaration::Variable(variable) if header.name == Name::UNUSED && !is_component(variable) => {
                self.report_experimental(span, "a local variable named `_`");
            }
            _ if !is_quoted && !text.is_empty() && text.bytes().all(|byte| byte == b'_') => {
                self.error("UNDERSCORE_IS_RESERVED", span, "names that have only underscores are reserved");
            }
            _ if is_quoted
                && text.contains(['.', ';', '[', ']', '/', '<', '>', ':', '\\'])
                && !text.starts_with('<') =>
            {
                self.error("INVALID_CHARACTERS", span, "on the JVM a name cannot hold any of `. ; [ ] / < > : \\`");
            }
            _ => {}
        }
    }

    pub(super) fn check_imports(&mut self) {
        let (m, tree) = (self.module, self.tree);
        let class_of = |import: &Import| m.container(&import.path)?.class;
        self.names.clear();
        for (index, import) in tree.imports.iter().enumerate() {
            let name = |import: &Import| import.alias.or(import.path.last().copied()).filter(|_| !import.is_star);
            let Some(imported) = name(import) else {
                let is_object = class_of(import).is_some_and(|class| m.kind_of(class) == Some(ClassKind::Object));
                let message = "the members of an object have to be imported one by one";
                self.error_if(is_object, "CANNOT_ALL_UNDER_IMPORT_FROM_SINGLETON", import.span, message);
                continue;
            };
            if self.names.insert(imported, import.span).is_some()
                && let Some(earlier) = tree.imports[..index].iter().find(|earlier| name(earlier) == Some(imported))
                && class_of(earlier).zip(class_of(import)).is_some_and(|(a, b)| a != b)
            {
                let message = format!("two classes are imported as `{}`: rename one with `as`", m.text(imported));
                [earlier.span, import.span]
                    .into_iter()
                    .for_each(|span| self.error("CONFLICTING_IMPORT", span, &message));
            }
        }
    }

    pub(super) fn check_class_literal(&mut self, operand: ExprId) {
        let (m, Expr { kind, ty, origin }) = (self.module, self.tree[operand]);
        match kind {
            ExprKind::Qualifier { class: Some(class), type_arguments, .. } => {
                let has_arguments = !type_arguments.is_empty() && m.expanded_class(class) != Some(ClassId::ARRAY);
                let message = "type arguments are erased, so `::class` takes the bare class";
                self.error_if(has_arguments, "CLASS_LITERAL_LHS_NOT_A_CLASS", origin.span, message);
            }
            ExprKind::ReifiedParameter(_) => {}
            _ => {
                let is_nullable = self.is_known(ty) && m.is_marked_nullable(ty);
                let message = "this may be null, which has no class";
                self.error_if(is_nullable, "EXPRESSION_OF_NULLABLE_TYPE_IN_CLASS_LITERAL_LHS", origin.span, message);
            }
        }
    }

    pub(super) fn check_reference(&mut self, access: &Access) {
        let Target::Resolved(resolution) = access.target else { return };
        let callable = &self.module[self.tree[resolution].callable];
        let needs_two_receivers =
            callable.receiver.is_some() && callable.owner.is_some() && callable.kind != CallableKind::Constructor;
        let message = "`::` cannot refer to an extension that is also a member";
        self.error_if(needs_two_receivers, "EXTENSION_IN_CLASS_REFERENCE_NOT_ALLOWED", access.name_span, message);
        self.check_opt_in(&callable.markers, access.name, access.name_span);
    }

    pub(super) fn check_anonymous_function(&mut self, function: &Function) {
        let tree = self.tree;
        for default in tree[function.parameters].iter().filter_map(|&parameter| tree[parameter].initializer) {
            let message = "an anonymous function cannot have default values";
            self.error("ANONYMOUS_FUNCTION_PARAMETER_WITH_DEFAULT_VALUE", self.span(default), message);
        }
    }
}
