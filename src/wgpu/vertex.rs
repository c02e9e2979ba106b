//! The layouts of vertex buffers, worked out at compile time.

use crate::{Conversion, Vertex, VertexComponent, VertexFormat};

/// The length of an array cannot depend on a type parameter, so the attributes are a slice of an array of this length.
/// No device has more locations.
const MAX_ATTRIBUTES: usize = 64;

/// The layout of a buffer of a module's `Vertex` or `Instance`. A format that wgpu lacks is a compile error.
pub const fn vertex_layout<V: Vertex>() -> wgpu::VertexBufferLayout<'static> {
    wgpu::VertexBufferLayout {
        array_stride: V::LAYOUT.stride as u64,
        step_mode: if V::LAYOUT.per_instance { wgpu::VertexStepMode::Instance } else { wgpu::VertexStepMode::Vertex },
        attributes: const { &attributes(V::LAYOUT.attributes) }.split_at(V::LAYOUT.attributes.len()).0,
    }
}

const fn attributes(own: &[crate::VertexAttribute]) -> [wgpu::VertexAttribute; MAX_ATTRIBUTES] {
    let unused = wgpu::VertexAttribute { format: wgpu::VertexFormat::Float32, offset: 0, shader_location: 0 };
    let (mut attributes, mut index) = ([unused; MAX_ATTRIBUTES], 0);
    while index < own.len() {
        let crate::VertexAttribute { location, offset, format } = own[index];
        let format = wgpu_format(format).expect(
            "wgpu has no such vertex format: it has no 8-bit or 16-bit vector of three, and reads an integer as a float \
             only if it has 16 bits or fewer and is normalized",
        );
        attributes[index] = wgpu::VertexAttribute { format, offset: offset as u64, shader_location: location };
        index += 1;
    }
    attributes
}

const fn wgpu_format(VertexFormat { component, count, conversion }: VertexFormat) -> Option<wgpu::VertexFormat> {
    use Conversion::{Integer, Normalized};
    use VertexComponent::*;
    use wgpu::VertexFormat::*;
    let (one, two, three, four) = match (component, conversion) {
        (U8, Integer) => (Uint8, Uint8x2, None, Uint8x4),
        (I8, Integer) => (Sint8, Sint8x2, None, Sint8x4),
        (U8, Normalized) => (Unorm8, Unorm8x2, None, Unorm8x4),
        (I8, Normalized) => (Snorm8, Snorm8x2, None, Snorm8x4),
        (U16, Integer) => (Uint16, Uint16x2, None, Uint16x4),
        (I16, Integer) => (Sint16, Sint16x2, None, Sint16x4),
        (U16, Normalized) => (Unorm16, Unorm16x2, None, Unorm16x4),
        (I16, Normalized) => (Snorm16, Snorm16x2, None, Snorm16x4),
        (U32, Integer) => (Uint32, Uint32x2, Some(Uint32x3), Uint32x4),
        (I32, Integer) => (Sint32, Sint32x2, Some(Sint32x3), Sint32x4),
        (F16, _) => (Float16, Float16x2, None, Float16x4),
        (F32, _) => (Float32, Float32x2, Some(Float32x3), Float32x4),
        (F64, _) => (Float64, Float64x2, Some(Float64x3), Float64x4),
        (U10x3Plus2, Normalized) => return Some(Unorm10_10_10_2),
        (I10x3Plus2, Normalized) => return Some(Snorm10_10_10_2),
        _ => return None,
    };
    [Some(one), Some(two), three, Some(four)][count as usize - 1]
}
