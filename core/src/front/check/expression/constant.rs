//! Constant expressions: requiring them, and getting their values (GLSL 4.60, section 4.3.3).

use crate::diagnostics::catalogue::check as code;
use crate::front::check::Checker;
use crate::front::check::state::ExprInfo;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;

impl Checker<'_, '_> {
    /// The components of `expr`, if it is a constant expression. Specialization constants count as their defaults.
    pub(in crate::front::check) fn constant(&self, expr: ExprId) -> Option<Vec<Number>> {
        if self.constancy(expr) == Constancy::Runtime { None } else { evaluate(&self.shader, expr, Mode::Defaults) }
    }

    /// Folds a constant index whose tree is tall, or each level of `a[a[a[...]]]` would evaluate all those inside it.
    pub(super) fn fold_tall_constant(&mut self, expr: ExprId) {
        const TALL: u32 = 32;
        if let ExprInfo { constancy: Constancy::Fixed, height: TALL.. } = self.info(expr)
            && let Some(value) = self.constant(expr)
        {
            self.shader.exprs[expr].kind = ExprKind::Constant(self.shader.numbers.add(&value));
            self.expr_info[expr.index()].height = 1;
        }
    }

    /// The value of a scalar integer, if it is a constant expression.
    pub(in crate::front::check) fn known_integer(&self, expr: ExprId) -> Option<i128> {
        match self.shader.exprs[expr].kind {
            ExprKind::Constant(list) => self.shader.numbers.get(list, 0).integer(),
            _ => self.constant(expr)?.first()?.integer(),
        }
    }

    /// The value of `expr`, which must be a constant integer, and which a message calls `subject`.
    pub(in crate::front::check) fn constant_integer(&mut self, expr: ExprId, subject: &str) -> Option<i128> {
        self.read(expr);
        match self.ty(expr) {
            Type::Scalar(scalar) if scalar.is_integer() && scalar.bits() <= 32 => {
                if !self.require_constant(expr, subject) {
                    return None;
                }
                let value = self.known_integer(expr);
                // An earlier error may be why it has no value.
                if value.is_none() && self.error_count() == 0 {
                    let message = format!("{subject} has no value that can be worked out");
                    self.error(code::NOT_CONSTANT, self.span(expr), message);
                }
                value
            }
            Type::Error => None,
            ty => {
                let message = format!("{subject} must be an `int` or a `uint`, and this is {}", self.quote_type(ty));
                self.error(code::TYPE_MISMATCH, self.span(expr), message);
                None
            }
        }
    }

    /// Reports `expr` unless it is a constant expression, and points to the first part of it that is not.
    pub(in crate::front::check) fn require_constant(&mut self, expr: ExprId, subject: &str) -> bool {
        if self.constancy(expr) != Constancy::Runtime {
            return true;
        }
        let mut cause = expr;
        while let Some(operand) = self.first_runtime_operand(cause) {
            cause = operand;
        }
        let note = match self.shader.exprs[cause].kind {
            ExprKind::Variable(id) => Some(format!("{} is not a constant", self.quote(self.shader.variables[id].name))),
            _ => None,
        };
        let message = format!("{subject} must be a constant expression");
        self.report(code::NOT_CONSTANT, self.span(cause), message).notes.extend(note);
        false
    }

    fn first_runtime_operand(&self, expr: ExprId) -> Option<ExprId> {
        let operands = self.shader.exprs[expr].kind.operands();
        let mut operands = (0..operands.count()).map(|index| operands.get(index, &self.shader));
        operands.find(|&operand| self.constancy(operand) == Constancy::Runtime)
    }

    /// Puts the values of local constants in their places, so that `expr` can stand at global scope.
    pub(in crate::front::check) fn replace_local_constants(&mut self, expr: ExprId) {
        let mut uses = Vec::new();
        self.shader.walk_expr(expr, &mut |part| {
            if let ExprKind::Variable(id) = self.shader.exprs[part].kind
                && let Variable { origin: Origin::Local, value: Some(value), .. } = self.shader.variables[id]
            {
                uses.push((part, value));
            }
        });
        for (part, value) in uses {
            self.shader.exprs[part].kind = ExprKind::Constant(value);
        }
    }
}
