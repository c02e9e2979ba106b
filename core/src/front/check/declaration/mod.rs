//! Declarations, with a file for each kind.

mod block;
mod builtin;
mod function;
mod interface;
mod modes;
mod offsets;
mod resource;
mod variable;

use std::collections::HashMap;

pub use block::Block;
pub use function::{Definition, Header, Overloads};

use crate::ir::{Layout, Storage, VariableId};
use crate::source::{Name, Span};

/// What earlier global declarations leave for later ones.
#[derive(Default)]
pub struct Globals {
    /// What `layout(...) uniform;` has said.
    pub uniform_defaults: Layout,
    /// What `layout(...) buffer;` has said.
    buffer_defaults: Layout,
    /// What `layout(...) shared;` has said.
    shared_defaults: Layout,
    /// The stream and the transform-feedback buffer that `layout(...) out;` has chosen.
    output_defaults: Layout,
    /// The offset of the next atomic counter, for each binding.
    counter_offsets: HashMap<u32, u32>,
    /// Where each block is declared. Each kind of interface has names of its own.
    blocks: HashMap<(Storage, Name), Span>,
    push_constants: Option<Span>,
    /// The last of the two calls that bound a critical section, if there has been one.
    pub interlock: Option<(crate::language::builtins::Operation, Span)>,
    /// The arrays with an element for each vertex, until the stage's layout says how many there are.
    per_vertex_arrays: Vec<VariableId>,
    /// The size of the first of those that has one.
    declared_vertex_count: Option<u32>,
    /// The members of all inputs, outputs, uniforms and buffers so far.
    interface_members: u64,
    /// The components of all constants so far.
    constant_components: u64,
    /// Whether expressions may have the types that arrays had before they were sized.
    has_resized_arrays: bool,
    /// The arrays that have become items a second time, which are to keep only the later place.
    moved: Vec<VariableId>,
    /// The built-in variables that have been declared again on their own.
    redeclared: Vec<VariableId>,
}
