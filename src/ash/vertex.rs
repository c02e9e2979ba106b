//! The vertex input state.

use alloc::vec::Vec;

use ash::vk;

use crate::{Conversion, Vertex, VertexComponent, VertexFormat};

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
