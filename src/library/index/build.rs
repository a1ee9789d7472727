//! Chooses what goes into the index and lays it out. Equal inputs give equal bytes.

use std::collections::{BTreeMap, BTreeSet};

use super::{BUCKETS, Entry, Kind, PROVENANCE, bucket_of};
use crate::classfile::model::*;
use crate::classfile::{ReadError, Root};
use crate::library::record::{Record, by_name, encode};
use crate::library::with_parents;

pub struct IndexSources {
    /// The Kotlin jars.
    pub kotlin: Vec<Root>,
    pub java_base: Root,
    /// The JDK's other modules, of which only package names are kept.
    pub other_modules: Vec<Root>,
    pub provenance: String,
}

pub fn build_index(sources: &IndexSources) -> Result<Vec<u8>, ReadError> {
    let mut writer = Writer::default();
    writer.add(PROVENANCE, Kind::Provenance, "", sources.provenance.as_bytes());
    for root in &sources.kotlin {
        add_kotlin_jar(root, &mut writer)?;
    }
    writer.from_jdk = true;
    let classes = jdk_api(&sources.java_base)?;
    writer.add_packages(classes.keys().map(|name| split_class_name(name).0));
    classes.into_values().for_each(|class| writer.add_class(class));
    for module in &sources.other_modules {
        for package in module.exports()?.unwrap_or_default() {
            writer.add(&package, Kind::MissingPackage, "", &[]);
        }
    }
    Ok(writer.finish())
}

fn classes_of(root: &Root) -> Result<BTreeMap<Text, Class>, ReadError> {
    let files = root.paths().into_iter().filter_map(|path| path.strip_suffix(".class"));
    let classes = files.filter_map(|file| root.class_in_file(file).transpose());
    classes.map(|class| class.map(|class| (class.name.clone(), class))).collect()
}

fn add_kotlin_jar(root: &Root, writer: &mut Writer) -> Result<(), ReadError> {
    let mut classes = classes_of(root)?;
    let packages: BTreeSet<&str> = root.packages().collect();
    writer.add_packages(packages.iter().copied());
    for name in packages {
        let (mut package, builtins) = (root.package(name)?, root.builtins(name)?);
        // As in kotlinc, a class file wins over a built-in that repeats it.
        for class in builtins.builtin_classes {
            classes.entry(class.name.clone()).or_insert(class);
        }
        for builtin in builtins.callables {
            if !package.callables.iter().any(|other| same_signature(other, &builtin)) {
                package.callables.push(builtin);
            }
        }
        package.callables.retain(|callable| callable.status.visibility != Visibility::Private);
        for (key, group) in by_name(&package.callables, top_level) {
            writer.add(key, Kind::Callables, name, &group);
        }
        package.aliases.iter().for_each(|alias| writer.add_record(&Record::of_alias(alias)));
    }
    classes.into_values().for_each(|class| writer.add_class(class));
    Ok(())
}

fn top_level(callable: &Callable) -> Vec<u8> {
    let is_plain = |ty: &&Type| callable.kind == CallableKind::Function && !ty.flags.contains(TypeFlags::SUSPEND);
    let receiver = callable.receiver.as_ref().filter(is_plain).and_then(Type::class_name);
    encode(&super::TopLevel { receiver, encoded: &encode(callable) })
}

fn same_signature(a: &Callable, b: &Callable) -> bool {
    let types = |it: &Callable| it.parameters.iter().map(|parameter| parameter.ty.clone()).collect::<Vec<_>>();
    a.name == b.name && a.kind == b.kind && a.receiver == b.receiver && types(a) == types(b)
}

fn is_api(status: &Status) -> bool {
    matches!(status.visibility, Visibility::Public | Visibility::Protected)
}

/// The exported classes, and whatever their supertypes and visible members mention.
fn jdk_api(module: &Root) -> Result<BTreeMap<Text, Class>, ReadError> {
    let exports = module.exports()?.unwrap_or_default();
    let mut all = classes_of(module)?;
    let is_exported = |class: &&Class| {
        let (package, name) = split_class_name(&class.name);
        is_api(&class.status) && !name.contains('.') && exports.iter().any(|export| export == package)
    };
    let mut wanted: Vec<Text> = all.values().filter(is_exported).map(|class| class.name.clone()).collect();
    let mut kept = BTreeMap::new();
    while let Some(name) = wanted.pop() {
        let Some(mut class) = all.remove(&name) else { continue };
        let nested_name = |nested: &Text| Text::from(format!("{name}.{nested}"));
        let is_visible = |name: Text| all.get(&name).or(kept.get(&name)).is_some_and(|it| is_api(&it.status));
        class.nested.retain(|nested| is_visible(nested_name(nested)));
        wanted.extend(class.nested.iter().map(nested_name));
        wanted.extend(name.rsplit_once('.').map(|(outer, _)| outer.into()));
        class.supertypes.iter().for_each(|ty| mentioned(ty, &mut wanted));
        for member in class.members.iter().filter(|member| is_api(&member.status)) {
            let types = member.parameters.iter().map(|parameter| &parameter.ty).chain(&member.returns);
            types.for_each(|ty| mentioned(ty, &mut wanted));
        }
        kept.insert(name, class);
    }
    Ok(kept)
}

fn mentioned(ty: &Type, classes: &mut Vec<Text>) {
    classes.extend(ty.class_name().map(Text::from));
    for argument in &ty.arguments {
        if let Argument::Type(_, ty) = argument {
            mentioned(ty, classes);
        }
    }
}

/// A hidden Java member matters if it is a constructor, a field that competes with a property, or abstract.
fn can_affect_resolution(member: &Callable) -> bool {
    let status = &member.status;
    is_api(status)
        || !status.has(Flags::JAVA)
        || member.kind == CallableKind::Constructor
        || member.kind == CallableKind::Field && !status.has(Flags::STATIC)
        || status.modality == Modality::Abstract
}

#[derive(Default)]
struct Writer {
    /// The encoded entries of each key.
    entries: BTreeMap<String, Vec<u8>>,
    payloads: Vec<u8>,
    from_jdk: bool,
}

impl Writer {
    fn add(&mut self, key: &str, kind: Kind, package: &str, payload: &[u8]) {
        let entry = Entry { kind, package, from_jdk: self.from_jdk, start: self.payloads.len(), size: payload.len() };
        self.entries.entry(key.into()).or_default().extend(encode(&entry));
        self.payloads.extend(payload);
    }

    fn add_packages<'a>(&mut self, packages: impl Iterator<Item = &'a str>) {
        for package in packages.flat_map(with_parents).collect::<BTreeSet<_>>() {
            self.add(package, Kind::Package, "", &[]);
        }
    }

    fn add_class(&mut self, mut class: Class) {
        class.members.retain(can_affect_resolution);
        for status in class.members.iter_mut().map(|member| &mut member.status).chain([&mut class.status]) {
            status.annotations.retain(|annotation| !annotation.class.starts_with("jdk/internal/"));
        }
        class.aliases.iter().for_each(|alias| self.add_record(&Record::of_alias(alias)));
        self.add_record(&Record::of_class(class));
    }

    fn add_record(&mut self, record: &Record) {
        let (package, key) = split_class_name(&record.class().name);
        self.add(key, Kind::Class, package, &record.encode());
    }

    fn finish(self) -> Vec<u8> {
        let mut buckets = vec![Vec::new(); BUCKETS];
        for (key, entries) in &self.entries {
            buckets[bucket_of(key)].extend(encode(&(key, entries)));
        }
        let mut bytes = Vec::new();
        let mut start = 4 * (BUCKETS + 1);
        for size in buckets.iter().map(Vec::len).chain([0]) {
            bytes.extend((start as u32).to_le_bytes());
            start += size;
        }
        [bytes, buckets.concat(), self.payloads].concat()
    }
}
