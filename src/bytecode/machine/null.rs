//! The message of a `NullPointerException`, which says what failed and where the null came from.

use super::{Machine, Method};
use crate::bytecode::file::Member;
use crate::bytecode::file::code::{Dispatch, Op, Operator};
use crate::bytecode::file::signature::{Speller, dotted};
use crate::bytecode::value::{Kind, Stop, Value};

/// How many links of a chain such as `a.b.c` the JVM spells out.
const MAX_DETAIL: usize = 5;

impl Machine<'_> {
    pub(super) fn null_pointer(&mut self) -> Stop {
        let Some(frame) = self.frames.last().cloned() else {
            return self.throw_plain("java/lang/NullPointerException");
        };
        match self.spend(frame.at) {
            Ok(()) => self.throw("java/lang/NullPointerException", &frame.method.null_message(frame.at)),
            Err(stop) => stop,
        }
    }
}

fn class_name(dotted: String) -> String {
    let is_short = matches!(dotted.trim_end_matches("[]"), "java.lang.Object" | "java.lang.String");
    if is_short { dotted.replace("java.lang.", "") } else { dotted }
}

fn method_name(member: &Member) -> String {
    let parameters: Vec<_> = Speller(&member.descriptor).parameters().into_iter().flatten().map(class_name).collect();
    format!("{}.{}({})", class_name(dotted(&member.class)), member.name, parameters.join(", "))
}

impl Method {
    fn op(&self, at: usize) -> (&Op, Option<&Member>) {
        let op = &self.code().instructions[at].op;
        (op, op.constant().and_then(|index| self.file.member(index)))
    }

    fn null_message(&self, at: usize) -> String {
        let array = |kind: &Kind| match kind {
            Kind::Reference => "object array".into(),
            Kind::Byte => "byte/boolean array".into(),
            _ => format!("{kind:?} array").to_lowercase(),
        };
        let action = match self.op(at) {
            (Op::LoadElement(kind), _) => format!("load from {}", array(kind)),
            (Op::StoreElement(kind), _) => format!("store to {}", array(kind)),
            (Op::Field { is_write: true, .. }, Some(field)) => format!("assign field \"{}\"", field.name),
            (Op::Field { .. }, Some(field)) => format!("read field \"{}\"", field.name),
            (_, Some(method)) => format!("invoke \"{}\"", method_name(method)),
            (Op::Length, _) => "read the array length".into(),
            (Op::Throw, _) => "throw exception".into(),
            _ => "enter synchronized block".into(),
        };
        let cause = self.producer(at, self.effect(at).0.saturating_sub(1)).and_then(|source| {
            let role = if matches!(self.op(source).0, Op::Invoke(..)) { "the return value of " } else { "" };
            Some(format!(" because {role}\"{}\" is null", self.expression(source, MAX_DETAIL)?))
        });
        format!("Cannot {action}{}", cause.unwrap_or_default())
    }

    fn expression(&self, at: usize, detail: usize) -> Option<String> {
        let detail = detail.checked_sub(1)?;
        let operand = |depth| self.expression(self.producer(at, depth)?, detail);
        Some(match self.op(at) {
            (&Op::Load(Kind::Int | Kind::Reference, slot), _) => self.local_name(slot, at),
            (Op::Push(Value::Null), _) => "null".into(),
            (Op::Push(Value::Int(value)), _) => value.to_string(),
            (Op::LoadElement(Kind::Int | Kind::Reference), _) => {
                format!("{}[{}]", operand(1).unwrap_or("...".into()), operand(0).unwrap_or("...".into()))
            }
            (Op::Field { is_static: true, .. }, Some(it)) => format!("{}.{}", class_name(dotted(&it.class)), it.name),
            (Op::Field { .. }, Some(it)) => operand(0).map(|object| object + ".").unwrap_or_default() + &it.name,
            (Op::Invoke(..), Some(method)) => method_name(method),
            _ => return None,
        })
    }

    /// Without a name from the class file, a slot goes by its parameter until something is stored in it.
    fn local_name(&self, slot: u16, at: usize) -> String {
        if let Some(name) = self.code().variable(slot.into(), self.code().instructions[at].offset) {
            return name.into();
        }
        let is_intact = !(0..at).any(|earlier| matches!(*self.op(earlier).0, Op::Store(_, stored) if stored == slot));
        let letters = self.declaration.member.shape.parameters.bytes().zip(1..);
        let parameters = letters.flat_map(|(letter, number)| std::iter::repeat_n(number, Kind::of(letter).words()));
        let mut owners = (!self.declaration.is_static()).then_some(0).into_iter().chain(parameters);
        match owners.nth(slot.into()).filter(|_| is_intact) {
            Some(0) => "this".into(),
            Some(number) => format!("<parameter{number}>"),
            None => format!("<local{slot}>"),
        }
    }

    /// The instruction that pushed the word `depth` below the top, as the one at `at` finds the stack.
    fn producer(&self, mut at: usize, mut depth: usize) -> Option<usize> {
        let instructions = &self.code().instructions;
        loop {
            let offset = instructions[at].offset;
            let jump = || instructions[..at].iter().rposition(|it| it.op.targets().contains(&offset));
            let falls_through =
                !matches!(self.op(at.checked_sub(1)?).0, Op::Goto(_) | Op::Switch(_) | Op::Return(_) | Op::Throw);
            let previous = if falls_through { at - 1 } else { jump()? };
            let (popped, pushed) = self.effect(previous);
            depth = match *self.op(previous).0 {
                Op::Duplicate { words, under } if depth >= words + under => {
                    depth - words - if depth < pushed { under } else { 0 }
                }
                Op::Duplicate { .. } => depth,
                Op::Swap if depth < 2 => 1 - depth,
                // Where two paths meet, the word has no single source.
                _ if depth < pushed => {
                    return jump().is_none_or(|it| !matches!(self.op(it).0, Op::Goto(_))).then_some(previous);
                }
                _ => depth - pushed + popped,
            };
            at = previous;
        }
    }

    /// How many words an instruction pops and pushes.
    fn effect(&self, at: usize) -> (usize, usize) {
        let (op, member) = self.op(at);
        let (parameters, result) = member.map_or((0, 0), |it| (it.shape.words, it.shape.result_words()));
        match *op {
            Op::Push(value) => (0, 1 + usize::from(value.is_wide())),
            Op::Constant(index) => (0, self.file.kind_of(index).words()),
            Op::Load(kind, _) => (0, kind.words()),
            Op::Store(kind, _) => (kind.words(), 0),
            Op::LoadElement(kind) => (2, kind.words()),
            Op::StoreElement(kind) => (2 + kind.words(), 0),
            Op::Pop(words) => (words, 0),
            Op::Duplicate { words, under } => (words + under, 2 * words + under),
            Op::Binary(kind, Operator::ShiftLeft | Operator::ShiftRight | Operator::ShiftUnsigned) => {
                (kind.words() + 1, kind.words())
            }
            Op::Binary(kind, _) => (2 * kind.words(), kind.words()),
            Op::Negate(kind) => (kind.words(), kind.words()),
            Op::Convert(from, to) => (from.words(), to.words()),
            Op::Compare { kind, .. } => (2 * kind.words(), 1),
            Op::Branch { with_zero, .. } => (2 - usize::from(with_zero), 0),
            Op::Switch(_) | Op::Throw | Op::Monitor => (1, 0),
            Op::Field { is_static, is_write: true, .. } => (usize::from(!is_static) + result, 0),
            Op::Field { is_static, .. } => (usize::from(!is_static), result),
            Op::Invoke(Dispatch::Static, _) | Op::InvokeDynamic(_) => (parameters, result),
            Op::Invoke(..) => (parameters + 1, result),
            Op::New(_) => (0, 1),
            Op::NewPrimitives(_) | Op::NewReferences(_) | Op::Length | Op::InstanceOf(_) => (1, 1),
            Op::NewGrid(_, dimensions) => (dimensions, 1),
            _ => (0, 0),
        }
    }
}
