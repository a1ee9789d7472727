//! The lines of the boxing view that bear on a finding.

use rustc_hash::FxHashSet;

use crate::fir::*;
use crate::generics::{Change, Rewriting};
use crate::render::kotlin::{self, ResolvedFile};

const MAX_LINES: usize = 8;

/// The lines with the `shown` expressions, and those where the result of a cast among them is checked at last.
pub(super) fn lines(file: ResolvedFile, rewriting: &Rewriting, shown: &[ExprId]) -> Vec<String> {
    let casts = shown.iter().copied().filter(|&it| matches!(file.tree[it].kind, ExprKind::TypeOperation { .. }));
    let mut spread = Spread { file, exprs: casts.collect(), declarations: FxHashSet::default() };
    // The second round finds what comes before the function that has the cast.
    for &declaration in file.tree[file.tree.top_level()].repeat(2).iter() {
        spread.declaration(declaration);
    }
    let is_checked = |&expr: &ExprId| {
        let change = rewriting.coercion(Default::default(), file.id, expr).and_then(|coercion| coercion.change);
        change.is_some_and(|change| change != Change::Box)
    };
    let marked = spread.exprs.into_iter().filter(is_checked).chain(shown.iter().copied()).collect();
    let mut lines = kotlin::lines_with(file, rewriting, marked);
    if lines.len() > MAX_LINES {
        lines.splice(MAX_LINES - 1.., ["…".to_owned()]);
    }
    lines
}

/// What holds or yields a value that has been through a cast.
struct Spread<'a> {
    file: ResolvedFile<'a>,
    exprs: FxHashSet<ExprId>,
    declarations: FxHashSet<Declaration>,
}

impl Spread<'_> {
    fn declaration(&mut self, declaration: Declaration) {
        let tree = self.file.tree;
        if let Declaration::Class(class) = declaration {
            return tree[tree[class].members].iter().for_each(|&member| self.declaration(member));
        }
        tree.for_each_body(declaration, &mut |body| {
            if self.expr(body) {
                self.declarations.insert(declaration);
            }
        });
    }

    fn expr(&mut self, id: ExprId) -> bool {
        let (ResolvedFile { tree, module: m, .. }, kind) = (self.file, self.file.tree[id].kind);
        let used = match (kind, kind.access().map(|access| access.target)) {
            (ExprKind::Declaration(declaration), _) => {
                self.declaration(declaration);
                return false;
            }
            (_, Some(Target::Variable(variable))) => Some(Declaration::Variable(variable)),
            (_, Some(Target::Resolved(resolution))) => match m[m.original(tree[resolution].callable)].provenance {
                Provenance::Source(source) => Some(source.declaration),
                _ => None,
            },
            _ => None,
        };
        let mut has_it = self.exprs.contains(&id) || used.is_some_and(|used| self.declarations.contains(&used));
        tree.for_each_child(id, |child| has_it |= self.expr(child));
        self.exprs.extend(has_it.then_some(id));
        has_it
    }
}
