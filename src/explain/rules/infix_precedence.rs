use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "infix-precedence",
    family: Family::Syntax,
    is_default: true,
    summary: "`shl`, `and` and `or` all have one precedence, and group from the left.",
    why: "They are ordinary infix functions, not operators. Every infix call has the same rank, below arithmetic \
        and above comparison, `&&` and `||`. So `a or b shl 8` shifts `a or b`, `1 shl n - 1` shifts by `n - 1`, \
        and `a == b and c` compares `a` with `b and c`.",
    reports: "A chain that C would group differently, a shift beside `+` or `-`, and a Boolean `and` or `or` beside \
        `==` or `&&`. Masking bits before a shift, as in `b and 0xff shl 8`, is left alone.",
    fix: "Parenthesise each operand.",
    example: example!("infix-precedence"),
    check: Check::Expression(&[On::Call], check),
};

/// The rank of the matching operator in C. A greater one binds tighter.
fn rank(name: &str) -> Option<u8> {
    Some(match name {
        "or" => 0,
        "xor" => 1,
        "and" => 2,
        "shl" | "shr" | "ushr" => SHIFT,
        _ => return None,
    })
}

const SHIFT: u8 = 3;

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    cx.call(expr).filter(|call| call.form == CallForm::Infix)?;
    rank(cx.name(expr))?;
    let (call, outer) = (cx.binary(expr)?, cx.parent().and_then(|parent| cx.binary(parent)));
    let is_continued =
        outer.is_some_and(|outer| outer.left_span == cx.span(expr) && rank(cx.operator(&outer)).is_some());
    (!is_continued)
        .then(|| mixed_chain(cx, call))
        .flatten()
        .or_else(|| shifted_sum(cx, &call))
        .or_else(|| beside_logic(cx, &call, &outer?))
}

fn mixed_chain(cx: &Context, last: Binary) -> Option<Finding> {
    let mut steps: Vec<(Binary, u8)> =
        cx.chain(last).map_while(|step| Some((step, rank(cx.operator(&step))?))).collect();
    steps.reverse();
    let is_mask = |step: &Binary| {
        let is_low_bits = matches!(cx.literal(step.right), Some(Literal::Integer(_, mask)) if mask > 1 && mask & mask.wrapping_add(1) == 0);
        let spelling = cx.text(step.right).to_lowercase();
        cx.operator(step) == "and" && (is_low_bits || ["0x", "0b", "mask"].iter().any(|mark| spelling.contains(mark)))
    };
    let is_extraction = |pair: &[(Binary, u8)]| pair[1].1 == SHIFT && is_mask(&pair[0].0);
    let pair = steps.windows(2).find(|pair| pair[0].1 < pair[1].1 && !is_extraction(pair))?;
    let (earlier, later) = (pair[0].0, pair[1].0);
    let mut fix = Vec::new();
    group_as_in_c(&steps, last.left_span.start, &mut fix);
    let grouping: Vec<Edit> =
        steps[1..].iter().flat_map(|(step, _)| Edit::parenthesize(step.left_span.start, step.left_span.end)).collect();
    let message = format!("`{}` applies to all of `{}`", cx.operator(&later), cx.quote(later.left_span));
    Some(
        RULE.finding(Span::new(later.operator.start, later.right_span.end), message)
            .labelled(format!("binds no tighter than `{}`", cx.operator(&earlier)))
            .related(later.left_span, "its left operand")
            .contrast(cx.sketch(last.expr, &fix), cx.sketch(last.expr, &grouping))
            .proved_by(last.expr)
            .fixed_by("Parenthesise each operand", fix),
    )
}

/// Parenthesises the runs between the loosest of `steps`, whose first operand is at `start`.
fn group_as_in_c(steps: &[(Binary, u8)], mut start: u32, edits: &mut Vec<Edit>) {
    let Some(loosest) = steps.iter().map(|step| step.1).min() else { return };
    for run in steps.split_inclusive(|step| step.1 == loosest) {
        let tighter = &run[..run.iter().take_while(|step| step.1 != loosest).count()];
        if let Some((last, _)) = tighter.last() {
            edits.extend(Edit::parenthesize(start, last.right_span.end));
            group_as_in_c(tighter, start, edits);
        }
        start = run[run.len() - 1].0.right_span.start;
    }
}

fn shifted_sum(cx: &Context, shift: &Binary) -> Option<Finding> {
    let name = Some(cx.operator(shift)).filter(|&name| rank(name) == Some(SHIFT))?;
    let is_sum = |operand: &Binary| operand.precedence == Precedence::Additive;
    let (sum, fix) = match cx.bare_right(shift).filter(is_sum) {
        Some(sum) => {
            (sum, Edit::parenthesize(shift.left_span.start, cx.chain(sum).take_while(is_sum).last()?.left_span.end))
        }
        None => {
            let sum = cx.bare_left(shift).filter(|sum| is_sum(sum) && name == "shl")?;
            (sum, Edit::parenthesize(sum.right_span.start, shift.right_span.end))
        }
    };
    Some(misgrouped(cx, shift, &sum, fix))
}

fn beside_logic(cx: &Context, call: &Binary, outer: &Binary) -> Option<Finding> {
    let (name, span) = (cx.operator(call), cx.span(call.expr));
    let is_looser_in_logic = match outer.precedence {
        Precedence::Equality | Precedence::Comparison => name != "xor",
        Precedence::Conjunction => name == "or",
        _ => false,
    };
    let fix = match () {
        _ if !is_looser_in_logic || cx.class(call.expr) != Some(ClassId::BOOLEAN) => return None,
        _ if outer.right_span == span => Edit::parenthesize(outer.left_span.start, call.left_span.end),
        _ if outer.left_span == span => Edit::parenthesize(call.right_span.start, outer.right_span.end),
        _ => return None,
    };
    Some(misgrouped(cx, outer, call, fix))
}

fn misgrouped(cx: &Context, outer: &Binary, inner: &Binary, fix: Vec<Edit>) -> Finding {
    let (span, [first, second]) = (cx.span(inner.expr), [inner, outer].map(|binary| cx.operator(binary)));
    RULE.finding(span, format!("`{first}` binds tighter than `{second}`"))
        .labelled(format!("all of this is one operand of `{second}`"))
        .contrast(cx.sketch(outer.expr, &fix), cx.sketch(outer.expr, &Edit::parenthesize(span.start, span.end)))
        .proved_by(outer.expr)
        .fixed_by(format!("Parenthesise the `{second}`"), fix)
}
