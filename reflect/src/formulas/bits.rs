//! Functions on the bits of integers. An `i128` holds a value of any type, and the caller wraps the result.

use crate::vocabulary::Scalar;

/// Whether `count` bits from `offset` lie within a `scalar`. A field that does not is taken as empty.
#[inline]
pub fn field_fits(offset: i128, count: i128, scalar: Scalar) -> bool {
    offset >= 0 && count >= 0 && offset + count <= scalar.bits().into()
}

#[inline]
pub fn bitfield_extract(x: i128, offset: i128, count: i128, scalar: Scalar) -> i128 {
    match count > 0 && field_fits(offset, count, scalar) {
        false => 0,
        true if scalar.is_signed() => x << (128 - offset - count) >> (128 - count),
        true => x >> offset & ((1 << count) - 1),
    }
}

#[inline]
pub fn bitfield_insert(x: i128, insert: i128, offset: i128, count: i128, scalar: Scalar) -> i128 {
    if !field_fits(offset, count, scalar) {
        return x;
    }
    let mask = ((1 << count) - 1) << offset;
    x & !mask | insert << offset & mask
}

#[inline]
pub fn bitfield_reverse(x: i128, scalar: Scalar) -> i128 {
    ((x as u64).reverse_bits() >> (64 - scalar.bits())).into()
}

#[inline]
pub fn bit_count(x: i128, scalar: Scalar) -> i128 {
    ((x as u64) << (64 - scalar.bits())).count_ones().into()
}

#[inline]
pub fn find_lsb(x: i128) -> i128 {
    if x == 0 { -1 } else { x.trailing_zeros().into() }
}

#[inline]
pub fn find_msb(x: i128) -> i128 {
    127 - i128::from(x.max(!x).leading_zeros())
}

/// The integer that stands for 1.0 in a normalized field of the type `scalar`.
#[inline]
pub fn largest_in_field(scalar: Scalar) -> u32 {
    (1 << (scalar.bits() - u32::from(scalar.is_signed()))) - 1
}
