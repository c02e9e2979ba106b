//! `if`, `?:`, `&&` and `||`, as selection constructs (SPIR-V 1.6, section 2.11).
//!
//! ```glsl
//! if (c) { o = a; x = b; }
//! // becomes, for an output `o` and a local `x`,
//!          OpSelectionMerge %merge None
//!          OpBranchConditional %c %then %merge
//!  %then = OpLabel
//!          OpStore %o %a
//!          OpBranch %merge
//! %merge = OpLabel
//!    %x1 = OpPhi %float %b %then %x0 %header
//! ```
//!
//! Short arms without side effects are flattened:
//!
//! ```glsl
//! if (c) x = -x;
//! // becomes
//!  %1 = OpFNegate %float %x0
//! %x1 = OpSelect %float %c %1 %x0
//! ```

use spirv::{Op, SelectionControl};

use super::Writer;
use super::frame::Edge;
use crate::back::spirv::module::{Id, Purity, ResultDecoration, operands};
use crate::ir::{BodyId, ExprId, Hint, Type};

/// The most instructions, in both arms together, that are run unconditionally to save a branch.
const MAX_SPECULATED: usize = 8;

/// One side of a selection.
#[derive(Clone, Copy)]
pub enum Arm {
    Body(BodyId),
    Expr(ExprId),
    Value(Id),
}

pub fn selection_control(hint: Option<Hint>) -> u32 {
    let control = match hint {
        Some(Hint::Flatten) => SelectionControl::FLATTEN,
        Some(Hint::DontFlatten) => SelectionControl::DONT_FLATTEN,
        _ => SelectionControl::NONE,
    };
    control.bits()
}

impl Writer<'_> {
    /// Runs the first arm if `condition` holds, and else the second. Gives the arm's value, if it has one.
    pub(super) fn write_selection(&mut self, condition: Id, arms: [Arm; 2], hint: Option<Hint>) -> Id {
        let (header, start, merge) = (self.block, self.module.code.len(), self.new_label());
        self.module.statement(Op::SelectionMerge, operands![merge, selection_control(hint)]);
        // Its operands are filled in once it is known whether an arm is empty.
        let branch = self.terminate(Op::BranchConditional, operands![]);
        let checkpoint = self.ssa.checkpoint();
        let (mut targets, mut values, mut edges) = ([Id::NONE; 2], [Id::NONE; 2], Vec::with_capacity(2));
        for side in 0..2 {
            targets[side] = self.new_label();
            self.begin_block(targets[side]);
            values[side] = self.arm(arms[side]);
            // An empty arm needs no block. Only one arm can go without, since a phi tells its edges apart by their
            // blocks.
            if self.module.code.last() == Some(&targets[side]) && targets[0] != merge {
                self.module.code.pop();
                (targets[side], self.block) = (merge, header);
                edges.push(self.edge(checkpoint));
            } else {
                edges.extend(self.jump(merge, checkpoint));
            }
            self.ssa.rewind(checkpoint);
        }
        self.ssa.close(checkpoint);

        // The arms start after the merge instruction and the branch.
        if hint != Some(Hint::DontFlatten) && self.can_flatten(start + 2, &edges, values[0]) {
            // If-conversion: the labels and branches go, and the pure instructions of both arms join the header.
            let mut arms = self.module.code.split_off(start);
            arms.retain(|&id| self.module.instruction(id).purity != Purity::Effect);
            self.module.code.append(&mut arms);
            self.block = header;
            self.merge_ssa_values(&edges, |writer, values| writer.select(condition, values[0], values[1]));
            return self.select(condition, values[0], values[1]);
        }
        self.module.fill(branch, &[condition, targets[0], targets[1]]);
        self.join(merge, &edges);
        self.phi(&edges, &values)
    }

    fn arm(&mut self, arm: Arm) -> Id {
        let outer = self.module.enter_region();
        let value = match arm {
            Arm::Body(body) => {
                self.body(body);
                Id::NONE
            }
            Arm::Expr(expr) => {
                let value = self.value(expr);
                if self.shader.exprs[expr].ty == Type::Void { Id::NONE } else { value }
            }
            Arm::Value(value) => value,
        };
        self.module.leave_region(outer);
        value
    }

    /// Whether both arms, which are the code from `start`, can simply be run, and `OpSelect` can pick their results.
    fn can_flatten(&self, start: usize, edges: &[Edge], value: Id) -> bool {
        let (module, code) = (&self.module, &self.module.code[start..]);
        // Before SPIR-V 1.4, `OpSelect` takes no matrices, arrays or structs.
        let is_selectable =
            |id| matches!(module.op(module.type_of(id)), Op::TypeBool | Op::TypeInt | Op::TypeFloat | Op::TypeVector);
        // Each arm also has a label and a branch.
        edges.len() == 2
            && code.len() <= MAX_SPECULATED + 4
            && code.iter().all(|&id| matches!(module.op(id), Op::Label | Op::Branch) || self.can_speculate(id))
            && (value.is_none() || is_selectable(value))
            && edges.iter().all(|edge| edge.changes.iter().all(|change| is_selectable(change.1)))
    }

    /// Whether an instruction is cheap and defined on any operands, so that it can run without its condition.
    fn can_speculate(&self, id: Id) -> bool {
        let module = &self.module;
        module.instruction(id).purity == Purity::Pure
            && match module.op(id) {
                Op::AccessChain => module.inputs(id).skip(1).all(|index| module.is_constant(index)),
                // A tag marks the load of an image or sampler.
                Op::Load => module.operands(id).len() == 1,
                Op::SDiv | Op::UDiv | Op::SMod | Op::SRem | Op::UMod => false,
                Op::VectorExtractDynamic | Op::VectorInsertDynamic => false,
                op => !(Op::SampledImage as u32..=Op::ImageQuerySamples as u32).contains(&(op as u32)),
            }
    }

    /// `condition ? a : b` on scalars or vectors, component by component if the condition is a vector.
    pub(super) fn select(&mut self, condition: Id, a: Id, b: Id) -> Id {
        if a == b {
            return a;
        }
        let module = &mut self.module;
        let (op, operands): (Op, &[Id]) = match (module.op(a), module.op(b)) {
            (Op::ConstantTrue, Op::ConstantFalse) => return condition,
            (_, Op::ConstantFalse) => (Op::LogicalAnd, &[condition, a]),
            (Op::ConstantTrue, _) => (Op::LogicalOr, &[condition, b]),
            _ => (Op::Select, &[module.splat(condition, module.width(a) as u8), a, b]),
        };
        module.compute(ResultDecoration::None, op, module.type_of(a), operands)
    }
}
