//! The register code that functions are compiled to. All of a run's code is in one [`Code`].
//!
//! A call puts its arguments in consecutive registers, which become the first registers of the callee: `this` or the
//! closure, the extension receiver, the parameters, and the reified type arguments.

use super::Place;
use super::heap::Heap;
use super::machine::{Machine, Stop};
use super::value::{Tag, Value};
use crate::fir::{CallableId, ClassId};

pub type Register = u32;
pub type Native = fn(&mut Machine, &[Value]) -> Result<Value, Stop>;

pub type Shortcut = fn(&mut Heap, &[Value]) -> Option<Value>;

#[derive(Clone, Copy, Debug)]
pub struct Binary {
    pub to: Register,
    pub a: Register,
    pub b: Register,
}

/// Compares the bits of two registers, and jumps.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub a: Register,
    pub b: Register,
    pub target: u32,
}

/// With a plain tag, the inner loop has nothing to decode.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub enum Op {
    /// Hands register 0 back to the Rust code that made a call.
    Exit,
    Move {
        to: Register,
        from: Register,
    },
    Scalar {
        to: Register,
        tag: Tag,
        bits: i32,
    },
    GetGlobal {
        to: Register,
        global: u32,
    },
    SetGlobal {
        global: u32,
        from: Register,
    },
    GetField {
        to: Register,
        object: Register,
        slot: u32,
    },
    SetField {
        object: Register,
        slot: u32,
        from: Register,
    },
    GetElement(Binary),
    SetElement {
        array: Register,
        index: Register,
        from: Register,
    },
    Length {
        to: Register,
        from: Register,
    },

    AddIntConstant {
        to: Register,
        from: Register,
        constant: i32,
    },
    AddInt(Binary),
    SubtractInt(Binary),
    MultiplyInt(Binary),
    DivideInt(Binary),
    RemainderInt(Binary),
    ShiftLeftInt(Binary),
    ShiftRightInt(Binary),
    AddLong(Binary),
    SubtractLong(Binary),
    MultiplyLong(Binary),
    DivideLong(Binary),
    RemainderLong(Binary),
    AddDouble(Binary),
    SubtractDouble(Binary),
    MultiplyDouble(Binary),
    DivideDouble(Binary),
    And(Binary),
    Or(Binary),
    Xor(Binary),
    LessDouble(Binary),
    LessOrEqualDouble(Binary),
    /// IEEE equality, where either side may be null.
    EqualDouble(Binary),
    Equals(Binary),
    Identical(Binary),
    Convert {
        to: Register,
        from: Register,
        tag: Tag,
    },
    /// Gives a number the identity of a new box.
    Box(Register),
    /// Makes a number that no other call of the function gets, for a lambda to jump out by.
    Token(Register),

    Jump(u32),
    /// A jump back, which costs a step.
    Repeat(u32),
    JumpTo(Register),
    JumpIf {
        condition: Register,
        is: bool,
        target: u32,
    },
    JumpIfTag {
        value: Register,
        tag: Tag,
        is: bool,
        target: u32,
    },
    JumpIfLess(Test),
    JumpIfLessOrEqual(Test),
    JumpIfSame(Test),
    JumpIfDifferent(Test),
    /// Unless `counter` is at the register after it, adds the register after that and repeats.
    Count {
        counter: Register,
        target: u32,
    },
    /// If a primitive iterator plainly has a next element, takes it and jumps.
    Advance {
        to: Register,
        iterator: Register,
        target: u32,
    },

    Call {
        to: Register,
        first: Register,
        site: u32,
    },
    Return(Register),
    Throw(Register),
    New {
        to: Register,
        class: ClassId,
    },
    /// Makes a closure of the registers from `first` on.
    Close {
        to: Register,
        first: Register,
        body: u32,
    },
    Is {
        to: Register,
        from: Register,
        class: ClassId,
    },
    /// Runs a static initializer unless it has started.
    Initialize(u32),
    /// Continues the coroutine in `first`, whose frames go after that register.
    Resume {
        first: Register,
    },
    Suspend {
        coroutine: Register,
    },
    Trace {
        from: Register,
        point: u32,
    },
}

impl Op {
    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump(target)
            | Self::JumpIf { target, .. }
            | Self::JumpIfTag { target, .. }
            | Self::Advance { target, .. }
            | Self::JumpIfLess(Test { target, .. })
            | Self::JumpIfLessOrEqual(Test { target, .. })
            | Self::JumpIfSame(Test { target, .. })
            | Self::JumpIfDifferent(Test { target, .. }) => Some(target),
            _ => None,
        }
    }
}

/// Where a compiled function starts, and how many registers it needs.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub pc: u32,
    pub size: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Role {
    /// Calls a function or reads a property.
    Use,
    Set,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Member {
    pub callable: CallableId,
    pub role: Role,
}

/// What a callable reference is to. Two are equal if these are, and the receivers that they are bound to.
#[derive(Clone, Copy, PartialEq)]
pub struct Referent {
    pub callable: CallableId,
    /// The receiver is the first thing that the closure holds.
    pub is_bound: bool,
    /// The class that a member is reached through.
    pub owner: Option<ClassId>,
    /// These two tell apart the references that are adapted to another function type.
    pub arity: usize,
    pub returns_unit: bool,
}

/// How a call finds its code.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Link {
    /// The target was known when the call was compiled.
    Fixed,
    Static(Member),
    /// By the class of the first argument.
    Virtual(Member),
    /// What this class has for the member.
    In(ClassId, Member),
    /// Fills in the defaults of an open function, and then calls it.
    Defaults(CallableId),
}

#[derive(Clone, Copy)]
pub enum Target {
    Unlinked,
    Code(Entry),
    Native(Native),
    /// A primitive with a quicker way for its common case.
    Shortcut(Shortcut, Native),
    /// Reads a field of the first argument.
    Field(u32),
    /// Runs the closure in the first argument: its body, or for [`Role::Set`] the body after that.
    Closure(Role),
}

#[derive(Clone, Copy)]
pub struct Site {
    pub link: Link,
    pub arguments: u32,
    /// For a virtual call, the class that `target` is right for.
    pub class: Option<ClassId>,
    pub target: Target,
}

/// What is thrown in `start..end` goes to `register`, and the code goes on at `target`.
pub struct Handler {
    pub start: u32,
    pub end: u32,
    pub target: u32,
    pub register: Register,
}

pub struct Code {
    pub ops: Vec<Op>,
    /// For each op of the user's code, the expression that it is from.
    pub places: Vec<Option<Place>>,
    pub sites: Vec<Site>,
    /// Inner ones come first.
    pub handlers: Vec<Handler>,
}

impl Code {
    /// Where a frame made by Rust code goes on: just after an op that stands for the call.
    pub const EXIT: u32 = 1;

    pub fn new() -> Self {
        Self { ops: vec![Op::Exit; 2], places: vec![None; 2], sites: Vec::new(), handlers: Vec::new() }
    }

    pub fn next_pc(&self) -> u32 {
        self.ops.len() as u32
    }

    pub fn push(&mut self, op: Op, place: Option<Place>) {
        self.ops.push(op);
        self.places.push(place);
    }

    pub fn add_site(&mut self, link: Link, target: Target, arguments: u32) -> u32 {
        self.sites.push(Site { link, arguments, class: None, target });
        self.sites.len() as u32 - 1
    }
}
