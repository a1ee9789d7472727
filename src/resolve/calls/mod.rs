//! Overload resolution: finds the candidates for a name, checks each against the arguments, and picks one.

mod arguments;
mod by_lambda_result;
mod callee_checks;
mod candidate;
mod failure;
mod invoke;
mod references;
mod remembered;
mod specificity;
mod tower;
mod visibility;

use smallvec::SmallVec;

pub(super) use failure::{Flaw, Verdict};
pub(super) use remembered::Answers;
pub(super) use tower::{Rank, Search, Tried};

use super::Resolver;
use super::body::Expect;
use super::infer::OpenCall;
use crate::fir::*;
use crate::source::Span;

/// Something that can be a receiver.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Value {
    Expr(ExprId),
    /// An implicit `this`, with its type after smart casts.
    Implicit(Receiver, Type),
    /// An object whose member was imported, or a class whose static member was.
    Object(ClassId),
    /// The `A` of `A::b`.
    Unbound(Type),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Candidate {
    pub callable: CallableId,
    pub dispatch: Option<Value>,
    pub extension: Option<Value>,
}

impl Candidate {
    pub fn plain(callable: CallableId) -> Self {
        Self { callable, dispatch: None, extension: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Call(CallForm),
    Variable,
    /// `::name`. `unbound` is the type before the `::`, if a type stands there.
    Reference {
        expected: Option<Type>,
        unbound: Option<Type>,
    },
}

/// A use of a name, with its receiver and arguments already resolved.
#[derive(Clone)]
pub(super) struct Site {
    pub expr: ExprId,
    pub usage: Use,
    pub name: Name,
    pub name_span: Span,
    pub receiver: Option<ExprId>,
    pub type_arguments: Projections,
    pub arguments: SmallVec<[ExprId; 4]>,
}

/// What overload resolution makes of a site.
pub(super) enum Choice {
    /// Its constraints are in the system. With a flaw, the call is wrong but clear enough to carry on with.
    Callee(OpenCall, Option<Flaw>),
    /// The name is a variable with an `invoke`; this is the call of that.
    Invoke(Box<Site>),
    Object(ClassId),
    Ambiguous(Vec<Candidate>),
    /// No candidate applies; these came closest.
    Failed(Vec<(Candidate, Flaw)>),
}

impl Choice {
    pub fn is_successful(&self) -> bool {
        matches!(self, Self::Callee(_, None) | Self::Invoke(_) | Self::Object(_))
    }
}

impl Resolver<'_> {
    pub(super) fn site(&mut self, expr: ExprId, usage: Use, access: Access, arguments: List<ExprId>) -> Site {
        let type_arguments = self.resolve_type_arguments(access.type_arguments);
        let arguments = SmallVec::from_slice(&self[arguments]);
        Site {
            expr,
            usage,
            name: access.name,
            name_span: access.name_span,
            receiver: access.receiver,
            type_arguments,
            arguments,
        }
    }

    pub(super) fn value_type(&self, value: Value) -> Type {
        match value {
            Value::Expr(expr) => self.ty(expr),
            Value::Implicit(_, ty) | Value::Unbound(ty) => ty,
            Value::Object(object) => self.module.class_type(object, &[]),
        }
    }

    pub(super) fn choose(&mut self, site: &Site) -> Choice {
        if self.recorder_for(site.expr).is_some() {
            // The record also names the candidates that the search below never reaches.
            let mut search = Search { everything: Some(Vec::new()), ..Search::default() };
            self.climb_tower(site, &mut search);
            self.release(&mut search);
        }
        let mut search = Search { may_skip: self.recorder_for(site.expr).is_none(), ..Search::default() };
        self.climb_tower(site, &mut search);
        if search.has_skipped && search.verdict != Verdict::Applicable {
            self.release(&mut search);
            search = Search::default();
            self.climb_tower(site, &mut search);
        }
        if site.usage == Use::Call(CallForm::Regular) && (search.saw_variable || search.verdict < Verdict::Applicable) {
            self.release(&mut search);
            if let Some(invoke) = self.find_invoke(site, &search) {
                return Choice::Invoke(Box::new(invoke));
            }
        }
        self.choose_from(site, search)
    }

    /// Chooses among given callables, such as the constructors of one class.
    pub(super) fn choose_among(&mut self, site: &Site, candidates: impl IntoIterator<Item = Candidate>) -> Choice {
        let mut search = Search::default();
        for candidate in candidates {
            self.offer(site, &mut search, Rank::MEMBER, candidate);
        }
        self.choose_from(site, search)
    }

    fn choose_from(&mut self, site: &Site, mut search: Search) -> Choice {
        if let Some(object) = search.object {
            self.release(&mut search);
            return Choice::Object(object);
        }
        if search.verdict < Verdict::Invisible {
            self.release(&mut search);
            return Choice::Failed(
                search.found.iter().filter_map(|found| Some((found.candidate, found.flaw?))).collect(),
            );
        }
        if search.found.len() > 1 {
            let all = search.found.clone();
            self.keep_most_specific(site, &mut search.found);
            if search.found.len() > 1 {
                self.release(&mut search);
                return self
                    .choose_by_lambda_result(site, &all)
                    .unwrap_or_else(|| Choice::Ambiguous(search.found.iter().map(|found| found.candidate).collect()));
            }
        }
        let chosen = search.found[0].candidate;
        let flaw = search.found[0].flaw.filter(|&flaw| flaw.verdict() < Verdict::LowPriority);
        match search.applied.take() {
            Some((_, call)) if call.candidate == Some(chosen) => Choice::Callee(call, flaw),
            other => {
                search.applied = other;
                self.release(&mut search);
                Choice::Callee(self.apply(site, chosen).0, flaw)
            }
        }
    }

    pub(super) fn commit(&mut self, site: &Site, choice: Choice, expect: Expect) {
        match choice {
            Choice::Callee(mut call, flaw) => {
                if let (Some(flaw), Some(candidate)) = (flaw, call.candidate) {
                    self.report_flaw(site, candidate, flaw);
                }
                self.prepare_callee(site, &mut call);
                self.complete(call, expect);
            }
            Choice::Invoke(invoke) => {
                let callee = Access {
                    receiver: invoke.receiver,
                    name: Name::INVOKE,
                    ..Access::new(None, Name::INVOKE, site.name_span)
                };
                let arguments = self.file.tree.add_list(invoke.arguments.iter().copied());
                self[site.expr].kind = ExprKind::Call(Call { callee, arguments, form: CallForm::Invoke });
                self.resolve_site(&invoke, expect);
            }
            Choice::Object(class) => self.make_class_qualifier(site.expr, class, List::EMPTY),
            failed => {
                self.report_failure(site, &failed);
                self.abandon(site);
            }
        }
    }

    /// Leaves a site unresolved, but still resolves its arguments.
    pub(super) fn abandon(&mut self, site: &Site) {
        self.body.in_failed_call += 1;
        for &argument in &site.arguments {
            let value = self.innermost_value(argument);
            let takes_it = matches!(self[value].kind, ExprKind::Function { function, .. } if self[function].kind == FunctionKind::Lambda { has_arrow: false });
            let expected =
                takes_it.then(|| self.module.function_type(FunctionFamily::Plain, &[Type::ERROR], Type::ERROR, false));
            self.complete_alone(argument, expected);
        }
        self.body.in_failed_call -= 1;
        if let Some(access) = self[site.expr].kind.access_mut() {
            access.target = Target::Error;
        }
        self[site.expr].ty = Type::ERROR;
    }
}
