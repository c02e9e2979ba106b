//! Mesa 22 drops the swizzle of a block's member that is then indexed. A constructor between the two keeps it.
//!
//! ```glsl
//! member.zy[i]
//! // becomes
//! vec2(member.zy)[i]
//! ```

use crate::ir::*;
use crate::optimize::Optimizer;

impl Optimizer<'_> {
    pub(super) fn shield_indexed_swizzles(&mut self) {
        let (shader, mut swizzles) = (&mut *self.shader, Vec::new());
        if !shader.structs.as_slice().iter().any(|declared| declared.kind == StructKind::Block) {
            return;
        }
        for body in self.usage.live_bodies(shader) {
            // An lvalue cannot take a constructor. Parents are visited first, so each is noted before the walk reaches
            // it.
            let mut written = Vec::new();
            shader.walk_body_exprs(body, &mut |expr| {
                let kind = shader.exprs[expr].kind;
                let targets = (0..kind.operands().count()).filter(|&index| shader.writes_operand(&kind, index));
                let targets = targets.map(|index| kind.operands().get(index, shader));
                written.extend(targets.filter(|&target| is_at_risk(shader, target)));
                if is_at_risk(shader, expr) && written.pop_if(|target| *target == expr).is_none() {
                    swizzles.push(kind.operands().get(0, shader));
                }
            });
        }
        for swizzle in swizzles {
            let node = shader.exprs[swizzle];
            let inner = shader.exprs.add(node);
            let shielded = shader.at(node.span).construct(node.ty, &[inner]);
            shader.replace_expr(swizzle, shielded);
        }
    }
}

/// Whether `expr` indexes a swizzle of something in a block.
fn is_at_risk(shader: &Shader, expr: ExprId) -> bool {
    let ExprKind::Index(base, _) = shader.exprs[expr].kind else { return false };
    matches!(shader.exprs[base].kind, ExprKind::Swizzle(..))
        && shader.root_variable(expr).is_some_and(|id| shader.block(shader.variables[id].ty).is_some())
}
