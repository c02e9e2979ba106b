//! The state of the function being written: its variables, and the jumps that wait for their target.

use super::ssa::Checkpoint;
use crate::back::spirv::module::Id;
use crate::ir::VariableId;

#[derive(Default)]
pub struct Frame {
    /// The stacks of targets for each kind of [`Jump`], the innermost last.
    pub targets: [Vec<JumpTarget>; 2],
    /// The outputs and `out` parameters that are in SSA form, each with the pointer that it is stored to on return.
    pub results: Vec<(VariableId, Id)>,
    /// Its `OpVariable`s, which SPIR-V wants at the start of the first block.
    pub locals: Vec<Id>,
    pub result_type: Id,
    /// Whether the step or the last condition of a loop is being written, from which control must reach the back edge.
    pub is_continuing: bool,
    /// Whether its result is `precise`.
    pub is_precise: bool,
}

/// The kinds of jump that have a target within the function.
#[derive(Clone, Copy)]
pub enum Jump {
    Break,
    Continue,
}

/// A block that `break` or `continue` goes to.
pub struct JumpTarget {
    pub label: Id,
    /// The state of the SSA values at the start of the loop or `switch`.
    pub checkpoint: Checkpoint,
    pub edges: Vec<Edge>,
}

impl JumpTarget {
    pub fn new(label: Id, checkpoint: Checkpoint) -> JumpTarget {
        JumpTarget { label, checkpoint, edges: Vec::new() }
    }
}

/// An edge of the control-flow graph, on its way into a block that has not begun yet.
pub struct Edge {
    pub from: Id,
    /// The SSA values that have changed since the start of the enclosing `if`, loop or `switch`.
    pub changes: Vec<(VariableId, Id)>,
}
