//! `@Suppress("rule-name")` on a file, a declaration or an expression.

use super::context::Context;
use super::finding::Finding;
use crate::fir::*;
use crate::source::Span;

pub(super) fn remove_suppressed(cx: &Context, findings: &mut Vec<Finding>) {
    if findings.is_empty() {
        return;
    }
    let tree = cx.tree;
    let headers = (tree[tree.all::<ClassDeclaration>()].iter().map(|class| &class.header))
        .chain(tree[tree.all::<Function>()].iter().map(|function| &function.header))
        .chain(tree[tree.all::<Variable>()].iter().map(|variable| &variable.header));
    let annotated: Vec<(Span, List<ExprId>)> = headers
        .map(|header| (header.origin.span, header.annotations))
        .chain(tree.expression_annotations.iter().map(|(&expr, &annotations)| (cx.span(expr), annotations)))
        .chain([(Span::new(0, u32::MAX), tree.annotations)])
        .filter(|(_, annotations)| !annotations.is_empty())
        .collect();
    findings.retain(|finding| {
        !annotated.iter().any(|&(span, annotations)| {
            span.contains(finding.span.start) && suppresses(cx.m, tree, annotations, finding.rule.name)
        })
    });
}

/// Whether one of the annotations is a `@Suppress` that lists `name`.
pub(super) fn suppresses(store: &Store, tree: &Tree, annotations: List<ExprId>, name: &str) -> bool {
    tree[annotations].iter().any(|&annotation| {
        matches!(tree[annotation].kind, ExprKind::Annotation { ty, .. }
            if store.class_of(tree[ty].ty) == Some(store.class_named("kotlin/Suppress")))
            && holds_string(store, tree, annotation, name)
    })
}

fn holds_string(store: &Store, tree: &Tree, expr: ExprId, text: &str) -> bool {
    let mut found = matches!(tree[expr].kind, ExprKind::Literal(Literal::String(own)) if store.text(own) == text);
    tree.for_each_child(expr, |child| found |= holds_string(store, tree, child, text));
    found
}
