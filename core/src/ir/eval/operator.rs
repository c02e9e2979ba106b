//! Operators and the constructors of scalars, vectors and matrices.

use std::cmp::Ordering;

use super::{Output, Value, geometry, width};
use crate::ir::{BinaryOp, Number, Type, UnaryOp};

pub(super) fn unary(op: UnaryOp, operand: Value, out: &mut Output) -> Option<()> {
    for &number in operand.numbers {
        out.push(match (op, number) {
            (UnaryOp::Plus, _) => number,
            (UnaryOp::Negate, Number::Float(value)) => Number::Float(-value),
            (UnaryOp::Negate, _) => wrap(-number.integer()?),
            (UnaryOp::Not, Number::Bool(value)) => Number::Bool(!value),
            (UnaryOp::BitNot, _) => wrap(!number.integer()?),
            _ => return None,
        });
    }
    Some(())
}

/// The low 64 bits of `value`, which [`Output::push`] wraps further.
pub(super) fn wrap(value: i128) -> Number {
    Number::Int(value as i64)
}

pub(super) fn binary(op: BinaryOp, a: Value, b: Value, out: &mut Output) -> Option<()> {
    use BinaryOp::*;
    match (op, a.ty, b.ty) {
        (Equal | NotEqual | Xor, ..) => {
            let equal = a.numbers.iter().zip(b.numbers).all(|(&x, &y)| compare(Equal, x, y));
            out.push(Number::Bool(equal == (op == Equal)));
        }
        (Less | Greater | LessEqual | GreaterEqual, ..) => out.push(Number::Bool(compare(op, a.at(0), b.at(0)))),
        (Multiply, Type::Matrix(..), Type::Matrix(..) | Type::Vector(..))
        | (Multiply, Type::Vector(..), Type::Matrix(..)) => geometry::product(a, b, out),
        _ => {
            for index in 0..out.size() {
                let result = match (a.at(index), b.at(index)) {
                    (Number::Float(x), Number::Float(y)) => Number::Float(on_floats(op, x, y)?),
                    (x, y) => wrap(on_integers(op, x.integer()?, y.integer()?, out)?),
                };
                out.push(result);
            }
        }
    }
    Some(())
}

/// Applies a comparison to two numbers of one type.
pub(super) fn compare(op: BinaryOp, a: Number, b: Number) -> bool {
    let order = match (a.integer(), b.integer()) {
        (Some(x), Some(y)) => Some(x.cmp(&y)),
        _ => width::float(a).partial_cmp(&width::float(b)),
    };
    match op {
        BinaryOp::Less => order.is_some_and(Ordering::is_lt),
        BinaryOp::Greater => order.is_some_and(Ordering::is_gt),
        BinaryOp::LessEqual => order.is_some_and(Ordering::is_le),
        BinaryOp::GreaterEqual => order.is_some_and(Ordering::is_ge),
        BinaryOp::Equal => order == Some(Ordering::Equal),
        _ => order != Some(Ordering::Equal),
    }
}

/// An `f64` has more than twice the digits of the narrower types, so rounding the result again is exact.
fn on_floats(op: BinaryOp, x: f64, y: f64) -> Option<f64> {
    match op {
        BinaryOp::Add => Some(x + y),
        BinaryOp::Subtract => Some(x - y),
        BinaryOp::Multiply => Some(x * y),
        BinaryOp::Divide => Some(x / y),
        _ => None,
    }
}

fn on_integers(op: BinaryOp, x: i128, y: i128, out: &mut Output) -> Option<i128> {
    let bits = i128::from(out.scalar.bits());
    out.undefined |= match op {
        BinaryOp::Divide => y == 0 || (y == -1 && x == -(1 << (bits - 1))),
        BinaryOp::Remainder => y <= 0 || x < 0,
        BinaryOp::ShiftLeft | BinaryOp::ShiftRight => !(0..bits).contains(&y),
        _ => false,
    };
    Some(match op {
        BinaryOp::Add => x + y,
        BinaryOp::Subtract => x - y,
        BinaryOp::Multiply => x.wrapping_mul(y),
        BinaryOp::Divide => x.checked_div(y).unwrap_or(0),
        BinaryOp::Remainder => x.checked_rem(y).unwrap_or(0),
        BinaryOp::ShiftLeft => x << (y & (bits - 1)),
        BinaryOp::ShiftRight => x >> (y & (bits - 1)),
        BinaryOp::BitAnd => x & y,
        BinaryOp::BitOr => x | y,
        BinaryOp::BitXor => x ^ y,
        _ => return None,
    })
}

/// Constructs from `source`: the one argument, or the components of several with the type `void`.
pub(super) fn construct(source: Value, out: &mut Output) -> Option<()> {
    let rows = usize::from(out.ty.shape().1);
    for index in 0..out.size() {
        let (column, row) = (index / rows, index % rows);
        let number = match (out.ty, source.ty) {
            (Type::Matrix(..), Type::Scalar(_)) if column != row => Number::Int(0),
            (_, Type::Scalar(_)) => source.at(0),
            (Type::Matrix(..), Type::Matrix(_, width, height)) => match column < width.into() && row < height.into() {
                true => source.at(column * usize::from(height) + row),
                false => Number::Int((column == row).into()),
            },
            _ => *source.numbers.get(index)?,
        };
        out.undefined |= !width::converts(number, out.scalar);
        out.push(number);
    }
    Some(())
}
