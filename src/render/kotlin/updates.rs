//! `=`, `+=` and `++`. FIR has each as some temporaries, a write and perhaps a result.

use super::layout::Level;
use super::statements::{Statement, Usage};
use super::{Doc, Printer};
use crate::fir::*;

const ARITHMETIC: [ArithmeticOperator; 5] = {
    use ArithmeticOperator::*;
    [Plus, Minus, Times, Div, Rem]
};

pub(super) struct Update {
    temporaries: Vec<VariableId>,
    /// An assignment, or a call of `set` or of `plusAssign` and its kin.
    write: ExprId,
    /// The value of an increment, or the `Unit` after an indexed assignment.
    result: Option<ExprId>,
    /// How many statements it takes.
    pub length: usize,
}

impl<'a> Printer<'a> {
    /// The update that `statements` start with.
    pub(super) fn update_at(&self, statements: &[Statement]) -> Option<Update> {
        let tree = self.tree;
        let is_update =
            |sugar| matches!(sugar, Sugar::Increment | Sugar::AugmentedAssignment | Sugar::IndexedAssignment);
        let temporaries =
            statements.iter().map_while(|it| it.variable().filter(|&it| is_update(tree[it].header.origin.sugar)));
        let temporaries: Vec<_> = temporaries.collect();
        let write = statements.get(temporaries.len())?.expression()?;
        let sugar = tree[write].origin.sugar;
        match tree[write].kind {
            ExprKind::Assignment { .. } => {}
            ExprKind::Call(_) if is_update(sugar) => {}
            _ => return None,
        }
        let is_result = |&next: &ExprId| match sugar {
            Sugar::Increment => true,
            Sugar::IndexedAssignment => tree[next].origin.sugar == Sugar::ImplicitUnit,
            _ => false,
        };
        let result = statements.get(temporaries.len() + 1).and_then(|next| next.expression()).filter(is_result);
        Some(Update { length: temporaries.len() + 1 + usize::from(result.is_some()), temporaries, write, result })
    }

    /// An update where there is no room for statements.
    pub(super) fn update_in_place(&mut self, id: ExprId) -> Doc<'a> {
        let update = self.update_at(&self.flattened(id).0);
        if let Some(lines) = update.as_ref().and_then(|update| self.step_by_step(update)) {
            return self.text("run ") + self.braced(lines);
        }
        let update = update.and_then(|update| self.source_form(&update));
        update.unwrap_or_else(|| self.text(self.source_text(self.tree[id].origin.span)))
    }

    pub(super) fn level_of_update(&self, id: ExprId) -> Level {
        match self.update_at(&self.flattened(id).0) {
            Some(update) if self.is_postfix(&update) => Level::Postfix,
            _ if self.tree[id].origin.sugar == Sugar::Increment => Level::Prefix,
            _ => Level::Open,
        }
    }

    pub(super) fn update(&mut self, update: &Update, usage: Usage, lines: &mut Vec<Doc<'a>>) {
        let tree = self.tree;
        if !self.can_expand(update, usage) {
            if let Some(steps) = self.step_by_step(update) {
                return lines.extend(steps);
            }
            let doc = self.source_form(update);
            return lines.push(doc.unwrap_or_else(|| self.text(self.source_text(tree[update.write].origin.span))));
        }
        // The old value is read only once, where it is needed.
        let held = update.temporaries.iter().copied().filter(|&it| tree[it].header.name != Name::UNARY);
        let held: Vec<_> = held.filter_map(|variable| Some((variable, tree[variable].initializer?))).collect();
        let are_all_plain = held.iter().all(|&(_, value)| self.is_plain_read(value, true));
        for (variable, value) in held {
            if !are_all_plain && !self.is_plain_read(value, false) {
                lines.push(self.temporary(variable));
            }
        }
        lines.push(self.write(update.write));
        if usage != Usage::Ignored && tree[update.write].ty != Type::UNIT && update.result.is_some() {
            lines.push(self.text("Unit"));
        }
    }

    fn temporary(&mut self, variable: VariableId) -> Doc<'a> {
        let stem = match self.tree[variable].header.name {
            Name::ARRAY => "array",
            Name::RECEIVER => "receiver",
            Name::UNARY => "old",
            _ => "index",
        };
        self.name_temporary(variable, stem);
        self.variable(variable, None)
    }

    fn write(&mut self, write: ExprId) -> Doc<'a> {
        match self.tree[write].kind {
            ExprKind::Assignment { target, value } => self.expression(target) + " = " + self.expression(value),
            ExprKind::Call(call) => self.call(write, call),
            _ => self.nothing(),
        }
    }

    /// In a rewritten program, `++` would hide an overload and its coercions even where its value is used.
    fn step_by_step(&mut self, update: &Update) -> Option<Vec<Doc<'a>>> {
        self.rewriting.filter(|_| self.tree[update.write].origin.sugar == Sugar::Increment && self.safe_calls == 0)?;
        let mut lines: Vec<_> = update.temporaries.iter().map(|&variable| self.temporary(variable)).collect();
        lines.push(self.write(update.write));
        lines.extend(update.result.map(|result| self.expression(result)));
        Some(lines)
    }

    fn can_expand(&self, update: &Update, usage: Usage) -> bool {
        let (tree, sugar) = (self.tree, self.tree[update.write].origin.sugar);
        let expands = |id: ExprId| matches!(tree[id].kind, ExprKind::Call(call) if self.expands_call(call));
        let has_calls = match tree[update.write].kind {
            ExprKind::Assignment { value, .. } => sugar != Sugar::None && expands(value),
            _ => expands(update.write),
        };
        // `++a` reads `a` once more, and a getter in the source can tell.
        let can_drop = |result: ExprId| {
            let callable =
                tree[self.unwrapped(result)].kind.resolution().map(|it| self.module.original(tree[it].callable));
            let is_in_library = callable.is_some_and(|it| !matches!(self.module[it].provenance, Provenance::Source(_)));
            usage != Usage::Value && (is_in_library || self.is_plain_read(result, true))
        };
        has_calls && (sugar != Sugar::Increment || update.result.is_none_or(can_drop))
    }

    /// Whether reading it twice is as good as keeping its value. `allows_var` if nothing can be assigned in between.
    pub(super) fn is_plain_read(&self, id: ExprId, allows_var: bool) -> bool {
        let tree = self.tree;
        match tree[self.unwrapped(id)].kind {
            ExprKind::Literal(_) | ExprKind::This { .. } | ExprKind::Qualifier { .. } => true,
            ExprKind::Access(Access { target: Target::Variable(variable), .. }) => {
                tree[variable].delegate.is_none()
                    && (allows_var || !tree[variable].header.status.is(Modifiers::MUTABLE))
            }
            ExprKind::Access(access @ Access { target: Target::Resolved(resolution), .. }) => {
                let property = &self.module[self.module.original(tree[resolution].callable)];
                matches!(property.provenance, Provenance::Source(_))
                    && !property.is_computed
                    && property.status().modality == Modality::Final
                    && (allows_var || !property.is(Modifiers::MUTABLE))
                    && access.receiver.is_none_or(|receiver| self.is_plain_read(receiver, allows_var))
            }
            _ => false,
        }
    }

    fn is_postfix(&self, update: &Update) -> bool {
        update.temporaries.iter().any(|&variable| self.tree[variable].header.name == Name::UNARY)
    }

    fn source_form(&mut self, update: &Update) -> Option<Doc<'a>> {
        let (tree, Expr { kind, origin, .. }) = (self.tree, self.tree[update.write]);
        let (place, new) = match kind {
            ExprKind::Assignment { target, value } => (self.expression(target), value),
            ExprKind::Call(Call { callee: Access { name: Name::SET, receiver, .. }, arguments, .. }) => {
                let (&value, indices) = tree[arguments].split_last()?;
                (self.indexed(receiver?, indices), value)
            }
            _ => (self.as_place(kind.access()?.receiver?), update.write),
        };
        let combination = match tree[new].kind {
            ExprKind::Call(call) if origin.sugar != Sugar::None && tree[new].origin.span == origin.span => call,
            _ => return Some(place + " = " + self.expression(new)),
        };
        let name = combination.callee.name;
        let Some(&operand) = tree[combination.arguments].first() else {
            let operator = if name == Name::INC { "++" } else { "--" };
            return Some(if self.is_postfix(update) { place + operator } else { self.text(operator) + place });
        };
        let operator = ARITHMETIC.into_iter().find(|it| <[Name; 2]>::from(it.function_names()).contains(&name))?;
        Some(place + " " + operator.assignment_text() + " " + self.expression(operand))
    }

    /// What stands before a `+=` that calls `plusAssign`.
    fn as_place(&mut self, id: ExprId) -> Doc<'a> {
        match self.tree[id] {
            Expr {
                kind: ExprKind::Call(Call { callee: Access { receiver: Some(array), .. }, arguments, .. }),
                origin,
                ..
            } if origin.sugar == Sugar::Index => self.indexed(array, &self.tree[arguments]),
            _ => self.receiver(id),
        }
    }
}
