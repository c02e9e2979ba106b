//! Rewrites a program in another version of GLSL.
//!
//! Each transform replaces what the target lacks with something that computes the same, and leaves alone what it
//! cannot replace. The optimizer then runs in the target's language. What is left that the target lacks is found when
//! the output is checked, so dead code costs no refusal and asks for no extension.

mod arrays;
mod blocks;
mod extensions;
mod functions;
mod initializers;
mod matching;
mod names;
mod operators;
mod outputs;
mod pass;
mod polyfill;
mod precision;
mod qualifiers;
mod raise;
mod refuse;
mod sampler_arrays;
mod switch;
mod variables;
mod varyings;
mod vulkan;

pub use extensions::optional as optional_extensions;
pub use names::reserved_names;
use pass::Pass;
pub use vulkan::resources::{GlResource, gl_resources};

use crate::context::Context;
use crate::ir::{Shader, Subject, assert_valid};
use crate::language::{Api, ExtensionSet, Language, Stage, Version};
use crate::optimize::{Medium, optimize};
use crate::options::Target;

/// Pairs each function with its name, for the validator to blame.
macro_rules! transforms {
    ($($transform:path),* $(,)?) => { &[$((stringify!($transform), $transform)),*] };
}

type Transforms = &'static [(&'static str, fn(&mut Pass))];

const FROM_VULKAN: Transforms = transforms![vulkan::specialization::lower, vulkan::samplers::lower];

/// The transforms, in order. Each may leave work for a later one.
const TRANSFORMS: Transforms = transforms![
    arrays::size_implicit,
    arrays::settle_constants,
    blocks::lower,
    varyings::lower,
    varyings::write_unset_outputs,
    outputs::lower,
    variables::lower,
    sampler_arrays::lower,
    operators::lower,
    functions::lower,
    switch::lower,
    initializers::lower,
    arrays::lower,
    qualifiers::lower,
    precision::lower,
];

/// The language of one stage under a GLSL target, with no extension on.
pub fn language_of(target: Target, stage: Stage) -> Option<Language> {
    let (api, version) = match target {
        Target::Glsl(version) => (Api::Gl, version),
        Target::WebGl1 => (Api::WebGl, Version::es(100)),
        Target::WebGl2 => (Api::WebGl, Version::es(300)),
        Target::Spirv | Target::Wgpu => return None,
    };
    Some(Language { api, version, stage, extensions: ExtensionSet::default() })
}

/// Whether `target` is GLSL that a shader in `source` is not already.
pub fn is_needed(source: &Language, target: Target) -> bool {
    language_of(target, source.stage).is_some_and(|it| (it.api, it.version) != (source.api, source.version))
}

/// The side of an undecided device macro that `target` always takes; `None` if its devices differ.
pub fn device_macro(name: &str, target: Target) -> Option<bool> {
    extensions::decide(name, &language_of(target, Stage::Fragment)?)
}

/// Rewrites a linked program, or a lone unit, for a GLSL target, and optimizes it there.
pub fn retarget(context: &mut Context, program: &mut [Shader], target: Target) {
    let sources: Vec<_> = program.iter().map(|shader| shader.language).collect();
    let is_vulkan = sources.iter().any(|source| source.api == Api::Vulkan);
    names::rename(context, program);
    if !sources.iter().any(|source| is_needed(source, target)) {
        return optimize(context, program, Medium::Text);
    }
    if is_vulkan {
        vulkan::resources::unify(context, program);
    }
    for shader in &mut *program {
        pass::enter(shader, target);
    }
    matching::match_stages(context, program, target);
    let from_vulkan = if is_vulkan { FROM_VULKAN } else { &[] };
    let keeps_builtin_blocks = program.iter().any(|shader| qualifiers::needs_builtin_block(shader, &context.names));
    for (shader, &source) in program.iter_mut().zip(&sources) {
        let mut pass = Pass::new(context, shader, source, target);
        pass.keeps_builtin_blocks = keeps_builtin_blocks;
        pass.has_inner_stages = sources.iter().any(|it| matches!(it.stage, Stage::TessEvaluation | Stage::Geometry));
        for (name, transform) in from_vulkan.iter().chain(TRANSFORMS) {
            transform(&mut pass);
            pass.declare_additions();
            initializers::demote_constants(&mut pass);
            if pass.context.options.validates() && !pass.context.has_errors() {
                assert_valid(pass.shader, Subject::Unqualified, name);
            }
        }
    }
    if context.has_errors() {
        return;
    }
    if program.len() > 1 && program[0].language.is_es() {
        precision::match_uniforms(program);
    }
    optimize(context, program, Medium::Text);
    for (shader, &source) in program.iter_mut().zip(&sources) {
        refuse::check(&mut Pass::new(context, shader, source, target));
    }
}
