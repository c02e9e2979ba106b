//! The `glow` and `reload` features, on Mesa. Every `unsafe` call has the context of a live [`Mesa`].

mod blocks;
mod contexts;
mod drawing;
mod feedback;
mod parts;
mod programs;
mod reload;
mod textures;
mod variants;

use glasswing::Module;
use glasswing::glow::{Active, Program};
use glasswing_tests::{Mesa, Pixel};

/// The pixel that `program` draws, once `prepare` has given it its values.
fn shade<M: Module>(mesa: &Mesa, program: &Program<M>, prepare: impl FnOnce(&Active<M>)) -> Pixel {
    prepare(&unsafe { program.activate(&mesa.gl) });
    mesa.render([1, 1], |_| mesa.cover(program.raw()))[0]
}

/// A texture of one texel, with `level` in every channel.
fn texture(mesa: &Mesa, level: f32) -> glow::Texture {
    mesa.bind_texture(9, 1, &[[level; 4]]);
    unsafe { glow::HasContext::get_parameter_texture(&mesa.gl, glow::TEXTURE_BINDING_2D) }.unwrap()
}
