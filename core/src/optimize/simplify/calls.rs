//! Inlines a function that only returns a pure expression. That needs no statement, so it works in any operand.
//!
//! ```glsl
//! float twice(float x) { return 2.0 * x; }
//! f(twice(a)); if (c && twice(b) > 1.0) g(a);
//! // becomes
//! f(2.0 * a); if (c && 2.0 * b > 1.0) g(a);
//! ```

use super::Simplifier;
use crate::ir::*;
use crate::optimize::effects::CONTROL;
use crate::optimize::precision::{self, ContextPrecision, UNCONSTRAINED};
use crate::optimize::tree::{self, Evaluation, MAX_EXPR_DEPTH};

/// A parameter, and what the call gives it.
struct Binding {
    parameter: VariableId,
    argument: ExprId,
    is_used: bool,
}

impl Simplifier<'_, '_> {
    pub(super) fn inline_expression(
        &mut self,
        function: FunctionId,
        list: List<ExprId>,
        context: ContextPrecision,
    ) -> Option<Expr> {
        let inline_expr = self.inline_exprs[function.index()]?;
        let pairs = self.shader.functions[function].parameters.iter().zip(&self.shader.operands[list]);
        let mut bindings: Vec<_> =
            pairs.map(|(&parameter, &argument)| Binding { parameter, argument, is_used: false }).collect();
        // An argument will be evaluated where its parameter is used: in another order, or not at all.
        if !bindings.iter().all(|binding| self.is_pure(binding.argument)) {
            return None;
        }
        let value = self.shader.copy_expr(inline_expr);
        self.bind(value, &mut bindings, context, Evaluation::Eager)?;
        (self.nesting.expr_depth + tree::expr_depth(self.shader, value) <= MAX_EXPR_DEPTH).then(|| self.node(value))
    }

    /// Puts the arguments into a copy of the function's value, unless that repeats work, lowers a precision, or
    /// moves a derivative into a lazy operand.
    fn bind(
        &mut self,
        expr: ExprId,
        bindings: &mut [Binding],
        context: ContextPrecision,
        evaluation: Evaluation,
    ) -> Option<()> {
        let node = self.node(expr);
        if let ExprKind::Variable(variable) = node.kind
            && let Some(binding) = bindings.iter_mut().find(|binding| binding.parameter == variable)
        {
            let mut argument = binding.argument;
            if std::mem::replace(&mut binding.is_used, true) {
                if !tree::is_free(self.shader, argument) {
                    return None;
                }
                argument = self.copy_free(argument);
            }
            if evaluation == Evaluation::Lazy && self.effects_of(argument).reads & CONTROL != 0 {
                return None;
            }
            self.shader.exprs[expr] = precision::replacement(self.shader, &node, self.node(argument), context)?;
            return Some(());
        }
        let (operands, has_precision) = (node.kind.operands(), self.settings.has_precision);
        for index in 0..operands.count() {
            let context = if has_precision {
                precision::operand_context(self.shader, &node, index, context)
            } else {
                UNCONSTRAINED
            };
            let operand = operands.get(index, self.shader);
            // `!x` must not become `!(a && b)`.
            let may_be_conjunction =
                !matches!(node.kind, ExprKind::Unary(UnaryOp::Not, _)) || tree::is_conjunction(&self.node(operand));
            self.bind(operand, bindings, context, evaluation.of_operand(&node.kind, index))?;
            if !may_be_conjunction && tree::is_conjunction(&self.node(operand)) {
                return None;
            }
        }
        precision::inherit_from_operand(self.shader, expr);
        Some(())
    }
}
