//! Binds the textures of a walk to their units.

use glow::HasContext;

use super::int::gl_int;
use super::uniforms::UniformSetter;
use crate::reflect::{Access, Variable};
use crate::texture::{RawImage, RawTexture};
use crate::visit::{Numbers, Visitor};

/// A [`UniformSetter`] that also binds textures and images. Its context must be able to use them, which
/// [`Program::activate`](super::Program::activate) asks of its caller.
pub(super) struct WithTextures<'a>(pub UniformSetter<'a>);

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
        let format = format.or_else(|| variable.format?.gl_format());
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
        // The call wants a valid format even to unbind the unit.
        let format = format.unwrap_or(glow::R32UI);
        let (is_layered, layer) = (layer.is_none(), gl_int(layer.unwrap_or(0)));
        unsafe { self.0.gl.bind_image_texture(unit, texture, gl_int(level), is_layered, layer, access, format) };
    }
}
