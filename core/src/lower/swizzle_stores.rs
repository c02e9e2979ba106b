//! A store to several components of a vector becomes a store to the whole vector, or one to each component.
//!
//! ```glsl
//! color.rgb *= 2.0;
//! lanes[i].zx = p;  // in a buffer
//! // becomes
//! color = vec4(color.rgb * 2.0, color.a);
//! lanes[i].z = p.x; lanes[i].x = p.y;
//! ```

use super::pass::Pass;
use crate::ir::*;
use crate::source::Name;

/// It needs each assignment to be a statement, as `side_effects` leaves them.
pub fn lower(pass: &mut Pass) {
    let name = pass.name("stored");
    pass.shader.rewrite_statements(&mut |shader, stmt, out| {
        let StmtKind::Expr(expr) = stmt.kind else { return out.push(stmt) };
        let ExprKind::Assign(op, target, value) = shader.exprs[expr].kind else { return out.push(stmt) };
        let ExprKind::Swizzle(vector, swizzle) = shader.exprs[target].kind else { return out.push(stmt) };
        if swizzle.lanes().len() == 1 {
            return out.push(stmt);
        }
        let value = op.map_or(value, |op| {
            let old = shader.copy_expr(target);
            shader.add_like(target, ExprKind::Binary(op, old, value))
        });
        store(shader, vector, swizzle.lanes(), value, name, out);
    });
}

fn store(shader: &mut Shader, vector: ExprId, lanes: &[u8], value: ExprId, name: Name, out: &mut Body) {
    let Expr { ty, span, .. } = shader.exprs[vector];
    let root = shader.root_variable(vector);
    // Another invocation may be writing the other components.
    let is_shared =
        root.is_some_and(|id| matches!(shader.variables[id].qualifiers.storage, Storage::Buffer | Storage::Shared));
    let mut has_call = false;
    shader.walk_expr(value, &mut |inner| has_call |= matches!(shader.exprs[inner].kind, ExprKind::Call(..)));
    // A call may write the components that are kept, unless they are a local's.
    let may_change = has_call && root.is_none_or(|id| shader.variables[id].origin != Origin::Local);
    if !is_shared && lanes.is_sorted_by(|a, b| a + 1 == *b) {
        if may_change {
            out.push(shader.extract_local(name, value));
        }
        let (first, end) = (usize::from(lanes[0]), usize::from(lanes[0]) + lanes.len());
        let mut kept = |lanes: &[u8]| {
            let old = (!lanes.is_empty()).then(|| shader.copy_expr(vector))?;
            Some(shader.swizzle(old, lanes))
        };
        let all = &[0, 1, 2, 3][..ty.components().into()];
        let parts = Vec::from_iter([kept(&all[..first]), Some(value), kept(&all[end..])].into_iter().flatten());
        let whole = if parts.len() == 1 { value } else { shader.at(span).construct(ty, &parts) };
        return out.push(shader.at(span).assign(vector, whole));
    }
    // The first store must change neither the address nor the value of the next.
    let mut path = vector;
    while let Some(&base) = shader.operands_of(path).first() {
        if let ExprKind::Index(_, index) = shader.exprs[path].kind
            && !matches!(shader.exprs[index].kind, ExprKind::Variable(_) | ExprKind::Constant(_))
        {
            out.push(shader.extract_local(name, index));
        }
        path = base;
    }
    if !matches!(shader.exprs[value].kind, ExprKind::Variable(id) if Some(id) != root) {
        out.push(shader.extract_local(name, value));
    }
    for (index, &lane) in (0..).zip(lanes) {
        let (target, value) = (shader.copy_expr(vector), shader.copy_expr(value));
        let (target, value) = (shader.swizzle(target, &[lane]), shader.swizzle(value, &[index]));
        out.push(shader.at(span).assign(target, value));
    }
}
