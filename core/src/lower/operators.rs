//! Operators and conversions that the target lacks.

use super::pass::Pass;
use super::polyfill::Polyfills;
use crate::ir::*;
use crate::language::feature;

pub fn lower(pass: &mut Pass) {
    // With other conversions a call may find another overload, so all are spelled out where any rule differs.
    let rules = [feature::INT_TO_FLOAT, feature::INT_TO_UINT, feature::RANKED_OVERLOADS, feature::RETURN_CONVERSION];
    let spells_conversions = rules.iter().any(|rule| pass.loses(rule));
    let has_integer_operators = !pass.lacks(&feature::INTEGER_OPERATORS);
    let mut polyfills = Polyfills::default();
    for id in pass.shader.exprs.ids() {
        let Expr { kind, ty, span, .. } = pass.shader.exprs[id];
        let new = match kind {
            ExprKind::Convert(operand) if spells_conversions => pass.shader.at(span).construct(ty, &[operand]),
            ExprKind::Swizzle(base, _) if matches!(pass.shader.exprs[base].ty, Type::Scalar(_)) => {
                if ty.components() == 1 { base } else { pass.shader.at(span).construct(ty, &[base]) }
            }
            ExprKind::Length(operand) => match length(pass, operand) {
                Some(length) => pass.shader.at(span).int(length),
                None => continue,
            },
            ExprKind::Sequence(..) if pass.lacks(&feature::CONSTANT_SEQUENCE) && pass.fold(id) => continue,
            _ if has_integer_operators => continue,
            ExprKind::Unary(UnaryOp::BitNot, operand) if ty.scalar() == Some(Scalar::Int) => {
                let mut at = pass.shader.at(span);
                let minus_one = at.constant(Type::INT, &[Number::Int(-1)]);
                at.expr(ExprKind::Binary(BinaryOp::Subtract, minus_one, operand), ty)
            }
            ExprKind::Binary(op, left, right) if is_integer_operator(op) && !pass.fold(id) => {
                let Some(call) = polyfills.operator(pass, op, id, [left, right]) else { continue };
                call
            }
            ExprKind::Assign(Some(op), target, value)
                if is_integer_operator(op) && [target, value].iter().all(|&it| pass.shader.is_repeatable(it)) =>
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
fn length(pass: &Pass, operand: ExprId) -> Option<u32> {
    let length = match pass.shader.exprs[operand].ty {
        Type::Array(id) if pass.lacks(&feature::ARRAY_VALUES) => pass.shader.arrays[id].length.known()?,
        Type::Vector(_, size) | Type::Matrix(_, size, _) if pass.lacks(&feature::VECTOR_LENGTH) => size.into(),
        _ => return None,
    };
    pass.shader.is_repeatable(operand).then_some(length)
}
