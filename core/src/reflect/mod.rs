//! What a program's interface is: the tables behind `REFLECTION` and `glasswing reflect`.

pub use glasswing_reflect::owned::*;

use crate::context::Context;
use crate::ir::Shader;
use crate::preprocess::Define;
use crate::print::OutputNames;

/// What a typed module holds beside the [`Reflection`].
#[derive(Clone, Debug, Default)]
pub struct Declarations {}

/// Merges the interfaces of every stage, variant and side of a compile.
#[derive(Default)]
pub struct Reflector {}

impl Reflector {
    /// Takes in the stages of one variant and side, as they are after linking, and the numeric macros of their units.
    pub fn add(&mut self, _context: &mut Context, _program: &[Shader], _defines: &[Define]) {}

    /// Assigns the locations and bindings that are not declared.
    pub fn finish(self, _context: &mut Context, _names: &OutputNames) -> (Reflection, Declarations) {
        Default::default()
    }
}

/// Gives each `shared` or `packed` block the `std140` layout, so that a module's structs are true.
pub fn pin_layouts(_shader: &mut Shader) {}

/// Records the SPIR-V version that `words`, the code of `stage`, needs.
pub fn note_spirv_version(_reflection: &mut Reflection, _stage: crate::Stage, _words: &[u32]) {}
