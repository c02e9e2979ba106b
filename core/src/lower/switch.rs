//! `switch` becomes a sequence of `if`s on a copy of the selector. A case that falls through sets the copy to the next
//! label. If a `break` leaves a case early, the sequence stands in a loop that runs once.
//!
//! ```glsl
//! switch (i) { case 1: x = 1.0; case 2: x += 2.0; break; default: x = 3.0; }
//! // becomes
//! int selector = i;
//! if (selector == 1) { x = 1.0; selector = 2; }
//! if (selector == 2) { x += 2.0; }
//! if (!(selector == 1 || selector == 2)) { x = 3.0; }
//! ```

use super::pass::Pass;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;
use crate::slices::Sort;
use crate::source::{Name, Span};

pub fn lower(pass: &mut Pass) {
    let [selector_name, counter_name, flag_name] = ["selector", "once", "continued"].map(|name| pass.name(name));
    pass.shader.rewrite_statements(&mut |shader, stmt, out| {
        let StmtKind::Switch { selector, body, .. } = stmt.kind else { return out.push(stmt) };
        let block =
            SwitchLowering { shader, span: stmt.span, selector_name, counter_name, flag_name }.switch(selector, body);
        out.push(Stmt { kind: StmtKind::Block(shader.bodies.add(block)), ..stmt });
    });
}

/// Labels in a row, and the statements up to the next label.
#[derive(Default)]
struct Case {
    labels: Vec<i64>,
    is_default: bool,
    body: Body,
}

struct SwitchLowering<'a> {
    shader: &'a mut Shader,
    span: Span,
    selector_name: Name,
    counter_name: Name,
    flag_name: Name,
}

impl SwitchLowering<'_> {
    fn switch(&mut self, selector: ExprId, body: BodyId) -> Body {
        let (copy, declaration) = self.shader.at(self.span).local(self.selector_name, selector);
        let mut block = vec![declaration];
        let cases = self.cases(body, &mut block);
        let mut labels: Vec<_> = cases.iter().flat_map(|case| case.labels.iter().copied()).collect();
        labels.order_by(|&it| it);
        // To fall through into a case, the selector takes its first label; for `default`, a value that no case has.
        let unlisted = (0..).find(|value| labels.binary_search(value).is_err()).unwrap_or_default();
        let entries: Vec<_> = cases.iter().map(|case| case.labels.first().copied().unwrap_or(unlisted)).collect();

        let mut tests = Body::new();
        for (index, Case { labels: own, is_default, mut body }) in cases.into_iter().enumerate() {
            match (body.last().map(|stmt| stmt.kind), entries.get(index + 1)) {
                (Some(StmtKind::Break), _) => _ = body.pop(),
                (Some(StmtKind::Continue | StmtKind::Return(_)), _) | (_, None) => {}
                (_, Some(&next)) => {
                    let next = self.label_constant(copy, next);
                    body.push(self.shader.at(self.span).store(copy, next));
                }
            }
            let condition = if is_default {
                let others: Vec<_> = labels.iter().copied().filter(|label| !own.contains(label)).collect();
                // Not `x != 1 && x != 2`: Adreno has miscompiled `&&` ahead of a `discard`.
                let is_listed = self.is_among(copy, &others);
                self.shader.at(self.span).expr(ExprKind::Unary(UnaryOp::Not, is_listed), Type::BOOL)
            } else {
                self.is_among(copy, &own)
            };
            tests.push(self.shader.at(self.span).if_then(condition, body));
        }
        let tests = self.shader.bodies.add(tests);
        if self.jumps(tests, StmtKind::Break).is_empty() {
            block.append(&mut self.shader.bodies[tests]);
        } else {
            self.run_once(tests, &mut block);
        }
        block
    }

    /// Splits a switch's body at its labels. Later cases see a case's declarations, so those move to `block`.
    fn cases(&mut self, body: BodyId, block: &mut Body) -> Vec<Case> {
        let mut cases = vec![Case::default()];
        for stmt in std::mem::take(&mut self.shader.bodies[body]) {
            if matches!(stmt.kind, StmtKind::Case(_)) && !cases[cases.len() - 1].body.is_empty() {
                cases.push(Case::default());
            }
            let Some(case) = cases.last_mut() else { continue };
            match stmt.kind {
                StmtKind::Case(None) => case.is_default = true,
                StmtKind::Case(Some(label)) => {
                    let value = evaluate(self.shader, label, Mode::Defaults).and_then(|value| value[0].integer());
                    case.labels.extend(value.map(|value| value as i64));
                }
                StmtKind::Declare(id) => {
                    block.push(stmt);
                    if self.shader.variables[id].constancy == Constancy::Runtime {
                        case.body.extend(self.shader.detach_initializer(id));
                    }
                }
                _ => case.body.push(stmt),
            }
        }
        cases
    }

    fn label_constant(&mut self, like: VariableId, value: i64) -> ExprId {
        let ty = self.shader.variables[like].ty;
        let number = if ty == Type::INT { Number::Int(value) } else { Number::Uint(value as u64) };
        self.shader.at(self.span).constant(ty, &[number])
    }

    /// Whether `variable` is one of `values`, as a balanced tree so that many labels do not nest deeply.
    fn is_among(&mut self, variable: VariableId, values: &[i64]) -> ExprId {
        let (op, left, right) = match *values {
            [] => return self.shader.at(self.span).bool(false),
            [value] => {
                (BinaryOp::Equal, self.shader.at(self.span).variable(variable), self.label_constant(variable, value))
            }
            _ => {
                let (left, right) = values.split_at(values.len().div_ceil(2));
                (BinaryOp::Or, self.is_among(variable, left), self.is_among(variable, right))
            }
        };
        self.shader.at(self.span).compare(op, left, right)
    }

    /// The bodies that directly hold a `jump` out of `body`. Inner switches are already lowered, so only loops catch
    /// jumps.
    fn jumps(&self, body: BodyId, jump: StmtKind) -> Vec<BodyId> {
        let statements = &self.shader.bodies[body];
        let inner = statements.iter().filter(|stmt| !matches!(stmt.kind, StmtKind::Loop(_)));
        let inner = inner.flat_map(|stmt| stmt.kind.bodies()).flatten().flat_map(|inner| self.jumps(inner, jump));
        inner.chain(statements.iter().any(|stmt| stmt.kind == jump).then_some(body)).collect()
    }

    /// Appends `for (int once = 0; once < 1; once++) tests`, for `break` to leave. That loop would also catch a
    /// `continue`, which therefore sets a flag, breaks, and is repeated after the loop.
    fn run_once(&mut self, tests: BodyId, block: &mut Body) {
        let mut epilogue = None;
        let continuing = self.jumps(tests, StmtKind::Continue);
        if !continuing.is_empty() {
            let mut at = self.shader.at(self.span);
            let no = at.bool(false);
            let (flag, declaration) = at.local(self.flag_name, no);
            let (condition, jump) = (at.variable(flag), at.stmt(StmtKind::Continue));
            block.push(declaration);
            epilogue = Some(at.if_then(condition, vec![jump]));
            for body in continuing {
                let mut at = self.shader.at(self.span);
                let yes = at.bool(true);
                let leave = [at.store(flag, yes), at.stmt(StmtKind::Break)];
                let statements = &mut self.shader.bodies[body];
                statements.truncate(statements.iter().take_while(|stmt| stmt.kind != StmtKind::Continue).count());
                statements.extend(leave);
            }
        }
        block.push(self.shader.at(self.span).counted_loop(self.counter_name, 1, tests).1);
        block.extend(epilogue);
    }
}
