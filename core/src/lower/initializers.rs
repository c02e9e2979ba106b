//! Initializers of globals that the target does not allow. Those of uniforms are left to the application, and the
//! others move into `main`.
//!
//! ```glsl
//! float y = x * 2.0;
//! void main() { ... }
//! // becomes, in ES, where `x` is a uniform,
//! float y;
//! void main() { y = x * 2.0; ... }
//! ```

use super::arrays;
use super::pass::Pass;
use crate::ir::*;
use crate::language::feature;

pub fn lower(pass: &mut Pass) {
    let mut prologue = Body::new();
    for id in pass.globals() {
        let variable = &pass.shader.variables[id];
        let Some(initializer) = variable.initializer else { continue };
        let is_unsupported_array = pass.lacks(&feature::ARRAY_VALUES) && arrays::holds_array(pass.shader, variable.ty);
        if variable.qualifiers.storage == Storage::Uniform {
            if is_unsupported_array || pass.lacks(&feature::UNIFORM_INITIALIZERS) {
                pass.leave_to_api(id, "initializer");
                let variable = &mut pass.shader.variables[id];
                (variable.initializer, variable.value) = (None, None);
            }
            continue;
        }
        // Once one has moved into `main`, those after it follow, so that they keep their order.
        let can_run_here = prologue.is_empty() && !pass.lacks(&feature::RUNTIME_GLOBAL_INITIALIZERS);
        let can_stay = !is_unsupported_array && (can_run_here || pass.shader.is_constant_expression(initializer));
        if !can_stay && pass.shader.main.is_some() {
            prologue.extend(pass.shader.detach_initializer(id));
        }
    }
    let name = pass.name("shader_main");
    pass.shader.wrap_main(prologue, Body::new(), name);
}

/// Takes `const` off each variable whose initializer is not a constant expression. GLSL 4.20 allows that in the source,
/// and a transform may have put a call or a variable there.
///
/// An array length that is no longer constant cannot be mended, and is refused.
pub fn demote_constants(pass: &mut Pass) {
    let shader = &mut *pass.shader;
    // A constant mentions only earlier ones, so one sweep settles them all.
    for id in shader.variables.ids() {
        let Variable { initializer: Some(value), ref qualifiers, .. } = shader.variables[id] else { continue };
        if qualifiers.storage == Storage::Const && !shader.is_constant_expression(value) {
            let variable = &mut shader.variables[id];
            (variable.qualifiers.storage, variable.constancy, variable.value) =
                (Storage::Plain, Constancy::Runtime, None);
        }
    }
    for id in shader.arrays.ids() {
        if let Length::Symbolic(length, _) = pass.shader.arrays[id].length
            && !pass.shader.is_constant_expression(length)
        {
            pass.refuse(
                pass.shader.exprs[length].span,
                "an array length that is computed in this way from a device's limit",
            );
        }
    }
}
