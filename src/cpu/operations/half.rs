//! Arithmetic on [`F16`]. An `f32` has more than twice its digits, so rounding a result again is exact.

use core::cmp::Ordering;
use core::ops::{Add, Div, Mul, Neg, Sub};

use glasswing_reflect::formulas::Real;

use crate::half::F16;

macro_rules! operators {
    ($($name:ident $method:ident $op:tt)*) => {$(
        impl $name for F16 {
            type Output = F16;

            #[inline]
            fn $method(self, other: F16) -> F16 {
                F16::from_f32(self.to_f32() $op other.to_f32())
            }
        }
    )*};
}

operators!(Add add + Sub sub - Mul mul * Div div /);

impl Neg for F16 {
    type Output = F16;

    #[inline]
    fn neg(self) -> F16 {
        F16(self.0 ^ 0x8000)
    }
}

impl PartialOrd for F16 {
    #[inline]
    fn partial_cmp(&self, other: &F16) -> Option<Ordering> {
        self.to_f32().partial_cmp(&other.to_f32())
    }
}

impl Real for F16 {
    fn like(self, value: f64) -> F16 {
        // Of the two `f32`s around a value, the odd one is never a tie for the second rounding.
        let near = value as f32;
        let (bits, gap) = (near.to_bits(), value.abs() - f64::from(near).abs());
        let odd = match gap.partial_cmp(&0.0) {
            Some(Ordering::Greater) => bits | 1,
            Some(Ordering::Less) => (bits - 1) | 1,
            _ => bits,
        };
        F16::from_f32(f32::from_bits(odd))
    }

    fn to_f64(self) -> f64 {
        self.to_f32().into()
    }

    fn round_even(self) -> F16 {
        F16::from_f32(self.to_f32().round_even())
    }

    fn sqrt(self) -> F16 {
        F16::from_f32(Real::sqrt(self.to_f32()))
    }
}
