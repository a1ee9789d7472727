//! Expression and statement nodes. Resolution changes a node in place, so its id stays valid.

use super::*;
use crate::source::Span;

pub type ExprId = Id<Expr>;

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub origin: Origin,
    /// [`Type::UNKNOWN`] until resolved.
    pub ty: Type,
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind {
    Literal(Literal),
    /// A string with interpolations.
    Template(List<ExprId>),
    /// The `Unit` that lowering makes up.
    Unit,
    /// Reads a variable or a property.
    Access(Access),
    Call(Call),
    /// `a::b`.
    CallableReference {
        access: Access,
        has_question_mark: bool,
    },
    /// `a::class`.
    GetClass(ExprId),
    This {
        label: Option<Name>,
        target: Option<Receiver>,
    },
    /// `ty` is implicit unless written as `super<T>`. Resolution adds the `this` that it stands on.
    Super {
        label: Option<Name>,
        ty: TypeRefId,
        receiver: Option<ExprId>,
    },
    /// `receiver?.selector`, where the selector starts from an [`ExprKind::SafeCallSubject`].
    SafeCall {
        receiver: ExprId,
        selector: ExprId,
    },
    /// Holds the receiver of its safe call.
    SafeCallSubject(ExprId),
    /// `a!!`.
    NotNull(ExprId),
    Elvis {
        left: ExprId,
        right: ExprId,
    },
    Logic {
        operator: LogicOperator,
        left: ExprId,
        right: ExprId,
    },
    Equality {
        operator: EqualityOperator,
        left: ExprId,
        right: ExprId,
    },
    /// `a < b`; holds the `compareTo` call.
    Comparison {
        operator: ComparisonOperator,
        call: ExprId,
    },
    TypeOperation {
        operator: TypeOperator,
        operand: ExprId,
        ty: TypeRefId,
    },
    /// The target is an [`ExprKind::Access`].
    Assignment {
        target: ExprId,
        value: ExprId,
    },
    /// `a += b`, until resolution chooses between `plusAssign` and `plus`.
    AugmentedAssignment {
        operator: ArithmeticOperator,
        target: ExprId,
        value: ExprId,
    },
    /// `a[i] += b`, until resolution; holds the `get` call.
    IndexedAugmentedAssignment {
        operator: ArithmeticOperator,
        get: ExprId,
        value: ExprId,
    },
    /// `a++`, until resolution. `operator` is `inc` or `dec`.
    Increment {
        operator: Name,
        is_prefix: bool,
        target: ExprId,
    },
    Block(List<ExprId>),
    Declaration(Declaration),
    /// Also every `if`. `is_exhaustive` is set by resolution.
    When {
        subject: Option<VariableId>,
        branches: List<Branch>,
        is_exhaustive: bool,
    },
    /// Reads the subject of the enclosing `when`.
    WhenSubject(VariableId),
    /// `while` or `do`-`while`. A `for` is a block around one.
    Loop {
        label: Option<Name>,
        condition: ExprId,
        body: ExprId,
        is_do_while: bool,
    },
    /// `break` or `continue`, with its loop.
    Jump {
        is_break: bool,
        target: Option<ExprId>,
    },
    Return {
        label: Option<Name>,
        target: Option<FunctionId>,
        value: ExprId,
    },
    Throw(ExprId),
    Try {
        body: ExprId,
        catches: List<Catch>,
        finally: Option<ExprId>,
    },
    /// A lambda or an anonymous function. `is_trailing` if it stands after the parentheses of its call.
    Function {
        function: FunctionId,
        is_trailing: bool,
    },
    Object(ClassDeclarationId),
    /// `[a, b]`, or `arrayOf(a, b)` once resolved in an annotation.
    ArrayLiteral(List<ExprId>),
    NamedArgument {
        name: Name,
        is_spread: bool,
        value: ExprId,
    },
    Spread(ExprId),
    Annotation {
        use_site: Option<UseSite>,
        ty: TypeRefId,
        arguments: List<ExprId>,
        resolution: Option<Id<Resolution>>,
    },
    /// `this(..)` or `super(..)`. `ty` is implicit when the superclass has to be worked out.
    DelegatedConstructorCall {
        is_this: bool,
        ty: TypeRefId,
        arguments: List<ExprId>,
        resolution: Option<Id<Resolution>>,
    },
    /// Holds the compiler's message.
    Error(Name),

    // Only resolution makes the rest.
    /// A package, or a class in it. `object` is the object that it denotes as a value: itself or its companion.
    Qualifier {
        package: Name,
        class: Option<ClassId>,
        object: Option<ClassId>,
        type_arguments: List<TypeArgument>,
    },
    /// A reified type parameter before `::class`.
    ReifiedParameter(TypeParameterId),
    /// The arguments of a `vararg` parameter.
    Vararg(List<ExprId>),
    /// A function passed as an interface with one abstract method.
    SamConversion(ExprId),
    /// A value known to have a narrower type here. It is stable unless the value may change meanwhile.
    SmartCast {
        value: ExprId,
        is_stable: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Literal {
    Null,
    Boolean(bool),
    Char(u16),
    /// For [`IntegerKind::ULong`] and [`IntegerKind::OpenUnsigned`], the bits of the value.
    Integer(IntegerKind, i64),
    Float(f32),
    Double(f64),
    /// The text is in the form that [`utf16`] describes.
    String(Name),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum IntegerKind {
    /// Without a suffix; resolution picks the type.
    Open,
    /// With the suffix `u`.
    OpenUnsigned,
    Byte,
    Short,
    Int,
    Long,
    UByte,
    UShort,
    UInt,
    ULong,
}

#[derive(Clone, Copy, Debug)]
pub struct Access {
    /// The receiver as written. Implicit ones are in the [`Resolution`].
    pub receiver: Option<ExprId>,
    pub name: Name,
    pub name_span: Span,
    pub type_arguments: List<TypeArgument>,
    pub target: Target,
}

impl Access {
    pub fn new(receiver: Option<ExprId>, name: Name, name_span: Span) -> Self {
        Self { receiver, name, name_span, type_arguments: List::EMPTY, target: Target::Unresolved }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub callee: Access,
    pub arguments: List<ExprId>,
    pub form: CallForm,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CallForm {
    Regular,
    Infix,
    /// Stands for an operator or a convention, so the function must have the `operator` modifier.
    Operator,
    /// `value(..)`, a call of `invoke` on the receiver.
    Invoke,
}

/// What a name refers to.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    Unresolved,
    /// A local variable or a parameter; or, in code that lowering makes up, a property of this file.
    Variable(VariableId),
    /// `field`, with the `this` that holds it.
    BackingField(VariableId, Option<ExprId>),
    /// The object that a delegated property forwards to.
    Delegate(VariableId),
    Resolved(Id<Resolution>),
    /// Resolution failed and has said why.
    Error,
}

/// The outcome of resolving a call or an access.
#[derive(Clone, Copy, Debug)]
pub struct Resolution {
    pub callable: CallableId,
    pub dispatch_receiver: Option<ExprId>,
    pub extension_receiver: Option<ExprId>,
    pub context_arguments: List<ExprId>,
    /// One for each type parameter of the callable, written or inferred.
    pub type_arguments: List<Type>,
    /// For each argument of the call, the index of its parameter.
    pub parameters: List<u32>,
}

/// What a `this` stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Receiver {
    Class(ClassId),
    /// The receiver of an extension function or of a lambda.
    Function(FunctionId),
    /// The receiver of an extension property.
    Property(VariableId),
    Script,
}

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    /// `None` for `else`. A guard is joined to it with `&&`.
    pub condition: Option<ExprId>,
    /// A block.
    pub result: ExprId,
    pub has_guard: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Catch {
    pub parameter: VariableId,
    pub body: ExprId,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum LogicOperator {
    And,
    Or,
}

impl LogicOperator {
    pub fn text(self) -> &'static str {
        match self {
            Self::And => "&&",
            Self::Or => "||",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum EqualityOperator {
    Equal,
    NotEqual,
    Identical,
    NotIdentical,
}

impl EqualityOperator {
    pub fn text(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Identical => "===",
            Self::NotIdentical => "!==",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ComparisonOperator {
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
}

impl ComparisonOperator {
    pub fn text(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::Greater => ">",
            Self::LessOrEqual => "<=",
            Self::GreaterOrEqual => ">=",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum TypeOperator {
    Is,
    IsNot,
    As,
    SafeAs,
}

impl TypeOperator {
    pub fn text(self) -> &'static str {
        match self {
            Self::Is => "is",
            Self::IsNot => "!is",
            Self::As => "as",
            Self::SafeAs => "as?",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ArithmeticOperator {
    Plus,
    Minus,
    Times,
    Div,
    Rem,
}

impl ArithmeticOperator {
    pub fn assignment_text(self) -> &'static str {
        match self {
            Self::Plus => "+=",
            Self::Minus => "-=",
            Self::Times => "*=",
            Self::Div => "/=",
            Self::Rem => "%=",
        }
    }

    /// The functions behind `a + b` and behind `a += b`.
    pub fn function_names(self) -> (Name, Name) {
        match self {
            Self::Plus => (Name::PLUS, Name::PLUS_ASSIGN),
            Self::Minus => (Name::MINUS, Name::MINUS_ASSIGN),
            Self::Times => (Name::TIMES, Name::TIMES_ASSIGN),
            Self::Div => (Name::DIV, Name::DIV_ASSIGN),
            Self::Rem => (Name::REM, Name::REM_ASSIGN),
        }
    }
}

/// The target of an annotation such as `@get:A`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum UseSite {
    All,
    File,
    Field,
    Property,
    Getter,
    Setter,
    Receiver,
    ConstructorParameter,
    SetterParameter,
    Delegate,
}
