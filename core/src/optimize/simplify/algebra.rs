//! Peephole rules for operators and built-in functions. Each is exact, for NaN, infinity and `-0.0` too.

use super::Simplifier;
use crate::ir::BinaryOp::*;
use crate::ir::*;
use crate::language::builtins::{Builtin, Math, Operation};
use crate::optimize::tree::{self, is_number, truth};

impl Simplifier<'_, '_> {
    #[inline(always)]
    pub(super) fn node(&self, expr: ExprId) -> Expr {
        self.optimizer.shader.exprs[expr]
    }

    pub(super) fn unary(&mut self, node: Expr, op: UnaryOp, operand: ExprId) -> Option<Expr> {
        match (op, self.node(operand).kind) {
            (UnaryOp::Plus, _) => Some(self.node(operand)),
            (_, ExprKind::Unary(inner, value)) if inner == op && !op.writes() => Some(self.node(value)),
            (UnaryOp::Not, ExprKind::Binary(compare, a, b)) => {
                Some(Expr { kind: ExprKind::Binary(opposite(compare, self.node(a).ty)?, a, b), ..node })
            }
            _ => None,
        }
    }

    pub(super) fn sequence(&mut self, first: ExprId, second: ExprId) -> Option<Expr> {
        self.is_pure(first).then(|| self.node(second))
    }

    /// Rules for `a && b` and `a || b`.
    pub(super) fn logical(&mut self, op: BinaryOp, a: ExprId, b: ExprId) -> Option<Expr> {
        let decides = op == Or;
        match (truth(self.shader, a), truth(self.shader, b)) {
            (Some(first), _) => Some(self.node(if first == decides { a } else { b })),
            (_, Some(second)) if second != decides => Some(self.node(a)),
            (_, Some(_)) => self.is_pure(a).then(|| self.node(b)),
            _ => None,
        }
    }

    pub(super) fn select(&mut self, node: Expr, condition: ExprId, a: ExprId, b: ExprId) -> Option<Expr> {
        if let Some(taken) = truth(self.shader, condition) {
            return Some(self.node(if taken { a } else { b }));
        }
        self.settings.is_full.then_some(())?;
        if let ExprKind::Unary(UnaryOp::Not, inner) = self.node(condition).kind {
            return Some(Expr { kind: ExprKind::Select(inner, b, a), ..node });
        }
        if self.shader.same_expr(a, b) && self.is_pure(condition) && !self.effects_of(a).is_convergent() {
            return Some(self.node(a));
        }
        (node.ty == Type::BOOL).then_some(())?;
        let kind = match (truth(self.shader, a), truth(self.shader, b)) {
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
        let is_plain = |kind| !matches!(kind, ExprKind::Constant(_) | ExprKind::Construct(_) | ExprKind::Unary(..));
        if is_plain(left.kind) && is_plain(right.kind) && !matches!(node.ty, Type::Vector(..)) {
            return None;
        }
        if let (Equal | NotEqual | Xor, Type::BOOL) = (op, left.ty) {
            let (value, known) = truth(self.shader, b).map(|it| (a, it)).or(truth(self.shader, a).map(|it| (b, it)))?;
            let result = if known == (op == Equal) { value } else { self.negation(value)? };
            return Some(self.node(result));
        }
        (tree::is_numeric(node.ty) && node.ty != Type::BOOL && tree::is_componentwise(op, left.ty, right.ty))
            .then_some(())?;
        self.identity(node, op, a, b)
            .or_else(|| self.signs(node, op, a, b))
            .or_else(|| self.scalar_operand(node, op, a, b))
    }

    /// Whether `x op operand` is `x`. A float plus `0.0` is not: it turns `-0.0` into `0.0`.
    pub(super) fn is_neutral(&self, op: BinaryOp, operand: ExprId) -> bool {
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

    fn identity(&mut self, node: Expr, op: BinaryOp, a: ExprId, b: ExprId) -> Option<Expr> {
        let (value, constant) = match (tree::is_constant(self.shader, a), tree::is_constant(self.shader, b)) {
            (false, true) => (a, b),
            (true, false) if matches!(op, Add | Multiply | BitAnd | BitOr | BitXor) => (b, a),
            _ => return None,
        };
        let result = if self.is_neutral(op, constant) {
            value
        } else if matches!(op, Multiply | BitAnd) && !self.is_float(value) && is_number(self.shader, constant, 0) {
            self.is_pure(value).then_some(constant)?
        } else if op == Multiply && self.is_float(value) && is_number(self.shader, constant, -1) {
            self.add_simple(Expr { kind: ExprKind::Unary(UnaryOp::Negate, value), ..self.node(value) })
        } else {
            return None;
        };
        Some(self.widened(result, node.ty))
    }

    /// `value` as a `ty`, which is its own type or a vector of it.
    pub(super) fn widened(&mut self, value: ExprId, ty: Type) -> Expr {
        let node = self.node(value);
        if node.ty == ty {
            return node;
        }
        let kind = ExprKind::Construct(self.shader.operands.add(&[value]));
        let splat = self.add_simple(Expr { kind, ty, ..node });
        self.node(splat)
    }

    /// `x`, if `expr` is `-x`, or a negative constant with `x` as its size.
    fn negated(&mut self, expr: ExprId) -> Option<ExprId> {
        let node = self.node(expr);
        match node.kind {
            ExprKind::Unary(UnaryOp::Negate, value) => Some(value),
            _ => match tree::uniform_number(self.shader, expr)? {
                Number::Float(..0.0) | Number::Int(-0x7fff_ffff..0) => {
                    Some(self.add_simple(Expr { kind: ExprKind::Unary(UnaryOp::Negate, expr), ..node }))
                }
                _ => None,
            },
        }
    }

    /// `a + -b` is `a - b`, `a - -b` is `a + b`, and `-a + b` is `b - a`.
    fn signs(&mut self, node: Expr, op: BinaryOp, a: ExprId, b: ExprId) -> Option<Expr> {
        matches!(op, Add | Subtract).then_some(())?;
        let kind = match self.negated(b) {
            Some(b) => ExprKind::Binary(if op == Add { Subtract } else { Add }, a, b),
            None if op == Add => {
                let size = self.negated(a)?;
                self.can_swap(a, b).then_some(ExprKind::Binary(Subtract, b, size))?
            }
            None => return None,
        };
        Some(Expr { kind, ..node })
    }

    /// Beside a vector, a scalar does what its splat does. Two splats need only one operation.
    fn scalar_operand(&mut self, node: Expr, op: BinaryOp, a: ExprId, b: ExprId) -> Option<Expr> {
        if !matches!(node.ty, Type::Vector(..)) || is_shift(op) {
            return None;
        }
        let (left, right) = (self.splatted(a), self.splatted(b));
        let (x, y) = (left.unwrap_or(a), right.unwrap_or(b));
        let kind = ExprKind::Binary(op, x, y);
        match (self.node(x).ty, self.node(y).ty) {
            _ if left.is_none() && right.is_none() => None,
            (ty @ Type::Scalar(_), Type::Scalar(_)) => {
                let scalar = self.add_simple(Expr { kind, ty, ..node });
                Some(self.widened(scalar, node.ty))
            }
            _ => Some(Expr { kind, ..node }),
        }
    }

    /// Rules for `target op= value`.
    pub(super) fn update(&mut self, node: Expr, op: BinaryOp, target: ExprId, value: ExprId) -> Option<Expr> {
        if !matches!(node.ty, Type::Vector(..)) || is_shift(op) {
            return None;
        }
        Some(Expr { kind: ExprKind::Assign(Some(op), target, self.splatted(value)?), ..node })
    }

    pub(super) fn builtin(&mut self, node: Expr, builtin: Builtin, list: List<ExprId>) -> Option<Expr> {
        // The arguments that an overload takes as scalars, all together.
        let Operation::Math(function) = builtin.operation() else { return None };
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
        (matches!(first, Type::Vector(..)) && first == node.ty && first.scalar() != Some(Scalar::Bool)).then_some(())?;
        let mut arguments = self.shader.operands[list].to_vec();
        for argument in &mut arguments[scalars] {
            *argument = self.splatted(*argument)?;
        }
        Some(Expr { kind: ExprKind::Builtin(builtin, self.shader.operands.add(&arguments)), ..node })
    }
}

/// The count of a shift keeps the type that it was written in: Adreno's compiler has got other types wrong.
fn is_shift(op: BinaryOp) -> bool {
    matches!(op, ShiftLeft | ShiftRight)
}

/// The comparison that is true exactly when `op` is false. With a NaN, both `a < b` and `a >= b` are false.
fn opposite(op: BinaryOp, operand: Type) -> Option<BinaryOp> {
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
