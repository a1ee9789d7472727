//! What rules ask about the module as a whole. Each index is built when it is first needed.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Program;
use crate::fir::*;
use crate::resolve::Module;

pub(in crate::explain) struct Project<'a> {
    pub module: &'a Module,
    trees: Vec<&'a Tree>,
    extensions: OnceLock<FxHashMap<Name, Vec<CallableId>>>,
    subclasses: OnceLock<FxHashMap<ClassId, Vec<ClassId>>>,
    kept_functions: OnceLock<FxHashSet<CallableId>>,
}

impl<'a> Project<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self {
            module: &program.module,
            trees: program.files.iter().map(|file| &file.tree).collect(),
            extensions: OnceLock::new(),
            subclasses: OnceLock::new(),
            kept_functions: OnceLock::new(),
        }
    }

    pub fn tree(&self, file: FileId) -> &'a Tree {
        self.trees[file.0 as usize]
    }

    /// Where a symbol is declared, unless it comes from a library.
    pub fn declared(&self, callable: CallableId) -> Option<Declared> {
        match self.module[self.module.original(callable)].provenance {
            Provenance::Source(declared) => Some(declared),
            _ => None,
        }
    }

    /// The extensions of that name that the module declares, at any depth.
    pub fn extensions(&self, name: Name) -> &[CallableId] {
        let all = self.extensions.get_or_init(|| {
            let mut all = FxHashMap::<_, Vec<_>>::default();
            for &tree in &self.trees {
                let functions = tree[tree.all::<Function>()].iter().filter_map(|it| it.receiver.and(it.symbol));
                let properties = tree[tree.all::<Variable>()].iter().filter_map(|it| it.receiver.and(it.symbol));
                functions.chain(properties).for_each(|it| all.entry(self.module[it].name).or_default().push(it));
            }
            all
        });
        all.get(&name).map_or(&[], Vec::as_slice)
    }

    /// The classes and objects of the module that inherit from a class, directly or not.
    pub fn subclasses(&self, class: ClassId) -> &[ClassId] {
        let all = self.subclasses.get_or_init(|| {
            let mut all = FxHashMap::<_, Vec<_>>::default();
            let classes = self.trees.iter().flat_map(|&tree| &tree[tree.all::<ClassDeclaration>()]);
            for class in classes.filter(|class| class.kind != ClassKind::TypeAlias && !class.supertypes.is_empty()) {
                for &(ancestor, _) in self.module.ancestors(class.id).iter().skip(1) {
                    all.entry(ancestor).or_default().push(class.id);
                }
            }
            all
        });
        all.get(&class).map_or(&[], Vec::as_slice)
    }

    /// Whether some code treats the result of a function or a property as a function: calls it or hands it on.
    pub fn is_result_kept(&self, callable: CallableId) -> bool {
        let kept = self.kept_functions.get_or_init(|| {
            let mut kept = FxHashSet::default();
            for &tree in &self.trees {
                let mut keep = |value| self.note_kept(tree, value, &mut kept);
                tree[tree.all::<Expr>()].iter().for_each(|expr| self.for_each_kept(tree, expr.kind, &mut keep));
                let variables = tree[tree.all::<Variable>()].iter();
                let typed = variables.filter(|it| matches!(tree[it.ty].kind, TypeRefKind::Function { .. }));
                typed.filter_map(|variable| variable.initializer).for_each(keep);
            }
            kept
        });
        kept.contains(&callable)
    }

    fn for_each_kept(&self, tree: &Tree, kind: ExprKind, keep: &mut impl FnMut(ExprId)) {
        let m = self.module;
        match (kind, kind.resolution().map(|resolution| tree[resolution])) {
            (ExprKind::Call(call), resolution) => {
                call.callee.receiver.into_iter().filter(|_| call.callee.name != Name::TO_STRING).for_each(&mut *keep);
                for (index, &argument) in tree[call.arguments].iter().enumerate() {
                    let parameter = resolution
                        .and_then(|it| m[it.callable].parameters.get(*tree[it.parameters].get(index)? as usize));
                    if parameter.is_none_or(|it| m.class_of(it.vararg.unwrap_or(it.ty)) != Some(ClassId::ANY)) {
                        keep(argument);
                    }
                }
            }
            (ExprKind::Return { value, .. } | ExprKind::Assignment { value, .. }, _) => keep(value),
            _ => {}
        }
    }

    fn note_kept(&self, tree: &Tree, value: ExprId, kept: &mut FxHashSet<CallableId>) {
        let m = self.module;
        let initializer = match tree[value].kind {
            ExprKind::Vararg(elements) => return tree[elements].iter().for_each(|&it| self.note_kept(tree, it, kept)),
            _ if m.function_family(tree[value].ty).is_none() => return,
            ExprKind::SamConversion(inner)
            | ExprKind::SafeCallSubject(inner)
            | ExprKind::SafeCall { selector: inner, .. } => Some((tree, inner)),
            ExprKind::Access(Access { target: Target::Variable(variable), .. }) => tree[variable]
                .initializer
                .filter(|&it| tree[it].origin.span.end <= tree[value].origin.span.start)
                .map(|it| (tree, it)),
            kind => {
                kind.resolution().map(|it| m.original(tree[it].callable)).filter(|&it| kept.insert(it)).and_then(|it| {
                    let Declared { file, declaration: Declaration::Variable(property) } = self.declared(it)? else {
                        return None;
                    };
                    Some((self.tree(file), self.tree(file)[property].initializer?))
                })
            }
        };
        if let Some((tree, initializer)) = initializer {
            self.note_kept(tree, initializer, kept);
        }
    }
}
