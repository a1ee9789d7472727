//! `when`, loops, `try` and jumps.

use std::mem;

use smallvec::SmallVec;

use super::{Expect, OpenLoop};
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::scopes::{Local, ScopeKind};
use crate::source::Span;

impl Resolver<'_> {
    pub(super) fn resolve_when(
        &mut self,
        expr: ExprId,
        subject: Option<VariableId>,
        branches: List<Branch>,
        expect: Expect,
    ) {
        if let Some(subject) = subject {
            self.enter(ScopeKind::Block);
            self.resolve_local_variable(subject);
        }
        let (mut end, mut results) = (None, SmallVec::<[ExprId; 4]>::new());
        let mut has_else = false;
        for branch in branches.ids() {
            let Branch { condition, result, .. } = self[branch];
            let (taken, skipped) = match condition {
                Some(condition) => self.resolve_condition(condition),
                None => (self.body.flow.clone(), self.body.flow.clone()),
            };
            has_else |= condition.is_none();
            self.body.flow = taken;
            self.resolve_expr(result, expect.for_branch());
            let branch_end = mem::replace(&mut self.body.flow, skipped);
            end = Some(self.join_flows(end.into_iter().chain([branch_end])));
            results.push(result);
        }
        let missing = if has_else { Some(Vec::new()) } else { subject.and_then(|subject| self.missing_cases(subject)) };
        let is_exhaustive = missing.as_ref().is_some_and(Vec::is_empty);
        self[expr].kind = ExprKind::When { subject, branches, is_exhaustive };
        self.body.flow = self.join_flows(end.into_iter().chain((!is_exhaustive).then(|| self.body.flow.clone())));
        subject.into_iter().for_each(|subject| self.forget_variable(subject));
        self.join_branches(expr, None, &results, if is_exhaustive { expect } else { Expect::Statement });
        if !is_exhaustive {
            self[expr].ty = if expect.needs_value() { Type::ERROR } else { Type::UNIT };
            self.report_missing_cases(expr, missing, expect.needs_value());
        }
    }

    fn report_missing_cases(&mut self, expr: ExprId, missing: Option<Vec<String>>, needs_value: bool) {
        let Origin { span, sugar } = self[expr].origin;
        if sugar == Sugar::If && needs_value {
            self.error(
                "INVALID_IF_AS_EXPRESSION",
                Span::new(span.start, span.start + 2),
                "an `if` that is used as a value needs an `else`",
            );
        } else if needs_value || missing.is_some() {
            let help = missing.map_or("add an `else` branch".into(), |missing| {
                format!("add a branch for `{}`, or an `else`", missing.join("`, `"))
            });
            self.report(
                Diagnostic::error(
                    "NO_ELSE_IN_WHEN",
                    Span::new(span.start, span.start + 4),
                    "this `when` does not cover every case",
                )
                .with_help(help),
            );
        }
    }

    pub(super) fn resolve_loop(&mut self, expr: ExprId, condition: ExprId, body: ExprId, is_do_while: bool) {
        let before = self.body.flow.with_aliases_spelled_out();
        self.forget_assigned_within(self.span(expr));
        self.body.loops.push(OpenLoop { expr, breaks: Vec::new(), continues: Vec::new() });
        let finished = self.scoped(|this| {
            this.enter(ScopeKind::Block);
            if is_do_while {
                this.resolve_block_here(body, Expect::Statement);
                let continues = this.body.loops.last_mut().map(|open| mem::take(&mut open.continues));
                continues.into_iter().flatten().for_each(|flow| this.join_into_flow(flow));
                return this.resolve_condition(condition).1;
            }
            let (goes_on, finished) = this.resolve_condition(condition);
            this.body.flow = goes_on;
            this.resolve_block_here(body, Expect::Statement);
            finished
        });
        let is_endless = matches!(self[condition].kind, ExprKind::Literal(Literal::Boolean(true)));
        let Some(OpenLoop { mut breaks, continues, .. }) = self.body.loops.pop() else { return };
        breaks.insert(0, (if is_endless { finished.dead() } else { finished }, self.span(condition).end));
        if !is_do_while {
            let entering = self.join_flows([before, self.body.flow.clone()].into_iter().chain(continues));
            for (flow, offset) in &mut breaks {
                self.restore_at_exit(flow, &entering, Span::new(self.span(expr).start.min(*offset), *offset));
            }
        }
        self.body.flow = self.join_flows(breaks.into_iter().map(|(flow, _)| flow));
    }

    pub(super) fn note_jump(&mut self, jump: ExprId, is_break: bool, target: Option<ExprId>) {
        let (flow, offset) = (self.body.flow.clone(), self.span(jump).start);
        match self.body.loops.iter_mut().rfind(|open| Some(open.expr) == target) {
            Some(open) if is_break => open.breaks.push((flow, offset)),
            Some(open) => open.continues.push(flow),
            None => {}
        }
    }

    pub(super) fn resolve_return(&mut self, target: Option<FunctionId>, value: ExprId) {
        let Some(target) = target else { return self.resolve_expr(value, Expect::Anything) };
        if let Some(lambda) = self.body.lambdas.iter().rposition(|lambda| lambda.function == target) {
            self.resolve_expr(value, self.body.lambdas[lambda].expected.map_or(Expect::Argument, Expect::of_type));
            let is_bare = matches!(self[value].kind, ExprKind::Unit);
            let lambda = &mut self.body.lambdas[lambda];
            lambda.can_return |= !self.body.flow.is_dead;
            lambda.has_bare_return |= is_bare;
            return lambda.results.extend((!is_bare).then_some(value));
        }
        let Function { header, return_type, kind, symbol, .. } = self[target];
        let declared = if matches!(kind, FunctionKind::PrimaryConstructor | FunctionKind::SecondaryConstructor) {
            Type::UNIT
        } else {
            self[return_type].ty
        };
        self.resolve_as(value, declared, "RETURN_TYPE_MISMATCH");
        if declared == Type::UNKNOWN {
            let owner = symbol.map_or_else(|| self.enclosing_classes().next(), |symbol| self.module[symbol].owner);
            self.set_inferred_type(return_type, self.declared_type_from(self.ty(value), header.status, owner));
        }
    }

    pub(super) fn resolve_try(
        &mut self,
        expr: ExprId,
        body: ExprId,
        catches: List<Catch>,
        finally: Option<ExprId>,
        expect: Expect,
    ) {
        let for_branch = if expect.needs_value() { Expect::Argument } else { Expect::Loose };
        let before = self.body.flow.clone();
        self.resolve_expr(body, for_branch);
        let (mut ends, mut results) = (vec![mem::replace(&mut self.body.flow, before)], vec![body]);
        // An exception can come from anywhere in the body, so what that assigns to is unknown.
        self.forget_assigned_within(self.span(body));
        let after_exception = self.body.flow.clone();
        for catch in catches.ids() {
            let Catch { parameter, body } = self[catch];
            self.scoped(|this| {
                this.enter(ScopeKind::Block);
                this.resolve_annotations(this[parameter].header.annotations);
                this.resolve_type(this[parameter].ty);
                this.bind(this[parameter].header.name, Local::Variable(parameter));
                this.resolve_expr(body, for_branch);
            });
            ends.push(mem::replace(&mut self.body.flow, after_exception.clone()));
            results.push(body);
        }
        let end = self.join_flows(ends);
        if let Some(finally) = finally {
            self.forget_assigned_within(Span::new(self.span(body).end, self.span(finally).start));
            self.resolve_expr(finally, Expect::Statement);
            let after_finally = mem::replace(&mut self.body.flow, end);
            self.forget_assigned_within(self.span(finally));
            self.adopt_facts(&after_finally);
            self.body.flow.is_dead |= after_finally.is_dead;
        } else {
            self.body.flow = end;
        }
        self.join_branches(expr, None, &results, expect);
    }
}
