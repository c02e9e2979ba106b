//! Transform feedback: which outputs are captured, and where.
//!
//! ```glsl
//! layout(xfb_buffer = 0, xfb_offset = 0) out vec4 v;
//! // becomes
//! OpDecorate %v Offset 0
//! OpDecorate %v XfbBuffer 0
//! OpDecorate %v XfbStride 16
//! ```

use spirv::{Capability, Decoration, ExecutionMode};

use super::Writer;
use crate::ir::{Global, LayoutKey, Storage, Type};

impl Writer<'_> {
    pub(super) fn decorate_transform_feedback(&mut self) {
        let shader = self.shader;
        for output in shader.globals().map(|id| Global::new(shader, id)) {
            if output.storage() != Storage::Out {
                continue;
            }
            for capture in output.captures() {
                let (pointer, member) = if output.is_builtin_block(self.context.names) {
                    // Each member of `gl_PerVertex` is a variable of its own.
                    let Some(id) = shader.variables.ids().find(|&id| shader.variables[id].name == capture.name) else {
                        continue;
                    };
                    (self.global(id), None)
                } else {
                    (self.global(output.id), capture.member)
                };
                // A member's offset decorates the block's type, and the rest decorates the variable.
                let holder = match shader.block(output.variable.ty) {
                    Some(block) if member.is_some() => self.ty(Type::Struct(block)),
                    _ => pointer,
                };
                let buffer = output.layout(LayoutKey::XfbBuffer).unwrap_or(0);
                self.module.decorate(holder, member, Decoration::Offset, Some(capture.offset as u32));
                self.module.decorate(pointer, None, Decoration::XfbBuffer, Some(buffer));
                self.module.decorate(pointer, None, Decoration::XfbStride, Some(shader.capture_stride(buffer)));
                self.module.keep(pointer);
                self.add_mode(ExecutionMode::Xfb, &[]);
                self.module.require(self.main, Capability::TransformFeedback);
            }
        }
    }
}
