//! The instruction set. Opcodes come in families, one member for each kind of value, and decode to one [`Op`] each.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{ClassFile, Constant, Result, Text};
use crate::bytecode::value::{Kind, Value};
use crate::classfile::Damage;

const MNEMONICS: &str = "nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5 lconst_0 \
    lconst_1 fconst_0 fconst_1 fconst_2 dconst_0 dconst_1 bipush sipush ldc ldc_w ldc2_w iload lload fload dload aload \
    iload_0 iload_1 iload_2 iload_3 lload_0 lload_1 lload_2 lload_3 fload_0 fload_1 fload_2 fload_3 dload_0 dload_1 \
    dload_2 dload_3 aload_0 aload_1 aload_2 aload_3 iaload laload faload daload aaload baload caload saload istore \
    lstore fstore dstore astore istore_0 istore_1 istore_2 istore_3 lstore_0 lstore_1 lstore_2 lstore_3 fstore_0 \
    fstore_1 fstore_2 fstore_3 dstore_0 dstore_1 dstore_2 dstore_3 astore_0 astore_1 astore_2 astore_3 iastore lastore \
    fastore dastore aastore bastore castore sastore pop pop2 dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap iadd ladd \
    fadd dadd isub lsub fsub dsub imul lmul fmul dmul idiv ldiv fdiv ddiv irem lrem frem drem ineg lneg fneg dneg ishl \
    lshl ishr lshr iushr lushr iand land ior lor ixor lxor iinc i2l i2f i2d l2i l2f l2d f2i f2l f2d d2i d2l d2f i2b \
    i2c i2s lcmp fcmpl fcmpg dcmpl dcmpg ifeq ifne iflt ifge ifgt ifle if_icmpeq if_icmpne if_icmplt if_icmpge \
    if_icmpgt if_icmple if_acmpeq if_acmpne goto jsr ret tableswitch lookupswitch ireturn lreturn freturn dreturn \
    areturn return getstatic putstatic getfield putfield invokevirtual invokespecial invokestatic invokeinterface \
    invokedynamic new newarray anewarray arraylength athrow checkcast instanceof monitorenter monitorexit wide \
    multianewarray ifnull ifnonnull goto_w jsr_w";

const WIDE: u8 = 196;
const KINDS: [Kind; 8] =
    [Kind::Int, Kind::Long, Kind::Float, Kind::Double, Kind::Reference, Kind::Byte, Kind::Char, Kind::Short];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    ShiftUnsigned,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dispatch {
    Virtual,
    Special,
    Static,
}

/// Whether a branch is taken when the left operand is less, equal and greater.
pub type Condition = [bool; 3];

pub struct Switch {
    pub cases: BTreeMap<i32, u32>,
    pub default: u32,
}

/// A `u16` is a local slot or the index of a constant. A `u32` is the offset of an instruction.
pub enum Op {
    Nop,
    Push(Value),
    Constant(u16),
    Load(Kind, u16),
    Store(Kind, u16),
    Increment(u16, i32),
    LoadElement(Kind),
    StoreElement(Kind),
    Pop(usize),
    Duplicate {
        words: usize,
        under: usize,
    },
    Swap,
    Binary(Kind, Operator),
    Negate(Kind),
    Convert(Kind, Kind),
    Compare {
        kind: Kind,
        unordered: i32,
    },
    Branch {
        kind: Kind,
        with_zero: bool,
        condition: Condition,
        target: u32,
    },
    Goto(u32),
    Switch(Box<Switch>),
    /// `jsr` and `ret`, which no compiler has written since Java 6.
    Subroutine(u32),
    Return(Option<Kind>),
    Field {
        index: u16,
        is_static: bool,
        is_write: bool,
    },
    Invoke(Dispatch, u16),
    InvokeDynamic(u16),
    New(u16),
    /// With the descriptor letter of an element.
    NewPrimitives(u8),
    NewReferences(u16),
    NewGrid(u16, usize),
    Length,
    Throw,
    Cast(u16),
    InstanceOf(u16),
    Monitor,
}

impl Op {
    pub fn constant(&self) -> Option<u16> {
        use Op::*;
        match *self {
            Constant(index) | Field { index, .. } | Invoke(_, index) | InvokeDynamic(index) | New(index) => Some(index),
            NewReferences(index) | NewGrid(index, _) | Cast(index) | InstanceOf(index) => Some(index),
            _ => None,
        }
    }

    pub(super) fn fits(&self, file: &ClassFile) -> bool {
        let Some(index) = self.constant() else { return true };
        match (self, file.constant(index)) {
            (Self::Constant(_), Constant::Member(..) | Constant::CallSite(..)) => false,
            (Self::Constant(_), _) => (1..file.constants.len()).contains(&index.into()),
            (Self::Field { .. }, it) => matches!(it, Constant::Member("Field", _)),
            (Self::Invoke(..), it) => matches!(it, Constant::Member("Method" | "InterfaceMethod", _)),
            (Self::InvokeDynamic(_), it) => matches!(it, Constant::CallSite(..)),
            (_, it) => matches!(it, Constant::Class(_)),
        }
    }

    pub fn targets(&self) -> Vec<u32> {
        match self {
            Self::Branch { target, .. } | Self::Goto(target) => vec![*target],
            Self::Switch(switch) => switch.cases.values().copied().chain([switch.default]).collect(),
            _ => Vec::new(),
        }
    }
}

pub struct Instruction {
    pub offset: u32,
    opcode: u8,
    is_wide: bool,
    /// Whether bytes follow the opcode.
    pub has_operands: bool,
    pub op: Op,
}

impl Instruction {
    pub fn mnemonic(&self) -> String {
        let plain = MNEMONICS.split(' ').nth(self.opcode.into()).unwrap_or_default();
        format!("{plain}{}", if self.is_wide { "_w" } else { "" })
    }
}

pub struct Handler {
    pub range: Range<u32>,
    pub target: u32,
    /// `None` catches everything.
    pub class: Option<Text>,
}

pub struct Variable {
    pub range: Range<u32>,
    pub slot: u16,
    pub name: Text,
}

pub struct Code {
    pub max_stack: usize,
    pub max_locals: usize,
    pub instructions: Vec<Instruction>,
    pub handlers: Vec<Handler>,
    /// By the offset where each starts.
    pub lines: BTreeMap<u32, u16>,
    pub variables: Vec<Variable>,
    /// For each byte, the index of its instruction.
    indices: Vec<u16>,
}

impl Code {
    /// From the bytes of a `Code` attribute.
    pub(super) fn decode(attribute: &[u8], handlers: Vec<Handler>) -> Result<Self> {
        let mut header = Reader { bytes: attribute, at: 0 };
        let (max_stack, max_locals, length) = (header.index()?.into(), header.index()?.into(), header.int()?);
        let bytes = u16::try_from(length).ok().and_then(|length| attribute[header.at..].get(..length.into()));
        let bytes = bytes.filter(|it| !it.is_empty()).ok_or(Damage::Invalid("a method's code has a bad length"))?;
        let (mut reader, mut instructions, mut indices) = (Reader { bytes, at: 0 }, Vec::new(), Vec::new());
        while reader.at < bytes.len() {
            let instruction = reader.instruction()?;
            indices.resize(reader.at, instructions.len() as u16);
            instructions.push(instruction);
        }
        let is_start = |at: u32| indices.get(at as usize).is_some_and(|&it| instructions[usize::from(it)].offset == at);
        if !instructions.iter().flat_map(|it| it.op.targets()).chain(handlers.iter().map(|it| it.target)).all(is_start)
        {
            return Err(Damage::Invalid("a jump does not lead to an instruction"));
        }
        let (lines, variables) = Default::default();
        Ok(Self { max_stack, max_locals, instructions, handlers, lines, variables, indices })
    }

    /// The index of the instruction that a jump or a handler leads to.
    pub fn index(&self, target: u32) -> usize {
        self.indices[target as usize].into()
    }

    pub fn line(&self, offset: u32) -> Option<u16> {
        self.lines.range(..=offset).next_back().map(|(_, &line)| line)
    }

    pub fn variable(&self, slot: usize, offset: u32) -> Option<&str> {
        self.variables.iter().find(|it| usize::from(it.slot) == slot && it.range.contains(&offset)).map(|it| &*it.name)
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let bytes = self.bytes.get(self.at..).and_then(<[u8]>::first_chunk);
        self.at += N;
        bytes.copied().ok_or(Damage::Invalid("a method's code ends inside an instruction"))
    }

    fn index(&mut self) -> Result<u16> {
        self.take().map(u16::from_be_bytes)
    }

    fn int(&mut self) -> Result<i32> {
        self.take().map(i32::from_be_bytes)
    }

    fn slot(&mut self, is_wide: bool) -> Result<u16> {
        if is_wide { self.index() } else { Ok(self.take::<1>()?[0].into()) }
    }

    fn signed(&mut self, is_wide: bool) -> Result<i32> {
        Ok(if is_wide { i16::from_be_bytes(self.take()?).into() } else { i8::from_be_bytes(self.take()?).into() })
    }

    fn instruction(&mut self) -> Result<Instruction> {
        let (start, [first]) = (self.at, self.take()?);
        let is_wide = first == WIDE;
        let [opcode] = if is_wide { self.take()? } else { [first] };
        let op = self.op(opcode, is_wide, start as u32)?;
        Ok(Instruction { offset: start as u32, opcode, is_wide, has_operands: self.at > start + 1, op })
    }

    fn op(&mut self, opcode: u8, is_wide: bool, offset: u32) -> Result<Op> {
        use Operator::*;
        const UNKNOWN: Damage = Damage::Invalid("an opcode is not one that the JVM has");
        let nth = |first: u8| usize::from(opcode - first);
        let small = |first: u8| i32::from(opcode) - i32::from(first);
        let branch = |kind, with_zero, test: usize, jump| {
            let condition = [[false, true, false], [true, false, false], [false, false, true]][test / 2];
            let condition = condition.map(|holds| holds == test.is_multiple_of(2));
            Op::Branch { kind, with_zero, condition, target: offset.wrapping_add_signed(jump) }
        };
        Ok(match opcode {
            21..=25 => Op::Load(KINDS[nth(21)], self.slot(is_wide)?),
            54..=58 => Op::Store(KINDS[nth(54)], self.slot(is_wide)?),
            132 => Op::Increment(self.slot(is_wide)?, self.signed(is_wide)?),
            169 => Op::Subroutine(self.slot(is_wide)?.into()),
            _ if is_wide => return Err(UNKNOWN),
            0 => Op::Nop,
            1 => Op::Push(Value::Null),
            2..=8 => Op::Push(Value::Int(small(3))),
            9..=10 => Op::Push(Value::Long(small(9).into())),
            11..=13 => Op::Push(Value::Float(small(11) as f32)),
            14..=15 => Op::Push(Value::Double(small(14).into())),
            16..=17 => Op::Push(Value::Int(self.signed(opcode == 17)?)),
            18..=20 => Op::Constant(self.slot(opcode != 18)?),
            26..=45 => Op::Load(KINDS[nth(26) / 4], nth(26) as u16 % 4),
            46..=53 => Op::LoadElement(KINDS[nth(46)]),
            59..=78 => Op::Store(KINDS[nth(59) / 4], nth(59) as u16 % 4),
            79..=86 => Op::StoreElement(KINDS[nth(79)]),
            87..=88 => Op::Pop(nth(86)),
            89..=94 => Op::Duplicate { words: nth(89) / 3 + 1, under: nth(89) % 3 },
            95 => Op::Swap,
            96..=115 => Op::Binary(KINDS[nth(96) % 4], [Add, Subtract, Multiply, Divide, Remainder][nth(96) / 4]),
            116..=119 => Op::Negate(KINDS[nth(116)]),
            120..=131 => {
                Op::Binary(KINDS[nth(120) % 2], [ShiftLeft, ShiftRight, ShiftUnsigned, And, Or, Xor][nth(120) / 2])
            }
            133..=144 => {
                let (from, to) = (nth(133) / 3, nth(133) % 3);
                Op::Convert(KINDS[from], KINDS[to + usize::from(to >= from)])
            }
            145..=147 => Op::Convert(Kind::Int, KINDS[5 + nth(145)]),
            148..=152 => Op::Compare { kind: KINDS[1 + nth(147) / 2], unordered: small(147) % 2 * 2 - 1 },
            153..=164 => branch(Kind::Int, opcode < 159, nth(153) % 6, self.signed(true)?),
            165..=166 => branch(Kind::Reference, false, nth(165), self.signed(true)?),
            198..=199 => branch(Kind::Reference, true, nth(198), self.signed(true)?),
            167 => Op::Goto(offset.wrapping_add_signed(self.signed(true)?)),
            168 => Op::Subroutine(offset.wrapping_add_signed(self.signed(true)?)),
            200 => Op::Goto(offset.wrapping_add_signed(self.int()?)),
            201 => Op::Subroutine(offset.wrapping_add_signed(self.int()?)),
            170..=171 => Op::Switch(self.switch(offset, opcode == 170)?.into()),
            172..=177 => Op::Return(KINDS[..5].get(nth(172)).copied()),
            178..=181 => Op::Field { index: self.index()?, is_static: opcode < 180, is_write: opcode % 2 == 1 },
            182..=184 => Op::Invoke([Dispatch::Virtual, Dispatch::Special, Dispatch::Static][nth(182)], self.index()?),
            185 => Op::Invoke(Dispatch::Virtual, (self.int()? >> 16) as u16),
            186 => Op::InvokeDynamic((self.int()? >> 16) as u16),
            187 => Op::New(self.index()?),
            188 => Op::NewPrimitives(*b"ZCFDBSIJ".get(usize::from(self.slot(false)?).wrapping_sub(4)).ok_or(UNKNOWN)?),
            189 => Op::NewReferences(self.index()?),
            190 => Op::Length,
            191 => Op::Throw,
            192 => Op::Cast(self.index()?),
            193 => Op::InstanceOf(self.index()?),
            194..=195 => Op::Monitor,
            197 => Op::NewGrid(self.index()?, self.slot(false)?.into()),
            _ => return Err(UNKNOWN),
        })
    }

    fn switch(&mut self, offset: u32, is_table: bool) -> Result<Switch> {
        self.at = self.at.next_multiple_of(4);
        let default = offset.wrapping_add_signed(self.int()?);
        let keys = if is_table { self.int()?..=self.int()? } else { 1..=self.int()? };
        let mut case = |key| Ok((if is_table { key } else { self.int()? }, offset.wrapping_add_signed(self.int()?)));
        Ok(Switch { cases: keys.map(&mut case).collect::<Result<_>>()?, default })
    }
}
