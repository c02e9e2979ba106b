//! Keeps in range each constant index whose value only the driver knows.
//!
//! An index out of range is undefined when it is a variable, and a compile error once propagation has made it a
//! constant (GLSL 4.60, section 4.1.9), even in code that never runs. Literals are clamped as they are folded. This
//! does the rest, such as a remainder of a negative number, which is undefined and so is not folded:
//!
//! ```glsl
//! int i = -1; f(ring[i % 4]);
//! // becomes
//! f(ring[-1 % 4 < 0 ? 0 : -1 % 4 > 3 ? 3 : -1 % 4]);
//! ```

use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::optimize::{Optimizer, tree};

/// An index is written three times, so one with more nodes than this takes the value that the checker gives it; or, if
/// that depends on the device, stays as it is.
const MAX_REPEATED_NODES: usize = 32;

impl Optimizer<'_> {
    pub(super) fn clamp_constant_indices(&mut self) {
        let (shader, mut accesses) = (&mut *self.shader, Vec::new());
        for body in self.usage.live_bodies(shader) {
            shader.walk_body_exprs(body, &mut |expr| {
                if let ExprKind::Index(base, index) = shader.exprs[expr].kind
                    && may_be_out_of_range(shader, shader.exprs[base].ty, index)
                {
                    accesses.push((base, index));
                }
            });
        }
        // Inner accesses come first, so that an outer index is measured with all that it has gained.
        for (base, index) in accesses.into_iter().rev() {
            clamp(shader, shader.exprs[base].ty, index);
        }
    }
}

fn may_be_out_of_range(shader: &Shader, indexed: Type, index: ExprId) -> bool {
    let length = shader.array(indexed).map(|array| array.length);
    match (tree::constant_index(shader, index), length) {
        // The index is what gives such an array its length.
        (_, Some(Length::Implicit)) => false,
        (Some(position), Some(Length::Symbolic(_, default))) => position >= default as usize,
        (Some(_), _) => false,
        (None, _) => match shader.constancy(index) {
            Constancy::Fixed => true,
            Constancy::Device => !fits_ordinary_device(shader, indexed, index),
            // No compiler holds an index to a range if it is made from a specialization constant.
            Constancy::Pipeline | Constancy::Runtime => false,
        },
    }
}

/// Whether `index` is in range with the limits that the checker assumes. It always is where the author wrote it.
fn fits_ordinary_device(shader: &Shader, indexed: Type, index: ExprId) -> bool {
    let position = evaluate(shader, index, Mode::Defaults).and_then(|value| value[0].integer());
    position.is_some_and(|position| (0..shader.part_count(indexed).into()).contains(&position))
}

fn clamp(shader: &mut Shader, indexed: Type, index: ExprId) {
    let Expr { ty, span, .. } = shader.exprs[index];
    let Some(scalar) = ty.scalar() else { return };
    let mut nodes = 0;
    shader.walk_expr(index, &mut |_| nodes += 1);
    if nodes > MAX_REPEATED_NODES {
        if shader.constancy(index) != Constancy::Fixed {
            return;
        }
        let Some(value) = evaluate(shader, index, Mode::Defaults) else { return };
        shader.exprs[index].kind = ExprKind::Constant(shader.numbers.add(&value));
    }
    let mut clamped = shader.copy_expr(index);
    // A literal that is known not to be negative needs no lower bound.
    let zero = tree::constant_index(shader, index).is_none().then(|| shader.at(span).number(scalar, 0));
    let bounds = [(BinaryOp::Greater, last_position(shader, indexed, index)), (BinaryOp::Less, zero)];
    for (is_beyond, bound) in bounds {
        let Some(bound) = bound else { continue };
        let (value, limit) = (shader.copy_expr(index), shader.copy_expr(bound));
        let mut at = shader.at(span);
        let condition = at.compare(is_beyond, value, limit);
        clamped = at.expr(ExprKind::Select(condition, bound, clamped), ty);
    }
    shader.replace_expr(index, clamped);
}

/// The highest index of `indexed`, in the type of `index`, unless it is known only when the shader runs.
fn last_position(shader: &mut Shader, indexed: Type, index: ExprId) -> Option<ExprId> {
    let Expr { ty, span, .. } = shader.exprs[index];
    match (shader.length_constancy(indexed), shader.array(indexed).map(|array| array.length)) {
        (Constancy::Fixed, _) => {
            let last = i64::from(shader.part_count(indexed)) - 1;
            Some(shader.at(span).number(ty.scalar()?, last))
        }
        (_, Some(Length::Symbolic(length, _))) => {
            let (length, one) = (shader.copy_expr(length), shader.at(span).number(ty.scalar()?, 1));
            let length = if shader.exprs[length].ty == ty { length } else { shader.at(span).construct(ty, &[length]) };
            Some(shader.at(span).expr(ExprKind::Binary(BinaryOp::Subtract, length, one), ty))
        }
        _ => None,
    }
}
