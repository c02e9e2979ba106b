//! The kinds of texture lookup.

bitflags::bitflags! {
    /// What a lookup has beyond plain `texture`.
    ///
    /// Arguments come in this order: sampler, coordinates, a separate depth reference, level or sample or two gradients,
    /// offset, level clamp, sparse texel, gather component, bias.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Lookup: u16 {
        /// The coordinates are divided by the last one.
        const PROJ = 1;
        /// It takes a level of detail.
        const LOD = 1 << 1;
        /// It takes two gradients.
        const GRAD = 1 << 2;
        /// It takes a texel offset.
        const OFFSET = 1 << 3;
        /// It takes four texel offsets.
        const OFFSETS = 1 << 4;
        /// It reads one texel, at integer coordinates.
        const FETCH = 1 << 5;
        /// It reads one component of four texels.
        const GATHER = 1 << 6;
        /// It returns a residency code, and the texel through an argument.
        const SPARSE = 1 << 7;
        /// It takes a least level of detail.
        const CLAMP = 1 << 8;
    }
}

impl Lookup {
    /// Whether derivatives of the coordinates choose the level of detail.
    pub const fn has_implicit_level(self) -> bool {
        !self.intersects(const { Self::LOD.union(Self::GRAD).union(Self::FETCH).union(Self::GATHER) })
    }
}
