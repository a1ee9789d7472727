//! What a rule can ask about the place that the walk has reached.
//!
//! Rules see FIR and the text, and no syntax tree: an operand in parentheses is one whose span stops short of its
//! operator's, and that is all the syntax that FIR has lost.

mod initialization;
mod layout;
mod operators;
mod project;
mod values;

use std::cell::OnceCell;
use std::ops::Index;

pub(super) use initialization::{Use, has_stored_value, initializer_code};
pub(super) use layout::{Statement, one_line, shortened};
pub(super) use operators::{Binary, If};
pub(super) use project::Project;
pub(super) use values::Place;

use crate::fir::*;
use crate::resolve::Module;
use crate::source::{Source, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Node {
    Expr(ExprId),
    Declaration(Declaration),
}

impl From<ExprId> for Node {
    fn from(expr: ExprId) -> Self {
        Self::Expr(expr)
    }
}

impl From<Declaration> for Node {
    fn from(declaration: Declaration) -> Self {
        Self::Declaration(declaration)
    }
}

pub(super) struct Context<'a> {
    pub project: &'a Project<'a>,
    pub m: &'a Module,
    pub file: FileId,
    pub tree: &'a Tree,
    pub source: &'a Source,
    /// The nodes around the one at hand, outermost first.
    pub path: Vec<Node>,
    flows: OnceCell<values::Flows>,
}

impl<T: Stored> Index<Id<T>> for Context<'_> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        &self.tree[id]
    }
}

impl<T: Stored> Index<List<T>> for Context<'_> {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        &self.tree[list]
    }
}

/// A call or a property access that has resolved to a symbol.
pub(super) struct Resolved<'a> {
    pub access: Access,
    pub resolution: &'a Resolution,
    pub symbol: &'a Callable,
    pub arguments: &'a [ExprId],
}

impl Resolved<'_> {
    /// The receiver, written or implicit.
    pub fn receiver(&self) -> Option<ExprId> {
        self.resolution.extension_receiver.or(self.resolution.dispatch_receiver)
    }
}

impl<'a> Context<'a> {
    pub fn new(project: &'a Project<'a>, file: FileId, source: &'a Source) -> Self {
        let (m, tree) = (project.module, project.tree(file));
        Self { project, m, file, tree, source, path: Vec::new(), flows: OnceCell::new() }
    }

    pub fn span(&self, expr: ExprId) -> Span {
        self[expr].origin.span
    }

    pub fn sugar(&self, expr: ExprId) -> Sugar {
        self[expr].origin.sugar
    }

    pub fn ty(&self, expr: ExprId) -> Type {
        self[expr].ty
    }

    pub fn class(&self, expr: ExprId) -> Option<ClassId> {
        self.m.class_of(self.ty(expr))
    }

    pub fn type_name(&self, expr: ExprId) -> String {
        self.m.readable(self.ty(expr))
    }

    pub fn is_known(&self, ty: Type) -> bool {
        ty != Type::UNKNOWN && !self.m.contains(ty, Contents::ERROR)
    }

    /// The expression as written, without what resolution has wrapped around it.
    pub fn written(&self, mut expr: ExprId) -> ExprId {
        while let Some(inner) = self.wrapped(expr) {
            expr = inner;
        }
        expr
    }

    fn wrapped(&self, expr: ExprId) -> Option<ExprId> {
        match self[expr].kind {
            ExprKind::SmartCast { value, .. } | ExprKind::SamConversion(value) | ExprKind::SafeCallSubject(value) => {
                Some(value)
            }
            ExprKind::Call(call) if self.sugar(expr) == Sugar::Conversion => call.callee.receiver,
            _ => None,
        }
    }

    pub fn literal(&self, expr: ExprId) -> Option<Literal> {
        if let ExprKind::Literal(literal) = self[self.written(expr)].kind { Some(literal) } else { None }
    }

    pub fn number(&self, expr: ExprId) -> Option<f64> {
        match self.literal(expr)? {
            Literal::Integer(_, value) => Some(value as f64),
            Literal::Float(value) => Some(value.into()),
            Literal::Double(value) => Some(value),
            _ => None,
        }
    }

    /// The name that an expression calls or reads; empty if it does neither.
    pub fn name(&self, expr: ExprId) -> &'a str {
        match &self[expr].kind {
            ExprKind::Access(access) | ExprKind::Call(Call { callee: access, .. }) => self.m.text(access.name),
            _ => "",
        }
    }

    pub fn call(&self, expr: ExprId) -> Option<&'a Call> {
        if let ExprKind::Call(call) = &self.tree[expr].kind { Some(call) } else { None }
    }

    pub fn resolved(&self, expr: ExprId) -> Option<Resolved<'a>> {
        let (access, arguments) = match self[expr].kind {
            ExprKind::Access(access) => (access, List::EMPTY),
            ExprKind::Call(call) => (call.callee, call.arguments),
            _ => return None,
        };
        let Target::Resolved(resolution) = access.target else { return None };
        let resolution = &self.tree[resolution];
        Some(Resolved { access, resolution, symbol: &self.m[resolution.callable], arguments: &self.tree[arguments] })
    }

    /// Whether it belongs to Kotlin's standard library.
    pub fn is_standard(&self, symbol: &Callable) -> bool {
        self.m.text(symbol.package).split('/').next() == Some("kotlin")
    }

    /// Whether a value of the type is an instance of a class, which is named as in a dump.
    pub fn is_a(&self, ty: Type, class: &str) -> bool {
        let class = self.m.class_named(class);
        self.m
            .class_bounds(ty)
            .iter()
            .filter_map(|&bound| self.m.class_of(bound))
            .any(|own| self.m.inherits(own, class))
    }

    /// Whether a value of type `actual` could be passed as a `declared`, whatever its type parameters turn out to be.
    pub fn accepts(&self, declared: Type, actual: Type) -> bool {
        let m = self.m;
        if !self.is_known(declared) || !self.is_known(actual) {
            return false;
        }
        if !m.contains(declared, Contents::PARAMETER) {
            return m.is_subtype(actual, declared);
        }
        let mut classes = m.class_bounds(declared).into_iter().filter_map(|bound| m.class_of(bound));
        classes.all(|class| m.is_subtype(m.definitely_not_null(actual), m.star_type(class)))
    }

    /// What an array, an iterable or a sequence holds.
    pub fn element_type(&self, ty: Type) -> Option<Type> {
        let m = self.m;
        m.array_element_type(ty).or_else(|| {
            let mut supertypes = ["kotlin/collections/Iterable", "kotlin/sequences/Sequence"].into_iter();
            let supertype = supertypes.find_map(|class| m.supertype_as(m.lower_bound(ty), m.class_named(class)))?;
            Some(m.arguments(supertype).first()?.ty)
        })
    }

    /// Whether the node at hand is inside the declaration of a symbol.
    pub fn is_inside(&self, callable: CallableId) -> bool {
        self.declared_here(callable).is_some_and(|declaration| self.path.contains(&declaration.into()))
    }

    /// Whether the node at hand could use an extension of the module by its name.
    pub fn is_in_scope(&self, extension: CallableId) -> bool {
        let (m, symbol) = (self.m, &self.m[extension]);
        let is_here = self.declared_here(extension);
        let is_imported = m.visible_callables(self.file, symbol.name).any(|other| other == extension);
        is_imported && (is_here.is_some() || !symbol.status().is_private())
            || self.path.iter().any(|&node| match node {
                Node::Declaration(Declaration::Class(class)) => {
                    symbol.owner.is_some_and(|it| m.inherits(self[class].id, it))
                }
                Node::Expr(block) if matches!(self[block].kind, ExprKind::Block(_)) => {
                    self.statements(node).iter().any(|statement| Some(statement.node) == is_here.map(Node::from))
                }
                _ => {
                    is_here.is_some_and(|it| self.tree.script().is_some() && self[self.tree.top_level()].contains(&it))
                }
            })
    }

    pub fn is_array(&self, ty: Type) -> bool {
        self.m.array_element_type(ty).is_some()
    }

    /// The nodes around the one at hand, innermost first, without those that resolution has wrapped around others.
    pub fn ancestors(&self) -> impl Iterator<Item = Node> + Clone {
        self.path.iter().rev().copied().filter(|&node| !matches!(node, Node::Expr(it) if self.wrapped(it).is_some()))
    }

    /// As [`Self::ancestors`], up to the nearest declaration or lambda.
    pub fn enclosing(&self) -> impl Iterator<Item = ExprId> {
        self.ancestors().map_while(|node| if let Node::Expr(expr) = node { Some(expr) } else { None })
    }

    pub fn parent(&self) -> Option<ExprId> {
        self.enclosing().next()
    }

    /// The functions and lambdas around the node at hand, innermost first.
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> {
        self.ancestors().filter_map(|node| match node {
            Node::Declaration(Declaration::Function(function)) => Some(function),
            _ => None,
        })
    }

    /// The call that takes one of the lambdas around the node at hand.
    pub fn call_taking(&self, lambda: FunctionId) -> Option<ExprId> {
        match self.ancestors().skip_while(|&node| node != Declaration::Function(lambda).into()).nth(2)? {
            Node::Expr(call) if self.call(call).is_some() => Some(call),
            _ => None,
        }
    }

    /// Whether nothing uses the value of the expression at hand.
    pub fn is_discarded(&self, expr: ExprId) -> bool {
        let mut child = expr;
        for node in self.ancestors() {
            let is_child = |other: ExprId| self.written(other) == child;
            let parent = match node {
                Node::Expr(parent) => parent,
                Node::Declaration(Declaration::Variable(variable)) => {
                    return self[variable].header.origin.sugar == Sugar::Script;
                }
                Node::Declaration(_) => return matches!(self[child].kind, ExprKind::Block(_)),
            };
            match self[parent].kind {
                ExprKind::Block(statements) if !self[statements].last().copied().is_some_and(is_child) => return true,
                ExprKind::Block(_) | ExprKind::Try { .. } => {}
                ExprKind::SafeCall { selector: last, .. } | ExprKind::Elvis { right: last, .. } if is_child(last) => {}
                ExprKind::When { branches, .. } if self[branches].iter().any(|branch| branch.result == child) => {}
                ExprKind::Loop { body, .. } => return body == child,
                _ => return false,
            }
            child = parent;
        }
        false
    }

    /// The first expression that passes the test: this one, or one inside it at any depth.
    pub fn find(&self, expr: ExprId, test: &impl Fn(ExprId) -> bool) -> Option<ExprId> {
        let mut found = test(expr).then_some(expr);
        self.tree.for_each_child(expr, |child| found = found.or_else(|| self.find(child, test)));
        found
    }

    /// Where a symbol is declared, if that is in this file.
    pub fn declared_here(&self, callable: CallableId) -> Option<Declaration> {
        self.project.declared(callable).filter(|declared| declared.file == self.file).map(|it| it.declaration)
    }

    pub fn name_span_of(&self, callable: CallableId) -> Option<Span> {
        Some(self.tree.header(self.declared_here(callable)?)?.name_span)
    }
}
