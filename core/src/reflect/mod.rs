//! What a program's interface is: the tables behind `REFLECTION` and `glasswing reflect`.
//!
//! Reflection reads the shaders as they are declared, ahead of the optimizer, so it does not change with `opt`. One
//! [`Reflection`] covers every stage, variant and target of a compile.

mod assign;
mod comments;
mod declarations;
mod describe;
mod entry;
mod gather;
mod roster;

pub use declarations::Declarations;
pub use gather::Reflector;
pub use glasswing_reflect::owned::*;

use crate::ir::{LayoutGroup, LayoutKey, Shader, Storage, VariableId};
use crate::language::Api;

/// The blocks that are `shared` or `packed`, and so have no layout that is known at build time.
pub fn unpinned_blocks(shader: &Shader) -> impl Iterator<Item = VariableId> {
    shader.globals().filter(|&id| {
        let variable = &shader.variables[id];
        let packing = variable.qualifiers.layout.choice(LayoutGroup::Packing);
        shader.language.api != Api::Vulkan
            && matches!(variable.qualifiers.storage, Storage::Uniform | Storage::Buffer)
            && matches!(packing, None | Some(LayoutKey::Shared | LayoutKey::Packed))
            && shader.block(variable.ty).is_some()
    })
}

/// Gives each of the [`unpinned_blocks`] the `std140` layout, so that a module's structs are true.
pub fn pin_layouts(shader: &mut Shader) {
    for id in unpinned_blocks(shader).collect::<Vec<_>>() {
        shader.variables[id].qualifiers.layout.set(LayoutKey::Std140, 0);
    }
}

/// Records the SPIR-V version that `words`, the code of `stage`, needs.
pub fn note_spirv_version(reflection: &mut Reflection, stage: crate::Stage, words: &[u32]) {
    let version = words.get(1).map(|word| [word >> 16 & 0xFF, word >> 8 & 0xFF]);
    for info in reflection.stages.iter_mut().filter(|info| info.stage == stage.into()) {
        info.spirv_version = info.spirv_version.max(version);
    }
}
