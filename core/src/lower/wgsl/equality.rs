//! WGSL compares no struct or array, so each such type gets a function.
//!
//! ```glsl
//! p == q  // of `struct S { vec2 at; int counts[4]; }`
//! // becomes a call of
//! bool equal(S a, S b) { if (a.at != b.at) return false; if (a.counts != b.counts) return false; return true; }
//! ```

use std::collections::HashMap;

use crate::ir::*;
use crate::lower::pass::Pass;

#[derive(Default)]
pub struct Equality(HashMap<Type, FunctionId>);

impl Equality {
    /// A call that says whether the two operands are equal.
    pub fn call(&mut self, pass: &mut Pass, operands: [ExprId; 2]) -> ExprId {
        let Expr { ty, span, .. } = pass.shader.exprs[operands[0]];
        let function = *self.0.entry(ty).or_insert_with(|| {
            let [a, b] = ["a", "b"].map(|name| pass.add_parameter(name, ty, span));
            let body = pass.for_each_part(ty, span, &mut |pass, part| {
                let mut at = pass.shader.at(span);
                let [left, right] = [a, b].map(|whole| {
                    let whole = at.variable(whole);
                    part.of(&mut at, whole)
                });
                let (differs, no) = (at.compare(BinaryOp::NotEqual, left, right), at.bool(false));
                let leave = vec![at.stmt(StmtKind::Return(Some(no)))];
                at.if_then(differs, leave)
            });
            let yes = pass.shader.at(span).bool(true);
            pass.add_function("equal", &[a, b], body, Some(yes), span)
        });
        pass.shader.at(span).call(function, &operands)
    }
}
