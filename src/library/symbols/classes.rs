//! Classes, type aliases and type parameters.

use std::sync::OnceLock;

use super::status::{markers, status};
use super::{Converter, InScope};
use crate::classfile::model::{self, Flags, Head};
use crate::fir::*;
use crate::library::builtins;
use crate::library::record::Record;

impl Converter<'_> {
    pub fn class(mut self, id: ClassId, record: &Record) -> Class {
        let (store, class) = (self.store, record.class());
        let is_java = class.status.has(Flags::JAVA);
        self.enter_outer_class(id, class);
        let captured: Vec<_> = self.scope.iter().rev().map(|parameter| parameter.symbol).collect();
        self.null_marked = class.status.has(Flags::NULL_MARKED);
        let own = self.declare_type_parameters(&class.type_parameters, is_java);

        let written = class.supertypes.iter().chain(&record.header.expansion);
        let mut supertypes: Vec<_> =
            written.map(|ty| if is_java { self.java_supertype(ty) } else { self.kotlin_type(ty) }).collect();
        if let Some(pure) = self.purely_implemented(class, &own) {
            supertypes.retain(|&other| store.class_of(other) != store.class_of(pure));
            supertypes.push(pure);
        }
        if supertypes.is_empty() && id != ClassId::ANY && id != ClassId::NOTHING {
            supertypes.push(Type::ANY);
        }
        for added in builtins::added_supertypes(class) {
            let added = store.class_type(store.class_named(added), &[]);
            supertypes.extend(Some(added).filter(|added| !supertypes.contains(added)));
        }

        let mut status = status(&class.status);
        status.modifiers.remove(Modifiers::STATIC);
        status.modifiers.set(Modifiers::COMPANION, class.kind == model::ClassKind::Companion);
        if is_java && matches!(class.kind, model::ClassKind::Enum | model::ClassKind::Annotation) {
            status.modality = Modality::Final;
        }
        let names = |names: &[model::Text]| names.iter().map(|name| store.name(name)).collect();
        Class {
            kind: if record.header.expansion.is_some() { ClassKind::TypeAlias } else { kind(class.kind) },
            status,
            own_type_parameters: own.len(),
            type_parameters: own.into_iter().chain(captured).collect(),
            supertypes: OnceLock::from(supertypes.into_boxed_slice()),
            companion: class.companion.as_ref().map(|name| store.nested_class(id, store.name(name))),
            nested: names(&class.nested),
            enum_entries: names(&record.header.enum_entries),
            sealed_subclasses: Box::from_iter(class.sealed_subclasses.iter().map(|it| store.class_named(it))).into(),
            markers: markers(store, &class.status).into(),
            is_java,
            ..Class::default()
        }
    }

    /// A single type parameter stands for all of the interface's, as in `UnaryOperator<T>`.
    fn purely_implemented(&self, class: &model::Class, own: &[TypeParameterId]) -> Option<Type> {
        let name = builtins::purely_implemented(class).filter(|_| class.status.has(Flags::JAVA))?;
        let count = self.library.record(&name)?.class().type_parameters.len();
        let parameters: Vec<_> = own.iter().copied().cycle().take(count).collect();
        (own.len() == count || own.len() == 1).then(|| self.store.self_type(self.store.class_named(&name), &parameters))
    }

    /// Brings the type parameters of a class, and of the classes that it is inner to, into scope.
    pub fn enter_class(&mut self, id: ClassId, class: &model::Class) {
        self.enter_outer_class(id, class);
        let symbols = self.store.class(id).into_iter().flat_map(|class| &class.type_parameters);
        self.bind(&class.type_parameters, symbols.copied());
    }

    fn enter_outer_class(&mut self, id: ClassId, class: &model::Class) {
        if class.status.has(Flags::INNER)
            && let Some(outer) = self.store.class_name(id).outer
            && let Some(record) = self.outer_record(class)
        {
            self.enter_class(outer, record.class());
        }
    }

    pub fn outer_record(&self, class: &model::Class) -> Option<std::sync::Arc<Record>> {
        self.library.record(class.name.rsplit_once('.')?.0)
    }

    /// Each list goes in backwards, so that the scope read backwards is in the order of a class's arguments.
    fn bind(&mut self, parameters: &[model::TypeParameter], symbols: impl Iterator<Item = TypeParameterId>) {
        let start = self.scope.len();
        let bound = parameters.iter().zip(symbols);
        self.scope.extend(bound.map(|(it, symbol)| InScope { name: it.name.clone(), id: it.id, symbol }));
        self.scope[start..].reverse();
    }

    pub fn declare_type_parameters(
        &mut self,
        parameters: &[model::TypeParameter],
        is_java: bool,
    ) -> Vec<TypeParameterId> {
        let declare = |parameter: &model::TypeParameter| {
            self.store.add_type_parameter(TypeParameter {
                name: self.store.name(&parameter.name),
                variance: variance(parameter.variance),
                is_reified: parameter.reified,
                only_input_types: parameter.annotations.iter().any(|it| it.class == "kotlin/internal/OnlyInputTypes"),
                is_java,
                ..TypeParameter::default()
            })
        };
        let symbols: Vec<_> = parameters.iter().map(declare).collect();
        self.bind(parameters, symbols.iter().copied());
        for (index, (parameter, &symbol)) in parameters.iter().zip(&symbols).enumerate() {
            let bounds = parameter.bounds.iter().filter(|bound| !leads_back(bound, index, parameters));
            let bounds = bounds.map(|ty| if is_java { self.java_bound(ty) } else { self.kotlin_type(ty) }).collect();
            self.store[symbol].bounds.get_or_init(|| bounds);
        }
        symbols
    }

    /// The type that a reference to a type parameter stands for.
    pub fn parameter_type(&self, head: &Head) -> Type {
        let found = self.scope.iter().rev().find(|it| refers_to(head, it.id, &it.name));
        found.map_or(Type::ERROR, |parameter| self.store.parameter_type(parameter.symbol))
    }
}

pub fn refers_to(head: &Head, id: u32, name: &str) -> bool {
    match head {
        Head::Parameter(other) => *other == id,
        Head::Variable(other) => other == name,
        _ => false,
    }
}

/// Whether a bound of parameter `start` is, through other bounds, that parameter. Only a damaged class says so.
fn leads_back(bound: &model::Type, start: usize, parameters: &[model::TypeParameter]) -> bool {
    let position = |ty: &model::Type| parameters.iter().position(|it| refers_to(&ty.head, it.id, &it.name));
    let mut reached = Vec::from_iter(position(bound));
    let mut next = 0;
    while let Some(&index) = reached.get(next) {
        next += 1;
        for further in parameters[index].bounds.iter().filter_map(position) {
            reached.extend(Some(further).filter(|further| !reached.contains(further)));
        }
    }
    reached.contains(&start)
}

pub fn variance(variance: model::Variance) -> Variance {
    match variance {
        model::Variance::Invariant => Variance::Invariant,
        model::Variance::In => Variance::In,
        model::Variance::Out => Variance::Out,
    }
}

fn kind(kind: model::ClassKind) -> ClassKind {
    match kind {
        model::ClassKind::Class => ClassKind::Class,
        model::ClassKind::Interface => ClassKind::Interface,
        model::ClassKind::Enum => ClassKind::Enum,
        model::ClassKind::EnumEntry => ClassKind::EnumEntry,
        model::ClassKind::Annotation => ClassKind::Annotation,
        model::ClassKind::Object | model::ClassKind::Companion => ClassKind::Object,
    }
}
