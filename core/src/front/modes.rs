//! Queries on what `layout(...) in;`, `layout(...) out;` and pragmas say of a stage, for the checker and the linker.

use crate::ir::{Flags, Layout, LayoutKey, Qualifiers, Shader};
use crate::language::Directive;
use crate::source::Span;

/// The size of the work group, if `layout` gives any dimension of it. One that is left out is 1.
pub fn local_size(layout: &Layout) -> Option<[u32; 3]> {
    let is_given = LayoutKey::LOCAL_SIZES.iter().any(|&key| layout.has(key));
    is_given.then(|| LayoutKey::LOCAL_SIZES.map(|key| layout.get(key).unwrap_or(1)))
}

/// Whether a specialization constant gives any dimension of the work group.
pub fn has_specialized_local_size(layout: &Layout) -> bool {
    LayoutKey::LOCAL_SIZE_IDS.iter().any(|&key| layout.has(key))
}

/// How many vertices the input primitive of a geometry shader has.
pub fn primitive_vertices(primitive: LayoutKey) -> u32 {
    match primitive {
        LayoutKey::Points => 1,
        LayoutKey::Lines => 2,
        LayoutKey::LinesAdjacency => 4,
        LayoutKey::TrianglesAdjacency => 6,
        _ => 3,
    }
}

/// How many elements an output of a mesh shader has, and the layout qualifier that says so.
pub fn mesh_count(shader: &Shader, output: &Qualifiers) -> Option<(LayoutKey, u32)> {
    let key =
        if output.flags.intersects(Flags::PER_PRIMITIVE) { LayoutKey::MaxPrimitives } else { LayoutKey::MaxVertices };
    Some((key, shader.modes.output.get(key)?.max(1)))
}

/// Where the shader has `#pragma STDGL invariant(all)`.
pub fn invariant_pragma(shader: &Shader) -> Option<Span> {
    shader.directives.iter().find_map(|directive| match directive {
        Directive::InvariantAll(span) => Some(*span),
        _ => None,
    })
}

/// Where the stage's layout sets `key`.
pub fn mode_span(shader: &Shader, key: LayoutKey) -> Span {
    shader.modes.spans.iter().find(|entry| entry.0 == key).map_or(stage_span(shader), |entry| entry.1)
}

/// The place for an error about a stage as a whole: its `main`, or else its first token.
pub fn stage_span(shader: &Shader) -> Span {
    shader.main.map_or(Span::at(shader.span.first), |main| shader.functions[main].span)
}
