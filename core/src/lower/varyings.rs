//! Blocks and structs between a vertex and a fragment shader become one varying for each member, called
//! `Block_member` or `variable_member` in both stages.

use std::collections::HashSet;

use super::blocks::Split;
use super::pass::Pass;
use crate::ir::*;
use crate::language::builtins::{BuiltinVariable, Operation};
use crate::language::{Language, Stage, feature};
use crate::source::Name;

/// The most numbers in a struct that is taken apart. No device passes that many between stages.
const MOST_COMPONENTS: usize = 1024;

pub fn lower(pass: &mut Pass) {
    let storage = match pass.shader.language.stage {
        // Only these two stages are rewritten, so the one on the other side would no longer match.
        _ if pass.has_inner_stages => return,
        Stage::Vertex => Storage::Out,
        Stage::Fragment => Storage::In,
        _ => return,
    };
    let varyings = |pass: &Pass| -> Vec<_> {
        pass.shader.globals().filter(|&id| pass.shader.variables[id].qualifiers.storage == storage).collect()
    };
    if pass.lacks(&feature::IO_BLOCKS) {
        let mut split = Split::default();
        for id in varyings(pass) {
            let ty = pass.shader.variables[id].ty;
            let Some(block) = pass.shader.block(ty).filter(|&block| ty == Type::Struct(block)) else { continue };
            let name = pass.shader.structs[block].name;
            if !pass.context.text(name).starts_with("gl_") {
                split.add(pass, id, block, |pass, member| pass.join(name, member));
            }
        }
        split.finish(pass.shader);
    }
    let (mut copies, interpolants) = (Body::new(), interpolants(pass.shader));
    for id in varyings(pass) {
        let Variable { name, ty, span, ref qualifiers, .. } = pass.shader.variables[id];
        let qualifiers = Qualifiers { storage, flags: qualifiers.flags, ..Qualifiers::default() };
        let can_copy = || {
            pass.shader.main.is_some()
                && pass.shader.component_count(ty) <= MOST_COMPONENTS
                && !interpolants.contains(&id)
        };
        if must_split(pass, ty) && can_copy() {
            pass.make_private(id, name);
            let whole = pass.shader.at(span).variable(id);
            add_leaves(pass, whole, name, &qualifiers, &mut copies);
        }
    }
    match storage {
        Storage::In => pass.copy_around_main(copies, Body::new()),
        _ => pass.copy_around_main(Body::new(), copies),
    }
}

/// The inputs that `interpolateAtCentroid` and its like sample anew, for which a copy cannot stand.
fn interpolants(shader: &Shader) -> HashSet<VariableId> {
    let interpolant = |expr: &Expr| match expr.kind {
        ExprKind::Builtin(builtin, arguments) if let Operation::Interpolate(_) = builtin.operation() => {
            shader.root_variable(shader.operands.get(arguments, 0))
        }
        _ => None,
    };
    shader.exprs.as_slice().iter().filter_map(interpolant).collect()
}

/// Before GLSL 1.40 a linker refuses a vertex shader that never writes `gl_Position`, or a varying that is read. Storing
/// each to itself leaves it as undefined as it was.
pub fn write_unset_outputs(pass: &mut Pass) {
    let needs_writes = |language: &Language| !language.is_es() && language.version.number < 140;
    let Some(span) = pass.shader.main.map(|main| pass.shader.functions[main].span) else { return };
    if needs_writes(&pass.source) || !needs_writes(&pass.shader.language) {
        return;
    }
    let is_unset =
        |variable: &Variable| variable.qualifiers.storage == Storage::Out && variable.usage.written.is_none();
    let mut unset = Vec::from_iter(pass.shader.globals().filter(|&id| {
        is_unset(&pass.shader.variables[id]) && pass.shader.block(pass.shader.variables[id].ty).is_none()
    }));
    if pass.mentioned(BuiltinVariable::Position).is_none_or(|id| is_unset(&pass.shader.variables[id])) {
        unset.extend(pass.builtin(BuiltinVariable::Position, span));
    }
    let stores = Vec::from_iter(unset.into_iter().map(|id| {
        pass.shader.variables[id].usage.written = Some(span);
        pass.shader.at(span).self_assignment(id)
    }));
    pass.copy_around_main(Body::new(), stores);
}

/// Whether the target has no varying of this type. ES has only structs of plain numbers, and arrays of those numbers.
fn must_split(pass: &Pass, ty: Type) -> bool {
    let is_plain = |ty: Type| ty.scalar().is_some();
    let is_limited = pass.shader.language.is_es() || pass.lacks(&feature::STRUCT_VARYINGS);
    match ty {
        _ if pass.shader.block(ty).is_some() || !is_limited => false,
        Type::Array(id) => !is_plain(pass.shader.arrays[id].element),
        Type::Struct(id) => {
            pass.lacks(&feature::STRUCT_VARYINGS) || !pass.shader.structs[id].members.iter().all(|it| is_plain(it.ty))
        }
        _ => false,
    }
}

/// Declares the varyings that stand for `place`, and adds the statements that copy between the two.
fn add_leaves(pass: &mut Pass, place: ExprId, name: Name, qualifiers: &Qualifiers, copies: &mut Body) {
    let Expr { ty, precision, span, .. } = pass.shader.exprs[place];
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
                at.assign(place, varying)
            } else {
                at.assign(varying, place)
            });
            return pass.additions.push(Item::Variable(leaf));
        }
    };
    for (index, part) in (0..).zip(parts) {
        let whole = pass.shader.copy_expr(place);
        let (place, name) = (pass.shader.at(span).part(whole, index), pass.join(name, part));
        add_leaves(pass, place, name, qualifiers, copies);
    }
}
