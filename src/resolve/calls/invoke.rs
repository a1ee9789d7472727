//! `f(x)` where `f` is a variable: finds the variable and its `invoke` together.

use super::tower::Rank;
use super::{Candidate, Choice, Search, Site, Use, Value, Verdict};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::body::Expect;
use crate::resolve::scopes::{Local, ScopeKind};

enum Holder {
    Local(Local),
    Property(Candidate),
    Object(ClassId),
}

/// The best `invoke` found so far.
struct Best {
    verdict: Verdict,
    rank: Rank,
    site: Option<Site>,
}

impl Resolver<'_> {
    /// The call of an `invoke` that beats what the search for functions found.
    pub(super) fn find_invoke(&mut self, site: &Site, functions: &Search) -> Option<Site> {
        let mut best = Best { verdict: functions.verdict, rank: functions.rank, site: None };
        if let Some(receiver) = site.receiver {
            self.try_holders(site, Some(receiver), None, &mut best);
            let is_value =
                !matches!(self[receiver].kind, ExprKind::Qualifier { object: None, .. } | ExprKind::Super { .. });
            if is_value {
                self.try_holders(site, None, Some(receiver), &mut best);
            }
        } else {
            self.try_holders(site, None, None, &mut best);
        }
        best.site
    }

    /// Tries the variables found on `receiver`. With `first_argument`, only those of an extension function type.
    fn try_holders(&mut self, site: &Site, receiver: Option<ExprId>, first_argument: Option<ExprId>, best: &mut Best) {
        let m = self.module;
        for (rank, holder) in self.holders(site, receiver) {
            if best.verdict == Verdict::Applicable && rank >= best.rank {
                return;
            }
            let variable = self.read_holder(site, receiver, holder);
            let is_extension =
                m.class_bounds(self.ty(variable)).iter().any(|&bound| m.has_mark(bound, Marks::EXTENSION_FUNCTION));
            let mut invoke = Site {
                usage: Use::Call(CallForm::Invoke),
                name: Name::INVOKE,
                receiver: Some(variable),
                ..site.clone()
            };
            if first_argument.is_none() {
                self.try_invoke(&invoke, rank, best);
            }
            if !is_extension || receiver.is_some() {
                continue;
            }
            for (argument, receiver_rank) in
                first_argument.map_or_else(|| self.implicit_arguments(site), |argument| vec![(argument, rank)])
            {
                invoke.arguments = [argument].into_iter().chain(site.arguments.iter().copied()).collect();
                self.try_invoke(&invoke, rank.max(receiver_rank), best);
            }
        }
    }

    fn implicit_arguments(&mut self, site: &Site) -> Vec<(ExprId, Rank)> {
        let here = self.file.scopes.depth(self.scope);
        let receivers = self.scopes_around().filter_map(|(kind, depth)| match kind {
            ScopeKind::Receiver(receiver) => Some((
                Value::Implicit(receiver.receiver, self.narrowed_receiver_type(receiver)),
                Rank::outer(here - depth),
            )),
            _ => None,
        });
        let origin = Origin::written(site.name_span);
        receivers
            .collect::<Vec<_>>()
            .into_iter()
            .filter_map(|(value, rank)| Some((self.value_expr(value, origin)?, rank)))
            .collect()
    }

    fn try_invoke(&mut self, invoke: &Site, variable_rank: Rank, best: &mut Best) {
        let mut search = Search::default();
        self.climb_tower(invoke, &mut search);
        self.release(&mut search);
        let rank = variable_rank.max(search.rank);
        let is_unknown = invoke.receiver.is_some_and(|variable| self.ty(variable) == Type::ERROR);
        let verdict = if is_unknown { Verdict::Inapplicable } else { search.verdict };
        if verdict > Verdict::WrongReceiver && (verdict > best.verdict || verdict == best.verdict && rank < best.rank) {
            *best = Best { verdict, rank, site: Some(invoke.clone()) };
        }
    }

    /// Every variable and object of the name, nearest first.
    fn holders(&mut self, site: &Site, receiver: Option<ExprId>) -> Vec<(Rank, Holder)> {
        let here = self.file.scopes.depth(self.scope);
        let is_variable = |&(local, _): &(Local, u32)| {
            receiver.is_none() && matches!(local, Local::Variable(_) | Local::BackingField(_))
        };
        let mut holders: Vec<_> = self
            .locals(site.name)
            .filter(is_variable)
            .map(|(local, depth)| (Rank::local(here - depth), Holder::Local(local)))
            .collect();
        let mut search = Search { everything: Some(Vec::new()), ..Search::default() };
        self.climb_tower(&variable_site(site, site.expr, receiver), &mut search);
        self.release(&mut search);
        holders.extend(
            search
                .everything
                .into_iter()
                .flatten()
                .map(|(rank, found)| (rank, found.map_or_else(Holder::Object, Holder::Property))),
        );
        holders
    }

    fn read_holder(&mut self, site: &Site, receiver: Option<ExprId>, holder: Holder) -> ExprId {
        let span = receiver.map_or(site.name_span, |receiver| self.span(receiver).cover(site.name_span));
        let expr = self
            .file
            .tree
            .add_expr(ExprKind::Access(Access::new(receiver, site.name, site.name_span)), Origin::written(span));
        match holder {
            Holder::Local(local) => self.read_local(expr, local),
            Holder::Object(class) => self.make_class_qualifier(expr, class, List::EMPTY),
            Holder::Property(candidate) => {
                let site = variable_site(site, expr, receiver);
                let call = self.apply(&site, candidate).0;
                self.commit(&site, Choice::Callee(call, None), Expect::Receiver);
            }
        }
        self.apply_smart_cast(expr);
        expr
    }
}

fn variable_site(call: &Site, expr: ExprId, receiver: Option<ExprId>) -> Site {
    Site {
        expr,
        usage: Use::Variable,
        receiver,
        type_arguments: Projections::new(),
        arguments: Default::default(),
        ..*call
    }
}
