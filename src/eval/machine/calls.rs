//! Calls, from code and from Rust.

use super::{Frame, Machine, Stop};
use crate::eval::code::{Code, Entry, Link, Register, Role, Target};
use crate::eval::heap::{Data, VALUE_BYTES};
use crate::eval::value::Value;

impl Machine<'_> {
    pub(super) fn call_site(&mut self, index: u32, first: Register, to: Register) -> Result<(), Stop> {
        let mut site = self.code.sites[index as usize];
        if let Link::Virtual(member) = site.link {
            let class = self.class_of(self.register(first))?;
            if site.class != Some(class) {
                (site.class, site.target) = (Some(class), self.link(Link::In(class, member))?);
                self.code.sites[index as usize] = site;
            }
        } else if let Target::Unlinked = site.target {
            site.target = self.link(site.link)?;
            self.code.sites[index as usize] = site;
        }
        self.enter(site.target, first, site.arguments, to)
    }

    /// Pushes a frame, or for a primitive gets the result at once.
    #[inline]
    pub(super) fn enter(&mut self, target: Target, first: Register, count: u32, to: Register) -> Result<(), Stop> {
        let base = self.slot(first);
        let result = match target {
            Target::Code(entry) => return self.push_frame(entry, base, to),
            Target::Closure(role) => {
                let &Data::Closure(body) = self.heap.data(self.stack[base]) else {
                    return Err(self.misfit(self.stack[base]));
                };
                let entry = self.compile_body(body + u32::from(role == Role::Set));
                return self.push_frame(entry, base, to);
            }
            Target::Native(native) | Target::Shortcut(_, native) => match self.stack[base..].first_chunk::<4>() {
                Some(few) if count <= 4 => {
                    let few = few.each_ref().map(Value::by_field);
                    native(self, &few[..count as usize])?
                }
                _ => {
                    let many = self.stack[base..][..count as usize].to_vec();
                    native(self, &many)?
                }
            },
            Target::Field(slot) => self.field(self.stack[base], slot as usize)?,
            Target::Unlinked => return Err(self.unsupported("a call that leads nowhere")),
        };
        self.set_register(to, result);
        Ok(())
    }

    fn push_frame(&mut self, entry: Entry, base: usize, result: Register) -> Result<(), Stop> {
        if self.frames.len() >= self.options.budgets.depth {
            return Err(self.stack_overflow());
        }
        self.grow_stack(base + entry.size as usize)?;
        self.frames.push(Frame { pc: entry.pc, base: base as u32, size: entry.size, result });
        Ok(())
    }

    pub(super) fn grow_stack(&mut self, length: usize) -> Result<(), Stop> {
        const SPARE: usize = 256;
        if length > self.stack.len() {
            let length = length + length / 4 + SPARE;
            self.heap.bytes += (length - self.stack.len()) * VALUE_BYTES;
            if length > u32::MAX as usize / 2 {
                return Err(self.stack_overflow());
            }
            self.stack.resize(length, Value::NULL);
        }
        Ok(())
    }

    /// Calls from Rust. It may collect, so the caller's other values must be reachable from registers.
    pub fn call(&mut self, target: Target, arguments: &[Value]) -> Result<Value, Stop> {
        if self.native_depth >= self.options.budgets.native_depth {
            return Err(self.stack_overflow());
        }
        let (base, floor, count) = (self.top(), self.frames.len(), arguments.len() as u32);
        self.grow_stack(base + arguments.len() + 1)?;
        self.stack[base..][..arguments.len()].copy_from_slice(arguments);
        self.frames.push(Frame { pc: Code::EXIT, base: base as u32, size: count + 1, result: 0 });
        self.native_depth += 1;
        self.steps_left -= 1;
        let result = self.enter(target, 0, count, 0).and_then(|()| self.run());
        self.native_depth -= 1;
        self.frames.truncate(floor);
        result
    }

    /// What a static initializer throws reaches the program wrapped, as on the JVM.
    pub fn initialize(&mut self, statics: u32) -> Result<(), Stop> {
        if std::mem::replace(&mut self.compiled.has_started[statics as usize], true) {
            return Ok(());
        }
        let (entry, is_script) = self.compile_statics(statics);
        match self.call(Target::Code(entry), &[]) {
            Err(Stop::Thrown(cause))
                if !is_script && !self.is_instance(cause, self.library_class("java/lang/Error")) =>
            {
                let error = self.exception("java/lang/ExceptionInInitializerError", Value::NULL, cause)?;
                self.thrown.0 = error;
                Err(Stop::Thrown(error))
            }
            result => result.map(drop),
        }
    }
}
