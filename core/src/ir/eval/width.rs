//! Rounding, wrapping and reinterpreting numbers at the width of a scalar type.

use super::compact::{decode, encode, least_normal};
pub(super) use super::compact::{exponent_of, power_of_two};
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
        _ if scalar.bits() < 32 => least_normal(scalar),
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
        _ if scalar.is_float() && scalar.bits() < 32 => decode(encode(value, scalar), scalar),
        _ => value,
    }
}

/// The bits that stand for `number`, of type `scalar`, in memory.
pub fn to_bits(number: Number, scalar: Scalar) -> u64 {
    let bits = match (number, scalar) {
        (Number::Float(value), _) if scalar.bits() < 32 => encode(value, scalar).into(),
        (Number::Float(value), Scalar::Float) => (value as f32).to_bits().into(),
        (Number::Float(value), _) => value.to_bits(),
        (Number::Int(value), _) => value as u64,
        (Number::Uint(value), _) => value,
        (Number::Bool(value), _) => value.into(),
    };
    bits & u64::MAX >> (64 - scalar.bits())
}

/// The number of type `scalar` that the low bits of `bits` stand for.
pub fn from_bits(bits: u64, scalar: Scalar) -> Number {
    let spare = 64 - scalar.bits();
    match scalar {
        _ if scalar.is_float() && scalar.bits() < 32 => Number::Float(decode(bits as u16, scalar)),
        Scalar::Float => Number::Float(f32::from_bits(bits as u32).into()),
        Scalar::Double => Number::Float(f64::from_bits(bits)),
        _ if scalar.is_signed() => Number::Int((bits << spare) as i64 >> spare),
        _ => Number::Uint(bits << spare >> spare),
    }
}
