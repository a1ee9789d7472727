use super::non_local_return::is_loop;
use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "labeled-return-continues",
    family: Family::Desugaring,
    is_default: true,
    summary: "`return@forEach` goes on to the next element; it does not stop the loop.",
    why: "The lambda is called once for each element, and a labelled return ends only that one call. It is \
        `continue`, not `break`. As the last action of the lambda it changes nothing at all.",
    reports: "A labelled return with nothing left to skip, in the lambda of `forEach`, `onEach`, `repeat` or their \
        kin. One that skips later statements is left alone.",
    fix: "Use `for` with `break`, search with `firstOrNull`, or return from a labelled `run` around the loop.",
    example: example!("labeled-return-continues"),
    check: Check::Expression(&[On::Return], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let ExprKind::Return { target: Some(lambda), value, .. } = cx[expr].kind else { return None };
    if cx.sugar(expr) != Sugar::None
        || cx.sugar(value) != Sugar::ImplicitUnit
        || !is_loop(cx, lambda)
        || !is_last_action(cx, expr, lambda)
    {
        return None;
    }
    let call = cx.call_taking(lambda)?;
    let (span, jump, callee) = (cx.span(expr), cx.text(expr), cx.name(call));
    let whole = cx.span(call);
    let fix = vec![
        Edit::insert(whole.start, "run loop@{ "),
        Edit::replace(span, "return@loop"),
        Edit::insert(whole.end, " }"),
    ];
    let is_receiver = cx.text_from(cx.next_token(whole.end)).starts_with(['.', '?']);
    let is_mechanical = cx.m.is_unit(cx.ty(call))
        && !is_receiver
        && !cx.text(call).contains("@loop")
        && !cx.text(call).contains("loop@");
    Some(
        RULE.finding(span, format!("`{jump}` does not stop `{callee}`"))
            .labelled("ends only this round, which was over anyway")
            .related(cx.call(call)?.callee.name_span, "goes on with the next round")
            .contrast(
                "`break`",
                format!("a return from one call of the lambda, like `continue` at the end of `{callee}`"),
            )
            .proved_by(call)
            .fixed_by(
                "Return from a `run` around the loop",
                (is_mechanical && cx[lambda].inlining == Inlining::Inline).then_some(fix),
            ),
    )
}

fn is_last_action(cx: &Context, jump: ExprId, lambda: FunctionId) -> bool {
    let mut child = jump;
    for node in cx.ancestors() {
        let parent = match node {
            Node::Declaration(Declaration::Function(function)) if function == lambda => return true,
            Node::Declaration(Declaration::Function(function))
                if cx[function].invocation == Some(InvocationKind::ExactlyOnce) =>
            {
                continue;
            }
            Node::Declaration(_) => return false,
            Node::Expr(parent) => parent,
        };
        let is_last = match cx[parent].kind {
            ExprKind::Block(statements) => cx[statements].last() == Some(&child),
            // One branch among several may be there only to say that nothing happens.
            ExprKind::When { branches, .. } => {
                let is_only_jump = matches!(cx[child].kind, ExprKind::Block(it) if cx[it] == [jump]);
                cx[branches].iter().any(|branch| branch.result == child) && !(is_only_jump && branches.len() > 1)
            }
            ExprKind::SafeCall { selector, .. } => selector == child,
            ExprKind::Call(_) => matches!(cx[child].kind, ExprKind::Function { .. }),
            ExprKind::Return { .. } => cx.sugar(parent) == Sugar::ImplicitReturn,
            ExprKind::Try { .. } | ExprKind::Function { .. } => true,
            _ => false,
        };
        if !is_last {
            return false;
        }
        child = parent;
    }
    false
}
