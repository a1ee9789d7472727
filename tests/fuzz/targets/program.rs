//! Any text resolves, prints, is checked and runs within a small budget.
#![no_main]

mod grafting;

use std::slice;
use std::sync::{Arc, LazyLock};

use firlens::RULES;
use firlens::internals::analysis::Program;
use firlens::internals::eval::{self, Budgets, Options, Recorder, Tracing};
use firlens::internals::explain::{self, text};
use firlens::internals::fir::FileId;
use firlens::internals::generics::Strategy;
use firlens::internals::library::Library;
use firlens::internals::render::kotlin::{self, Desugaring, ResolvedFile};
use firlens::internals::render::view::Subject;
use firlens::internals::syntax::SYNTAX;
use firlens::internals::workers::Workers;

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| Arc::new(Library::embedded()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = &grafting::source(bytes);
    let (sources, workers) = (slice::from_ref(source), &Workers::default());
    let program = Program::resolve(sources, LIBRARY.clone(), workers);
    let (file, module) = (&program.files[0], &program.module);
    if let Some(tree) = file.exact_tree() {
        Subject::Resolved(tree, module).text(source);
        Subject::Resolved(tree, module).outline(source);
        if file.diagnostics.iter().all(|it| it.code != SYNTAX) {
            kotlin::print(ResolvedFile { source, tree, id: FileId(0), module }, Desugaring::ALL);
        }
    }
    let budgets = Budgets { steps: 20_000, memory: 4 << 20, ..Budgets::SMALL };
    let tracing = bytes.len().is_multiple_of(4).then(Tracing::default);
    let options = Options { budgets, tracing, ..Options::default() };
    eval::run(&program, "1\n", &options);
    let strategy = [Strategy::Boxing, Strategy::Expansion, Strategy::TypePassing][bytes.len() % 3];
    if let Some(Ok(rewriting)) = program.is_valid().then(|| program.rewritten(strategy)) {
        kotlin::print_rewritten(ResolvedFile { source, tree: &file.tree, id: FileId(0), module }, &rewriting);
        eval::run_rewritten(&program, &rewriting, &mut Recorder::new("1\n", 1 << 20), &options);
    }

    let findings = explain::check(&program, sources, RULES, workers).remove(0).findings;
    for finding in findings.iter().take(2) {
        text::finding(source, finding);
        _ = explain::apply(source, &finding.fix);
    }
    if bytes.len() % 4 == 1 {
        let line = bytes.len() as u32 / 4 % source.line_count() + 1;
        _ = explain::inspect(source, &LIBRARY, line, None).map(|it| text::inspection(source, &it));
    }
});
