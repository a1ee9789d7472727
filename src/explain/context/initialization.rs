//! Which members a piece of code uses on its own object, through any number of calls.

use rustc_hash::FxHashSet;

use super::Project;
use crate::fir::*;

/// A call or a read of a member of `this`, or of a top-level declaration.
#[derive(Clone, Copy)]
pub(in crate::explain) struct Use {
    pub callable: CallableId,
    pub file: FileId,
    pub expr: ExprId,
}

/// The code that a member runs while its object or its file is initialized.
pub(in crate::explain) fn initializer_code(tree: &Tree, member: Declaration) -> Option<ExprId> {
    match member {
        Declaration::Initializer(block) => Some(block),
        Declaration::Variable(variable) => tree[variable].initializer.or(tree[variable].delegate),
        _ => None,
    }
}

/// Whether a property reads differently before its initializer has run than after.
pub(in crate::explain) fn has_stored_value(tree: &Tree, property: &Variable) -> bool {
    let is_blank = |value: ExprId| match tree[value].kind {
        ExprKind::Literal(Literal::Double(value)) => value == 0.0,
        ExprKind::Literal(Literal::Float(value)) => value == 0.0,
        kind => matches!(kind, ExprKind::Literal(Literal::Null | Literal::Boolean(false) | Literal::Integer(_, 0))),
    };
    let status = property.header.status;
    let has_getter = property.getter.is_some_and(|getter| tree[getter].body.is_some());
    property.kind == VariableKind::Property
        && !status.is(Modifiers::CONST | Modifiers::LATEINIT | Modifiers::EXPECT)
        && status.modality != Modality::Abstract
        && property.initializer.map_or(property.delegate.is_some() || !has_getter, |value| !is_blank(value))
}

impl Project<'_> {
    /// The uses that run when `code` does. Lambdas that are not inlined may run later, and are left out.
    pub fn direct_uses(&self, file: FileId, code: ExprId, uses: &mut Vec<Use>) {
        let tree = self.tree(file);
        let kind = tree[code].kind;
        match kind {
            ExprKind::Function { function, .. } if tree[function].inlining != Inlining::Inline => {}
            ExprKind::Object(_) | ExprKind::Declaration(Declaration::Function(_) | Declaration::Class(_)) => {}
            ExprKind::Assignment { target, value } => {
                tree.for_each_child(target, |receiver| self.direct_uses(file, receiver, uses));
                self.direct_uses(file, value, uses);
            }
            _ => {
                tree.for_each_child(code, |child| self.direct_uses(file, child, uses));
                let (ExprKind::Access(_) | ExprKind::Call(_), Some(resolution)) = (kind, kind.resolution()) else {
                    return;
                };
                let is_own = |receiver: ExprId| {
                    matches!(
                        tree[receiver].kind,
                        ExprKind::This { target: Some(Receiver::Class(_) | Receiver::Script), .. }
                            | ExprKind::Qualifier { .. }
                    )
                };
                if tree[resolution].dispatch_receiver.is_none_or(is_own) {
                    uses.push(Use { callable: self.module.original(tree[resolution].callable), file, expr: code });
                }
            }
        }
    }

    /// The first use that passes `test` in the body or getter of `start`, or in those of the members that it reaches.
    ///
    /// Only members for which `follow` holds are entered, and none of `seen`, which grows.
    pub fn find_use(
        &self,
        start: CallableId,
        seen: &mut FxHashSet<CallableId>,
        follow: impl Fn(CallableId) -> bool,
        test: impl Fn(Use) -> bool,
    ) -> Option<Use> {
        let (mut pending, mut uses) = (vec![start], Vec::new());
        while let Some(callable) = pending.pop() {
            let Some((file, body)) = self.body_of(callable).filter(|_| follow(callable) && seen.insert(callable))
            else {
                continue;
            };
            self.direct_uses(file, body, &mut uses);
            if let Some(&found) = uses.iter().find(|&&used| test(used)) {
                return Some(found);
            }
            pending.extend(uses.drain(..).map(|used| used.callable));
        }
        None
    }

    /// The body of a function, or of a property's getter.
    pub fn body_of(&self, callable: CallableId) -> Option<(FileId, ExprId)> {
        let Declared { file, declaration } = self.declared(callable)?;
        let tree = self.tree(file);
        let function = match declaration {
            Declaration::Function(function) if tree[function].kind == FunctionKind::Named => function,
            Declaration::Variable(property) => tree[property].getter?,
            _ => return None,
        };
        Some((file, tree[function].body?))
    }

    /// Whether a symbol is a property of the module for which [`has_stored_value`] holds.
    pub fn is_stored(&self, callable: CallableId) -> bool {
        matches!(self.declared(callable), Some(Declared { file, declaration: Declaration::Variable(property) })
            if has_stored_value(self.tree(file), &self.tree(file)[property]))
    }

    /// Whether a member is `base` or overrides it.
    pub fn implements(&self, member: CallableId, base: CallableId) -> bool {
        let m = self.module;
        m[member].name == m[base].name && m.any_overridden(member, &|other| m.original(other) == m.original(base))
    }

    /// The member that a class itself declares in place of `base`.
    pub fn override_in(&self, class: ClassId, base: CallableId) -> Option<CallableId> {
        let members = self.module.declared_members(class, self.module[base].name);
        members.iter().copied().find(|&member| self.implements(member, base))
    }
}
