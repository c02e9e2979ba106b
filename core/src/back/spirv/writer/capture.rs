//! Transform feedback: which outputs are captured, and where.

use spirv::{Capability, Decoration, ExecutionMode};

use super::Writer;
use crate::ir::Global;
use crate::ir::{LayoutKey, Storage, Type};

impl Writer<'_> {
    pub(super) fn capture_outputs(&mut self) {
        let shader = self.shader;
        for output in shader.globals().map(|id| Global::new(shader, id)).filter(|it| it.storage() == Storage::Out) {
            for capture in output.captures() {
                let (pointer, member) = match (output.is_builtin_block(self.context.names), capture.member) {
                    (true, _) => {
                        let Some(id) = shader.variables.ids().find(|&id| shader.variables[id].name == capture.name)
                        else {
                            continue;
                        };
                        (self.global(id), None)
                    }
                    (false, member) => (self.global(output.id), member),
                };
                let holder = output.shader.block(output.variable.ty).filter(|_| member.is_some());
                let holder = holder.map_or(pointer, |block| self.ty(Type::Struct(block)));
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
