//! The forms of blocks and of their elements that are `bytemuck::Pod`, and have the layout of a buffer.

use core::fmt;
use core::marker::PhantomData;

/// The `N` bytes that a `T` takes in a buffer, where those are not its bytes in Rust.
///
/// It is made by [`to_pod`](crate::Block::to_pod) or [`element_to_pod`](crate::RuntimeArray::element_to_pod), and named
/// through [`Pod`](crate::Pod) or [`PodElement`](crate::PodElement).
#[repr(transparent)]
pub struct Padded<T, const N: usize>([u8; N], PhantomData<fn() -> T>);

// SAFETY: it is an array of bytes.
unsafe impl<T, const N: usize> bytemuck::Zeroable for Padded<T, N> {}
// SAFETY: as above.
unsafe impl<T: 'static, const N: usize> bytemuck::Pod for Padded<T, N> {}

// Derives would want each trait of `T` too.
impl<T, const N: usize> Copy for Padded<T, N> {}

impl<T, const N: usize> Clone for Padded<T, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const N: usize> Default for Padded<T, N> {
    fn default() -> Self {
        bytemuck::Zeroable::zeroed()
    }
}

impl<T, const N: usize> fmt::Debug for Padded<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Padded").field(&self.0).finish()
    }
}
