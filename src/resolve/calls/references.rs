//! Callable references: `::f`, `a::f` and `A::f`.

use std::mem;

use smallvec::SmallVec;

use super::{Candidate, Choice, Flaw, Site, Use, Value};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::infer::{AtomKind, Node, OpenCall, Reason};

use crate::resolve::types::Approximation;

type Types = SmallVec<[Type; 4]>;

impl Resolver<'_> {
    /// Resolves the references among some arguments. One that is ambiguous waits until more is known.
    pub(in crate::resolve) fn resolve_references_eagerly(&mut self, nodes: &[Node]) -> Result<(), Flaw> {
        for &node in nodes {
            if let Node::Atom(atom) = node
                && matches!(self.body.infer.atoms[atom as usize].kind, AtomKind::Reference)
                && let Err(failure) = self.try_reference(atom)
                && let (site, Choice::Failed(_)) = *failure
            {
                return Err(Flaw::UnresolvedReference(site.expr));
            }
        }
        Ok(())
    }

    /// The same where there is no candidate to reject: a failure waits too, and is reported in the end.
    pub(in crate::resolve) fn resolve_references_now(&mut self, nodes: &[Node]) {
        for node in nodes.chunks(1) {
            self.resolve_references_eagerly(node).ok();
        }
    }

    pub(in crate::resolve) fn resolve_postponed_reference(&mut self, atom: u32) {
        if let Err(failure) = self.try_reference(atom) {
            let (site, choice) = *failure;
            self.body.infer.atoms[atom as usize].is_analyzed = true;
            if self.body.in_failed_call == 0 {
                self.report_failure(&site, &choice);
            }
            self.abandon(&site);
        }
    }

    fn try_reference(&mut self, atom: u32) -> Result<(), Box<(Site, Choice)>> {
        let (expr, expected) =
            (self.body.infer.atoms[atom as usize].expr, self.body.infer.atoms[atom as usize].expected);
        let ExprKind::CallableReference { access, has_question_mark } = self[expr].kind else { return Ok(()) };
        let unbound = access.receiver.and_then(|receiver| self.type_before_colons(receiver, has_question_mark));
        let site = self.site(
            expr,
            Use::Reference { expected: expected.map(|expected| self.current(expected)), unbound },
            access,
            List::EMPTY,
        );
        let place = self.body.infer.places.get(&expr).map_or(self.scope, |place| place.scope);
        let scope = mem::replace(&mut self.scope, place);
        let choice = self.choose(&site);
        self.scope = scope;
        let Choice::Callee(call, None) = choice else {
            let choice = if let Choice::Callee(call, Some(flaw)) = choice {
                Choice::Failed(call.candidate.map(|candidate| (candidate, flaw)).into_iter().collect())
            } else {
                choice
            };
            return Err(Box::new((site, choice)));
        };
        let infer = &mut self.body.infer;
        infer.calls.push(call);
        let atom = &mut infer.atoms[atom as usize];
        atom.is_analyzed = true;
        atom.waiting.push(Node::Call(infer.calls.len() as u32 - 1));
        Ok(())
    }

    /// The type that stands before `::`, if it is a type and not an object or an expression.
    pub(in crate::resolve) fn type_before_colons(&mut self, receiver: ExprId, is_nullable: bool) -> Option<Type> {
        let m = self.module;
        let ty = match self[receiver].kind {
            ExprKind::Qualifier { class: Some(class), type_arguments, .. }
                if is_nullable || m.kind_of(m.expanded_class(class)?) != Some(ClassKind::Object) =>
            {
                let mut arguments = self.resolve_type_arguments(type_arguments);
                arguments.resize(arguments.len().max(m.class(class)?.own_type_parameters), Projection::STAR);
                self.applied_class(class, arguments)
            }
            ExprKind::ReifiedParameter(parameter) => m.parameter_type(parameter),
            _ => return None,
        };
        Some(if is_nullable { m.marked_nullable(ty, true) } else { ty })
    }

    /// Works out the type of a reference to this candidate, and requires it to be what is expected.
    pub(super) fn constrain_reference_type(
        &mut self,
        site: &Site,
        candidate: Candidate,
        substitution: &Substitution,
        expected: Option<Type>,
        call: &mut OpenCall,
    ) -> Result<(), Flaw> {
        let m = self.module;
        let symbol = &m[candidate.callable];
        let unbound = [candidate.dispatch, candidate.extension]
            .into_iter()
            .find_map(|value| if let Some(Value::Unbound(ty)) = value { Some(ty) } else { None });
        let mut inputs: Types = unbound.into_iter().collect();
        let result = substitution.apply(m, self.result_type_of(candidate.callable, site.name_span));
        call.result = if symbol.is_variable() {
            let is_mutable = symbol.is(Modifiers::MUTABLE)
                && symbol.setter_visibility.is_none_or(|visibility| self.can_see(candidate, visibility));
            m.property_reference_type(is_mutable, unbound, m.approximate_up(result, Approximation::Bound))
        } else {
            let model = expected.filter(|&expected| m.function_family(expected).is_some());
            let wanted = model.and_then(|model| m.arguments(model).split_last());
            let declared = || symbol.parameters.iter().map(|parameter| self.named_parameter_type(parameter));
            let adapted =
                wanted.and_then(|(_, wanted)| self.adapted_parameters(candidate.callable, wanted.get(inputs.len()..)?));
            let drops_result = wanted.is_some_and(|(wanted, _)| m.is_unit(wanted.ty)) && !m.is_unit(result);
            let is_suspend = symbol.is(Modifiers::SUSPEND)
                || model.and_then(|model| m.function_family(model)).is_some_and(FunctionFamily::is_suspend);
            inputs.extend(
                adapted.unwrap_or_else(|| declared().collect()).into_iter().map(|ty| substitution.apply(m, ty)),
            );
            m.function_type(
                FunctionFamily::new(true, is_suspend),
                &inputs,
                if drops_result { Type::UNIT } else { result },
                unbound.is_some() && symbol.receiver.is_some(),
            )
        };
        match expected {
            Some(expected) if !self.body.infer.system.require_subtype(m, call.result, expected, Reason::Argument) => {
                Err(Flaw::Mismatch { expr: site.expr, actual: call.result, expected })
            }
            _ => Ok(()),
        }
    }

    fn named_parameter_type(&self, parameter: &Parameter) -> Type {
        self.module.with_attributes(parameter.ty, |attributes| attributes.parameter_name = Some(parameter.name))
    }

    /// The parameter types when a function has to leave out defaults, or spread a `vararg`, to take `wanted`.
    fn adapted_parameters(&self, function: CallableId, wanted: &[Projection]) -> Option<Types> {
        let m = self.module;
        let parameters = &m[function].parameters;
        let mut types = Types::new();
        let mut next = 0;
        for wanted in wanted {
            let parameter = parameters.get(next)?;
            let element = parameter.vararg.filter(|_| {
                m.array_element_type(wanted.ty).is_none() && !matches!(m.head(wanted.ty), TypeKind::Variable(_))
            });
            types.push(element.unwrap_or_else(|| self.named_parameter_type(parameter)));
            next += usize::from(element.is_none());
        }
        (next..parameters.len())
            .all(|index| parameters[index].vararg.is_some() || m.has_default_value(function, index))
            .then_some(types)
    }
}

impl crate::resolve::Module {
    /// `KProperty1<T, V>` and its kin.
    pub(crate) fn property_reference_type(&self, is_mutable: bool, receiver: Option<Type>, value: Type) -> Type {
        let name = format!("K{}Property{}", if is_mutable { "Mutable" } else { "" }, usize::from(receiver.is_some()));
        let arguments: Projections = receiver.into_iter().chain([value]).map(Projection::from).collect();
        self.class_type(self.top_level_class(Name::KOTLIN_REFLECT, self.name(&name)), &arguments)
    }
}
