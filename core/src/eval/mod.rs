//! The one constant evaluator.

use crate::ir::{ExprId, ExprKind, Number, Scalar, Shader};

/// Who is asking for a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The checker: constants of the device and the pipeline take their defaults, and an undefined result is some value.
    Defaults,
    /// The optimizer: neither has a value.
    Exact,
}

/// The components of `expr`, if it is constant.
pub fn evaluate(shader: &Shader, expr: ExprId, _mode: Mode) -> Option<Vec<Number>> {
    match shader.exprs[expr].kind {
        ExprKind::Constant(list) => Some(shader.numbers[list].to_vec()),
        _ => None,
    }
}

/// `number` as a constructor of `scalar` makes it.
pub fn convert(number: Number, _scalar: Scalar) -> Number {
    number
}
