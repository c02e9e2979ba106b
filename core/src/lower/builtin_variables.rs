//! Built-in variables that the target has under another name, or counts in another way.
//!
//! ```glsl
//! vec2(gl_VertexIndex, gl_InstanceIndex)
//! // becomes, in GLSL 3.30,
//! uniform int glasswing_base_instance;
//! vec2(gl_VertexID, gl_InstanceID + glasswing_base_instance)
//! ```

use super::pass::Pass;
use crate::ir::*;
use crate::language::builtins::BuiltinVariable::{self, *};
use crate::source::Span;

/// The names of one value, with the one that needs no extension first.
static SYNONYMS: &[&[BuiltinVariable]] = &[
    &[VertexID, VertexIndex],
    &[InstanceID, InstanceIDARB, InstanceIDEXT],
    &[DrawID, DrawIDARB],
    &[BaseVertex, BaseVertexARB],
    &[BaseInstance, BaseInstanceARB],
    &[FragDepth, FragDepthEXT],
    &[BoundingBox, BoundingBoxEXT, BoundingBoxOES],
    &[FragStencilRefARB, FragStencilRefAMD],
];

/// The names of one limit, each with its unit in components: 4 if it counts vectors.
static LIMITS: &[&[(BuiltinVariable, u32)]] = &[
    &[(MaxVertexUniformVectors, 4), (MaxVertexUniformComponents, 1)],
    &[(MaxFragmentUniformVectors, 4), (MaxFragmentUniformComponents, 1)],
    &[(MaxVertexOutputVectors, 4), (MaxVertexOutputComponents, 1), (MaxVaryingVectors, 4), (MaxVaryingFloats, 1)],
    &[
        (MaxVaryingVectors, 4),
        (MaxVaryingComponents, 1),
        (MaxVaryingFloats, 1),
        (MaxFragmentInputVectors, 4),
        (MaxFragmentInputComponents, 1),
    ],
];

/// The uniform that stands for `gl_BaseInstance` where the target has none.
const BASE_INSTANCE: &str = "glasswing_base_instance";

pub fn lower(pass: &mut Pass) {
    for id in pass.shader.variables.ids() {
        let Variable { origin: Origin::Builtin(builtin), span, .. } = pass.shader.variables[id] else { continue };
        if builtin.storage(&pass.extended_target).is_some() {
            continue;
        }
        if builtin == InstanceIndex {
            instance_index(pass, id, span);
        } else if let Some(names) = SYNONYMS.iter().find(|names| names.contains(&builtin)) {
            if let Some(&new) = names.iter().find(|name| name.storage(&pass.extended_target).is_some()) {
                let name = pass.name(new.name());
                (pass.shader.variables[id].origin, pass.shader.variables[id].name) = (Origin::Builtin(new), name);
            }
        } else {
            limit(pass, id, builtin, span);
        }
    }
}

/// `gl_InstanceIndex` counts from the draw's first instance, and `gl_InstanceID` from zero.
fn instance_index(pass: &mut Pass, id: VariableId, span: Span) {
    let Some(instance) = pass.use_builtin(InstanceID, span) else { return };
    let base =
        pass.use_builtin(BaseInstance, span).or_else(|| pass.use_builtin(BaseInstanceARB, span)).unwrap_or_else(|| {
            let qualifiers =
                Qualifiers { storage: Storage::Uniform, precision: Some(Precision::High), ..Qualifiers::default() };
            pass.add_global(BASE_INSTANCE, Type::INT, qualifiers, span)
        });
    pass.shader.substitute(id, &|at| {
        let sum = ExprKind::Binary(BinaryOp::Add, at.variable(instance), at.variable(base));
        at.expr(sum, Type::INT)
    });
}

/// Computes a limit from one that the target has, which may count vectors where this counts components or the reverse.
fn limit(pass: &mut Pass, id: VariableId, builtin: BuiltinVariable, span: Span) {
    let unit_in =
        |row: &[(BuiltinVariable, u32)]| row.iter().find(|&&(name, _)| name == builtin).map(|&(_, unit)| unit);
    // A limit that stands in two rows belongs to the later one, and is only a fallback in the earlier.
    let Some((names, unit)) = LIMITS.iter().rev().find_map(|row| Some((row, unit_in(row)?))) else { return };
    let Some((other, other_unit)) = names.iter().find_map(|&(name, unit)| Some((pass.use_builtin(name, span)?, unit)))
    else {
        return;
    };
    pass.shader.substitute(id, &|at| {
        let limit = at.variable(other);
        if unit == other_unit {
            return limit;
        }
        let op = if unit > other_unit { BinaryOp::Divide } else { BinaryOp::Multiply };
        let scaled = ExprKind::Binary(op, limit, at.int(4));
        at.expr(scaled, Type::INT)
    });
}
