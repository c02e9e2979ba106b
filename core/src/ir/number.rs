//! The components of constants.

/// One component of a constant, already rounded or wrapped to the width of its scalar type.
#[derive(Clone, Copy, Debug)]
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
