//! Side effects become statements, in source order, for a target whose assignments are not expressions.
//!
//! ```glsl
//! a[i++] = c ? f(v.x) : 0.0;  // `f` takes an `inout`
//! // becomes
//! int t0 = i; i += 1;
//! float t1;
//! if (c) { float t2 = v.x; float t3 = f(t2); v.x = t2; t1 = t3; } else { t1 = 0.0; }
//! a[t0] = t1;
//! ```
//!
//! Afterwards:
//! - An assignment is a whole statement, and evaluating its target again changes nothing.
//! - An `out` or `inout` argument is a local of its parameter's type, which no other argument writes.
//! - No `in` parameter is written.
//! - Both values of a `?:` are cheap, and may be evaluated.
//! - A loop's initializer is one declaration at most, and its step is one assignment to a local.

mod call;
mod classify;
mod expression;
mod sequencer;
mod statement;

use sequencer::Sequencer;

use super::pass::Pass;
use crate::ir::*;

pub fn lower(pass: &mut Pass) {
    lower_functions(pass, &pass.shader.defined_functions());
}

/// Lowers only `functions`, such as the polyfills that a later transform has added.
pub fn lower_functions(pass: &mut Pass, functions: &[FunctionId]) {
    let (temporary, flag) = (pass.name("temporary"), pass.name("is_first"));
    let mut sequencer = Sequencer::new(pass.shader, functions, temporary, flag);
    functions.iter().for_each(|&function| sequencer.function(function));
}
