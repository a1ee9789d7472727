//! Turns the resolved tree of one function into register code.
//!
//! Code for an expression writes its result register last, so that register may be a variable that it reads.

mod calls;
mod captures;
mod closures;
mod coercions;
mod conditions;
mod control;
mod expressions;
mod functions;
mod loops;
mod operators;
mod statics;
mod tracing;
mod type_arguments;
mod variables;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use closures::Body;
pub use coercions::Observations;
pub use statics::Statics;

use super::Place;
use super::code::{Entry, Link, Native, Op, Register, Target};
use super::machine::Machine;
use super::natives::intrinsics;
use super::value::{Tag, Value};
use crate::analysis::Program;
use crate::fir::*;
use crate::generics::Environment;
use crate::resolve::Module;
use captures::{Captures, Key};
use control::Enclosure;
use statics::Global;

/// What compiling has settled so far.
pub struct Compiled {
    pub bodies: Vec<Body>,
    statics: indexmap::IndexSet<Statics, rustc_hash::FxBuildHasher>,
    /// For each static initializer.
    pub has_started: Vec<bool>,
    globals: FxHashMap<Global, u32>,
    captures: FxHashMap<FileId, Rc<Captures>>,
    pub observations: Observations,
}

impl Compiled {
    pub fn new(program: &Program) -> Self {
        let (bodies, statics, has_started, globals, captures) = Default::default();
        Self { bodies, statics, has_started, globals, captures, observations: Observations::of(program) }
    }
}

/// A place in the code that is yet to come.
#[derive(Clone, Copy)]
struct Label(u32);

/// An argument or a receiver.
#[derive(Clone, Copy)]
enum Operand {
    Expr(ExprId),
    Register(Register),
}

struct Compiler<'m, 'p> {
    machine: &'m mut Machine<'p>,
    module: &'p Module,
    tree: &'p Tree,
    file: FileId,
    /// The clone that is being compiled.
    environment: Environment,
    captures: Rc<Captures>,
    /// The class of register 0, if that is `this`.
    class: Option<ClassId>,
    /// What is in the closure in register 0, if that is one.
    captured: Rc<[Key]>,
    locals: FxHashMap<Key, Register>,
    function: Option<FunctionId>,
    /// The name of the nearest named function.
    name: Name,
    /// The calls that a `tailrec` function makes by jumping to `restart`.
    tail_calls: FxHashSet<ExprId>,
    restart: u32,
    enclosures: Vec<Enclosure>,
    start: u32,
    labels: Vec<u32>,
    next_register: Register,
    size: u32,
    place: Option<Place>,
}

impl<'m, 'p> Compiler<'m, 'p> {
    fn new(machine: &'m mut Machine<'p>, file: FileId) -> Self {
        let (module, tree, start) = (machine.module, machine.tree(file), machine.code.next_pc());
        let find_captures = || Rc::new(Captures::of(module, tree, machine.generics.rewriting));
        let captures = machine.compiled.captures.entry(file).or_insert_with(find_captures).clone();
        Self {
            machine,
            module,
            tree,
            file,
            environment: Environment::default(),
            captures,
            class: None,
            captured: Rc::default(),
            locals: FxHashMap::default(),
            function: None,
            name: Name::EMPTY,
            tail_calls: FxHashSet::default(),
            restart: start,
            enclosures: Vec::new(),
            start,
            labels: Vec::new(),
            next_register: 0,
            size: 0,
            place: None,
        }
    }

    fn finish(self) -> Entry {
        for target in self.machine.code.ops[self.start as usize..].iter_mut().filter_map(Op::target_mut) {
            *target = self.labels[*target as usize];
        }
        Entry { pc: self.start, size: self.size }
    }

    fn push(&mut self, op: Op) {
        self.machine.code.push(op, self.place);
    }

    fn pc(&self) -> u32 {
        self.machine.code.next_pc()
    }

    fn label(&mut self) -> Label {
        self.labels.push(0);
        Label(self.labels.len() as u32 - 1)
    }

    fn bind(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.pc();
    }

    fn jump(&mut self, label: Label) {
        self.push(Op::Jump(label.0));
    }

    fn jump_if_tag(&mut self, value: Register, tag: Tag, is: bool, label: Label) {
        self.push(Op::JumpIfTag { value, tag, is, target: label.0 });
    }

    /// The first of `count` new consecutive registers.
    fn registers(&mut self, count: usize) -> Register {
        let first = self.next_register;
        self.next_register += count as u32;
        self.size = self.size.max(self.next_register);
        first
    }

    fn temporary(&mut self) -> Register {
        self.registers(1)
    }

    /// Frees the registers that `work` takes.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let next_register = self.next_register;
        let result = work(self);
        self.next_register = next_register;
        result
    }

    /// Blames the ops that `work` makes on an expression.
    fn at<T>(&mut self, expr: ExprId, work: impl FnOnce(&mut Self) -> T) -> T {
        let place = self.machine.is_users(self.file).then(|| Place {
            file: self.file,
            expr,
            span: self.tree[expr].origin.span,
        });
        let outer = std::mem::replace(&mut self.place, place);
        let result = work(self);
        self.place = outer;
        result
    }

    fn copy(&mut self, to: Register, from: Register) {
        if to != from {
            self.push(Op::Move { to, from });
        }
    }

    fn load(&mut self, value: Value, to: Register) {
        match i32::try_from(value.bits) {
            Ok(bits) if value.tag != Tag::Object && value.identity == 0 => {
                self.push(Op::Scalar { to, tag: value.tag, bits })
            }
            _ => {
                self.machine.globals.push(value);
                self.push(Op::GetGlobal { to, global: self.machine.globals.len() as u32 - 1 });
            }
        }
    }

    fn constant(&mut self, value: impl Into<Value>) -> Register {
        let register = self.temporary();
        self.load(value.into(), register);
        register
    }

    fn class_constant(&mut self, class: ClassId) -> Register {
        let class = self.machine.class_value(class);
        self.constant(class)
    }

    /// Calls with all the registers from `first` on as arguments.
    fn call_from(&mut self, first: Register, link: Link, target: Target, to: Register) {
        let site = self.machine.code.add_site(link, target, self.next_register - first);
        self.push(Op::Call { to, first, site });
    }

    fn call_with(&mut self, arguments: &[Register], link: Link, target: Target, to: Register) {
        self.scoped(|this| {
            let first = this.registers(arguments.len());
            (first..).zip(arguments).for_each(|(to, &from)| this.copy(to, from));
            this.call_from(first, link, target, to);
        });
    }

    fn native(&mut self, native: Native, arguments: &[Register], to: Register) {
        self.call_with(arguments, Link::Fixed, Target::Native(native), to);
    }

    /// Code that ends the run if it is reached.
    fn refuse(&mut self, what: &str) {
        let what = self.machine.new_str(what);
        let what = self.constant(what);
        self.native(intrinsics::refuse, &[what], what);
    }

    fn class_of(&self, expr: ExprId) -> ClassId {
        self.machine.erasure(self.tree[expr].ty)
    }

    fn resolution(&self, expr: ExprId) -> Option<&'p Resolution> {
        let tree = self.tree;
        tree[expr].kind.resolution().map(|resolution| &tree[resolution])
    }
}
