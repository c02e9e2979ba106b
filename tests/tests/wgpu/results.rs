//! What WGSL spells otherwise than GLSL gives GLSL's values, at each level of optimization and in both styles.

use glasswing_core::{Api, Opt, Options, Stage, Style};
use glasswing_tests::webgpu::{self, IMPLEMENTATIONS, Job};

use crate::{compile_with, options, words};

/// Each buffer and loose uniform starts as the words 0, 1, 2 and so on. A compute shader has this one.
const COMPUTE: &str = "#version 460
    #extension GL_EXT_scalar_block_layout : require
    layout(binding = 0) buffer Result { int r[]; };";

/// What it shows, the rest of the shader, and how the first buffer then starts.
const KERNELS: &[(&str, &str, &[u32])] = &[
    (
        "variables that swap in a loop",
        "void main() { int older = 0, newer = 1; for (int n = r[10]; n > 0; n--) { int sum = older + newer; older = newer; newer = sum; } r[0] = older; }",
        &[55],
    ),
    (
        "the stride of std140",
        "layout(binding = 1) uniform Table { int cells[3]; int after; mat2 turn; };
         void main() { r[0] = cells[r[2]]; r[1] = after; r[2] = floatBitsToInt(turn[1].y); }",
        &[8, 12, 21],
    ),
    (
        "the scalar layout",
        "struct Pair { ivec3 low, high; }; layout(binding = 1, scalar) readonly buffer Pairs { Pair pairs[]; };
         void main() { ivec3 high = pairs[r[1]].high; r[0] = high.x; r[1] = high.z; }",
        &[9, 11],
    ),
    (
        "an array of buffers",
        "layout(binding = 1) buffer Each { int first, second; } each[2];
         void main() { each[r[1]].first = 7; each[0].second = 5; r[0] = each[0].first; r[1] = each[1].first; r[2] = each[1].second; }",
        &[0, 7, 1],
    ),
    (
        "a member that is only read",
        "layout(binding = 1) buffer Fixed { ivec4 head; readonly int tail[]; }; void main() { r[0] = tail[3]; }",
        &[7],
    ),
    (
        "comparisons of NaN",
        "void main() { float nan = intBitsToFloat(r[1] | 0x7FC00000), other = intBitsToFloat(r[2] | 0x7FC00000);
         r[0] = int(nan != other); r[1] = int(isnan(nan)); r[2] = int(nan == other); r[3] = int(isinf(nan)); }",
        &[1, 1, 0, 0],
    ),
    (
        "an infinite constant",
        "const float HORIZON = intBitsToFloat(0x7F800000); void main() { r[0] = int(min(float(r[9]), HORIZON)); r[1] = int(isinf(HORIZON * r[1])); }",
        &[9, 1],
    ),
    (
        "constants that WGSL would refuse to fold",
        "void main() { r[0] = 0x7FFFFFFF + 2; r[1] = int(3u - 4u); if (r[2] < 0) r[2] = r[3] / 0 + (r[3] << 40); }",
        &[0x8000_0001, u32::MAX, 2],
    ),
    (
        "a case that falls through",
        "void main() { for (int n = 0; n < 3; n++) { int sum = 0; switch (r[n]) { case 0: sum += 1; case 1: sum += 10; break; default: sum = 100; } r[n] = sum; } }",
        &[11, 10, 100],
    ),
    (
        "inverse and mod",
        "void main() { mat3 m = inverse(mat3(r[2], 0, 0, 0, r[4], 0, r[8], 0, 1)); r[0] = int(m[1].y * 8.0); r[1] = int(m[2].x); r[2] = int(mod(-r[7], 4.0)); }",
        &[2, -4i32 as u32, 1],
    ),
    (
        "a dense matrix times its inverse, and its corners",
        "void main() { mat4 m = mat4(r[2], 1, 3, 5, 7, r[4], 1, 2, 3, 8, r[5], 1, 2, 6, 9, r[7]);
           mat4 four = m * inverse(m); mat3 three = mat3(m) * inverse(mat3(m)); mat2 two = mat2(m) * inverse(mat2(m));
           for (int n = 0; n < 4; n++) r[n] = int(round(dot(four[n], vec4(1, 10, 100, 1000))));
           for (int n = 0; n < 3; n++) r[4 + n] = int(round(dot(three[n], vec3(1, 10, 100))));
           for (int n = 0; n < 2; n++) r[7 + n] = int(round(dot(two[n], vec2(1, 10))));
           r[9] = int(mat3x2(m)[2].y); }",
        &[1, 10, 100, 1000, 1, 10, 100, 1, 10, 8],
    ),
    (
        "arguments by copy, and a swizzle as a target",
        "int total; void bump(inout int x) { x += 2; r[0] = total; }
         void main() { total = r[5]; bump(total); ivec3 v = ivec3(total); v.zx = ivec2(r[1]++, r[1]); r[2] = v.x * 100 + v.y * 10 + v.z; }",
        &[5, 2, 271],
    ),
    (
        "a step of several parts, after `continue`",
        "void main() { int turns = 0; for (int up = 0, down = r[6]; up < down; up++, down--) { turns++; if (up == r[1]) continue; r[0] += 10; } r[1] = turns; }",
        &[20, 3],
    ),
    (
        "code after branches that both return",
        "int pick(int x) { if (x > 0) return 1; else return 2; if (x == 7) return 3; } void main() { int at = 4; r[0] = pick(r[0]); if (r[1] < 0) r[1] = int[2](r[2], r[3])[at]; }",
        &[2, 1],
    ),
    (
        "stores between the elements of an array of buffers",
        "layout(binding = 1) buffer Each { int first, second, third; } each[2]; void swap(inout int a, inout int b) { int c = a; a = b; b = c; }
         void main() { each[r[1]].first = each[0].third; atomicAdd(each[r[1]].first, each[0].second); swap(each[r[1]].first, each[r[0]].second);
         r[0] = each[1].first; r[1] = each[0].second; }",
        &[1, 3],
    ),
    (
        "atomics of two types in one struct",
        "struct Tally { uint most; int owner; }; layout(binding = 1) buffer Counts { Tally tally; };
         void main() { atomicMax(tally.most, 5u); r[0] = atomicCompSwap(tally.owner, r[1], -4); r[1] = tally.owner; }",
        &[1, -4i32 as u32],
    ),
    (
        "a memory barrier at the end of a branch",
        "layout(local_size_x = 4) in; shared int sent;
         void main() { if (gl_LocalInvocationIndex == 2) { sent = r[7]; memoryBarrierShared(); } barrier(); r[gl_LocalInvocationIndex] = sent; }",
        &[7, 7, 7, 7],
    ),
    (
        "a function that gives only outputs",
        "void main() { uint high, low; umulExtended(0x80000001u, uint(r[6]), high, low); r[0] = int(high); r[1] = int(low); }",
        &[3, 6],
    ),
    (
        "atomics and a barrier",
        "layout(local_size_x = 4) in; shared int sum; void main() { if (gl_LocalInvocationIndex == 0) sum = 0; barrier();
         atomicAdd(sum, int(gl_LocalInvocationIndex)); memoryBarrierShared(); barrier(); atomicMax(r[0], sum); atomicCompSwap(r[1], 1, 9); }",
        &[6, 9],
    ),
    (
        "a texture as a parameter",
        "layout(binding = 1) uniform sampler2D near; layout(binding = 2) uniform sampler2D far;
         int width(sampler2D of) { for (int n = 0; n < 9; n++) if (n == r[3]) return textureSize(of, 0).x + n; return 0; }
         void main() { r[0] = width(near) + width(far); }",
        &[14],
    ),
];

/// The same for OpenGL's GLSL, with the pixel that it draws.
const DRAWS: &[(&str, Option<&str>, &str, [f32; 4])] = &[
    (
        "loose uniforms that each stage uses a part of",
        Some(
            "layout(location = 0) in vec4 at; uniform ivec2 nudge; uniform int unused; flat out int passed;
              void main() { passed = nudge.y; gl_Position = at; gl_PointSize = 1.0; }",
        ),
        "uniform ivec4 paint; flat in int passed; void main() { color = vec4(paint.yzw, passed); }",
        [1.0, 2.0, 3.0, 1.0],
    ),
    (
        "whole pixel centres",
        None,
        "layout(pixel_center_integer) in vec4 gl_FragCoord; void main() { color = vec4(gl_FragCoord.xy + 3.0, 0, 1); }",
        [3.0, 3.0, 0.0, 1.0],
    ),
    (
        "a lookup under a condition that varies",
        None,
        "uniform sampler2D picture; void main() { color = vec4(9); if (gl_FragCoord.x < 1.0) color = texture(picture, vec2(0.1)) - texelFetch(picture, ivec2(0), 0); }",
        [0.0; 4],
    ),
    (
        "a lookup with an offset, after a loop that may discard",
        None,
        "uniform sampler2D picture; void main() { for (int n = 0; n < 3; n++) if (gl_FragCoord[n] > 5.0) discard;
         color = textureOffset(picture, vec2(0.1), ivec2(1)) - texelFetch(picture, ivec2(1), 0) + 2.0; }",
        [2.0; 4],
    ),
    (
        "a loop that only a discarded fragment would never leave",
        None,
        "void main() { float step = gl_FragCoord.x - 0.5, at = 0.0; if (step <= 0.0) discard; while (at < 1.0) at += step; color = vec4(at + 1.0); }",
        [0.0; 4],
    ),
    (
        "matrix and block varyings",
        Some(
            "layout(location = 0) in vec4 at; out mat2 turn; out Data { float levels[2]; flat int id; } data;
              void main() { turn = mat2(1, 2, 3, 4); data.levels = float[](5, 6); data.id = 7; gl_Position = at; }",
        ),
        "in mat2 turn; in Data { float levels[2]; flat int id; }; void main() { color = round(vec4(turn[1], levels[1], id)); }",
        [3.0, 4.0, 6.0, 7.0],
    ),
];

#[test]
#[ignore = "needs Mesa and Chromium"]
fn each_implementation_computes_what_the_source_says() {
    let kernels = KERNELS.iter().map(|&(what, text, expected)| {
        (what, Api::Vulkan, vec![(Stage::Compute, format!("{COMPUTE}\n{text}"))], expected.to_vec())
    });
    let draws = DRAWS.iter().map(|&(what, vertex, fragment, expected)| {
        let vertex = vertex.unwrap_or("layout(location = 0) in vec4 at; void main() { gl_Position = at; }");
        let stages = vec![
            (Stage::Vertex, format!("#version 330\n{vertex}")),
            (Stage::Fragment, format!("#version 330\nout vec4 color;\n{fragment}")),
        ];
        (what, Api::Gl, stages, expected.map(f32::to_bits).to_vec())
    });
    let (implementations, mut faults) = (IMPLEMENTATIONS.map(|name| (name, webgpu::open(name))), Vec::new());
    for (what, api, stages, expected) in kernels.chain(draws) {
        let stages = Vec::from_iter(stages.iter().map(|(stage, text)| (*stage, text.as_str())));
        for (opt, style) in [(Opt::Full, Style::Minified), (Opt::None, Style::Readable)] {
            let output = compile_with(&stages, &Options { opt, style, ..options(api) }).unwrap();
            let mut job = Job::new(&output);
            job.add_run(&output.reflection, |name| {
                let size =
                    output.reflection.uniform(name).and_then(|it| it.placement.as_ref()).map_or(128, |it| it.size);
                (0..size / 4).flat_map(u32::to_ne_bytes).collect()
            });
            for (name, run) in &implementations {
                let found = run(&job).map(|buffers| words(&buffers[0])[..expected.len()].to_vec());
                if found.as_ref() != Ok(&expected) {
                    faults.push(format!("{what}, on {name}: {found:?}, not {expected:?}\n{}", job.stages.join("\n")));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn readable_code_has_the_names_of_the_source() {
    let text = format!(
        "{COMPUTE} int twice(int amount) {{ return amount * 2; }} void main() {{ int first = r[0]; r[1] = twice(first); }}"
    );
    let options = Options { opt: Opt::None, style: Style::Readable, ..options(Api::Vulkan) };
    let output = compile_with(&[(Stage::Compute, &text)], &options).unwrap();
    let code = output.programs[0].stages[0].code.wgsl().unwrap();
    assert!(
        code.contains("fn twice(amount: i32) -> i32 {\n    return amount * 2;\n}") && code.contains("let first ="),
        "{code}"
    );
}

#[test]
fn a_memory_barrier_apart_joins_the_next_barrier() {
    let text = "#version 450\nlayout(local_size_x = 32) in;
        layout(binding = 0) buffer Data { int n[]; }; layout(binding = 1, r32i) uniform iimage2D cells;
        void main() { if (gl_LocalInvocationIndex == 0) { n[0] = 1; imageStore(cells, ivec2(0), ivec4(2)); memoryBarrier(); n[1] = 2; }
            barrier(); n[2 + gl_LocalInvocationIndex] = n[0] + imageLoad(cells, ivec2(0)).x; }";
    let output = compile_with(&[(Stage::Compute, text)], &options(Api::Vulkan)).unwrap();
    let code = output.programs[0].stages[0].code.wgsl().unwrap();
    assert!(code.contains("}storageBarrier();textureBarrier();workgroupBarrier();"), "{code}");
}

#[test]
fn a_sampler_that_reads_depths_without_comparing_does_not_filter() {
    let text = "#version 450\nlayout(location = 0) out vec2 color; layout(binding = 0) uniform texture2D depths;
        layout(binding = 1) uniform samplerShadow test; layout(binding = 2) uniform sampler raw;
        float read(texture2D from, sampler with) { return texture(sampler2D(from, with), vec2(0.5)).x; }
        void main() { color = vec2(read(depths, raw), texture(sampler2DShadow(depths, test), vec3(0.5))); }";
    let reflection = compile_with(&[(Stage::Fragment, text)], &options(Api::Vulkan)).unwrap().reflection;
    let descriptors = reflection.uniforms.iter().filter_map(|uniform| uniform.descriptor.as_ref());
    assert_eq!(
        Vec::from_iter(descriptors.map(|at| (at.compares, at.unfilterable))),
        [(true, false), (true, false), (false, true)]
    );
}

#[test]
fn a_barrier_keeps_its_scope() {
    let text = "#version 450\n#extension GL_KHR_shader_subgroup_basic : require\nlayout(local_size_x = 32) in;
        shared uint passed[32]; layout(binding = 0) buffer Result { uint r[]; };
        void main() { if (gl_SubgroupID == 1) { passed[gl_SubgroupInvocationID] = 2; subgroupBarrier(); r[0] = passed[0]; } }";
    let output = compile_with(&[(Stage::Compute, text)], &options(Api::Vulkan)).unwrap();
    let code = output.programs[0].stages[0].code.wgsl().unwrap();
    assert!(code.contains("subgroupBarrier()") && !code.contains("workgroupBarrier"), "{code}");
    assert!(!output.reflection.runs_in_browser());
}
