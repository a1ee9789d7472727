//! Uses of a function or a property that resolve, but are not allowed where they stand.

use smallvec::SmallVec;

use super::{Checker, Frame};
use crate::diagnostic::Diagnostic;
use crate::fir::*;

impl Checker<'_> {
    pub(super) fn check_use(&mut self, expr: ExprId, access: &Access, resolution: &Resolution) {
        let (m, tree) = (self.module, self.tree);
        let (callee, span) = (&m[resolution.callable], access.name_span);
        self.check_opt_in(&callee.markers, access.name, span);
        if let Some(class) = callee.owner.filter(|_| callee.kind == CallableKind::Constructor) {
            self.check_class_use(class, span);
        }
        if callee.is(Modifiers::SUSPEND) {
            self.check_suspension(access, resolution);
        }
        if !access.type_arguments.is_empty() {
            self.check_explicit_type_arguments(access, callee);
        } else if let Some(index) = callee.type_parameters.iter().position(|&it| m[it].only_input_types) {
            self.check_only_input_types(expr, access, resolution, index);
        }
        let is_on_super = access.receiver.is_some_and(|receiver| matches!(tree[receiver].kind, ExprKind::Super { .. }));
        if is_on_super {
            let is_left_out = |index: usize| !tree[resolution.parameters].contains(&(index as u32));
            let needs_default = |index: usize| is_left_out(index) && m.has_default_value(resolution.callable, index);
            let message = "a call through `super` cannot use default values: pass every argument";
            self.error_if(
                (0..callee.parameters.len()).any(needs_default),
                "SUPER_CALL_WITH_DEFAULT_PARAMETERS",
                span,
                message,
            );
        }
        if is_on_super && self.needs_implementation(resolution.callable) {
            let message =
                format!("`{}` is abstract in the supertype, so `super` has nothing to run", m.text(access.name));
            self.error("ABSTRACT_SUPER_CALL", span, message);
        }
        for receiver in [resolution.dispatch_receiver, resolution.extension_receiver].into_iter().flatten() {
            if let Expr { kind: ExprKind::This { target: Some(target), .. }, origin, ty } = tree[receiver]
                && origin.sugar == Sugar::ImplicitReceiver
            {
                self.check_dsl_scope(access, target, ty);
            }
        }
    }

    fn check_explicit_type_arguments(&mut self, access: &Access, callee: &Callable) {
        let is_projected = |argument: &TypeArgument| {
            matches!(argument, TypeArgument::Star | TypeArgument::Type(Variance::In | Variance::Out, _))
        };
        if callee.is_variable() {
            self.error(
                "EXPLICIT_TYPE_ARGUMENTS_IN_PROPERTY_ACCESS",
                access.name_span,
                "a property takes no type arguments",
            );
        } else if self.tree[access.type_arguments].iter().any(is_projected) {
            let message = "a call needs exact type arguments, without `*`, `in` or `out`";
            self.error("PROJECTION_ON_NON_CLASS_TYPE_ARGUMENT", access.name_span, message);
        }
    }

    fn check_suspension(&mut self, access: &Access, resolution: &Resolution) {
        let (m, span) = (self.module, access.name_span);
        let suspending = self.frames.iter().enumerate().rev().find_map(|(index, frame)| match *frame {
            Frame::Function { function, is_suspend: true } => Some((index, function)),
            _ => None,
        });
        let Some((index, function)) = suspending else {
            let message = format!("`{}` may suspend, and the code here cannot", m.text(access.name));
            let help = "call it from a `suspend` function or from a coroutine";
            return self.report(Diagnostic::error("ILLEGAL_SUSPEND_FUNCTION_CALL", span, message).with_help(help));
        };
        let is_cut_off = !self.frames[index + 1..].iter().all(|&frame| self.is_inlined(frame));
        let message = "a function or lambda that is neither `suspend` nor inlined cannot suspend the code around it";
        self.error_if(is_cut_off, "NON_LOCAL_SUSPENSION_POINT", span, message);
        let restricts = m.class_named("kotlin/coroutines/RestrictsSuspension");
        if let Some(scope) = self.tree[function].receiver.map(|receiver| self.tree[receiver].ty)
            && resolution.dispatch_receiver.or(resolution.extension_receiver).is_none()
            && self.inherited_annotations(scope).any(|annotation| annotation == restricts)
        {
            let message = format!("here only the members and extensions of `{}` may suspend", m.readable(scope));
            self.error("ILLEGAL_RESTRICTED_SUSPENDING_FUNCTION_CALL", span, message);
        }
    }

    /// The annotations on a type, on its class and on the supertypes of that.
    fn inherited_annotations(&self, ty: Type) -> impl Iterator<Item = ClassId> {
        let m = self.module;
        let ancestors = m.class_of(ty).into_iter().flat_map(|class| m.ancestors(class));
        let markers = ancestors.filter_map(|&(ancestor, _)| m.class(ancestor)?.markers.get());
        markers.flat_map(|markers| &markers.annotations).chain(&m.attributes(ty).annotations).copied()
    }

    /// An implicit receiver is out of reach behind a nearer one with the same `@DslMarker`.
    fn check_dsl_scope(&mut self, access: &Access, target: Receiver, ty: Type) {
        let (m, tree) = (self.module, self.tree);
        let receivers = self.frames.iter().rev().filter_map(|frame| match *frame {
            Frame::Function { function, .. } => Some((Receiver::Function(function), tree[function].receiver)),
            Frame::Class(class) => Some((Receiver::Class(class), None)),
            Frame::Loop(_) => None,
        });
        let mut nearer = receivers.take_while(|&(receiver, _)| receiver != target).filter_map(|(_, written)| written);
        let is_dsl_marker = |&annotation: &ClassId| {
            m.class_name(annotation).package != Name::KOTLIN
                && (m.class(annotation).and_then(|class| class.markers.get()))
                    .is_some_and(|markers| markers.annotations.contains(&ClassId::DSL_MARKER))
        };
        let shares_marker = |other: TypeRefId| {
            let mut markers = self.inherited_annotations(ty).filter(is_dsl_marker);
            markers.any(|marker| self.inherited_annotations(tree[other].ty).any(|it| it == marker))
        };
        if matches!(target, Receiver::Function(_) | Receiver::Class(_)) && nearer.any(shares_marker) {
            let message = format!(
                "`{}` belongs to an outer `{}`, which a `@DslMarker` hides",
                m.text(access.name),
                m.readable(ty)
            );
            let help = "name the receiver if it is really meant: `this@label`";
            self.report(Diagnostic::error("DSL_SCOPE_VIOLATION", access.name_span, message).with_help(help));
        }
    }

    /// `listOf(1).contains("a")` would work with a common supertype, which `@OnlyInputTypes` rules out.
    fn check_only_input_types(&mut self, expr: ExprId, access: &Access, resolution: &Resolution, index: usize) {
        let (m, tree) = (self.module, self.tree);
        let callee = &m[resolution.callable];
        let is_variable = |ty: Type| m.head(ty) == TypeKind::Parameter(callee.type_parameters[index]);
        let mentions_variable = |ty: Type| m.any_part(ty, Contents::PARAMETER, &mut |part| is_variable(part));
        let Some(&inferred) = tree[resolution.type_arguments].get(index) else { return };
        let declared = tree[resolution.parameters].iter().map(|&index| callee.parameters[index as usize].ty);
        let passed = tree[tree[expr].kind.arguments().unwrap_or_default()].iter().copied();
        let mut inputs = SmallVec::<[Type; 4]>::new();
        for (declared, value) in
            callee.receiver.zip(resolution.extension_receiver).into_iter().chain(declared.zip(passed))
        {
            for actual in [self.without_smart_cast(value), value].map(|value| tree[value].ty) {
                if is_variable(declared) {
                    inputs.push(actual);
                } else if mentions_variable(declared) {
                    let place = m.arguments(declared).iter().position(|argument| is_variable(argument.ty));
                    let seen = m.class_of(declared).and_then(|class| m.supertype_as(actual, class));
                    match place.zip(seen).and_then(|(place, seen)| m.arguments(seen).get(place)) {
                        Some(argument) if argument.variance != Variance::In => inputs.push(argument.ty),
                        _ => return,
                    }
                }
            }
        }
        let may_match = |&input: &Type| {
            !self.is_known(input) || m.contains(input, Contents::CAPTURED) || m.is_subtype(inferred, input)
        };
        if let [first, .., last] = inputs[..]
            && !inputs.iter().any(may_match)
            && !callee.return_type.get().is_some_and(|&result| mentions_variable(result))
        {
            let [first, last] = [first, last].map(|ty| m.readable(ty));
            let message =
                format!("`{}` is given a `{last}` where the elements or keys are `{first}`", m.text(access.name));
            self.error("TYPE_INFERENCE_ONLY_INPUT_TYPES_ERROR", access.name_span, message);
        }
    }
}
