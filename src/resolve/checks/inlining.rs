//! What the body of an inline function may do, given that it is copied into its callers.

use smallvec::SmallVec;

use super::{Checker, Place};
use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::syntax::SyntaxKind::INLINE_KEYWORD;

struct InlineBody {
    function: CallableId,
    is_public: bool,
    /// The parameters that stand for code rather than for a value.
    lambdas: SmallVec<[VariableId; 2]>,
}

impl Checker<'_> {
    pub(super) fn check_inline_function(&mut self, function: &Function, symbol: CallableId, place: Place) {
        let (m, tree, header) = (self.module, self.tree, &function.header);
        let is_virtual = place.can_override(header.status);
        let message = "a function that can be overridden cannot be inlined: make it `final` or `private`";
        self.error_if(is_virtual, "DECLARATION_CANT_BE_INLINED", self.modifier_span(header, INLINE_KEYWORD), message);
        let mut lambdas = SmallVec::new();
        for &parameter in &tree[function.parameters] {
            let (Header { status, name_span, .. }, ty) = (tree[parameter].header, tree[tree[parameter].ty].ty);
            if !status.is(Modifiers::NOINLINE) && m.function_family(ty).is_some_and(|family| !family.is_reflect()) {
                let message = "a lambda that may be null cannot be inlined: mark it `noinline`";
                self.error_if(m[ty].nullable, "NULLABLE_INLINE_PARAMETER", name_span, message);
                lambdas.extend((!m[ty].nullable).then_some(parameter));
            }
        }
        let body = InlineBody { function: symbol, is_public: self.reach(header, place) == Visibility::Public, lambdas };
        function.body.into_iter().for_each(|block| self.check_inlined(block, &body, false));
    }

    fn inlined_parameter(&self, expr: ExprId, body: &InlineBody) -> Option<&Header> {
        match self.tree[self.without_smart_cast(expr)].kind {
            ExprKind::Access(Access { target: Target::Variable(variable), .. }) if body.lambdas.contains(&variable) => {
                Some(&self.tree[variable].header)
            }
            _ => None,
        }
    }

    /// `is_detached` inside a function or a class that is not itself inlined.
    fn check_inlined(&mut self, expr: ExprId, body: &InlineBody, mut is_detached: bool) {
        let (m, tree) = (self.module, self.tree);
        let kind = tree[expr].kind;
        if let Some(parameter) = self.inlined_parameter(expr, body) {
            let message =
                format!("`{}` is inlined, so it is no value that can be kept or passed on", m.text(parameter.name));
            let diagnostic = Diagnostic::error("USAGE_IS_NOT_INLINABLE", self.span(expr), message);
            return self.report(diagnostic.with_help("mark the parameter `noinline`"));
        }
        match kind {
            ExprKind::Function { function, .. } => is_detached |= tree[function].inlining != Inlining::Inline,
            ExprKind::Object(_) => is_detached = true,
            ExprKind::Declaration(local @ (Declaration::Function(_) | Declaration::Class(_))) if !is_detached => {
                let span = tree.header(local).map_or(self.span(expr), |header| header.name_span);
                return self.error(
                    "NOT_YET_SUPPORTED_IN_INLINE",
                    span,
                    "an inline function cannot declare functions or classes",
                );
            }
            ExprKind::Call(call) if matches!(call.callee.target, Target::Error) => return,
            _ => {}
        }
        let callee = kind.resolution().map(|resolution| m.original(tree[resolution].callable));
        if let Some((callee, access)) = callee.zip(kind.access()) {
            if m.text(m[callee].package) == "kotlin/contracts" {
                return;
            }
            self.check_inlined_use(callee, &access, body);
        }
        let takes_lambdas = callee.is_some_and(|callee| {
            m[callee].is(Modifiers::INLINE)
                || m[callee].name == Name::INVOKE
                || m.array_element_type(tree[expr].ty).is_some()
        });
        tree.for_each_child(expr, |child| match self.inlined_parameter(child, body).filter(|_| takes_lambdas) {
            Some(parameter) if is_detached && !parameter.status.is(Modifiers::CROSSINLINE) => {
                let message = format!(
                    "`{}` may `return` from its caller, which it could not do from here",
                    m.text(parameter.name)
                );
                let diagnostic = Diagnostic::error("NON_LOCAL_RETURN_NOT_ALLOWED", self.span(child), message);
                self.report(diagnostic.with_help("mark the parameter `crossinline`"));
            }
            Some(_) => {}
            None => self.check_inlined(child, body, is_detached),
        });
    }

    fn check_inlined_use(&mut self, callee: CallableId, access: &Access, body: &InlineBody) {
        let m = self.module;
        let message = "an inline function cannot call itself";
        self.error_if(callee == body.function, "RECURSION_IN_INLINE", access.name_span, message);
        if body.is_public
            && matches!(m[callee].status().visibility, Visibility::Private | Visibility::Internal)
            && m[callee].owner.is_none_or(|owner| !m.class_name(owner).is_local)
            && !m.has_annotation(callee, m.class_named("kotlin/PublishedApi"))
        {
            let message = format!("this is copied into callers that cannot see `{}`", m.text(access.name));
            let help = "make it `@PublishedApi internal`, or make the inline function less visible";
            self.report(
                Diagnostic::error("NON_PUBLIC_CALL_FROM_PUBLIC_INLINE", access.name_span, message).with_help(help),
            );
        }
    }
}
