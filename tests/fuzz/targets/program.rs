//! Any text resolves, prints, is checked and runs within a small budget.
#![no_main]

use std::slice;
use std::sync::{Arc, LazyLock};

use firlens::internals::analysis::Program;
use firlens::internals::eval::{self, Budgets, Options, Tracing};
use firlens::internals::explain::{self, text};
use firlens::internals::fir::FileId;
use firlens::internals::library::Library;
use firlens::internals::render::kotlin::{self, Desugaring, ResolvedFile};
use firlens::internals::render::view::Subject;
use firlens::internals::syntax::SYNTAX;
use firlens::internals::workers::Workers;
use firlens::{RULES, Source};

static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| Arc::new(Library::embedded()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = &Source::decode(if bytes.starts_with(b" ") { "a.kts" } else { "a.kt" }, bytes);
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
    let tracing = (bytes.len() % 4 == 0).then(Tracing::default);
    eval::run(&program, "1\n", &Options { budgets, tracing, ..Options::default() });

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
