//! The functions of whole vectors and matrices, by the formulas of the specification.

use glasswing_reflect::formulas;

use super::rounded::Rounded;
use super::{Output, Value, width};
use crate::ir::{Number, Scalar, Type};
use crate::language::builtins::Geometry;

/// The components of `value`, and zeros after them.
fn reals(value: Value, scalar: Scalar) -> [Rounded; 16] {
    let mut reals = [Rounded(0.0, scalar); 16];
    reals.iter_mut().zip(value.numbers).for_each(|(real, &number)| real.0 = width::float(number));
    reals
}

/// The linear-algebraic product. A vector on the left is a row.
pub(super) fn product(a: Value, b: Value, out: &mut Output) {
    let rows = if let Type::Matrix(_, _, rows) = a.ty { rows.into() } else { 1 };
    let (inner, a, b) = (usize::from(b.ty.shape().1), reals(a, out.scalar), reals(b, out.scalar));
    for index in 0..out.size() {
        out.push_float(formulas::product(&a, rows, &b[index / rows * inner..][..inner], index % rows).0);
    }
}

pub(super) fn call(function: Geometry, arguments: &[Value], out: &mut Output) {
    let first = arguments[0];
    let (size, rows) = (first.numbers.len(), usize::from(first.ty.shape().1));
    let [mut a, b, c] = [0, 1, 2].map(|index| reals(*arguments.get(index).unwrap_or(&first), out.scalar));
    let a = &mut a[..size];
    match function {
        Geometry::Dot => a[0] = formulas::dot(a, &b),
        Geometry::Length => a[0] = formulas::length(a),
        Geometry::Distance => a[0] = formulas::distance(a, &b),
        Geometry::Determinant => a[0] = formulas::determinant(a),
        Geometry::Normalize => formulas::normalize(a),
        Geometry::Cross => formulas::cross(a, &b),
        Geometry::FaceForward => formulas::face_forward(a, &b, &c[..size]),
        Geometry::Reflect => formulas::reflect(a, &b[..size]),
        Geometry::Refract => formulas::refract(a, &b[..size], c[0]),
        Geometry::Inverse => formulas::inverse(a),
        Geometry::Any => a[0].0 = first.numbers.contains(&Number::Bool(true)).into(),
        Geometry::All => a[0].0 = (!first.numbers.contains(&Number::Bool(false))).into(),
        Geometry::OuterProduct | Geometry::Transpose => {}
    }
    for index in 0..out.size() {
        out.push_float(match function {
            Geometry::OuterProduct => (a[index % rows] * b[index / rows]).0,
            Geometry::Transpose => a[index % (size / rows) * rows + index / (size / rows)].0,
            _ => a[index].0,
        });
    }
}
