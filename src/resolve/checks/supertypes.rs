//! What a class may extend, and what it then has to implement.

use smallvec::SmallVec;

use super::Checker;
use crate::diagnostic::Diagnostic;
use crate::fir::*;

impl Checker<'_> {
    pub(super) fn has_known_ancestors(&self, class: ClassId) -> bool {
        let m = self.module;
        let is_whole = |symbol: &Class| symbol.supertypes().iter().all(|&supertype| self.is_known(supertype));
        m.ancestors(class).iter().all(|&(ancestor, _)| m.class(ancestor).is_some_and(is_whole))
    }

    pub(super) fn check_supertypes(&mut self, class: &ClassDeclaration) {
        let (m, tree) = (self.module, self.tree);
        let mut seen = SmallVec::<[ClassId; 4]>::new();
        for &id in &tree[class.supertypes] {
            let TypeRef { kind, ty, span, nullable, .. } = tree[id];
            let Some(parent) = m.class_of(ty).filter(|_| !matches!(kind, TypeRefKind::Implicit)) else { continue };
            let Some(symbol) = m.class(parent) else { continue };
            self.error_if(seen.contains(&parent), "SUPERTYPE_APPEARS_TWICE", span, "this supertype is already listed");
            self.error_if(nullable, "NULLABLE_SUPERTYPE", span, "a supertype cannot be nullable");
            let is_projected = m.attributes(ty).abbreviation.is_none()
                && m.arguments(ty).iter().any(|argument| argument.variance != Variance::Invariant);
            let message = "a supertype needs exact type arguments, without `*`, `in` or `out`";
            self.error_if(is_projected, "PROJECTION_IN_IMMEDIATE_ARGUMENT_TO_SUPERTYPE", span, message);
            if symbol.status.modality == Modality::Sealed && !symbol.is_java {
                let [own, sealed] = [class.id, parent].map(|class| m.class_name(class));
                let message = "a local class or an anonymous object cannot extend a sealed type";
                self.error_if(own.is_local, "SEALED_SUPERTYPE_IN_LOCAL_CLASS", span, message);
                let message = "only a class in the package of a sealed type can extend it";
                let is_apart = !own.is_local && symbol.source.is_some() && own.package != sealed.package;
                self.error_if(is_apart, "SEALED_INHERITOR_IN_DIFFERENT_PACKAGE", span, message);
            }
            if !matches!(symbol.kind, ClassKind::Interface | ClassKind::Annotation) {
                let is_second = seen.iter().any(|&other| other != parent && m.kind_of(other) == Some(ClassKind::Class));
                self.check_superclass(class, id, symbol, is_second);
            }
            self.check_exposed_supertype(class, &tree[id], symbol.kind);
            self.check_variance(class, ty, Variance::Out, span);
            seen.push(parent);
        }
        if let Some(parameter) = tree[class.type_parameters].first()
            && m.inherits(class.id, ClassId::THROWABLE)
        {
            let message = "an exception cannot be generic, since `catch` could not tell its type arguments";
            self.error("GENERIC_THROWABLE_SUBCLASS", parameter.span, message);
        }
    }

    fn check_superclass(&mut self, class: &ClassDeclaration, written: TypeRefId, parent: &Class, is_second: bool) {
        let (m, tree) = (self.module, self.tree);
        let TypeRef { ty, span, .. } = tree[written];
        match class.kind {
            ClassKind::Interface => {
                return self.error("INTERFACE_WITH_SUPERCLASS", span, "an interface can extend only interfaces");
            }
            ClassKind::Enum => {
                return self.error("CLASS_IN_SUPERTYPE_FOR_ENUM", span, "an enum class can implement only interfaces");
            }
            _ if is_second => {
                let is_reported = |it: &Diagnostic| it.span.start == span.start;
                let is_new = !self.diagnostics.iter().any(is_reported);
                return self.error_if(
                    is_new,
                    "MANY_CLASSES_IN_SUPERTYPE_LIST",
                    span,
                    "a class can extend only one class",
                );
            }
            _ => {}
        }
        if parent.kind == ClassKind::Object {
            return self.error("SINGLETON_IN_SUPERTYPE", span, "an object cannot be extended");
        }
        if parent.status.modality == Modality::Final {
            let message = format!("`{}` is final, so it cannot be extended", m.readable(ty));
            let help = "a class is final unless it is declared `open`, `abstract` or `sealed`";
            self.report(Diagnostic::error("FINAL_SUPERTYPE", span, message).with_help(help));
        }
        for &member in &tree[class.members] {
            match member {
                Declaration::Function(function) if tree[function].kind == FunctionKind::PrimaryConstructor => {
                    let is_implied =
                        tree[function].delegation.is_some_and(|call| tree[call].origin.sugar != Sugar::None);
                    let message = "a superclass needs a constructor call: add `()`, with any arguments";
                    self.error_if(is_implied, "SUPERTYPE_NOT_INITIALIZED", span, message);
                }
                Declaration::Variable(field) if tree[field].ty == written => {
                    self.error("DELEGATION_NOT_TO_INTERFACE", span, "only an interface can be implemented with `by`");
                }
                _ => {}
            }
        }
    }

    /// An interface may repeat a member of `Any`, but every class has those.
    pub(super) fn needs_implementation(&self, member: CallableId) -> bool {
        let m = self.module;
        let in_interface = || m[m.original(member)].owner.and_then(|owner| m.kind_of(owner)) != Some(ClassKind::Class);
        m[member].status().modality == Modality::Abstract
            && !(matches!(m[member].name, Name::EQUALS | Name::HASH_CODE | Name::TO_STRING) && in_interface())
    }

    /// The members under the names that no concrete superclass has already had to deal with.
    fn unsettled_members(&self, class: ClassId, with_own: bool) -> SmallVec<[CallableId; 8]> {
        let m = self.module;
        let is_concrete = |ancestor: ClassId| {
            ancestor == ClassId::ENUM
                || m.class(ancestor).is_some_and(|symbol| {
                    symbol.kind == ClassKind::Class
                        && matches!(symbol.status.modality, Modality::Open | Modality::Final)
                })
        };
        let ancestors = || m.ancestors(class).iter().map(|ancestor| ancestor.0).filter(|&it| with_own || it != class);
        let settled = ancestors().find(|&ancestor| ancestor != ClassId::ANY && is_concrete(ancestor));
        let names = m.names_declared_in(ancestors().filter(|&it| !m.inherits(settled.unwrap_or(ClassId::ANY), it)));
        names.into_iter().flat_map(|name| m.class_members(class, name)).copied().collect()
    }

    pub(super) fn check_inherited_members(&mut self, class: &ClassDeclaration) {
        let m = self.module;
        let supertypes = m.class(class.id).map_or(&[][..], Class::supertypes);
        let must_implement = !matches!(class.header.status.modality, Modality::Abstract | Modality::Sealed)
            && !matches!(class.kind, ClassKind::Interface | ClassKind::Enum | ClassKind::Annotation);
        if supertypes == [Type::ANY] || !must_implement && supertypes.len() < 2 || !self.has_known_ancestors(class.id) {
            return;
        }
        let mut members = self.unsettled_members(class.id, false);
        members.iter().for_each(|&member| self.check_competing_implementations(class, member));
        let is_implemented = |member: CallableId| {
            let mut inherited = m.inherited_members(class.id, m[member].name).iter();
            inherited.any(|&it| m[it].status().modality != Modality::Abstract && m.has_same_signature(it, member))
        };
        members.retain(|&mut member| {
            must_implement
                && self.needs_implementation(member)
                && m[m.original(member)].owner != Some(class.id)
                && !is_implemented(member)
        });
        let is_from_class = |&member: &CallableId| {
            m[m.original(member)].owner.is_some_and(|owner| m.kind_of(owner) == Some(ClassKind::Class))
        };
        let code = match class.kind {
            ClassKind::EnumEntry => "ABSTRACT_MEMBER_NOT_IMPLEMENTED_BY_ENUM_ENTRY",
            _ if members.iter().all(is_from_class) => "ABSTRACT_CLASS_MEMBER_NOT_IMPLEMENTED",
            _ => "ABSTRACT_MEMBER_NOT_IMPLEMENTED",
        };
        self.report_unimplemented(code, &class.header, &members);
    }

    /// An entry with a body or with arguments is checked as a class.
    pub(super) fn check_enum_entry(&mut self, entry: &Variable, class: &ClassDeclaration) {
        if entry.initializer.is_none() && self.has_known_ancestors(class.id) {
            let mut members = self.unsettled_members(class.id, true);
            members.retain(|member| self.needs_implementation(*member));
            self.report_unimplemented("ABSTRACT_MEMBER_NOT_IMPLEMENTED_BY_ENUM_ENTRY", &entry.header, &members);
        }
    }

    fn report_unimplemented(&mut self, code: &'static str, header: &Header, members: &[CallableId]) {
        let m = self.module;
        let Some(&first) = members.first() else { return };
        let message = format!("this is not abstract, and does not implement `{}`", m.text(m[first].name));
        let help = format!("it has to override:\n{}", m.readable_signatures(members));
        self.report(Diagnostic::error(code, header.name_span, message).with_help(help));
    }

    fn check_competing_implementations(&mut self, class: &ClassDeclaration, member: CallableId) {
        let m = self.module;
        let Provenance::Intersection(bases) = &m[member].provenance else { return };
        let originals: SmallVec<[CallableId; 2]> = bases.iter().map(|&base| m.original(base)).collect();
        let is_replaced = |&base: &CallableId| {
            let owner = m[base].owner.unwrap_or(ClassId::ANY);
            originals.iter().any(|&other| m[other].owner.is_some_and(|it| it != owner && m.inherits(it, owner)))
        };
        let mut rivals: SmallVec<[CallableId; 2]> = originals.iter().copied().filter(|it| !is_replaced(it)).collect();
        rivals.dedup();
        let is_concrete = |&base: &CallableId| m[base].status().modality != Modality::Abstract;
        let in_interface =
            |&base: &CallableId| m[base].owner.and_then(|it| m.kind_of(it)) == Some(ClassKind::Interface);
        let is_source = |&base: &CallableId| matches!(m[base].provenance, Provenance::Source(_));
        if m[member].owner != Some(class.id) || rivals.len() < 2 || !rivals.iter().all(is_source) {
            return;
        }
        let code = match rivals.iter().filter(|base| is_concrete(base)).count() {
            1.. if rivals.iter().all(in_interface) => "MANY_INTERFACES_MEMBER_NOT_IMPLEMENTED",
            2.. => "MANY_IMPL_MEMBER_NOT_IMPLEMENTED",
            _ => return,
        };
        let name = m.text(m[member].name);
        let message = format!("several supertypes offer `{name}`, so it has to be overridden here");
        let help = format!("the override can choose one with `super<Type>.{name}`");
        self.report(Diagnostic::error(code, class.header.name_span, message).with_help(help));
    }
}
