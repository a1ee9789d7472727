//! Resolved FIR as Kotlin that compiles and behaves as the source does.
//!
//! Sugar that is not picked, or that has no faithful form without it, is put back together from the origins of nodes.

mod calls;
mod classes;
mod compiled_names;
mod control;
mod declarations;
mod expressions;
mod layout;
mod operators;
mod rewritten;
mod scope;
mod statements;
mod strings;
mod types;
mod updates;

use pretty::{Arena, DocAllocator, DocBuilder};
use rustc_hash::{FxHashMap, FxHashSet};

use self::scope::Scope;
use super::spelling;
use crate::fir::*;
use crate::generics::{Environment, Rewriting};
use crate::resolve::Module;
use crate::source::Source;

const LINE_WIDTH: usize = 110;
/// Stands before each marked expression until its line has been picked.
const MARK: &str = "\0";

/// A family of sugar that can be written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Desugaring {
    /// `when` for `if`
    If,
    /// `while` over an iterator for `for`
    For,
    /// Calls for operators, indexing, `invoke`, infix calls, `+=` and `++`
    #[cfg_attr(feature = "cli", value(alias = "operator"))]
    Operators,
    /// `componentN` calls for destructuring
    Destructuring,
    /// The implicit `this`, object or class before a name
    #[cfg_attr(feature = "cli", value(alias = "receiver"))]
    Receivers,
    /// The parameter `it`
    #[cfg_attr(feature = "cli", value(alias = "lambdas", alias = "it"))]
    LambdaParameters,
    /// Inferred types of variables, results and lambda parameters
    Types,
    /// Inferred type arguments
    TypeArguments,
}

impl Desugaring {
    pub const ALL: &[Self] = &[
        Self::If,
        Self::For,
        Self::Operators,
        Self::Destructuring,
        Self::Receivers,
        Self::LambdaParameters,
        Self::Types,
        Self::TypeArguments,
    ];

    /// The sugar that would hide an overload or a coercion.
    const FOR_REWRITING: &[Self] = &[Self::Operators, Self::Destructuring, Self::LambdaParameters, Self::Types];
}

/// One file of a resolved module.
#[derive(Clone, Copy)]
pub struct ResolvedFile<'a> {
    pub source: &'a Source,
    pub tree: &'a Tree,
    pub id: FileId,
    pub module: &'a Module,
}

/// The file with the sugar in `picked` written out. Annotations and class names keep their text from the source.
pub fn print(file: ResolvedFile, picked: &[Desugaring]) -> String {
    print_with(file, picked, None, FxHashSet::default())
}

/// The file as a strategy for generics has rewritten it, in Kotlin's syntax but not for its compiler.
pub fn print_rewritten(file: ResolvedFile, rewriting: &Rewriting) -> String {
    print_with(file, Desugaring::FOR_REWRITING, Some(rewriting), FxHashSet::default())
}

/// The lines of [`print_rewritten`] on which one of the `marked` expressions starts, without their indentation.
pub fn lines_with(file: ResolvedFile, rewriting: &Rewriting, marked: FxHashSet<ExprId>) -> Vec<String> {
    let text = print_with(file, Desugaring::FOR_REWRITING, Some(rewriting), marked);
    text.lines().filter(|line| line.contains(MARK)).map(|line| line.trim().replace(MARK, "")).collect()
}

fn print_with(
    file: ResolvedFile,
    picked: &[Desugaring],
    rewriting: Option<&Rewriting>,
    marked: FxHashSet<ExprId>,
) -> String {
    let (arena, ResolvedFile { source, tree, id, module }) = (Arena::new(), file);
    let mut printer = Printer {
        arena: &arena,
        source,
        tree,
        file: id,
        module,
        picked,
        rewriting,
        environment: Environment::default(),
        marked,
        scopes: Vec::new(),
        callee: None,
        named_by_label: FxHashSet::default(),
        temporaries: FxHashMap::default(),
        variable_names: scope::variable_names(tree, module),
        smart_cast_names: scope::smart_cast_names(tree),
        name_counts: FxHashMap::default(),
        safe_calls: 0,
    };
    let mut text = String::with_capacity(2 * source.text().len());
    _ = printer.file().render_fmt(LINE_WIDTH, &mut text);
    text
}

type Doc<'a> = DocBuilder<'a, Arena<'a>>;

struct Printer<'a> {
    arena: &'a Arena<'a>,
    source: &'a Source,
    tree: &'a Tree,
    file: FileId,
    module: &'a Module,
    picked: &'a [Desugaring],
    rewriting: Option<&'a Rewriting<'a>>,
    /// The clone that is being printed.
    environment: Environment,
    marked: FxHashSet<ExprId>,
    /// What is around the code being printed, outermost first.
    scopes: Vec<Scope>,
    /// The label that a lambda printed here would get from its call.
    callee: Option<Name>,
    /// The functions that a `return@` or a `this@` printed so far refers to.
    named_by_label: FxHashSet<FunctionId>,
    /// The names given to the compiler's own variables. One that has none is printed as its value.
    temporaries: FxHashMap<VariableId, String>,
    variable_names: FxHashSet<&'a str>,
    smart_cast_names: FxHashSet<Name>,
    name_counts: FxHashMap<&'static str, u32>,
    /// How many selectors of safe calls are being printed.
    safe_calls: u32,
}

impl<'a> Printer<'a> {
    fn expands(&self, desugaring: Desugaring) -> bool {
        self.picked.contains(&desugaring)
    }

    /// Constants and contracts are valid only in their source form.
    fn as_written<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> T {
        let picked = std::mem::take(&mut self.picked);
        let result = print(self);
        self.picked = picked;
        result
    }

    fn file(&mut self) -> Doc<'a> {
        let tree = self.tree;
        let annotations: Vec<_> = tree[tree.annotations].iter().map(|&it| self.text(self.annotation(it))).collect();
        let package = self.module.text(tree.package);
        let package = (!package.is_empty()).then(|| self.text(format!("package {}", dotted(package.split('/')))));
        let imports = tree.imports.iter().map(|import| {
            let path = dotted(import.path.iter().map(|&part| self.module.text(part)));
            let alias = import.alias.map(|alias| format!(" as {}", self.spelled(alias))).unwrap_or_default();
            self.text(format!("import {path}{}{alias}", if import.is_star { ".*" } else { "" }))
        });
        let mut sections = vec![annotations, package.into_iter().collect(), imports.collect()];
        match tree.script() {
            Some(script) => sections.push(self.script(script)),
            None => sections.extend(self.members(&tree[tree.declarations], None)),
        }
        sections.retain(|section| !section.is_empty());
        let end = if sections.is_empty() { self.arena.nil() } else { self.arena.hardline() };
        self.sections(sections) + end
    }
}

fn dotted<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    parts.map(spelling::name).collect::<Vec<_>>().join(".")
}
