//! The parts of the checker's state. The symbol table is in `scope.rs`, and what is known of types in `type_info.rs`.

use std::collections::{HashMap, HashSet};

use crate::diagnostics::Diagnostic;
use crate::ir::{Constancy, Flags, FunctionId, Layout, LayoutKey, Storage, Type, VariableId};
use crate::language::builtins::Operation;
use crate::source::{Name, Span};

/// What the checker knows of an expression beside its type.
#[derive(Clone, Copy)]
pub struct ExprInfo {
    pub constancy: Constancy,
    /// The height of its tree. `a + b + c + ...` grows tall without the parser recursing, and later steps do recurse.
    pub height: u32,
}

impl ExprInfo {
    pub const FIXED: ExprInfo = ExprInfo::leaf(Constancy::Fixed);
    pub const RUNTIME: ExprInfo = ExprInfo::leaf(Constancy::Runtime);

    pub const fn leaf(constancy: Constancy) -> ExprInfo {
        ExprInfo { constancy, height: 0 }
    }

    /// Two operands together: the later constancy, and the greater height.
    #[inline(always)]
    pub fn join(self, other: ExprInfo) -> ExprInfo {
        // At `opt-level = 0`, `max` is a chain of calls. Avoiding it here and in `higher` saves about 1% of a check.
        ExprInfo {
            constancy: if self.constancy as u8 > other.constancy as u8 { self.constancy } else { other.constancy },
            height: if self.height > other.height { self.height } else { other.height },
        }
    }
}

/// The errors so far.
#[derive(Default)]
pub struct ErrorState {
    pub count: usize,
    pub has_given_up: bool,
    /// After giving up, `report` returns this in the place of a real diagnostic, so that callers can still add help.
    pub discarded: Option<Diagnostic>,
    /// The names not to report as undeclared: they have been once, or error recovery skipped their declaration.
    pub suppressed_names: HashSet<Name>,
}

/// The function whose body is being checked.
pub struct CurrentFunction {
    pub id: FunctionId,
    /// Whether there has been a `return` anywhere in its text so far.
    pub has_returned: bool,
    /// The count of errors at its start.
    pub errors_before: usize,
}

/// The user-defined functions, by name.
#[derive(Default)]
pub struct FunctionTable {
    by_name: Vec<Vec<FunctionId>>,
    /// Those that have had a prototype.
    pub prototyped: HashSet<FunctionId>,
}

impl FunctionTable {
    pub fn of(&self, name: Name) -> &[FunctionId] {
        self.by_name.get(name.index()).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, name: Name, id: FunctionId) {
        self.by_name.resize(self.by_name.len().max(name.index() + 1), Vec::new());
        self.by_name[name.index()].push(id);
    }
}

/// What earlier global declarations leave for later ones.
#[derive(Default)]
pub struct GlobalState {
    /// The defaults from `layout(...) uniform;`.
    pub uniform_defaults: Layout,
    /// The defaults from `layout(...) buffer;`.
    pub buffer_defaults: Layout,
    /// The defaults from `layout(...) shared;`.
    pub shared_defaults: Layout,
    /// The default stream and transform-feedback buffer, from `layout(...) out;`.
    pub output_defaults: Layout,
    /// The offset of the next atomic counter, for each binding.
    pub counter_offsets: HashMap<u32, u32>,
    /// Where each block is declared. Inputs, outputs, uniforms and buffers each have block names of their own.
    pub blocks: HashMap<(Storage, Name), Span>,
    /// Where the push constants and the shader record are declared.
    pub unbound_blocks: HashMap<LayoutKey, Span>,
    /// The latest call of `beginInvocationInterlockARB` or `endInvocationInterlockARB`.
    pub interlock: Option<(Operation, Span)>,
    /// The per-vertex arrays that wait for the stage's layout to say how many vertices there are.
    pub per_vertex_arrays: Vec<VariableId>,
    /// The first explicit size among those, with which the others must agree.
    pub declared_vertex_count: Option<u32>,
    /// The members of all inputs, outputs, uniforms and buffers so far, which have a limit.
    pub interface_members: u64,
    /// The components of all evaluated constants so far, which have a limit.
    pub constant_components: u64,
    /// Whether expressions may still have the types that arrays had before they were sized.
    pub has_resized_arrays: bool,
    /// The arrays that are in the shader's items twice, of which only the later is to stay.
    pub moved_arrays: Vec<VariableId>,
    /// What the attributes so far say of the next function.
    pub function_flags: Flags,
    /// The built-in variables that have been redeclared outside a block.
    pub redeclared: Vec<VariableId>,
}

/// What encloses the current statement or expression.
pub enum ControlConstruct {
    Block,
    /// A branch of `if` or `?:`, or the right operand of `&&` or `||`.
    Branch,
    Loop,
    Switch(Box<SwitchLabels>),
}

/// The labels of a switch so far.
pub struct SwitchLabels {
    pub selector: Type,
    /// Where each label is, by the bits of its value; `None` for `default`.
    pub seen: HashMap<Option<u64>, Span>,
    /// The last label, until a statement follows it.
    pub pending: Option<Span>,
    /// Whether the body has had a label or a statement.
    pub has_begun: bool,
}
