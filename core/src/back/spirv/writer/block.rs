//! Basic blocks, the edges between them, and the phis where edges meet.

use spirv::Op;

use super::Writer;
use super::frame::{Edge, Jump, JumpTarget};
use super::ssa::Checkpoint;
use crate::back::spirv::module::{Id, Operand, Purity, operands};
use crate::slices::Sort;

impl Writer<'_> {
    /// The id of a block that has not begun yet.
    pub(super) fn new_label(&mut self) -> Id {
        self.module.reserve(Purity::Effect, Op::Label, Id::NONE)
    }

    pub(super) fn begin_block(&mut self, label: Id) {
        self.module.code.push(label);
        self.block = label;
    }

    /// Ends the current block.
    pub(super) fn terminate(&mut self, op: Op, operands: &[Operand]) -> Id {
        self.block = Id::NONE;
        self.module.statement(op, operands)
    }

    /// The edge that leaves the current block, within the construct that began at `checkpoint`.
    pub(super) fn edge(&self, checkpoint: Checkpoint) -> Edge {
        Edge { from: self.block, changes: self.ssa.changes_since(checkpoint) }
    }

    /// Ends the current block with a branch to `target`, if control gets here.
    pub(super) fn jump(&mut self, target: Id, checkpoint: Checkpoint) -> Option<Edge> {
        if self.block.is_none() {
            return None;
        }
        let edge = self.edge(checkpoint);
        self.terminate(Op::Branch, operands![target]);
        Some(edge)
    }

    /// Begins the block that `edges` lead to, with its phis. The SSA values must be as they were at the start of the
    /// construct.
    pub(super) fn join(&mut self, label: Id, edges: &[Edge]) {
        self.begin_block(label);
        if edges.is_empty() {
            self.terminate(Op::Unreachable, operands![]);
        }
        self.merge_ssa_values(edges, |writer, values| writer.phi(edges, values));
    }

    /// Sets each variable that an edge changes to what `merge` makes of its values along the edges.
    pub(super) fn merge_ssa_values(&mut self, edges: &[Edge], merge: impl Fn(&mut Self, &[Id]) -> Id) {
        let mut changes = Vec::new();
        for (index, edge) in edges.iter().enumerate() {
            changes.extend(edge.changes.iter().map(|&(variable, value)| (variable, index, value)));
        }
        changes.order_by(|change| change.0.index());
        for changes in changes.chunk_by(|a, b| a.0 == b.0) {
            let mut values = vec![self.ssa.get(changes[0].0); edges.len()];
            changes.iter().for_each(|&(_, index, value)| values[index] = value);
            let value = merge(self, &values);
            self.ssa.set(changes[0].0, value);
        }
    }

    /// The value that is `values[i]` along `edges[i]`.
    pub(super) fn phi(&mut self, edges: &[Edge], values: &[Id]) -> Id {
        if values.iter().all(|&value| value == values[0]) {
            return values[0];
        }
        let pairs: Vec<Id> = values.iter().zip(edges).flat_map(|(&value, edge)| [value, edge.from]).collect();
        self.module.read(Op::Phi, self.module.type_of(values[0]), &pairs)
    }

    /// Jumps to the innermost target of `break` or `continue`, if control gets here.
    pub(super) fn jump_to_innermost(&mut self, jump: Jump) {
        if let Some(mut target) = self.frame.targets[jump as usize].pop() {
            target.edges.extend(self.jump(target.label, target.checkpoint));
            self.frame.targets[jump as usize].push(target);
        }
    }

    /// Runs `write` with `target` as the innermost of its kind, and then falls into it. Returns all the edges to it.
    pub(super) fn with_jump_target(
        &mut self,
        jump: Jump,
        target: JumpTarget,
        write: impl FnOnce(&mut Self),
    ) -> Vec<Edge> {
        self.frame.targets[jump as usize].push(target);
        write(self);
        self.jump_to_innermost(jump);
        self.frame.targets[jump as usize].pop().map(|target| target.edges).unwrap_or_default()
    }
}
