//! Most calls repeat: `Int + Int`, `println(String)`. A choice that only types and imports decide is made once.

use super::tower::Rank;
use super::{Candidate, Choice, Site, Use, Value};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::body::Expect;
use crate::resolve::scopes::ScopeKind;
use crate::resolve::types::Approximation;

const MAX_ARGUMENTS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
enum Operand {
    #[default]
    Absent,
    Value(Type),
    /// A lambda with no written types: how many parameters it declares, if it has an arrow, and whether it trails.
    Lambda(Option<u8>, bool),
}

/// All that a remembered choice depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::resolve) struct Question {
    name: Name,
    /// `None` for a variable.
    form: Option<u8>,
    receiver: Operand,
    arguments: [Operand; MAX_ARGUMENTS],
    /// Which imports were searched, by address; 0 if a member answered.
    imports: usize,
}

#[derive(Clone, Copy)]
pub(in crate::resolve) struct Answer {
    callable: CallableId,
    /// Each argument goes to its parameter as it is and nothing is left to infer, so there is no more to check.
    is_plain: bool,
}

/// `None` if the question has no answer that holds everywhere.
pub(in crate::resolve) type Answers = Memo<Question, Option<Answer>>;

impl Resolver<'_> {
    /// Resolves a site whose receiver and arguments are resolved, and completes it as far as `expect` allows.
    pub(in crate::resolve) fn resolve_site(&mut self, site: &Site, expect: Expect) {
        if let Some(choice) = self.choose_unless_plain(site) {
            self.commit(site, choice, expect);
        }
    }

    /// As [`Self::choose_like_before`], but resolves a plain site at once and leaves nothing to commit.
    #[inline]
    pub(in crate::resolve) fn choose_unless_plain(&mut self, site: &Site) -> Option<Choice> {
        match self.remembered(site) {
            Some((candidate, true)) => self.commit_plain(site, candidate),
            remembered => return Some(self.choose_unless(site, remembered)),
        }
        None
    }

    /// As [`Self::choose`], but faster for a site like an earlier one.
    pub(in crate::resolve) fn choose_like_before(&mut self, site: &Site) -> Choice {
        let remembered = self.remembered(site);
        self.choose_unless(site, remembered)
    }

    fn choose_unless(&mut self, site: &Site, remembered: Option<(Candidate, bool)>) -> Choice {
        match remembered {
            Some((candidate, _)) => Choice::Callee(self.apply(site, candidate).0, None),
            None => self.choose(site),
        }
    }

    /// The candidate, and whether it is plain.
    fn remembered(&mut self, site: &Site) -> Option<(Candidate, bool)> {
        let question = self.question(site)?;
        let Answer { callable, is_plain } = self.answer(site, question)?;
        let (receiver, is_extension) = (site.receiver.map(Value::Expr), self.module[callable].receiver.is_some());
        let (dispatch, extension) = if is_extension { (None, receiver) } else { (receiver, None) };
        Some((Candidate { callable, dispatch, extension }, is_plain && self.body.infer.builder.is_none()))
    }

    /// What completion would come to, without its cost.
    fn commit_plain(&mut self, site: &Site, candidate: Candidate) {
        for (&argument, parameter) in site.arguments.iter().zip(&self.module[candidate.callable].parameters) {
            self.settle(argument, Some(parameter.ty));
        }
        let result = self.result_type_of(candidate.callable, site.name_span);
        self[site.expr].ty = self.module.approximate_up(result, Approximation::Expression);
        let parameters = self.file.tree.add_list(0..site.arguments.len() as u32);
        let resolution = self.store_resolution(site.expr, candidate, List::EMPTY);
        self[resolution].parameters = parameters;
        self.check_callee(site.expr, resolution);
    }

    fn question(&mut self, site: &Site) -> Option<Question> {
        let form = match site.usage {
            _ if self.recorder_for(site.expr).is_some() => return None,
            _ if !site.type_arguments.is_empty() || site.arguments.len() > MAX_ARGUMENTS => return None,
            Use::Call(form) => Some(form as u8),
            Use::Variable => None,
            Use::Reference { .. } => return None,
        };
        let mut arguments = [Operand::Absent; MAX_ARGUMENTS];
        for (operand, &argument) in arguments.iter_mut().zip(&site.arguments) {
            *operand = self.operand(argument)?;
        }
        let receiver = match site.receiver.map(|receiver| (self[receiver].kind, self.operand(receiver))) {
            None => Operand::Absent,
            Some((ExprKind::Qualifier { .. } | ExprKind::Super { .. } | ExprKind::SmartCast { .. }, _)) => return None,
            Some((_, Some(Operand::Value(ty)))) => Operand::Value(ty),
            Some(_) => return None,
        };
        if let Operand::Value(ty) = receiver
            && self.as_first_seen(ty) != self.module.lower_bound(ty)
        {
            return None;
        }
        Some(Question { name: site.name, form, receiver, arguments, imports: 0 })
    }

    fn operand(&self, expr: ExprId) -> Option<Operand> {
        let ty = self.ty(expr);
        match self[expr].kind {
            ExprKind::NamedArgument { .. } | ExprKind::Spread(_) => None,
            ExprKind::Function { function, is_trailing } if ty == Type::UNKNOWN => {
                let Function { header, kind: FunctionKind::Lambda { has_arrow }, parameters, .. } = self[function]
                else {
                    return None;
                };
                let is_plain = header.status.modifiers.is_empty()
                    && self[parameters].iter().all(|&parameter| self[self[parameter].ty].ty == Type::UNKNOWN);
                is_plain
                    .then_some(Operand::Lambda(has_arrow.then_some(u8::try_from(parameters.len()).ok()?), is_trailing))
            }
            _ => (ty != Type::UNKNOWN && !self.module.contains(ty, Contents::VARIABLE | Contents::ERROR))
                .then_some(Operand::Value(ty)),
        }
    }

    fn answer(&mut self, site: &Site, question: Question) -> Option<Answer> {
        let m = self.module;

        if site.receiver.is_some() && !Self::may_hide_members(site) {
            let member = *m.answers.get_or(question, || self.search_once(site, true));
            if member.is_some() {
                return member;
            }
        }
        if self.is_declared_nearby(site.name) {
            return None;
        }
        let levels = m.import_levels(self.file.id, site.name, true);
        let takes_implicit_receiver = || {
            levels
                .iter()
                .flat_map(|level| &level.callables)
                .any(|&(callable, _)| m.deferred_receiver(callable).is_some() || m[callable].receiver.is_some())
        };
        if site.receiver.is_none() && self.implicit_receivers().next().is_some() && takes_implicit_receiver() {
            return None;
        }
        *m.answers.get_or(Question { imports: levels.as_ptr() as usize, ..question }, || self.search_once(site, false))
    }

    /// Whether anything but the imports offers the name.
    fn is_declared_nearby(&self, name: Name) -> bool {
        let m = self.module;
        self.locals(name).next().is_some()
            || self.scopes_around().any(|(kind, _)| match kind {
                ScopeKind::Receiver(receiver) => {
                    let ty = self.narrowed_receiver_type(receiver);
                    ty != receiver.ty || !m.type_members(ty, name).is_empty() || m.has_java_ancestor(ty)
                }
                ScopeKind::Statics { class, .. } => {
                    !m.static_members(class, name).is_empty() || m.nested_classifier(class, name).is_some()
                }
                _ => false,
            })
    }

    fn search_once(&mut self, site: &Site, only_members: bool) -> Option<Answer> {
        let mut search = super::Search { may_skip: true, ..super::Search::default() };
        match site.receiver.filter(|_| only_members) {
            Some(receiver) => self.offer_members(site, &mut search, Rank::MEMBER, Value::Expr(receiver), None),
            None => self.climb_tower(site, &mut search),
        }
        self.release(&mut search);
        let may_be_invoked = search.saw_variable && site.usage == Use::Call(CallForm::Regular);
        if search.verdict != super::Verdict::Applicable
            || search.saw_restricted
            || search.object.is_some()
            || may_be_invoked
        {
            return None;
        }
        if search.found.len() > 1 {
            self.keep_most_specific(site, &mut search.found);
        }
        let [only] = &search.found[..] else { return None };
        let Candidate { callable, dispatch, extension } = only.candidate;
        let is_on_receiver = dispatch.into_iter().chain(extension).eq(site.receiver.map(Value::Expr));
        is_on_receiver.then(|| Answer { callable, is_plain: self.is_plain(site, &self.module[callable]) })
    }

    fn is_plain(&self, site: &Site, symbol: &Callable) -> bool {
        let is_as_it_is = |(&argument, parameter): (&ExprId, &Parameter)| {
            self.ty(argument) != Type::UNKNOWN
                && parameter.vararg.is_none()
                && self.sam_conversion(argument, parameter.ty).is_none()
        };
        symbol.type_parameters.is_empty()
            && symbol.parameters.len() == site.arguments.len()
            && site.arguments.iter().zip(&symbol.parameters).all(is_as_it_is)
    }
}
