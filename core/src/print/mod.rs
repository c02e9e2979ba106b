//! The GLSL printer.

use crate::context::Context;
use crate::ir::Shader;

/// One side of the undecided device macros.
pub struct Side {
    /// The macros that were asked about, in the order of asking, and whether each is defined on this side.
    pub macros: Vec<(String, bool)>,
    /// The stage's code, or one line that says why this side does not compile.
    pub code: Result<Shader, String>,
}

/// The short names of a private interface, shared by all the stages, variants, sides and targets of a compile.
#[derive(Default)]
pub struct OutputNames {}

impl OutputNames {
    /// Gives a short name to each interface name of a linked program that has none yet, if the options ask for it.
    pub fn assign(&mut self, _context: &Context, _program: &[Shader]) {}

    /// What the output calls `path`, which is a name as the graphics API spells it: `lights[0].color`.
    pub fn path(&self, _context: &Context, path: &str) -> String {
        path.into()
    }
}

/// The text of one stage, in `shader.language` and the style of the options.
pub fn print(_context: &Context, shader: Shader, _names: &OutputNames) -> String {
    format!("#version {}\n", shader.language.version)
}

/// The text of one stage that serves all its sides, which are the leaves of one tree of decisions.
pub fn print_sides(context: &Context, sides: Vec<Side>, names: &OutputNames) -> String {
    sides.into_iter().find_map(|side| side.code.ok()).map(|shader| print(context, shader, names)).unwrap_or_default()
}
