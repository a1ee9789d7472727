//! Matches arguments to parameters, and constrains each by its parameter's type.

use smallvec::SmallVec;

use super::{Flaw, Site};
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::infer::{Argument, AtomKind, Node, Nodes, OpenCall, Reason};

impl Resolver<'_> {
    /// The index of the parameter that each argument goes to.
    pub(super) fn map_arguments(&self, site: &Site, callable: CallableId) -> Result<SmallVec<[u32; 4]>, Flaw> {
        let m = self.module;
        let parameters = &m[callable].parameters;
        let is_indexed_set = site.name == Name::SET && self[site.expr].origin.sugar != Sugar::None;
        let mut mapping = SmallVec::<[u32; 4]>::new();
        // The next parameter for a positional argument; `None` once a name has broken the order.
        let mut next = Some(0);
        for (position, &argument) in site.arguments.iter().enumerate() {
            let is_taken = |index: usize| mapping.contains(&(index as u32));
            let index = match self[argument].kind {
                ExprKind::NamedArgument { .. }
                    if m.is_from_java(callable)
                        && m[callable].owner.and_then(|owner| m.kind_of(owner)) != Some(ClassKind::Annotation) =>
                {
                    return Err(Flaw::NamedJavaArgument(argument));
                }
                ExprKind::NamedArgument { name, .. } => {
                    let index = parameters
                        .iter()
                        .position(|parameter| parameter.name == name)
                        .ok_or(Flaw::NoSuchParameter(argument, name))?;
                    if is_taken(index) {
                        return Err(Flaw::PassedTwice(argument));
                    }
                    next = (next == Some(index)).then_some(index + 1);
                    index
                }
                kind if matches!(kind, ExprKind::Function { is_trailing: true, .. })
                    || is_indexed_set && position + 1 == site.arguments.len() =>
                {
                    let last = parameters
                        .len()
                        .checked_sub(1)
                        .filter(|&last| !is_taken(last) && parameters[last].vararg.is_none());
                    last.ok_or(Flaw::TooManyArguments(argument))?
                }
                _ => {
                    let index = next.ok_or(Flaw::PositionalAfterNamed(argument))?;
                    let parameter = parameters.get(index).ok_or(Flaw::TooManyArguments(argument))?;
                    next = Some(index + usize::from(parameter.vararg.is_none()));
                    index
                }
            };
            if self.is_spread(argument) && parameters[index].vararg.is_none() {
                return Err(Flaw::SpreadWithoutVararg(argument));
            }
            mapping.push(index as u32);
        }
        let is_missing = |&(index, parameter): &(usize, &Parameter)| {
            !mapping.contains(&(index as u32)) && parameter.vararg.is_none() && !m.has_default_value(callable, index)
        };
        match parameters.iter().enumerate().find(is_missing) {
            Some((_, parameter)) => Err(Flaw::NoValueFor(parameter.name)),
            None => Ok(mapping),
        }
    }

    fn is_spread(&self, argument: ExprId) -> bool {
        matches!(self[argument].kind, ExprKind::Spread(_) | ExprKind::NamedArgument { is_spread: true, .. })
    }

    /// The type that a parameter asks of one argument: for a `vararg`, an element unless it is given the array.
    pub(super) fn type_asked_of(&self, argument: ExprId, parameter: &Parameter) -> Type {
        let is_array = matches!(self[argument].kind, ExprKind::Spread(_) | ExprKind::NamedArgument { .. });
        parameter.vararg.filter(|_| !is_array).unwrap_or(parameter.ty)
    }

    pub(super) fn constrain_parameter(
        &mut self,
        call: &mut OpenCall,
        expr: ExprId,
        index: u32,
        parameter: &Parameter,
        substitution: &Substitution,
    ) -> Result<(), Flaw> {
        let declared = substitution.apply(self.module, self.type_asked_of(expr, parameter));
        let converted = self.sam_conversion(expr, declared);
        let expected = converted.unwrap_or(declared);
        call.arguments.push(Argument { expr, parameter: index, expected, converts_to: converted.map(|_| declared) });
        self.constrain_argument(expr, expected, &mut call.waiting)
    }

    /// The function type that an argument has to fit, if it is a function given for an interface.
    pub(super) fn sam_conversion(&self, argument: ExprId, expected: Type) -> Option<Type> {
        let m = self.module;
        let (actual, interface) = (self.ty(argument), m.class_of(expected)?);
        m.class(interface)
            .filter(|class| class.kind == ClassKind::Interface && (class.is_java || class.status.is(Modifiers::FUN)))?;
        let may_be_function = || matches!(m.head(actual), TypeKind::Variable(_)) && self.may_become_function(argument);
        let is_function = actual == Type::UNKNOWN
            || m.function_supertype(actual).is_some() && m.supertype_as(actual, interface).is_none()
            || may_be_function();
        is_function.then(|| m.sam_function_type(expected))?
    }

    /// Whether an open call, such as an `if`, has a lambda or a reference for its value.
    fn may_become_function(&self, argument: ExprId) -> bool {
        let call = self.open_call_in(argument).map(|call| &self.body.infer.calls[call as usize]);
        call.is_some_and(|call| {
            call.candidate.is_none() && call.waiting.iter().any(|node| matches!(node, Node::Atom(_)))
        })
    }

    /// Requires a value to fit a type. What is still open in the value joins `waiting`.
    pub(in crate::resolve) fn constrain_argument(
        &mut self,
        expr: ExprId,
        expected: Type,
        waiting: &mut Nodes,
    ) -> Result<(), Flaw> {
        let m = self.module;
        let mut actual = self.ty(expr);
        if actual == Type::UNKNOWN {
            let value = self.innermost_value(expr);
            match self[value].kind {
                ExprKind::Function { .. } => return self.constrain_lambda(value, Some(expected), waiting),
                ExprKind::CallableReference { .. } => {
                    waiting.push(Node::Atom(self.body.infer.add_atom(value, Some(expected), AtomKind::Reference)))
                }
                _ => {}
            }
            return Ok(());
        }
        waiting.extend(self.open_call_in(expr).map(Node::Call));
        if m.contains(expected, Contents::VARIABLE) {
            actual = m.capture(actual, false);
        }
        if m.function_family(expected).is_some_and(FunctionFamily::is_suspend) {
            actual = self.as_suspend_function(actual);
        }
        let fits = self.body.infer.system.require_subtype(m, actual, expected, Reason::Argument);
        if fits { Ok(()) } else { Err(Flaw::Mismatch { expr, actual, expected }) }
    }

    /// A plain function may be passed where a suspending one is expected.
    fn as_suspend_function(&self, ty: Type) -> Type {
        let m = self.module;
        let Some(function) =
            m.function_supertype(ty).filter(|&function| m.function_family(function) == Some(FunctionFamily::Plain))
        else {
            return ty;
        };
        let arguments = m.arguments(function);
        m.marked_nullable(
            m.class_type(m.function_class(FunctionFamily::Suspend, arguments.len() - 1), arguments),
            m.is_marked_nullable(ty),
        )
    }

    /// The expression that gives a block, a safe call or a marked argument its value.
    pub(in crate::resolve) fn wrapped_value(&self, expr: ExprId) -> Option<ExprId> {
        match self[expr].kind {
            ExprKind::Block(statements) => self[statements].last().copied(),
            ExprKind::NamedArgument { value, .. }
            | ExprKind::Spread(value)
            | ExprKind::SafeCall { selector: value, .. } => Some(value),
            _ => None,
        }
    }

    pub(in crate::resolve) fn innermost_value(&self, expr: ExprId) -> ExprId {
        self.wrapped_value(expr).map_or(expr, |inner| self.innermost_value(inner))
    }

    pub(in crate::resolve) fn open_call_in(&self, expr: ExprId) -> Option<u32> {
        let open_calls = &self.body.infer.open_calls;
        if open_calls.is_empty() { None } else { open_calls.get(&self.innermost_value(expr)).copied() }
    }
}
