//! The encoded form of one class, from which the members of one name can be decoded alone.
//!
//! In postcard's encoding: the [`Header`], the directory of member names and sizes, then each name's members.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::classfile::model::{Callable, CallableKind, Class, Text, Type, TypeAlias};

#[derive(Serialize, Deserialize)]
pub struct Header {
    /// For a type alias: its name, status and type parameters.
    pub class: Class,
    /// What a type alias expands to.
    pub expansion: Option<Type>,
    pub enum_entries: Vec<Text>,
}

pub struct Record {
    pub header: Header,
    directory: Cow<'static, [u8]>,
    members: Cow<'static, [u8]>,
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("signatures are plain data")
}

/// Decodes values that follow one another.
pub fn sequence<'a, T: Deserialize<'a>>(mut bytes: &'a [u8]) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
        bytes = rest;
        Some(value)
    })
}

/// Groups encoded callables by name, keeping the order of first appearance and the order within a name.
pub fn by_name(callables: &[Callable], encode: impl Fn(&Callable) -> Vec<u8>) -> impl Iterator<Item = (&str, Vec<u8>)> {
    let mut groups = indexmap::IndexMap::<&str, Vec<u8>, rustc_hash::FxBuildHasher>::default();
    for callable in callables {
        groups.entry(&callable.name).or_default().extend(encode(callable));
    }
    groups.into_iter()
}

impl Record {
    pub fn of_class(mut class: Class) -> Record {
        let callables = std::mem::take(&mut class.members);
        let (mut directory, mut members) = (Vec::new(), Vec::new());
        for (name, group) in by_name(&callables, encode) {
            directory.extend(encode(&(name, group.len())));
            members.extend(group);
        }
        let entries = callables.into_iter().filter(|it| it.kind == CallableKind::EnumEntry);
        let header = Header { class, expansion: None, enum_entries: entries.map(|it| it.name).collect() };
        Record { header, directory: directory.into(), members: members.into() }
    }

    pub fn of_alias(alias: &TypeAlias) -> Record {
        let TypeAlias { name, status, type_parameters, expanded, .. } = alias.clone();
        let mut record = Record::of_class(Class { name, status, type_parameters, ..Class::default() });
        record.header.expansion = Some(expanded);
        record
    }

    pub fn decode(bytes: &'static [u8]) -> Option<Record> {
        let ((header, directory), members) = postcard::take_from_bytes::<(Header, &[u8])>(bytes).ok()?;
        Some(Record { header, directory: directory.into(), members: members.into() })
    }

    pub fn encode(&self) -> Vec<u8> {
        [&encode(&(&self.header, &*self.directory)), &*self.members].concat()
    }

    pub fn class(&self) -> &Class {
        &self.header.class
    }

    pub fn member_names(&self) -> impl Iterator<Item = &str> {
        sequence::<(&str, usize)>(&self.directory).map(|(name, _)| name)
    }

    pub fn members(&self, name: &str) -> Vec<Callable> {
        let mut start = 0;
        for (other, size) in sequence::<(&[u8], usize)>(&self.directory) {
            if other == name.as_bytes() {
                return sequence(&self.members[start..start + size]).collect();
            }
            start += size;
        }
        Vec::new()
    }

    pub fn all_members(&self) -> impl Iterator<Item = Callable> {
        sequence(&self.members)
    }
}
