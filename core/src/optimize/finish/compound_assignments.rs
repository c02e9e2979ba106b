//! Shortens assignments that update a variable.
//!
//! ```glsl
//! color.x = color.x * a; color.y += 1.0;
//! // becomes
//! color.x *= a; color.y++;
//! ```

use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::optimize::{Optimizer, tree};

impl Optimizer<'_> {
    pub(super) fn use_compound_assignments(&mut self, body: BodyId) {
        let mut statements = std::mem::take(&mut self.shader.bodies[body]);
        // Earlier passes leave an empty block where they remove a statement.
        statements.retain(|stmt| !matches!(stmt.kind, StmtKind::Block(inner) if self.shader.bodies[inner].is_empty()));
        for stmt in &statements {
            if self.held.has_statement(self.shader, &stmt.kind) {
                continue;
            }
            if let StmtKind::Expr(expr) | StmtKind::Loop(Loop { step: Some(expr), .. }) = stmt.kind {
                self.shorten_update(expr);
            }
            for inner in stmt.kind.bodies().into_iter().flatten() {
                self.use_compound_assignments(inner);
            }
        }
        self.shader.bodies[body] = statements;
    }

    /// Shortens an expression whose value is not used, so that `x++` can stand for `x += 1`.
    fn shorten_update(&mut self, expr: ExprId) {
        if let ExprKind::Assign(None, target, value) = self.shader.exprs[expr].kind
            && let Some((op, operand)) = self.as_update(target, value)
        {
            self.shader.exprs[expr].kind = ExprKind::Assign(Some(op), target, operand);
        }
        if let ExprKind::Assign(Some(op @ (Add | Subtract)), target, value) = self.shader.exprs[expr].kind
            && tree::is_number(self.shader, value, 1)
            && tree::is_numeric(self.shader.exprs[target].ty)
        {
            let step = if op == Add { UnaryOp::PostIncrement } else { UnaryOp::PostDecrement };
            self.shader.exprs[expr].kind = ExprKind::Unary(step, target);
        }
    }

    /// The operator and the operand by which `value` differs from `target`.
    fn as_update(&self, target: ExprId, value: ExprId) -> Option<(BinaryOp, ExprId)> {
        let shader = &*self.shader;
        let ExprKind::Binary(op, a, b) = shader.exprs[value].kind else { return None };
        // There is no `&&=`, and none for comparisons.
        if shader.exprs[value].ty.scalar().is_none_or(|scalar| scalar == Scalar::Bool) {
            return None;
        }
        // `v = m * v` is not `v *= m`.
        let commutes = tree::is_commutative(op) && tree::is_componentwise(op, shader.exprs[a].ty, shader.exprs[b].ty);
        let operand = if shader.same_expr(target, a) {
            b
        } else if commutes && shader.same_expr(target, b) {
            a
        } else {
            return None;
        };
        (self.is_pure(target) && self.can_swap(target, operand)).then_some((op, operand))
    }
}
