//! ES precision qualifiers, between ES and the desktop.
//!
//! Desktop GLSL computes everything in full, so in ES its declarations are all `highp`. On the desktop an ES shader's
//! qualifiers mean nothing, and are dropped. How an operation takes its precision from its operands is in
//! `ir::precision`.
//!
//! ```glsl
//! uniform vec4 tint;
//! // becomes, in an ES 3.00 fragment shader,
//! uniform highp vec4 tint;
//! ```

use std::collections::HashMap;

use super::builtin_precision::{self, SourcePrecision};
use super::pass::Pass;
use crate::ir::*;
use crate::language::{Api, Stage};
use crate::source::Name;

/// Takes the precision of a uniform or member, under its struct's name (empty for a uniform) and its own.
type PrecisionVisitor<'a> = dyn FnMut((Name, Name), &mut Option<Precision>) + 'a;

pub fn lower(pass: &mut Pass) {
    let (shader, source) = (&mut *pass.shader, pass.source);
    let is_es = shader.language.is_es();
    // Precision qualifiers have a meaning in ES and Vulkan source only.
    let keeps_precisions = is_es && (source.is_es() || source.api == Api::Vulkan);
    let highest = is_es.then_some(Precision::High);
    let modes = &mut shader.modes;
    for default in [&mut modes.float_precision, &mut modes.int_precision] {
        let keeps_default = keeps_precisions && (source.is_es() || default.is_some());
        if !keeps_default {
            *default = highest;
        }
    }
    // What earlier transforms made from literals has no precision yet.
    let (float, int) = (modes.float_precision.or(highest), modes.int_precision.or(highest));
    let in_target = |shader: &Shader, ty: Type, old: Option<Precision>| {
        let base = shader.base_type(ty);
        if !base.has_precision() {
            None
        } else if keeps_precisions && old.is_some() {
            old
        } else if base.scalar().is_some_and(Scalar::is_integer) {
            int
        } else {
            float
        }
    };
    for id in shader.variables.ids() {
        let variable = &shader.variables[id];
        shader.variables[id].qualifiers.precision = in_target(shader, variable.ty, variable.qualifiers.precision);
    }
    for id in shader.functions.ids() {
        let function = &shader.functions[id];
        shader.functions[id].qualifiers.precision = in_target(shader, function.result, function.qualifiers.precision);
    }
    for id in shader.structs.ids() {
        for index in 0..shader.structs[id].members.len() {
            let member = &shader.structs[id].members[index];
            shader.structs[id].members[index].qualifiers.precision =
                in_target(shader, member.ty, member.qualifiers.precision);
        }
    }
    if !is_es {
        shader.exprs.ids().for_each(|id| shader.exprs[id].precision = None);
        return;
    }
    // An ES 1.00 fragment shader may lack `highp`, so the printer guards what this pass adds with an `#ifdef`.
    let has_highp = pass.context.options.extensions.contains(&("GL_FRAGMENT_PRECISION_HIGH".into(), true));
    let is_new_es_100 = shader.language.version.number == 100 && source.version.number != 100;
    shader.modes.highp_is_optional = is_new_es_100 && source.stage == Stage::Fragment && !has_highp;
    builtin_precision::lower(pass, if keeps_precisions { SourcePrecision::AsMarked } else { SourcePrecision::Highp });
}

/// Raises each uniform, and each member of a struct or block in one, to the highest precision that any stage gives it.
/// ES does not link if they differ, while the source may allow that.
pub fn match_uniforms(program: &mut [Shader]) {
    let mut highest = HashMap::new();
    // The first round finds the highest, and the second brings it to the earlier stages.
    for _ in 0..2 {
        for shader in &mut *program {
            visit_uniform_precisions(shader, &mut |key, precision| {
                let known = highest.entry(key).or_insert(*precision);
                *known = (*known).max(*precision);
                *precision = *known;
            });
        }
    }
}

/// Visits the precision of each uniform, and of each member within one.
fn visit_uniform_precisions(shader: &mut Shader, visit: &mut PrecisionVisitor) {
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
