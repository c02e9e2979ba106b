//! Components: their types and their values.

use super::plain_enums::plain_enums;

plain_enums! {
    /// The type of one component.
    #[non_exhaustive]
    pub enum Scalar {
        /// `bool`, which takes four bytes in a buffer.
        Bool,
        /// `int8_t`.
        Int8,
        /// `uint8_t`.
        Uint8,
        /// `int16_t`.
        Int16,
        /// `uint16_t`.
        Uint16,
        /// `int`.
        Int,
        /// `uint`.
        Uint,
        /// `int64_t`.
        Int64,
        /// `uint64_t`.
        Uint64,
        /// `float16_t`.
        Float16,
        /// `float`.
        Float,
        /// `double`.
        Double,
        /// `bfloat16_t`, the upper half of a `float`.
        BFloat16,
        /// `floate5m2_t`.
        FloatE5M2,
        /// `floate4m3_t`.
        FloatE4M3,
        /// `floate3m2_t`, which has six bits and cannot be in a buffer.
        FloatE3M2,
        /// `floate2m3_t`, which has six bits and cannot be in a buffer.
        FloatE2M3,
        /// `floate2m1_t`, which has four bits and cannot be in a buffer.
        FloatE2M1,
        /// `floatue8m0_t`, a power of two.
        FloatUE8M0,
        /// `floatmxint8_t`, a signed byte that counts sixty-fourths.
        FloatMxInt8,
    }
}

impl Scalar {
    /// Whether it is a floating-point type.
    #[inline(always)]
    pub const fn is_float(self) -> bool {
        self as u8 >= Self::Float16 as u8
    }

    /// Whether it is one of the floating-point types for machine learning, which convert and have no operators.
    #[inline(always)]
    pub const fn is_compact_float(self) -> bool {
        self as u8 >= Self::BFloat16 as u8
    }

    /// Whether it is a signed or unsigned integer.
    #[inline(always)]
    pub const fn is_integer(self) -> bool {
        !self.is_float() && !matches!(self, Self::Bool)
    }

    /// Whether it is a signed integer.
    #[inline(always)]
    pub const fn is_signed(self) -> bool {
        matches!(self, Self::Int8 | Self::Int16 | Self::Int | Self::Int64)
    }

    /// Its width in a buffer, in bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        match self {
            Self::FloatE2M1 => 4,
            Self::FloatE3M2 | Self::FloatE2M3 => 6,
            Self::Int8 | Self::Uint8 | Self::FloatE5M2 | Self::FloatE4M3 | Self::FloatUE8M0 | Self::FloatMxInt8 => 8,
            Self::Int16 | Self::Uint16 | Self::Float16 | Self::BFloat16 => 16,
            Self::Bool | Self::Int | Self::Uint | Self::Float => 32,
            Self::Int64 | Self::Uint64 | Self::Double => 64,
        }
    }

    /// Its size in a buffer, in bytes.
    #[inline]
    pub const fn size(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    /// How many locations a vector of `size` components takes. A location holds 16 bytes.
    pub const fn locations(self, size: usize) -> u32 {
        if self.size() * size > 16 { 2 } else { 1 }
    }

    /// Its keyword, and the letters that stand for it ahead of `vec`, `mat` or `sampler`.
    pub const fn spelling(self) -> (&'static str, &'static str) {
        match self {
            Self::Bool => ("bool", "b"),
            Self::Int8 => ("int8_t", "i8"),
            Self::Uint8 => ("uint8_t", "u8"),
            Self::Int16 => ("int16_t", "i16"),
            Self::Uint16 => ("uint16_t", "u16"),
            Self::Int => ("int", "i"),
            Self::Uint => ("uint", "u"),
            Self::Int64 => ("int64_t", "i64"),
            Self::Uint64 => ("uint64_t", "u64"),
            Self::Float16 => ("float16_t", "f16"),
            Self::Float => ("float", ""),
            Self::Double => ("double", "d"),
            Self::BFloat16 => ("bfloat16_t", "bf16"),
            Self::FloatE5M2 => ("floate5m2_t", "fe5m2"),
            Self::FloatE4M3 => ("floate4m3_t", "fe4m3"),
            Self::FloatE3M2 => ("floate3m2_t", "fe3m2"),
            Self::FloatE2M3 => ("floate2m3_t", "fe2m3"),
            Self::FloatE2M1 => ("floate2m1_t", "fe2m1"),
            Self::FloatUE8M0 => ("floatue8m0_t", "fue8m0"),
            Self::FloatMxInt8 => ("floatmxint8_t", "fmxint8"),
        }
    }
}

/// One component of a constant, already rounded or wrapped to the width of its scalar type.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Number {
    /// A `bool`.
    Bool(bool),
    /// A signed integer of any width.
    Int(i64),
    /// An unsigned integer of any width.
    Uint(u64),
    /// A floating-point number of any width.
    Float(f64),
}

impl Number {
    /// The value of an integer, signed or not.
    pub fn integer(self) -> Option<i128> {
        match self {
            Number::Int(value) => Some(value.into()),
            Number::Uint(value) => Some(value.into()),
            Number::Bool(_) | Number::Float(_) => None,
        }
    }
}

/// Numbers are equal when their bits are, so `0.0` is not `-0.0`.
impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Number::Bool(a), Number::Bool(b)) => a == b,
            (Number::Int(a), Number::Int(b)) => a == b,
            (Number::Uint(a), Number::Uint(b)) => a == b,
            (Number::Float(a), Number::Float(b)) => a.to_bits() == b.to_bits(),
            _ => false,
        }
    }
}
