//! What generated programs read.

use super::interface::NODES;

/// The inputs of one invocation, which writes one `vec4`. Compare that as floats: the sign of a zero is not defined.
///
/// - A vertex or fragment shader has them as uniforms of these names, or in a `std140` block at binding 0. It may
///   sample [`Inputs::texture`], on unit 0 or 1.
/// - A compute shader has a [buffer](Inputs::buffer) for each invocation, one after another, at binding 0. Its push
///   constant is the address of a [heap](Inputs::heap) for each.
#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    /// `vec4 floats`.
    pub floats: [f32; 4],
    /// `ivec4 ints`.
    pub ints: [i32; 4],
}

impl Inputs {
    /// The bound of each component.
    pub(super) const BOUND: u32 = 8;
    /// The most invocations in a work group.
    pub const LANES: u64 = 8;

    /// How many draws, or work groups, a program gets.
    pub const RUNS: u32 = 3;

    /// The bytes that `part` gives for each invocation of a compute shader.
    pub fn for_each_lane(part: fn(&Inputs) -> Vec<u8>) -> Vec<u8> {
        (0..u64::from(Inputs::RUNS) * Inputs::LANES).flat_map(|seed| part(&Inputs::new(seed))).collect()
    }

    /// Inputs within the bounds that every program relies on.
    pub fn new(seed: u64) -> Inputs {
        let mut random = fastrand::Rng::with_seed(seed);
        Inputs { floats: [(); 4].map(|()| random.i8(-4..=8).into()), ints: [(); 4].map(|()| random.i32(-4..=8)) }
    }

    /// The bytes of `floats`, of `ints`, and of a `vec4` of zeros, where a compute shader puts its result.
    pub fn buffer(&self) -> Vec<u8> {
        [bytemuck::bytes_of(&self.floats), bytemuck::bytes_of(&self.ints), &[0; 16]].concat()
    }

    /// The nodes that references point to. Each has its floats first, and then what any bits suit.
    pub fn heap(&self) -> Vec<u8> {
        let node = |index| {
            let (mut floats, mut ints) = (self.floats, self.ints);
            floats.rotate_left(index);
            ints.rotate_left(index);
            Inputs { floats, ints }.buffer()
        };
        (0..NODES).flat_map(node).collect()
    }

    /// The texels of a texture that is 4 by 4, repeats, and is not filtered. They are within the range of `lowp`.
    pub fn texture() -> [[f32; 4]; 16] {
        let mut random = fastrand::Rng::with_seed(0);
        [(); 16].map(|()| [(); 4].map(|()| random.i8(-1..=1).into()))
    }
}
