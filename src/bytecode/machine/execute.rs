//! What each instruction does.

use smallvec::SmallVec;

use super::arithmetic::{compare, negate};
use super::link::{Link, Target};
use super::{ClassId, Frame, Machine, Method, unsupported};
use crate::bytecode::file::code::{Dispatch, Op, Operator};
use crate::bytecode::file::signature::dotted;
use crate::bytecode::file::{ClassFile, Constant, Member};
use crate::bytecode::value::{Kind, Result, Stop, Value, WRONG_TYPE};
use crate::fir::utf16;

const UNDERFLOW: Stop = Stop::Malformed("the operand stack is empty");

impl Machine<'_> {
    /// Runs the top frame until it calls, or gives its result.
    pub(super) fn run_frame(&mut self) -> Result<Option<Value>> {
        let top = self.frames.len() - 1;
        let Frame { method, mut at, base } = self.frames[top].clone();
        let code = method.code();
        self.floor = base + code.max_locals;
        loop {
            self.frames[top].at = at;
            self.spend(1)?;
            self.collect_if_due()?;
            if self.trace_left.is_some() {
                self.trace_step()?;
            }
            let mut jump = None;
            match &code.instructions[at].op {
                &Op::Branch { kind, with_zero, condition, target } => {
                    let right = if with_zero { kind.zero() } else { self.pop(kind)? };
                    let order = compare(self.pop(kind)?, right).map_or(1, |it| it as i32);
                    jump = condition[(order + 1) as usize].then_some(target);
                }
                Op::Goto(target) => jump = Some(*target),
                Op::Switch(switch) => {
                    jump = Some(*switch.cases.get(&self.pop(Kind::Int)?.int()?).unwrap_or(&switch.default));
                }
                Op::Return(kind) => return kind.map_or(Ok(Value::Empty), |kind| self.pop(kind)).map(Some),
                &Op::Invoke(dispatch, index) => {
                    self.invoke(&method, dispatch, index)?;
                    if self.frames.len() > top + 1 {
                        return Ok(None);
                    }
                }
                Op::Subroutine(_) => {
                    return Err(unsupported(format!("the instruction {}", code.instructions[at].mnemonic())));
                }
                op => {
                    let result = self.execute(op, &method, base)?;
                    self.push(result);
                }
            }
            if self.stack.len() > self.floor + code.max_stack {
                return Err(Stop::Malformed("the operand stack outgrows its declared size"));
            }
            at = if let Some(target) = jump { code.index(target) } else { Self::following(&method, at)? };
        }
    }

    /// Gives what the instruction pushes.
    #[inline]
    fn execute(&mut self, op: &Op, method: &Method, base: usize) -> Result {
        match *op {
            Op::Push(value) => return Ok(value),
            Op::Constant(index) => return self.constant(method.class, &method.file, index),
            Op::Load(kind, slot) => return Some(*self.local(base, slot)?).filter(|it| it.is(kind)).ok_or(WRONG_TYPE),
            Op::Store(kind, slot) => {
                *self.local(base, slot)? = self.pop(kind)?;
                if kind.words() == 2 {
                    *self.local(base + 1, slot)? = Value::Empty;
                }
            }
            Op::Increment(slot, amount) => {
                let local = self.local(base, slot)?;
                *local = Value::Int(local.int()?.wrapping_add(amount));
            }
            Op::LoadElement(_) => {
                let (index, array) = (self.pop(Kind::Int)?.int()?, self.pop_object()?);
                return self.element(array, index).copied();
            }
            Op::StoreElement(kind) => {
                let (value, index, array) = (self.pop(kind)?, self.pop(Kind::Int)?.int()?, self.pop_object()?);
                if !self.element(array, index)?.is(kind) {
                    return Err(WRONG_TYPE);
                }
                let value = if kind == Kind::Reference { self.storable(array, value)? } else { value.convert(kind)? };
                *self.element(array, index)? = value;
            }
            Op::Pop(words) => self.stack.truncate(self.below(words)?),
            Op::Duplicate { words, under } => {
                let destination = self.below(words + under)?;
                self.stack.extend_from_within(destination + under..);
                self.stack[destination..].rotate_right(words);
            }
            Op::Swap => self.below(2).map(|at| self.stack.swap(at, at + 1))?,
            Op::Binary(kind, operator) => {
                let is_shift = matches!(operator, Operator::ShiftLeft | Operator::ShiftRight | Operator::ShiftUnsigned);
                let (right, left) = (self.pop(if is_shift { Kind::Int } else { kind })?, self.pop(kind)?);
                return self.binary(operator, left, right);
            }
            Op::Negate(kind) => return self.pop(kind).map(negate),
            Op::Convert(from, to) => return self.pop(from)?.convert(to),
            Op::Compare { kind, unordered } => {
                let (right, left) = (self.pop(kind)?, self.pop(kind)?);
                return Ok(Value::Int(compare(left, right).map_or(unordered, |it| it as i32)));
            }
            Op::Field { index, is_static, is_write } => return self.access(method, index, is_static, is_write),
            Op::Length => return self.pop_object().and_then(|array| Ok(self.object(array)?.values.len().into())),
            Op::Monitor => _ = self.pop_object()?,
            _ => return self.execute_with_class(op, method),
        }
        Ok(Value::Empty)
    }

    fn execute_with_class(&mut self, op: &Op, method: &Method) -> Result {
        match *op {
            Op::InvokeDynamic(index) => self.invoke_dynamic(method, index),
            Op::New(index) => self.linked_class(method, index).and_then(|class| self.instantiate(class)),
            Op::NewPrimitives(letter) => self.pop_array(&format!("[{}", char::from(letter)), 1),
            Op::NewReferences(index) => {
                let class = self.linked_class(method, index)?;
                let name = self.class_name(class);
                self.pop_array(&if name.starts_with('[') { format!("[{name}") } else { format!("[L{name};") }, 1)
            }
            Op::NewGrid(index, dimensions) => {
                let class = self.linked_class(method, index)?;
                self.pop_array(&self.class_name(class).clone(), dimensions)
            }
            Op::Throw => match self.pop_object()? {
                Value::Object(it) if self.is_instance(Value::Object(it), "java/lang/Throwable") => {
                    Err(Stop::Thrown(it))
                }
                _ => Err(WRONG_TYPE),
            },
            Op::Cast(index) | Op::InstanceOf(index) => {
                let (value, is_cast) = (self.pop(Kind::Reference)?, matches!(op, Op::Cast(_)));
                let Some(actual) = self.peek(value).map(|it| it.class) else {
                    return Ok(if is_cast { value } else { false.into() });
                };
                let wanted = self.linked_class(method, index)?;
                if is_cast { self.cast(value, wanted) } else { Ok(self.is_subclass(actual, wanted).into()) }
            }
            _ => Ok(Value::Empty),
        }
    }

    /// A long and a double take two words, and no value takes none.
    #[inline]
    pub(super) fn push(&mut self, value: Value) {
        match value {
            Value::Empty => {}
            Value::Long(_) | Value::Double(_) => self.stack.extend([value, Value::Empty]),
            _ => self.stack.push(value),
        }
    }

    #[inline]
    fn below(&self, words: usize) -> Result<usize> {
        if self.floor + words <= self.stack.len() { Ok(self.stack.len() - words) } else { Err(UNDERFLOW) }
    }

    #[inline]
    fn pop(&mut self, kind: Kind) -> Result {
        let at = self.below(kind.words())?;
        let value = self.stack[at];
        self.stack.truncate(at);
        if value.is(kind) { Ok(value) } else { Err(WRONG_TYPE) }
    }

    fn pop_object(&mut self) -> Result {
        let value = self.pop(Kind::Reference)?;
        if value == Value::Null { Err(self.null_pointer()) } else { Ok(value) }
    }

    fn pop_array(&mut self, class: &str, dimensions: usize) -> Result {
        let start = self.below(dimensions)?;
        let lengths = self.stack.drain(start..).map(Value::int).collect::<Result<Vec<_>>>()?;
        self.new_array(class, &lengths)
    }

    pub(super) fn pop_arguments(&mut self, member: &Member, has_receiver: bool) -> Result<SmallVec<[Value; 4]>> {
        let letters = has_receiver.then_some(b'L').into_iter().chain(member.shape.parameters.bytes());
        let mut arguments = letters.rev().map(|it| self.pop(Kind::of(it))).collect::<Result<SmallVec<_>>>()?;
        arguments.reverse();
        Ok(arguments)
    }

    #[inline]
    fn local(&mut self, base: usize, slot: u16) -> Result<&mut Value> {
        match self.stack[..self.floor].get_mut(base + usize::from(slot)) {
            Some(local) => Ok(local),
            None => Err(Stop::Malformed("a method has no such local")),
        }
    }

    fn element(&mut self, array: Value, index: i32) -> Result<&mut Value> {
        let length = self.object(array)?.values.len();
        let index = self.index("java/lang/ArrayIndexOutOfBoundsException", index, length)?;
        self.slot(array, index)
    }

    /// The value, if the array may hold it.
    pub fn storable(&mut self, array: Value, value: Value) -> Result {
        let array = self.object(array)?.class;
        match (self.peek(value).map(|it| it.class), self.classes[array].element) {
            (Some(class), Some(element)) if !self.is_subclass(class, element) => {
                Err(self.throw("java/lang/ArrayStoreException", &dotted(self.class_name(class))))
            }
            _ => Ok(value),
        }
    }

    pub fn cast(&mut self, value: Value, wanted: ClassId) -> Result {
        match self.peek(value).map(|it| it.class) {
            Some(actual) if !self.is_subclass(actual, wanted) => Err(self.failed_cast(actual, wanted)),
            _ => Ok(value),
        }
    }

    fn linked_class(&mut self, method: &Method, index: u16) -> Result<ClassId> {
        if let Link::Class(class) = self.classes[method.class].links[usize::from(index)] {
            return Ok(class);
        }
        let Constant::Class(name) = method.file.constant(index) else { return Err(WRONG_TYPE) };
        let class = self.class(name)?;
        self.classes[method.class].links[usize::from(index)] = Link::Class(class);
        Ok(class)
    }

    pub(super) fn constant(&mut self, class: ClassId, file: &ClassFile, index: u16) -> Result {
        match file.constant(index) {
            Constant::Number(value) => Ok(*value),
            Constant::String(_) if let Link::Shared(string) = self.classes[class].links[usize::from(index)] => {
                Ok(string)
            }
            Constant::String(text) => {
                let string = self.string(utf16::decode(text)).and_then(|it| self.intern(it))?;
                self.classes[class].links[usize::from(index)] = Link::Shared(string);
                Ok(string)
            }
            Constant::Class(name) => self.class(name).and_then(|class| self.mirror(class)),
            _ => Err(unsupported("ldc of a method handle, a method type or a dynamic constant".into())),
        }
    }

    fn access(&mut self, method: &Method, index: u16, is_static: bool, is_write: bool) -> Result {
        let field = method.file.member(index).ok_or(WRONG_TYPE)?;
        if let Link::None = self.classes[method.class].links[usize::from(index)] {
            self.classes[method.class].links[usize::from(index)] = self.field(field, is_static)?;
        }
        let written = is_write.then(|| self.pop(Kind::of(field.shape.result))).transpose()?;
        let place = match self.classes[method.class].links[usize::from(index)] {
            Link::Static(class, slot) if is_static => {
                self.initialize(class)?;
                &mut self.classes[class].statics[slot]
            }
            Link::Field(slot) if !is_static => self.pop_object().and_then(|object| self.slot(object, slot))?,
            Link::Shared(value) if is_static && !is_write => return Ok(value),
            _ => return Err(Stop::Malformed("a field is used in a way that it cannot be")),
        };
        let Some(value) = written else { return Ok(*place) };
        *place = value;
        Ok(Value::Empty)
    }

    fn invoke(&mut self, caller: &Method, dispatch: Dispatch, index: u16) -> Result<()> {
        let (member, has_receiver) = (caller.file.member(index).ok_or(WRONG_TYPE)?, dispatch != Dispatch::Static);
        let base = self.below(member.shape.words + usize::from(has_receiver))?;
        let receiver = match has_receiver.then(|| self.stack[base]) {
            Some(Value::Null) => return Err(self.null_pointer()),
            Some(receiver) => Some(self.object(receiver)?.class),
            None => None,
        };
        let target = match &self.classes[caller.class].links[usize::from(index)] {
            Link::Call(how, class, target) if (*how, *class) == (dispatch, receiver) => target.clone(),
            _ => {
                let target = self.target(dispatch, member, receiver)?;
                self.classes[caller.class].links[usize::from(index)] = Link::Call(dispatch, receiver, target.clone());
                target
            }
        };
        match target {
            Target::Code(method) => self.enter(method, base),
            Target::Library(class) => {
                let arguments = self.pop_arguments(member, has_receiver)?;
                self.call_library(class, dispatch, member, &arguments).map(|result| self.push(result))
            }
        }
    }

    pub(super) fn call_library(
        &mut self,
        class: ClassId,
        how: Dispatch,
        member: &Member,
        arguments: &[Value],
    ) -> Result {
        match self.classes[class].lambda.clone().filter(|it| it.implements(member)) {
            Some(lambda) => self.call_lambda(&lambda, member, arguments),
            None => self.library_method(class, how != Dispatch::Static, member, arguments),
        }
    }
}
