//! Leaves at most one swizzle in a path, at its end and on a vector.
//!
//! ```glsl
//! v.zyx.xy = f.xx; v.zw[i] = f.x; all[nonuniformEXT(i)]
//! // becomes
//! v.zy = vec2(f); v[ivec2(2, 3)[i]] = f; all[i]
//! ```

use super::pass::Pass;
use crate::ir::*;
use crate::language::builtins::Operation;

pub fn lower(pass: &mut Pass) {
    pass.rewrite_exprs(&mut |pass, expr| {
        if let Some(new) = simplify(pass.shader, expr) {
            pass.shader.replace_expr(expr, new);
        }
    });
}

fn simplify(shader: &mut Shader, expr: ExprId) -> Option<ExprId> {
    let Expr { kind, ty, span, .. } = shader.exprs[expr];
    match kind {
        ExprKind::Swizzle(base, outer) => match shader.exprs[base] {
            Expr { kind: ExprKind::Swizzle(vector, inner), .. } => {
                let lanes = Vec::from_iter(outer.lanes().iter().map(|&lane| inner.lanes()[usize::from(lane)]));
                Some(shader.swizzle(vector, &lanes))
            }
            Expr { ty: Type::Scalar(_), .. } => Some(shader.at(span).convert(base, ty)),
            _ => None,
        },
        ExprKind::Index(base, index) => {
            let ExprKind::Swizzle(vector, swizzle) = shader.exprs[base].kind else { return None };
            let lanes = Vec::from_iter(swizzle.lanes().iter().map(|&lane| Number::Int(lane.into())));
            let mut at = shader.at(span);
            let lanes = at.constant(Type::Vector(Scalar::Int, lanes.len() as u8), &lanes);
            let lane = at.element(lanes, index);
            Some(at.element(vector, lane))
        }
        // naga finds for itself which indices are not uniform.
        ExprKind::Builtin(builtin, arguments) if builtin.operation() == Operation::Nonuniform => {
            Some(shader.operands.get(arguments, 0))
        }
        _ => None,
    }
}
