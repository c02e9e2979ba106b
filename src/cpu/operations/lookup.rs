//! Texture lookups, as section 8.14 of OpenGL 4.6 computes them, and the accesses to single texels.

use core::array::from_fn;

use glasswing_reflect::formulas::{self, Real};

use super::scalar::{Scalar, cast};
use crate::cpu::texture::{Compare, Filter, Image, Sampler, Texture, Wrap};
use crate::reflect::Dimension;

/// A texture with the way in which it is sampled.
#[derive(Clone, Copy)]
pub struct Sampled<'a, T> {
    pub texture: &'a dyn Texture<T>,
    pub sampler: Sampler,
}

/// `values`, and zeros after them.
fn padded<T: Copy + Default>(values: &[T]) -> [T; 3] {
    from_fn(|axis| values.get(axis).copied().unwrap_or_default())
}

fn existing_level<T>(texture: &dyn Texture<T>, level: i32) -> Option<u32> {
    u32::try_from(level).ok().filter(|&level| level < texture.levels())
}

/// The position of a texel, if the texture has it.
fn within<T>(texture: &dyn Texture<T>, position: [i32; 3], level: i32) -> Option<([u32; 3], u32)> {
    let level = existing_level(texture, level)?;
    let inside = position.iter().zip(texture.size(level)).all(|(&at, size)| at >= 0 && at.cast_unsigned() < size);
    inside.then(|| (position.map(i32::cast_unsigned), level))
}

/// One texel, or zeros if there is none there.
pub fn fetch<T: Scalar>(texture: &dyn Texture<T>, position: &[i32], offset: &[i32], level: i32) -> [T; 4] {
    let position = from_fn(|axis| padded(position)[axis].wrapping_add(padded(offset)[axis]));
    within(texture, position, level).map_or([T::default(); 4], |(position, level)| texture.texel(position, level))
}

/// Writes one texel, if there is one there.
pub fn store_texel<T>(image: &dyn Image<T>, position: &[i32], texel: [T; 4]) {
    if let Some((position, _)) = within(image, padded(position), 0) {
        image.set_texel(position, texel);
    }
}

/// The size of a level, or zeros if there is no such level. `faces` is 6 for cubes, and otherwise 1.
pub fn size<T>(texture: &dyn Texture<T>, level: i32, faces: u32) -> [i32; 3] {
    let Some(level) = existing_level(texture, level) else { return [0; 3] };
    let [width, height, depth] = texture.size(level);
    [width, height, depth / faces].map(u32::cast_signed)
}

pub fn levels<T>(texture: &dyn Texture<T>) -> i32 {
    texture.levels().cast_signed()
}

/// The arguments of a lookup. With no neighbours to take derivatives from, the level is 0 unless it is stated.
#[derive(Clone, Copy)]
pub struct Lookup {
    dimension: Dimension,
    position: [f32; 3],
    layer: f32,
    reference: Option<f32>,
    level: f32,
    least_level: f32,
    gradients: Option<[[f32; 3]; 2]>,
    offset: [i32; 3],
}

impl Lookup {
    pub fn new(dimension: Dimension, position: &[f32]) -> Lookup {
        let (position, offset) = (padded(position), [0; 3]);
        Lookup {
            dimension,
            position,
            layer: 0.0,
            reference: None,
            level: 0.0,
            least_level: 0.0,
            gradients: None,
            offset,
        }
    }

    pub fn layer(self, layer: f32) -> Lookup {
        Lookup { layer, ..self }
    }

    pub fn reference(self, reference: f32) -> Lookup {
        Lookup { reference: Some(reference), ..self }
    }

    /// Divides the position and the reference.
    pub fn project(self, by: f32) -> Lookup {
        Lookup { position: self.position.map(|x| x / by), reference: self.reference.map(|x| x / by), ..self }
    }

    pub fn level(self, level: f32) -> Lookup {
        Lookup { level, ..self }
    }

    pub fn least_level(self, least_level: f32) -> Lookup {
        Lookup { least_level, ..self }
    }

    pub fn gradients(self, x: &[f32], y: &[f32]) -> Lookup {
        Lookup { gradients: Some([padded(x), padded(y)]), ..self }
    }

    pub fn offset(self, offset: &[i32]) -> Lookup {
        Lookup { offset: padded(offset), ..self }
    }

    pub fn sample<T: Scalar>(self, from: Sampled<'_, T>) -> [T; 4] {
        let last = from.texture.levels().saturating_sub(1) as f32;
        let level = if last > 0.0 { self.wanted_level(from).max(self.least_level).clamp(0.0, last) } else { 0.0 };
        let at = |level: f32| {
            let grid = Grid::new(&self, from, level as u32);
            let is_linear = from.sampler.filter == Filter::Linear && T::TYPE.is_float();
            if is_linear { grid.linear(grid.axes, grid.corner(0.5)) } else { grid.texel(grid.corner(0.0)) }
        };
        if from.sampler.mipmap_filter == Filter::Nearest || !T::TYPE.is_float() {
            return at(formulas::ceil(level - 0.5));
        }
        let (finer, share) = (Real::floor(level), formulas::fract(level));
        if share == 0.0 { at(finer) } else { blend(at(finer), at(finer + 1.0), share) }
    }

    /// One component of the four texels that a linear filter would mix.
    pub fn gather<T: Scalar>(self, from: Sampled<'_, T>, component: i32) -> [T; 4] {
        self.gather_at(from, [[0, 1], [1, 1], [1, 0], [0, 0]], component)
    }

    /// One component of the texels at `offsets` from the first of those four.
    pub fn gather_at<T: Scalar>(self, from: Sampled<'_, T>, offsets: [[i32; 2]; 4], component: i32) -> [T; 4] {
        let grid = Grid::new(&self, from, (self.level as u32).min(from.texture.levels().saturating_sub(1)));
        let [x, y, z] = grid.corner(0.5);
        offsets.map(|[dx, dy]| grid.texel([x + i64::from(dx), y + i64::from(dy), z])[component as usize % 4])
    }

    fn wanted_level<T>(&self, from: Sampled<'_, T>) -> f32 {
        let Some(gradients) = self.gradients else { return self.level };
        let size = from.texture.size(0).map(|length| length as f32);
        let in_texels = |gradient: [f32; 3]| match self.dimension {
            Dimension::Cube => {
                let (_, [s, t, major]) = on_face(self.position, self.position);
                let (_, [ds, dt, dmajor]) = on_face(self.position, gradient);
                let scale = 0.5 * size[0] / (major * major);
                [(ds * major - s * dmajor) * scale, (dt * major - t * dmajor) * scale, 0.0]
            }
            _ => from_fn(|axis| gradient[axis] * size[axis]),
        };
        let [x, y] = gradients.map(|gradient| formulas::length(&in_texels(gradient)));
        libm::log2f(x.max(y))
    }
}

/// The face of a cube that `direction` points at, and `vector` along that face's `s`, `t` and normal.
fn on_face(direction: [f32; 3], [x, y, z]: [f32; 3]) -> (u32, [f32; 3]) {
    let size = direction.map(f32::abs);
    let axis = if size[2] >= size[0].max(size[1]) { 2 } else { usize::from(size[1] >= size[0]) };
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    (face as u32, [[-z, -y, x], [z, -y, -x], [x, z, y], [x, -z, -y], [x, -y, z], [-x, -y, -z]][face])
}

fn blend<T: Scalar>(a: [T; 4], b: [T; 4], share: f32) -> [T; 4] {
    from_fn(|index| cast(formulas::mix(cast::<T, f32>(a[index]), cast(b[index]), share)))
}

/// One layer of one level, and the place of a lookup on it.
struct Grid<'a, T> {
    from: Sampled<'a, T>,
    level: u32,
    size: [u32; 3],
    /// How many coordinates are filtered. The next one is the layer.
    axes: usize,
    layer: u32,
    /// In texels.
    position: [f32; 3],
    offset: [i32; 3],
    reference: Option<f32>,
}

impl<'a, T: Scalar> Grid<'a, T> {
    fn new(lookup: &Lookup, mut from: Sampled<'a, T>, level: u32) -> Self {
        let Lookup { dimension, mut position, offset, reference, .. } = *lookup;
        let (mut axes, mut faces, mut face) = (usize::from(dimension.coordinates()), 1, 0);
        if dimension == Dimension::Cube {
            let (found, [s, t, major]) = on_face(position, position);
            (axes, faces, face, position) = (2, 6, found, [0.5 * s / major + 0.5, 0.5 * t / major + 0.5, 0.0]);
            from.sampler.wrap = Wrap::Clamp;
        }
        let size = if from.texture.levels() == 0 { [0; 3] } else { from.texture.size(level) };
        if dimension != Dimension::Rect {
            position = from_fn(|axis| (position[axis] * size[axis] as f32).clamp(f32::MIN, f32::MAX));
        }
        let layers = size.get(axes).map_or(1, |count| count / faces);
        let layer = (lookup.layer.round_even() as u32).min(layers.saturating_sub(1)) * faces + face;
        Grid { from, level, size, axes, layer, position, offset, reference }
    }

    /// The texel that holds the point `back` texels before the position.
    fn corner(&self, back: f32) -> [i64; 3] {
        from_fn(|axis| i64::from(Real::floor(self.position[axis] - back) as i32) + i64::from(self.offset[axis]))
    }

    /// The mix of the texels from `corner` on, along so many axes.
    fn linear(&self, axes: usize, mut corner: [i64; 3]) -> [T; 4] {
        let Some(axis) = axes.checked_sub(1) else { return self.texel(corner) };
        let first = self.linear(axis, corner);
        corner[axis] += 1;
        blend(first, self.linear(axis, corner), formulas::fract(self.position[axis] - 0.5))
    }

    fn texel(&self, position: [i64; 3]) -> [T; 4] {
        if self.size.contains(&0) || self.size.get(self.axes).is_some_and(|&layers| self.layer >= layers) {
            return [T::default(); 4];
        }
        let position = from_fn(|axis| {
            let (at, size) = (position[axis], i64::from(self.size[axis]));
            (match self.from.sampler.wrap {
                _ if axis == self.axes => i64::from(self.layer),
                _ if axis > self.axes => 0,
                Wrap::Repeat => at.rem_euclid(size),
                Wrap::Mirror => at.rem_euclid(2 * size).min((-1 - at).rem_euclid(2 * size)),
                Wrap::Clamp => at.clamp(0, size - 1),
            }) as u32
        });
        let texel = self.from.texture.texel(position, self.level);
        let Some(reference) = self.reference else { return texel };
        let depth: f32 = cast(texel[0]);
        let passes = match self.from.sampler.compare {
            Compare::Less => reference < depth,
            Compare::LessEqual => reference <= depth,
            Compare::Greater => reference > depth,
            Compare::GreaterEqual => reference >= depth,
        };
        [passes, passes, passes, true].map(cast)
    }
}
