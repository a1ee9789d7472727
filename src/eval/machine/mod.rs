//! The state of a run, and the loop that drives it.

mod calls;
mod classes;
mod errors;
mod fast;
mod objects;
mod protocol;
mod slow;
mod start;

use append_only_vec::AppendOnlyVec;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use start::EntryPoint;

use super::code::{Code, Register};
use super::compile::Compiled;
use super::heap::{Heap, VALUE_BYTES};
use super::link::Linker;
use super::natives::NativeState;
use super::natives::generics::Generics;
use super::trace::Tracer;
use super::value::Value;
use super::{Budget, Host, Options, Outcome, Place};
use crate::analysis::Program;
use crate::fir::{ClassId, FileId, Tree};
use crate::resolve::Module;

/// Why code did not give a value.
pub enum Stop {
    Thrown(Value),
    /// Ends the run, whatever the program would catch.
    Halt(Box<Outcome>),
}

#[derive(Clone, Copy)]
pub struct Frame {
    /// The op after the one that is running.
    pc: u32,
    base: u32,
    size: u32,
    /// The register of the caller that gets the result.
    result: Register,
}

/// The frames of a `sequence` block while it is suspended. Their bases count from the first of `registers`.
#[derive(Default)]
pub struct Coroutine {
    frames: Vec<Frame>,
    pub registers: Vec<Value>,
    /// While it runs, how many frames are below it.
    floor: usize,
}

pub struct Machine<'p> {
    pub program: &'p Program,
    pub module: &'p Module,
    pub options: &'p Options,
    pub host: &'p mut dyn Host,
    pub code: Code,
    pub heap: Heap,
    /// Constants and static state.
    pub globals: Vec<Value>,
    pub compiled: Compiled,
    pub linker: Linker<'p>,
    pub natives: NativeState,
    pub generics: Generics<'p>,
    pub tracer: Tracer,
    /// Numbers the classes that are values.
    class_values: IndexSet<ClassId, FxBuildHasher>,
    subclasses: FxHashMap<(ClassId, ClassId), bool>,
    stack: Vec<Value>,
    frames: Vec<Frame>,
    native_depth: usize,
    steps_left: i64,
    /// The last identity given to a box or a token.
    identities: u64,
    /// The exception last thrown, and from where.
    thrown: (Value, Vec<Place>),
}

impl<'p> Machine<'p> {
    pub fn new(
        program: &'p Program,
        trees: &'p AppendOnlyVec<Tree>,
        host: &'p mut dyn Host,
        options: &'p Options,
    ) -> Self {
        Self {
            program,
            module: &program.module,
            options,
            host,
            code: Code::new(),
            heap: Heap::new(options.budgets.memory),
            globals: Vec::new(),
            compiled: Compiled::new(program),
            linker: Linker::new(&program.module, trees),
            natives: NativeState::default(),
            generics: Generics::default(),
            tracer: Tracer::default(),
            class_values: IndexSet::default(),
            subclasses: FxHashMap::default(),
            stack: Vec::new(),
            frames: Vec::new(),
            native_depth: 0,
            steps_left: options.budgets.steps.try_into().unwrap_or(i64::MAX),
            identities: 0,
            thrown: (Value::NULL, Vec::new()),
        }
    }

    pub fn is_users(&self, file: FileId) -> bool {
        (file.0 as usize) < self.program.files.len()
    }

    pub fn tree(&self, file: FileId) -> &'p Tree {
        self.program.files.get(file.0 as usize).map_or_else(|| self.linker.tree(file), |file| &file.tree)
    }

    /// Where the user's code is, innermost call first.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        (0..self.frames.len()).rev().filter_map(|frame| self.place_of(frame))
    }

    pub fn place_of(&self, frame: usize) -> Option<Place> {
        self.code.places[self.frames.get(frame)?.pc as usize - 1]
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// The first slot of the stack that no frame uses.
    fn top(&self) -> usize {
        self.frames.last().map_or(0, |frame| (frame.base + frame.size) as usize)
    }

    /// Charges for a primitive's work on so many elements.
    pub fn charge(&mut self, elements: usize) {
        const ELEMENTS_IN_A_STEP: usize = 8;
        self.steps_left = self.steps_left.saturating_sub((elements / ELEMENTS_IN_A_STEP) as i64);
    }

    /// Makes sure that the budget has room for `bytes` more. It may collect, so it comes before any allocation whose
    /// result no register holds yet.
    #[inline]
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.charge(bytes / VALUE_BYTES);
        self.reserve_part(bytes)
    }

    pub fn check_steps(&self) -> Result<(), Stop> {
        if self.steps_left < 0 { Err(self.over_budget(Budget::Steps)) } else { Ok(()) }
    }

    /// As [`Self::reserve`] but free of charge, for a buffer that is checked again and again as it grows.
    #[inline]
    pub fn reserve_part(&mut self, bytes: usize) -> Result<(), Stop> {
        if self.heap.bytes.saturating_add(bytes) > self.heap.next_collection { self.collect(bytes) } else { Ok(()) }
    }

    #[cold]
    fn collect(&mut self, wanted: usize) -> Result<(), Stop> {
        let top = self.top();
        self.heap.collect(self.stack[..top].iter().chain(&self.globals).chain([&self.thrown.0]).copied());
        self.charge(self.heap.slots());
        let stack_bytes = self.stack.len() * VALUE_BYTES + self.frames.len() * size_of::<Frame>();
        let room = self.options.budgets.memory.saturating_sub(stack_bytes);
        self.heap.next_collection =
            self.heap.next_collection.max(self.heap.bytes.saturating_add(wanted.saturating_add(wanted / 2))).min(room);
        // Without some slack a full heap would be collected after every allocation.
        let is_full = self.heap.bytes.saturating_add(wanted) > room - room / 16;
        if is_full { Err(self.over_budget(Budget::Memory)) } else { Ok(()) }
    }

    /// Runs until the frame that Rust code made gets its result.
    fn run(&mut self) -> Result<Value, Stop> {
        loop {
            let op = self.run_fast();
            let done = match op {
                super::code::Op::Exit => return Ok(self.register(0)),
                _ => self.check_steps().and_then(|()| self.reserve_part(0)).and_then(|()| self.run_slow(op)),
            };
            match done {
                Ok(()) => {}
                Err(Stop::Thrown(exception)) => self.unwind(exception)?,
                Err(halt) => return Err(halt),
            }
        }
    }

    fn slot(&self, register: Register) -> usize {
        (self.frames.last().map_or(0, |frame| frame.base) + register) as usize
    }

    fn register(&self, register: Register) -> Value {
        self.stack[self.slot(register)]
    }

    fn set_register(&mut self, register: Register, value: Value) {
        let slot = self.slot(register);
        self.stack[slot] = value.by_field();
    }
}
