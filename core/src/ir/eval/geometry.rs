//! The functions of whole vectors and matrices, by the formulas of the specification.

use super::{Output, Value, width};
use crate::ir::{Number, Type};
use crate::language::builtins::Geometry;

/// The sum of so many products, rounded at each step.
fn sum(count: usize, out: &Output, product: impl Fn(usize) -> f64) -> f64 {
    (1..count).fold(out.round(product(0)), |sum, index| out.round(sum + out.round(product(index))))
}

/// The linear-algebraic product. A vector on the left is a row.
pub(super) fn product(a: Value, b: Value, out: &mut Output) {
    let rows = if let Type::Matrix(_, _, rows) = a.ty { rows.into() } else { 1 };
    let inner = usize::from(b.ty.shape().1);
    for index in 0..out.size() {
        let (column, row) = (index / rows, index % rows);
        out.push_float(sum(inner, out, |step| a.float(step * rows + row) * b.float(column * inner + step)));
    }
}

pub(super) fn call(function: Geometry, arguments: &[Value], out: &mut Output) {
    let (a, last) = (arguments[0], arguments[arguments.len() - 1]);
    let b = *arguments.get(1).unwrap_or(&a);
    let (size, rows, scalar) = (a.numbers.len(), usize::from(a.ty.shape().1), out.scalar);
    let round = |value| width::round(value, scalar);
    for index in 0..out.size() {
        let dot = |a: Value, b: Value| sum(size, out, |index| a.float(index) * b.float(index));
        let gap = |index| round(a.float(index) - b.float(index));
        let value = match function {
            Geometry::Dot => dot(a, b),
            Geometry::Length => dot(a, a).sqrt(),
            Geometry::Distance => sum(size, out, |index| gap(index) * gap(index)).sqrt(),
            Geometry::Normalize => a.float(index) / round(dot(a, a).sqrt()),
            Geometry::Cross => {
                let (next, after) = ((index + 1) % 3, (index + 2) % 3);
                round(a.float(next) * b.float(after)) - round(b.float(next) * a.float(after))
            }
            Geometry::FaceForward => a.float(index) * if dot(last, b) < 0.0 { 1.0 } else { -1.0 },
            Geometry::Reflect => a.float(index) - round(2.0 * dot(b, a) * b.float(index)),
            Geometry::Refract => {
                let (eta, cosine) = (last.float(0), dot(b, a));
                match round(1.0 - round(round(eta * eta) * round(1.0 - round(cosine * cosine)))) {
                    ..0.0 => 0.0,
                    k => {
                        let along = round(round(eta * cosine) + round(k.sqrt()));
                        round(eta * a.float(index)) - round(along * b.float(index))
                    }
                }
            }
            Geometry::OuterProduct => a.float(index % rows) * b.float(index / rows),
            Geometry::Transpose => a.float(index % (size / rows) * rows + index / (size / rows)),
            Geometry::Determinant => minor(a, 0, 0),
            Geometry::Inverse => {
                let (column, row) = (index / rows, index % rows);
                let cofactor = minor(a, 1 << row, 1 << column);
                (if (column + row) % 2 == 0 { cofactor } else { 0.0 - cofactor }) / minor(a, 0, 0)
            }
            Geometry::Any => f64::from(a.numbers.contains(&Number::Bool(true))),
            Geometry::All => f64::from(!a.numbers.contains(&Number::Bool(false))),
        };
        out.push_float(value);
    }
}

/// The determinant of a square matrix without the columns and rows whose bits are set.
fn minor(matrix: Value, columns: u8, rows: u8) -> f64 {
    let (size, column) = (usize::from(matrix.ty.shape().0), columns.trailing_ones() as usize);
    if column == size {
        return 1.0;
    }
    (0..size).filter(|row| rows >> row & 1 == 0).zip([1.0, -1.0, 1.0, -1.0]).fold(0.0, |sum, (row, sign)| {
        sum + sign * matrix.float(column * size + row) * minor(matrix, columns | 1 << column, rows | 1 << row)
    })
}
