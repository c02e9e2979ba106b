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
pub(crate) use gather::Reflector;
pub use glasswing_reflect::owned::*;

use crate::ir::{LayoutGroup, LayoutKey, Qualifiers, Shader, Storage};
use crate::language::Api;

/// Gives each `shared` or `packed` block the `std140` layout, so that a module's structs are true.
pub(crate) fn pin_layouts(shader: &mut Shader) {
    for id in shader.globals().collect::<Vec<_>>() {
        let is_block = shader.block(shader.variables[id].ty).is_some();
        let Qualifiers { storage, layout, .. } = &mut shader.variables[id].qualifiers;
        let is_buffer = is_block && matches!(storage, Storage::Uniform | Storage::Buffer);
        let is_open = matches!(layout.choice(LayoutGroup::Packing), None | Some(LayoutKey::Shared | LayoutKey::Packed));
        if is_buffer && is_open && shader.language.api != Api::Vulkan {
            layout.set(LayoutKey::Std140, 0);
        }
    }
}

/// Records the SPIR-V version that `words`, the code of `stage`, needs.
#[cfg(feature = "spirv")]
pub(crate) fn note_spirv_version(reflection: &mut Reflection, stage: crate::Stage, words: &[u32]) {
    let version = words.get(1).map(|word| [word >> 16 & 0xFF, word >> 8 & 0xFF]);
    for info in reflection.stages.iter_mut().filter(|info| info.stage == stage.into()) {
        info.spirv_version = info.spirv_version.max(version);
    }
}
