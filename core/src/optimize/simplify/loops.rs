//! Rules for loops: those that run never or once, or do nothing, go, and a leading test moves into the header.
//!
//! ```glsl
//! for (int i = 0; i < 1; i++) f(a);
//! while (true) { if (x > b) break; g(a); }
//! // becomes
//! f(a);
//! for (; !(x > b);) g(a);
//! ```
//!
//! In GLSL ES 1.00 a header keeps its form, which is all that Appendix A allows.

use super::Simplifier;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::optimize::tree;

/// How often the body of a loop runs, as far as its header shows.
#[derive(Clone, Copy, PartialEq)]
enum TripCount {
    Zero,
    One,
}

impl Simplifier<'_, '_> {
    pub(super) fn push_loop(&mut self, out: &mut Body, mut looped: Loop, stmt: Stmt) {
        let counter = match self.shader.bodies[looped.init][..] {
            [Stmt { kind: StmtKind::Declare(counter), .. }] => Some(counter),
            _ => None,
        };
        // Only a lone counter stays in the header, so that the other passes see the rest as plain statements.
        if counter.is_none() && !self.shader.bodies[looped.init].is_empty() {
            self.push_all(out, looped.init);
            self.changed = true;
        }
        let trip_count = self.trip_count(&looped, counter);
        if trip_count == Some(TripCount::Zero) || self.only_counts(&looped, counter) {
            self.changed = true;
            return self.push_all(out, looped.init);
        }
        // In ES 1.00 an index may be made from a loop's counter, and from no other variable.
        let has_literal_start = |counter: VariableId| {
            self.shader.variables[counter].initializer.is_some_and(|start| tree::is_constant(self.shader, start))
        };
        let can_lose_counter = !self.settings.is_es_100 || counter.is_none_or(has_literal_start);
        if self.settings.is_full && can_lose_counter && self.push_single_run(out, &looped, trip_count) {
            self.changed = true;
            return;
        }
        if self.settings.is_full && !self.settings.is_es_100 {
            self.move_test_to_header(&mut looped);
        }
        out.push(Stmt { kind: StmtKind::Loop(looped), ..stmt });
    }

    /// `None` if the loop may run more than once.
    fn trip_count(&mut self, looped: &Loop, counter: Option<VariableId>) -> Option<TripCount> {
        let condition = looped.condition?;
        match tree::constant_bool(self.shader, condition) {
            Some(true) => return None,
            Some(false) if looped.form == LoopForm::DoWhile => return Some(TripCount::One),
            Some(false) => return Some(TripCount::Zero),
            None => {}
        }
        let counter = counter?;
        let ExprKind::Binary(compare, left, bound) = self.node(condition).kind else { return None };
        let start = self.shader.variables[counter].initializer?;
        let has_constant_bounds = tree::is_constant(self.shader, start) && tree::is_constant(self.shader, bound);
        if !has_constant_bounds || self.node(left).kind != ExprKind::Variable(counter) {
            return None;
        }
        let holds_for = |shader: &mut Shader, value| {
            let test = shader.add_like(condition, ExprKind::Binary(compare, value, bound));
            Some(evaluate(shader, test, Mode::Exact)? == [Number::Bool(true)])
        };
        if !holds_for(self.shader, start)? {
            return Some(TripCount::Zero);
        }
        let (op, amount) = self.step_of(looped, counter)?;
        let next = self.shader.add_like(start, ExprKind::Binary(op, start, amount));
        if holds_for(self.shader, next)? { None } else { Some(TripCount::One) }
    }

    /// The operator and the constant by which a loop's step, and nothing else, changes `counter`.
    fn step_of(&mut self, looped: &Loop, counter: VariableId) -> Option<(BinaryOp, ExprId)> {
        let step = self.node(looped.step?);
        let (op, target, amount) = match step.kind {
            ExprKind::Assign(Some(op), target, amount) if tree::is_constant(self.shader, amount) => {
                (op, target, amount)
            }
            ExprKind::Unary(op, target) if op.writes() => {
                let one = self.shader.at(step.span).number(step.ty.scalar()?, 1);
                (tree::step_operator(op), target, one)
            }
            _ => return None,
        };
        let is_only_write = self.def_use.locals[self.def_use.local(counter)?].writes == 1;
        (self.node(target).kind == ExprKind::Variable(counter) && is_only_write).then_some((op, amount))
    }

    /// Whether a loop does nothing but count.
    fn only_counts(&mut self, looped: &Loop, counter: Option<VariableId>) -> bool {
        self.shader.bodies[looped.body].is_empty()
            && looped.condition.is_some_and(|condition| self.is_pure(condition))
            && counter.is_some_and(|counter| self.step_of(looped, counter).is_some())
    }

    /// Appends a loop that cannot run twice as plain statements, if it has no other jumps.
    fn push_single_run(&mut self, out: &mut Body, looped: &Loop, trip_count: Option<TripCount>) -> bool {
        let statements = &self.shader.bodies[looped.body][..];
        let (kept, test) = match statements {
            // A body that ends in `break` runs once if the first test passes, and a `do` loop has no first test.
            [rest @ .., Stmt { kind: StmtKind::Break, .. }] => {
                (rest, looped.condition.filter(|_| looped.form != LoopForm::DoWhile))
            }
            _ if trip_count == Some(TripCount::One) => (statements, None),
            _ => return false,
        };
        if self.shader.jumps_out(kept, StmtKind::Break) || self.shader.jumps_out(kept, StmtKind::Continue) {
            return false;
        }
        let count = kept.len();
        self.shader.bodies[looped.body].truncate(count);
        self.push_all(out, looped.init);
        match test {
            Some(condition) => {
                let otherwise = self.shader.bodies.add(Vec::new());
                let kind = StmtKind::If { condition, then: looped.body, otherwise, hint: None };
                self.push(out, Stmt { kind, span: self.node(condition).span });
            }
            None => self.push_all(out, looped.body),
        }
        true
    }

    /// `for (; !c;) x;` for `while (true) { if (c) break; x; }`.
    fn move_test_to_header(&mut self, looped: &mut Loop) {
        if looped.condition.is_some_and(|condition| tree::constant_bool(self.shader, condition) == Some(true)) {
            (looped.form, looped.condition) = (LoopForm::For, None);
        }
        if looped.condition.is_none()
            && let Some(StmtKind::If { condition, then, otherwise, .. }) =
                self.shader.bodies[looped.body].first().map(|first| first.kind)
            && let ([Stmt { kind: StmtKind::Break, .. }], []) =
                (&self.shader.bodies[then][..], &self.shader.bodies[otherwise][..])
            && let Some(goes_on) = self.negation(condition)
        {
            self.shader.bodies[looped.body].remove(0);
            looped.condition = Some(goes_on);
            self.changed = true;
        }
    }
}
