//! Rewrites a function's body so that it has no `return`, by moving what follows an early one into the other branch.
//!
//! ```glsl
//! if (c) { f(a); return; } g(b);
//! // becomes
//! if (c) { f(a); } else { g(b); }
//! ```

use crate::ir::*;
use crate::optimize::tree::{self, has_return};

fn always_returns(shader: &Shader, body: BodyId) -> bool {
    shader.always_meets(&shader.bodies[body], |kind| matches!(kind, StmtKind::Return(_)))
}

/// How deep `statements` would nest without their returns, if those can be removed without copying any statement.
/// `following` is how many statements run after these.
pub fn depth_without(shader: &Shader, statements: &[Stmt], following: usize) -> Option<u32> {
    let mut depth = 0;
    for (index, stmt) in statements.iter().enumerate().filter(|(_, stmt)| has_return(shader, stmt)) {
        let following = following + statements.len() - index - 1;
        let within = |body: BodyId| {
            depth_without(shader, &shader.bodies[body], if always_returns(shader, body) { 0 } else { following })
        };
        depth += match stmt.kind {
            StmtKind::Return(_) => break,
            StmtKind::Block(body) => within(body)?,
            // What follows can move into only one of the branches.
            StmtKind::If { then, otherwise, .. }
                if following == 0 || always_returns(shader, then) || always_returns(shader, otherwise) =>
            {
                1 + within(then)?.max(within(otherwise)?)
            }
            // A return from within a loop or a `switch` would need a flag.
            _ => return None,
        };
    }
    Some(depth + tree::body_depth(shader, statements))
}

/// `statements`, which have passed [`depth_without`], with a store to `result` for each `return`.
pub fn remove(shader: &mut Shader, mut statements: Body, result: Option<VariableId>) -> Body {
    let Some(index) = statements.iter().position(|stmt| has_return(shader, stmt)) else { return statements };
    let mut rest = statements.split_off(index + 1);
    let Some(stmt) = statements.pop() else { return statements };
    match (stmt.kind, result) {
        (StmtKind::Return(Some(value)), Some(result)) => statements.push(shader.at(stmt.span).store(result, value)),
        (StmtKind::Return(Some(value)), None) => statements.push(Stmt { kind: StmtKind::Expr(value), ..stmt }),
        (StmtKind::Return(None), _) => {}
        (kind, _) => {
            for body in kind.bodies().into_iter().flatten() {
                let goes_on = !always_returns(shader, body);
                let mut inner = std::mem::take(&mut shader.bodies[body]);
                if goes_on {
                    inner.append(&mut rest);
                }
                shader.bodies[body] = remove(shader, inner, result);
            }
            statements.push(stmt);
        }
    }
    statements
}
