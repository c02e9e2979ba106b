//! The built-in functions that work on each component alone.

use std::f64::consts::PI;

use super::elementary::{angle, asinh, atanh, cosh, exp, exp2, log, log2, sine, sinh};
use super::operator::{compare, wrap};
use super::{Output, Value, geometry, packing, width};
use crate::builtins::Builtin;
use crate::ir::{BinaryOp, Number, Scalar};

/// Applies `builtin`, if its result follows from its arguments.
pub(super) fn call(builtin: Builtin, arguments: &[Value], out: &mut Output) -> Option<()> {
    let scalar = arguments[0].ty.scalar()?;
    if let Builtin::Any | Builtin::All = builtin {
        let sought = builtin == Builtin::Any;
        out.push(Number::Bool(arguments[0].numbers.contains(&Number::Bool(sought)) == sought));
        return Some(());
    }
    if geometry::call(builtin, arguments, out).is_some() || packing::call(builtin, arguments[0], out).is_some() {
        return Some(());
    }
    for index in 0..out.size() {
        let mut numbers = [Number::Int(0); 4];
        for (number, argument) in numbers.iter_mut().zip(arguments) {
            *number = if argument.numbers.len() == 1 { argument.numbers[0] } else { *argument.numbers.get(index)? };
        }
        let result = match on_any(builtin, numbers, out) {
            Some(number) => number,
            None if scalar.is_float() => Number::Float(on_floats(builtin, numbers, arguments.len(), out)?),
            None => wrap(on_integers(builtin, numbers, scalar, out)?),
        };
        out.push(result);
    }
    Some(())
}

/// The functions that compare and choose.
fn on_any(builtin: Builtin, [a, b, c, _]: [Number; 4], out: &mut Output) -> Option<Number> {
    let min = |x, y| if compare(BinaryOp::Less, y, x) { y } else { x };
    let max = |x, y| if compare(BinaryOp::Less, x, y) { y } else { x };
    let test = |op| Number::Bool(compare(op, a, b));
    Some(match builtin {
        Builtin::Min => min(a, b),
        Builtin::Max => max(a, b),
        Builtin::Min3 => min(min(a, b), c),
        Builtin::Max3 => max(max(a, b), c),
        Builtin::Mid3 => max(min(a, b), min(max(a, b), c)),
        Builtin::Clamp => {
            out.undefined |= compare(BinaryOp::Greater, b, c);
            min(max(a, b), c)
        }
        Builtin::Mix if c == Number::Bool(true) => b,
        Builtin::Mix if c == Number::Bool(false) => a,
        Builtin::Step => Number::Bool(!compare(BinaryOp::Less, b, a)),
        Builtin::LessThan => test(BinaryOp::Less),
        Builtin::LessThanEqual => test(BinaryOp::LessEqual),
        Builtin::GreaterThan => test(BinaryOp::Greater),
        Builtin::GreaterThanEqual => test(BinaryOp::GreaterEqual),
        Builtin::Equal => test(BinaryOp::Equal),
        Builtin::NotEqual => test(BinaryOp::NotEqual),
        Builtin::Not => Number::Bool(a == Number::Bool(false)),
        Builtin::Isnan => Number::Bool(width::float(a).is_nan()),
        Builtin::Isinf => Number::Bool(width::float(a).is_infinite()),
        Builtin::Sign => {
            let beside_zero = |op| i64::from(compare(op, a, Number::Int(0)));
            Number::Int(beside_zero(BinaryOp::Greater) - beside_zero(BinaryOp::Less))
        }
        _ => return None,
    })
}

/// Beyond this angle, devices lose digits in ways of their own.
const LARGEST_ANGLE: f64 = 1024.0;

fn on_floats(builtin: Builtin, numbers: [Number; 4], count: usize, out: &mut Output) -> Option<f64> {
    let [x, y, z, _] = numbers.map(width::float);
    out.undefined |= match builtin {
        Builtin::Sin | Builtin::Cos | Builtin::Tan => x.abs() > LARGEST_ANGLE,
        Builtin::Pow => x < 0.0 || (x == 0.0 && y <= 0.0),
        Builtin::Round => x.fract().abs() == 0.5,
        Builtin::Smoothstep => x >= y,
        _ => false,
    };
    let round = |value| out.round(value);
    Some(match builtin {
        Builtin::Radians => x * (PI / 180.0),
        Builtin::Degrees => x * (180.0 / PI),
        Builtin::Sin => sine(x, 0),
        Builtin::Cos => sine(x, 1),
        Builtin::Tan => sine(x, 0) / sine(x, 1),
        Builtin::Asin => angle(x, (1.0 - x * x).sqrt()),
        Builtin::Acos => angle((1.0 - x * x).sqrt(), x),
        Builtin::Atan => angle(x, if count == 2 { y } else { 1.0 }),
        Builtin::Sinh => sinh(x),
        Builtin::Cosh => cosh(x),
        Builtin::Tanh => sinh(x) / cosh(x),
        Builtin::Asinh => asinh(x),
        Builtin::Acosh => log(x + (x * x - 1.0).sqrt()),
        Builtin::Atanh => atanh(x),
        Builtin::Pow => exp2(y * log2(x)),
        Builtin::Exp => exp(x),
        Builtin::Log => log(x),
        Builtin::Exp2 => exp2(x),
        Builtin::Log2 => log2(x),
        Builtin::Sqrt => x.sqrt(),
        Builtin::Inversesqrt => 1.0 / x.sqrt(),
        Builtin::Abs => x.abs(),
        Builtin::Floor => x.floor(),
        Builtin::Trunc => x.trunc(),
        Builtin::Round | Builtin::RoundEven => x.round_ties_even(),
        Builtin::Ceil => x.ceil(),
        Builtin::Fract => x - x.floor(),
        Builtin::Mod => x - round(y * round(x / y).floor()),
        Builtin::Mix => round(x * round(1.0 - z)) + round(y * z),
        Builtin::Smoothstep => {
            let t = round(round(z - x) / round(y - x)).clamp(0.0, 1.0);
            round(t * t) * round(3.0 - 2.0 * t)
        }
        Builtin::Fma => x.mul_add(y, z),
        // A driver may flush this to zero, and Mesa does.
        Builtin::Ldexp if out.scalar == Scalar::Float && x != 0.0 && y + f64::from(width::exponent_of(x)) < -126.0 => {
            out.undefined = true;
            0f64.copysign(x)
        }
        Builtin::Ldexp => {
            let half = (y as i32 / 2).clamp(-1022, 1023);
            x * width::power_of_two(half) * width::power_of_two((y as i32 - half).clamp(-1022, 1023))
        }
        Builtin::MatrixCompMult => x * y,
        // A constant is the same in the neighbouring fragments.
        Builtin::DFdx | Builtin::DFdy | Builtin::Fwidth => 0.0,
        Builtin::DFdxFine | Builtin::DFdyFine | Builtin::FwidthFine => 0.0,
        Builtin::DFdxCoarse | Builtin::DFdyCoarse | Builtin::FwidthCoarse => 0.0,
        _ => return None,
    })
}

fn on_integers(builtin: Builtin, numbers: [Number; 4], scalar: Scalar, out: &mut Output) -> Option<i128> {
    let (x, bits, size) = (numbers[0].integer()?, width::to_bits(numbers[0], scalar), i128::from(scalar.bits()));
    let mut field = |at: usize| {
        let (offset, count) = (numbers[at].integer()?, numbers[at + 1].integer()?);
        let fits = offset >= 0 && count >= 0 && offset + count <= size;
        out.undefined |= !fits;
        Some(if fits { (offset, count) } else { (0, 0) })
    };
    Some(match builtin {
        Builtin::Abs => x.abs(),
        Builtin::BitCount => bits.count_ones().into(),
        Builtin::BitfieldReverse => (bits.reverse_bits() >> (64 - size)).into(),
        Builtin::FindLSB if x == 0 => -1,
        Builtin::FindLSB => bits.trailing_zeros().into(),
        Builtin::FindMSB => 127 - i128::from(x.max(!x).leading_zeros()),
        Builtin::BitfieldExtract => match field(1)? {
            (_, 0) => 0,
            (offset, count) if scalar.is_signed() => x << (128 - offset - count) >> (128 - count),
            (offset, count) => x >> offset & ((1 << count) - 1),
        },
        Builtin::BitfieldInsert => {
            let (offset, count) = field(2)?;
            let mask = ((1 << count) - 1) << offset;
            x & !mask | numbers[1].integer()? << offset & mask
        }
        _ => return None,
    })
}
