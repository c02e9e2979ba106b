//! Constants that a precision cannot hold, or for which a built-in function has no defined result.
//!
//! ```glsl
//! mediump float far = 100000.0;      // out_of_range
//! float t = smoothstep(1.0, 0.0, x); // undefined_result
//! ```

use super::live::LiveCode;
use crate::context::Context;
use crate::diagnostics::catalogue::lint as code;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::builtins::{Builtin, Math, Operation};
use crate::source::Span;

/// The largest 16-bit float, which is what mobile GPUs use for `mediump` and `lowp`.
const LARGEST_FLOAT: f64 = 65504.0;
/// The most nodes that an argument may have to be evaluated. Without a bound, nested calls would take quadratic time.
const LARGEST_ARGUMENT: usize = 64;

/// Warns if one operand is a literal that the precision of the other cannot hold.
pub(super) fn check_operands(context: &mut Context, shader: &Shader, left: ExprId, right: ExprId) {
    match (shader.exprs[left].precision, shader.exprs[right].precision) {
        (Some(precision @ (Precision::Medium | Precision::Low)), None) => {
            check_range(context, shader, right, precision)
        }
        (None, Some(precision @ (Precision::Medium | Precision::Low))) => check_range(context, shader, left, precision),
        _ => {}
    }
}

pub(super) fn check_initializers(context: &mut Context, shader: &Shader, live: &LiveCode) {
    for variable in shader.variables.as_slice() {
        if let (Some(value), Some(precision @ (Precision::Medium | Precision::Low))) =
            (variable.initializer, variable.qualifiers.precision)
            && live.has_span(shader.exprs[value].span)
        {
            check_range(context, shader, value, precision);
        }
    }
}

fn check_range(context: &mut Context, shader: &Shader, value: ExprId, precision: Precision) {
    let (number, is_negated) = match shader.exprs[value].kind {
        ExprKind::Constant(list) => (shader.numbers.get(list, 0), false),
        ExprKind::Unary(UnaryOp::Negate, operand) => match shader.exprs[operand].kind {
            ExprKind::Constant(list) => (shader.numbers.get(list, 0), true),
            _ => return,
        },
        _ => return,
    };
    let largest = match number {
        Number::Float(value) if value > LARGEST_FLOAT => LARGEST_FLOAT,
        // `-32768` fits, though `32768` does not.
        Number::Int(value) if value > i64::from(i16::MAX) + i64::from(is_negated) => i16::MAX.into(),
        Number::Uint(value) if value > u16::MAX.into() => u16::MAX.into(),
        _ => return,
    };
    let message = format!("this constant is used as `{}`, which on mobile GPUs ends at {largest}", precision.keyword());
    context.report(code::OUT_OF_RANGE, shader.exprs[value].span, message).help("declare the variable `highp`");
}

/// Warns if the specification leaves the result of a call undefined for its constant arguments.
pub(super) fn check_call(context: &mut Context, shader: &Shader, builtin: Builtin, list: List<ExprId>, span: Span) {
    use Math::*;
    let Operation::Math(function) = builtin.operation() else { return };
    let any = |index, test: fn(f64) -> bool| {
        constant_argument(shader, list, index).is_some_and(|values| values.into_iter().any(test))
    };
    let any_pair = |first: usize, test: fn(f64, f64) -> bool| {
        let Some(a) = constant_argument(shader, list, first) else { return false };
        constant_argument(shader, list, first + 1).is_some_and(|b| a.into_iter().zip(b).any(|(a, b)| test(a, b)))
    };
    let when = match function {
        Sqrt if any(0, |x| x < 0.0) => "for a negative number",
        Pow if any(0, |x| x < 0.0) => "for a negative base",
        Pow if any_pair(0, |x, y| x == 0.0 && y <= 0.0) => "for a base of 0 and an exponent that is not positive",
        Log | Log2 | InverseSqrt if any(0, |x| x <= 0.0) => "for a number that is not positive",
        Asin | Acos if any(0, |x| x.abs() > 1.0) => "outside -1 to 1",
        Acosh if any(0, |x| x < 1.0) => "below 1",
        Atanh if any(0, |x| x.abs() >= 1.0) => "unless its argument lies between -1 and 1",
        Atan if list.count() == 2 && any_pair(0, |y, x| x == 0.0 && y == 0.0) => "when both arguments are 0",
        Mod if any(1, |y| y == 0.0) => "for a divisor of 0",
        Clamp if any_pair(1, |low, high| low > high) => "when its minimum is above its maximum",
        Smoothstep if any_pair(0, |low, high| low >= high) => "unless its first edge is below its second",
        _ => return,
    };
    let diagnostic = context.report(code::UNDEFINED_RESULT, span, format!("`{}` is undefined {when}", builtin.name()));
    if function == Smoothstep {
        diagnostic.help("for a falling edge, swap the edges and subtract the result from `1.0`");
    }
}

/// Whether `expr` may be constant and has no more nodes than `budget`, from which they are taken.
fn is_small_constant(shader: &Shader, expr: ExprId, budget: &mut usize) -> bool {
    let kind = shader.exprs[expr].kind;
    if *budget == 0 || matches!(kind, ExprKind::Variable(id) if shader.variables[id].constancy != Constancy::Fixed) {
        return false;
    }
    *budget -= 1;
    let operands = kind.operands();
    (0..operands.count()).all(|index| is_small_constant(shader, operands.get(index, shader), budget))
}

/// The components of an argument, if it is constant.
fn constant_argument(shader: &Shader, arguments: List<ExprId>, index: usize) -> Option<Vec<f64>> {
    let argument = shader.operands.get(arguments, index);
    let mut budget = LARGEST_ARGUMENT;
    if !is_small_constant(shader, argument, &mut budget) {
        return None;
    }
    let numbers = evaluate(shader, argument, Mode::Exact)?;
    let float = |number| match number {
        Number::Float(value) => Some(value),
        _ => number.integer().map(|value| value as f64),
    };
    numbers.into_iter().map(float).collect()
}
