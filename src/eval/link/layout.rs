//! The fields of a class, and the names that the JVM would give it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::eval::heap::{Array, Data};
use crate::eval::machine::{Machine, Stop};
use crate::eval::table::Table;
use crate::eval::value::{Tag, Value};
use crate::fir::*;

pub const ENUM_NAME: usize = 0;
pub const ENUM_ORDINAL: usize = 1;
pub const MESSAGE: usize = 0;
pub const CAUSE: usize = 1;
pub const SUPPRESSED: usize = 2;
/// For a null that it trips over, the JVM writes a message about the bytecode, which is not at hand.
pub const UNKNOWN_MESSAGE: Value = Value::MISSING;

pub struct Layout {
    /// Inherited fields come first.
    pub blank_fields: Box<[Value]>,
    pub blank_data: fn() -> Data,
    /// What goes into a [`Data::Tuple`], if that is what the instances have.
    pub tuple: Option<Option<u32>>,
    /// The slot of the outer instance of an inner class, or of what a local class captures.
    pub surroundings: u32,
    /// For a delegated property, the slot of its delegate.
    pub slots: FxHashMap<VariableId, u32>,
    pub constructor_properties: Vec<(Name, usize)>,
}

/// What a field holds before its initializer has run.
pub fn zero(store: &Store, tree: &Tree, variable: &Variable) -> Value {
    let ty = tree[variable.ty].ty;
    let scalar = store.class_of(ty).filter(|_| !store.can_be_null(ty) && variable.delegate.is_none());
    scalar.and_then(Tag::of_scalar).map_or(Value::NULL, |tag| Value::new(tag, 0))
}

impl<'p> Machine<'p> {
    #[inline]
    pub fn layout(&mut self, class: ClassId) -> Result<Rc<Layout>, Stop> {
        self.linker.layouts.get(&class).cloned().map_or_else(|| self.lay_out(class), Ok)
    }

    fn lay_out(&mut self, class: ClassId) -> Result<Rc<Layout>, Stop> {
        let m = self.module;
        let declaration = self.declaration_of(class)?;
        let declared = declaration.map_or(class, |(file, declaration)| self.tree(file)[declaration].id);
        if declaration.is_some()
            && m.inherits(declared, m.class_named("java/util/LinkedHashMap"))
            && !m.declared_members(declared, m.name("removeEldestEntry")).is_empty()
        {
            return Err(self.unsupported("`LinkedHashMap.removeEldestEntry`"));
        }
        let superclass = m.superclass_type(declared).and_then(|ty| m.class_of(ty));
        let inherited = superclass.map(|superclass| self.layout(superclass)).transpose()?;
        let mut fields = match class {
            ClassId::ENUM => vec![Value::NULL; ENUM_ORDINAL + 1],
            ClassId::THROWABLE => vec![Value::NULL; SUPPRESSED + 1],
            _ => inherited.as_ref().map_or_else(Vec::new, |layout| layout.blank_fields.to_vec()),
        };
        let (surroundings, mut slots, mut constructor_properties) =
            (fields.len() as u32, FxHashMap::default(), Vec::new());
        if m.is_inner(declared) || m.class_name(declared).is_local {
            fields.push(Value::NULL);
        }
        let mut is_constant = true;
        if let Some((file, declaration)) = declaration {
            let tree = self.tree(file);
            for &member in &tree[tree[declaration].members] {
                let Declaration::Variable(id) = member else { continue };
                let Header { name, origin, status, .. } = tree[id].header;
                is_constant &= !status.is(Modifiers::MUTABLE);
                if origin.sugar == Sugar::ConstructorProperty {
                    constructor_properties.push((name, fields.len()));
                }
                if !status.is(Modifiers::STATIC) {
                    slots.insert(id, fields.len() as u32);
                    fields.push(zero(m, tree, &tree[id]));
                }
            }
        }
        if self.generics.rewriting.is_some_and(|it| !it.instance_parameters(class).is_empty()) {
            fields.push(Value::NULL);
        }
        let blank_data: fn() -> Data = match if declaration.is_some() { "" } else { self.simple_name(class) } {
            "ArrayList" | "LinkedList" | "ArrayDeque" | "Vector" => || Data::List(Box::default()),
            "HashMap" | "HashSet" => || Data::Table(Box::new(Table::new(false))),
            "LinkedHashMap" | "LinkedHashSet" => || Data::Table(Box::new(Table::new(true))),
            "String" | "StringBuilder" | "StringBuffer" => || Data::Text(Default::default()),
            _ => inherited.map_or(Data::default, |layout| layout.blank_data),
        };
        let is_tuple = fields.len() == constructor_properties.len() && self.is_tuple(declared);
        let constant_class = is_constant.then_some(self.linker.layouts.len() as u32);
        let (blank_fields, tuple) = (fields.into(), is_tuple.then_some(constant_class));
        let layout = Rc::new(Layout { blank_fields, blank_data, tuple, surroundings, slots, constructor_properties });
        self.linker.layouts.insert(class, layout.clone());
        Ok(layout)
    }

    /// Whether this is a data class with properties, and with the `equals` and `hashCode` that go by them.
    fn is_tuple(&self, class: ClassId) -> bool {
        let m = self.module;
        let declares_own = |&(ancestor, _): &(ClassId, _)| {
            let members = [Name::EQUALS, Name::HASH_CODE].into_iter().flat_map(|it| m.declared_members(ancestor, it));
            members.into_iter().any(|&member| self.source_of(member).is_some())
        };
        let is_data = m.class(class).is_some_and(|it| it.status.is(Modifiers::DATA) && it.kind == ClassKind::Class);
        let is_plain = m.superclass_type(class).and_then(|ty| m.class_of(ty)).is_none_or(|parent| {
            parent == ClassId::ANY
                || m.ancestors(parent).iter().all(|it| it.0 == ClassId::ANY || self.is_from_source(it.0))
        });
        is_data && is_plain && !m.ancestors(class).iter().any(declares_own)
    }

    pub fn simple_name(&self, class: ClassId) -> &'p str {
        let m = self.module;
        m.text(m.class_name(class).name)
    }

    /// The package and the classes around, joined by `separator`.
    pub fn qualified_name(&self, class: ClassId, separator: char) -> String {
        let (m, name) = (self.module, self.module.class_name(class));
        match name.outer {
            Some(outer) => format!("{}{separator}{}", self.qualified_name(outer, separator), m.text(name.name)),
            None if name.package == Name::EMPTY => m.text(name.name).to_owned(),
            None => format!("{}.{}", m.text(name.package).replace('/', "."), m.text(name.name)),
        }
    }

    /// What `Class.getName` gives.
    pub fn jvm_name(&self, class: ClassId) -> String {
        match (class, self.array_kind(class, ClassId::ANY)) {
            (ClassId::INT, _) => "java.lang.Integer".into(),
            (ClassId::CHAR, _) => "java.lang.Character".into(),
            (ClassId::NOTHING, _) => "java.lang.Void".into(),
            _ if let Some(element) = self.element_class(class) => match self.jvm_name(element) {
                name if name.starts_with('[') => format!("[{name}"),
                name => format!("[L{name};"),
            },
            _ if class.is_primitive() => format!("java.lang.{}", self.simple_name(class)),
            (_, Array::Packed(_, tag)) if !tag.is_unsigned() && self.is_array(class) => match tag {
                Tag::Boolean => "[Z".into(),
                Tag::Long => "[J".into(),
                _ => format!("[{}", &self.simple_name(class)[..1]),
            },
            _ => self.qualified_name(self.module.java_counterpart(class).unwrap_or(class), '$'),
        }
    }

    pub fn class_name_of(&mut self, value: Value) -> Result<String, Stop> {
        let class = self.exact_class_of(value)?;
        Ok(self.variety_name(value).unwrap_or_else(|| self.jvm_name(class)))
    }

    pub fn is_array(&self, class: ClassId) -> bool {
        self.module.class_name(class).package == Name::KOTLIN && self.simple_name(class).ends_with("Array")
    }
}
