//! What drivers need beyond the rules of the target's language, so that checking the output would not find it.
//!
//! ```glsl
//! gl_Position = textureLod(s, p, 0.0);
//! // becomes, in GLSL 1.20,
//! #extension GL_ARB_shader_texture_lod : enable
//! gl_Position = texture2DLod(s, p, 0.0);
//! ```

use std::collections::HashSet;

use super::pass::Pass;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::Extension::{ARB_shader_texture_lod, EXT_draw_buffers};
use crate::language::builtins::{BuiltinVariable, Lookup, Operation};
use crate::language::{Behavior, Stage};

pub fn check(pass: &mut Pass) {
    refuse_duplicate_names(pass);
    match (pass.shader.language.version.number, pass.shader.language.stage) {
        (100, _) => require_draw_buffers(pass),
        (110 | 120, Stage::Vertex) => enable_vertex_lod(pass),
        _ => {}
    }
}

/// Splitting blocks can give two interface variables the same name.
fn refuse_duplicate_names(pass: &mut Pass) {
    let mut taken = HashSet::new();
    for (name, span) in pass.shader.interface_names() {
        if !taken.insert(name) && !pass.context.text(name).starts_with("gl_") {
            pass.refuse(span, &format!("a second variable that it would call `{}`", pass.context.text(name)));
        }
    }
}

/// The specification gives a vertex shader `texture2DLod` and the other `Lod` lookups, but glslang has them only with
/// the extension.
fn enable_vertex_lod(pass: &mut Pass) {
    let (shader, mut has_lod) = (&*pass.shader, false);
    for body in shader.function_bodies() {
        shader.walk_body_exprs(body, &mut |expr| {
            if let Some(Operation::Lookup(lookup)) = shader.exprs[expr].kind.operation() {
                has_lod |= lookup.contains(Lookup::LOD);
            }
        });
    }
    if has_lod {
        pass.enable(ARB_shader_texture_lod, Behavior::Enable);
    }
}

/// ES 1.00 lets a shader name any element of `gl_FragData`, but without an extension a device has only the first.
fn require_draw_buffers(pass: &mut Pass) {
    let (Some(colors), shader) = (pass.find_builtin(BuiltinVariable::FragData), &*pass.shader) else { return };
    let mut later_color = None;
    for body in shader.function_bodies() {
        shader.walk_body_exprs(body, &mut |expr| {
            if let Expr { kind: ExprKind::Index(array, index), span, .. } = shader.exprs[expr]
                && shader.exprs[array].kind == ExprKind::Variable(colors)
                && evaluate(shader, index, Mode::Exact).and_then(|value| value[0].integer()) != Some(0)
            {
                later_color.get_or_insert(span);
            }
        });
    }
    let Some(span) = later_color else { return };
    pass.enable(EXT_draw_buffers, Behavior::Require);
    if !pass.shader.language.has(EXT_draw_buffers) {
        pass.refuse(span, "a second colour output, which needs `#version 300 es` or `GL_EXT_draw_buffers`");
    }
}
