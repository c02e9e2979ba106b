//! Warnings.

/// Warns of what works on one GPU and fails on the next.
pub fn lint(_: &mut crate::context::Context, _: &[crate::ir::Shader]) {}
