//! `switch`, as `OpSwitch` with a block for each run of labels.
//!
//! ```glsl
//! switch (n) { case 1: x = -x; case 2: x *= x; }
//! // becomes
//!          OpSelectionMerge %merge None
//!          OpSwitch %n %merge 1 %one 2 %two
//!   %one = OpLabel
//!    %x1 = OpFNegate %float %x0
//!          OpBranch %two
//!   %two = OpLabel
//!    %x2 = OpPhi %float %x0 %header %x1 %one
//!    %x3 = OpFMul %float %x2 %x2
//!          OpBranch %merge
//! %merge = OpLabel
//!    %x4 = OpPhi %float %x3 %two %x0 %header
//! ```

use spirv::Op;

use super::Writer;
use super::frame::{Edge, Jump, JumpTarget};
use super::selection::selection_control;
use crate::back::spirv::module::{Operand, operands};
use crate::ir::eval::{self, Mode};
use crate::ir::{BodyId, ExprId, Hint, Stmt, StmtKind};

impl Writer<'_> {
    pub(super) fn switch(&mut self, selector: ExprId, body: BodyId, hint: Option<Hint>) {
        let (selector, stmts) = (self.value(selector), &self.shader.bodies[body]);
        // A variable that one case declares is in scope in those that follow.
        for stmt in stmts {
            if let StmtKind::Declare(variable) = stmt.kind {
                self.initialize(variable, None);
            }
        }
        let (header, merge) = (self.block, self.new_label());
        self.module.statement(Op::SelectionMerge, operands![merge, selection_control(hint)]);
        let switch = self.terminate(Op::Switch, operands![]);
        let checkpoint = self.ssa.checkpoint();
        // The edge straight from `OpSwitch`, along which nothing has changed.
        let direct = || Edge { from: header, changes: Vec::new() };
        // The second operand is the default target, which is the merge block until a `default` label is met.
        let mut operands = vec![selector.into(), merge.into()];
        let is_label = |stmt: &Stmt| matches!(stmt.kind, StmtKind::Case(_));
        let mut exits = self.with_jump_target(Jump::Break, JumpTarget::new(merge, checkpoint), |writer| {
            for case in stmts.chunk_by(|a, b| is_label(a) || !is_label(b)) {
                let label = writer.new_label();
                // The second edge is the fall-through from the case before.
                let edges: Vec<Edge> = [direct()].into_iter().chain(writer.jump(label, checkpoint)).collect();
                writer.ssa.rewind(checkpoint);
                let outer = writer.module.enter_region();
                writer.join(label, &edges);
                for stmt in case {
                    match stmt.kind {
                        StmtKind::Case(Some(value)) => operands.extend(writer.case_words(value).chain([label.into()])),
                        StmtKind::Case(None) => operands[1] = label.into(),
                        _ if writer.block.is_none() => break,
                        _ => writer.statement(stmt),
                    }
                }
                writer.module.leave_region(outer);
            }
        });
        if operands[1] == merge.into() {
            exits.push(direct());
        }
        self.module.fill(switch, &operands);
        self.ssa.close(checkpoint);
        self.join(merge, &exits);
    }

    /// A label as the literal of `OpSwitch`, which is as wide as the selector's type.
    fn case_words(&self, value: ExprId) -> impl Iterator<Item = Operand> + use<> {
        let number = eval::evaluate(self.shader, value, Mode::Defaults).and_then(|numbers| numbers[0].integer());
        let bits = number.unwrap_or(0) as u64;
        let is_wide = self.shader.exprs[value].ty.scalar().is_some_and(|scalar| scalar.bits() == 64);
        [bits as u32].into_iter().chain(is_wide.then_some((bits >> 32) as u32)).map(Operand::Literal)
    }
}
