//! The current value of each variable that is in SSA form.
//!
//! Changes go into a journal, so that leaving a branch, or listing what it changed, takes time only for the variables
//! that it changed.

use crate::back::spirv::module::Id;
use crate::ir::VariableId;

pub struct SsaValues {
    /// `Id::NONE` for a variable that is in memory or out of scope.
    values: Vec<Id>,
    /// For each variable, how long the journal was just after its latest entry.
    recorded: Vec<usize>,
    journal: Vec<Change>,
    /// Where the innermost open checkpoint starts. A variable needs only one entry from there on.
    floor: usize,
}

struct Change {
    variable: VariableId,
    value_before: Id,
    recorded_before: usize,
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    start: usize,
    outer_floor: usize,
}

impl SsaValues {
    pub fn new(count: usize) -> SsaValues {
        SsaValues { values: vec![Id::NONE; count], recorded: vec![0; count], journal: Vec::new(), floor: 0 }
    }

    pub fn get(&self, variable: VariableId) -> Id {
        self.values.as_slice()[variable.index()]
    }

    pub fn set(&mut self, variable: VariableId, value: Id) {
        let value_before = std::mem::replace(&mut self.values[variable.index()], value);
        let recorded_before = self.recorded[variable.index()];
        if recorded_before <= self.floor {
            self.journal.push(Change { variable, value_before, recorded_before });
            self.recorded[variable.index()] = self.journal.len();
        }
    }

    /// Opens a checkpoint. Checkpoints close in the opposite order.
    pub fn checkpoint(&mut self) -> Checkpoint {
        let start = self.journal.len();
        Checkpoint { start, outer_floor: std::mem::replace(&mut self.floor, start) }
    }

    /// The variables that were in scope at `checkpoint` and have been set since, with their current values.
    pub fn changes_since(&self, checkpoint: Checkpoint) -> Vec<(VariableId, Id)> {
        let changes = self.journal[checkpoint.start..].iter();
        let first_changes =
            changes.filter(|change| change.recorded_before <= checkpoint.start && !change.value_before.is_none());
        first_changes.map(|change| (change.variable, self.get(change.variable))).collect()
    }

    /// Goes back to `checkpoint`, which stays open.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        for change in self.journal.drain(checkpoint.start..).rev() {
            self.values[change.variable.index()] = change.value_before;
            self.recorded[change.variable.index()] = change.recorded_before;
        }
    }

    /// Goes back to `checkpoint`, and closes it.
    pub fn close(&mut self, checkpoint: Checkpoint) {
        self.rewind(checkpoint);
        self.floor = checkpoint.outer_floor;
    }
}
