//! Blocks and structs between a vertex and a fragment shader. Where the target lacks them, each member becomes a
//! varying, called `Block_member` or `variable_member` in both stages.
//!
//! ```glsl
//! out Surface { vec2 uv; } surface;
//! // becomes, in ES 3.00,
//! out vec2 Surface_uv;
//! ```

use std::collections::HashSet;

use super::blocks::BlockSplitter;
use super::pass::Pass;
use crate::ir::*;
use crate::language::builtins::Operation;
use crate::language::{Stage, feature};
use crate::source::Name;

/// The most components in a struct that is split. No device passes that many between stages.
pub const MAX_COMPONENTS: usize = 1024;

pub fn lower(pass: &mut Pass) {
    // Only vertex and fragment shaders are rewritten, so a stage between them would no longer match.
    if pass.has_inner_stages {
        return;
    }
    let storage = match pass.shader.language.stage {
        Stage::Vertex => Storage::Out,
        Stage::Fragment => Storage::In,
        _ => return,
    };
    let varyings = |pass: &Pass| -> Vec<_> {
        pass.shader.globals().filter(|&id| pass.shader.variables[id].qualifiers.storage == storage).collect()
    };
    if pass.lacks(&feature::IO_BLOCKS) {
        let mut splitter = BlockSplitter::default();
        for id in varyings(pass) {
            let ty = pass.shader.variables[id].ty;
            let Some(block) = pass.shader.block(ty).filter(|&block| ty == Type::Struct(block)) else { continue };
            let name = pass.shader.structs[block].name;
            if !pass.context.text(name).starts_with("gl_") {
                splitter.add(pass, id, block, |pass, member| pass.join_names(name, member));
            }
        }
        splitter.finish(pass.shader);
    }
    let (mut copies, interpolants) = (Body::new(), interpolants(pass.shader));
    for id in varyings(pass) {
        let Variable { name, ty, span, ref qualifiers, .. } = pass.shader.variables[id];
        let qualifiers = Qualifiers { storage, flags: qualifiers.flags, ..Qualifiers::default() };
        let can_copy = || {
            pass.shader.main.is_some()
                && pass.shader.component_count(ty) <= MAX_COMPONENTS
                && !interpolants.contains(&id)
        };
        if must_split(pass, ty) && can_copy() {
            pass.make_private(id, name);
            let whole = pass.shader.at(span).variable(id);
            split_into_varyings(pass, whole, name, &qualifiers, &mut copies);
        }
    }
    match storage {
        Storage::In => pass.copy_around_main(copies, Body::new()),
        _ => pass.copy_around_main(Body::new(), copies),
    }
}

/// The inputs that are passed to `interpolateAt*`, which takes only a real input and not a copy.
fn interpolants(shader: &Shader) -> HashSet<VariableId> {
    let interpolant = |expr: &Expr| match expr.kind {
        ExprKind::Builtin(builtin, arguments) if let Operation::Interpolate(_) = builtin.operation() => {
            shader.root_variable(shader.operands.get(arguments, 0))
        }
        _ => None,
    };
    shader.exprs.as_slice().iter().filter_map(interpolant).collect()
}

/// Whether the target has no varying of this type. ES allows a struct or array only of scalars, vectors and matrices.
fn must_split(pass: &Pass, ty: Type) -> bool {
    let is_plain = |ty: Type| ty.scalar().is_some();
    let is_limited = pass.shader.language.is_es() || pass.lacks(&feature::STRUCT_VARYINGS);
    if pass.shader.block(ty).is_some() || !is_limited {
        return false;
    }
    match ty {
        Type::Array(id) => !is_plain(pass.shader.arrays[id].element),
        Type::Struct(id) => {
            pass.lacks(&feature::STRUCT_VARYINGS)
                || !pass.shader.structs[id].members.iter().all(|member| is_plain(member.ty))
        }
        _ => false,
    }
}

/// Declares the varyings that stand for `lvalue`, and adds the statements that copy between the two.
fn split_into_varyings(pass: &mut Pass, lvalue: ExprId, name: Name, qualifiers: &Qualifiers, copies: &mut Body) {
    let Expr { ty, precision, span, .. } = pass.shader.exprs[lvalue];
    let parts: Vec<_> = match ty {
        Type::Struct(id) => pass.shader.structs[id].members.iter().map(|member| member.name).collect(),
        Type::Array(id) if must_split(pass, ty) => {
            (0..pass.shader.arrays[id].length.known().unwrap_or(0)).map(|index| pass.name(&index.to_string())).collect()
        }
        _ => {
            let mut at = pass.shader.at(span);
            let leaf = at.new_variable(name, ty, Qualifiers { precision, ..qualifiers.clone() }, Origin::Global);
            let varying = at.variable(leaf);
            copies.push(if qualifiers.storage == Storage::In {
                at.assign(lvalue, varying)
            } else {
                at.assign(varying, lvalue)
            });
            return pass.additions.push(Item::Variable(leaf));
        }
    };
    for (index, part) in (0..).zip(parts) {
        let whole = pass.shader.copy_expr(lvalue);
        let (lvalue, name) = (pass.shader.at(span).part(whole, index), pass.join_names(name, part));
        split_into_varyings(pass, lvalue, name, qualifiers, copies);
    }
}
