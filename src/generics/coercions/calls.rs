//! The slots of a call: its receivers, its arguments and what its lambdas return.

use super::{Slot, Walk};
use crate::fir::*;
use crate::generics::{Strategy, erasure, is_unboxed};

impl Walk<'_, '_> {
    pub(super) fn elements(&mut self, elements: List<ExprId>, element: Type, array: Type) {
        let held = if self.module.class_of(array) == Some(ClassId::ARRAY) { self.nullable(element) } else { element };
        for &id in &self.tree[elements] {
            let is_spread = matches!(self.tree[id].kind, ExprKind::Spread(_));
            self.expr(id, (!is_spread).then_some(Slot { held, asked: Some(element) }));
        }
    }

    /// A lambda that becomes an interface returns what the interface declares.
    pub(super) fn conversion(&mut self, id: ExprId, value: ExprId) {
        let (m, interface) = (self.module, erasure(self.module, self.tree[id].ty));
        self.uses.push(id);
        let ExprKind::Function { function, .. } = self.tree[value].kind else { return self.expr(value, None) };
        let declared = m.sam_function_type(m.own_type(interface)).and_then(|ty| m.arguments(ty).last());
        let is_expanded =
            self.rewriting.strategy == Strategy::Expansion && !self.rewriting.instance_parameters(interface).is_empty();
        let result = self.settled(self.tree[self.tree[function].return_type].ty);
        let is_boxed = !is_expanded && declared.is_none_or(|declared| !is_unboxed(m, declared.ty));
        self.function(function, if is_boxed { self.nullable(result) } else { result });
    }

    pub(super) fn call(&mut self, id: ExprId, resolution: &Resolution) -> Type {
        let (m, tree, ty) = (self.module, self.tree, self.type_of(id));
        let (callee, seen) = (m.original(resolution.callable), &m[resolution.callable]);
        let (kind, declared) = (tree[id].kind, &m[callee]);
        if let (Provenance::SamConstructor(_), &[value]) =
            (&declared.provenance, &tree[kind.arguments().unwrap_or_default()])
        {
            self.conversion(id, value);
            return ty;
        }
        self.uses.push(id);
        if self.rewriting.strategy == Strategy::TypePassing {
            self.rewriting.size += self.rewriting.passed_types(tree, id).len();
        }
        let arguments = Substitution::new(&seen.type_parameters, tree[resolution.type_arguments].iter().copied());
        // Even through a bound, as in a clone, the member that runs is the number's own.
        let is_on_number = resolution.dispatch_receiver.is_some_and(|it| is_unboxed(m, self.type_of(it)))
            && declared.owner == Some(ClassId::COMPARABLE);
        let slot = |this: &Self, declared: Type, seen: Type| {
            let asked = this.settled(arguments.apply(m, seen));
            Slot {
                held: if is_on_number { asked } else { this.rewriting.held_by(callee, declared, asked) },
                asked: Some(asked),
            }
        };
        if let Some((receiver, owner)) = resolution.dispatch_receiver.zip(declared.owner) {
            let own = self.type_of(receiver);
            let held = if is_unboxed(m, own) || owner == ClassId::ARRAY || declared.kind == CallableKind::Constructor {
                own
            } else {
                m.star_type(owner)
            };
            self.receiver(receiver, Slot::looking_at(held));
        }
        if let (Some(receiver), Some((declared, seen))) =
            (resolution.extension_receiver, declared.receiver.zip(seen.receiver))
        {
            self.receiver(receiver, slot(self, declared, seen));
        }
        let is_concatenation = declared.owner == Some(ClassId::STRING) && declared.name == Name::PLUS;
        for (&index, &argument) in tree[resolution.parameters].iter().zip(&tree[kind.arguments().unwrap_or_default()]) {
            let (Some(declared), Some(seen)) =
                (declared.parameters.get(index as usize), seen.parameters.get(index as usize))
            else {
                continue;
            };
            let slot = slot(self, declared.ty, seen.ty);
            match (tree[argument].kind, seen.vararg) {
                (ExprKind::Function { function, .. }, _) => self.lambda(function, Some((callee, declared.ty))),
                (ExprKind::Vararg(elements), Some(element)) => {
                    self.elements(elements, self.settled(arguments.apply(m, element)), declared.ty)
                }
                _ => self.expr(argument, (!is_concatenation).then_some(slot)),
            }
        }
        match kind {
            ExprKind::CallableReference { .. } => ty,
            _ if declared.kind == CallableKind::Constructor => ty,
            _ => self.rewriting.result_of(callee, ty),
        }
    }

    /// A `?.` has checked its receiver already, and there is no syntax for unboxing it.
    fn receiver(&mut self, id: ExprId, slot: Slot) {
        let is_subject = matches!(self.tree[id].kind, ExprKind::SafeCallSubject(_));
        self.expr(id, (!is_subject).then_some(slot));
    }

    /// A lambda is called through an erased interface, unless it is inlined. `taken` is the callee that gets it, and
    /// the type of that parameter.
    pub(super) fn lambda(&mut self, id: FunctionId, taken: Option<(CallableId, Type)>) {
        let (m, result) = (self.module, self.settled(self.tree[self.tree[id].return_type].ty));
        let is_expanded = |(callee, _)| self.rewriting.is_expanded(callee);
        let held = match taken.and_then(|(callee, ty)| Some((callee, m.arguments(ty).last()?.ty))) {
            Some((callee, declared)) if self.tree[id].inlining == Inlining::Inline => {
                self.rewriting.held_by(callee, declared, result)
            }
            _ if self.rewriting.strategy == Strategy::Expansion && taken.is_none_or(is_expanded) => result,
            _ => self.nullable(result),
        };
        self.function(id, held);
    }
}
