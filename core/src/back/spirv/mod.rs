//! The SPIR-V back end, for Vulkan.
//!
//! - `writer` walks the tree once, builds SSA form as it goes, and adds instructions to a module.
//! - `module` holds the instructions, does value numbering, and assembles the live ones into words.

mod module;
mod writer;

use module::{Need, Requirement};

use crate::context::{Context, Outcome};
use crate::diagnostics::catalogue::spirv::*;
use crate::ir::Shader;
use crate::language::Api;

/// The module of one stage.
#[derive(Default)]
pub struct Binary {
    pub words: Vec<u32>,
    /// The lowest version of SPIR-V that will do, as major and minor.
    pub version: [u32; 2],
}

/// Writes one stage as SPIR-V.
pub fn write(context: &mut Context, shader: &Shader) -> Outcome<Binary> {
    context.step(|context| write_stage(context, shader))
}

fn write_stage(context: &mut Context, shader: &Shader) -> Binary {
    if shader.language.api != Api::Vulkan {
        context
            .report(NEEDS_VULKAN_SOURCE, shader.span, "the target `spirv` takes only Vulkan's GLSL")
            .help("set `api = vulkan`, or use the target `wgpu`, which also takes OpenGL's");
        return Binary::default();
    }
    let Some(main) = shader.main else {
        context.report(NO_ENTRY_POINT, shader.span, "SPIR-V needs a `main`, and this shader has none");
        return Binary::default();
    };
    let assembly = writer::write(context, shader, main);
    for &Requirement { need, span } in &assembly.requirements {
        match need {
            Need::Missing(what) => {
                context.report(NOT_IN_SPIRV, span, format!("SPIR-V for Vulkan has no {what}"));
            }
            Need::Version(minor) => {
                // The first Vulkan 1.x that must take each SPIR-V 1.x ("Versions and Formats" in Vulkan's SPIR-V
                // appendix).
                let needed = (1, [0, 1, 1, 1, 2, 2, 3][usize::from(minor)]);
                if let Some(stated) = context.options.vulkan_version.filter(|&stated| stated < needed) {
                    let message = format!("this needs SPIR-V 1.{minor}, and so Vulkan 1.{}", needed.1);
                    let note = format!("the stated Vulkan version is {}.{}", stated.0, stated.1);
                    context.report(VULKAN_TOO_OLD, span, message).note(note);
                }
            }
            _ => {}
        }
    }
    Binary { words: assembly.words, version: [1, assembly.minor_version.into()] }
}
