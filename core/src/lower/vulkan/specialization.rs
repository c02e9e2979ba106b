//! Specialization constants. GLSL for OpenGL has none, so each takes its default.
//!
//! ```glsl
//! layout(constant_id = 0) const int N = 4;
//! // becomes
//! const int N = 4;
//! ```

use crate::ir::*;
use crate::lower::pass::Pass;

pub fn lower(pass: &mut Pass) {
    let shader = &mut *pass.shader;
    for (id, size) in LayoutKey::LOCAL_SIZE_IDS.into_iter().zip(LayoutKey::LOCAL_SIZES) {
        if shader.modes.input.remove(id).is_some() && !shader.modes.input.has(size) {
            shader.modes.input.set(size, 1);
        }
    }
    for id in shader.variables.ids() {
        let variable = &mut shader.variables[id];
        if variable.constancy == Constancy::Pipeline {
            variable.qualifiers.layout.remove(LayoutKey::ConstantId);
            variable.constancy = Constancy::Fixed;
        }
    }
    for id in shader.arrays.ids() {
        if let Length::Symbolic(_, count) = shader.arrays[id].length {
            shader.arrays[id].length = Length::Fixed(count);
        }
    }
}
