//! Kotlin's own description of its declarations: `@Metadata`, `.kotlin_builtins` and `.kotlin_module`.

mod contracts;
mod declarations;
mod jvm_members;
mod names;
mod proto;
mod types;

use prost::Message;

use super::jvm::ClassFile;
use super::model::{Class, Package, Text, Value};
use super::{Damage, Result};
use jvm_members::JvmMembers;
use names::Names;
use types::Reader;

pub const ANNOTATION: &str = "kotlin/Metadata";

const CLASS: i32 = 1;
const FILE_FACADE: i32 = 2;
const MULTI_FILE_PART: i32 = 5;

/// A class that holds top-level declarations, and the multi-file facade that it belongs to.
pub struct Part {
    pub class: Text,
    pub facade: Option<Text>,
}

/// `None` for facades, lambdas and the other class files that are not Kotlin classes.
pub fn read_class(
    file: &ClassFile,
    default_impls: Option<&ClassFile>,
    outer: Option<&ClassFile>,
) -> Result<Option<Class>> {
    let Some((names, class)) = decode::<proto::Class>(file, &[CLASS])? else { return Ok(None) };
    let reader = Reader::new(&names, &class.type_table, &class.requirement_table);
    let members = JvmMembers { own: Some(file), default_impls, field_holder: outer };
    reader.class(&class, &members).map(Some)
}

/// Adds a file's top-level declarations to `package`. The facade is asked for only if constants may be in it.
pub fn read_package_part(
    file: &ClassFile,
    package_name: &str,
    facade: &dyn Fn() -> Option<ClassFile>,
    package: &mut Package,
) -> Result<()> {
    let Some((names, part)) = decode::<proto::Package>(file, &[FILE_FACADE, MULTI_FILE_PART])? else { return Ok(()) };
    let has_fields = part.property.iter().any(|it| it.jvm.as_ref().is_some_and(|jvm| jvm.field.is_some()));
    let facade = has_fields.then(facade).flatten();
    let members = JvmMembers { own: Some(file), default_impls: None, field_holder: facade.as_ref() };
    Reader::new(&names, &part.type_table, &part.requirement_table).package(&part, package_name, &members, package)
}

pub fn read_builtins(bytes: &[u8], package_name: &str) -> Result<Package> {
    let fragment = proto::PackageFragment::decode(split_version(bytes)?.1)?;
    let names = Names::qualified(fragment.strings.unwrap_or_default(), &fragment.qualified_names.unwrap_or_default())?;
    let (mut package, members) = (Package::default(), JvmMembers::default());
    if let Some(part) = &fragment.package {
        let reader = Reader::new(&names, &part.type_table, &part.requirement_table);
        reader.package(part, package_name, &members, &mut package)?;
    }
    for class in &fragment.class {
        let reader = Reader::new(&names, &class.type_table, &class.requirement_table);
        package.builtin_classes.push(reader.class(class, &members)?);
    }
    Ok(package)
}

/// Lists the parts of each package of a module.
pub fn read_module(bytes: &[u8]) -> Result<Vec<(Text, Vec<Part>)>> {
    let (version, rest) = split_version(bytes)?;
    let has_flags = version.as_slice() >= [1, 4].as_slice();
    let module = proto::Module::decode(if has_flags { rest.get(4..).ok_or(CUT_SHORT)? } else { rest })?;
    let packages = module.package.iter().map(|it| {
        let part = |package: &str, class: &str, facade_id: Option<&u32>| {
            let facade = facade_id.and_then(|id| it.facade.get(id.checked_sub(1)? as usize));
            let package = package.replace('.', "/");
            Part { class: qualify(&package, class), facade: facade.map(|facade| qualify(&package, facade)) }
        };
        let in_place = it.class.iter().enumerate().map(|(n, class)| part(&it.package, class, it.facade_id.get(n)));
        // `@JvmPackageName` moves a class; the last package given holds for the classes after it.
        let moved = it.moved_class.iter().enumerate().filter_map(|(n, class)| {
            let id = it.moved_package_id.get(n).or(it.moved_package_id.last())?;
            Some(part(module.jvm_package.get(*id as usize)?, class, it.moved_facade_id.get(n)))
        });
        (it.package.replace('.', "/").into(), in_place.chain(moved).collect())
    });
    Ok(packages.collect())
}

const CUT_SHORT: Damage = Damage::Invalid("Kotlin metadata is cut short");

fn qualify(package: &str, name: &str) -> Text {
    if package.is_empty() { name.into() } else { smol_str::format_smolstr!("{package}/{name}") }
}

/// Splits off a count and that many big-endian integers.
fn split_version(bytes: &[u8]) -> Result<(Vec<u32>, &[u8])> {
    let (count, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
    let (version, rest) =
        rest.split_at_checked((u32::from_be_bytes(*count) as usize).saturating_mul(4)).ok_or(CUT_SHORT)?;
    Ok((version.as_chunks().0.iter().map(|word| u32::from_be_bytes(*word)).collect(), rest))
}

/// Decodes the file's `@Metadata` if it is of one of `kinds`.
fn decode<M: Message + Default>(file: &ClassFile, kinds: &[i32]) -> Result<Option<(Names, M)>> {
    let Some(metadata) = file.annotation(ANNOTATION) else { return Ok(None) };
    let kind = if let Some(&Value::Int(kind)) = metadata.argument("k") { kind } else { CLASS };
    if !kinds.contains(&kind) {
        return Ok(None);
    }
    let strings = |name| {
        let values = if let Some(Value::Array(values)) = metadata.argument(name) { values.as_slice() } else { &[] };
        values.iter().filter_map(|value| if let Value::String(text) = value { Some(text) } else { None })
    };
    // One character stands for one byte, after a NUL that marks this encoding.
    let mut bytes = strings("d1").flat_map(|text| text.chars()).map(|character| character as u8);
    if bytes.next() != Some(0) {
        return Err(Damage::Invalid("Kotlin metadata is missing or in an unknown encoding"));
    }
    let bytes: Vec<u8> = bytes.collect();
    let mut rest = bytes.as_slice();
    let table = proto::StringTableTypes::decode_length_delimited(&mut rest)?;
    Ok(Some((Names::jvm(&table, strings("d2"))?, M::decode(rest)?)))
}
