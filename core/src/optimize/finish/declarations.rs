//! Moves a declaration up beside an earlier one of its type, so that the printer can merge the two.
//!
//! ```glsl
//! float x = sin(a); vec4 p = v * b; float y = cos(b);
//! // becomes
//! float x = sin(a), y = cos(b); vec4 p = v * b;
//! ```

use crate::ir::*;
use crate::optimize::effects::{CONTROL, Effects};
use crate::optimize::{Optimizer, tree};

/// How many statements a declaration may pass, which keeps a long body linear.
const MAX_DISTANCE: usize = 12;

impl Optimizer<'_> {
    /// Reorders `body`, and the bodies within it.
    pub(super) fn group_declarations(&mut self, body: BodyId) {
        let mut statements = std::mem::take(&mut self.shader.bodies[body]);
        for index in 0..statements.len() {
            let kind = statements[index].kind;
            if let StmtKind::Declare(id) = kind
                && let Some(position) = self.position_beside_like(&statements[..index], id)
            {
                statements[position..=index].rotate_right(1);
            }
            kind.bodies().into_iter().flatten().for_each(|inner| self.group_declarations(inner));
        }
        self.shader.bodies[body] = statements;
    }

    /// The position in `earlier`, right after a declaration like it, to which that of `variable` can move.
    fn position_beside_like(&self, earlier: &[Stmt], variable: VariableId) -> Option<usize> {
        let shader = &*self.shader;
        let own = &shader.variables[variable];
        let is_alike = |stmt: &Stmt| {
            let StmtKind::Declare(id) = stmt.kind else { return false };
            shader.variables[id].ty == own.ty && shader.variables[id].qualifiers == own.qualifiers
        };
        let distance = earlier.iter().rev().take(MAX_DISTANCE).position(is_alike)?;
        let position = earlier.len() - distance;
        let passed = &earlier[position..];
        if passed.is_empty() || passed.iter().any(tree::is_label) {
            return None;
        }
        let Some(value) = own.initializer else { return Some(position) };
        if !self.can_bring_forward(own.ty, passed.len()) {
            return None;
        }
        let (mut between, mut needs_passed) = (Effects::NONE, false);
        for stmt in passed {
            // Past a branch, it might be evaluated where it was not before.
            if !matches!(stmt.kind, StmtKind::Declare(_) | StmtKind::Expr(_)) {
                return None;
            }
            between |= self.effects.of_statement(shader, &stmt.kind);
        }
        // A variable that never changes has no alias class, so the effects do not show that it is declared on the way.
        shader.walk_expr(value, &mut |expr| {
            if let ExprKind::Variable(id) = shader.exprs[expr].kind {
                needs_passed |= passed.iter().any(|stmt| stmt.kind == StmtKind::Declare(id));
            }
        });
        if needs_passed || between.writes & CONTROL != 0 || self.effects_of(value).conflicts(&between) {
            return None;
        }
        Some(position)
    }
}
