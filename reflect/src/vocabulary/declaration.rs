//! What the tables say of a declaration: its type and its qualifiers.

use super::image::Image;
use super::number::Scalar;
use super::plain_enums::plain_enums;

plain_enums! {
    /// A precision qualifier, from low to high.
    pub enum Precision {
        /// `lowp`.
        Low,
        /// `mediump`.
        Medium,
        /// `highp`.
        High,
    }

    /// How a varying is interpolated.
    #[non_exhaustive]
    pub enum Interpolation {
        /// `smooth`, or nothing said.
        Smooth,
        /// `flat`.
        Flat,
        /// `noperspective`.
        Noperspective,
        /// Not at all: the fragment shader sees the value at each vertex.
        Explicit,
    }

    /// What the memory qualifiers let a shader do.
    pub enum Access {
        /// Nothing is ruled out.
        ReadWrite,
        /// `readonly`.
        ReadOnly,
        /// `writeonly`.
        WriteOnly,
        /// Both `readonly` and `writeonly`: only the size can be asked.
        SizeOnly,
    }

    /// What holds a block's bytes.
    #[non_exhaustive]
    pub enum BlockKind {
        /// A uniform buffer.
        Uniform,
        /// A storage buffer.
        Storage,
        /// The push constants.
        PushConstant,
        /// Memory that has no binding: that behind a `buffer_reference`, or behind a descriptor in a heap.
        Reference,
        /// A shader's record in the shader binding table, after the handle of its group.
        ShaderRecord,
    }

    /// The layout that a block is declared with.
    #[non_exhaustive]
    pub enum Packing {
        /// `shared`, OpenGL's default. The offsets given are those of `std140`.
        Shared,
        /// `packed`. The offsets given are those of `std140`.
        Packed,
        /// `std140`.
        Std140,
        /// `std430`.
        Std430,
        /// `scalar`.
        Scalar,
    }
}

impl Precision {
    /// Its keyword.
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Low => "lowp",
            Self::Medium => "mediump",
            Self::High => "highp",
        }
    }
}

/// A variable's type, without its array dimensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Type {
    /// A struct, whose members are the variable's `fields`.
    #[default]
    Struct,
    /// An input or output block, whose members are the variable's `fields`.
    Block,
    /// One component.
    Scalar(Scalar),
    /// Two to four components.
    Vector(Scalar, u8),
    /// Columns, then rows.
    Matrix(Scalar, u8, u8),
    /// A sampler, texture, image or subpass input.
    Image(Image),
    /// Vulkan's `sampler`.
    Sampler,
    /// Vulkan's `samplerShadow`.
    ShadowSampler,
    /// `atomic_uint`.
    AtomicCounter,
    /// The 64-bit address of a `buffer_reference` block.
    Reference,
    /// A subroutine type.
    Subroutine,
    /// `accelerationStructureEXT`.
    AccelerationStructure,
}

impl Type {
    /// The component type, columns and rows of a type that is made of numbers. A vector is one column, and a reference
    /// is one `uint64_t`.
    #[inline]
    pub const fn shape(self) -> Option<(Scalar, usize, usize)> {
        match self {
            Type::Scalar(scalar) => Some((scalar, 1, 1)),
            Type::Vector(scalar, size) => Some((scalar, 1, size as usize)),
            Type::Matrix(scalar, columns, rows) => Some((scalar, columns as usize, rows as usize)),
            Type::Reference => Some((Scalar::Uint64, 1, 1)),
            _ => None,
        }
    }
}
