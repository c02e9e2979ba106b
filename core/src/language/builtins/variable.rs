//! What the tables say of a built-in variable.

use super::shapes::Shape;
use super::variables::{ALL, BuiltinVariable, Extent, NAMES, Value};
use crate::language::qualifiers::{Flags, Precision, Qualifiers, Storage};
use crate::language::{Gate, Language, Stage};

impl BuiltinVariable {
    /// The one that GLSL calls `name`, in any version.
    pub fn from_name(name: &str) -> Option<BuiltinVariable> {
        NAMES.find(name).map(|position| ALL[position])
    }

    /// Its name in GLSL.
    pub fn name(self) -> &'static str {
        NAMES.name(self as usize)
    }

    /// Every one of them.
    pub fn all() -> impl Iterator<Item = BuiltinVariable> + Clone {
        ALL.iter().copied()
    }

    /// The members that `gl_PerVertex` can have, in order.
    pub const PER_VERTEX: [BuiltinVariable; 16] = {
        use BuiltinVariable::*;
        [
            Position,
            PointSize,
            ClipDistance,
            CullDistance,
            ClipVertex,
            FrontColor,
            BackColor,
            FrontSecondaryColor,
            BackSecondaryColor,
            TexCoord,
            FogFragCoord,
            ViewportMask,
            SecondaryPositionNV,
            SecondaryViewportMaskNV,
            PositionPerViewNV,
            ViewportMaskPerViewNV,
        ]
    };

    /// The ways for the variable to exist.
    pub fn gates(self) -> impl Iterator<Item = &'static Gate> {
        self.row().ways().map(|(_, gate)| gate)
    }

    /// Its storage, if it exists in `language`.
    pub fn storage(self, language: &Language) -> Option<Storage> {
        self.row().ways().find(|(_, gate)| language.allows(gate)).map(|(storage, _)| storage)
    }

    /// The value that is assumed for a scalar limit of the device, if this is one.
    pub fn assumed_limit(self) -> Option<i32> {
        if let Value::Limit(value) = self.row().value { Some(value) } else { None }
    }

    /// Whether it holds what the framebuffer had before this fragment.
    pub fn reads_framebuffer(self) -> bool {
        use BuiltinVariable::*;
        matches!(self, LastFragData | LastFragColor | LastFragColorARM | LastFragDepthARM | LastFragStencilARM)
    }

    /// The limit on the length of an array that the shader sizes.
    pub fn length_limit(self) -> Option<BuiltinVariable> {
        match self {
            Self::ClipDistance => Some(Self::MaxClipDistances),
            Self::CullDistance => Some(Self::MaxCullDistances),
            Self::TexCoord => Some(Self::MaxTextureCoords),
            _ => None,
        }
    }

    /// Its precision and flags in `language`.
    pub fn qualifiers(self, language: &Language) -> Qualifiers {
        let row = self.row();
        let is_es_100 = language.is_es() && language.version.number == 100;
        let precision = match (self, row.shape) {
            (Self::FragCoord | Self::PointSize, _) if is_es_100 => Some(Precision::Medium),
            (_, Shape::Plain(ty)) if ty.has_precision() => language.builtin_precision(row.precision),
            _ => None,
        };
        let flags = if self.is_volatile(language.stage) { Flags::VOLATILE } else { row.flags };
        Qualifiers { precision, flags, ..Qualifiers::default() }
    }

    /// Whether it can change while a shader of `stage` runs. An invocation may resume in another subgroup after it has
    /// called a shader, and a hit that is accepted shortens the ray.
    fn is_volatile(self, stage: Stage) -> bool {
        let is_of_subgroup =
            (Self::SubgroupSize as usize..=Self::SubGroupLtMaskARB as usize).contains(&(self as usize));
        is_of_subgroup && stage.traces_rays() || self == Self::RayTmaxEXT && stage == Stage::Intersection
    }

    /// Whether it is an array of blocks whose members are built-ins too, as `gl_in` is.
    pub fn is_block_array(self) -> bool {
        matches!(self.shape(), Shape::PerVertex | Shape::MeshVertex | Shape::MeshPrimitive)
    }

    /// The type of the variable, or of an element of it.
    pub fn shape(self) -> Shape {
        self.row().shape
    }

    /// Whether it is an array, and of what length.
    pub fn extent(self) -> Extent {
        self.row().extent
    }

    /// What settles its value, if it is a constant.
    pub fn value(self) -> Value {
        self.row().value
    }

    /// The gate that best explains why the variable does not exist in `language`.
    pub fn closed_gate(self, language: &Language) -> Gate {
        *Gate::nearest(self.gates(), language).unwrap_or(&Gate::NEVER)
    }
}
