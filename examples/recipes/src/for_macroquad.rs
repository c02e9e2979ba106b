//! A module as a macroquad material. macroquad finds what it provides by name, so keep the interface public.

use glasswing::reflect::Variable;
use glasswing::{Block, Module};
use macroquad::material::{Material, MaterialParams, load_material};
use macroquad::texture::Texture2D;
use miniquad::PipelineParams;

use crate::for_miniquad;

/// What macroquad declares and sets by itself.
const PROVIDED: [&str; 5] = ["Model", "Projection", "_Time", "Texture", "_ScreenTexture"];

/// The material of one variant.
pub fn material<M: Module>(variant: M::Variant, pipeline_params: PipelineParams) -> Result<Material, macroquad::Error> {
    let uniforms = for_miniquad::uniforms::<M>().filter(|uniform| !PROVIDED.contains(&&*uniform.name)).collect();
    let samplers = for_miniquad::samplers::<M>().map(|sampler| sampler.output_name);
    let textures = samplers.filter(|name| !PROVIDED.contains(name)).map(String::from).collect();
    load_material(for_miniquad::source::<M>(variant), MaterialParams { pipeline_params, uniforms, textures })
}

/// Sets every uniform that is the material's own.
pub fn set_uniforms(material: &Material, uniforms: &impl Block) {
    for_miniquad::each_uniform(uniforms, |uniform, words| {
        if !PROVIDED.contains(&uniform.output_name) {
            material.set_uniform_array(uniform.output_name, words);
        }
    });
}

/// `sampler` is as `Uniforms::PICTURE.variable()`.
pub fn set_texture(material: &Material, sampler: &Variable, texture: Texture2D) {
    material.set_texture(sampler.output_name, texture);
}
