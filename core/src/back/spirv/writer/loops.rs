//! `for`, `while` and `do` loops, as loop constructs (SPIR-V 1.6, section 2.11).
//!
//! ```glsl
//! for (int i = 0; i < n; i++) x *= x;
//! // becomes
//!             OpBranch %header
//!   %header = OpLabel
//!       %x1 = OpPhi %float %x0 %preheader %x2 %continue
//!       %i1 = OpPhi %int %int_0 %preheader %i2 %continue
//!        %c = OpSLessThan %bool %i1 %n
//!             OpLoopMerge %merge %continue None
//!             OpBranchConditional %c %body %merge
//!     %body = OpLabel
//!       %x2 = OpFMul %float %x1 %x1
//!             OpBranch %continue
//! %continue = OpLabel
//!       %i2 = OpIAdd %int %i1 %int_1
//!             OpBranch %header
//!    %merge = OpLabel
//! ```

use spirv::{LoopControl, Op};

use super::Writer;
use super::frame::{Edge, Jump, JumpTarget};
use super::variable_storage::{MAX_MERGES, visit_written};
use crate::back::spirv::module::{Id, Purity, operands};
use crate::ir::{BodyId, ExprId, Hint, Loop, LoopForm, Shader, VariableId};
use crate::slices::Sort;

/// A phi in a loop's header.
struct HeaderPhi {
    variable: VariableId,
    phi: Id,
    /// The variable's value on entering the loop.
    initial: Id,
}

impl Writer<'_> {
    pub(super) fn write_loop(&mut self, stmt: Loop) {
        self.body(stmt.init);
        let preheader = self.block;
        let [header, continue_target, merge] = [self.new_label(), self.new_label(), self.new_label()];
        self.terminate(Op::Branch, operands![header]);
        self.begin_block(header);
        let phis = self.reserve_header_phis(stmt);
        let (checkpoint, outer) = (self.ssa.checkpoint(), self.module.enter_region());
        let exits = self.with_jump_target(Jump::Break, JumpTarget::new(merge, checkpoint), |writer| {
            writer.loop_header(stmt, merge, continue_target);
            let continues =
                writer.with_jump_target(Jump::Continue, JumpTarget::new(continue_target, checkpoint), |writer| {
                    // A `continue` may skip any part of the body, so its results cannot be reused in the continue
                    // block.
                    let outer = writer.module.enter_region();
                    writer.body(stmt.body);
                    writer.module.leave_region(outer);
                });
            writer.ssa.rewind(checkpoint);
            let back_edge = writer.continue_construct(stmt, header, continue_target, &continues);
            for &HeaderPhi { variable, phi, initial } in &phis {
                let next = if continues.is_empty() { initial } else { writer.ssa.get(variable) };
                writer.module.fill(phi, &[initial, preheader, next, back_edge]);
            }
        });
        self.module.leave_region(outer);
        self.ssa.close(checkpoint);
        self.join(merge, &exits);
    }

    /// Gives each variable that the loop may change a phi, whose operands are filled in once the body is written.
    fn reserve_header_phis(&mut self, stmt: Loop) -> Vec<HeaderPhi> {
        let (shader, mut written) = (self.shader, Vec::new());
        let mut visit = |expr| visit_written(shader, expr, &mut |variable| written.push(variable));
        // What is written any deeper is in memory.
        walk_shallow(shader, stmt.body, MAX_MERGES, &mut visit);
        stmt.condition.into_iter().chain(stmt.step).for_each(|expr| shader.walk_expr(expr, &mut visit));
        // A variable in memory, or one that the loop itself declares, has no SSA value here.
        written.retain(|&variable| !self.ssa.get(variable).is_none());
        written.order_by(|variable| variable.index());
        written.dedup();
        let add_phi = |variable| {
            let initial = self.ssa.get(variable);
            let phi = self.module.reserve(Purity::Read, Op::Phi, self.module.type_of(initial));
            self.module.code.push(phi);
            self.ssa.set(variable, phi);
            HeaderPhi { variable, phi, initial }
        };
        written.into_iter().map(add_phi).collect()
    }

    /// Ends the header, tests the condition of a `for` or `while`, and begins the body.
    fn loop_header(&mut self, stmt: Loop, merge: Id, continue_target: Id) {
        // The hints on dependencies would raise the version, and no result depends on them.
        let control = match stmt.hint {
            Some(Hint::Unroll) => LoopControl::UNROLL,
            Some(Hint::DontUnroll) => LoopControl::DONT_UNROLL,
            _ => LoopControl::NONE,
        };
        // `OpLoopMerge` must end the header, so the condition starts in a block of its own in case it has branches.
        let (header, start, test) = (self.block, self.module.code.len(), self.new_label());
        let loop_merge = self.module.statement(Op::LoopMerge, operands![merge, continue_target, control.bits()]);
        self.terminate(Op::Branch, operands![test]);
        self.begin_block(test);
        let Some(condition) = stmt.condition.filter(|_| stmt.form != LoopForm::DoWhile) else { return };
        let (condition, body) = (self.value(condition), self.new_label());
        if self.block == test {
            // It has none, so it moves into the header: the branch and the label go, and `OpLoopMerge` comes after it.
            self.module.code.drain(start..start + 3);
            self.module.code.push(loop_merge);
            self.block = header;
        }
        self.break_unless(condition, body);
        self.begin_block(body);
    }

    /// Writes the step, the condition of a `do`, and the back edge. Returns the block that the back edge leaves.
    fn continue_construct(&mut self, stmt: Loop, header: Id, continue_target: Id, continues: &[Edge]) -> Id {
        let mut condition = None;
        if continues.is_empty() {
            // A loop must have its back edge even if nothing reaches it.
            self.begin_block(continue_target);
        } else {
            self.join(continue_target, continues);
            self.frame.is_continuing = true;
            if let Some(step) = stmt.step {
                self.value(step);
            }
            if stmt.form == LoopForm::DoWhile {
                condition = stmt.condition.map(|condition| self.value(condition));
            }
        }
        self.frame.is_continuing = false;
        let back_edge = self.block;
        match condition {
            Some(condition) => self.break_unless(condition, header),
            None => _ = self.terminate(Op::Branch, operands![header]),
        }
        back_edge
    }

    /// Branches to `onward` if `condition` holds, and else out of the loop.
    fn break_unless(&mut self, condition: Id, onward: Id) {
        if let Some(mut target) = self.frame.targets[Jump::Break as usize].pop() {
            target.edges.push(self.edge(target.checkpoint));
            self.terminate(Op::BranchConditional, operands![condition, onward, target.label]);
            self.frame.targets[Jump::Break as usize].push(target);
        }
    }
}

/// Visits the expressions within `body` that lie under at most `depth` more levels of statements.
fn walk_shallow(shader: &Shader, body: BodyId, depth: usize, visit: &mut dyn FnMut(ExprId)) {
    for stmt in &shader.bodies[body] {
        shader.statement_exprs(&stmt.kind).into_iter().flatten().for_each(|expr| shader.walk_expr(expr, visit));
        if depth == 0 {
            continue;
        }
        for inner in stmt.kind.bodies().into_iter().flatten() {
            walk_shallow(shader, inner, depth - 1, visit);
        }
    }
}
