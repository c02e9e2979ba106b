//! `glasswing::wgpu`: layouts, buffers and bind groups that wgpu takes, and code that is edited under them.

use std::time::Duration;

use glasswing::reload::Watcher;
use glasswing::wgpu::{Buffer, Program};
use glasswing_tests::webgpu::Wgpu;
use wgpu::{Backends, TextureFormat, TextureUsages};

fn each_back_end() -> [Wgpu; 2] {
    [Backends::VULKAN, Backends::GL].map(Wgpu::open)
}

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
#[ignore = "needs Mesa"]
fn small_matrices_loose_uniforms_and_combined_samplers_work() {
    use awkward::*;
    let expected = Results {
        turned: [31.0, 42.0],
        narrowed: [531.0, 642.0],
        whole: 7.0,
        carry: 1,
        parts: [-0.9375, 3.0],
        texel: [1.0, 0.0, 0.0, 1.0],
    };
    for gpu @ Wgpu { device, .. } in &each_back_end() {
        let matrices = Matrices { turn: [[1.0, 2.0], [3.0, 4.0]], wide: [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]] };
        let (matrices, results) = (Buffer::uniform(device, &matrices), Buffer::storage(device, &Results::default()));
        let uniforms = Buffer::uniform(device, &Uniforms { loose: [2.0, 7.5], ..Default::default() });
        let texture = gpu.texture(1, TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING, &[255, 0, 0, 0]);
        let (view, sampler) = (texture.create_view(&Default::default()), device.create_sampler(&Default::default()));
        let program = Program::<Shader>::new(device);
        let group = program.bind_group(0).block(Shader::MATRICES, &matrices).block(Shader::RESULTS, &results);
        let group = group.uniforms(&uniforms).texture(Uniforms::PICTURE, &view, &sampler).finish();
        gpu.dispatch(&program.compute_pipeline(), &group, &[], 1);
        assert_eq!(Results::from_bytes(&gpu.read(results.raw())), expected);
    }
}

glasswing::shader! {
    mod stated,
    compute = r"
        #version 450
        layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const float GAIN = 1.0;
        layout(binding = 0) uniform Object { float size; };
        layout(binding = 1) uniform sampler2D heights;
        layout(binding = 2) buffer Results { float seen[4]; };
        void main() { seen[gl_LocalInvocationIndex] = GAIN * size + textureLod(heights, vec2(0.5), 0.0).x; }
    ",
    target = wgpu,
    bindings = { Object = dynamic_offset, heights = unfilterable },
}

#[test]
#[ignore = "needs Mesa"]
fn dynamic_offsets_unfilterable_textures_and_specialization_work() {
    use stated::*;
    for gpu @ Wgpu { device, .. } in &each_back_end() {
        let objects = Buffer::uniforms(device, &[Object { size: 1.0 }, Object { size: 20.0 }]);
        let texture = gpu.texture(1, TextureFormat::R32Float, TextureUsages::TEXTURE_BINDING, &0.5f32.to_ne_bytes());
        let (view, sampler) = (texture.create_view(&Default::default()), device.create_sampler(&Default::default()));
        let results = Buffer::storage(device, &Results::default());
        let program = Program::<Shader>::new(device).specialize(&Specialization { gain: 3.0, local_size_x: 3 });
        assert_eq!(program.work_groups([7, 1, 1]), [3, 1, 1]);
        let group = program.bind_group(0).block(Shader::OBJECT, &objects).block(Shader::RESULTS, &results);
        let group = group.texture(Uniforms::HEIGHTS, &view, &sampler).finish();
        gpu.dispatch(&program.compute_pipeline(), &group, &[Buffer::<Object>::offset(1)], 1);
        assert_eq!(Results::from_bytes(&gpu.read(results.raw())).seen, [60.5, 60.5, 60.5, 0.0]);
    }
}

glasswing::shader! {
    mod pushed,
    compute = r"
        #version 450
        struct Stop { vec3 color; int steps[2]; };
        layout(push_constant) uniform Push { int which; Stop stops[2]; layout(offset = 96) float last; };
        layout(binding = 0) buffer Results { vec3 seen; };
        void main() { seen = vec3(stops[which].color.z, stops[1].steps[which], last); }
    ",
    target = wgpu,
}

#[test]
#[ignore = "needs Mesa"]
fn push_constants_may_hold_arrays() {
    use pushed::*;
    assert_eq!(glasswing::wgpu::features(<Shader as glasswing::Module>::REFLECTION), wgpu::Features::IMMEDIATES);
    for gpu @ Wgpu { device, queue } in &each_back_end() {
        let (program, results) = (Program::<Shader>::new(device), Buffer::storage(device, &Results::default()));
        let push =
            Push { which: 1, stops: [Stop::default(), Stop { color: [1.0, 2.0, 3.0], steps: [4, 5] }], last: 6.0 };
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&program.compute_pipeline());
        pass.set_bind_group(0, &program.bind_group(0).block(Shader::RESULTS, &results).finish(), &[]);
        pass.set_immediates(0, &push.to_bytes());
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        queue.submit([encoder.finish()]);
        assert_eq!(Results::from_bytes(&gpu.read(results.raw())).seen, [3.0, 5.0, 6.0]);
    }
}

glasswing::shader! {
    mod bindless,
    compute = r"
        #version 450
        #extension GL_EXT_nonuniform_qualifier : require
        #extension GL_EXT_samplerless_texture_functions : require
        layout(binding = 0) uniform texture2D textures[];
        layout(binding = 1) buffer Results { int which; vec4 seen; };
        void main() { seen = texelFetch(textures[which], ivec2(0), 0); }
    ",
    target = wgpu,
    bindings = { textures = { count = 5 } },
}

#[test]
fn an_array_of_no_size_has_the_stated_count() {
    let reflection = <bindless::Shader as glasswing::Module>::REFLECTION;
    assert_eq!(glasswing::wgpu::layout_entries(reflection)[0][0].count, 5.try_into().ok());
    assert!(glasswing::wgpu::features(reflection).contains(wgpu::Features::TEXTURE_BINDING_ARRAY));
    assert!(!reflection.runs_in_browser());
}

glasswing::shader! {
    mod inferred,
    compute = r"
        #version 450
        layout(binding = 0) uniform texture2D heights; layout(binding = 1) uniform sampler nearest;
        layout(binding = 2) uniform sampler2D normals;
        layout(binding = 3) buffer Rows { float seen[]; };
        void main() { seen[0] = textureLod(sampler2D(heights, nearest), vec2(0), 0.0).x + texelFetch(normals, ivec2(0), 0).x * seen.length(); }
    ",
    target = wgpu,
    bindings = { heights = unfilterable, Rows = { dynamic_offset, count = 8 } },
}

#[test]
#[ignore = "needs Mesa"]
fn the_layout_follows_from_how_a_texture_is_read() {
    use inferred::*;
    for gpu @ Wgpu { device, .. } in &each_back_end() {
        let texture = gpu.texture(1, TextureFormat::R32Float, TextureUsages::TEXTURE_BINDING, &0.5f32.to_ne_bytes());
        let (view, sampler) = (texture.create_view(&Default::default()), device.create_sampler(&Default::default()));
        let (program, rows) = (Program::<Shader>::new(device), Buffer::storage_with(device, &Rows {}, &[0.0; 128]));
        let group = program.bind_group(0).view(Uniforms::HEIGHTS, &view).texture(Uniforms::NORMALS, &view, &sampler);
        let group = group.resource("nearest", wgpu::BindingResource::Sampler(&sampler)).block(Shader::ROWS, &rows);
        gpu.dispatch(&program.compute_pipeline(), &group.finish(), &[256], 1);
        assert_eq!(gpu.read(rows.raw())[256..260], 4.5f32.to_ne_bytes());
    }
}

glasswing::include_shader! { mod live, "live.comp", target = wgpu }

#[test]
#[ignore = "needs lavapipe"]
fn an_edit_changes_the_result_unless_it_needs_another_layout() {
    let (package, text) = (tempfile::tempdir().unwrap(), include_str!("live.comp"));
    let folder = package.path().join("tests/wgpu");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("live.comp"), text).unwrap();
    let mut watcher = Watcher::<live::Shader>::new(package.path()).unwrap();

    let gpu @ Wgpu { device, .. } = &Wgpu::open(Backends::VULKAN);
    let mut program = Program::<live::Shader>::new(device);
    let input = Buffer::storage(device, &live::Input { given: 4 });
    let results = Buffer::storage(device, &live::Results::default());
    let group =
        program.bind_group(0).block(live::Shader::INPUT, &input).block(live::Shader::RESULTS, &results).finish();
    let mut save = |text: String| {
        std::fs::write(folder.join("swap"), text).unwrap();
        std::fs::rename(folder.join("swap"), folder.join("live.comp")).unwrap();
        let outcome = watcher.wait(Duration::from_secs(60)).unwrap().and_then(|update| program.reload(&update));
        gpu.dispatch(&program.compute_pipeline(), &group, &[], 1);
        (live::Results::from_bytes(&gpu.read(results.raw())).seen, outcome.map_err(|error| error.to_string()))
    };
    assert_eq!(save(text.replace("+ 1", "* 3")), (12, Ok(())));
    let (seen, outcome) = save(text.replace("readonly", "").replace("+ 1", "++"));
    assert!(seen == 12 && outcome.clone().unwrap_err().contains("`Input`"), "{seen} {outcome:?}");
}
