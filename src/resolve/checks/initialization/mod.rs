//! Definite assignment: a variable gets its value before it is read, and a `val` gets it only once.

mod walk;

use walk::{State, Variables, Walk};

use super::{Checker, Place};
use crate::diagnostic::Diagnostic;
use crate::fir::*;

fn awaits_value(variable: &Variable) -> bool {
    variable.initializer.or(variable.delegate).is_none() && !variable.header.status.is(Modifiers::LATEINIT)
}

impl<'a> Checker<'a> {
    pub(super) fn check_local_initialization(&mut self, statements: &[ExprId]) {
        let tree = self.tree;
        let unset = statements.iter().filter_map(|&statement| match tree[statement].kind {
            ExprKind::Declaration(Declaration::Variable(variable)) => awaits_value(&tree[variable]).then_some(variable),
            _ => None,
        });
        let tracked: Variables = unset.collect();
        if !tracked.is_empty() {
            let mut walk = Walk::new(self, &tracked, false);
            statements.iter().for_each(|&statement| walk.expr(statement));
        }
    }

    /// Follows the initializers of a class or a file in order, and then each constructor.
    pub(super) fn check_property_initialization(&mut self, members: &'a [Declaration], place: Place) {
        let tree = self.tree;
        let is_stored = |id: VariableId| {
            let Variable { header, kind, receiver, field, .. } = &tree[id];
            *kind == VariableKind::Property
                && header.origin.sugar == Sugar::None
                && !header.status.is(Modifiers::LATEINIT | Modifiers::CONST)
                && receiver.is_none()
                && field.is_none()
                && (tree[id].delegate.is_some() || self.has_backing_field(id))
        };
        let stored = members.iter().filter_map(|&member| match member {
            Declaration::Variable(property) => is_stored(property).then_some(property),
            _ => None,
        });
        let tracked: Variables = stored.filter(|_| !place.is_in(ClassKind::Interface)).collect();
        if !tracked.is_empty() {
            let end = self.run_initializers(&tracked, members, place.class().is_some());
            for (index, &property) in tracked.iter().enumerate().filter(|&(_, &it)| awaits_value(&tree[it])) {
                self.check_deferred_value(&tree[property], end.has(index), place);
            }
        }
        if place.is_in(ClassKind::Enum) {
            self.check_entry_order(members);
        }
    }

    /// Gives what holds whichever constructor is called.
    fn run_initializers(&mut self, tracked: &Variables, members: &'a [Declaration], in_class: bool) -> State {
        let (tree, constructors) = (self.tree, self.constructors_among(members));
        let has_deferred = in_class && tracked.iter().any(|&property| awaits_value(&tree[property]));
        let mut walk = Walk::new(self, tracked, true);
        walk.may_assign = in_class;
        for &member in members {
            if walk.has_all() && !has_deferred {
                break;
            }
            walk.initializer(member);
        }
        let (initialized, mut end) = (walk.state.clone(), None);
        for constructor in constructors {
            let calls_this =
                |call: ExprId| matches!(tree[call].kind, ExprKind::DelegatedConstructorCall { is_this: true, .. });
            walk.state =
                if constructor.delegation.is_some_and(calls_this) { State::complete() } else { initialized.clone() };
            walk.constructor(constructor);
            end.get_or_insert_with(State::unreached).join(&walk.state);
        }
        end.unwrap_or(initialized)
    }

    fn check_deferred_value(&mut self, property: &Variable, is_assigned: bool, place: Place) {
        let Header { name, name_span, status, .. } = property.header;
        let is_overridable = place.can_override(status);
        let has_setter = self.body_of(property.setter).is_some();
        let (code, help) = match () {
            _ if !self.is_known(self.tree[property.ty].ty) => return,
            _ if place.class().is_none() => ("MUST_BE_INITIALIZED", "give it a value where it is declared"),
            _ if has_setter => {
                ("MUST_BE_INITIALIZED", "an assignment would call its setter, so give it an initializer")
            }
            _ if is_assigned && is_overridable => {
                ("MUST_BE_INITIALIZED_OR_FINAL_OR_ABSTRACT", "an assignment could reach an override: make it `final`")
            }
            _ if is_assigned => return,
            _ if self.body_of(property.getter).is_some() => ("MUST_BE_INITIALIZED", "give it an initializer"),
            _ => ("MUST_BE_INITIALIZED_OR_BE_ABSTRACT", "give it an initializer, or assign it on every path of `init`"),
        };
        let message = format!("`{}` is left without a value", self.module.text(name));
        self.report(Diagnostic::error(code, name_span, message).with_help(help));
    }

    /// Resolution lets an assignment to a `val` pass if that has no initializer. Only a constructor may make one.
    pub(super) fn check_assignment(&mut self, target: ExprId) {
        let tree = self.tree;
        let Some(access) = tree[target].kind.access() else { return };
        let (code, property) = match access.target {
            Target::BackingField(property, _) => ("VAL_REASSIGNMENT_VIA_BACKING_FIELD_ERROR", Some(property)),
            Target::Resolved(resolution) => ("VAL_REASSIGNMENT", self.property_of(tree[resolution].callable)),
            _ => return,
        };
        if property.is_some_and(|property| !tree[property].header.status.is(Modifiers::MUTABLE))
            && !self.judged_assignments.contains(&target)
        {
            self.diagnostics.retain(|earlier| (earlier.span, earlier.code) != (access.name_span, "VAL_REASSIGNMENT"));
            let message = format!("`{}` is a `val`, so it cannot be assigned to", self.module.text(access.name));
            self.error(code, access.name_span, message);
        }
    }

    /// Entries are made in order, and before the companion object.
    fn check_entry_order(&mut self, members: &[Declaration]) {
        let tree = self.tree;
        for &member in members {
            if let Declaration::Variable(entry) = member
                && let Variable { kind: VariableKind::EnumEntry, initializer: Some(object), .. } = tree[entry]
                && let ExprKind::Object(body) = tree[object].kind
                && let Some(call) = self.constructors_among(&tree[tree[body].members]).find_map(|it| it.delegation)
            {
                self.check_entry_argument(call, &tree[entry]);
            }
        }
    }

    fn check_entry_argument(&mut self, expr: ExprId, entry: &Variable) {
        let (m, tree) = (self.module, self.tree);
        let kind = tree[expr].kind;
        if matches!(kind, ExprKind::Function { .. } | ExprKind::Object(_) | ExprKind::CallableReference { .. }) {
            return;
        }
        if let Some((resolution, access)) = kind.resolution().zip(kind.access()) {
            let (callable, name) = (tree[resolution].callable, m.text(access.name));
            let is_later_entry = self.property_of(callable).map(|it| &tree[it]).is_some_and(|other| {
                other.kind == VariableKind::EnumEntry
                    && other.owner == entry.owner
                    && other.header.name_span.start >= entry.header.name_span.start
            });
            let companion = entry.owner.and_then(|owner| m.class(owner)?.companion);
            if is_later_entry {
                let message = format!("`{name}` does not exist yet: entries are made in the order in which they stand");
                self.error("UNINITIALIZED_ENUM_ENTRY", access.name_span, message);
            } else if companion.is_some() && m[callable].owner == companion && !m[callable].is(Modifiers::CONST) {
                let message = format!("`{name}` does not exist yet: the companion object is made after the entries");
                self.error("UNINITIALIZED_ENUM_COMPANION", access.name_span, message);
            }
        }
        tree.for_each_child(expr, |child| self.check_entry_argument(child, entry));
    }
}
