use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "float-equality-by-static-type",
    family: Family::Polymorphism,
    is_default: true,
    summary: "The same two floating-point values compare differently once they are boxed.",
    why: "When both operands are declared as `Double` or `Float`, comparison follows IEEE 754: NaN equals nothing, \
        and -0.0 equals 0.0. Under any other type, and inside collections and data classes, `equals` and \
        `compareTo` decide: NaN equals itself, and -0.0 is less than 0.0.",
    reports: "A comparison of floating-point values through `Any`, `Number`, `Comparable` or a type parameter, and one \
        of collections or data classes that are built with NaN or -0.0. A comparison with an ordinary constant \
        is left alone.",
    fix: "Keep the static type `Double` or `Float`, and test for NaN with `isNaN()`.",
    example: example!("float-equality-by-static-type"),
    check: Check::Expression(&[On::Equality, On::Call], check),
};

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let (left, right, is_operator) = match cx[expr].kind {
        ExprKind::Equality { operator: EqualityOperator::Equal | EqualityOperator::NotEqual, left, right } => {
            (left, right, true)
        }
        ExprKind::Call(call) if matches!(call.callee.name, Name::EQUALS | Name::COMPARE_TO | Name::CONTAINS) => {
            (call.callee.receiver?, *cx[call.arguments].first()?, cx.sugar(expr) == Sugar::Comparison)
        }
        _ => return None,
    };
    let operands = [left, right];
    if is_operator && operands.iter().all(|&it| is_float(cx, it)) || !operands.iter().all(|&it| may_hold_float(cx, it))
    {
        return None;
    }
    let origins = operands.map(|operand| cx.origins(operand));
    let is_ordinary = |&value: &ExprId| cx.number(value).is_some_and(|number| number != 0.0);
    let are_floats = origins.iter().all(|side| side.iter().any(|&it| is_float(cx, it) && !is_ordinary(&it)));
    let has_special = origins.iter().flatten().any(|&it| {
        is_special(cx, it) || cx.flat_arguments(it).any(|part| cx.origins(part).iter().any(|&it| is_special(cx, it)))
    });
    let boxed = operands.into_iter().find(|&it| !is_float(cx, it));
    let is_range =
        cx.is_a(cx.ty(left), "kotlin/ranges/ClosedRange") || cx.is_a(cx.ty(left), "kotlin/ranges/OpenEndRange");
    if is_range || !(has_special || are_floats && boxed.is_some()) {
        return None;
    }
    let method = if cx.name(expr) == "compareTo" { "compareTo" } else { "equals" };
    Some(
        RULE.finding(cx.span(expr), format!("these floating-point values are compared by `{method}`, not as numbers"))
            .labelled("here NaN equals NaN, and -0.0 differs from 0.0")
            .related(
                boxed.and_then(|it| Some(cx[cx.variable(cx.place(it)?)?].header.name_span)),
                format!("declared as `{}`", cx.type_name(boxed.unwrap_or(left))),
            )
            .contrast(
                "a comparison of numbers, in which 0.0 equals -0.0 and NaN equals nothing",
                format!(
                    "`{}.{}({})`, on boxes",
                    cx.quoted(left),
                    if cx.call(expr).is_some() { cx.name(expr) } else { method },
                    cx.quoted(right)
                ),
            )
            .proved_by(expr)
            .fixed_by("Compare them as numbers", unbox(cx, expr)),
    )
}

fn is_float(cx: &Context, value: ExprId) -> bool {
    cx.m.class_bounds(cx.ty(value))
        .iter()
        .any(|&bound| matches!(cx.m.class_of(bound), Some(ClassId::DOUBLE | ClassId::FLOAT)))
}

/// Rules out most operands by their type, before values are followed.
fn may_hold_float(cx: &Context, value: ExprId) -> bool {
    let (m, ty) = (cx.m, cx.ty(value));
    let is_floating = |ty| matches!(m.class_of(ty), Some(ClassId::DOUBLE | ClassId::FLOAT));
    match m.class_of(ty) {
        None => cx.is_known(ty),
        Some(ClassId::ANY | ClassId::NUMBER | ClassId::COMPARABLE | ClassId::DOUBLE | ClassId::FLOAT) => true,
        Some(class) => {
            m.arguments(ty).iter().any(|it| is_floating(it.ty)) && !cx.is_array(ty)
                || m.class(class).is_some_and(|it| it.status.is(Modifiers::DATA))
        }
    }
}

/// NaN or -0.0, as they are usually written.
fn is_special(cx: &Context, value: ExprId) -> bool {
    let is_zero = |operand| cx.number(operand) == Some(0.0);
    is_float(cx, value)
        && match cx.name(value) {
            "NaN" => true,
            "unaryMinus" | "div" => cx
                .call(value)
                .is_some_and(|call| call.callee.receiver.is_some_and(is_zero) && cx.flat_arguments(value).all(is_zero)),
            _ => false,
        }
}

/// Casts both operands, if every value that reaches them has one floating-point type.
fn unbox(cx: &Context, expr: ExprId) -> Option<Vec<Edit>> {
    let comparison = cx.binary(expr).filter(|it| it.precedence == Precedence::Equality)?;
    let operands = [(comparison.left, comparison.left_span), (comparison.right, comparison.right_span)];
    let first = *cx.origins(comparison.left).first().filter(|&&first| is_float(cx, first))?;
    let is_certain = |&(operand, _): &(ExprId, Span)| {
        let is_local =
            cx.place(operand).and_then(|it| cx.variable(it)).is_some_and(|it| cx[it].kind == VariableKind::Local);
        is_local && cx.origins(operand).iter().all(|&origin| cx.ty(origin) == cx.ty(first))
    };
    let cast = |&(_, span): &(ExprId, Span)| {
        [Edit::insert(span.start, "("), Edit::insert(span.end, format!(" as {})", cx.type_name(first)))]
    };
    operands.iter().all(is_certain).then(|| operands.iter().filter(|it| !is_float(cx, it.0)).flat_map(cast).collect())
}
