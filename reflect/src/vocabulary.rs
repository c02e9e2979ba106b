//! The small values in the tables, which hold no text and so are the same in both forms.

use core::fmt;
use core::ops::{BitOr, BitOrAssign};

/// Declares enums whose first variant is the default.
macro_rules! choices {
    ($($(#[$doc:meta])* pub enum $name:ident {
        $(#[$first_doc:meta])* $first:ident, $($(#[$variant_doc:meta])* $variant:ident,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
        pub enum $name {
            $(#[$first_doc])*
            #[default]
            $first,
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &[$name] = &[$name::$first, $($name::$variant),*];
        }

        impl crate::fixed::Empty for $name {
            const EMPTY: Self = $name::$first;
        }

        #[cfg(feature = "owned")]
        impl crate::owned::Literal for $name {
            fn write_rust(&self, out: &mut alloc::string::String) {
                const NAMES: &[&str] = &[stringify!($first), $(stringify!($variant)),*];
                out.push_str(concat!(stringify!($name), "::"));
                out.push_str(NAMES[*self as usize]);
            }
        }

        #[cfg(feature = "owned")]
        crate::owned::leaks_as_itself!($name);
    )*};
}

choices! {
    /// A shader stage, in pipeline order.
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

    /// The type of one component.
    pub enum Scalar {
        /// `bool`, which takes four bytes in a buffer.
        Bool,
        /// `int8_t`.
        Int8,
        /// `uint8_t`.
        Uint8,
        /// `int16_t`.
        Int16,
        /// `uint16_t`.
        Uint16,
        /// `int`.
        Int,
        /// `uint`.
        Uint,
        /// `int64_t`.
        Int64,
        /// `uint64_t`.
        Uint64,
        /// `float16_t`.
        Float16,
        /// `float`.
        Float,
        /// `double`.
        Double,
    }

    /// A precision qualifier.
    pub enum Precision {
        /// `lowp`.
        Low,
        /// `mediump`.
        Medium,
        /// `highp`.
        High,
    }

    /// How a varying is interpolated.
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

    /// How an image is accessed.
    pub enum ImageClass {
        /// A texture with its sampler, as `sampler2D`.
        Combined,
        /// Vulkan's texture without a sampler, as `texture2D`.
        Texture,
        /// Loaded and stored, as `image2D`.
        Storage,
        /// `subpassInput`.
        Subpass,
    }

    /// The dimensionality of an image.
    pub enum Dimension {
        /// `1D`.
        D1,
        /// `2D`, or a subpass input.
        D2,
        /// `3D`.
        D3,
        /// `Cube`.
        Cube,
        /// `2DRect`.
        Rect,
        /// `Buffer`.
        Buffer,
        /// `samplerExternalOES`.
        External,
        /// `__samplerExternal2DY2YEXT`.
        ExternalYuv,
    }

    /// What holds a block's bytes.
    pub enum BlockKind {
        /// A uniform buffer.
        Uniform,
        /// A storage buffer.
        Storage,
        /// The push constants.
        PushConstant,
        /// The memory behind a `buffer_reference`.
        Reference,
    }

    /// The layout that a block is declared with.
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

impl Scalar {
    /// Its size in a buffer, in bytes.
    #[inline]
    pub const fn size(self) -> usize {
        match self {
            Self::Int8 | Self::Uint8 => 1,
            Self::Int16 | Self::Uint16 | Self::Float16 => 2,
            Self::Bool | Self::Int | Self::Uint | Self::Float => 4,
            Self::Int64 | Self::Uint64 | Self::Double => 8,
        }
    }
}

/// A set of stages. Stage number `n`, in pipeline order, is bit `n`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stages(pub u8);

impl Stages {
    /// The set of one stage.
    pub const fn only(stage: Stage) -> Stages {
        Stages(1 << stage as u8)
    }

    /// Whether `stage` is in the set.
    pub const fn contains(self, stage: Stage) -> bool {
        self.0 & Stages::only(stage).0 != 0
    }

    /// Whether the set is empty.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The stages of the set, in pipeline order.
    pub fn iter(self) -> impl Iterator<Item = Stage> {
        Stage::ALL.iter().copied().filter(move |&stage| self.contains(stage))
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

/// A variable's type, without its array dimensions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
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

/// The type of a sampler, texture, image or subpass input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Image {
    /// How it is accessed.
    pub class: ImageClass,
    /// The component type of a texel.
    pub scalar: Scalar,
    /// Its dimensionality.
    pub dimension: Dimension,
    /// Whether it has layers.
    pub array: bool,
    /// Whether it has several samples to a texel.
    pub multisample: bool,
    /// Whether sampling compares depths.
    pub shadow: bool,
}

impl Image {
    /// The OpenGL target to which such a texture is bound, as `GL_TEXTURE_2D`.
    pub const fn gl_target(self) -> u32 {
        match (self.dimension, self.array, self.multisample) {
            (Dimension::D1, false, _) => 0x0DE0,
            (Dimension::D1, true, _) => 0x8C18,
            (Dimension::D2, false, false) => 0x0DE1,
            (Dimension::D2, true, false) => 0x8C1A,
            (Dimension::D2, false, true) => 0x9100,
            (Dimension::D2, true, true) => 0x9102,
            (Dimension::D3, ..) => 0x806F,
            (Dimension::Cube, false, _) => 0x8513,
            (Dimension::Cube, true, _) => 0x9009,
            (Dimension::Rect, ..) => 0x84F5,
            (Dimension::Buffer, ..) => 0x8C2A,
            (Dimension::External | Dimension::ExternalYuv, ..) => 0x8D65,
        }
    }
}

/// One component of a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Number {
    /// A `bool`.
    Bool(bool),
    /// A signed integer of any width.
    Int(i64),
    /// An unsigned integer of any width.
    Uint(u64),
    /// A floating-point number of any width.
    Float(f64),
}
