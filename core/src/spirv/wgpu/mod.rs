//! Rewrites a program into what wgpu takes, where that can be exact. The writer reports what is left.

mod lacks;
mod resources;
mod samplers;
mod varyings;

pub use lacks::{lack, lacking_builtin, lacking_descriptor, lacks_instruction};

use crate::builtins::BuiltinVariable;
use crate::context::Context;
use crate::diagnostics::catalogue::spirv::NOT_IN_WGPU;
use crate::ir::Shader;
use crate::language::{Api, Stage};
use crate::link::Global;
use crate::reflect::Reflection;
use crate::source::Span;

/// Rewrites the stages of one program, to the locations and bindings of `reflection`.
pub fn rewrite(context: &mut Context, shaders: &mut [Shader], reflection: &Reflection) {
    for shader in &mut *shaders {
        let stage = shader.language.stage;
        let span = shader.main.map_or(shader.span, |main| shader.functions[main].span);
        if !matches!(stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
            refuse(context, span, &format!("{stage} shaders"));
            continue;
        }
        if shader.language.api != Api::Vulkan {
            resources::bind(context, shader, reflection);
            varyings::locate(context, shader, reflection);
        }
        let writes_position =
            || Global::builtin(shader, BuiltinVariable::Position).is_some_and(|it| it.variable.usage.written.is_some());
        if stage == Stage::Vertex && !writes_position() {
            refuse(context, span, "vertex shaders that do not write `gl_Position`");
        }
        resources::refuse_aliases(context, shader);
        samplers::split(context, shader, reflection);
        varyings::flatten(context, shader);
    }
    if let [vertex, fragment] = shaders {
        varyings::match_stages(vertex, fragment);
    }
}

/// Reports that wgpu has no `what`.
pub fn refuse(context: &mut Context, span: Span, what: &str) {
    context.report(NOT_IN_WGPU, span, format!("wgpu has no {what}"));
}
