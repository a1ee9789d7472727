//! The kinds of tokens and nodes, under the names that kotlinc's PSI gives them.

macro_rules! syntax_kinds {
    ($($kind:ident $(= $name:literal)?)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u16)]
        #[expect(non_camel_case_types, reason = "these are kotlinc's names")]
        pub enum SyntaxKind {
            $($kind,)*
        }

        impl SyntaxKind {
            /// Every kind, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            /// The name in kotlinc's PSI dump. For a keyword, that is its text.
            pub const fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$([$($name,)? stringify!($kind)][0],)*];
                NAMES[self as usize]
            }
        }
    };
}

syntax_kinds! {
    // Trivia.
    WHITE_SPACE BYTE_ORDER_MARK EOL_COMMENT BLOCK_COMMENT SHEBANG_COMMENT

    // Names, literals and punctuation.
    IDENTIFIER FIELD_IDENTIFIER INTEGER_LITERAL FLOAT_LITERAL = "FLOAT_CONSTANT" CHARACTER_LITERAL INTERPOLATION_PREFIX
    OPEN_QUOTE CLOSING_QUOTE REGULAR_STRING_PART ESCAPE_SEQUENCE SHORT_TEMPLATE_ENTRY_START LONG_TEMPLATE_ENTRY_START
    LONG_TEMPLATE_ENTRY_END DANGLING_NEWLINE BAD_CHARACTER RESERVED LBRACKET RBRACKET LBRACE RBRACE LPAR RPAR DOT
    PLUSPLUS MINUSMINUS MUL PLUS MINUS EXCL DIV PERC LT GT LTEQ GTEQ EQEQEQ ARROW DOUBLE_ARROW EXCLEQEQEQ EQEQ EXCLEQ
    EXCLEXCL ANDAND AND OROR SAFE_ACCESS ELVIS QUEST COLONCOLON COLON SEMICOLON DOUBLE_SEMICOLON RANGE RANGE_UNTIL EQ
    MULTEQ DIVEQ PERCEQ PLUSEQ MINUSEQ NOT_IN NOT_IS AS_SAFE HASH AT COMMA EOF

    // Hard keywords.
    PACKAGE_KEYWORD = "package" AS_KEYWORD = "as" TYPEALIAS_KEYWORD = "typealias" CLASS_KEYWORD = "class"
    THIS_KEYWORD = "this" SUPER_KEYWORD = "super" VAL_KEYWORD = "val" VAR_KEYWORD = "var" FUN_KEYWORD = "fun"
    FOR_KEYWORD = "for" NULL_KEYWORD = "null" TRUE_KEYWORD = "true" FALSE_KEYWORD = "false" IS_KEYWORD = "is"
    IN_KEYWORD = "in" THROW_KEYWORD = "throw" RETURN_KEYWORD = "return" BREAK_KEYWORD = "break"
    CONTINUE_KEYWORD = "continue" OBJECT_KEYWORD = "object" IF_KEYWORD = "if" TRY_KEYWORD = "try" ELSE_KEYWORD = "else"
    WHILE_KEYWORD = "while" DO_KEYWORD = "do" WHEN_KEYWORD = "when" INTERFACE_KEYWORD = "interface"
    TYPEOF_KEYWORD = "typeof"

    // Soft keywords. In a tree they have these kinds only where they act as keywords.
    ALL_KEYWORD = "all" FILE_KEYWORD = "file" FIELD_KEYWORD = "field" PROPERTY_KEYWORD = "property"
    RECEIVER_KEYWORD = "receiver" PARAM_KEYWORD = "param" SETPARAM_KEYWORD = "setparam" DELEGATE_KEYWORD = "delegate"
    IMPORT_KEYWORD = "import" WHERE_KEYWORD = "where" BY_KEYWORD = "by" GET_KEYWORD = "get" SET_KEYWORD = "set"
    CONSTRUCTOR_KEYWORD = "constructor" INIT_KEYWORD = "init" CONTEXT_KEYWORD = "context" CATCH_KEYWORD = "catch"
    FINALLY_KEYWORD = "finally" DYNAMIC_KEYWORD = "dynamic" CONTRACT_KEYWORD = "contract"

    // Soft keywords that are modifiers.
    ABSTRACT_KEYWORD = "abstract" ENUM_KEYWORD = "enum" OPEN_KEYWORD = "open"
    INNER_KEYWORD = "inner" OVERRIDE_KEYWORD = "override" PRIVATE_KEYWORD = "private" PUBLIC_KEYWORD = "public"
    INTERNAL_KEYWORD = "internal" PROTECTED_KEYWORD = "protected" OUT_KEYWORD = "out" VARARG_KEYWORD = "vararg"
    REIFIED_KEYWORD = "reified" COMPANION_KEYWORD = "companion" SEALED_KEYWORD = "sealed" FINAL_KEYWORD = "final"
    LATEINIT_KEYWORD = "lateinit" DATA_KEYWORD = "data" VALUE_KEYWORD = "value" INLINE_KEYWORD = "inline"
    NOINLINE_KEYWORD = "noinline" TAILREC_KEYWORD = "tailrec" EXTERNAL_KEYWORD = "external"
    ANNOTATION_KEYWORD = "annotation" CROSSINLINE_KEYWORD = "crossinline" OPERATOR_KEYWORD = "operator"
    INFIX_KEYWORD = "infix" CONST_KEYWORD = "const" SUSPEND_KEYWORD = "suspend" EXPECT_KEYWORD = "expect"
    ACTUAL_KEYWORD = "actual"

    // Tokens inside a documentation comment.
    KDOC_START KDOC_END KDOC_LEADING_ASTERISK KDOC_TEXT KDOC_CODE_BLOCK_TEXT KDOC_TAG_NAME KDOC_LPAR KDOC_RPAR
    KDOC_MARKDOWN_ESCAPED_CHAR

    // Nodes of a documentation comment.
    KDOC = "KDoc" KDOC_SECTION KDOC_TAG KDOC_MARKDOWN_LINK KDOC_NAME

    // Nodes.
    FILE ERROR SCRIPT PACKAGE_DIRECTIVE CLASS FUN PROPERTY DESTRUCTURING_DECLARATION DESTRUCTURING_DECLARATION_ENTRY
    OBJECT_DECLARATION TYPEALIAS ENUM_ENTRY CLASS_INITIALIZER SCRIPT_INITIALIZER SECONDARY_CONSTRUCTOR
    PRIMARY_CONSTRUCTOR CONTEXT_RECEIVER CONTEXT_PARAMETER_LIST TYPE_PARAMETER_LIST TYPE_PARAMETER SUPER_TYPE_LIST
    DELEGATED_SUPER_TYPE_ENTRY SUPER_TYPE_CALL_ENTRY SUPER_TYPE_ENTRY PROPERTY_DELEGATE CONSTRUCTOR_CALLEE
    VALUE_PARAMETER_LIST VALUE_PARAMETER CLASS_BODY IMPORT_LIST FILE_ANNOTATION_LIST IMPORT_DIRECTIVE IMPORT_ALIAS
    MODIFIER_LIST ANNOTATION ANNOTATION_ENTRY ANNOTATION_TARGET TYPE_ARGUMENT_LIST VALUE_ARGUMENT_LIST VALUE_ARGUMENT
    CONTRACT_EFFECT_LIST CONTRACT_EFFECT LAMBDA_ARGUMENT VALUE_ARGUMENT_NAME TYPE_REFERENCE USER_TYPE DYNAMIC_TYPE
    FUNCTION_TYPE FUNCTION_TYPE_RECEIVER NULLABLE_TYPE INTERSECTION_TYPE TYPE_PROJECTION PROPERTY_ACCESSOR BACKING_FIELD
    INITIALIZER_LIST TYPE_CONSTRAINT_LIST TYPE_CONSTRAINT CONSTRUCTOR_DELEGATION_CALL CONSTRUCTOR_DELEGATION_REFERENCE
    NULL BOOLEAN_CONSTANT FLOAT_CONSTANT CHARACTER_CONSTANT INTEGER_CONSTANT STRING_TEMPLATE LONG_STRING_TEMPLATE_ENTRY
    SHORT_STRING_TEMPLATE_ENTRY LITERAL_STRING_TEMPLATE_ENTRY ESCAPE_STRING_TEMPLATE_ENTRY STRING_INTERPOLATION_PREFIX
    PARENTHESIZED RETURN THROW CONTINUE BREAK IF CONDITION THEN ELSE TRY CATCH FINALLY FOR WHILE DO_WHILE LOOP_RANGE
    BODY BLOCK LAMBDA_EXPRESSION FUNCTION_LITERAL ANNOTATED_EXPRESSION REFERENCE_EXPRESSION
    ENUM_ENTRY_SUPERCLASS_REFERENCE_EXPRESSION OPERATION_REFERENCE LABEL LABEL_QUALIFIER THIS_EXPRESSION
    SUPER_EXPRESSION BINARY_EXPRESSION BINARY_WITH_TYPE IS_EXPRESSION PREFIX_EXPRESSION POSTFIX_EXPRESSION
    LABELED_EXPRESSION CALL_EXPRESSION ARRAY_ACCESS_EXPRESSION INDICES DOT_QUALIFIED_EXPRESSION
    CALLABLE_REFERENCE_EXPRESSION CLASS_LITERAL_EXPRESSION SAFE_ACCESS_EXPRESSION OBJECT_LITERAL WHEN WHEN_ENTRY
    WHEN_ENTRY_GUARD WHEN_CONDITION_IN_RANGE WHEN_CONDITION_IS_PATTERN WHEN_CONDITION_WITH_EXPRESSION
    COLLECTION_LITERAL_EXPRESSION
}

impl SyntaxKind {
    /// White space and comments. A documentation comment is a `KDOC` node that can stand wherever a comment can.
    pub const fn is_trivia(self) -> bool {
        self as u16 <= Self::SHEBANG_COMMENT as u16 || matches!(self, Self::KDOC)
    }

    pub const fn is_comment(self) -> bool {
        matches!(self, Self::EOL_COMMENT | Self::BLOCK_COMMENT | Self::SHEBANG_COMMENT | Self::KDOC)
    }

    pub const fn is_hard_keyword(self) -> bool {
        self.is_between(Self::PACKAGE_KEYWORD, Self::TYPEOF_KEYWORD)
    }

    /// A word that is a keyword in some places and a name in the others.
    pub const fn is_soft_keyword(self) -> bool {
        self.is_between(Self::ALL_KEYWORD, Self::ACTUAL_KEYWORD)
    }

    /// A keyword that can stand in a `MODIFIER_LIST`.
    pub const fn is_modifier(self) -> bool {
        self.is_between(Self::ABSTRACT_KEYWORD, Self::ACTUAL_KEYWORD)
            || matches!(self, Self::IN_KEYWORD | Self::FUN_KEYWORD)
    }

    /// Punctuation and keywords.
    pub const fn has_fixed_text(self) -> bool {
        self.is_between(Self::RESERVED, Self::ACTUAL_KEYWORD)
    }

    /// The hard or soft keyword that is spelled `word`.
    pub(super) fn keyword(word: &[u8]) -> Option<Self> {
        let mut slot = keyword_slot(word);
        while let Some(kind) = KEYWORD_TABLE[slot] {
            if kind.name().as_bytes() == word {
                return Some(kind);
            }
            slot += 1;
        }
        None
    }

    const fn is_between(self, first: Self, last: Self) -> bool {
        first as u16 <= self as u16 && self as u16 <= last as u16
    }
}

const KEYWORD_SLOTS: usize = 1024;

/// An open-addressed table, sparse enough that most names hit an empty slot at once.
static KEYWORD_TABLE: [Option<SyntaxKind>; KEYWORD_SLOTS + 8] = {
    let mut table = [None; KEYWORD_SLOTS + 8];
    let mut number = SyntaxKind::PACKAGE_KEYWORD as usize;
    while number <= SyntaxKind::ACTUAL_KEYWORD as usize {
        let kind = SyntaxKind::ALL[number];
        let mut slot = keyword_slot(kind.name().as_bytes());
        while table[slot].is_some() {
            slot += 1;
        }
        table[slot] = Some(kind);
        number += 1;
    }
    table
};

const fn keyword_slot(word: &[u8]) -> usize {
    match word {
        [first, .., last] => (*first as usize * 151 + *last as usize * 13 + word.len()) % KEYWORD_SLOTS,
        _ => 0,
    }
}

impl From<SyntaxKind> for rowan::SyntaxKind {
    fn from(kind: SyntaxKind) -> Self {
        Self(kind as u16)
    }
}

impl From<rowan::SyntaxKind> for SyntaxKind {
    fn from(raw: rowan::SyntaxKind) -> Self {
        Self::ALL[usize::from(raw.0)]
    }
}
