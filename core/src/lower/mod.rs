//! Lowering: rewrites a program in the GLSL of another version or API.
//!
//! Each transform replaces what the target lacks with something that computes the same, and leaves alone what it cannot
//! replace. That is refused only if it is still there after the optimizer, so dead code causes no error and asks for no
//! extension. `transforms` lists those of one stage in order, and `pass` holds what they share. What must agree between
//! stages runs around that list.

#[cfg(any(feature = "cpu", feature = "wgsl"))]
mod access_paths;
mod arrays;
pub mod attribute_locations;
mod blocks;
mod builtin_blocks;
mod builtin_functions;
mod builtin_precision;
mod builtin_variables;
pub mod coordinates;
mod drivers;
mod es_precision;
mod extensions;
mod fragment_outputs;
#[cfg(any(feature = "cpu", feature = "wgsl"))]
#[cfg_attr(not(feature = "wgsl"), expect(dead_code))]
mod helpers;
mod initializers;
mod operators;
mod pass;
mod polyfill;
mod qualifiers;
#[cfg(feature = "cpu")]
pub mod rust;
mod sampler_arrays;
#[cfg(any(feature = "cpu", feature = "wgsl"))]
mod side_effects;
pub mod spirv_only;
mod stage_matching;
mod switch;
#[cfg(any(feature = "cpu", feature = "wgsl"))]
mod swizzle_stores;
mod transforms;
mod unset_outputs;
mod varyings;
mod vulkan;
#[cfg(feature = "wgsl")]
pub mod wgsl;

pub use extensions::{device_macro, optional_extensions};
pub use pass::LoweringTarget;
use pass::Pass;

use crate::context::{Context, Outcome};
use crate::ir::Shader;
use crate::language::{Language, Stage};

/// Rewrites a linked program, or a lone unit, in the GLSL of another version.
pub fn lower(context: &mut Context, program: &mut [Shader], route: LoweringTarget) -> Outcome<()> {
    context.step(|context| {
        let sources = Vec::from_iter(program.iter().map(|shader| shader.language));
        program.iter_mut().for_each(|shader| pass::set_target_language(shader, route.target));
        stage_matching::match_stages(context, program, route.target);
        // Each stage is lowered alone, so what one must know of the others is found first.
        let has_inner_stages =
            sources.iter().any(|source| matches!(source.stage, Stage::TessEvaluation | Stage::Geometry));
        let keeps_builtin_blocks = program.iter().any(|shader| builtin_blocks::is_needed(shader, context.names));
        for (shader, &source) in program.iter_mut().zip(&sources) {
            let mut pass = Pass::new(context, shader, source, route);
            (pass.has_inner_stages, pass.keeps_builtin_blocks) = (has_inner_stages, keeps_builtin_blocks);
            transforms::run(&mut pass, transforms::GLSL, initializers::demote_constants);
        }
        if program.len() > 1 && program[0].language.is_es() {
            es_precision::match_uniforms(program);
        }
    })
}

/// Applies the rules of drivers. It runs after the optimizer, so that dead code asks for no extension.
pub fn apply_driver_rules(
    context: &mut Context,
    shader: &mut Shader,
    source: Language,
    route: LoweringTarget,
) -> Outcome<()> {
    context.step(|context| drivers::check(&mut Pass::new(context, shader, source, route)))
}
