//! Any text parses without loss, lowers and prints, and its line ends make no difference.
#![no_main]

use firlens::internals::analysis::{Dumper, parse};
use firlens::internals::render::grouping::{self, Grouped};
use firlens::internals::render::view::{Format, View};
use firlens::internals::render::{excerpt, highlight};
use firlens::internals::syntax::view::Node;
use firlens::{Source, Stage};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = Source::decode(if bytes.starts_with(b" ") { "a.kts" } else { "a.kt" }, bytes);
    let parse = parse(&source);
    assert_eq!(parse.green.to_string(), source.text());
    if parse.is_refused() {
        return;
    }
    Grouped::file(&source, &parse);
    grouping::write_steps(&source, &grouping::steps(&source, Node::root(&parse.green)));
    highlight::highlights(source.text()).count();

    let stage = [Stage::Tokens, Stage::Cst, Stage::Raw, Stage::Raw, Stage::Raw][bytes.len() % 5];
    let format = [Format::Text, Format::Tree, Format::Json, Format::Svg][bytes.len() % 4];
    let dumper = Dumper::new(stage, View { format, with_source: true, ..View::default() });
    let (text, diagnostics) = dumper.inspect(&source, |subject| {
        dumper.render(&source, subject);
        subject.text(&source)
    });
    for diagnostic in diagnostics.iter().take(2) {
        excerpt::diagnostic(&source, diagnostic, miette::GraphicalTheme::none());
    }
    if !source.text().contains('\r') {
        let saved = Source::new(source.name(), source.text().replace('\n', ["\r\n", "\r"][bytes.len() / 20 % 2]));
        assert_eq!(dumper.inspect(&saved, |subject| subject.text(&saved)).0, text);
    }
});
