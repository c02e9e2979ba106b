//! Built-in variables that the target knows by another name, or by another measure.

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

/// The names of one limit, each with how many components its unit is.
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
        if builtin.storage(&pass.reach).is_some() {
            continue;
        }
        if builtin == InstanceIndex {
            instance_index(pass, id, span);
        } else if let Some(names) = SYNONYMS.iter().find(|names| names.contains(&builtin)) {
            if let Some(&new) = names.iter().find(|name| name.storage(&pass.reach).is_some()) {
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
    let Some(instance) = pass.builtin(InstanceID, span) else { return };
    let base = pass.builtin(BaseInstance, span).or_else(|| pass.builtin(BaseInstanceARB, span)).unwrap_or_else(|| {
        let qualifiers =
            Qualifiers { storage: Storage::Uniform, precision: Some(Precision::High), ..Qualifiers::default() };
        pass.add_global(BASE_INSTANCE, Type::INT, qualifiers, span)
    });
    pass.substitute(id, |at| {
        let sum = ExprKind::Binary(BinaryOp::Add, at.variable(instance), at.variable(base));
        at.expr(sum, Type::INT)
    });
}

fn limit(pass: &mut Pass, id: VariableId, builtin: BuiltinVariable, span: Span) {
    let Some(names) = LIMITS.iter().rfind(|names| names.iter().any(|name| name.0 == builtin)) else { return };
    let unit = names.iter().find(|name| name.0 == builtin).map_or(1, |name| name.1);
    let Some((other, other_unit)) = names.iter().find_map(|&(name, unit)| Some((pass.builtin(name, span)?, unit)))
    else {
        return;
    };
    pass.substitute(id, |at| {
        let limit = at.variable(other);
        if unit == other_unit {
            return limit;
        }
        let scaled =
            ExprKind::Binary(if unit > other_unit { BinaryOp::Divide } else { BinaryOp::Multiply }, limit, at.int(4));
        at.expr(scaled, Type::INT)
    });
}
