//! The built-in functions that pack, unpack and reinterpret bits.

use glasswing_reflect::formulas::{largest_in_field, scale_from_field, scale_to_field};

use super::rounded::Rounded;
use super::width::{self, from_bits, to_bits};
use super::{Output, Value};
use crate::ir::{Number, Scalar};
use crate::language::builtins::Field;

/// The type of the number in a field. An integer stands for a fraction of its largest value.
pub fn scalar_of(field: Field) -> Scalar {
    match field {
        Field::Unorm8 => Scalar::Uint8,
        Field::Snorm8 => Scalar::Int8,
        Field::Unorm16 => Scalar::Uint16,
        Field::Snorm16 => Scalar::Int16,
        Field::Half => Scalar::Float16,
    }
}

/// Lays the components of `argument` end to end as numbers of type `from`, and reads those bits as numbers of type `to`.
/// The first component takes the lowest bits.
pub(super) fn repack(argument: Value, from: Scalar, to: Scalar, out: &mut Output) -> Option<()> {
    let (source, result) = (argument.ty.scalar()?, out.scalar);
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
            true => out.push_float(scale_from_field(Rounded(width::float(number), result), largest_in_field(to)).0),
            false => out.push(number),
        }
    }
    Some(())
}

fn quantize(number: Number, field: Scalar, out: &mut Output) -> Number {
    let value = Rounded(width::float(number), Scalar::Float);
    let scaled = scale_to_field(value, largest_in_field(field), field.is_signed()).0;
    out.undefined |= scaled.fract().abs() == 0.5;
    Number::Float(scaled.round_ties_even())
}
