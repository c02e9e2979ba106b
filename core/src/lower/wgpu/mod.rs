//! Rewrites a program into what wgpu takes, where that can be exact. The writer reports what is left.

mod resources;
mod samplers;
mod varyings;

use crate::context::{Context, Outcome};
use crate::ir::Global;
use crate::ir::Shader;
use crate::language::builtins::BuiltinVariable;
use crate::language::{Api, Stage};
use glasswing_reflect::owned::Reflection;

/// Rewrites the stages of one program, to the locations and bindings of `reflection`.
pub fn lower(context: &mut Context, shaders: &mut [Shader], reflection: &Reflection) -> Outcome<()> {
    context.step(|context| rewrite(context, shaders, reflection))
}

fn rewrite(context: &mut Context, shaders: &mut [Shader], reflection: &Reflection) {
    for shader in &mut *shaders {
        let stage = shader.language.stage;
        let span = shader.main.map_or(shader.span, |main| shader.functions[main].span);
        if !matches!(stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
            context.refuse_for_wgpu(span, &format!("{stage} shaders"));
            continue;
        }
        if shader.language.api != Api::Vulkan {
            resources::bind(context, shader, reflection);
            varyings::locate(context, shader, reflection);
        }
        let writes_position =
            || Global::builtin(shader, BuiltinVariable::Position).is_some_and(|it| it.variable.usage.written.is_some());
        if stage == Stage::Vertex && !writes_position() {
            context.refuse_for_wgpu(span, "vertex shaders that do not write `gl_Position`");
        }
        resources::refuse_aliases(context, shader);
        samplers::split(context, shader, reflection);
        varyings::flatten(context, shader);
    }
    if let [vertex, fragment] = shaders {
        varyings::match_stages(vertex, fragment);
    }
}
