//! A floating-point number of any width, for the formulas that the evaluator shares with functions on the CPU.

use std::ops::{Add, Div, Mul, Neg, Sub};

use glasswing_reflect::formulas::Real;

use super::width::round;
use crate::ir::Scalar;

/// A value of the type in its second field. It is compared only with others of that type.
#[derive(Clone, Copy)]
pub(super) struct Rounded(pub f64, pub Scalar);

macro_rules! operators {
    ($($name:ident $method:ident $op:tt)*) => {$(
        impl $name for Rounded {
            type Output = Rounded;

            fn $method(self, other: Rounded) -> Rounded {
                self.like(self.0 $op other.0)
            }
        }
    )*};
}

operators!(Add add + Sub sub - Mul mul * Div div /);

impl Neg for Rounded {
    type Output = Rounded;

    fn neg(self) -> Rounded {
        self.like(-self.0)
    }
}

impl PartialEq for Rounded {
    fn eq(&self, other: &Rounded) -> bool {
        self.0 == other.0
    }
}

impl PartialOrd for Rounded {
    fn partial_cmp(&self, other: &Rounded) -> Option<std::cmp::Ordering> {
        self.0.partial_cmp(&other.0)
    }
}

impl Real for Rounded {
    fn like(self, value: f64) -> Rounded {
        Rounded(round(value, self.1), self.1)
    }

    fn to_f64(self) -> f64 {
        self.0
    }

    fn round_even(self) -> Rounded {
        self.like(self.0.round_ties_even())
    }

    fn sqrt(self) -> Rounded {
        self.like(self.0.sqrt())
    }
}
