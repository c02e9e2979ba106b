//! After WGSL's `discard` an invocation goes on, as a helper for its neighbours' derivatives. It may then come to a loop
//! with values that the `discard` was there to keep out, and never leave it.
//!
//! ```glsl
//! if (step <= 0.0) discard;  while (t < 1.0) t += step;
//! // becomes
//! if (step <= 0.0) { is_discarded = true; discard; }  while (t < 1.0) { if (is_discarded) break; t += step; }
//! ```

use crate::ir::*;
use crate::lower::pass::Pass;

pub fn lower(pass: &mut Pass) {
    let is_discard = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Discard | StmtKind::Terminate);
    let (mut discards, mut loops, shader) = (false, Vec::new(), &*pass.shader);
    let written = writes_by_variable(shader);
    for body in shader.function_bodies() {
        shader.walk_body(body, &mut |stmt| match stmt.kind {
            StmtKind::Loop(repeat) if !has_fixed_count(shader, repeat, &written) => {
                loops.push((repeat.body, stmt.span))
            }
            _ => discards |= is_discard(stmt),
        });
    }
    let Some(&(_, span)) = loops.first().filter(|_| discards) else { return };
    let flag = pass.add_global("is_discarded", Type::BOOL, Qualifiers::default(), span);
    for (body, span) in loops {
        let mut at = pass.shader.at(span);
        let (condition, leave) = (at.variable(flag), vec![at.stmt(StmtKind::Break)]);
        let test = at.if_then(condition, leave);
        pass.shader.bodies[body].insert(0, test);
    }
    pass.shader.rewrite_statements(&mut |shader, stmt, out| {
        if is_discard(&stmt) {
            let mut at = shader.at(stmt.span);
            let yes = at.bool(true);
            out.push(at.store(flag, yes));
        }
        out.push(stmt);
    });
}

/// How many expressions write each variable.
fn writes_by_variable(shader: &Shader) -> Vec<u32> {
    let mut writes = vec![0; shader.variables.count()];
    for body in shader.function_bodies() {
        shader.walk_body_exprs(body, &mut |expr| shader.visit_written(expr, &mut |id| writes[id.index()] += 1));
    }
    writes
}

/// Whether only its step moves its counter, and its header reads nothing else that differs between invocations.
fn has_fixed_count(shader: &Shader, repeat: Loop, writes: &[u32]) -> bool {
    let (&[Stmt { kind: StmtKind::Declare(counter), .. }], Some(condition), Some(step)) =
        (&shader.bodies[repeat.init][..], repeat.condition, repeat.step)
    else {
        return false;
    };
    let (mut is_fixed, mut is_stepped, mut is_tested) = (writes[counter.index()] == 1, false, false);
    shader.visit_written(step, &mut |id| is_stepped |= id == counter);
    for root in [condition, step].into_iter().chain(shader.variables[counter].initializer) {
        shader.walk_expr(root, &mut |expr| match shader.exprs[expr].kind {
            ExprKind::Variable(id) if id == counter => is_tested |= root == condition,
            ExprKind::Variable(id) => {
                let variable = &shader.variables[id];
                is_fixed &= variable.constancy < Constancy::Runtime || variable.qualifiers.storage == Storage::Uniform;
            }
            ExprKind::Call(..) => is_fixed = false,
            _ => {}
        });
    }
    is_fixed && is_stepped && is_tested
}
