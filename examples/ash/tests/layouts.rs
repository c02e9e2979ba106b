//! What `glasswing::ash` says of bindings with several names, of specialized lengths, and of shader groups.

#![allow(deprecated, reason = "these shaders declare more than they use, which the macro warns of")]

use ash::vk::{self, DescriptorType as Kind, RayTracingShaderGroupTypeKHR as Group, SHADER_UNUSED_KHR as NONE};
use glasswing::ash::{BindingTable, SetLayoutBindings, Specialization, set_layout_bindings, shader_groups};

fn summary(sets: &SetLayoutBindings) -> Vec<(Kind, u32)> {
    sets.iter().flatten().map(|binding| (binding.descriptor_type, binding.descriptor_count)).collect()
}

glasswing::shader! {
    mod aliased,
    fragment = r"
        #version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) uniform texture2D picture;
        layout(binding = 0) uniform sampler smoothly;
        layout(binding = 1) uniform sampler2D few[2];
        layout(binding = 1) uniform samplerCube many[8];
        layout(binding = 2) uniform sampler2D one;
        layout(binding = 2) uniform sampler3D volumes[];
        layout(binding = 3) uniform sampler2D unused;
        layout(binding = 3, r8) uniform image2D stored;
        layout(binding = 4) uniform Plain { vec4 a; };
        layout(binding = 4) buffer Stored { vec4 b; };
        layout(binding = 5) uniform Object { int index; };
        layout(binding = 6) uniform sampler2D counted[];
        layout(location = 0) out vec4 color;
        void main() {
            vec3 at = gl_FragCoord.xyz;
            color = texture(sampler2D(picture, smoothly), at.xy) + texture(few[1], at.xy) + texture(many[7], at) + a + b
                + texture(one, at.xy) + texture(volumes[index], at) + imageLoad(stored, ivec2(at))
                + texture(counted[index], at.xy);
        }
    ",
    target = spirv,
    bindings = { Object = dynamic_offset, counted = { count = 30 } },
}

#[test]
fn a_binding_serves_all_its_declarations_that_are_used() {
    let combined = |count| (Kind::COMBINED_IMAGE_SAMPLER, count);
    let [storage, mutable, dynamic] =
        [Kind::STORAGE_IMAGE, Kind::MUTABLE_EXT, Kind::UNIFORM_BUFFER_DYNAMIC].map(|it| (it, 1));
    assert_eq!(
        summary(&set_layout_bindings(aliased::REFLECTION)),
        [combined(1), combined(8), combined(0), storage, mutable, dynamic, combined(30)]
    );
}

glasswing::shader! {
    mod sized,
    compute = r"
        #version 450
        layout(constant_id = 3) const int MAPS = 4;
        layout(constant_id = 1) const uint TAPS = 16;
        layout(constant_id = 2) const int PAIRS = 1;
        const int ALSO_MAPS = MAPS, HALVES = 2 * PAIRS;
        layout(binding = 0) uniform sampler2D maps[MAPS];
        layout(binding = 1) buffer Sums { float sum; } sums[ALSO_MAPS];
        layout(binding = 2) uniform sampler2D halves[HALVES];
        layout(binding = 3) uniform Filter { vec4 taps[TAPS]; };
        void main() {}
    ",
    target = spirv,
}

#[test]
fn descriptor_counts_follow_the_specialization() {
    for maps in [2, 9] {
        let (_, sets) = Specialization::with_bindings(&sized::Specialization { maps, taps: 8, pairs: 1 });
        assert_eq!(Vec::from_iter(summary(&sets).iter().map(|it| it.1 as i32)), [maps, maps, 2, 1]);
    }
}

#[test]
#[should_panic = "`maps` is specialized to 5 descriptors"]
fn the_default_layout_is_not_outgrown() {
    Specialization::new(&sized::Specialization { maps: 5, ..Default::default() });
}

#[test]
#[should_panic = "`taps` is specialized to 17 elements, and its block has room for 16"]
fn a_block_is_not_outgrown() {
    Specialization::with_bindings(&sized::Specialization { taps: 17, ..Default::default() });
}

#[test]
#[should_panic = "the length of `halves` is computed from the constant with the id 2"]
fn a_computed_length_does_not_change() {
    Specialization::with_bindings(&sized::Specialization { pairs: 2, ..Default::default() });
}

glasswing::shader! {
    mod rays,
    closest_hit(matte) = ["#extension GL_EXT_ray_tracing : require\n", "layout(shaderRecordEXT) buffer Matte { vec4 color; uint layer; }; void main() {}"],
    miss(far) = "void main() {}",
    miss(near) = "void main() {}",
    any_hit(leaf) = "void main() {}",
    intersection(sphere) = "void main() {}",
    ray_generation = "#extension GL_EXT_ray_tracing : require
        layout(binding = 0) uniform accelerationStructureEXT scenes[2]; void main() {}",
    version = "460",
    target = spirv,
    variants = { FAST },
    hit_groups = { wall = { closest_hit = matte }, ball = { closest_hit = matte, intersection = sphere } },
}

#[test]
fn shaders_are_grouped() {
    let groups = shader_groups::<rays::Shader>().into_iter();
    let groups =
        groups.map(|it| (it.ty, [it.general_shader, it.closest_hit_shader, it.any_hit_shader, it.intersection_shader]));
    let general = |index| (Group::GENERAL, [index, NONE, NONE, NONE]);
    let wall = (Group::TRIANGLES_HIT_GROUP, [NONE, 3, NONE, NONE]);
    let ball = (Group::PROCEDURAL_HIT_GROUP, [NONE, 3, NONE, 1]);
    let leaf = (Group::TRIANGLES_HIT_GROUP, [NONE, NONE, 2, NONE]);
    assert_eq!(Vec::from_iter(groups), [general(0), general(4), general(5), wall, ball, leaf]);
    assert_eq!(summary(&set_layout_bindings(rays::REFLECTION)), [(Kind::ACCELERATION_STRUCTURE_KHR, 2)]);
}

#[test]
fn a_binding_table_keeps_the_alignments_of_its_device() {
    let device = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default()
        .shader_group_handle_size(32)
        .max_shader_group_stride(4096)
        .shader_group_handle_alignment(32)
        .shader_group_base_alignment(64);
    let mut table = BindingTable::<rays::Shader>::new(&device, (1..=6).flat_map(|group| [group; 32]).collect());
    let matte = rays::Matte { color: [0.0; 4], layer: 0x0909_0909 };
    let indices = [
        table.push(rays::Shader::LEAF_HIT, &()),
        table.push(rays::Shader::RAY_GENERATION, &()),
        table.push(rays::Shader::RAY_GENERATION, &()),
        table.push(rays::Shader::NEAR_MISS, &()),
        table.push(rays::Shader::BALL_HIT, &matte),
    ];
    assert_eq!(indices, [0, 0, 1, 0, 1]);
    let regions = table.regions(640, 1).map(|region| (region.device_address, region.stride, region.size));
    assert_eq!(regions, [(704, 64, 64), (768, 32, 32), (832, 64, 128), (0, 0, 0)]);
    let every_16th = Vec::from_iter(table.to_vec().into_iter().step_by(16));
    assert_eq!(every_16th, [1, 1, 0, 0, 1, 1, 0, 0, 3, 3, 0, 0, 6, 6, 0, 0, 5, 5, 0, 9]);
}
