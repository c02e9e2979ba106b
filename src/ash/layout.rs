//! The parts of a pipeline layout.

use alloc::vec::Vec;

use ash::vk::{self, DescriptorType as T};

use super::stages::stage_flags;
use crate::descriptors::{self, Resource, ResourceKind};
use crate::reflect::{Dimension, ImageClass, Reflection, Stages, Type};

/// The bindings of each descriptor set, by its number.
pub type SetLayoutBindings = Vec<Vec<vk::DescriptorSetLayoutBinding<'static>>>;

/// The bindings of each descriptor set, with the specialization constants at their defaults. A binding is visible to
/// the stages that use it.
///
/// An array whose length is left to run time has the `count` of the `bindings` option, or else a `descriptor_count` of
/// 0: set the one that you want.
///
/// A binding with several declarations serves all that are used: it has the greatest count, and a texture with a
/// sampler is a combined image sampler. If no ordinary type serves them all, it is `MUTABLE_EXT`.
pub fn set_layout_bindings(reflection: &Reflection) -> SetLayoutBindings {
    bindings_of(&descriptors::declarations(reflection))
}

/// `declarations` are in the order of their sets and bindings.
pub(super) fn bindings_of(declarations: &[Resource]) -> SetLayoutBindings {
    let mut sets = Vec::new();
    for aliases in declarations.chunk_by(|a, b| a.place() == b.place()) {
        let (set, binding) = aliases[0].place();
        let stages = aliases.iter().fold(Stages::NONE, |all, alias| all | alias.stages);
        let served = aliases.iter().filter(|alias| stages.is_empty() || !alias.stages.is_empty());
        let ty = served.clone().map(|alias| descriptor_type(alias.kind));
        // What nothing uses needs no type that serves it all.
        let ty = ty.reduce(|a, b| common_type(a, b).unwrap_or(if stages.is_empty() { a } else { T::MUTABLE_EXT }));
        let is_dynamic = aliases.iter().any(|alias| alias.descriptor.dynamic_offset);
        let ty = match ty.unwrap_or_default() {
            T::UNIFORM_BUFFER if is_dynamic => T::UNIFORM_BUFFER_DYNAMIC,
            T::STORAGE_BUFFER if is_dynamic => T::STORAGE_BUFFER_DYNAMIC,
            ty => ty,
        };
        let counts = served.map(|alias| alias.count.unwrap_or(1));
        let stated = aliases.iter().filter_map(|alias| alias.descriptor.count).max();
        let is_open = stated.is_none() && counts.clone().any(|count| count == 0);
        let count = if is_open { 0 } else { counts.chain(stated).max().unwrap_or(1) };
        // The sets come in order, so this never shrinks the list.
        sets.resize_with(set as usize + 1, Vec::new);
        sets[set as usize].push(
            vk::DescriptorSetLayoutBinding::default()
                .binding(binding)
                .descriptor_type(ty)
                .descriptor_count(count)
                .stage_flags(stage_flags(stages)),
        );
    }
    sets
}

/// The type of a descriptor that a shader can use both as an `a` and as a `b`.
fn common_type(a: T, b: T) -> Option<T> {
    let is_part = |ty| matches!(ty, T::SAMPLER | T::SAMPLED_IMAGE | T::COMBINED_IMAGE_SAMPLER);
    if a == b { Some(a) } else { (is_part(a) && is_part(b)).then_some(T::COMBINED_IMAGE_SAMPLER) }
}

fn descriptor_type(kind: ResourceKind) -> T {
    let image = match kind {
        ResourceKind::UniformBuffer { .. } => return T::UNIFORM_BUFFER,
        ResourceKind::StorageBuffer { .. } => return T::STORAGE_BUFFER,
        ResourceKind::Opaque(variable) => match variable.ty {
            Type::Image(image) => image,
            Type::AccelerationStructure => return T::ACCELERATION_STRUCTURE_KHR,
            _ => return T::SAMPLER,
        },
    };
    match (image.class, image.dimension) {
        (ImageClass::Subpass, _) => T::INPUT_ATTACHMENT,
        (ImageClass::Storage, Dimension::Buffer) => T::STORAGE_TEXEL_BUFFER,
        (ImageClass::Storage, _) => T::STORAGE_IMAGE,
        (_, Dimension::Buffer) => T::UNIFORM_TEXEL_BUFFER,
        (ImageClass::Texture, _) => T::SAMPLED_IMAGE,
        (ImageClass::Combined, _) => T::COMBINED_IMAGE_SAMPLER,
    }
}

/// The ranges of the push constants: for each stage, the bytes of the members that it declares. Stages with the same
/// bytes share a range.
pub fn push_constant_ranges(reflection: &Reflection) -> Vec<vk::PushConstantRange> {
    let mut ranges: Vec<vk::PushConstantRange> = Vec::new();
    let Some(block) = reflection.push_constants() else { return ranges };
    for stage in block.declared_in.iter() {
        let members = block.fields.iter().filter(|member| member.declared_in.contains(stage));
        let placements = members.filter_map(|member| member.placement);
        // Vulkan wants the offset and the size of a range to be multiples of four.
        let offset = placements.clone().map(|placement| placement.offset / 4 * 4).min().unwrap_or(0);
        let end = placements.map(|placement| placement.offset + placement.size).max().unwrap_or(block.size);
        let (stage_flags, size) = (stage_flags(Stages::only(stage)), end.next_multiple_of(4) - offset);
        match ranges.iter_mut().find(|range| (range.offset, range.size) == (offset, size)) {
            Some(range) => range.stage_flags |= stage_flags,
            None => ranges.push(vk::PushConstantRange { stage_flags, offset, size }),
        }
    }
    ranges
}
