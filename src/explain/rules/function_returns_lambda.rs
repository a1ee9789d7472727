use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "function-returns-lambda",
    family: Family::Syntax,
    is_default: true,
    summary: "`fun f() = { ... }` returns a lambda and runs none of it.",
    why: "After `=` comes an expression, and braces in an expression are a lambda. Calling the function only makes \
        that lambda. The code inside runs when the result is called in turn, as in `f()()`.",
    reports: "A function or getter with no declared type whose body is a lambda without `->`, unless some code calls \
        the result or passes it on as a function.",
    fix: "Remove the `=`, or write `= run { ... }`. To return a lambda on purpose, declare the function type.",
    example: example!("function-returns-lambda"),
    check: Check::Declaration(check),
};

fn check(cx: &Context, declaration: Declaration) -> Option<Finding> {
    let (header, function, ty, symbol) = match declaration {
        Declaration::Function(it) if cx[it].kind == FunctionKind::Named => {
            (cx[it].header, it, cx[it].return_type, cx[it].symbol)
        }
        Declaration::Variable(it) => (cx[it].header, cx[it].getter?, cx[it].ty, cx[it].symbol),
        _ => return None,
    };
    let ExprKind::Return { value, .. } = cx[cx.unbraced(cx[function].body?)?].kind else { return None };
    let ExprKind::Function { function: lambda, .. } = cx[value].kind else { return None };
    let is_inferred = [ty, cx[function].return_type].iter().all(|&ty| matches!(cx[ty].kind, TypeRefKind::Implicit));
    let before = cx.text_before(cx.span(value).start).trim_end();
    if cx[lambda].kind != (FunctionKind::Lambda { has_arrow: false })
        || !is_inferred
        || !cx.text(value).starts_with('{')
        || header.status.is(Modifiers::OVERRIDE)
            && cx
                .m
                .overridden(symbol?)
                .iter()
                .any(|&base| cx.m[base].return_type.get().is_some_and(|&ty| cx.m.function_family(ty).is_some()))
        || cx.project.is_result_kept(symbol?)
    {
        return None;
    }
    let (name, brace) = (cx.m.text(header.name), cx.span(value).start);
    let equals = before.strip_suffix('=').map_or(brace, |before| before.len() as u32);
    let is_statement =
        cx[function].kind == FunctionKind::Named && cx.m.is_unit(cx[cx[lambda].return_type].ty) && equals < brace;
    let (title, fix) = match is_statement {
        true => ("Remove the `=`", Edit::delete(equals, brace)),
        false => ("Run the braces", Edit::insert(brace, "run ")),
    };
    Some(
        RULE.finding(Span::new(equals, brace + 1), format!("`{name}` returns a lambda, and nothing calls it"))
            .labelled(format!("these braces make a `{}`", cx.type_name(value)))
            .contrast(
                format!("`{name}` runs the code in the braces"),
                format!("`return {}`, a lambda that has not run", cx.quoted(value)),
            )
            .proved_by(declaration)
            .fixed_by(title, vec![fix]),
    )
}
