//! The writer's state.
//!
//! Names are numbered in the order of first use, so equal functions give equal text in any shader. Three markers stand
//! between `$`s: `T1` is the type of holder 1, `F1.name` is a field of it, and `P1` is place 1 as a string.

use std::collections::{BTreeMap, HashMap};

use crate::context::Context;
use crate::ir::*;
use crate::source::{Name, Span};

/// How deep an expression may be. rustc overflows its stack on a few thousand levels.
const DEEPEST: usize = 600;

/// What a function gets by reference, beside its own parameters. They come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    Uniforms,
    Specialization,
    /// A global, by its index. With `true`, it is the runtime array that ends that block.
    Global(usize, bool),
}

/// Slots, each with whether it is written.
pub type Slots = BTreeMap<Slot, bool>;

/// Something whose type is the module's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holder {
    Struct(StructId),
    Input(Slot),
}

/// Why a function cannot run on the CPU.
#[derive(Clone)]
pub enum Obstacle {
    /// It uses this itself.
    Own(Span, String),
    Call(Span, FunctionId),
}

/// A function as text, and what that relies on.
#[derive(Default)]
pub struct Written {
    pub name: String,
    pub text: String,
    /// Its own and those of its callees.
    pub slots: Slots,
    pub callees: Vec<FunctionId>,
    /// The tables that it reads, by their numbers.
    pub tables: Vec<usize>,
    pub obstacle: Option<Obstacle>,
}

/// Gives each key a number, from 0.
pub struct Numbering<T> {
    pub keys: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Numbering { keys: Vec::new(), numbers: HashMap::new() }
    }
}

impl<T: Copy + Eq + std::hash::Hash> Numbering<T> {
    pub fn number(&mut self, key: T) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() - 1
        })
    }
}

pub struct Writer<'a, 'o> {
    pub context: &'a mut Context<'o>,
    pub shader: &'a Shader,
    pub functions: HashMap<FunctionId, Written>,
    /// By function: whether it is written, or about to be.
    pub is_reached: Vec<bool>,
    pub holders: Numbering<Holder>,
    /// The indices that may be out of range.
    pub places: Vec<Span>,
    /// The items for constant arrays, and the number of each that a variable names.
    pub tables: Vec<String>,
    pub named_tables: HashMap<ItemKey, usize>,
    slots: Numbering<Slot>,
    /// The function that is being written.
    pub current: Written,
    pub locals: Numbering<VariableId>,
    /// How many temporaries and labels it has.
    pub made_up: usize,
    /// The labels that `break` and `continue` go to.
    pub break_label: usize,
    pub continue_label: usize,
    depth: usize,
    /// The construct that is being written, for errors.
    pub span: Span,
}

impl<'a, 'o> Writer<'a, 'o> {
    pub fn new(context: &'a mut Context<'o>, shader: &'a Shader) -> Self {
        Writer {
            context,
            shader,
            functions: HashMap::new(),
            is_reached: vec![false; shader.functions.count()],
            holders: Numbering::default(),
            places: Vec::new(),
            tables: Vec::new(),
            named_tables: HashMap::new(),
            slots: Numbering::default(),
            current: Written::default(),
            locals: Numbering::default(),
            made_up: 0,
            break_label: 0,
            continue_label: 0,
            depth: 0,
            span: shader.span,
        }
    }

    /// What `write` gives, so many levels deeper.
    pub fn nested(&mut self, levels: usize, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.depth + levels > DEEPEST {
            return self.refuse("deeper nesting than rustc takes");
        }
        self.depth += levels;
        let text = write(self);
        self.depth -= levels;
        text
    }

    pub fn local(&mut self, id: VariableId) -> String {
        format!("v{}", self.locals.number(id))
    }

    pub fn fresh_number(&mut self) -> usize {
        self.made_up += 1;
        self.made_up
    }

    /// Appends the statement that gives `value` a name, and returns that name.
    pub fn bind(&mut self, value: &str, out: &mut String) -> String {
        let name = format!("t{}", self.fresh_number());
        out.extend(["let mut ", &name, " = ", value, "; "]);
        name
    }

    /// The name of the reference to `slot`, which the current function then needs.
    pub fn slot(&mut self, slot: Slot, is_written: bool) -> String {
        *self.current.slots.entry(slot).or_default() |= is_written;
        format!("g{}", self.slots.number(slot))
    }

    /// The variable of `slot`, if it is a global that the entry sets up, and no input.
    pub fn private_global(&self, slot: Slot) -> Option<VariableId> {
        let Slot::Global(index, _) = slot else { return None };
        let id = VariableId::new(index);
        matches!(self.shader.variables[id].qualifiers.storage, Storage::Plain | Storage::Const).then_some(id)
    }

    pub fn type_marker(&mut self, holder: Holder) -> String {
        format!("$T{}$", self.holders.number(holder))
    }

    pub fn field_marker(&mut self, holder: Holder, name: Name) -> String {
        format!("$F{}.{}$", self.holders.number(holder), self.context.text(name))
    }

    /// Notes that the current function uses `what`, which has no meaning on a CPU. The text is never compiled.
    #[cold]
    pub fn refuse(&mut self, what: impl Into<String>) -> String {
        self.current.obstacle.get_or_insert(Obstacle::Own(self.span, what.into()));
        "()".into()
    }
}

/// What a table holds, if it may be needed again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ItemKey {
    Constant(VariableId),
    Zero(StructId),
}

/// `value` after `steps`, as one expression.
pub fn after(steps: String, value: String) -> String {
    if steps.is_empty() { value } else { format!("({{ {steps}{value} }})") }
}
