//! Checks one candidate against a site, adding its constraints to the system.

use super::{Candidate, Flaw, Site, Use, Value};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::infer::{Node, OpenCall, Reason};
use crate::source::Span;

impl Resolver<'_> {
    /// Rules out most overloads by the class of a receiver or of a lone argument, which costs far less than applying them.
    pub(super) fn obvious_flaw(&self, site: &Site, candidate: Candidate) -> Option<Flaw> {
        let m = self.module;
        let symbol = &m[candidate.callable];
        let is_unrelated =
            |actual, declared| m.class_of(declared).is_some_and(|declared| m.is_unrelated(actual, declared));
        if symbol
            .receiver
            .zip(candidate.extension)
            .is_some_and(|(declared, value)| is_unrelated(self.value_type(value), declared))
        {
            return Some(Flaw::WrongReceiver);
        }
        if let ([expr], [Parameter { ty: expected, vararg: None, .. }]) = (&site.arguments[..], &symbol.parameters[..])
        {
            let (actual, can_convert) = (
                self.ty(*expr),
                m.class_of(*expected).and_then(|class| m.kind_of(class)) == Some(ClassKind::Interface),
            );
            if !can_convert && is_unrelated(actual, *expected) {
                return Some(Flaw::Mismatch { expr: *expr, actual, expected: *expected });
            }
        }
        let extra = site
            .arguments
            .get(symbol.parameters.len())
            .filter(|_| symbol.parameters.iter().all(|parameter| parameter.vararg.is_none()));
        extra.map(|&argument| Flaw::TooManyArguments(argument))
    }

    pub(super) fn apply(&mut self, site: &Site, candidate: Candidate) -> (OpenCall, Option<Flaw>) {
        let mut call = OpenCall::new(site.expr, Some(candidate), self.body.infer.system.next_variable());
        let flaw = match self.constrain_candidate(site, candidate, &mut call) {
            Err(flaw) => Some(flaw),
            Ok(unsafe_call) => self.lesser_flaw(site, candidate, unsafe_call),
        };
        (call, flaw)
    }

    /// A nullable receiver is the one flaw after which checking goes on.
    fn constrain_candidate(
        &mut self,
        site: &Site,
        candidate: Candidate,
        call: &mut OpenCall,
    ) -> Result<Option<Flaw>, Flaw> {
        let m = self.module;
        let symbol = &m[candidate.callable];
        let parameters = if matches!(site.usage, Use::Call(_)) {
            self.map_arguments(site, candidate.callable)?
        } else {
            Default::default()
        };
        let substitution = self.instantiate(site, symbol, call)?;
        let mut unsafe_call = candidate
            .dispatch
            .map(|value| self.value_type(value))
            .filter(|&ty| m.needs_null_check(ty))
            .map(Flaw::UnsafeCall);
        if let Some((declared, value)) = symbol.receiver.zip(candidate.extension) {
            let (expected, actual) = (substitution.apply(m, declared), self.value_type(value));
            let actual = if m.contains(expected, Contents::VARIABLE) { m.capture(actual, false) } else { actual };
            let system = &mut self.body.infer.system;
            if !system.if_compatible(|system| system.require_subtype(m, actual, expected, Reason::Argument)) {
                if m.is_nothing_like(actual)
                    || !system.require_subtype(m, m.definitely_not_null(actual), expected, Reason::Argument)
                {
                    return Err(Flaw::WrongReceiver);
                }
                unsafe_call = Some(Flaw::UnsafeCall(actual));
            }
        }
        if let Use::Reference { expected, .. } = site.usage {
            self.constrain_reference_type(site, candidate, &substitution, expected, call)?;
        }
        for (&expr, &index) in site.arguments.iter().zip(&parameters) {
            self.constrain_parameter(call, expr, index, &symbol.parameters[index as usize], &substitution)?;
        }
        self.resolve_references_eagerly(&call.waiting)?;
        Ok(unsafe_call)
    }

    /// Gives each type parameter its written argument or a fresh variable.
    fn instantiate(&mut self, site: &Site, symbol: &Callable, call: &mut OpenCall) -> Result<Substitution, Flaw> {
        let m = self.module;
        if !site.type_arguments.is_empty() && site.type_arguments.len() != symbol.type_parameters.len() {
            return Err(Flaw::TypeArgumentCount);
        }
        let system = &mut self.body.infer.system;
        for (index, &parameter) in symbol.type_parameters.iter().enumerate() {
            call.type_arguments.push(match site.type_arguments.get(index).map(|argument| argument.ty) {
                None | Some(Type::UNKNOWN) => system.add_variable(m, Some(parameter)),
                Some(written) if m[parameter].is_java => {
                    let flexible = m.made_flexible(m.marked_nullable(written, false));
                    if m.is_marked_nullable(written) {
                        m.with_attributes(m.with_mark(flexible, Marks::LOSES_NULLABILITY), |attributes| {
                            attributes.explicit_argument = Some(written)
                        })
                    } else {
                        flexible
                    }
                }
                Some(written) => written,
            });
        }
        call.variables.end = system.next_variable();
        for variable in call.variables.clone() {
            system.variables[variable as usize].callee_result = symbol.return_type.get().copied();
        }
        let substitution = Substitution::new(&symbol.type_parameters, call.type_arguments.iter().copied());
        for (&parameter, &argument) in symbol.type_parameters.iter().zip(&call.type_arguments) {
            for &bound in m[parameter].bounds().iter().filter(|&&bound| bound != Type::NULLABLE_ANY) {
                let bound = substitution.apply(m, bound);
                if !system.require_subtype(m, argument, bound, Reason::DeclaredBound) {
                    return Err(Flaw::BoundViolated { argument, bound });
                }
            }
        }
        Ok(substitution)
    }

    /// What is wrong with a candidate whose arguments fit, worst first.
    fn lesser_flaw(&self, site: &Site, candidate: Candidate, unsafe_call: Option<Flaw>) -> Option<Flaw> {
        let m = self.module;
        let symbol = &m[candidate.callable];
        match site.usage {
            _ if !self.can_see(candidate, symbol.status().visibility) => Some(Flaw::Invisible),
            _ if unsafe_call.is_some() => unsafe_call,
            Use::Call(CallForm::Operator | CallForm::Invoke) if !symbol.is(Modifiers::OPERATOR) => {
                Some(Flaw::NotOperator)
            }
            Use::Call(CallForm::Infix) if !symbol.is(Modifiers::INFIX) => Some(Flaw::NotInfix),
            _ if m.has_annotation(candidate.callable, ClassId::LOW_PRIORITY_IN_OVERLOAD_RESOLUTION) => {
                Some(Flaw::LowPriority)
            }
            _ => None,
        }
    }

    /// Adds what only the chosen candidate needs: its result type, and how it runs its lambdas.
    pub(in crate::resolve) fn prepare_callee(&mut self, site: &Site, call: &mut OpenCall) {
        let m = self.module;
        let Some(candidate) = call.candidate else { return };
        let symbol = &m[candidate.callable];
        if call.result == Type::UNKNOWN {
            let declared = self.result_type_of(candidate.callable, site.name_span);
            // Type arguments written for a Java constructor are flexible for its parameters, but not in the type made.
            let written = |index: usize| {
                site.type_arguments.get(index).map(|argument| argument.ty).filter(|&ty| ty != Type::UNKNOWN)
            };
            let arguments = call.type_arguments.iter().enumerate().map(|(index, &ty)| {
                written(index)
                    .filter(|_| {
                        symbol.kind == CallableKind::Constructor
                            || matches!(symbol.provenance, Provenance::SamConstructor(_))
                    })
                    .unwrap_or(ty)
            });
            call.result = Substitution::new(&symbol.type_parameters, arguments).apply(m, declared);
            for (index, argument) in call.type_arguments.iter_mut().enumerate() {
                if written(index).is_some_and(|written| written != *argument) {
                    *argument = m.with_attributes(m.without_marks(*argument, Marks::LOSES_NULLABILITY), |attributes| {
                        attributes.explicit_argument = written(index)
                    });
                }
            }
        }
        if matches!(self[site.expr].kind, ExprKind::Call(_)) {
            self.prepare_lambdas(call);
        }
        if let Some(Value::Expr(receiver)) = candidate.extension.or(candidate.dispatch) {
            call.waiting.extend(self.open_call_in(receiver).map(Node::Call));
        }
    }

    pub(super) fn prepare_lambdas(&mut self, call: &OpenCall) {
        let m = self.module;
        let Some(callable) = call.candidate.map(|candidate| candidate.callable) else { return };
        let symbol = &m[m.original(callable)];
        let is_inline = symbol.is(Modifiers::INLINE)
            || symbol.kind == CallableKind::Constructor
                && symbol.return_type.get().is_some_and(|&ty| m.array_element_type(ty).is_some());
        for &node in &call.waiting {
            let Node::Atom(atom) = node else { continue };
            let lambda = self.body.infer.atoms[atom as usize].expr;
            let Some(argument) = call.arguments.iter().find(|argument| self.innermost_value(argument.expr) == lambda)
            else {
                continue;
            };
            let (index, ExprKind::Function { function, .. }) = (argument.parameter as usize, self[lambda].kind) else {
                continue;
            };
            let parameter = symbol.parameters[index];
            let inlining = match () {
                _ if parameter.vararg.is_some() => Inlining::Unknown,
                _ if !is_inline
                    || parameter.modifiers.contains(Modifiers::NOINLINE)
                    || m.function_family(parameter.ty).is_none() =>
                {
                    Inlining::NoInline
                }
                _ if parameter.modifiers.contains(Modifiers::CROSSINLINE) => Inlining::CrossInline,
                _ => Inlining::Inline,
            };
            let promised = symbol.contract.get().into_iter().flatten().find_map(|effect| match *effect {
                Effect::CallsInPlace { subject, kind } if subject == Subject::Parameter(index) => Some(kind),
                _ => None,
            });
            self[function].inlining = inlining;
            self[function].invocation = promised.or((inlining == Inlining::Inline).then_some(InvocationKind::Unknown));
        }
    }

    /// The return type of a callable, inferring it from its body first if need be.
    pub(in crate::resolve) fn result_type_of(&mut self, callable: CallableId, span: Span) -> Type {
        let m = self.module;
        let symbol = &m[callable];
        if let Some(&ty) = symbol.return_type.get() {
            return ty;
        }
        let base = match &symbol.provenance {
            Provenance::Source(source) => {
                self.resolve_on_demand(*source, span);
                return symbol.return_type.get().copied().unwrap_or_else(|| {
                    let message = format!("the type of `{}` depends on itself: write it out", m.text(symbol.name));
                    self.error("TYPECHECKER_HAS_RUN_INTO_RECURSIVE_PROBLEM", span, message);
                    Type::ERROR
                });
            }
            Provenance::Intersection(bases) => bases[0],
            Provenance::Substitution(base)
            | Provenance::Delegated(base)
            | Provenance::Generated(base)
            | Provenance::Accessors { getter: base, .. } => *base,
            _ => return Type::ERROR,
        };
        let ty = self.result_type_of(base, span);
        *symbol
            .return_type
            .get_or_init(|| symbol.pending_substitution.as_ref().map_or(ty, |substitution| substitution.apply(m, ty)))
    }
}
