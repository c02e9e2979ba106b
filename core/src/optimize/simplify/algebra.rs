//! Peephole rules for operators and built-in functions. Each is exact, for NaN, infinity and `-0.0` too, so floats are
//! never reassociated.
//!
//! ```glsl
//! f(a * 1.0 + -b); f(length(v * vec4(a))); if (!(n < 3)) g(a);
//! // becomes
//! f(a - b); f(length(v * a)); if (n >= 3) g(a);
//! ```

use super::Simplifier;
use super::zeros::lacks_negative_zero;
use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::language::builtins::{Builtin, Math, Operation};
use crate::optimize::tree::{self, constant_bool, is_number};

impl Simplifier<'_, '_> {
    /// `+x`, `- -x`, `!!x` and `~~x` are `x`, and `!(a == b)` is `a != b`.
    pub(super) fn unary(&mut self, node: Expr, op: UnaryOp, operand: ExprId) -> Option<Expr> {
        match (op, self.node(operand).kind) {
            (UnaryOp::Plus, _) => Some(self.node(operand)),
            (_, ExprKind::Unary(inner, value)) if inner == op && !op.writes() => Some(self.node(value)),
            (UnaryOp::Not, ExprKind::Binary(compare, a, b)) => {
                Some(Expr { kind: ExprKind::Binary(inverse_comparison(compare, self.node(a).ty)?, a, b), ..node })
            }
            _ => None,
        }
    }

    /// `a, b` is `b` if `a` has no effects.
    pub(super) fn sequence(&mut self, first: ExprId, second: ExprId) -> Option<Expr> {
        self.is_pure(first).then(|| self.node(second))
    }

    /// Rules for `a && b` and `a || b`.
    pub(super) fn logical(&mut self, op: BinaryOp, a: ExprId, b: ExprId) -> Option<Expr> {
        // The value of an operand that decides the result alone.
        let absorbing = op == Or;
        match (constant_bool(self.shader, a), constant_bool(self.shader, b)) {
            (Some(first), _) => Some(self.node(if first == absorbing { a } else { b })),
            (_, Some(second)) if second != absorbing => Some(self.node(a)),
            (_, Some(_)) if self.is_pure(a) => Some(self.node(b)),
            _ => None,
        }
    }

    /// Rules for `condition ? a : b`.
    pub(super) fn select(&mut self, node: Expr, condition: ExprId, a: ExprId, b: ExprId) -> Option<Expr> {
        if let Some(taken) = constant_bool(self.shader, condition) {
            return Some(self.node(if taken { a } else { b }));
        }
        if !self.settings.is_full {
            return None;
        }
        if let ExprKind::Unary(UnaryOp::Not, inner) = self.node(condition).kind {
            return Some(Expr { kind: ExprKind::Select(inner, b, a), ..node });
        }
        if self.shader.same_expr(a, b) && self.is_pure(condition) && !self.effects_of(a).is_convergent() {
            return Some(self.node(a));
        }
        if node.ty != Type::BOOL {
            return self.factor_arms(condition, a, b);
        }
        let kind = match (constant_bool(self.shader, a), constant_bool(self.shader, b)) {
            (Some(true), _) => ExprKind::Binary(Or, condition, b),
            (Some(false), _) => ExprKind::Binary(And, self.negation(condition)?, b),
            (_, Some(false)) => ExprKind::Binary(And, condition, a),
            (_, Some(true)) => ExprKind::Binary(Or, self.negation(condition)?, a),
            _ => return None,
        };
        Some(Expr { kind, ..node })
    }

    pub(super) fn binary(&mut self, node: Expr, op: BinaryOp, a: ExprId, b: ExprId) -> Option<Expr> {
        let (left, right) = (self.node(a), self.node(b));
        // A quick way out for most operations: every rule below needs one of these operands, or a vector result.
        let is_plain = |kind| !matches!(kind, ExprKind::Constant(_) | ExprKind::Construct(_) | ExprKind::Unary(..));
        if is_plain(left.kind) && is_plain(right.kind) && !matches!(node.ty, Type::Vector(..)) {
            return None;
        }
        if let (Equal | NotEqual | Xor, Type::BOOL) = (op, left.ty) {
            let (value, known) = match (constant_bool(self.shader, a), constant_bool(self.shader, b)) {
                (_, Some(known)) => (a, known),
                (Some(known), None) => (b, known),
                (None, None) => return None,
            };
            let result = if known == (op == Equal) { value } else { self.negation(value)? };
            return Some(self.node(result));
        }
        if !tree::is_numeric(node.ty) || node.ty == Type::BOOL || !tree::is_componentwise(op, left.ty, right.ty) {
            return None;
        }
        self.identity(node, op, a, b)
            .or_else(|| self.fold_signs(node, op, a, b))
            .or_else(|| self.scalar_operand(node, op, a, b))
    }

    /// Whether `x op operand` is `x`. A float plus `0.0` is not: it turns `-0.0` into `0.0`.
    pub(super) fn is_identity_operand(&self, op: BinaryOp, operand: ExprId) -> bool {
        match op {
            Multiply | Divide => is_number(self.shader, operand, 1),
            Subtract | ShiftLeft | ShiftRight | BitOr | BitXor => is_number(self.shader, operand, 0),
            Add => !self.is_float(operand) && is_number(self.shader, operand, 0),
            _ => false,
        }
    }

    fn is_float(&self, expr: ExprId) -> bool {
        self.node(expr).ty.scalar().is_some_and(Scalar::is_float)
    }

    /// `x * 1` and its like are `x`, an integer `x * 0` is 0, and a float `x * -1.0` is `-x`.
    fn identity(&mut self, node: Expr, op: BinaryOp, a: ExprId, b: ExprId) -> Option<Expr> {
        let (value, constant) = match (tree::is_constant(self.shader, a), tree::is_constant(self.shader, b)) {
            (false, true) => (a, b),
            (true, false) if tree::is_commutative(op) => (b, a),
            _ => return None,
        };
        let adds_nothing =
            || op == Add && is_number(self.shader, constant, 0) && lacks_negative_zero(self.shader, value);
        let result = if self.is_identity_operand(op, constant) || adds_nothing() {
            value
        } else if matches!(op, Multiply | BitAnd) && !self.is_float(value) && is_number(self.shader, constant, 0) {
            // A float times zero may be NaN or `-0.0`.
            if !self.is_pure(value) {
                return None;
            }
            constant
        } else if op == Multiply && self.is_float(value) && is_number(self.shader, constant, -1) {
            self.add_simplified(Expr { kind: ExprKind::Unary(UnaryOp::Negate, value), ..self.node(value) })
        } else {
            return None;
        };
        // `s * vec3(1)` is still a vector.
        Some(self.splat_to(result, node.ty))
    }

    /// Makes `a * (b * c)` into `b * c * a`. That opens the way for no other rule, so it counts as no change.
    pub(super) fn shed_brackets(&mut self, expr: ExprId) {
        let ExprKind::Binary(op, a, b) = self.shader.exprs[expr].kind else { return };
        let (left, right) = (&self.shader.exprs[a], &self.shader.exprs[b]);
        let binds_alike =
            |it: &Expr| matches!(it.kind, ExprKind::Binary(inner, ..) if inner.precedence() == op.precedence());
        if binds_alike(right)
            && !binds_alike(left)
            && self.settings.is_full
            && self.settings.is_minified
            && tree::is_commutative(op)
            && [left.ty, right.ty].into_iter().all(tree::is_numeric)
            && tree::is_componentwise(op, left.ty, right.ty)
            && self.can_swap(a, b)
        {
            self.shader.exprs[expr].kind = ExprKind::Binary(op, b, a);
        }
    }

    /// `value` as a `ty`, which is its own type or a vector of it.
    pub(super) fn splat_to(&mut self, value: ExprId, ty: Type) -> Expr {
        let node = self.node(value);
        if node.ty == ty {
            return node;
        }
        let kind = ExprKind::Construct(self.shader.operands.add(&[value]));
        let splat = self.add_simplified(Expr { kind, ty, ..node });
        self.node(splat)
    }

    /// `x`, if `expr` is `-x` or a negative constant of magnitude `x`.
    fn strip_minus(&mut self, expr: ExprId) -> Option<ExprId> {
        let node = self.node(expr);
        if let ExprKind::Unary(UnaryOp::Negate, value) = node.kind {
            return Some(value);
        }
        match tree::splat_value(self.shader, expr)? {
            // The lowest `int` has no positive counterpart.
            Number::Float(..0.0) | Number::Int(-0x7fff_ffff..0) => {
                Some(self.add_simplified(Expr { kind: ExprKind::Unary(UnaryOp::Negate, expr), ..node }))
            }
            _ => None,
        }
    }

    /// `a + -b` is `a - b`, `a - -b` is `a + b`, and `-a + b` is `b - a`.
    fn fold_signs(&mut self, node: Expr, op: BinaryOp, a: ExprId, b: ExprId) -> Option<Expr> {
        if !matches!(op, Add | Subtract) {
            return None;
        }
        if let Some(b) = self.strip_minus(b) {
            let flipped = if op == Add { Subtract } else { Add };
            return Some(Expr { kind: ExprKind::Binary(flipped, a, b), ..node });
        }
        if op == Add
            && let Some(magnitude) = self.strip_minus(a)
            && self.can_swap(a, b)
        {
            return Some(Expr { kind: ExprKind::Binary(Subtract, b, magnitude), ..node });
        }
        None
    }

    /// `v * vec3(s)` is `v * s`, and `vec3(s) * vec3(t)` is `vec3(s * t)`.
    fn scalar_operand(&mut self, node: Expr, op: BinaryOp, a: ExprId, b: ExprId) -> Option<Expr> {
        if !matches!(node.ty, Type::Vector(..)) || is_shift(op) {
            return None;
        }
        let (left, right) = (self.splat_operand(a), self.splat_operand(b));
        if left.is_none() && right.is_none() {
            return None;
        }
        let (x, y) = (left.unwrap_or(a), right.unwrap_or(b));
        let kind = ExprKind::Binary(op, x, y);
        match (self.node(x).ty, self.node(y).ty) {
            (ty @ Type::Scalar(_), Type::Scalar(_)) => {
                let scalar = self.add_simplified(Expr { kind, ty, ..node });
                Some(self.splat_to(scalar, node.ty))
            }
            _ => Some(Expr { kind, ..node }),
        }
    }

    /// `v *= vec3(s)` is `v *= s`.
    pub(super) fn compound_assignment(
        &mut self,
        node: Expr,
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
    ) -> Option<Expr> {
        if !matches!(node.ty, Type::Vector(..)) || is_shift(op) {
            return None;
        }
        Some(Expr { kind: ExprKind::Assign(Some(op), target, self.splat_operand(value)?), ..node })
    }

    /// `clamp(v, vec3(0), vec3(1))` is `clamp(v, 0.0, 1.0)`, and so for the other functions with such an overload.
    pub(super) fn builtin(&mut self, node: Expr, builtin: Builtin, list: List<ExprId>) -> Option<Expr> {
        let Operation::Math(function) = builtin.operation() else { return None };
        // The arguments that the overload takes as scalars. It takes them all so, or none.
        let scalars = match function {
            Math::Min | Math::Max | Math::Mod => 1..2,
            Math::Clamp => 1..3,
            Math::Mix => 2..3,
            Math::Step => 0..1,
            Math::Smoothstep => 0..2,
            Math::Pow if is_number(self.shader, self.shader.operands.get(list, 1), 1) => {
                return Some(self.node(self.shader.operands.get(list, 0)));
            }
            _ => return None,
        };
        let first = self.node(self.shader.operands.get(list, scalars.start)).ty;
        // `mix` has no overload that selects between vectors with one `bool`.
        if !matches!(first, Type::Vector(..)) || first != node.ty || first.scalar() == Some(Scalar::Bool) {
            return None;
        }
        let mut arguments = self.shader.operands[list].to_vec();
        for argument in &mut arguments[scalars] {
            *argument = self.splat_operand(*argument)?;
        }
        Some(Expr { kind: ExprKind::Builtin(builtin, self.shader.operands.add(&arguments)), ..node })
    }
}

/// The count of a shift keeps the type that it was written in: Adreno's compiler has got other types wrong.
fn is_shift(op: BinaryOp) -> bool {
    matches!(op, ShiftLeft | ShiftRight)
}

/// The comparison that is true exactly when `op` is false. With a NaN, both `a < b` and `a >= b` are false.
fn inverse_comparison(op: BinaryOp, operand: Type) -> Option<BinaryOp> {
    let is_ordered = operand.scalar().is_some_and(Scalar::is_integer);
    Some(match op {
        Equal => NotEqual,
        NotEqual | Xor => Equal,
        Less if is_ordered => GreaterEqual,
        Greater if is_ordered => LessEqual,
        LessEqual if is_ordered => Greater,
        GreaterEqual if is_ordered => Less,
        _ => return None,
    })
}
