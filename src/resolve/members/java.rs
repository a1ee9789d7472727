//! The members of Java classes as Kotlin sees them: renamed, turned into properties, or hidden.

use super::Callables;
use crate::fir::*;
use crate::resolve::Module;

/// Members of Kotlin's built-in classes that have another name on the JVM.
const JVM_NAMES: [(&str, &str); 15] = [
    ("size", "size"),
    ("length", "length"),
    ("keys", "keySet"),
    ("values", "values"),
    ("entries", "entrySet"),
    ("name", "name"),
    ("ordinal", "ordinal"),
    ("get", "charAt"),
    ("removeAt", "remove"),
    ("toByte", "byteValue"),
    ("toShort", "shortValue"),
    ("toInt", "intValue"),
    ("toLong", "longValue"),
    ("toFloat", "floatValue"),
    ("toDouble", "doubleValue"),
];

/// Members of the built-in collections that take `Object` on the JVM where Kotlin takes an element.
const ERASED_PARAMETERS: [&str; 11] = [
    "contains",
    "containsAll",
    "containsKey",
    "containsValue",
    "get",
    "getOrDefault",
    "indexOf",
    "lastIndexOf",
    "remove",
    "removeAll",
    "retainAll",
];

impl Module {
    /// The own members of a Java class under a Kotlin name.
    pub(super) fn java_members(
        &self,
        class: ClassId,
        name: Name,
        declared: &[CallableId],
        inherited: &[CallableId],
    ) -> Callables {
        let mut members = Callables::new();
        for &member in declared.iter().filter(|&&member| !self.goes_by_another_name(class, member)) {
            let bases: Callables =
                inherited.iter().copied().filter(|&base| self.java_overrides(member, base)).collect();
            members.push(self.enhanced(member, &bases));
        }
        for &base in inherited {
            let Some(method) = self.renamed_override(class, base) else { continue };
            if members.iter().any(|&member| self.hides(member, base)) {
                continue;
            }
            let bases: Callables = inherited
                .iter()
                .copied()
                .filter(|&other| self.renamed_override(class, other) == Some(method))
                .collect();
            let method = self.enhanced(method, &bases);
            let modifiers = self[method].status().modifiers
                | self[base].status().modifiers & (Modifiers::OPERATOR | Modifiers::MUTABLE);
            let status = Status { modifiers, ..self[method].status() }.into();
            let provenance = if self[base].is_variable() {
                Provenance::Accessors { getter: method, setter: None }
            } else {
                Provenance::Enhanced(method)
            };
            members.push(self.add_callable(Callable {
                name,
                kind: self[base].kind,
                status,
                provenance,
                is_computed: true,
                ..self[method].clone()
            }));
        }
        members
    }

    fn is_built_in_member(&self, member: CallableId) -> bool {
        self.any_overridden(member, &|base| {
            matches!(self[base].provenance, Provenance::Library)
                && self[base].owner.is_some_and(|owner| self.java_counterpart(owner).is_some())
        })
    }

    /// The method of a Java class that implements a Kotlin property, or a built-in function of another name.
    fn renamed_override(&self, class: ClassId, base: CallableId) -> Option<CallableId> {
        let symbol = &self[base];
        let name = self.text(symbol.name);
        let special = JVM_NAMES.iter().find(|entry| entry.0 == name).filter(|_| self.is_built_in_member(base));
        let jvm_name = match (special, symbol.kind) {
            (Some(entry), _) => self.name(entry.1),
            (None, CallableKind::Property) => self.getter_names(symbol.name).next()?,
            _ => return None,
        };
        self.declared_members(class, jvm_name).iter().copied().find(|&method| {
            let is_index = |index: usize| self.is_exactly(self[method].parameters[index].ty, ClassId::INT);
            let has_special_shape = special.is_none() || (0..symbol.parameters.len()).all(is_index);
            !self[method].is_variable()
                && !self[method].is(Modifiers::STATIC)
                && self.parameters_erase_alike(method, base)
                && has_special_shape
        })
    }

    /// Whether Kotlin knows a Java method only under the name of what it overrides.
    fn goes_by_another_name(&self, class: ClassId, method: CallableId) -> bool {
        let name = self.text(self[method].name);
        let special = JVM_NAMES.iter().find(|entry| entry.1 == name).map(|entry| self.name(entry.0));
        let property =
            name.strip_prefix("get").filter(|rest| !rest.is_empty()).map(|rest| self.name(&decapitalized(rest)));
        let inherited = special.or(property).map_or(&[][..], |kotlin_name| self.inherited_members(class, kotlin_name));
        inherited.iter().any(|&base| self.renamed_override(class, base) == Some(method))
    }

    pub(super) fn java_overrides(&self, method: CallableId, base: CallableId) -> bool {
        let (own, other) = (&self[method], &self[base]);
        if own.is_variable() || other.is_variable() || other.status().is_private() {
            return false;
        }
        let takes_objects = || {
            own.parameters.iter().zip(&other.parameters).all(|(own, other)| {
                self.class_of(own.ty) == Some(ClassId::ANY)
                    && !self.is_exactly(self[self.original(base)].parameters[0].ty, ClassId::INT)
                    || self.has_same_erasure(own.ty, other.ty)
            })
        };
        self.parameters_erase_alike(method, base)
            || own.parameters.len() == other.parameters.len() && self.has_erased_parameters(base) && takes_objects()
    }

    pub(super) fn has_erased_parameters(&self, member: CallableId) -> bool {
        ERASED_PARAMETERS.contains(&self.text(self[member].name)) && self.is_built_in_member(member)
    }

    fn parameters_erase_alike(&self, method: CallableId, base: CallableId) -> bool {
        let (own, other) = (&self[method], &self[base]);
        let expected = other.receiver.into_iter().chain(other.parameters.iter().map(|parameter| parameter.ty));
        let declared = &self[self.original(base)].parameters;
        // `remove(int)` does not override `remove(E)`, even where `E` is `Int`.
        let is_primitive = |ty: Type| {
            self.class_of(ty).is_some_and(|class| {
                class.is_primitive() && self.is_exactly(ty, class) && !self.has_mark(ty, Marks::ENHANCED_NULLABILITY)
            })
        };
        own.parameters.len() == expected.clone().count()
            && own.parameters.iter().zip(expected).all(|(parameter, ty)| self.has_same_erasure(parameter.ty, ty))
            && (other.receiver.is_some()
                || self[self.original(method)]
                    .parameters
                    .iter()
                    .zip(declared)
                    .all(|(a, b)| is_primitive(a.ty) == is_primitive(b.ty)))
    }

    pub(super) fn has_same_erasure(&self, a: Type, b: Type) -> bool {
        let erasure = |ty| {
            self.class_bounds(ty)
                .first()
                .and_then(|&bound| self.class_of(bound))
                .map(|class| self.java_counterpart(class).unwrap_or(class))
        };
        let element = |ty| self.array_element_type(ty).unwrap_or(Type::NULLABLE_ANY);
        erasure(a) == erasure(b)
            && (erasure(a) != Some(ClassId::ARRAY) || self.has_same_erasure(element(a), element(b)))
    }

    /// The names that a getter of this property may have in Java.
    fn getter_names(&self, property: Name) -> impl Iterator<Item = Name> {
        let name = self.text(property);
        let is_predicate =
            name.strip_prefix("is").is_some_and(|rest| rest.starts_with(|first: char| !first.is_ascii_lowercase()));
        let word_end = name.find(|letter: char| !letter.is_ascii_lowercase()).unwrap_or(name.len());
        let spellings = [1.min(word_end), word_end].map(|end| name[..end].to_ascii_uppercase() + &name[end..]);
        let getters = spellings
            .into_iter()
            .take(if word_end > 1 { 2 } else { 1 })
            .filter(move |spelling| decapitalized(spelling) == name);
        is_predicate.then_some(property).into_iter().chain(getters.map(|spelling| self.name(&format!("get{spelling}"))))
    }

    /// Whether a type can have synthetic properties at all.
    pub(crate) fn has_java_ancestor(&self, ty: Type) -> bool {
        let has_getters = |&(class, _): &(ClassId, Type)| {
            class == ClassId::THROWABLE
                || class != ClassId::SERIALIZABLE && self.class(class).is_some_and(|class| class.is_java)
        };
        self.class_bounds(ty)
            .iter()
            .filter_map(|&bound| self.class_of(bound))
            .any(|class| self.ancestors(class).iter().any(has_getters))
    }

    /// `getFoo()` and `setFoo(..)` of a Java class, as the property `foo`.
    pub(crate) fn synthetic_properties(&self, ty: Type, name: Name) -> &[CallableId] {
        self.members.synthetic_properties.get_or((ty, name), || {
            let getters = self.getter_names(name).flat_map(|getter| self.type_members(ty, getter));
            getters.filter_map(|getter| self.property_of_getter(ty, name, getter)).collect()
        })
    }

    fn property_of_getter(&self, owner: Type, name: Name, getter: CallableId) -> Option<CallableId> {
        let symbol = &self[getter];
        let is_plain =
            |method: &Callable| !method.is_variable() && method.type_parameters.is_empty() && method.receiver.is_none();
        let result = symbol.return_type.get().copied();
        if !is_plain(symbol)
            || !symbol.parameters.is_empty()
            || result == Some(Type::UNIT)
            || !self.any_overridden(getter, &|base| self.is_from_java(base))
        {
            return None;
        }
        let getter_name = self.text(symbol.name);
        let stem = getter_name.strip_prefix("get").or(getter_name.strip_prefix("is"))?;
        let setter = self.type_members(owner, self.name(&format!("set{stem}"))).into_iter().find(|&setter| {
            let takes_result = matches!(*self[setter].parameters, [value] if value.vararg.is_none() && result.is_none_or(|result| self.is_equivalent(value.ty, result)));
            is_plain(&self[setter]) && takes_result
        });
        let modifiers = if setter.is_some() { Modifiers::MUTABLE } else { Modifiers::empty() };
        Some(self.add_callable(Callable {
            kind: CallableKind::Property,
            name,
            status: Status { modifiers, ..symbol.status() }.into(),
            setter_visibility: setter.map(|setter| self[setter].status().visibility),
            is_computed: true,
            pending_substitution: None,
            provenance: Provenance::Accessors { getter, setter },
            ..symbol.clone()
        }))
    }
}

/// `foo` for `Foo`, `url` for `URL`, `urlPath` for `URLPath`.
fn decapitalized(name: &str) -> String {
    let capitals = name.find(|letter: char| !letter.is_ascii_uppercase()).unwrap_or(name.len());
    let end = if capitals > 1 && capitals < name.len() { capitals - 1 } else { capitals };
    name[..end].to_ascii_lowercase() + &name[end..]
}
