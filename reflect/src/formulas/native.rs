//! The processor's own numbers, without `std`.

use super::real::Real;

macro_rules! real {
    ($($ty:ident $sqrt:ident)*) => {$(
        impl Real for $ty {
            #[inline]
            fn like(self, value: f64) -> $ty {
                value as $ty
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            /// Unlike a call of a library, this is inlined and has no branch.
            #[inline]
            fn round_even(self) -> $ty {
                // From here on every number is whole, so a sum that reaches it is rounded to one.
                const WHOLE: $ty = 1.0 / $ty::EPSILON;
                if self.abs() < WHOLE { (self.abs() + WHOLE - WHOLE).copysign(self) } else { self }
            }

            #[inline]
            fn sqrt(self) -> $ty {
                libm::$sqrt(self)
            }
        }
    )*};
}

real!(f32 sqrtf f64 sqrt);
