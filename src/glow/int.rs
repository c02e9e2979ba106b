//! The conversion to OpenGL's signed integers.

/// `value` as the `i32` that glow takes for a size, an offset, a count or a unit.
///
/// # Panics
/// If it does not fit. Wrapped, it could name other bytes than those that are meant.
#[inline(always)]
#[track_caller]
pub(super) fn gl_int<T>(value: T) -> i32
where
    i32: TryFrom<T>,
{
    let Ok(value) = i32::try_from(value) else { panic!("glow takes no number above `i32::MAX`") };
    value
}
