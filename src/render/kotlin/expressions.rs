//! The dispatch over expressions.

use super::layout::{Level, Printed, at_least};
use super::statements::Usage;
use super::{Doc, Printer};
use crate::fir::*;
use crate::syntax::Precedence;

impl<'a> Printer<'a> {
    pub(super) fn expression(&mut self, id: ExprId) -> Doc<'a> {
        self.printed(id).0
    }

    /// Fit to have a dot or brackets after it.
    pub(super) fn receiver(&mut self, id: ExprId) -> Doc<'a> {
        at_least(Level::Postfix, self.printed(id))
    }

    pub(super) fn printed(&mut self, id: ExprId) -> Printed<'a> {
        let printed = self.bare(id, Usage::Value);
        match self.tree.expression_annotations.get(&id) {
            None => printed,
            Some(&annotations) => {
                // Without arguments of its own, an annotation would take the brackets that follow.
                let closed = |text: String| if text.ends_with(')') { text + " " } else { text + "() " };
                let annotations: String =
                    self.tree[annotations].iter().map(|&it| closed(self.annotation(it))).collect();
                (self.text(annotations) + at_least(Level::Prefix, printed), Level::Prefix)
            }
        }
    }

    /// The expression inside the nodes that have no text.
    pub(super) fn unwrapped(&self, mut id: ExprId) -> ExprId {
        while let ExprKind::SmartCast { value, .. } | ExprKind::SamConversion(value) = self.tree[id].kind {
            id = value;
        }
        id
    }

    /// Leaves out annotations.
    pub(super) fn bare(&mut self, id: ExprId, usage: Usage) -> Printed<'a> {
        let printed = self.by_kind(id, usage);
        self.coerced(id, printed)
    }

    fn by_kind(&mut self, id: ExprId, usage: Usage) -> Printed<'a> {
        let (tree, Expr { kind, origin, ty }) = (self.tree, self.tree[id]);
        let usage = match kind {
            ExprKind::When { is_exhaustive: false, .. } => Usage::Ignored,
            _ if ty == Type::UNIT => usage.min(Usage::Unit),
            _ => usage,
        };
        let tight = |doc| (doc, Level::Postfix);
        match kind {
            ExprKind::Literal(literal) => self.literal(literal, origin.span),
            ExprKind::Template(parts) => self.template(&tree[parts], origin.span),
            ExprKind::Unit => tight(self.text("Unit")),
            ExprKind::Access(access) => self.access(id, access),
            ExprKind::Call(call) => self.operator(id, call).unwrap_or_else(|| tight(self.call(id, call))),
            ExprKind::CallableReference { access, has_question_mark } => {
                let receiver = access.receiver.map(|receiver| self.receiver(receiver));
                tight(
                    self.nothing()
                        + receiver
                        + if has_question_mark { "?::" } else { "::" }
                        + self.used_name(id, access),
                )
            }
            ExprKind::GetClass(operand) => tight(self.receiver(operand) + "::class"),
            ExprKind::This { label, target } => tight(self.labelled_this(label, target)),
            ExprKind::Super { label, ty, .. } => {
                let ty = self.is_written(ty).then(|| self.type_ref(ty).angles());
                tight(self.text("super") + ty + self.at_label(label))
            }
            ExprKind::SafeCall { selector, .. } => {
                self.safe_calls += 1;
                let printed = self.printed(selector);
                self.safe_calls -= 1;
                printed
            }
            ExprKind::SafeCallSubject(receiver) => tight(self.receiver(receiver) + "?"),
            ExprKind::NotNull(operand) => tight(self.receiver(operand) + "!!"),
            ExprKind::Elvis { left, right } => self.infix(left, "?:", Precedence::Elvis, right),
            ExprKind::Logic { operator, left, right } => {
                let level =
                    if operator == LogicOperator::And { Precedence::Conjunction } else { Precedence::Disjunction };
                self.infix(left, operator.text(), level, right)
            }
            ExprKind::Equality { operator, left, right } => {
                // `a < b == c` needs no brackets, but reads badly without them.
                let [left, right] = [left, right].map(|operand| match self.printed(operand) {
                    (doc, Level::Binary(Precedence::Comparison)) => tight(doc.parens()),
                    printed => printed,
                });
                self.binary(left, operator.text(), Precedence::Equality, right)
            }
            ExprKind::Comparison { operator, call } => self.comparison(operator, call),
            ExprKind::TypeOperation { operator, operand, ty } => self.type_operation(operator, operand, ty),
            ExprKind::Assignment { .. } | ExprKind::Block(_) => (self.update_in_place(id), self.level_of_update(id)),
            ExprKind::When { subject, branches, .. } if origin.sugar == Sugar::If => {
                self.if_else(subject, &tree[branches], usage)
            }
            ExprKind::When { subject, branches, .. } => tight(self.when(subject, &tree[branches], usage)),
            ExprKind::Loop { label, condition, body, is_do_while } => {
                (self.label_at(label) + self.while_loop(condition, body, is_do_while), Level::Open)
            }
            ExprKind::Jump { is_break, target } => tight(self.jump(is_break, target)),
            ExprKind::Return { target, value, .. } => (self.return_from(target, value), Level::Open),
            ExprKind::Throw(exception) => (self.text("throw ") + self.expression(exception), Level::Open),
            ExprKind::Try { body, catches, finally } => tight(self.try_catch(body, &tree[catches], finally, usage)),
            ExprKind::Function { function, .. } => (self.function_literal(function, origin.span), Level::Open),
            ExprKind::Object(class) => {
                let clones = self.clones(Declaration::Class(class), |this| this.class(class));
                tight(self.lines(clones))
            }
            ExprKind::Declaration(declaration) => (self.declaration(declaration, None), Level::Open),
            ExprKind::Spread(value) => (self.text("*") + self.expression(value), Level::Open),
            ExprKind::NamedArgument { name, is_spread, value } => {
                (self.name(name) + if is_spread { " = *" } else { " = " } + self.expression(value), Level::Open)
            }
            ExprKind::SamConversion(value) | ExprKind::SmartCast { value, .. } => self.printed(value),
            ExprKind::ReifiedParameter(parameter) => tight(match self.rewriting {
                Some(_) => self.text(self.compiled_type(self.module.parameter_type(parameter))),
                None => self.name(self.module[parameter].name),
            }),
            ExprKind::Qualifier { .. } | ExprKind::ArrayLiteral(_) => tight(self.text(self.source_text(origin.span))),
            // Their parents print these, unless an error has left them unresolved.
            ExprKind::AugmentedAssignment { .. }
            | ExprKind::IndexedAugmentedAssignment { .. }
            | ExprKind::Increment { .. }
            | ExprKind::WhenSubject(_)
            | ExprKind::Vararg(_)
            | ExprKind::Annotation { .. }
            | ExprKind::DelegatedConstructorCall { .. }
            | ExprKind::Error(_) => (self.text(self.source_text(origin.span)), Level::Open),
        }
    }

    pub(super) fn infix(
        &mut self,
        left: ExprId,
        operator: &'static str,
        level: Precedence,
        right: ExprId,
    ) -> Printed<'a> {
        let (left, right) = (self.printed(left), self.printed(right));
        self.binary(left, operator, level, right)
    }

    fn type_operation(&mut self, operator: TypeOperator, operand: ExprId, ty: TypeRefId) -> Printed<'a> {
        if let Some(printed) = self.test_by_type_value(operator, operand, self.tree[ty].ty) {
            return printed;
        }
        let is_cast = matches!(operator, TypeOperator::As | TypeOperator::SafeAs);
        let level = Level::Binary(if is_cast { Precedence::Cast } else { Precedence::NamedCheck });
        let doc = at_least(level, self.printed(operand)) + " " + operator.text() + " " + self.type_ref(ty);
        // The type of a cast would take a `<` or a `?` that follows it.
        (doc, if is_cast { Level::Open } else { level })
    }
}
