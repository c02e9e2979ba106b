//! The stages of the pipeline.

use std::fmt;

/// A shader stage, in pipeline order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Stage {
    /// The vertex shader.
    Vertex,
    /// The tessellation control shader.
    TessControl,
    /// The tessellation evaluation shader.
    TessEvaluation,
    /// The geometry shader.
    Geometry,
    /// The fragment shader.
    Fragment,
    /// The compute shader.
    Compute,
}

impl Stage {
    /// Every stage, in pipeline order.
    pub const ALL: [Stage; 6] =
        [Self::Vertex, Self::TessControl, Self::TessEvaluation, Self::Geometry, Self::Fragment, Self::Compute];

    /// The stage's key in a macro call, as `tess_control`.
    pub fn key(self) -> &'static str {
        ["vertex", "tess_control", "tess_evaluation", "geometry", "fragment", "compute"][self as usize]
    }
}

/// Writes the stage's name in prose, as `tessellation control`.
impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.key().replace("tess_", "tessellation "))
    }
}

/// A set of stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stages(u8);

impl Stages {
    /// Every stage.
    pub const ALL: Stages = Stages::of(&Stage::ALL);

    /// The set of `stages`.
    pub const fn of(stages: &[Stage]) -> Stages {
        match stages {
            [] => Stages(0),
            [first, rest @ ..] => Stages::of(rest).with(*first),
        }
    }

    /// This set and `stage`.
    pub const fn with(self, stage: Stage) -> Stages {
        Stages(self.0 | 1 << stage as u8)
    }

    /// Whether `stage` is in the set.
    #[inline(always)]
    pub const fn contains(self, stage: Stage) -> bool {
        self.0 & 1 << stage as u8 != 0
    }
}
