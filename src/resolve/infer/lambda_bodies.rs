//! Resolves the body of a lambda once its parameter types are known, and constrains what it returns.

use std::mem;

use smallvec::SmallVec;

use super::{Atom, AtomKind, LambdaShape, Nodes, Place, Reason};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::body::{Expect, Expected, OpenLambda};
use crate::resolve::calls::Flaw;
use crate::resolve::scopes::ScopeKind;
use crate::resolve::types::{Approximation, BoundKind};

impl Resolver<'_> {
    /// Notes where a lambda or a reference stands. It is resolved with the call that it is an argument of.
    pub(in crate::resolve) fn postpone(&mut self, expr: ExprId, expect: Expect) {
        self.body.infer.places.insert(expr, Place { scope: self.scope, flow: self.body.flow.clone() });
        if expect.completes() || expect.ty().is_some() {
            self.complete_alone(expr, expect.ty());
        }
    }

    pub(in crate::resolve) fn shape_of(&self, atom: u32) -> Option<&LambdaShape> {
        if let AtomKind::Lambda(shape) = &self.body.infer.atoms[atom as usize].kind { Some(shape) } else { None }
    }

    pub(in crate::resolve) fn shape_mut(&mut self, atom: u32) -> Option<&mut LambdaShape> {
        if let AtomKind::Lambda(shape) = &mut self.body.infer.atoms[atom as usize].kind { Some(shape) } else { None }
    }

    /// `uses_result_type` is false when the result is to choose among overloads.
    pub(in crate::resolve) fn analyze_lambda(&mut self, atom: u32, uses_result_type: bool) {
        self.body.infer.atoms[atom as usize].is_analyzed = true;
        let expr = self.body.infer.atoms[atom as usize].expr;
        let (Some(function), Some(shape)) = (self.function_of(atom), self.shape_of(atom).cloned()) else { return };
        let Some(place) = self.body.infer.places.remove(&expr) else { return };
        self.declare_inputs(function, &shape);
        let expected = self.expected_result(shape.result).filter(|_| uses_result_type);
        let (scope, flow) = (mem::replace(&mut self.scope, place.scope), mem::replace(&mut self.body.flow, place.flow));
        self.enter_function(function);
        self.body.lambdas.push(OpenLambda {
            function,
            expected,
            results: SmallVec::new(),
            has_bare_return: false,
            can_return: false,
        });
        let last = self[function].body.and_then(|body| self.resolve_lambda_body(function, body, expected));
        let Some(mut lambda) = self.body.lambdas.pop() else { return };
        let ends = !mem::replace(&mut self.body.flow, flow).is_dead || lambda.can_return;
        self.scope = scope;
        self.leave_lambda(function, ends);
        let returns_unit = lambda.has_bare_return || expected.is_some_and(|expected| self.module.is_unit(expected));
        match last {
            Some(last) if returns_unit => self.complete_alone_as(last, Expect::Type(Expected::lenient(Type::UNIT))),
            last => lambda.results.extend(last),
        }
        if let Some(shape) = self.shape_mut(atom) {
            (shape.results, shape.returns_unit) = (lambda.results, returns_unit);
        }
    }

    /// Gives the last expression, unless that is a `return` from the lambda itself.
    fn resolve_lambda_body(&mut self, function: FunctionId, body: ExprId, expected: Option<Type>) -> Option<ExprId> {
        if self[function].kind == FunctionKind::Anonymous {
            self.resolve_expr(body, Expect::Statement);
            return None;
        }
        self.enter(ScopeKind::Block);
        self.resolve_block_here(
            body,
            expected.map_or(Expect::Loose, |expected| Expect::Type(Expected::lenient(expected))),
        );
        let ExprKind::Block(statements) = self[body].kind else { return None };
        let last = *self[statements].last()?;
        (!matches!(self[last].kind, ExprKind::Return { target, .. } if target == Some(function))).then_some(last)
    }

    fn expected_result(&self, result: Type) -> Option<Type> {
        let (m, result) = (self.module, self.current(result));
        let TypeKind::Variable(variable) = m.head(result) else {
            return (!m.contains(result, Contents::VARIABLE)).then_some(result);
        };
        let mut constraints = self.body.infer.system.constraints(variable);
        constraints
            .any(|constraint| constraint.kind != BoundKind::Lower && m.is_unit(constraint.ty))
            .then_some(Type::UNIT)
    }

    fn declare_inputs(&mut self, function: FunctionId, shape: &LambdaShape) {
        let Function { header, kind, parameters, receiver, .. } = self[function];
        if kind == (FunctionKind::Lambda { has_arrow: false }) && shape.parameters.len() == 1 {
            let origin = header.origin.with(Sugar::ImplicitParameter);
            let ty = self.file.tree.add(TypeRef::implicit(Type::UNKNOWN, origin.span));
            let header = Header {
                name: Name::IT,
                origin,
                name_span: crate::source::Span::empty(origin.span.start),
                ..Header::default()
            };
            let it = self.file.tree.add(Variable::new(header, VariableKind::Parameter, ty));
            self[function].parameters = self.file.tree.add_list([it]);
        }
        let written = self[self[function].parameters]
            .iter()
            .map(|&parameter| self[parameter].ty)
            .collect::<SmallVec<[TypeRefId; 3]>>();
        for (type_ref, ty) in
            written.into_iter().zip(shape.parameters.iter().copied()).chain(receiver.zip(shape.receiver))
        {
            if self[type_ref].ty != Type::UNKNOWN {
                continue;
            }
            if ty == Type::UNKNOWN && self.body.in_failed_call == 0 && !parameters.is_empty() {
                self.error(
                    "VALUE_PARAMETER_WITHOUT_EXPLICIT_TYPE",
                    self[type_ref].span,
                    "the type of this parameter cannot be inferred: write it out",
                );
            }
            let ty = if ty == Type::UNKNOWN {
                Type::ERROR
            } else {
                self.module.approximate_up(self.current(ty), Approximation::Expression)
            };
            self.set_inferred_type(type_ref, self.module.without_parameter_name(ty));
        }
        if shape.receiver.is_none() {
            self[function].receiver = None;
        }
    }

    pub(in crate::resolve) fn set_inferred_type(&mut self, type_ref: TypeRefId, ty: Type) {
        self[type_ref].ty = ty;
        if self.module.contains(ty, Contents::VARIABLE) {
            self.body.infer.unsettled_types.push(type_ref);
        }
    }

    /// Ties what an analyzed lambda returns to its result type. Returns false if something does not fit.
    pub(in crate::resolve) fn constrain_lambda_results(&mut self, atom: u32, reports: bool) -> bool {
        let Some(LambdaShape { result, results, returns_unit, .. }) = self.shape_of(atom).cloned() else { return true };
        let mut waiting = Nodes::new();
        let mut flaws: SmallVec<[Flaw; 1]> =
            results.iter().filter_map(|&value| self.constrain_argument(value, result, &mut waiting).err()).collect();
        let is_anonymous =
            self.function_of(atom).is_some_and(|function| self[function].kind == FunctionKind::Anonymous);
        if (returns_unit || results.is_empty() && !is_anonymous)
            && !self.body.infer.system.require_subtype(self.module, Type::UNIT, result, Reason::Argument)
        {
            flaws.push(Flaw::Mismatch {
                expr: self.body.infer.atoms[atom as usize].expr,
                actual: Type::UNIT,
                expected: result,
            });
        }
        flaws.extend(self.resolve_references_eagerly(&waiting).err());
        if reports {
            flaws.iter().for_each(|&flaw| self.report_argument_flaw(flaw, "RETURN_TYPE_MISMATCH"));
            self.body.infer.atoms[atom as usize].waiting.extend(waiting);
        }
        flaws.is_empty()
    }

    pub(super) fn write_back_lambda(&mut self, atom: u32, shape: &LambdaShape, is_in_vararg: bool) {
        let m = self.module;
        let Some(function) = self.function_of(atom) else { return };
        let Atom { expr, expected, .. } = self.body.infer.atoms[atom as usize];
        // The compiler forgets what was expected of the elements of a `vararg`.
        let expected = expected
            .filter(|_| !is_in_vararg)
            .map(|expected| self.current(expected))
            .filter(|&expected| m.function_family(expected).is_some());
        let expected = expected
            .and_then(|expected| m.arguments(expected).last())
            .filter(|result| !result.is_star())
            .map(|result| result.ty);
        let mut result =
            m.approximate_up(expected.unwrap_or_else(|| self.current(shape.result)), Approximation::Expression);
        for &value in &shape.results {
            self.settle(value, Some(result));
        }
        let Function { return_type, body, kind, parameters, receiver, .. } = self[function];
        if self[return_type].ty == Type::UNKNOWN {
            let types = || shape.results.iter().map(|&value| self.ty(value)).filter(|&ty| !m.is_nothing(ty));
            if shape.returns_unit || types().next().is_some() && types().all(|ty| m.is_exactly(ty, ClassId::UNIT)) {
                result = Type::UNIT;
            }
            self[return_type].ty = result;
        }
        if let Some(body) = body.filter(|_| kind != FunctionKind::Anonymous) {
            self.settle(body, None);
            if !m.is_exactly(result, ClassId::UNIT) {
                self.return_last_expression(function, body);
            }
        }
        let written = |type_ref: TypeRefId| self.current(self[type_ref].ty);
        let parameters = self[parameters].iter().map(|&parameter| written(self[parameter].ty)).collect();
        let ty = self.type_of_shape(&LambdaShape {
            receiver: receiver.map(written),
            parameters,
            result: written(return_type),
            ..shape.clone()
        });
        self[expr].ty = ty;
    }

    fn return_last_expression(&mut self, function: FunctionId, body: ExprId) {
        let ExprKind::Block(statements) = self[body].kind else { return };
        let Some(slot) = statements.last() else { return };
        let value = self[slot];
        if !self.module.is_nothing(self.ty(value)) && !self[value].kind.is_statement() {
            let origin = self[value].origin.with(Sugar::ImplicitReturn);
            self[slot] =
                self.add_typed(ExprKind::Return { label: None, target: Some(function), value }, origin, Type::NOTHING);
        }
    }
}
