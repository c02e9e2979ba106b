//! `precise`, as the decoration `NoContraction` on each operation that a precise value comes from (GLSL 4.60, section
//! 4.9).
//!
//! ```glsl
//! precise float z = a * b + a;
//! // becomes
//! %1 = OpFMul %float %a %b ; NoContraction
//! %z = OpFAdd %float %1 %a ; NoContraction
//! ```

use spirv::{Decoration, Op};

use super::Module;
use super::instruction::{Id, Instruction, Purity};

impl Module {
    /// Decorates with `NoContraction` the arithmetic that flows into `values`. If some of it passes through memory or a
    /// call, where it cannot be followed, all of the module's arithmetic is decorated.
    pub fn forbid_contraction(&mut self, mut values: Vec<Id>) {
        let mut reached = vec![false; self.instructions.len()];
        while let Some(id) = values.pop() {
            let Instruction { op, purity, ty, .. } = *self.instruction(id);
            // A load that has only its pointer is of memory that nothing writes.
            let is_handle = matches!(self.op(ty), Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage);
            let may_be_stored = op == Op::Load && (purity != Purity::Pure || self.operands(id).len() > 1 && !is_handle);
            let is_untraceable = matches!(op, Op::FunctionCall | Op::FunctionParameter) || may_be_stored;
            if is_untraceable {
                reached.fill(true);
            } else if !std::mem::replace(&mut reached[id.0 as usize], true) {
                values.extend(self.inputs(id));
            }
        }
        for id in (0..reached.len() as u32).map(Id).filter(|id| reached[id.0 as usize]) {
            use Op::*;
            if let FAdd | FSub | FMul | FDiv | FMod | FNegate | Dot | OuterProduct | VectorTimesScalar
            | MatrixTimesScalar | VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix = self.op(id)
            {
                self.decorate(id, None, Decoration::NoContraction, None);
            }
        }
    }
}
