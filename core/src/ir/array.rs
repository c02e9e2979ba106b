//! Array types.

use super::ExprId;
use crate::language::types::Type;

/// An array type. In `float a[2][3]` the outer array has length 2 and its element is `float[3]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Array {
    /// The type of an element.
    pub element: Type,
    /// How many there are.
    pub length: Length,
}

/// The length of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// A number.
    Fixed(u32),
    /// An expression on constants of the device or the pipeline, and its value with their defaults.
    /// The expression belongs to the type, and mentions only global constants.
    Symbolic(ExprId, u32),
    /// Written `[]`, and sized by the largest index used, by the linker, or by the stage.
    Implicit,
    /// Written `[]`, and sized by what is bound: a buffer's last member, or an array of descriptors.
    Runtime,
}

impl Length {
    /// The number of elements, taking the default of a symbolic length.
    pub const fn known(self) -> Option<u32> {
        match self {
            Length::Fixed(count) | Length::Symbolic(_, count) => Some(count),
            Length::Implicit | Length::Runtime => None,
        }
    }
}
