//! Syntax to raw FIR, with every desugaring that kotlinc's raw builder does. `docs/desugaring.md` lists them.

mod accessor;
mod assignment;
mod build;
mod call;
mod class;
mod conditional;
mod constructor;
mod data_class;
mod delegated_property;
mod destructuring;
mod enum_class;
mod expression;
mod file;
mod function;
mod jump;
mod lambda;
mod literal;
mod loops;
mod modifiers;
mod operator;
mod property;
mod script;
mod template;
mod types;

pub use jump::MAX_JUMPS_IN_CONDITION;

use crate::diagnostic::Diagnostic;
use crate::fir::*;
use crate::source::{Source, Span};
use crate::syntax::view::Node;
use crate::syntax::{Parse, SYNTAX};

/// The raw FIR of a file, and the errors that building it finds. A file with syntax errors gets its best tree.
///
/// A tree that comes with a diagnostic about a limit must not be printed.
pub fn lower(source: &Source, parse: &Parse, store: &Store) -> (Tree, Vec<Diagnostic>) {
    let mut lowering = Lowering {
        source,
        store,
        tree: Tree::with_room_for(source.text().len()),
        diagnostics: Vec::new(),
        has_syntax_errors: parse.diagnostics.iter().any(|diagnostic| diagnostic.code == SYNTAX),
        pending: Vec::new(),
        functions: Vec::new(),
        loops: Vec::new(),
        type_parameters: Vec::new(),
        label: None,
        callee: None,
        jumps_in_condition: None,
        is_in_expect: false,
    };
    lowering.file(Node::root(&parse.green));
    (lowering.tree, lowering.diagnostics)
}

struct Lowering<'a> {
    source: &'a Source,
    store: &'a Store,
    tree: Tree,
    diagnostics: Vec<Diagnostic>,
    has_syntax_errors: bool,
    /// The elements of the lists of expressions that are being collected, outer lists first.
    pending: Vec<ExprId>,
    /// What a `return` can leave, innermost last.
    functions: Vec<FunctionId>,
    /// What a `break` can leave, with labels, innermost last.
    loops: Vec<(ExprId, Option<Name>)>,
    /// What a local or inner class captures, in reverse order.
    type_parameters: Vec<TypeParameterId>,
    /// The last label seen, and the place of what it labels.
    label: Option<(Name, Span)>,
    /// The function whose arguments these are. A lambda without a label takes its name.
    callee: Option<Name>,
    /// How many jumps the outermost loop condition around this place has had so far.
    jumps_in_condition: Option<usize>,
    is_in_expect: bool,
}

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Container {
    File,
    Class(ClassId),
    Block,
}

impl Container {
    fn owner(self) -> Option<ClassId> {
        if let Self::Class(class) = self { Some(class) } else { None }
    }
}

impl<'a> Lowering<'a> {
    fn text(&self, node: Node) -> &'a str {
        self.source.slice(node.span)
    }

    fn name(&self, identifier: Node) -> Name {
        let text = self.text(identifier);
        self.store.name(text.strip_prefix('`').and_then(|quoted| quoted.strip_suffix('`')).unwrap_or(text))
    }

    fn report(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(code, span, message));
    }

    /// Reports a missing part, unless the parser has.
    fn report_missing(&mut self, span: Span, what: &str) {
        if !self.has_syntax_errors {
            self.report(SYNTAX, span, format!("expected {what}"));
        }
    }

    fn with_callee<T>(&mut self, callee: Option<Name>, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.callee, callee);
        let lowered = lower(self);
        self.callee = outer;
        lowered
    }

    /// The label written before `node`.
    fn own_label(&self, node: Node) -> Option<Name> {
        self.label.filter(|&(_, labelled)| labelled == node.span).map(|(label, _)| label)
    }

    /// Lowers a declaration, whose type parameters and `expect` reach no further than its own end.
    fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (type_parameters, is_in_expect) = (self.type_parameters.len(), self.is_in_expect);
        let lowered = lower(self);
        self.type_parameters.truncate(type_parameters);
        self.is_in_expect = is_in_expect;
        lowered
    }
}
