//! The operators and built-in functions of integers, and indices.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use glasswing_reflect::formulas;

use super::scalar::{Numeric, Scalar, cast, functions};

#[inline]
fn wide<T: Scalar>(x: T) -> i128 {
    x.to_number().integer().unwrap_or(0)
}

#[inline]
fn wrap<T: Scalar>(x: i128) -> T {
    T::from_word(x as u64)
}

/// A count beyond the width is taken modulo the width, as most processors do.
#[inline]
fn shift_count<T: Scalar, U: Scalar>(count: U) -> u32 {
    count.to_word() as u32 & (T::TYPE.bits() - 1)
}

functions! {
    remainder[T: Numeric](x: T, y: T) -> T = if y == T::default() { y } else { x.minus(x.over(y).times(y)) };
    and[T: BitAnd<Output = T>](x: T, y: T) -> T = x & y;
    or[T: BitOr<Output = T>](x: T, y: T) -> T = x | y;
    xor[T: BitXor<Output = T>](x: T, y: T) -> T = x ^ y;
    not[T: Not<Output = T>](x: T) -> T = !x;
    shift_left[T: Scalar, U: Scalar](x: T, count: U) -> T = wrap(wide(x) << shift_count::<T, U>(count));
    shift_right[T: Scalar, U: Scalar](x: T, count: U) -> T = wrap(wide(x) >> shift_count::<T, U>(count));
    bitfield_extract[T: Scalar, U: Scalar](x: T, field: [U; 2]) -> T =
        wrap(formulas::bitfield_extract(wide(x), wide(field[0]), wide(field[1]), T::TYPE));
    bitfield_insert[T: Scalar, U: Scalar](x: T, insert: T, field: [U; 2]) -> T =
        wrap(formulas::bitfield_insert(wide(x), wide(insert), wide(field[0]), wide(field[1]), T::TYPE));
    bitfield_reverse[T: Scalar](x: T) -> T = wrap(formulas::bitfield_reverse(wide(x), T::TYPE));
    bit_count[T: Scalar, U: Scalar](x: T) -> U = wrap(formulas::bit_count(wide(x), T::TYPE));
    find_lsb[T: Scalar, U: Scalar](x: T) -> U = wrap(formulas::find_lsb(wide(x)));
    find_msb[T: Scalar, U: Scalar](x: T) -> U = wrap(formulas::find_msb(wide(x)));
    carry[T: Numeric](x: T, y: T) -> T = cast(x.plus(y) < x);
    borrow[T: Numeric](x: T, y: T) -> T = cast(x < y);
    multiply_high[T: Scalar](x: T, y: T) -> T = wrap(wide(x).wrapping_mul(wide(y)) >> T::TYPE.bits());
}

/// `index`, if it is below `length`. `place` is the shader's file and line.
#[inline]
pub fn index<T: Scalar>(index: T, length: usize, place: &'static str) -> usize {
    match usize::try_from(wide(index)) {
        Ok(position) if position < length => position,
        _ => out_of_range(wide(index), length, place),
    }
}

#[cold]
fn out_of_range(index: i128, length: usize, place: &str) -> ! {
    panic!("{place}: the index is {index}, but the length is {length}")
}
