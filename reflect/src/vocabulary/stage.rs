//! The stages, with all that names or orders each, and sets of them.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};
use core::str::FromStr;

use super::plain_enums::plain_enums;

plain_enums! {
    /// A shader stage. To put stages in the order in which they run, use [`Stage::position`].
    #[non_exhaustive]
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
        /// The task shader, which launches mesh shaders.
        Task,
        /// The mesh shader.
        Mesh,
        /// The ray generation shader.
        RayGeneration,
        /// An intersection shader.
        Intersection,
        /// An any-hit shader.
        AnyHit,
        /// A closest-hit shader.
        ClosestHit,
        /// A miss shader.
        Miss,
        /// A callable shader.
        Callable,
    }

    /// A kind of pipeline.
    #[non_exhaustive]
    pub enum Pipeline {
        /// It draws, from a vertex shader or from a mesh shader.
        Graphics,
        /// It is one compute shader.
        Compute,
        /// It traces rays, and may have any number of shaders of each stage.
        RayTracing,
    }
}

/// What differs between stages. The methods of [`Stage`] say what each field means.
struct StageRow {
    key: &'static str,
    /// Its name in a sentence.
    prose: &'static str,
    /// What names it in a file's name or in `#pragma shader_stage`, with glslang's ending first.
    words: &'static [&'static str],
    position: u8,
    vulkan_bit: u32,
    gl_type: Option<u32>,
    pipeline: Pipeline,
    has_work_groups: bool,
    has_varyings: bool,
}

impl Stage {
    #[rustfmt::skip]
    const fn row(self) -> &'static StageRow {
        const VARYINGS: StageRow = StageRow {
            key: "", prose: "", words: &[], position: 0, vulkan_bit: 0, gl_type: None,
            pipeline: Pipeline::Graphics, has_work_groups: false, has_varyings: true,
        };
        const GROUPS: StageRow = StageRow { has_work_groups: true, has_varyings: false, ..VARYINGS };
        const RAYS: StageRow = StageRow { pipeline: Pipeline::RayTracing, has_varyings: false, ..VARYINGS };
        match self {
            Self::Vertex => &StageRow {
                key: "vertex", prose: "vertex", words: &["vert", "vertex", "vs", "vsh", "vshader", "glslv"],
                position: 0, vulkan_bit: 0x1, gl_type: Some(0x8B31), ..VARYINGS
            },
            Self::TessControl => &StageRow {
                key: "tess_control", prose: "tessellation control", words: &["tesc", "tesscontrol", "tess_control", "tcs"],
                position: 1, vulkan_bit: 0x2, gl_type: Some(0x8E88), ..VARYINGS
            },
            Self::TessEvaluation => &StageRow {
                key: "tess_evaluation", prose: "tessellation evaluation", words: &["tese", "tesseval", "tess_evaluation", "tes"],
                position: 2, vulkan_bit: 0x4, gl_type: Some(0x8E87), ..VARYINGS
            },
            Self::Geometry => &StageRow {
                key: "geometry", prose: "geometry", words: &["geom", "geometry", "gs", "gsh", "gshader", "glslg"],
                position: 3, vulkan_bit: 0x8, gl_type: Some(0x8DD9), ..VARYINGS
            },
            Self::Fragment => &StageRow {
                key: "fragment", prose: "fragment", words: &["frag", "fragment", "fs", "fsh", "fshader", "glslf"],
                position: 6, vulkan_bit: 0x10, gl_type: Some(0x8B30), ..VARYINGS
            },
            Self::Compute => &StageRow {
                key: "compute", prose: "compute", words: &["comp", "compute", "cs", "csh"],
                position: 7, vulkan_bit: 0x20, gl_type: Some(0x91B9), pipeline: Pipeline::Compute, ..GROUPS
            },
            Self::Task => &StageRow {
                key: "task", prose: "task", words: &["task"], position: 4, vulkan_bit: 0x40, ..GROUPS
            },
            Self::Mesh => &StageRow {
                key: "mesh", prose: "mesh", words: &["mesh"], position: 5, vulkan_bit: 0x80, has_varyings: true, ..GROUPS
            },
            Self::RayGeneration => &StageRow {
                key: "ray_generation", prose: "ray generation", words: &["rgen", "raygen", "ray_generation"],
                position: 8, vulkan_bit: 0x100, ..RAYS
            },
            Self::Intersection => &StageRow {
                key: "intersection", prose: "intersection", words: &["rint", "intersect", "intersection"],
                position: 9, vulkan_bit: 0x1000, ..RAYS
            },
            Self::AnyHit => &StageRow {
                key: "any_hit", prose: "any-hit", words: &["rahit", "anyhit", "any_hit"],
                position: 10, vulkan_bit: 0x200, ..RAYS
            },
            Self::ClosestHit => &StageRow {
                key: "closest_hit", prose: "closest-hit", words: &["rchit", "closest", "closesthit", "closest_hit"],
                position: 11, vulkan_bit: 0x400, ..RAYS
            },
            Self::Miss => &StageRow {
                key: "miss", prose: "miss", words: &["rmiss", "miss"], position: 12, vulkan_bit: 0x800, ..RAYS
            },
            Self::Callable => &StageRow {
                key: "callable", prose: "callable", words: &["rcall", "callable"], position: 13, vulkan_bit: 0x2000, ..RAYS
            },
        }
    }

    /// The stage's key in a macro call, as `tess_control`.
    pub const fn key(self) -> &'static str {
        self.row().key
    }

    /// The usual ending of this stage's files, as `vert`.
    pub const fn file_extension(self) -> &'static str {
        self.row().words[0]
    }

    /// Its place in pipeline order: a stage feeds only those with a higher one.
    pub const fn position(self) -> u8 {
        self.row().position
    }

    /// Its bit in `VkShaderStageFlags`.
    pub const fn vulkan_bit(self) -> u32 {
        self.row().vulkan_bit
    }

    /// What `glCreateShader` takes for it, as `GL_VERTEX_SHADER`, if OpenGL has it.
    pub const fn gl_type(self) -> Option<u32> {
        self.row().gl_type
    }

    /// The kind of pipeline that it belongs to.
    pub const fn pipeline(self) -> Pipeline {
        self.row().pipeline
    }

    /// Whether it is one of the six stages of a ray tracing pipeline.
    pub const fn traces_rays(self) -> bool {
        matches!(self.pipeline(), Pipeline::RayTracing)
    }

    /// Whether it runs in work groups, which have a size and shared memory.
    pub const fn has_work_groups(self) -> bool {
        self.row().has_work_groups
    }

    /// Whether it can declare `in` or `out` variables.
    pub const fn has_varyings(self) -> bool {
        self.row().has_varyings
    }

    /// Whether the invocations of a patch or a work group all reach the same outputs.
    pub const fn shares_outputs(self) -> bool {
        matches!(self, Self::TessControl | Self::Mesh)
    }

    /// Whether its outputs are the inputs of `next`, in a program that has no stage between the two.
    pub const fn feeds(self, next: Stage) -> bool {
        // A mesh shader has outputs, and no inputs.
        self.has_varyings() && next.has_varyings() && !next.has_work_groups() && self.position() < next.position()
    }

    /// The stage that `word` names in any usual spelling, as `vert`, `vs` or `Vertex`.
    pub fn from_word(word: &str) -> Option<Stage> {
        Stage::ALL.iter().copied().find(|stage| stage.row().words.iter().any(|own| own.eq_ignore_ascii_case(word)))
    }

    /// The stage that a file's name gives, as in `sky.vert`, `sky.VS`, `sky.vert.glsl` or `sky_vert.glsl`.
    pub fn from_path(path: &str) -> Option<Stage> {
        let name = path.rsplit(['/', '\\']).next()?;
        let (stem, extension) = name.rsplit_once('.')?;
        if !extension.eq_ignore_ascii_case("glsl") {
            return Stage::from_word(extension);
        }
        let suffix = || Stage::from_word(stem.rsplit(['_', '-']).next()?);
        // `skinned_mesh.glsl` is named after what it draws, and its stage is given in another way.
        let is_subject = |stage: &Stage| matches!(stage, Stage::Mesh | Stage::Task | Stage::Intersection);
        let dotted = stem.rsplit_once('.').and_then(|(_, word)| Stage::from_word(word));
        dotted.or_else(|| Stage::from_word(stem).or_else(suffix).filter(|stage| !is_subject(stage)))
    }
}

/// Writes the stage's name in prose, as `tessellation control`.
impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.row().prose)
    }
}

/// Reads a [`key`](Stage::key).
impl FromStr for Stage {
    type Err = UnknownStage;

    fn from_str(key: &str) -> Result<Stage, UnknownStage> {
        Stage::ALL.iter().copied().find(|stage| stage.key() == key).ok_or(UnknownStage)
    }
}

/// A word is the key of no stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownStage;

impl fmt::Display for UnknownStage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("unknown stage; expected one of")?;
        Stage::ALL.iter().try_for_each(|stage| write!(f, " `{}`", stage.key()))
    }
}

impl core::error::Error for UnknownStage {}

/// A set of stages.
// Not `bitflags`, which would list the stages a second time: each bit follows from a `Stage`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
// The bits are public for the literals that the macro generates.
pub struct Stages(#[doc(hidden)] pub u16);

impl Stages {
    /// The empty set.
    pub const NONE: Stages = Stages(0);
    /// Every stage.
    pub const ALL: Stages = Stages::of(Stage::ALL);

    /// The set of one stage.
    pub const fn only(stage: Stage) -> Stages {
        Stages(1 << stage as u16)
    }

    /// The set of `stages`.
    pub const fn of(stages: &[Stage]) -> Stages {
        match stages {
            [] => Stages::NONE,
            [first, rest @ ..] => Stages(Stages::only(*first).0 | Stages::of(rest).0),
        }
    }

    /// Whether `stage` is in the set.
    #[inline(always)]
    pub const fn contains(self, stage: Stage) -> bool {
        self.0 & 1 << stage as u16 != 0
    }

    /// Whether the two sets share a stage.
    pub const fn intersects(self, other: Stages) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether the set is empty.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The stages of the set, in pipeline order.
    pub fn iter(self) -> impl Iterator<Item = Stage> {
        let members = move || Stage::ALL.iter().copied().filter(move |&stage| self.contains(stage));
        (0..Stage::ALL.len() as u8)
            .flat_map(move |position| members().filter(move |stage| stage.position() == position))
    }
}

impl BitOr for Stages {
    type Output = Stages;

    fn bitor(self, other: Stages) -> Stages {
        Stages(self.0 | other.0)
    }
}

impl BitOrAssign for Stages {
    fn bitor_assign(&mut self, other: Stages) {
        self.0 |= other.0;
    }
}

impl fmt::Debug for Stages {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Stages {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
