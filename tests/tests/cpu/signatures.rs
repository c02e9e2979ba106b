//! What a function takes and gives.

use glam::{Mat3, Vec2, Vec3, vec2, vec3};

glasswing::shader! {
    mod scene,
    header = {
        #version 460
        struct Hit { vec3 at; float depths[2]; };
        uniform float gain = 2.0;
        uniform mat3 turns[2];
        layout(std140) uniform Sun { vec3 towardsSun; } sun;
        layout(std140) uniform Layer { float weight; } layers[2];
        layout(std430) buffer Log { uint count; vec2 entries[]; };

        vec3 turned(vec3 p, int which) { return gain * (turns[which] * p); }
        float lit(Hit hit) { return dot(hit.at, sun.towardsSun) * layers[1].weight; }
        bool split(vec2 p, out Hit hit, inout vec2 total, out int type) {
            hit = Hit(p.xyx, float[](1, 2)); total += p; type = 3; return true;
        }
        void append(vec2 entry) { entries[atomicAdd(count, 1u)] = entry; }
        int capacity() { return entries.length(); }
        float unread(float x) { if (false) x = gain; return x; }

        float noise(float x) { return x; }
        float noise(vec2 p) { return p.y; }
        float noise(Hit hit, float weights[2]) { return hit.depths[1] * weights[0]; }
        float fallOff(float self, float) { return self; }
    },
    types = glam,
    functions = [turned, lit, split, append, capacity, unread, noise, fallOff],
}

#[test]
fn uniforms_and_blocks_follow_the_parameters() {
    let uniforms =
        scene::Uniforms { turns: [Mat3::ZERO, Mat3::from_diagonal(vec3(1.0, 2.0, 3.0))], ..Default::default() };
    assert_eq!(scene::turned(Vec3::ONE, 1, &uniforms), vec3(2.0, 4.0, 6.0));
    let (hit, layers) =
        (scene::Hit { at: Vec3::ONE, depths: [0.0; 2] }, [0.0, 0.5].map(|weight| scene::Layer { weight }));
    assert_eq!(scene::lit(hit, &scene::Sun { towards_sun: vec3(1.0, 2.0, 3.0) }, &layers), 3.0);
}

#[test]
fn the_optimizer_removes_no_parameter() {
    assert_eq!(scene::unread(1.5, &scene::Uniforms::default()), 1.5);
}

#[test]
fn outputs_are_mutable_references() {
    let (mut hit, mut total, mut kind) = (scene::Hit::default(), Vec2::ONE, 0);
    assert!(scene::split(vec2(1.0, 2.0), &mut hit, &mut total, &mut kind));
    assert_eq!((hit, total, kind), (scene::Hit { at: vec3(1.0, 2.0, 1.0), depths: [1.0, 2.0] }, vec2(2.0, 3.0), 3));
}

#[test]
fn a_runtime_array_is_a_slice() {
    let (mut log, mut entries) = (scene::Log { count: 1 }, [Vec2::ZERO; 2]);
    scene::append(Vec2::X, &mut log, &mut entries);
    assert_eq!((log.count, entries, scene::capacity(&entries)), (2, [Vec2::ZERO, Vec2::X], 2));
    let message = crate::panic_message(move || scene::append(Vec2::Y, &mut log, &mut entries));
    assert!(message.ends_with("signatures.rs:21: the index is 2, but the length is 2"), "{message}");
}

#[test]
fn overloads_are_named_by_their_types() {
    let hit = scene::Hit { at: Vec3::ZERO, depths: [0.0, 3.0] };
    let values = [scene::noise_float(1.0), scene::noise_vec2(Vec2::Y), scene::noise_hit_float_2(hit, [2.0, 0.0])];
    assert_eq!((values, scene::fall_off(4.0, 0.0)), ([1.0, 1.0, 6.0], 4.0));
}

glasswing::shader! {
    mod stages,
    vertex = {
        #version 450
        layout(binding = 0) uniform View { vec2 shift; };
        vec2 twice(vec2 p) { return 2.0 * p; }
        vec2 moved(vec2 p) { return twice(p) + shift; }
        void main() { gl_Position = moved(vec2(FOG)).xyxy; }
    },
    fragment = {
        #version 450
        layout(binding = 0) uniform Other { vec2 offset; float glow; };
        layout(constant_id = 0) const int TAPS = 3;
        const int DOUBLED = 2 * TAPS;
        layout(location = 0) out vec4 color;
        vec2 twice(vec2 p) { return 2.0 * p; }
        float blur() { float taps[TAPS]; return offset.y * glow + float(DOUBLED + taps.length()); }
        void main() { color = vec4(twice(vec2(blur())), 0, 1); }
    },
    api = vulkan,
    types = mint,
    variants = { FOG = [1, 2] },
    functions = [twice, moved, blur],
}

#[test]
fn functions_come_from_any_stage_and_share_its_blocks() {
    let view = stages::View { shift: [1.0, 2.0].into(), glow: 10.0 };
    assert_eq!(stages::moved(stages::twice([1.0, 0.0].into()), &view), [5.0, 2.0].into());
    assert_eq!(stages::blur(&stages::Specialization::default(), &view), 29.0);
    assert_eq!(stages::blur(&stages::Specialization { taps: 2 }, &view), 26.0);
}

glasswing::shader! {
    mod several,
    header = {
        #version 330
        layout(std140) uniform Sea { float level; };
        float depth(float y) { return level - y; }
    },
    functions = [depth],
    programs = {
        water = {
            fragment = {
                #version 330
                layout(std140) uniform Sea { float level; };
                uniform float murk;
                out vec4 color;
                float shade() { return level * murk; }
                void main() { color = vec4(shade()); }
            },
            functions = [shade],
        },
        plain = { vertex = { #version 330
            void main() { gl_Position = vec4(0); }
        } },
    },
}

#[test]
fn programs_and_their_header_have_their_own_functions() {
    let sea = several::Sea { level: 3.0 };
    assert_eq!(several::depth(1.0, &sea), 2.0);
    assert_eq!(several::water::shade(&several::water::Uniforms { murk: 0.5 }, &sea), 1.5);
}
