//! What a row of the table of functions holds.

use super::gates::COMPUTE_DERIVATIVES;
use super::generic::Overload;
use super::operation::{Effect, Operation};
use super::signature::ResultPrecision;
use super::texture::OldSampler;
use crate::language::Gate;
use crate::language::qualifiers::Precision;

/// All that is known of one function.
pub(super) struct Row {
    pub operation: Operation,
    /// What follows from the operation, which is asked at every call.
    pub effect: Effect,
    pub is_constant: bool,
    pub gate: Gate,
    /// A second way for it to exist.
    pub other_gate: Option<&'static Gate>,
    pub overloads: Overloads,
    pub precision: ResultPrecision,
}

#[derive(Clone, Copy)]
pub(super) enum Overloads {
    Listed(&'static [Overload]),
    /// They follow from the operation and the type of the first argument, which may be any image.
    OnImage,
    /// The same for the one kind of sampler that the function is named after.
    On(OldSampler),
}

/// Where a function exists and what it takes: a row that still lacks its operation, and so can serve several names.
pub(super) struct PartialRow {
    gate: Gate,
    other_gate: Option<&'static Gate>,
    overloads: Overloads,
    precision: ResultPrecision,
}

impl PartialRow {
    const fn new(gate: Gate, overloads: Overloads) -> PartialRow {
        PartialRow { gate, other_gate: None, overloads, precision: ResultPrecision::Arguments }
    }

    pub const fn doing(self, operation: Operation) -> Row {
        let PartialRow { gate, other_gate, overloads, precision } = self;
        Row {
            operation,
            effect: operation.effect(),
            is_constant: operation.is_constant(),
            gate,
            other_gate,
            overloads,
            precision,
        }
    }

    pub const fn or(self, gate: &'static Gate) -> PartialRow {
        PartialRow { other_gate: Some(gate), ..self }
    }

    pub const fn returns(self, precision: Precision) -> PartialRow {
        PartialRow { precision: ResultPrecision::Fixed(precision), ..self }
    }

    /// The result has the precision of the first argument.
    pub const fn like_first(self) -> PartialRow {
        PartialRow { precision: ResultPrecision::FirstArgument, ..self }
    }
}

pub(super) const fn listed(gate: Gate, overloads: &'static [Overload]) -> PartialRow {
    PartialRow::new(gate, Overloads::Listed(overloads))
}

pub(super) const fn derivative(gate: Gate, overloads: &'static [Overload]) -> PartialRow {
    listed(gate, overloads).or(&COMPUTE_DERIVATIVES)
}

pub(super) const fn interpolation(gate: Gate, overloads: &'static [Overload]) -> PartialRow {
    listed(gate, overloads).like_first()
}

pub(super) const fn atomic(gate: Gate, overloads: &'static [Overload]) -> PartialRow {
    listed(gate, overloads).returns(Precision::High)
}

pub(super) const fn group(gate: Gate, overloads: &'static [Overload]) -> PartialRow {
    listed(gate, overloads).like_first()
}

pub(super) const fn on_image(gate: Gate) -> PartialRow {
    PartialRow::new(gate, Overloads::OnImage)
}

pub(super) const fn on(sampler: OldSampler, gate: Gate) -> PartialRow {
    // Vulkan GLSL has none of the lookups that are named after their sampler.
    PartialRow::new(gate.not_vulkan(), Overloads::On(sampler))
}

/// Declares a table, each of whose rows is `where and what it takes => "name" operation, ...;`.
macro_rules! functions {
    ($($row:expr => $($name:literal $operation:expr),+;)*) => {
        pub(super) static NAMES: &[&str] = &[$($($name,)+)*];
        pub(super) static ROWS: &[Row] = &[$($($row.doing($operation),)+)*];
    };
}
pub(super) use functions;
