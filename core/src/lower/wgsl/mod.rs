//! Rewrites a program into the part of GLSL that WGSL can spell. The writer reports what is left.
//!
//! This runs after the optimizer, which would otherwise put side effects back into expressions.

mod barriers;
mod block_arrays;
mod builtin_variables;
mod constants;
mod discard;
mod equality;
mod globals;
mod handles;
mod immediates;
mod memory;
mod operations;
mod overrides;
mod resources;
mod samplers;
mod switch;
mod uniformity;
mod varyings;

use glasswing_reflect::owned::Reflection;

use super::pass::{LoweringTarget, Pass};
use super::transforms::{self, Transform, transforms};
use super::{access_paths, side_effects, swizzle_stores};
use crate::context::{Context, Outcome};
use crate::ir::Shader;
use crate::language::{Api, Stage};

/// What a stage needs before it is matched with its neighbour.
const INTERFACE: &[Transform] = transforms![
    Always => access_paths::lower,
    Always => handles::lower,
    Always => block_arrays::lower,
    Always => varyings::flatten,
];

/// The rest, in order. Each says what it needs of the earlier ones.
const CODE: &[Transform] = transforms![
    Always => globals::refuse_exactness,
    Always => immediates::refuse_too_large,
    In(Stage::Fragment) => discard::lower,
    Always => switch::lower,
    Always => side_effects::lower,
    Always => barriers::lower,
    // It may add polyfills that read `gl_SubgroupInvocationID`.
    Always => operations::lower,
    Always => varyings::share_inputs,
    In(Stage::Compute) => uniformity::lower,
    Always => samplers::lower,
    Always => swizzle_stores::lower,
    Always => memory::lower,
    // The padding and the words that `memory` adds may be arrays too.
    Always => immediates::lower,
    // Last, since any of the others may leave an operation on constants.
    Always => constants::lower,
];

/// Rewrites the stages of one program, to the locations and bindings of `reflection`.
pub fn lower(
    context: &mut Context,
    program: &mut [Shader],
    reflection: &Reflection,
    route: LoweringTarget,
) -> Outcome<()> {
    context.step(|context| {
        let sources = Vec::from_iter(program.iter().map(|shader| shader.language));
        for (shader, &source) in program.iter_mut().zip(&sources) {
            if !matches!(source.stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
                return context.refuse_for_wgpu(shader.place_of_main(), &format!("{} shaders", source.stage));
            } else if shader.is_partial() {
                return context
                    .refuse_for_wgpu(shader.place_of_main(), "stages without all their code: link the files");
            }
            // The polyfills may use all that any GLSL has.
            shader.language = source.most_capable().with_every_extension();
            let mut pass = Pass::new(context, shader, source, route);
            globals::move_initializers(&mut pass);
            pass.shader.keep_reachable_functions();
            resources::lower(&mut pass, reflection);
            if source.api != Api::Vulkan {
                varyings::locate(&mut pass, reflection);
            }
            overrides::declare_those_of_other_variants(&mut pass, reflection);
            builtin_variables::lower(&mut pass);
            pass.declare_additions();
            transforms::run(&mut pass, INTERFACE, |_| {});
        }
        if let [vertex, fragment] = program {
            varyings::match_stages(vertex, fragment);
        }
        for (shader, source) in program.iter_mut().zip(sources) {
            transforms::run(&mut Pass::new(context, shader, source, route), CODE, |_| {});
        }
    })
}
