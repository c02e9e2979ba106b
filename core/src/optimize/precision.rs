//! Keeps the precision of each operation, which GLSL ES takes from its operands.
//!
//! Within the optimizer, `Expr::precision` is what the source asks for; the printed code has at least that. An
//! operand may be replaced by one of lower precision only where something else supplies it. A constant may always
//! stand in: it keeps the precision of what it replaced, and `constants` puts it in a variable if that still matters.

use crate::ir::*;

/// The precision that the consumer of a value works at whatever the value's own is.
pub type Floor = Option<Precision>;

/// The floor where a value is only stored, passed or tested, or where precision means nothing.
pub const ANY: Floor = Some(Precision::High);

/// How an operation depends on the precision of one operand.
#[derive(PartialEq)]
pub enum Influence {
    /// Not at all.
    None,
    /// The operation is exact, and its result has the operand's precision.
    Passes,
    /// The operation works at the highest precision among the operands that share in it.
    Shared,
    /// The operation may take its precision from this operand alone.
    Alone,
}

pub fn influence(shader: &Shader, parent: &Expr, index: usize) -> Influence {
    use ExprKind::*;
    let operand = |index| shader.exprs[parent.kind.operands().get(index, shader)].ty;
    match (parent.kind, index) {
        (Swizzle(..) | Index(..) | Unary(UnaryOp::Plus | UnaryOp::Negate, _), 0) | (Sequence(..), 1) => {
            Influence::Passes
        }
        (Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, ..), 0) => Influence::Alone,
        (Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, ..), _) | (Select(..), 0) => Influence::None,
        (Construct(_), _) if matches!(parent.ty, Type::Struct(_)) => Influence::None,
        (Construct(list), 0) if list.count() == 1 && operand(0).scalar() == parent.ty.scalar() => Influence::Passes,
        (Binary(..) | Select(..) | Construct(_) | Assign(Some(_), ..), _) => Influence::Shared,
        (Builtin(..), _) if operand(0).is_opaque() => {
            if index == 0 {
                Influence::Alone
            } else {
                Influence::None
            }
        }
        (Builtin(builtin, _), _)
            if builtin.is_constant_foldable() && operand(index).scalar() == Some(Scalar::Float) =>
        {
            Influence::Shared
        }
        (Builtin(..) | Unary(..) | Convert(_), _) => Influence::Alone,
        _ => Influence::None,
    }
}

/// The floor for operand `index` of `parent`, whose own floor is `above`.
pub fn floor(shader: &Shader, parent: &Expr, index: usize, above: Floor) -> Floor {
    /// Looking at only so many siblings keeps a long constructor linear.
    const REACH: usize = 16;
    match influence(shader, parent, index) {
        Influence::None => ANY,
        Influence::Passes => above,
        Influence::Alone => None,
        Influence::Shared => {
            let (operands, mut floor, mut other) = (parent.kind.operands(), None, 0);
            let scalar = shader.exprs[operands.get(index, shader)].ty.scalar();
            while other < operands.count().min(REACH) {
                let sibling = &shader.exprs[operands.get(other, shader)];
                if other != index && sibling.ty.scalar() == scalar && !matches!(sibling.kind, ExprKind::Constant(_)) {
                    floor = floor.max(sibling.precision);
                }
                other += 1;
            }
            floor
        }
    }
}

/// Gives an exact operation the precision of its operand, which may have been replaced.
pub fn pass_up(shader: &mut Shader, expr: ExprId) {
    let (node, operands) = (shader.exprs[expr], shader.exprs[expr].kind.operands());
    for index in 0..operands.count().min(2) {
        if influence(shader, &node, index) == Influence::Passes {
            shader.exprs[expr].precision = shader.exprs[operands.get(index, shader)].precision;
        }
    }
}

/// What to put in the place of `old` so that it is `new`, unless that would lower the precision of its consumer.
#[inline(always)]
pub fn stand_in(old: &Expr, new: Expr, floor: Floor) -> Option<Expr> {
    match (new.kind, floor) {
        (ExprKind::Constant(_), _) => Some(Expr { precision: old.precision, ..new }),
        (_, ANY) => Some(new),
        _ => (new.precision >= old.precision || floor >= old.precision).then_some(new),
    }
}
