//! The fields of Kotlin's metadata messages that signatures need. Enumerations are plain numbers.
//!
//! A type is given either in place or by an index (`_id`) into the enclosing type table.

use prost::Message;

#[derive(Message)]
pub struct StringTable {
    #[prost(string, repeated, tag = "1")]
    pub string: Vec<String>,
}

#[derive(Message)]
pub struct QualifiedNameTable {
    #[prost(message, repeated, tag = "1")]
    pub name: Vec<QualifiedName>,
}

#[derive(Message)]
pub struct QualifiedName {
    #[prost(int32, optional, tag = "1")]
    pub parent: Option<i32>,
    #[prost(uint32, optional, tag = "2")]
    pub short_name: Option<u32>,
    #[prost(uint32, optional, tag = "3")]
    pub kind: Option<u32>,
}

#[derive(Message)]
pub struct StringTableTypes {
    #[prost(message, repeated, tag = "1")]
    pub record: Vec<Record>,
}

#[derive(Message)]
pub struct Record {
    #[prost(uint32, optional, tag = "1")]
    pub range: Option<u32>,
    #[prost(uint32, optional, tag = "2")]
    pub predefined_index: Option<u32>,
    #[prost(uint32, optional, tag = "3")]
    pub operation: Option<u32>,
    #[prost(uint32, repeated, tag = "4")]
    pub substring_index: Vec<u32>,
    #[prost(uint32, repeated, tag = "5")]
    pub replace_char: Vec<u32>,
    #[prost(string, optional, tag = "6")]
    pub string: Option<String>,
}

#[derive(Message)]
pub struct Annotation {
    #[prost(uint32, tag = "1")]
    pub id: u32,
    #[prost(message, repeated, tag = "2")]
    pub argument: Vec<NamedValue>,
}

#[derive(Message)]
pub struct NamedValue {
    #[prost(uint32, tag = "1")]
    pub name: u32,
    #[prost(message, optional, tag = "2")]
    pub value: Option<Value>,
}

#[derive(Message)]
pub struct Value {
    #[prost(uint32, tag = "1")]
    pub kind: u32,
    #[prost(sint64, tag = "2")]
    pub int: i64,
    #[prost(float, tag = "3")]
    pub float: f32,
    #[prost(double, tag = "4")]
    pub double: f64,
    #[prost(uint32, tag = "5")]
    pub string: u32,
    #[prost(uint32, tag = "6")]
    pub class: u32,
    #[prost(uint32, tag = "7")]
    pub entry: u32,
    #[prost(message, optional, tag = "8")]
    pub annotation: Option<Annotation>,
    #[prost(message, repeated, tag = "9")]
    pub element: Vec<Value>,
    #[prost(uint32, tag = "11")]
    pub dimensions: u32,
}

#[derive(Message)]
pub struct Type {
    #[prost(uint32, tag = "1")]
    pub flags: u32,
    #[prost(message, repeated, tag = "2")]
    pub argument: Vec<TypeArgument>,
    #[prost(bool, tag = "3")]
    pub nullable: bool,
    #[prost(message, optional, boxed, tag = "5")]
    pub upper_bound: Option<Box<Type>>,
    #[prost(uint32, optional, tag = "6")]
    pub class_name: Option<u32>,
    #[prost(uint32, optional, tag = "7")]
    pub parameter: Option<u32>,
    #[prost(uint32, optional, tag = "8")]
    pub upper_bound_id: Option<u32>,
    #[prost(uint32, optional, tag = "9")]
    pub parameter_name: Option<u32>,
    #[prost(message, optional, boxed, tag = "10")]
    pub outer: Option<Box<Type>>,
    #[prost(uint32, optional, tag = "11")]
    pub outer_id: Option<u32>,
    #[prost(uint32, optional, tag = "12")]
    pub alias_name: Option<u32>,
    #[prost(message, optional, boxed, tag = "13")]
    pub abbreviation: Option<Box<Type>>,
    #[prost(uint32, optional, tag = "14")]
    pub abbreviation_id: Option<u32>,
    #[prost(message, repeated, tag = "100")]
    pub annotation: Vec<Annotation>,
    #[prost(bool, tag = "101")]
    pub is_raw: bool,
    #[prost(message, repeated, tag = "150")]
    pub builtin_annotation: Vec<Annotation>,
}

#[derive(Message)]
pub struct TypeArgument {
    #[prost(uint32, optional, tag = "1")]
    pub projection: Option<u32>,
    #[prost(message, optional, boxed, tag = "2")]
    pub ty: Option<Box<Type>>,
    #[prost(uint32, optional, tag = "3")]
    pub ty_id: Option<u32>,
}

#[derive(Message)]
pub struct TypeTable {
    #[prost(message, repeated, tag = "1")]
    pub ty: Vec<Type>,
    #[prost(int32, optional, tag = "2")]
    pub first_nullable: Option<i32>,
}

#[derive(Message)]
pub struct TypeParameter {
    #[prost(uint32, tag = "1")]
    pub id: u32,
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(bool, tag = "3")]
    pub reified: bool,
    #[prost(uint32, optional, tag = "4")]
    pub variance: Option<u32>,
    #[prost(message, repeated, tag = "5")]
    pub bound: Vec<Type>,
    #[prost(uint32, repeated, tag = "6")]
    pub bound_id: Vec<u32>,
    #[prost(message, repeated, tag = "100")]
    pub annotation: Vec<Annotation>,
    #[prost(message, repeated, tag = "150")]
    pub builtin_annotation: Vec<Annotation>,
}

#[derive(Message)]
pub struct Class {
    #[prost(uint32, optional, tag = "1")]
    pub flags: Option<u32>,
    #[prost(uint32, repeated, tag = "2")]
    pub supertype_id: Vec<u32>,
    #[prost(uint32, tag = "3")]
    pub name: u32,
    #[prost(uint32, optional, tag = "4")]
    pub companion_name: Option<u32>,
    #[prost(message, repeated, tag = "5")]
    pub type_parameter: Vec<TypeParameter>,
    #[prost(message, repeated, tag = "6")]
    pub supertype: Vec<Type>,
    #[prost(uint32, repeated, tag = "7")]
    pub nested_name: Vec<u32>,
    #[prost(message, repeated, tag = "8")]
    pub constructor: Vec<Constructor>,
    #[prost(message, repeated, tag = "9")]
    pub function: Vec<Function>,
    #[prost(message, repeated, tag = "10")]
    pub property: Vec<Property>,
    #[prost(message, repeated, tag = "11")]
    pub alias: Vec<TypeAlias>,
    #[prost(message, repeated, tag = "13")]
    pub enum_entry: Vec<EnumEntry>,
    #[prost(uint32, repeated, tag = "16")]
    pub sealed_subclass: Vec<u32>,
    #[prost(uint32, optional, tag = "17")]
    pub underlying_property: Option<u32>,
    #[prost(message, repeated, tag = "25")]
    pub annotation: Vec<Annotation>,
    #[prost(message, optional, tag = "30")]
    pub type_table: Option<TypeTable>,
    #[prost(uint32, repeated, tag = "31")]
    pub requirement: Vec<u32>,
    #[prost(message, optional, tag = "32")]
    pub requirement_table: Option<RequirementTable>,
    #[prost(message, repeated, tag = "150")]
    pub builtin_annotation: Vec<Annotation>,
}

#[derive(Message)]
pub struct Package {
    #[prost(message, repeated, tag = "3")]
    pub function: Vec<Function>,
    #[prost(message, repeated, tag = "4")]
    pub property: Vec<Property>,
    #[prost(message, repeated, tag = "5")]
    pub alias: Vec<TypeAlias>,
    #[prost(message, optional, tag = "30")]
    pub type_table: Option<TypeTable>,
    #[prost(message, optional, tag = "32")]
    pub requirement_table: Option<RequirementTable>,
}

#[derive(Message)]
pub struct PackageFragment {
    #[prost(message, optional, tag = "1")]
    pub strings: Option<StringTable>,
    #[prost(message, optional, tag = "2")]
    pub qualified_names: Option<QualifiedNameTable>,
    #[prost(message, optional, tag = "3")]
    pub package: Option<Package>,
    #[prost(message, repeated, tag = "4")]
    pub class: Vec<Class>,
}

#[derive(Message)]
pub struct Constructor {
    #[prost(uint32, optional, tag = "1")]
    pub flags: Option<u32>,
    #[prost(message, repeated, tag = "2")]
    pub parameter: Vec<Parameter>,
    #[prost(message, repeated, tag = "3")]
    pub annotation: Vec<Annotation>,
    #[prost(uint32, repeated, tag = "31")]
    pub requirement: Vec<u32>,
    #[prost(message, optional, tag = "100")]
    pub jvm: Option<JvmSignature>,
    #[prost(message, repeated, tag = "150")]
    pub builtin_annotation: Vec<Annotation>,
}

#[derive(Message)]
pub struct Function {
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(message, optional, boxed, tag = "3")]
    pub returns: Option<Box<Type>>,
    #[prost(message, repeated, tag = "4")]
    pub type_parameter: Vec<TypeParameter>,
    #[prost(message, optional, boxed, tag = "5")]
    pub receiver: Option<Box<Type>>,
    #[prost(message, repeated, tag = "6")]
    pub parameter: Vec<Parameter>,
    #[prost(uint32, optional, tag = "7")]
    pub returns_id: Option<u32>,
    #[prost(uint32, optional, tag = "8")]
    pub receiver_id: Option<u32>,
    #[prost(uint32, optional, tag = "9")]
    pub flags: Option<u32>,
    #[prost(message, repeated, tag = "12")]
    pub annotation: Vec<Annotation>,
    #[prost(message, repeated, tag = "13")]
    pub context_parameter: Vec<Parameter>,
    #[prost(uint32, repeated, tag = "31")]
    pub requirement: Vec<u32>,
    #[prost(message, optional, tag = "32")]
    pub contract: Option<Contract>,
    #[prost(message, optional, tag = "100")]
    pub jvm: Option<JvmSignature>,
    #[prost(message, repeated, tag = "150")]
    pub builtin_annotation: Vec<Annotation>,
}

#[derive(Message)]
pub struct Property {
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(message, optional, boxed, tag = "3")]
    pub returns: Option<Box<Type>>,
    #[prost(message, repeated, tag = "4")]
    pub type_parameter: Vec<TypeParameter>,
    #[prost(message, optional, boxed, tag = "5")]
    pub receiver: Option<Box<Type>>,
    #[prost(uint32, optional, tag = "7")]
    pub getter_flags: Option<u32>,
    #[prost(uint32, optional, tag = "8")]
    pub setter_flags: Option<u32>,
    #[prost(uint32, optional, tag = "9")]
    pub returns_id: Option<u32>,
    #[prost(uint32, optional, tag = "10")]
    pub receiver_id: Option<u32>,
    #[prost(uint32, optional, tag = "11")]
    pub flags: Option<u32>,
    #[prost(message, repeated, tag = "14")]
    pub annotation: Vec<Annotation>,
    #[prost(message, repeated, tag = "15")]
    pub getter_annotation: Vec<Annotation>,
    #[prost(message, repeated, tag = "16")]
    pub setter_annotation: Vec<Annotation>,
    #[prost(message, repeated, tag = "17")]
    pub context_parameter: Vec<Parameter>,
    #[prost(uint32, repeated, tag = "31")]
    pub requirement: Vec<u32>,
    #[prost(message, optional, tag = "40")]
    pub getter_contract: Option<Contract>,
    #[prost(message, optional, tag = "100")]
    pub jvm: Option<JvmPropertySignature>,
    #[prost(message, repeated, tag = "150")]
    pub builtin_annotation: Vec<Annotation>,
    #[prost(message, optional, tag = "151")]
    pub builtin_constant: Option<Value>,
    #[prost(message, repeated, tag = "152")]
    pub builtin_getter_annotation: Vec<Annotation>,
    #[prost(message, repeated, tag = "153")]
    pub builtin_setter_annotation: Vec<Annotation>,
}

#[derive(Message)]
pub struct Parameter {
    #[prost(uint32, tag = "1")]
    pub flags: u32,
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(message, optional, boxed, tag = "3")]
    pub ty: Option<Box<Type>>,
    #[prost(message, optional, boxed, tag = "4")]
    pub vararg_element: Option<Box<Type>>,
    #[prost(uint32, optional, tag = "5")]
    pub ty_id: Option<u32>,
    #[prost(uint32, optional, tag = "6")]
    pub vararg_element_id: Option<u32>,
}

#[derive(Message)]
pub struct TypeAlias {
    #[prost(uint32, optional, tag = "1")]
    pub flags: Option<u32>,
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(message, repeated, tag = "3")]
    pub type_parameter: Vec<TypeParameter>,
    #[prost(message, optional, boxed, tag = "4")]
    pub underlying: Option<Box<Type>>,
    #[prost(uint32, optional, tag = "5")]
    pub underlying_id: Option<u32>,
    #[prost(message, optional, boxed, tag = "6")]
    pub expanded: Option<Box<Type>>,
    #[prost(uint32, optional, tag = "7")]
    pub expanded_id: Option<u32>,
    #[prost(message, repeated, tag = "8")]
    pub annotation: Vec<Annotation>,
    #[prost(uint32, repeated, tag = "31")]
    pub requirement: Vec<u32>,
}

#[derive(Message)]
pub struct EnumEntry {
    #[prost(uint32, tag = "1")]
    pub name: u32,
    #[prost(message, repeated, tag = "2")]
    pub annotation: Vec<Annotation>,
    #[prost(message, repeated, tag = "150")]
    pub builtin_annotation: Vec<Annotation>,
}

#[derive(Message)]
pub struct RequirementTable {
    #[prost(message, repeated, tag = "1")]
    pub requirement: Vec<Requirement>,
}

#[derive(Message)]
pub struct Requirement {
    #[prost(uint32, tag = "1")]
    pub version: u32,
    #[prost(uint32, optional, tag = "2")]
    pub version_full: Option<u32>,
    #[prost(uint32, optional, tag = "3")]
    pub level: Option<u32>,
    #[prost(uint32, tag = "6")]
    pub subject: u32,
}

#[derive(Message)]
pub struct Contract {
    #[prost(message, repeated, tag = "1")]
    pub effect: Vec<Effect>,
}

#[derive(Message)]
pub struct Effect {
    #[prost(uint32, tag = "1")]
    pub kind: u32,
    #[prost(message, repeated, tag = "2")]
    pub argument: Vec<Expression>,
    #[prost(message, optional, tag = "3")]
    pub condition: Option<Expression>,
    #[prost(uint32, optional, tag = "4")]
    pub invocations: Option<u32>,
    #[prost(uint32, tag = "5")]
    pub condition_kind: u32,
}

#[derive(Message)]
pub struct Expression {
    #[prost(uint32, tag = "1")]
    pub flags: u32,
    #[prost(uint32, optional, tag = "2")]
    pub subject: Option<u32>,
    #[prost(uint32, optional, tag = "3")]
    pub constant: Option<u32>,
    #[prost(message, optional, boxed, tag = "4")]
    pub instance_of: Option<Box<Type>>,
    #[prost(uint32, optional, tag = "5")]
    pub instance_of_id: Option<u32>,
    #[prost(message, repeated, tag = "6")]
    pub and: Vec<Expression>,
    #[prost(message, repeated, tag = "7")]
    pub or: Vec<Expression>,
}

#[derive(Message)]
pub struct JvmSignature {
    #[prost(uint32, optional, tag = "1")]
    pub name: Option<u32>,
    #[prost(uint32, optional, tag = "2")]
    pub descriptor: Option<u32>,
}

#[derive(Message)]
pub struct JvmPropertySignature {
    #[prost(message, optional, tag = "1")]
    pub field: Option<JvmSignature>,
    #[prost(message, optional, tag = "2")]
    pub annotations_method: Option<JvmSignature>,
    #[prost(message, optional, tag = "3")]
    pub getter: Option<JvmSignature>,
    #[prost(message, optional, tag = "4")]
    pub setter: Option<JvmSignature>,
}

#[derive(Message)]
pub struct Module {
    #[prost(message, repeated, tag = "1")]
    pub package: Vec<PackageParts>,
    #[prost(string, repeated, tag = "3")]
    pub jvm_package: Vec<String>,
}

#[derive(Message)]
pub struct PackageParts {
    #[prost(string, tag = "1")]
    pub package: String,
    #[prost(string, repeated, tag = "2")]
    pub class: Vec<String>,
    #[prost(uint32, repeated, tag = "3")]
    pub facade_id: Vec<u32>,
    #[prost(string, repeated, tag = "4")]
    pub facade: Vec<String>,
    #[prost(string, repeated, tag = "5")]
    pub moved_class: Vec<String>,
    #[prost(uint32, repeated, tag = "6")]
    pub moved_package_id: Vec<u32>,
    #[prost(uint32, repeated, tag = "7")]
    pub moved_facade_id: Vec<u32>,
}
