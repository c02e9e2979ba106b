//! Functions that can end without returning a value.
//!
//! ```glsl
//! float sign_of(float x) { if (x > 0.0) return 1.0; } // missing_return
//! ```

use super::live::LiveCode;
use crate::context::Context;
use crate::diagnostics::catalogue::lint::MISSING_RETURN;
use crate::ir::eval::{Mode, evaluate};
use crate::ir::*;

pub(super) fn check(context: &mut Context, shader: &Shader, live: &LiveCode) {
    for function in shader.functions.ids().filter(|&id| live.has_function(id)).map(|id| &shader.functions[id]) {
        if function.result != Type::Void && function.body.is_some_and(|body| reaches_end(shader, body)) {
            let message = format!("`{}` can end without returning a value", context.text(function.name));
            context.report(MISSING_RETURN, function.span, message).note("the result is then undefined");
        }
    }
}

/// Whether control can run off the end of `body`.
fn reaches_end(shader: &Shader, body: BodyId) -> bool {
    // A label can be jumped to, so only the statements after the last one count.
    let mut since_last_label =
        shader.bodies[body].iter().rev().take_while(|stmt| !matches!(stmt.kind, StmtKind::Case(_)));
    since_last_label.all(|stmt| completes(shader, &stmt.kind))
}

/// Whether control can go on to the statement after this one.
fn completes(shader: &Shader, stmt: &StmtKind) -> bool {
    match *stmt {
        StmtKind::Return(_)
        | StmtKind::Discard
        | StmtKind::Terminate
        | StmtKind::EndHit(_)
        | StmtKind::Break
        | StmtKind::Continue => false,
        StmtKind::Block(body) => reaches_end(shader, body),
        StmtKind::If { then, otherwise, .. } => reaches_end(shader, otherwise) || reaches_end(shader, then),
        StmtKind::Switch { body, .. } => {
            let has_default = shader.bodies[body].iter().any(|stmt| stmt.kind == StmtKind::Case(None));
            !has_default || reaches_end(shader, body) || has_break(shader, body)
        }
        StmtKind::Loop(Loop { form, condition, body, .. }) => {
            let is_true =
                |condition| evaluate(shader, condition, Mode::Exact).is_some_and(|value| value == [Number::Bool(true)]);
            let reaches_condition = form != LoopForm::DoWhile || reaches_end(shader, body);
            let can_be_false = || condition.is_some_and(|condition| !is_true(condition));
            reaches_condition && can_be_false() || has_break(shader, body)
        }
        StmtKind::Expr(_) | StmtKind::Declare(_) | StmtKind::Case(_) | StmtKind::Demote => true,
    }
}

/// Whether a `break` leaves the loop or switch whose body this is.
fn has_break(shader: &Shader, body: BodyId) -> bool {
    shader.bodies[body].iter().any(|stmt| match stmt.kind {
        StmtKind::Break => true,
        StmtKind::Loop(_) | StmtKind::Switch { .. } => false,
        kind => kind.bodies().into_iter().flatten().any(|inner| has_break(shader, inner)),
    })
}
