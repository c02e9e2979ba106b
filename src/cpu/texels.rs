//! A texture in a slice.

use core::cell::Cell;

use super::operations::{from_field, to_field};
use super::texture::{Image, Sampler, Texture};
use crate::half::F16;

/// A [`Texture`] of one level, whose texels lie in a slice: row by row from `y = 0`, and then layer by layer.
///
/// With [`Cell`]s for texels it is an [`Image`] too: see [`Cell::as_slice_of_cells`].
#[derive(Clone, Copy, Debug)]
pub struct Texels<'a, P> {
    texels: &'a [P],
    size: [u32; 3],
    sampler: Sampler,
}

impl<'a, P> Texels<'a, P> {
    /// A texture of `size`, which has one, two or three numbers.
    ///
    /// # Panics
    /// If there are more or fewer texels than that.
    #[must_use]
    #[track_caller]
    pub fn new<const N: usize>(texels: &'a [P], size: [u32; N]) -> Self {
        const { assert!(N >= 1 && N <= 3, "a texture has one, two or three dimensions") };
        let count = size.iter().map(|&length| u128::from(length)).product::<u128>();
        assert!(count == texels.len() as u128, "a size of {size:?} takes {count} texels, not {}", texels.len());
        let size = core::array::from_fn(|axis| size.get(axis).copied().unwrap_or(1));
        Texels { texels, size, sampler: Sampler::default() }
    }

    /// The same texels, sampled in another way than the default.
    #[must_use]
    pub fn with_sampler(self, sampler: Sampler) -> Self {
        Texels { sampler, ..self }
    }

    fn at(&self, [x, y, z]: [u32; 3]) -> &P {
        &self.texels[(z as usize * self.size[1] as usize + y as usize) * self.size[0] as usize + x as usize]
    }
}

impl<P: Texel> Texture<P::Value> for Texels<'_, P> {
    fn size(&self, _: u32) -> [u32; 3] {
        self.size
    }

    fn texel(&self, position: [u32; 3], _: u32) -> [P::Value; 4] {
        self.at(position).read()
    }

    fn sampler(&self) -> Sampler {
        self.sampler
    }
}

impl<P: Texel + Copy> Image<P::Value> for Texels<'_, Cell<P>> {
    fn set_texel(&self, position: [u32; 3], texel: [P::Value; 4]) {
        self.at(position).set(P::write(texel));
    }
}

/// A texel in memory: a [`Channel`], or an array of up to four. A missing colour is 0, and a missing alpha 1.
pub trait Texel {
    /// What the shader sees of a channel.
    type Value;

    /// Red, green, blue and alpha.
    fn read(&self) -> [Self::Value; 4];

    /// The texel that is nearest to these.
    fn write(values: [Self::Value; 4]) -> Self;
}

/// One channel of a texel. `u8` and `u16` stand for 0 to 1, and the others for themselves.
pub trait Channel: Copy {
    /// What the shader sees of it.
    type Value: Copy + From<u8>;

    /// Its value.
    fn to_value(self) -> Self::Value;

    /// The channel that is nearest to `value`.
    fn from_value(value: Self::Value) -> Self;
}

macro_rules! channels {
    ($($ty:ty = $value:ty, $to:expr, $from:expr;)*) => {$(
        impl Channel for $ty {
            type Value = $value;

            fn to_value(self) -> $value {
                $to(self)
            }

            fn from_value(value: $value) -> $ty {
                $from(value)
            }
        }

        impl Texel for $ty {
            type Value = $value;

            fn read(&self) -> [$value; 4] {
                [*self].read()
            }

            fn write(values: [$value; 4]) -> $ty {
                Self::from_value(values[0])
            }
        }
    )*};
}

channels! {
    f32 = f32, f32::from, f32::from;
    i32 = i32, i32::from, i32::from;
    u32 = u32, u32::from, u32::from;
    F16 = f32, F16::to_f32, F16::from_f32;
    u8 = f32, from_field::<u8>, to_field::<u8>;
    u16 = f32, from_field::<u16>, to_field::<u16>;
}

impl<C: Channel, const N: usize> Texel for [C; N] {
    type Value = C::Value;

    fn read(&self) -> [C::Value; 4] {
        core::array::from_fn(|index| self.get(index).map_or(u8::from(index == 3).into(), |it| it.to_value()))
    }

    fn write(values: [C::Value; 4]) -> Self {
        const { assert!(N <= 4, "a texel has at most four channels") };
        core::array::from_fn(|index| C::from_value(values[index]))
    }
}

impl<P: Texel + Copy> Texel for Cell<P> {
    type Value = P::Value;

    fn read(&self) -> [P::Value; 4] {
        self.get().read()
    }

    fn write(values: [P::Value; 4]) -> Self {
        Cell::new(P::write(values))
    }
}
