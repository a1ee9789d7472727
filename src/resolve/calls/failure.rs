//! Why a candidate is rejected, and how that is told.

use super::{Candidate, Choice, Site, Use};
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::resolve::Resolver;
use crate::resolve::scopes::Local;
use crate::resolve::type_refs::Classifier;

/// How close a candidate came, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default, Debug)]
pub(in crate::resolve) enum Verdict {
    #[default]
    NotFound,
    WrongReceiver,
    WrongShape,
    Inapplicable,
    Invisible,
    UnsafeCall,
    MissingModifier,
    /// It applies, but anything further up the tower that applies too is better.
    LowPriority,
    Applicable,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::resolve) enum Flaw {
    WrongReceiver,
    TooManyArguments(ExprId),
    NoValueFor(Name),
    NoSuchParameter(ExprId, Name),
    NamedJavaArgument(ExprId),
    PassedTwice(ExprId),
    PositionalAfterNamed(ExprId),
    SpreadWithoutVararg(ExprId),
    TypeArgumentCount,
    BoundViolated { argument: Type, bound: Type },
    Mismatch { expr: ExprId, actual: Type, expected: Type },
    UnresolvedReference(ExprId),
    Invisible,
    UnsafeCall(Type),
    NotOperator,
    NotInfix,
    LowPriority,
}

impl Flaw {
    pub fn verdict(self) -> Verdict {
        match self {
            Self::WrongReceiver => Verdict::WrongReceiver,
            Self::TypeArgumentCount
            | Self::BoundViolated { .. }
            | Self::Mismatch { .. }
            | Self::UnresolvedReference(_) => Verdict::Inapplicable,
            Self::Invisible => Verdict::Invisible,
            Self::UnsafeCall(_) => Verdict::UnsafeCall,
            Self::NotOperator | Self::NotInfix => Verdict::MissingModifier,
            Self::LowPriority => Verdict::LowPriority,
            _ => Verdict::WrongShape,
        }
    }
}

impl Resolver<'_> {
    pub(super) fn report_failure(&mut self, site: &Site, choice: &Choice) {
        let m = self.module;
        if site.receiver.iter().chain(&site.arguments).any(|&part| m.contains(self.ty(part), Contents::ERROR))
            && !matches!(choice, Choice::Failed(found) if found.is_empty())
        {
            return;
        }
        if matches!(choice, Choice::Failed(found) if self.report_cause(site, found)) {
            return;
        }
        let name = if site.name == Name::INIT { "the constructor".into() } else { format!("`{}`", m.text(site.name)) };
        let (code, message, candidates): (_, _, Vec<Candidate>) = match choice {
            Choice::Ambiguous(candidates) => (
                "OVERLOAD_RESOLUTION_AMBIGUITY",
                format!("more than one overload of {name} fits, and none is best"),
                candidates.clone(),
            ),
            Choice::Failed(found) => match found[..] {
                [] => return self.report_not_found(site),
                [(candidate, flaw)] => return self.report_flaw(site, candidate, flaw),
                [(candidate, Flaw::WrongReceiver), ..] => return self.report_wrong_receiver(site, candidate, found),
                _ => (
                    "NONE_APPLICABLE",
                    format!("no overload of {name} takes {}", self.readable_arguments(site)),
                    found.iter().map(|found| found.0).collect(),
                ),
            },
            _ => return,
        };
        let mut callables: Vec<CallableId> = candidates.iter().map(|candidate| candidate.callable).collect();
        callables.sort_by_key(|&callable| m[callable].parameters.len().abs_diff(site.arguments.len()));
        let help = format!("the candidates are:\n{}", m.readable_signatures(&callables));
        self.report(Diagnostic::error(code, site.name_span, message).with_help(help));
    }

    /// Reports a cause that says more than the candidates would.
    fn report_cause(&mut self, site: &Site, found: &[(Candidate, Flaw)]) -> bool {
        let m = self.module;
        if self.body.in_failed_call > 0 || self.may_be_from_missing_library(site.name) {
            return false;
        }
        if !found.iter().all(|found| matches!(found.1, Flaw::WrongReceiver)) {
            let is_fixed = |narrowed| move |found: &(Candidate, Flaw)| matches!(found.1, Flaw::Mismatch { expected, .. } if m.is_subtype(narrowed, expected));
            return site.arguments.iter().any(|&argument| {
                self.report_refused_cast(self.span(argument), |narrowed| found.iter().any(is_fixed(narrowed)))
            });
        }
        let has_member = |narrowed| !found.is_empty() || !m.type_members(narrowed, site.name).is_empty();
        site.receiver.is_some_and(|receiver| self.report_refused_cast(self.span(receiver), has_member))
            || self.report_missing_convention(site)
            || self.report_wrong_kind(site)
    }

    fn report_missing_convention(&mut self, site: &Site) -> bool {
        let m = self.module;
        let (Use::Call(CallForm::Operator), Some(receiver)) = (site.usage, site.receiver) else { return false };
        let (code, syntax) = match (site.name, self[site.expr].origin.sugar) {
            _ if self.has_unknown_members(self.ty(receiver)) => return false,
            (Name::ITERATOR, _) => ("ITERATOR_MISSING", "a `for` loop"),
            (Name::HAS_NEXT, _) => ("HAS_NEXT_MISSING", "a `for` loop"),
            (Name::NEXT, _) => ("NEXT_MISSING", "a `for` loop"),
            (Name::GET, _) => ("NO_GET_METHOD", "reading with `[]`"),
            (Name::SET, _) => ("NO_SET_METHOD", "writing with `[]`"),
            (_, Sugar::Destructuring) => ("COMPONENT_FUNCTION_MISSING", "destructuring"),
            _ => ("UNRESOLVED_REFERENCE", "this operator"),
        };
        let ty = m.readable(self.ty(receiver));
        let message = format!("{syntax} needs an `operator fun {}`, which `{ty}` does not have", m.text(site.name));
        let is_read_only = site.name == Name::SET && !m.type_members(self.ty(receiver), Name::GET).is_empty();
        let help = is_read_only.then(|| format!("`{ty}` is read-only: use a mutable type, or make a changed copy"));
        self.report(Diagnostic { help, ..Diagnostic::error(code, site.name_span, message) });
        true
    }

    /// A function that is read as a variable, or the reverse.
    fn report_wrong_kind(&mut self, site: &Site) -> bool {
        let (usage, code, problem) = match site.usage {
            Use::Variable => {
                (Use::Call(CallForm::Regular), "FUNCTION_CALL_EXPECTED", "is a function: call it with `()`")
            }
            Use::Call(CallForm::Regular) => {
                (Use::Variable, "FUNCTION_EXPECTED", "is no function: drop the parentheses")
            }
            _ => return false,
        };
        let snapshot = self.body.infer.snapshot();
        let exists = match self.choose(&Site { usage, arguments: Default::default(), ..site.clone() }) {
            Choice::Failed(found) => found.iter().any(|found| !matches!(found.1, Flaw::WrongReceiver)),
            Choice::Callee(..) | Choice::Ambiguous(_) => true,
            Choice::Invoke(_) | Choice::Object(_) => false,
        };
        self.body.infer.roll_back(snapshot);
        if exists {
            self.error(code, site.name_span, format!("`{}` {problem}", self.module.text(site.name)));
        }
        exists
    }

    fn readable_arguments(&self, site: &Site) -> String {
        let readable = |&argument: &ExprId| {
            if self.ty(argument) == Type::UNKNOWN { "{ ... }".into() } else { self.module.readable(self.ty(argument)) }
        };
        format!("`({})`", site.arguments.iter().map(readable).collect::<Vec<_>>().join(", "))
    }

    fn report_not_found(&mut self, site: &Site) {
        let m = self.module;
        let name = m.text(site.name);
        let is_local =
            site.receiver.is_none() && self.locals(site.name).any(|(local, _)| matches!(local, Local::Variable(_)));
        let class = if site.receiver.is_none() { self.find_classifier(site.name, site.name_span) } else { None };
        let receiver = site.receiver.map(|receiver| (self[receiver].kind, self.ty(receiver)));
        match (site.usage, class, receiver) {
            (Use::Reference { .. }, ..) if is_local => {
                self.error("UNSUPPORTED", site.name_span, "a local variable cannot be referred to with `::`")
            }
            (Use::Call(_), ..) if is_local => self.error(
                "UNRESOLVED_REFERENCE",
                site.name_span,
                format!("`{name}` is not a function and has no `invoke`"),
            ),
            (Use::Call(_), Some(Classifier::Class(class)), _) if m.kind_of(class) == Some(ClassKind::Interface) => {
                self.error(
                    "INTERFACE_AS_FUNCTION",
                    site.name_span,
                    format!("the interface `{name}` has no constructor"),
                );
            }
            (_, Some(Classifier::Parameter(_)), _) => {
                let message = format!("`{name}` is a type parameter, which is no value and has no constructor");
                self.error("TYPE_PARAMETER_IS_NOT_AN_EXPRESSION", site.name_span, message);
            }
            (Use::Call(_), _, Some((ExprKind::Qualifier { class: Some(outer), .. }, _)))
                if m.nested_classifier(outer, site.name).is_some_and(|inner| m.is_inner(inner)) =>
            {
                let message = format!(
                    "`{name}` is an inner class, so it is made from an instance of `{}`",
                    m.readable_class(outer)
                );
                self.error("INNER_CLASS_CONSTRUCTOR_NO_RECEIVER", site.name_span, message);
            }
            (_, None, None) if self.report_missing_instance(site) => {}
            (_, _, Some((ExprKind::Qualifier { package, class: None, .. }, _))) => {
                let path: Vec<Name> = m.text(package).split('/').map(|part| m.name(part)).chain([site.name]).collect();
                self.report_unresolved_path(&path, "UNRESOLVED_REFERENCE", site.name_span);
            }
            (_, _, Some((ExprKind::Qualifier { class: Some(class), object: None, .. }, _))) => {
                self.report_unresolved_name(site.name, Some(m.star_type(class)), site.name_span)
            }
            _ => self.report_unresolved_name(site.name, receiver.map(|(_, ty)| ty), site.name_span),
        }
    }

    /// A member of a class around here, whose `this` is out of reach.
    fn report_missing_instance(&mut self, site: &Site) -> bool {
        let (m, name) = (self.module, self.module.text(site.name));
        let holder = self.enclosing_classes().position(|class| !m.class_members(class, site.name).is_empty());
        let (code, problem) = match holder.filter(|_| self.body.in_failed_call == 0) {
            None => return false,
            Some(0) => ("INSTANCE_ACCESS_BEFORE_SUPER_CALL", "an instance that does not exist yet"),
            Some(_)
                if self.enclosing_classes().next().is_some_and(|class| m.kind_of(class) == Some(ClassKind::Object)) =>
            {
                ("UNRESOLVED_REFERENCE", "an instance of the outer class, which an object does not have")
            }
            Some(_) => {
                ("INACCESSIBLE_OUTER_CLASS_RECEIVER", "an instance of the outer class, which only an `inner` class has")
            }
        };
        self.error(code, site.name_span, format!("`{name}` belongs to {problem}"));
        true
    }

    pub(in crate::resolve) fn report_flaw(&mut self, site: &Site, candidate: Candidate, flaw: Flaw) {
        let m = self.module;
        let (name, at_name) = (m.text(site.name), site.name_span);
        let (code, span, message) = match flaw {
            Flaw::WrongReceiver => return self.report_wrong_receiver(site, candidate, &[(candidate, flaw)]),
            Flaw::TooManyArguments(argument) => {
                ("TOO_MANY_ARGUMENTS", self.span(argument), "no parameter is left for this argument".into())
            }
            Flaw::NoValueFor(_) if self.is_implied_by_secondary_constructor(site.expr) => (
                "EXPLICIT_DELEGATION_CALL_REQUIRED",
                at_name,
                "the superclass needs arguments: add `: super(...)`".into(),
            ),
            Flaw::NoValueFor(parameter) => {
                ("NO_VALUE_FOR_PARAMETER", at_name, format!("no value is passed for `{}`", m.text(parameter)))
            }
            Flaw::NoSuchParameter(argument, parameter) => (
                "NAMED_PARAMETER_NOT_FOUND",
                self.span(argument),
                format!("there is no parameter `{}`", m.text(parameter)),
            ),
            Flaw::NamedJavaArgument(argument) => (
                "NAMED_ARGUMENTS_NOT_ALLOWED",
                self.span(argument),
                "arguments of a Java method cannot be named".into(),
            ),
            Flaw::PassedTwice(argument) => {
                ("ARGUMENT_PASSED_TWICE", self.span(argument), "this parameter already has a value".into())
            }
            Flaw::PositionalAfterNamed(argument) => (
                "MIXING_NAMED_AND_POSITIONAL_ARGUMENTS",
                self.span(argument),
                "after a named argument out of its place, all must be named".into(),
            ),
            Flaw::SpreadWithoutVararg(argument) => {
                ("NON_VARARG_SPREAD", self.span(argument), "`*` needs a `vararg` parameter".into())
            }
            Flaw::TypeArgumentCount => (
                "WRONG_NUMBER_OF_TYPE_ARGUMENTS",
                at_name,
                format!("`{name}` takes {} type arguments", m[candidate.callable].type_parameters.len()),
            ),
            Flaw::BoundViolated { argument, bound } => (
                "UPPER_BOUND_VIOLATED",
                at_name,
                format!("`{}` is not within the bound `{}`", m.readable(argument), m.readable(bound)),
            ),
            Flaw::Mismatch { .. } | Flaw::UnresolvedReference(_) => {
                return self.report_argument_flaw(flaw, "ARGUMENT_TYPE_MISMATCH");
            }
            // That an object cannot be extended is said elsewhere.
            Flaw::Invisible
                if m[candidate.callable].owner.and_then(|it| m.kind_of(it)) == Some(ClassKind::Object)
                    && site.name == Name::INIT =>
            {
                return;
            }
            Flaw::Invisible => ("INVISIBLE_REFERENCE", at_name, format!("`{name}` is not visible from here")),
            Flaw::UnsafeCall(ty) => return self.report_unsafe_call(site, ty),
            Flaw::NotOperator => (
                "OPERATOR_MODIFIER_REQUIRED",
                at_name,
                format!("`{name}` needs the `operator` modifier to be used like this"),
            ),
            Flaw::NotInfix => (
                "INFIX_MODIFIER_REQUIRED",
                at_name,
                format!("`{name}` needs the `infix` modifier to be used like this"),
            ),
            Flaw::LowPriority => return,
        };
        self.report(
            Diagnostic::error(code, span, message)
                .with_help(format!("it is declared as `{}`", m.readable_signature(candidate.callable))),
        );
    }

    fn report_wrong_receiver(&mut self, site: &Site, first: Candidate, found: &[(Candidate, Flaw)]) {
        let m = self.module;
        if self.may_be_from_missing_library(site.name) || self.body.in_failed_call > 0 {
            return;
        }
        let receiver = first.extension.map_or(Type::ERROR, |value| self.value_type(value));
        let callables: Vec<CallableId> = found.iter().map(|found| found.0.callable).collect();
        let is_for_this_class = |&callable: &CallableId| {
            let declared = m[callable].receiver.and_then(|declared| m.class_of(declared));
            declared.is_some_and(|class| m.supertype_as(receiver, class).is_some())
        };
        let near: Vec<CallableId> = callables.iter().copied().filter(is_for_this_class).collect();
        let code = match (callables.len(), near.len()) {
            (1, _) | (_, 1) => "UNRESOLVED_REFERENCE_WRONG_RECEIVER",
            (_, 0) => "UNRESOLVED_REFERENCE",
            _ => "NONE_APPLICABLE",
        };
        let message =
            format!("`{}` exists, but not for a receiver of type `{}`", m.text(site.name), m.readable(receiver));
        let help =
            format!("it is declared as:\n{}", m.readable_signatures(if near.is_empty() { &callables } else { &near }));
        self.report(Diagnostic::error(code, site.name_span, message).with_help(help));
    }

    /// Such a call has no text of its own.
    fn is_implied_by_secondary_constructor(&self, call: ExprId) -> bool {
        self[call].origin.sugar == Sugar::ImplicitConstructor && self.span(call).is_empty()
    }

    fn report_unsafe_call(&mut self, site: &Site, receiver: Type) {
        let m = self.module;
        if site.receiver.is_some_and(|value| self.report_refused_cast(self.span(value), |ty| !m.can_be_null(ty))) {
            return;
        }
        let code = match site.usage {
            Use::Call(CallForm::Operator) if self[site.expr].origin.sugar == Sugar::For => "ITERATOR_ON_NULLABLE",
            Use::Call(CallForm::Operator) if site.arguments.len() == 1 && site.name != Name::GET => {
                "UNSAFE_OPERATOR_CALL"
            }
            Use::Call(CallForm::Infix) => "UNSAFE_INFIX_CALL",
            Use::Call(CallForm::Invoke) => "UNSAFE_IMPLICIT_INVOKE_CALL",
            _ => "UNSAFE_CALL",
        };
        let message = format!(
            "`{}` is used on a `{}`, which may be null",
            self.module.text(site.name),
            self.module.readable(receiver)
        );
        self.report(
            Diagnostic::error(code, site.name_span, message)
                .with_help("use `?.` to skip a null, `!!` to throw on one, or check a `val` for null first"),
        );
    }

    /// `code` names a mismatch, which the compiler calls by where it happens.
    pub(in crate::resolve) fn report_argument_flaw(&mut self, flaw: Flaw, code: &'static str) {
        match flaw {
            Flaw::Mismatch { expr, actual, expected } if !self.module.contains(actual, Contents::ERROR) => {
                let code = if actual == Type::NULLABLE_NOTHING { "NULL_FOR_NONNULL_TYPE" } else { code };
                self.report_mismatch(
                    code,
                    self.span(self.innermost_value(expr)),
                    self.current(actual),
                    self.current(expected),
                );
            }
            Flaw::UnresolvedReference(expr) => {
                if let Some(access) = self[expr]
                    .kind
                    .access()
                    .filter(|access| !self.may_be_from_missing_library(access.name) && !self.has_failed_part(expr))
                {
                    let message = format!("no `{}` has the type that is expected here", self.module.text(access.name));
                    self.error("INAPPLICABLE_CANDIDATE", access.name_span, message);
                }
            }
            _ => {}
        }
    }
}
