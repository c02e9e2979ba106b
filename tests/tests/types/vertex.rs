//! `Vertex` and `Instance`.

use glasswing::{Conversion, F16, VertexComponent, VertexLayout, shader};

shader! {
    mod mesh,
    vertex = r"
        #version 450
        in vec3 position;
        in vec4 color;
        in vec3 normal;
        in vec2 uv;
        in uvec4 joints;
        in mat3x2 transform;
        in float weights[2];
        in double depth;
        in float supplied;
        void main() {}
    ",
    attributes = {
        color = { format = unorm8x4, location = 12 },
        normal = { format = snorm10_10_10_2 },
        uv = { format = float16x2 },
        joints = { format = uint8x4 },
        transform = per_instance,
        weights = per_instance,
        supplied = skip,
    },
    reserved_locations = [0],
    types = glam,
}

/// The location and offset of each entry.
fn places(layout: VertexLayout) -> Vec<(u32, u32)> {
    layout.attributes.iter().map(|attribute| (attribute.location, attribute.offset)).collect()
}

#[test]
fn a_vertex_is_its_fields_without_padding() {
    let uv = [F16::from_f32(0.5); 2];
    let vertex = mesh::Vertex { position: [1.0; 3], color: [1, 2, 3, 4], normal: 511, uv, joints: [5; 4], depth: 2.0 };
    let bytes = bytemuck::bytes_of(&vertex);
    assert_eq!((bytes.len(), mesh::Vertex::LAYOUT.stride), (36, 36));
    assert_eq!(places(mesh::Vertex::LAYOUT), [(1, 0), (12, 12), (2, 16), (3, 20), (4, 24), (10, 28)]);
    assert_eq!((&bytes[12..16], &bytes[28..]), (&[1, 2, 3, 4][..], &2f64.to_ne_bytes()[..]));
}

#[test]
fn each_format_says_how_it_is_read() {
    let formats =
        mesh::Vertex::LAYOUT.attributes.iter().map(|it| (it.format.component, it.format.count, it.format.conversion));
    let expected = [
        (VertexComponent::F32, 3, Conversion::Float),
        (VertexComponent::U8, 4, Conversion::Normalized),
        (VertexComponent::I10x3Plus2, 4, Conversion::Normalized),
        (VertexComponent::F16, 2, Conversion::Float),
        (VertexComponent::U8, 4, Conversion::Integer),
        (VertexComponent::F64, 1, Conversion::Long),
    ];
    assert_eq!(Vec::from_iter(formats), expected);
}

#[test]
fn matrices_and_arrays_take_a_location_for_each_column() {
    assert_eq!(mesh::Instance::default(), mesh::Instance { transform: [[0.0; 2]; 3], weights: [0.0; 2] });
    assert_eq!(places(mesh::Instance::LAYOUT), [(5, 0), (6, 8), (7, 16), (8, 24), (9, 28)]);
    assert_eq!([mesh::Vertex::LAYOUT.per_instance, mesh::Instance::LAYOUT.per_instance], [false, true]);
}
