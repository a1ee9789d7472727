//! The ops, and the cases of ops, that the inner loop leaves.

use super::{Frame, Machine, Stop};
use crate::eval::code::{Binary, Code, Op, Register, Role, Target};
use crate::eval::heap::Data;
use crate::eval::value::Value;

impl Machine<'_> {
    pub(super) fn run_slow(&mut self, op: Op) -> Result<(), Stop> {
        let (to, value) = match op {
            Op::Call { to, first, site } => return self.call_site(site, first, to),
            Op::New { to, class } => (to, self.instantiate(class)?),
            Op::Close { to, first, body } => {
                let (class, count) = self.compiled.bodies[body as usize].shape();
                let captured = self.stack[self.slot(first)..][..count].into();
                let closure = self.heap.add(class, captured, Data::Closure(body));
                if count == 0 {
                    self.keep_closure(to, closure);
                }
                (to, closure)
            }
            Op::Is { to, from, class } => (to, self.is_instance(self.register(from), class).into()),
            Op::Equals(Binary { to, a, b }) => (to, self.equals(self.register(a), self.register(b))?.into()),
            Op::DivideInt(Binary { to, a, b }) | Op::DivideLong(Binary { to, a, b }) if self.register(b).bits != 0 => {
                let tag = self.register(a).tag;
                (to, Value::wrapped(tag, self.register(a).bits.wrapping_neg()))
            }
            Op::RemainderInt(Binary { to, a, b }) | Op::RemainderLong(Binary { to, a, b })
                if self.register(b).bits != 0 =>
            {
                (to, Value::new(self.register(a).tag, 0))
            }
            Op::DivideInt(_) | Op::DivideLong(_) | Op::RemainderInt(_) | Op::RemainderLong(_) => {
                return Err(self.division_by_zero());
            }
            Op::SetElement { array, index, from } => {
                return self.store_element(self.register(array), self.register(index), self.register(from));
            }
            Op::GetElement(Binary { a: array, b: index, .. }) => {
                return Err(self.bad_index(self.register(array), self.register(index)));
            }
            Op::GetField { object, .. } | Op::SetField { object, .. } | Op::Length { from: object, .. } => {
                return Err(self.misfit(self.register(object)));
            }
            Op::Throw(from) if self.register(from).is_null() => return Err(self.misfit(Value::NULL)),
            Op::Throw(from) => return Err(Stop::Thrown(self.register(from))),
            Op::Initialize(statics) => return self.initialize(statics),
            Op::Resume { first } => return self.resume(first),
            Op::Suspend { coroutine } => return self.suspend(self.register(coroutine)),
            Op::Trace { from, point } => {
                self.record(point, self.register(from));
                return Ok(());
            }
            _ => return Err(self.unsupported(format_args!("the operation {op:?}"))),
        };
        self.set_register(to, value);
        Ok(())
    }

    /// A lambda that captures nothing is one object, so the op that made it only loads it from now on.
    fn keep_closure(&mut self, to: Register, closure: Value) {
        let Some(frame) = self.frames.last() else { return };
        self.code.ops[frame.pc as usize - 1] = Op::GetGlobal { to, global: self.globals.len() as u32 };
        self.globals.push(closure);
    }

    /// Goes on at the nearest handler, unless Rust code is nearer.
    pub(super) fn unwind(&mut self, exception: Value) -> Result<(), Stop> {
        const STACK_TRACE_FRAMES: usize = 32;
        if !self.thrown.0.is_same(exception) && self.is_instance(exception, crate::fir::ClassId::THROWABLE) {
            self.thrown = (exception, self.places().take(STACK_TRACE_FRAMES).collect());
        }
        while let Some(frame) = self.frames.last_mut().filter(|frame| frame.pc != Code::EXIT) {
            let pc = frame.pc - 1;
            if let Some(handler) = self.code.handlers.iter().find(|it| (it.start..it.end).contains(&pc)) {
                frame.pc = handler.target;
                self.set_register(handler.register, exception);
                return Ok(());
            }
            self.frames.pop();
        }
        Err(Stop::Thrown(exception))
    }

    /// A coroutine starts as a call of the closure in its first field on the receiver in its second.
    fn resume(&mut self, first: Register) -> Result<(), Stop> {
        let (value, floor, base) = (self.register(first), self.frames.len(), self.slot(first + 1));
        let coroutine = self.coroutine_mut(value)?;
        coroutine.floor = floor;
        let (frames, registers) = (std::mem::take(&mut coroutine.frames), std::mem::take(&mut coroutine.registers));
        if frames.is_empty() {
            let arguments = [self.field(value, 0)?, self.field(value, 1)?];
            self.grow_stack(base + arguments.len())?;
            self.stack[base..][..arguments.len()].copy_from_slice(&arguments);
            return self.enter(Target::Closure(Role::Use), first + 1, 2, first);
        }
        if floor + frames.len() > self.options.budgets.depth {
            return Err(self.stack_overflow());
        }
        self.stack.resize(self.stack.len().max(base + registers.len()), Value::NULL);
        self.stack[base..][..registers.len()].copy_from_slice(&registers);
        self.frames.extend(frames.iter().map(|frame| Frame { base: frame.base + base as u32, ..*frame }));
        self.frames[floor].result = first;
        Ok(())
    }

    fn suspend(&mut self, value: Value) -> Result<(), Stop> {
        let floor = self.coroutine_mut(value)?.floor;
        let mut frames = self.frames.split_off(floor.min(self.frames.len()));
        let Some(&Frame { base, .. }) = frames.first() else { return Err(self.misfit(value)) };
        let end = frames.iter().map(|frame| frame.base + frame.size).max().unwrap_or(base);
        let registers = self.stack[base as usize..end as usize].to_vec();
        frames.iter_mut().for_each(|frame| frame.base -= base);
        let coroutine = self.coroutine_mut(value)?;
        (coroutine.frames, coroutine.registers) = (frames, registers);
        Ok(())
    }
}
