//! Precision. Desktop GLSL computes everything in full, so in ES its code is all `highp`; and on the desktop an ES
//! shader's qualifiers mean nothing, so they go.

use std::collections::HashMap;

use super::{Pass, raise};
use crate::ir::*;
use crate::language::{Api, Stage};
use crate::source::Name;

/// Takes the precision of a uniform, or of a member, under the names of its owner and of itself.
type Visit<'a> = dyn FnMut((Name, Name), &mut Option<Precision>) + 'a;

pub fn lower(pass: &mut Pass) {
    let (shader, source) = (&mut *pass.shader, pass.source);
    let is_es = shader.language.is_es();
    let keeps = is_es && (source.is_es() || source.api == Api::Vulkan);
    let highest = is_es.then_some(Precision::High);
    let modes = &mut shader.modes;
    for default in [&mut modes.float_precision, &mut modes.int_precision] {
        *default = if keeps && (source.is_es() || default.is_some()) { *default } else { highest };
    }
    // What earlier transforms made from literals has no precision yet.
    let (float, int) = (modes.float_precision.or(highest), modes.int_precision.or(highest));
    let settle = |shader: &Shader, ty: Type, old: Option<Precision>| match shader.base_type(ty) {
        ty if !ty.has_precision() => None,
        _ if keeps && old.is_some() => old,
        ty if ty.scalar().is_some_and(Scalar::is_integer) => int,
        _ => float,
    };
    for id in shader.variables.ids() {
        let variable = &shader.variables[id];
        shader.variables[id].qualifiers.precision = settle(shader, variable.ty, variable.qualifiers.precision);
    }
    for id in shader.functions.ids() {
        let function = &shader.functions[id];
        shader.functions[id].qualifiers.precision = settle(shader, function.result, function.qualifiers.precision);
    }
    for id in shader.structs.ids() {
        for index in 0..shader.structs[id].members.len() {
            let member = &shader.structs[id].members[index];
            shader.structs[id].members[index].qualifiers.precision =
                settle(shader, member.ty, member.qualifiers.precision);
        }
    }
    if !is_es {
        shader.exprs.ids().for_each(|id| shader.exprs[id].precision = None);
        return;
    }
    let has_highp = pass.context.options.extensions.contains(&("GL_FRAGMENT_PRECISION_HIGH".into(), true));
    let is_new_es_100 = shader.language.version.number == 100 && source.version.number != 100;
    shader.modes.highp_is_optional = is_new_es_100 && source.stage == Stage::Fragment && !has_highp;
    raise::builtins(pass, if keeps { raise::Wanted::AsMarked } else { raise::Wanted::Highp });
}

/// Raises each uniform, and each member of a struct or block in one, to the highest precision that any stage gives it.
/// ES has them match, which Vulkan and the blocks of later versions do not.
pub fn match_uniforms(program: &mut [Shader]) {
    let mut highest = HashMap::new();
    for _ in 0..2 {
        for shader in &mut *program {
            for_uniforms(shader, &mut |key, precision| {
                let known = highest.entry(key).or_insert(*precision);
                *known = (*known).max(*precision);
                *precision = *known;
            });
        }
    }
}

/// Visits those precisions, each under its own name and that of its struct.
fn for_uniforms(shader: &mut Shader, visit: &mut Visit) {
    let mut types = Vec::new();
    for id in shader.globals().collect::<Vec<_>>() {
        let variable = &mut shader.variables[id];
        if matches!(variable.qualifiers.storage, Storage::Uniform | Storage::Buffer) {
            types.push(variable.ty);
            if variable.qualifiers.precision.is_some() {
                visit((Name::EMPTY, variable.name), &mut variable.qualifiers.precision);
            }
        }
    }
    let mut seen = vec![false; shader.structs.count()];
    while let Some(ty) = types.pop() {
        let Type::Struct(id) = shader.base_type(ty) else { continue };
        if !std::mem::replace(&mut seen[id.index()], true) {
            let Struct { name, members, .. } = &mut shader.structs[id];
            for member in members {
                types.push(member.ty);
                visit((*name, member.name), &mut member.qualifiers.precision);
            }
        }
    }
}
