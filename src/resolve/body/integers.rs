//! Literals, and arithmetic on integer literals, whose type depends on where they are used.

use super::Expect;
use crate::fir::*;
use crate::resolve::Resolver;

const OPERATORS: [&str; 14] = [
    "plus",
    "minus",
    "times",
    "div",
    "rem",
    "and",
    "or",
    "xor",
    "shl",
    "shr",
    "ushr",
    "inv",
    "unaryPlus",
    "unaryMinus",
];

const KINDS: [(IntegerKind, Type); 8] = [
    (IntegerKind::Int, Type::INT),
    (IntegerKind::Long, Type::LONG),
    (IntegerKind::Byte, Type::BYTE),
    (IntegerKind::Short, Type::SHORT),
    (IntegerKind::UInt, Type::UINT),
    (IntegerKind::ULong, Type::ULONG),
    (IntegerKind::UByte, Type::UBYTE),
    (IntegerKind::UShort, Type::USHORT),
];

impl Resolver<'_> {
    pub(super) fn resolve_literal(&mut self, expr: ExprId, literal: Literal, expect: Expect) {
        self[expr].ty = match literal {
            Literal::Null => Type::NULLABLE_NOTHING,
            Literal::Boolean(_) => Type::BOOLEAN,
            Literal::Char(_) => Type::CHAR,
            Literal::Float(_) => Type::FLOAT,
            Literal::Double(_) => Type::DOUBLE,
            Literal::String(_) => Type::STRING,
            Literal::Integer(kind @ (IntegerKind::Open | IntegerKind::OpenUnsigned), value) => {
                let ty = self.module.open_integer_type(value, kind == IntegerKind::OpenUnsigned);
                return self.leave_open_or_settle(expr, ty, expect);
            }
            Literal::Integer(kind, _) => KINDS.iter().find(|entry| entry.0 == kind).map_or(Type::INT, |entry| entry.1),
        };
    }

    fn leave_open_or_settle(&mut self, expr: ExprId, ty: Type, expect: Expect) {
        match self.module[ty].kind {
            TypeKind::IntegerLiteral(_) if matches!(expect, Expect::Argument | Expect::Loose) => self[expr].ty = ty,
            TypeKind::IntegerLiteral(types) => self.settle_integer(expr, self.module.integer_type(types, expect.ty())),
            _ => self.settle_integer(expr, ty),
        }
    }

    /// A literal takes the type. An operator on literals stays an `Int`, and is converted afterwards.
    pub(in crate::resolve) fn settle_integer(&mut self, expr: ExprId, ty: Type) {
        self[expr].ty = ty;
        if let ExprKind::Literal(Literal::Integer(kind, _)) = &mut self[expr].kind {
            *kind = KINDS.iter().find(|entry| entry.1 == ty).map_or(*kind, |entry| entry.0);
        } else if ty == Type::LONG || ty == Type::ULONG {
            let (narrow, conversion) =
                if ty == Type::LONG { (Type::INT, Name::TO_LONG) } else { (Type::UINT, Name::TO_ULONG) };
            let operand = self.move_aside(expr);
            self[operand].ty = narrow;
            let callee = Access::new(Some(operand), conversion, self.span(expr));
            self[expr].kind = ExprKind::Call(Call { callee, arguments: List::EMPTY, form: CallForm::Regular });
            self[expr].origin.sugar = Sugar::Conversion;
            self.resolve_call(expr, Expect::Anything);
        }
    }

    /// Reopens the type of a call such as `1 + 2`.
    pub(super) fn note_integer_operator(&mut self, expr: ExprId, expect: Expect) {
        let (m, ty) = (self.module, self.ty(expr));
        let ExprKind::Call(Call { callee, arguments, .. }) = self[expr].kind else { return };
        let is_constant = |operand: ExprId| {
            matches!(self[operand].kind, ExprKind::Literal(Literal::Integer(IntegerKind::Int | IntegerKind::UInt, _)))
                || self.body.integer_operators.contains(&operand)
        };
        let is_builtin =
            || self[expr].kind.resolution().is_some_and(|resolution| self[resolution].extension_receiver.is_none());
        if (ty == Type::INT || ty == Type::UINT)
            && callee.receiver.is_some_and(is_constant)
            && self[arguments].iter().all(|&argument| is_constant(argument))
            && OPERATORS.contains(&m.text(callee.name))
            && is_builtin()
        {
            self.body.integer_operators.insert(expr);
            let sign = if ty == Type::UINT { IntegerTypes::UNSIGNED } else { IntegerTypes::empty() };
            self.leave_open_or_settle(
                expr,
                m.simple_type(TypeKind::IntegerLiteral(IntegerTypes::INT | IntegerTypes::LONG | sign)),
                expect,
            );
        }
    }
}
