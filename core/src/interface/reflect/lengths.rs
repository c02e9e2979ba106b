//! Which specialization constants the lengths of an array depend on.

use std::collections::HashSet;

use crate::ir::{Constancy, ExprId, ExprKind, LayoutKey, Length, Origin, Shader, Type};
use crate::slices::Sort;

/// The `sized_by` and `length_id` of something of type `ty`.
pub(super) fn specialized(shader: &Shader, ty: Type) -> (Vec<u32>, Option<u32>) {
    let mut lengths = shader.dimensions(ty).chain(shader.long_length(shader.base_type(ty))).map(symbolic);
    let outermost = lengths.next().flatten();
    let mut ids = dependencies(shader, lengths.flatten().collect());
    let length_id = outermost.and_then(|length| constant_id(shader, length)).filter(|id| !ids.contains(id));
    unite(&mut ids, &dependencies(shader, Vec::from_iter(outermost)));
    (ids, length_id)
}

/// Adds `others` to the sorted set `ids`.
pub(super) fn unite(ids: &mut Vec<u32>, others: &[u32]) {
    ids.extend(others);
    ids.order_by(|&it| it);
    ids.dedup();
}

fn symbolic(length: Length) -> Option<ExprId> {
    if let Length::Symbolic(expr, _) = length { Some(expr) } else { None }
}

/// The id of the constant that `expr` is, under any of its names.
fn constant_id(shader: &Shader, mut expr: ExprId) -> Option<u32> {
    loop {
        let ExprKind::Variable(id) = shader.exprs[expr].kind else { return None };
        let variable = &shader.variables[id];
        match variable.qualifiers.layout.get(LayoutKey::ConstantId) {
            Some(id) => return Some(id),
            None => expr = variable.initializer?,
        }
    }
}

fn dependencies(shader: &Shader, mut pending: Vec<ExprId>) -> Vec<u32> {
    let (mut ids, mut seen) = (Vec::new(), HashSet::new());
    while let Some(expr) = pending.pop() {
        shader.walk_expr(expr, &mut |part| match shader.exprs[part].kind {
            ExprKind::Length(array) => {
                pending.extend(shader.dimensions(shader.exprs[array].ty).next().and_then(symbolic))
            }
            ExprKind::Variable(id) if shader.variables[id].constancy == Constancy::Pipeline && seen.insert(id) => {
                let variable = &shader.variables[id];
                match (variable.qualifiers.layout.get(LayoutKey::ConstantId), variable.origin) {
                    (Some(id), _) => ids.push(id),
                    // Of the built-ins, only `gl_WorkGroupSize` can be specialized.
                    (None, Origin::Builtin(_)) => {
                        ids.extend(LayoutKey::LOCAL_SIZE_IDS.iter().filter_map(|&key| shader.modes.input.get(key)));
                    }
                    (None, _) => pending.extend(variable.initializer),
                }
            }
            _ => {}
        });
    }
    ids
}
