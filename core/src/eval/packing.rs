//! The built-in functions that pack, unpack and reinterpret bits.

use super::width::{self, from_bits, to_bits};
use super::{Output, Value};
use crate::builtins::Builtin;
use crate::ir::{Number, Scalar};

/// Applies `builtin`, if it is one of these functions. The first component takes the lowest bits.
pub(super) fn call(builtin: Builtin, argument: Value, out: &mut Output) -> Option<()> {
    use Builtin::*;
    let (source, result) = (argument.ty.scalar()?, out.scalar);
    // The types that the components have, within the bits, on the way in and on the way out.
    let (from, to) = match builtin {
        PackUnorm2x16 => (Scalar::Uint16, result),
        PackSnorm2x16 => (Scalar::Int16, result),
        PackUnorm4x8 => (Scalar::Uint8, result),
        PackSnorm4x8 => (Scalar::Int8, result),
        PackHalf2x16 => (Scalar::Float16, result),
        UnpackUnorm2x16 => (source, Scalar::Uint16),
        UnpackSnorm2x16 => (source, Scalar::Int16),
        UnpackUnorm4x8 => (source, Scalar::Uint8),
        UnpackSnorm4x8 => (source, Scalar::Int8),
        UnpackHalf2x16 => (source, Scalar::Float16),
        _ if reinterprets(builtin) => (source, result),
        _ => return None,
    };
    let mut bits = [0u64; 4];
    for (index, &number) in argument.numbers.iter().enumerate() {
        let number = if from != source && from.is_integer() { quantize(number, from, out) } else { number };
        let number = width::convert(number, from);
        out.undefined |= !width::is_plain(number, from);
        let position = index * from.bits() as usize;
        bits[position / 64] |= to_bits(number, from) << (position % 64);
    }
    for index in 0..out.size() {
        let position = index * to.bits() as usize;
        let number = from_bits(bits[position / 64] >> (position % 64), to);
        out.undefined |= !width::is_plain(number, to);
        match to != result && to.is_integer() {
            true => out.push_float((width::float(number) / largest(to)).max(-1.0)),
            false => out.push(number),
        }
    }
    Some(())
}

/// Whether `builtin` only gives the bits of its argument another type, as `floatBitsToInt` and `packDouble2x32` do.
fn reinterprets(builtin: Builtin) -> bool {
    let name = builtin.name();
    name.contains("BitsTo") || name.starts_with("pack") || name.starts_with("unpack")
}

/// The integer that stands for 1.0 in a normalized `field`.
fn largest(field: Scalar) -> f64 {
    f64::from((1u32 << (field.bits() - u32::from(field.is_signed()))) - 1)
}

fn quantize(number: Number, field: Scalar, out: &mut Output) -> Number {
    let least = if field.is_signed() { -1.0 } else { 0.0 };
    let scaled = width::round(width::float(number).clamp(least, 1.0) * largest(field), Scalar::Float);
    out.undefined |= scaled.fract().abs() == 0.5;
    Number::Float(scaled.round_ties_even())
}
