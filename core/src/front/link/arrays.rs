//! Gives lengths to the arrays that were declared without one: one more than the largest constant index, and at least
//! 1 (GLSL 4.60, section 4.2). A per-vertex array takes its length from the stage's layout.
//!
//! ```glsl
//! uniform float weights[];
//! void main() { gl_Position = vec4(weights[2]); }
//! // becomes
//! uniform float weights[3];
//! ```

use std::collections::HashMap;

use super::compare::layout_text;
use super::report::conflict;
use crate::context::Context;
use crate::diagnostics::catalogue::link::STAGE_CONFLICT;
use crate::front::modes::{mesh_count, mode_span, primitive_vertices};
use crate::ir::*;
use crate::language::builtins::BuiltinVariable;
use crate::language::{Api, Stage};

/// A uniform has one length in all the stages: the largest that any of them declares or needs.
pub(super) fn share_uniform_lengths(stages: &mut [Shader]) {
    let mut lengths: HashMap<GlobalKey, u32> = HashMap::new();
    let mut implicit = Vec::new();
    for (index, shader) in stages.iter().enumerate() {
        for global in Global::stored(shader, Storage::Uniform) {
            let Some(array) = shader.array(global.variable.ty) else { continue };
            let length = lengths.entry(global.key()).or_default();
            *length = array.length.known().unwrap_or(global.variable.usage.least_length).max(*length);
            if array.length == Length::Implicit && shader.language.api != Api::Vulkan {
                implicit.push((index, global.id, global.key()));
            }
        }
    }
    for (index, id, key) in implicit {
        stages[index].variables[id].usage.least_length = lengths[&key];
    }
}

/// Sizes the arrays of a whole stage, and checks those that its layout sizes.
pub(super) fn size_stage_arrays(context: &mut Context, shader: &mut Shader) {
    let is_vulkan = shader.language.api == Api::Vulkan;
    let mut has_changed = false;
    for id in shader.variables.ids() {
        let Type::Array(array) = shader.variables[id].ty else { continue };
        let (global, Array { element, length }) = (Global::new(shader, id), shader.arrays[array]);
        let is_user_defined = !matches!(global.variable.origin, Origin::Builtin(_));
        let count = match global.variable.origin {
            Origin::Parameter => None,
            _ if is_per_vertex_array(global) => vertex_count(context, global, length),
            // In OpenGL the driver sizes built-in arrays. SPIR-V needs every length.
            _ => (is_user_defined || is_vulkan).then_some(global.variable.usage.least_length.max(1)),
        };
        if let Some(count) = count
            && length == Length::Implicit
        {
            shader.variables[id].ty = shader.array_of(element, Length::Fixed(count));
            has_changed = true;
        }
    }
    for id in shader.structs.ids() {
        if is_vulkan || !shader.structs[id].is_builtin(context.names) {
            has_changed |= size_members(shader, id);
        }
    }
    if has_changed {
        shader.refresh_types();
    }
}

/// Sizes the local arrays of a lone unit, which nothing else can lengthen.
pub(super) fn size_local_arrays(shader: &mut Shader) {
    if shader.arrays.as_slice().iter().all(|array| array.length != Length::Implicit) {
        return;
    }
    for id in shader.variables.ids() {
        let Variable { origin, ty, usage, .. } = shader.variables[id];
        if let (Origin::Local, Some(Array { element, length: Length::Implicit })) = (origin, shader.array(ty)) {
            shader.variables[id].ty = shader.array_of(element, Length::Fixed(usage.least_length.max(1)));
        }
    }
    shader.refresh_types();
}

fn size_members(shader: &mut Shader, id: StructId) -> bool {
    let mut has_changed = false;
    for index in 0..shader.structs[id].members.len() {
        let Member { ty, usage, .. } = shader.structs[id].members[index];
        if let Some(Array { element, length: Length::Implicit }) = shader.array(ty) {
            shader.structs[id].members[index].ty = shader.array_of(element, Length::Fixed(usage.least_length.max(1)));
            has_changed = true;
        }
    }
    has_changed
}

fn is_per_vertex_array(global: Global) -> bool {
    match global.variable.origin {
        Origin::Builtin(builtin) => {
            matches!(builtin, BuiltinVariable::In | BuiltinVariable::Out)
                || global.shader.language.stage == Stage::Mesh && global.storage() == Storage::Out
        }
        _ => global.shader.is_per_vertex(&global.variable.qualifiers),
    }
}

/// The length that the stage gives to a per-vertex array, which must agree with how it is declared and indexed.
fn vertex_count(context: &mut Context, global: Global, length: Length) -> Option<u32> {
    let Shader { language, modes, .. } = global.shader;
    let (key, count) = match (language.stage, global.storage()) {
        (Stage::Geometry, _) => modes.input.choice(LayoutGroup::Primitive).map(|key| (key, primitive_vertices(key)))?,
        (Stage::TessControl, Storage::Out) => (LayoutKey::Vertices, modes.output.get(LayoutKey::Vertices)?),
        (Stage::Mesh, _) => mesh_count(global.shader, &global.variable.qualifiers)?,
        (Stage::Fragment, _) => return Some(3),
        // A tessellation input has `gl_MaxPatchVertices` elements, which in OpenGL only the driver knows.
        _ if language.api != Api::Vulkan => return None,
        _ => return Some(context.options.limits.value(BuiltinVariable::MaxPatchVertices, language) as u32),
    };
    let (name, needed) = (context.text(global.name()), global.variable.usage.least_length);
    let problem = match length.known() {
        Some(own) if own != count => format!("`{name}` has {own} elements"),
        None if needed > count => format!("`{name}` is indexed with {}", needed - 1),
        _ => return Some(count),
    };
    let message = format!("{problem}, but {} gives it a length of {count}", layout_text(key, count));
    conflict(context, STAGE_CONFLICT, (global.variable.span, message), (mode_span(global.shader, key), "the layout"));
    Some(count)
}
