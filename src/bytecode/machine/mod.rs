//! The interpreter's frames, calls and exceptions. A call from bytecode to bytecode takes no native stack.

mod arithmetic;
mod dynamic;
mod execute;
mod heap;
mod link;
mod null;
mod trace;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) use arithmetic::compare;
pub(super) use heap::Object;
pub(super) use link::ClassId;

use super::file::code::{Code, Dispatch};
use super::file::signature::dotted;
use super::file::{ClassFile, Declaration, Member, Text};
use super::library::classes::OBJECT;
use super::value::{Reference, Result, Stop, Value, WRONG_TYPE};
use super::{Loader, Options, Outcome};
use crate::eval::{Budget, Host, Stream};
use crate::fir::utf16;
use link::{Class, Target};

/// A method with code, as the machine runs it.
pub struct Method {
    class: ClassId,
    file: Rc<ClassFile>,
    declaration: Rc<Declaration>,
}

impl Method {
    fn code(&self) -> &Code {
        self.declaration.code.as_ref().expect("only methods with code are linked")
    }
}

#[derive(Clone)]
pub struct Frame {
    method: Rc<Method>,
    /// The index of the instruction that is running.
    at: usize,
    /// Where its locals start on the stack. Its operands lie above them.
    base: usize,
}

impl Frame {
    fn offset(&self) -> u32 {
        self.method.code().instructions[self.at].offset
    }

    /// As a stack trace has it.
    pub fn place(&self) -> String {
        let Method { file, declaration, .. } = &*self.method;
        let line = self.method.code().line(self.offset()).map(|line| format!(":{line}")).unwrap_or_default();
        let source = file.source.as_ref().map_or("Unknown Source".into(), |source| format!("{source}{line}"));
        format!("{}.{}({source})", dotted(&file.name), declaration.member.name)
    }

    pub fn member(&self) -> &Member {
        &self.method.declaration.member
    }
}

pub struct Machine<'a> {
    loader: &'a Loader<'a>,
    pub host: &'a mut dyn Host,
    options: &'a Options,
    classes: Vec<Class>,
    class_ids: FxHashMap<Text, ClassId>,
    heap: heap::Heap,
    /// Objects that exist once: literals, small boxes and the library's singletons.
    pub shared: FxHashMap<(ClassId, Vec<u16>), Value>,
    stack: Vec<Value>,
    /// Where the operands of the running frame start.
    floor: usize,
    pub frames: Vec<Frame>,
    /// How many calls are on the native stack.
    nesting: usize,
    steps_left: u64,
    /// How many more instructions the trace shows, while it lasts.
    trace_left: Option<usize>,
    /// The frame and the source line that the trace last named.
    traced_place: Option<(usize, Text)>,
}

impl<'a> Machine<'a> {
    pub fn new(loader: &'a Loader<'a>, host: &'a mut dyn Host, options: &'a Options) -> Self {
        let (classes, class_ids, heap, shared, stack, frames) = Default::default();
        let (steps_left, trace_left) = (options.budgets.steps, options.trace);
        let (floor, nesting) = (0, 0);
        Self {
            loader,
            host,
            options,
            classes,
            class_ids,
            heap,
            shared,
            stack,
            floor,
            frames,
            nesting,
            steps_left,
            trace_left,
            traced_place: None,
        }
    }

    pub fn run_main(mut self, file: ClassFile) -> Outcome {
        let ended = match self.start(file) {
            Ok(_) => Ok(Outcome::Exited(0)),
            Err(Stop::Thrown(exception)) => self.stack_trace(Value::Object(exception)).map(Outcome::Uncaught),
            Err(stop) => Err(stop),
        };
        let place = self.frames.last().map(|frame| format!(", at {}", frame.place())).unwrap_or_default();
        ended.unwrap_or_else(|stop| match stop {
            Stop::End(outcome) => match *outcome {
                Outcome::Unsupported(what) => Outcome::Unsupported(what + &place),
                outcome => outcome,
            },
            Stop::Malformed(cause) => Outcome::Invalid(format!("malformed code: {cause}{place}")),
            Stop::Thrown(_) | Stop::Unknown => Outcome::Uncaught("(the exception could not be printed)\n".into()),
        })
    }

    fn start(&mut self, file: ClassFile) -> Result {
        let name = file.name.clone();
        let class = self.define(file)?;
        let main = member(&name, "main", "([Ljava/lang/String;)V")?;
        let Some(main) = self.declared(class, &main).filter(|it| it.declaration.is_static()) else {
            return Err(Outcome::Invalid(format!("{} has no `static void main(String[])`", dotted(&name))).into());
        };
        self.initialize(class)?;
        let arguments = self.options.arguments.iter().map(|it| self.string_from(it)).collect::<Result<_>>()?;
        let arguments = self.make("[Ljava/lang/String;", arguments)?;
        self.call(main, &[arguments])
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        let left = self.steps_left.checked_sub(steps as u64);
        self.steps_left = left.ok_or_else(|| Stop::from(Outcome::OverBudget(Budget::Steps)))?;
        Ok(())
    }

    /// For work that recurses on the native stack.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting >= self.options.budgets.native_depth {
            return Err(self.throw_plain("java/lang/StackOverflowError"));
        }
        self.nesting += 1;
        let result = self.spend(1).and_then(|()| work(self));
        self.nesting -= 1;
        result
    }

    /// Calls a virtual method from the library. The first argument is its receiver.
    pub fn send(&mut self, name: &str, descriptor: &str, arguments: &[Value]) -> Result {
        self.call_member(Dispatch::Virtual, &member(OBJECT, name, descriptor)?, arguments)
    }

    pub fn call_member(&mut self, dispatch: Dispatch, member: &Member, arguments: &[Value]) -> Result {
        let receiver = match (dispatch, arguments) {
            (Dispatch::Static, _) => None,
            (_, [first, ..]) => Some(self.object(*first)?.class),
            _ => return Err(WRONG_TYPE),
        };
        match self.target(dispatch, member, receiver)? {
            Target::Library(class) => self.nested(|machine| machine.call_library(class, dispatch, member, arguments)),
            Target::Code(method) => self.call(method, arguments),
        }
    }

    fn call(&mut self, method: Rc<Method>, arguments: &[Value]) -> Result {
        self.nested(|machine| {
            let (base, floor, pinned) = (machine.stack.len(), machine.floor, machine.heap.pinned);
            machine.heap.pinned = machine.heap.clock;
            arguments.iter().for_each(|&argument| machine.push(argument));
            let result = machine.enter(method, base).and_then(|()| machine.run(machine.frames.len() - 1));
            machine.stack.truncate(base);
            (machine.floor, machine.heap.pinned) = (floor, pinned);
            result
        })
    }

    /// The arguments, from `base` up, become the first locals.
    fn enter(&mut self, method: Rc<Method>, base: usize) -> Result<()> {
        if self.frames.len() >= self.options.budgets.depth {
            return Err(self.throw_plain("java/lang/StackOverflowError"));
        }
        let floor = base + method.code().max_locals;
        if floor < self.stack.len() {
            return Err(Stop::Malformed("a method has fewer locals than parameters"));
        }
        if floor * size_of::<Value>() + self.frames.len() * size_of::<Frame>() > self.options.budgets.memory {
            return Err(Outcome::OverBudget(Budget::Memory).into());
        }
        self.spend(method.code().max_locals / 8)?;
        self.stack.resize(floor, Value::Empty);
        self.frames.push(Frame { method, at: 0, base });
        Ok(())
    }

    /// Runs until only `depth` frames are left.
    fn run(&mut self, depth: usize) -> Result {
        loop {
            match self.run_frame() {
                Ok(None) => {}
                Ok(Some(result)) => {
                    self.leave();
                    if self.frames.len() == depth {
                        return Ok(result);
                    }
                    self.push(result);
                    let caller = self.frames.len() - 1;
                    self.frames[caller].at = Self::following(&self.frames[caller].method, self.frames[caller].at)?;
                }
                Err(Stop::Thrown(exception)) => self.unwind(exception, depth)?,
                Err(stop) => return Err(stop),
            }
        }
    }

    fn following(method: &Method, at: usize) -> Result<usize> {
        let is_inside = at + 1 < method.code().instructions.len();
        if is_inside { Ok(at + 1) } else { Err(Stop::Malformed("a method runs past its end")) }
    }

    fn leave(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.stack.truncate(frame.base);
        }
    }

    fn unwind(&mut self, exception: Reference, depth: usize) -> Result<()> {
        let class = self.object(Value::Object(exception))?.class;
        while let Some(frame) = self.frames[depth..].last().cloned() {
            let code = frame.method.code();
            self.spend(1 + code.handlers.len())?;
            let mut handlers = code.handlers.iter().filter(|it| it.range.contains(&frame.offset()));
            if let Some(handler) = handlers.find(|it| it.class.as_ref().is_none_or(|name| self.is_a(class, name))) {
                self.stack.truncate(frame.base + code.max_locals);
                self.stack.push(Value::Object(exception));
                self.frames.pop();
                self.frames.push(Frame { at: code.index(handler.target), ..frame.clone() });
                return Ok(());
            }
            self.leave();
        }
        Err(Stop::Thrown(exception))
    }

    pub fn print(&mut self, stream: Stream, units: &[u16]) -> Result<()> {
        if stream == Stream::Output && self.trace_left.is_some() {
            return self.trace_output(units);
        }
        self.write(stream, &utf16::printable(units.iter().copied()).collect::<String>())
    }

    fn write(&mut self, stream: Stream, text: &str) -> Result<()> {
        self.spend(text.len())?;
        if self.host.write(stream, text) { Ok(()) } else { Err(Outcome::OutputRefused.into()) }
    }
}

pub fn member(class: &str, name: &str, descriptor: &str) -> Result<Member> {
    Member::new(class.into(), name.into(), descriptor.into()).map_err(|_| WRONG_TYPE)
}

pub fn unsupported(what: String) -> Stop {
    Outcome::Unsupported(what).into()
}
