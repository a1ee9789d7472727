//! A cursor over the green tree, and the parts of a declaration. Walking allocates nothing and skips trivia.

use rowan::{GreenNodeData, NodeOrToken};

use super::SyntaxKind::{self, *};
use crate::source::Span;

/// A node or a token, with its place in the file.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub kind: SyntaxKind,
    pub span: Span,
    /// `None` for a token.
    green: Option<&'a GreenNodeData>,
}

impl<'a> Node<'a> {
    pub fn root(green: &'a GreenNodeData) -> Self {
        Self { kind: green.kind().into(), span: Span::new(0, green.text_len().into()), green: Some(green) }
    }

    #[inline]
    pub fn children(self) -> Children<'a> {
        Children { rest: self.green.map(GreenNodeData::children), offset: self.span.start }
    }

    #[inline]
    pub fn children_of(self, kind: SyntaxKind) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.kind == kind)
    }

    pub fn child(self, kind: SyntaxKind) -> Option<Self> {
        self.children().find(|child| child.kind == kind)
    }

    pub fn has(self, kind: SyntaxKind) -> bool {
        self.child(kind).is_some()
    }

    pub fn first_kind(self) -> Option<SyntaxKind> {
        self.children().next().map(|child| child.kind)
    }

    #[inline]
    pub fn expressions(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_expression())
    }

    pub fn expression(self) -> Option<Self> {
        self.expressions().next()
    }

    /// The expression inside the child of that kind, such as a loop's `CONDITION`.
    pub fn expression_in(self, kind: SyntaxKind) -> Option<Self> {
        self.child(kind)?.expression()
    }

    /// The expression inside any parentheses, labels and annotations.
    pub fn unwrapped(mut self) -> Self {
        while matches!(self.kind, PARENTHESIZED | LABELED_EXPRESSION | ANNOTATED_EXPRESSION)
            && let Some(inner) = self.expression()
        {
            self = inner;
        }
        self
    }

    /// Whether the grammar lets this stand as a statement or an operand.
    #[inline]
    pub fn is_expression(self) -> bool {
        matches!(
            self.kind,
            NULL | BOOLEAN_CONSTANT
                | FLOAT_CONSTANT
                | CHARACTER_CONSTANT
                | INTEGER_CONSTANT
                | STRING_TEMPLATE
                | PARENTHESIZED
                | RETURN
                | THROW
                | CONTINUE
                | BREAK
                | IF
                | TRY
                | FOR
                | WHILE
                | DO_WHILE
                | WHEN
                | BLOCK
                | LAMBDA_EXPRESSION
                | ANNOTATED_EXPRESSION
                | REFERENCE_EXPRESSION
                | THIS_EXPRESSION
                | SUPER_EXPRESSION
                | BINARY_EXPRESSION
                | BINARY_WITH_TYPE
                | IS_EXPRESSION
                | PREFIX_EXPRESSION
                | POSTFIX_EXPRESSION
                | LABELED_EXPRESSION
                | CALL_EXPRESSION
                | ARRAY_ACCESS_EXPRESSION
                | DOT_QUALIFIED_EXPRESSION
                | CALLABLE_REFERENCE_EXPRESSION
                | CLASS_LITERAL_EXPRESSION
                | SAFE_ACCESS_EXPRESSION
                | OBJECT_LITERAL
                | COLLECTION_LITERAL_EXPRESSION
                | CLASS
                | OBJECT_DECLARATION
                | TYPEALIAS
                | FUN
                | PROPERTY
                | DESTRUCTURING_DECLARATION
        )
    }
}

pub struct Children<'a> {
    rest: Option<rowan::Children<'a>>,
    offset: u32,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        for child in self.rest.as_mut()? {
            let (kind, length, green) = match child {
                NodeOrToken::Node(node) => (node.kind(), node.text_len(), Some(node)),
                NodeOrToken::Token(token) => (token.kind(), token.text_len(), None),
            };
            let (kind, span) = (SyntaxKind::from(kind), Span::new(self.offset, self.offset + u32::from(length)));
            self.offset = span.end;
            if !kind.is_trivia() {
                return Some(Node { kind, span, green });
            }
        }
        None
    }
}

/// `left operator right`, where a prefix or postfix operator lacks one side.
#[derive(Clone, Copy)]
pub struct Operation<'a> {
    pub left: Option<Node<'a>>,
    /// The token.
    pub operator: Node<'a>,
    /// An expression or a type.
    pub right: Option<Node<'a>>,
}

impl<'a> Operation<'a> {
    pub fn of(node: Node<'a>) -> Self {
        let (mut left, mut operator, mut right) = (None, None, None);
        for child in node.children() {
            match child.kind {
                OPERATION_REFERENCE => operator = child.children().next(),
                DOT | SAFE_ACCESS | COLONCOLON => operator = Some(child),
                TYPE_REFERENCE => right = Some(child),
                _ if !child.is_expression() => {}
                _ if operator.is_none() => left = Some(child),
                _ => right = Some(child),
            }
        }
        Self { left, operator: operator.unwrap_or(node), right }
    }
}

/// The parts that any kind of declaration may have, found in one pass.
#[derive(Default)]
pub struct Parts<'a> {
    pub span: Span,
    pub modifiers: Option<Node<'a>>,
    /// `val`, `var`, `interface`, `get` or `set`.
    pub keyword: Option<SyntaxKind>,
    /// An identifier, or the entries that stand for one.
    pub name: Option<Node<'a>>,
    pub type_parameters: Option<Node<'a>>,
    pub constraints: Option<Node<'a>>,
    pub receiver: Option<Node<'a>>,
    /// The list, or a class's primary constructor.
    pub parameters: Option<Node<'a>>,
    pub ty: Option<Node<'a>>,
    /// A list of supertypes, an enum entry's arguments, a constructor's delegation, or a property's delegate.
    pub delegation: Option<Node<'a>>,
    pub contract: Option<Node<'a>>,
    pub has_equals: bool,
    /// The expression after `=`.
    pub value: Option<Node<'a>>,
    /// A block or a class body.
    pub body: Option<Node<'a>>,
    pub has_accessors: bool,
}

impl<'a> Parts<'a> {
    pub fn of(declaration: Node<'a>) -> Self {
        let mut parts = Self { span: declaration.span, ..Self::default() };
        let mut is_after_colon = false;
        for child in declaration.children() {
            let part = Some(child);
            match child.kind {
                MODIFIER_LIST => parts.modifiers = parts.modifiers.or(part),
                VAL_KEYWORD | VAR_KEYWORD | INTERFACE_KEYWORD | GET_KEYWORD | SET_KEYWORD => {
                    parts.keyword = Some(child.kind);
                }
                COLON => is_after_colon = true,
                EQ => parts.has_equals = true,
                TYPE_PARAMETER_LIST => parts.type_parameters = part,
                TYPE_CONSTRAINT_LIST => parts.constraints = part,
                TYPE_REFERENCE if is_after_colon || parts.has_equals => parts.ty = part,
                TYPE_REFERENCE => parts.receiver = part,
                VALUE_PARAMETER_LIST | PRIMARY_CONSTRUCTOR => parts.parameters = part,
                SUPER_TYPE_LIST | INITIALIZER_LIST | CONSTRUCTOR_DELEGATION_CALL | PROPERTY_DELEGATE => {
                    parts.delegation = part;
                }
                CONTRACT_EFFECT_LIST => parts.contract = part,
                PROPERTY_ACCESSOR | BACKING_FIELD => parts.has_accessors = true,
                _ if parts.has_equals && child.is_expression() => parts.value = part,
                IDENTIFIER | DESTRUCTURING_DECLARATION => parts.name = part,
                BLOCK | CLASS_BODY => parts.body = part,
                _ => {}
            }
        }
        parts
    }

    pub fn is_mutable(&self) -> bool {
        self.keyword == Some(VAR_KEYWORD)
    }
}

/// The children of that kind in a list that may be missing.
pub fn items(list: Option<Node<'_>>, kind: SyntaxKind) -> impl Iterator<Item = Node<'_>> {
    let children = list.map_or(Children { rest: None, offset: 0 }, Node::children);
    children.filter(move |child| child.kind == kind)
}
