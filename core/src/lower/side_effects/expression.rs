//! Takes the statements out of expressions. Each function appends them to `out`, and rewrites the expression in place.

use super::classify::{Traits, can_select, has_own_effect};
use super::sequencer::Sequencer;
use crate::ir::*;
use crate::language::builtins::{Atomic, Operation};

/// When the indices of an l-value are evaluated.
#[derive(Clone, Copy, PartialEq)]
pub enum Indices {
    /// Where the l-value is used, unless they have side effects.
    Inline,
    /// Now, because side effects come between this and its use.
    Pinned,
}

impl Sequencer<'_> {
    /// Leaves in `expr` what computes its value.
    pub fn value(&mut self, expr: ExprId, out: &mut Body) {
        if !self.has(expr, Traits::STATEMENTS) {
            return;
        }
        let node = self.shader.exprs[expr];
        let result = match node.kind {
            ExprKind::Assign(op, target, value) => self.assignment_value(op, target, value, out),
            ExprKind::Unary(op @ (UnaryOp::PreIncrement | UnaryOp::PreDecrement), target) => {
                let (op, one) = self.increment(op, target);
                self.assignment_value(Some(op), target, one, out)
            }
            ExprKind::Unary(op, target) if op.writes() => {
                self.place(target, Indices::Pinned, out);
                let old = self.shader.copy_expr(target);
                self.extract(old, out);
                self.push_increment(op, target, out);
                old
            }
            ExprKind::Sequence(first, second) => {
                self.effects(first, out);
                self.value(second, out);
                second
            }
            ExprKind::Select(condition, a, b) => return self.select(expr, condition, [a, b], out),
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right) => {
                self.value(left, out);
                let result = self.declare(node, Some(left), out);
                let (so_far, then) = (self.shader.at(node.span).variable(result), self.store(result, right));
                let (then, otherwise) = if op == BinaryOp::And { (then, Body::new()) } else { (Body::new(), then) };
                out.push(self.shader.at(node.span).branch(so_far, then, otherwise));
                self.shader.at(node.span).variable(result)
            }
            ExprKind::Call(..) | ExprKind::Builtin(..) => return self.call_for_value(expr, out),
            ExprKind::Index(..) | ExprKind::Member(..) | ExprKind::Swizzle(..) | ExprKind::Length(_) => {
                return self.place(expr, Indices::Inline, out);
            }
            _ => return self.operands(&self.shader.operands_of(expr), out),
        };
        self.shader.replace_expr(expr, result);
    }

    /// Evaluates `operands` from left to right: what a later one's statements would overtake is pinned.
    pub fn operands(&mut self, operands: &[ExprId], out: &mut Body) {
        let Some(last) = operands.iter().rposition(|&operand| self.has(operand, Traits::STATEMENTS)) else { return };
        let last_effect = operands[..=last].iter().rposition(|&operand| self.has(operand, Traits::EFFECTS));
        for (index, &operand) in operands[..=last].iter().enumerate() {
            self.value(operand, out);
            if index < last && Some(index) <= last_effect {
                self.pin(operand, out);
            }
        }
    }

    /// Leaves in `expr` a path to a part of a variable, whose indices have no side effects.
    pub fn place(&mut self, expr: ExprId, indices: Indices, out: &mut Body) {
        match self.shader.exprs[expr].kind {
            ExprKind::Variable(_) => {}
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) | ExprKind::Length(base) => {
                self.place(base, indices, out);
            }
            ExprKind::Index(base, index) => {
                let indices = if self.has(index, Traits::EFFECTS) { Indices::Pinned } else { indices };
                self.place(base, indices, out);
                self.value(index, out);
                if indices == Indices::Pinned {
                    self.pin(index, out);
                }
            }
            // The path starts at a value, as in `f().x`.
            _ => {
                let has_effects = self.has(expr, Traits::EFFECTS);
                self.value(expr, out);
                if has_effects || indices == Indices::Pinned {
                    self.pin(expr, out);
                }
            }
        }
    }

    /// Appends the side effects of `expr`, whose value is not used.
    pub fn effects(&mut self, expr: ExprId, out: &mut Body) {
        if !self.has(expr, Traits::EFFECTS) {
            return;
        }
        let Expr { kind, ty, span, .. } = self.shader.exprs[expr];
        let (condition, branches) = match kind {
            ExprKind::Assign(op, target, value) => {
                let indices = if self.has(value, Traits::EFFECTS) { Indices::Pinned } else { Indices::Inline };
                self.assignment_operands(op, target, value, indices, out);
                return out.push(Stmt { kind: StmtKind::Expr(expr), span });
            }
            ExprKind::Unary(op, target) if op.writes() => {
                self.place(target, Indices::Inline, out);
                return self.push_increment(op, target, out);
            }
            ExprKind::Builtin(builtin, _) if builtin.operation() == Operation::Atomic(Atomic::CompSwap) => {
                return self.call_for_value(expr, out);
            }
            ExprKind::Builtin(builtin, _) if !has_own_effect(builtin) && ty != Type::Void => {
                return self.value_unused(expr, out);
            }
            ExprKind::Call(..) | ExprKind::Builtin(..) => return self.call_for_effects(expr, out),
            ExprKind::Select(condition, a, b) => (condition, [Some(a), Some(b)]),
            ExprKind::Binary(BinaryOp::And, left, right) => (left, [Some(right), None]),
            ExprKind::Binary(BinaryOp::Or, left, right) => (left, [None, Some(right)]),
            _ => return self.shader.operands_of(expr).into_iter().for_each(|operand| self.effects(operand, out)),
        };
        self.value(condition, out);
        let [then, otherwise] = branches.map(|branch| {
            let mut body = Body::new();
            branch.into_iter().for_each(|branch| self.effects(branch, &mut body));
            body
        });
        out.push(self.shader.at(span).branch(condition, then, otherwise));
    }

    /// Evaluates a built-in function for its `out` arguments, or for the side effects of its other ones.
    fn value_unused(&mut self, call: ExprId, out: &mut Body) {
        self.value(call, out);
        self.pin(call, out);
    }

    fn assignment_operands(
        &mut self,
        op: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
        indices: Indices,
        out: &mut Body,
    ) {
        let has_effects = self.has(value, Traits::EFFECTS);
        self.place(target, indices, out);
        self.value(value, out);
        // As in glslang, `a += f()` reads `a` after the call.
        if op.is_some() && has_effects {
            self.pin(value, out);
        }
    }

    /// Appends an assignment, and returns an expression for the value that it stores.
    fn assignment_value(&mut self, op: Option<BinaryOp>, target: ExprId, value: ExprId, out: &mut Body) -> ExprId {
        self.assignment_operands(op, target, value, Indices::Pinned, out);
        let stored = self.shader.copy_expr(target);
        if !self.shader.root_variable(target).is_some_and(|root| self.is_in_memory(root)) {
            out.push(self.assignment(op, target, value));
            return stored;
        }
        // Reading it back could give another invocation's value.
        let value = op.map_or(value, |op| self.shader.add_like(target, ExprKind::Binary(op, stored, value)));
        self.extract(value, out);
        out.push(self.assignment(None, target, value));
        self.shader.copy_expr(value)
    }

    fn assignment(&mut self, op: Option<BinaryOp>, target: ExprId, value: ExprId) -> Stmt {
        let assignment = self.shader.add_like(target, ExprKind::Assign(op, target, value));
        Stmt { kind: StmtKind::Expr(assignment), span: self.shader.exprs[target].span }
    }

    /// The operator and the operand of the `+=` or `-=` that does what `op` does to `target`.
    fn increment(&mut self, op: UnaryOp, target: ExprId) -> (BinaryOp, ExprId) {
        let Expr { ty, span, .. } = self.shader.exprs[target];
        let is_up = matches!(op, UnaryOp::PreIncrement | UnaryOp::PostIncrement);
        let one = self.shader.at(span).number(ty.scalar().unwrap_or(Scalar::Int), 1);
        (if is_up { BinaryOp::Add } else { BinaryOp::Subtract }, one)
    }

    fn push_increment(&mut self, op: UnaryOp, target: ExprId, out: &mut Body) {
        let (op, one) = self.increment(op, target);
        out.push(self.assignment(Some(op), target, one));
    }

    fn select(&mut self, expr: ExprId, condition: ExprId, [a, b]: [ExprId; 2], out: &mut Body) {
        let (node, has_effects) = (self.shader.exprs[expr], self.has(condition, Traits::EFFECTS));
        self.value(condition, out);
        if can_select(node.ty, self.classifier.traits(self.shader, a) | self.classifier.traits(self.shader, b)) {
            // The target evaluates the condition last.
            if has_effects {
                self.pin(condition, out);
            }
            return;
        }
        let result = self.declare(node, None, out);
        let (then, otherwise) = (self.store(result, a), self.store(result, b));
        out.push(self.shader.at(node.span).branch(condition, then, otherwise));
        self.shader.exprs[expr].kind = ExprKind::Variable(result);
    }

    /// The statements that put `value` in `variable`.
    fn store(&mut self, variable: VariableId, value: ExprId) -> Body {
        let Expr { kind, ty, span, .. } = self.shader.exprs[value];
        let mut body = Body::new();
        // A chain of `?:` becomes a chain of `if`s on one variable.
        if let ExprKind::Select(condition, a, b) = kind
            && !can_select(ty, self.classifier.traits(self.shader, a) | self.classifier.traits(self.shader, b))
        {
            self.value(condition, &mut body);
            let (then, otherwise) = (self.store(variable, a), self.store(variable, b));
            body.push(self.shader.at(span).branch(condition, then, otherwise));
        } else {
            self.value(value, &mut body);
            body.push(self.shader.at(span).store(variable, value));
        }
        body
    }
}
