//! Completes a call: fixes its variables and analyzes its lambdas, each as soon as the others allow.

use smallvec::SmallVec;

use super::fixation::{Readiness, VariableSet};
use super::{AtomKind, Node, OpenCall, Reason};
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::body::Expect;
use crate::resolve::types::BoundKind;

/// What is still open in a call and in the calls inside it, outermost first.
#[derive(Default)]
struct Remaining {
    variables: SmallVec<[u32; 8]>,
    atoms: SmallVec<[u32; 4]>,
}

type Types = SmallVec<[Type; 4]>;

impl Resolver<'_> {
    /// Completes a call, or as much of it as the call around it cannot change.
    pub(in crate::resolve) fn complete(&mut self, call: OpenCall, expect: Expect) {
        let is_open = !call.variables.is_empty() || !call.waiting.is_empty();
        if is_open {
            self.constrain_result(&call, expect);
            let is_full = expect.completes() || self.is_settled(&call);
            self.run_completion(&call, is_full);
            if self.body.infer.system.is_overwhelmed() {
                self.report(Diagnostic::limit(
                    self.span(call.expr),
                    "inferring the types of this call takes too many steps",
                ));
            }
            if !is_full {
                let index = self.keep_open(call);
                let expr = self.body.infer.calls[index as usize].expr;
                self.body.infer.open_calls.insert(expr, index);
                return;
            }
        }
        if self.body.infer.builder.is_some() && self.depends_on_open_variables(&call) {
            let index = self.keep_open(call);
            self.body.infer.builder.iter_mut().for_each(|builder| builder.deferred.push(Node::Call(index)));
            return;
        }
        self.write_back(&call);
        if is_open && self.body.infer.builder.is_none() {
            self.settle_builder_contents();
        }
    }

    fn keep_open(&mut self, call: OpenCall) -> u32 {
        self.store_callee(&call);
        self[call.expr].ty = self.current(call.result);
        self.body.infer.calls.push(call);
        self.body.infer.calls.len() as u32 - 1
    }

    /// A type with the variables fixed so far put in.
    pub(in crate::resolve) fn current(&self, ty: Type) -> Type {
        self.body.infer.system.substitute(self.module, ty)
    }

    pub(super) fn has_open_variables(&self, ty: Type) -> bool {
        self.module.contains(self.current(ty), Contents::VARIABLE)
    }

    fn depends_on_open_variables(&self, call: &OpenCall) -> bool {
        let seen_in = call.candidate.and_then(|candidate| self.module[candidate.callable].seen_in);
        let mut types = call
            .arguments
            .iter()
            .map(|argument| argument.expected)
            .chain(call.type_arguments.iter().copied())
            .chain(seen_in);
        !self.remaining(call).variables.is_empty() || types.any(|ty| self.has_open_variables(ty))
    }

    fn constrain_result(&mut self, call: &OpenCall, expect: Expect) {
        let m = self.module;
        let wants_equality = matches!(expect, Expect::Type(expected) if self.is_inferred_as_expected(call, expected.ty) && expected.completes && expected.is_exact);
        let (system, result) = (&mut self.body.infer.system, call.result);
        match expect {
            Expect::Type(expected)
                if wants_equality || expected.is_lenient && m.is_exactly(expected.ty, ClassId::UNIT) =>
            {
                system.if_compatible(|system| system.require_equal(m, result, expected.ty, Reason::ExpectedType));
            }
            // On a contradiction the call gets its own type, and whoever expected another reports that.
            Expect::Type(expected) => {
                system.if_compatible(|system| system.require_subtype(m, result, expected.ty, Reason::ExpectedType));
            }
            Expect::Cast(ty)
                if call.arguments.is_empty()
                    && call.type_arguments[..] == [m.marked_nullable(result, false)]
                    && call.candidate.is_some_and(|candidate| candidate.extension.is_none()) =>
            {
                system.if_compatible(|system| system.require_subtype(m, result, ty, Reason::ExpectedType));
            }
            _ => {}
        }
    }

    /// A `when` or a `try` takes the expected type itself, not the join of its branches.
    pub(super) fn is_inferred_as_expected(&self, call: &OpenCall, expected: Type) -> bool {
        let is_elvis = |node: &Node| matches!(*node, Node::Call(inner) if matches!(self[self.body.infer.calls[inner as usize].expr].kind, ExprKind::Elvis { .. }));
        matches!(self[call.expr].kind, ExprKind::When { .. } | ExprKind::Try { .. })
            && !matches!(self.module.class_of(expected), Some(ClassId::UNIT | ClassId::ANY))
            && !call.waiting.iter().any(is_elvis)
    }

    fn is_settled(&self, call: &OpenCall) -> bool {
        let result = self.current(call.result);
        !self.module.contains(result, Contents::VARIABLE) || {
            let remaining = self.remaining(call);
            let awaited: Types =
                remaining.atoms.iter().filter_map(|&atom| self.body.infer.atoms[atom as usize].expected).collect();
            self.body.infer.system.is_settled(self.module, result, Variance::Out, &awaited, &mut VariableSet::default())
        }
    }

    fn remaining(&self, call: &OpenCall) -> Remaining {
        let mut remaining = Remaining::default();
        self.collect_call(call, &mut remaining);
        remaining
    }

    fn collect_call(&self, call: &OpenCall, remaining: &mut Remaining) {
        remaining.variables.extend(call.variables.clone().filter(|&variable| self.body.infer.system.is_open(variable)));
        self.collect_nodes(&call.waiting, remaining);
    }

    fn collect_nodes(&self, nodes: &[Node], remaining: &mut Remaining) {
        let infer = &self.body.infer;
        for &node in nodes {
            match node {
                Node::Call(call) => self.collect_call(&infer.calls[call as usize], remaining),
                Node::Atom(index) => {
                    let atom = &infer.atoms[index as usize];
                    remaining
                        .variables
                        .extend(atom.variables.iter().copied().filter(|&variable| infer.system.is_open(variable)));
                    remaining.atoms.extend((!atom.is_analyzed).then_some(index));
                    self.collect_nodes(&atom.waiting, remaining);
                }
            }
        }
    }

    /// The types that must be known before an atom can be analyzed.
    pub(in crate::resolve) fn atom_inputs(&self, atom: u32) -> Types {
        let atom = &self.body.infer.atoms[atom as usize];
        let expected = atom.expected.map(|expected| self.current(expected));
        match &atom.kind {
            AtomKind::Lambda(shape) => {
                shape.receiver.iter().chain(&shape.parameters).map(|&ty| self.current(ty)).collect()
            }
            AtomKind::Reference if expected.is_some_and(|expected| self.module.function_family(expected).is_some()) => {
                let arguments = expected.map_or(&[][..], |expected| self.module.arguments(expected));
                arguments.iter().rev().skip(1).rev().map(|argument| argument.ty).collect()
            }
            _ => expected.into_iter().collect(),
        }
    }

    fn atom_output(&self, atom: u32) -> Option<Type> {
        let atom = &self.body.infer.atoms[atom as usize];
        match &atom.kind {
            AtomKind::Lambda(shape) => Some(shape.result),
            AtomKind::Reference => self.module.arguments(atom.expected?).last().map(|result| result.ty),
            AtomKind::Shapeless => None,
        }
    }

    fn is_ready(&self, atom: u32) -> bool {
        let outer_variables = self.body.infer.builder.as_ref().map_or(0, |builder| builder.outer_variables);
        self.atom_inputs(atom)
            .into_iter()
            .all(|input| !self.module.any_variable(input, |variable| variable >= outer_variables))
    }

    fn run_completion(&mut self, call: &OpenCall, is_full: bool) {
        loop {
            let remaining = self.remaining(call);
            if remaining.variables.is_empty() && remaining.atoms.is_empty() {
                return;
            }
            if let Some(&atom) = remaining.atoms.iter().find(|&&atom| self.is_ready(atom)) {
                self.analyze_atom(atom);
            } else if !(is_full && self.prepare_an_atom(call, &remaining)
                || self.fix_readiest(call, &remaining, is_full)
                || is_full && self.make_do(call, &remaining))
            {
                return;
            }
        }
    }

    fn awaited_variables(&self, remaining: &Remaining) -> VariableSet {
        let outputs = remaining.atoms.iter().filter_map(|&atom| self.atom_output(atom));
        self.body.infer.system.related(self.module, outputs, &[])
    }

    /// What a lambda returns depends on what it is given.
    fn atom_links(&self, remaining: &Remaining) -> SmallVec<[(Type, Type); 2]> {
        let links = |&atom: &u32| {
            self.atom_output(atom)
                .into_iter()
                .flat_map(move |output| self.atom_inputs(atom).into_iter().map(move |input| (input, output)))
        };
        remaining.atoms.iter().flat_map(links).collect()
    }

    /// Gives a shape to a lambda that has none, or fixes a variable that one of the lambdas takes.
    fn prepare_an_atom(&mut self, call: &OpenCall, remaining: &Remaining) -> bool {
        remaining.atoms.iter().any(|&atom| self.revise_expected_type(atom, false))
            || remaining.atoms.iter().any(|&atom| self.fix_an_input(call.expr, atom, remaining))
            || remaining.atoms.iter().any(|&atom| self.revise_expected_type(atom, true))
    }

    fn fix_an_input(&mut self, expr: ExprId, atom: u32, remaining: &Remaining) -> bool {
        let (m, system) = (self.module, &self.body.infer.system);
        if matches!(self.body.infer.atoms[atom as usize].kind, AtomKind::Shapeless) {
            return false;
        }
        let mut inputs = SmallVec::<[u32; 4]>::new();
        for input in self.atom_inputs(atom) {
            m.any_variable(input, |variable| (inputs.push(variable), false).1);
        }
        // The one variable of a lone input needs no rival.
        let related = (remaining.variables.len() > 1).then(|| system.related(m, self.atom_inputs(atom), &[]));
        let others = remaining
            .variables
            .iter()
            .copied()
            .filter(|&variable| related.as_ref().is_some_and(|related| related.contains(variable)));
        let candidates = inputs.iter().copied().filter(|variable| remaining.variables.contains(variable)).chain(others);
        match system.readiest(m, candidates, &self.awaited_variables(remaining)) {
            Some((variable, readiness)) if readiness > Readiness::Unconstrained => self.fix(expr, variable),
            _ => return false,
        }
        true
    }

    /// Fixes the variables in a lambda's parameter types, as far as they are constrained.
    pub(in crate::resolve) fn fix_inputs(&mut self, call: &OpenCall, atom: u32) -> bool {
        while !self.is_ready(atom) && self.fix_an_input(call.expr, atom, &self.remaining(call)) {}
        self.is_ready(atom)
    }

    fn fix_readiest(&mut self, call: &OpenCall, remaining: &Remaining, is_full: bool) -> bool {
        let (m, infer) = (self.module, &self.body.infer);
        let outer = infer
            .builder
            .iter()
            .flat_map(|builder| &infer.system.variables[..builder.outer_variables as usize])
            .map(|variable| variable.ty);
        let kept = infer.system.related(m, outer.chain((!is_full).then_some(call.result)), &self.atom_links(remaining));
        let fixable = remaining.variables.iter().copied().filter(|&variable| !kept.contains(variable));
        match infer.system.readiest(m, fixable, &self.awaited_variables(remaining)) {
            Some((variable, readiness)) if readiness > Readiness::Unconstrained => self.fix(call.expr, variable),
            _ => return false,
        }
        true
    }

    pub(in crate::resolve) fn fix(&mut self, expr: ExprId, variable: u32) {
        let (m, system) = (self.module, &mut self.body.infer.system);
        let ty = system.result_type(m, variable);
        let is_empty = m.head(ty) == TypeKind::Intersection && system.has_disjoint_bounds(m, variable);
        if !system.fix(m, variable, ty) {
            self.error(
                "NEW_INFERENCE_ERROR",
                self.span(expr),
                "no type arguments satisfy all the arguments of this call",
            );
        } else if is_empty {
            self.unsupported(self.span(expr), "a type argument that is inferred as an empty intersection");
        }
    }

    /// A value whose type is still a variable cannot be a receiver, so the variable is fixed with what is known.
    pub(in crate::resolve) fn fix_for_receiver(&mut self, expr: ExprId) {
        let (m, ty) = (self.module, self.current(self.ty(expr)));
        if let TypeKind::Variable(variable) = m.head(ty)
            && self.body.infer.system.readiness(m, variable, &VariableSet::default()) > Readiness::Unconstrained
        {
            self.fix(expr, variable);
        }
        self[expr].ty = self.current(ty);
    }

    /// When nothing is constrained enough: lets a lambda's body constrain its own parameters, or gives up.
    fn make_do(&mut self, call: &OpenCall, remaining: &Remaining) -> bool {
        let m = self.module;
        let is_builder = |&&atom: &&u32| {
            matches!(self.body.infer.atoms[atom as usize].kind, AtomKind::Lambda(_))
                && self.atom_inputs(atom).iter().any(|&input| {
                    m.contains(input, Contents::VARIABLE) && !matches!(m.head(input), TypeKind::Variable(_))
                })
        };
        let in_builder = self.body.infer.builder.is_some();
        if let Some(&atom) = remaining.atoms.iter().find(is_builder).or(remaining.atoms.first().filter(|_| in_builder))
        {
            self.analyze_builder(atom);
        } else if let Some(&variable) = remaining.variables.first().filter(|_| !in_builder) {
            self.give_up_on(call.expr, variable);
        } else if let Some(&atom) = remaining.atoms.first() {
            self.analyze_atom(atom);
        } else {
            return false;
        }
        true
    }

    fn give_up_on(&mut self, expr: ExprId, variable: u32) {
        let (m, system) = (self.module, &mut self.body.infer.system);
        let is_bottom = system
            .constraints(variable)
            .any(|constraint| constraint.kind == BoundKind::Lower && constraint.is_proper());
        if is_bottom
            || matches!(self[expr].kind, ExprKind::When { .. } | ExprKind::Try { .. })
                && self.body.infer.system.variables[variable as usize].parameter.is_none()
        {
            return self.fix(expr, variable);
        }
        let system = &mut self.body.infer.system;
        let name =
            system.variables[variable as usize].parameter.map(|parameter| format!("`{}`", m.text(m[parameter].name)));
        system.fix(m, variable, Type::ERROR);
        if self.body.in_failed_call == 0 && !self.has_failed_part(expr) {
            let message = format!(
                "not enough is known to infer the type {}: write it out",
                name.as_deref().unwrap_or("of a lambda's parameter")
            );
            self.error("CANNOT_INFER_PARAMETER_TYPE", self.span(expr), message);
        }
    }

    /// Whether something inside the expression already has no type, which is reason enough for more trouble.
    pub(in crate::resolve) fn has_failed_part(&self, expr: ExprId) -> bool {
        let mut pending = vec![expr];
        while let Some(part) = pending.pop() {
            if self.module.contains(self.ty(part), Contents::ERROR) {
                return true;
            }
            self.file.tree.for_each_child(part, |child| pending.push(child));
        }
        false
    }

    fn analyze_atom(&mut self, atom: u32) {
        match self.body.infer.atoms[atom as usize].kind {
            AtomKind::Reference => self.resolve_postponed_reference(atom),
            AtomKind::Shapeless => self
                .shape_late(atom, self.body.infer.atoms[atom as usize].expected.map(|expected| self.current(expected))),
            AtomKind::Lambda(_) => {
                self.analyze_lambda(atom, true);
                self.constrain_lambda_results(atom, true);
            }
        }
    }

    fn analyze_builder(&mut self, atom: u32) {
        let infer = &mut self.body.infer;
        let outer = infer
            .builder
            .replace(super::Builder { outer_variables: infer.system.next_variable(), deferred: SmallVec::new() });
        self.analyze_atom(atom);
        let infer = &mut self.body.infer;
        let deferred = std::mem::replace(&mut infer.builder, outer).into_iter().flat_map(|builder| builder.deferred);
        infer.atoms[atom as usize].waiting.extend(deferred);
    }
}
