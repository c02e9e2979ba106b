//! Sets and ranges of lanes. A lane is one component of a vector; a value of any other type counts as a single lane.

use std::ops::Range;

use crate::ir::{Swizzle, Type};

/// A set of lanes, with bit 0 for `x`.
pub type LaneMask = u8;

/// The swizzle `.xyzw`. A slice of it selects adjacent lanes in order.
pub const XYZW: [u8; 4] = [0, 1, 2, 3];

/// The lanes of a whole value of type `ty`.
pub fn all(ty: Type) -> LaneMask {
    if let Type::Vector(_, size) = ty { (1 << size) - 1 } else { 1 }
}

/// The lanes that `swizzle` selects.
pub fn of_swizzle(swizzle: &Swizzle) -> LaneMask {
    swizzle.lanes().iter().fold(0, |mask, lane| mask | 1 << lane)
}

/// The range from the first to the last lane of `mask`.
pub fn range(mask: LaneMask) -> Range<usize> {
    if mask == 0 { 0..0 } else { mask.trailing_zeros() as usize..mask.ilog2() as usize + 1 }
}

/// What two ranges share, unless that is nothing.
pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> Option<Range<usize>> {
    let shared = a.start.max(b.start)..a.end.min(b.end);
    if shared.is_empty() { None } else { Some(shared) }
}
