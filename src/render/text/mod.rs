//! The compiler's own dump, `FirFile.render()`, for the raw and the resolved state alike.

mod annotation;
mod contract;
mod control;
mod declaration;
mod expression;
mod function;
mod parts;
mod printer;
mod reference;
mod type_ref;
mod types;

use std::cell::OnceCell;

pub use parts::{Part, listing};
use printer::Printer;
use rustc_hash::FxHashMap;

use super::listing::Link;
use crate::fir::*;

/// Appends the dump of a file.
pub fn file(tree: &Tree, store: &Store, out: &mut String) {
    Renderer::new(tree, store, out).file();
}

/// The part of the dump for each function called `name`, members and local functions too, without indentation.
pub fn functions_named(tree: &Tree, store: &Store, name: &str) -> String {
    let mut out = String::new();
    let mut renderer = Renderer::new(tree, store, &mut out);
    for function in &tree[tree.all::<Function>()] {
        if function.kind == FunctionKind::Named && store.text(function.header.name) == name {
            renderer.function(function);
        }
    }
    out
}

/// A type as it stands between the bars of `R|..|`.
pub fn type_text(store: &Store, ty: Type) -> String {
    let mut out = String::new();
    Renderer::new(&Tree::default(), store, &mut out).outermost_type(ty);
    out
}

/// A function or a property as it stands between the bars of `R|..|`, were it not substituted.
pub fn callable_text(store: &Store, callable: CallableId) -> String {
    let mut out = String::new();
    Renderer::new(&Tree::default(), store, &mut out).plain_symbol(&store[callable], false);
    out
}

/// A variable as it stands between the bars of `R|..|`.
pub fn variable_text(tree: &Tree, store: &Store, variable: VariableId) -> String {
    let mut out = String::new();
    Renderer::new(tree, store, &mut out).variable_id(variable);
    out
}

struct Renderer<'a> {
    tree: &'a Tree,
    store: &'a Store,
    out: Printer<'a>,
    /// The classes around what is being printed, outermost first.
    classes: Vec<&'a ClassDeclaration>,
    /// The jumps whose loop conditions are being printed. A condition may hold a jump to its own loop.
    open_jumps: Vec<ExprId>,
    type_parameters: OnceCell<FxHashMap<TypeParameterId, &'a TypeParameterDeclaration>>,
    /// Kept only when they are asked for.
    links: Option<Vec<Link>>,
}

impl<'a> Renderer<'a> {
    fn new(tree: &'a Tree, store: &'a Store, out: &'a mut String) -> Self {
        let out = Printer::new(out);
        Self {
            tree,
            store,
            out,
            classes: Vec::new(),
            open_jumps: Vec::new(),
            type_parameters: OnceCell::new(),
            links: None,
        }
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.put(text);
    }

    #[inline]
    fn put_if(&mut self, condition: bool, text: &str) {
        if condition {
            self.put(text);
        }
    }

    fn name(&mut self, name: Name) {
        self.out.put(self.store.text(name));
    }

    fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            self.put_if(index > 0, separator);
            each(self, item);
        }
    }

    fn commas<T: Copy>(&mut self, items: &[T], each: impl FnMut(&mut Self, T)) {
        self.separated(items.iter().copied(), ", ", each);
    }

    /// `<A, B>`, or nothing for no items.
    fn angled<T: Copy>(&mut self, items: &[T], each: impl FnMut(&mut Self, T)) {
        if !items.is_empty() {
            self.put("<");
            self.commas(items, each);
            self.put(">");
        }
    }

    fn parenthesized<T: Copy>(&mut self, items: &[T], each: impl FnMut(&mut Self, T)) {
        self.put("(");
        self.commas(items, each);
        self.put(")");
    }

    /// Ends the line, and indents the whole lines that `lines` prints.
    fn indented(&mut self, lines: impl FnOnce(&mut Self)) {
        self.out.indent();
        lines(self);
        self.out.dedent();
    }

    fn braced(&mut self, lines: impl FnOnce(&mut Self)) {
        self.put(" {");
        self.indented(lines);
        self.put("}");
        self.out.end_line();
    }
}
