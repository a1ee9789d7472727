//! Where annotations may stand, and those that govern other code: opt-in, deprecation and `@Suppress`.

use super::{Checker, Place};
use crate::diagnostic::{Diagnostic, Severity};
use crate::fir::*;
use crate::source::Span;

impl Checker<'_> {
    fn annotation_class(&self, annotation: ExprId) -> Option<ClassId> {
        let ExprKind::Annotation { ty, .. } = self.tree[annotation].kind else { return None };
        self.module.class_of(self.tree[ty].ty)
    }

    pub(super) fn is_annotated(&self, header: &Header, class: ClassId) -> bool {
        self.tree[header.annotations].iter().any(|&annotation| self.annotation_class(annotation) == Some(class))
    }

    pub(super) fn check_annotations(&mut self, declaration: Declaration, place: Place) {
        let (m, tree) = (self.module, self.tree);
        let annotations = tree.header(declaration).map_or(&[][..], |header| &tree[header.annotations]);
        for (index, &annotation) in annotations.iter().enumerate() {
            if matches!(tree[annotation].kind, ExprKind::Annotation { use_site: Some(UseSite::All), .. }) {
                self.report_experimental(self.span(annotation), "`@all:`");
            }
            let ExprKind::Annotation { use_site: None, arguments, resolution: Some(_), .. } = tree[annotation].kind
            else {
                continue;
            };
            let Some(class) = self.annotation_class(annotation) else { continue };
            let Some(symbol) = m.class(class) else { continue };
            let (span, name, markers) = (self.span(annotation), m.text(m.class_name(class).name), symbol.markers.get());
            tree[arguments].iter().for_each(|&argument| self.check_annotation_argument(argument));
            if let Some(allowed) =
                markers.and_then(|markers| markers.targets).filter(|it| !it.is_empty() && !symbol.is_java)
                && !allowed.intersects(self.targets_of(declaration))
            {
                let message = format!("the `@Target` of `@{name}` does not allow it here");
                self.error("WRONG_ANNOTATION_TARGET", span, message);
            }
            let is_same = |&earlier: &ExprId| {
                matches!(tree[earlier].kind, ExprKind::Annotation { use_site: None, .. })
                    && self.annotation_class(earlier) == Some(class)
            };
            let is_repeatable = |&marker: &ClassId| m.text(m.class_name(marker).name).ends_with("Repeatable");
            if annotations[..index].iter().any(is_same)
                && markers.is_some_and(|it| !it.annotations.iter().any(is_repeatable))
            {
                self.error("REPEATED_ANNOTATION", span, format!("`@{name}` is not `@Repeatable`"));
            }
            if name == "JvmStatic" && symbol.source.is_none() && !place.is_in(ClassKind::Object) {
                let message = "only the members of an object or of a companion can be `@JvmStatic`";
                self.error("JVM_STATIC_NOT_IN_OBJECT_OR_COMPANION", span, message);
            }
        }
    }

    /// An annotation has to allow one of these.
    fn targets_of(&self, declaration: Declaration) -> Targets {
        let tree = self.tree;
        match declaration {
            Declaration::Class(class) => match tree[class].kind {
                ClassKind::Annotation => Targets::CLASS | Targets::ANNOTATION_CLASS,
                ClassKind::TypeAlias => Targets::TYPEALIAS,
                _ => Targets::CLASS,
            },
            Declaration::Function(function) if tree[function].kind == FunctionKind::Named => Targets::FUNCTION,
            Declaration::Function(_) => Targets::CONSTRUCTOR,
            Declaration::Variable(variable) => match tree[variable].kind {
                VariableKind::Parameter => Targets::PARAMETER,
                VariableKind::Local => Targets::LOCAL_VARIABLE | Targets::PARAMETER,
                _ => Targets::PROPERTY | Targets::FIELD,
            },
            Declaration::Initializer(_) | Declaration::Script(_) => Targets::all(),
        }
    }

    /// The annotations of the file, and of all declarations and expressions around a place.
    fn annotations_around(&self, place: Span) -> impl Iterator<Item = ExprId> {
        let tree = self.tree;
        let all = self.annotated.get_or_init(|| {
            let variables = tree[tree.all::<Variable>()].iter();
            let headers = (tree[tree.all::<ClassDeclaration>()].iter().map(|class| &class.header))
                .chain(tree[tree.all::<Function>()].iter().map(|function| &function.header))
                .chain(variables.clone().map(|variable| &variable.header));
            let lists = (headers.map(|header| (header.origin.span, header.annotations)))
                .chain(variables.map(|variable| (variable.header.origin.span, variable.field_annotations)))
                .chain(tree.expression_annotations.iter().map(|(&expr, &list)| (self.span(expr), list)))
                .chain([(Span::new(0, u32::MAX), tree.annotations)]);
            lists.flat_map(|(span, list)| tree[list].iter().map(move |&annotation| (span, annotation))).collect()
        });
        all.iter().filter(move |(span, _)| span.start <= place.start && place.start < span.end).map(|it| it.1)
    }

    fn has_part(&self, expr: ExprId, is_wanted: &impl Fn(ExprKind) -> bool) -> bool {
        let mut found = is_wanted(self.tree[expr].kind);
        self.tree.for_each_child(expr, |child| found = found || self.has_part(child, is_wanted));
        found
    }

    /// `@Suppress` silences errors too.
    pub(super) fn drop_suppressed(&mut self) {
        let m = self.module;
        let mut diagnostics = std::mem::take(self.diagnostics);
        diagnostics.retain(|diagnostic| {
            let names_it = |kind| {
                matches!(kind, ExprKind::Literal(Literal::String(code)) if m.text(code).eq_ignore_ascii_case(diagnostic.code))
            };
            let suppresses = |annotation| {
                self.annotation_class(annotation) == Some(m.class_named("kotlin/Suppress"))
                    && self.has_part(annotation, &names_it)
            };
            diagnostic.severity != Severity::Error || !self.annotations_around(diagnostic.span).any(suppresses)
        });
        *self.diagnostics = diagnostics;
    }

    pub(super) fn check_class_use(&mut self, class: ClassId, span: Span) {
        let m = self.module;
        let Some(markers) = m.class(class).and_then(|symbol| symbol.markers.get()) else { return };
        self.check_opt_in(markers, m.class_name(class).name, span);
        if let Some(deprecation) = markers.deprecation.filter(|it| it.level >= DeprecationLevel::Error)
            && !self.annotations_around(span).any(|it| self.annotation_class(it) == Some(ClassId::DEPRECATED))
        {
            let message = format!("`{}` is deprecated and may no longer be used", m.readable_class(class));
            self.report(Diagnostic::error("DEPRECATION_ERROR", span, message).with_help(m.text(deprecation.message)));
        }
    }

    pub(super) fn check_opt_in(&mut self, markers: &Markers, name: Name, span: Span) {
        let m = self.module;
        for &marker in &markers.annotations {
            let names_marker = |kind| matches!(kind, ExprKind::Qualifier { class: Some(class), .. } if m.expanded_class(class) == Some(marker));
            let accepts = |annotation| match self.annotation_class(annotation) {
                Some(class) if class == m.class_named("kotlin/OptIn") => self.has_part(annotation, &names_marker),
                class => class.is_none_or(|class| class == marker),
            };
            if self.demands_opt_in(marker) && !self.annotations_around(span).any(accepts) {
                let message = format!("`{}` is experimental, so using it needs an opt-in", m.text(name));
                let help = format!("put `@OptIn({}::class)` on the declaration that uses it", m.readable_class(marker));
                self.report(Diagnostic::error("OPT_IN_USAGE_ERROR", span, message).with_help(help));
            }
        }
    }

    /// Most of the standard library is annotated, so its markers are first told by name, without loading a class.
    fn demands_opt_in(&self, annotation: ClassId) -> bool {
        let m = self.module;
        let ClassName { package, name, .. } = m.class_name(annotation);
        if package == Name::KOTLIN_INTERNAL {
            return false;
        }
        let is_standard = m.text(package).split('/').next() == Some("kotlin");
        (!is_standard || m.text(name).starts_with("Experimental"))
            && m.class(annotation).and_then(|class| class.markers.get()).is_some_and(|markers| markers.demands_opt_in)
    }
}
