//! Keeps the precision of each operation, which GLSL ES takes from its operands (GLSL ES 3.20, section 4.7.3).
//!
//! Within the optimizer, `Expr::precision` is what the source asks for; the printed code has at least that. An
//! operand may be replaced by one of lower precision only where another operand supplies it. A constant may always
//! replace one: it keeps the precision of what it replaced, and `finish::constants` puts it in a variable if that
//! still matters.

use crate::ir::*;

/// The precision that the consumer of a value works at, however low that of the value itself is.
pub type ContextPrecision = Option<Precision>;

/// The context of a value that is only stored, passed or tested, or in a language where precision means nothing.
pub const UNCONSTRAINED: ContextPrecision = Some(Precision::High);

/// How an operation depends on the precision of one operand.
#[derive(PartialEq)]
enum Influence {
    /// Not at all.
    None,
    /// The operation is exact, and its result has the operand's precision.
    Passes,
    /// The operation works at the highest precision among the operands that share in it.
    Shared,
    /// The operation may take its precision from this operand alone.
    Alone,
}

#[inline(always)]
fn influence(shader: &Shader, parent: &Expr, index: usize) -> Influence {
    use ExprKind::*;
    let operand = |index| shader.exprs[parent.kind.operands().get(index, shader)].ty;
    match (parent.kind, index) {
        (Swizzle(..) | Index(..) | Unary(UnaryOp::Plus | UnaryOp::Negate, _), 0) | (Sequence(..), 1) => {
            Influence::Passes
        }
        // On Mesa: see `reliable_precision`.
        (Assign(None, ..), 1) => Influence::Passes,
        (Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, ..), 0) => Influence::Alone,
        (Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight, ..), _) | (Select(..), 0) => Influence::None,
        // Each member has the precision that it is declared with.
        (Construct(_), _) if matches!(parent.ty, Type::Struct(_)) => Influence::None,
        (Construct(list), 0) if list.count() == 1 && operand(0).scalar() == parent.ty.scalar() => Influence::Passes,
        (Binary(..) | Select(..) | Construct(_) | Assign(Some(_), ..), _) => Influence::Shared,
        // A texture or image function has the precision of its sampler or image.
        (Builtin(..), 0) if operand(0).is_opaque() => Influence::Alone,
        (Builtin(..), _) if operand(0).is_opaque() => Influence::None,
        (Builtin(builtin, _), _)
            if builtin.is_constant_foldable() && operand(index).scalar() == Some(Scalar::Float) =>
        {
            Influence::Shared
        }
        (Builtin(..) | Unary(..) | Convert(_), _) => Influence::Alone,
        _ => Influence::None,
    }
}

/// The precision that every driver gives `node`. An assignment has that of its target, but on Mesa that of its value.
fn reliable_precision(shader: &Shader, node: &Expr) -> Option<Precision> {
    let (mut value, mut is_assigned) = (node, false);
    while let Some(operand) = passed_operand(shader, value) {
        is_assigned |= matches!(value.kind, ExprKind::Assign(..));
        value = &shader.exprs[operand];
    }
    match value.kind {
        _ if !is_assigned => node.precision,
        ExprKind::Constant(_) => None,
        _ => node.precision.min(value.precision),
    }
}

/// The operand that passes its precision on to `node`, which only a first or second one can.
fn passed_operand(shader: &Shader, node: &Expr) -> Option<ExprId> {
    let operands = node.kind.operands();
    let index = (0..operands.count().min(2)).find(|&index| influence(shader, node, index) == Influence::Passes)?;
    Some(operands.get(index, shader))
}

/// The context of operand `index` of `parent`, whose own context is `outer`.
pub fn operand_context(shader: &Shader, parent: &Expr, index: usize, outer: ContextPrecision) -> ContextPrecision {
    /// Looking at only so many siblings keeps a long constructor linear.
    const MAX_SIBLINGS: usize = 16;
    match influence(shader, parent, index) {
        Influence::None => UNCONSTRAINED,
        Influence::Passes => outer,
        Influence::Alone => None,
        Influence::Shared => {
            let operands = parent.kind.operands();
            let scalar = shader.exprs[operands.get(index, shader)].ty.scalar();
            let mut highest = None;
            for other in 0..operands.count().min(MAX_SIBLINGS) {
                let sibling = &shader.exprs[operands.get(other, shader)];
                // A constant is printed as a literal, which has no precision to lend.
                if other != index && sibling.ty.scalar() == scalar && !matches!(sibling.kind, ExprKind::Constant(_)) {
                    highest = highest.max(reliable_precision(shader, sibling));
                }
            }
            highest
        }
    }
}

/// Gives an exact operation the precision of its operand, which may have been replaced.
pub fn inherit_from_operand(shader: &mut Shader, expr: ExprId) {
    // A quick way out for the commonest operations, each of which keeps the precision that it has.
    if let ExprKind::Binary(..) | ExprKind::Builtin(..) | ExprKind::Assign(..) = shader.exprs[expr].kind {
        return;
    }
    if let Some(operand) = passed_operand(shader, &shader.exprs[expr]) {
        shader.exprs[expr].precision = shader.exprs[operand].precision;
    }
}

/// The node to put in the place of `old` so that it is `new`, unless that would lower the precision of its consumer.
pub fn replacement(shader: &Shader, old: &Expr, new: Expr, context: ContextPrecision) -> Option<Expr> {
    match (new.kind, context) {
        (ExprKind::Constant(_), _) => Some(Expr { precision: old.precision, ..new }),
        (_, UNCONSTRAINED) => Some(new),
        _ => (reliable_precision(shader, &new) >= old.precision || context >= old.precision).then_some(new),
    }
}
