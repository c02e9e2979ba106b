//! The bytes of blocks, worked out by hand from the specifications.

use glasswing::{Block, F16, RuntimeArray, shader};

use crate::floats;

shader! {
    mod scene,
    fragment = r"
        #version 450
        struct Pair { float a; vec2 b; };
        layout(std140) uniform Camera { mat3 turn; vec3 eye; bool fog; float weights[2]; Pair pair; };
        layout(std430) buffer Tight { float count; Pair pairs[]; };
        layout(std430) buffer Bare { vec3 rows[][2]; };
        uniform vec2 scale = vec2(2, 3);
        uniform float unset[40];
        uniform Pair given[2] = Pair[](Pair(1, vec2(2, 3)), Pair(4, vec2(5, 6)));
        uniform bool lit = true;
        void main() {}
    ",
}

const CAMERA: scene::Camera = scene::Camera {
    turn: [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]],
    eye: [10.0, 11.0, 12.0],
    fog: true,
    weights: [13.0, 14.0],
    pair: scene::Pair { a: 15.0, b: [16.0, 17.0] },
};

#[test]
fn a_block_has_exact_bytes() {
    let expected = [
        [1.0, 2.0, 3.0, 0.0],
        [4.0, 5.0, 6.0, 0.0],
        [7.0, 8.0, 9.0, 0.0],
        [10.0, 11.0, 12.0, f32::from_bits(1)],
        [13.0, 0.0, 0.0, 0.0],
        [14.0, 0.0, 0.0, 0.0],
        [15.0, 0.0, 16.0, 17.0],
    ];
    assert_eq!(floats(&CAMERA.to_bytes()), expected.as_flattened());
    assert_eq!(scene::Camera::from_bytes(&CAMERA.to_bytes()), CAMERA);
}

#[test]
fn one_field_is_written_alone() {
    let (field, mut bytes) = (scene::Camera::WEIGHTS, CAMERA.to_bytes());
    assert_eq!(field.range(), 64..96);
    field.write(&[-1.0, -2.0], &mut bytes[field.range()]);
    assert_eq!(scene::Camera::from_bytes(&bytes), scene::Camera { weights: [-1.0, -2.0], ..CAMERA });
    assert_eq!(scene::Camera::PAIR.read(&bytes[scene::Camera::PAIR.range()]), CAMERA.pair);
}

#[test]
#[should_panic = "out of range"]
fn too_few_bytes_are_not_read() {
    _ = scene::Camera::from_bytes(&[0; 111]);
}

#[test]
fn a_runtime_array_is_written_from_a_slice() {
    let pairs = [CAMERA.pair, scene::Pair { a: 1.0, b: [2.0, 3.0] }];
    let bytes = scene::Tight { count: 2.0 }.to_vec(&pairs);
    assert_eq!(floats(&bytes), [2.0, 0.0, 15.0, 0.0, 16.0, 17.0, 1.0, 0.0, 2.0, 3.0]);
    assert_eq!((scene::Tight::byte_size(2), scene::Tight::element_count(bytes.len())), (40, 2));
    assert_eq!(Vec::from_iter(scene::Tight::read_elements(&bytes[scene::Tight::BYTE_SIZE..])), pairs);

    let bytes = scene::Bare {}.to_vec(&[[[1.0; 3], [2.0; 3]]]);
    assert_eq!(floats(&bytes), [1.0, 1.0, 1.0, 0.0, 2.0, 2.0, 2.0, 0.0]);
}

#[test]
fn the_default_is_the_shaders_own() {
    let given = [scene::Pair { a: 1.0, b: [2.0, 3.0] }, scene::Pair { a: 4.0, b: [5.0, 6.0] }];
    assert_eq!(scene::Uniforms::default(), scene::Uniforms { scale: [2.0, 3.0], unset: [0.0; 40], given, lit: true });
    assert_eq!(scene::Camera::default().to_bytes(), [0; 112]);
}

shader! {
    mod small,
    compute = r"
        #version 450
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_EXT_scalar_block_layout : require
        #extension GL_EXT_buffer_reference : require
        layout(constant_id = 4) const int STEPS = 7;
        layout(constant_id = 2) const bool FAST = true;
        layout(buffer_reference, std430) buffer Node { float value; };
        layout(std430, binding = 0) buffer Aligned { uint8_t a; i16vec3 b; float16_t c; i8vec2 d[2]; };
        layout(scalar, binding = 1) buffer Packed { uint8_t e; i16vec3 f; vec3 g[2]; };
        layout(push_constant) uniform Push { Node head; uint index; };
        void main() {}
    ",
    api = vulkan,
}

#[test]
#[cfg(target_endian = "little")]
fn small_types_and_the_scalar_layout() {
    let aligned = small::Aligned { a: 1, b: [2, -1, 4], c: F16::from_f32(1.0), d: [[5, 6], [7, -8]] };
    let bytes = [1, 0, 0, 0, 0, 0, 0, 0, 2, 0, 255, 255, 4, 0, 0, 0x3C, 5, 6, 7, 248, 0, 0, 0, 0];
    assert_eq!((aligned.to_bytes(), small::Aligned::from_bytes(&bytes)), (bytes, aligned));

    let bytes = small::Packed { e: 1, f: [2, 3, 4], g: [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]] }.to_bytes();
    assert_eq!((&bytes[..8], floats(&bytes[8..])), (&[1, 0, 2, 0, 3, 0, 4, 0][..], vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0]));
}

#[test]
fn push_and_specialization_constants_have_structs() {
    assert_eq!(
        small::Push { head: 1 << 40, index: 2 }.to_bytes()[..],
        [&(1u64 << 40).to_ne_bytes()[..], &2u32.to_ne_bytes()].concat()
    );
    assert_eq!(small::Node { value: 1.0 }.to_bytes(), 1f32.to_ne_bytes());
    assert_eq!(small::Specialization::default(), small::Specialization { steps: 7, fast: true });
    assert_eq!(small::Specialization::default().to_bytes(), [7u32, 1].map(u32::to_ne_bytes).as_flattened());
}

#[test]
fn every_half_float_survives_a_round_trip_and_ties_go_to_even() {
    for bits in (0..=u16::MAX).filter(|bits| bits & 0x7FFF <= 0x7C00) {
        assert_eq!(F16::from_f32(F16(bits).to_f32()).0, bits);
    }
    assert_eq!([2049.0, 2051.0, 65520.0].map(|value| F16::from_f32(value).to_f32()), [2048.0, 2052.0, f32::INFINITY]);
    assert!(F16::from_f32(f32::NAN).to_f32().is_nan());
}

shader! {
    mod compact,
    compute = r"
        #version 450
        #extension GL_EXT_bfloat16 : require
        #extension GL_EXT_float_e4m3 : require
        struct Scale { float wide; bfloat16_t narrow; };
        const Scale SCALES[2] = Scale[](Scale(1.0, bfloat16_t(1.0)), Scale(2.0, bfloat16_t(-2.0)));
        layout(constant_id = 0) const bfloat16_t BIAS = bfloat16_t(0.5);
        layout(binding = 0) buffer Weights { floate4m3_t first; bf16vec2 pairs[]; };
        void main() {}
    ",
    target = spirv,
    types = glam,
}

#[test]
fn a_compact_float_is_its_bits() {
    assert_eq!(compact::SCALES.map(|scale| (scale.wide, scale.narrow)), [(1.0, 0x3F80), (2.0, 0xC000)]);
    assert_eq!(compact::Specialization::default().bias, 0x3F00);
    assert_eq!(compact::Weights { first: 7 }.to_vec(&[[0x0101, 0x0202]]), [7, 0, 0, 0, 1, 1, 2, 2]);
}

shader! {
    mod long,
    fragment = r"
        #version 450
        struct Ten { float a, b, c, d, e, f, g, h, i, j; };
        layout(std430) buffer Tens { float first; Ten tens[2]; };
        uniform float before = 1.0;
        layout(binding = 0) uniform atomic_uint counter;
        uniform Ten after = Ten(2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
        void main() {}
    ",
}

#[test]
fn each_element_of_a_struct_with_many_members_has_its_own_bytes() {
    let numbers = Vec::from_iter((0..21u8).map(f32::from));
    let block = long::Tens::from_bytes(bytemuck::cast_slice(&numbers));
    assert_eq!(block.tens.map(|ten| [ten.a, ten.h, ten.i, ten.j]), [[1.0, 8.0, 9.0, 10.0], [11.0, 18.0, 19.0, 20.0]]);
    assert_eq!(floats(&block.to_bytes()), numbers);
}

#[test]
fn a_uniform_without_a_field_does_not_shift_the_defaults() {
    let long::Uniforms { before, after } = long::Uniforms::default();
    assert_eq!([before, after.a, after.j], [1.0, 2.0, 11.0]);
}
