//! SPIR-V for Vulkan and wgpu, written straight from the tree.
//!
//! - `module` holds instructions, numbers them by value, and assembles those that are used.
//! - `writer` walks the tree once and adds to a module.
//! - `wgpu` rewrites the tree first, and knows what wgpu lacks.

mod module;
mod wgpu;
mod writer;

use module::{Need, Requirement};
use writer::Flavor;

use crate::context::Context;
use crate::diagnostics::catalogue::spirv::*;
use crate::ir::Shader;
use crate::language::Api;
use crate::reflect::Reflection;

/// Writes one stage as SPIR-V for Vulkan. The second word of the result is its version, the lowest that will do.
///
/// After an error has been reported, the words mean nothing.
pub fn write(context: &mut Context, shader: &Shader) -> Vec<u32> {
    if shader.language.api != Api::Vulkan {
        context
            .report(NEEDS_VULKAN_SOURCE, shader.span, "the target `spirv` takes only Vulkan's GLSL")
            .help("set `api = vulkan`, or use the target `wgpu`, which also takes OpenGL's");
        return Vec::new();
    }
    write_stage(context, shader, Flavor::Vulkan)
}

/// Rewrites the stages of one program into what wgpu takes, and writes each as SPIR-V.
pub fn write_for_wgpu(context: &mut Context, shaders: &mut [Shader], reflection: &Reflection) -> Vec<Vec<u32>> {
    wgpu::rewrite(context, shaders, reflection);
    if context.has_errors() {
        return vec![Vec::new(); shaders.len()];
    }
    shaders.iter().map(|shader| write_stage(context, shader, Flavor::Wgpu)).collect()
}

fn write_stage(context: &mut Context, shader: &Shader, flavor: Flavor) -> Vec<u32> {
    let Some(main) = shader.main else {
        context.report(NO_ENTRY_POINT, shader.span, "SPIR-V needs a `main`, and this shader has none");
        return Vec::new();
    };
    let assembly = writer::write(context, shader, main, flavor);
    let mut refused = Vec::new();
    for &Requirement { need, span } in &assembly.requirements {
        match (flavor, need) {
            (Flavor::Wgpu, _) => {
                // One use often brings several needs, as a capability does its extension.
                if let Some(lack) = wgpu::lack(need).filter(|_| !refused.contains(&span)) {
                    refused.push(span);
                    wgpu::refuse(context, span, &lack);
                }
            }
            (Flavor::Vulkan, Need::Missing(what)) => {
                context.report(NOT_IN_SPIRV, span, format!("SPIR-V for Vulkan has no {what}"));
            }
            (Flavor::Vulkan, Need::Version(minor)) => {
                let needed = (1, [0, 1, 1, 1, 2, 2, 3][usize::from(minor)]);
                if let Some(stated) = context.options.vulkan_version.filter(|&stated| stated < needed) {
                    context
                        .report(
                            VULKAN_TOO_OLD,
                            span,
                            format!("this needs SPIR-V 1.{minor}, and so Vulkan 1.{}", needed.1),
                        )
                        .note(format!("the stated Vulkan version is {}.{}", stated.0, stated.1));
                }
            }
            (Flavor::Vulkan, _) => {}
        }
    }
    assembly.words
}
