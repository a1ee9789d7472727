use super::prelude::*;

pub(super) static RULE: Rule = Rule {
    name: "int-arithmetic-before-widening",
    family: Family::Evaluation,
    is_default: true,
    summary: "Converting the result of integer arithmetic comes too late to keep its fraction or its size.",
    why: "The type of an operation depends on its operands alone, never on where the result goes. `Int / Int` is \
        truncated and `Int * Int` wraps around at 32 bits, and only then is that result made a `Double` or a \
        `Long`.",
    reports: "An integer division whose result becomes floating point, and an `Int` product that becomes a wider \
        number, by a conversion or by a further multiplication. Small factors and constants that divide exactly or fit are left \
        alone.",
    fix: "Convert an operand first.",
    example: example!("int-arithmetic-before-widening"),
    check: Check::Expression(&[On::Call], check),
};

/// Multiplying by no more than this rarely overflows.
const SMALL_FACTOR: u64 = 16;
/// How many variables deep a constant is followed.
const MAX_LOOKUPS: u8 = 3;

fn check(cx: &Context, expr: ExprId) -> Option<Finding> {
    let (m, call) = (cx.m, cx.call(expr)?);
    let wide = cx.class(expr).filter(|&class| matches!(class, ClassId::DOUBLE | ClassId::FLOAT | ClassId::LONG))?;
    let is_conversion = matches!(cx.name(expr), "toDouble" | "toFloat" | "toLong");
    if !is_conversion && !matches!(call.callee.name, Name::TIMES | Name::DIV) {
        return None;
    }
    let mut operands = call.callee.receiver.into_iter().chain(cx.flat_arguments(expr));
    let (operand, lossy) =
        operands.find_map(|operand| Some((operand, lossy_step(cx, operand, wide, is_conversion)?)))?;
    let (narrow, wide_name) = (cx.type_name(lossy.expr), m.readable_class(wide));
    let (message, label) = match cx.operator(&lossy) {
        "/" => ("is truncated", format!("`{narrow}` division drops the fraction")),
        _ if constant(cx, lossy.expr).is_some() => ("overflows", format!("too large for an `{narrow}`")),
        _ => ("can overflow", format!("`{narrow}` arithmetic wraps around")),
    };
    let mut fix = widen_first_operand(cx, lossy, wide);
    if is_conversion && cx.sugar(expr) == Sugar::None && matches!(cx[operand].kind, ExprKind::Call(_)) {
        fix.extend(drop_conversion(cx, expr, operand));
    }
    let text = cx.quoted(lossy.expr);
    let is_mechanical = wide == ClassId::LONG || cx.operator(&lossy) != "shl";
    Some(
        RULE.finding(cx.span(lossy.expr), format!("`{text}` {message} before it becomes a `{wide_name}`"))
            .labelled(label)
            .contrast(
                cx.sketch(expr, &fix),
                format!("`{text}` in `{narrow}` arithmetic first, and only then the conversion"),
            )
            .proved_by(expr)
            .fixed_by("Convert an operand first", is_mechanical.then_some(fix)),
    )
}

/// The first operation in a tree of integer arithmetic that loses what `wide` could have kept.
fn lossy_step(cx: &Context, expr: ExprId, wide: ClassId, is_conversion: bool) -> Option<Binary> {
    let narrow = cx.class(expr).filter(|&class| class == ClassId::INT || class == ClassId::LONG && wide != class)?;
    let step = cx.binary(expr).filter(|step| cx.resolved(step.expr).is_some_and(|it| cx.is_standard(it.symbol)))?;
    let (left, right) = (constant(cx, step.left), constant(cx, step.right));
    let overflows =
        narrow == ClassId::INT && constant(cx, step.expr).is_some_and(|value| i32::try_from(value).is_err());
    let is_small = |factor: Option<i64>| factor.is_some_and(|it| it.unsigned_abs() <= SMALL_FACTOR);
    let is_harmless = left.is_some() && right.is_some() || is_small(left) || is_small(right);
    let is_lossy = match cx.operator(&step) {
        "/" => wide != ClassId::LONG && left.zip(right).is_none_or(|(left, right)| left.checked_rem(right) != Some(0)),
        "*" => overflows || !is_harmless && narrow == ClassId::INT && wide == ClassId::LONG,
        "+" | "-" => overflows,
        "shl" => overflows || is_conversion && wide == ClassId::LONG && right.is_none_or(|distance| distance >= 32),
        _ => return None,
    };
    let inner = || [step.left, step.right].into_iter().find_map(|operand| lossy_step(cx, operand, wide, is_conversion));
    if is_lossy { Some(step) } else { inner() }
}

/// The value of arithmetic on constants, as it would be with no limit on its size.
fn constant(cx: &Context, expr: ExprId) -> Option<i64> {
    constant_within(cx, expr, MAX_LOOKUPS)
}

fn constant_within(cx: &Context, expr: ExprId, lookups: u8) -> Option<i64> {
    let expr = cx.written(expr);
    let Some(step) = cx.binary(expr) else {
        if let Some(Literal::Integer(_, value)) = cx.literal(expr).or_else(|| cx.resolved(expr)?.symbol.constant) {
            return Some(value);
        }
        let variable = &cx[cx.variable(cx.place(expr)?)?];
        let is_fixed = variable.kind != VariableKind::Parameter && !variable.header.status.is(Modifiers::MUTABLE);
        return constant_within(cx, variable.initializer.filter(|_| is_fixed)?, lookups.checked_sub(1)?);
    };
    let (right, left) = (constant_within(cx, step.right, lookups)?, constant_within(cx, step.left, lookups)?);
    match cx.operator(&step) {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "shl" => left.checked_shl(right.try_into().ok()?),
        _ => None,
    }
}

fn widen_first_operand(cx: &Context, step: Binary, wide: ClassId) -> Vec<Edit> {
    let first = cx.chain(step).take_while(|it| it.precedence >= Precedence::Additive).last().unwrap_or(step);
    let is_decimal = cx.source.slice(first.left_span).bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    match wide {
        ClassId::LONG if is_decimal => vec![Edit::insert(first.left_span.end, "L")],
        ClassId::DOUBLE if is_decimal => vec![Edit::insert(first.left_span.end, ".0")],
        _ => cx.append(first.left, first.left_span, &format!(".to{}()", cx.m.readable_class(wide))),
    }
}

/// Removes the conversion, and the parentheses too unless an operator or a call applies to the result.
fn drop_conversion(cx: &Context, conversion: ExprId, operand: ExprId) -> Vec<Edit> {
    let (whole, inner) = (cx.span(conversion), cx.span(operand));
    let is_operand = cx.parent().is_some_and(|parent| {
        cx.binary(parent).is_some()
            || cx.span(parent) != whole && (cx.span(parent).start == whole.start || cx.sugar(parent) == Sugar::Operator)
    });
    match is_operand {
        true => vec![Edit::delete(cx.after_parentheses(inner.end), whole.end)],
        false => vec![Edit::delete(whole.start, inner.start), Edit::delete(inner.end, whole.end)],
    }
}
