//! The stages of a pipeline, and their code.

use ash::vk;

use crate::descriptors;
use crate::reflect::{Stage, Stages};
use crate::{Module, StageCode, Target};

/// The flags of a set of stages.
pub const fn stage_flags(stages: Stages) -> vk::ShaderStageFlags {
    let (mut rest, mut bits) = (Stage::ALL, 0);
    while let [stage, others @ ..] = rest {
        bits |= if stages.contains(*stage) { stage.vulkan_bit() } else { 0 };
        rest = others;
    }
    vk::ShaderStageFlags::from_raw(bits)
}

/// Each shader of a variant in pipeline order, with what makes its shader module. The entry point is `main`.
///
/// A module with no `spirv` target is a compile error.
pub fn shader_modules<M: Module>(
    variant: M::Variant,
) -> impl Iterator<Item = (vk::ShaderStageFlags, vk::ShaderModuleCreateInfo<'static>)> {
    let index = const { descriptors::target_index::<M>(Target::Spirv).expect("the module needs `target = spirv`") };
    M::code(variant)[index].stages.iter().filter_map(|&(stage, code)| {
        let StageCode::Spirv(words) = code else { return None };
        Some((stage_flags(Stages::only(stage)), vk::ShaderModuleCreateInfo::default().code(words)))
    })
}
