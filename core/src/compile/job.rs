//! What one part of a compile has to do.

use super::variants::Combinations;
use crate::options::{Linkage, Options};
use crate::source::Source;

/// A part whose options have been found to make sense.
pub(super) struct Job<'a> {
    pub sources: &'a [Source],
    pub options: &'a Options,
    pub combinations: Combinations<'a>,
    pub goal: Goal,
    pub schedule: Schedule,
}

/// How far a compile goes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// The outputs have only their warnings.
    Verdict,
    Code,
    /// Ahead of the parts' own outputs comes one for what they share.
    SharedCode,
}

/// How the work is divided, which has no effect on its result.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// The tokens whose trees make a batch. Each takes about 50 bytes.
    pub batch_tokens: usize,
    /// `None` is one for each core.
    pub threads: Option<usize>,
}

impl Schedule {
    pub const USUAL: Schedule = Schedule { batch_tokens: 48 << 10, threads: None };
}

impl Job<'_> {
    /// A module is reflected even for a verdict: it is rejected if no Rust type would be true of all its variants.
    pub fn reflects(&self) -> bool {
        self.goal != Goal::Verdict || self.options.linkage.is_typed()
    }

    pub fn writes(&self) -> bool {
        self.goal != Goal::Verdict && self.options.linkage != Linkage::Header
    }

    /// The functions for the CPU are compared over all trees, so those are one batch.
    pub fn batch_tokens(&self) -> usize {
        if self.options.functions.is_empty() { self.schedule.batch_tokens } else { usize::MAX }
    }
}
