//! The cost model for run time: how many more values a rewrite may keep live at once, to save bytes.
//!
//! A GPU runs fewer invocations together when each needs more registers, and a driver mostly keeps the order that it is
//! given. Putting off a sum keeps every term of it in a register:
//!
//! ```glsl
//! vec4 a = texture(t, p); sum += a * a; vec4 b = texture(t, q); sum += b * b; ...
//! // must not become
//! vec4 a = texture(t, p), b = texture(t, q), ...; sum = sum + a * a + b * b + ...;
//! ```

use super::Optimizer;
use crate::ir::*;

impl Optimizer<'_> {
    /// Whether `value` may wait until it is read, given that the locals in it must then wait too. Even those that
    /// something else keeps live count, or two sums of the same terms would each excuse the other.
    pub(super) fn can_put_off(&self, value: ExprId) -> bool {
        let (shader, mut waiting, mut lanes) = (&*self.shader, Vec::new(), 0);
        shader.walk_expr(value, &mut |expr| {
            if let ExprKind::Variable(variable) = shader.exprs[expr].kind
                && let Some(operand) = self.def_use.local(variable)
                && !waiting.contains(&operand)
            {
                waiting.push(operand);
                lanes += registers(shader.exprs[expr].ty);
            }
        });
        lanes <= registers(shader.exprs[value].ty) + self.settings.spare_registers
    }

    /// Whether a value of type `ty` may be computed so many statements early. Each of those may be followed by another
    /// value that does the same.
    pub(super) fn can_bring_forward(&self, ty: Type, statements: usize) -> bool {
        statements <= 1 || registers(ty) * statements <= self.settings.spare_registers
    }
}

/// How many scalar registers a value takes. An array or a struct counts for none, as it is seldom in registers.
fn registers(ty: Type) -> usize {
    ty.components().into()
}
