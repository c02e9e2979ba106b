//! Fixes the block layouts that OpenGL leaves to the driver, so that a module's Rust structs match them.
//!
//! ```glsl
//! uniform Light { vec3 color; };
//! // becomes
//! layout(std140) uniform Light { vec3 color; };
//! ```

use crate::ir::{LayoutGroup, LayoutKey, Qualifiers, Shader, Storage};
use crate::language::Api;

/// Gives each `shared` or `packed` block the `std140` layout.
pub fn pin_layouts(shader: &mut Shader) {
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
