//! Rounding, wrapping and reinterpreting numbers at the width of a scalar type.

use crate::ir::{Number, Scalar};

/// `number` as the constructor of `scalar` makes it. A float beyond an integer's range gives some integer.
pub fn convert(number: Number, scalar: Scalar) -> Number {
    match (number, scalar) {
        (_, Scalar::Bool) => Number::Bool(float(number) != 0.0),
        (Number::Float(value), _) if scalar.is_float() => Number::Float(round(value, scalar)),
        // Going through `f64` would round a 64-bit integer twice.
        (Number::Int(value), Scalar::Float) => Number::Float((value as f32).into()),
        (Number::Uint(value), Scalar::Float) => Number::Float((value as f32).into()),
        _ if scalar.is_float() => Number::Float(round(float(number), scalar)),
        (Number::Float(value), _) => from_bits(value as i128 as u64, scalar),
        (Number::Bool(value), _) => from_bits(value.into(), scalar),
        (Number::Int(value), _) => from_bits(value as u64, scalar),
        (Number::Uint(value), _) => from_bits(value, scalar),
    }
}

/// Whether the language defines the conversion of `number` to `scalar`.
pub(super) fn converts(number: Number, scalar: Scalar) -> bool {
    match (number, convert(number, scalar)) {
        (Number::Float(value), Number::Int(whole)) => value as i128 == whole.into(),
        (Number::Float(value), Number::Uint(whole)) => value >= 0.0 && value as i128 == whole.into(),
        _ => true,
    }
}

/// Whether `number` has a literal that every device reads alike: it is not infinite, NaN or subnormal.
pub(super) fn is_plain(number: Number, scalar: Scalar) -> bool {
    let Number::Float(value) = number else { return true };
    let least = match scalar {
        Scalar::Float16 => LEAST_NORMAL_HALF,
        Scalar::Float => f32::MIN_POSITIVE.into(),
        _ => f64::MIN_POSITIVE,
    };
    value == 0.0 || (least..f64::INFINITY).contains(&value.abs())
}

/// The value of any number, to the nearest `f64`.
pub(super) fn float(number: Number) -> f64 {
    match number {
        Number::Float(value) => value,
        Number::Int(value) => value as f64,
        Number::Uint(value) => value as f64,
        Number::Bool(value) => u8::from(value).into(),
    }
}

/// The nearest value of the floating-point type `scalar`, with ties to even.
pub fn round(value: f64, scalar: Scalar) -> f64 {
    match scalar {
        // The sign of a NaN differs between processors.
        _ if value.is_nan() => f64::from_bits(0x7ff8 << 48),
        Scalar::Float => (value as f32).into(),
        Scalar::Float16 => half_value(half_bits(value)),
        _ => value,
    }
}

/// The bits that stand for `number`, of type `scalar`, in memory.
pub fn to_bits(number: Number, scalar: Scalar) -> u64 {
    let bits = match (number, scalar) {
        (Number::Float(value), Scalar::Float16) => half_bits(value).into(),
        (Number::Float(value), Scalar::Float) => (value as f32).to_bits().into(),
        (Number::Float(value), _) => value.to_bits(),
        (Number::Int(value), _) => value as u64,
        (Number::Uint(value), _) => value,
        (Number::Bool(value), _) => value.into(),
    };
    bits & u64::MAX >> (64 - scalar.bits())
}

/// The number of type `scalar` that the low bits of `bits` stand for.
pub(super) fn from_bits(bits: u64, scalar: Scalar) -> Number {
    let spare = 64 - scalar.bits();
    match scalar {
        Scalar::Float16 => Number::Float(half_value(bits as u16)),
        Scalar::Float => Number::Float(f32::from_bits(bits as u32).into()),
        Scalar::Double => Number::Float(f64::from_bits(bits)),
        _ if scalar.is_signed() => Number::Int((bits << spare) as i64 >> spare),
        _ => Number::Uint(bits << spare >> spare),
    }
}

/// Two to the power `exponent`, which is within the range of a normal `f64`.
pub(super) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// The power of two at or below the size of a normal `value`.
pub(super) fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

const LEAST_NORMAL_HALF: f64 = 1.0 / 16384.0;
const HALF_INFINITY: u16 = 0x7c00;

/// The bits of the 16-bit float nearest to `value`.
fn half_bits(value: f64) -> u16 {
    let (sign, size) = (u16::from(value.is_sign_negative()) << 15, value.abs());
    if value.is_nan() {
        return HALF_INFINITY | 0x200;
    }
    if size >= 65520.0 {
        return sign | HALF_INFINITY;
    }
    // The leading bit of the significand, and any carry from rounding, add themselves to the exponent field.
    let exponent = exponent_of(size.max(LEAST_NORMAL_HALF));
    let significand = (size * power_of_two(10 - exponent)).round_ties_even() as u16;
    sign | ((((exponent + 14) as u16) << 10) + significand)
}

fn half_value(bits: u16) -> f64 {
    let size = match (bits >> 10 & 31, bits & 0x3ff) {
        (31, 0) => f64::INFINITY,
        (31, _) => f64::NAN,
        (0, fraction) => f64::from(fraction) * power_of_two(-24),
        (exponent, fraction) => f64::from(fraction | 0x400) * power_of_two(i32::from(exponent) - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}
