//! The library's callables that become ops rather than calls.

use super::calls::CallPlan;
use super::{Compiler, Operand};
use crate::eval::code::{Binary, Link, Op, Register, Role, Target as Callee, Test};
use crate::eval::natives::intrinsics;
use crate::eval::value::{Tag, Value};
use crate::fir::*;

type Maker = fn(Binary) -> Op;

/// The ops for `Int`, for `Long` and for `Double`.
fn arithmetic(name: &str) -> Option<[Option<Maker>; 3]> {
    Some(match name {
        "plus" | "inc" => [Some(Op::AddInt), Some(Op::AddLong), Some(Op::AddDouble)],
        "minus" | "dec" => [Some(Op::SubtractInt), Some(Op::SubtractLong), Some(Op::SubtractDouble)],
        "times" | "unaryMinus" => [Some(Op::MultiplyInt), Some(Op::MultiplyLong), Some(Op::MultiplyDouble)],
        "div" => [Some(Op::DivideInt), Some(Op::DivideLong), Some(Op::DivideDouble)],
        "rem" => [Some(Op::RemainderInt), Some(Op::RemainderLong), None],
        "and" => [Some(Op::And), Some(Op::And), None],
        "or" => [Some(Op::Or), Some(Op::Or), None],
        "xor" => [Some(Op::Xor), Some(Op::Xor), None],
        "shl" => [Some(Op::ShiftLeftInt), None, None],
        "shr" => [Some(Op::ShiftRightInt), None, None],
        _ => return None,
    })
}

impl Compiler<'_, '_> {
    /// Gives `None`, and no code, if the callable is called like any other.
    pub(super) fn intrinsic(&mut self, call: &CallPlan, to: Register) -> Option<()> {
        let (m, symbol) = (self.module, &self.module[call.callable]);
        let (name, result) = (m.text(symbol.name), *symbol.return_type.get()?);
        let receiver = call.extension.or(call.dispatch);
        let class = symbol.receiver.map(|ty| self.machine.erasure(ty)).or(symbol.owner)?;
        let is_array = self.machine.is_array(class) && symbol.receiver.is_none();
        let is_indexable = is_array || class == ClassId::STRING && symbol.receiver.is_none();
        match (name, &call.arguments[..]) {
            ("<init>", _) if is_array => self.new_array(call, to)?,
            ("size" | "length", []) if is_indexable => {
                let [from] = self.operands(call)?;
                self.push(Op::Length { to, from });
            }
            ("get", [_]) if is_indexable => {
                let [a, b] = self.operands(call)?;
                self.push(Op::GetElement(Binary { to, a, b }));
            }
            ("set", [(0, _), _]) if is_array => {
                let [array, index, from] = self.operands(call)?;
                self.push(Op::SetElement { array, index, from });
                self.load(Value::UNIT, to);
            }
            ("plus", &[(_, Operand::Expr(right))]) if class == ClassId::STRING => {
                let (Operand::Expr(left), Some(whole)) = (receiver?, call.expr) else { return None };
                self.concatenate(whole, &[left, right], to);
            }
            ("isInitialized", []) if m.class_name(class).package == Name::KOTLIN_REFLECT => {
                self.is_initialized(receiver?, to)?
            }
            ("args", [])
                if let Some(script) =
                    self.tree.script().filter(|it| m.class_of(self.tree[it.receiver].ty) == Some(class)) =>
            {
                self.read_variable(*self.tree[script.parameters].first()?, None, to)
            }
            ("javaClass", [])
                if let Some(Operand::Expr(value)) = receiver
                    && self.is_primitive(value) =>
            {
                self.emit(value, Some(to));
                let class = self.machine.class_value(self.class_of(value));
                self.load(class.as_primitive().to_java_class(), to);
            }
            ("set", [_, _]) if symbol.receiver.is_some() && self.machine.simple_name(class) == "MutableMap" => {
                let put = *m.class_members(class, m.name("put")).first()?;
                let arguments = call.arguments.clone();
                let unused = self.temporary();
                self.call(&CallPlan { dispatch: receiver, arguments, ..CallPlan::bare(m.original(put)) }, unused);
                self.unit(Some(to));
            }
            ("not", []) if class == ClassId::BOOLEAN => {
                let [from] = self.operands(call)?;
                self.negate(from, to);
            }
            (_, []) if Tag::of_scalar(class).is_some() && self.is_conversion(name, result) => {
                let ([from], tag) = (self.operands(call)?, self.unboxed(result)?);
                self.push(Op::Convert { to, from, tag });
            }
            _ if class.is_primitive() && symbol.receiver.is_none() => {
                self.arithmetic(call, name, self.unboxed(result)?, to)?
            }
            _ => return None,
        }
        Some(())
    }

    fn is_conversion(&self, name: &str, result: Type) -> bool {
        let result = self.unboxed(result).and_then(Tag::scalar_class).map(|class| self.machine.simple_name(class));
        result.is_some() && (name.strip_prefix("to") == result || name == "code")
    }

    /// The receiver and the arguments, if there are `N` in all.
    fn operands<const N: usize>(&mut self, call: &CallPlan) -> Option<[Register; N]> {
        let (m, symbol) = (self.module, &self.module[call.callable]);
        let receiver = (call.extension.or(call.dispatch)?, symbol.receiver.or(symbol.owner.map(|it| m.own_type(it)))?);
        let arguments = call.arguments.iter().map(|&(index, argument)| (argument, symbol.parameters[index].ty));
        let operands: [(Operand, Type); N] =
            [receiver].into_iter().chain(arguments).collect::<Vec<_>>().try_into().ok()?;
        let expression =
            |operand: &(Operand, Type)| if let Operand::Expr(expr) = operand.0 { Some(expr) } else { None };
        Some(std::array::from_fn(|index| match operands[index] {
            (Operand::Register(register), _) => register,
            (Operand::Expr(expr), ty) => {
                let later: Vec<ExprId> = operands[index + 1..].iter().filter_map(expression).collect();
                self.operand_before(expr, Some(ty), &later)
            }
        }))
    }

    /// Both sides of an operator that is a member of a signed number, a `Char` or a `Boolean`.
    pub(super) fn scalar_operands(&mut self, call: &CallPlan) -> Option<[(Register, Tag); 2]> {
        let symbol = &self.module[call.callable];
        let left = symbol.owner.filter(|owner| owner.is_primitive()).and_then(Tag::of_scalar)?;
        let right = self.unboxed(symbol.parameters.first()?.ty)?;
        let [a, b] = self.operands(call)?;
        Some([(a, left), (b, right)])
    }

    fn arithmetic(&mut self, call: &CallPlan, name: &str, result: Tag, to: Register) -> Option<()> {
        let width = if result.is_floating() { 2 } else { usize::from(result == Tag::Long) };
        let make = arithmetic(name)?[width]?;
        let literal = match call.arguments[..] {
            [] => Some(if name == "unaryMinus" { -1 } else { 1 }),
            [(_, Operand::Expr(expr))] => match self.tree[expr].kind {
                ExprKind::Literal(Literal::Integer(_, number)) => Some(number as i32),
                _ => None,
            },
            _ => None,
        };
        let sign = match name {
            "plus" | "inc" => Some(1),
            "minus" | "dec" => Some(-1),
            _ => None,
        };
        let own = self.module[call.callable].owner?;
        if let Some((number, sign)) = literal.zip(sign).filter(|_| result == Tag::Int) {
            let from = self.operand(call.dispatch?, Some(self.module.own_type(own)));
            self.push(Op::AddIntConstant { to, from, constant: number.wrapping_mul(sign) });
            return Some(());
        }
        let [(a, left), (b, right)] = match literal.filter(|_| call.arguments.is_empty()) {
            Some(number) => [(self.operands::<1>(call)?[0], Tag::of_scalar(own)?), (self.constant(number), Tag::Int)],
            None => self.scalar_operands(call)?,
        };
        let (a, b) = (self.promoted(a, left, result), self.promoted(b, right, result));
        self.push(make(Binary { to, a, b }));
        if matches!(result, Tag::Float | Tag::Char | Tag::Byte | Tag::Short) {
            self.push(Op::Convert { to, from: to, tag: result });
        }
        Some(())
    }

    /// `IntArray(size)`, or any array from a size and a function.
    fn new_array(&mut self, call: &CallPlan, to: Register) -> Option<()> {
        let ty = match call.expr {
            Some(expr) => self.tree[expr].ty,
            None => *self.module[call.callable].return_type.get()?,
        };
        let argument = |index| call.arguments.iter().find(|argument| argument.0 == index).map(|argument| argument.1);
        let (size, array) = (self.temporary(), self.temporary());
        self.place_in(argument(0)?, Type::INT, size);
        let function = argument(1).map(|function| self.operand(function, None));
        self.scoped(|this| {
            let first = this.array_classes(ty);
            this.pass(Operand::Register(size), Type::INT);
            this.call_from(first, Link::Fixed, Callee::Native(intrinsics::blank_array), array);
        });
        if let Some(function) = function {
            let (index, element, end) = (self.constant(0), self.temporary(), self.label());
            let start = self.pc();
            self.push(Op::JumpIfSame(Test { a: index, b: size, target: end.0 }));
            self.call_with(&[function, index], Link::Fixed, Callee::Closure(Role::Use), element);
            self.push(Op::SetElement { array, index, from: element });
            self.push(Op::AddIntConstant { to: index, from: index, constant: 1 });
            self.push(Op::Repeat(start));
            self.bind(end);
        }
        self.copy(to, array);
        Some(())
    }

    fn is_initialized(&mut self, reference: Operand, to: Register) -> Option<()> {
        let Operand::Expr(reference) = reference else { return None };
        let resolution = self.resolution(reference)?;
        let Declared { file, declaration: Declaration::Variable(property) } =
            self.machine.source_of(self.module.original(resolution.callable))?
        else {
            return None;
        };
        let (storage, a) =
            (self.storage(file, property, resolution.dispatch_receiver.map(Operand::Expr)), self.temporary());
        self.read(storage, a);
        let b = self.constant(Value::NULL);
        self.push(Op::Identical(Binary { to: a, a, b }));
        self.negate(a, to);
        Some(())
    }
}
