//! Where a traced run records its steps.

use super::Compiler;
use crate::eval::code::{Op, Register};
use crate::eval::{Event, Place};
use crate::fir::*;
use crate::source::Span;

impl Compiler<'_, '_> {
    fn is_watched(&self, span: Span) -> bool {
        self.machine.options.tracing.as_ref().is_some_and(|tracing| {
            self.machine.is_users(self.file)
                && tracing.function.as_ref().is_none_or(|name| name == self.module.text(self.name))
                && tracing.within.is_none_or(|(file, within)| file == self.file && within.contains(span.start))
        })
    }

    /// Whether the value of an expression is a step. What lowering made up is not, and nor is a literal.
    pub(super) fn is_traced(&self, expr: ExprId) -> bool {
        let Expr { kind, origin, .. } = self.tree[expr];
        let is_written = match origin.sugar {
            Sugar::For | Sugar::ImplicitReceiver | Sugar::Vararg | Sugar::Conversion | Sugar::Increment => false,
            Sugar::ConstructorProperty | Sugar::DataMember | Sugar::EnumMember | Sugar::WhenSubject => false,
            Sugar::DelegatedProperty => matches!(kind, ExprKind::Call(_)),
            _ => true,
        };
        let is_telling = match kind {
            ExprKind::Access(access) => !self.module.text(access.name).starts_with('<'),
            ExprKind::SmartCast { value, .. } => self.is_traced(value),
            ExprKind::Literal(_) | ExprKind::Qualifier { .. } | ExprKind::Super { .. } | ExprKind::Function { .. } => {
                false
            }
            ExprKind::SafeCallSubject(_) | ExprKind::WhenSubject(_) => false,
            _ => true,
        };
        self.is_watched(origin.span) && is_written && is_telling
    }

    pub(super) fn trace(&mut self, expr: ExprId, span: Span, event: Event, from: Register) {
        if self.is_watched(span) {
            let points = &mut self.machine.tracer.points;
            points.push((Place { file: self.file, expr, span }, event));
            let point = points.len() as u32 - 1;
            self.at(expr, |this| this.push(Op::Trace { from, point }));
        }
    }

    pub(super) fn trace_assignment(&mut self, expr: ExprId, span: Span, name: Name, from: Register) {
        let name = self.module.text(name);
        if self.is_watched(span) && !name.starts_with('<') {
            self.trace(expr, span, Event::Assigned(name.into()), from);
        }
    }

    pub(super) fn trace_value(&mut self, expr: ExprId, from: Register, is_dropped: bool) {
        let Expr { kind, origin, ty } = self.tree[expr];
        if self.is_traced(expr) {
            match (kind, self.resolution(expr)) {
                (ExprKind::Call(_), Some(resolution)) => {
                    let signature = self.machine.signature(self.module.original(resolution.callable));
                    self.trace(expr, origin.span, Event::Called(signature.into()), from);
                }
                _ if is_dropped => {}
                _ => self.trace(expr, origin.span, Event::Value, from),
            }
        }
        let is_made_up =
            matches!(origin.sugar, Sugar::Increment | Sugar::IndexedAssignment | Sugar::AugmentedAssignment);
        if is_dropped && !is_made_up && self.machine.erasure(ty) != ClassId::UNIT {
            self.trace(expr, origin.span, Event::Discarded, from);
        }
    }
}
