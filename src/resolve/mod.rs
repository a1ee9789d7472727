//! Resolution: turns raw trees into resolved ones, in place, in the phases that K2 has.

mod body;
mod calls;
mod checks;
mod declare;
mod flow;
mod imports;
mod infer;
mod members;
mod module;
mod overloads;
pub mod record;
mod report;
mod resolver;
mod scopes;
mod type_refs;
mod types;

pub use module::Module;
pub use report::MISSING_LIBRARY;
use resolver::{File, Resolver};

use crate::diagnostic::Diagnostic;
use crate::fir::{FileId, Store, Tree};
use crate::panics;
use crate::workers::Workers;

/// Whether to look for the errors that leave a tree as it is, such as a missing override.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Checks {
    Run,
    Skip,
}

/// Resolves the files of one module. Gives back each tree with its diagnostics, in order.
pub fn resolve(
    store: Store,
    trees: Vec<Tree>,
    checks: Checks,
    recorder: Option<record::Recorder>,
    workers: &Workers,
) -> (Module, Vec<(Tree, Vec<Diagnostic>)>) {
    let mut files: Vec<File> = (0..).zip(trees).map(|(id, tree)| File::new(FileId(id), tree)).collect();
    let mut module = Module::new(store, files.iter().map(|file| &file.tree));
    module.recorder = recorder;
    in_order(&module, &mut files, |resolver| resolver.declare_classes());
    module.imports = files.iter().map(|file| module.resolve_imports(&file.tree)).collect();
    in_order(&module, &mut files, |resolver| resolver.resolve_supertypes());
    in_parallel(&module, &mut files, workers, |resolver| resolver.resolve_headers());
    module.index_declarations(files.iter().map(|file| &file.tree));
    in_order(&module, &mut files, |resolver| resolver.resolve_statuses());
    in_order(&module, &mut files, |resolver| resolver.resolve_contracts());
    in_order(&module, &mut files, |resolver| resolver.resolve_implicit_types());
    in_parallel(&module, &mut files, workers, |resolver| {
        resolver.file.tree.warm_up();
        resolver.resolve_bodies();
        if checks == Checks::Run {
            checks::check(&module, &mut resolver.file);
        }
        resolver.file.free_working_state();
    });
    (module, files.into_iter().map(File::finish).collect())
}

/// Resolves one more file against a finished module. No name leads to its top-level declarations, even from itself.
pub(crate) fn resolve_addition(module: &Module, tree: Tree) -> (FileId, (Tree, Vec<Diagnostic>)) {
    let id = FileId(module.imports.push(module.resolve_imports(&tree)) as u32);
    let phases: [fn(&mut Resolver); 7] = [
        |resolver| resolver.declare_classes(),
        |resolver| resolver.resolve_supertypes(),
        |resolver| resolver.resolve_headers(),
        |resolver| resolver.resolve_statuses(),
        |resolver| resolver.resolve_contracts(),
        |resolver| resolver.resolve_implicit_types(),
        |resolver| resolver.resolve_bodies(),
    ];
    let mut file = [File::new(id, tree)];
    phases.into_iter().for_each(|phase| in_parallel(module, &mut file, &Workers::default(), phase));
    let [file] = file;
    (id, file.finish())
}

/// Runs a phase in which the work on one file may call for work on another.
fn in_order(module: &Module, files: &mut [File], phase: impl Fn(&mut Resolver)) {
    for index in 0..files.len() {
        let mut resolver = Resolver::new(module, std::mem::take(&mut files[index]), files);
        panics::catch(|| phase(&mut resolver)).unwrap_or_else(|panic| panic.blame(resolver.file.id.0 as usize));
        files[index] = resolver.file;
    }
}

/// Runs a phase that needs only the symbols of the other files.
fn in_parallel(module: &Module, files: &mut [File], workers: &Workers, phase: impl Fn(&mut Resolver) + Sync) {
    workers.for_each(files, |file| {
        let mut resolver = Resolver::new(module, std::mem::take(file), &mut []);
        phase(&mut resolver);
        *file = resolver.file;
    });
}
