//! Writes functions as Rust, from a tree that `lower::rust` has left.
//!
//! A vector is an array, a matrix an array of columns, and each operation a call into the runtime, which is `rt`. A
//! struct or block is the module's own type, whose name the macro knows: the text has a marker in its place.
//!
//! Rust has no globals that would do, so each function takes those that it uses, with its callees, as its last
//! parameters. For each function that was asked for, an entry sets up the private ones.

mod builtin;
mod entry;
mod expression;
mod function;
mod place;
mod statement;
mod texture;
mod types;
mod writer;

pub use entry::{Code, Entry};
pub use writer::{Holder, Slot};

use crate::context::{Context, Outcome};
use crate::ir::{FunctionId, Shader};

/// Writes `functions` and all that they call.
///
/// Given the entries of an `earlier` run, it keeps their parameters, which the optimizer may have left unused.
pub fn write(context: &mut Context, shader: &Shader, functions: &[FunctionId], earlier: &[Entry]) -> Outcome<Code> {
    context.step(|context| {
        let mut writer = writer::Writer::new(context, shader);
        functions.iter().for_each(|&function| writer.function_and_callees(function));
        writer.finish(functions, earlier)
    })
}
