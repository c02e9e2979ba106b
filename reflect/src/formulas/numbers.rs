//! Functions of each component alone.

use core::f64::consts::PI;

use super::real::Real;

#[inline]
pub fn radians<T: Real>(x: T) -> T {
    x.like(x.to_f64() * (PI / 180.0))
}

#[inline]
pub fn degrees<T: Real>(x: T) -> T {
    x.like(x.to_f64() * (180.0 / PI))
}

#[inline]
pub fn ceil<T: Real>(x: T) -> T {
    -(-x).floor()
}

#[inline]
pub fn trunc<T: Real>(x: T) -> T {
    if x < x.like(0.0) { ceil(x) } else { x.floor() }
}

#[inline]
pub fn fract<T: Real>(x: T) -> T {
    x - x.floor()
}

#[inline]
pub fn modulo<T: Real>(x: T, y: T) -> T {
    x - y * (x / y).floor()
}

#[inline]
pub fn mix<T: Real>(x: T, y: T, share: T) -> T {
    x * (x.like(1.0) - share) + y * share
}

#[inline]
pub fn smoothstep<T: Real>(low: T, high: T, x: T) -> T {
    let t = clamp((x - low) / (high - low), x.like(0.0), x.like(1.0));
    t * t * (x.like(3.0) - x.like(2.0) * t)
}

/// Where one is a NaN it gives `x`, as [`max`] does.
#[inline]
pub fn min<T: PartialOrd>(x: T, y: T) -> T {
    if y < x { y } else { x }
}

#[inline]
pub fn max<T: PartialOrd>(x: T, y: T) -> T {
    if x < y { y } else { x }
}

#[inline]
pub fn clamp<T: PartialOrd>(x: T, low: T, high: T) -> T {
    min(max(x, low), high)
}

#[inline]
pub fn mid3<T: PartialOrd + Copy>(x: T, y: T, z: T) -> T {
    max(min(x, y), min(max(x, y), z))
}

/// `exp2(y * log2(x))`. A small whole power is multiplied out, which is faster, and exact where the result can be.
/// That holds for a negative `x` too, so that `pow(x, 1.0)` is `x`, as the optimizer has it.
#[inline]
pub fn pow(x: f64, y: f64, exp2: fn(f64) -> f64, log2: fn(f64) -> f64) -> f64 {
    let mut count = y as u8;
    if count == 0 || f64::from(count) != y {
        return exp2(y * log2(x));
    }
    let (mut result, mut square) = (1.0, x);
    while count > 0 {
        result *= if count & 1 == 1 { square } else { 1.0 };
        (square, count) = (square * square, count >> 1);
    }
    result
}

/// `x` in a field whose `largest` integer stands for 1, before it is rounded to a whole number.
#[inline]
pub fn scale_to_field<T: Real>(x: T, largest: u32, is_signed: bool) -> T {
    clamp(x, x.like(if is_signed { -1.0 } else { 0.0 }), x.like(1.0)) * x.like(largest.into())
}

/// The fraction that `whole` stands for in such a field.
#[inline]
pub fn scale_from_field<T: Real>(whole: T, largest: u32) -> T {
    max(whole / whole.like(largest.into()), whole.like(-1.0))
}
