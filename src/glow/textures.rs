//! Binds the textures of a walk to their units.

use glow::HasContext;

use super::uniforms::Setter;
use crate::reflect::{Access, Variable};
use crate::texture::{RawImage, RawTexture};
use crate::visit::{Numbers, Visitor};

/// A [`Setter`] that also binds textures and images.
pub(super) struct WithTextures<'a>(pub Setter<'a>);

impl Visitor for WithTextures<'_> {
    #[inline(always)]
    fn numbers(&mut self, variable: &Variable, base: usize, numbers: Numbers<'_>) {
        self.0.numbers(variable, base, numbers);
    }

    #[inline(always)]
    fn texture(&mut self, unit: u32, texture: RawTexture) {
        unsafe {
            self.0.gl.active_texture(glow::TEXTURE0 + unit);
            self.0.gl.bind_texture(texture.target, texture.texture);
        }
    }

    fn image(&mut self, variable: &Variable, unit: u32, image: RawImage) {
        let RawImage { texture, level, layer, format } = image;
        let format = format.or_else(|| variable.format.and_then(internal_format));
        assert!(
            format.is_some() || texture.is_none(),
            "`{}` declares no format: state it with `format`",
            variable.name
        );
        let access = match variable.access {
            Access::ReadWrite => glow::READ_WRITE,
            Access::ReadOnly | Access::SizeOnly => glow::READ_ONLY,
            Access::WriteOnly => glow::WRITE_ONLY,
        };
        let (is_layered, layer, format) = (layer.is_none(), layer.unwrap_or(0), format.unwrap_or(glow::R32UI));
        unsafe { self.0.gl.bind_image_texture(unit, texture, level as i32, is_layered, layer as i32, access, format) };
    }
}

/// OpenGL's name for a format qualifier, which is the same word.
fn internal_format(qualifier: &str) -> Option<u32> {
    macro_rules! named {
        ($($name:ident)*) => { [$((stringify!($name), glow::$name)),*] };
    }
    const FORMATS: &[(&str, u32)] = &named! {
        RGBA32F RGBA16F RG32F RG16F R11F_G11F_B10F R32F R16F RGBA16 RGB10_A2 RGBA8 RG16 RG8 R16 R8 RGBA16_SNORM
        RGBA8_SNORM RG16_SNORM RG8_SNORM R16_SNORM R8_SNORM RGBA32I RGBA16I RGBA8I RG32I RG16I RG8I R32I R16I R8I
        RGBA32UI RGBA16UI RGB10_A2UI RGBA8UI RG32UI RG16UI RG8UI R32UI R16UI R8UI
    };
    FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(qualifier)).map(|(_, format)| *format)
}
