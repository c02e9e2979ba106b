//! What wgpu refuses as it stands computes the same once it is rewritten.

use glasswing::Block;
use glasswing::wgpu::{Buffer, Program};
use glasswing_example_wgpu::gpu::{self, Gpu};
use wgpu::util::DeviceExt;

glasswing::shader! {
    mod awkward,
    compute = {
        #version 450
        layout(local_size_x = 1) in;
        layout(std140) uniform Matrices { mat2 turn; layout(row_major) mat3x2 wide; };
        layout(std430) writeonly buffer Results { vec2 turned; vec2 narrowed; float whole; uint carry; vec2 parts; vec4 texel; };
        uniform float loose[2];
        uniform sampler2D picture;
        vec4 first(sampler2D from) { return textureLod(from, vec2(0.5), 0.0); }
        void main() {
            turned = turn * vec2(1.0, 10.0);
            narrowed = wide * vec3(1.0, 10.0, 100.0);
            float part;
            modf(loose[1], part);
            whole = part;
            int exponent;
            parts.x = frexp(-loose[1], exponent);
            parts.y = exponent;
            uint over;
            uaddCarry(0xFFFFFFFFu, uint(loose[0]), over);
            carry = over;
            texel = first(picture) + first(picture).wzyx;
        }
    },
    api = gl,
    target = wgpu,
}

#[test]
#[ignore = "needs lavapipe"]
fn small_matrices_loose_uniforms_and_combined_samplers_work() {
    use awkward::*;
    let gpu @ Gpu { device, queue } = &Gpu::new().unwrap();
    let matrices = Matrices { turn: [[1.0, 2.0], [3.0, 4.0]], wide: [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]] };
    let (matrices, results) = (Buffer::uniform(device, &matrices), Buffer::storage(device, &Results::default()));
    let uniforms = Buffer::uniform(device, &Uniforms { loose: [2.0, 7.5], ..Default::default() });
    let texture = gpu::texture([1, 1], wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
    let view = device
        .create_texture_with_data(queue, &texture, Default::default(), &[255, 0, 0, 0])
        .create_view(&Default::default());
    let (program, sampler) = (Program::<Shader>::new(device), device.create_sampler(&Default::default()));
    let group = program.bind_group(0).block(Shader::MATRICES, &matrices).block(Shader::RESULTS, &results);
    let group = group.uniforms(&uniforms).texture(Uniforms::PICTURE, &view, &sampler).finish();
    let bytes = gpu.run(Results::BYTE_SIZE as u64, |encoder, copy| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&program.compute_pipeline());
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(results.raw(), 0, copy, 0, None);
    });
    let expected = Results {
        turned: [31.0, 42.0],
        narrowed: [531.0, 642.0],
        whole: 7.0,
        carry: 1,
        parts: [-0.9375, 3.0],
        texel: [1.0, 0.0, 0.0, 1.0],
    };
    assert_eq!(Results::from_bytes(&bytes.unwrap()), expected);
}
