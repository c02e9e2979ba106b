//! The operands and the result of one operation.

use super::width::convert;
use crate::ir::{Number, Scalar, Type};

/// The components of a scalar, vector or matrix.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    pub ty: Type,
    pub numbers: &'a [Number],
}

impl Value<'_> {
    /// A component; a scalar stands for every one.
    pub fn at(&self, index: usize) -> Number {
        self.numbers[if self.numbers.len() == 1 { 0 } else { index }]
    }
}

/// Collects the components of one operation's result.
pub(super) struct Output {
    pub ty: Type,
    pub scalar: Scalar,
    pub numbers: [Number; 16],
    pub count: usize,
    /// Whether the language leaves the result open.
    pub undefined: bool,
}

impl Output {
    pub fn size(&self) -> usize {
        self.ty.components().into()
    }

    pub fn push(&mut self, number: Number) {
        self.numbers[self.count] = convert(number, self.scalar);
        self.count += 1;
    }

    pub fn push_float(&mut self, value: f64) {
        self.push(Number::Float(value));
    }
}
