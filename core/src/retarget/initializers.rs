//! Initializers that the target cannot have where they stand.

use super::{Pass, arrays};
use crate::eval::{Mode, evaluate};
use crate::ir::*;
use crate::language::feature;

pub fn lower(pass: &mut Pass) {
    if pass.loses(&feature::RUNTIME_CONST) {
        for id in pass.shader.variables.ids() {
            let variable = &mut pass.shader.variables[id];
            if variable.qualifiers.storage == Storage::Const && variable.constancy == Constancy::Runtime {
                variable.qualifiers.storage = Storage::Plain;
            }
        }
    }
    Pass::declare_additions(pass);
    let mut prologue = Body::new();
    for id in pass.globals() {
        let variable = &pass.shader.variables[id];
        let Some(initializer) = variable.initializer else { continue };
        let has_no_value = pass.lacks(&feature::ARRAY_VALUES) && arrays::holds_array(pass.shader, variable.ty);
        if variable.qualifiers.storage == Storage::Uniform {
            if has_no_value || pass.lacks(&feature::UNIFORM_INITIALIZERS) {
                pass.leave_to_api(id, "initializer");
                let variable = &mut pass.shader.variables[id];
                (variable.initializer, variable.value) = (None, None);
            }
        } else if pass.shader.main.is_some()
            && (has_no_value
                || pass.lacks(&feature::RUNTIME_GLOBAL_INITIALIZERS) && !is_constant(pass.shader, initializer))
        {
            prologue.extend(detach(pass.shader, id));
        }
    }
    pass.wrap_main(prologue, Body::new());
}

/// Whether `expr` is a constant expression.
pub fn is_constant(shader: &Shader, expr: ExprId) -> bool {
    let mut reads_variable = false;
    shader.walk_expr(expr, &mut |inner| {
        if let ExprKind::Variable(id) = shader.exprs[inner].kind {
            reads_variable |= shader.variables[id].constancy == Constancy::Runtime;
        }
    });
    !reads_variable && evaluate(shader, expr, Mode::Defaults).is_some()
}

/// Makes a variable an ordinary one with no initializer, and returns the assignment that does that one's work.
pub fn detach(shader: &mut Shader, id: VariableId) -> Option<Stmt> {
    let variable = &mut shader.variables[id];
    let (initializer, span) = (variable.initializer.take()?, variable.span);
    (variable.qualifiers.storage, variable.constancy, variable.value) = (Storage::Plain, Constancy::Runtime, None);
    variable.usage.written.get_or_insert(span);
    Some(shader.at(span).store(id, initializer))
}
