//! The tables through which metadata refers to strings and class names.

use super::proto;
use crate::classfile::model::Text;
use crate::classfile::{Damage, Result, deeper};

const BAD_INDEX: Damage = Damage::Invalid("Kotlin metadata refers to a name that it does not hold");

/// Names below `kotlin/` that metadata gives by number.
#[rustfmt::skip]
const PREDEFINED: [&str; 44] = [
    "Any", "Nothing", "Unit", "Throwable", "Number", "Byte", "Double", "Float", "Int", "Long", "Short", "Boolean",
    "Char", "CharSequence", "String", "Comparable", "Enum", "Array", "ByteArray", "DoubleArray", "FloatArray",
    "IntArray", "LongArray", "ShortArray", "BooleanArray", "CharArray", "Cloneable", "Annotation",
    "collections/Iterable", "collections/MutableIterable", "collections/Collection", "collections/MutableCollection",
    "collections/List", "collections/MutableList", "collections/Set", "collections/MutableSet", "collections/Map",
    "collections/MutableMap", "collections/Map.Entry", "collections/MutableMap.MutableEntry", "collections/Iterator",
    "collections/MutableIterator", "collections/ListIterator", "collections/MutableListIterator",
];

pub struct Names {
    strings: Vec<Text>,
    /// Absent where class names are among the strings.
    classes: Option<Vec<Text>>,
}

impl Names {
    /// The table of a class file: the strings of `d2`, each rewritten as its record says.
    pub fn jvm<'a>(table: &proto::StringTableTypes, strings: impl Iterator<Item = &'a Text>) -> Result<Names> {
        let mut records = table.record.iter().flat_map(|it| std::iter::repeat_n(it, it.range.unwrap_or(1) as usize));
        let strings = strings.map(|text| records.next().map_or_else(|| text.clone(), |record| rewrite(text, record)));
        Ok(Names { strings: strings.collect(), classes: None })
    }

    /// The tables of a builtins file, where a class name is a chain of segments.
    pub fn qualified(strings: proto::StringTable, table: &proto::QualifiedNameTable) -> Result<Names> {
        let mut names = Names { strings: strings.string.into_iter().map(Text::from).collect(), classes: None };
        let classes = table.name.iter().map(|name| names.join(name, table, 0).map(Text::from));
        names.classes = Some(classes.collect::<Result<_>>()?);
        Ok(names)
    }

    fn join(&self, name: &proto::QualifiedName, table: &proto::QualifiedNameTable, depth: usize) -> Result<String> {
        const PACKAGE: u32 = 1;
        let segment = self.string(name.short_name.unwrap_or_default())?;
        let Ok(parent) = usize::try_from(name.parent.unwrap_or(-1)) else { return Ok(segment.into()) };
        let parent = table.name.get(parent).ok_or(BAD_INDEX)?;
        let separator = if parent.kind.unwrap_or(PACKAGE) == PACKAGE { '/' } else { '.' };
        Ok(format!("{}{separator}{segment}", self.join(parent, table, deeper(depth)?)?))
    }

    pub fn string(&self, index: u32) -> Result<Text> {
        self.strings.get(index as usize).cloned().ok_or(BAD_INDEX)
    }

    pub fn class(&self, index: u32) -> Result<Text> {
        self.classes.as_ref().unwrap_or(&self.strings).get(index as usize).cloned().ok_or(BAD_INDEX)
    }
}

fn rewrite(text: &str, record: &proto::Record) -> Text {
    const FROM_BINARY_NAME: u32 = 1;
    const FROM_DESCRIPTOR: u32 = 2;
    let predefined = record.predefined_index.and_then(|index| PREDEFINED.get(index as usize));
    let mut text = match (&record.string, predefined) {
        (Some(string), _) => string.clone(),
        (None, Some(name)) => format!("kotlin/{name}"),
        (None, None) => text.to_owned(),
    };
    if let [start, end, ..] = record.substring_index[..] {
        text = text.chars().take(end as usize).skip(start as usize).collect();
    }
    if let [from, to, ..] = record.replace_char[..] {
        text = text.chars().map(|it| char::from_u32(to).filter(|_| it as u32 == from).unwrap_or(it)).collect();
    }
    match record.operation {
        Some(FROM_BINARY_NAME) => text.replace('$', ".").into(),
        Some(FROM_DESCRIPTOR) => {
            let name = text.strip_prefix('L').and_then(|name| name.strip_suffix(';'));
            name.unwrap_or(&text).replace('$', ".").into()
        }
        _ => text.into(),
    }
}
