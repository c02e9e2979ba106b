//! Calls of built-in functions, and the functions that work on each component alone.

use glasswing_reflect::formulas;

use super::elementary::{asinh, atan2, atanh, cos, cosh, exp, exp2, log, log2, sin, sinh};
use super::operator::{compare, wrap};
use super::rounded::Rounded;
use super::{Output, Value, geometry, packing, width};
use crate::ir::{BinaryOp, Number, Scalar};
use crate::language::builtins::{Math, Operation};

/// Applies `operation`, if its result follows from its arguments.
pub(super) fn call(operation: Operation, arguments: &[Value], out: &mut Output) -> Option<()> {
    use Operation::*;
    let scalar = arguments[0].ty.scalar()?;
    match operation {
        Math(function) => return on_components(function, arguments, scalar, out),
        Compare(comparison) => (0..out.size()).for_each(|index| {
            out.push(Number::Bool(compare(comparison.into(), arguments[0].at(index), arguments[1].at(index))))
        }),
        Geometry(function) => geometry::call(function, arguments, out),
        Bitcast => packing::repack(arguments[0], scalar, out.scalar, out)?,
        Pack(field) => packing::repack(arguments[0], packing::scalar_of(field), out.scalar, out)?,
        Unpack(field) => packing::repack(arguments[0], scalar, packing::scalar_of(field), out)?,
        // A constant is the same in the neighbouring fragments.
        Derivative(..) => (0..out.size()).for_each(|_| out.push_float(0.0)),
        // These write through arguments, or depend on more than those.
        _ => return None,
    }
    Some(())
}

fn on_components(function: Math, arguments: &[Value], scalar: Scalar, out: &mut Output) -> Option<()> {
    for index in 0..out.size() {
        let mut numbers = [Number::Int(0); 4];
        for (number, argument) in numbers.iter_mut().zip(arguments) {
            *number = if argument.numbers.len() == 1 { argument.numbers[0] } else { *argument.numbers.get(index)? };
        }
        let result = match on_any(function, numbers, out) {
            Some(number) => number,
            None if scalar.is_float() => Number::Float(on_floats(function, numbers, arguments.len(), out)?),
            None => wrap(on_integers(function, numbers, scalar, out)?),
        };
        out.push(result);
    }
    Some(())
}

/// The functions that compare and choose.
fn on_any(function: Math, [a, b, c, _]: [Number; 4], out: &mut Output) -> Option<Number> {
    let min = |x, y| if compare(BinaryOp::Less, y, x) { y } else { x };
    let max = |x, y| if compare(BinaryOp::Less, x, y) { y } else { x };
    Some(match function {
        Math::Min => min(a, b),
        Math::Max => max(a, b),
        Math::Min3 => min(min(a, b), c),
        Math::Max3 => max(max(a, b), c),
        Math::Mid3 => max(min(a, b), min(max(a, b), c)),
        Math::Clamp => {
            out.undefined |= compare(BinaryOp::Greater, b, c);
            min(max(a, b), c)
        }
        Math::Mix if c == Number::Bool(true) => b,
        Math::Mix if c == Number::Bool(false) => a,
        Math::Step => Number::Bool(!compare(BinaryOp::Less, b, a)),
        Math::Not => Number::Bool(a == Number::Bool(false)),
        Math::IsNan => Number::Bool(width::float(a).is_nan()),
        Math::IsInf => Number::Bool(width::float(a).is_infinite()),
        Math::Sign => {
            let beside_zero = |op| i64::from(compare(op, a, Number::Int(0)));
            Number::Int(beside_zero(BinaryOp::Greater) - beside_zero(BinaryOp::Less))
        }
        _ => return None,
    })
}

/// Beyond this angle, devices lose digits in ways of their own.
const LARGEST_ANGLE: f64 = 1024.0;

fn on_floats(function: Math, numbers: [Number; 4], count: usize, out: &mut Output) -> Option<f64> {
    let [x, y, z, _] = numbers.map(width::float);
    out.undefined |= match function {
        Math::Sin | Math::Cos | Math::Tan => x.abs() > LARGEST_ANGLE,
        Math::Pow => x < 0.0 || (x == 0.0 && y <= 0.0),
        Math::Round => x.fract().abs() == 0.5,
        Math::Smoothstep => x >= y,
        _ => false,
    };
    let (a, b, c) = (Rounded(x, out.scalar), Rounded(y, out.scalar), Rounded(z, out.scalar));
    Some(match function {
        Math::Radians => formulas::radians(a).0,
        Math::Degrees => formulas::degrees(a).0,
        Math::Sin => sin(x),
        Math::Cos => cos(x),
        Math::Tan => sin(x) / cos(x),
        Math::Asin => atan2(x, (1.0 - x * x).sqrt()),
        Math::Acos => atan2((1.0 - x * x).sqrt(), x),
        Math::Atan => atan2(x, if count == 2 { y } else { 1.0 }),
        Math::Sinh => sinh(x),
        Math::Cosh => cosh(x),
        Math::Tanh => sinh(x) / cosh(x),
        Math::Asinh => asinh(x),
        Math::Acosh => log(x + (x * x - 1.0).sqrt()),
        Math::Atanh => atanh(x),
        Math::Pow => formulas::pow(x, y, exp2, log2),
        Math::Exp => exp(x),
        Math::Log => log(x),
        Math::Exp2 => exp2(x),
        Math::Log2 => log2(x),
        Math::Sqrt => x.sqrt(),
        Math::InverseSqrt => 1.0 / x.sqrt(),
        Math::Abs => x.abs(),
        Math::Floor => x.floor(),
        Math::Trunc => x.trunc(),
        Math::Round | Math::RoundEven => x.round_ties_even(),
        Math::Ceil => x.ceil(),
        Math::Fract => formulas::fract(a).0,
        Math::Mod => formulas::modulo(a, b).0,
        Math::Mix => formulas::mix(a, b, c).0,
        Math::Smoothstep => formulas::smoothstep(a, b, c).0,
        Math::Fma => x.mul_add(y, z),
        // A driver may flush this to zero, and Mesa does.
        Math::Ldexp if out.scalar == Scalar::Float && x != 0.0 && y + f64::from(width::exponent_of(x)) < -126.0 => {
            out.undefined = true;
            0f64.copysign(x)
        }
        Math::Ldexp => {
            let half = (y as i32 / 2).clamp(-1022, 1023);
            x * width::power_of_two(half) * width::power_of_two((y as i32 - half).clamp(-1022, 1023))
        }
        Math::Multiply => x * y,
        // `on_any` has these, or they take only integers.
        Math::Min
        | Math::Max
        | Math::Min3
        | Math::Max3
        | Math::Mid3
        | Math::Clamp
        | Math::Step
        | Math::Sign
        | Math::IsNan
        | Math::IsInf
        | Math::Not
        | Math::BitfieldExtract
        | Math::BitfieldInsert
        | Math::BitfieldReverse
        | Math::BitCount
        | Math::FindLsb
        | Math::FindMsb => return None,
    })
}

fn on_integers(function: Math, numbers: [Number; 4], scalar: Scalar, out: &mut Output) -> Option<i128> {
    let x = numbers[0].integer()?;
    let mut field = |at: usize| {
        let (offset, count) = (numbers[at].integer()?, numbers[at + 1].integer()?);
        out.undefined |= !formulas::field_fits(offset, count, scalar);
        Some((offset, count))
    };
    Some(match function {
        Math::Abs => x.abs(),
        Math::BitCount => formulas::bit_count(x, scalar),
        Math::BitfieldReverse => formulas::bitfield_reverse(x, scalar),
        Math::FindLsb => formulas::find_lsb(x),
        Math::FindMsb => formulas::find_msb(x),
        Math::BitfieldExtract => {
            let (offset, count) = field(1)?;
            formulas::bitfield_extract(x, offset, count, scalar)
        }
        Math::BitfieldInsert => {
            let (offset, count) = field(2)?;
            formulas::bitfield_insert(x, numbers[1].integer()?, offset, count, scalar)
        }
        _ => return None,
    })
}
