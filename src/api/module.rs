//! Files that have been lowered or resolved together.

#[cfg(not(target_family = "wasm"))]
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::node::{FunctionChecker, Node, Visitor};
use crate::analysis::{self, Program};
use crate::diagnostic::Diagnostic;
use crate::explain::{self, Finding, Rule};
use crate::fir::{NoLibrary, Store, Tree};
use crate::library::Library;
use crate::render::outline::{FirKind, Outline};
use crate::source::Source;
use crate::workers::{Workers, with_deep_stack};

/// The FIR of some files, raw or resolved.
pub struct Module {
    sources: Vec<Source>,
    state: State,
    outlines: Vec<OnceLock<Outline>>,
}

enum State {
    Raw(Box<Store>, Vec<analysis::File>),
    Resolved(Box<Program>),
}

impl Module {
    /// Desugars each file, and resolves no name.
    pub fn lower(sources: impl IntoIterator<Item = Source>) -> Self {
        Self::new(sources, |sources| {
            let store = Store::new(Arc::new(NoLibrary));
            let files = sources.iter().map(|source| analysis::File::lower(source, &store)).collect();
            State::Raw(Box::new(store), files)
        })
    }

    /// Resolves against the built-in standard library and `java.base`.
    pub fn resolve(sources: impl IntoIterator<Item = Source>) -> Self {
        Self::resolve_in(sources, Arc::new(Library::embedded()))
    }

    /// Also resolves against jars and class folders, and against the JDK at `jdk` in place of the built-in one.
    #[cfg(not(target_family = "wasm"))]
    pub fn resolve_against(
        sources: impl IntoIterator<Item = Source>,
        class_path: &[PathBuf],
        jdk: Option<&Path>,
    ) -> Result<Self, crate::library::ReadError> {
        let library = Arc::new(Library::open(class_path, jdk)?);
        let module = Self::resolve_in(sources, library.clone());
        library.error().cloned().map_or(Ok(module), Err)
    }

    /// In the order of the sources.
    pub fn files(&self) -> impl ExactSizeIterator<Item = File<'_>> {
        (0..self.sources.len()).map(|index| File { module: self, index })
    }

    /// The surprises that `rules` find, file by file. Rules read types, so a raw module has none.
    pub fn findings(&self, rules: &[&'static Rule]) -> Vec<(File<'_>, Finding)> {
        let State::Resolved(program) = &self.state else { return Vec::new() };
        let checked = with_deep_stack(|| explain::check(program, &self.sources, rules, &Workers::default()));
        let files = self.files().zip(checked);
        files.flat_map(|(file, checked)| checked.findings.into_iter().map(move |finding| (file, finding))).collect()
    }

    fn resolve_in(sources: impl IntoIterator<Item = Source>, library: Arc<Library>) -> Self {
        Self::new(sources, |sources| State::Resolved(Box::new(Program::resolve(sources, library, &Workers::default()))))
    }

    fn new(sources: impl IntoIterator<Item = Source>, analyse: impl FnOnce(&[Source]) -> State + Send) -> Self {
        let sources: Vec<_> = sources.into_iter().collect();
        let state = with_deep_stack(|| analyse(&sources));
        Self { outlines: sources.iter().map(|_| OnceLock::new()).collect(), sources, state }
    }
}

/// One file of a [`Module`].
#[derive(Clone, Copy)]
pub struct File<'a> {
    module: &'a Module,
    index: usize,
}

impl<'a> File<'a> {
    pub fn source(self) -> &'a Source {
        &self.module.sources[self.index]
    }

    /// In the order of the text.
    pub fn diagnostics(self) -> &'a [Diagnostic] {
        &self.analysed().0.diagnostics
    }

    /// The tree. Errors leave marked holes in it; a file that is unsupported or past a limit has none.
    pub fn root(self) -> Option<Node<'a>> {
        self.analysed().0.exact_tree()?;
        let (tree, store) = self.fir();
        let outline = || with_deep_stack(|| Outline::of_fir(self.source(), tree, store));
        Some(Node::root(self, self.module.outlines[self.index].get_or_init(outline)))
    }

    /// Calls `checker` for each named function, members and local ones too, and gives what it reports.
    pub fn check(self, checker: &mut impl FunctionChecker) -> Vec<Diagnostic> {
        struct Functions<'c, C>(&'c mut C, Vec<Diagnostic>);

        impl<C: FunctionChecker> Visitor for Functions<'_, C> {
            fn enter(&mut self, node: Node) -> bool {
                if node.kind() == FirKind::Function {
                    self.0.check(node, &mut self.1);
                }
                true
            }
        }

        let mut functions = Functions(checker, Vec::new());
        self.root().into_iter().for_each(|root| root.accept(&mut functions));
        functions.1
    }

    pub(super) fn fir(self) -> (&'a Tree, &'a Store) {
        let (file, store) = self.analysed();
        (&file.tree, store)
    }

    fn analysed(self) -> (&'a analysis::File, &'a Store) {
        match &self.module.state {
            State::Raw(store, files) => (&files[self.index], store),
            State::Resolved(program) => (&program.files[self.index], &program.module),
        }
    }
}
