//! What the `functions` option gives back.

use std::sync::Arc;

use crate::interface::reflect::{Block, Variable};
use crate::slices::Sort;
use crate::source::{Location, count_line_breaks};

/// The functions of one stage as Rust, for the macro. The code lacks the names of the module's types.
#[derive(Clone, Debug)]
pub struct Functions {
    /// Those that were asked for, with each overload.
    pub entries: Vec<Entry>,
    /// The things whose types the code and the entries mention.
    pub holders: Vec<Holder>,
    /// The places that a panic may name.
    pub places: Vec<Location>,
    pub(super) text: String,
}

/// One function. The code has it under `rust_name`, with its `parameters` and then a reference to each of its `inputs`.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its name in GLSL, followed by the types of its parameters if it is overloaded.
    pub name: String,
    /// Its name in the code.
    pub rust_name: String,
    /// Its prototype in GLSL.
    pub prototype: String,
    /// The shader's comment on it.
    pub comment: Option<String>,
    /// Its parameters, each with whether it is written.
    pub parameters: Vec<(Variable, bool)>,
    /// Its result, unless that is `void`.
    pub result: Option<Variable>,
    /// Indices of holders, each with whether it is written.
    pub inputs: Vec<(usize, bool)>,
}

/// Something whose type is the module's.
#[derive(Clone, Debug)]
pub enum Holder {
    /// A struct, as a variable of its type.
    Struct(Variable),
    /// The uniforms outside blocks.
    Uniforms,
    /// The specialization constants.
    Specialization,
    /// A block as the stage declares it, or an array of them.
    Block(Block),
    /// The runtime array of that.
    RuntimeArray(Block),
    /// A texture, image or sampler, or an array of them.
    Handle(Variable),
}

/// A name that the code leaves open.
#[derive(Clone, Copy, Debug)]
pub enum Symbol<'a> {
    /// The type of a holder.
    Type(usize),
    /// A field of a holder, by its name in GLSL.
    Field(usize, &'a str),
}

impl Functions {
    /// The items, in which the runtime's operations are `rt`.
    pub fn code(&self, spell: &mut dyn FnMut(Symbol) -> String) -> String {
        let lines = lines_of(&self.places);
        let place = |index: usize| format!("{:?}", format!("{}:{}", self.places[index].file.path, lines[index]));
        fill_in(&self.text, spell, &place)
    }
}

/// `text` with its markers replaced.
pub(super) fn fill_in(text: &str, spell: &mut dyn FnMut(Symbol) -> String, place: &dyn Fn(usize) -> String) -> String {
    let mut code = String::with_capacity(text.len());
    let mut pieces = text.split('$');
    while let Some(plain) = pieces.next() {
        code += plain;
        let Some((kind, rest)) = pieces.next().map(|marker| marker.split_at(1)) else { break };
        let (number, field) = rest.split_once('.').unwrap_or((rest, ""));
        let number = number.parse().expect("a marker has a number");
        code += &match kind {
            "T" => spell(Symbol::Type(number)),
            "F" => spell(Symbol::Field(number, field)),
            _ => place(number),
        };
    }
    code
}

/// The line of each place, in one pass over each file.
fn lines_of(places: &[Location]) -> Vec<usize> {
    let (mut order, mut lines) = (Vec::from_iter(0..places.len()), vec![0; places.len()]);
    order.order_by(|&index| (Arc::as_ptr(&places[index].file), places[index].range.start));
    for run in order.chunk_by(|&a, &b| Arc::ptr_eq(&places[a].file, &places[b].file)) {
        let (mut passed, mut line) = (0, 1);
        for &index in run {
            let Location { file, range } = &places[index];
            line += count_line_breaks(&file.text[passed..range.start]);
            (passed, lines[index]) = (range.start, line);
        }
    }
    lines
}
