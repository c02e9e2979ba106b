//! Qualifiers that the target lacks, and that either change nothing or can be set through the API.
//!
//! ```glsl
//! layout(binding = 1) uniform sampler2D s;
//! layout(location = 0) in vec2 p;
//! // becomes, in a GLSL 3.30 fragment shader,
//! uniform sampler2D s;
//! in vec2 p;
//! ```

use super::builtin_blocks;
use super::pass::Pass;
use crate::ir::*;
use crate::language::{Api, DeclarationKind, Language, Stage, feature, keyword, layout_gate};
use crate::options::Coordinates;
use crate::options::Linkage;

/// Whether `language` has `key` on a declaration of this form and storage.
pub fn allows_layout(language: &Language, key: LayoutKey, kind: DeclarationKind, storage: Storage) -> bool {
    layout_gate(key, kind, storage, language.stage).is_some_and(|gate| language.allows(&gate))
}

pub fn lower(pass: &mut Pass) {
    builtin_blocks::lower(pass);
    for id in pass.globals() {
        drop_layouts(pass, id);
        adjust_interpolation(pass.shader, id);
    }
    if pass.lacks(&feature::INVARIANT_INPUTS) {
        for id in pass.shader.variables.ids() {
            let qualifiers = &mut pass.shader.variables[id].qualifiers;
            if qualifiers.storage == Storage::In {
                qualifiers.flags -= Flags::INVARIANT;
            }
        }
    }
    let Shader { items, variables, .. } = &mut *pass.shader;
    items.retain(|item| !matches!(*item, Item::Variable(id) if is_idle_redeclaration(&variables[id])));
    simplify_statements(pass);
}

fn adjust_interpolation(shader: &mut Shader, id: VariableId) {
    let language = shader.language;
    let Variable { ty, ref qualifiers, .. } = shader.variables[id];
    let (storage, mut flags) = (qualifiers.storage, qualifiers.flags);
    let has_integers = shader.type_contains(ty, &|ty| ty.scalar().is_some_and(Scalar::is_integer));
    let is_varying = (language.stage, storage) == (Stage::Vertex, Storage::Out) && shader.block(ty).is_none();
    // In the versions without geometry shaders, the vertex shader's side of an integer varying must be `flat` too.
    let first_with_geometry = if language.is_es() { 320 } else { 150 };
    if is_varying && has_integers && language.version.number < first_with_geometry {
        flags = (flags - Flags::INTERPOLATION) | Flags::FLAT;
    }
    // Nothing interpolates a `patch` variable, and only some versions allow an interpolation qualifier on one.
    if flags.intersects(Flags::PATCH) {
        flags -= Flags::INTERPOLATION;
    }
    // `smooth` is the default.
    if !keyword::gate("smooth").is_some_and(|gate| language.allows(&gate)) {
        flags -= Flags::SMOOTH;
    }
    shader.variables[id].qualifiers.flags = flags;
}

/// Whether `variable` redeclares a built-in and gives it no qualifier and no size.
fn is_idle_redeclaration(variable: &Variable) -> bool {
    let Variable { origin, ty, qualifiers: Qualifiers { flags, layout, .. }, .. } = variable;
    matches!(origin, Origin::Builtin(_))
        && !matches!(ty, Type::Array(_))
        && flags.is_empty()
        && layout.entries().is_empty()
}

/// Removes the layout qualifiers that the target lacks and can do without, and warns where the application must act.
fn drop_layouts(pass: &mut Pass, id: VariableId) {
    use LayoutKey::*;
    let language = pass.shader.language;
    let Variable { ty, ref qualifiers, .. } = pass.shader.variables[id];
    let (storage, layout, block) = (qualifiers.storage, qualifiers.layout.clone(), pass.shader.block(ty));
    let is_varying = match storage {
        Storage::In => language.stage != Stage::Vertex,
        Storage::Out => language.stage != Stage::Fragment,
        _ => false,
    };
    let kind = if block.is_some() { DeclarationKind::Block } else { DeclarationKind::Global };
    // Varyings that share a location match by name instead.
    let is_packed = is_varying && layout.has(Component) && !allows_layout(&language, Component, kind, storage);
    for &(key, value) in layout.entries() {
        let is_lacking = !allows_layout(&language, key, kind, storage);
        let is_dropped = match key {
            // Vulkan's origin is always the upper left, which in the image's memory is where OpenGL has its lower left.
            // A conversion of coordinates turns the image over, and then needs the qualifier.
            OriginUpperLeft => {
                pass.source.api == Api::Vulkan
                    && pass.context.options.coordinates.is_none_or(|it| it == Coordinates::Gl)
            }
            Location | Component if is_varying => is_lacking || is_packed,
            Index => value == 0 && !allows_layout(&pass.extended_target, key, kind, storage),
            Location | Binding | Set | DepthAny | DepthGreater | DepthLess | DepthUnchanged => is_lacking,
            _ => false,
        };
        if !is_dropped {
            continue;
        }
        pass.shader.variables[id].qualifiers.layout.remove(key);
        let is_harmless = match (key, storage) {
            // In a linked program the two sides have been given one name.
            (Location, _) if is_varying => pass.context.options.linkage != Linkage::Separate,
            // Zero is what the application gets if it sets nothing.
            (Binding, _) | (Location, Storage::Out) => value == 0 && block.is_none(),
            _ => key != Location,
        };
        if is_harmless {
            continue;
        }
        if is_varying {
            pass.warn_of_matching_by_name(id);
        } else {
            pass.leave_to_api(id, key.name());
        }
    }
    if let Some(block) = block
        && is_varying
        && !allows_layout(&language, Location, DeclarationKind::BlockMember, storage)
    {
        for member in &mut pass.shader.structs[block].members {
            member.qualifiers.layout.remove(Location);
            member.qualifiers.layout.remove(Component);
        }
    }
}

/// Control-flow attributes are only hints, and `discard` is how OpenGL ends an invocation.
fn simplify_statements(pass: &mut Pass) {
    let keeps_hints = !pass.lacks(&feature::ATTRIBUTES);
    for body in pass.shader.bodies.ids() {
        for stmt in &mut pass.shader.bodies[body] {
            match &mut stmt.kind {
                StmtKind::If { hint, .. } | StmtKind::Switch { hint, .. } | StmtKind::Loop(Loop { hint, .. }) => {
                    *hint = hint.filter(|_| keeps_hints);
                }
                StmtKind::Terminate => stmt.kind = StmtKind::Discard,
                _ => {}
            }
        }
    }
}
