//! Where values come from and where they go, within one file.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Context;
use crate::fir::*;

/// How many variables and arguments are followed for one value.
const MAX_STEPS: usize = 32;

/// Something that holds a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::explain) enum Place {
    Local(VariableId),
    Property(CallableId),
}

#[derive(Default)]
pub(super) struct Flows {
    /// What each place is initialized with, assigned or passed.
    written: FxHashMap<Place, Vec<ExprId>>,
    /// The other places that each one is copied to, and the read that does it.
    copied: FxHashMap<Place, Vec<(Place, ExprId)>>,
    /// The offset of the last use of each place.
    last_use: FxHashMap<Place, u32>,
}

impl Context<'_> {
    /// The variable or property that an expression names.
    pub fn place(&self, expr: ExprId) -> Option<Place> {
        let ExprKind::Access(access) = self[self.written(expr)].kind else { return None };
        match access.target {
            Target::Variable(variable) => Some(self.place_of(variable)),
            Target::Resolved(resolution) => Some(Place::Property(self.m.original(self[resolution].callable))),
            _ => None,
        }
    }

    fn place_of(&self, variable: VariableId) -> Place {
        self[variable].symbol.map_or(Place::Local(variable), Place::Property)
    }

    /// The declaration of a place, if it is in this file.
    pub fn variable(&self, place: Place) -> Option<VariableId> {
        match place {
            Place::Local(variable) => Some(variable),
            Place::Property(property) => match self.declared_here(property)? {
                Declaration::Variable(variable) => Some(variable),
                _ => None,
            },
        }
    }

    /// What the file puts into a place.
    pub fn values_of(&self, place: Place) -> &[ExprId] {
        self.flows().written.get(&place).map_or(&[], Vec::as_slice)
    }

    pub fn copies_of(&self, place: Place) -> &[(Place, ExprId)] {
        self.flows().copied.get(&place).map_or(&[], Vec::as_slice)
    }

    pub fn is_used_after(&self, place: Place, offset: u32) -> bool {
        self.flows().last_use.get(&place).is_some_and(|&last| last >= offset)
    }

    /// The expressions whose values may arrive here, through variables, arguments and casts.
    pub fn origins(&self, expr: ExprId) -> SmallVec<[ExprId; 4]> {
        let (mut origins, mut pending) = (SmallVec::new(), vec![expr]);
        for _ in 0..MAX_STEPS {
            let Some(next) = pending.pop().map(|next| self.written(next)) else { break };
            match (self[next].kind, self.place(next).map_or(&[][..], |place| self.values_of(place))) {
                (ExprKind::TypeOperation { operator: TypeOperator::As, operand, .. }, _) => pending.push(operand),
                (_, []) => origins.push(next),
                (_, values) => pending.extend(values.iter().take(MAX_STEPS)),
            }
        }
        origins
    }

    /// The arguments of a call, with those of a `vararg` one by one.
    pub fn flat_arguments(&self, call: ExprId) -> impl Iterator<Item = ExprId> {
        self[self[call].kind.arguments().unwrap_or_default()]
            .iter()
            .flat_map(|argument| match self[*argument].kind {
                ExprKind::Vararg(elements) => &self[elements],
                _ => std::slice::from_ref(argument),
            })
            .copied()
    }

    fn flows(&self) -> &Flows {
        self.flows.get_or_init(|| {
            let mut flows = Flows::default();
            for variable in self.tree.all::<Variable>().ids() {
                if let Some(value) = self[variable].initializer {
                    self.note_flow(self.place_of(variable), value, &mut flows);
                }
            }
            for expr in self.tree.all::<Expr>().ids() {
                self.note_flows_in(expr, &mut flows);
            }
            flows
        })
    }

    fn note_flows_in(&self, expr: ExprId, flows: &mut Flows) -> Option<()> {
        match self[expr].kind {
            ExprKind::Access(_) => {
                let last = flows.last_use.entry(self.place(expr)?).or_default();
                *last = self.span(expr).start.max(*last);
            }
            ExprKind::Assignment { target, value } => self.note_flow(self.place(target)?, value, flows),
            ExprKind::Call(_) => {
                let call = self.resolved(expr)?;
                let Declaration::Function(callee) = self.declared_here(call.resolution.callable)? else { return None };
                for (&argument, &index) in call.arguments.iter().zip(&self[call.resolution.parameters]) {
                    self.note_flow(Place::Local(*self[self[callee].parameters].get(index as usize)?), argument, flows);
                }
            }
            _ => {}
        }
        Some(())
    }

    fn note_flow(&self, target: Place, value: ExprId, flows: &mut Flows) {
        flows.written.entry(target).or_default().push(value);
        if let Some(source) = self.place(value) {
            flows.copied.entry(source).or_default().push((target, value));
        }
    }
}
