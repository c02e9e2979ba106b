//! Tells the floats that are never `-0.0`. Adding `0.0` changes no other value.
//!
//! ```glsl
//! 0.0 + abs(a) + (0.0 + b)
//! // becomes
//! abs(a) + (0.0 + b)
//! ```

use crate::ir::*;
use crate::language::builtins::{Geometry, Math, Operation};
use crate::optimize::tree;

/// How many levels of operands are looked at.
const MAX_DEPTH: u32 = 4;

/// Whether no component of the float `expr` can be `-0.0`.
pub fn lacks_negative_zero(shader: &Shader, expr: ExprId) -> bool {
    lacks_within(shader, expr, MAX_DEPTH)
}

fn lacks_within(shader: &Shader, expr: ExprId, levels: u32) -> bool {
    let Expr { kind, ty, .. } = shader.exprs[expr];
    let lacks = |operand| levels > 0 && lacks_within(shader, operand, levels - 1);
    let operand = |index| kind.operands().get(index, shader);
    match kind {
        _ if ty.scalar().is_some_and(|scalar| !scalar.is_float()) => true,
        ExprKind::Constant(list) => shader.numbers[list]
            .iter()
            .all(|number| matches!(*number, Number::Float(value) if value.is_sign_positive())),
        // Terms that cancel may leave a tiny negative number, which a GPU flushes to `-0.0`.
        ExprKind::Binary(BinaryOp::Add, a, b) => lacks(a) && lacks(b),
        ExprKind::Swizzle(a, _) => lacks(a),
        ExprKind::Binary(BinaryOp::Multiply, a, b) => is_square(shader, a, b),
        ExprKind::Select(_, a, b) => lacks(a) && lacks(b),
        // A conversion to a narrower float may round to `-0.0`.
        ExprKind::Convert(_) | ExprKind::Construct(_) => (0..kind.operands().count()).map(operand).all(|value| {
            shader.exprs[value].ty.scalar().is_some_and(|from| !from.is_float() || Some(from) == ty.scalar())
                && lacks(value)
        }),
        ExprKind::Builtin(builtin, _) => match builtin.operation() {
            Operation::Math(Math::Abs | Math::Exp | Math::Exp2 | Math::Step) => true,
            Operation::Geometry(Geometry::Length | Geometry::Distance) => true,
            Operation::Geometry(Geometry::Dot) => is_square(shader, operand(0), operand(1)),
            Operation::Math(Math::Pow) => {
                matches!(tree::splat_value(shader, operand(1)), Some(Number::Float(power)) if power % 2.0 == 0.0)
            }
            _ => false,
        },
        _ => false,
    }
}

fn is_square(shader: &Shader, a: ExprId, b: ExprId) -> bool {
    // Two reads of memory may differ.
    let is_local = |root: VariableId| {
        matches!(shader.variables[root].qualifiers.storage, Storage::Plain | Storage::In | Storage::Uniform)
    };
    !matches!(shader.exprs[a].ty, Type::Matrix(..))
        && tree::access_chain_root(shader, a).is_some_and(is_local)
        && shader.same_expr(a, b)
}
