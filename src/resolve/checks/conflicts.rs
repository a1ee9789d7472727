//! Two declarations that nothing could tell apart.

use smallvec::SmallVec;

use super::{Checker, Place};
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::source::Span;

impl Checker<'_> {
    pub(super) fn check_conflicts(&mut self, header: &Header, callable: CallableId, place: Place) {
        let (m, package) = (self.module, self.tree.package);
        let top_level = |name| m.top_level_callables.get(&(package, name)).map_or(&[][..], Vec::as_slice);
        let namesakes = match place {
            Place::Class(class) => m.declared_members(class.id, header.name),
            // A script may declare a name again.
            Place::File if !self.is_script() => top_level(header.name),
            _ => return,
        };
        if let Some(other) = m.find_rival(callable, namesakes, |other| self.are_in_conflict(callable, other)) {
            return self.report_conflict(header, other);
        }
        if matches!(place, Place::File)
            && m[callable].is_variable()
            && m[callable].receiver.is_none()
            && !header.status.is_private()
            && let Some(Declared { file, declaration }) =
                m.class(m.top_level_class(package, header.name)).and_then(|it| it.source)
            && let Some(&class) = (file == self.file).then(|| self.tree.header(declaration)).flatten()
        {
            self.names.clear();
            [class, *header].into_iter().for_each(|header| self.declare_name(header));
        }
        // A function named as a class competes with its constructors.
        if let Some(class) = place.class().filter(|_| header.name == Name::INIT)
            && class.kind == ClassKind::Class
            && matches!(m.class_name(class.id), ClassName { outer: None, is_local: false, .. })
            && matches!(class.header.status.modality, Modality::Final | Modality::Open)
            && header.status.visibility == Visibility::Public
            && let Some(&function) = top_level(class.header.name).iter().find(|&&it| self.imitates(it, callable))
        {
            self.report_conflict(header, function);
            if let Some(function) = self.header_in_file(function) {
                self.report_conflict(&function, callable);
            }
        }
    }

    fn imitates(&self, function: CallableId, constructor: CallableId) -> bool {
        let m = self.module;
        let inputs = |callable: CallableId| m[callable].parameters.iter().map(|parameter| parameter.ty);
        m[function].kind == CallableKind::Function
            && m[function].receiver.is_none()
            && m[function].type_parameters.is_empty()
            && m[constructor].type_parameters.is_empty()
            && m[function].status().visibility == Visibility::Public
            && [function, constructor]
                .iter()
                .all(|&it| m[it].markers.annotations.is_empty() && self.has_known_inputs(it))
            && inputs(function).eq(inputs(constructor))
    }

    fn header_in_file(&self, callable: CallableId) -> Option<Header> {
        let Provenance::Source(source) = self.module[callable].provenance else { return None };
        (source.file == self.file).then(|| self.tree.header(source.declaration).copied())?
    }

    fn are_in_conflict(&self, own: CallableId, other: CallableId) -> bool {
        let m = self.module;
        let (a, b) = (&m[own], &m[other]);
        if own == other || a.kind != b.kind || a.parameters.len() != b.parameters.len() {
            return false;
        }
        let is_elsewhere = matches!(b.provenance, Provenance::Source(source) if source.file != self.file);
        let stands_aside = |callable: CallableId| {
            m[callable].is(Modifiers::EXPECT | Modifiers::ACTUAL)
                || m[callable].markers.deprecation.is_some_and(|it| it.level == DeprecationLevel::Hidden)
                || m.has_annotation(callable, ClassId::LOW_PRIORITY_IN_OVERLOAD_RESOLUTION)
                || is_elsewhere && m[callable].status().is_private()
                || !self.has_known_inputs(callable)
        };
        !(is_elsewhere && m.text(a.name) == "main")
            && a.is(Modifiers::STATIC) == b.is(Modifiers::STATIC)
            && a.parameters.iter().zip(&b.parameters).all(|(a, b)| a.vararg.is_some() == b.vararg.is_some())
            && m.has_same_signature(own, other)
            && m.has_same_signature(other, own)
            && !stands_aside(own)
            && !stands_aside(other)
    }

    fn report_conflict(&mut self, header: &Header, other: CallableId) {
        let m = self.module;
        let code = if m[other].is_variable() { "REDECLARATION" } else { "CONFLICTING_OVERLOADS" };
        let other_span = self.header_in_file(other).map(|other| other.name_span);
        let place = if other_span.is_some() { "" } else { " in another file" };
        let message = format!("this conflicts with `{}`{place}", m.readable_signature(other));
        let mut diagnostic = Diagnostic::error(code, header.name_span, message);
        if let Some(span) = other_span {
            diagnostic = diagnostic.with_label(span, "the other declaration");
        }
        let help =
            (!m[other].is_variable()).then(|| "overloads have to differ in the types of their parameters".into());
        self.report(Diagnostic { help, ..diagnostic });
    }

    fn declare_name(&mut self, Header { name, name_span, .. }: Header) {
        if let Some(earlier) = self.names.insert(name, name_span)
            && name != Name::UNDERSCORE
            && !self.module.text(name).starts_with('<')
        {
            let message = format!("`{}` is declared twice in one scope", self.module.text(name));
            let twice = |here: Span, there| {
                Diagnostic::error("REDECLARATION", here, &message).with_label(there, "the other declaration")
            };
            self.diagnostics.extend([twice(earlier, name_span), twice(name_span, earlier)]);
        }
    }

    pub(super) fn check_parameter_names(&mut self, function: &Function) {
        let tree = self.tree;
        if function.parameters.len() > 1 && function.header.origin.sugar == Sugar::None {
            self.names.clear();
            tree[function.parameters].iter().for_each(|&parameter| self.declare_name(tree[parameter].header));
        }
    }

    pub(super) fn check_local_conflicts(&mut self, statements: &[ExprId]) {
        let tree = self.tree;
        if statements.len() < 2 {
            return;
        }
        self.names.clear();
        let mut functions = SmallVec::<[(&Header, CallableId); 4]>::new();
        for &statement in statements {
            match tree[statement].kind {
                ExprKind::Declaration(Declaration::Variable(variable)) if !self.is_part_of_parameter(variable) => {
                    self.declare_name(tree[variable].header);
                }
                ExprKind::Declaration(Declaration::Function(function)) => {
                    functions.extend(tree[function].symbol.map(|symbol| (&tree[function].header, symbol)));
                }
                _ => {}
            }
        }
        for &(header, own) in &functions {
            let is_rival =
                |other: &&(&Header, CallableId)| other.0.name == header.name && self.are_in_conflict(own, other.1);
            if let Some(&(_, other)) = functions.iter().find(is_rival) {
                self.report_conflict(header, other);
            }
        }
    }

    /// Lowering declares the `a` of `{ (a, b) -> }` in the body, where it may be shadowed.
    fn is_part_of_parameter(&self, variable: VariableId) -> bool {
        let tree = self.tree;
        let whole =
            || tree[self.without_smart_cast(tree[tree[variable].initializer?].kind.access()?.receiver?)].kind.access();
        tree[variable].initializer.is_some_and(|value| tree[value].origin.sugar == Sugar::Destructuring)
            && matches!(whole().map(|it| it.target), Some(Target::Variable(it)) if tree[it].kind == VariableKind::Parameter)
    }
}
