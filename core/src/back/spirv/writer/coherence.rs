//! Scopes, for atomics, barriers and the accesses to coherent memory under the Vulkan memory model.

use spirv::{Capability, Scope};

use super::{BufferModel, Writer};
use crate::back::spirv::module::Id;
use crate::ir::Flags;

/// Whether an instruction reads memory or writes it.
#[derive(Clone, Copy, PartialEq)]
pub enum AccessDirection {
    Read,
    Write,
}

impl Writer<'_> {
    /// The constant for a scope. Under the Vulkan memory model, `Device` needs a capability (SPIR-V 1.6, section
    /// 2.16.1).
    pub(super) fn scope(&mut self, scope: u32) -> Id {
        if scope == Scope::QueueFamily as u32 {
            self.require_always(Capability::VulkanMemoryModel);
        } else if scope == Scope::Device as u32 && self.buffer_model == BufferModel::MemoryModel {
            self.require_always(Capability::VulkanMemoryModelDeviceScope);
        }
        self.uint(scope)
    }

    /// The scope at which memory with these qualifiers is coherent, if it is.
    pub(super) fn coherence_scope(&mut self, flags: Flags) -> Option<Id> {
        let scopes = [
            (Flags::DEVICE_COHERENT, Scope::Device),
            (Flags::COHERENT | Flags::VOLATILE | Flags::QUEUE_FAMILY_COHERENT, Scope::QueueFamily),
            (Flags::SHADER_CALL_COHERENT, Scope::ShaderCallKHR),
            (Flags::WORKGROUP_COHERENT, Scope::Workgroup),
            (Flags::SUBGROUP_COHERENT, Scope::Subgroup),
        ];
        let (_, scope) = scopes.into_iter().find(|&(qualifiers, _)| flags.intersects(qualifiers))?;
        Some(self.scope(scope as u32))
    }
}
