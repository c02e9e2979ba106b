//! Rules for statements, applied as each is appended to the body that is being rebuilt.

use super::Simplifier;
use crate::ir::*;
use crate::optimize::tree;

/// What running off the end of a body is the same as.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    /// No jump: more statements follow.
    Next,
    Return,
    Continue,
}

impl Exit {
    pub(super) fn is(self, kind: &StmtKind) -> bool {
        matches!((self, kind), (Exit::Return, StmtKind::Return(None)) | (Exit::Continue, StmtKind::Continue))
    }
}

impl Simplifier<'_, '_> {
    /// Appends what is needed of `stmt`, whose own expressions and bodies are simple already.
    pub(super) fn push(&mut self, out: &mut Body, stmt: Stmt) {
        match stmt.kind {
            StmtKind::Case(_) => out.push(stmt),
            _ if tree::ends_in_jump(self.shader, out) => self.push_unreachable(out, stmt),
            StmtKind::Expr(expr) => self.push_effects(out, expr, stmt),
            StmtKind::Block(body) => self.push_all(out, body),
            StmtKind::If { .. } => self.push_if(out, stmt),
            StmtKind::Loop(it) => self.push_loop(out, it, stmt),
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

    /// A later case of a `switch` may use a variable that is declared after a jump, so that moves ahead of the jump.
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
            ExprKind::Assign(op, target, value) if self.is_idle_store(op, target, value) => [Some(value), None],
            ExprKind::Unary(op, target) if op.writes() && self.settings.is_full => {
                return self.push_step(out, op, target, stmt);
            }
            ExprKind::Assign(..) => return out.push(Stmt { kind: StmtKind::Expr(expr), ..stmt }),
            ExprKind::Sequence(first, second) => [Some(first), Some(second)],
            _ if self.is_pure(expr) => [None, None],
            ExprKind::Convert(value) | ExprKind::Swizzle(value, _) => [Some(value), None],
            _ => return out.push(Stmt { kind: StmtKind::Expr(expr), ..stmt }),
        };
        self.changed = true;
        needed.into_iter().flatten().for_each(|part| self.push_effects(out, part, stmt));
    }

    /// Whether a store changes nothing, or nothing that is ever read.
    fn is_idle_store(&self, op: Option<BinaryOp>, target: ExprId, value: ExprId) -> bool {
        let shader = &*self.shader;
        let Some(root) = shader.root_variable(target) else { return false };
        let Variable { origin, ref qualifiers, .. } = shader.variables[root];
        let is_private = matches!(qualifiers.storage, Storage::Plain) || matches!(origin, Origin::Parameter);
        let is_idle = match op {
            _ if matches!(origin, Origin::Global) && !self.census.is_open && self.census.uses(root).reads == 0 => true,
            Some(op) => {
                tree::is_componentwise(op, shader.exprs[target].ty, shader.exprs[value].ty)
                    && self.is_neutral(op, value)
            }
            None => shader.same_expr(target, value),
        };
        is_private && is_idle && self.is_pure(target)
    }

    /// Appends `x++` as `x += 1`, so that the other rules know one form.
    fn push_step(&mut self, out: &mut Body, op: UnaryOp, target: ExprId, stmt: Stmt) {
        let kind = match self.node(target).ty {
            ty @ (Type::Scalar(scalar) | Type::Vector(scalar, _)) if tree::is_numeric(ty) => {
                let is_up = matches!(op, UnaryOp::PreIncrement | UnaryOp::PostIncrement);
                let one = self.shader.at(stmt.span).number(scalar, 1);
                self.changed = true;
                ExprKind::Assign(Some(if is_up { BinaryOp::Add } else { BinaryOp::Subtract }), target, one)
            }
            _ => ExprKind::Unary(op, target),
        };
        out.push(Stmt { kind: StmtKind::Expr(self.shader.add_like(target, kind)), ..stmt });
    }

    /// Drops the declarations that nothing mentions any more, and the jumps to where the body leads anyway.
    pub(super) fn finish_body(&mut self, out: &mut Body, exit: Exit) {
        out.retain(|stmt| match stmt.kind {
            StmtKind::Declare(variable) if let Some(local) = self.mentions.local(variable) => {
                let local = &self.mentions.locals[local];
                local.reads + local.writes > 0
                    || self.shader.variables[variable].initializer.is_some_and(|it| !self.is_pure(it))
            }
            _ => true,
        });
        if exit == Exit::Next || !self.settings.is_full {
            return;
        }
        self.changed |= out.pop_if(|last| exit.is(&last.kind)).is_some();
        self.nest_after_guards(out, exit);
    }
}
