//! Warnings on legal code that works on one GPU and fails on the next.
//!
//! Each lint stays silent where it cannot tell: a missed warning costs less than a wrong one.

mod constants;
mod derivatives;
mod interface;
mod returns;
mod uninitialized;

use crate::context::Context;
use crate::ir::{ExprKind, Shader};
use crate::options::Linkage;

pub fn lint(context: &mut Context, shaders: &[Shader]) {
    for shader in shaders {
        check_expressions(context, shader);
        returns::check(context, shader);
        uninitialized::check(context, shader);
    }
    if context.options.linkage != Linkage::Separate {
        interface::check(context, shaders);
    }
}

/// Looks at each node once, in the order of the arena, which is quicker than walking the tree.
fn check_expressions(context: &mut Context, shader: &Shader) {
    let is_es = shader.language.is_es();
    let mut has_derivatives = false;
    for expr in shader.exprs.as_slice() {
        match expr.kind {
            ExprKind::Builtin(builtin, arguments) => {
                has_derivatives |= derivatives::is_explicit_derivative(builtin);
                constants::check_call(context, shader, builtin, arguments, expr.span);
            }
            ExprKind::Binary(_, left, right) | ExprKind::Assign(_, left, right) if is_es => {
                constants::check_operands(context, shader, left, right);
            }
            _ => {}
        }
    }
    if is_es {
        constants::check_initializers(context, shader);
    }
    if has_derivatives {
        derivatives::check(context, shader);
    }
}
