//! Which values are instances of which classes.
//!
//! Every array of objects has the class `Array` for calls. For casts and stores it has a class that names its
//! elements, as on the JVM, and which nothing declares.

use super::{Machine, Stop};
use crate::eval::heap::{Array, Data};
use crate::eval::value::Value;
use crate::fir::{ClassId, Type, TypeKind};

impl Machine<'_> {
    pub fn array_class(&self, element: ClassId) -> ClassId {
        let name = self.linker.known.array_of;
        if element == ClassId::ANY { ClassId::ARRAY } else { self.module.nested_class(element, name) }
    }

    /// The inverse of [`Self::array_class`].
    pub fn element_class(&self, array: ClassId) -> Option<ClassId> {
        let name = self.module.class_name(array);
        name.outer
            .filter(|_| name.name == self.linker.known.array_of)
            .or((array == ClassId::ARRAY).then_some(ClassId::ANY))
    }

    /// As [`Self::erasure`], but an array keeps the class of its elements.
    pub fn runtime_class(&self, ty: Type) -> ClassId {
        match self.erasure(ty) {
            ClassId::ARRAY => self.array_class(self.stored_type(ty).map_or(ClassId::ANY, |it| self.stored_class(it))),
            class => class,
        }
    }

    /// The type of the elements of an `Array`, unless they may be anything.
    pub fn stored_type(&self, array: Type) -> Option<Type> {
        let argument = self.module.arguments(array).first()?;
        (!argument.is_star() && argument.variance != crate::fir::Variance::In).then_some(argument.ty)
    }

    /// The class that an array for elements of this type is made with.
    pub fn stored_class(&self, ty: Type) -> ClassId {
        if let TypeKind::Intersection = self.module.head(ty) { ClassId::ANY } else { self.runtime_class(ty) }
    }

    /// As [`Self::class_of`], but an array keeps the class of its elements.
    pub fn exact_class_of(&mut self, value: Value) -> Result<ClassId, Stop> {
        match *self.heap.data(value) {
            Data::Array(Array::Values(_, element)) => Ok(self.array_class(element)),
            _ => self.class_of(value),
        }
    }

    pub fn is_instance(&mut self, value: Value, class: ClassId) -> bool {
        if let Some(fits) = self.variety_fits(self.variety(value), class) {
            return fits;
        }
        !value.is_null() && self.exact_class_of(value).is_ok_and(|own| self.is_subclass(own, class))
    }

    /// As `checkcast` sees it, which does not tell a mutable collection from a read-only one.
    pub fn is_jvm_instance(&mut self, value: Value, class: ClassId) -> bool {
        self.is_instance(value, class)
            || self.module.java_counterpart(class).is_some_and(|java| self.is_instance(value, java))
    }

    pub fn is_subclass(&mut self, own: ClassId, class: ClassId) -> bool {
        if own == class {
            return true;
        }
        if let Some(&known) = self.subclasses.get(&(own, class)) {
            return known;
        }
        let m = self.module;
        let arity = |class| {
            let (family, parameters) = m.function_class_shape(class)?;
            Some(usize::from(parameters) + usize::from(family.is_suspend()))
        };
        let is_counterpart = |ancestor: &(ClassId, _)| m.java_counterpart(ancestor.0) == Some(class);
        let is_subclass = match (self.element_class(own), self.element_class(class)) {
            (Some(own), Some(element)) => {
                self.is_subclass(own, element)
                    || m.java_counterpart(element).is_some_and(|it| self.is_subclass(own, it))
            }
            (None, Some(_)) => false,
            (Some(_), None) if own != ClassId::ARRAY => self.is_subclass(ClassId::ARRAY, class),
            _ => {
                class == ClassId::ANY
                    || m.inherits(own, class)
                    || m.ancestors(own).iter().any(is_counterpart)
                    || arity(class).is_some() && arity(own) == arity(class)
            }
        };
        self.subclasses.insert((own, class), is_subclass);
        is_subclass
    }

    /// Whether an array can hold a value.
    pub fn admits(&mut self, array: Value, value: Value) -> bool {
        let &Data::Array(Array::Values(_, element)) = self.heap.data(array) else { return true };
        value.is_null() || self.is_jvm_instance(value, element) || self.stands_in_for(value, element)
    }

    /// A few values of the library serve for a class that they do not extend here.
    fn stands_in_for(&mut self, value: Value, class: ClassId) -> bool {
        let is_iterator = |own| own == self.linker.known.cursor;
        let own = self.heap.get(value).map(|object| object.class);
        match self.simple_name(class) {
            _ if self.module.function_class_shape(class).is_some_and(|shape| shape.0.is_suspend()) => {
                matches!(self.heap.data(value), Data::Closure(_))
            }
            "EnumSet" => own == Some(self.library_class("java/util/TreeSet")),
            name => name.ends_with("Iterator") && own.is_some_and(is_iterator),
        }
    }

    pub fn store_element(&mut self, array: Value, index: Value, value: Value) -> Result<(), Stop> {
        if index.index() >= self.array(array)?.len() {
            return Err(self.bad_index(array, index));
        }
        if !self.admits(array, value) {
            let class = self.class_name_of(value)?;
            return Err(self.throw("java/lang/ArrayStoreException", class));
        }
        self.array_mut(array)?.set(index.index(), value);
        Ok(())
    }
}
