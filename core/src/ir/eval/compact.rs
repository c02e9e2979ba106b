//! The floats of 16 bits and fewer: their bits, and the values that those stand for.

use crate::ir::Scalar;

/// How the bits after the sign are used.
struct Format {
    fraction_bits: u32,
    /// The exponent of the least normal number.
    least_exponent: i32,
    /// The bits of the largest finite number.
    largest: u16,
    /// The bits of what is larger still, and those of a NaN. Without them, a number saturates.
    beyond: Option<(u16, u16)>,
}

fn format(scalar: Scalar) -> Format {
    let (fraction_bits, least_exponent, largest, beyond) = match scalar {
        Scalar::BFloat16 => (7, -126, 0x7f7f, Some((0x7f80, 0x7fc0))),
        Scalar::FloatE5M2 => (2, -14, 0x7b, Some((0x7c, 0x7e))),
        // It has no infinity.
        Scalar::FloatE4M3 => (3, -6, 0x7e, Some((0x7f, 0x7f))),
        Scalar::FloatE3M2 => (2, -2, 0x1f, None),
        Scalar::FloatE2M3 => (3, 0, 0x1f, None),
        Scalar::FloatE2M1 => (1, 0, 0x7, None),
        _ => (10, -14, 0x7bff, Some((0x7c00, 0x7e00))),
    };
    Format { fraction_bits, least_exponent, largest, beyond }
}

/// Two to the power `exponent`, which is within the range of a normal `f64`.
pub(super) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// The power of two at or below the size of a normal `value`.
pub(super) fn exponent_of(value: f64) -> i32 {
    (value.to_bits() >> 52 & 0x7ff) as i32 - 1023
}

/// The least positive number of type `scalar` that is not subnormal.
pub(super) fn least_normal(scalar: Scalar) -> f64 {
    power_of_two(format(scalar).least_exponent)
}

/// The bits of the `scalar` nearest to `value`, with ties to even.
pub(super) fn encode(value: f64, scalar: Scalar) -> u16 {
    match scalar {
        Scalar::FloatUE8M0 if value.is_nan() => return 0xff,
        // A scale is the power of two at or below the value.
        Scalar::FloatUE8M0 => return (exponent_of(value) + 127).clamp(0, 254) as u16,
        Scalar::FloatMxInt8 => return (value * 64.0).round_ties_even().clamp(-127.0, 127.0) as i8 as u8 as u16,
        _ => {}
    }
    let Format { fraction_bits, least_exponent, largest, beyond } = format(scalar);
    let (infinity, nan) = beyond.unwrap_or((largest, 0));
    if value.is_nan() {
        return nan;
    }
    let (sign, size) = (u16::from(value.is_sign_negative()) << (scalar.bits() - 1), value.abs().min(1e40));
    // The leading bit of the significand, and any carry from rounding, add themselves to the exponent field.
    let exponent = exponent_of(size).max(least_exponent);
    let significand = (size * power_of_two(fraction_bits as i32 - exponent)).round_ties_even() as u32;
    let bits = (((exponent - least_exponent) as u32) << fraction_bits) + significand;
    sign | if bits > largest.into() { infinity } else { bits as u16 }
}

/// The `scalar` that the low bits of `bits` stand for.
pub(super) fn decode(bits: u16, scalar: Scalar) -> f64 {
    match scalar {
        Scalar::FloatUE8M0 if bits as u8 == 0xff => return f64::NAN,
        Scalar::FloatUE8M0 => return power_of_two(i32::from(bits as u8) - 127),
        Scalar::FloatMxInt8 => return f64::from(bits as i8) / 64.0,
        _ => {}
    }
    let Format { fraction_bits, least_exponent, largest, beyond } = format(scalar);
    let (sign, one) = (1 << (scalar.bits() - 1), 1 << fraction_bits);
    let (magnitude, unit) = (bits & (sign - 1), least_exponent - fraction_bits as i32);
    let size = match (magnitude >> fraction_bits, magnitude & (one - 1)) {
        _ if beyond.is_some_and(|(infinity, nan)| magnitude == infinity && infinity != nan) => f64::INFINITY,
        _ if magnitude > largest => f64::NAN,
        (0, fraction) => f64::from(fraction) * power_of_two(unit),
        (field, fraction) => f64::from(fraction | one) * power_of_two(i32::from(field) - 1 + unit),
    };
    if bits & sign != 0 { -size } else { size }
}
