//! Expressions.

use super::Renderer;
use crate::fir::*;
use crate::render::decimal::{double_text, float_text};

impl Renderer<'_> {
    pub(super) fn expression(&mut self, id: ExprId) {
        self.linked(self.tree[id].origin.span, |this| this.bare_expression(id));
    }

    #[inline]
    fn bare_expression(&mut self, id: ExprId) {
        let tree = self.tree;
        let kind = &tree[id].kind;
        if !tree.expression_annotations.is_empty() && shows_annotations(kind) {
            self.expression_annotations(id);
        }
        match *kind {
            ExprKind::Literal(literal) => self.literal(literal),
            ExprKind::Template(parts) => self.applied("<strcat>", parts),
            ExprKind::Unit => self.put("Unit"),
            ExprKind::Access(ref access) => self.access(access),
            ExprKind::Call(ref call) => {
                self.access(&call.callee);
                self.arguments(call.arguments);
            }
            ExprKind::CallableReference { ref access, has_question_mark } => {
                self.callable_reference(access, has_question_mark);
            }
            ExprKind::GetClass(operand) => self.enclosed("<getClass>(", operand, ")"),
            ExprKind::This { label, target } => self.this(label, target),
            ExprKind::Super { label, ty, receiver } => self.super_reference(label, ty, receiver),
            ExprKind::SafeCall { receiver, selector } => {
                self.expression(receiver);
                self.enclosed("?.{ ", selector, " }");
            }
            ExprKind::SafeCallSubject(_) | ExprKind::WhenSubject(_) => self.put("$subj$"),
            ExprKind::NotNull(operand) => self.enclosed("", operand, "!!"),
            ExprKind::Elvis { left, right } => self.infix(left, "?:", right),
            ExprKind::Logic { operator, left, right } => self.infix(left, operator.text(), right),
            ExprKind::Equality { operator, left, right } => self.prefix(operator.text(), left, right),
            ExprKind::Comparison { operator, call } => {
                self.put("CMP(");
                self.put(operator.text());
                self.enclosed(", ", call, ")");
            }
            ExprKind::TypeOperation { operator, operand, ty } => {
                self.enclosed("(", operand, " ");
                self.put(operator.text());
                self.put(" ");
                self.type_ref(ty);
                self.put(")");
            }
            ExprKind::Assignment { target, value } => self.infix(target, "=", value),
            ExprKind::AugmentedAssignment { operator, target, value } => {
                self.prefix(operator.assignment_text(), target, value);
            }
            ExprKind::IndexedAugmentedAssignment { operator, get, value } => {
                self.put("ArraySet:[");
                self.infix(get, operator.assignment_text(), value);
                self.put("]");
            }
            ExprKind::Increment { operator, is_prefix, target } => {
                let operator = if operator == Name::INC { "++" } else { "--" };
                if is_prefix { self.enclosed(operator, target, "") } else { self.enclosed("", target, operator) }
            }
            ExprKind::Block(_) => self.braced(|this| this.statements(id)),
            ExprKind::Declaration(declaration) => self.declaration(declaration),
            ExprKind::When { subject, branches, .. } => self.when(subject, branches),
            ExprKind::Loop { label, condition, body, is_do_while } => {
                self.label(label);
                self.while_loop(condition, body, is_do_while);
            }
            ExprKind::Jump { is_break, target } => self.jump(id, is_break, target),
            ExprKind::Return { label, target, value } => self.return_from(label, target, value),
            ExprKind::Throw(exception) => self.enclosed("throw ", exception, ""),
            ExprKind::Try { body, catches, finally } => self.try_catch(body, catches, finally),
            ExprKind::Function { function, is_trailing } => {
                self.put_if(is_trailing, "<L> = ");
                self.function(&tree[function]);
            }
            ExprKind::Object(class) => self.class(&tree[class]),
            ExprKind::ArrayLiteral(elements) => self.applied("<collectionLiteralCall>", elements),
            ExprKind::NamedArgument { name, is_spread, value } => {
                self.name(name);
                self.enclosed(if is_spread { " = *" } else { " = " }, value, "");
            }
            ExprKind::Spread(value) => self.enclosed("*", value, ""),
            ExprKind::Annotation { .. } => self.annotation(id),
            ExprKind::DelegatedConstructorCall { is_this, ty, arguments, resolution } => {
                self.receiver(resolution.and_then(|resolution| tree[resolution].dispatch_receiver));
                self.put(if is_this { "this<" } else { "super<" });
                self.type_ref(ty);
                self.applied(">", arguments);
            }
            ExprKind::Error(message) => {
                self.put("ERROR_EXPR(");
                self.name(message);
                self.put(")");
            }
            ExprKind::Qualifier { package, class, type_arguments, .. } => {
                self.qualifier(package, class, type_arguments, false);
            }
            ExprKind::ReifiedParameter(parameter) => self.resolved_type(self.store.parameter_type(parameter)),
            ExprKind::Vararg(elements) => self.applied("vararg", elements),
            ExprKind::SamConversion(value) => self.sam_conversion(value),
            ExprKind::SmartCast { value, .. } => self.expression(value),
        }
    }

    pub(super) fn expression_annotations(&mut self, id: ExprId) {
        if let Some(&annotations) = self.tree.expression_annotations.get(&id) {
            self.annotations(annotations);
        }
    }

    pub(super) fn arguments(&mut self, arguments: List<ExprId>) {
        self.parenthesized(&self.tree[arguments], Self::expression);
    }

    #[inline]
    pub(super) fn enclosed(&mut self, before: &str, expression: ExprId, after: &str) {
        self.put(before);
        self.expression(expression);
        self.put(after);
    }

    #[inline]
    pub(super) fn optional(&mut self, before: &str, expression: Option<ExprId>) {
        if let Some(expression) = expression {
            self.enclosed(before, expression, "");
        }
    }

    fn applied(&mut self, function: &str, arguments: List<ExprId>) {
        self.put(function);
        self.arguments(arguments);
    }

    fn infix(&mut self, left: ExprId, operator: &str, right: ExprId) {
        self.enclosed("", left, " ");
        self.put(operator);
        self.enclosed(" ", right, "");
    }

    fn prefix(&mut self, operator: &str, left: ExprId, right: ExprId) {
        self.put(operator);
        self.parenthesized(&[left, right], Self::expression);
    }

    fn sam_conversion(&mut self, value: ExprId) {
        let tree = self.tree;
        if let ExprKind::Function { function, is_trailing: true } = tree[value].kind {
            self.put("<L> = SAM(");
            self.function(&tree[function]);
            self.put(")");
        } else {
            self.enclosed("SAM(", value, ")");
        }
    }

    fn literal(&mut self, literal: Literal) {
        match literal {
            Literal::Null => self.put("Null(null"),
            Literal::Boolean(value) => self.put(if value { "Boolean(true" } else { "Boolean(false" }),
            Literal::Char(code) => {
                self.put("Char(");
                match u8::try_from(code) {
                    Ok(ascii @ 32..=127) => self.out.put_char(ascii.into()),
                    _ => self.out.put_number(code.into()),
                }
            }
            Literal::Integer(kind, value) => {
                self.put(integer_opening(kind));
                self.out.put_number(value);
            }
            Literal::Float(value) => {
                self.put("Float(");
                self.put(&float_text(value));
            }
            Literal::Double(value) => {
                self.put("Double(");
                self.put(&double_text(value));
            }
            Literal::String(text) => {
                self.put("String(");
                let text = self.store.text(text);
                if text.is_ascii() {
                    self.put(text);
                } else {
                    utf16::printable(utf16::decode(text)).for_each(|character| self.out.put_char(character));
                }
            }
        }
        self.put(")");
    }
}

/// The compiler's renderer leaves out the annotations of some nodes.
fn shows_annotations(kind: &ExprKind) -> bool {
    !matches!(
        kind,
        ExprKind::Template(_)
            | ExprKind::SafeCall { .. }
            | ExprKind::NotNull(_)
            | ExprKind::Elvis { .. }
            | ExprKind::Logic { .. }
            | ExprKind::Comparison { .. }
            | ExprKind::TypeOperation { .. }
            | ExprKind::Loop { .. }
    )
}

fn integer_opening(kind: IntegerKind) -> &'static str {
    match kind {
        IntegerKind::Open => "IntegerLiteral(",
        IntegerKind::OpenUnsigned => "UnsignedIntegerLiteral(",
        IntegerKind::Byte => "Byte(",
        IntegerKind::Short => "Short(",
        IntegerKind::Int => "Int(",
        IntegerKind::Long => "Long(",
        IntegerKind::UByte => "UByte(",
        IntegerKind::UShort => "UShort(",
        IntegerKind::UInt => "UInt(",
        IntegerKind::ULong => "ULong(",
    }
}
