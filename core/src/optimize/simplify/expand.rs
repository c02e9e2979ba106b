//! Inlines a function that only returns a pure expression. That needs no statement, so it works in any operand.

use super::Simplifier;
use crate::ir::*;
use crate::optimize::effects::CONTROL;
use crate::optimize::precision::{self, ANY, Floor};
use crate::optimize::tree::{self, MAX_EXPR_DEPTH};

/// A parameter, and what the call gives it.
struct Binding {
    parameter: VariableId,
    argument: ExprId,
    is_used: bool,
}

impl Simplifier<'_, '_> {
    pub(super) fn expand(&mut self, function: FunctionId, list: List<ExprId>, floor: Floor) -> Option<Expr> {
        let template = self.templates[function.index()]?;
        let pairs = self.shader.functions[function].parameters.iter().zip(&self.shader.operands[list]);
        let mut bindings: Vec<_> =
            pairs.map(|(&parameter, &argument)| Binding { parameter, argument, is_used: false }).collect();
        bindings.iter().all(|binding| self.is_pure(binding.argument)).then_some(())?;
        let value = self.shader.copy_expr(template);
        self.bind(value, &mut bindings, floor, false)?;
        (self.at.expr_depth + tree::expr_depth(self.shader, value) <= MAX_EXPR_DEPTH).then(|| self.node(value))
    }

    /// Puts the arguments into a copy of the function's value, unless that repeats work, lowers a precision, or
    /// moves a derivative into a lazy operand.
    fn bind(&mut self, expr: ExprId, bindings: &mut [Binding], floor: Floor, is_lazy: bool) -> Option<()> {
        let node = self.node(expr);
        if let ExprKind::Variable(variable) = node.kind
            && let Some(binding) = bindings.iter_mut().find(|binding| binding.parameter == variable)
        {
            let argument = match std::mem::replace(&mut binding.is_used, true) {
                true => tree::is_free(self.shader, binding.argument).then(|| self.copy(binding.argument))?,
                false => binding.argument,
            };
            (!is_lazy || self.effects_of(argument).reads & CONTROL == 0).then_some(())?;
            self.shader.exprs[expr] = precision::stand_in(&node, self.node(argument), floor)?;
            return Some(());
        }
        let (operands, has_precision) = (node.kind.operands(), self.settings.has_precision);
        for index in 0..operands.count() {
            let floor = if has_precision { precision::floor(self.shader, &node, index, floor) } else { ANY };
            let operand = operands.get(index, self.shader);
            let may_be_conjunction =
                !matches!(node.kind, ExprKind::Unary(UnaryOp::Not, _)) || tree::is_conjunction(&self.node(operand));
            self.bind(operand, bindings, floor, is_lazy || node.kind.is_lazy_operand(index))?;
            if !may_be_conjunction && tree::is_conjunction(&self.node(operand)) {
                return None;
            }
        }
        precision::pass_up(self.shader, expr);
        Some(())
    }
}
