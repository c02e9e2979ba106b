//! The types of samplers, textures, images and subpass inputs.

use core::fmt;

use super::number::Scalar;
use super::plain_enums::plain_enums;

plain_enums! {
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

impl Dimension {
    /// How it is spelled within a type's keyword.
    pub const fn spelling(self) -> &'static str {
        match self {
            Self::D1 => "1D",
            Self::D2 => "2D",
            Self::D3 => "3D",
            Self::Cube => "Cube",
            Self::Rect => "2DRect",
            Self::Buffer => "Buffer",
            Self::External => "ExternalOES",
            Self::ExternalYuv => "External2DY2YEXT",
        }
    }

    /// How many coordinates address a texel of one layer when sampling.
    pub const fn coordinates(self) -> u8 {
        match self {
            Self::D1 | Self::Buffer => 1,
            Self::D2 | Self::Rect | Self::External | Self::ExternalYuv => 2,
            Self::D3 | Self::Cube => 3,
        }
    }
}

impl ImageClass {
    /// How it is spelled within a type's keyword.
    pub const fn spelling(self) -> &'static str {
        match self {
            Self::Combined => "sampler",
            Self::Texture => "texture",
            Self::Storage => "image",
            Self::Subpass => "subpassInput",
        }
    }
}

/// Writes its keyword, as `usampler2DArray`.
impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let part = |present: bool, text| if present { text } else { "" };
        let parts = [
            part(self.dimension == Dimension::ExternalYuv, "__"),
            self.scalar.spelling().1,
            self.class.spelling(),
            part(self.class != ImageClass::Subpass, self.dimension.spelling()),
            part(self.multisample, "MS"),
            part(self.array, "Array"),
            part(self.shadow, "Shadow"),
        ];
        parts.into_iter().try_for_each(|part| f.write_str(part))
    }
}
