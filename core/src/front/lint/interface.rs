//! Uniforms and outputs that a linked program does not use, and outputs that it reads but never writes.
//!
//! ```glsl
//! // vertex shader
//! uniform float time; // unused_uniform, if no stage uses it
//! out vec2 uv;        // unused_varying, if the fragment shader does not read it
//! out vec3 normal;    // unset_output, if the fragment shader reads it and this one never writes it
//! ```

use std::collections::HashSet;

use crate::context::Context;
use crate::diagnostics::catalogue::lint as code;
use crate::ir::{Connection, Global, LayoutKey, Shader, Storage, neighbours};
use crate::language::builtins::BuiltinVariable;
use crate::language::{Api, Stage};

pub(super) fn check(context: &mut Context, stages: &[Shader]) {
    for (producer, consumer) in neighbours(stages) {
        check_unwritten(context, producer, consumer);
    }
    // What one variant leaves unused, another may use.
    if context.options.variants.is_empty() {
        neighbours(stages).for_each(|(producer, consumer)| check_unread(context, producer, consumer));
        check_uniforms(context, stages);
    }
}

fn is_read(connection: &Connection) -> bool {
    connection.input.variable.usage.read.is_some()
}

fn check_unwritten(context: &mut Context, producer: &Shader, consumer: &Shader) {
    let (stage, next) = (producer.language.stage, consumer.language.stage);
    let wanted = Connection::between(producer, consumer).into_iter().filter(is_read).filter_map(|pair| pair.output);
    for output in wanted {
        if output.variable.usage.written.is_some() || output.is_builtin_block(context.names) {
            continue;
        }
        let message =
            format!("`{}` is never given a value, and the {next} shader reads it", context.text(output.name()));
        context.report(code::UNSET_OUTPUT, output.variable.span, message);
    }
    let holder = if stage == Stage::Mesh { BuiltinVariable::MeshVerticesEXT } else { BuiltinVariable::Position };
    let position = Global::builtin(producer, holder);
    let writes_position = position.is_some_and(|position| position.variable.usage.written.is_some());
    // A program whose fragment shader writes nothing may exist only for transform feedback.
    let draws = || Global::stored(consumer, Storage::Out).any(|output| output.variable.usage.written.is_some());
    if let (Stage::Fragment, Some(main)) = (next, producer.main)
        && !writes_position
        && draws()
    {
        let message = format!("the {stage} shader never gives `gl_Position` a value");
        context.report(code::UNSET_OUTPUT, producer.functions[main].span, message);
    }
}

fn check_unread(context: &mut Context, producer: &Shader, consumer: &Shader) {
    let connections = Connection::between(producer, consumer);
    let read: HashSet<_> = connections.into_iter().filter(is_read).filter_map(|pair| Some(pair.output?.id)).collect();
    for output in Global::stored(producer, Storage::Out).filter(|output| !read.contains(&output.id)) {
        // It may serve its own stage, or transform feedback.
        let is_useful = output.variable.usage.read.is_some() || output.layout(LayoutKey::XfbOffset).is_some();
        if !is_useful && !output.is_builtin_block(context.names) {
            let message =
                format!("the {} shader does not read `{}`", consumer.language.stage, context.text(output.name()));
            context.report(code::UNUSED_VARYING, output.variable.span, message);
        }
    }
}

fn check_uniforms(context: &mut Context, stages: &[Shader]) {
    let uniforms = || stages.iter().flat_map(|shader| Global::stored(shader, Storage::Uniform));
    // The stages share a uniform by its name in OpenGL, and by its set and binding in Vulkan.
    let identity = |global: Global| match global.shader.language.api {
        Api::Vulkan => (None, global.layout(LayoutKey::Set).unwrap_or(0), global.layout(LayoutKey::Binding)),
        Api::Gl | Api::WebGl => (Some(global.name()), 0, None),
    };
    let mut used_or_reported: HashSet<_> =
        uniforms().filter(|global| global.variable.usage.used().is_some()).map(identity).collect();
    for global in uniforms().filter(|&global| used_or_reported.insert(identity(global))) {
        let message = format!("no stage uses `{}`", context.text(global.name()));
        context.report(code::UNUSED_UNIFORM, global.variable.span, message);
    }
}
