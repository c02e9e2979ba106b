//! Rules for `if` and `switch`: constant conditions, if-conversion to `?:`, and the merging of nested conditions.
//!
//! ```glsl
//! if (c) x = a; else x = b;
//! if (c) { if (d) g(a); }
//! // becomes
//! x = c ? a : b;
//! if (c && d) g(a);
//! ```

use super::{ImplicitJump, Simplifier};
use crate::ir::*;
use crate::optimize::effects::CONTROL;
use crate::optimize::tree::{self, MAX_BODY_DEPTH, MAX_EXPR_DEPTH, is_label};

/// How many statements back the declaration of a conditionally assigned variable is looked for.
const MAX_DECLARATION_DISTANCE: usize = 8;
/// How many levels of blocks and branches a `discard` is looked for in.
const MAX_DISCARD_DEPTH: u32 = 3;

impl Simplifier<'_, '_> {
    pub(super) fn push_if(&mut self, out: &mut Body, stmt: Stmt) {
        let StmtKind::If { mut condition, mut then, mut otherwise, hint } = stmt.kind else { return };
        if let Some(taken) = tree::constant_bool(self.shader, condition) {
            self.changed = true;
            return self.push_all(out, if taken { then } else { otherwise });
        }
        let (has_then, has_else) = (!self.shader.bodies[then].is_empty(), !self.shader.bodies[otherwise].is_empty());
        if !has_then && !has_else {
            self.changed = true;
            return self.push_effects(out, condition, stmt);
        }
        // An attribute such as `[[branch]]` asks for the statement as it is.
        if !self.settings.is_full || hint.is_some() {
            return out.push(stmt);
        }
        // Swapping the branches removes an empty `then`, or a `!`.
        let is_negated = matches!(self.node(condition).kind, ExprKind::Unary(UnaryOp::Not, _));
        if (!has_then || has_else && is_negated)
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
        // After a branch that jumps away, the `else` is needless and its statements move out. Each level then handles
        // all that is within it again, so a chain that nests too deeply keeps its inner part.
        let has_jumped =
            self.nesting.body_depth < MAX_BODY_DEPTH && tree::ends_in_jump(self.shader, &self.shader.bodies[then]);
        let rest = if has_jumped { std::mem::take(&mut self.shader.bodies[otherwise]) } else { Vec::new() };
        out.push(Stmt { kind: StmtKind::If { condition, then, otherwise, hint }, ..stmt });
        self.changed |= !rest.is_empty();
        for stmt in rest {
            self.push(out, stmt);
        }
    }

    /// `condition ? a : b`, unless a driver may refuse it or it would cut an arm to the other's precision.
    pub(super) fn make_select(&mut self, condition: ExprId, a: ExprId, b: ExprId) -> Option<ExprId> {
        let (first, second) = (self.node(a), self.node(b));
        // WebGL bans `?:` on arrays and on structs that hold them.
        if first.ty != second.ty || !tree::is_numeric(first.ty) {
            return None;
        }
        let precision = first.precision.max(second.precision);
        let is_reduced =
            self.settings.has_precision && precision.is_some_and(|own| own < self.settings.highest_precision);
        if is_reduced && !(self.survives_low_precision(a) && self.survives_low_precision(b)) {
            return None;
        }
        if !self.can_nest_deeper(&[condition, a, b]) {
            return None;
        }
        // A driver may evaluate both arms of `?:` in all invocations, which a convergent operation would notice.
        if self.effects_of(a).is_convergent() || self.effects_of(b).is_convergent() {
            return None;
        }
        Some(self.add_simplified(Expr { kind: ExprKind::Select(condition, a, b), precision, ..first }))
    }

    /// Whether an arm of `?:` keeps its value beside one of low precision. A literal takes the other arm's precision.
    fn survives_low_precision(&self, arm: ExprId) -> bool {
        let has_own_precision = self.node(arm).precision.is_some() && !tree::is_constant(self.shader, arm);
        has_own_precision || (-1..=1).any(|value| tree::is_number(self.shader, arm, value))
    }

    /// Whether an operation on `operands` would stay within [`MAX_EXPR_DEPTH`].
    fn can_nest_deeper(&self, operands: &[ExprId]) -> bool {
        operands.iter().all(|&operand| tree::expr_depth(self.shader, operand) < MAX_EXPR_DEPTH)
    }

    /// One statement for `if (condition) a; else b;`.
    fn merge_arms(&mut self, condition: ExprId, a: StmtKind, b: StmtKind) -> Option<StmtKind> {
        match (a, b) {
            (StmtKind::Return(Some(a)), StmtKind::Return(Some(b))) => {
                Some(StmtKind::Return(Some(self.make_select(condition, a, b)?)))
            }
            (StmtKind::Expr(a), StmtKind::Expr(b)) => {
                let ExprKind::Assign(op, target, x) = self.node(a).kind else { return None };
                let ExprKind::Assign(other_op, other_target, y) = self.node(b).kind else { return None };
                if op != other_op || !self.shader.same_expr(target, other_target) {
                    return None;
                }
                // The target will be evaluated ahead of the condition.
                if !self.is_pure(target) || !self.can_swap(condition, target) {
                    return None;
                }
                let kind = ExprKind::Assign(op, target, self.make_select(condition, x, y)?);
                Some(StmtKind::Expr(self.shader.add_like(a, kind)))
            }
            _ => None,
        }
    }

    /// `if (a && b) x;` for `if (a) if (b) x;`.
    fn merge_conditions(&mut self, outer: ExprId, inner: StmtKind) -> Option<StmtKind> {
        let StmtKind::If { condition, then, otherwise, hint: None } = inner else { return None };
        if !self.shader.bodies[otherwise].is_empty() || !self.can_nest_deeper(&[outer, condition]) {
            return None;
        }
        // Adreno has miscompiled `if (a && b) discard;`, and a driver may evaluate `b` in all invocations.
        if self.discards(&self.shader.bodies[then]) || self.effects_of(condition).is_convergent() {
            return None;
        }
        let condition = self.shader.add_like(outer, ExprKind::Binary(BinaryOp::And, outer, condition));
        Some(StmtKind::If { condition, then, otherwise, hint: None })
    }

    /// Whether one of `statements` discards: itself, through a call, or in a block or branch that may yet be flattened.
    pub(super) fn discards(&self, statements: &[Stmt]) -> bool {
        self.discards_within(statements, MAX_DISCARD_DEPTH)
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
        // The declaration moves down to the `if`, past the statements between.
        let distance = out.iter().rev().take(MAX_DECLARATION_DISTANCE).position(is_declaration)?;
        let position = out.len() - 1 - distance;
        let default = self.shader.variables[variable].initializer?;
        let (class, moved) = (self.effects_of(target).reads, self.effects_of(default));
        let mut passed = self.effects_of(condition);
        for stmt in &out[position + 1..] {
            if !matches!(stmt.kind, StmtKind::Declare(_) | StmtKind::Expr(_)) {
                return None;
            }
            passed |= self.effects.of_statement(self.shader, &stmt.kind);
        }
        // The default becomes a lazy operand, so it can have no side effect or derivative.
        let can_move = moved.is_pure() && moved.reads & CONTROL == 0 && !moved.conflicts(&passed);
        let is_read_meanwhile = (passed.reads | self.effects_of(value).reads) & class != 0;
        if !can_move || is_read_meanwhile {
            return None;
        }
        self.shader.variables[variable].initializer = Some(self.make_select(condition, value, default)?);
        Some(out.remove(position).kind)
    }

    /// Appends `return value;`, and merges each `if (c) return a;` right before it, as `return c ? a : value;`.
    pub(super) fn push_return(&mut self, out: &mut Body, mut value: ExprId, stmt: Stmt) {
        while self.settings.is_full
            && let Some(StmtKind::If { condition, then, otherwise, hint: None }) = out.last().map(|last| last.kind)
            && let ([Stmt { kind: StmtKind::Return(Some(early)), .. }], []) =
                (&self.shader.bodies[then][..], &self.shader.bodies[otherwise][..])
            && let Some(select) = self.make_select(condition, *early, value)
        {
            out.pop();
            (value, self.changed) = (select, true);
        }
        out.push(Stmt { kind: StmtKind::Return(Some(value)), ..stmt });
    }

    /// `if (c) { a; } else { b; }` for `if (c) { a; return; } b;` at the end of a function, and so for `continue`.
    pub(super) fn nest_after_guards(&mut self, out: &mut Body, exit: ImplicitJump) {
        for index in (0..out.len()).rev() {
            let StmtKind::If { condition, then, otherwise, .. } = out[index].kind else { continue };
            let is_guard = self.shader.bodies[then].last().is_some_and(|last| exit.is(&last.kind));
            if !is_guard || !self.shader.bodies[otherwise].is_empty() {
                continue;
            }
            let is_too_deep = self.nesting.body_depth + tree::body_depth(self.shader, &out[index..]) >= MAX_BODY_DEPTH;
            // A `discard` must not come to depend on `a && b`.
            if is_too_deep || tree::is_conjunction(&self.node(condition)) && self.discards(&out[index + 1..]) {
                return;
            }
            self.shader.bodies[then].pop();
            self.shader.bodies[otherwise] = out.split_off(index + 1);
            self.changed = true;
        }
    }

    pub(super) fn push_switch(&mut self, out: &mut Body, selector: ExprId, body: BodyId, stmt: Stmt) {
        if self.shader.bodies[body].iter().all(|stmt| is_label(stmt) || stmt.kind == StmtKind::Break) {
            self.changed = true;
            return self.push_effects(out, selector, stmt);
        }
        if let Some(taken) = self.taken_case(selector, body) {
            self.changed = true;
            return taken.into_iter().for_each(|stmt| self.push(out, stmt));
        }
        // The last label needs a statement.
        if self.shader.bodies[body].last().is_some_and(is_label) {
            self.shader.bodies[body].push(Stmt { kind: StmtKind::Break, ..stmt });
        }
        out.push(stmt);
    }

    /// The statements that a `switch` on a constant runs, if they can stand without it.
    fn taken_case(&mut self, selector: ExprId, body: BodyId) -> Option<Body> {
        let (value, statements) = (tree::splat_value(self.shader, selector)?, &self.shader.bodies[body]);
        let (mut matching, mut default) = (None, None);
        for (index, stmt) in statements.iter().enumerate() {
            match stmt.kind {
                StmtKind::Case(Some(label)) if tree::splat_value(self.shader, label)? == value => {
                    matching = Some(index)
                }
                StmtKind::Case(None) => default = Some(index),
                _ => {}
            }
        }
        let (skipped, rest) = statements.split_at(matching.or(default).unwrap_or(statements.len()));
        let run = rest.iter().take_while(|stmt| stmt.kind != StmtKind::Break);
        let run: Body = run.filter(|stmt| !is_label(stmt)).copied().collect();
        if self.shader.jumps_out(&run, StmtKind::Break) {
            return None;
        }
        // What a skipped case declares is still in scope, without its value. A `const` cannot do without one.
        let skipped: Vec<_> = skipped.iter().filter_map(tree::declared_variable).collect();
        if skipped.iter().any(|&id| self.shader.variables[id].qualifiers.storage == Storage::Const) {
            return None;
        }
        Some(skipped.into_iter().map(|variable| self.shader.declare_local(variable, None)).chain(run).collect())
    }
}
