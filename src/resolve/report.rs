//! Diagnostics that more than one phase reports.

use std::cmp::Reverse;

use super::Resolver;
use super::scopes::ScopeKind;
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::source::Span;

/// The code of a reference into a library that was not given.
pub const MISSING_LIBRARY: &str = "MISSING_LIBRARY";

/// Packages of Kotlin's own that ship in other jars than the standard library.
const SEPARATE_KOTLIN_PACKAGES: [&str; 4] =
    ["kotlin/test", "kotlin/reflect/full", "kotlin/reflect/jvm", "kotlin/script/experimental"];

impl Resolver<'_> {
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        self.file.diagnostics.push(diagnostic);
    }

    pub(super) fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(code, span, message));
    }

    pub(super) fn unsupported(&mut self, span: Span, what: &str) {
        self.report(Diagnostic::unsupported(span, what));
    }

    /// Reports a dotted path that names nothing: an error, unless it leads into a library that was not given.
    pub(super) fn report_unresolved_path(&mut self, path: &[Name], code: &'static str, span: Span) {
        let m = self.module;
        let is_package_part = |part: &&Name| !m.text(**part).starts_with(char::is_uppercase);
        let parts: Vec<&str> = path.iter().take_while(is_package_part).map(|&part| m.text(part)).collect();
        let package = parts.join("/");
        let is_jdk = m.library().is_in_missing_jdk_module(&package);
        let is_separate = SEPARATE_KOTLIN_PACKAGES.iter().any(|separate| package.starts_with(separate));
        let is_complete = m.container(path.split_last().map_or(path, |(_, rest)| rest)).is_some_and(|container| {
            container.class.is_some()
                || parts.len() < path.len() && m.has_package(m.name(&package))
                || m.declares_package(container.package)
        });
        if !is_jdk && !is_separate && (is_complete || matches!(parts.first(), Some(&("kotlin" | "java")))) {
            let path: Vec<&str> = path.iter().map(|&part| m.text(part)).collect();
            return self.error(code, span, format!("unresolved reference `{}`", path.join(".")));
        }
        let (place, help) = match is_jdk {
            true => ("a module of the JDK beyond java.base", "pass --jdk DIR, the folder of a JDK"),
            false => {
                ("a library that was not given", "pass --classpath with the jar or the class folder that holds it")
            }
        };
        let message = format!("package `{}` is in {place}", parts.join("."));
        self.report(Diagnostic { code: MISSING_LIBRARY, message, ..Diagnostic::unsupported(span, "") }.with_help(help));
    }

    pub(super) fn has_unknown_members(&self, ty: Type) -> bool {
        let m = self.module;
        let is_broken = |&(class, _): &(ClassId, Type)| {
            m.class(class).is_none_or(|class| class.supertypes().contains(&Type::ERROR))
        };
        m.contains(ty, Contents::ERROR)
            || m.class_bounds(ty)
                .iter()
                .filter_map(|&bound| m.class_of(bound))
                .any(|class| m.ancestors(class).iter().any(is_broken))
    }

    /// Reports a name that resolves to nothing, on `receiver` if it has one.
    pub(super) fn report_unresolved_name(&mut self, name: Name, receiver: Option<Type>, span: Span) {
        let m = self.module;
        let receivers: Vec<Type> =
            receiver.into_iter().chain(self.implicit_receivers().map(|receiver| receiver.ty)).collect();
        if self.may_be_from_missing_library(name)
            || self.body.in_failed_call > 0
            || receivers.iter().any(|&ty| self.has_unknown_members(ty))
        {
            return;
        }
        let on_receiver = receiver.map(|ty| format!(" on a value of type `{}`", m.readable(ty))).unwrap_or_default();
        let diagnostic = Diagnostic::error(
            "UNRESOLVED_REFERENCE",
            span,
            format!("unresolved reference `{}`{on_receiver}", m.text(name)),
        );
        let help = self.help_for_name(name, receiver.is_some(), &receivers);
        self.report(Diagnostic { help, ..diagnostic });
    }

    fn help_for_name(&self, name: Name, has_receiver: bool, receivers: &[Type]) -> Option<String> {
        /// A file full of errors should not pay for a search at each one.
        const MAX_SEARCHES: usize = 50;
        if self.file.diagnostics.len() > MAX_SEARCHES {
            return None;
        }
        let m = self.module;
        let mut packages = m.library().packages_declaring(m, name);
        packages.extend(m.declaring_packages.get(&name).into_iter().flatten());
        match packages.into_iter().map(|package| m.text(package)).min_by_key(|package| (package.len(), *package)) {
            Some(package) if !has_receiver && !package.is_empty() && !self.is_imported(name, false) => {
                Some(format!("add `import {}.{}`", package.replace('/', "."), m.text(name)))
            }
            _ => self.similar_name(name, has_receiver, receivers).map(|similar| format!("did you mean `{similar}`?")),
        }
    }

    fn is_imported(&self, name: Name, as_extension: bool) -> bool {
        let m = self.module;
        m.import_levels(self.file.id, name, true)
            .iter()
            .any(|level| level.callables.iter().any(|&(callable, _)| !as_extension || m[callable].receiver.is_some()))
            || !as_extension && m.import_levels(self.file.id, name, false).iter().any(|level| !level.classes.is_empty())
    }

    fn similar_name(&self, name: Name, has_receiver: bool, receivers: &[Type]) -> Option<&str> {
        let m = self.module;
        let receivers = if has_receiver { &receivers[..1] } else { receivers };
        let classes = receivers.iter().flat_map(|&ty| m.class_bounds(ty)).filter_map(|bound| m.class_of(bound));
        let mut known: Vec<Name> = classes.flat_map(|class| m.member_names(class)).copied().collect();
        known.extend(m.declaring_packages.keys());
        if !has_receiver {
            known.extend(self.file.scopes.local_names().filter(|&local| self.locals(local).next().is_some()));
            for (kind, _) in self.scopes_around() {
                if let ScopeKind::Statics { class, .. } = kind {
                    known.extend(
                        m.class(class).into_iter().flat_map(|class| class.nested.iter().chain(&class.enum_entries)),
                    );
                }
            }
        }
        let wanted = m.text(name);
        let most = wanted.len() / 3;
        let is_close =
            |other: &str| other.len().abs_diff(wanted.len()) <= most && strsim::osa_distance(wanted, other) <= most;
        let starts_alike =
            |other: &str| other.bytes().zip(wanted.bytes()).take(1).all(|(a, b)| a.eq_ignore_ascii_case(&b));
        let from_library = m.library().top_level_names_where(&|other| starts_alike(other) && is_close(other));
        let from_library = from_library.into_iter().filter(|other| self.is_imported(m.name(other), has_receiver));
        let close = known.into_iter().map(|other| m.text(other)).filter(|other| is_close(other)).chain(from_library);
        // A slip more often drops a letter than adds one.
        let rank = |&other: &&'_ str| (strsim::osa_distance(wanted, other), Reverse(other.len()), other.to_owned());
        close.filter(|&other| other != wanted).min_by_key(rank)
    }

    /// Reports the value at `span` if a check has narrowed it to a type that `suffices`, but it may have changed since.
    pub(super) fn report_refused_cast(&mut self, span: Span, suffices: impl Fn(Type) -> bool) -> bool {
        let refused = self.body.subjects.refused_casts.iter().rfind(|refused| refused.0 == span);
        let Some(&(_, narrowed)) = refused.filter(|refused| suffices(refused.1)) else { return false };
        let message = format!(
            "this cannot be smart cast to `{}`, because its value may have changed since the check",
            self.module.readable(narrowed)
        );
        let help = "copy it into a local `val` and check that, or use `?.let { }`";
        self.report(Diagnostic::error("SMARTCAST_IMPOSSIBLE", span, message).with_help(help));
        true
    }

    pub(super) fn report_mismatch(&mut self, code: &'static str, span: Span, actual: Type, expected: Type) {
        let m = self.module;
        if !matches!(code, "INITIALIZER_TYPE_MISMATCH" | "ASSIGNMENT_TYPE_MISMATCH")
            && self.report_refused_cast(span, |narrowed| m.is_subtype(narrowed, expected))
        {
            return;
        }
        let diagnostic = Diagnostic::error(
            code,
            span,
            format!("expected `{}`, found `{}`", m.readable(expected), m.readable(actual)),
        );
        let is_number = |ty| m.is_subtype(ty, Type::NUMBER);
        let help = if m.is_subtype(m.definitely_not_null(actual), expected) {
            Some("the value may be null: check it first, or use `?:` or `!!`".into())
        } else {
            let target = m.class_of(expected).filter(|class| {
                class.is_primitive() && is_number(actual) && is_number(m.definitely_not_null(expected))
            });
            target.map(|class| {
                format!("Kotlin never converts numbers by itself: call `.to{}()`", m.readable_class(class))
            })
        };
        self.report(Diagnostic { help, ..diagnostic });
    }
}
