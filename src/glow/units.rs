//! Picks the units of the samplers or images that one program has active.
//!
//! The tables count over all variants, and over what nothing uses, so they can name a unit that the device lacks.

use alloc::vec::Vec;

/// Keeps each of `units` that is below `limit`, and moves the rest to units that are free.
pub(super) fn fit(units: &mut [u32], limit: u32) {
    let kept = Vec::from_iter(units.iter().copied().filter(|&unit| unit < limit));
    // The linker has refused a program with more samplers than units.
    let free = (0..).filter(|unit| !kept.contains(unit));
    for (unit, free) in units.iter_mut().filter(|unit| **unit >= limit).zip(free) {
        *unit = free;
    }
}
