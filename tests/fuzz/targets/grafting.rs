//! Mutations that mostly keep the syntax valid, so that they get past the parser.

use fastrand::Rng;
use firlens::internals::syntax::{self, view::Node};
use firlens::{Source, SyntaxKind};

/// A leading space makes a script.
pub fn source(bytes: &[u8]) -> Source {
    Source::decode(if bytes.starts_with(b" ") { "a.kts" } else { "a.kt" }, bytes)
}

fn nodes(root: Node) -> Vec<Node> {
    let (mut all, mut next) = (vec![root], 0);
    while let Some(&node) = all.get(next) {
        next += 1;
        all.extend(node.children());
    }
    all
}

/// Replaces a node of `stock` by one of `scion` that can stand there, and writes the result to `out`.
fn graft(stock: &[u8], scion: &[u8], out: &mut [u8], random: &mut Rng) -> Option<usize> {
    let (stock, scion) = (source(stock), source(scion));
    let (stock_tree, scion_tree) = (syntax::parse(&stock).green, syntax::parse(&scion).green);
    let mut places = nodes(Node::root(&stock_tree));
    places.retain(|node| !node.span.is_empty() && !node.kind.has_fixed_text() && node.kind != SyntaxKind::FILE);
    let old = random.choice(places)?;
    let mut grafts = nodes(Node::root(&scion_tree));
    let takes_any = old.is_expression() && random.bool();
    grafts.retain(|new| new.kind == old.kind || takes_any && new.is_expression());
    let (new, text) = (scion.slice(random.choice(grafts)?.span), stock.text());
    let kept = if takes_any && random.u8(..4) == 0 { format!("{}\n", stock.slice(old.span)) } else { String::new() };
    let text = [&text[..old.span.start as usize], &kept, new, &text[old.span.end as usize..]].concat();
    out.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
    Some(text.len())
}

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let (own, random) = (data[..size].to_vec(), &mut Rng::with_seed(seed.into()));
    let grafted = (random.u8(..16) > 0).then(|| graft(&own, &own, &mut data[..max_size], random)).flatten();
    grafted.unwrap_or_else(|| libfuzzer_sys::fuzzer_mutate(data, size, max_size))
});

libfuzzer_sys::fuzz_crossover!(|stock: &[u8], scion: &[u8], out: &mut [u8], seed: u32| {
    graft(stock, scion, out, &mut Rng::with_seed(seed.into())).unwrap_or(0)
});
