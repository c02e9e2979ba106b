//! What the formulas need of a number.

use core::ops::{Add, Div, Mul, Neg, Sub};

/// A floating-point number, whose operations round as IEEE 754 says.
pub trait Real:
    Copy
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// The number of the same type that is nearest to `value`.
    fn like(self, value: f64) -> Self;
    fn to_f64(self) -> f64;
    fn round_even(self) -> Self;
    fn sqrt(self) -> Self;

    #[inline]
    fn floor(self) -> Self {
        let nearest = self.round_even();
        if nearest > self { nearest - self.like(1.0) } else { nearest }
    }
}
