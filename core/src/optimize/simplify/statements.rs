//! Rules for statements, applied as each is appended to the body that is being rebuilt. Blocks are flattened, and code
//! that is unreachable or has no effect goes.
//!
//! ```glsl
//! { f(a); } a * b; f(b), g(b); return; g(a);
//! // becomes
//! f(a); f(b); g(b);
//! ```

use super::{ImplicitJump, Simplifier};
use crate::ir::*;
use crate::optimize::tree;

impl Simplifier<'_, '_> {
    /// Appends what is needed of `stmt`, whose own expressions and bodies are simple already.
    pub(super) fn push(&mut self, out: &mut Body, stmt: Stmt) {
        // After a jump, only a label can be reached.
        if !matches!(stmt.kind, StmtKind::Case(_)) && tree::ends_in_jump(self.shader, out) {
            return self.push_unreachable(out, stmt);
        }
        match stmt.kind {
            StmtKind::Expr(expr) => self.push_effects(out, expr, stmt),
            StmtKind::Block(body) => self.push_all(out, body),
            StmtKind::If { .. } => self.push_if(out, stmt),
            StmtKind::Loop(looped) => self.push_loop(out, looped, stmt),
            StmtKind::Switch { selector, body, .. } => self.push_switch(out, selector, body, stmt),
            StmtKind::Return(Some(value)) => self.push_return(out, value, stmt),
            _ => out.push(stmt),
        }
    }

    /// Appends the statements of `body`. Symbols are resolved, so a scope of their own means nothing.
    pub(super) fn push_all(&mut self, out: &mut Body, body: BodyId) {
        for stmt in std::mem::take(&mut self.shader.bodies[body]) {
            self.push(out, stmt);
        }
    }

    /// Drops `stmt`. A later case of a `switch` may still use a variable that it declares, so that moves ahead of the
    /// jump.
    fn push_unreachable(&mut self, out: &mut Body, stmt: Stmt) {
        if let StmtKind::Declare(variable) = stmt.kind {
            let is_constant = self.shader.variables[variable].constancy != Constancy::Runtime;
            let declaration = if is_constant { stmt } else { self.shader.declare_local(variable, None) };
            out.insert(out.len() - 1, declaration);
        }
        self.changed = true;
    }

    /// Appends the effects of `expr`, whose value is not needed.
    pub(super) fn push_effects(&mut self, out: &mut Body, expr: ExprId, stmt: Stmt) {
        let node = self.node(expr);
        let needed = match node.kind {
            ExprKind::Assign(op, target, value) if self.is_useless_store(op, target, value) => [Some(value), None],
            ExprKind::Unary(op, target) if op.writes() && self.settings.is_full => {
                return self.push_step(out, op, target, stmt);
            }
            ExprKind::Assign(..) => {
                let merged = self.merge_stores(out, expr).unwrap_or(expr);
                return out.push(Stmt { kind: StmtKind::Expr(merged), ..stmt });
            }
            ExprKind::Sequence(first, second) => [Some(first), Some(second)],
            _ if self.is_pure(expr) => [None, None],
            ExprKind::Convert(value) | ExprKind::Swizzle(value, _) => [Some(value), None],
            _ => return out.push(Stmt { kind: StmtKind::Expr(expr), ..stmt }),
        };
        self.changed = true;
        for part in needed.into_iter().flatten() {
            self.push_effects(out, part, stmt);
        }
    }

    /// Whether a store changes nothing, or nothing that is ever read.
    fn is_useless_store(&self, op: Option<BinaryOp>, target: ExprId, value: ExprId) -> bool {
        let shader = &*self.shader;
        let Some(root) = shader.root_variable(target) else { return false };
        let Variable { origin, ref qualifiers, .. } = shader.variables[root];
        // Even a store that changes nothing is a static use of an output, or a write that other invocations can race
        // with.
        let is_private = matches!(qualifiers.storage, Storage::Plain) || matches!(origin, Origin::Parameter);
        if !is_private {
            return false;
        }
        let is_never_read =
            matches!(origin, Origin::Global) && !self.usage.is_partial && self.usage.variable(root).reads == 0;
        let keeps_value = || match op {
            Some(op) => {
                tree::is_componentwise(op, shader.exprs[target].ty, shader.exprs[value].ty)
                    && self.is_identity_operand(op, value)
            }
            None => shader.same_expr(target, value),
        };
        (is_never_read || keeps_value()) && self.is_pure(target)
    }

    /// Appends `x++` as `x += 1`, so that the other rules know one form.
    fn push_step(&mut self, out: &mut Body, op: UnaryOp, target: ExprId, stmt: Stmt) {
        let kind = match self.node(target).ty {
            ty @ (Type::Scalar(scalar) | Type::Vector(scalar, _)) if tree::is_numeric(ty) => {
                let one = self.shader.at(stmt.span).number(scalar, 1);
                self.changed = true;
                ExprKind::Assign(Some(tree::step_operator(op)), target, one)
            }
            _ => ExprKind::Unary(op, target),
        };
        out.push(Stmt { kind: StmtKind::Expr(self.shader.add_like(target, kind)), ..stmt });
    }

    /// Drops the declarations of locals that no longer occur, and the jumps to where the body leads anyway.
    pub(super) fn finish_body(&mut self, out: &mut Body, exit: ImplicitJump) {
        out.retain(|stmt| match stmt.kind {
            StmtKind::Declare(variable) if let Some(local) = self.def_use.local(variable) => {
                let local = &self.def_use.locals[local];
                local.reads + local.writes > 0
                    || self.shader.variables[variable].initializer.is_some_and(|value| !self.is_pure(value))
            }
            _ => true,
        });
        if exit == ImplicitJump::None || !self.settings.is_full {
            return;
        }
        self.changed |= out.pop_if(|last| exit.is(&last.kind)).is_some();
        self.nest_after_guards(out, exit);
    }
}
