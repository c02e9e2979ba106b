//! Operators and implicit conversions that the target lacks.
//!
//! ```glsl
//! int a = i % j, b = ~i;
//! float f = i;
//! // becomes, in ES 1.00,
//! int a = remainder(i, j), b = -1 - i;
//! float f = float(i);
//! ```

use super::pass::Pass;
use super::polyfill::Polyfills;
use crate::ir::*;
use crate::language::feature;

pub fn lower(pass: &mut Pass) {
    // Under other conversion rules a call may resolve to another overload, so all conversions become explicit if any
    // rule differs.
    let rules = [feature::INT_TO_FLOAT, feature::INT_TO_UINT, feature::RANKED_OVERLOADS, feature::RETURN_CONVERSION];
    let needs_explicit_conversions = rules.iter().any(|rule| pass.loses(rule));
    let has_integer_operators = !pass.lacks(&feature::INTEGER_OPERATORS);
    let mut polyfills = Polyfills::default();
    for id in pass.shader.exprs.ids() {
        let Expr { kind, ty, span, .. } = pass.shader.exprs[id];
        let new = match kind {
            ExprKind::Convert(operand) if needs_explicit_conversions => pass.shader.at(span).construct(ty, &[operand]),
            // GLSL 4.20 can swizzle a scalar. A constructor does the same in every version.
            ExprKind::Swizzle(base, _) if matches!(pass.shader.exprs[base].ty, Type::Scalar(_)) => {
                if ty.components() == 1 { base } else { pass.shader.at(span).construct(ty, &[base]) }
            }
            ExprKind::Length(operand) => match constant_length(pass, operand) {
                Some(length) => pass.shader.at(span).int(length),
                None => continue,
            },
            // Some versions take a comma in a constant expression, and others do not.
            ExprKind::Sequence(..) if pass.lacks(&feature::CONSTANT_SEQUENCE) && pass.fold(id) => continue,
            // The remaining arms are for GLSL 1.10, 1.20 and ES 1.00, which have no `%` and no bit operators.
            _ if has_integer_operators => continue,
            // In two's complement, `~x` is `-1 - x`.
            ExprKind::Unary(UnaryOp::BitNot, operand) if ty.scalar() == Some(Scalar::Int) => {
                let mut at = pass.shader.at(span);
                let minus_one = at.number(Scalar::Int, -1);
                at.expr(ExprKind::Binary(BinaryOp::Subtract, minus_one, operand), ty)
            }
            ExprKind::Binary(op, left, right) if is_integer_operator(op) && !pass.fold(id) => {
                let Some(call) = polyfills.operator(pass, op, id, [left, right]) else { continue };
                call
            }
            // `a %= b` becomes `a = remainder(a, b)`, which evaluates `a` twice.
            ExprKind::Assign(Some(op), target, value)
                if is_integer_operator(op) && pass.shader.is_repeatable(target) && pass.shader.is_repeatable(value) =>
            {
                let old = pass.shader.copy_expr(target);
                let Some(call) = polyfills.operator(pass, op, id, [old, value]) else { continue };
                pass.shader.at(span).expr(ExprKind::Assign(None, target, call), ty)
            }
            _ => continue,
        };
        pass.shader.replace_expr(id, new);
    }
}

fn is_integer_operator(op: BinaryOp) -> bool {
    use BinaryOp::*;
    matches!(op, Remainder | ShiftLeft | ShiftRight | BitAnd | BitXor | BitOr)
}

/// The value of `.length()` on `operand`, if the target has no such method.
fn constant_length(pass: &Pass, operand: ExprId) -> Option<u32> {
    let length = match pass.shader.exprs[operand].ty {
        Type::Array(id) if pass.lacks(&feature::ARRAY_VALUES) => pass.shader.arrays[id].length.known()?,
        Type::Vector(_, size) | Type::Matrix(_, size, _) if pass.lacks(&feature::VECTOR_LENGTH) => size.into(),
        _ => return None,
    };
    pass.shader.is_repeatable(operand).then_some(length)
}
