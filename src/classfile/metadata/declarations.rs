//! Classes, callables and type aliases in Kotlin metadata.

use super::jvm_members::{JvmMembers, written_annotations};
use super::types::{Owner, Reader};
use super::{proto, qualify};
use crate::classfile::Result;
use crate::classfile::jvm::Member;
use crate::classfile::model::*;

/// The flags of a public final declaration, which metadata leaves out.
const PUBLIC_FINAL: u32 = 6;
const HAS_ANNOTATIONS: u32 = 1;

/// Where each kind of declaration keeps its modifiers, after the six bits of annotations, visibility and modality.
type Layout = &'static [(u32, Flags)];
const CLASS: Layout = &[
    (9, Flags::INNER),
    (10, Flags::DATA),
    (11, Flags::EXTERNAL),
    (12, Flags::EXPECT),
    (13, Flags::VALUE),
    (14, Flags::FUN),
];
const CONSTRUCTOR: Layout = &[(4, Flags::SECONDARY), (5, Flags::UNSTABLE_PARAMETER_NAMES)];
const FUNCTION: Layout = &[
    (8, Flags::OPERATOR),
    (9, Flags::INFIX),
    (10, Flags::INLINE),
    (11, Flags::TAILREC),
    (12, Flags::EXTERNAL),
    (13, Flags::SUSPEND),
    (14, Flags::EXPECT),
    (15, Flags::UNSTABLE_PARAMETER_NAMES),
];
const PROPERTY: Layout = &[
    (8, Flags::MUTABLE),
    (11, Flags::CONST),
    (12, Flags::LATEINIT),
    (14, Flags::EXTERNAL),
    (15, Flags::DELEGATED),
    (16, Flags::EXPECT),
];
const ACCESSOR: Layout = &[(6, Flags::CUSTOM_ACCESSOR), (7, Flags::EXTERNAL), (8, Flags::INLINE)];
const PARAMETER: Layout = &[(1, Flags::HAS_DEFAULT), (2, Flags::CROSSINLINE), (3, Flags::NOINLINE)];

fn modifiers(bits: u32, layout: Layout) -> Flags {
    layout.iter().filter(|(bit, _)| bits >> bit & 1 != 0).map(|&(_, flag)| flag).collect()
}

/// Takes the annotations from the JVM member, unless the metadata has them itself.
fn annotate(status: &mut Status, bits: u32, member: Option<&Member>) {
    if bits & HAS_ANNOTATIONS != 0 && status.annotations.is_empty() {
        status.annotations.extend(member.into_iter().flat_map(|it| written_annotations(&it.attributes)));
    }
}

impl Reader<'_> {
    pub fn class(&self, class: &proto::Class, jvm: &JvmMembers) -> Result<Class> {
        use ClassKind as Kind;
        const KINDS: [Kind; 7] = [
            Kind::Class,
            Kind::Interface,
            Kind::Enum,
            Kind::EnumEntry,
            Kind::Annotation,
            Kind::Object,
            Kind::Companion,
        ];
        let bits = class.flags.unwrap_or(PUBLIC_FINAL);
        let name = self.names.class(class.name)?;
        let annotations = self.annotations(&class.annotation, &class.builtin_annotation)?;
        let mut status = self.status(bits, CLASS, annotations, &class.requirement);
        if let Some(file) = jvm.own.filter(|_| status.annotations.is_empty()) {
            status.annotations.extend(written_annotations(&file.attributes));
        }

        let entries = class.enum_entry.iter().map(|it| self.enum_entry(it, jvm));
        let constructors = class.constructor.iter().map(|it| self.constructor(it, jvm));
        let members = entries.chain(constructors).chain(self.callables(&class.function, &class.property, jvm));
        let aliases = class.alias.iter().map(|it| self.alias(it, |alias| format!("{name}.{alias}").into()));
        let nested = class.nested_name.iter().chain(class.alias.iter().map(|alias| &alias.name));
        Ok(Class {
            kind: KINDS.get((bits >> 6 & 7) as usize).copied().unwrap_or_default(),
            status,
            type_parameters: self.type_parameters(&class.type_parameter)?,
            supertypes: self.types(&class.supertype, &class.supertype_id, &class.type_parameter)?,
            nested: nested.map(|&it| self.names.string(it)).collect::<Result<_>>()?,
            companion: class.companion_name.map(|it| self.names.string(it)).transpose()?,
            sealed_subclasses: class.sealed_subclass.iter().map(|&it| self.names.class(it)).collect::<Result<_>>()?,
            components: class.underlying_property.iter().map(|&it| self.names.string(it)).collect::<Result<_>>()?,
            members: members.collect::<Result<_>>()?,
            aliases: aliases.collect::<Result<_>>()?,
            name,
        })
    }

    pub fn package(&self, part: &proto::Package, name: &str, jvm: &JvmMembers, into: &mut Package) -> Result<()> {
        for callable in self.callables(&part.function, &part.property, jvm) {
            into.callables.push(callable?);
        }
        for alias in &part.alias {
            into.aliases.push(self.alias(alias, |alias| qualify(name, alias))?);
        }
        Ok(())
    }

    fn callables(
        &self,
        functions: &[proto::Function],
        properties: &[proto::Property],
        jvm: &JvmMembers,
    ) -> impl Iterator<Item = Result<Callable>> {
        functions.iter().map(|it| self.function(it, jvm)).chain(properties.iter().map(|it| self.property(it, jvm)))
    }

    fn status(&self, bits: u32, layout: Layout, annotations: Vec<Annotation>, requirements: &[u32]) -> Status {
        const MODALITIES: [Modality; 4] = [Modality::Final, Modality::Open, Modality::Abstract, Modality::Sealed];
        let requirements = requirements.iter().filter_map(|&index| self.requirements.get(index as usize));
        Status {
            visibility: match bits >> 1 & 7 {
                0 => Visibility::Internal,
                2 => Visibility::Protected,
                3 => Visibility::Public,
                _ => Visibility::Private,
            },
            modality: MODALITIES[(bits >> 4 & 3) as usize],
            flags: modifiers(bits, layout),
            annotations,
            requirements: requirements.map(requirement).collect(),
        }
    }

    fn alias(&self, alias: &proto::TypeAlias, qualify: impl Fn(&str) -> Text) -> Result<TypeAlias> {
        let owner = &alias.type_parameter;
        let annotations = self.annotations(&alias.annotation, &[])?;
        Ok(TypeAlias {
            name: qualify(&self.names.string(alias.name)?),
            status: self.status(alias.flags.unwrap_or(PUBLIC_FINAL), &[], annotations, &alias.requirement),
            type_parameters: self.type_parameters(owner)?,
            underlying: self.required_type((&alias.underlying, alias.underlying_id), owner)?,
            expanded: self.required_type((&alias.expanded, alias.expanded_id), owner)?,
        })
    }

    fn enum_entry(&self, entry: &proto::EnumEntry, jvm: &JvmMembers) -> Result<Callable> {
        let name = self.names.string(entry.name)?;
        let annotations = self.annotations(&entry.annotation, &entry.builtin_annotation)?;
        let mut status = Status { flags: Flags::STATIC, annotations, ..Status::default() };
        annotate(&mut status, HAS_ANNOTATIONS, jvm.field(&name));
        Ok(Callable { name, kind: CallableKind::EnumEntry, status, ..Callable::default() })
    }

    fn constructor(&self, constructor: &proto::Constructor, jvm: &JvmMembers) -> Result<Callable> {
        let bits = constructor.flags.unwrap_or(PUBLIC_FINAL);
        let annotations = self.annotations(&constructor.annotation, &constructor.builtin_annotation)?;
        let status = self.status(bits, CONSTRUCTOR, annotations, &constructor.requirement);
        let mut callable = Callable {
            name: Text::new_static("<init>"),
            kind: CallableKind::Constructor,
            status: Status { modality: Modality::Final, ..status },
            parameters: self.parameters(&constructor.parameter, &[])?,
            ..Callable::default()
        };
        let method = jvm.method(constructor.jvm.as_ref(), &callable, self.names)?;
        annotate(&mut callable.status, bits, method);
        Ok(callable)
    }

    fn function(&self, function: &proto::Function, jvm: &JvmMembers) -> Result<Callable> {
        const SYNTHESIZED: u32 = 3;
        let (bits, owner) = (function.flags.unwrap_or(PUBLIC_FINAL), &function.type_parameter);
        let annotations = self.annotations(&function.annotation, &function.builtin_annotation)?;
        let mut callable = Callable {
            name: self.names.string(function.name)?,
            status: self.status(bits, FUNCTION, annotations, &function.requirement),
            type_parameters: self.type_parameters(owner)?,
            context_parameters: self.parameters(&function.context_parameter, owner)?,
            receiver: self.optional_type((&function.receiver, function.receiver_id), owner)?,
            parameters: self.parameters(&function.parameter, owner)?,
            returns: Some(self.required_type((&function.returns, function.returns_id), owner)?),
            contract: self.contract(&function.contract, owner)?,
            ..Callable::default()
        };
        callable.status.flags.set(Flags::SYNTHESIZED, bits >> 6 & 3 == SYNTHESIZED);
        let method = jvm.method(function.jvm.as_ref(), &callable, self.names)?;
        annotate(&mut callable.status, bits, method);
        Ok(callable)
    }

    fn property(&self, property: &proto::Property, jvm: &JvmMembers) -> Result<Callable> {
        const HAS_GETTER: u32 = 1 << 9;
        const HAS_SETTER: u32 = 1 << 10;
        const HAS_CONSTANT: u32 = 1 << 13;
        let (bits, owner) = (property.flags.unwrap_or(PUBLIC_FINAL | HAS_GETTER), &property.type_parameter);
        let annotations = self.annotations(&property.annotation, &property.builtin_annotation)?;
        let mut callable = Callable {
            name: self.names.string(property.name)?,
            kind: CallableKind::Property,
            status: self.status(bits, PROPERTY, annotations, &property.requirement),
            type_parameters: self.type_parameters(owner)?,
            context_parameters: self.parameters(&property.context_parameter, owner)?,
            receiver: self.optional_type((&property.receiver, property.receiver_id), owner)?,
            returns: Some(self.required_type((&property.returns, property.returns_id), owner)?),
            contract: self.contract(&property.getter_contract, owner)?,
            ..Callable::default()
        };

        let none = proto::JvmPropertySignature::default();
        let signatures = property.jvm.as_ref().unwrap_or(&none);
        let method = |signature: &Option<_>| match signature {
            Some(signature) => jvm.method(Some(signature), &callable, self.names),
            None => Ok(None),
        };
        let accessor = |own_bits: Option<u32>, annotations, signature| {
            let bits = own_bits.unwrap_or(bits & 0x3f);
            let mut status = self.status(bits, ACCESSOR, annotations, &[]);
            annotate(&mut status, bits, method(signature)?);
            Result::Ok(Some(Box::new(status)))
        };
        let (mut getter, mut setter) = (None, None);
        if bits & HAS_GETTER != 0 {
            let annotations = self.annotations(&property.getter_annotation, &property.builtin_getter_annotation)?;
            getter = accessor(property.getter_flags, annotations, &signatures.getter)?;
        }
        if bits & HAS_SETTER != 0 {
            let annotations = self.annotations(&property.setter_annotation, &property.builtin_setter_annotation)?;
            setter = accessor(property.setter_flags, annotations, &signatures.setter)?;
        }
        let annotations_method = method(&signatures.annotations_method)?;
        annotate(&mut callable.status, bits, annotations_method);

        let mut constant = property.builtin_constant.as_ref().map(|it| self.value(it).map(Box::new)).transpose()?;
        if let Some(field) = &signatures.field {
            let name = field.name.map_or_else(|| Ok(callable.name.clone()), |name| self.names.string(name))?;
            if let Some(field) = jvm.field(&name) {
                let on_field = written_annotations(&field.attributes).filter(|it| it.class.starts_with("kotlin/jvm/"));
                callable.status.annotations.extend(on_field);
                constant = field.constant().filter(|_| bits & HAS_CONSTANT != 0);
            }
        }
        Ok(Callable { getter, setter, constant, ..callable })
    }

    fn parameters(&self, parameters: &[proto::Parameter], owner: Owner) -> Result<Vec<Parameter>> {
        let read = |parameter: &proto::Parameter| {
            let mut flags = modifiers(parameter.flags, PARAMETER);
            flags.set(Flags::VARARG, parameter.vararg_element.is_some() || parameter.vararg_element_id.is_some());
            let ty = self.required_type((&parameter.ty, parameter.ty_id), owner)?;
            Ok(Parameter { name: self.names.string(parameter.name)?, ty, flags, annotations: Vec::new() })
        };
        parameters.iter().map(read).collect()
    }
}

fn requirement(requirement: &proto::Requirement) -> VersionRequirement {
    let packed = requirement.version;
    let version = match requirement.version_full {
        Some(full) => [full, full >> 8, full >> 16],
        None => [packed & 7, packed >> 3 & 15, packed >> 7 & 127],
    };
    VersionRequirement {
        subject: match requirement.subject {
            1 => VersionSubject::Compiler,
            2 => VersionSubject::Api,
            _ => VersionSubject::Language,
        },
        version: version.map(|part| part as u8),
        level: match requirement.level {
            Some(0) => DeprecationLevel::Warning,
            Some(2) => DeprecationLevel::Hidden,
            _ => DeprecationLevel::Error,
        },
    }
}
