//! A browser refuses a barrier unless its own analysis proves that the whole work group reaches it (WGSL, section 15.2).
//!
//! GLSL asks only that this be true. So a condition that leads to a barrier, and that is read from memory, is passed
//! through `workgroupUniformLoad`, which the analysis trusts. One that depends on the invocation is refused.
//!
//! ```glsl
//! for (int i = 0; i < counts.steps; i++) barrier();  // `counts` is a writable buffer
//! // becomes
//! for (int i = 0; bool(broadcast(uint(i < counts.steps))); i++) barrier();
//! ```

mod guards;
mod values;

use values::Uniformity;

use crate::ir::*;
use crate::lower::pass::Pass;
use crate::source::Span;

/// It needs each call with a side effect to be evaluated whenever its statement is, as `side_effects` leaves them.
pub fn lower(pass: &mut Pass) {
    let conditions = guards::find(pass.shader);
    if conditions.is_empty() {
        return;
    }
    let (levels, mut broadcast) = (values::of(pass.shader, &conditions), None);
    for (condition, level) in conditions.into_iter().zip(levels) {
        let node = pass.shader.exprs[condition];
        match level {
            Uniformity::Proven => {}
            Uniformity::Presumed => {
                let function = *broadcast.get_or_insert_with(|| add_broadcast(pass, node.span));
                let (value, mut at) = (pass.shader.exprs.add(node), pass.shader.at(node.span));
                let value = at.convert(value, Type::UINT);
                let value = at.call(function, &[value]);
                let value = at.convert(value, node.ty);
                pass.shader.replace_expr(condition, value);
            }
            Uniformity::Varying => {
                pass.context
                    .refuse_for_wgpu(node.span, "barriers under a condition that may differ within the work group");
            }
        }
    }
}

/// Every invocation stores the same value, atomically so that they do not race, and all load it.
fn add_broadcast(pass: &mut Pass, span: Span) -> FunctionId {
    let qualifiers =
        Qualifiers { storage: Storage::Shared, flags: Flags::ATOMIC | Flags::BROADCAST, ..Qualifiers::default() };
    let (shared, parameter) =
        (pass.add_global("agreed", Type::UINT, qualifiers, span), pass.add_parameter("value", Type::UINT, span));
    let mut at = pass.shader.at(span);
    let (value, result) = (at.variable(parameter), at.variable(shared));
    let body = vec![at.store(shared, value)];
    pass.add_function("broadcast", &[parameter], body, Some(result), span)
}
