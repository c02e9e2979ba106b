//! Binds the textures of a walk to their units.

use glow::HasContext;

use super::int::gl_int;
use super::uniforms::{Leaf, UniformSetter};
use crate::reflect::{Access, Variable};
use crate::texture::{RawImage, RawTexture};
use crate::visit::{Numbers, Visitor};

/// A [`UniformSetter`] that also binds textures and images. Its context must be able to use them, which
/// [`Program::activate`](super::Program::activate) asks of its caller.
pub(super) struct WithTextures<'a> {
    setter: UniformSetter<'a>,
    /// The `ACTIVE_TEXTURE` to go back to, once it has been changed.
    callers_unit: Option<u32>,
}

impl<'a> WithTextures<'a> {
    #[inline(always)]
    pub fn new(setter: UniformSetter<'a>) -> Self {
        WithTextures { setter, callers_unit: None }
    }
}

impl Drop for WithTextures<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(unit) = self.callers_unit {
            unsafe { self.setter.gl.active_texture(unit) };
        }
    }
}

impl Visitor for WithTextures<'_> {
    #[inline(always)]
    fn numbers(&mut self, variable: &Variable, base: usize, numbers: Numbers<'_>) {
        self.setter.numbers(variable, base, numbers);
    }

    #[inline(always)]
    fn texture(&mut self, _: u32, texture: RawTexture) {
        // An inactive sampler may have the unit of an active one.
        let &Leaf::Unit(unit) = self.setter.take(1) else { return };
        let gl = self.setter.gl;
        unsafe {
            self.callers_unit.get_or_insert_with(|| gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32);
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(texture.target, texture.texture);
        }
    }

    fn image(&mut self, variable: &Variable, _: u32, image: RawImage) {
        let &Leaf::Unit(unit) = self.setter.take(1) else { return };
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
        unsafe { self.setter.gl.bind_image_texture(unit, texture, gl_int(level), is_layered, layer, access, format) };
    }
}
