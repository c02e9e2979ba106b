//! The types of the samplers and images in `Uniforms`.
//!
//! Each knows its OpenGL target. With the `glow` feature it holds a texture, and is made with `texture.into()`. Other
//! bindings leave these fields at their default, and bind their textures to the units that the reflection gives.

use crate::reflect::{self, Dimension};

// `glow::Texture` is a projection, which coherence cannot tell apart from `Self` in a `From`.
#[cfg(all(feature = "glow", any(not(target_arch = "wasm32"), target_os = "emscripten")))]
type GlowTexture = glow::NativeTexture;
#[cfg(all(feature = "glow", target_arch = "wasm32", not(target_os = "emscripten")))]
type GlowTexture = glow::WebTextureKey;

/// Takes the room of glow's handle, so that a struct is laid out alike whether or not some crate turns the feature on.
#[cfg(any(not(target_arch = "wasm32"), target_os = "emscripten"))]
type Placeholder = [u32; 1];
#[cfg(all(target_arch = "wasm32", not(target_os = "emscripten")))]
type Placeholder = [u32; 2];

#[cfg(feature = "glow")]
const _: () = assert!(size_of::<Option<GlowTexture>>() == size_of::<Placeholder>());

/// A texture for a sampler of any type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RawTexture {
    /// The target to which it is bound, as `GL_TEXTURE_2D`.
    pub target: u32,
    /// The texture. `None` leaves the sampler without one.
    #[cfg(feature = "glow")]
    pub texture: Option<glow::Texture>,
}

/// A level of a texture for an image of any type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RawImage {
    /// The texture. `None` leaves the image without one.
    #[cfg(feature = "glow")]
    pub texture: Option<glow::Texture>,
    #[cfg(not(feature = "glow"))]
    texture: Placeholder,
    /// The mipmap level.
    pub level: u32,
    /// One layer, or `None` for all of them.
    pub layer: Option<u32>,
    /// The texture's internal format, as `GL_RGBA8`, for an image that declares none.
    pub format: Option<u32>,
}

/// The texture for a sampler whose target is `TARGET`. The default is no texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Texture<const TARGET: u32> {
    #[cfg(not(feature = "glow"))]
    texture: Placeholder,
    #[cfg(feature = "glow")]
    texture: Option<glow::Texture>,
}

/// The texture for an image whose target is `TARGET`. The default is no texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Image<const TARGET: u32>(RawImage);

impl<const TARGET: u32> Texture<TARGET> {
    /// The target to which it is bound, as `GL_TEXTURE_2D`.
    pub const TARGET: u32 = TARGET;

    #[inline(always)]
    pub(crate) fn raw(self) -> RawTexture {
        RawTexture {
            target: TARGET,
            #[cfg(feature = "glow")]
            texture: self.texture,
        }
    }
}

impl<const TARGET: u32> Image<TARGET> {
    /// The same texture at another mipmap level than 0.
    #[must_use]
    pub const fn level(self, level: u32) -> Self {
        Image(RawImage { level, ..self.0 })
    }

    /// One layer or face of the same texture.
    #[must_use]
    pub const fn layer(self, layer: u32) -> Self {
        Image(RawImage { layer: Some(layer), ..self.0 })
    }

    /// The same texture with its internal format stated, as an image that declares none needs it.
    #[must_use]
    pub const fn format(self, format: u32) -> Self {
        Image(RawImage { format: Some(format), ..self.0 })
    }

    #[inline(always)]
    pub(crate) fn raw(self) -> RawImage {
        self.0
    }
}

#[cfg(feature = "glow")]
impl<const TARGET: u32> From<GlowTexture> for Texture<TARGET> {
    fn from(texture: GlowTexture) -> Self {
        Texture { texture: Some(texture) }
    }
}

#[cfg(feature = "glow")]
impl<const TARGET: u32> From<GlowTexture> for Image<TARGET> {
    fn from(texture: GlowTexture) -> Self {
        Image(RawImage { texture: Some(texture), ..RawImage::default() })
    }
}

/// Each row is two aliases, the dimension, whether it is an array and multisampled, and the end of OpenGL's name.
macro_rules! targets {
    ($($texture:ident $image:ident $dimension:ident $array:literal $multisample:literal $name:literal;)*) => {$(
        #[doc = concat!("The texture for a sampler that reads `GL_TEXTURE_", $name, "`.")]
        pub type $texture = Texture<{ target(Dimension::$dimension, $array, $multisample) }>;
        #[doc = concat!("The texture for an image that uses `GL_TEXTURE_", $name, "`.")]
        pub type $image = Image<{ target(Dimension::$dimension, $array, $multisample) }>;
    )*};
}

targets! {
    Texture1d Image1d D1 false false "1D";
    Texture1dArray Image1dArray D1 true false "1D_ARRAY";
    Texture2d Image2d D2 false false "2D";
    Texture2dArray Image2dArray D2 true false "2D_ARRAY";
    Texture2dMultisample Image2dMultisample D2 false true "2D_MULTISAMPLE";
    Texture2dMultisampleArray Image2dMultisampleArray D2 true true "2D_MULTISAMPLE_ARRAY";
    Texture3d Image3d D3 false false "3D";
    TextureCube ImageCube Cube false false "CUBE_MAP";
    TextureCubeArray ImageCubeArray Cube true false "CUBE_MAP_ARRAY";
    TextureRect ImageRect Rect false false "RECTANGLE";
    TextureBuffer ImageBuffer Buffer false false "BUFFER";
    TextureExternal ImageExternal External false false "EXTERNAL_OES";
}

const fn target(dimension: Dimension, array: bool, multisample: bool) -> u32 {
    // The target depends on neither of these.
    let (class, scalar) = (reflect::ImageClass::Combined, reflect::Scalar::Float);
    reflect::Image { class, scalar, dimension, array, multisample, shadow: false }.gl_target()
}
