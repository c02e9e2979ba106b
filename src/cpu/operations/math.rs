//! The built-in functions of floating-point numbers.
//!
//! Those that IEEE 754 does not define exactly come from `libm`, which is the same code on every platform. They are
//! computed in double precision and rounded once, as the compiler does when it folds a constant.

use glasswing_reflect::formulas::{self, Real};

use super::scalar::{Numeric, Scalar, cast, functions};

macro_rules! rounded_once {
    ($($name:ident)*) => {
        functions! { $($name[T: Real](x: T) -> T = x.like(libm::$name(x.to_f64()));)* }
    };
}

rounded_once!(sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 log2);

functions! {
    atan2[T: Real](y: T, x: T) -> T = x.like(libm::atan2(y.to_f64(), x.to_f64()));
    pow[T: Real](x: T, y: T) -> T = x.like(formulas::pow(x.to_f64(), y.to_f64(), libm::exp2, libm::log2));
    sqrt[T: Real](x: T) -> T = x.sqrt();
    inverse_sqrt[T: Real](x: T) -> T = x.like(1.0 / Real::sqrt(x.to_f64()));
    floor[T: Real](x: T) -> T = x.floor();
    round_even[T: Real](x: T) -> T = x.round_even();
    step[T: Real](edge: T, x: T) -> T = x.like(if x < edge { 0.0 } else { 1.0 });
    is_nan[T: Real](x: T) -> bool = x.to_f64().is_nan();
    is_infinite[T: Real](x: T) -> bool = x.to_f64().is_infinite();
    ldexp[T: Real, U: Scalar](x: T, exponent: U) -> T = x.like(libm::scalbn(x.to_f64(), cast(exponent)));
    significand[T: Real](x: T) -> T = x.like(libm::frexp(x.to_f64()).0);
    exponent[T: Real, U: Scalar](x: T) -> U = cast(libm::frexp(x.to_f64()).1);
    fraction[T: Real](x: T) -> T = x.like(libm::modf(x.to_f64()).0);
}

#[inline]
pub fn fma<T: Real + Numeric>(x: T, y: T, z: T) -> T {
    let (a, b, c) = (x.to_f64(), y.to_f64(), z.to_f64());
    // The product of two narrower numbers is exact.
    x.like(if T::TYPE.bits() < 64 { a * b + c } else { libm::fma(a, b, c) })
}
