//! The parts of a class file that signatures come from, with the constant pool resolved.

use noak::reader::attributes::AttributeContent as Content;
use noak::reader::cpool::{self, ConstantPool, Index, Item};
use noak::reader::{Attribute, DecodeMany};
use noak::{AccessFlags, MStr};
use rustc_hash::FxHashMap;

use super::annotations::{self, TypeAnnotation};
use super::model::{Annotation, Text, Value};
use super::{Damage, MAX_NESTING, Result};

pub struct ClassFile {
    /// The binary name, such as `java/util/Map$Entry`.
    pub name: Text,
    pub access: AccessFlags,
    /// The superclass, if any, then the interfaces.
    pub supertypes: Vec<Text>,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
    pub attributes: Attributes,
    pub nesting: Nesting,
}

pub struct Member {
    pub name: Text,
    pub descriptor: Text,
    pub access: AccessFlags,
    pub attributes: Attributes,
}

#[derive(Default)]
pub struct Attributes {
    pub signature: Option<Text>,
    /// `ConstantValue` or `AnnotationDefault`.
    pub constant: Option<Value>,
    pub deprecated: bool,
    pub synthetic: bool,
    /// Whether the class is local or anonymous.
    pub local: bool,
    pub annotations: Vec<Annotation>,
    pub parameter_annotations: Vec<Vec<Annotation>>,
    pub type_annotations: Vec<TypeAnnotation>,
    pub parameter_names: Vec<Text>,
    pub record_components: Option<Vec<Text>>,
    pub permitted_subclasses: Vec<Text>,
    /// The packages that a module exports to everyone.
    pub exports: Vec<Text>,
}

/// The `InnerClasses` attribute, by binary name: the only way to tell what a `$` in a name means.
#[derive(Default)]
pub struct Nesting {
    pub classes: FxHashMap<Text, Nested>,
    /// The binary names in the attribute's order.
    pub order: Vec<Text>,
}

pub struct Nested {
    pub outer: Text,
    pub name: Text,
    pub access: AccessFlags,
}

impl Nesting {
    /// Turns `java/util/Map$Entry` into `java/util/Map.Entry`.
    pub fn class_name(&self, binary_name: &str) -> Text {
        let mut names = Vec::new();
        let mut outermost = binary_name;
        while let Some(nested) = self.classes.get(outermost).filter(|_| names.len() < MAX_NESTING) {
            names.push(nested.name.as_str());
            outermost = &nested.outer;
        }
        names.push(outermost);
        names.reverse();
        names.join(".").into()
    }
}

impl ClassFile {
    pub fn parse(bytes: &[u8]) -> Result<ClassFile> {
        let class = noak::reader::Class::new(bytes)?;
        let mut pool = Pool { constants: class.pool(), nesting: Nesting::default() };
        pool.nesting = pool.inner_classes(class.attributes())?;
        let member = |name, descriptor, access, attributes| {
            let (name, descriptor) = (pool.text(name)?, pool.text(descriptor)?);
            Ok(Member { name, descriptor, access, attributes: pool.attributes(attributes)? })
        };
        let fields = each(class.fields(), |it| member(it.name(), it.descriptor(), it.access_flags(), it.attributes()))?;
        let methods =
            each(class.methods(), |it| member(it.name(), it.descriptor(), it.access_flags(), it.attributes()))?;
        let mut supertypes = Vec::from_iter(class.super_class().map(|index| pool.class(index)).transpose()?);
        supertypes.extend(each(class.interfaces(), |index| pool.class(index))?);
        Ok(ClassFile {
            name: pool.class(class.this_class())?,
            access: class.access_flags(),
            supertypes,
            fields,
            methods,
            attributes: pool.attributes(class.attributes())?,
            nesting: pool.nesting,
        })
    }

    pub fn annotation(&self, class: &str) -> Option<&Annotation> {
        self.attributes.annotations.iter().find(|annotation| annotation.class == class)
    }
}

/// Converts each item of one of the class file's lazily decoded lists.
pub fn each<T, U>(
    items: impl IntoIterator<Item = std::result::Result<T, noak::error::DecodeError>>,
    mut convert: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    items.into_iter().map(|item| convert(item?)).collect()
}

pub struct Pool<'a> {
    pub constants: &'a ConstantPool<'a>,
    pub nesting: Nesting,
}

type AttributeList<'a> = DecodeMany<'a, Attribute<'a>, u16>;

fn decode_text(text: &MStr) -> Text {
    text.to_str().map_or_else(|| text.chars_lossy().collect(), Text::from)
}

impl<'a> Pool<'a> {
    pub fn text(&self, index: Index<cpool::Utf8<'a>>) -> Result<Text> {
        Ok(decode_text(self.constants.get(index)?.content))
    }

    fn class(&self, index: Index<cpool::Class<'a>>) -> Result<Text> {
        self.text(self.constants.get(index)?.name)
    }

    fn inner_classes(&self, attributes: AttributeList<'a>) -> Result<Nesting> {
        let mut nesting = Nesting::default();
        let found = attributes.find_attribute::<noak::reader::attributes::InnerClasses>(self.constants)?;
        for entry in found.into_iter().flat_map(|attribute| attribute.classes()) {
            let entry = entry?;
            let (Some(outer), Some(name)) = (entry.outer_class(), entry.inner_name()) else { continue };
            let nested =
                Nested { outer: self.class(outer)?, name: self.text(name)?, access: entry.inner_access_flags() };
            let binary_name = self.class(entry.inner_class())?;
            nesting.order.push(binary_name.clone());
            nesting.classes.insert(binary_name, nested);
        }
        Ok(nesting)
    }

    fn attributes(&self, attributes: AttributeList<'a>) -> Result<Attributes> {
        let mut found = Attributes::default();
        for attribute in attributes {
            let attribute = attribute?;
            match self.constants.get(attribute.name())?.content.as_bytes() {
                b"Deprecated" => found.deprecated = true,
                b"Synthetic" => found.synthetic = true,
                b"EnclosingMethod" => found.local = true,
                b"Module" => found.exports = self.exports(attribute.content())?,
                b"Signature" | b"ConstantValue" | b"MethodParameters" | b"Record" | b"PermittedSubclasses" => {
                    self.attribute(attribute.read_content(self.constants)?, &mut found)?;
                }
                name if annotations::ATTRIBUTES.contains(&name) => annotations::read(self, &attribute, &mut found)?,
                _ => {}
            }
        }
        Ok(found)
    }

    fn attribute(&self, content: Content<'a>, found: &mut Attributes) -> Result<()> {
        match content {
            Content::Signature(it) => found.signature = Some(self.text(it.signature())?),
            Content::ConstantValue(it) => found.constant = Some(self.constant(it.value())?),
            Content::MethodParameters(it) => {
                let name = |index: Option<_>| index.map_or(Ok(Text::default()), |index| self.text(index));
                found.parameter_names = each(it.parameters(), |parameter| name(parameter.name()))?;
            }
            Content::Record(it) => {
                found.record_components = Some(each(it.components(), |component| self.text(component.name()))?);
            }
            Content::PermittedSubclasses(it) => {
                found.permitted_subclasses = each(it.classes(), |it| Ok(self.nesting.class_name(&self.class(it)?)))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn constant(&self, index: Index<Item<'a>>) -> Result<Value> {
        Ok(match self.constants.get(index)? {
            Item::Integer(it) => Value::Int(it.value),
            Item::Long(it) => Value::Long(it.value),
            Item::Float(it) => Value::Float(it.value),
            Item::Double(it) => Value::Double(it.value),
            Item::String(it) => Value::String(self.text(it.string)?),
            _ => return Err(Damage::Invalid("a field's constant is neither a number nor a string")),
        })
    }

    /// Reads the attribute's words directly, because noak rejects a `requires` that has no version.
    fn exports(&self, content: &[u8]) -> Result<Vec<Text>> {
        let mut words = content.as_chunks().0.iter().map(|word| u16::from_be_bytes(*word));
        let mut after = |skipped: usize| words.nth(skipped).ok_or(Damage::Invalid("a module is cut short"));
        let requires = usize::from(after(3)?);
        let mut exports = Vec::new();
        let mut targets = 0;
        for _ in 0..after(3 * requires)? {
            let package: &cpool::Package = self.constants.get(Index::new(after(targets)?)?)?;
            targets = usize::from(after(1)?);
            if targets == 0 {
                exports.push(self.text(package.name)?);
            }
        }
        Ok(exports)
    }
}

impl Member {
    /// The constant with the field's own type: the class file stores every small one as an `int`.
    pub fn constant(&self) -> Option<Box<Value>> {
        Some(Box::new(match (self.attributes.constant.as_ref()?, self.descriptor.as_str()) {
            (&Value::Int(bits), "Z") => Value::Boolean(bits != 0),
            (&Value::Int(bits), "C") => Value::Char(bits as u16),
            (&Value::Int(bits), "B") => Value::Byte(bits as i8),
            (&Value::Int(bits), "S") => Value::Short(bits as i16),
            (value, _) => value.clone(),
        }))
    }
}
