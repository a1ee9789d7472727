//! Names and what they refer to: `name#` before resolution, `R|package/Class.name|` after it.

use super::Renderer;
use crate::fir::*;

impl Renderer<'_> {
    pub(super) fn access(&mut self, access: &Access) {
        let tree = self.tree;
        if let Target::Resolved(resolution) = access.target {
            let resolution = &tree[resolution];
            match (resolution.dispatch_receiver, resolution.extension_receiver) {
                (Some(dispatch), Some(extension)) => {
                    self.parenthesized(&[dispatch, extension], Self::expression);
                    self.put(".");
                }
                (dispatch, extension) => self.receiver(dispatch.or(extension).or(access.receiver)),
            }
            self.target(access);
            return self.angled(&tree[resolution.type_arguments], Self::resolved_type);
        }
        self.receiver(if let Target::BackingField(_, this) = access.target { this } else { access.receiver });
        self.target(access);
        self.type_arguments(access.type_arguments);
    }

    #[inline]
    pub(super) fn receiver(&mut self, receiver: Option<ExprId>) {
        if let Some(receiver) = receiver {
            self.expression(receiver);
            self.put(".");
        }
    }

    pub(super) fn callable_reference(&mut self, access: &Access, has_question_mark: bool) {
        if let Some(receiver) = access.receiver {
            if let ExprKind::Qualifier { package, class, type_arguments, .. } = self.tree[receiver].kind {
                self.qualifier(package, class, type_arguments, has_question_mark);
            } else {
                self.expression(receiver);
                self.put_if(has_question_mark, "?");
            }
        }
        self.put("::");
        match access.target {
            Target::Resolved(resolution) => self.callable_symbol(
                &self.store[self.tree[resolution].callable],
                &self.tree[self.tree[resolution].type_arguments],
            ),
            _ => self.target(access),
        }
    }

    fn target(&mut self, access: &Access) {
        match access.target {
            Target::Unresolved => {
                self.name(access.name);
                self.put("#");
            }
            Target::Variable(variable) => self.variable_reference("R|", variable),
            Target::BackingField(property, _) => self.variable_reference("F|", property),
            Target::Delegate(property) => self.variable_reference("D|", property),
            Target::Resolved(resolution) => self.callable_symbol(&self.store[self.tree[resolution].callable], &[]),
            Target::Error => {
                self.put("<Unresolved name: ");
                self.name(access.name);
                self.put(">#");
            }
        }
    }

    fn variable_reference(&mut self, opening: &str, variable: VariableId) {
        self.put(opening);
        self.variable_id(variable);
        self.put("|");
    }

    pub(super) fn variable_id(&mut self, variable: VariableId) {
        let variable = &self.tree[variable];
        if matches!(variable.kind, VariableKind::Local | VariableKind::Parameter) {
            self.put("<local>/");
        } else {
            self.callable_container(self.tree.package, variable.owner);
        }
        self.name(variable.header.name);
    }

    /// Only a callable reference has its type arguments inside the bars.
    fn callable_symbol(&mut self, callable: &Callable, type_arguments: &[Type]) {
        self.symbol_name(callable, matches!(callable.provenance, Provenance::Substitution(_)), type_arguments);
    }

    fn symbol_name(&mut self, callable: &Callable, is_substituted: bool, type_arguments: &[Type]) {
        if let Provenance::Intersection(bases) = &callable.provenance {
            return self.symbol_name(&self.store[bases[0]], false, type_arguments);
        }

        let is_constructor = callable.kind == CallableKind::Constructor;
        self.put(if is_substituted { "R|SubstitutionOverride<" } else { "R|" });
        self.plain_symbol(callable, is_substituted);
        self.angled(type_arguments, Self::ty);
        if is_substituted && !is_constructor && callable.kind != CallableKind::Field {
            self.put(": ");
            self.resolved_type(callable.return_type.get().copied().unwrap_or(Type::UNKNOWN));
        }
        self.put(if is_substituted { ">|" } else { "|" });
    }

    pub(super) fn plain_symbol(&mut self, callable: &Callable, is_substituted: bool) {
        let is_constructor = callable.kind == CallableKind::Constructor;
        match callable.owner {
            Some(owner)
                if is_constructor
                    || is_substituted
                    || matches!(callable.provenance, Provenance::Generated(_) | Provenance::Delegated(_)) =>
            {
                self.class_symbol(owner);
                self.put(".");
                self.name(if is_constructor { self.store.class_name(owner).name } else { callable.name });
            }
            _ => self.callable_id(callable),
        }
    }

    fn callable_id(&mut self, callable: &Callable) {
        if let Some(owner) = callable.owner.filter(|&owner| self.is_generated_for_local_data_class(callable, owner)) {
            self.callable_container(callable.package, None);
            self.relative_class_name(self.store.class_name(owner));
            self.put(".");
        } else if callable.status().visibility == Visibility::Local {
            self.put("<local>/");
        } else {
            self.callable_container(callable.package, callable.owner);
        }
        self.name(callable.name);
    }

    /// `copy` and `componentN` keep the package, unlike other members of a local class.
    fn is_generated_for_local_data_class(&self, callable: &Callable, owner: ClassId) -> bool {
        self.store.class_name(owner).is_local
            && self.store.class(owner).is_some_and(|class| class.status.is(Modifiers::DATA))
            && (callable.name == Name::COPY || self.store.text(callable.name).starts_with("component"))
    }

    /// What stands before a callable's name. Members of a named local class are just local.
    fn callable_container(&mut self, package: Name, owner: Option<ClassId>) {
        match owner {
            Some(owner) if is_in_local_package(self.store.class_name(owner)) => self.put("<local>/"),
            Some(owner) => {
                self.class_symbol(owner);
                self.put(".");
            }
            None => {
                self.name(package);
                self.put("/");
            }
        }
    }

    /// A class as a symbol, where the root package shows as a leading slash.
    fn class_symbol(&mut self, class: ClassId) {
        let name = self.store.class_name(class);
        self.put_if(name.package == Name::EMPTY && !is_in_local_package(name), "/");
        self.class_id(class);
    }

    pub(super) fn class_id(&mut self, class: ClassId) {
        let name = self.store.class_name(class);
        if is_in_local_package(name) {
            self.put("<local>/");
        } else if name.package != Name::EMPTY {
            self.name(name.package);
            self.put("/");
        }
        self.relative_class_name(name);
    }

    fn relative_class_name(&mut self, class: ClassName) {
        if let Some(outer) = class.outer {
            self.relative_class_name(self.store.class_name(outer));
            self.put(".");
        }
        self.name(class.name);
    }

    pub(super) fn qualifier(
        &mut self,
        package: Name,
        class: Option<ClassId>,
        type_arguments: List<TypeArgument>,
        is_nullable: bool,
    ) {
        self.put("Q|");
        match class {
            Some(class) => self.class_id(class),
            None => self.name(package),
        }
        self.put(if is_nullable { "?|" } else { "|" });
        self.type_arguments(type_arguments);
    }

    pub(super) fn this(&mut self, label: Option<Name>, target: Option<Receiver>) {
        self.put("this");
        match target {
            None if label.is_none() => self.put("#"),
            None => self.unresolved_label(label),
            Some(Receiver::Property(property)) => self.variable_reference("@R|", property),
            Some(Receiver::Script) => self.put("@R|?|"),
            Some(Receiver::Class(class)) => {
                self.put("@R|");
                self.class_symbol(class);
                self.put("|");
            }
            Some(Receiver::Function(function)) => {
                let function = &self.tree[function];
                self.put("@R|");
                match function.symbol.filter(|_| function.kind == FunctionKind::Named) {
                    Some(symbol) => self.callable_id(&self.store[symbol]),
                    None => self.put("special/anonymous"),
                }
                self.put("|");
            }
        }
    }

    pub(super) fn super_reference(&mut self, label: Option<Name>, ty: TypeRefId, receiver: Option<ExprId>) {
        self.receiver(receiver);
        self.put("super<");
        self.type_ref(ty);
        self.put(">");
        self.unresolved_label(label);
    }

    fn unresolved_label(&mut self, label: Option<Name>) {
        if let Some(label) = label {
            self.put("@");
            self.name(label);
            self.put("#");
        }
    }
}

/// An anonymous object keeps its file's package. Every other local class is in `<local>`.
fn is_in_local_package(class: ClassName) -> bool {
    class.is_local && class.name != Name::ANONYMOUS
}
