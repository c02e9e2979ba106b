//! Between the types of a module's fields and signatures, and those that generated functions compute with.

use super::lookup::Sampled;
use crate::cpu::texture::{Image, Sampler, Texture};
use crate::half::F16;

/// A type as the module has it.
pub trait Load {
    /// The same in arrays.
    type Plain;

    fn load(&self) -> Self::Plain;
}

/// One that can also be written.
pub trait Store: Load {
    fn store(plain: Self::Plain) -> Self;
}

#[inline]
pub fn load<T: Load>(stored: &T) -> T::Plain {
    stored.load()
}

#[inline]
pub fn store<T: Store>(plain: T::Plain) -> T {
    T::store(plain)
}

macro_rules! plain {
    ($($ty:ty),*) => {$(
        impl Load for $ty {
            type Plain = Self;

            #[inline]
            fn load(&self) -> Self {
                *self
            }
        }

        impl Store for $ty {
            #[inline]
            fn store(plain: Self) -> Self {
                plain
            }
        }
    )*};
}

plain!(bool, i8, u8, i16, u16, i32, u32, i64, u64, F16, f32, f64, Sampler);

impl<T: Load, const N: usize> Load for [T; N] {
    type Plain = [T::Plain; N];

    #[inline]
    fn load(&self) -> Self::Plain {
        core::array::from_fn(|index| self[index].load())
    }
}

impl<T: Store, const N: usize> Store for [T; N] {
    #[inline]
    fn store(plain: Self::Plain) -> Self {
        plain.map(T::store)
    }
}

impl<'a, T> Load for &'a dyn Texture<T> {
    type Plain = Sampled<'a, T>;

    #[inline]
    fn load(&self) -> Sampled<'a, T> {
        Sampled { texture: *self, sampler: self.sampler() }
    }
}

impl<T> Load for &dyn Image<T> {
    type Plain = Self;

    #[inline]
    fn load(&self) -> Self {
        *self
    }
}
