//! Writes the outcome of a completed call into the tree.

use smallvec::SmallVec;

use super::{Argument, AtomKind, Node, OpenCall};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::body::Expect;
use crate::resolve::calls::{Candidate, Value};
use crate::resolve::types::Approximation;

impl Resolver<'_> {
    pub(super) fn write_back(&mut self, call: &OpenCall) {
        self.write_back_nodes(&call.waiting, Some(call));
        for argument in &call.arguments {
            self.settle(argument.expr, Some(self.current(argument.expected)));
        }
        if call.result != Type::UNKNOWN {
            self[call.expr].ty = self.module.approximate_up(self.current(call.result), Approximation::Expression);
        }
        if let Some(resolution) = self.store_callee(call) {
            self.store_arguments(call, resolution);
            self.check_callee(call.expr, resolution);
        }
    }

    fn write_back_nodes(&mut self, nodes: &[Node], parent: Option<&OpenCall>) {
        for &node in nodes {
            match node {
                Node::Call(call) => {
                    let call = self.body.infer.calls[call as usize].clone();
                    self.body.infer.open_calls.remove(&call.expr);
                    self.write_back(&call);
                }
                Node::Atom(index) => {
                    let atom = self.body.infer.atoms[index as usize].clone();
                    self.body.infer.places.remove(&atom.expr);
                    self.write_back_nodes(&atom.waiting, None);
                    if let AtomKind::Lambda(shape) = &atom.kind {
                        self.write_back_lambda(
                            index,
                            shape,
                            parent.is_some_and(|call| self.is_vararg_element(call, atom.expr)),
                        );
                    }
                }
            }
        }
    }

    fn is_vararg_element(&self, call: &OpenCall, expr: ExprId) -> bool {
        let parameters = call.candidate.map_or(&[][..], |candidate| &self.module[candidate.callable].parameters);
        let vararg = parameters.iter().position(|parameter| parameter.vararg.is_some());
        vararg.is_some_and(|vararg| {
            call.arguments.iter().any(|argument| argument.parameter as usize == vararg && argument.expr == expr)
        })
    }

    /// Records what a call resolves to, with its type arguments as far as they are known.
    pub(super) fn store_callee(&mut self, call: &OpenCall) -> Option<Id<Resolution>> {
        let m = self.module;
        let candidate = call.candidate?;
        let settled = |&ty: &Type| m.approximate_up(self.current(ty), Approximation::Expression);
        let type_arguments: SmallVec<[Type; 3]> = call.type_arguments.iter().map(settled).collect();
        let type_arguments = self.file.tree.add_list(type_arguments);
        let callable = self.settled_member(candidate.callable);
        Some(self.store_resolution(call.expr, Candidate { callable, ..candidate }, type_arguments))
    }

    pub(in crate::resolve) fn store_resolution(
        &mut self,
        expr: ExprId,
        candidate: Candidate,
        type_arguments: List<Type>,
    ) -> Id<Resolution> {
        let origin = self[expr].origin;
        let resolution = Resolution {
            callable: candidate.callable,
            dispatch_receiver: candidate.dispatch.and_then(|value| self.value_expr(value, origin)),
            extension_receiver: candidate.extension.and_then(|value| self.value_expr(value, origin)),
            context_arguments: List::EMPTY,
            type_arguments,
            parameters: List::EMPTY,
        };
        let id = self.file.tree.add(resolution);
        match &mut self[expr].kind {
            ExprKind::Access(access)
            | ExprKind::Call(Call { callee: access, .. })
            | ExprKind::CallableReference { access, .. } => access.target = Target::Resolved(id),
            ExprKind::Annotation { resolution, .. } | ExprKind::DelegatedConstructorCall { resolution, .. } => {
                *resolution = Some(id)
            }
            _ => {}
        }
        id
    }

    /// A type with each fixed variable put in as its call shows it.
    fn as_written_back(&self, ty: Type) -> Type {
        let m = self.module;
        m.replace(ty, Contents::VARIABLE, &mut |kind| {
            matches!(kind, TypeKind::Variable(_))
                .then(|| m.approximate_up(self.current(m.simple_type(kind)), Approximation::Expression).into())
        })
    }

    /// A member that was looked up in a type with variables, now that those are fixed.
    fn settled_member(&self, member: CallableId) -> CallableId {
        let m = self.module;
        if !m[member].seen_in.is_some_and(|ty| m.contains(ty, Contents::VARIABLE) && self.current(ty) != ty) {
            return member;
        }
        let mut copy = m[member].clone();
        m.map_signature(&mut copy, |ty| self.as_written_back(ty));
        copy.seen_in = copy.seen_in.map(|ty| self.current(ty));
        m.add_callable(copy)
    }

    /// The expression for a receiver, made up if it is implicit.
    pub(in crate::resolve) fn value_expr(&mut self, value: Value, origin: Origin) -> Option<ExprId> {
        let origin = origin.with(Sugar::ImplicitReceiver);
        match value {
            Value::Expr(expr) => Some(expr),
            Value::Implicit(receiver, ty) => {
                Some(self.add_typed(ExprKind::This { label: None, target: Some(receiver) }, origin, self.current(ty)))
            }
            Value::Object(object) => {
                let expr = self.file.tree.add_expr(ExprKind::Unit, origin);
                self.make_class_qualifier(expr, object, List::EMPTY);
                Some(expr)
            }
            Value::Unbound(_) => None,
        }
    }

    /// Drops names, converts lambdas to interfaces and gathers the elements of a `vararg`.
    fn store_arguments(&mut self, call: &OpenCall, resolution: Id<Resolution>) {
        let parameters = &self.module[self[resolution].callable].parameters;
        let (mut values, mut indices) = (SmallVec::<[ExprId; 4]>::new(), SmallVec::<[u32; 4]>::new());
        for group in call.arguments.chunk_by(|a, b| a.parameter == b.parameter) {
            let Some(parameter) = parameters.get(group[0].parameter as usize) else { continue };
            let elements: SmallVec<[ExprId; 4]> =
                group.iter().map(|argument| self.plain_argument(argument, parameter.vararg.is_some())).collect();
            indices.push(group[0].parameter);
            values.push(match parameter.vararg {
                None => elements[0],
                Some(_) => {
                    let span = self.span(elements[0]).cover(self.span(elements[elements.len() - 1]));
                    let type_arguments = self[self[resolution].type_arguments].iter().copied();
                    let ty = Substitution::new(&self.module[self[resolution].callable].type_parameters, type_arguments)
                        .apply(self.module, parameter.ty);
                    let elements = self.file.tree.add_list(elements);
                    self.add_typed(ExprKind::Vararg(elements), Origin { span, sugar: Sugar::Vararg }, ty)
                }
            });
        }
        self[resolution].parameters = self.file.tree.add_list(indices);
        let Some(old) = self[call.expr].kind.arguments() else { return };
        if self[old] != values[..] {
            let new = self.file.tree.add_list(values);
            self[call.expr].kind.arguments_mut().into_iter().for_each(|arguments| *arguments = new);
        }
    }

    fn plain_argument(&mut self, argument: &Argument, is_vararg: bool) -> ExprId {
        let value = match self[argument.expr].kind {
            ExprKind::NamedArgument { value, .. } if is_vararg => {
                self[argument.expr].kind = ExprKind::Spread(value);
                argument.expr
            }
            ExprKind::NamedArgument { value, .. } => value,
            _ => argument.expr,
        };
        match argument.converts_to {
            Some(interface) => self.add_typed(
                ExprKind::SamConversion(value),
                self[value].origin.with(Sugar::Conversion),
                self.current(interface),
            ),
            None => value,
        }
    }

    /// Gives an integer literal its type, and passes the final type of a value up through what wraps it.
    pub(in crate::resolve) fn settle(&mut self, expr: ExprId, expected: Option<Type>) {
        let m = self.module;
        let ty = self.ty(expr);
        if ty != Type::UNKNOWN && !m.contains(ty, Contents::INTEGER_LITERAL | Contents::VARIABLE) {
            return;
        }
        if let Some(inner) = self.wrapped_value(expr) {
            self.settle(inner, expected);
            let is_safe_call = matches!(self[expr].kind, ExprKind::SafeCall { .. });
            self[expr].ty = if is_safe_call { m.with_nullability(self.ty(inner), true) } else { self.ty(inner) };
        } else if let ExprKind::ArrayLiteral(elements) = self[expr].kind {
            self.resolve_array_literal(expr, elements, Expect::of_type(expected.unwrap_or(Type::ERROR)));
        } else if matches!(
            self[expr].kind,
            ExprKind::When { .. } | ExprKind::Try { .. } | ExprKind::Elvis { .. } | ExprKind::NotNull(_)
        ) {
            self.settle_branches(expr, expected);
        } else if let TypeKind::IntegerLiteral(types) = m[ty].kind {
            self.settle_integer(expr, m.integer_type(types, expected));
        }
    }

    /// Replaces the variables that the code in builder lambdas was resolved with.
    pub(super) fn settle_builder_contents(&mut self) {
        let mut expressions = std::mem::take(&mut self.body.infer.unsettled_expressions);
        expressions.retain(|&expr| {
            self[expr].ty = self.current(self.ty(expr));
            self.module.contains(self.ty(expr), Contents::VARIABLE)
        });
        self.body.infer.unsettled_expressions = expressions;
        let mut types = std::mem::take(&mut self.body.infer.unsettled_types);
        types.retain(|&type_ref| {
            self[type_ref].ty = self.as_written_back(self[type_ref].ty);
            self.module.contains(self[type_ref].ty, Contents::VARIABLE)
        });
        self.body.infer.unsettled_types = types;
    }
}
