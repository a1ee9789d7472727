//! The lists, sets and maps that have primitive storage here, but classes of their own on the JVM.

use super::Returned;
use crate::eval::code::Native;
use crate::eval::heap::{Data, Object, Variety};
use crate::eval::machine::{Machine, Stop};
use crate::eval::value::Value;
use crate::fir::{ClassId, ClassKind};

pub fn external(name: &str) -> Option<Native> {
    Some(match name {
        "asFixedSize" => |m, a| restrict(m, a[0], Variety::FixedSize),
        "asSingleton" => |m, a| restrict(m, a[0], Variety::Singleton),
        "asBuilt" => |m, a| restrict(m, a[0], Variety::Built),
        "asCopies" => |m, a| restrict(m, a[0], Variety::Copies),
        "asJavaEmpty" => |m, a| shared(m, a[0], Variety::JavaEmpty),
        "compacted" => |m, a| match m.length(a[0])? {
            0 => shared(m, a[0], Variety::Empty),
            1 => restrict(m, a[0], Variety::Singleton),
            _ => Ok(a[0]),
        },
        "rejectIfBuilt" => |m, a| match m.object_mut(a[0])?.variety() {
            Variety::Built => m.permit_change(a[0]).map(Value::from),
            _ => Ok(Value::UNIT),
        },
        _ => return None,
    })
}

fn restrict(m: &mut Machine, collection: Value, variety: Variety) -> Returned {
    match &mut m.object_mut(collection)?.data {
        Data::List(list) => list.variety = variety,
        Data::Table(table) => table.variety = variety,
        _ => return Err(m.misfit(collection)),
    }
    Ok(collection)
}

/// There is one empty collection of each kind.
fn shared(m: &mut Machine, empty: Value, variety: Variety) -> Returned {
    let class = m.class_of(empty)?;
    if let Some(&known) = m.natives.empty_collections.get(&(class, variety)) {
        return Ok(known);
    }
    m.natives.empty_collections.insert((class, variety), empty);
    m.globals.push(empty);
    restrict(m, empty, variety)
}

impl Machine<'_> {
    #[inline]
    pub fn variety(&self, value: Value) -> Variety {
        self.heap.get(value).map_or(Variety::Own, Object::variety)
    }

    #[inline]
    pub fn permit_change(&mut self, collection: Value) -> Result<(), Stop> {
        match self.variety(collection) {
            Variety::Own => Ok(()),
            _ => Err(self.throw_bare("java/lang/UnsupportedOperationException")),
        }
    }

    /// Tells whether there is anything to do.
    pub fn permit_clearing(&mut self, collection: Value) -> Result<bool, Stop> {
        let is_idle =
            !matches!(self.variety(collection), Variety::Own | Variety::Built) && self.length(collection)? == 0;
        if is_idle { Ok(false) } else { self.permit_change(collection).map(|()| true) }
    }

    /// The JVM's name for the class of a collection, unless that is the class of its object.
    pub fn variety_name(&self, value: Value) -> Option<String> {
        let object = self.heap.get(value).filter(|object| object.variety() != Variety::Own)?;
        let kind = ["List", "Set", "Map"].into_iter().find(|kind| self.simple_name(object.class).ends_with(kind))?;
        Some(match object.variety() {
            Variety::Own => return None,
            Variety::FixedSize => "java.util.Arrays$ArrayList".into(),
            Variety::Singleton => format!("java.util.Collections$Singleton{kind}"),
            Variety::Empty => format!("kotlin.collections.Empty{kind}"),
            Variety::JavaEmpty => format!("java.util.Collections$Empty{kind}"),
            Variety::Built => format!("kotlin.collections.builders.{kind}Builder"),
            Variety::EnumEntries => "kotlin.enums.EnumEntriesList".into(),
            Variety::Copies => "java.util.Collections$CopiesList".into(),
        })
    }

    /// Whether a collection of this variety is an instance of `class`, where that differs from its object's class.
    #[inline]
    pub fn variety_fits(&self, variety: Variety, class: ClassId) -> Option<bool> {
        if variety == Variety::Own || class == ClassId::ANY {
            return None;
        }
        let (name, is_kotlins) = (self.simple_name(class), matches!(variety, Variety::Empty | Variety::EnumEntries));
        match name {
            "EnumEntries" => Some(variety == Variety::EnumEntries),
            "Cloneable" => Some(false),
            _ if name.starts_with("Mutable") && is_kotlins => Some(false),
            _ if name.starts_with("Abstract") && !is_kotlins => None,
            _ => (self.module.kind_of(class) != Some(ClassKind::Interface)).then_some(false),
        }
    }
}
