//! The inner loop: the ops that neither allocate nor fail.

use super::objects::class_of;
use super::{Frame, Machine};
use crate::eval::code::{Binary, Op, Role, Target, Test};
use crate::eval::heap::{Array, Cursor, Data, Heap, View};
use crate::eval::value::Value;
use crate::fir::ClassId;

impl Machine<'_> {
    /// Runs until an op needs more than this loop can do, and returns that op.
    #[inline(never)]
    pub(super) fn run_fast(&mut self) -> Op {
        let Self { code, heap, globals, compiled, stack, frames, steps_left, identities, options, subclasses, .. } =
            self;
        let Some(&Frame { pc, base, .. }) = frames.last() else { return Op::Exit };
        let (ops, stack, mut steps) = (&code.ops[..], &mut stack[..], *steps_left);
        let (mut pc, mut base) = (pc as usize, base as usize);
        let mut registers = &mut stack[base..];

        macro_rules! at {
            ($register:expr) => {
                registers[$register as usize]
            };
        }
        macro_rules! binary {
            ($operands:expr, |$a:ident, $b:ident| $result:expr) => {{
                let Binary { to, a, b } = $operands;
                let ($a, $b) = (&at!(a), &at!(b));
                at!(to) = Value::from($result).by_field();
            }};
        }
        macro_rules! jump_if {
            ($condition:expr, $target:expr) => {
                if $condition {
                    pc = $target as usize;
                }
            };
        }
        /// Leaves the op to the slow path unless there is a value.
        macro_rules! plainly {
            ($value:expr) => {
                match $value {
                    Some(value) => value,
                    None => break,
                }
            };
        }
        macro_rules! step {
            () => {
                steps -= 1;
                if steps < 0 {
                    break;
                }
            };
        }

        loop {
            let op = &ops[pc];
            pc += 1;
            match *op {
                Op::Move { to, from } => at!(to) = at!(from).by_field(),
                Op::Scalar { to, tag, bits } => at!(to) = Value::new(tag, bits.into()),
                Op::GetGlobal { to, global } => at!(to) = globals[global as usize].by_field(),
                Op::SetGlobal { global, from } => globals[global as usize] = at!(from).by_field(),
                Op::GetField { to, object, slot } => {
                    at!(to) = plainly!(plainly!(heap.get(at!(object))).fields.get(slot as usize)).by_field();
                }
                Op::SetField { object, slot, from } => {
                    *plainly!(plainly!(heap.get_mut(at!(object))).fields.get_mut(slot as usize)) = at!(from).by_field();
                }
                Op::GetElement(operands) => {
                    binary!(operands, |a, b| plainly!(plainly!(heap.get(*a)).element(b.index())))
                }
                Op::SetElement { array, index, from } => {
                    let value = at!(from).by_field();
                    if let Data::Array(Array::Values(_, element)) = *heap.data(at!(array))
                        && element != ClassId::ANY
                        && !value.is_null()
                        && let own = plainly!(class_of(heap, value))
                        && (own == ClassId::ARRAY || own != element && subclasses.get(&(own, element)) != Some(&true))
                    {
                        break;
                    }
                    match &mut plainly!(heap.get_mut(at!(array))).data {
                        Data::Array(array) => plainly!(array.set(at!(index).index(), value)),
                        _ => break,
                    }
                }
                Op::Length { to, from } => at!(to) = plainly!(plainly!(heap.get(at!(from))).length()).into(),

                Op::AddIntConstant { to, from, constant } => at!(to) = at!(from).int().wrapping_add(constant).into(),
                Op::AddInt(operands) => binary!(operands, |a, b| a.int().wrapping_add(b.int())),
                Op::SubtractInt(operands) => binary!(operands, |a, b| a.int().wrapping_sub(b.int())),
                Op::MultiplyInt(operands) => binary!(operands, |a, b| a.int().wrapping_mul(b.int())),
                Op::DivideInt(operands) => binary!(operands, |a, b| plainly!(a.int().checked_div(b.int()))),
                Op::RemainderInt(operands) => binary!(operands, |a, b| plainly!(a.int().checked_rem(b.int()))),
                Op::ShiftLeftInt(operands) => binary!(operands, |a, b| a.int().wrapping_shl(b.int() as u32)),
                Op::ShiftRightInt(operands) => binary!(operands, |a, b| a.int().wrapping_shr(b.int() as u32)),
                Op::AddLong(operands) => binary!(operands, |a, b| a.bits.wrapping_add(b.bits)),
                Op::SubtractLong(operands) => binary!(operands, |a, b| a.bits.wrapping_sub(b.bits)),
                Op::MultiplyLong(operands) => binary!(operands, |a, b| a.bits.wrapping_mul(b.bits)),
                Op::DivideLong(operands) => binary!(operands, |a, b| plainly!(a.bits.checked_div(b.bits))),
                Op::RemainderLong(operands) => binary!(operands, |a, b| plainly!(a.bits.checked_rem(b.bits))),
                Op::AddDouble(operands) => binary!(operands, |a, b| a.double() + b.double()),
                Op::SubtractDouble(operands) => binary!(operands, |a, b| a.double() - b.double()),
                Op::MultiplyDouble(operands) => binary!(operands, |a, b| a.double() * b.double()),
                Op::DivideDouble(operands) => binary!(operands, |a, b| a.double() / b.double()),
                Op::And(operands) => binary!(operands, |a, b| Value::new(a.tag, a.bits & b.bits)),
                Op::Or(operands) => binary!(operands, |a, b| Value::new(a.tag, a.bits | b.bits)),
                Op::Xor(operands) => binary!(operands, |a, b| Value::new(a.tag, a.bits ^ b.bits)),
                Op::LessDouble(operands) => binary!(operands, |a, b| a.double() < b.double()),
                Op::LessOrEqualDouble(operands) => binary!(operands, |a, b| a.double() <= b.double()),
                Op::EqualDouble(operands) => {
                    binary!(operands, |a, b| a.is_null() == b.is_null() && a.double() == b.double())
                }
                Op::Equals(operands) => binary!(operands, |a, b| plainly!(heap.plainly_equal(*a, *b))),
                Op::Identical(operands) => binary!(operands, |a, b| a.is_identical(*b)),
                Op::Convert { to, from, tag } => at!(to) = at!(from).convert(tag),
                Op::Box(register) => {
                    *identities += 1;
                    at!(register).identity = (*identities as u32).max(1);
                }
                Op::Token(to) => {
                    *identities += 1;
                    at!(to) = (*identities as i64).into();
                }

                Op::Jump(target) => pc = target as usize,
                Op::Repeat(target) => {
                    step!();
                    pc = target as usize;
                }
                Op::JumpTo(register) => pc = at!(register).index(),
                Op::JumpIf { condition, is, target } => jump_if!(at!(condition).is_true() == is, target),
                Op::JumpIfTag { value, tag, is, target } => jump_if!((at!(value).tag == tag) == is, target),
                Op::JumpIfLess(Test { a, b, target }) => jump_if!(at!(a).bits < at!(b).bits, target),
                Op::JumpIfLessOrEqual(Test { a, b, target }) => jump_if!(at!(a).bits <= at!(b).bits, target),
                Op::JumpIfSame(Test { a, b, target }) => jump_if!(at!(a).bits == at!(b).bits, target),
                Op::JumpIfDifferent(Test { a, b, target }) => jump_if!(at!(a).bits != at!(b).bits, target),
                Op::Count { counter, target } => {
                    if at!(counter).bits != at!(counter + 1).bits {
                        step!();
                        at!(counter).bits = at!(counter).bits.wrapping_add(at!(counter + 2).bits);
                        pc = target as usize;
                    }
                }
                Op::Advance { to, iterator, target } => {
                    if let Some(element) = advance(heap, at!(iterator)) {
                        at!(to) = element.by_field();
                        pc = target as usize;
                    }
                }

                Op::Call { to, first, site } => {
                    step!();
                    let site = &code.sites[site as usize];
                    if site.class.is_some() && site.class != class_of(heap, at!(first)) {
                        break;
                    }
                    let entry = match site.target {
                        Target::Code(entry) => entry,
                        Target::Closure(Role::Use) => match *heap.data(at!(first)) {
                            Data::Closure(body) => plainly!(compiled.bodies[body as usize].entry),
                            _ => break,
                        },
                        Target::Shortcut(shortcut, _) => {
                            let arguments = &registers[first as usize..][..site.arguments as usize];
                            at!(to) = plainly!(shortcut(heap, arguments)).by_field();
                            continue;
                        }
                        Target::Field(slot) => {
                            at!(to) = plainly!(plainly!(heap.get(at!(first))).fields.get(slot as usize)).by_field();
                            continue;
                        }
                        _ => break,
                    };
                    if (first + entry.size) as usize > registers.len() || frames.len() >= options.budgets.depth {
                        break;
                    }
                    plainly!(frames.last_mut()).pc = pc as u32;
                    (pc, base) = (entry.pc as usize, base + first as usize);
                    frames.push(Frame { pc: entry.pc, base: base as u32, size: entry.size, result: to });
                    registers = &mut stack[base..];
                }
                Op::Return(from) => {
                    let (value, ended) = (at!(from).by_field(), plainly!(frames.pop()));
                    let caller = plainly!(frames.last());
                    (pc, base) = (caller.pc as usize, caller.base as usize);
                    registers = &mut stack[base..];
                    at!(ended.result) = value;
                }
                Op::Initialize(statics) if compiled.has_started[statics as usize] => {}
                _ => break,
            }
        }
        *steps_left = steps;
        if let Some(frame) = frames.last_mut() {
            frame.pc = pc as u32;
        }
        ops[pc - 1]
    }
}

#[inline(always)]
fn advance(heap: &mut Heap, iterator: Value) -> Option<Value> {
    let object = heap.get(iterator)?;
    let Data::Cursor(cursor) = &object.data else { return None };
    let source = heap.get(object.fields[0]).filter(|source| source.changes() == cursor.changes)?;
    let (element, next) = match &source.data {
        Data::Table(table) => {
            let entry = table.entry(cursor.position as u32)?;
            let element = match cursor.view {
                View::Keys => entry.key,
                View::Values => entry.value,
                View::Entries => return None,
            };
            (element, table.after(cursor.position as u32).map_or(Cursor::END, |next| next as usize))
        }
        _ => (source.element(cursor.position)?, cursor.position + 1),
    };
    if let Data::Cursor(cursor) = &mut heap.get_mut(iterator)?.data {
        cursor.step(next);
    }
    Some(element)
}
