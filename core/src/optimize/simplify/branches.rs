//! Rules for `if` and `switch`.

use super::Simplifier;
use super::statements::Exit;
use crate::ir::*;
use crate::optimize::effects::CONTROL;
use crate::optimize::tree::{self, MAX_BODY_DEPTH, MAX_EXPR_DEPTH};

impl Simplifier<'_, '_> {
    pub(super) fn push_if(&mut self, out: &mut Body, stmt: Stmt) {
        let StmtKind::If { mut condition, mut then, mut otherwise, hint } = stmt.kind else { return };
        if let Some(taken) = tree::truth(self.shader, condition) {
            self.changed = true;
            return self.push_all(out, if taken { then } else { otherwise });
        }
        let (has_then, has_else) = (!self.shader.bodies[then].is_empty(), !self.shader.bodies[otherwise].is_empty());
        if !has_then && !has_else {
            self.changed = true;
            return self.push_effects(out, condition, stmt);
        }
        if !self.settings.is_full || hint.is_some() {
            return out.push(stmt);
        }
        if (!has_then || has_else && matches!(self.node(condition).kind, ExprKind::Unary(UnaryOp::Not, _)))
            && let Some(negation) = self.negation(condition)
        {
            (condition, then, otherwise) = (negation, otherwise, then);
            self.changed = true;
        }
        let only = |body: BodyId| if let [stmt] = self.shader.bodies[body][..] { Some(stmt.kind) } else { None };
        let merged = match (only(then), only(otherwise)) {
            (Some(a), Some(b)) => self.merge_arms(condition, a, b),
            (Some(a), None) if self.shader.bodies[otherwise].is_empty() => {
                self.merge_conditions(condition, a).or_else(|| self.merge_with_default(out, condition, a))
            }
            _ => None,
        };
        if let Some(kind) = merged {
            self.changed = true;
            return self.push(out, Stmt { kind, ..stmt });
        }
        // After a branch that jumps away, `else` says nothing.
        // Each level passes on all that is within it, so a chain that nests too deeply keeps its inner part.
        let has_jumped =
            self.at.body_depth < MAX_BODY_DEPTH && tree::ends_in_jump(self.shader, &self.shader.bodies[then]);
        let rest = if has_jumped { std::mem::take(&mut self.shader.bodies[otherwise]) } else { Vec::new() };
        out.push(Stmt { kind: StmtKind::If { condition, then, otherwise, hint }, ..stmt });
        self.changed |= !rest.is_empty();
        rest.into_iter().for_each(|stmt| self.push(out, stmt));
    }

    /// `condition ? a : b`, unless a driver may refuse it or it would cut an arm to the other's precision.
    fn choice(&mut self, condition: ExprId, a: ExprId, b: ExprId) -> Option<ExprId> {
        let (first, second) = (self.node(a), self.node(b));
        let precision = first.precision.max(second.precision);
        let has_own = |arm: Expr| arm.precision.is_some() && !matches!(arm.kind, ExprKind::Constant(_));
        let is_exact =
            |arm: ExprId| has_own(self.node(arm)) || (-1..=1).any(|it| tree::is_number(self.shader, arm, it));
        let keeps_precision = !self.settings.has_precision
            || precision.is_none_or(|it| it >= self.settings.highest_precision)
            || (is_exact(a) && is_exact(b));
        let is_shallow = [condition, a, b].iter().all(|&it| tree::expr_depth(self.shader, it) < MAX_EXPR_DEPTH);
        // A driver may evaluate both arms of `?:` in all lanes, which a convergent operation would notice.
        let is_free_to_move = || [a, b].iter().all(|&arm| !self.effects_of(arm).is_convergent());
        (first.ty == second.ty && tree::is_numeric(first.ty) && keeps_precision && is_shallow && is_free_to_move())
            .then(|| self.add_simple(Expr { kind: ExprKind::Select(condition, a, b), precision, ..first }))
    }

    /// One statement for `if (condition) a; else b;`.
    fn merge_arms(&mut self, condition: ExprId, a: StmtKind, b: StmtKind) -> Option<StmtKind> {
        match (a, b) {
            (StmtKind::Return(Some(a)), StmtKind::Return(Some(b))) => {
                Some(StmtKind::Return(Some(self.choice(condition, a, b)?)))
            }
            (StmtKind::Expr(a), StmtKind::Expr(b)) => {
                let (ExprKind::Assign(op, target, x), ExprKind::Assign(other_op, other, y)) =
                    (self.node(a).kind, self.node(b).kind)
                else {
                    return None;
                };
                let is_same = op == other_op && self.shader.same_expr(target, other);
                (is_same && self.is_pure(target) && self.can_swap(condition, target)).then_some(())?;
                let kind = ExprKind::Assign(op, target, self.choice(condition, x, y)?);
                Some(StmtKind::Expr(self.shader.add_like(a, kind)))
            }
            _ => None,
        }
    }

    /// `if (a && b) x;` for `if (a) if (b) x;`.
    fn merge_conditions(&mut self, outer: ExprId, inner: StmtKind) -> Option<StmtKind> {
        let StmtKind::If { condition, then, otherwise, hint: None } = inner else { return None };
        let is_shallow = [outer, condition].iter().all(|&it| tree::expr_depth(self.shader, it) < MAX_EXPR_DEPTH);
        if !self.shader.bodies[otherwise].is_empty() || !is_shallow {
            return None;
        }
        if self.discards(&self.shader.bodies[then]) || self.effects_of(condition).is_convergent() {
            return None;
        }
        let condition = self.shader.add_like(outer, ExprKind::Binary(BinaryOp::And, outer, condition));
        Some(StmtKind::If { condition, then, otherwise, hint: None })
    }

    /// Whether one of `statements` discards: itself, through a call, or in a block or branch that may yet dissolve.
    pub(super) fn discards(&self, statements: &[Stmt]) -> bool {
        const LEVELS: u32 = 3;
        self.discards_within(statements, LEVELS)
    }

    fn discards_within(&self, statements: &[Stmt], levels: u32) -> bool {
        statements.iter().any(|stmt| match stmt.kind {
            StmtKind::Discard | StmtKind::Terminate | StmtKind::Demote => true,
            StmtKind::Expr(call) if let ExprKind::Call(function, _) = self.node(call).kind => {
                self.effects.of_function(function).writes & CONTROL != 0
            }
            StmtKind::Block(_) | StmtKind::If { .. } if levels > 0 => {
                let mut bodies = stmt.kind.bodies().into_iter().flatten();
                bodies.any(|body| self.discards_within(&self.shader.bodies[body], levels - 1))
            }
            _ => false,
        })
    }

    /// `T x = c ? b : a;` for `T x = a; if (c) x = b;`, whose declaration is taken off the end of `out`.
    fn merge_with_default(&mut self, out: &mut Body, condition: ExprId, store: StmtKind) -> Option<StmtKind> {
        let StmtKind::Expr(store) = store else { return None };
        let ExprKind::Assign(None, target, value) = self.node(store).kind else { return None };
        let ExprKind::Variable(variable) = self.node(target).kind else { return None };
        let is_declaration = |stmt: &Stmt| stmt.kind == StmtKind::Declare(variable);
        // A constant default can also pass the few statements between, if they leave the variable alone.
        let position = out.len() - (1 + out.iter().rev().take(8).position(is_declaration)?);
        let default = self.shader.variables[variable].initializer?;
        let (place, moved) = (self.effects_of(target).reads, self.effects_of(default));
        let mut passed = self.effects_of(condition);
        for stmt in &out[position + 1..] {
            matches!(stmt.kind, StmtKind::Declare(_) | StmtKind::Expr(_)).then_some(())?;
            passed |= self.effects.of_statement(self.shader, &stmt.kind);
        }
        let can_move = moved.is_pure() && moved.reads & CONTROL == 0 && !moved.conflicts(&passed);
        (can_move && (passed.reads | self.effects_of(value).reads) & place == 0).then_some(())?;
        self.shader.variables[variable].initializer = Some(self.choice(condition, value, default)?);
        Some(out.remove(position).kind)
    }

    /// Appends `return value;`, which takes in each `if (c) return a;` right before it.
    pub(super) fn push_return(&mut self, out: &mut Body, mut value: ExprId, stmt: Stmt) {
        while self.settings.is_full
            && let Some(StmtKind::If { condition, then, otherwise, hint: None }) = out.last().map(|last| last.kind)
            && let ([Stmt { kind: StmtKind::Return(Some(early)), .. }], []) =
                (&self.shader.bodies[then][..], &self.shader.bodies[otherwise][..])
            && let Some(choice) = self.choice(condition, *early, value)
        {
            out.pop();
            (value, self.changed) = (choice, true);
        }
        out.push(Stmt { kind: StmtKind::Return(Some(value)), ..stmt });
    }

    /// `if (c) { a; } else { b; }` for `if (c) { a; return; } b;` at the end of a function, and so for `continue`.
    pub(super) fn nest_after_guards(&mut self, out: &mut Body, exit: Exit) {
        for index in (0..out.len()).rev() {
            let StmtKind::If { condition, then, otherwise, .. } = out[index].kind else { continue };
            let is_guard = self.shader.bodies[then].last().is_some_and(|last| exit.is(&last.kind));
            if is_guard && self.shader.bodies[otherwise].is_empty() {
                if self.at.body_depth + tree::body_depth(self.shader, &out[index..]) >= MAX_BODY_DEPTH
                    || tree::is_conjunction(&self.node(condition)) && self.discards(&out[index + 1..])
                {
                    return;
                }
                self.shader.bodies[then].pop();
                self.shader.bodies[otherwise] = out.split_off(index + 1);
                self.changed = true;
            }
        }
    }

    pub(super) fn push_switch(&mut self, out: &mut Body, selector: ExprId, body: BodyId, stmt: Stmt) {
        let is_label = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Case(_));
        if self.shader.bodies[body].iter().all(|stmt| is_label(stmt) || stmt.kind == StmtKind::Break) {
            self.changed = true;
            return self.push_effects(out, selector, stmt);
        }
        if let Some(taken) = self.taken_case(selector, body) {
            self.changed = true;
            return taken.into_iter().for_each(|stmt| self.push(out, stmt));
        }
        if self.shader.bodies[body].last().is_some_and(is_label) {
            self.shader.bodies[body].push(Stmt { kind: StmtKind::Break, ..stmt });
        }
        out.push(stmt);
    }

    /// The statements that a `switch` on a constant runs, if they can stand without it.
    fn taken_case(&mut self, selector: ExprId, body: BodyId) -> Option<Body> {
        let (value, statements) = (tree::uniform_number(self.shader, selector)?, &self.shader.bodies[body]);
        let (mut matching, mut default) = (None, None);
        for (index, stmt) in statements.iter().enumerate() {
            match stmt.kind {
                StmtKind::Case(Some(label)) if tree::uniform_number(self.shader, label)? == value => {
                    matching = Some(index)
                }
                StmtKind::Case(None) => default = Some(index),
                _ => {}
            }
        }
        let (skipped, rest) = statements.split_at(matching.or(default).unwrap_or(statements.len()));
        let run = rest.iter().take_while(|stmt| stmt.kind != StmtKind::Break);
        let run: Body = run.filter(|stmt| !matches!(stmt.kind, StmtKind::Case(_))).copied().collect();
        (!self.jumps_out(&run, StmtKind::Break)).then_some(())?;
        let declared = |stmt: &Stmt| if let StmtKind::Declare(variable) = stmt.kind { Some(variable) } else { None };
        let skipped: Vec<_> = skipped.iter().filter_map(declared).collect();
        skipped.iter().all(|&it| self.shader.variables[it].qualifiers.storage != Storage::Const).then_some(())?;
        Some(skipped.into_iter().map(|variable| self.shader.declare_local(variable, None)).chain(run).collect())
    }

    /// Whether `statements` hold a `jump`, which is `break` or `continue`, to a statement around them.
    pub(super) fn jumps_out(&self, statements: &[Stmt], jump: StmtKind) -> bool {
        statements.iter().any(|stmt| match stmt.kind {
            StmtKind::Loop(_) => false,
            StmtKind::Switch { .. } if jump == StmtKind::Break => false,
            kind => {
                kind == jump
                    || kind.bodies().into_iter().flatten().any(|body| self.jumps_out(&self.shader.bodies[body], jump))
            }
        })
    }
}
