//! The state of resolution in one file. The phases are methods of [`Resolver`], each in its own module.

use std::mem;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Module;
use super::body::BodyState;
use super::declare::ClassState;
use super::flow::Mentions;
use super::scopes::{ScopeId, Scopes};
use crate::diagnostic::{Diagnostic, Severity};
use crate::fir::*;
use crate::source::Span;
use crate::workers::STACK_SIZE;

#[derive(Default)]
pub(super) struct File {
    pub id: FileId,
    pub tree: Tree,
    pub diagnostics: Vec<Diagnostic>,
    pub scopes: Scopes,
    /// The scope of the top-level declarations: the root, or that of a script's receiver.
    pub top_scope: ScopeId,
    pub classes: FxHashMap<ClassId, ClassState>,
    /// The declarations whose bodies are resolved or under way.
    pub started: FxHashSet<Declaration>,
    /// For each generic type without aliases, the variant of it that was first used as a receiver.
    pub receiver_types: FxHashMap<Type, Type>,
    pub mentions: std::cell::OnceCell<Mentions>,
}

impl File {
    pub fn new(id: FileId, tree: Tree) -> Self {
        Self { id, tree, ..Self::default() }
    }

    /// Lets the next file use the same memory.
    pub fn free_working_state(&mut self) {
        self.tree.trim(0);
        let (tree, diagnostics) = (mem::take(&mut self.tree), mem::take(&mut self.diagnostics));
        *self = Self { diagnostics, ..Self::new(self.id, tree) };
    }

    pub fn finish(mut self) -> (Tree, Vec<Diagnostic>) {
        // Whatever was said after a limit was passed is not to be trusted.
        if let Some(limit) = self.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Limit) {
            return (self.tree, vec![limit.clone()]);
        }
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        self.diagnostics.dedup_by(|a, b| (a.span, a.code) == (b.span, b.code));
        (self.tree, self.diagnostics)
    }
}

pub(super) struct Resolver<'m> {
    pub module: &'m Module,
    pub file: File,
    /// The other files, in the phases that may enter them.
    parked: &'m mut [File],
    pub scope: ScopeId,
    pub body: BodyState,
    /// How many declarations wait for the one at hand.
    waiting: u32,
    stack_start: usize,
}

/// A chain of declarations that each need the next one resolved uses the stack, so it has a limit.
const MAX_WAITING: u32 = 2000;

/// The limit is lower where each waits deep inside an expression. The rest of the stack is for the last one.
const MAX_WAITING_STACK: usize = STACK_SIZE / 3;

fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(&local).addr()
}

impl<'m> Resolver<'m> {
    pub fn new(module: &'m Module, file: File, parked: &'m mut [File]) -> Self {
        let stack_start = stack_position();
        Self { module, scope: file.top_scope, file, parked, body: BodyState::default(), waiting: 0, stack_start }
    }

    /// Does work on another declaration, in any file, and then comes back.
    pub fn detour(&mut self, file: FileId, span: Span, work: impl FnOnce(&mut Self)) {
        if self.waiting == MAX_WAITING || self.stack_start.abs_diff(stack_position()) > MAX_WAITING_STACK {
            let message = format!("more than {} declarations each depend on the type of the next", self.waiting);
            return self.file.diagnostics.push(Diagnostic::limit(span, message));
        }
        let (home, scope) = (self.file.id, self.scope);
        if file != home && self.parked.is_empty() {
            return;
        }
        self.enter_file(file);
        self.waiting += 1;
        work(self);
        self.waiting -= 1;
        self.enter_file(home);
        self.scope = scope;
    }

    fn enter_file(&mut self, file: FileId) {
        if file != self.file.id {
            let entered = mem::take(&mut self.parked[file.0 as usize]);
            let left = mem::replace(&mut self.file, entered);
            let place = left.id.0 as usize;
            self.parked[place] = left;
        }
    }

    pub fn declared(&self, declaration: Declaration) -> Declared {
        Declared { file: self.file.id, declaration }
    }

    pub fn ty(&self, expr: ExprId) -> Type {
        self[expr].ty
    }

    pub fn span(&self, expr: ExprId) -> Span {
        self[expr].origin.span
    }

    pub fn add_typed(&mut self, kind: ExprKind, origin: Origin, ty: Type) -> ExprId {
        self.file.tree.add(Expr { kind, origin, ty })
    }

    /// Moves a node to a new id, so that its own id can hold what wraps it.
    pub fn move_aside(&mut self, expr: ExprId) -> ExprId {
        let node = self[expr];
        self.file.tree.add(node)
    }
}

impl<T: Stored> std::ops::Index<Id<T>> for Resolver<'_> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.file.tree[id]
    }
}

impl<T: Stored> std::ops::IndexMut<Id<T>> for Resolver<'_> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.file.tree[id]
    }
}

impl<T: Stored> std::ops::Index<List<T>> for Resolver<'_> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &self.file.tree[list]
    }
}
