//! The types of components, their conversions, and the operators that all numbers have.

use glasswing_reflect::formulas::{self, Real, largest_in_field, scale_from_field, scale_to_field};

use crate::half::F16;
use crate::reflect::{self, Number};

/// A component.
pub trait Scalar: Copy + Default + PartialOrd {
    const TYPE: reflect::Scalar;

    fn to_number(self) -> Number;
    /// As a constructor converts it. A float beyond an integer's range gives the nearest end, and a NaN zero.
    fn from_number(number: Number) -> Self;
    /// The same, which the processor does faster than through a double.
    fn from_float(value: f32) -> Self {
        Self::from_number(value.to_number())
    }
    /// Its bits, with zeros above them.
    fn to_word(self) -> u64;
    fn from_word(word: u64) -> Self;
}

/// A component that is not a `bool`. Integers wrap, and give 0 when divided by 0.
pub trait Numeric: Scalar {
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn over(self, other: Self) -> Self;
    fn negated(self) -> Self;
    fn magnitude(self) -> Self;
}

#[rustfmt::skip]
macro_rules! scalar {
    ($ty:ty, $name:ident, $case:ident, $to_word:expr, $from_word:expr) => {
        impl Scalar for $ty {
            const TYPE: reflect::Scalar = reflect::Scalar::$name;

            #[inline] fn to_number(self) -> Number { Number::$case(self.into()) }
            #[inline] fn from_float(value: f32) -> $ty { value as $ty }
            #[inline] fn to_word(self) -> u64 { $to_word(self) as u64 }
            #[inline] fn from_word(word: u64) -> $ty { $from_word(word as _) }

            #[inline]
            fn from_number(number: Number) -> $ty {
                match number {
                    Number::Bool(value) => u8::from(value) as $ty,
                    Number::Int(value) => value as $ty,
                    Number::Uint(value) => value as $ty,
                    Number::Float(value) => value as $ty,
                }
            }
        }
    };
}

#[rustfmt::skip]
macro_rules! integers {
    ($($ty:ident $name:ident $case:ident $to_word:expr;)*) => {$(
        scalar!($ty, $name, $case, $to_word, <$ty as From<$ty>>::from);

        impl Numeric for $ty {
            #[inline] fn plus(self, other: $ty) -> $ty { self.wrapping_add(other) }
            #[inline] fn minus(self, other: $ty) -> $ty { self.wrapping_sub(other) }
            #[inline] fn times(self, other: $ty) -> $ty { self.wrapping_mul(other) }
            #[inline] fn over(self, other: $ty) -> $ty { if other == 0 { 0 } else { self.wrapping_div(other) } }
            #[inline] fn negated(self) -> $ty { self.wrapping_neg() }
            #[inline] fn magnitude(self) -> $ty { self.abs_diff(0) as $ty }
        }
    )*};
}

#[rustfmt::skip]
macro_rules! floats {
    ($($ty:ident)*) => {$(
        impl Numeric for $ty {
            #[inline] fn plus(self, other: $ty) -> $ty { self + other }
            #[inline] fn minus(self, other: $ty) -> $ty { self - other }
            #[inline] fn times(self, other: $ty) -> $ty { self * other }
            #[inline] fn over(self, other: $ty) -> $ty { self / other }
            #[inline] fn negated(self) -> $ty { -self }
            #[inline] fn magnitude(self) -> $ty { Self::from_word(self.to_word() & !(1 << (Self::TYPE.bits() - 1))) }
        }
    )*};
}

integers! {
    i8 Int8 Int i8::cast_unsigned;
    i16 Int16 Int i16::cast_unsigned;
    i32 Int Int i32::cast_unsigned;
    i64 Int64 Int i64::cast_unsigned;
    u8 Uint8 Uint u8::from;
    u16 Uint16 Uint u16::from;
    u32 Uint Uint u32::from;
    u64 Uint64 Uint u64::from;
}
scalar!(f32, Float, Float, f32::to_bits, f32::from_bits);
scalar!(f64, Double, Float, f64::to_bits, f64::from_bits);
floats!(F16 f32 f64);

#[rustfmt::skip]
impl Scalar for F16 {
    const TYPE: reflect::Scalar = reflect::Scalar::Float16;

    #[inline] fn to_number(self) -> Number { Number::Float(self.to_f64()) }
    #[inline] fn from_number(number: Number) -> F16 { F16(0).like(f64::from_number(number)) }
    #[inline] fn to_word(self) -> u64 { self.0.into() }
    #[inline] fn from_word(word: u64) -> F16 { F16(word as u16) }
}

#[rustfmt::skip]
impl Scalar for bool {
    const TYPE: reflect::Scalar = reflect::Scalar::Bool;

    #[inline] fn to_number(self) -> Number { Number::Bool(self) }
    #[inline] fn from_number(number: Number) -> bool { f64::from_number(number) != 0.0 }
    #[inline] fn to_word(self) -> u64 { self.into() }
    #[inline] fn from_word(word: u64) -> bool { word != 0 }
}

/// Declares a function for each row, which has its generics, its parameters, its result and its value.
macro_rules! functions {
    ($($name:ident[$($generics:tt)*]($($parameter:ident: $ty:ty),*) -> $result:ty = $value:expr;)*) => {$(
        #[inline]
        pub fn $name<$($generics)*>($($parameter: $ty),*) -> $result {
            $value
        }
    )*};
}
pub(super) use functions;

functions! {
    cast[T: Scalar, U: Scalar](x: T) -> U =
        if T::TYPE == reflect::Scalar::Float { U::from_float(bit_cast(x)) } else { U::from_number(x.to_number()) };
    bit_cast[T: Scalar, U: Scalar](x: T) -> U = U::from_word(x.to_word());
    add[T: Numeric](x: T, y: T) -> T = x.plus(y);
    subtract[T: Numeric](x: T, y: T) -> T = x.minus(y);
    multiply[T: Numeric](x: T, y: T) -> T = x.times(y);
    divide[T: Numeric](x: T, y: T) -> T = x.over(y);
    negate[T: Numeric](x: T) -> T = x.negated();
    abs[T: Numeric](x: T) -> T = x.magnitude();
    sign[T: Numeric](x: T) -> T = cast(i8::from(x > T::default()) - i8::from(x < T::default()));
    min3[T: Numeric](x: T, y: T, z: T) -> T = formulas::min(formulas::min(x, y), z);
    max3[T: Numeric](x: T, y: T, z: T) -> T = formulas::max(formulas::max(x, y), z);
    select[T](x: T, y: T, takes_y: bool) -> T = if takes_y { y } else { x };
    less[T: Scalar](x: T, y: T) -> bool = x < y;
    less_equal[T: Scalar](x: T, y: T) -> bool = x <= y;
    greater[T: Scalar](x: T, y: T) -> bool = x > y;
    greater_equal[T: Scalar](x: T, y: T) -> bool = x >= y;
    equal[T: Scalar](x: T, y: T) -> bool = x == y;
    not_equal[T: Scalar](x: T, y: T) -> bool = x != y;
    to_field[T: Scalar](x: f32) -> T =
        cast(scale_to_field(x, largest_in_field(T::TYPE), T::TYPE.is_signed()).round_even());
    from_field[T: Scalar](x: T) -> f32 = scale_from_field(cast(x), largest_in_field(T::TYPE));
}

/// The bits of `parts` as other numbers, with the first in the lowest bits. There are at most 64.
#[inline]
pub fn repack<T: Scalar, U: Scalar, const N: usize, const M: usize>(parts: [T; N]) -> [U; M] {
    let word = (0..).zip(parts).fold(0, |word, (index, part)| word | part.to_word() << (index * T::TYPE.bits()));
    core::array::from_fn(|index| U::from_word(word >> (index as u32 * U::TYPE.bits())))
}
