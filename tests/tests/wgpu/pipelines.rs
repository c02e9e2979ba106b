//! What the target `wgpu` writes, wgpu makes a pipeline of.
//!
//! Set `GLASSWING_CORPUS` to a folder of [programs](glasswing_tests::programs) to check those too.

use glasswing_core::reflect::{Leak, Scalar, Variable};
use glasswing_core::{Output, Stage, Target};
use glasswing_tests::programs::{self, Program};
use glasswing_tests::webgpu::Wgpu;

/// The kind of number in an attribute or output.
fn kind(variable: &Variable) -> usize {
    match variable.ty.shape() {
        Some((Scalar::Int, ..)) => 1,
        Some((Scalar::Uint, ..)) => 2,
        _ => 0,
    }
}

fn locations(variable: &Variable) -> std::ops::Range<u32> {
    let first = variable.location.unwrap();
    first..first + variable.location_count()
}

fn make_pipeline(gpu @ Wgpu { device, .. }: &Wgpu, output: &Output) {
    use wgpu::{TextureFormat::*, VertexFormat::*};
    let reflection = output.reflection.clone().leak_fixed();
    let group =
        |entries: &Vec<_>| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
    let groups = Vec::from_iter(glasswing::wgpu::layout_entries(&reflection).iter().map(group));
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &Vec::from_iter(groups.iter().map(Some)),
        immediate_size: glasswing::wgpu::immediate_size(&reflection),
    });
    let module =
        |stage| Some(gpu.module(output.programs[0].code(stage)?.wgsl()?).unwrap_or_else(|log| panic!("{log}")));
    if let Some(module) = &module(Stage::Compute) {
        gpu.compute_pipeline(module, &layout);
    }
    let (layout, entry_point, options) = (Some(&layout), None, wgpu::PipelineCompilationOptions::default);
    let (Some(vertex), Some(fragment)) = (&module(Stage::Vertex), &module(Stage::Fragment)) else { return };
    let attributes = output.reflection.attributes.iter().flat_map(|it| {
        let format = [Float32x4, Sint32x4, Uint32x4][kind(it)];
        locations(it).map(move |shader_location| wgpu::VertexAttribute { format, offset: 0, shader_location })
    });
    let attributes = &Vec::from_iter(attributes);
    let writes_color =
        output.reflection.builtins.iter().any(|it| it.name == "gl_FragColor" || it.name == "gl_FragData");
    let mut targets = Vec::from_iter(writes_color.then(|| Some(Rgba8Unorm.into())));
    for (variable, location) in
        output.reflection.outputs.iter().flat_map(|it| locations(it).map(move |at| (it, at as usize)))
    {
        targets.resize(targets.len().max(location + 1), None);
        targets[location] = Some([R8Unorm, R8Sint, R8Uint][kind(variable)].into());
    }
    let buffers = &[Some(wgpu::VertexBufferLayout { array_stride: 16, step_mode: Default::default(), attributes })];
    let depth = wgpu::DepthStencilState {
        format: Depth32Float,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Less),
        stencil: Default::default(),
        bias: Default::default(),
    };
    _ = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout,
        vertex: wgpu::VertexState { module: vertex, entry_point, compilation_options: options(), buffers },
        fragment: Some(wgpu::FragmentState {
            module: fragment,
            entry_point,
            compilation_options: options(),
            targets: &targets,
        }),
        primitive: Default::default(),
        depth_stencil: Some(depth),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
}

const VERTEX: &str = "#version 450
    struct Pair { vec2 a; float b[2]; };
    in mat3 turn; in ivec2 ids;
    out mat2 corner; out Data { Pair pair; flat int id; } data; out float level;
    void main() { corner = mat2(turn); data.pair.a = turn[2].xy; data.id = ids.y; level = 1.0; gl_Position = vec4(turn[0], 1);
        gl_ClipDistance[1] = turn[1].x; }";
const FRAGMENT: &str = "#version 450
    struct Pair { vec2 a; float b[2]; };
    uniform sampler2DShadow shadow; uniform samplerCube sky;
    in mat2 corner; in Data { Pair pair; flat int id; }; flat in float level;
    out vec4 colors[2];
    void main() { colors[0] = vec4(corner[1], pair.b[id], texture(shadow, vec3(level))); colors[1] = texture(sky, pair.a.xyx); }";
const OLD: [&str; 2] = [
    "attribute vec4 at; varying vec2 uv; void main() { uv = at.xy; gl_Position = at; }",
    "uniform sampler2D picture; varying vec2 uv; void main() { gl_FragColor = texture2D(picture, uv); }",
];

/// Each needs a layout that its declarations alone do not give.
const KERNELS: [&str; 5] = [
    "#extension GL_KHR_shader_subgroup_shuffle : require\nvoid main() { head.x = subgroupShuffle(1u, uint(rest[0])) * gl_SubgroupSize; }",
    "layout(binding = 1) buffer Fixed { readonly float fixed_[]; }; void main() { rest[0] = fixed_[2]; }",
    "layout(binding = 1) uniform texture2D shadow; layout(binding = 2) uniform samplerShadow test; layout(binding = 3) uniform sampler raw;
     void main() { head.x = textureLod(sampler2DShadow(shadow, test), head.xyz, 0.0) + textureLod(sampler2D(shadow, raw), head.xy, 0.0).x; }",
    "layout(binding = 1, r32f) uniform image2D left; layout(binding = 2, r32f) uniform image2D right;
     void mark(writeonly image2D on) { for (int n = 0; n < 50; n++) { if (n > head.x) return; imageStore(on, ivec2(n), head); } }
     void main() { mark(left); mark(right); }",
    "layout(push_constant) uniform Push { float weights[3]; }; void main() { head.x = weights[int(rest[0])]; }",
];

#[test]
#[ignore = "needs lavapipe"]
fn each_program_makes_a_pipeline_or_is_refused_at_build_time() {
    let own = |[vertex, fragment]: [&str; 2]| Program {
        id: "own".into(),
        api: "gl".into(),
        stages: vec![(Stage::Vertex, vertex.into()), (Stage::Fragment, fragment.into())],
    };
    let without_position =
        ["#version 330\nvoid main() {}", "#version 330\nout vec4 color; void main() { color = vec4(1); }"];
    let mut all = vec![own([VERTEX, FRAGMENT]), own(OLD), own(without_position)];
    all.extend(KERNELS.map(|text| Program {
        id: "own".into(),
        api: "vulkan".into(),
        stages: vec![(
            Stage::Compute,
            format!("#version 450\nlayout(binding = 0) buffer Data {{ vec4 head; float rest[]; }};\n{text}"),
        )],
    }));
    all.extend(std::env::var("GLASSWING_CORPUS").iter().flat_map(|folder| programs::load(folder).unwrap()));
    let (gpu, mut refusals, mut faults) = (Wgpu::open(wgpu::Backends::VULKAN), Vec::new(), Vec::new());
    for program in &all {
        match program.compile(Target::Wgpu) {
            Err(reason) if program.id != "own" => refusals.push(format!("{}: {reason}", program.api)),
            Ok(output)
                if !gpu
                    .device
                    .features()
                    .contains(glasswing::wgpu::features(&output.reflection.clone().leak_fixed())) =>
            {
                println!("{}: this device lacks one of wgpu's features", program.id)
            }
            output => {
                let error = gpu.catch(|| make_pipeline(&gpu, &output.unwrap())).err();
                faults.extend(error.map(|error| format!("{}: {error}", program.id)));
            }
        }
    }
    println!("{} of {} programs are refused:", refusals.len(), all.len());
    programs::print_reasons(refusals);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
