//! Declaration nodes.

use super::*;
use crate::source::Span;
use crate::syntax::SyntaxKind;

pub type ClassDeclarationId = Id<ClassDeclaration>;
pub type FunctionId = Id<Function>;
pub type VariableId = Id<Variable>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Declaration {
    Class(ClassDeclarationId),
    Function(FunctionId),
    Variable(VariableId),
    /// `init`, or a statement of a script; holds the block.
    Initializer(ExprId),
    Script(Id<Script>),
}

/// What every named declaration has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Header {
    pub name: Name,
    pub name_span: Span,
    pub origin: Origin,
    pub annotations: List<ExprId>,
    pub status: Status,
    /// The modifiers as they stand in the source, also those that do not apply.
    pub written: List<WrittenModifier>,
}

#[derive(Clone, Copy, Debug)]
pub struct WrittenModifier {
    pub keyword: SyntaxKind,
    pub span: Span,
}

/// A class, an object (anonymous too) or a type alias.
#[derive(Clone, Copy, Debug)]
pub struct ClassDeclaration {
    pub header: Header,
    pub kind: ClassKind,
    pub id: ClassId,
    /// The type of `this`. Its arguments are the own type parameters, then those taken from around the class.
    pub self_type: Type,
    pub type_parameters: List<TypeParameterDeclaration>,
    /// Only Kotlin before 2.3 allowed these, as context receivers.
    pub context_parameters: List<VariableId>,
    /// For a type alias, the one type that it stands for.
    pub supertypes: List<TypeRefId>,
    pub members: List<Declaration>,
}

#[derive(Clone, Copy, Debug)]
pub struct TypeParameterDeclaration {
    pub symbol: TypeParameterId,
    pub span: Span,
    pub annotations: List<ExprId>,
    /// From the declaration and from `where`; empty if none is written.
    pub bounds: List<TypeRefId>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FunctionKind {
    Named,
    PrimaryConstructor,
    SecondaryConstructor,
    Getter,
    Setter,
    /// `has_arrow` is false when the lambda may take `it`.
    Lambda {
        has_arrow: bool,
    },
    /// `fun(x: Int) = x`.
    Anonymous,
}

/// How a lambda is passed.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Inlining {
    #[default]
    Unknown,
    Inline,
    CrossInline,
    NoInline,
}

#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub header: Header,
    pub kind: FunctionKind,
    /// What `return@` and `this@` call a lambda or an anonymous function.
    pub label: Option<Name>,
    /// False for a label taken from the function that this one is passed to.
    pub is_label_written: bool,
    /// A constructor shares the list of its class.
    pub type_parameters: List<TypeParameterDeclaration>,
    pub context_parameters: List<VariableId>,
    /// A raw lambda has an implicit one, which resolution fills or removes.
    pub receiver: Option<TypeRefId>,
    pub parameters: List<VariableId>,
    pub return_type: TypeRefId,
    /// A constructor's [`ExprKind::DelegatedConstructorCall`].
    pub delegation: Option<ExprId>,
    /// The `contract { }` call that opens the body.
    pub contract: Option<ExprId>,
    /// A block. An expression body is a block with one `return`.
    pub body: Option<ExprId>,
    pub inlining: Inlining,
    pub invocation: Option<InvocationKind>,
    /// Set by resolution, for named functions and constructors.
    pub symbol: Option<CallableId>,
}

impl Function {
    pub fn new(header: Header, kind: FunctionKind, return_type: TypeRefId) -> Self {
        Self {
            header,
            kind,
            label: None,
            is_label_written: false,
            type_parameters: List::EMPTY,
            context_parameters: List::EMPTY,
            receiver: None,
            parameters: List::EMPTY,
            return_type,
            delegation: None,
            contract: None,
            body: None,
            inlining: Inlining::Unknown,
            invocation: None,
            symbol: None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum VariableKind {
    Property,
    Local,
    Parameter,
    /// Its initializer, if any, is an [`ExprKind::Object`].
    EnumEntry,
    /// Holds the delegate of `class C : I by d`; it shares its type with that supertype.
    DelegateField,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub header: Header,
    pub kind: VariableKind,
    /// The class that a member belongs to.
    pub owner: Option<ClassId>,
    pub type_parameters: List<TypeParameterDeclaration>,
    pub context_parameters: List<VariableId>,
    pub receiver: Option<TypeRefId>,
    /// For a `vararg`, the element type until resolution turns it into the array type.
    pub ty: TypeRefId,
    /// For a parameter, its default value.
    pub initializer: Option<ExprId>,
    /// The expression after `by`.
    pub delegate: Option<ExprId>,
    /// An explicit backing field.
    pub field: Option<VariableId>,
    /// Those that apply to the backing field, or to the field that holds the delegate.
    pub field_annotations: List<ExprId>,
    pub getter: Option<FunctionId>,
    pub setter: Option<FunctionId>,
    /// Set by resolution, for properties and enum entries.
    pub symbol: Option<CallableId>,
}

impl Variable {
    pub fn new(header: Header, kind: VariableKind, ty: TypeRefId) -> Self {
        Self {
            header,
            kind,
            owner: None,
            type_parameters: List::EMPTY,
            context_parameters: List::EMPTY,
            receiver: None,
            ty,
            initializer: None,
            delegate: None,
            field: None,
            field_annotations: List::EMPTY,
            getter: None,
            setter: None,
            symbol: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Script {
    pub origin: Origin,
    pub receiver: TypeRefId,
    pub parameters: List<VariableId>,
    pub declarations: List<Declaration>,
}
