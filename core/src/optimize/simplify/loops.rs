//! Rules for loops. In GLSL ES 1.00 a header keeps its form, which is all that Appendix A allows.

use super::Simplifier;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::optimize::tree;

impl Simplifier<'_, '_> {
    pub(super) fn push_loop(&mut self, out: &mut Body, mut it: Loop, stmt: Stmt) {
        let counter = match self.shader.bodies[it.init][..] {
            [Stmt { kind: StmtKind::Declare(counter), .. }] => Some(counter),
            _ => None,
        };
        // Only a lone counter stays in the header, so that the other passes see the rest as plain statements.
        if counter.is_none() && !self.shader.bodies[it.init].is_empty() {
            self.push_all(out, it.init);
            self.changed = true;
        }
        let runs = self.runs(&it, counter);
        if runs == Some(0) || self.is_idle(&it, counter) {
            self.changed = true;
            return self.push_all(out, it.init);
        }
        // In ES 1.00 an index may be made from a loop's counter, and from no other variable.
        let has_literal_start = |counter: VariableId| {
            self.shader.variables[counter].initializer.is_some_and(|start| tree::is_constant(self.shader, start))
        };
        let can_lose_counter = !self.settings.is_es_100 || counter.is_none_or(has_literal_start);
        if self.settings.is_full && can_lose_counter && self.push_single_run(out, &it, runs == Some(1)) {
            self.changed = true;
            return;
        }
        if self.settings.is_full && !self.settings.is_es_100 {
            self.move_test_to_header(&mut it);
        }
        out.push(Stmt { kind: StmtKind::Loop(it), ..stmt });
    }

    /// How often a loop runs, if its header shows that to be never or once.
    fn runs(&mut self, it: &Loop, counter: Option<VariableId>) -> Option<u32> {
        let condition = it.condition?;
        if let Some(goes_on) = tree::truth(self.shader, condition) {
            return (!goes_on).then_some((it.form == LoopForm::DoWhile).into());
        }
        let (counter, ExprKind::Binary(compare, left, bound)) = (counter?, self.node(condition).kind) else {
            return None;
        };
        let start = self.shader.variables[counter].initializer?;
        let is_counted = tree::is_constant(self.shader, start) && tree::is_constant(self.shader, bound);
        (is_counted && self.node(left).kind == ExprKind::Variable(counter)).then_some(())?;
        let holds_for = |shader: &mut Shader, value| {
            let test = shader.add_like(condition, ExprKind::Binary(compare, value, bound));
            Some(evaluate(shader, test, Mode::Exact)? == [Number::Bool(true)])
        };
        if !holds_for(self.shader, start)? {
            return Some(0);
        }
        let (op, amount) = self.step_of(it, counter)?;
        let next = self.shader.add_like(start, ExprKind::Binary(op, start, amount));
        (!holds_for(self.shader, next)?).then_some(1)
    }

    /// The operator and the constant by which a loop's step, and nothing else, changes `counter`.
    fn step_of(&mut self, it: &Loop, counter: VariableId) -> Option<(BinaryOp, ExprId)> {
        let step = self.node(it.step?);
        let (op, target, amount) = match step.kind {
            ExprKind::Assign(Some(op), target, amount) if tree::is_constant(self.shader, amount) => {
                (op, target, amount)
            }
            ExprKind::Unary(op, target) if op.writes() => {
                let is_up = matches!(op, UnaryOp::PreIncrement | UnaryOp::PostIncrement);
                let one = self.shader.at(step.span).number(step.ty.scalar()?, 1);
                (if is_up { BinaryOp::Add } else { BinaryOp::Subtract }, target, one)
            }
            _ => return None,
        };
        let is_only_write = self.mentions.locals[self.mentions.local(counter)?].writes == 1;
        (self.node(target).kind == ExprKind::Variable(counter) && is_only_write).then_some((op, amount))
    }

    /// Whether a loop does nothing but count.
    fn is_idle(&mut self, it: &Loop, counter: Option<VariableId>) -> bool {
        self.shader.bodies[it.body].is_empty()
            && it.condition.is_some_and(|condition| self.is_pure(condition))
            && counter.is_some_and(|counter| self.step_of(it, counter).is_some())
    }

    /// Appends a loop that cannot run twice as plain statements, if it has no other jumps.
    fn push_single_run(&mut self, out: &mut Body, it: &Loop, runs_once: bool) -> bool {
        let statements = &self.shader.bodies[it.body][..];
        let (kept, test) = match statements {
            [rest @ .., Stmt { kind: StmtKind::Break, .. }] => {
                (rest, it.condition.filter(|_| it.form != LoopForm::DoWhile))
            }
            _ if runs_once => (statements, None),
            _ => return false,
        };
        if self.jumps_out(kept, StmtKind::Break) || self.jumps_out(kept, StmtKind::Continue) {
            return false;
        }
        let count = kept.len();
        self.shader.bodies[it.body].truncate(count);
        self.push_all(out, it.init);
        match test {
            Some(condition) => {
                let otherwise = self.shader.bodies.add(Vec::new());
                let kind = StmtKind::If { condition, then: it.body, otherwise, hint: None };
                self.push(out, Stmt { kind, span: self.node(condition).span });
            }
            None => self.push_all(out, it.body),
        }
        true
    }

    /// `for (; !c;) x;` for `while (true) { if (c) break; x; }`.
    fn move_test_to_header(&mut self, it: &mut Loop) {
        if it.condition.is_some_and(|condition| tree::truth(self.shader, condition) == Some(true)) {
            (it.form, it.condition) = (LoopForm::For, None);
        }
        if it.condition.is_none()
            && let Some(StmtKind::If { condition, then, otherwise, .. }) =
                self.shader.bodies[it.body].first().map(|it| it.kind)
            && let ([Stmt { kind: StmtKind::Break, .. }], []) =
                (&self.shader.bodies[then][..], &self.shader.bodies[otherwise][..])
            && let Some(goes_on) = self.negation(condition)
        {
            self.shader.bodies[it.body].remove(0);
            it.condition = Some(goes_on);
            self.changed = true;
        }
    }
}
