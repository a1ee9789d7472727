use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "nullable-to-string",
    family: Family::Resolution,
    is_default: false,
    summary: "`toString()` and `+` on null give the text \"null\".",
    why: "The member `toString` cannot be called on a nullable value, so resolution goes on to the extensions \
        `Any?.toString()` and `String?.plus`. Both accept null and spell it out. The result is an ordinary \
        string of four letters, which no later check for null or for emptiness catches.",
    reports: "`toString()`, `+` or `+=` on a receiver whose type is marked with `?`. Templates and values of a type \
        parameter are left alone.",
    fix: "Deal with null first: `?.toString()`, `orEmpty()` or `?:`.",
    example: example!("nullable-to-string"),
    check: Check::Expression(&[On::Call], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let name =
        cx.call(expr).map(|call| call.callee.name).filter(|&name| matches!(name, Name::TO_STRING | Name::PLUS))?;
    let call = cx.resolved(expr).filter(|call| call.symbol.package == Name::KOTLIN && call.symbol.owner.is_none())?;
    let receiver = call.access.receiver.filter(|&it| cx.m.is_marked_nullable(cx.ty(it)) && cx.is_known(cx.ty(it)))?;
    let (value, whole) = (cx.quoted(receiver), cx.span(expr));
    let (span, fix) = match cx.binary(expr) {
        Some(sum) => {
            let is_text = cx.class(receiver) == Some(ClassId::STRING);
            let suffixable = if matches!(cx[receiver].kind, ExprKind::SafeCall { .. }) {
                vec![Edit::insert(sum.left_span.end, ".orEmpty()")]
            } else {
                cx.append(receiver, sum.left_span, ".orEmpty()")
            };
            (sum.operator, is_text.then_some(suffixable))
        }
        None if name == Name::TO_STRING => {
            let dot = cx.next_token(cx.after_parentheses(cx.span(receiver).end));
            (Span::new(dot, whole.end), Some(vec![Edit::insert(dot, "?"), Edit::insert(whole.end, ".orEmpty()")]))
        }
        None => (call.access.name_span, None),
    };
    let reads_as = fix.as_ref().map_or_else(|| format!("no text for a null `{value}`"), |fix| cx.sketch(expr, fix));
    Some(
        RULE.finding(span, format!("when `{value}` is null, this gives the text \"null\""))
            .labelled("accepts null, and spells it out")
            .related(
                Some(cx.span(receiver)).filter(|it| it.end <= span.start),
                format!("of type `{}`", cx.type_name(receiver)),
            )
            .contrast(reads_as, format!("the extension `{}`", cx.m.readable_signature(call.resolution.callable)))
            .proved_by(expr)
            .fixed_by("Use an empty string for null", fix),
    )
}
