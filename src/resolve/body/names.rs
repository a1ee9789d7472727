//! Names that are read: variables, properties, classes and packages, `this` and `super`.

use super::Expect;
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::calls::{Choice, Use, Value};
use crate::resolve::imports::Container;
use crate::resolve::scopes::{ImplicitReceiver, Local};
use crate::resolve::type_refs::Classifier;

impl Resolver<'_> {
    pub(super) fn resolve_receiver(&mut self, access: Access) {
        let Some(receiver) = access.receiver else { return };
        if matches!(self[receiver].kind, ExprKind::Super { .. }) {
            return self.resolve_super(receiver, access.name);
        }
        self.resolve_expr(receiver, Expect::Receiver);
        if self.module.contains(self.ty(receiver), Contents::VARIABLE) {
            self.fix_for_receiver(receiver);
        }
    }

    /// Resolves a name whose receiver is resolved.
    pub(super) fn resolve_access(&mut self, expr: ExprId, expect: Expect) {
        let ExprKind::Access(access) = self[expr].kind else { return };
        let local = match access.target {
            Target::Variable(variable) => Some(Local::Variable(variable)),
            _ if access.receiver.is_some() => None,
            _ => self
                .locals(access.name)
                .map(|(local, _)| local)
                .find(|local| matches!(local, Local::Variable(_) | Local::BackingField(_))),
        };
        if let Some(local) = local {
            return self.read_local(expr, local);
        }
        let site = self.site(expr, Use::Variable, Access { type_arguments: List::EMPTY, ..access }, List::EMPTY);
        if access.receiver.is_some_and(|receiver| self.ty(receiver) == Type::ERROR) {
            return self.abandon(&site);
        }
        let snapshot = self.body.infer.snapshot();
        let Some(choice) = self.choose_unless_plain(&site) else { return };
        if let Choice::Object(class) = choice {
            // As a receiver, a nearer class wins even if it is no object.
            if expect == Expect::Receiver && self.resolve_as_qualifier(expr, access, true, false) {
                return;
            }
            return self.make_class_qualifier(expr, class, access.type_arguments);
        }
        if !choice.is_successful()
            && self.resolve_as_qualifier(expr, access, expect == Expect::Receiver, matches!(choice, Choice::Failed(_)))
        {
            return self.body.infer.roll_back(snapshot);
        }
        self.commit(&site, choice, expect);
    }

    pub(in crate::resolve) fn read_local(&mut self, expr: ExprId, local: Local) {
        let (variable, target) = match local {
            Local::Variable(variable) => (variable, Target::Variable(variable)),
            Local::BackingField(property) => {
                let holder = self[property]
                    .owner
                    .map(|owner| Value::Implicit(Receiver::Class(owner), self.module.own_type(owner)));
                let origin = self[expr].origin;
                (property, Target::BackingField(property, holder.and_then(|holder| self.value_expr(holder, origin))))
            }
            Local::Function(_) | Local::Class(_) => return,
        };
        if let Some(access) = self[expr].kind.access_mut() {
            access.target = target;
        }
        // Only what a script destructures can be read before it is resolved.
        if self[self[variable].ty].ty == Type::UNKNOWN && self[variable].header.name == Name::DESTRUCT {
            self.resolve_on_demand(self.declared(Declaration::Variable(variable)), self.span(expr));
        }
        let ty = self.current(self[self[variable].ty].ty);
        self[expr].ty = if ty == Type::UNKNOWN { Type::ERROR } else { ty };
    }

    /// Makes a name that is no variable a class or a package, if there is one. Only a receiver may be either.
    fn resolve_as_qualifier(&mut self, expr: ExprId, access: Access, is_receiver: bool, has_failed: bool) -> bool {
        let m = self.module;
        let (class, package) = match access.receiver.map(|receiver| self[receiver].kind) {
            None => match self.find_classifier(access.name, access.name_span) {
                Some(Classifier::Class(class)) => (Some(class), None),
                Some(Classifier::Parameter(parameter)) if is_receiver => {
                    self[expr] = Expr {
                        kind: ExprKind::ReifiedParameter(parameter),
                        ty: m.parameter_type(parameter),
                        ..self[expr]
                    };
                    return true;
                }
                _ => (None, Some(access.name)),
            },
            Some(ExprKind::Qualifier { package, class, .. }) => (
                m.class_in(Container { package, class }, access.name),
                class.is_none().then(|| m.subpackage(package, access.name)),
            ),
            Some(_) => return false,
        };
        match (class, package) {
            (Some(class), _) if is_receiver || has_failed => {
                self.make_class_qualifier(expr, class, access.type_arguments);
                if !is_receiver {
                    self.error(
                        "NO_COMPANION_OBJECT",
                        access.name_span,
                        format!("`{}` is a class, not a value: it has no companion object", m.readable_class(class)),
                    );
                    self[expr].ty = Type::ERROR;
                }
            }
            (None, Some(package)) if is_receiver && m.has_package(package) => {
                self[expr] = Expr {
                    kind: ExprKind::Qualifier { package, class: None, object: None, type_arguments: List::EMPTY },
                    ty: Type::UNIT,
                    ..self[expr]
                };
            }
            _ => return false,
        }
        true
    }

    pub(in crate::resolve) fn make_class_qualifier(
        &mut self,
        expr: ExprId,
        class: ClassId,
        type_arguments: List<TypeArgument>,
    ) {
        let m = self.module;
        let object = m.object_of(class);
        self.resolve_type_arguments(type_arguments);
        self[expr].kind =
            ExprKind::Qualifier { package: m.class_name(class).package, class: Some(class), object, type_arguments };
        self[expr].ty = object.map_or(Type::UNIT, |object| m.class_type(object, &[]));
    }

    pub(super) fn resolve_class_literal(&mut self, operand: ExprId) -> Type {
        let m = self.module;
        self.resolve_expr(operand, Expect::Receiver);
        let argument = match self.type_before_colons(operand, false) {
            Some(ty) => m.unexpanded(ty).into(),
            None if matches!(self[operand].kind, ExprKind::Qualifier { .. }) => self.ty(operand).into(),
            None => Projection { variance: Variance::Out, ty: self.ty(operand) },
        };
        if let ExprKind::ReifiedParameter(parameter) = self[operand].kind
            && !m[parameter].is_reified
        {
            self.error(
                "TYPE_PARAMETER_AS_REIFIED",
                self.span(operand),
                "this type parameter is erased at run time: make it `reified`",
            );
        }
        m.class_type(ClassId::KCLASS, &[argument])
    }

    fn receivers_labelled(&self, label: Option<Name>) -> impl Iterator<Item = ImplicitReceiver> {
        self.implicit_receivers().filter(move |receiver| label.is_none_or(|label| receiver.label == Some(label)))
    }

    pub(super) fn resolve_this(&mut self, expr: ExprId) {
        let ExprKind::This { label, target } = self[expr].kind else { return };
        if let Some(Receiver::Class(class)) = target {
            self[expr].ty = self.module.own_type(class);
            return;
        }
        let Some(receiver) = self.receivers_labelled(label).next() else {
            if self.body.in_failed_call == 0 {
                self.error(
                    if label.is_some() { "UNRESOLVED_LABEL" } else { "NO_THIS" },
                    self.span(expr),
                    "there is no such `this` here",
                );
            }
            self[expr].ty = Type::ERROR;
            return;
        };
        self[expr].kind = ExprKind::This { label, target: Some(receiver.receiver) };
        self[expr].ty = self.current(receiver.ty);
        self.apply_smart_cast(expr);
    }

    /// A plain `super` means the one supertype that has `member`.
    fn resolve_super(&mut self, expr: ExprId, member: Name) {
        let m = self.module;
        let (ExprKind::Super { label, ty: written, .. }, origin) = (self[expr].kind, self[expr].origin) else { return };
        self[expr].ty = Type::ERROR;
        let Some(this) =
            self.receivers_labelled(label).find(|receiver| matches!(receiver.receiver, Receiver::Class(_)))
        else {
            return self.error("SUPER_NOT_AVAILABLE", origin.span, "there is no supertype to call here");
        };
        let mut supertypes: Vec<Type> =
            m.class_of(this.ty).and_then(|class| m.class(class)).map_or(&[][..], Class::supertypes).into();
        if matches!(self[written].kind, TypeRefKind::Implicit) {
            self.narrow_supertypes(&mut supertypes, member);
        } else {
            let class = m.class_of(self.resolve_type_of_operand(written, Some(this.ty)));
            supertypes.retain(|&supertype| m.class_of(supertype) == class);
        }
        match supertypes[..] {
            [supertype] => (self[written].ty, self[expr].ty) = (supertype, supertype),
            [] => self.error("NOT_A_SUPERTYPE", origin.span, "this is not a direct supertype"),
            _ => self.error("AMBIGUOUS_SUPER", origin.span, "several supertypes have this member: write `super<Type>`"),
        }
        let receiver = self.value_expr(Value::Implicit(this.receiver, this.ty), origin);
        self[expr].kind = ExprKind::Super { label, ty: written, receiver };
    }

    fn narrow_supertypes(&self, supertypes: &mut Vec<Type>, member: Name) {
        let m = self.module;
        let is_class = |ty: Type| m.class_of(ty).and_then(|class| m.kind_of(class)) != Some(ClassKind::Interface);
        let is_concrete = |ty: Type| {
            m.type_members(ty, member).iter().any(|&callable| {
                m[callable].status().modality != Modality::Abstract
                    && (is_class(ty) || m[callable].owner != Some(ClassId::ANY))
            })
        };
        if supertypes.iter().any(|&ty| is_concrete(ty)) {
            supertypes.retain(|&ty| is_concrete(ty));
        } else if !m.class_members(ClassId::ANY, member).is_empty() {
            *supertypes = vec![Type::ANY];
        } else {
            supertypes.sort_by_key(|&ty| m.type_members(ty, member).is_empty());
            supertypes.truncate(1);
        }
    }
}
