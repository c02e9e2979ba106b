//! Writes `x = x + y` as `x += y`, and `x += 1` as `x++`.

use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::optimize::{Optimizer, tree};

impl Optimizer<'_> {
    pub(super) fn shorten_updates(&mut self, body: BodyId) {
        let mut statements = std::mem::take(&mut self.shader.bodies[body]);
        statements.retain(|stmt| !matches!(stmt.kind, StmtKind::Block(inner) if self.shader.bodies[inner].is_empty()));
        for stmt in &statements {
            if let StmtKind::Expr(expr) | StmtKind::Loop(Loop { step: Some(expr), .. }) = stmt.kind {
                self.shorten_update(expr);
            }
            stmt.kind.bodies().into_iter().flatten().for_each(|inner| self.shorten_updates(inner));
        }
        self.shader.bodies[body] = statements;
    }

    /// The value of `expr` is not used.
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
        let commutes = matches!(op, Add | Multiply | BitAnd | BitOr | BitXor)
            && tree::is_componentwise(op, shader.exprs[a].ty, shader.exprs[b].ty);
        let operand = match () {
            _ if shader.exprs[value].ty.scalar().is_none_or(|scalar| scalar == Scalar::Bool) => return None,
            _ if shader.same_expr(target, a) => b,
            _ if commutes && shader.same_expr(target, b) => a,
            _ => return None,
        };
        (self.is_pure(target) && self.can_swap(target, operand)).then_some((op, operand))
    }
}
