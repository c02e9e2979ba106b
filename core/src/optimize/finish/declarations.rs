//! Moves a declaration up beside an earlier one of its type, so that the printer can merge the two.

use crate::ir::*;
use crate::optimize::Optimizer;
use crate::optimize::effects::{CONTROL, Effects};

/// How many statements a declaration may pass, which keeps a long body linear.
const REACH: usize = 12;

impl Optimizer<'_> {
    /// Reorders the indexed function, whose index is then out of date.
    pub(super) fn gather_declarations(&mut self) {
        let mut bodies: Vec<_> =
            self.mentions.sites.iter().filter(|it| it.is_statement && it.index == 1).map(|it| it.body).collect();
        bodies.dedup();
        for body in bodies {
            let old = std::mem::take(&mut self.shader.bodies[body]);
            let mut new: Body = Vec::with_capacity(old.len());
            for stmt in old {
                let position = if let StmtKind::Declare(id) = stmt.kind { self.better_place(&new, id) } else { None };
                new.insert(position.unwrap_or(new.len()), stmt);
            }
            self.shader.bodies[body] = new;
        }
    }

    /// The position in `earlier`, right after a declaration like it, to which that of `variable` can move.
    fn better_place(&self, earlier: &[Stmt], variable: VariableId) -> Option<usize> {
        let shader = &*self.shader;
        let own = &shader.variables[variable];
        let is_alike = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Declare(id) if shader.variables[id].ty == own.ty && shader.variables[id].qualifiers == own.qualifiers);
        let position =
            earlier.len() - earlier.iter().rev().take(REACH).position(is_alike).filter(|&distance| distance > 0)?;
        let passed = &earlier[position..];
        passed.iter().all(|stmt| !matches!(stmt.kind, StmtKind::Case(_))).then_some(())?;
        let Some(value) = own.initializer else { return Some(position) };
        let (mut between, mut needs_passed) = (Effects::NONE, false);
        for stmt in passed {
            // Past a branch, it might be evaluated where it was not before.
            matches!(stmt.kind, StmtKind::Declare(_) | StmtKind::Expr(_)).then_some(())?;
            between |= self.effects.of_statement(shader, &stmt.kind);
        }
        shader.walk_expr(value, &mut |expr| {
            if let ExprKind::Variable(id) = shader.exprs[expr].kind {
                needs_passed |= passed.iter().any(|stmt| stmt.kind == StmtKind::Declare(id));
            }
        });
        (!needs_passed && between.writes & CONTROL == 0 && !self.effects_of(value).conflicts(&between))
            .then_some(position)
    }
}
