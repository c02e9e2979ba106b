//! Warnings on legal code that works on one GPU and fails on the next.
//!
//! Each lint stays silent where it cannot tell: a missed warning costs less than a wrong one.

mod constants;
mod derivatives;
mod interface;
mod live;
mod returns;
mod uninitialized;
mod unused;

pub use unused::UsedDeclarations;

use self::live::LiveCode;
use crate::context::Context;
use crate::ir::{ExprKind, Shader};
use crate::options::Linkage;

pub fn lint(context: &mut Context, shaders: &[Shader], used: &mut UsedDeclarations) {
    // Nearly no program warns, so only one that does pays for finding out which of its functions are called.
    let before = context.reported();
    check_code(context, shaders, &Vec::from_iter(shaders.iter().map(|_| LiveCode::All)));
    if context.reported() > before {
        context.retract_since(before);
        check_code(context, shaders, &Vec::from_iter(shaders.iter().map(LiveCode::of)));
    }
    if context.options.linkage != Linkage::Separate {
        unused::check(context, shaders, used);
    }
}

fn check_code(context: &mut Context, shaders: &[Shader], live: &[LiveCode]) {
    for (shader, live) in shaders.iter().zip(live) {
        check_expressions(context, shader, live);
        returns::check(context, shader, live);
        uninitialized::check(context, shader, live);
    }
    if context.options.linkage != Linkage::Separate {
        interface::check(context, shaders, live);
    }
}

/// Looks at each node once, in the order of the arena, which is quicker than walking the tree.
fn check_expressions(context: &mut Context, shader: &Shader, live: &LiveCode) {
    let is_es = shader.language.is_es();
    let mut has_derivatives = false;
    for expr in shader.exprs.as_slice() {
        match expr.kind {
            ExprKind::Builtin(builtin, arguments) if live.has_span(expr.span) => {
                has_derivatives |= derivatives::is_explicit_derivative(builtin);
                constants::check_call(context, shader, builtin, arguments, expr.span);
            }
            ExprKind::Binary(_, left, right) | ExprKind::Assign(_, left, right)
                if is_es && live.has_span(expr.span) =>
            {
                constants::check_operands(context, shader, left, right);
            }
            _ => {}
        }
    }
    if is_es {
        constants::check_initializers(context, shader, live);
    }
    if has_derivatives {
        derivatives::check(context, shader, live);
    }
}
