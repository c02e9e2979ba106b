//! SPIR-V on lavapipe, under the validation layers.

use ash::vk;
use glasswing_core::{Api, NoIncludes, Options, Source, Stage, Target, compile};
use glasswing_example_ash::gpu::{COMPLAINTS, Gpu, Purpose, Validation};
use glasswing_example_ash::kernel::Kernel;
use glasswing_example_ash::{draw, fractal};
use glasswing_tests::Mesa;
use glasswing_tests::generator::{self, Flavour, Inputs};

#[track_caller]
fn assert_no_complaints() {
    assert_eq!(*COMPLAINTS.lock().unwrap(), [""; 0]);
}

#[test]
#[ignore = "needs lavapipe and the validation layers"]
fn specialization_changes_what_is_computed() {
    let mut gpu = Gpu::new(Purpose::Compute, Validation::On).unwrap();
    let view = fractal::View { center: [-0.7, 0.0], pixel_size: 0.03, size: [100, 90] };
    let areas = [3, 500].map(|iterations| draw(&mut gpu, &view, iterations).unwrap().0 as f32 * 0.03 * 0.03);
    assert!(areas[0] > 4.0 && (areas[1] - 1.51).abs() < 0.05, "{areas:?}");
    assert_no_complaints();
}

glasswing::shader! {
    // It has the layout of every random program.
    mod one_buffer,
    compute = "#version 450\nlayout(binding = 0) buffer Data { vec4 data; }; void main() { data++; }",
    target = spirv,
}

#[test]
#[ignore = "needs Mesa, lavapipe and the validation layers"]
fn random_programs_compute_what_their_source_does_on_opengl() {
    let (mesa, options) =
        (Mesa::desktop(), Options { api: Api::Vulkan, targets: vec![Target::Spirv], ..Options::default() });
    for seeds in Vec::from_iter(generator::seeds(20)).chunks(50) {
        let mut gpu = Gpu::new(Purpose::Compute, Validation::On).unwrap();
        for &seed in seeds {
            let (source, input) = (generator::program(seed, Flavour::Compute), Inputs::new(seed).buffer());
            let program = mesa
                .link(&[(Stage::Compute, &source)])
                .unwrap_or_else(|log| panic!("seed {seed} is invalid: {log}\n{source}"));
            let expected = mesa.compute(program, &[&input], [1; 3]).remove(0);
            let output = compile(&[Source::new("random.comp", &source)], &options, &mut NoIncludes).unwrap();
            let code = vk::ShaderModuleCreateInfo::default().code(output.programs[0].stages[0].code.spirv().unwrap());
            let kernel = Kernel::new(
                &mut gpu,
                one_buffer::REFLECTION,
                &(vk::ShaderStageFlags::COMPUTE, code),
                &Default::default(),
            )
            .unwrap();
            let buffer = gpu.buffer(&input).unwrap();
            kernel.dispatch(&mut gpu, &[&buffer], 1).unwrap();
            let result = |bytes: &[u8]| bytemuck::pod_read_unaligned::<[f32; 4]>(&bytes[32..]);
            assert_eq!(gpu.map(&buffer, |bytes| result(bytes)).unwrap(), result(&expected), "seed {seed}:\n{source}");
        }
    }
    assert_no_complaints();
}

glasswing::shader! {
    mod mesh,
    vertex = {
        #version 450
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec4 paint;
        layout(location = 2) in mat2 turn;
        layout(push_constant) uniform Push { vec4 shift; };
        layout(set = 1, binding = 2) uniform Camera { mat4 view; };
        void main() { gl_Position = view * vec4(turn * position.xy, paint.xy) + shift; }
    },
    fragment = {
        #version 450
        layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; };
        layout(binding = 0) uniform sampler2D layers[3];
        layout(location = 0) out vec4 color;
        void main() { color = tint * texture(layers[1], vec2(0.5)); }
    },
    target = spirv,
    attributes = { paint = { format = unorm8x4 }, turn = per_instance },
}

#[test]
fn a_graphics_pipeline_is_described() {
    use vk::{DescriptorType as Kind, Format, ShaderStageFlags as Stages};
    let sets = glasswing::ash::set_layout_bindings(mesh::REFLECTION);
    let sets = Vec::from_iter(
        sets.iter().flatten().map(|it| (it.binding, it.descriptor_type, it.descriptor_count, it.stage_flags)),
    );
    assert_eq!(
        sets,
        [(0, Kind::COMBINED_IMAGE_SAMPLER, 3, Stages::FRAGMENT), (2, Kind::UNIFORM_BUFFER, 1, Stages::VERTEX)]
    );

    let ranges = glasswing::ash::push_constant_ranges(mesh::REFLECTION);
    assert_eq!(
        Vec::from_iter(ranges.iter().map(|it| (it.stage_flags, it.offset, it.size))),
        [(Stages::VERTEX, 0, 16), (Stages::FRAGMENT, 16, 16)]
    );

    let input = glasswing::ash::VertexInput::default().with::<mesh::Vertex>().with::<mesh::Instance>();
    let attributes = Vec::from_iter(input.attributes.iter().map(|it| (it.location, it.binding, it.format, it.offset)));
    let pair = Format::R32G32_SFLOAT;
    assert_eq!(
        attributes,
        [(0, 0, Format::R32G32B32_SFLOAT, 0), (1, 0, Format::R8G8B8A8_UNORM, 12), (2, 1, pair, 0), (3, 1, pair, 8)]
    );
    assert_eq!(input.bindings[1].input_rate, vk::VertexInputRate::INSTANCE);
}
