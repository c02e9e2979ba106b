//! Statements, and the loops whose condition or step needs statements of its own.

use std::mem::take;

use super::classify::Traits;
use super::sequencer::Sequencer;
use crate::ir::*;
use crate::source::Span;

impl Sequencer<'_> {
    pub fn function(&mut self, id: FunctionId) {
        let Some(body) = self.shader.functions[id].body else { return };
        self.body(body);
        let mut copies = Body::new();
        for index in 0..self.shader.functions[id].parameters.len() {
            let local = self.shader.functions[id].parameters[index];
            let variable = &self.shader.variables[local];
            if variable.qualifiers.storage == Storage::In && self.written[local.index()] {
                let (span, parameter) = (variable.span, self.shader.variables.add(variable.clone()));
                self.shader.functions[id].parameters[index] = parameter;
                let value = self.shader.at(span).variable(parameter);
                copies.push(self.shader.declare_local(local, Some(value)));
            } else if variable.qualifiers.storage == Storage::Out && !self.sets_first(body, local) {
                // The caller's variable stands in for it, and its old value must not show. WebGL too starts at zero.
                let Variable { ty, span, .. } = *variable;
                let like = Expr { ty, ..self.shader.variable_expr(local, span) };
                let zero = self.declare(like, None, &mut copies);
                let zero = self.shader.at(span).variable(zero);
                copies.push(self.shader.at(span).store(local, zero));
            }
        }
        self.shader.bodies[body].splice(..0, copies);
    }

    /// Whether `body` assigns all of `parameter` before it can read it or return.
    fn sets_first(&self, body: BodyId, parameter: VariableId) -> bool {
        let shader = &*self.shader;
        let is_parameter = |expr: ExprId| shader.exprs[expr].kind == ExprKind::Variable(parameter);
        for stmt in &shader.bodies[body] {
            let (mut mentions, mut returns) = (0, false);
            let mut visit = |stmt: &Stmt| {
                returns |= matches!(stmt.kind, StmtKind::Return(_));
                for root in shader.statement_exprs(&stmt.kind).into_iter().flatten() {
                    shader.walk_expr(root, &mut |expr| mentions += usize::from(is_parameter(expr)));
                }
            };
            visit(stmt);
            stmt.kind.bodies().into_iter().flatten().for_each(|inner| shader.walk_body(inner, &mut visit));
            if mentions > 0 || returns {
                let StmtKind::Expr(expr) = stmt.kind else { return false };
                return mentions == 1
                    && matches!(shader.exprs[expr].kind, ExprKind::Assign(None, target, _) if is_parameter(target));
            }
        }
        false
    }

    fn body(&mut self, id: BodyId) {
        let old = take(&mut self.shader.bodies[id]);
        let mut new = Body::with_capacity(old.len());
        old.into_iter().for_each(|stmt| self.statement(stmt, &mut new));
        self.shader.bodies[id] = new;
    }

    fn statement(&mut self, stmt: Stmt, out: &mut Body) {
        match stmt.kind {
            StmtKind::Expr(expr) => return self.effects(expr, out),
            StmtKind::Loop(repeat) => return self.repeat(repeat, stmt.span, out),
            StmtKind::Return(Some(value)) if self.shader.exprs[value].ty == Type::Void => {
                self.effects(value, out);
                return out.push(Stmt { kind: StmtKind::Return(None), ..stmt });
            }
            StmtKind::Case(_) => {}
            // The writer takes a constant's value, and not its initializer.
            StmtKind::Declare(id) if self.shader.variables[id].constancy <= Constancy::Device => {}
            _ => self.shader.statement_exprs(&stmt.kind).into_iter().flatten().for_each(|expr| self.value(expr, out)),
        }
        stmt.kind.bodies().into_iter().flatten().for_each(|body| self.body(body));
        out.push(stmt);
    }

    fn repeat(&mut self, mut repeat: Loop, span: Span, out: &mut Body) {
        self.body(repeat.init);
        self.body(repeat.body);
        let init = &self.shader.bodies[repeat.init];
        if !matches!(init[..], [Stmt { kind: StmtKind::Declare(id), .. }] if self.is_plain_declaration(id)) {
            out.append(&mut self.shader.bodies[repeat.init]);
        }
        // What runs before each turn, and what runs after each.
        let (mut head, mut tail) = (Body::new(), Body::new());
        if let Some(step) = repeat.step.take() {
            self.effects(step, &mut tail);
            if let [Stmt { kind: StmtKind::Expr(step), .. }] = tail[..]
                && self.is_plain_step(step)
            {
                (repeat.step, tail) = (Some(step), Body::new());
            }
        }
        let continues = self.shader.jumps_out(&self.shader.bodies[repeat.body], StmtKind::Continue);
        // A step that moves into the body must still come ahead of the test.
        let step_moves = continues && !tail.is_empty();
        if let Some(condition) =
            repeat.condition.take_if(|condition| step_moves || self.has(*condition, Traits::STATEMENTS))
        {
            let test = if repeat.form == LoopForm::DoWhile { &mut tail } else { &mut head };
            self.value(condition, test);
            let mut at = self.shader.at(span);
            let leave = vec![at.stmt(StmtKind::Break)];
            test.push(at.branch(condition, Body::new(), leave));
            repeat.form = LoopForm::For;
        }
        // A `continue` would skip what ends the body, so that goes to the start of every turn but the first.
        if continues && !tail.is_empty() {
            let mut at = self.shader.at(span);
            let (yes, no) = (at.bool(true), at.bool(false));
            let (is_first, declaration) = at.local(self.flag_name, yes);
            let (condition, clear) = (at.variable(is_first), at.store(is_first, no));
            out.push(declaration);
            head.insert(0, at.branch(condition, vec![clear], take(&mut tail)));
        }
        let body = &mut self.shader.bodies[repeat.body];
        body.splice(..0, head);
        body.append(&mut tail);
        out.push(Stmt { kind: StmtKind::Loop(repeat), span });
    }

    /// Whether every later transform leaves the declaration as one statement.
    fn is_plain_declaration(&self, id: VariableId) -> bool {
        let Variable { initializer, constancy, .. } = self.shader.variables[id];
        constancy == Constancy::Runtime
            && initializer.is_some_and(|value| self.shader.exprs[value].kind.operation().is_none())
    }

    fn is_plain_step(&self, step: ExprId) -> bool {
        let ExprKind::Assign(_, target, _) = self.shader.exprs[step].kind else { return false };
        matches!(self.shader.exprs[target].kind, ExprKind::Variable(id) if self.shader.variables[id].origin == Origin::Local)
    }
}
