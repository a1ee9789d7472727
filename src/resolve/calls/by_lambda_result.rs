//! `@OverloadResolutionByLambdaReturnType`: lets what a lambda returns choose among otherwise equal candidates.

use super::specificity::Survivors;
use super::tower::Tried;
use super::{Choice, Site};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::infer::{Node, OpenCall};

impl Resolver<'_> {
    pub(super) fn choose_by_lambda_result(&mut self, site: &Site, found: &[Tried]) -> Option<Choice> {
        let m = self.module;
        let is_annotated = |tried: &Tried| {
            m.has_annotation(tried.candidate.callable, ClassId::OVERLOAD_RESOLUTION_BY_LAMBDA_RETURN_TYPE)
        };
        if !found.iter().any(is_annotated) {
            return None;
        }
        // The lambda's body can be resolved only once, so all the candidates stay in the system side by side.
        let snapshot = self.body.infer.snapshot();
        let Some(calls) = self.apply_with_equal_inputs(site, found) else {
            self.body.infer.roll_back(snapshot);
            let mut plain: Survivors = found.iter().filter(|tried| !is_annotated(tried)).cloned().collect();
            self.keep_most_specific(site, &mut plain);
            let [only] = &plain[..] else { return None };
            return Some(Choice::Callee(self.apply(site, only.candidate).0, None));
        };
        self.prepare_lambdas(&calls[0].0);
        self.analyze_lambda(calls[0].1, false);
        let analyzed = self.shape_of(calls[0].1)?.clone();
        let mut fitting = Survivors::new();
        for (tried, &(_, atom)) in found.iter().zip(&calls) {
            self.body.infer.atoms[atom as usize].is_analyzed = true;
            let shape = self.shape_mut(atom)?;
            (shape.results, shape.returns_unit) = (analyzed.results.clone(), analyzed.returns_unit);
            let before = self.body.infer.snapshot();
            if self.constrain_lambda_results(atom, false) {
                fitting.push(tried.clone());
            }
            self.body.infer.roll_back(before);
        }
        self.keep_most_specific(site, &mut fitting);
        if fitting.len() > 1 && fitting.iter().any(|tried| !is_annotated(tried)) {
            fitting.retain(|tried| !is_annotated(tried));
        }
        if fitting.len() > 1 && !analyzed.results.iter().any(|&result| self.has_failed_part(result)) {
            self.report_failure(site, &Choice::Ambiguous(fitting.iter().map(|tried| tried.candidate).collect()));
        }
        let chosen = fitting.first().unwrap_or(&found[0]).candidate;
        let (call, atom) = calls.into_iter().find(|(call, _)| call.candidate == Some(chosen))?;
        self.constrain_lambda_results(atom, true);
        Some(Choice::Callee(call, None))
    }

    /// Applies every candidate, provided that each has one lambda and all give it the same parameters.
    fn apply_with_equal_inputs(&mut self, site: &Site, found: &[Tried]) -> Option<Vec<(OpenCall, u32)>> {
        let mut calls: Vec<(OpenCall, u32)> = Vec::new();
        for tried in found {
            let call = self.apply(site, tried.candidate).0;
            let mut lambdas = call
                .waiting
                .iter()
                .filter_map(|&node| if let Node::Atom(atom) = node { self.shape_of(atom).map(|_| atom) } else { None });
            let atom = lambdas.next().filter(|_| lambdas.next().is_none())?;
            if !self.fix_inputs(&call, atom)
                || calls.first().is_some_and(|first| self.atom_inputs(first.1) != self.atom_inputs(atom))
            {
                return None;
            }
            calls.push((call, atom));
        }
        Some(calls)
    }
}
