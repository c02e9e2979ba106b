//! Rewrites a program into what its target has.
//!
//! Each transform replaces what the target lacks with something that computes the same, and leaves alone what it cannot
//! replace. What is still lacking after the optimizer is refused then, so dead code costs no refusal and asks for no
//! extension. `transforms` says which of them run.

mod arrays;
mod blocks;
mod drivers;
mod extensions;
mod functions;
mod initializers;
mod matching;
mod operators;
mod outputs;
mod pass;
mod polyfill;
mod precision;
mod qualifiers;
mod raise;
mod sampler_arrays;
mod switch;
mod transforms;
mod variables;
mod varyings;
mod vulkan;
#[cfg(feature = "spirv")]
pub mod wgpu;

pub use extensions::{decide as device_macro, optional as optional_extensions};
use pass::Pass;
pub use pass::Route;

use crate::context::{Context, Outcome};
use crate::ir::{Shader, Subject, assert_valid};
use crate::language::{Language, Stage};

/// Rewrites a linked program, or a lone unit, in the GLSL of another version.
pub fn lower(context: &mut Context, program: &mut [Shader], route: Route) -> Outcome<()> {
    context.step(|context| {
        let sources = Vec::from_iter(program.iter().map(|shader| shader.language));
        program.iter_mut().for_each(|shader| pass::enter(shader, route.target));
        matching::match_stages(context, program, route.target);
        let has_inner_stages =
            sources.iter().any(|source| matches!(source.stage, Stage::TessEvaluation | Stage::Geometry));
        let keeps_builtin_blocks = program.iter().any(|shader| qualifiers::needs_builtin_block(shader, context.names));
        for (shader, &source) in program.iter_mut().zip(&sources) {
            let mut pass = Pass::new(context, shader, source, route);
            (pass.has_inner_stages, pass.keeps_builtin_blocks) = (has_inner_stages, keeps_builtin_blocks);
            run_transforms(&mut pass);
        }
        if program.len() > 1 && program[0].language.is_es() {
            precision::match_uniforms(program);
        }
    })
}

fn run_transforms(pass: &mut Pass) {
    for transform in transforms::GLSL {
        if !transform.when.holds(pass) {
            continue;
        }
        (transform.run)(pass);
        pass.declare_additions();
        initializers::demote_constants(pass);
        if pass.context.options.validates() && !pass.context.has_errors() {
            assert_valid(pass.shader, Subject::Unqualified, transform.name);
        }
    }
}

/// Sees to what drivers need beyond the rules of their language, once the optimizer has taken the dead code out.
pub fn suit_drivers(context: &mut Context, shader: &mut Shader, source: Language, route: Route) -> Outcome<()> {
    context.step(|context| drivers::check(&mut Pass::new(context, shader, source, route)))
}
