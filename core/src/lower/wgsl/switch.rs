//! Each case of a WGSL `switch` is a scope of its own, and none falls through.
//!
//! ```glsl
//! switch (i) { case 0: float x = 1.0; break; case 1: x = 2.0; }
//! // becomes
//! float x; switch (i) { case 0: x = 1.0; break; case 1: x = 2.0; }
//! ```

use std::collections::HashSet;

use crate::ir::*;
use crate::lower::pass::Pass;

pub fn lower(pass: &mut Pass) {
    let mut falls_through = false;
    pass.shader.rewrite_statements(&mut |shader, stmt, out| {
        if let StmtKind::Switch { body, .. } = stmt.kind {
            let statements = &shader.bodies[body];
            let cases = Vec::from_iter(statements.split(|stmt| matches!(stmt.kind, StmtKind::Case(_))));
            falls_through |=
                cases[..cases.len() - 1].iter().any(|case| !case.is_empty() && !shader.always_meets(case, is_jump));
            hoist_shared_declarations(shader, body, out);
        }
        out.push(stmt);
    });
    // That transform needs the switches within a switch to be lowered too, so it takes them all.
    if falls_through {
        crate::lower::switch::lower(pass);
    }
}

fn is_jump(kind: &StmtKind) -> bool {
    matches!(kind, StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) | StmtKind::Discard | StmtKind::Terminate)
}

/// Moves ahead of the switch the declarations that a later case uses.
fn hoist_shared_declarations(shader: &mut Shader, body: BodyId, out: &mut Body) {
    let (mut in_this_case, mut in_later_cases, mut reversed) = (Vec::new(), HashSet::new(), Body::new());
    for stmt in std::mem::take(&mut shader.bodies[body]).into_iter().rev() {
        let mut note = |expr| {
            if let ExprKind::Variable(id) = shader.exprs[expr].kind {
                in_this_case.push(id);
            }
        };
        shader.statement_exprs(&stmt.kind).into_iter().flatten().for_each(|expr| shader.walk_expr(expr, &mut note));
        stmt.kind.bodies().into_iter().flatten().for_each(|inner| shader.walk_body_exprs(inner, &mut note));
        match stmt.kind {
            StmtKind::Declare(id) if in_later_cases.contains(&id) => {
                out.push(stmt);
                if shader.variables[id].constancy > Constancy::Device {
                    reversed.extend(shader.detach_initializer(id));
                }
                continue;
            }
            StmtKind::Case(_) => in_later_cases.extend(in_this_case.drain(..)),
            _ => {}
        }
        reversed.push(stmt);
    }
    reversed.reverse();
    shader.bodies[body] = reversed;
}
