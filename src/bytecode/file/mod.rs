//! A class file with its constants resolved and its code decoded.

pub mod code;
pub mod signature;

use std::rc::Rc;

use noak::AccessFlags;
use noak::reader::attributes::{AttributeContent as Content, BootstrapMethod};
use noak::reader::cpool::{self, ConstantPool, Index, Item, MethodKind};
use noak::reader::{Attribute, DecodeMany};

use super::value::{Kind, Value};
use crate::classfile::Damage;
use crate::fir::utf16;
use code::{Code, Dispatch, Handler, Variable};
use signature::Shape;

type Result<T> = std::result::Result<T, Damage>;

const USED_ATTRIBUTES: [&str; 7] =
    ["BootstrapMethods", "Code", "ConstantValue", "Exceptions", "InnerClasses", "Signature", "SourceFile"];

/// In the encoding of [`utf16`].
pub type Text = Rc<str>;

pub struct ClassFile {
    pub(super) name: Text,
    pub(super) access: AccessFlags,
    pub(super) superclass: Option<Text>,
    pub(super) interfaces: Vec<Text>,
    pub(super) source: Option<Text>,
    pub(super) signature: Option<Text>,
    /// The name in the source, if the class is nested.
    pub(super) inner_name: Option<Text>,
    pub(super) fields: Vec<Declaration>,
    pub(super) methods: Vec<Rc<Declaration>>,
    pub(super) constants: Vec<Constant>,
    /// For each, the index of its method handle and then those of its arguments.
    pub(super) bootstraps: Vec<Vec<u16>>,
}

/// A field or a method of this class.
pub struct Declaration {
    pub member: Member,
    pub access: AccessFlags,
    pub signature: Option<Text>,
    pub throws: Vec<Text>,
    pub constant: Option<u16>,
    pub code: Option<Code>,
}

impl Declaration {
    pub fn is_static(&self) -> bool {
        self.access.contains(AccessFlags::STATIC)
    }

    pub fn is(&self, member: &Member) -> bool {
        self.member.name == member.name && self.member.descriptor == member.descriptor
    }
}

#[derive(Clone)]
pub struct Member {
    pub class: Text,
    pub name: Text,
    pub descriptor: Text,
    pub shape: Shape,
}

impl Member {
    pub fn new(class: Text, name: Text, descriptor: Text) -> Result<Self> {
        let shape = Shape::of(&descriptor).ok_or(Damage::Invalid("a descriptor is malformed"))?;
        Ok(Self { class, name, descriptor, shape })
    }
}

#[derive(Clone)]
pub enum Constant {
    Number(Value),
    String(Text),
    Class(Text),
    /// With the word that `javap` has for its tag.
    Member(&'static str, Member),
    /// The index of a bootstrap method, with a name and a type.
    CallSite(u16, Member),
    /// How it calls, unless it reads or writes a field, and the index of its member.
    Handle(Option<Dispatch>, u16),
    MethodType(Text),
    Other,
}

impl ClassFile {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let class = noak::reader::Class::new(bytes)?;
        let pool = Pool::new(class.pool());
        let mut file = Self {
            name: pool.class(class.this_class())?,
            access: class.access_flags(),
            superclass: class.super_class().map(|it| pool.class(it)).transpose()?,
            interfaces: class.interfaces().into_iter().map(|it| pool.class(it?)).collect::<Result<_>>()?,
            source: None,
            signature: None,
            inner_name: None,
            fields: Vec::new(),
            methods: Vec::new(),
            constants: vec![Constant::Other; pool.texts.len()],
            bootstraps: Vec::new(),
        };
        for (index, item) in class.pool().iter_indices() {
            file.constants[usize::from(index.as_u16())] = pool.constant(item)?;
        }
        for field in class.fields() {
            let field = field?;
            let member = Member::new(file.name.clone(), pool.text(field.name())?, pool.text(field.descriptor())?)?;
            file.fields.push(pool.declaration(member, field.access_flags(), field.attributes())?);
        }
        for method in class.methods() {
            let method = method?;
            let member = Member::new(file.name.clone(), pool.text(method.name())?, pool.text(method.descriptor())?)?;
            file.methods.push(pool.declaration(member, method.access_flags(), method.attributes())?.into());
        }
        for (content, _) in pool.attributes(class.attributes())? {
            match content {
                Content::SourceFile(it) => file.source = Some(pool.text(it.source_file())?),
                Content::Signature(it) => file.signature = Some(pool.text(it.signature())?),
                Content::BootstrapMethods(it) => {
                    file.bootstraps = it.methods().into_iter().map(|it| indices(&it?)).collect::<Result<_>>()?;
                }
                Content::InnerClasses(it) => {
                    for inner in it.classes() {
                        let inner = inner?;
                        if inner.inner_class() == class.this_class() {
                            file.inner_name = Some(inner.inner_name().map_or(Ok("".into()), |it| pool.text(it))?);
                        }
                    }
                }
                _ => {}
            }
        }
        let mut instructions = file.methods.iter().flat_map(|it| &it.code).flat_map(|it| &it.instructions);
        if instructions.any(|it| !it.op.fits(&file)) {
            return Err(Damage::Invalid("an instruction refers to the wrong kind of constant"));
        }
        Ok(file)
    }

    /// The binary name, such as `shapes/Circle`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn constant(&self, index: u16) -> &Constant {
        self.constants.get(usize::from(index)).unwrap_or(&Constant::Other)
    }

    pub(super) fn member(&self, index: u16) -> Option<&Member> {
        match self.constant(index) {
            Constant::Member(_, member) | Constant::CallSite(_, member) => Some(member),
            _ => None,
        }
    }

    /// The kind of value that `ldc` makes of a constant.
    pub(super) fn kind_of(&self, index: u16) -> Kind {
        if matches!(self.constant(index), Constant::Number(it) if it.is_wide()) { Kind::Long } else { Kind::Int }
    }
}

fn indices(bootstrap: &BootstrapMethod) -> Result<Vec<u16>> {
    let arguments = bootstrap.arguments().into_iter().map(|it| Ok(it?.as_u16()));
    [Ok(bootstrap.method_ref().as_u16())].into_iter().chain(arguments).collect()
}

struct Pool<'p, 'a> {
    constants: &'p ConstantPool<'a>,
    /// Each text is decoded once, however many constants share it.
    texts: Vec<Option<Text>>,
}

impl<'p, 'a> Pool<'p, 'a> {
    fn new(constants: &'p ConstantPool<'a>) -> Self {
        let mut texts = Vec::new();
        for (index, item) in constants.iter_indices() {
            texts.resize(usize::from(index.as_u16()), None);
            texts.push(if let Item::Utf8(it) = item { Some(decode(it.content.as_bytes()).into()) } else { None });
        }
        Self { constants, texts }
    }

    fn text(&self, index: Index<cpool::Utf8>) -> Result<Text> {
        let text = self.texts.get(usize::from(index.as_u16())).cloned().flatten();
        text.ok_or(Damage::Invalid("a name refers to a constant that is not text"))
    }

    fn class(&self, index: Index<cpool::Class<'a>>) -> Result<Text> {
        self.text(self.constants.get(index)?.name)
    }

    fn member(&self, class: Text, index: Index<cpool::NameAndType<'a>>) -> Result<Member> {
        let pair = self.constants.get(index)?;
        Member::new(class, self.text(pair.name)?, self.text(pair.descriptor)?)
    }

    fn constant(&self, item: &Item<'a>) -> Result<Constant> {
        let member = |tag, class, pair| self.member(self.class(class)?, pair).map(|it| Constant::Member(tag, it));
        Ok(match item {
            Item::Integer(it) => Constant::Number(Value::Int(it.value)),
            Item::Long(it) => Constant::Number(Value::Long(it.value)),
            Item::Float(it) => Constant::Number(Value::Float(it.value)),
            Item::Double(it) => Constant::Number(Value::Double(it.value)),
            Item::String(it) => Constant::String(self.text(it.string)?),
            Item::Class(it) => Constant::Class(self.text(it.name)?),
            Item::FieldRef(it) => member("Field", it.class, it.name_and_type)?,
            Item::MethodRef(it) => member("Method", it.class, it.name_and_type)?,
            Item::InterfaceMethodRef(it) => member("InterfaceMethod", it.class, it.name_and_type)?,
            Item::InvokeDynamic(it) => {
                Constant::CallSite(it.bootstrap_method_attr, self.member("".into(), it.name_and_type)?)
            }
            Item::MethodType(it) => Constant::MethodType(self.text(it.descriptor)?),
            Item::MethodHandle(it) => {
                let dispatch = match it.kind {
                    MethodKind::InvokeStatic => Some(Dispatch::Static),
                    MethodKind::InvokeVirtual | MethodKind::InvokeInterface => Some(Dispatch::Virtual),
                    MethodKind::InvokeSpecial | MethodKind::NewInvokeSpecial => Some(Dispatch::Special),
                    _ => None,
                };
                Constant::Handle(dispatch, it.reference.as_u16())
            }
            _ => Constant::Other,
        })
    }

    /// The attributes that matter here, each with its bytes.
    fn attributes(&self, all: DecodeMany<'a, Attribute<'a>, u16>) -> Result<Vec<(Content<'a>, &'a [u8])>> {
        let mut known = Vec::new();
        for attribute in all {
            let attribute = attribute?;
            if USED_ATTRIBUTES.contains(&&*self.text(attribute.name())?) {
                known.push((attribute.read_content(self.constants)?, attribute.content()));
            }
        }
        Ok(known)
    }

    fn declaration(
        &self,
        member: Member,
        access: AccessFlags,
        attributes: DecodeMany<'a, Attribute<'a>, u16>,
    ) -> Result<Declaration> {
        let mut found = Declaration { member, access, signature: None, throws: Vec::new(), constant: None, code: None };
        for (content, bytes) in self.attributes(attributes)? {
            match content {
                Content::Signature(it) => found.signature = Some(self.text(it.signature())?),
                Content::ConstantValue(it) => found.constant = Some(it.value().as_u16()),
                Content::Exceptions(it) => {
                    found.throws = it.exceptions().into_iter().map(|it| self.class(it?)).collect::<Result<_>>()?;
                }
                Content::Code(it) => found.code = Some(self.code(&it, bytes)?),
                _ => {}
            }
        }
        Ok(found)
    }

    fn code(&self, attribute: &noak::reader::attributes::Code<'a>, bytes: &[u8]) -> Result<Code> {
        let handlers = attribute.exception_handlers().map(|it| {
            let class = it.catch_type().map(|class| self.class(class)).transpose()?;
            Ok(Handler { range: it.start().as_u32()..it.end().as_u32(), target: it.handler().as_u32(), class })
        });
        let mut code = Code::decode(bytes, handlers.collect::<Result<_>>()?)?;
        for table in attribute.attributes() {
            let table = table?;
            match &*self.text(table.name())? {
                "LineNumberTable" => code.lines.extend(rows(table.content()).map(|[start, line]| (start.into(), line))),
                "LocalVariableTable" => {
                    for [start, length, name, _, slot] in rows(table.content()) {
                        let range = start.into()..u32::from(start) + u32::from(length);
                        code.variables.push(Variable { range, slot, name: self.text(Index::new(name)?)? });
                    }
                }
                _ => {}
            }
        }
        Ok(code)
    }
}

/// The rows of a table of 16-bit numbers. noak 0.7 would read the code offsets in them as 32 bits.
fn rows<const N: usize>(table: &[u8]) -> impl Iterator<Item = [u16; N]> {
    let numbers = table.as_chunks().0.get(1..).unwrap_or_default();
    numbers.as_chunks::<N>().0.iter().map(|row| row.map(u16::from_be_bytes))
}

/// Modified UTF-8 spells each UTF-16 unit alone, as a leading byte and its continuations.
fn decode(bytes: &[u8]) -> String {
    utf16::encode(bytes.chunk_by(|_, next| next >> 6 == 0b10).map(|unit| {
        let leading = u16::from(unit[0]) & 0x7F >> unit[0].leading_ones();
        unit[1..].iter().fold(leading, |sum, byte| sum << 6 | u16::from(byte & 0x3F))
    }))
}
