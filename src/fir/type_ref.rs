//! Types as written.

use super::*;
use crate::source::Span;

pub type TypeRefId = Id<TypeRef>;

/// Nodes that always have one type, such as a property and its default getter, may share one of these.
#[derive(Clone, Copy, Debug)]
pub struct TypeRef {
    pub kind: TypeRefKind,
    pub nullable: bool,
    pub annotations: List<ExprId>,
    pub span: Span,
    /// [`Type::UNKNOWN`] until resolved. Lowering sets it for the types that it makes up, such as `Unit`.
    pub ty: Type,
}

impl TypeRef {
    /// A type that is not written. Pass [`Type::UNKNOWN`] for one that is to be inferred.
    pub fn implicit(ty: Type, span: Span) -> Self {
        Self { kind: TypeRefKind::Implicit, nullable: false, annotations: List::EMPTY, span, ty }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum TypeRefKind {
    Implicit,
    /// `a.B<C>.D`.
    Named(List<TypeSegment>),
    Function {
        is_suspend: bool,
        context_parameters: List<TypeRefId>,
        receiver: Option<TypeRefId>,
        parameters: List<FunctionTypeParameter>,
        result: TypeRefId,
    },
    /// `T & Any`.
    Intersection(TypeRefId, TypeRefId),
    Dynamic,
    /// Holds the compiler's message.
    Error(Name),
}

#[derive(Clone, Copy, Debug)]
pub struct TypeSegment {
    pub name: Name,
    pub arguments: List<TypeArgument>,
}

#[derive(Clone, Copy, Debug)]
pub enum TypeArgument {
    Star,
    /// `_`.
    Placeholder,
    Type(Variance, TypeRefId),
}

#[derive(Clone, Copy, Debug)]
pub struct FunctionTypeParameter {
    pub name: Option<Name>,
    pub ty: TypeRefId,
}
