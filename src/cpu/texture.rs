//! What a function on the CPU takes for a sampler or an image.

/// The texels behind a sampler of any dimension. `T` is `f32`, or `i32` and `u32` for `isampler` and `usampler`.
///
/// A position has three coordinates, and those that the sampler lacks are 0. The layers of an array come in the first
/// coordinate that is free. A cube is six layers, in the order +X, -X, +Y, -Y, +Z, -Z.
///
/// ```
/// struct Checkers;
///
/// impl glasswing::cpu::Texture for Checkers {
///     fn size(&self, _level: u32) -> [u32; 3] {
///         [8, 8, 1]
///     }
///
///     fn texel(&self, [x, y, _]: [u32; 3], _level: u32) -> [f32; 4] {
///         [((x + y) % 2) as f32; 4]
///     }
/// }
/// ```
pub trait Texture<T = f32> {
    /// The width, height and depth of a level, with 1 for a dimension that it lacks.
    fn size(&self, level: u32) -> [u32; 3];

    /// Red, green, blue and alpha. It is asked only within [`size`](Self::size) and [`levels`](Self::levels).
    fn texel(&self, position: [u32; 3], level: u32) -> [T; 4];

    /// How many mipmap levels it has. The samples of a multisample texture count as its levels.
    fn levels(&self) -> u32 {
        1
    }

    /// How it is sampled, unless the shader pairs it with a separate `sampler`.
    fn sampler(&self) -> Sampler {
        Sampler::default()
    }
}

/// The texels behind an image, which a shader may also write.
pub trait Image<T = f32>: Texture<T> {
    /// Writes a texel of level 0, within its [`size`](Texture::size).
    fn set_texel(&self, position: [u32; 3], texel: [T; 4]);
}

/// How a texture is sampled. The default filters linearly, and repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampler {
    /// Between texels. Integers are never filtered.
    pub filter: Filter,
    /// Between levels.
    pub mipmap_filter: Filter,
    /// Beyond the edges. A cube's faces are always clamped.
    pub wrap: Wrap,
    /// For a shadow sampler.
    pub compare: Compare,
}

/// What a lookup gives between two texels, or two levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// The nearer one.
    Nearest,
    /// A mix of both.
    #[default]
    Linear,
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The texel at the edge.
    Clamp,
}

/// How the reference of a shadow lookup must compare with a texel for the result to be 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compare {
    /// `<`.
    Less,
    /// `<=`.
    #[default]
    LessEqual,
    /// `>`.
    Greater,
    /// `>=`.
    GreaterEqual,
}
