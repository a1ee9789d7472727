//! Interned names of declarations and classes. The well-known ones are constants in every store.

/// An identifier, the text of a string literal, or a package with `/` between its parts.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub struct Name(pub(super) u32);

/// Names a class or a type alias, whether or not there is one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ClassId(pub(super) u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct ClassName {
    pub package: Name,
    pub outer: Option<ClassId>,
    pub name: Name,
    /// Declared in a body, or inside a class that is. No lookup by name finds it.
    pub is_local: bool,
}

/// Declares constants numbered from zero, and the table from which a new store interns them in that order.
macro_rules! well_known {
    ($id:ident, $table:ident: $entry:ty, $($constant:ident = $value:expr,)*) => {
        well_known!(@number $id, 0, $($constant)*);
        pub(super) const $table: &[$entry] = &[$($value),*];
    };
    (@number $id:ident, $index:expr,) => {};
    (@number $id:ident, $index:expr, $constant:ident $($rest:ident)*) => {
        impl $id {
            pub const $constant: $id = $id($index);
        }
        well_known!(@number $id, $id::$constant.0 + 1, $($rest)*);
    };
}
pub(super) use well_known;

well_known! { Name, NAMES: &str,
    EMPTY = "",
    INIT = "<init>",
    ANONYMOUS = "<anonymous>",
    NO_NAME = "<no name provided>",
    UNUSED = "<unused var>",
    ITERATOR_VARIABLE = "<iterator>",
    DESTRUCT = "<destruct>",
    UNARY = "<unary>",
    RECEIVER = "<receiver>",
    ARRAY = "<array>",
    WHEN_SUBJECT = "<when-subject>",
    SETTER_PARAMETER = "<set-?>",
    COMPANION = "Companion",
    UNDERSCORE = "_",
    IT = "it",
    FIELD = "field",
    VALUE = "value",
    ARGS = "args",
    INVOKE = "invoke",
    GET = "get",
    SET = "set",
    ITERATOR = "iterator",
    HAS_NEXT = "hasNext",
    NEXT = "next",
    CONTAINS = "contains",
    COMPARE_TO = "compareTo",
    EQUALS = "equals",
    HASH_CODE = "hashCode",
    TO_STRING = "toString",
    NOT = "not",
    INC = "inc",
    DEC = "dec",
    UNARY_PLUS = "unaryPlus",
    UNARY_MINUS = "unaryMinus",
    PLUS = "plus",
    MINUS = "minus",
    TIMES = "times",
    DIV = "div",
    REM = "rem",
    RANGE_TO = "rangeTo",
    RANGE_UNTIL = "rangeUntil",
    PLUS_ASSIGN = "plusAssign",
    MINUS_ASSIGN = "minusAssign",
    TIMES_ASSIGN = "timesAssign",
    DIV_ASSIGN = "divAssign",
    REM_ASSIGN = "remAssign",
    GET_VALUE = "getValue",
    SET_VALUE = "setValue",
    PROVIDE_DELEGATE = "provideDelegate",
    COPY = "copy",
    VALUES = "values",
    VALUE_OF = "valueOf",
    ENTRIES = "entries",
    TO_LONG = "toLong",
    TO_ULONG = "toULong",
    CONTRACT = "contract",
    FOR_EACH = "forEach",
    ADD_SUPPRESSED = "addSuppressed",
    KOTLIN = "kotlin",
    KOTLIN_COLLECTIONS = "kotlin/collections",
    KOTLIN_REFLECT = "kotlin/reflect",
    KOTLIN_COROUTINES = "kotlin/coroutines",
    KOTLIN_INTERNAL = "kotlin/internal",
    KOTLIN_ENUMS = "kotlin/enums",
    JAVA_LANG = "java/lang",
    KOTLIN_ANNOTATION = "kotlin/annotation",
    JAVA_IO = "java/io",
}

well_known! { ClassId, CLASSES: (Name, &str),
    ANY = (Name::KOTLIN, "Any"),
    NOTHING = (Name::KOTLIN, "Nothing"),
    UNIT = (Name::KOTLIN, "Unit"),
    BOOLEAN = (Name::KOTLIN, "Boolean"),
    CHAR = (Name::KOTLIN, "Char"),
    BYTE = (Name::KOTLIN, "Byte"),
    SHORT = (Name::KOTLIN, "Short"),
    INT = (Name::KOTLIN, "Int"),
    LONG = (Name::KOTLIN, "Long"),
    FLOAT = (Name::KOTLIN, "Float"),
    DOUBLE = (Name::KOTLIN, "Double"),
    UBYTE = (Name::KOTLIN, "UByte"),
    USHORT = (Name::KOTLIN, "UShort"),
    UINT = (Name::KOTLIN, "UInt"),
    ULONG = (Name::KOTLIN, "ULong"),
    STRING = (Name::KOTLIN, "String"),
    NUMBER = (Name::KOTLIN, "Number"),
    THROWABLE = (Name::KOTLIN, "Throwable"),
    ANNOTATION = (Name::KOTLIN, "Annotation"),
    CHAR_SEQUENCE = (Name::KOTLIN, "CharSequence"),
    COMPARABLE = (Name::KOTLIN, "Comparable"),
    ENUM = (Name::KOTLIN, "Enum"),
    ARRAY = (Name::KOTLIN, "Array"),
    FUNCTION = (Name::KOTLIN, "Function"),
    CLONEABLE = (Name::KOTLIN, "Cloneable"),
    DEPRECATED = (Name::KOTLIN, "Deprecated"),
    REQUIRES_OPT_IN = (Name::KOTLIN, "RequiresOptIn"),
    DSL_MARKER = (Name::KOTLIN, "DslMarker"),
    OVERLOAD_RESOLUTION_BY_LAMBDA_RETURN_TYPE = (Name::KOTLIN, "OverloadResolutionByLambdaReturnType"),
    EXTENSION_FUNCTION_TYPE = (Name::KOTLIN, "ExtensionFunctionType"),
    PARAMETER_NAME = (Name::KOTLIN, "ParameterName"),
    UNSAFE_VARIANCE = (Name::KOTLIN, "UnsafeVariance"),
    KCLASS = (Name::KOTLIN_REFLECT, "KClass"),
    KFUNCTION = (Name::KOTLIN_REFLECT, "KFunction"),
    LOW_PRIORITY_IN_OVERLOAD_RESOLUTION = (Name::KOTLIN_INTERNAL, "LowPriorityInOverloadResolution"),
    HIDES_MEMBERS = (Name::KOTLIN_INTERNAL, "HidesMembers"),
    ONLY_INPUT_TYPES = (Name::KOTLIN_INTERNAL, "OnlyInputTypes"),
    NO_INFER = (Name::KOTLIN_INTERNAL, "NoInfer"),
    EXACT = (Name::KOTLIN_INTERNAL, "Exact"),
    PLATFORM_DEPENDENT = (Name::KOTLIN_INTERNAL, "PlatformDependent"),
    ENUM_ENTRIES = (Name::KOTLIN_ENUMS, "EnumEntries"),
    TARGET = (Name::KOTLIN_ANNOTATION, "Target"),
    SERIALIZABLE = (Name::JAVA_IO, "Serializable"),
}
