//! What Vulkan has to be told of a module with `target = spirv`, as the structs of [`ash`](https://docs.rs/ash).
//!
//! Nothing here calls Vulkan or owns a handle, so each result can be changed before it is used.

use alloc::vec::Vec;

pub use ash;
use ash::vk;

use crate::descriptors::{self, ResourceKind};
use crate::reflect::{Dimension, ImageClass, Reflection, Stage, Stages, Type};
use crate::{Block, Conversion, Module, Target, Vertex, VertexComponent, VertexFormat};

/// The flags of a set of stages.
pub const fn stage_flags(stages: Stages) -> vk::ShaderStageFlags {
    let (mut rest, mut bits) = (Stage::ALL, 0);
    while let [stage, others @ ..] = rest {
        bits |= if stages.contains(*stage) { stage.vulkan_bit() } else { 0 };
        rest = others;
    }
    vk::ShaderStageFlags::from_raw(bits)
}

/// Each stage of a variant in pipeline order, with what makes its shader module. The entry point is `main`.
///
/// A module with no `spirv` target is a compile error.
pub fn shader_modules<M: Module>(
    variant: M::Variant,
) -> impl Iterator<Item = (vk::ShaderStageFlags, vk::ShaderModuleCreateInfo<'static>)> {
    let index = const { descriptors::target_index::<M>(Target::Spirv).expect("the module needs `target = spirv`") };
    let code = &M::code(variant)[index];
    let info = |stage| Some(vk::ShaderModuleCreateInfo::default().code(code.spirv(stage)?));
    Stages::ALL.iter().filter_map(move |stage| Some((stage_flags(Stages::only(stage)), info(stage)?)))
}

/// The bindings of each descriptor set, by its number. A binding is visible to the stages that use it.
///
/// An array whose length is left to run time has a `descriptor_count` of 0: set the one that you want.
pub fn set_layout_bindings(reflection: &Reflection) -> Vec<Vec<vk::DescriptorSetLayoutBinding<'static>>> {
    let mut sets = Vec::new();
    for resource in descriptors::resources(reflection) {
        let set = resource.descriptor.set as usize;
        let binding = vk::DescriptorSetLayoutBinding::default()
            .binding(resource.descriptor.binding)
            .descriptor_type(descriptor_type(resource.kind))
            .descriptor_count(resource.count.unwrap_or(1))
            .stage_flags(stage_flags(resource.stages));
        // The resources come in the order of their sets, so this never shrinks the list.
        sets.resize_with(set + 1, Vec::new);
        sets[set].push(binding);
    }
    sets
}

fn descriptor_type(kind: ResourceKind) -> vk::DescriptorType {
    use vk::DescriptorType as T;
    let image = match kind {
        ResourceKind::UniformBuffer { .. } => return T::UNIFORM_BUFFER,
        ResourceKind::StorageBuffer { .. } => return T::STORAGE_BUFFER,
        ResourceKind::Opaque(variable) => match variable.ty {
            Type::Image(image) => image,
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

/// The vertex buffers of a pipeline.
#[derive(Clone, Debug, Default)]
pub struct VertexInput {
    /// One for each buffer.
    pub bindings: Vec<vk::VertexInputBindingDescription>,
    /// One for each location.
    pub attributes: Vec<vk::VertexInputAttributeDescription>,
}

impl VertexInput {
    /// Adds a buffer of a module's `Vertex` or `Instance`, at the next binding.
    #[must_use]
    pub fn with<V: Vertex>(mut self) -> Self {
        let binding = u32::try_from(self.bindings.len()).expect("a binding's number fits a `u32`");
        let input_rate =
            if V::LAYOUT.per_instance { vk::VertexInputRate::INSTANCE } else { vk::VertexInputRate::VERTEX };
        self.bindings.push(vk::VertexInputBindingDescription { binding, stride: V::LAYOUT.stride, input_rate });
        self.attributes.extend(V::LAYOUT.attributes.iter().map(|attribute| vk::VertexInputAttributeDescription {
            location: attribute.location,
            binding,
            format: vertex_format(attribute.format),
            offset: attribute.offset,
        }));
        self
    }

    /// The state for a graphics pipeline.
    pub fn info(&self) -> vk::PipelineVertexInputStateCreateInfo<'_> {
        vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&self.bindings)
            .vertex_attribute_descriptions(&self.attributes)
    }
}

/// Vulkan's name for a format. It has none for a 32-bit integer that is read as a float: that is `UNDEFINED`.
pub fn vertex_format(VertexFormat { component, count, conversion }: VertexFormat) -> vk::Format {
    use VertexComponent::*;
    use vk::Format as F;
    // `VkFormat` numbers the formats of one size in a row: UNORM, SNORM, USCALED, SSCALED, UINT, SINT and SFLOAT. From
    // 32 bits on, a row lacks the first four.
    let (row_starts, lacking) = match component {
        I8 | U8 => ([F::R8_UNORM, F::R8G8_UNORM, F::R8G8B8_UNORM, F::R8G8B8A8_UNORM], 0),
        I16 | U16 | F16 => ([F::R16_UNORM, F::R16G16_UNORM, F::R16G16B16_UNORM, F::R16G16B16A16_UNORM], 0),
        I32 | U32 | F32 => ([F::R32_UINT, F::R32G32_UINT, F::R32G32B32_UINT, F::R32G32B32A32_UINT], 4),
        I64 | U64 | F64 => ([F::R64_UINT, F::R64G64_UINT, F::R64G64B64_UINT, F::R64G64B64A64_UINT], 4),
        I10x3Plus2 | U10x3Plus2 => ([F::A2B10G10R10_UNORM_PACK32; 4], 0),
    };
    let signed = i32::from(matches!(component, I8 | I16 | I32 | I64 | I10x3Plus2));
    let integer_position = match conversion {
        Conversion::Normalized => signed,
        Conversion::Float => 2 + signed,
        Conversion::Integer | Conversion::Long => 4 + signed,
    };
    let position = if matches!(component, F16 | F32 | F64) { 6 } else { integer_position };
    match row_starts.get(usize::from(count).wrapping_sub(1)) {
        Some(first) if position >= lacking => F::from_raw(first.as_raw() + position - lacking),
        _ => F::UNDEFINED,
    }
}

/// The values of a module's `Specialization`, in the form that a pipeline takes. It serves every stage.
pub struct Specialization<S: Block> {
    entries: Vec<vk::SpecializationMapEntry>,
    bytes: S::Bytes,
}

impl<S: Block> Specialization<S> {
    /// Takes a copy of `values`.
    pub fn new(values: &S) -> Self {
        let entries = S::FIELDS.iter().filter_map(|constant| {
            let (constant_id, place) = constant.constant_id.zip(constant.placement)?;
            Some(vk::SpecializationMapEntry { constant_id, offset: place.offset, size: place.size as usize })
        });
        Specialization { entries: entries.collect(), bytes: values.to_bytes() }
    }

    /// What a stage's `specialization_info` points to.
    pub fn info(&self) -> vk::SpecializationInfo<'_> {
        vk::SpecializationInfo::default().map_entries(&self.entries).data(self.bytes.as_ref())
    }
}
