//! Rules for the arms of `?:`.
//!
//! ```glsl
//! c ? vec4(p * a, 1) : vec4(p * b, 1)
//! // becomes
//! vec4(p * (c ? a : b), 1)
//! ```

use super::Simplifier;
use crate::ir::*;
use crate::optimize::effects::{CONTROL, CONVERGENCE};
use crate::optimize::precision::ContextPrecision;
use crate::optimize::tree;

impl Simplifier<'_, '_> {
    /// Moves the choice between `a` and `b` to the one operand in which they differ.
    pub(super) fn factor_arms(&mut self, condition: ExprId, a: ExprId, b: ExprId) -> Option<Expr> {
        let (shader, first, second) = (&*self.shader, self.node(a), self.node(b));
        let is_same_operation = match (first.kind, second.kind) {
            (ExprKind::Binary(op, ..), ExprKind::Binary(other, ..)) => op == other && !first.kind.is_lazy_operand(1),
            (ExprKind::Construct(_), ExprKind::Construct(_)) => tree::is_numeric(first.ty),
            (ExprKind::Builtin(builtin, _), ExprKind::Builtin(other, _)) => {
                builtin == other && builtin.is_constant_foldable()
            }
            (ExprKind::Call(function, _), ExprKind::Call(other, _)) => {
                function == other && shader.functions[function].body.is_some()
            }
            _ => false,
        };
        let (left, right) = (first.kind.operands(), second.kind.operands());
        if !self.settings.is_minified || !is_same_operation || left.count() != right.count() {
            return None;
        }
        let pair = |index| (left.get(index, shader), right.get(index, shader));
        let mut differences = (0..left.count()).filter(|&index| !shader.same_expr(pair(index).0, pair(index).1));
        let (Some(position), None) = (differences.next(), differences.next()) else { return None };
        let (x, y) = pair(position);
        let is_computed_alike = |x: Expr, y: Expr| {
            x.precision.is_some()
                && x.precision == y.precision
                && ![x, y].iter().any(|it| matches!(it.kind, ExprKind::Constant(_)))
        };
        if self.settings.has_precision
            && !(is_computed_alike(first, second) && is_computed_alike(self.node(x), self.node(y)))
        {
            return None;
        }
        // A derivative of the chosen operand is not that of either.
        let is_plain = |expr| {
            let effects = self.effects_of(expr);
            effects.is_pure() && effects.reads & (CONTROL | CONVERGENCE) == 0
        };
        if ![condition, a, b].into_iter().all(is_plain) {
            return None;
        }
        let mut operands = Vec::from_iter((0..left.count()).map(|index| pair(index).0));
        operands[position] = self.make_select(condition, x, y)?;
        Some(Expr { kind: first.kind.with_operands(&operands, &mut self.shader.operands), ..first })
    }

    /// Inlines the call that is one arm, where the other arm does not supply the precision of its result. A choice
    /// between two values that each have a precision is exact, so its own consumer may supply it instead.
    pub(super) fn inline_arm(&mut self, node: Expr, context: ContextPrecision) -> Option<Expr> {
        let ExprKind::Select(condition, a, b) = node.kind else { return None };
        if !self.settings.has_precision || context < node.precision {
            return None;
        }
        let has_own_precision = |arm: &Expr| arm.precision.is_some() && !matches!(arm.kind, ExprKind::Constant(_));
        for (arm, other) in [(a, b), (b, a)] {
            if let ExprKind::Call(function, list) = self.node(arm).kind
                && has_own_precision(&self.node(other))
                && let Some(value) = self.inline_expression(function, list, None).filter(has_own_precision)
            {
                let (precision, value) =
                    (value.precision.max(self.node(other).precision), self.shader.exprs.add(value));
                let (a, b) = if arm == a { (value, b) } else { (a, value) };
                return Some(Expr { kind: ExprKind::Select(condition, a, b), precision, ..node });
            }
        }
        None
    }
}
