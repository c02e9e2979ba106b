//! The conditions that decide whether an invocation reaches a barrier.

use std::collections::HashSet;

use crate::ir::*;
use crate::language::builtins::{Barrier, Operation};

pub fn find(shader: &Shader) -> Vec<ExprId> {
    let mut finder = Finder { shader, waiting: HashSet::new(), conditions: Vec::new() };
    for function in shader.callees_first() {
        let Some(body) = shader.functions[function].body else { continue };
        if finder.waits_within(body) {
            finder.body(body, Jumps::empty());
            finder.waiting.insert(function);
        }
    }
    finder.conditions
}

bitflags::bitflags! {
    #[derive(Clone, Copy)]
    struct Jumps: u8 {
        const BREAK = 1;
        const CONTINUE = 2;
        const RETURN = 4;
    }
}

struct Finder<'a> {
    shader: &'a Shader,
    /// The functions that hold a barrier, or call one that does.
    waiting: HashSet<FunctionId>,
    conditions: Vec<ExprId>,
}

impl Finder<'_> {
    /// `skipping` are the jumps out of `body` that would pass over a barrier outside it.
    fn body(&mut self, body: BodyId, mut skipping: Jumps) {
        for stmt in self.shader.bodies[body].iter().rev() {
            let waits = self.waits_in(stmt);
            let is_guard = waits || self.jumps(stmt).intersects(skipping);
            let (condition, within) = match stmt.kind {
                StmtKind::If { condition, .. } => (Some(condition), skipping),
                // Once the invocations must agree on how often a loop runs, every way out of it counts.
                StmtKind::Loop(Loop { condition, .. }) => (condition, Jumps::all()),
                StmtKind::Switch { selector, .. } => (Some(selector), skipping | Jumps::BREAK),
                _ => (None, skipping),
            };
            if is_guard {
                self.conditions.extend(condition);
                stmt.kind.bodies().into_iter().flatten().for_each(|inner| self.body(inner, within));
            }
            if waits {
                skipping = Jumps::all();
            }
        }
    }

    /// The jumps that leave `stmt`.
    fn jumps(&self, stmt: &Stmt) -> Jumps {
        let inner = stmt.kind.bodies().into_iter().flatten().flat_map(|body| &self.shader.bodies[body]);
        let within = inner.fold(Jumps::empty(), |jumps, inner| jumps | self.jumps(inner));
        match stmt.kind {
            StmtKind::Break => Jumps::BREAK,
            StmtKind::Continue => Jumps::CONTINUE,
            StmtKind::Return(_) => Jumps::RETURN,
            StmtKind::Loop(_) => within & Jumps::RETURN,
            StmtKind::Switch { .. } => within - Jumps::BREAK,
            _ => within,
        }
    }

    fn waits_within(&self, body: BodyId) -> bool {
        self.shader.bodies[body].iter().any(|stmt| self.waits_in(stmt))
    }

    fn waits_in(&self, stmt: &Stmt) -> bool {
        let mut waits = false;
        for expr in self.shader.statement_exprs(&stmt.kind).into_iter().flatten() {
            self.shader.walk_expr(expr, &mut |inner| {
                waits |= match self.shader.exprs[inner].kind {
                    ExprKind::Call(function, _) => self.waiting.contains(&function),
                    kind => kind.operation() == Some(Operation::Barrier(Barrier::WorkGroup)),
                };
            });
        }
        waits || stmt.kind.bodies().into_iter().flatten().any(|body| self.waits_within(body))
    }
}
